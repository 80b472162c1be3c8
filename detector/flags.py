"""What a pair needs in order to be flagged, in this class."""

import numpy as np

from detector.arrays import Floats, Ints, Mask
from detector.results import Sensitivity, Standard
from detector.scoring import Scored, Scorer

_STRICTNESS: dict[Sensitivity, float] = {"low": 1.3, "normal": 1.0, "high": 0.75}


def _typical(values: Floats, pairs: Scored, sample: Ints, size: int) -> float:
    best = np.zeros(size)
    np.maximum.at(best, pairs.a, values)
    np.maximum.at(best, pairs.b, values)
    return float(np.quantile(best[sample], 0.25))


def standard(scorer: Scorer, pairs: Scored, sample: Ints, sensitivity: Sensitivity) -> Standard:
    size, strictness = scorer.index.size, _STRICTNESS[sensitivity]
    pairs = pairs[scorer.source[pairs.a] != scorer.source[pairs.b]]
    typical = _typical(pairs.score, pairs, sample, size)
    passage = _typical(pairs.passage_tokens, pairs, sample, size)
    return Standard(
        round(typical, 4),
        round(min(0.95, strictness * max(0.4, 0.2 + 1.3 * typical)), 4),
        round(strictness * 45),
        round(strictness * (100 + 4 * passage)),
    )


def meets(pairs: Scored, needed: Standard) -> Mask:
    alike = (pairs.score >= needed.score) & (pairs.rare_tokens >= needed.rare_tokens)
    return alike | (pairs.passage_tokens >= needed.passage_tokens)
