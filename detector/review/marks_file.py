"""Marks files, which the report saves and `--marks` reads back. See docs/formats.md."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from detector.errors import DetectorError
from detector.support.schemas import decode_json, encode_json, read_document

_FORMAT = "detector-marks"
_FORMAT_VERSION = 3
_FAULT = "is not a marks file saved from a report"


class MarksError(DetectorError):
    """A marks file cannot be read, or is not for this scan."""


@dataclass(frozen=True)
class MarkedWork:
    """What finds a student again after their id has changed, and what the reviewer saw."""

    name: str = ""
    term: str = ""
    signs: tuple[str, ...] = ()  # numbers, addresses and logins
    alias: str = ""  # the name, or else the id without its extension
    files: tuple[str, ...] = ()  # short hashes
    tokens: int = 0  # how much of them counted


@dataclass(frozen=True)
class Mark:
    """One reviewer's decision or note on a pair, a case or a question."""

    students: tuple[str, ...]
    versions: tuple[str, ...]  # of each student's work, when the decision was made
    decision: Literal["confirmed", "dismissed", "unsure", ""]  # empty: taken back, or only a note
    note: str
    reviewer: str  # a random id for each browser
    by: str  # the name that the reviewer gave, if any
    time: str  # of the decision
    edited: str = ""  # when the note or the signature last changed
    settles: bool = False
    works: tuple[MarkedWork, ...] = ()  # one for each student; version 1 has none
    # The pairs that the reviewer was shown, by place in `students`. None before version 3.
    links: tuple[tuple[int, int], ...] | None = None
    parts: tuple[str, ...] = ()  # that it is about; empty for all
    sketch: tuple[int, ...] = ()  # of the text, if it answers a question
    apart: tuple[tuple[int, int], ...] = ()  # version 2: its students' pairs that were not flagged
    drafts: tuple[str, ...] = ()  # for each of its links that drafts flagged, a short hash of them

    def __post_init__(self) -> None:
        size, fewest = len(self.students), 1 if self.sketch else 2
        if size < fewest or len(self.versions) != size or len(self.works) not in (0, size):
            raise ValueError("a mark is on two or more students, each with a version")
        pairs = (*(self.links or ()), *self.apart)
        if not all(0 <= place < size for places in pairs for place in places):
            raise ValueError("a pair of the mark is not among its students")

    @property
    def scope(self) -> tuple[object, ...]:
        """What tells apart one reviewer's marks on the same students. Within it, the last counts.

        A settlement stands beside the settler's own mark. Before version 3 it took its place.
        """
        return self.parts, self.sketch, self.settles and self.links is not None


@dataclass(frozen=True)
class MarksFile:
    """Some marks, with what tells the assignment that they were made on."""

    assignment: str
    sample: tuple[str, ...]  # versions that tell the assignment, whose name is often "submissions"
    pseudonyms: str  # the id of the key, in an anonymized report
    marks: tuple[Mark, ...]
    selection: str = ""  # stands for the options that chose the files
    file_sample: tuple[str, ...] = ()  # tells the assignment under another selection
    format: str = _FORMAT
    format_version: int = _FORMAT_VERSION


def read_marks(path: Path) -> MarksFile:
    """Return the marks in a file; raise MarksError if it is no marks file."""
    try:
        return read_document(path, MarksFile, _FORMAT, _FORMAT_VERSION, _FAULT)
    except DetectorError as error:
        raise MarksError(str(error)) from error


def parse_marks(data: bytes, source: str) -> MarksFile:
    """Return the marks in uploaded bytes; raise MarksError, naming `source`, if they hold none."""
    try:
        file = decode_json(data, MarksFile)
    except (ValueError, RecursionError) as error:
        raise MarksError(f"{source} {_FAULT}") from error
    if file.format != _FORMAT:
        raise MarksError(f"{source} {_FAULT}")
    if file.format_version > _FORMAT_VERSION:
        raise MarksError(f"{source} was written by a newer detector; upgrade to read it")
    return file


def encode_marks(file: MarksFile) -> str:
    """Return the text of a marks file."""
    return encode_json(file, indent=1)
