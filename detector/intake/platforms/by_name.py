"""Recognise a download by its entries' names, and say whose each one is."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from unicodedata import normalize

from detector.errors import UnreadableError
from detector.intake.clutter import is_system_file
from detector.intake.folders import DirEntry, File, Folder, place_at_path
from detector.intake.platforms.field_checks import Fields
from detector.intake.platforms.layouts import LAYOUTS, Layout
from detector.intake.platforms.text_boxes import extract_text_boxes
from detector.intake.platforms.times import parse_time
from detector.intake.spreadsheets import read_table
from detector.intake.students import Attempt, Download, Student, handed_in_entries, plain_student
from detector.model.submissions import LeftOut, Person
from detector.support import limits

INDEX = "the platform's own file"
_LINK = "a web address, which is not followed"
_LONGEST_NAME = 400  # no platform's are longer, and a zip's can be long enough to stall a pattern
_SAMPLED = 50
_MEMBER = re.compile(r"([^;()\n]{1,200})\(([^()\n]{1,200})\)")  # Sakai's "Lee, Ann(alee); ..."
_LONGEST_MEMBER_LIST = 10_000


def recognise_by_names(folder: str, entries: Sequence[DirEntry]) -> Download | None:
    """Return the download if at least half of the entries fit one platform's layout, or None."""
    sample = entries[:: len(entries) // _SAMPLED + 1]
    # Every layout has one of these, so that a plain class need not compile the patterns: 4 ms.
    if not any(sign in entry.name for entry in sample for sign in "_- ("):
        return None
    for layout in LAYOUTS:
        fits = _compile_matcher(layout.pattern)
        may_fit = any(fits(entry.name) for top in sample for entry in _flatten(top, layout))
        if may_fit and (download := _read_layout(layout, folder, entries)):
            return download
    return None


def _read_layout(layout: Layout, folder: str, entries: Sequence[DirEntry]) -> Download | None:
    """Return the entries as a download in this layout, or None if under half of them fit it."""
    fits, is_index = _compile_matcher(layout.pattern), _compile_matcher(layout.index_files)
    index = [entry for entry in entries if is_index(entry.name) and not fits(entry.name)]
    work = [entry for entry in entries if entry not in index]
    inner = [entry for top in work for entry in _flatten(top, layout)]
    named = [(entry, match.groupdict("")) for entry in inner if (match := fits(entry.name))]
    named = named and layout.refine(folder, named)
    if not named or len(named) * 2 < len(inner):
        return None
    if "upload" in named[0][1]:
        times = _read_upload_times(index)
        named = [(entry, {**f, "time": times.get(f["upload"], "")}) for entry, f in named]
    students = [_make_student(layout, entry, fields) for entry, fields in named]
    doubtful = layout.needs_two and len({student.key for student in students}) < 2
    claimed = {entry.name for entry, _ in named}
    tops = {name.partition("/")[0] for name in claimed}
    rest = [entry for entry in work if entry.name not in tops]
    rest += [e for e in inner if e.name not in claimed and e.name.partition("/")[0] in tops]
    students += [plain_student(entry, entry.name) for entry in rest]
    left_out = tuple(LeftOut(entry.name, INDEX) for entry in index)
    return Download(layout.platform, tuple(students), left_out, doubtful)


def _read_upload_times(tables: Sequence[DirEntry]) -> dict[str, str]:
    """Return each upload's time by its id, from PrairieLearn's tables of submissions."""
    times: dict[str, str] = {}
    for table in tables:
        if isinstance(table, File) and table.size <= limits.INDEX_BYTES:
            with suppress(UnreadableError, ValueError):  # then only the times are missing
                header, *rows = read_table(table.read())
                id, date = map(header.headings().index, ("submissionid", "submissiondate"))
                times |= {row.cell(id): row.cell(date) for row in rows}
    return times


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
    people: tuple[Person, ...] = (person,) if person != Person() else ()
    if "members" in fields:
        members = _MEMBER.findall(fields["members"][:_LONGEST_MEMBER_LIST])
        people = tuple(Person(name.strip(" ,"), login=login) for name, login in members)
    # A Mac unpacks accents as separate marks.
    key = fields.get("key") or person.number or normalize("NFC", id)
    student = Student(f"{layout.platform} {key}", id, (), person.name, people)
    attempt = Attempt(
        (),
        parse_time(fields.get("time", "")),
        int(fields.get("serial", 0)),
        label=fields.get("attempt", ""),
        is_one_question="question" in fields,
    )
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
