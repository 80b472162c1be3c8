"""Score pairs by the weight that they share. docs/scores.md works an example through."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detector.fingerprint.views import View
from detector.score.families import Families, find_families
from detector.score.index import Index
from detector.score.roster import Roster
from detector.score.thresholds import Medium
from detector.score.weights import UNIT, holding_sources, rarity, sources_in, weights_of
from detector.support.arrays import Floats, Hashes, Ints, distinct, quantile

# A view's likeness lies between cosine (0) and containment (1), which sees through added code.
_SHAPE_LEAN = 0.75
_NAMES_LEAN = 0.25  # a copier who adds code adds few of the source's names
_FORM_WEIGHT = 0.2  # short honest programs often have one form
_COMMENTS_WEIGHT = 0.9  # under 1, since one shared comment may be all that either has
_LEAST_SIZE = 0.05  # of a typical work's weight; or a nearly empty one would be in everyone's
_LEAST_FAMILY_RARITY = 0.4  # so that a long work that everyone has is still a leak
# Of a work, what an average other has. Real answers stay under it; at twice that, as in a starter
# that was handed back, a work is like everyone's and has no points with anyone.
_ORDINARY = 0.2
_MOST_REMARKS = 3  # times the code's points; two who paste in the task's text have copied nothing
_MOST_LIFT = 3  # times; a shared licence, or a template's comments, alone make no copy


@dataclass(frozen=True)
class Scored:
    a: Ints
    b: Ints
    score: Floats
    rare_tokens: Floats
    form: Floats  # the share of the smaller work's canonical form that the other has
    form_tokens: Floats
    passage_tokens: Floats


def _lifted(score: Floats, alike: Floats) -> Floats:
    """Incidental choices pull a score towards 1, and never lower it: 0.25 by 0.5 gives 0.5."""
    lifted: Floats = np.minimum(score ** (1 - alike), _MOST_LIFT * score)
    return lifted


class Scorer:
    """A submission with no fingerprints takes no part, and scores 0 with everyone."""

    def __init__(
        self,
        fingerprints: Sequence[Hashes],
        roster: Roster,
        medium: Medium,
        families: Families | None = None,
    ) -> None:
        self.index = index = Index(fingerprints)
        self.roster, self.medium = roster, medium
        self.takes_part = np.array([len(own) > 0 for own in fingerprints])
        self.families = families or find_families(index)
        self.source = sources_in(self.families, roster)
        self.sources = len(distinct(self.source[self.takes_part]))
        holders = holding_sources(index, self.source)
        self.weights = weights_of(index, holders, self.sources)
        totals = index.totals(self.weights) + index.private * UNIT
        floors = [_LEAST_SIZE * quantile(view, 0.5) for view in totals[self.takes_part].T]
        self.totals = np.maximum(totals, floors)
        # Where most of a work is never called, little is left of it in these views.
        thin, as_written = [*medium.written[1:], medium.form], totals[:, medium.written[:1]]
        own_floors = _LEAST_SIZE * as_written * (totals[:, thin] > 0)
        self.totals[:, thin] = np.maximum(self.totals[:, thin], own_floors)
        third_parties = self.weights * ((holders - 2) / max(self.sources - 2, 1))
        common = index.totals(third_parties.round().astype(np.uint8))[:, medium.written[0]]
        self._ownness = (2 - common / as_written[:, 0].clip(1) / _ORDINARY).clip(0, 1)

    @cached_property
    def _family_rarity(self) -> Floats:
        """By submission. Weights count a family once, but a large one may be the natural answer."""
        family = self.families.of
        sizes = np.bincount(family[~self.roster.is_outside], minlength=len(family))[family]
        return rarity(sizes, int(self.takes_part.sum())).clip(_LEAST_FAMILY_RARITY)

    def score(self, a: Ints, b: Ints) -> Scored:
        """Fastest when `a` is sorted."""
        medium, shared = self.medium, self.index.shared(a, b, self.weights)
        first, second = self.totals[a], self.totals[b]

        def likeness(view: View, lean: float) -> Floats:
            x, y = first[:, view], second[:, view]
            sizes = np.maximum(np.sqrt(x * y), 1), np.maximum(np.minimum(x, y), 1)
            alike: Floats = shared[:, view] * ((1 - lean) / sizes[0] + lean / sizes[1])
            return alike.clip(max=1)

        def points(view: View) -> Floats:
            return shared[:, view] * (medium.points.get(view, 0) / UNIT)

        views = list(medium.written)
        in_use = np.count_nonzero(first[:, views] + second[:, views], axis=1).clip(1)
        written = sum(likeness(view, _SHAPE_LEAN) for view in views) / in_use
        # The form only ever adds, so that misleading it hides nothing.
        shape = written + _FORM_WEIGHT * (likeness(medium.form, _SHAPE_LEAN) - written).clip(0)
        prints = np.maximum(shared[:, views].sum(axis=1), _FORM_WEIGHT * shared[:, medium.form])
        shape *= prints / (prints + UNIT)  # one or two say little, even if they are all
        score = _lifted(shape, likeness(View.VERBATIM, _NAMES_LEAN))
        score = _lifted(score, _COMMENTS_WEIGHT * likeness(View.COMMENTS, 1))

        is_family = self.families.of[a] == self.families.of[b]
        worth = np.where(is_family, self._family_rarity[a], 1)
        worth *= np.minimum(self._ownness[a], self._ownness[b])
        form_points, written_points = worth * points(medium.form), worth * points(views[0])
        code_points = np.maximum(written_points, form_points)
        # One comment is no evidence: it may be the template's, which only a few have kept.
        remarks = worth * (points(View.COMMENTS) - medium.points.get(View.COMMENTS, 0))
        rare_points = code_points + remarks.clip(0, _MOST_REMARKS * code_points)
        passages = points(View.PASSAGE) * ~is_family  # whose weights count a family as one holder
        return Scored(
            a, b, score.round(6), rare_points, likeness(medium.form, 1), form_points, passages
        )
