"""Score pairs by the weight that they share. docs/scores.md works an example through."""

from typing import NamedTuple

import numpy as np

from detector.fingerprint.views import View
from detector.score.families import Families, find_families
from detector.score.index import Index
from detector.score.roster import Roster
from detector.score.rules import Rule
from detector.score.weights import UNIT, label_sources, weigh_columns
from detector.support.arrays import Floats, Ints, Mask, distinct, quantile

# A view's likeness lies between cosine (0) and containment (1), which sees through added code.
_SHAPE_LEAN = 0.75
_NAMES_LEAN = 0.5  # a copier who adds code adds few of the source's names
_FORM_WEIGHT = 0.3  # short honest programs often have one form
# But they are then written alike too. A form that is over so many times as alike as the writing is
# the mark of a disguise, and weighs more.
_HONEST_FORM_TIMES = 2
# Padding lowers both likenesses, but keeps their ratio. So what the form has beyond so many times
# the writing's counts in full, however low the two are.
_DISGUISED_FORM_TIMES = 3
_COMMENTS_WEIGHT = 0.9  # under 1, or shared comments alone would make a score of 1
_COMMENTS_DOUBT = 0.5  # is added to the comments' weight: one shared comment may be all there is
_LEAST_SIZE = 0.05  # of a typical work's weight; or a nearly empty one would be in everyone's
_MOST_LIFT_BY_NAMES = 3  # times; shared names alone make no copy
_MOST_LIFT_BY_COMMENTS = 1.5  # a template's comments can be rare, where few have kept them


class Similarity(NamedTuple):
    """How close some pairs are, as columns."""

    score: Floats
    points: Floats  # about how many tokens' worth of rare material both have


def _lift(score: Floats, likeness: Floats, most: float) -> Floats:
    """Return scores pulled towards 1 by a likeness in incidental choices, by `most` times at most.

    A score of 0.25 and a likeness of 0.5 give 0.5.
    """
    lifted: Floats = np.minimum(score ** (1 - likeness), most * score)
    return lifted


class Scorer:
    """Scores pairs of one set of works. A work with no fingerprints scores 0 with everyone."""

    def __init__(
        self, index: Index, roster: Roster, rule: Rule, families: Families | None = None
    ) -> None:
        self.index, self.roster, self.rule = index, roster, rule
        self.takes_part: Mask = index.sizes.sum(axis=1) > 0
        self.families = families or find_families(index)
        self.source = label_sources(self.families, roster)
        self.sources = len(distinct(self.source[self.takes_part]))
        self.weights = weigh_columns(index, self.source, self.sources)
        totals = index.sum_weights(self.weights) + index.private * UNIT
        floors = [_LEAST_SIZE * quantile(view, 0.5) for view in totals[self.takes_part].T]
        self.totals = np.maximum(totals, floors)
        # Where most of a work is never called, little is left of it in these views.
        thin, as_written = [*rule.written[1:], rule.form], totals[:, rule.written[:1]]
        own_floors = _LEAST_SIZE * as_written * (totals[:, thin] > 0)
        self.totals[:, thin] = np.maximum(self.totals[:, thin], own_floors)

    def score(self, a: Ints, b: Ints) -> Similarity:
        """Return the score and points of each pair of works. Fastest when `a` is sorted."""
        rule, shared = self.rule, self.index.sum_shared(a, b, self.weights)
        first, second = self.totals[a], self.totals[b]

        def measure_likeness(view: View, lean: float) -> Floats:
            x, y = first[:, view], second[:, view]
            mean, smaller = np.maximum(np.sqrt(x * y), 1), np.maximum(np.minimum(x, y), 1)
            likeness: Floats = shared[:, view] * ((1 - lean) / mean + lean / smaller)
            return likeness.clip(max=1)

        def count_points(view: View) -> Floats:
            return shared[:, view] * (rule.points.get(view, 0) / UNIT)

        views = list(rule.written)
        in_use = np.count_nonzero(first[:, views] + second[:, views], axis=1).clip(1)
        written = sum(measure_likeness(view, _SHAPE_LEAN) for view in views) / in_use
        # The form only ever adds, so that misleading it hides nothing.
        form = measure_likeness(rule.form, _SHAPE_LEAN)
        form_weight = np.maximum(_FORM_WEIGHT, form - _HONEST_FORM_TIMES * written)
        shape = written + form_weight * (form - written).clip(0)
        shape = np.maximum(shape, form - _DISGUISED_FORM_TIMES * written)
        prints = np.maximum(shared[:, views].sum(axis=1), _FORM_WEIGHT * shared[:, rule.form])
        shape *= prints / (prints + UNIT)  # one or two say little, even if they are all

        fewer_comments = np.minimum(first[:, View.COMMENTS], second[:, View.COMMENTS])
        comments = shared[:, View.COMMENTS] / (fewer_comments + _COMMENTS_DOUBT * UNIT)
        score = _lift(shape, measure_likeness(View.VERBATIM, _NAMES_LEAN), _MOST_LIFT_BY_NAMES)
        score = _lift(score, _COMMENTS_WEIGHT * comments, _MOST_LIFT_BY_COMMENTS)

        points = np.maximum(count_points(views[0]), count_points(rule.form))
        points += count_points(View.PASSAGE)
        return Similarity(score.round(6), np.floor(points))
