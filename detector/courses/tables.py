"""A course's CSV files."""

from collections.abc import Iterator
from itertools import product

from detector.courses.findings import Course, HandIn, Resemblance
from detector.report.tables import (
    CASES_HEADER,
    DECISIONS_HEADER,
    escape_formula,
    format_decision_row,
    render_csv,
)


def cases_csv(course: Course) -> Iterator[str]:
    """Return the text of a course's cases.csv, in pieces: the queue, then leaks and questions."""
    rows = (
        (
            case.number,
            case.kind,
            escape_formula(";".join(case.members)),
            escape_formula(";".join(case.assignments)),
            escape_formula(";".join(case.parts)),
            ";".join(case.facts),
            case.decision,
        )
        for case in (*course.queue, *course.leaks_and_questions)
    )
    return render_csv(CASES_HEADER, rows)


def pairs_csv(course: Course) -> Iterator[str]:
    """Return the text of a course's pairs.csv, in pieces: the recurring pairs."""
    first_case: dict[frozenset[str], int] = {}
    for case in course.queue:
        for link in case.links:
            for names in product(link.a, link.b):
                first_case.setdefault(frozenset(names), case.number)
    rows = (
        (
            escape_formula(pair.a),
            escape_formula(pair.b),
            f"{pair.chance:.2g}",
            "true" if pair.beyond_chance else "false",
            pair.counted,
            pair.close,
            pair.flagged,
            escape_formula(
                "; ".join(
                    f"{m.assignment}: {m.score:.4f} {m.standing}"
                    for m in pair.meetings
                    if m.score is not None
                )
            ),
            first_case.get(frozenset((pair.a, pair.b))),
        )
        for pair in course.pairs
    )
    return render_csv("a,b,chance,beyond_chance,assignments,close_in,flagged_in,scores,group", rows)


def _describe_resemblance(each: Resemblance) -> str:
    """Return a resemblance in words, as in "flagged with Ann (0.9100, confirmed)"."""
    meeting = each.meeting
    facts = (
        "" if meeting.score is None else f"{meeting.score:.4f}",
        meeting.relation,
        f"in {' and '.join(meeting.parts)}" if meeting.parts else "",
        meeting.decision,
    )
    how = {"flagged": "flagged with", "close": "close to"}.get(meeting.standing, "reviewed with")
    return f"{how} {' and '.join(each.others) or meeting.b} ({', '.join(filter(None, facts))})"


def _list_details(work: HandIn) -> list[str]:
    """Return a line for each resemblance of a submission, or one on why it was not compared."""
    if not work.is_compared:
        return [f"{work.assignment}: not compared ({work.status})"]
    return [f"{work.assignment}: {_describe_resemblance(each)}" for each in work.resemblances]


def students_csv(course: Course) -> Iterator[str]:
    """Return the text of students.csv, in pieces."""
    rows = (
        (
            escape_formula(record.name),
            *map(escape_formula, (record.person.number, record.person.email, record.person.login)),
            len({work.assignment for work in record.hand_ins}),
            record.flagged_in,
            record.confirmed_in,
            record.case,
            escape_formula(
                "; ".join(line for work in record.hand_ins for line in _list_details(work))
            ),
        )
        for record in course.records
    )
    header = "student,number,email,login,assignments,flagged_in,confirmed_in,group,details"
    return render_csv(header, rows)


def decisions_csv(course: Course) -> Iterator[str]:
    """Return the text of a course's decisions.csv, in pieces: every assignment's decisions."""
    rows = (
        [*format_decision_row(outcome), escape_formula(each.name)]
        for each in course.assignments
        for outcome in each.outcomes
    )
    return render_csv(f"{DECISIONS_HEADER},assignment", rows)


def unlinked_csv(course: Course) -> Iterator[str]:
    """Return the text of unlinked.csv, in pieces."""
    rows = ([*map(escape_formula, (u.assignment, u.id, u.name, u.reason))] for u in course.unlinked)
    return render_csv("assignment,id,name,reason", rows)
