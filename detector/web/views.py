"""What the site's own pages show."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from detector.courses.entries import (
    is_packed_or_folder,
    list_entries,
    make_natural_key,
    name_assignment,
)
from detector.courses.findings import Course, ScannedAssignment
from detector.courses.marks import group_by_assignment, list_kept_files
from detector.courses.settings_file import IGNORE, PATH_KEYS, SettingsFile, Table
from detector.courses.stamps import Stamp, digest_inputs, list_input_paths
from detector.courses.term import TermFolder
from detector.errors import DetectorError
from detector.model.settings import Settings
from detector.parse.languages import LANGUAGES
from detector.review.marks_file import read_marks
from detector.web.error_pages import as_sentence
from detector.web.given_passages import GivenPassage, list_passages
from detector.web.site import Site


class ScanState(Enum):
    """How an assignment's report stands to its files and settings."""

    NEW = auto()
    CHANGED = auto()
    CURRENT = auto()
    FAILED = auto()
    UNKNOWN = auto()  # the term's settings have a fault


@dataclass(frozen=True)
class AssignmentRow:
    """One assignment, as the site lists it."""

    name: str
    state: ScanState
    scanned: ScannedAssignment | None  # its last good report, though it may have changed since
    fault: str = ""
    has_unfit_marks: bool = False


@dataclass(frozen=True)
class PageView:
    """What the term's page shows, or one assignment's."""

    folder: Path
    assignment: str  # empty on the term's page
    term: TermFolder | None  # None if the settings have a fault
    problem: str  # that fault
    table: Table | None  # this page's settings, as written; None if the file cannot be read
    inherited: Table
    passages: list[GivenPassage]
    rows: list[AssignmentRow]
    present: list[str]  # the names of all the term's assignments
    missing: list[str]  # names that have settings or marks, but no work any more
    cases: int  # in the term's queue
    has_decisions: bool
    is_scanning: bool
    languages = tuple(sorted(LANGUAGES))

    @property
    def waiting(self) -> int:
        """How many of the listed assignments need a scan."""
        return sum(row.state is not ScanState.CURRENT for row in self.rows)

    def label_path(self, key: str, written: str) -> str:
        """Return the short name that a path of the settings is shown by."""
        path = Path(written)
        is_in_a_batch = key == "downloads" and path.parent.parent.name == key
        return path.parent.name if is_in_a_batch else path.name


def _find_inherited(file: SettingsFile, settings: Settings) -> Table:
    """Return the term's settings, without the folders that have no entry for this assignment."""
    used = list(map(Path, list_input_paths(settings)))

    def applies(key: str, value: str) -> bool:
        """Return whether one value of the term's settings holds for the assignment."""
        return key not in PATH_KEYS or any(p.is_relative_to(file.located(value)) for p in used)

    return {key: tuple(v for v in values if applies(key, v)) for key, values in file.term.items()}


def _list_left_out(file: SettingsFile) -> set[str]:
    """Return the names of the assignments that the settings leave out."""
    return {name_assignment(file.located(written)) for written in file.term.get(IGNORE, ())}


def _guess_assignments(folder: Path, file: SettingsFile | None) -> list[str]:
    """Return the names of a term's archives and folders, for when its settings have a fault.

    Those that the settings leave out or use as another input are not among them.
    """
    entries = set(filter(is_packed_or_folder, list_entries(folder)))
    if file:
        tables, keys = (file.term, *file.assignments.values()), (*PATH_KEYS, IGNORE)
        named = [file.located(v) for table in tables for key in keys for v in table.get(key, ())]
        entries = {entry for entry in entries if not any(p.is_relative_to(entry) for p in named)}
    return sorted(set(map(name_assignment, entries)), key=make_natural_key)


def _find_missing(
    file: SettingsFile, present: Collection[str], known: Collection[str]
) -> list[str]:
    """Return the names that have settings, late work or marks, but no download of their own.

    `known` are the assignments that were scanned.
    """
    names = set(file.assignments)
    for shared in filter(Path.is_dir, map(file.located, file.term.get("downloads", ()))):
        names.update(map(name_assignment, list_entries(shared)))
    left_out = _list_left_out(file)
    own, strangers = group_by_assignment(
        list_kept_files(file.path.parent), {*present, *known, *left_out}
    )
    names.update(own, (read_marks(path).assignment for path in strangers))
    return sorted(names - {*present, *left_out}, key=make_natural_key)


def _make_row(
    name: str, settings: Settings | None, stamp: Stamp | None, course: Course
) -> AssignmentRow:
    """Return an assignment's row. It has no `settings` if the term's have a fault."""
    scanned = next((each for each in course.assignments if each.name == name), None)
    if not settings:
        return AssignmentRow(name, ScanState.UNKNOWN, scanned)
    if not stamp or stamp.inputs != digest_inputs(settings):
        return AssignmentRow(name, ScanState.CHANGED if scanned else ScanState.NEW, scanned)
    if fault := next((each.reason for each in course.broken if each.name == name), stamp.fault):
        return AssignmentRow(
            name, ScanState.FAILED, scanned, as_sentence(fault), stamp.has_unfit_marks
        )
    return AssignmentRow(name, ScanState.CURRENT, scanned)


def make_page_view(site: Site, assignment: str = "") -> PageView:
    """Return what an assignment's page shows or, with no name, the term's page.

    A fault in the settings is shown above the assignments and their reports, and hides none.
    """
    is_scanning = site.is_scanning  # first, so that a scan which ends meanwhile reloads the page
    term, file, problem = None, None, ""
    try:
        file = SettingsFile(site.folder)
        term = site.read_term()
    except DetectorError as error:
        problem = as_sentence(error)
    course, stamps = site.summarize_course(), site.read_stamps()
    settings = term.assignments if term else {}
    present = list(settings) if term else _guess_assignments(site.folder, file)
    listed = [name for name in present if assignment in ("", name)]
    own = settings.get(assignment)
    return PageView(
        folder=site.folder,
        assignment=assignment,
        term=term,
        problem=problem,
        table=file.table(assignment) if file else None,
        inherited=_find_inherited(file, own) if file and own else {},
        passages=list_passages(file, assignment) if file and assignment else [],
        rows=[_make_row(name, settings.get(name), stamps.get(name), course) for name in listed],
        present=present,
        missing=_find_missing(file, present, stamps) if file else [],
        cases=len(course.queue),
        has_decisions=any(each.outcomes for each in course.assignments),
        is_scanning=is_scanning,
    )
