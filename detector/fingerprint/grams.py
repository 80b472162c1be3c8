"""Hashes of runs of tokens."""

import numpy as np

from detector.fingerprint.views import Found
from detector.parse.stream import Kind, Tokens
from detector.support.arrays import Hashes, Ints, changes, runs
from detector.support.hashing import KarpRabin, mix, segment_ends, winnow

_CLASSES = mix(np.arange(len(Kind)))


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


def grams(symbols: Hashes, segment: Ints, k: int, previous_use: Ints | None = None) -> Found:
    """Where each k-gram begins, and its hash. A segment shorter than k is one k-gram."""
    places = np.arange(len(symbols))
    ends = np.minimum(places + k, segment_ends(segment))
    hasher = KarpRabin(symbols)
    hashes = hasher.of(places, ends) if previous_use is None else hasher.renamed(ends, previous_use)
    at = np.flatnonzero((ends - places == k) | changes(segment))
    return at, hashes[at]


def winnowed(found: Found, segment: Ints, window: int) -> Found:
    at, hashes = found
    kept = np.flatnonzero(winnow(hashes, segment_ends(segment[at]), window))
    return at[kept], hashes[kept]


def statements(tokens: Tokens) -> tuple[Ints, Ints, Hashes]:
    """Each statement's first token, its end, and its hash as written."""
    starts, ends = runs(tokens.opens_statement)
    return starts, ends, KarpRabin(tokens.text).of(starts, ends)
