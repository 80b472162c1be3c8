"""The key to an anonymized report, which is kept beside its folder and never in it."""

import secrets
from pathlib import Path

from msgspec import Struct

from detector.model.settings import Settings, make_absolute
from detector.model.signatures import HeaderLine
from detector.model.submissions import LeftOut, Person
from detector.support.schemas import encode_json, read_document
from detector.support.writing import write_file

_FORMAT = "detector-key"
_FORMAT_VERSION = 1
APPLIED_MARKS = ".detector-marks.json"  # in a scan's folder: the marks that it was given
COURSE_MARKER = ".detector-course"


class KeyedStudent(Struct):
    """Who is behind one pseudonym."""

    pseudonym: str
    name: str
    people: tuple[Person, ...]
    status: str
    term: str = ""
    header: tuple[HeaderLine, ...] = ()  # from which a course learns how the student signs


class HiddenNote(Struct, frozen=True):
    """A reviewer's note in which the report masks something."""

    students: tuple[str, ...]  # the pseudonyms of its mark, sorted
    parts: tuple[str, ...]  # that its mark is about
    reviewer: str
    masked: str
    written: str


class HiddenScan(Struct):
    """What the report hides about the latest scan."""

    settings: Settings = Settings(())
    notes: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


class Key(Struct, kw_only=True):
    """The key file: each student's pseudonym, and what else the report hides."""

    format: str = _FORMAT
    format_version: int = _FORMAT_VERSION
    id: str  # random; the report and its marks carry it
    students: dict[str, KeyedStudent]  # by real id, with those of earlier scans
    scan: HiddenScan
    notes: list[HiddenNote] = []  # of every scan, the oldest first

    def __post_init__(self) -> None:
        if len(set(self.pseudonyms().values())) < len(self.students):
            raise ValueError("two students have one pseudonym")

    def pseudonyms(self) -> dict[str, str]:
        """Return each student's pseudonym, by real id."""
        return {id: student.pseudonym for id, student in self.students.items()}


def locate_key(folder: Path) -> Path:
    """Return the path of the key to a report's folder, whether or not there is one.

    A course's folder is mailed whole, so the keys to its assignments lie beside that.
    """
    parent, name = make_absolute(folder).parent, f"{make_absolute(folder).name}-key.json"
    is_course = (parent / COURSE_MARKER).exists()
    return parent.with_name(f"{parent.name}-keys") / name if is_course else parent / name


def read_key(path: Path) -> Key:
    """Return the key in a file, or a new, empty key if there is no such file."""
    if not path.exists():
        return Key(id=secrets.token_hex(8), students={}, scan=HiddenScan())
    fault = "is not a key to pseudonyms; move it, or use -o"
    return read_document(path, Key, _FORMAT, _FORMAT_VERSION, fault)


def write_key(key: Key, path: Path) -> None:
    """Write a key to a file that only its owner can read."""
    write_file(encode_json(key, indent=1), path, private=True)
