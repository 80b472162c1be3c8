"""Recognise a download by its entries' names, and say whose each one is."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from unicodedata import normalize

from detector.errors import UnreadableError
from detector.intake.clutter import is_system_file
from detector.intake.folders import DirEntry, Folder, place_at_path
from detector.intake.platforms.field_checks import Fields
from detector.intake.platforms.layouts import LAYOUTS, Layout
from detector.intake.platforms.text_boxes import extract_text_boxes
from detector.intake.platforms.times import parse_time
from detector.intake.students import Attempt, Download, Student, handed_in_entries, plain_student
from detector.model.submissions import LeftOut, Person

INDEX = "the platform's own file"
_LINK = "a web address, which is not followed"
_LONGEST_NAME = 400  # no platform's are longer, and a zip's can be long enough to stall a pattern
_SAMPLED = 50


def recognise_by_names(folder: str, entries: Sequence[DirEntry]) -> Download | None:
    """Return the download if at least half of the entries fit one platform's layout, or None."""
    sample = entries[:: len(entries) // _SAMPLED + 1]
    # Every layout has one of these, so that a plain class need not compile the patterns: 4 ms.
    if not any(sign in entry.name for entry in sample for sign in "_- ("):
        return None
    for layout in LAYOUTS:
        fits = _compile_matcher(layout.pattern)
        if not any(fits(entry.name) for top in sample for entry in _flatten(top, layout)):
            continue
        work = [entry for entry in entries if entry.name not in layout.index_files]
        inner = [entry for top in work for entry in _flatten(top, layout)]
        named = [(entry, match.groupdict("")) for entry in inner if (match := fits(entry.name))]
        named = named and layout.refine(folder, named)
        if not named or len(named) * 2 < len(inner):
            continue
        students = [_make_student(layout, entry, fields) for entry, fields in named]
        doubtful = layout.needs_two and len({student.key for student in students}) < 2
        claimed = {entry.name for entry, _ in named}
        tops = {name.partition("/")[0] for name in claimed}
        rest = [entry for entry in work if entry.name not in tops]
        rest += [e for e in inner if e.name not in claimed and e.name.partition("/")[0] in tops]
        students += [plain_student(entry, entry.name) for entry in rest]
        index = [LeftOut(e.name, INDEX) for e in entries if e.name in layout.index_files]
        return Download(layout.platform, tuple(students), tuple(index), doubtful)
    return None


@cache
def _compile_matcher(pattern: str) -> Callable[[str], re.Match[str] | None]:
    """Return a function that matches a whole name against the pattern, unless it is too long."""
    return re.compile(rf"(?![\s\S]{{{_LONGEST_NAME}}})(?:{pattern})").fullmatch


def _flatten(entry: DirEntry, layout: Layout) -> Iterator[DirEntry]:
    """Yield the entry or, if the layout opens such folders, its contents as FOLDER/ENTRY."""
    inside: list[DirEntry] = []
    if isinstance(entry, Folder) and layout.opens and _compile_matcher(layout.opens)(entry.name):
        with suppress(UnreadableError):  # then it stays whole, and its walk reports the fault
            inside = [e for e in entry.entries() if not is_system_file(e.name)]
    for inner in inside:
        yield from _flatten(replace(inner, name=f"{entry.name}/{inner.name}"), layout)
    if not inside:
        yield entry


def _make_student(layout: Layout, entry: DirEntry, fields: Fields) -> Student:
    """Return the student of one entry, from the fields in its name."""
    id = layout.id.format_map(fields).strip("_")
    person = Person(*(fields.get(group, "") for group in ("name", "number", "email", "login")))
    people = (person,) if person != Person() else ()
    key = person.number or normalize("NFC", id)  # a Mac unpacks accents as separate marks
    student = Student(f"{layout.platform} {key}", id, (), person.name, people)
    attempt = Attempt((), parse_time(fields.get("time", "")), int(fields.get("serial", 0)))
    if fields.get("link"):
        return replace(student, left_out=(LeftOut(entry.name, _LINK, may_be_work=True),))
    if fields.get("receipt"):
        return replace(student, attempts=(attempt,), left_out=(LeftOut(entry.name, INDEX),))
    if fields.get("typed"):
        entries = extract_text_boxes(entry)
    else:
        entries = (
            (place_at_path(fields["file"], entry),)
            if fields.get("file")
            else handed_in_entries(entry)
        )
    return replace(student, attempts=(replace(attempt, entries=entries),))
