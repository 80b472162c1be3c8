"""From everyone's marks to one decision for each pair, and for each student.

scripts/decisions.js does the same for marks that are made offline. docs/marks.md has the rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from detector.model.decisions import Decision, StudentOutcome
from detector.model.results import Results
from detector.review.marks_file import MarksFile
from detector.review.placing import PlacedMark, marks_in_force
from detector.review.roll import Enrolled, Roll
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
    def __init__(self, roll: Roll, file: MarksFile) -> None:
        self._roll = roll
        self._marks = defaultdict[Enrolled, list[PlacedMark]](list)
        for placed in marks_in_force(file.marks, roll):
            for member in placed.members:
                self._marks[member].append(placed)
        self._flagged = defaultdict[Enrolled, dict[Enrolled, Iterable[str]]](dict)
        for ids, parts in roll.flagged.items():
            a, b = map(roll.students.__getitem__, ids)
            self._flagged[a][b] = self._flagged[b][a] = parts

    def _caution(self, placed: PlacedMark, a: Enrolled, b: Enrolled) -> str:
        if placed.members[a] or placed.members[b]:
            return _WORK_CHANGED
        is_tied = b in self._flagged[a] or 0 != a.group == b.group
        has_regrouped = is_tied and (placed.has_regrouped(a, b) or placed.has_regrouped(b, a))
        return "group changed" if has_regrouped else ""

    def _standing(self, a: Enrolled, b: Enrolled) -> Standing:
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
        return self._standing(self._roll.students[a], self._roll.students[b])

    def _cautions(
        self, student: Enrolled, standings: Mapping[Enrolled, Standing], named: list[Enrolled]
    ) -> Iterator[str]:
        if self._roll.students.get(student.id) is not student:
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

    def _marked_with(self, student: Enrolled) -> dict[Enrolled, None]:
        marks = self._marks[student]
        return dict.fromkeys(m for placed in marks for m in islice(placed.members, MOST_NAMED))

    def _standings(self, student: Enrolled) -> dict[Enrolled, Standing]:
        others = [*self._marked_with(student), *self._flagged[student]]
        return {other: self._standing(student, other) for other in others if other is not student}

    def _outcome(self, student: Enrolled) -> StudentOutcome:
        marks, flagged = self._marks[student], self._flagged[student]
        marked, standings = self._marked_with(student), self._standings(student)
        found = {standing.decision for standing in standings.values()}
        decision: Decision = next(filter(found.__contains__, GRAVEST_FIRST), "")
        named = [
            o for o in standings if standings[o].decision == decision and (decision or o in marked)
        ]
        return StudentOutcome(
            *(student.id, student.work.name, decision, student.number, student.email),
            tuple(other.label for other in named),
            _distinct(part for other in named for part in flagged.get(other, ())),
            _distinct(m.mark.by or "unsigned" for other in named for m in standings[other].marks),
            _distinct(f"{m.mark.by or 'unsigned'}: {m.mark.note}" for m in marks if m.mark.note),
            _distinct(self._cautions(student, standings, named)),
        )

    def outcomes(self) -> tuple[StudentOutcome, ...]:
        """Past and outside work is no student of this class, and so has no row."""
        everyone = dict.fromkeys([*self._roll.students.values(), *self._marks])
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

    def applied_to(self, results: Results) -> Results:
        pairs, marked = results.pairs, {student.id for student in self._marks}
        is_marked = np.array([id in marked for id in pairs.ids], bool)
        decisions = {
            rank: self.of_pair(pairs.ids[pairs.a[rank]], pairs.ids[pairs.b[rank]]).decision
            for rank in np.flatnonzero(is_marked[pairs.a] & is_marked[pairs.b]).tolist()
        }
        return replace(results, pairs=replace(pairs, decisions=decisions), outcomes=self.outcomes())
