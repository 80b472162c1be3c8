"""From everyone's marks to one decision for each pair, and for each student.

scripts/decisions.js does the same for marks that are made offline. docs/marks.md has the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from detector.model.decisions import Decision, StudentOutcome
from detector.model.pairs import Pairs
from detector.model.results import Results
from detector.review.mark_placement import PlacedMark, find_marks_in_force
from detector.review.marks_file import MarksFile
from detector.review.student_matching import MarkableStudent, StudentIndex
from detector.support.graphs import merge_overlapping

GRAVEST_FIRST: tuple[Decision, ...] = ("confirmed", "disputed", "unsure", "dismissed")
MOST_NAMED = 100  # of a marked group, on each member's row; a spreadsheet's cell has a limit


class Outdated(StrEnum):
    """Why a mark may no longer hold."""

    WORK_CHANGED = "work changed"
    GROUP_CHANGED = "group changed"


class PairDecision(NamedTuple):
    """What the marks on a pair come to."""

    decision: Decision
    caution: Outdated | None
    marks: list[PlacedMark]  # those that the decision rests on


def _drop_repeats(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the texts in their order, each once."""
    return tuple(dict.fromkeys(texts))


class Decisions:
    """What a marks file decides for the pairs and the students of one scan."""

    def __init__(self, results: Results, file: MarksFile) -> None:
        self._students = StudentIndex(results)
        self._marks = defaultdict[MarkableStudent, list[PlacedMark]](list)
        self.in_force = find_marks_in_force(file.marks, self._students)
        for placed in self.in_force:
            for member in placed.members:
                self._marks[member].append(placed)
        self._flagged = defaultdict[MarkableStudent, dict[MarkableStudent, Iterable[str]]](dict)
        for pair in results.pairs.main:
            if pair.flagged:
                a, b = self._students.by_id[pair.a], self._students.by_id[pair.b]
                self._flagged[a][b] = self._flagged[b][a] = pair.flagged_parts

    def _find_caution(
        self, placed: PlacedMark, a: MarkableStudent, b: MarkableStudent
    ) -> Outdated | None:
        """Return why a mark on two students may no longer hold, or None if it does."""
        if placed.members[a] or placed.members[b]:
            return Outdated.WORK_CHANGED
        is_tied = b in self._flagged[a] or 0 != a.group == b.group
        has_regrouped = is_tied and (placed.has_regrouped(a, b) or placed.has_regrouped(b, a))
        return Outdated.GROUP_CHANGED if has_regrouped else None

    def _decide(self, a: MarkableStudent, b: MarkableStudent) -> PairDecision:
        """Return what every reviewer's marks on two students come to."""
        on_both = [m for m in self._marks.get(a, ()) if b in m.members and m.mark.decision]
        # A reviewer speaks once on the pair, and once on its group, however that has grown.
        latest = {(m.author, len(m.members) > 2): m for m in on_both}.values()
        cautions = {m: self._find_caution(m, a, b) for m in on_both if m in latest}
        marks = list(cautions)
        if not all(cautions.values()):  # an outdated dismissal gives way to a fresh look
            marks = [m for m in marks if not cautions[m] or m.mark.decision != "dismissed"]
        marks = [m for m in marks if m.mark.settles][-1:] or marks
        if not marks:
            return PairDecision("", None, [])
        caution = cautions[marks[-1]] if all(cautions[m] for m in marks) else None
        decision = marks[0].mark.decision
        if any(m.mark.decision != decision for m in marks):
            return PairDecision("disputed", caution, marks)
        return PairDecision("" if caution and decision == "dismissed" else decision, caution, marks)

    def decide_pair(self, a: str, b: str) -> PairDecision:
        """Return what the marks come to for the submissions with those two ids."""
        return self._decide(self._students.by_id[a], self._students.by_id[b])

    def _list_cautions(
        self,
        student: MarkableStudent,
        decided: Mapping[MarkableStudent, PairDecision],
        named: list[MarkableStudent],
    ) -> Iterator[str]:
        """Yield what a reader of a student's row should know, such as pairs that are still open.

        `named` are the others in the pairs that give the row its decision.
        """
        if self._students.by_id.get(student.id) is not student:
            yield "not in this scan"
        for pair in map(decided.__getitem__, named):
            if pair.caution:
                was = "marked" if pair.decision else "dismissed"
                yield f"{pair.caution} since it was {was}"
        for other, pair in decided.items():
            if other not in named and pair.decision in ("disputed", "unsure"):
                yield f"{pair.decision} with {other.label}"
            elif other not in named and not pair.decision and other in self._flagged[student]:
                yield f"not yet decided with {other.label}"
        if any(len(placed.members) > MOST_NAMED for placed in self._marks[student]):
            yield "only some of its group are named"

    def _list_marked_with(self, student: MarkableStudent) -> dict[MarkableStudent, None]:
        """Return everyone whom a student's marks are on, that student too, as an ordered set."""
        marks = self._marks[student]
        return dict.fromkeys(m for placed in marks for m in islice(placed.members, MOST_NAMED))

    def _decide_pairs_of(self, student: MarkableStudent) -> dict[MarkableStudent, PairDecision]:
        """Return the decision on a student and each other who is marked or flagged with them."""
        others = [*self._list_marked_with(student), *self._flagged[student]]
        return {other: self._decide(student, other) for other in others if other is not student}

    def _decide_student(self, student: MarkableStudent) -> StudentOutcome:
        """Return a student's row of decisions.csv, with the gravest decision on their pairs."""
        marks, flagged = self._marks[student], self._flagged[student]
        marked, decided = self._list_marked_with(student), self._decide_pairs_of(student)
        found = {pair.decision for pair in decided.values()}
        decision: Decision = next(filter(found.__contains__, GRAVEST_FIRST), "")
        named = [
            o for o in decided if decided[o].decision == decision and (decision or o in marked)
        ]
        deciding = [placed.mark for other in named for placed in decided[other].marks]
        noted = [placed.mark for placed in marks if placed.mark.note]
        return StudentOutcome(
            id=student.id,
            name=student.work.name,
            decision=decision,
            number=student.number,
            email=student.email,
            partners=tuple(other.label for other in named),
            parts=_drop_repeats(part for other in named for part in flagged.get(other, ())),
            reviewers=_drop_repeats(mark.by or "unsigned" for mark in deciding),
            notes=_drop_repeats(f"{mark.by or 'unsigned'}: {mark.note}" for mark in noted),
            cautions=_drop_repeats(self._list_cautions(student, decided, named)),
        )

    def outcomes(self) -> tuple[StudentOutcome, ...]:
        """Return a row of decisions.csv for each marked student. Past and outside work has none."""
        everyone = dict.fromkeys([*self._students.by_id.values(), *self._marks])
        return tuple(
            self._decide_student(s) for s in everyone if s in self._marks and not s.work.term
        )

    def find_confirmed_cases(self) -> tuple[list[list[str]], list[str]]:
        """Return each set of ids that confirmed pairs connect, and the pairs that are outdated."""
        links, outdated = [], set()
        for student in self._marks:
            for other, pair in self._decide_pairs_of(student).items():
                if pair.decision == "confirmed" and pair.caution is Outdated.WORK_CHANGED:
                    outdated.add(" ~ ".join(sorted((student.id, other.id))))
                elif pair.decision == "confirmed":
                    links.append((student.id, other.id))
        return sorted(map(sorted, merge_overlapping(links))), sorted(outdated)


def _find_ranks_among(pairs: Pairs, ids: set[str]) -> list[int]:
    """Return the ranks of the listed pairs whose two sides are both among those ids."""
    if (columns := pairs.columns) is None:
        return [rank for rank, pair in pairs.whole.items() if pair.a in ids and pair.b in ids]
    is_among = np.array([id in ids for id in columns.ids], bool)
    ranks: list[int] = np.flatnonzero(is_among[columns.a] & is_among[columns.b]).tolist()
    return ranks


def apply_marks(results: Results, file: MarksFile) -> Results:
    """Return the results with the marks' decision on each pair, and outcome for each student."""
    if not file.marks:
        return results
    decisions = Decisions(results, file)
    marked = {student.id for placed in decisions.in_force for student in placed.members}
    ranks = _find_ranks_among(results.pairs, marked)
    decided = {
        rank: changed(pair, decision=decision)
        for rank, pair in zip(ranks, results.pairs.at(ranks), strict=True)
        if (decision := decisions.decide_pair(pair.a, pair.b).decision)
    }
    pairs = results.pairs.with_replaced(decided)
    return replace(results, pairs=pairs, outcomes=decisions.outcomes())
