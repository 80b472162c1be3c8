"""Marks files, which the report saves and `--marks` reads back. docs/marks.md has the format.

Merging is left to the report's script, which also has the marks that are only in the browser.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest
from pathlib import Path
from typing import Any

from detector.errors import DetectorError
from detector.results import COMPARED, Results

FORMAT = "detector-marks"
FORMAT_VERSION = 1
_DECISIONS = ("confirmed", "dismissed", "unsure", "")
_SAMPLE = 64


@dataclass(frozen=True)
class Mark:
    students: tuple[str, ...]
    versions: tuple[str, ...]  # of each student's work, when the mark was made
    decision: str  # empty when it was taken back, or there is only a note
    note: str
    reviewer: str  # a random id for each browser
    by: str  # the name that the reviewer gave, if any
    time: str


@dataclass(frozen=True)
class MarksFile:
    assignment: str
    sample: tuple[str, ...]  # versions that tell the assignment, whose name is often "submissions"
    pseudonyms: str  # the id of the key, in an anonymized report
    marks: tuple[Mark, ...] = ()
    format: str = FORMAT
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class Review:
    """What a report needs in order to keep marks."""

    versions: Mapping[str, str]  # by id
    file: MarksFile


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value


def _texts(values: object) -> tuple[str, ...]:
    if not isinstance(values, list):
        raise TypeError
    return tuple(map(_text, values))


def _mark(fields: Any) -> Mark:
    mark = Mark(
        _texts(fields["students"]),
        _texts(fields["versions"]),
        *(_text(fields[name]) for name in ("decision", "note", "reviewer", "by", "time")),
    )
    if mark.decision not in _DECISIONS or not 2 <= len(mark.students) == len(mark.versions):
        raise ValueError
    return mark


def read_marks(path: Path) -> MarksFile:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] != FORMAT:
            raise ValueError
        if content["format_version"] > FORMAT_VERSION:
            raise DetectorError(f"{path} was saved by a newer detector; upgrade to read it")
        return MarksFile(
            _text(content["assignment"]),
            _texts(content["sample"]),
            _text(content["pseudonyms"]),
            tuple(map(_mark, content["marks"])),
        )
    except OSError as error:
        raise DetectorError(f"cannot read {path}: {error.strerror}") from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise DetectorError(f"{path} is not a marks file saved from a report") from error


def versions_of(results: Results, hashes: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """A version changes with a work's content, and not with its id or its files' names."""
    return {
        id: sha256("".join(sorted(hashes[id])).encode()).hexdigest()[:12]
        for id, entry in results.entries.items()
        if entry.status == COMPARED
    }


def review_of(
    results: Results, versions: Mapping[str, str], pseudonyms: str, saved: Mapping[Path, MarksFile]
) -> Review:
    current = {v for id, v in versions.items() if not results.entries[id].submission.term}
    for path, file in saved.items():
        if file.pseudonyms != pseudonyms:
            raise DetectorError(
                f"{path} was saved from an anonymized report; scan with --anonymize and its key"
            )
        shared = len(current.intersection(file.sample))
        if not shared or 4 * shared < min(len(current), len(file.sample)):
            raise DetectorError(
                f"{path} holds marks for other work than this (an assignment"
                f" called {file.assignment!r})"
            )
    marks = tuple(dict.fromkeys(mark for file in saved.values() for mark in file.marks))
    sample = tuple(nsmallest(_SAMPLE, current))
    return Review(versions, MarksFile(results.name, sample, pseudonyms, marks))
