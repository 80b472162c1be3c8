"""Pairs that fall short of a flag, yet are clearly closer to each other than to anyone else."""

import numpy as np

from detector.model.results import Standard
from detector.support.arrays import Floats

_TIMES_BACKGROUND = 1.25  # less is within the spread of a work's own closest matches
_OF_FLAG_SCORE = 0.5  # below this, too little is shared to be worth reading


def leads(score: Floats, fifth_a: Floats, fifth_b: Floats, standard: Standard) -> Floats:
    """How far each pair's score is above both works' fifth-closest matches; 0 if it is not close.

    So an answer that many arrive at, as in a short exercise, is close to none of them.
    """
    usual = np.maximum(np.maximum(fifth_a, fifth_b), standard.typical_score)
    is_close = (score >= _OF_FLAG_SCORE * standard.score) & (score >= _TIMES_BACKGROUND * usual)
    return np.where(is_close, score - usual, 0.0)
