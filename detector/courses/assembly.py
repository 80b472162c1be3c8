"""From the assignments' scans to what they show together."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from detector.courses.case_queue import make_term_cases
from detector.courses.findings import (
    Course,
    HandIn,
    Recurrence,
    Resemblance,
    ScannedAssignment,
    StudentRecord,
    TermCase,
)
from detector.courses.finished_scans import list_repeated
from detector.courses.meetings import MeetingIndex, sort_sides
from detector.courses.milestones import find_milestones
from detector.courses.recurrence import find_recurrences
from detector.courses.scanning import Scanned
from detector.courses.students import Authors, LinkedStudent, link_students, map_authors
from detector.model.results import Results, Status
from detector.model.signatures import Signature
from detector.review.blind_signatures import find_shown_signatures
from detector.support.graphs import merge_overlapping
from detector.support.wording import series


def _summarize_assignment(index: MeetingIndex, news: str) -> ScannedAssignment:
    """Return an assignment's figures, as the course's page and summary give them."""
    scan = index.scan
    works = [work for work in scan.entries.values() if not work.submission.term]
    return ScannedAssignment(
        name=index.assignment,
        folder=scan.folder,
        compared=sum(work.is_compared for work in works),
        flag_score=scan.standard.score,
        found=sum(work.status is not Status.JOINED for work in works),
        flagged=sum(work.group is not None for work in works),
        undecided=index.undecided,
        has_report=(scan.folder / "index.html").is_file(),
        news=news,
        outcomes=index.outcomes,
        is_short=any(notice.kind == "short-exercise" for notice in scan.notices),
        signatures=index.signatures,
    )


def _find_signatures(
    scans: Mapping[str, Results], authors: Authors
) -> Mapping[str, Sequence[Signature]]:
    """Return each assignment's signatures, with those that its students' other works teach."""
    students: dict[str, dict[str, str]] = {assignment: {} for assignment in scans}
    for (assignment, id), names in authors.items():
        if len(names) == 1:  # a team's work teaches no one student's signature
            students[assignment][id] = names[0]
    return find_shown_signatures(scans, students)


def _make_records(
    students: Sequence[LinkedStudent],
    classes: Mapping[str, MeetingIndex],
    pairs: Sequence[Recurrence],
    queue: Sequence[TermCase],
) -> Iterator[StudentRecord]:
    """Yield each student's term: every submission, whom it resembles, and their first case."""
    authors = map_authors(students)
    first_case = {name: case.number for case in reversed(queue) for name in case.members}
    # Most students are close to someone now and then, and that alone must not stand against them.
    telling = {(m.assignment, sort_sides(m.a, m.b)) for pair in pairs for m in pair.meetings}
    telling.update((name, sides) for name, index in classes.items() for sides in index.signed)

    def make_hand_in(assignment: str, id: str) -> HandIn:
        """Return a submission with its flagged, marked, signed and recurring pairs."""
        index = classes[assignment]
        resemblances = tuple(
            Resemblance(authors.get((assignment, meeting.b), ()), meeting)
            for meeting in index.list_meetings(id)
            if meeting.standing == "flagged"
            or meeting.decision
            or (assignment, sort_sides(id, meeting.b)) in telling
        )
        entry = index.scan.entries[id]
        return HandIn(assignment, id, entry.is_compared, entry.status_text, resemblances)

    for student in students:
        hand_ins = tuple(make_hand_in(assignment, id) for assignment, id in student.handed_in)
        yield StudentRecord(student.name, student.person, first_case.get(student.name), hand_ins)


def assemble_course(
    name: str, scanned: Scanned, marks: Mapping[str, Sequence[Path]], notes: Sequence[str]
) -> Course:
    """Return what the scans show together: the students, the recurring pairs and the cases.

    `marks` has the paths of each assignment's marks files.
    """
    students, unlinked = link_students(scanned.scans)
    authors = map_authors(students)
    signatures = _find_signatures(scanned.scans, authors)
    classes = {
        each: MeetingIndex(each, scan, marks.get(each, ()), signatures.get(each, ()))
        for each, scan in scanned.scans.items()
    }
    linked = [student for student in students if student.is_linked]
    chains = merge_overlapping([*find_milestones(scanned.sketches), *list_repeated(scanned.scans)])
    pairs = find_recurrences(classes, linked, chains)
    queue, leaks_and_questions = make_term_cases(classes, authors, pairs, chains)
    shared = "hold much of the same work, so they count as one towards recurring pairs"
    return Course(
        assignments=tuple(
            _summarize_assignment(index, scanned.news.get(each, ""))
            for each, index in classes.items()
        ),
        students=len(linked),
        pairs=pairs,
        unlinked=unlinked,
        notes=(*notes, *(f"{series(chain)} {shared}." for chain in chains)),
        name=name,
        queue=queue,
        leaks_and_questions=leaks_and_questions,
        records=tuple(_make_records(students, classes, pairs, queue)),
        broken=tuple(scanned.broken),
        milestones=tuple(map(tuple, chains)),
    )
