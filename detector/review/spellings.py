"""How people type a name on a keyboard that lacks its letters."""

import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

# The Latin blocks. Some of their letters, such as ł and ø, are no base letter with an accent.
_LATIN = (*range(0xC0, 0x250), 0x1E9E)
_AS_TWO = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})


@cache
def map_plain_letters() -> dict[str, str]:
    """Return how each Latin letter that is no accented a to z is typed: ł as l, ß as ss."""
    letters = {chr(code).lower() for code in _LATIN if chr(code).isalpha()}
    whole = (letter for letter in letters if unicodedata.normalize("NFKD", letter) == letter)
    return {letter: anyascii(letter).lower() for letter in sorted(whole)}


@lru_cache(maxsize=100_000)
def fold_accents(text: str) -> str:
    """Return a text in lower case and without accents. Other scripts stay what they are."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = (map_plain_letters().get(c, c) for c in letters if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(plain))


def list_other_spellings(name: str) -> set[str]:
    """Return a name's spellings that dropping accents misses: Mueller for Müller, Ivan for Иван."""
    if name.isascii():
        return set()
    spelt = anyascii(name), unicodedata.normalize("NFC", name).lower().translate(_AS_TWO)
    return {other for other in spelt if fold_accents(other) != fold_accents(name)}
