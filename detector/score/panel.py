"""Judge a pair on everything: its works as a whole, each part, and as a translation.

Each is a contest of its own, with its own weights and its own standard.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from detector.fingerprint.views import View, of_views
from detector.model.judging import Standard
from detector.model.pairs import REASONS
from detector.model.settings import Sensitivity
from detector.score.cohort import Cohort, language_bits
from detector.score.flags import asked, standard_of, verdicts_on
from detector.score.groups import NO_GROUP
from detector.score.index import Index
from detector.score.parts import divide
from detector.score.score import Scorer
from detector.score.thresholds import TRANSLATED
from detector.support.arrays import Floats, Ints, Mask

_NEAR = 0.7  # of a standard. What parts reach beyond it adds up: two at 0.85 make a flag.
_BACKGROUND = 0.85  # of the score that flags: a part that scores less adds nothing to the pair's
_IN_GROUP = 0.9  # of a standard: enough for two works that other flags have put in one group
_STRONG_PARTS = 2  # flagged in so many, a pair is no coincidence


@dataclass(frozen=True, eq=False)
class Contest:
    name: str  # of a part; else empty
    scorer: Scorer
    normal: Standard  # for scores, which no sensitivity changes
    standard: Standard  # for flags
    languages: Ints | None = None  # as bits, if only works that have none in common meet

    def meet(self, a: Ints, b: Ints) -> Mask:
        both: Mask = self.scorer.takes_part[a] & self.scorer.takes_part[b]
        return (
            both if self.languages is None else both & (self.languages[a] & self.languages[b] == 0)
        )


@dataclass(frozen=True)
class Judged:
    """Pairs, as columns. The last three have a column for each part."""

    a: Ints
    b: Ints
    score: Floats
    rare_tokens: Floats
    reach: Floats  # the most that it reaches of any standard; 0 if it may not be flagged
    reason: Ints  # an index into REASONS; 0 if it is not flagged
    strength: Ints  # into STRENGTHS
    part_score: Floats  # NaN unless both answer it
    part_tokens: Floats
    part_flagged: Mask

    def __getitem__(self, which: Mask | Ints) -> "Judged":
        return Judged(*(column[which] for column in vars(self).values()))

    def in_groups(self, label: Ints) -> "Judged":
        """With the flags that follow once the groups are known. They change no group."""
        joins = (label[self.a] == label[self.b]) & (label[self.a] != NO_GROUP)
        joins &= (self.reason == 0) & (self.reach >= _IN_GROUP)
        reason = np.where(joins, REASONS.index("group"), self.reason)
        return replace(self, reason=reason, strength=np.maximum(self.strength, joins))

    def flagged_only_where(self, is_open: Mask) -> "Judged":
        reason, strength = self.reason * is_open, self.strength * is_open
        return replace(
            self,
            reason=reason,
            strength=strength,
            part_flagged=self.part_flagged & is_open[:, None],
        )

    @staticmethod
    def joined(parts: Sequence["Judged"]) -> "Judged":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return Judged(*map(np.concatenate, columns))


class _Outcome(NamedTuple):
    score: Floats
    tokens: Floats
    reach: Floats
    way: Floats
    is_strong: Floats


def _outcome(contest: Contest, a: Ints, b: Ints) -> _Outcome:
    """All zero for the pairs that do not meet in it."""
    at, columns = np.flatnonzero(contest.meet(a, b)), np.zeros((len(_Outcome._fields), len(a)))
    pairs = contest.scorer.score(a[at], b[at])
    columns[:, at] = pairs.score, pairs.rare_tokens, *verdicts_on(pairs, contest.standard)
    return _Outcome(*columns)


def _credit(outcome: _Outcome, needed: Standard) -> Floats:
    """What a part adds to a pair's score: its own beyond the background, less if it is short."""
    score = outcome.score * np.minimum(outcome.tokens / needed.rare_tokens, 1)
    background = _BACKGROUND * needed.score
    return ((score - background) / (1 - background)).clip(0)


class Panel:
    def __init__(self, cohort: Cohort, sensitivity: Sensitivity) -> None:
        self.roster = roster = cohort.roster
        self.size = len(cohort.members)
        self.division = division = divide(cohort)

        def contest(name: str, scorer: Scorer, languages: Ints | None = None) -> Contest:
            normal, of_sheet = standard_of(scorer), bool(division.questions and not name)
            standard = asked(normal, sensitivity, of_sheet=of_sheet)
            return Contest(name, scorer, normal, standard, languages)

        self.wholes = [
            contest(name, Scorer(hashes, roster, cohort.medium(is_prose)))
            for name, hashes, is_prose in division.kinds
        ]
        self.questions = [
            contest(name, Scorer(hashes, roster, cohort.medium(False)))
            for name, hashes in division.questions
        ]
        self.parts = self.questions + [whole for whole in self.wholes if whole.name]
        candidates = self.wholes[:1] if self.questions else self.wholes
        self.main = max(candidates, key=lambda whole: whole.scorer.takes_part.sum())
        self.index = self.main.scorer.index if len(self.wholes) == 1 else Index(cohort.fingerprints)
        self.translations = []
        if not cohort.is_exported and (languages := language_bits(cohort.members)) is not None:
            hashes = [own.compress(of_views(own, [View.NEUTRAL])) for own in cohort.fingerprints]
            hashes = [own if bits else own[:0] for own, bits in zip(hashes, languages, strict=True)]
            if any(map(len, hashes)):
                scorer = Scorer(hashes, roster, TRANSLATED, self.wholes[0].scorer.families)
                self.translations = [contest("", scorer, languages)]
        self.contests = [*self.wholes, *self.questions, *self.translations]

    def judge(self, a: Ints, b: Ints) -> Judged:
        """The one place where a pair is flagged. Everything else reads the reason that it gives."""
        found = {contest: _outcome(contest, a, b) for contest in self.contests}

        def table(contests: Sequence[Contest], column: str) -> Floats:
            rows = [getattr(found[contest], column) for contest in contests]
            return np.array(rows).reshape(len(contests), len(a))

        unexplained = np.ones(len(a))
        for question in self.questions:
            unexplained *= 1 - _credit(found[question], question.normal)
        score = np.maximum(
            1 - unexplained, table([*self.wholes, *self.translations], "score").max(axis=0)
        )

        part_reach = table(self.parts, "reach")
        alone, added = part_reach >= 1, (part_reach - _NEAR).clip(0).sum(axis=0) >= 1 - _NEAR
        reasons = [
            ((table(self.translations, "reach") >= 1).any(axis=0), REASONS.index("translated")),
            (alone.any(axis=0), REASONS.index("part")),
            (added, REASONS.index("parts")),
            *((found[whole].reach >= 1, found[whole].way) for whole in self.wholes),
        ]
        reason = np.select(*zip(*reasons, strict=True)).astype(np.uint8)
        roster = self.roster
        is_open = ~(roster.permits(a, b) | (roster.is_past[a] & roster.is_past[b]))
        reason *= is_open

        is_strong = table(self.contests, "is_strong").any(axis=0) | (
            alone.sum(axis=0) >= _STRONG_PARTS
        )
        meets = np.array([part.meet(a, b) for part in self.parts], bool).reshape(part_reach.shape)
        return Judged(
            a,
            b,
            score.round(6),
            table([*self.wholes, *self.translations], "tokens").max(axis=0),
            table(self.contests, "reach").max(axis=0) * is_open,
            reason,
            (reason > 0) * (1 + is_strong).astype(np.uint8),
            np.where(meets, table(self.parts, "score"), np.nan).T,
            table(self.parts, "tokens").T,
            (np.where(alone.any(axis=0), alone, added & (part_reach > _NEAR)) & (reason > 0)).T,
        )
