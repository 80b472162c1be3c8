"""A batch as statements or sentences. Matches are made of these, so as to begin and end well."""

from dataclasses import dataclass

import numpy as np

from detector.fingerprint.grams import grams, shapes
from detector.parse.tokens import Kind, Streams, Tokens, spelt
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    find_runs,
    mark_changes,
    pack_columns,
    totals_before,
)
from detector.support.hashing import KarpRabin, combine, hash_of

_PUNCTUATION = "{ } ( ) ; , :"
# Spellings that say the same of a statement, whichever way it is turned. The first stands for all.
_SYNONYMS = "+ += ++", "- -= --", "* *=", "/ /=", "% %=", "// //=", "< > <= >=", "== != === !=="
_CONTROL_WORDS = "for while do if elif else not !"  # which a rewritten loop or test exchanges
_LONGEST_GIVEN = 12  # tokens of starter code that a match may have inside it
_REACH, _REACH_IN_PADDING = 3, 10  # neighbours of a statement: that have an effect, and in all
CODE_RUN, PROSE_RUN = 20, 8  # tokens in a row that match, wherever the statements end


@dataclass(frozen=True)
class StatementTable:
    """The statements of a whole batch. A statement has the braces that follow it."""

    tokens: Tokens
    # By statement.
    starts: Ints
    wording: Hashes  # without its punctuation
    outline: Hashes  # without its names and literals
    shape: Hashes  # without all three, but with the pattern of its names
    form: Hashes  # of its canonical tokens; 0 if it has none
    weight: Ints  # its tokens, without punctuation
    neighbours_before: Ints  # how many statements before it are near enough to be tried
    neighbours_after: Ints
    # By token.
    piece: Ints  # numbers the files, and the blanks in starter code; no match leaves its piece
    symbol: Hashes  # without its name
    is_content: Mask  # not punctuation
    term: Hashes  # of a name or literal, or in prose a keyword's stem; else 0
    operator: Hashes  # of any other content, the same for synonyms; else 0
    run: Hashes  # of the run of tokens that it begins; 0 if too few follow
    mate: Ints  # a brace's other half, as a distance
    is_name: Mask
    # How many tokens stand before each, and then in all.
    names_before: Ints
    live_before: Ints  # of statements that have a part in the canonical form, which padding has not
    # By name in the canonical form.
    form_names: Hashes
    form_origin: Ints  # the written token that it comes from


def find_brace_mates(tokens: Tokens) -> Ints:
    """Return, for each token, the index of its matching brace, or its own if it has none."""
    is_opening = spelt(tokens.text, "{")
    at = np.flatnonzero((is_opening | spelt(tokens.text, "}")) & (tokens.kind == Kind.SYMBOL))
    level = np.cumsum(np.where(is_opening[at], 1, -1)) + ~is_opening[at] + len(at)
    level = pack_columns(tokens.file[at], level)
    order = np.argsort(level, kind="stable")
    at, level = at[order], level[order]
    fits = np.flatnonzero(is_opening[at[:-1]] & ~is_opening[at[1:]] & (level[:-1] == level[1:]))
    mates = np.arange(len(tokens))
    mates[at[fits]], mates[at[fits + 1]] = at[fits + 1], at[fits]
    return mates


def _hash_shapes(tokens: Tokens, statement: Ints, count: int) -> Hashes:
    """Return a hash for each of `count` statements, or 0 for one that has no tokens.

    `statement` is by token. Literals' values are ignored, and of names only the pattern counts.
    """
    starts, ends = find_runs(mark_changes(statement))
    previous = tokens.previous_use
    distance = (np.arange(len(tokens)) - previous) * (previous >= starts.repeat(ends - starts))
    hashes = np.zeros(count, np.uint64)
    symbols = combine(shapes(tokens, literals=False), distance)
    hashes[statement[starts]] = KarpRabin(symbols).of(starts, ends)
    return hashes


def _split_terms_from_operators(
    own: Streams, origin: Ints, is_content: Mask
) -> tuple[Hashes, Hashes]:
    """Return each token's hash as a term (a name, literal or stem) and as an operator, or 0.

    `origin` has the written token that each canonical token comes from.
    """
    tokens = own.written
    term = tokens.text * (tokens.kind >= Kind.NAME)
    if own.is_prose:
        term[origin] = own.canonical.text
    operator = tokens.text * (is_content & (term == 0) & ~spelt(tokens.text, _CONTROL_WORDS))
    for spellings in _SYNONYMS:
        operator[spelt(tokens.text, spellings)] = hash_of(spellings.split()[0])
    term[spelt(tokens.text, "++ --")] = hash_of("1")
    return term, operator


def _count_neighbours(form: Hashes, piece: Ints) -> tuple[Ints, Ints]:
    """Return how many statements before each one, and how many after it, are its neighbours.

    Neighbours share a `piece`, and reach as far as `_REACH` statements that are not padding, whose
    `form` is 0. There are at most `_REACH_IN_PADDING` each way.
    """
    here, live = np.arange(len(form)), totals_before(form > 0)
    first = live.searchsorted(live[:-1] - _REACH, "right") - 1
    end = live.searchsorted(live[1:] + _REACH)
    before = here - np.maximum(first, piece.searchsorted(piece))
    after = np.minimum(end, piece.searchsorted(piece, "right")) - here - 1
    return np.minimum(before, _REACH_IN_PADDING), np.minimum(after, _REACH_IN_PADDING)


def make_statement_table(own: Streams, is_given: Mask) -> StatementTable:
    """Return the statements of a batch's own tokens. `is_given` tells where starter code stood."""
    tokens, size = own.written, len(own.written)
    given_before = np.diff(np.flatnonzero(~is_given), prepend=-1) - 1
    opens_piece = mark_changes(tokens.file) | (given_before > _LONGEST_GIVEN)
    piece = totals_before(opens_piece)[1:]
    is_content = ~(spelt(tokens.text, _PUNCTUATION) & (tokens.kind == Kind.SYMBOL))
    content, content_before = tokens[is_content], totals_before(is_content)

    # A statement of punctuation alone joins the one before it.
    starts, ends = find_runs(tokens.opens_statement | opens_piece)
    starts = starts[(content_before[ends] > content_before[starts]) | opens_piece[starts]]
    ends, count = np.append(starts, size)[1:], len(starts)
    statement = np.arange(count).repeat(ends - starts)

    origin = np.minimum(tokens.place.searchsorted(own.canonical.place), size - 1)
    form = _hash_shapes(own.canonical, statement[origin], count)
    symbol, run = shapes(tokens, literals=True), np.zeros(size, np.uint64)
    at, hashes = grams(symbol, piece, PROSE_RUN if own.is_prose else CODE_RUN, tokens.previous_use)
    run[at] = hashes
    term, operator = _split_terms_from_operators(own, origin, is_content)
    neighbours_before, neighbours_after = _count_neighbours(form, piece[starts])
    is_live = (form > 0) | (len(own.canonical) == 0)  # with no canonical form, nothing is padding
    is_name_in_form = own.canonical.kind == Kind.NAME
    return StatementTable(
        tokens=tokens,
        starts=starts,
        wording=KarpRabin(content.text).of(content_before[starts], content_before[ends]),
        outline=KarpRabin(shapes(tokens, literals=False)).of(starts, ends),
        shape=_hash_shapes(content, statement[is_content], count),
        form=form,
        weight=content_before[ends] - content_before[starts],
        neighbours_before=neighbours_before,
        neighbours_after=neighbours_after,
        piece=piece,
        symbol=symbol,
        is_content=is_content,
        term=term,
        operator=operator,
        run=run,
        mate=find_brace_mates(tokens) - np.arange(size),
        is_name=tokens.kind == Kind.NAME,
        names_before=totals_before(tokens.kind == Kind.NAME),
        live_before=totals_before(is_live[statement]),
        form_names=own.canonical.text[is_name_in_form],
        form_origin=origin[is_name_in_form],
    )
