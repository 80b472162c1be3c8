"""Choose the pairs that are worth scoring, without ever visiting all of them."""

from typing import NamedTuple

import numpy as np

from detector.fingerprint.views import View
from detector.score.index import OWNER_BITS, Index
from detector.score.rules import MANY
from detector.score.scorer import Scorer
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
    ranks_within,
    totals_before,
    unpack_columns,
)

PairColumns = tuple[Ints, Ints]

LARGEST_FULL_GROUP = 50  # in a larger one, each member is paired with a few others
CLOSEST = 5
_BLOCK = 60_000  # postings at once, whose meetings fit in the processor's cache
_WEIGHT_BITS = 8
_MERIT_BITS = 23  # what is left of 63 beside two works
_WORTHLESS = (1 << _MERIT_BITS) - 1


class _Search(NamedTuple):
    most_holders: int  # a fingerprint that more have proposes no pairs
    proposals: int  # for each work
    meetings: int  # of a work with another holder of one of its fingerprints, about, at most


_QUICK = _Search(48, 6, 2000)
_CLOSE = _Search(128, 16, 8000)
_FOR_NEIGHBOURS = _Search(128, 60, 8000)  # finds the tenth-best score to within about 3%


def pair_within_groups(label: Ints, members: Ints) -> PairColumns:
    """Return the pairs of `members` with one label: all, or in a large group each with a few."""
    members = members[np.argsort(label[members], kind="stable")]
    starts, ends = find_runs(mark_changes(label[members]))
    size = np.repeat(ends - starts, ends - starts)
    later = size - 1 - place_in_run(mark_changes(label[members]))
    later = np.where(size > LARGEST_FULL_GROUP, np.minimum(later, CLOSEST), later)
    return np.repeat(members, later), members[join_ranges(np.arange(len(members)) + 1, later)]


def _keep_best(a: Ints, b: Ints, merit: Floats | Ints, count: int) -> Ints:
    """Return the `count` pairs of greatest merit for each of sorted `a`, packed.

    Pairs with no merit are dropped.
    """
    # A positive float's leading bits sort as it does.
    demerit = _WORTHLESS - (merit.astype(np.float32).view(np.int32) >> 31 - _MERIT_BITS)
    ranked = np.sort(pack_columns(pack_columns(a, demerit, _MERIT_BITS), b, OWNER_BITS))
    starts, ends = find_runs(mark_changes(a))
    rest, b = unpack_columns(
        ranked[join_ranges(starts, np.minimum(ends - starts, count))], OWNER_BITS
    )
    a, demerit = unpack_columns(rest, _MERIT_BITS)
    return pack_columns(a, b).compress(demerit != _WORTHLESS)


def _choose_columns(index: Index, search: _Search) -> Mask:
    """Return which columns propose pairs: the rare ones, and a sample of the less rare."""
    lengths = index.row_lengths[index.sizes.any(axis=1)]
    meetings = max(1, search.meetings / lengths.mean())
    lot = (index.hashes >> OWNER_BITS).astype(np.uint8) + np.float32(1)  # from 1 to 256
    chosen: Mask = lot * index.holders.astype(np.float32) <= 256 * meetings
    chosen &= (index.holders <= search.most_holders) & (index.view <= View.NEUTRAL)
    return chosen


def _search_rare_fingerprints(
    scorer: Scorer, works: Ints, side: Ints, search: _Search, is_wanted: Mask | None = None
) -> PairColumns:
    """Return each of `works` paired with those of another `side` that share most of what is rare.

    `is_wanted` limits whom it may be paired with.
    """
    if not len(works):
        return works, works
    index, count = scorer.index, search.proposals
    is_rare = _choose_columns(index, search)
    size = scorer.totals.sum(axis=1).clip(1).astype(np.float32)

    def propose(block: Ints) -> Ints:
        owner, column = index.list_columns(block, is_rare)
        counts = index.holders[column]
        # Both works and the weight ride in one number, so that one sort adds them up.
        first = pack_columns(owner, scorer.weights[column], OWNER_BITS + _WEIGHT_BITS)
        second = index.postings.take(join_ranges(index.starts[column], counts)) << _WEIGHT_BITS
        pair, weight = unpack_columns(np.sort(first.repeat(counts) | second), _WEIGHT_BITS)
        starts = np.flatnonzero(mark_changes(pair))
        weight, (a, b) = np.add.reduceat(weight, starts), unpack_columns(pair[starts], OWNER_BITS)
        weight *= side[a] != side[b]
        if is_wanted is not None:
            weight *= is_wanted[b]
        share = weight / np.sqrt(size[b] * np.minimum(size[a], size[b]))
        return np.append(_keep_best(a, b, share, count), _keep_best(a, b, weight, count // 2))

    work = totals_before(index.row_lengths[works])[:-1]
    blocks = np.split(works, np.flatnonzero(mark_changes(work // _BLOCK))[1:])
    return unpack_columns(distinct(np.concatenate(map_in_threads(propose, blocks))))


def encode_pairs(size: int, *pairs: PairColumns) -> Ints:
    """Return each distinct unordered pair of `size` works as one number, sorted."""
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*pairs, strict=True))
    return distinct((np.minimum(a, b) * size + np.maximum(a, b))[a != b])


def propose_matches(scorer: Scorer, works: Ints, languages: Ints | None) -> Ints:
    """Return, encoded, a few likely matches for each of `works`, and the pairs within sources."""
    size, source = scorer.index.size, scorer.source
    side = source if languages is None else languages
    return encode_pairs(
        size,
        _search_rare_fingerprints(scorer, works, side, _QUICK),
        (scorer.families.a, scorer.families.b),
        pair_within_groups(source, np.arange(size)),
    )


def propose_further_matches(scorer: Scorer, works: Ints) -> Ints:
    """Return, encoded, the matches that a closer search finds for a few works."""
    size = scorer.index.size
    return encode_pairs(size, _search_rare_fingerprints(scorer, works, np.arange(size), _CLOSE))


def propose_neighbours(scorer: Scorer, works: Ints, languages: Ints | None) -> PairColumns:
    """Return each of `works` paired with its likeliest close classmates from other sources."""
    # A large source would crowd out all others, so a few of its works stand for it.
    stands_for_source = ranks_within(scorer.source, scorer.totals.sum(axis=1)) < MANY
    side = scorer.source if languages is None else languages
    return _search_rare_fingerprints(scorer, works, side, _FOR_NEIGHBOURS, stands_for_source)
