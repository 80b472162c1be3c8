"""The figures of the flag's rule for code, prose and translations. docs/scores.md states it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from detector.fingerprint.views import View

# More sources than this are many: what they all have is no evidence against any two of them.
# So a pair is measured against each one's tenth-closest classmate, whom a ring seldom reaches.
MANY = 10


@dataclass(frozen=True)
class Rule:
    written: tuple[View, ...]  # the views of the work's shape, as it is written
    form: View  # the view of it that disguises change least
    points: Mapping[View, float]  # for each rare fingerprint: about the tokens that it stands for

    # A flag needs a score of `times` the yardstick, plus the margins, but at most `highest_score`.
    times: float = 1.6
    margin: float = 0.085  # where classmates share next to nothing, idioms are many times that
    short_work_margin: float = 10  # over the smaller work's fingerprints, which vary more if few
    small_class_score: float = 1.1  # over the sources, at least: a few cannot show what is usual
    highest_score: float = 0.9  # a renamed and tidied copy must always be within reach
    # And so many times one work's own neighbour, where only that work is close to many.
    times_either: float = 1.25
    least_points: float = 82  # about a dozen lines; honest answers coincide in less

    # One copied function hardly moves a long work's score. So this many points flag by themselves.
    points_times: float = 3  # the yardstick's points
    points_margin: float = 140

    is_prose: bool = False


CODE = Rule(
    written=(View.RENAMED, View.CHAIN),
    form=View.FORM,
    points={View.RENAMED: 3, View.FORM: 3, View.PASSAGE: 2},
)
# Honest sentences coincide far less than honest statements do. Where many essays score highly with
# each other, they have one source, so the yardstick may not ask for much.
PROSE = Rule(
    written=(View.RENAMED, View.CHAIN, View.VERBATIM),
    form=View.FORM,
    points={View.RENAMED: 2, View.FORM: 2, View.PASSAGE: 1},
    short_work_margin=0,
    highest_score=0.3,
    times_either=0,
    least_points=25,
    points_margin=80,
    is_prose=True,
)
# This view keeps only what a program does, in which natural answers share much.
TRANSLATED = Rule(
    written=(View.NEUTRAL,),
    form=View.FORM,
    points={View.NEUTRAL: 5},
    margin=0.3,
    least_points=95,
    points_margin=1000,
)
# An export has only the discreet views. These agree best with a scan.
EXPORTED_CODE = replace(CODE, written=(View.FORM,), points={View.FORM: 3.5, View.PASSAGE: 2})
EXPORTED_PROSE = replace(
    PROSE, written=(View.SENTENCES,), form=View.SENTENCES, points={View.SENTENCES: 8}
)
