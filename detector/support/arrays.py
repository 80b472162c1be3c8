"""Array idioms that the stages share.

They use array methods, since on a small array most of a NumPy function's time is its wrapper's.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint64]
Mask = NDArray[np.bool_]
Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 4


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Join many aranges: starts [5, 1] and lengths [2, 3] give [5, 6, 1, 2, 3]."""
    shift: Ints = (starts - (lengths.cumsum() - lengths)).repeat(lengths)
    shift += np.arange(len(shift))
    return shift


def packed(high: Ints, low: Ints, bits: int = 32) -> Ints:
    """Two columns as one that sorts like both, which is several times faster than a lexsort.

    With 8 bits, high [1, 0] and low [2, 7] give [258, 7].
    """
    return high.astype(np.int64, copy=False) << bits | low


def unpacked(both: Ints, bits: int = 32) -> tuple[Ints, Ints]:
    """With 8 bits, [258, 7] gives high [1, 0] and low [2, 7]."""
    return both >> bits, both & ((1 << bits) - 1)


def overlaps(starts: Ints, ends: Ints, size: int) -> Ints:
    """For each of `size` places, how many of the half-open ranges hold it."""
    steps = np.bincount(starts, minlength=size + 1)
    np.subtract.at(steps, ends, 1)
    return steps[:size].cumsum(out=steps[:size])


def covered(starts: Ints, ends: Ints, size: int) -> Mask:
    return overlaps(starts, ends, size) > 0


def _levels(starts: Ints, ends: Ints) -> Ints:
    return np.arange(1, len(starts) + 1) - np.searchsorted(np.sort(ends), starts, "right")


def _latest(starts: Ints, levels: Ints, level: Ints, place: Ints) -> Ints:
    keys = packed(levels, starts)
    order = np.argsort(keys, kind="stable")
    return np.append(-1, order)[np.searchsorted(keys[order], packed(level, place), "right")]


def innermost(starts: Ints, ends: Ints, size: int) -> Ints:
    """For each place, the smallest of some nested ranges that holds it, or -1.

    The ranges are not empty, and come in document order.
    """
    edges = distinct(np.concatenate([[0], starts, ends[ends < size]]))
    level = np.searchsorted(starts, edges, "right") - np.searchsorted(np.sort(ends), edges, "right")
    found = _latest(starts, _levels(starts, ends), level, edges)
    return np.repeat(found, np.diff(edges, append=size))


def enclosers(starts: Ints, ends: Ints) -> Ints:
    """For each of such ranges, the smallest other one that holds it, or -1."""
    levels = _levels(starts, ends)
    return _latest(starts, levels, levels - 1, starts)


def totals_before(values: Ints | Mask) -> Ints:
    """Prefix sums, one longer than `values`, so that t[j] - t[i] is the sum of values[i:j]."""
    totals = np.empty(len(values) + 1, np.int64)
    totals[0], totals[1:] = 0, values  # a sum that converts as it goes is several times slower
    return totals.cumsum(out=totals)


def changes(values: NDArray[Any]) -> Mask:
    """True at the first of each run of equal values."""
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def runs(first: Mask) -> tuple[Ints, Ints]:
    """The start and end of each run, given where runs begin."""
    starts = first.nonzero()[0]
    ends = np.empty_like(starts)
    ends[:-1], ends[-1:] = starts[1:], len(first)
    return starts, ends


def place_in_run(first: Mask) -> Ints:
    starts, ends = runs(first)
    return np.arange(len(first)) - np.repeat(starts, ends - starts)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As np.unique, whose hash table is several times slower than a sort on 64-bit values."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def grouped(hashes: Hashes) -> tuple[Ints, Mask]:
    """A stable order that brings equal hashes together, and where each group begins in it.

    Each place rides in its hash's low bits, since sorting is far faster than argsort.
    """
    bits = np.uint64(max(len(hashes).bit_length(), 22))
    both = np.sort((hashes >> bits << bits) | np.arange(len(hashes), dtype=np.uint64))
    order = (both & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
    return order, changes(hashes[order])


def numbered(hashes: Hashes) -> tuple[Ints, int]:
    """A small number for each distinct hash, and how many there are."""
    order, first = grouped(hashes)
    numbers = np.empty(len(hashes), np.int64)
    numbers[order] = np.cumsum(first) - 1
    return numbers, int(first.sum())


def quantile(values: Ints | Floats, share: float) -> float:
    """As np.quantile, which like np.median and np.unique takes 20 ms to import masked arrays."""
    return float(np.interp(share * (len(values) - 1), np.arange(len(values)), np.sort(values)))


def in_threads(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """For work on large arrays, during which NumPy lets other threads run."""

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        return list(threads.map(function, items))


def ranks_within(group: Ints, merit: Ints | Floats) -> Ints:
    """Each item's rank in its group, 0 for the greatest merit."""
    order = np.lexsort((-merit, group))
    ranks = np.empty(len(group), np.int64)
    ranks[order] = place_in_run(changes(group[order]))
    return ranks


def find(table: NDArray[Any], values: NDArray[Any]) -> tuple[Ints, Mask]:
    """Where each value is in a sorted table, and whether it is there at all."""
    if not len(table):
        return np.zeros(len(values), np.int64), np.zeros(len(values), bool)
    at = np.minimum(table.searchsorted(values), len(table) - 1)
    return at, table[at] == values


def among(table: Hashes, hashes: Hashes) -> Mask:
    """Which hashes are in a sorted table. Their low bits rule out most without a search."""
    is_possible = np.zeros(1 << 18, bool)
    is_possible[table.view(np.int64) & (1 << 18) - 1] = True
    found: Mask = is_possible.take(hashes.view(np.int64) & (1 << 18) - 1)
    at = found.nonzero()[0]
    found[at] = find(table, hashes[at])[1]
    return found


def next_true(mask: Mask, at: Ints) -> Ints:
    """The first true place at or after each of `at`; len(mask) where there is none."""
    places = np.append(np.flatnonzero(mask), len(mask))
    return places[np.searchsorted(places, np.minimum(at, len(mask)))]
