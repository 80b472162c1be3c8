"""A course's CSV files."""

from collections.abc import Iterator

from detector.courses.findings import Course, HandIn, Resemblance
from detector.report.tables import DECISIONS_HEADER, as_text, decision_cells, table


def pairs_csv(course: Course) -> Iterator[str]:
    groups = {name: group.number for group in course.groups for name in group.members}
    rows = (
        (
            as_text(pair.a),
            as_text(pair.b),
            f"{pair.chance:.2g}",
            "true" if pair.beyond_chance else "false",
            pair.counted,
            pair.close,
            pair.flagged,
            as_text(
                "; ".join(
                    f"{m.assignment}: {m.score:.4f} {m.standing}"
                    for m in pair.meetings
                    if m.score is not None
                )
            ),
            groups[pair.a],
        )
        for pair in course.pairs
    )
    return table("a,b,chance,beyond_chance,assignments,close_in,flagged_in,scores,group", rows)


def _resemblance(each: Resemblance) -> str:
    meeting = each.meeting
    facts = (
        "" if meeting.score is None else f"{meeting.score:.4f}",
        meeting.relation,
        f"in {' and '.join(meeting.parts)}" if meeting.parts else "",
        meeting.decision,
    )
    how = {"flagged": "flagged with", "close": "close to"}.get(meeting.standing, "reviewed with")
    return f"{how} {' and '.join(each.others) or meeting.b} ({', '.join(filter(None, facts))})"


def _details(work: HandIn) -> list[str]:
    if not work.is_compared:
        return [f"{work.assignment}: not compared ({work.status})"]
    return [f"{work.assignment}: {_resemblance(each)}" for each in work.resemblances]


def students_csv(course: Course) -> Iterator[str]:
    rows = (
        (
            as_text(record.name),
            *map(as_text, (record.person.number, record.person.email, record.person.login)),
            len({work.assignment for work in record.hand_ins}),
            record.flagged_in,
            record.confirmed_in,
            record.group,
            as_text("; ".join(line for work in record.hand_ins for line in _details(work))),
        )
        for record in course.records
    )
    header = "student,number,email,login,assignments,flagged_in,confirmed_in,group,details"
    return table(header, rows)


def decisions_csv(course: Course) -> Iterator[str]:
    rows = (
        [*decision_cells(outcome), as_text(each.name)]
        for each in course.assignments
        for outcome in each.outcomes
    )
    return table(f"{DECISIONS_HEADER},assignment", rows)


def unlinked_csv(course: Course) -> Iterator[str]:
    rows = ([*map(as_text, (u.assignment, u.id, u.name, u.reason))] for u in course.unlinked)
    return table("assignment,id,name,reason", rows)
