"""What a pair needs in order to be flagged, in this class.

A class's yardstick is how close its submissions' third-closest unrelated works are. The closest
may be a copy, and so may most students'; the lower quartile of third-closest matches hardly is.
"""

import numpy as np

from detector.arrays import Floats, Ints, Mask, distinct, ranks_within
from detector.results import Sensitivity, Standard
from detector.scoring import Scored, Scorer

_STRICTNESS: dict[Sensitivity, float] = {"low": 1.25, "normal": 1.0, "high": 0.8}
_TIMES_TYPICAL = 2.7
_LEAST_SCORE, _MOST_SCORE = 0.32, 0.84
_LEAST_RARE_TOKENS, _TIMES_TYPICAL_RARE = 55, 1.6
_LEAST_PASSAGE_TOKENS, _TIMES_TYPICAL_PASSAGE = 70, 8


def _nth_closest(scorer: Scorer, pairs: Scored, values: Floats, nth: int) -> Floats:
    """By submission: its value with the nth closest source other than its own, or 0."""
    size = scorer.index.size
    member, other = np.append(pairs.a, pairs.b), scorer.source[np.append(pairs.b, pairs.a)]
    values = np.tile(values, 2)
    best = (ranks_within(member * size + other, values) == 0) & (scorer.source[member] != other)
    member, values = member[best], values[best]
    found = ranks_within(member, values) == nth - 1
    return np.bincount(member[found], values[found], size).astype(np.float64)


def standard(scorer: Scorer, pairs: Scored, sample: Ints, sensitivity: Sensitivity) -> Standard:
    def typically(values: Floats, nth: int, quantile: float) -> float:
        return float(np.quantile(_nth_closest(scorer, pairs, values, nth)[sample], quantile))

    strictness = _STRICTNESS[sensitivity]
    typical = typically(pairs.score, 3, 0.25)
    # A few works cannot show what is rare, so a small class is held to more.
    doubt = 1 / max(len(distinct(scorer.source)), 2)
    score = max(_TIMES_TYPICAL * typical, _LEAST_SCORE + 1.2 * doubt)
    rare_tokens = max(
        _LEAST_RARE_TOKENS,
        _LEAST_RARE_TOKENS * 3 * typical,  # close honest answers coincide at length
        _TIMES_TYPICAL_RARE * typically(pairs.rare_tokens, 3, 0.25),  # and so do long ones
    )
    passage = typically(pairs.passage_tokens, 1, 0.5)
    passage_tokens = _LEAST_PASSAGE_TOKENS + _TIMES_TYPICAL_PASSAGE * passage + 100 * doubt
    return Standard(
        round(typical, 4),
        round(min(strictness * min(score, _MOST_SCORE), 0.97), 4),
        round(strictness * rare_tokens),
        round(strictness * passage_tokens),
    )


def meets(pairs: Scored, needed: Standard) -> Mask:
    alike = (pairs.score >= needed.score) & (pairs.rare_tokens >= needed.rare_tokens)
    return alike | (pairs.passage_tokens >= needed.passage_tokens)
