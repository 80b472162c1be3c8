"""What the site's own pages show."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from detector.courses.findings import ScannedAssignment
from detector.courses.settings_file import PATH_KEYS, SettingsFile, Table
from detector.courses.stamps import inputs_digest, paths_of
from detector.courses.term import TermFolder
from detector.errors import DetectorError
from detector.model.settings import Settings
from detector.parse.languages import LANGUAGES
from detector.web.guards import sentence
from detector.web.site import Site


@dataclass(frozen=True)
class AssignmentRow:
    name: str
    state: Literal["new", "changed", "current", "failed"]
    fault: str
    scanned: ScannedAssignment | None  # its latest report, though it may have changed since
    has_unfit_marks: bool = False


@dataclass(frozen=True)
class SitePage:
    folder: Path
    assignment: str  # empty on the term's page
    term: TermFolder | None
    problem: str  # with the settings
    table: Table | None  # as written; None if the file cannot be read
    inherited: Table
    tables: list[str]  # the assignments that have settings of their own
    rows: list[AssignmentRow]
    recurring: int  # groups
    has_decisions: bool
    languages = tuple(sorted(LANGUAGES))

    @property
    def waiting(self) -> int:
        return sum(row.state != "current" for row in self.rows)


def _inherited(file: SettingsFile, settings: Settings | None) -> Table:
    """The term's settings, but for a folder that has no entry for this assignment."""
    if not settings:
        return {}
    used = list(map(Path, paths_of(settings)))

    def applies(key: str, value: str) -> bool:
        return key not in PATH_KEYS or any(p.is_relative_to(file.located(value)) for p in used)

    return {key: tuple(v for v in values if applies(key, v)) for key, values in file.term.items()}


def home(site: Site, assignment: str = "") -> SitePage:
    """The term's page, or that of one assignment."""
    term, file, problem = None, None, ""
    try:
        file = SettingsFile(site.folder)
        term = site.term()
    except DetectorError as error:
        problem = sentence(error)
    course, stamps = site.course(), site.stamps()
    scanned = {each.name: each for each in course.assignments}
    faults = {each.name: sentence(each.reason) for each in course.broken}

    def row(name: str, settings: Settings) -> AssignmentRow:
        if name not in stamps or stamps[name].inputs != inputs_digest(settings):
            return AssignmentRow(
                name, "changed" if name in scanned else "new", "", scanned.get(name)
            )
        state: Literal["failed", "current"] = "failed" if name in faults else "current"
        return AssignmentRow(
            name, state, faults.get(name, ""), scanned.get(name), stamps[name].has_unfit_marks
        )

    assignments = term.assignments.items() if term else ()
    return SitePage(
        site.folder,
        assignment,
        term,
        problem,
        file.table(assignment) if file else None,
        _inherited(file, term.assignments.get(assignment)) if file and term else {},
        list(file.assignments) if file else [],
        [row(name, settings) for name, settings in assignments if assignment in ("", name)],
        len(course.groups),
        any(each.outcomes for each in course.assignments),
    )
