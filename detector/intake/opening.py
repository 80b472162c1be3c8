"""Looking into a folder or an archive for what could be a student."""

from collections.abc import Sequence

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.folders import Barred, DirEntry, File, Folder
from detector.intake.unpacking import UNREAD, Allowance, is_zip_or_tar, unpack
from detector.intake.walking import holds_work
from detector.model.submissions import LeftOut
from detector.parse.languages import naming
from detector.parse.text import notebooks

MOST_WRAPPERS = 4
_TABLES = (".csv", ".tsv", ".xls", ".xlsx", ".json", ".yml", ".yaml", ".log")


def is_table(entry: DirEntry) -> bool:
    """Such as the grades that lie beside a class."""
    return entry.name.lower().endswith(_TABLES)


def may_be_handed_in(entry: DirEntry) -> bool:
    """Whether a file's name is that of code, a document or an archive."""
    name = entry.name
    if clutter.is_system_file(name) or clutter.is_paperwork(name):
        return False
    is_notebook = naming.extension(name) in notebooks.EXTENSIONS
    return bool(naming.candidates(name)) or is_notebook or is_zip_or_tar(entry)


def opens(entry: DirEntry) -> bool:
    return isinstance(entry, Folder) or is_zip_or_tar(entry)


def inside(entry: DirEntry, allowance: Allowance) -> list[DirEntry]:
    if not isinstance(entry, File):
        return entry.entries() if isinstance(entry, Folder) else []
    entries = unpack(entry, allowance)
    for inner in entries:
        if isinstance(inner, Barred) and inner.name == UNREAD:  # who is missing cannot be known
            raise UnreadableError(inner.reason)
    return entries


def without_clutter(entries: Sequence[DirEntry]) -> tuple[list[DirEntry], list[LeftOut]]:
    """Set apart what cannot be a student. "build" and "test" can."""
    kept, left_out = [], []
    for entry in entries:
        if reason := _why_no_student(entry):
            left_out.append(LeftOut(entry.name, reason))
        else:
            kept.append(entry)
    return kept, left_out


def _why_no_student(entry: DirEntry) -> str | None:
    if clutter.is_system_file(entry.name):
        return clutter.SYSTEM
    if clutter.is_ours(entry.name):
        return "detector's own"
    if isinstance(entry, File):
        hidden = entry.name.startswith(".") and not naming.candidates(entry.name)
        return "not a submission" if hidden or clutter.is_paperwork(entry.name) else None
    return clutter.folder_reason(entry.name) or (clutter.REPORT if is_report(entry) else None)


def is_report(entry: DirEntry) -> bool:
    """A student's folder with a report's marker in it is still a student, and is listed."""
    if not isinstance(entry, Folder) or not entry.holds(clutter.REPORT_MARKER):
        return False
    return not holds_work(entry, web=False)
