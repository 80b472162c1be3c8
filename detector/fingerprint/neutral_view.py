"""A form that is the same across languages, in which a translation matches its source.

Libraries, types and input and output all change in translation. What stays is the arithmetic and
the tests: operators, numbers, and which variable is used where.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from detector.fingerprint.grams import grams, shapes
from detector.fingerprint.views import View, ViewPrints
from detector.parse.tokens import Kind, Streams, Tokens, spelt
from detector.support.arrays import Mask, find_runs, mark_changes
from detector.support.hashing import KarpRabin, hash_of, mix, segment_ends

# Each language with its family, within which the usual views already see a translation.
TRANSLATABLE: Mapping[str, str] = {
    "python": "python",
    "java": "java",
    "csharp": "csharp",
    "c": "c",
    "cpp": "c",
    "javascript": "javascript",
    "typescript": "javascript",
}
# Shorter runs coincide more in honest work, and longer ones leave a small program too few.
NEUTRAL_GRAM = 8
_STATEMENTS_IN_ROW = 3

_SYNONYMS = {
    "/": "//",
    "/=": "//=",
    "==": "equals Equals",
    "[": "charAt get substring Substring substr slice",
    "1": "true",
    "0": "false",
}
_COMPUTING = "< == && || + - * / % & | ^ << >> += -= *= /= %= ++ -- return"
_STRUCTURAL = "= ["
_OUTPUT = "print println printf fprintf puts putchar cout cerr write Write WriteLine console alert"
_INPUT = "scanf fscanf sscanf cin input prompt ReadLine readLine readline nextInt nextLine"


def _in_statements_with(tokens: Tokens, mask: Mask) -> Mask:
    """Return by token whether its statement holds any token in `mask`."""
    start, end = find_runs(tokens.opens_statement)
    return np.repeat(np.logical_or.reduceat(mask, start), end - start)


def _is_followed_by(tokens: Tokens, mask: Mask) -> Mask:
    """Return by token whether the next token of its statement is in `mask`."""
    return np.roll(mask & ~tokens.opens_statement, -1)


def _is_preceded_by(tokens: Tokens, mask: Mask) -> Mask:
    """Return by token whether the previous token of its statement is in `mask`."""
    after: Mask = np.roll(mask, 1) & ~tokens.opens_statement
    return after


def _computations(tokens: Tokens) -> Tokens:
    """Return the tokens of the statements that compute or test something, in C's spelling.

    Statements that print are left out, as are those that read input or join strings without a test.
    """
    text, kind = tokens.text.copy(), tokens.kind.copy()
    for usual, others in _SYNONYMS.items():
        at = spelt(text, others)
        text[at], kind[at] = hash_of(usual), Kind.NUMBER if usual.isdigit() else Kind.SYMBOL
    tokens = replace(tokens, text=text, kind=kind)

    def beside(mask: Mask) -> Mask:
        """Return by token whether a neighbour in its statement is in `mask`."""
        return _is_followed_by(tokens, mask) | _is_preceded_by(tokens, mask)

    joins = spelt(text, "+ <<") & beside(kind == Kind.STRING)
    is_input = spelt(text, _INPUT) | spelt(text, ">>") & ~beside(kind == Kind.NUMBER)
    is_idle = _in_statements_with(tokens, is_input | joins)
    # What is read, or made a string, may have been inlined into a test.
    is_idle &= ~_in_statements_with(tokens, spelt(text, "< == && ||"))
    is_idle |= _in_statements_with(tokens, spelt(text, _OUTPUT))
    # No comparison is spelt `>` any more, so each closes a type's arguments: List<Integer>.
    start, end = find_runs(tokens.opens_statement | spelt(text, "== && || + - * / % = ("))
    is_type = np.repeat(np.logical_or.reduceat(spelt(text, ">"), start), end - start)
    kept = ~(is_idle | joins | is_type & spelt(text, "<"))
    return tokens[kept & _in_statements_with(tokens, kept & spelt(text, _COMPUTING))]


def _operators_and_operands(tokens: Tokens) -> Tokens:
    """Return only the operators, and one name or number for each operand between them."""
    text = tokens.text
    is_value = tokens.kind >= Kind.NAME
    is_operator = spelt(text, f"{_COMPUTING} {_STRUCTURAL}")
    is_variable = (tokens.kind == Kind.NAME) & ~_is_followed_by(tokens, spelt(text, "("))
    is_variable &= ~_is_preceded_by(tokens, spelt(text, ". ->"))
    # A range's bound is one more than the last value that `<=` allows.
    is_last = ~_is_followed_by(tokens, np.ones(len(tokens), bool))
    is_offset = _is_followed_by(tokens, is_last & spelt(text, "1")) & spelt(text, "+ -")
    is_offset &= _in_statements_with(tokens, spelt(text, "<"))
    kept = (is_operator | is_value) & ~is_offset & ~_is_preceded_by(tokens, is_offset)
    tokens, is_operator, is_variable = tokens[kept], is_operator[kept], is_variable[kept]
    start, _ = find_runs(tokens.opens_statement | is_operator | mark_changes(is_operator))
    # An operand is its last variable or number: `n` in `Math.abs(n)`.
    merit = (is_variable | (tokens.kind == Kind.NUMBER)) * len(tokens) + np.arange(len(tokens))
    return tokens[np.maximum.reduceat(merit, start) % len(tokens)]


def fingerprint_across_languages(streams: Streams) -> ViewPrints:
    """Return the fingerprints of code that survive its translation to another language."""
    tokens = streams.form[streams.form.reachable]
    for step in (_computations, _operators_and_operands):
        tokens = step(tokens) if len(tokens) else tokens
    symbols = shapes(tokens, literals=True)
    at, hashes = grams(symbols, tokens.segment, NEUTRAL_GRAM, tokens.previous_use)
    # Which side of a comparison comes first may differ, so statements also count as bags.
    starts = np.flatnonzero(tokens.opens_statement)
    bags = KarpRabin(np.add.reduceat(mix(symbols), starts) if len(starts) else symbols)
    first = np.arange(len(starts))
    first = first[first + _STATEMENTS_IN_ROW <= segment_ends(tokens.segment[starts])]
    in_row = bags.of(first, first + _STATEMENTS_IN_ROW)
    return View.NEUTRAL, tokens, (np.append(at, starts[first]), np.append(hashes, in_row))
