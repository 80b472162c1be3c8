"""A batch as statements or sentences. Matches are made of these, so as to begin and end well."""

from dataclasses import dataclass

import numpy as np

from detector.fingerprint.grams import grams, shapes
from detector.parse.stream import Kind, Streams, Tokens, spelt
from detector.support.arrays import Hashes, Ints, Mask, changes, packed, runs, totals_before
from detector.support.hashing import KarpRabin, combine, hash_of

_PUNCTUATION = "{ } ( ) ; , :"
# Spellings that say the same of a statement, whichever way it is turned. The first stands for all.
_SYNONYMS = "+ += ++", "- -= --", "* *=", "/ /=", "% %=", "// //=", "< > <= >=", "== != === !=="
_UNSAID = "for while do if elif else not !"
_LONGEST_GIVEN = 12  # tokens of starter code that a match may have inside it
_REACH, _REACH_IN_PADDING = 3, 10  # neighbours of a statement: that have an effect, and in all
_SHORT = 4  # tokens without punctuation, as in `int n = 0`
CODE_RUN, PROSE_RUN = 20, 8  # tokens in a row that match, wherever the statements end


@dataclass(frozen=True)
class StatementTable:
    """Of a whole batch. A statement has the braces that follow it."""

    tokens: Tokens
    is_prose: bool
    # By statement.
    starts: Ints
    wording: Hashes  # without its punctuation
    outline: Hashes  # without its names and literals
    shape: Hashes  # without all three, but with the pattern of its names
    form: Hashes  # of its canonical tokens; 0 if it has none
    weight: Ints  # its tokens, without punctuation
    is_repeated: Mask  # it is short, and a neighbour differs from it only in names
    reach: tuple[Ints, Ints]  # how many statements before and after it are its neighbours
    # By token.
    piece: Ints  # changes where no match may go on
    symbol: Hashes  # without its name
    is_content: Mask
    term: Hashes  # of a name or literal, or in prose a keyword's stem; else 0
    gist: Hashes  # of any other content
    run: Hashes  # of the run of tokens that it begins; 0 if too few follow
    mate: Ints  # a brace's other half, as a distance
    is_name: Mask
    # How many tokens stand before each, and then in all.
    names_before: Ints
    live_before: Ints  # of statements that have a part in the canonical form, which padding has not
    # By name in the canonical form.
    form_names: Hashes
    form_origin: Ints


def brace_mates(tokens: Tokens) -> Ints:
    """By token: the other half of a brace, or else the token itself."""
    is_opening = spelt(tokens.text, "{")
    at = np.flatnonzero((is_opening | spelt(tokens.text, "}")) & (tokens.kind == Kind.SYMBOL))
    level = np.cumsum(np.where(is_opening[at], 1, -1)) + ~is_opening[at] + len(at)
    level = packed(tokens.file[at], level)
    order = np.argsort(level, kind="stable")
    at, level = at[order], level[order]
    fits = np.flatnonzero(is_opening[at[:-1]] & ~is_opening[at[1:]] & (level[:-1] == level[1:]))
    mates = np.arange(len(tokens))
    mates[at[fits]], mates[at[fits + 1]] = at[fits + 1], at[fits]
    return mates


def _hashed(tokens: Tokens, statement: Ints, count: int, *, literals: bool = False) -> Hashes:
    """By statement: its tokens, in which only the pattern of the names counts."""
    starts, ends = runs(changes(statement))
    previous = tokens.previous_use
    distance = (np.arange(len(tokens)) - previous) * (previous >= starts.repeat(ends - starts))
    hashes = np.zeros(count, np.uint64)
    symbols = combine(shapes(tokens, literals=literals), distance)
    hashes[statement[starts]] = KarpRabin(symbols).of(starts, ends)
    return hashes


def _terms(own: Streams, origin: Ints, is_content: Mask) -> tuple[Hashes, Hashes]:
    tokens = own.written
    term = tokens.text * (tokens.kind >= Kind.NAME)
    if own.is_prose:
        term[origin] = own.canonical.text
    gist = tokens.text * (is_content & (term == 0) & ~spelt(tokens.text, _UNSAID))
    for spellings in _SYNONYMS:
        gist[spelt(tokens.text, spellings)] = hash_of(spellings.split()[0])
    term[spelt(tokens.text, "++ --")] = hash_of("1")
    return term, gist


def _reach(form: Hashes, piece: Ints) -> tuple[Ints, Ints]:
    here, live = np.arange(len(form)), totals_before(form > 0)
    first = np.maximum(
        live.searchsorted(live[:-1] - _REACH, "right") - 1, piece.searchsorted(piece)
    )
    end = np.minimum(live.searchsorted(live[1:] + _REACH), piece.searchsorted(piece, "right"))
    return np.minimum(here - first, _REACH_IN_PADDING), np.minimum(
        end - here - 1, _REACH_IN_PADDING
    )


def statement_table(own: Streams, is_given: Mask) -> StatementTable:
    tokens, size = own.written, len(own.written)
    skipped = np.diff(np.flatnonzero(~is_given), prepend=-1) - 1
    opens_piece = changes(tokens.file) | (skipped > _LONGEST_GIVEN)
    piece = totals_before(opens_piece)[1:]
    is_content = ~(spelt(tokens.text, _PUNCTUATION) & (tokens.kind == Kind.SYMBOL))
    starts, ends = runs(tokens.opens_statement | opens_piece)
    content = totals_before(is_content)
    starts = starts[(content[ends] > content[starts]) | opens_piece[starts]]
    ends, count = np.append(starts, size)[1:], len(starts)
    statement = np.arange(count).repeat(ends - starts)
    origin = np.minimum(tokens.place.searchsorted(own.canonical.place), size - 1)

    said, weight = tokens[is_content], content[ends] - content[starts]
    is_new = changes(_hashed(said, statement[is_content], count, literals=True))
    form = _hashed(own.canonical, statement[origin], count)
    symbol, run = shapes(tokens, literals=True), np.zeros(size, np.uint64)
    at, hashes = grams(symbol, piece, PROSE_RUN if own.is_prose else CODE_RUN, tokens.previous_use)
    run[at] = hashes
    term, gist = _terms(own, origin, is_content)
    is_name = own.canonical.kind == Kind.NAME
    return StatementTable(
        tokens=tokens,
        is_prose=own.is_prose,
        starts=starts,
        wording=KarpRabin(said.text).of(content[starts], content[ends]),
        outline=KarpRabin(shapes(tokens, literals=False)).of(starts, ends),
        shape=_hashed(said, statement[is_content], count),
        form=form,
        weight=weight,
        is_repeated=~(is_new & np.roll(is_new, -1)) & (weight <= _SHORT),
        reach=_reach(form, piece[starts]),
        piece=piece,
        symbol=symbol,
        is_content=is_content,
        term=term,
        gist=gist,
        run=run,
        mate=brace_mates(tokens) - np.arange(size),
        is_name=tokens.kind == Kind.NAME,
        names_before=totals_before(tokens.kind == Kind.NAME),
        live_before=totals_before((form > 0)[statement]),
        form_names=own.canonical.text[is_name],
        form_origin=origin[is_name],
    )
