"""Marks as they stand in one scan: on whom, whose work has changed, and which are still in force.

scripts/placing.js does the same for marks that are made offline.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from detector.review.marks import rank_by_time, upgrade_mark
from detector.review.marks_file import Mark
from detector.review.student_matching import MarkableStudent, StudentIndex


@dataclass(frozen=True, eq=False)
class PlacedMark:
    """A mark, with the students of one scan that it is on."""

    mark: Mark
    members: Mapping[MarkableStudent, bool]  # whether each one's work has changed since
    recounted: frozenset[
        MarkableStudent
    ]  # more or less of their work counts, as under new starter code
    apart: frozenset[frozenset[MarkableStudent]]
    _leavers: dict[int, list[bool]] = field(default_factory=dict, init=False)

    @property
    def author(self) -> str:
        """Who made the mark. Whoever signs with one name is one reviewer, on any computer."""
        name = " ".join(self.mark.by.lower().split())
        return f"by {name}" if name else f"in {self.mark.reviewer}"

    def has_regrouped(self, a: MarkableStudent, b: MarkableStudent) -> bool:
        """Return whether the marked group has lost members, so something else may tie these two.

        One who leaves with unchanged work shows that what the group shared counts for less. But a
        late hand-in can tip a borderline member out, which says nothing of a group that lives on
        with the same code counted.
        """
        if a.group not in self._leavers:
            members = self.members.items()
            self._leavers[a.group] = [changed for m, changed in members if m.group != a.group]
        leavers = self._leavers[a.group]
        if len(self.members) == 2 or not leavers:
            return False
        is_remnant = len(self.members) - len(leavers) <= 2 or a in self.recounted
        return (is_remnant and not all(leavers)) or frozenset((a, b)) in self.apart


def _place_mark(
    mark: Mark, students: StudentIndex, absent: dict[str, MarkableStudent]
) -> PlacedMark:
    """Return a mark with its students found in a scan. Any who have left are kept in `absent`."""
    found = [
        students.find(id, work)
        or absent.setdefault(
            work.signs[0] if work.signs else work.alias or id, MarkableStudent(id, work)
        )
        for id, work in zip(mark.students, mark.works, strict=True)
    ]
    members = {
        student: not student.versions or student.has_changed(version, work)
        for student, version, work in zip(found, mark.versions, mark.works, strict=True)
    }
    seen = zip(found, mark.works, strict=True)
    recounted = frozenset(student for student, work in seen if student.work.tokens != work.tokens)
    apart = frozenset(frozenset((found[i], found[j])) for i, j in mark.apart)
    return PlacedMark(mark, members, recounted, apart)


def find_marks_in_force(marks: Iterable[Mark], students: StudentIndex) -> list[PlacedMark]:
    """Return each reviewer's latest mark on each set of students, oldest first.

    What they wrote meanwhile on another computer keeps its note, and loses its decision.
    """
    absent: dict[str, MarkableStudent] = {}
    every = [
        _place_mark(upgrade_mark(mark), students, absent)
        for mark in sorted(marks, key=rank_by_time)
    ]
    by_browser = {(frozenset(each.members), each.mark.reviewer): each for each in every}
    kept = list(filter(set(by_browser.values()).__contains__, every))
    by_author = {(frozenset(each.members), each.author): each for each in kept}
    in_force = []
    for each in kept:
        latest = by_author[frozenset(each.members), each.author]
        if each is latest:
            in_force.append(each)
        elif each.mark.note != latest.mark.note:
            in_force.append(replace(each, mark=replace(each.mark, decision="", settles=False)))
    return [each for each in in_force if each.mark.decision or each.mark.note]
