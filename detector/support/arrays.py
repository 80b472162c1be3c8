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
_LOW_BITS = (1 << 18) - 1  # a table of flags this long stays in the processor's cache


def join_ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return many aranges as one array: starts [5, 1] and lengths [2, 3] give [5, 6, 1, 2, 3]."""
    shift: Ints = (starts - (lengths.cumsum() - lengths)).repeat(lengths)
    shift += np.arange(len(shift))
    return shift


def pack_columns(high: Ints, low: Ints, bits: int = 32) -> Ints:
    """Return two columns as one that sorts like both, several times faster than a lexsort.

    With 8 bits, high [1, 0] and low [2, 7] give [258, 7].
    """
    return high.astype(np.int64, copy=False) << bits | low


def unpack_columns(both: Ints, bits: int = 32) -> tuple[Ints, Ints]:
    """Return the high and the low column of packed numbers.

    With 8 bits, [258, 7] gives high [1, 0] and low [2, 7].
    """
    return both >> bits, both & ((1 << bits) - 1)


def count_overlaps(starts: Ints, ends: Ints, size: int) -> Ints:
    """Return, for each of `size` places, how many of the half-open ranges hold it."""
    steps = np.bincount(starts, minlength=size + 1)
    np.subtract.at(steps, ends, 1)
    return steps[:size].cumsum(out=steps[:size])


def mark_covered(starts: Ints, ends: Ints, size: int) -> Mask:
    """Return, for each of `size` places, whether any of the half-open ranges holds it."""
    return count_overlaps(starts, ends, size) > 0


def _nesting_levels(starts: Ints, ends: Ints) -> Ints:
    """Return how deep each range lies, 1 for the outermost. They nest, and are sorted by start."""
    return np.arange(1, len(starts) + 1) - np.searchsorted(np.sort(ends), starts, "right")


def _latest_at_level(starts: Ints, levels: Ints, level: Ints, place: Ints) -> Ints:
    """Return, for each `level` and `place`, the last range of that level to start by that place.

    `starts` and `levels` describe the ranges. Level 0 has none, and gives -1.
    """
    keys = pack_columns(levels, starts)
    order = np.argsort(keys, kind="stable")
    return np.append(-1, order)[np.searchsorted(keys[order], pack_columns(level, place), "right")]


def find_innermost(starts: Ints, ends: Ints, size: int) -> Ints:
    """Return, for each place, the number of the smallest nested range that holds it, or -1.

    The ranges are not empty, and come in document order.
    """
    edges = distinct(np.concatenate([[0], starts, ends[ends < size]]))
    level = np.searchsorted(starts, edges, "right") - np.searchsorted(np.sort(ends), edges, "right")
    found = _latest_at_level(starts, _nesting_levels(starts, ends), level, edges)
    return np.repeat(found, np.diff(edges, append=size))


def find_enclosers(starts: Ints, ends: Ints) -> Ints:
    """Return for each range the index of the smallest other one that holds it, or -1.

    The ranges nest, are not empty, and come in document order.
    """
    levels = _nesting_levels(starts, ends)
    return _latest_at_level(starts, levels, levels - 1, starts)


def totals_before(values: Ints | Mask) -> Ints:
    """Return prefix sums t, one longer than `values`: t[j] - t[i] is the sum of values[i:j]."""
    totals = np.empty(len(values) + 1, np.int64)
    totals[0], totals[1:] = 0, values  # a sum that converts as it goes is several times slower
    return totals.cumsum(out=totals)


def mark_changes(values: NDArray[Any]) -> Mask:
    """Return a mask that is true at the first of each run of equal values."""
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def find_runs(first: Mask) -> tuple[Ints, Ints]:
    """Return the start and the end of each run, given a mask of the places where runs begin."""
    starts = first.nonzero()[0]
    ends = np.empty_like(starts)
    ends[:-1], ends[-1:] = starts[1:], len(first)
    return starts, ends


def place_in_run(first: Mask) -> Ints:
    """Return how far each place is from the start of its run, given a mask of where runs begin."""
    starts, ends = find_runs(first)
    return np.arange(len(first)) - np.repeat(starts, ends - starts)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Return the distinct values, sorted. np.unique is several times slower on 64-bit values."""
    ordered = np.sort(values)
    return ordered[mark_changes(ordered)]


def count_distinct(values: Ints) -> tuple[Ints, Ints]:
    """Return the distinct values, sorted, and how often each occurs."""
    ordered = np.sort(values)
    starts, ends = find_runs(mark_changes(ordered))
    return ordered[starts], ends - starts


def group_hashes(hashes: Hashes) -> tuple[Ints, Mask]:
    """Return a stable order that brings equal hashes together, and where each group begins in it.

    Each place rides in its hash's low bits, since sorting is far faster than argsort.
    """
    bits = np.uint64(max(len(hashes).bit_length(), 22))
    both = np.sort((hashes >> bits << bits) | np.arange(len(hashes), dtype=np.uint64))
    order = (both & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
    return order, mark_changes(hashes[order])


def number_hashes(hashes: Hashes) -> tuple[Ints, int]:
    """Return a small number for each hash, equal for equal hashes, and how many are distinct."""
    order, first = group_hashes(hashes)
    numbers = np.empty(len(hashes), np.int64)
    numbers[order] = np.cumsum(first) - 1
    return numbers, int(first.sum())


def quantile(values: Ints | Floats, share: float) -> float:
    """Return the value below which a `share` of the values lie, interpolating between two.

    np.quantile, like np.median and np.unique, takes 20 ms to import masked arrays.
    """
    return float(np.interp(share * (len(values) - 1), np.arange(len(values)), np.sort(values)))


def map_in_threads(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Return a function's result for each item, in order, computed in a few threads.

    It pays for work on large arrays, during which NumPy lets other threads run.
    """
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        return list(threads.map(function, items))


def ranks_within(group: Ints, merit: Ints | Floats) -> Ints:
    """Return each item's rank in its group, 0 for the greatest merit."""
    order = np.lexsort((-merit, group))
    ranks = np.empty(len(group), np.int64)
    ranks[order] = place_in_run(mark_changes(group[order]))
    return ranks


def find_sorted(table: NDArray[Any], values: NDArray[Any]) -> tuple[Ints, Mask]:
    """Return each value's index in a sorted table, and a mask of the values that are there.

    The index of a value that is not there means nothing.
    """
    if not len(table):
        return np.zeros(len(values), np.int64), np.zeros(len(values), bool)
    at = np.minimum(table.searchsorted(values), len(table) - 1)
    return at, table[at] == values


def mark_among(table: Hashes, hashes: Hashes) -> Mask:
    """Return which hashes are in a sorted table. Their low bits rule out most without a search."""
    is_possible = np.zeros(_LOW_BITS + 1, bool)
    is_possible[table.view(np.int64) & _LOW_BITS] = True
    found: Mask = is_possible.take(hashes.view(np.int64) & _LOW_BITS)
    at = found.nonzero()[0]
    found[at] = find_sorted(table, hashes[at])[1]
    return found


def next_true(mask: Mask, at: Ints) -> Ints:
    """Return the first true place at or after each of `at`, or len(mask) where there is none."""
    places = np.append(np.flatnonzero(mask), len(mask))
    return places[np.searchsorted(places, np.minimum(at, len(mask)))]
