"""The flag's rule, in one comparison: of whole works, of one part's answers, or of translations.

Natural solutions, lecture code and prescribed text bring a work close to many classmates. A copy
brings it close to a few. So the yardstick for a pair is how close each of the two comes to its
tenth-closest classmate.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from detector.model.judging import Basis, Standard
from detector.model.settings import Sensitivity
from detector.score.candidates import propose_neighbours
from detector.score.rules import MANY
from detector.score.scorer import Scorer, Similarity
from detector.support.arrays import (
    Floats,
    Ints,
    Mask,
    distinct,
    pack_columns,
    quantile,
    ranks_within,
)

# The share of the rule's figures that a pair must reach.
STRICTNESS: dict[Sensitivity, float] = {"low": 1.25, "normal": 1.0, "high": 0.8}
NEAR = 0.75  # of what a flag needs: such a pair stands out, though it may be a coincidence
_SHARE_OF_SMALL_CLASS = 4  # the yardstick lies within the closest quarter of the class
_SAMPLED_WORKS = 64  # for the class's typical yardstick, which then varies by about 0.01
_AS_GOOD_AS_IDENTICAL = 0.97  # a score that is enough at any sensitivity
_STRONG_POINTS = 1.5  # times the least points, beside a high score
_STRONG_POINTS_ALONE = 1.75  # times the points that flag by themselves


@dataclass(frozen=True)
class Measured:
    """Pairs held against the rule, as columns."""

    score: Floats
    points: Floats
    yardstick: Floats  # the score that is usual for such works with a close classmate
    needed_score: Floats  # which flags a pair that has the rule's least points
    needed_points: Floats  # which flag a pair at any score
    reach: Floats  # the share that a pair has of what a flag needs, in the better of the two ways
    is_by_points: Mask  # that way is the points alone
    is_strong: Mask


class Comparison:
    def __init__(self, name: str, scorer: Scorer, languages: Ints | None = None) -> None:
        """`name` is a part's, or empty. With `languages`, only works that share none are paired."""
        self.name, self.scorer, self.languages = name, scorer, languages
        # Rank 1 may be the other of the pair.
        self.rank = min(MANY, max(2, scorer.sources // _SHARE_OF_SMALL_CLASS))
        unknown = np.full(scorer.index.size, np.nan)
        self._neighbours = Similarity(unknown, unknown.copy())

    def includes(self, a: Ints, b: Ints) -> Mask:
        """Return which of the pairs this comparison applies to."""
        both: Mask = self.scorer.takes_part[a] & self.scorer.takes_part[b]
        if self.languages is not None:
            both &= self.languages[a] & self.languages[b] == 0
        return both

    def measure_neighbours(self, works: Ints) -> Similarity:
        """Return each work's score and points with its tenth-closest classmate, or 0 without one.

        Works of one source count once, and the work's own source not at all.
        """
        known = self._neighbours
        if len(new := distinct(works[np.isnan(known.score[works])])):
            a, b = propose_neighbours(self.scorer, new, self.languages)
            of_source = pack_columns(a, self.scorer.source[b])
            for column, values in zip(known, self.scorer.score(a, b), strict=True):
                best = np.flatnonzero(ranks_within(of_source, values) == 0)
                tenth = best[ranks_within(a[best], values[best]) == self.rank - 1]
                column[new] = 0
                column[a[tenth]] = values[tenth]
        return Similarity(known.score[works], known.points[works])

    @cached_property
    def typical(self) -> tuple[float, float]:
        """The median score and points of a work with its tenth-closest classmate."""
        scorer = self.scorer
        works = np.flatnonzero(scorer.takes_part & scorer.roster.peers)
        works = works if len(works) else np.flatnonzero(scorer.takes_part)
        # By size, so that the sample does not depend on the students' names.
        works = works[np.argsort(scorer.totals[works].sum(axis=1), kind="stable")]
        sample = self.measure_neighbours(works[:: len(works) // (_SAMPLED_WORKS + 1) + 1])
        return quantile(sample.score, 0.5), quantile(sample.points, 0.5)

    def _find_needed_score(self, yardstick: Floats, size: Ints) -> Floats:
        """Return the score that flags pairs with that yardstick and size of the smaller work."""
        rule = self.scorer.rule
        needed = rule.times * yardstick + rule.margin + rule.short_work_margin / size.clip(1)
        needed = np.maximum(needed, rule.small_class_score / max(self.scorer.sources, 2))
        return np.array(np.minimum(needed, rule.highest_score).round(2))

    def _apply_rule(self, a: Ints, b: Ints, pairs: Similarity) -> Measured:
        """Return the pairs measured by their works' neighbours; those not yet known count as 0."""
        rule, sizes = self.scorer.rule, self.scorer.index.sizes[:, self.scorer.rule.written[0]]
        # The class's figure steadies the two works' own, which a large ring or a stub can distort.
        yardstick, usual_points = (
            ((np.nan_to_num(column[a]) + np.nan_to_num(column[b])) / 2 + typical) / 2
            for column, typical in zip(self._neighbours, self.typical, strict=True)
        )
        needed_score = self._find_needed_score(yardstick, np.minimum(sizes[a], sizes[b]))
        # A starter that was handed back is close to many who are not close to each other. In a
        # large ring, both of a pair are close to many.
        lesser, greater = np.sort(self._neighbours.score[np.stack([a, b])], axis=0)
        is_one_sided = greater > 2 * lesser  # never while either is unknown
        for_either = np.where(is_one_sided, (rule.times_either * greater).round(2), 0)
        needed_score = np.maximum(needed_score, for_either)
        needed_points = np.round(rule.points_times * usual_points + rule.points_margin)

        if self.scorer.sources <= self.rank:  # long works share much, and no third shows how much
            needed_points[:] = np.inf

        of_score = np.where(pairs.score < _AS_GOOD_AS_IDENTICAL, pairs.score / needed_score, np.inf)
        by_score = np.minimum(of_score, pairs.points / rule.least_points)
        by_points = pairs.points / needed_points
        is_strong = pairs.score >= (needed_score + 1) / 2
        is_strong &= pairs.points >= _STRONG_POINTS * rule.least_points
        return Measured(
            score=pairs.score,
            points=pairs.points,
            yardstick=yardstick,
            needed_score=needed_score,
            needed_points=needed_points,
            reach=np.maximum(by_score, by_points),
            is_by_points=(by_points > by_score) & (by_score < STRICTNESS["low"]),
            is_strong=is_strong | (by_points >= _STRONG_POINTS_ALONE),
        )

    def measure(self, a: Ints, b: Ints) -> Measured:
        """Return the pairs held against the rule. Their reach is 0 unless it is at least NEAR."""
        pairs = self.scorer.score(a, b)
        # Neighbours take a search, and only ever lower the reach. Most pairs are far off without.
        may_be_near = self._apply_rule(a, b, pairs).reach >= NEAR
        self.measure_neighbours(np.append(a[may_be_near], b[may_be_near]))
        measured = self._apply_rule(a, b, pairs)
        measured.reach[measured.reach < NEAR] = 0
        return measured

    def explain(self, a: Ints, b: Ints, strictness: float) -> list[Basis]:
        """Return the figures on which each pair's flag, or its lack of one, rests."""
        ours, theirs = (self.measure_neighbours(side).score for side in (a, b))
        pairs = self._apply_rule(a, b, self.scorer.score(a, b))
        needed = np.minimum(strictness * pairs.needed_score, _AS_GOOD_AS_IDENTICAL)
        enough = np.nan_to_num(strictness * pairs.needed_points, posinf=0)
        standard = self.state_standard(strictness)
        return [
            Basis(
                part=self.name,
                score=float(pairs.score[n]),
                rare_tokens=int(pairs.points[n]),
                neighbour_rank=self.rank,
                neighbour_score=round(float(ours[n] + theirs[n]) / 2, 4),
                needed_score=round(float(needed[n]), 4),
                needed_tokens=standard.rare_tokens,
                enough_tokens=ceil(enough[n]),
            )
            for n in range(len(a))
        ]

    def state_standard(self, strictness: float) -> Standard:
        """Return what a flag asks of two typical works in this comparison."""
        scorer, typical = self.scorer, self.typical[0]
        size = quantile(scorer.index.sizes[scorer.takes_part, scorer.rule.written[0]], 0.5)
        needed = float(self._find_needed_score(np.array(typical), np.array(round(size))))
        return Standard(
            score=round(min(strictness * needed, _AS_GOOD_AS_IDENTICAL), 2),
            rare_tokens=ceil(strictness * scorer.rule.least_points),
            neighbour_rank=self.rank,
            neighbour_score=round(typical, 4),
        )
