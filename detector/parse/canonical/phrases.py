"""The last step: rewrite runs of tokens, and drop the statements that tell nothing."""

import numpy as np

from detector.parse.canonical.variables import ARITHMETIC
from detector.parse.languages.readers import Spellings
from detector.parse.stream import Kind, Tokens, spelt
from detector.support.arrays import Ints, Mask, covered, next_true, runs
from detector.support.hashing import KarpRabin, hash_of


def _fits(tokens: Tokens, at: Ints | slice, part: str) -> Mask:
    if part not in ("#", "_"):
        return spelt(tokens.text[at], part)
    fits: Mask = tokens.kind[at] == Kind.NUMBER if part == "#" else tokens.kind[at] >= Kind.NAME
    return fits


def _rewrite(tokens: Tokens, kept: Mask, idiom: str, spelling: str, where: Mask) -> None:
    """Each run of that idiom, within one statement, becomes one token or none."""
    first, *rest = idiom.split()
    at = np.flatnonzero(_fits(tokens, slice(-len(rest)), first))
    at = at[where[at] & kept[at]]
    for offset, part in enumerate(rest, 1):
        at = at[_fits(tokens, at + offset, part) & ~tokens.opens_statement[at + offset]]
    for offset in range(bool(spelling), len(idiom.removesuffix("_").split())):
        kept[at + offset] = False
    tokens.text[at], tokens.kind[at] = hash_of(spelling), Kind.SYMBOL


def _compound_assignments(tokens: Tokens, kept: Mask) -> None:
    """`a = a + b` is `a += b`, and adding a number is `a++`."""
    text = tokens.text
    start, end = runs(tokens.opens_statement)
    last = end[end - start > 2] - 1
    equals = next_true(spelt(text, "="), start)
    operator = 2 * equals + 1 - start
    fits = operator + 1 < end
    start, equals, operator = start[fits], equals[fits], operator[fits]
    spellings = KarpRabin(text)
    repeats = spellings.of(start, equals) == spellings.of(equals + 1, operator)
    found = repeats & spelt(text[operator], ARITHMETIC)
    for sign in ARITHMETIC.split():
        text[operator[found & spelt(text[operator], sign)]] = hash_of(f"{sign}=")
    kept &= ~covered(equals[found], operator[found], len(tokens))
    last = last[tokens.kind[last] == Kind.NUMBER]
    for sign, step in (("+=", "++"), ("-=", "--")):
        found = last[spelt(text[last - 1], sign)]
        text[found - 1], kept[found] = hash_of(step), False


def with_variables(tokens: Tokens, is_own: Mask) -> Mask:
    """The tokens of statements that use something of the submission's own."""
    start, end = runs(tokens.opens_statement)
    is_member = np.roll(spelt(tokens.text, "."), 1) & ~tokens.opens_statement
    return np.repeat(np.logical_or.reduceat(is_own & ~is_member, start), end - start)


def _telling(tokens: Tokens, is_own: Mask, is_counter: Mask) -> Mask:
    """Drop statements that use no variable, set one to a literal, or step a loop's counter.

    Those are what padding adds, and what reordering and rewritten loops move around.
    """
    start, end = runs(tokens.opens_statement)
    last, length = end - 1, end - start
    kept = with_variables(tokens, is_own)[start]
    kept &= ~(
        (length == 3) & spelt(tokens.text[last - 1], "=") & (tokens.kind[last] >= Kind.NUMBER)
    )
    kept &= ~((length == 2) & is_counter[start] & spelt(tokens.text[last], "++ --"))
    return np.repeat(kept, length)


def phrased(
    tokens: Tokens, spellings: Spellings, in_loop_header: Mask, is_own: Mask, is_counter: Mask
) -> Tokens:
    """The masks are by token."""
    if not len(tokens):
        return tokens
    kept = np.ones(len(tokens), bool)
    for idiom in spellings.ranges:  # where a range starts is the counter's first value
        _rewrite(tokens, kept, idiom, "<", in_loop_header)
    for idiom, spelling in spellings.idioms:
        _rewrite(tokens, kept, idiom, spelling, kept)
    left = np.flatnonzero(kept)
    tokens, kept = tokens[left], np.ones(len(left), bool)
    _compound_assignments(tokens, kept)
    tokens, left = tokens[kept], left[kept]
    return tokens[_telling(tokens, is_own[left], is_counter[left])] if len(left) else tokens
