"""The key to an anonymized report, which is kept beside its folder and never in it."""

import secrets
from pathlib import Path

from msgspec import Struct

from detector.model.settings import Settings, absolute
from detector.model.submissions import LeftOut, Person
from detector.support.schemas import encoded, read_document
from detector.support.writing import write_file

_FORMAT = "detector-key"
_FORMAT_VERSION = 1
COURSE_MARKER = ".detector-course"


class KeyedStudent(Struct):
    pseudonym: str
    name: str
    people: tuple[Person, ...]
    status: str
    term: str = ""


class HiddenScan(Struct):
    """What the report hides about the latest scan."""

    settings: Settings = Settings(())
    notes: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


class Key(Struct, kw_only=True):
    format: str = _FORMAT
    format_version: int = _FORMAT_VERSION
    id: str  # random; the report and its marks carry it
    students: dict[str, KeyedStudent]  # by real id, with those of earlier scans
    scan: HiddenScan

    def __post_init__(self) -> None:
        if len(set(self.pseudonyms().values())) < len(self.students):
            raise ValueError("two students have one pseudonym")

    def pseudonyms(self) -> dict[str, str]:
        return {id: student.pseudonym for id, student in self.students.items()}


def key_path(folder: Path) -> Path:
    """A course's folder is mailed whole, so the keys to its assignments lie beside that."""
    parent, name = absolute(folder).parent, f"{absolute(folder).name}-key.json"
    is_course = (parent / COURSE_MARKER).exists()
    return parent.with_name(f"{parent.name}-keys") / name if is_course else parent / name


def read_key(path: Path) -> Key:
    """A new, empty key if there is none yet."""
    if not path.exists():
        return Key(id=secrets.token_hex(8), students={}, scan=HiddenScan())
    fault = "is not a key to pseudonyms; move it, or use -o"
    return read_document(path, Key, _FORMAT, _FORMAT_VERSION, fault)


def write_key(key: Key, path: Path) -> None:
    write_file(encoded(key, indent=1), path, private=True)
