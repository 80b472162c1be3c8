"""Marks as they stand in one scan: on whom, on which links or question, and which are in force.

scripts/placing.js does the same for marks that are made offline.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from detector.model.cases import Case
from detector.model.results import Results
from detector.review.marks import rank_by_time, upgrade_mark
from detector.review.marks_file import Mark, MarkedWork
from detector.review.student_matching import MarkableStudent, StudentIndex

KEPT_SHARE = 0.75  # of a work's counted tokens; late hand-ins move the count by far less
SAME_TEXT_SHARE = 0.5  # of two sketches; a question's text shifts as its holders come and go
MOST_WITH_APART = 50  # students; version 2 did not record a larger mark's unflagged pairs

Link = frozenset[MarkableStudent]
Topic = int | tuple[int, ...]  # a question's number, or the sketch of one that is no longer asked


@dataclass(frozen=True, eq=False)
class PlacedMark:
    """A mark, with the students of one scan that it is on."""

    mark: Mark
    members: Mapping[MarkableStudent, bool]  # whether each one's work has changed since
    shrunk: frozenset[MarkableStudent]  # far less of their work counts now, as under a new starter
    links: tuple[Link, ...]  # the pairs that it counts for
    topic: Topic | None  # if it answers a question

    @property
    def author(self) -> str:
        """Who made the mark. Whoever signs with one name is one reviewer, on any computer."""
        name = " ".join(self.mark.by.lower().split())
        return f"by {name}" if name else f"in {self.mark.reviewer}"

    @property
    def is_narrow(self) -> bool:
        """Whether it is on one pair or on one holder of a question, and not on a whole case."""
        return len(self.mark.students) == (1 if self.mark.sketch else 2)


def _measure_overlap(a: Sequence[int], b: Sequence[int]) -> float:
    """Return the share of two sketches' checksums that both have.

    A sketch holds its text's lowest checksums, so higher ones say nothing against it.
    """
    highest = min(max(a, default=0), max(b, default=0))
    either = {checksum for checksum in (*a, *b) if checksum <= highest}
    return len(set(a) & set(b)) / max(len(either), 1)


def _find_topic(mark: Mark, ids: set[str], cases: Iterable[Case]) -> Topic:
    """Return the number of the question that a mark on those ids answers, or else its sketch.

    That question has much the same text, and at least one of the same holders.
    """
    candidates = []
    for case in cases:
        if case.shared and (holders := len(ids.intersection(case.members))):
            overlap = _measure_overlap(mark.sketch, case.shared.sketch)
            if overlap >= SAME_TEXT_SHARE:
                candidates.append((-overlap * holders, case.number))
    return min(candidates)[1] if candidates else mark.sketch


def _list_shown_places(mark: Mark, ids: Sequence[str], results: Results) -> list[tuple[int, int]]:
    """Return the pairs that a mark's reviewer was shown, as places among its students' `ids`.

    Where a mark from before version 3 does not say, they are those that are flagged now.
    """
    if mark.links is not None:
        return list(mark.links)
    if len(ids) == 2 or (len(ids) <= MOST_WITH_APART and all(work.files for work in mark.works)):
        apart = {tuple(sorted(places)) for places in mark.apart}
        return [places for places in combinations(range(len(ids)), 2) if places not in apart]
    place = {id: number for number, id in enumerate(ids)}
    flagged = (pair for pair in results.pairs.main if pair.flagged)
    return [(place[p.a], place[p.b]) for p in flagged if p.a in place and p.b in place]


def _make_absent(id: str, work: MarkedWork) -> MarkableStudent:
    """Return a student who has left the scan, with the number and address that a mark kept."""

    def join_signs(kind: str) -> str:
        """Return the work's signs of one kind, without the prefix that gives the kind."""
        return "; ".join(sign.removeprefix(kind) for sign in work.signs if sign.startswith(kind))

    return MarkableStudent(id, work, number=join_signs("number:"), email=join_signs("email:"))


def _place_mark(
    mark: Mark, results: Results, students: StudentIndex, absent: dict[str, MarkableStudent]
) -> PlacedMark:
    """Return a mark with its students found in a scan. Any who have left are kept in `absent`."""
    found, members, shrunk = [], {}, set()
    for id, version, work in zip(mark.students, mark.versions, mark.works, strict=True):
        handle = work.signs[0] if work.signs else work.alias or id
        student = students.find(id, work) or absent.setdefault(handle, _make_absent(id, work))
        found.append(student)
        members[student] = not student.versions or student.has_changed(version, work)
        if student.work.tokens < KEPT_SHARE * work.tokens:
            shrunk.add(student)
    ids = [student.id for student in found]
    links = (frozenset((found[i], found[j])) for i, j in _list_shown_places(mark, ids, results))
    return PlacedMark(
        mark=mark,
        members=members,
        shrunk=frozenset(shrunk),
        links=tuple(link for link in links if len(link) == 2),  # two attempts may now be one
        topic=_find_topic(mark, set(ids), results.cases) if mark.sketch else None,
    )


def find_marks_in_force(
    marks: Iterable[Mark], results: Results, students: StudentIndex
) -> list[PlacedMark]:
    """Return each reviewer's latest mark on each subject, oldest first.

    What they wrote meanwhile on another computer keeps its note, and loses its decision.
    """
    absent: dict[str, MarkableStudent] = {}
    every = [
        _place_mark(upgrade_mark(mark), results, students, absent)
        for mark in sorted(marks, key=rank_by_time)
    ]
    subject = {each: (frozenset(each.members), each.mark.scope) for each in every}
    by_browser = {(subject[each], each.mark.reviewer): each for each in every}
    kept = [each for each in every if by_browser[subject[each], each.mark.reviewer] is each]
    by_author = {(subject[each], each.author): each for each in kept}
    in_force = []
    for each in kept:
        latest = by_author[subject[each], each.author]
        if each is latest:
            in_force.append(each)
        elif each.mark.note != latest.mark.note:
            in_force.append(replace(each, mark=replace(each.mark, decision="")))
    return [each for each in in_force if each.mark.decision or each.mark.note]
