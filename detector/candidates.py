"""Choose the pairs that are worth scoring, without ever visiting all of them."""

import numpy as np

from detector.arrays import (
    Ints,
    changes,
    distinct,
    place_in_run,
    ranges,
    ranks_within,
    runs,
    totals_before,
)
from detector.fingerprints import View
from detector.scoring import Scorer

LARGEST_FULL_GROUP = 50  # in a larger one, each member is paired with a few others
CLOSEST = 5
_MOST_HOLDERS = 32  # a fingerprint that more have proposes no pairs
_PROPOSALS = 6  # for each submission, by each of two measures
_BLOCK = 2_000_000


def pairs_within(label: Ints, members: Ints) -> tuple[Ints, Ints]:
    """Pairs of `members` with the same label: all of them, or in a large group the next few."""
    members = members[np.argsort(label[members], kind="stable")]
    starts, ends = runs(changes(label[members]))
    size = np.repeat(ends - starts, ends - starts)
    later = size - 1 - place_in_run(changes(label[members]))
    later = np.where(size > LARGEST_FULL_GROUP, np.minimum(later, CLOSEST), later)
    return np.repeat(members, later), members[ranges(np.arange(len(members)) + 1, later)]


def _through_rare_fingerprints(scorer: Scorer, rows: Ints) -> tuple[Ints, Ints]:
    """For each of `rows`, the unrelated submissions that share most of its rare fingerprints."""
    index = scorer.index
    is_row = np.zeros(index.size, bool)
    is_row[rows] = True
    rare = (index.holders <= _MOST_HOLDERS) & (index.view <= View.PASSAGE)
    wanted = rare[index.column] & is_row[index.postings]
    entries = np.sort(index.postings[wanted].astype(np.int64) << 32 | index.column[wanted])
    owner, column = entries >> 32, entries.astype(np.int32)
    holders = index.holders[column]
    firsts = np.flatnonzero(changes(owner))
    cuts = firsts[changes(totals_before(holders)[firsts] // _BLOCK)][1:]
    size = scorer.totals.sum(axis=1)
    found = []
    for own, columns, counts in zip(
        *(np.split(x, cuts) for x in (owner, column, holders)), strict=True
    ):
        # Both submissions and the weight ride in one number, so that one sort adds them up.
        meetings = np.repeat(own << 28 | scorer.weights[columns], counts)
        meetings |= index.postings[ranges(index.starts[columns], counts)].astype(np.int64) << 8
        meetings.sort()
        starts = np.flatnonzero(changes(meetings >> 8))
        weight = np.diff(totals_before(meetings & 255)[np.append(starts, len(meetings))])
        a, b = meetings[starts] >> 28, meetings[starts] >> 8 & (1 << 20) - 1
        apart = scorer.source[a] != scorer.source[b]
        a, b, weight = a[apart], b[apart], weight[apart]
        share = weight / np.sqrt(size[b] * np.minimum(size[a], size[b]))
        best = (ranks_within(a, share) < _PROPOSALS) | (ranks_within(a, weight) < _PROPOSALS // 2)
        found.append(np.stack([a[best], b[best]]))
    a, b = np.concatenate(found, axis=1)
    return a, b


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
    return keys[np.isin(keys // size, rows) | np.isin(keys % size, rows)]
