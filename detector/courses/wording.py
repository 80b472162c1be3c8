"""A course's findings in words, for its page and for the command's summary."""

from collections.abc import Iterator

from detector.courses.findings import Course, TermCase
from detector.model.cases import CaseKind, Fact
from detector.report.sentences import list_briefly
from detector.support.wording import count

_FACTS = {
    Fact.SIGNATURE: "a classmate's signature",
    Fact.IDENTICAL: "an identical file",
    Fact.RECURS: "in several assignments",
    Fact.DRAFT: "in an earlier version",
    Fact.PAST: "like past work",
    Fact.OUTSIDE: "like outside work",
}


def list_facts(case: TermCase) -> list[str]:
    """Return a short phrase for each of a case's facts, such as "an identical file"."""
    return [_FACTS[fact] for fact in case.facts]


def describe_queue(course: Course) -> str:
    """Return a headline on the queue, such as "3 strong cases, and 5 leads"."""
    strong = sum(case.kind is CaseKind.STRONG for case in course.queue)
    leads = len(course.queue) - strong
    if not course.queue:
        return "No case of a few students was found"
    cases = count(strong, "strong case") if strong else "No strong case"
    return f"{cases}, and {count(leads, 'lead')}" if leads else cases


def list_warnings(course: Course) -> Iterator[str]:
    """Yield the course's notes, and a warning if some exercises are too short to judge."""
    yield from course.notes
    if short := [each.name for each in course.assignments if each.is_short]:
        yield (
            f"The answers are short in {list_briefly(short)}. There, copying can seldom be told"
            " from coincidence, so even identical answers may not be flagged."
        )
