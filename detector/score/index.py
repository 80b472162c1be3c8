"""The inverted index: who has each fingerprint, and how much any two submissions share."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from detector.fingerprint.views import FREE_BITS, FREE_MASK, VIEW_SHIFT, View
from detector.support.arrays import (
    Floats,
    Hashes,
    Ints,
    Mask,
    count_distinct,
    distinct,
    find_runs,
    join_ranges,
    map_in_threads,
    mark_changes,
    pack_columns,
    totals_before,
)

# A submission's number rides in a hash's free bits, so that one plain sort builds the index.
OWNER_BITS = FREE_BITS
MOST_SUBMISSIONS = 1_000_000
VIEWS = len(View)
_BLOCK = 200_000  # hashes that fit in the processor's cache
_POSTINGS_AT_ONCE = 1_000_000


def clear_free_bits(hashes: Hashes) -> Hashes:
    """Return fingerprints as the index keeps them: without the number that rides in each."""
    return hashes & ~FREE_MASK


def _split_columns(owned: Hashes) -> tuple[Ints, Hashes, Ints, Ints]:
    """Return sorted hashes, which carry their owners, split into private and shared ones.

    That is a cell of `Index.private` for each private hash, and the shared hashes with their
    numbers of holders and those holders.
    """
    owned = owned[mark_changes(owned)]  # a submission may have one in several pieces
    starts, ends = find_runs(mark_changes(owned >> OWNER_BITS))
    holders, owners = ends - starts, (owned & FREE_MASK).astype(np.int32)
    is_shared = holders > 1
    alone = starts.compress(~is_shared)
    private = owners[alone] * VIEWS + (owned[alone] >> VIEW_SHIFT).astype(np.int32)
    hashes, postings = (
        clear_free_bits(owned[starts.compress(is_shared)]),
        owners.compress(is_shared.repeat(holders)),
    )
    return private, hashes, holders.compress(is_shared), postings


class Index:
    """Fingerprints that at least two submissions have are the index's *columns*."""

    def __init__(self, fingerprints: Sequence[Hashes]) -> None:
        self.size = len(fingerprints)
        owned, end = np.empty(sum(map(len, fingerprints)), np.uint64), 0
        for owner, hashes in enumerate(fingerprints):
            start, end = end, end + len(hashes)
            np.bitwise_or(hashes, owner, out=owned[start:end])
        owned.sort()
        cuts = np.searchsorted(owned, clear_free_bits(owned[_BLOCK::_BLOCK]))
        parts = zip(*map_in_threads(_split_columns, np.split(owned, cuts)), strict=True)
        del owned
        private, self.hashes, self.holders, self.postings = map(np.concatenate, parts)
        self.private = np.bincount(private, minlength=self.size * VIEWS).reshape(-1, VIEWS)
        self.view = (self.hashes >> VIEW_SHIFT).astype(np.uint8)
        self._bounds = totals_before(self.holders)
        self.starts = self._bounds[:-1]  # of each column's `postings`

    def _cut_view(self, view: View) -> list[tuple[slice, slice]]:
        """Return a view in blocks of about equal size, each as its columns and its postings."""
        columns, postings = self.locate_view(view)
        wanted = np.arange(postings.start, postings.stop, _POSTINGS_AT_ONCE)
        cuts = distinct(np.append(self.starts.searchsorted(wanted), columns.stop))
        return [
            (slice(first, end), slice(self._bounds[first], self._bounds[end]))
            for first, end in pairwise(cuts.tolist())
        ]

    @cached_property
    def _rows(self) -> tuple[Ints, Ints]:
        """Each submission's columns, from 1, and where each of its views begins among them.

        Every view begins with a column 0 that weighs nothing, since reduceat cannot sum no items.
        The postings are turned round a block at a time, to bound the memory that it takes.
        """
        # A row is made of pieces, each a view's blank or the row's share of a block.
        lengths, blanks, blocks = list[Ints](), list[int](), dict[int, tuple[slice, slice]]()
        for view in View:
            blanks.append(len(lengths))
            lengths.append(np.ones(self.size, np.int64))
            for columns, postings in self._cut_view(view):
                blocks[len(lengths)] = columns, postings
                lengths.append(np.bincount(self.postings[postings], minlength=self.size))
        totals = totals_before(np.stack(lengths, axis=1).ravel())
        starts, rows = totals[:-1].reshape(self.size, -1), np.zeros(totals[-1], np.int32)

        def fill_in(piece: int) -> None:
            """Write one block's columns into the rows of their holders."""
            columns, postings = blocks[piece]
            numbers = np.arange(columns.start + 1, columns.stop + 1).repeat(self.holders[columns])
            by_holder = np.sort(pack_columns(self.postings[postings], numbers))
            rows[join_ranges(starts[:, piece], lengths[piece])] = by_holder.astype(np.int32)

        map_in_threads(fill_in, list(blocks))
        return rows, np.append(starts[:, blanks], len(rows))

    @cached_property
    def _row_list(self) -> list[Ints]:
        """Each work's columns, as an array of its own."""
        columns, starts = self._rows
        return [columns[start:end] for start, end in pairwise(starts[::VIEWS].tolist())]

    @cached_property
    def row_lengths(self) -> Ints:
        """How many columns each work has, with one blank for each view."""
        return np.diff(self._rows[1][::VIEWS])

    @cached_property
    def sizes(self) -> Ints:
        """How many fingerprints each submission has, by view."""
        sizes: Ints = np.diff(self._rows[1]).reshape(-1, VIEWS) - 1 + self.private
        return sizes

    def locate_view(self, view: View) -> tuple[slice, slice]:
        """Return the slices of the columns and of the postings that belong to one view."""
        first, last = np.searchsorted(self.view, (view, view + 1))
        return slice(first, last), slice(self._bounds[first], self._bounds[last])

    def _join_rows(self, members: Ints) -> Ints:
        """Return the rows of some works end to end, each with its blanks."""
        rows = self._row_list
        return np.concatenate([rows[0][:0], *(rows[member] for member in members.tolist())])

    def list_columns(self, members: Ints, wanted: Mask | None = None) -> tuple[Ints, Ints]:
        """Return a row (work, column) for each `wanted` column that one of `members` has."""
        own = self._join_rows(members)
        is_kept = own > 0 if wanted is None else np.append(False, wanted)[own]
        starts = totals_before(self.row_lengths[members])[:-1]
        return members.repeat(np.add.reduceat(is_kept, starts, dtype=np.int32)), own[is_kept] - 1

    def count_holders_among(self, members: Ints) -> tuple[Ints, Ints]:
        """Return the columns that any of `members` has, sorted, and how many of them have each."""
        columns, counts = count_distinct(self._join_rows(members))
        return columns[1:] - 1, counts[1:]

    def list_holders(self, columns: Ints) -> Ints:
        """Return the works that have each of some columns, one column after another."""
        return self.postings[join_ranges(self.starts[columns], self.holders[columns])]

    def sum_weights(self, weights: Ints) -> Ints:
        """Return the total weight of the columns that each work has, by work and view."""
        columns, starts = self._rows
        table = np.append(weights.dtype.type(0), weights)
        size = max(1, _BLOCK * self.size // len(columns)) * VIEWS

        def sum_block(first: int) -> Ints:
            at = starts[first : first + size + 1]
            own = table.take(columns[at[0] : at[-1]])
            return np.add.reduceat(own, at[:-1] - at[0], dtype=np.int64)

        blocks = map_in_threads(sum_block, range(0, len(starts) - 1, size))
        return np.concatenate(blocks).reshape(-1, VIEWS)

    def sum_shared(self, a: Ints, b: Ints, weights: Ints) -> Ints:
        """Return the weight of the columns that each pair shares, by pair and view.

        It is fastest when `a` is sorted. Weights are integers, so that no order of adding can
        change a result.
        """
        starts = self._rows[1]
        table = np.append(weights.dtype.type(0), weights)
        row_starts = starts[::VIEWS]
        rows = self._row_list
        view_offsets = starts[:-1].reshape(-1, VIEWS) - row_starts[:-1, None]
        ahead = totals_before(self.row_lengths[b])
        cuts = ahead[:-1, None] + view_offsets[b]
        result = np.empty((len(a), VIEWS), np.int64)
        marked, partners = np.zeros_like(table), b.tolist()
        for first, last in zip(
            *(bounds.tolist() for bounds in find_runs(mark_changes(a))), strict=True
        ):
            own = rows[a[first]]
            marked[own] = table.take(own)
            theirs = marked.take(np.concatenate([rows[other] for other in partners[first:last]]))
            at = cuts[first:last].ravel() - ahead[first]
            np.add.reduceat(theirs, at, dtype=np.int64, out=result[first:last].reshape(-1))
            marked[own] = 0
        return result

    def measure_jaccard(self, a: Ints, b: Ints) -> Floats:
        """Return each pair's shared over all fingerprints of the RENAMED view, with no weights."""
        counted = (self.view == View.RENAMED).astype(np.uint8)
        sizes = self.sizes[:, View.RENAMED]
        both = self.sum_shared(a, b, counted)[:, View.RENAMED]
        return np.round(both / np.maximum(sizes[a] + sizes[b] - both, 1), 6)
