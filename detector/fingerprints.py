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
    FORM_CHAIN = 3  # CHAIN on the canonical form
    VERBATIM = 4  # short k-grams with their names
    QUIRKS = 5  # comments, strings, numbers and dead statements
    PASSAGE = 6  # long k-grams of the canonical form, without names or literals
    WORDS = 7  # in comments and strings; evidence only


VIEW_SHIFT = np.uint64(61)
GRAM = 8
WINDOW = 4
VERBATIM_GRAM = 4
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


def _winnowed(tokens: Tokens, found: tuple[Ints, Hashes], window: int) -> tuple[Ints, Hashes]:
    at, hashes = found
    kept = np.flatnonzero(winnow(hashes, segment_ends(tokens.segment[at]), window))
    return at[kept], hashes[kept]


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


def fingerprint(streams: Streams, window: int = WINDOW) -> Prints:
    written, canonical = streams.written, streams.canonical
    unbraced = written[~spelt(written.text, "{ }")]
    literals = written[written.kind >= Kind.NUMBER]
    renamed = with_blocks(written, shapes(written, literals=True))
    form = with_blocks(canonical, shapes(canonical, literals=False))
    dead_starts, _, dead_hashes = statements(streams.dead)

    def k_grams(tokens: Tokens, symbols: Hashes, k: int, *, rename: bool) -> tuple[Ints, Hashes]:
        found = grams(symbols, tokens.segment, k, tokens.previous_use if rename else None)
        return _winnowed(tokens, found, window)

    def in_use(found: tuple[Ints, Hashes]) -> tuple[Ints, Hashes]:
        used = canonical.reachable[found[0]]
        return found[0][used], found[1][used]

    parts = [
        (View.RENAMED, written, k_grams(written, renamed, GRAM, rename=True)),
        (View.CHAIN, unbraced, _chains(unbraced, shapes(unbraced, literals=True))),
        (View.FORM, canonical, in_use(k_grams(canonical, form, GRAM, rename=True))),
        (View.FORM_CHAIN, canonical, in_use(_chains(canonical, shapes(canonical, literals=False)))),
        (View.VERBATIM, written, k_grams(written, written.text, VERBATIM_GRAM, rename=False)),
        (View.PASSAGE, canonical, k_grams(canonical, form, PASSAGE_GRAM, rename=True)),
        (View.QUIRKS, streams.dead, (dead_starts, dead_hashes)),
    ]
    whole = [(View.QUIRKS, literals), (View.QUIRKS, streams.comments), (View.WORDS, streams.words)]
    parts += [(view, tokens, (np.arange(len(tokens)), tokens.text)) for view, tokens in whole]
    return Prints(
        np.concatenate([in_view(view, hashes) for view, _, (_, hashes) in parts]),
        np.concatenate([tokens.place[at] for _, tokens, (at, _) in parts]),
    )
