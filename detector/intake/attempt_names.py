"""Which entries of a plain folder have names that could be one student's attempts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from detector.intake.names import is_placeholder, is_task_name, without_extension
from detector.intake.platforms.times import parse_time
from detector.model.submissions import Submission

_DAY = r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d"
_HOUR = r"[ T_-]{1,3}\d\d(?:[-_.:h]?\d\d){1,2}Z?"
_MARK = re.compile(
    # A day alone needs its separators: 20261003 may be a student number.
    rf"[\W_]{{0,5}}(?:(?<!\d)(?P<time>{_DAY}(?:{_HOUR}|(?<=[-_.]\d\d)))(?!\d)"
    r"|\((?P<copy>\d{1,2})\)"
    r"|(?<=[\W_])(?:attempt|try|version|ver|v|rev|resubmission|upload)[\W_]?(?P<serial>\d{1,3})(?!\d)"
    r"|(?<=[\W_])(?P<word>copy|final|late|resubmission|resubmit(?:ted)?|fixed|副本)(?![^\W_]))",
    re.IGNORECASE,
)
_NUMBER_BEFORE = re.compile(r"^#?(\d{1,12})[-_. ]+")
_NUMBER_AFTER = re.compile(r"[-_. ](\d{1,2}|1\d{9}(?:\d{3})?)(?=$|[-_. ]\D*$)")  # or a Unix time
_EARLIEST_UNIX_TIME = 10**9
_FEWEST_STUDENTS = 3  # from which to tell how a class names its entries
_LONGEST_NAME = 255  # on any disk; one in a zip can be long enough to stall a pattern


@dataclass(frozen=True, slots=True)
class NamedWork:
    """A submission, and what its name says of whose it is and which attempt."""

    work: Submission
    stem: str  # the name without its section and its marks
    time: datetime | None = None
    serial: int = 0
    section: int = 0  # counts from 1, in the order of the downloads
    is_renamed: bool = False  # by a person, as with "v2" or "final", and not by a browser or clock

    @property
    def order(self) -> tuple[datetime, int, int, int]:
        """Sorts one student's attempts, the earliest first. ann/ counts as later than ann.zip."""
        return self.time or datetime.min, self.serial, self.section, -len(self.work.id)


def may_have_marks(works: Sequence[Submission]) -> bool:
    """Return whether any id has more than letters, digits and an extension, or repeats another."""
    stems = {work.id.lower().rpartition(".")[0] or work.id.lower() for work in works}
    return len(stems) < len(works) or not all(map(str.isalnum, stems))


def parse_name(work: Submission, sections: Sequence[str]) -> NamedWork:
    """Return a work's name split into its stem and its marks, such as "(1)", "v2" or a time.

    An id starts with one of the `sections` where two of them have an entry of its name.
    """
    name = without_extension(work.id)
    folder, _, own = name.rpartition("/")
    section = sections.index(folder) + 1 if folder in sections else 0
    name = own if section else name
    time, serial = None, 0
    marks = list(_MARK.finditer(name[:_LONGEST_NAME]))
    for mark in marks:
        time = time or parse_time(re.sub(r"[_.h]", "-", mark["time"] or ""))
        serial += int(mark["copy"] or mark["serial"] or bool(mark["word"]))
    is_renamed = any(mark["serial"] or mark["word"] for mark in marks)
    return NamedWork(work, without_marks(name), time, serial, section, is_renamed)


def without_marks(name: str) -> str:
    """Return a name without the marks of an attempt, such as "(1)", "v2" or a time."""
    start, marks = _MARK.subn("", name[:_LONGEST_NAME])
    return start.strip("-_ ") + name[_LONGEST_NAME:] if marks else name


def group_by_number_before(entries: Sequence[NamedWork]) -> list[list[NamedWork]]:
    """Return the entries grouped by the name after a judge's serial, as in 104.ann.c.

    Return no groups unless most of the class is named so.
    """
    return _group_without_number(entries, _NUMBER_BEFORE)


def group_by_marks(entries: Sequence[NamedWork]) -> list[list[NamedWork]]:
    """Return the entries grouped by their names without marks.

    The number of ann_2 is a mark only if most of the class has one, starting at 1. Without that
    sign, wang_2 and wang_3 are two students.
    """
    groups = _group_without_number(entries, _NUMBER_AFTER)
    firsts = [min(entry.serial for entry in group) for group in groups]
    starting_at_one = sum(first <= 1 or first > _EARLIEST_UNIX_TIME for first in firsts)
    return groups if 2 * starting_at_one > len(groups) else _group_by_stem(entries)


def may_be_one_student(group: Sequence[NamedWork], class_size: int) -> bool:
    """Return whether there are several entries, under a name that can be a person's.

    A browser calls different students' files main.py, main (1).py and main (2).py.
    """
    stem = group[0].stem
    if not 1 < len(group) <= max(2, class_size / 2) or not stem or is_task_name(stem):
        return False
    return not is_placeholder(stem) or re.search(r"\d", stem) is not None


def _group_without_number(
    entries: Sequence[NamedWork], number: re.Pattern[str]
) -> list[list[NamedWork]]:
    """Return the entries grouped by their stems without a number; none unless most have one."""
    stripped, numbered = [], 0
    for entry in entries:
        if found := number.search(entry.stem[:_LONGEST_NAME]):
            numbered += 1
            stem = entry.stem[: found.start()] + entry.stem[found.end() :]
            entry = replace(entry, stem=stem, serial=int(found[1]))
        stripped.append(entry)
    if 2 * numbered <= len(entries):
        return []
    groups = _group_by_stem(stripped)
    # More students than attempts of each, which a_1 to a_30 and b_1 to b_30 are not.
    are_students = len(groups) >= _FEWEST_STUDENTS and len(groups) > len(entries) / len(groups)
    return groups if are_students else []


def _group_by_stem(entries: Sequence[NamedWork]) -> list[list[NamedWork]]:
    """Return the entries grouped by their stems, in any letter case."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.stem.lower()].append(entry)
    return list(groups.values())
