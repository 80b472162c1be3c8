"""What lies in a term's folder, and what it is called."""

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


def check_term(folder: Path) -> None:
    if folder.is_file() or (folder / clutter.REPORT_MARKER).exists():
        what = "a file" if folder.is_file() else "a report"
        raise DetectorError(f"{folder} is {what}; give the folder that holds the term's downloads")


def name_of(entry: Path) -> str:
    name = repair_name(entry.name)
    if entry.is_dir():
        return name
    return (PACKED.sub("", name) if PACKED.search(name) else Path(name).stem) or name


def is_packed_or_folder(entry: Path) -> bool:
    """Any other file can hold no class."""
    return entry.is_dir() or bool(PACKED.search(entry.name))


def natural_order(name: str) -> list[str | int]:
    """hw2 comes before hw10."""
    return [int(part) if n % 2 else part for n, part in enumerate(split(r"(\d+)", name.casefold()))]


def entries_of(folder: Path) -> list[Path]:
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
