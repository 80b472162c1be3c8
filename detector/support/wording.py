"""Names, numbers and lists as a reader sees them."""

from collections.abc import Sequence
from math import floor


def printable(text: str) -> str:
    """Return the text with control characters and commands to CI runners escaped.

    A student's file name must not move the cursor, start a line, or command a CI runner.
    """
    if not text.isprintable():
        text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    text = text.replace("##[", "##\\[")
    return f"\\{text}" if text.lstrip().startswith("::") else text


def count(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 file" and "2,000 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _hundredths(share: float) -> int:
    """Return a share in hundredths, rounded down so that only a whole match reads as one."""
    return floor(share * 100 + 1e-6)


def percent(share: float) -> str:
    """Return a share as a percentage, rounded down: 0.999 gives "99%"."""
    return f"{_hundredths(share)}%"


def score(value: float) -> str:
    """Return a score with two decimals, rounded down: 0.999 gives "0.99"."""
    return f"{_hundredths(value) / 100:.2f}"


def series(parts: Sequence[str]) -> str:
    """Return one or more parts as a list in a sentence: "a, b and c"."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def rarity(others: int, similar: int = 0) -> str:
    """Return a phrase that says how many others have a passage, as in "2 others have this".

    `others` have exactly this, which was counted. `similar` is an estimate, and reads as one.
    """
    verb = "has" if others <= 1 else "have"
    who = count(others, "other") if others else "no one else"
    if similar <= 2 * others:
        return f"{who} {verb} this"
    parts = f"about {similar:,} {'has' if similar == 1 else 'have'} parts like it"
    return f"{who} {verb} exactly this; {parts}"
