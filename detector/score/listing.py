"""Which of the judged pairs are listed, and which of those get evidence and a page."""

from dataclasses import replace

import numpy as np

from detector.score.candidates import CLOSEST, LARGEST_FULL_GROUP
from detector.score.closeness import leads
from detector.score.panel import Judged, Panel
from detector.support.arrays import (
    Ints,
    Mask,
    mark_changes,
    pack_columns,
    place_in_run,
    unpack_columns,
)

_NEXT_BEST = 200
_PAGES_FOR_NEXT_BEST = 20
MOST_WITH_CLOSEST_PAGES = 1000  # current works; a page for each takes half of a scan's time


def _sides_in_order(pairs: Judged) -> tuple[Ints, Ints, Ints]:
    """Both sides of the sorted pairs: the submission, the pair, and its rank on that one's list."""
    sides = pack_columns(np.append(pairs.a, pairs.b), np.tile(np.arange(len(pairs.a)), 2))
    member, number = unpack_columns(np.sort(sides))
    return member, number, place_in_run(mark_changes(member))


def _places(pairs: Judged, among: Mask, has_list: Mask) -> Ints:
    """For each pair, its better rank on its two sides' own lists of the pairs `among`."""
    member, number, ranks = _sides_in_order(pairs[among])
    places, counts = np.full(len(among), len(among) + CLOSEST), has_list[member]
    np.minimum.at(places, np.flatnonzero(among)[number[counts]], ranks[counts])
    return places


def nearest_of(pairs: Judged) -> Judged:
    """Each submission, as side a, with its best few matches; sorted by a, then rank."""
    member, number, ranks = _sides_in_order(pairs)
    member, near = member[ranks < CLOSEST], pairs[number[ranks < CLOSEST]]
    return replace(near, a=member, b=near.a + near.b - member)


def _first(mask: Mask, count: int) -> Mask:
    first: Mask = mask & (np.cumsum(mask) <= count)
    return first


def listed_and_examined(
    pairs: Judged, label: Ints, is_source: Mask, panel: Panel
) -> tuple[Mask, Mask]:
    """`pairs` are sorted, `label` is each submission's group, and `is_source` marks patchworks."""
    roster, flagged = panel.roster, pairs.reason > 0
    places = _places(pairs, flagged, np.ones(len(label), bool))
    in_crowd = np.bincount(label + 1)[label + 1] > LARGEST_FULL_GROUP
    in_crowds = in_crowd[pairs.a] & in_crowd[pairs.b]
    listed = flagged & ((places < CLOSEST) | ~(in_crowds & (label[pairs.a] == label[pairs.b])))

    is_permitted = roster.permits(pairs.a, pairs.b)
    examined = (places == 0) | (flagged & ~in_crowds) | is_source
    examined |= _first(~flagged & ~is_permitted, _PAGES_FOR_NEXT_BEST)
    examined |= _first(is_permitted, _PAGES_FOR_NEXT_BEST)
    if np.count_nonzero(~roster.is_past) <= MOST_WITH_CLOSEST_PAGES:
        overall = _places(pairs, np.ones(len(flagged), bool), ~roster.is_past)
        member, number, ranks = _sides_in_order(pairs)
        is_fifth = ranks == CLOSEST - 1
        fifth = np.bincount(member[is_fifth], pairs.score[number[is_fifth]], len(label)).astype(
            float
        )
        is_close = leads(pairs.score, fifth[pairs.a], fifth[pairs.b], panel.main.standard) > 0
        examined |= (overall == 0) | (is_close & (overall < CLOSEST))
    return listed | examined | _first(~flagged, _NEXT_BEST), examined
