"""Which pairs of one assignment are close, and how few of its pairs are as close."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from math import comb, log2
from typing import NamedTuple

import numpy as np

from detector.model.results import Results
from detector.support.arrays import Floats

_FLAGGED = 2.0  # a lead that no score gives, so that the flagged pairs tie for first place


class Close(NamedTuple):
    score: float
    flagged: bool
    surprise: int  # at most one pair in 2 ** surprise is as close


@dataclass(frozen=True)
class Closeness:
    pairs: Mapping[tuple[str, str], Close]  # by sorted ids
    by_chance: Floats  # by surprise: the share of all pairs that have it


def closeness_of(scan: Results) -> Closeness:
    works = {id: w for id, w in scan.entries.items() if w.is_compared and not w.submission.term}

    teams = {id: entry.submission.team or id for id, entry in works.items()}

    def counts(a: str, b: str) -> bool:
        return a in works and b in works and teams[a] != teams[b]

    found = {
        (min(pair.a, pair.b), max(pair.a, pair.b)): (min(pair.lead, 1), pair.score)
        for pair in scan.pairs
        if pair.lead and counts(pair.a, pair.b)
    }
    for pair in scan.pairs:
        if pair.flagged and counts(pair.a, pair.b):
            found[min(pair.a, pair.b), max(pair.a, pair.b)] = _FLAGGED, pair.score

    everyone, ranked = max(comb(len(works), 2), 1), sorted(lead for lead, _ in found.values())
    pairs = {}
    for ids, (lead, score) in found.items():
        as_close = len(ranked) - bisect_left(ranked, lead)  # with itself, and with its ties
        pairs[ids] = Close(score, lead == _FLAGGED, int(log2(everyone / as_close)))
    held = np.bincount([close.surprise for close in pairs.values()] or [0])
    held[0] = everyone - held[1:].sum()
    return Closeness(pairs, held / everyone)
