"""The last step: rewrite runs of tokens, and drop the statements that tell nothing."""

import numpy as np

from detector.parse.canonical.variables import ARITHMETIC
from detector.parse.languages.readers import Spellings
from detector.parse.tokens import Kind, Tokens, spelt
from detector.support.arrays import Ints, Mask, find_runs, mark_covered, next_true
from detector.support.hashing import KarpRabin, hash_of


def _fits_idiom_part(tokens: Tokens, at: Ints | slice, part: str) -> Mask:
    """Return whether each token at `at` is spelt as `part`; # is any number, and _ any value."""
    if part not in ("#", "_"):
        return spelt(tokens.text[at], part)
    fits: Mask = tokens.kind[at] == Kind.NUMBER if part == "#" else tokens.kind[at] >= Kind.NAME
    return fits


def _rewrite_idiom(tokens: Tokens, kept: Mask, idiom: str, spelling: str, where: Mask) -> None:
    """Replace each run of tokens that fits `idiom` with the token `spelling`, or with none if "".

    It changes `tokens` in place, and clears `kept` for those that go. A run must begin in `where`,
    and lie in one statement. In `idiom`, # is any number, and a last _ is any value, which stays.
    """
    first, *rest = idiom.split()
    at = np.flatnonzero(_fits_idiom_part(tokens, slice(-len(rest)), first))
    at = at[where[at] & kept[at]]
    for offset, part in enumerate(rest, 1):
        at = at[_fits_idiom_part(tokens, at + offset, part) & ~tokens.opens_statement[at + offset]]
    for offset in range(bool(spelling), len(idiom.removesuffix("_").split())):
        kept[at + offset] = False
    tokens.text[at], tokens.kind[at] = hash_of(spelling), Kind.SYMBOL


def _shorten_assignments(tokens: Tokens, kept: Mask) -> None:
    """Rewrite `a = a + b` as `a += b`, and `a += 2`, with any number, as `a++`.

    Other operators are treated alike. It respells `tokens` in place, and clears `kept` for those
    that go.
    """
    text = tokens.text
    start, end = find_runs(tokens.opens_statement)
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
    kept &= ~mark_covered(equals[found], operator[found], len(tokens))
    last = last[tokens.kind[last] == Kind.NUMBER]
    for sign, step in (("+=", "++"), ("-=", "--")):
        found = last[spelt(text[last - 1], sign)]
        text[found - 1], kept[found] = hash_of(step), False


def in_statement_with_variable(tokens: Tokens, is_own: Mask) -> Mask:
    """Return by token whether its statement has a token that `is_own` marks and no `.` precedes."""
    start, end = find_runs(tokens.opens_statement)
    is_member = np.roll(spelt(tokens.text, "."), 1) & ~tokens.opens_statement
    return np.repeat(np.logical_or.reduceat(is_own & ~is_member, start), end - start)


def _in_telling_statement(tokens: Tokens, is_own: Mask, is_counter: Mask) -> Mask:
    """Return by token whether its statement says anything about its author.

    One that uses none of the work's variables (`is_own`), sets one to a literal, or steps a loop's
    counter (`is_counter`) does not. Those are what padding adds, and what reordering and rewritten
    loops move around.
    """
    start, end = find_runs(tokens.opens_statement)
    last, length = end - 1, end - start
    kept = in_statement_with_variable(tokens, is_own)[start]
    kept &= ~(
        (length == 3) & spelt(tokens.text[last - 1], "=") & (tokens.kind[last] >= Kind.NUMBER)
    )
    kept &= ~((length == 2) & is_counter[start] & spelt(tokens.text[last], "++ --"))
    return np.repeat(kept, length)


def rewrite_idioms(
    tokens: Tokens, spellings: Spellings, in_loop_header: Mask, is_own: Mask, is_counter: Mask
) -> Tokens:
    """Return the tokens with idioms in one form, and without the statements that tell nothing.

    The masks say by token whether it is in a loop's header, names a variable that the work defines,
    and names a loop's counter. The `tokens` that are passed in are changed too.
    """
    if not len(tokens):
        return tokens
    kept = np.ones(len(tokens), bool)
    for idiom in spellings.ranges:  # where a range starts is the counter's first value
        _rewrite_idiom(tokens, kept, idiom, "<", in_loop_header)
    for idiom, spelling in spellings.idioms:
        _rewrite_idiom(tokens, kept, idiom, spelling, kept)
    left = np.flatnonzero(kept)
    tokens, kept = tokens[left], np.ones(len(left), bool)
    _shorten_assignments(tokens, kept)
    tokens, left = tokens[kept], left[kept]
    return (
        tokens[_in_telling_statement(tokens, is_own[left], is_counter[left])]
        if len(left)
        else tokens
    )
