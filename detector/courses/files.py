"""A course's site: its page, a page for each student, and its tables."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from anyascii import anyascii

from detector.courses.findings import Course, HandIn, Meeting, RecurringGroup, StudentRecord
from detector.courses.tables import decisions_csv, pairs_csv, students_csv, unlinked_csv
from detector.report.folder import OutputFile
from detector.report.html.rendering import load_template, read_assets

_STUDENTS = "_students"  # the assignments' folders lie beside it, so it has no likely name
_LONGEST_FILE_NAME = 60


def _quoted(text: str, safe: str = "") -> str:
    return quote(text, safe, errors="replace")


def _address(report: Path, folder: Path) -> str:
    """Relative, so that the folders can be moved together."""
    try:
        return _quoted(Path(os.path.relpath(report.resolve(), folder.resolve())).as_posix(), "/")
    except ValueError:  # on another drive
        return report.as_uri()


def _file_names(course: Course) -> dict[str, str]:
    """By name, not by place, so that a link still holds after a rerun."""
    files, taken = {}, set[str]()
    for record in course.records:
        words = re.findall("[a-z0-9]+", anyascii(record.name).lower())
        stem = free = "-".join(["student", *words])[:_LONGEST_FILE_NAME]
        number = 1
        while free in taken:
            number += 1
            free = f"{stem}_{number}"
        taken.add(free)
        files[record.name] = f"{free}.html"
    return files


@dataclass(frozen=True)
class _View:
    course: Course
    reports: dict[str, str]  # addresses by assignment, for the scans that have a report
    files: dict[str, str]  # by student
    root: str = ""  # the way from the page to the course's folder

    def report(self, assignment: str) -> str:
        address = self.reports.get(assignment, "")
        return address if not address or address.startswith("file:") else self.root + address

    def evidence(self, meeting: Meeting) -> str:
        report = self.report(meeting.assignment) if meeting.has_page else ""
        return report and f"{report}#pair/{_quoted(meeting.a)}/{_quoted(meeting.b)}"

    def student(self, name: str) -> str:
        return f"{self.root}{_STUDENTS}/{self.files[name]}"

    def asset(self, name: str) -> str:
        return f"{self.root}{_STUDENTS}/{name}"

    @cached_property
    def by_flags(self) -> list[StudentRecord]:
        return sorted(self.course.records, key=lambda r: (-r.confirmed_in, -r.flagged_in))

    def hand_ins(self, record: StudentRecord) -> Iterator[tuple[str, list[HandIn]]]:
        for each in self.course.assignments:
            yield each.name, [work for work in record.hand_ins if work.assignment == each.name]

    def ties(self, group: RecurringGroup) -> Iterator[tuple[Meeting | None, int]]:
        """For each assignment: the group's closest pair, and how many members are as tied."""
        for each in self.course.assignments:
            close = [
                (meeting, pair)
                for pair in group.pairs
                for meeting in pair.meetings
                if meeting.assignment == each.name and meeting.score is not None
            ]
            tied = [row for row in close if row[0].standing == "flagged"] or close
            best = max((meeting for meeting, _ in tied), key=lambda m: m.score or 0, default=None)
            yield best, len({name for _, pair in tied for name in (pair.a, pair.b)})


def course_files(course: Course, folder: Path) -> Iterator[OutputFile]:
    reports = {
        each.name: _address(each.folder / "index.html", folder)
        for each in course.assignments
        if each.has_report
    }
    view = _View(course, reports, _file_names(course))
    yield "index.html", [load_template("course.html").render(view=view)]
    yield view.asset("course.css"), [read_assets("styles", ("base", "overview", "course"), ".css")]
    yield view.asset("course.js"), [read_assets("scripts", ("dom", "course"), ".js")]
    page, below = load_template("student.html"), replace(view, root="../")
    for record in course.records:
        group = course.groups[record.group - 1].pairs if record.group else ()
        pairs = [pair for pair in group if record.name in (pair.a, pair.b)]
        yield view.student(record.name), [page.render(view=below, record=record, pairs=pairs)]
    yield "pairs.csv", pairs_csv(course)
    yield "students.csv", students_csv(course)
    yield "unlinked.csv", unlinked_csv(course)
    if any(each.outcomes for each in course.assignments):
        yield "decisions.csv", decisions_csv(course)
