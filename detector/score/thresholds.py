"""Code, prose and translations go through one rule. These are the figures in which they differ.

docs/scores.md states the rule, and docs/accuracy.md what leaving out each term costs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf

from detector.fingerprint.views import View


@dataclass(frozen=True)
class Medium:
    written: tuple[View, ...]  # the views of the work's shape, as it is written
    form: View  # the view of it that disguises change least
    points: Mapping[View, float]  # for each rare fingerprint: about the tokens that it stands for

    # The score that flags is the sum of these.
    times_typical: float  # the typical pair's score
    crowding: float  # times the logarithm of the sources: more pairs hold more coincidences
    shortness: float = 0  # over the typical work's length: short works have few ways to differ
    fewness: float = 0  # over the sources
    least_score: float = 0

    # So are the points that it takes, if that is more than the least.
    least_points: float = 45
    doubt: float = 0  # over the root of the sources: a few cannot show what is rare
    brevity: float = 0  # over the typical work's length

    form_share: float = 1  # of that score, in the mean of score and form, with so many more points
    form_points: float = 20
    same_form: float = inf  # times that score, in the form alone: then no more points are needed
    passage_points: float = 70  # so many more in long passages are enough at any score

    typical: float = 0.5  # the quantile of unrelated pairs that is the typical one
    lowest_score: float = 0  # below it, stock phrases and idioms that happen to be rare suffice
    highest_score: float = 0.85  # a renamed and tidied copy must always be within reach


CODE = Medium(
    written=(View.RENAMED, View.CHAIN),
    form=View.FORM,
    points={View.RENAMED: 3, View.FORM: 3, View.PASSAGE: 5, View.COMMENTS: 45},
    times_typical=3,
    crowding=0.06,
    shortness=32.5,
    doubt=180,
    brevity=7000,
    form_share=0.7,
    form_points=22.5,
    same_form=1.5,
    lowest_score=0.35,
)
# Honest sentences coincide far less than honest statements do.
PROSE = Medium(
    written=(View.RENAMED, View.CHAIN, View.VERBATIM),
    form=View.FORM,
    points={View.RENAMED: 2, View.FORM: 2, View.PASSAGE: 2},
    times_typical=1,
    crowding=0.045,
    fewness=0.6,
    least_points=20,
    doubt=50,
    passage_points=62,
    lowest_score=0.2,
)
# The median pair shares nothing in this view, while natural answers to a short task share much.
TRANSLATED = Medium(
    written=(View.NEUTRAL,),
    form=View.FORM,
    points={View.NEUTRAL: 5},
    times_typical=1.5,
    crowding=0.04,
    fewness=0.75,
    least_score=0.2,
    least_points=95,
    doubt=220,
    typical=0.9,
    highest_score=0.92,
)
# An export has only the discreet views. These agree best with the full flag.
EXPORTED_CODE = replace(CODE, written=(View.FORM,), points={View.FORM: 4, View.PASSAGE: 5})
EXPORTED_PROSE = replace(
    PROSE, written=(View.SENTENCES,), form=View.SENTENCES, points={View.SENTENCES: 6}
)
