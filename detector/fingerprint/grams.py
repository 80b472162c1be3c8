"""Hashes of runs of tokens."""

import numpy as np

from detector.fingerprint.views import Found
from detector.parse.tokens import Kind, Tokens
from detector.support.arrays import Hashes, Ints, find_runs, mark_changes
from detector.support.hashing import KarpRabin, mix, segment_ends, winnow

_CLASSES = mix(np.arange(len(Kind)))


def shapes(tokens: Tokens, *, literals: bool) -> Hashes:
    """Return each token's hash, with one hash for all names.

    With `literals`, numbers and strings keep their own hashes. Without it, all numbers have one
    hash, and all strings another.
    """
    hidden = tokens.kind == Kind.NAME if literals else tokens.kind >= Kind.NAME
    return np.where(hidden, _CLASSES[tokens.kind], tokens.text)


def with_block_ends(tokens: Tokens, symbols: Hashes) -> Hashes:
    """Return the tokens' hashes, `symbols`, changed at each token that follows a block's end.

    The blocks are the bodies of branches and loops. In Python, their end has no token of its own.
    """
    closes = np.zeros(len(tokens), np.uint64)
    closes[1:] = (tokens.depth[1:] < tokens.depth[:-1]) & (
        tokens.segment[1:] == tokens.segment[:-1]
    )
    return symbols + closes


def grams(symbols: Hashes, segment: Ints, k: int, previous_use: Ints | None = None) -> Found:
    """Return where each run of k symbols within a segment begins, and its hash.

    A segment shorter than k is one k-gram. With `previous_use`, the pattern of names counts too.
    """
    places = np.arange(len(symbols))
    ends = np.minimum(places + k, segment_ends(segment))
    hasher = KarpRabin(symbols)
    hashes = hasher.of(places, ends) if previous_use is None else hasher.renamed(ends, previous_use)
    at = np.flatnonzero((ends - places == k) | mark_changes(segment))
    return at, hashes[at]


def winnow_grams(found: Found, segment: Ints, window: int) -> Found:
    """Return the k-grams that have the least hash of some `window` in a row, within a segment."""
    at, hashes = found
    kept = np.flatnonzero(winnow(hashes, segment_ends(segment[at]), window))
    return at[kept], hashes[kept]


def hash_statements(tokens: Tokens) -> tuple[Ints, Ints, Hashes]:
    """Return each statement's first token, its end, and the hash of its tokens as written."""
    starts, ends = find_runs(tokens.opens_statement)
    return starts, ends, KarpRabin(tokens.text).of(starts, ends)
