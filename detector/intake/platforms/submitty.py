"""Submitty's download: a folder for each student, with a numbered folder for each version."""

import json
from collections.abc import Sequence
from datetime import datetime

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, Folder
from detector.intake.platforms.by_name import INDEX
from detector.intake.platforms.field_checks import read_receipt
from detector.intake.platforms.times import parse_time
from detector.intake.students import Attempt, Download, Student, handed_in_entries, plain_student
from detector.model.submissions import LeftOut, Person

_SETTINGS = "user_assignment_settings.json"
_SAMPLED = 9  # entries; every student's folder has the settings, so few need a look


def recognise_submitty(entries: Sequence[DirEntry]) -> Download | None:
    """Return the download if most entries are folders with Submitty's settings file, or None."""
    sample = entries[:: len(entries) // _SAMPLED + 1]
    if 2 * sum(map(_has_settings, sample)) <= len(sample):
        return None
    return Download("Submitty", tuple(map(_read_student, entries)))


def _has_settings(entry: DirEntry) -> bool:
    """Return whether the entry is a folder with Submitty's settings file in it."""
    return isinstance(entry, Folder) and entry.holds(_SETTINGS)


def _read_student(entry: DirEntry) -> Student:
    """Return the student of a folder with their versions, or a plain one if it has none."""
    try:
        inner = {e.name: e for e in entry.entries()} if isinstance(entry, Folder) else {}
    except UnreadableError:  # its walk meets the same fault, and reports it
        inner = {}
    versions = {int(name): e for name, e in inner.items() if name.isdecimal() and len(name) < 9}
    if not versions or _SETTINGS not in inner:
        return plain_student(entry, entry.name)
    active, times = _parse_settings(read_receipt(inner.pop(_SETTINGS)))
    attempts = [
        Attempt(
            handed_in_entries(versions[number]),
            times.get(number),
            number,
            label=f"version {number}",
            is_whole=True,
            is_active=number == active,
        )
        for number in sorted(versions, reverse=True)
    ]
    rest = [name for name in inner if not name.isdecimal()]
    left_out = [LeftOut(name, "beside the numbered versions", may_be_work=True) for name in rest]
    return Student(
        f"Submitty {entry.name}",
        entry.name,
        tuple(attempts),
        people=(Person(login=entry.name),),
        left_out=(LeftOut(_SETTINGS, INDEX), *left_out),
    )


def _parse_settings(text: str) -> tuple[int | None, dict[int, datetime | None]]:
    """Return the number of the active version and each version's time; neither if damaged."""
    try:
        settings = json.loads(text)
        # Choosing a version for grading adds a row too, so the first of each is its upload.
        history = reversed(settings.get("history", ()))
        times = {int(row["version"]): parse_time(row.get("time", "")) for row in history}
        return int(settings["active_version"]), times
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return None, {}
