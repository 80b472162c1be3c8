"""Looks into a folder or an archive for the entries that could be students."""

from collections.abc import Sequence

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.archives import UNREAD, UnpackBudget, is_archive, unpack
from detector.intake.folders import ClosedEntry, DirEntry, File, Folder
from detector.intake.skipped_folders import holds_code
from detector.model.submissions import LeftOut
from detector.parse.languages import naming
from detector.parse.text import notebooks

MOST_WRAPPERS = 4
_TABLES = (".csv", ".tsv", ".xls", ".xlsx", ".json", ".yml", ".yaml", ".log")


def is_table(entry: DirEntry) -> bool:
    """Return whether the entry is a file named like a table or a log, such as grades.csv."""
    return not isinstance(entry, Folder) and entry.name.lower().endswith(_TABLES)


def may_be_handed_in(entry: DirEntry) -> bool:
    """Return whether a file's name is that of code, a document or an archive."""
    name = entry.name
    if clutter.is_system_file(name) or clutter.is_readme_or_licence(name):
        return False
    is_notebook = naming.extension(name) in notebooks.EXTENSIONS
    return bool(naming.possible_languages(name)) or is_notebook or is_archive(entry)


def is_container(entry: DirEntry) -> bool:
    """Return whether the entry is a folder or an archive."""
    return isinstance(entry, Folder) or is_archive(entry)


def list_entries(entry: DirEntry, budget: UnpackBudget) -> list[DirEntry]:
    """Return the entries of a folder or archive; raise UnreadableError if some are unknown."""
    if not isinstance(entry, File):
        return entry.entries() if isinstance(entry, Folder) else []
    entries = unpack(entry, budget)
    if budget.used > budget.limit:
        raise budget.overrun_error()
    for inner in entries:
        if (
            isinstance(inner, ClosedEntry) and inner.name == UNREAD
        ):  # who is missing cannot be known
            raise UnreadableError(inner.reason)
    return entries


def split_off_clutter(entries: Sequence[DirEntry]) -> tuple[list[DirEntry], list[LeftOut]]:
    """Return the entries that may be students, and the rest as left out. "build" may be one."""
    kept, left_out = [], []
    for entry in entries:
        if reason := _why_no_student(entry):
            left_out.append(LeftOut(entry.name, reason))
        else:
            kept.append(entry)
    return kept, left_out


def _why_no_student(entry: DirEntry) -> str | None:
    """Return why an entry of a class's folder cannot be a student, or None if it can."""
    if clutter.is_system_file(entry.name):
        return clutter.SYSTEM
    if clutter.is_detectors_own(entry.name):
        return "detector's own"
    if isinstance(entry, File):
        hidden = entry.name.startswith(".") and not naming.possible_languages(entry.name)
        return "not a submission" if hidden or clutter.is_readme_or_licence(entry.name) else None
    return clutter.folder_reason(entry.name) or (clutter.REPORT if is_report(entry) else None)


def is_report(entry: DirEntry) -> bool:
    """Return whether the entry is a report that detector wrote.

    A student's folder with a report's marker in it is still a student, and is listed.
    """
    if not isinstance(entry, Folder) or not entry.holds(clutter.REPORT_MARKER):
        return False
    return not holds_code(entry, web=False)
