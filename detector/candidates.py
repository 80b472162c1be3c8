"""Choose the pairs that are worth scoring, without ever visiting all of them."""

import numpy as np

from detector.arrays import (
    Floats,
    Ints,
    changes,
    distinct,
    in_threads,
    place_in_run,
    ranges,
    runs,
    totals_before,
)
from detector.fingerprints import View
from detector.scoring import Scorer

LARGEST_FULL_GROUP = 50  # in a larger one, each member is paired with a few others
CLOSEST = 5
_MOST_HOLDERS = 32  # a fingerprint that more have proposes no pairs
_PROPOSALS = 6  # for each submission, by each of two measures
_BLOCK = 200_000  # meetings at once, which fit in the processor's cache
_OWNER = (1 << 20) - 1


def pairs_within(label: Ints, members: Ints) -> tuple[Ints, Ints]:
    """Pairs of `members` with the same label: all of them, or in a large group the next few."""
    members = members[np.argsort(label[members], kind="stable")]
    starts, ends = runs(changes(label[members]))
    size = np.repeat(ends - starts, ends - starts)
    later = size - 1 - place_in_run(changes(label[members]))
    later = np.where(size > LARGEST_FULL_GROUP, np.minimum(later, CLOSEST), later)
    return np.repeat(members, later), members[ranges(np.arange(len(members)) + 1, later)]


def _best(a: Ints, b: Ints, merit: Floats | Ints, count: int) -> Ints:
    """The best few pairs of each a, which is sorted. The merit's leading bits ride between both."""
    level = merit.astype(np.float32).view(np.int32) >> 8
    packed = a << 43 | (0x7FFFFF - level).astype(np.int64) << 20 | b
    packed.sort()
    starts, ends = runs(changes(a))
    return packed[ranges(starts, np.minimum(ends - starts, count))]


def _through_rare_fingerprints(scorer: Scorer, rows: Ints) -> tuple[Ints, Ints]:
    """For each of `rows`, the unrelated submissions that share most of its rare fingerprints."""
    index = scorer.index
    is_rare = (index.holders <= _MOST_HOLDERS) & (index.view <= View.PASSAGE)
    holders = np.where(is_rare, index.holders, 0).astype(np.uint8)
    size = scorer.totals.sum(axis=1).astype(np.float32)

    def proposals(block: Ints) -> Ints:
        owner, column = index.columns_of(block, is_rare)
        counts = holders[column].astype(np.int64)
        # Both submissions and the weight ride in one number, so that one sort adds them up.
        meetings = np.repeat(owner << 28 | scorer.weights[column], counts)
        meetings |= index.postings.take(ranges(index.starts[column], counts)) << 8
        meetings.sort()
        starts = np.flatnonzero(changes(meetings >> 8))
        weight, pair = np.add.reduceat(meetings & 255, starts), meetings[starts] >> 8
        a, b = pair >> 20, pair & _OWNER
        weight *= scorer.source[a] != scorer.source[b]
        share = weight / np.sqrt(size[b] * np.minimum(size[a], size[b]))
        return np.append(_best(a, b, share, _PROPOSALS), _best(a, b, weight, _PROPOSALS // 2))

    work = totals_before(index.totals(holders).sum(axis=1)[rows])[:-1]
    blocks = np.split(rows, np.flatnonzero(changes(work // _BLOCK))[1:])
    found = np.concatenate(in_threads(proposals, blocks))
    found = found[found >> 20 & 0x7FFFFF != 0x7FFFFF]  # of no merit
    return found >> 43, found & _OWNER


def unordered(size: int, *pairs: tuple[Ints, Ints]) -> Ints:
    """Each distinct pair as one number, sorted."""
    a, b = (np.concatenate(side).astype(np.int64) for side in zip(*pairs, strict=True))
    return distinct((np.minimum(a, b) * size + np.maximum(a, b))[a != b])


def candidates(scorer: Scorer, rows: Ints) -> Ints:
    """Pairs that involve one of `rows`, as `unordered` numbers them."""
    size = scorer.index.size
    keys = unordered(
        size,
        _through_rare_fingerprints(scorer, rows),
        (scorer.families.a, scorer.families.b),
        pairs_within(scorer.source, np.arange(size)),
    )
    is_row = np.bincount(rows, minlength=size) > 0
    return keys[is_row[keys // size] | is_row[keys % size]]
