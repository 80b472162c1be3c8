"""Flag pairs, by each comparison that applies: of whole works, of each part, of translations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from detector.fingerprint.views import View, of_views
from detector.model.judging import Basis
from detector.model.pairs import REASONS
from detector.model.settings import Sensitivity
from detector.score.candidates import encode_pairs
from detector.score.cohort import Cohort, encode_languages
from detector.score.comparison import STRICTNESS, Comparison, Measured
from detector.score.families import find_families
from detector.score.identical_files import find_shared_files
from detector.score.index import Index
from detector.score.parts import Division, Portion
from detector.score.rules import TRANSLATED
from detector.score.scorer import Scorer
from detector.support.arrays import Floats, Ints, Mask, find_sorted

NOT_FLAGGED, MODERATE, STRONG = range(3)
_IDENTICAL_FILE = REASONS.index("identical-file")


@dataclass(frozen=True)
class JudgedPairs:
    """Pairs, as columns. The last three have a column for each part."""

    a: Ints
    b: Ints
    score: Floats
    points: Floats
    reach: Floats  # the most that it reaches in any comparison; 0 if it may not be flagged
    decisive: Ints  # that comparison, as an index into `PairJudge.comparisons`
    reason: Ints  # why it would be flagged, as an index into REASONS
    strength: Ints
    lead: Floats  # by how much its scores exceed the yardstick, where it stands out
    part_score: Floats  # NaN unless both answer it
    part_points: Floats
    part_flagged: Mask  # the flag rests on this part

    @property
    def flagged(self) -> Mask:
        """Which of the pairs are flagged."""
        flagged: Mask = self.strength != NOT_FLAGGED
        return flagged

    def __getitem__(self, which: Mask | Ints) -> "JudgedPairs":
        return JudgedPairs(*(column[which] for column in vars(self).values()))

    def keep_flags(self, kept: Mask) -> "JudgedPairs":
        """Return the same pairs, of which only the `kept` ones can still be flagged."""
        return replace(
            self, strength=self.strength * kept, part_flagged=self.part_flagged & kept[:, None]
        )

    @staticmethod
    def concatenate(parts: Sequence["JudgedPairs"]) -> "JudgedPairs":
        """Return several sets of judged pairs as one, in the order given."""
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return JudgedPairs(*map(np.concatenate, columns))


def _compare_portion(portion: Portion, cohort: Cohort) -> Comparison:
    """Return the comparison of a portion, in which only final work makes families.

    Early drafts are much alike, and would chain a whole class into one source.
    """
    roster, families = cohort.roster, None
    if roster.drafts_owners:
        rows = zip(portion.fingerprints, roster.is_draft, strict=True)
        families = find_families(Index([own[:0] if is_draft else own for own, is_draft in rows]))
    rule = cohort.choose_rule(portion.is_prose)
    return Comparison(portion.name, Scorer(portion.index, roster, rule, families))


def _compare_translations(cohort: Cohort, whole: Scorer) -> list[Comparison]:
    """Return the comparison of works in different languages, if the class has any."""
    if cohort.is_exported or (languages := encode_languages(cohort.members)) is None:
        return []
    hashes = [
        own.compress(of_views(own, [View.NEUTRAL])) if bits else own[:0]
        for own, bits in zip(cohort.fingerprints, languages, strict=True)
    ]
    if not any(map(len, hashes)):
        return []
    scorer = Scorer(Index(hashes), cohort.roster, TRANSLATED, whole.families)
    return [Comparison("", scorer, languages)]


def _name_reasons(comparison: Comparison, measured: Measured) -> Ints:
    """Return the reason for which one comparison would flag each pair, as an index into REASONS."""
    if comparison.languages is not None:
        return np.full(len(measured.score), REASONS.index("translated"))
    if comparison.name:
        return np.full(len(measured.score), REASONS.index("part"))
    return np.where(measured.is_by_points, REASONS.index("passages"), REASONS.index("alike"))


class PairJudge:
    def __init__(self, cohort: Cohort, division: Division, sensitivity: Sensitivity) -> None:
        self.roster = cohort.roster
        self.size = len(cohort.members)
        self.division = division
        self.strictness = STRICTNESS[sensitivity]
        self.wholes = [_compare_portion(kind, cohort) for kind in division.kinds]
        self.questions = [_compare_portion(question, cohort) for question in division.questions]
        self.parts = self.questions + [whole for whole in self.wholes if whole.name]
        self.main = self.wholes[division.kinds.index(division.main)]
        self.index = division.index
        translations = _compare_translations(cohort, self.wholes[0].scorer)
        self.comparisons = [*self.wholes, *self.questions, *translations]
        self.shared_files = find_shared_files(cohort)
        twins = [sorted(file.holders) for file in self.shared_files if len(file.holders) == 2]
        first, second = np.array(twins, np.int64).reshape(-1, 2).T
        self.identical = encode_pairs(self.size, (first, second))  # these alone have some file
        # A short answer can score 1 by chance, so a question counts only where it would flag.
        self._is_question = np.array([own in self.questions for own in self.comparisons])
        self._draft_flags: JudgedPairs | None = None
        self.flagged_by_drafts: Ints = np.zeros(0, np.int64)  # encoded pairs, sorted

    def adopt_draft_flags(self, flags: JudgedPairs) -> None:
        """Judge some pairs from now on by these figures of their drafts. Side a is the lesser."""
        encoded = flags.a * self.size + flags.b
        self._draft_flags, self.flagged_by_drafts = flags[np.argsort(encoded)], np.sort(encoded)

    def judge(self, a: Ints, b: Ints) -> JudgedPairs:
        """Return the pairs with their scores and flags: their drafts', if only those flag them."""
        pairs = self.judge_finals(a, b)
        if self._draft_flags is None:
            return pairs
        encoded = np.minimum(a, b) * self.size + np.maximum(a, b)
        place, has_draft = find_sorted(self.flagged_by_drafts, encoded)
        both = JudgedPairs.concatenate([pairs, self._draft_flags])
        return replace(both[np.where(has_draft, len(a) + place, np.arange(len(a)))], a=a, b=b)

    def explain(self, pairs: JudgedPairs) -> dict[int, Basis]:
        """Return, by place among the pairs, the figures of the comparison that decides each."""
        bases = dict[int, Basis]()
        for number, comparison in enumerate(self.comparisons):
            at = np.flatnonzero((pairs.decisive == number) & comparison.includes(pairs.a, pairs.b))
            explained = comparison.explain(pairs.a[at], pairs.b[at], self.strictness)
            bases.update(zip(at.tolist(), explained, strict=True))
        return bases

    def judge_finals(self, a: Ints, b: Ints) -> JudgedPairs:
        """Return the pairs with their rows' own scores and flags. No other place raises a flag."""
        shape = len(a), len(self.comparisons)
        score, is_strong = np.full(shape, np.nan), np.zeros(len(a), bool)
        points, reach, lead = np.zeros((3, *shape))
        reason = np.zeros(shape, np.uint8)
        for number, comparison in enumerate(self.comparisons):
            at = np.flatnonzero(comparison.includes(a, b))
            measured = comparison.measure(a[at], b[at])
            score[at, number] = measured.score
            points[at, number] = measured.points
            reach[at, number] = measured.reach
            lead[at, number] = (measured.score - measured.yardstick).clip(0) * (measured.reach > 0)
            reason[at, number] = _name_reasons(comparison, measured)
            is_strong[at] |= measured.is_strong & (measured.reach >= 1)

        is_question, parts = self._is_question, list(map(self.comparisons.index, self.parts))
        counted = np.nan_to_num(score) * (~is_question | (reach >= 1))
        decisive = np.where(reach.any(axis=1), reach.argmax(axis=1), counted.argmax(axis=1))
        meets_rule = reach.max(axis=1) >= self.strictness
        encoded = np.minimum(a, b) * self.size + np.maximum(a, b)
        _, is_identical = find_sorted(self.identical, encoded)
        may_flag = self.roster.may_flag(a, b)
        flagged = (meets_rule | is_identical) & may_flag
        lead = np.maximum(lead[:, is_question].sum(axis=1), lead[:, ~is_question].max(axis=1))
        return JudgedPairs(
            a=a,
            b=b,
            score=counted.max(axis=1),
            points=points.max(axis=1),
            reach=reach.max(axis=1) * may_flag,
            decisive=decisive,
            reason=np.where(meets_rule, reason[np.arange(len(a)), decisive], _IDENTICAL_FILE),
            strength=flagged * np.where(is_strong, STRONG, MODERATE),
            lead=lead.round(4) * may_flag,
            part_score=score[:, parts],
            part_points=points[:, parts],
            part_flagged=self._name_parts(reach[:, parts], points[:, parts]) & flagged[:, None],
        )

    def _name_parts(self, reach: Floats, points: Floats) -> Mask:
        """Return the parts that would carry each pair's flag, by pair and part.

        Those are the parts that flag it by themselves. If only the whole work does, they are the
        fewest that hold most of its points.
        """
        by_itself = reach >= self.strictness
        order = np.argsort(-points, axis=1, kind="stable")
        before = np.empty_like(points)
        np.put_along_axis(before, order, np.take_along_axis(points, order, 1).cumsum(axis=1), 1)
        before -= points
        holds_most = (before <= points.sum(axis=1, keepdims=True) / 2) & (points > 0)
        return np.where(by_itself.any(axis=1, keepdims=True), by_itself, holds_most)
