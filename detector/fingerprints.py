"""Several views of a batch of tokens, each a set of hashes that resists different disguises."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from detector.arrays import Hashes, Ints, changes, runs
from detector.hashing import KarpRabin, combine, mix, segment_ends, winnow
from detector.tokens.stream import Kind, Streams, Tokens, spelt


class View(IntEnum):
    """A fingerprint's top bits say which view it belongs to."""

    RENAMED = 0  # k-grams as written, with names as v1, v2, ...
    CHAIN = 1  # the surroundings of a name's use, with those of its previous use
    FORM = 2  # RENAMED on the canonical form, without literals
    STATEMENTS = 3  # two canonical statements in a row, with their tokens in any order
    VERBATIM = 4  # short k-grams with their names
    PASSAGE = 5  # long k-grams of the canonical form, without names or literals
    QUIRKS = 6  # comments, strings, numbers and dead statements; evidence only
    WORDS = 7  # in comments and strings; evidence only


VIEW_SHIFT = np.uint64(61)
GRAM = 10
WINDOW = 4
FORM_GRAM = 6  # canonical tokens say about twice as much as written ones
FORM_WINDOW = 2
VERBATIM_GRAM = 3
PASSAGE_GRAM = 24
_CHAIN_REACH = 2
_CLASSES = mix(np.arange(len(Kind)))


@dataclass(frozen=True)
class Prints:
    hashes: Hashes
    place: Ints  # of the token where each begins


def shapes(tokens: Tokens, *, literals: bool) -> Hashes:
    """What is left of each token without its name and, if asked, without its literal's value."""
    hidden = tokens.kind == Kind.NAME if literals else tokens.kind >= Kind.NAME
    return np.where(hidden, _CLASSES[tokens.kind], tokens.text)


def with_blocks(tokens: Tokens, symbols: Hashes) -> Hashes:
    """Mark the first token after a block, which in Python has no token of its own."""
    closes = np.zeros(len(tokens), np.uint64)
    closes[1:] = (tokens.depth[1:] < tokens.depth[:-1]) & (
        tokens.segment[1:] == tokens.segment[:-1]
    )
    return symbols + closes


def grams(
    symbols: Hashes, segment: Ints, k: int, previous_use: Ints | None = None
) -> tuple[Ints, Hashes]:
    """Where each k-gram begins, and its hash. A segment shorter than k is one k-gram."""
    places = np.arange(len(symbols))
    ends = np.minimum(places + k, segment_ends(segment))
    hasher = KarpRabin(symbols)
    hashes = hasher.of(places, ends) if previous_use is None else hasher.renamed(ends, previous_use)
    at = np.flatnonzero((ends - places == k) | changes(segment))
    return at, hashes[at]


def _chains(tokens: Tokens, symbols: Hashes) -> tuple[Ints, Hashes]:
    starts, ends = runs(changes(tokens.segment))
    previous = tokens.previous_use
    at = np.flatnonzero(previous >= 0)
    at = at[tokens.segment[at] == tokens.segment[previous[at]]]
    hasher, segment = KarpRabin(symbols), tokens.segment[at] - 1
    first, last = starts[segment], ends[segment]

    def around(uses: Ints) -> Hashes:
        return hasher.of(
            np.maximum(uses - _CHAIN_REACH, first), np.minimum(uses + _CHAIN_REACH + 1, last)
        )

    return at, combine(around(at), around(previous[at]))


def statements(tokens: Tokens) -> tuple[Ints, Ints, Hashes]:
    """Each statement's first token, its end, and its hash as written."""
    starts, ends = runs(tokens.opens_statement)
    return starts, ends, KarpRabin(tokens.text).of(starts, ends)


def in_view(view: View, hashes: Hashes) -> Hashes:
    return (hashes >> np.uint64(3)) | (np.uint64(view) << VIEW_SHIFT)


def _statement_bags(tokens: Tokens, symbols: Hashes) -> tuple[Ints, Hashes]:
    starts, ends = runs(tokens.opens_statement)
    sums = np.append(np.uint64(0), np.cumsum(mix(symbols)))
    follows = np.flatnonzero(~changes(tokens.segment[starts]))
    return starts[follows - 1], mix(sums[ends[follows]] - sums[starts[follows - 1]])


def fingerprint(streams: Streams, *, winnowed: bool = True) -> Prints:
    written, canonical = streams.written, streams.canonical
    unbraced = written[~spelt(written.text, "{ }") & written.reachable]
    literals = written[written.kind >= Kind.NUMBER]
    renamed = with_blocks(written, shapes(written, literals=True))
    form = shapes(canonical, literals=False)
    dead_starts, _, dead_hashes = statements(streams.dead)

    def k_grams(
        tokens: Tokens, symbols: Hashes, k: int, window: int, *, rename: bool = True
    ) -> tuple[Ints, Hashes]:
        at, hashes = grams(symbols, tokens.segment, k, tokens.previous_use if rename else None)
        kept = np.flatnonzero(
            winnow(hashes, segment_ends(tokens.segment[at]), window if winnowed else 1)
        )
        return at[kept], hashes[kept]

    def in_use(found: tuple[Ints, Hashes]) -> tuple[Ints, Hashes]:
        used = canonical.reachable[found[0]]
        return found[0][used], found[1][used]

    verbatim = k_grams(written, written.text, VERBATIM_GRAM, WINDOW, rename=False)
    parts = [
        (View.RENAMED, written, k_grams(written, renamed, GRAM, WINDOW)),
        (View.CHAIN, unbraced, _chains(unbraced, shapes(unbraced, literals=True))),
        (View.FORM, canonical, in_use(k_grams(canonical, form, FORM_GRAM, FORM_WINDOW))),
        (View.STATEMENTS, canonical, in_use(_statement_bags(canonical, form))),
        (View.VERBATIM, written, verbatim),
        (View.PASSAGE, canonical, k_grams(canonical, form, PASSAGE_GRAM, WINDOW)),
        (View.QUIRKS, streams.dead, (dead_starts, dead_hashes)),
    ]
    whole = [(View.QUIRKS, literals), (View.QUIRKS, streams.comments), (View.WORDS, streams.words)]
    parts += [(view, tokens, (np.arange(len(tokens)), tokens.text)) for view, tokens in whole]
    return Prints(
        np.concatenate([in_view(view, hashes) for view, _, (_, hashes) in parts]),
        np.concatenate([tokens.place[at] for _, tokens, (at, _) in parts]),
    )
