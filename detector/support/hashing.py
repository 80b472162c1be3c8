"""Stable 64-bit hashing, and winnowing. The same on every machine and in every run."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from detector.support.arrays import Hashes, Ints, Mask, find_runs, mark_changes, totals_before

_BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse modulo 2**64
_INVERSE = pow(_BASE, -1, 2**64)


def mix(values: Hashes | Ints) -> Hashes:
    """Return the values scrambled, so that each bit affects all (the SplitMix64 finaliser)."""
    mixed = values.astype(np.uint64, copy=False) + np.uint64(_BASE)
    mixed ^= mixed >> np.uint64(30)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(27)
    mixed *= np.uint64(0x94D049BB133111EB)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def combine(first: Hashes, second: Hashes | Ints) -> Hashes:
    """Return one hash for each pair of values, which depends on their order."""
    return mix(first * np.uint64(_BASE) + second.astype(np.uint64, copy=False))


@cache
def _powers(base: int, bits: int) -> Hashes:
    """Return the first 2**bits powers of `base`, modulo 2**64."""
    table = np.full(1 << bits, base, np.uint64)
    table[0] = 1
    return np.cumprod(table)


class KarpRabin:
    """The polynomial hash of any range of a sequence, in constant time each."""

    def __init__(self, values: Hashes | Ints) -> None:
        """Prepare to hash any range of the sequence `values`."""
        bits = len(values).bit_length()
        self._powers = _powers(_BASE, bits)
        self._inverses = _powers(_INVERSE, bits)
        self._prefix = prefix = np.empty(len(values) + 1, np.uint64)
        prefix[0], prefix[1:] = 0, values
        prefix[1:] *= self._powers[: len(values)]
        prefix.cumsum(out=prefix)

    def of(self, starts: Ints, ends: Ints) -> Hashes:
        """Return the hash of each half-open range of the sequence."""
        return mix((self._prefix[ends] - self._prefix[starts]) * self._inverses[starts])

    def renamed(self, ends: Ints, previous: Ints) -> Hashes:
        """Return a hash of each range i..ends[i], as if its names were v1, v2, ... by first use.

        `previous[j]` is where token j's name was last used, or -1. Two ranges number their
        names alike exactly when the distances back to a use inside the range are alike. So
        each distance is added to the ranges that hold both uses, which are consecutive.
        """
        size = len(ends)
        uses = np.flatnonzero(previous >= 0)
        first_range = np.cumsum(np.bincount(ends, minlength=size + 1))[uses]
        inside = first_range <= previous[uses]
        uses, first_range = uses[inside], first_range[inside]
        terms = mix(uses - previous[uses]) * self._powers[uses]
        steps = np.zeros(size + 1, np.uint64)
        np.add.at(steps, first_range, terms)
        steps[previous[uses] + 1] -= terms
        sums = self._prefix[ends] - self._prefix[:size] + np.cumsum(steps[:size])
        return mix(sums * self._inverses[:size])


def code_points(text: str) -> Ints:
    """Return a text's characters as an array of their Unicode numbers."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def hashes_of(texts: Sequence[str]) -> Hashes:
    """Return the hash that a token has, for each of some spellings."""
    ends = totals_before(np.array([len(text) for text in texts]))
    return KarpRabin(code_points("".join(texts))).of(ends[:-1], ends[1:])


@cache
def hash_of(text: str) -> np.uint64:
    """Return the hash that a token of this spelling has."""
    return np.uint64(hashes_of([text])[0])


def segment_ends(segment: Ints) -> Ints:
    """Return, for each place, where its run of equal `segment` values ends."""
    starts, ends = find_runs(mark_changes(segment))
    return np.repeat(ends, ends - starts)


def winnow(hashes: Hashes, ends: Ints, window: int) -> Mask:
    """Return by hash whether it is the least of some `window` hashes in a row within its segment.

    `ends` gives for each hash where its segment ends, and a shorter segment is one window. So any
    run of window + k - 1 tokens that two works share gives both the same fingerprint.
    """
    room = ends - np.arange(len(hashes))
    steps = [(step, room[:-step] > step) for step in range(1, min(window, len(hashes)))]
    least = hashes.copy()
    for step, is_inside in steps:
        outside = is_inside.astype(np.uint64) - np.uint64(1)  # all ones, which is never the least
        np.minimum(least[:-step], hashes[step:] | outside, out=least[:-step])
    whole = (room >= window) | mark_changes(ends)  # a short segment is one window
    kept: Mask = whole & (least == hashes)
    for step, is_inside in steps:
        kept[step:] |= whole[:-step] & is_inside & (least[:-step] == hashes[step:])
    return kept
