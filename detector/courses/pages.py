"""A course's files: its page, a page for each student, and its tables."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from anyascii import anyascii
from markupsafe import Markup

from detector.courses import tables, wording
from detector.courses.entries import COURSE_FILE, STUDENT_PAGES
from detector.courses.findings import (
    Course,
    HandIn,
    Meeting,
    Recurrence,
    StudentRecord,
    TermCase,
    TermLink,
    Unlinked,
)
from detector.courses.stamps import CourseFile
from detector.model.signatures import Signature
from detector.report.folder import OutputFile
from detector.report.html.rendering import as_json, load_template, read_assets
from detector.review.decisions import GRAVEST_FIRST
from detector.review.spellings import list_other_spellings, map_plain_letters
from detector.support.schemas import encode_json

_LONGEST_FILE_NAME = 60
_MOST_WIDE_COLUMNS = 8  # assignments; with more, their columns are narrow, to fit 1366 px


def _quote(text: str, safe: str = "") -> str:
    """Return a text as part of an address, even if it is not valid Unicode."""
    return quote(text, safe, errors="replace")


def _make_relative(path: Path, folder: Path) -> Path:
    """Return a path relative to a folder, so that both can be moved; or absolute, if it must be."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # on another drive
        return path.resolve()


def _make_address(path: Path, folder: Path) -> str:
    """Return the address by which a page in `folder` links to a file."""
    relative = _make_relative(path, folder)
    return relative.as_uri() if relative.is_absolute() else _quote(relative.as_posix(), "/")


def _name_student_pages(course: Course) -> dict[str, str]:
    """Return the file name of each student's page. It goes by name, so that links outlast a run."""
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
    """What the templates of a course's pages show, and the addresses that they link to."""

    course: Course
    reports: dict[str, str]  # addresses by assignment, for the scans that have a report
    files: dict[str, str]  # by student
    root: str = ""  # the way from the page to the course's folder

    def link_report(self, assignment: str) -> str:
        """Return the address of an assignment's report, or "" if it has none."""
        address = self.reports.get(assignment, "")
        return address if not address or address.startswith("file:") else self.root + address

    def link_evidence(self, meeting: Meeting) -> str:
        """Return the address of a pair's page, or "" if it has none."""
        return self._link_pair(meeting) if meeting.has_page else ""

    def _link_pair(self, meeting: Meeting) -> str:
        """Return the address at which a report shows a pair and takes marks on it, or ""."""
        report = self.link_report(meeting.assignment)
        return report and f"{report}#pair/{_quote(meeting.a)}/{_quote(meeting.b)}"

    def list_steps(self, case: TermCase) -> list[tuple[str, str, str]]:
        """Return the assignment, the names and the address of each pair to read in a case."""
        return [
            (link.meeting.assignment, " and ".join(link.members), address)
            for link in case.steps
            if (address := self._link_pair(link.meeting))
        ]

    @cached_property
    def short_assignments(self) -> set[str]:
        """The names of the assignments whose answers are too short to judge."""
        return {each.name for each in self.course.assignments if each.is_short}

    @cached_property
    def _unlinked(self) -> dict[tuple[str, str], Unlinked]:
        """The submissions that could not be linked, by assignment and id."""
        return {(row.assignment, row.id): row for row in self.course.unlinked}

    def find_unlinked(self, record: StudentRecord) -> Unlinked | None:
        """Return why a student is in only one assignment, or None if they were linked."""
        work = record.hand_ins[0]
        return self._unlinked.get((work.assignment, work.id))

    def link_student(self, name: str) -> str:
        """Return the address of a student's page, or "" for past or outside work."""
        return f"{self.root}{STUDENT_PAGES}/{self.files[name]}" if name in self.files else ""

    def link_asset(self, name: str) -> str:
        """Return the address of the pages' style sheet or script."""
        return f"{self.root}{STUDENT_PAGES}/{name}"

    @property
    def is_dense(self) -> bool:
        """Whether there are so many assignments that each needs a narrow column."""
        return len(self.course.assignments) > _MOST_WIDE_COLUMNS

    @property
    def by_flags(self) -> list[StudentRecord]:
        """The students, first those who are confirmed and flagged in most assignments."""
        return sorted(self.course.records, key=lambda r: (-r.confirmed_in, -r.flagged_in))

    @cached_property
    def cases_of(self) -> dict[str, list[TermCase]]:
        """The cases of the queue that each student is in, by name."""
        found: dict[str, list[TermCase]] = {record.name: [] for record in self.course.records}
        for case in self.course.queue:
            for name in case.members:
                found.setdefault(name, []).append(case)
        return found

    def list_hand_ins(self, record: StudentRecord) -> Iterator[tuple[str, list[HandIn]]]:
        """Yield each assignment's name, with a student's submissions to it."""
        for each in self.course.assignments:
            yield each.name, [work for work in record.hand_ins if work.assignment == each.name]

    def combine_decisions(self, links: Sequence[TermLink]) -> str:
        """Return the decision that all those links have, or "" if they differ."""
        decisions = {link.meeting.decision for link in links}
        return decisions.pop() if len(decisions) == 1 else ""

    def list_signatures(self, case: TermCase) -> list[tuple[TermLink, Signature]]:
        """Return the first line of each link of a case that bears a classmate's signature."""
        signed = (link for link in case.links if link.is_signed)
        return [(link, next(s for s in link.signatures if s.is_signed)) for link in signed]


def _make_student_data(record: StudentRecord) -> dict[str, object]:
    """Return the names and numbers by which the search finds a student."""
    ids = {work.id for work in record.hand_ins}
    return {
        "name": record.name,
        "id": " ".join(sorted(ids)),
        "number": record.person.number,
        "email": record.person.email,
        "spellings": sorted({record.person.login, *list_other_spellings(record.name)} - {""}),
    }


def _make_script_data(view: _View) -> Markup:
    """Return the JSON that the course page's script reads: the students, and each case's steps."""
    data = {
        "students": list(map(_make_student_data, view.course.records)),
        "cases": {
            case.number: {"members": case.members, "steps": view.list_steps(case)}
            for case in view.course.queue
        },
        # For the scripts that it shares with an assignment's report:
        "plainLetters": map_plain_letters(),
        "gravestFirst": GRAVEST_FIRST,
        "folder": "COURSE_FOLDER",
    }
    return Markup(as_json(data).replace("<", "\\u003c"))  # a student's </script> ends nothing


def _render_student_pages(view: _View) -> Iterator[OutputFile]:
    """Yield the path and text of each student's page."""
    course, template = view.course, load_template("student.html")
    below = _View(course, view.reports, view.files, root="../")
    pairs_of = defaultdict[str, list[Recurrence]](list)
    for pair in course.pairs:
        pairs_of[pair.a].append(pair)
        pairs_of[pair.b].append(pair)
    for record in course.records:
        text = template.render(view=below, record=record, pairs=pairs_of[record.name])
        yield view.link_student(record.name), [text]


def render_course_files(course: Course, folder: Path) -> Iterator[OutputFile]:
    """Yield the path and text of each file of a course's output, but for its assignments' own."""
    reports = {
        each.name: _make_address(each.folder / "index.html", folder)
        for each in course.assignments
        if each.has_report
    }
    view = _View(course, reports, _name_student_pages(course))
    index = load_template("course.html")
    yield "index.html", [index.render(view=view, data=_make_script_data(view), wording=wording)]
    styles = read_assets("styles", ("base", "overview", "course"), ".css")
    yield view.link_asset("course.css"), [styles]
    scripts = read_assets("scripts", ("dom", "search", "command", "course"), ".js")
    yield view.link_asset("course.js"), [scripts]
    yield from _render_student_pages(view)
    yield "cases.csv", tables.cases_csv(course)
    yield "pairs.csv", tables.pairs_csv(course)
    yield "students.csv", tables.students_csv(course)
    yield "unlinked.csv", tables.unlinked_csv(course)
    if any(each.outcomes for each in course.assignments):
        yield "decisions.csv", tables.decisions_csv(course)
    folders = {a.name: _make_relative(a.folder, folder).as_posix() for a in course.assignments}
    broken = [each.name for each in course.broken]
    yield COURSE_FILE, [encode_json(CourseFile(1, course.name, folders, broken), indent=1)]
