"""Choose the pairs that are worth scoring, without ever visiting all of them."""

from typing import NamedTuple

import numpy as np

from detector.fingerprint.views import View
from detector.score.index import OWNER_BITS, Index
from detector.score.score import Scorer
from detector.support.arrays import (
    Floats,
    Ints,
    Mask,
    distinct,
    find_runs,
    join_ranges,
    map_in_threads,
    mark_changes,
    pack_columns,
    place_in_run,
    totals_before,
    unpack_columns,
)

LARGEST_FULL_GROUP = 50  # in a larger one, each member is paired with a few others
CLOSEST = 5
_MEETINGS_OF_A_ROW = 2000
_BLOCK = 60_000  # postings at once, whose meetings fit in the processor's cache
_WEIGHT_BITS = 8
_MERIT_BITS = 23  # what is left of 63 beside two submissions
_WORTHLESS = (1 << _MERIT_BITS) - 1


class _Search(NamedTuple):
    most_holders: int  # a fingerprint that more have proposes no pairs
    proposals: int  # for each submission
    meetings: int  # of two holders, that the search may take however few its postings


_OF_EVERYONE = _Search(48, 6, 2_000_000)
_OF_SUSPECTS = _Search(128, 16, 1_000_000)


def pairs_within(label: Ints, members: Ints) -> tuple[Ints, Ints]:
    """Pairs of `members` with the same label: all of them, or in a large group the next few."""
    members = members[np.argsort(label[members], kind="stable")]
    starts, ends = find_runs(mark_changes(label[members]))
    size = np.repeat(ends - starts, ends - starts)
    later = size - 1 - place_in_run(mark_changes(label[members]))
    later = np.where(size > LARGEST_FULL_GROUP, np.minimum(later, CLOSEST), later)
    return np.repeat(members, later), members[join_ranges(np.arange(len(members)) + 1, later)]


def _best(a: Ints, b: Ints, merit: Floats | Ints, count: int) -> Ints:
    """The best few pairs of each a, which is sorted, as packed pairs. None is of no merit."""
    # A positive float's leading bits sort as it does.
    demerit = _WORTHLESS - (merit.astype(np.float32).view(np.int32) >> 31 - _MERIT_BITS)
    ranked = np.sort(pack_columns(pack_columns(a, demerit, _MERIT_BITS), b, OWNER_BITS))
    starts, ends = find_runs(mark_changes(a))
    rest, b = unpack_columns(
        ranked[join_ranges(starts, np.minimum(ends - starts, count))], OWNER_BITS
    )
    a, demerit = unpack_columns(rest, _MERIT_BITS)
    return pack_columns(a, b).compress(demerit != _WORTHLESS)


def _proposing(index: Index, lengths: Ints, search: _Search) -> Mask:
    """The columns that propose pairs. If they would meet too often, the commoner are thinned."""
    meetings = max(1, max(search.meetings, _MEETINGS_OF_A_ROW * len(lengths)) / lengths.sum())
    lot = (index.hashes >> OWNER_BITS).astype(np.uint8) + np.float32(1)  # from 1 to 256
    is_drawn = lot * index.holders.astype(np.float32) <= 256 * meetings
    proposing: Mask = (
        is_drawn & (index.holders <= search.most_holders) & (index.view <= View.NEUTRAL)
    )
    return proposing


def _through_rare_fingerprints(
    scorer: Scorer, rows: Ints, side: Ints, search: _Search
) -> tuple[Ints, Ints]:
    """For each of `rows`, those of another `side` that share most of its rare fingerprints."""
    if not len(rows):
        return rows, rows
    index, count = scorer.index, search.proposals
    lengths = index.row_lengths[rows]
    is_rare = _proposing(index, lengths, search)
    holders = (index.holders * is_rare).astype(np.uint8)
    size = scorer.totals.sum(axis=1).clip(1).astype(np.float32)

    def proposals(block: Ints) -> Ints:
        owner, column = index.columns_of(block, is_rare)
        counts = holders[column].astype(np.int64)
        # Both submissions and the weight ride in one number, so that one sort adds them up.
        first = pack_columns(owner, scorer.weights[column], OWNER_BITS + _WEIGHT_BITS)
        second = index.postings.take(join_ranges(index.starts[column], counts)) << _WEIGHT_BITS
        pair, weight = unpack_columns(np.sort(first.repeat(counts) | second), _WEIGHT_BITS)
        starts = np.flatnonzero(mark_changes(pair))
        weight, (a, b) = np.add.reduceat(weight, starts), unpack_columns(pair[starts], OWNER_BITS)
        weight *= side[a] != side[b]
        share = weight / np.sqrt(size[b] * np.minimum(size[a], size[b]))
        return np.append(_best(a, b, share, count), _best(a, b, weight, count // 2))

    work = totals_before(lengths)[:-1]
    blocks = np.split(rows, np.flatnonzero(mark_changes(work // _BLOCK))[1:])
    return unpack_columns(np.concatenate(map_in_threads(proposals, blocks)))


def unordered(size: int, *pairs: tuple[Ints, Ints]) -> Ints:
    """Each distinct pair as one number, sorted."""
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*pairs, strict=True))
    return distinct((np.minimum(a, b) * size + np.maximum(a, b))[a != b])


def first(scorer: Scorer, rows: Ints, side: Ints | None = None) -> Ints:
    """Pairs for each of `rows`, and those within families and teams."""
    size, source = scorer.index.size, scorer.source
    return unordered(
        size,
        _through_rare_fingerprints(scorer, rows, source if side is None else side, _OF_EVERYONE),
        (scorer.families.a, scorer.families.b),
        pairs_within(source, np.arange(size)),
    )


def further(scorer: Scorer, rows: Ints) -> Ints:
    """A closer search, for the few submissions that come near to being flagged."""
    return unordered(
        scorer.index.size,
        _through_rare_fingerprints(scorer, rows, np.arange(scorer.index.size), _OF_SUSPECTS),
    )
