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


def _say_who_has(number: int) -> str:
    """Return a number of others with its verb: "1 other has", "2 others have"."""
    return f"{count(number, 'other')} {'has' if number == 1 else 'have'}"


def describe_holders(others: int, near: int = 0, similar: int = 0) -> str:
    """Return a phrase that says how many others have a passage, as in "2 others have this".

    `others` have exactly this, and `near` more have nearly all of it. `similar` is an estimate of
    all who have much of it, and is mentioned only if it is over twice those together. A negative
    `others` or `similar` was not counted, and if there is nothing to say, the phrase is empty.
    """
    if others == similar == 0:
        return "no one else has this"
    if others == 0 and similar < 0:
        return "the two versions differ too much to tell how rare this is"
    is_widespread = similar > 2 * (others + near)
    phrases = []
    if others > 0:
        phrases.append(f"{_say_who_has(others)} {'exactly ' * bool(near or is_widespread)}this")
    if near and others:
        phrases.append(f"{near:,} more {'has' if near == 1 else 'have'} nearly all of it")
    elif near:
        phrases.append(f"{_say_who_has(near)} nearly all of this")
    if is_widespread and similar > 0:
        phrases.append(f"about {_say_who_has(similar)} parts like {'it' if phrases else 'this'}")
    return "; ".join(phrases)


def describe_unit_holders(others: int) -> str:
    """Return a phrase such as "2 others have it too", or "" if `others` is not above 0."""
    return f"{_say_who_has(others)} it too" if others > 0 else ""
