"""From a class's fingerprints to its ranked, flagged and grouped pairs."""

from dataclasses import dataclass, replace

import numpy as np

from detector import flags
from detector.arrays import Ints, Mask, changes, distinct, find, place_in_run, ranges
from detector.candidates import (
    CLOSEST,
    LARGEST_FULL_GROUP,
    candidates,
    further_candidates,
    pairs_within,
    unordered,
)
from detector.groups import NO_GROUP, group
from detector.results import Sensitivity, Standard
from detector.scoring import Scored, Scorer

_SAMPLE = 300  # submissions that show what is typical of the class
_NEARLY = 0.75  # of what the flag needs
_NEXT_BEST = 200
_PAIRS_AT_ONCE = 200_000
_PAGES_FOR_MORE_FLAGGED = 100
_PAGES_FOR_NEXT_BEST = 20


@dataclass(frozen=True)
class Ranking:
    pairs: Scored  # best first
    flagged: Mask
    main: Ints  # ranks of the pairs that are listed even without `all_pairs`
    examined: Ints  # ranks of the pairs that get evidence and a page
    group: Ints  # by submission
    nearest: Scored  # each submission, as side a, with its best few matches; sorted by a, then rank
    standard: Standard


def _scored(scorer: Scorer, keys: Ints) -> Scored:
    parts = np.array_split(keys, len(keys) // _PAIRS_AT_ONCE + 1)
    return Scored.joined([scorer.score(*np.divmod(part, scorer.index.size)) for part in parts])


def _sides_in_order(pairs: Scored) -> tuple[Ints, Ints]:
    """Both sides of the sorted pairs, as submission << 32 | pair, and each one's rank there."""
    number = np.arange(len(pairs.a))
    packed = np.sort(np.append(pairs.a << 32 | number, pairs.b << 32 | number))
    return packed, place_in_run(changes(packed >> 32))


def _places(pairs: Scored, among: Mask) -> Ints:
    """For each pair, its better rank on its two sides' own lists of the pairs `among`."""
    sides, ranks = _sides_in_order(pairs[among])
    places = np.full(len(among), len(among) + CLOSEST)
    np.minimum.at(places, np.flatnonzero(among)[sides & 0xFFFFFFFF], ranks)
    return places


def _nearest(pairs: Scored) -> Scored:
    sides, ranks = _sides_in_order(pairs)
    member, number = np.divmod(sides[ranks < CLOSEST], 1 << 32)
    near = pairs[number]
    return replace(near, a=member, b=near.a + near.b - member)


def _first(mask: Mask, count: int) -> Mask:
    first: Mask = mask & (np.cumsum(mask) <= count)
    return first


def _every_pair(size: int) -> Ints:
    rows = np.arange(size)
    return ranges(rows * size + rows + 1, size - 1 - rows)


def rank(scorer: Scorer, sensitivity: Sensitivity, *, all_pairs: bool) -> Ranking:
    size, roster = scorer.index.size, scorer.roster
    peers = np.flatnonzero(roster.peers)
    sample = peers[np.linspace(0, len(peers) - 1, min(len(peers), _SAMPLE)).round().astype(int)]
    known = candidates(scorer, sample, ~roster.is_past)
    pairs = _scored(scorer, known)
    standard = flags.standard(scorer, pairs, sample, sensitivity)

    def worth_listing(pairs: Scored) -> Scored:
        return pairs[(pairs.score > 0) & ~(roster.is_past[pairs.a] & roster.is_past[pairs.b])]

    def suspect(pairs: Scored) -> Mask:
        return flags.meets(pairs, standard) & ~roster.permits(pairs.a, pairs.b)

    def widened(pairs: Scored, keys: Ints) -> Scored:
        nonlocal known
        keys = keys[~find(known, keys)[1]]
        known = np.sort(np.append(known, keys))
        return Scored.joined([pairs, worth_listing(_scored(scorer, keys))])

    pairs = worth_listing(pairs)
    near = pairs[flags.meets(pairs, standard, _NEARLY)]
    near_rows = distinct(np.append(near.a, near.b))
    pairs = widened(pairs, further_candidates(scorer, near_rows[~roster.is_past[near_rows]]))
    label = group(pairs[suspect(pairs)], scorer.families.of)
    within = unordered(size, pairs_within(label, np.flatnonzero(label != NO_GROUP)))
    pairs = widened(pairs, within)
    pairs = pairs[np.lexsort((-pairs.rare_tokens, -pairs.score))]
    flagged = suspect(pairs)

    nearest = _nearest(pairs)
    places = _places(pairs, flagged)
    in_crowd = np.bincount(label + 1)[label + 1] > LARGEST_FULL_GROUP
    listed = flagged & (
        (places < CLOSEST) | ~(in_crowd[pairs.a] & (label[pairs.a] == label[pairs.b]))
    )
    unrelated = ~roster.permits(pairs.a, pairs.b)
    examined = (places == 0) | _first(listed & (places > 0), _PAGES_FOR_MORE_FLAGGED)
    examined |= _first(~flagged & unrelated, _PAGES_FOR_NEXT_BEST)
    examined |= _first(~unrelated, _PAGES_FOR_NEXT_BEST)
    listed |= examined | _first(~flagged, _NEXT_BEST)
    if all_pairs:
        rest = _every_pair(size)
        more = worth_listing(_scored(scorer, rest[~find(known, rest)[1]]))
        in_group = (label[more.a] == label[more.b]) & (label[more.a] != NO_GROUP)
        pairs, flagged = Scored.joined([pairs, more]), np.append(flagged, in_group & suspect(more))
        listed, examined = (np.pad(mask, (0, len(in_group))) for mask in (listed, examined))
        order = np.argsort(-pairs.score, kind="stable")
    else:
        order = np.flatnonzero(listed)
    ranks = np.flatnonzero(listed[order]), np.flatnonzero(examined[order])
    return Ranking(pairs[order], flagged[order], *ranks, label, nearest, standard)
