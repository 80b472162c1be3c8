"""The entries of a term's folder and of a course's output, and what they are called."""

from pathlib import Path
from re import split

from detector.courses.settings_file import SETTINGS_FILE
from detector.errors import DetectorError
from detector.intake import clutter
from detector.intake.folders import repair_name
from detector.parse.languages.naming import PACKED

OUTPUT = "detector-course"
MARKS = "detector-marks"
UPLOADS = "detector-uploads"
ARCHIVE = "detector-archive.sqlite"
OWN_ENTRIES = (SETTINGS_FILE, OUTPUT, f"{OUTPUT}-keys", MARKS, UPLOADS, ARCHIVE)

STUDENT_PAGES = "_students"
COURSE_FILE = "course.json"
# What a course's output holds beside its assignments' folders, and what would make it a scan's.
_TAKEN_IN_OUTPUT = (
    STUDENT_PAGES,
    COURSE_FILE,
    "index.html",
    "cases.csv",
    "pairs.csv",
    "students.csv",
    "unlinked.csv",
    "decisions.csv",
    "results.json",
)


def check_term(folder: Path) -> None:
    """Raise if a path is a file or a report, and so cannot be a term's folder."""
    if folder.is_file() or (folder / clutter.REPORT_MARKER).exists():
        what = "a file" if folder.is_file() else "a report"
        raise DetectorError(f"{folder} is {what}; give the folder that holds the term's downloads")


def name_assignment(entry: Path) -> str:
    """Return the name of the assignment that a folder or file stands for: hw1 for hw1.tar.gz."""
    name = repair_name(entry.name)
    if entry.is_dir():
        return name
    return (PACKED.sub("", name) if PACKED.search(name) else Path(name).stem) or name


def name_report_folder(assignment: str) -> str:
    """Return the name of an assignment's folder in a course's output.

    It is the assignment's own, with "_" added if the output needs that name for itself.
    """
    is_taken = assignment.casefold().rstrip("_") in _TAKEN_IN_OUTPUT
    return f"{assignment}_" if is_taken else assignment


def is_packed_or_folder(entry: Path) -> bool:
    """Return whether an entry is a folder or an archive, and so could hold a class."""
    return entry.is_dir() or bool(PACKED.search(entry.name))


def make_natural_key(name: str) -> list[str | int]:
    """Return a sort key by which hw2 comes before hw10."""
    return [int(part) if n % 2 else part for n, part in enumerate(split(r"(\d+)", name.casefold()))]


def list_entries(folder: Path) -> list[Path]:
    """Return a folder's entries, sorted, without hidden ones, system files and detector's own."""
    try:
        return sorted(
            entry
            for entry in folder.iterdir()
            if not entry.name.startswith(".")
            and entry.name not in OWN_ENTRIES
            and not clutter.is_system_file(entry.name)
            and not clutter.folder_reason(entry.name)
        )
    except OSError as error:
        raise DetectorError(f"cannot read {folder}: {error.strerror}") from error
