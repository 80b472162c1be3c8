"""Which of the judged pairs are listed, and which of those get evidence and a page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from detector.score.candidates import CLOSEST, LARGEST_FULL_GROUP
from detector.score.judge import JudgedPairs
from detector.score.roster import Roster
from detector.score.solutions import Solution
from detector.support.arrays import (
    Ints,
    Mask,
    distinct,
    find_sorted,
    mark_changes,
    pack_columns,
    place_in_run,
    unpack_columns,
)

_NEXT_BEST = 200
_PAGES_FOR_NEXT_BEST = 20
MOST_WITH_CLOSEST_PAGES = 1000  # current works; beyond that, the pages would take most of a scan


def _rank_for_each_side(pairs: JudgedPairs) -> tuple[Ints, Ints, Ints]:
    """Return a row for each side of some sorted pairs: its work, the pair, and its rank for it."""
    sides = pack_columns(np.append(pairs.a, pairs.b), np.tile(np.arange(len(pairs.a)), 2))
    work, number = unpack_columns(np.sort(sides))
    return work, number, place_in_run(mark_changes(work))


def _mark_closest(pairs: JudgedPairs, among: Mask, works: Mask, count: int) -> Mask:
    """Return which of the sorted pairs `among` are one of the best `count` of one of `works`."""
    work, number, ranks = _rank_for_each_side(pairs[among])
    is_closest = np.zeros(len(among), bool)
    is_closest[np.flatnonzero(among)[number[works[work] & (ranks < count)]]] = True
    return is_closest


def find_nearest(pairs: JudgedPairs) -> JudgedPairs:
    """Return each work's best few of some sorted pairs, with it as side a; sorted by that."""
    work, number, ranks = _rank_for_each_side(pairs)
    work, near = work[ranks < CLOSEST], pairs[number[ranks < CLOSEST]]
    return replace(near, a=work, b=near.a + near.b - work)


def _keep_first(mask: Mask, count: int) -> Mask:
    """Return a mask with only its first `count` true places left."""
    first: Mask = mask & (np.cumsum(mask) <= count)
    return first


def choose_listed_pairs(
    pairs: JudgedPairs, solutions: Sequence[Solution], roster: Roster
) -> tuple[Mask, Mask]:
    """Return which of the sorted pairs are listed, and which of those get evidence and a page."""
    flagged, everyone = pairs.flagged, np.ones(len(roster.team), bool)
    in_crowd, in_leak = ~everyone, ~everyone
    for solution in solutions:
        in_crowd[list(solution.members)] |= len(solution.members) > LARGEST_FULL_GROUP
        in_leak[list(solution.members)] |= solution.is_leak
    links = np.array([link for own in solutions for link in own.links], np.int64).reshape(-1, 2)
    examined = find_sorted(
        distinct(pack_columns(links[:, 0], links[:, 1])), pack_columns(pairs.a, pairs.b)
    )[1]
    examined |= flagged & ~(in_leak[pairs.a] | in_leak[pairs.b])

    is_permitted = roster.permits(pairs.a, pairs.b)
    examined |= _keep_first(~flagged & ~is_permitted, _PAGES_FOR_NEXT_BEST)
    examined |= _keep_first(is_permitted, _PAGES_FOR_NEXT_BEST)
    is_near = ~flagged & (pairs.reach > 0)
    if np.count_nonzero(~roster.is_past) <= MOST_WITH_CLOSEST_PAGES:
        examined |= _mark_closest(pairs, np.ones_like(flagged), ~roster.is_past, 1)

    listed = examined | _keep_first(~flagged, _NEXT_BEST)
    listed |= flagged & ~(in_crowd[pairs.a] & in_crowd[pairs.b])
    listed |= _mark_closest(pairs, flagged, everyone, CLOSEST)
    listed |= _mark_closest(pairs, is_near, ~roster.is_past, 1)
    return listed, examined
