"""From the assignments' scans to what they show together."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from detector.courses.assignments import repeated
from detector.courses.findings import Course, ScannedAssignment
from detector.courses.linking import link
from detector.courses.meetings import Meetings
from detector.courses.records import records_of
from detector.courses.recurrence import recurrences, recurring_groups
from detector.courses.scanning import Scanned
from detector.courses.sequels import sequels
from detector.support.graphs import merge_overlapping
from detector.support.wording import series


def _assignment(meetings: Meetings, news: str) -> ScannedAssignment:
    scan = meetings.scan
    works = [work for work in scan.entries.values() if not work.submission.term]
    return ScannedAssignment(
        name=meetings.assignment,
        folder=scan.folder,
        compared=sum(work.is_compared for work in works),
        flag_score=scan.standard.score,
        found=len(works),
        flagged=sum(work.group is not None for work in works),
        undecided=meetings.undecided,
        has_report=(scan.folder / "index.html").is_file(),
        news=news,
        outcomes=meetings.outcomes,
    )


def summarize(
    name: str, scanned: Scanned, marks: Mapping[str, Sequence[Path]], notes: Sequence[str]
) -> Course:
    classes = {n: Meetings(n, scan, marks.get(n, ())) for n, scan in scanned.scans.items()}
    students, unlinked = link(scanned.scans)
    linked = [student for student in students if student.is_linked]
    chains = merge_overlapping([*sequels(scanned.sketches), *repeated(scanned.scans)])
    pairs = recurrences(classes, linked, chains)
    shared = "hold much of the same work, so they count as one towards recurring pairs"
    groups = recurring_groups(pairs)
    return Course(
        assignments=tuple(_assignment(m, scanned.news.get(n, "")) for n, m in classes.items()),
        students=len(linked),
        pairs=pairs,
        unlinked=unlinked,
        notes=(*notes, *(f"{series(chain)} {shared}." for chain in chains)),
        name=name,
        groups=groups,
        records=records_of(students, classes, groups),
        broken=tuple(scanned.broken),
    )
