"""From everyone's marks to one decision for each pair, and for each student.

scripts/decisions.js does the same for marks that are made offline. docs/marks.md has the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from detector.model.decisions import Decision, StudentOutcome
from detector.model.pairs import Pairs
from detector.model.results import Results
from detector.review.marks_file import MarksFile
from detector.review.placing import PlacedMark, marks_in_force
from detector.review.student_matching import MarkableStudent, StudentIndex
from detector.support.graphs import connected

GRAVEST_FIRST: tuple[Decision, ...] = ("confirmed", "disputed", "unsure", "dismissed")
MOST_NAMED = 100  # of a marked group, on each member's row; a spreadsheet's cell has a limit
_WORK_CHANGED = "work changed"


class Standing(NamedTuple):
    decision: Decision
    caution: str  # "work changed", "group changed" or empty
    marks: list[PlacedMark]  # those that the decision rests on


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


class Decisions:
    def __init__(self, results: Results, file: MarksFile) -> None:
        self._students = StudentIndex(results)
        self._marks = defaultdict[MarkableStudent, list[PlacedMark]](list)
        self.in_force = marks_in_force(file.marks, self._students)
        for placed in self.in_force:
            for member in placed.members:
                self._marks[member].append(placed)
        self._flagged = defaultdict[MarkableStudent, dict[MarkableStudent, Iterable[str]]](dict)
        for pair in results.pairs.main:
            if pair.flagged:
                a, b = self._students.by_id[pair.a], self._students.by_id[pair.b]
                self._flagged[a][b] = self._flagged[b][a] = pair.flagged_parts

    def _caution(self, placed: PlacedMark, a: MarkableStudent, b: MarkableStudent) -> str:
        if placed.members[a] or placed.members[b]:
            return _WORK_CHANGED
        is_tied = b in self._flagged[a] or 0 != a.group == b.group
        has_regrouped = is_tied and (placed.has_regrouped(a, b) or placed.has_regrouped(b, a))
        return "group changed" if has_regrouped else ""

    def _standing(self, a: MarkableStudent, b: MarkableStudent) -> Standing:
        on_both = [m for m in self._marks.get(a, ()) if b in m.members and m.mark.decision]
        # A reviewer speaks once on the pair, and once on its group, however that has grown.
        latest = {(m.author, len(m.members) > 2): m for m in on_both}.values()
        cautions = {m: self._caution(m, a, b) for m in on_both if m in latest}
        marks = list(cautions)
        if not all(cautions.values()):  # an outdated dismissal gives way to a fresh look
            marks = [m for m in marks if not cautions[m] or m.mark.decision != "dismissed"]
        marks = [m for m in marks if m.mark.settles][-1:] or marks
        if not marks:
            return Standing("", "", [])
        caution = cautions[marks[-1]] if all(cautions[m] for m in marks) else ""
        decision = marks[0].mark.decision
        if any(m.mark.decision != decision for m in marks):
            return Standing("disputed", caution, marks)
        return Standing("" if caution and decision == "dismissed" else decision, caution, marks)

    def of_pair(self, a: str, b: str) -> Standing:
        return self._standing(self._students.by_id[a], self._students.by_id[b])

    def _cautions(
        self,
        student: MarkableStudent,
        standings: Mapping[MarkableStudent, Standing],
        named: list[MarkableStudent],
    ) -> Iterator[str]:
        if self._students.by_id.get(student.id) is not student:
            yield "not in this scan"
        for standing in map(standings.__getitem__, named):
            if standing.caution:
                was = "marked" if standing.decision else "dismissed"
                yield f"{standing.caution} since it was {was}"
        for other, standing in standings.items():
            if other not in named and standing.decision in ("disputed", "unsure"):
                yield f"{standing.decision} with {other.label}"
            elif other not in named and not standing.decision and other in self._flagged[student]:
                yield f"not yet decided with {other.label}"
        if any(len(placed.members) > MOST_NAMED for placed in self._marks[student]):
            yield "only some of its group are named"

    def _marked_with(self, student: MarkableStudent) -> dict[MarkableStudent, None]:
        marks = self._marks[student]
        return dict.fromkeys(m for placed in marks for m in islice(placed.members, MOST_NAMED))

    def _standings(self, student: MarkableStudent) -> dict[MarkableStudent, Standing]:
        others = [*self._marked_with(student), *self._flagged[student]]
        return {other: self._standing(student, other) for other in others if other is not student}

    def _outcome(self, student: MarkableStudent) -> StudentOutcome:
        marks, flagged = self._marks[student], self._flagged[student]
        marked, standings = self._marked_with(student), self._standings(student)
        found = {standing.decision for standing in standings.values()}
        decision: Decision = next(filter(found.__contains__, GRAVEST_FIRST), "")
        named = [
            o for o in standings if standings[o].decision == decision and (decision or o in marked)
        ]
        deciding = [placed.mark for other in named for placed in standings[other].marks]
        noted = [placed.mark for placed in marks if placed.mark.note]
        return StudentOutcome(
            id=student.id,
            name=student.work.name,
            decision=decision,
            number=student.number,
            email=student.email,
            partners=tuple(other.label for other in named),
            parts=_distinct(part for other in named for part in flagged.get(other, ())),
            reviewers=_distinct(mark.by or "unsigned" for mark in deciding),
            notes=_distinct(f"{mark.by or 'unsigned'}: {mark.note}" for mark in noted),
            cautions=_distinct(self._cautions(student, standings, named)),
        )

    def outcomes(self) -> tuple[StudentOutcome, ...]:
        """Past and outside work is no student of this class, and so has no row."""
        everyone = dict.fromkeys([*self._students.by_id.values(), *self._marks])
        return tuple(self._outcome(s) for s in everyone if s in self._marks and not s.work.term)

    def confirmed_cases(self) -> tuple[list[list[str]], list[str]]:
        """The ids that confirmed pairs tie together, and the pairs whose work has changed since."""
        links, outdated = [], set()
        for student in self._marks:
            for other, standing in self._standings(student).items():
                if standing.decision == "confirmed" and standing.caution == _WORK_CHANGED:
                    outdated.add(" ~ ".join(sorted((student.id, other.id))))
                elif standing.decision == "confirmed":
                    links.append((student.id, other.id))
        return sorted(map(sorted, connected(links))), sorted(outdated)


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
        if (decision := decisions.of_pair(pair.a, pair.b).decision)
    }
    pairs = results.pairs.with_replaced(decided)
    return replace(results, pairs=pairs, outcomes=decisions.outcomes())
