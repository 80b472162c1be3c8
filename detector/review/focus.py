"""A case asks for certain pairs of an earlier scan, whether or not they had a page."""

from dataclasses import dataclass, replace

import numpy as np

from detector import flags
from detector.arrays import Ints
from detector.cohort import Cohort
from detector.errors import DetectorError
from detector.ranking import Ranking
from detector.scoring import Scored, Scorer

_MOST_WITH_EVERY_PAIR = 3


@dataclass(frozen=True)
class Focus:
    everyone: frozenset[str]  # the class as it was scanned, without those who came later
    wanted: frozenset[str]


def _closest_links(pairs: Scored) -> Ints:
    """The best of the sorted pairs that tie everyone together: one fewer than the members."""
    circles: dict[int, set[int]] = {}
    links = []
    for rank, (a, b) in enumerate(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)):
        if b not in circles.get(a, ()):
            circle = circles.get(a, {a}) | circles.get(b, {b})
            circles.update(dict.fromkeys(circle, circle))
            links.append(rank)
    return np.array(links, np.int64)


def focused(ranking: Ranking, focus: Focus, cohort: Cohort, scorer: Scorer) -> Ranking:
    """The ranking with every pair among the wanted submissions, and no other."""
    wanted = np.flatnonzero([member.id in focus.wanted for member in cohort.members])
    if len(wanted) < len(focus.wanted):
        raise DetectorError(
            "a submission of the case is gone or changed since the scan; scan again"
        )
    first, second = np.triu_indices(len(wanted), 1)
    pairs = scorer.score(wanted[first], wanted[second])
    pairs = pairs[np.argsort(-pairs.score, kind="stable")]
    roster = cohort.roster
    flagged = flags.meets(pairs, ranking.standard) & ~roster.permits(pairs.a, pairs.b)
    flagged &= ~(roster.is_past[pairs.a] & roster.is_past[pairs.b])
    flagged &= (ranking.group[pairs.a] >= 0) & (ranking.group[pairs.b] >= 0)
    every = np.arange(len(first))
    examined = every if len(wanted) <= _MOST_WITH_EVERY_PAIR else _closest_links(pairs)
    return replace(ranking, pairs=pairs, flagged=flagged, main=every, examined=examined)
