"""Each student's term: every submission, whom it resembles, and what was decided."""

from collections.abc import Mapping, Sequence

from detector.courses.findings import HandIn, Meeting, RecurringGroup, Resemblance, StudentRecord
from detector.courses.linking import LinkedStudent, authorship
from detector.courses.meetings import Meetings


def records_of(
    students: Sequence[LinkedStudent],
    classes: Mapping[str, Meetings],
    groups: Sequence[RecurringGroup],
) -> tuple[StudentRecord, ...]:
    authors = authorship(students)
    group_of = {name: group.number for group in groups for name in group.members}
    pairs = (pair for group in groups for pair in group.pairs)
    recurring = {(m.assignment, frozenset((m.a, m.b))) for pair in pairs for m in pair.meetings}

    def matters(meeting: Meeting) -> bool:
        """Most students are close to someone now and then, and that must not stand against them."""
        recurs = (meeting.assignment, frozenset((meeting.a, meeting.b))) in recurring
        return meeting.standing == "flagged" or bool(meeting.decision) or recurs

    def hand_in(assignment: str, id: str) -> HandIn:
        meetings = classes[assignment]
        resemblances = tuple(
            Resemblance(tuple(students[n].name for n in authors[assignment, other]), meeting)
            for other, meeting in meetings.around(id)
            if matters(meeting)
        )
        entry = meetings.scan.entries[id]
        return HandIn(assignment, id, entry.is_compared, entry.status_text, resemblances)

    return tuple(
        StudentRecord(
            student.name,
            student.person,
            group_of.get(student.name),
            tuple(hand_in(*work) for work in student.handed_in),
        )
        for student in students
    )
