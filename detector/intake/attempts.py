"""In a layout that no platform explains, find the entries that are one student's attempts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import filterfalse
from operator import is_not
from typing import NamedTuple

from detector.intake.names import is_placeholder, is_task_name, list_names, without_extension
from detector.intake.platforms.times import parse_time
from detector.intake.versions import drop_repeated_files, lines_of, mostly_in
from detector.model.submissions import JOINED, LeftOut, SourceFile, Submission
from detector.parse.languages.naming import extension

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
_BARE_NUMBER = re.compile(r"[-_. ](\d{1,2}|1\d{9}(?:\d{3})?)(?=$|[-_. ]\D*$)")  # or a Unix time
_NEARLY_THE_SAME = 0.6  # of the smaller one's lines; an attempt mends some and adds others
_GOOD_SHARE = 1 / 4  # of the students; if so many have attempts, the layout has them
_EARLIEST_TIME = 10**9
_FEWEST_STUDENTS = 3  # from which to tell what a class has in common
_SAMPLED = 12
_LONGEST_NAME = 255  # on any disk; one in a zip can be long enough to stall a pattern
_PACKED_DOCUMENTS = (".docx", ".pdf")


class _Entry(NamedTuple):
    order: tuple[datetime, int, int, int]  # then its section; then ann/ before ann.zip
    stem: str  # without its marks
    work: Submission
    is_typed: bool  # it has a mark that a person chose, not a browser or a clock


def join_attempts(
    submissions: Sequence[Submission], sections: Sequence[str]
) -> tuple[list[Submission], list[str]]:
    """The class with each student's work under one of their ids, and sentences for the summary.

    An id may start with one of the `sections`, where two of them have an entry of its name.
    """
    unknown = [work for work in submissions if work.files and not work.people]
    stems = {work.id.lower().rpartition(".")[0] or work.id.lower() for work in unknown}
    if len(stems) == len(unknown) and all(map(str.isalnum, stems)):  # so none of them has a mark
        return list(submissions), []
    marked = [_unmarked(work, sections) for work in unknown]
    groups = _by_student(marked)
    given = _given_lines(marked) if groups else set()
    sets = [same for entries in groups if len(same := _latest_and_alike(entries, given)) > 1]
    is_layout = len(sets) >= max(2, _GOOD_SHARE * (len(marked) - sum(len(s) - 1 for s in sets)))
    changed: dict[str, Submission] = {}
    joined, partners = [], []
    for same in sets:
        works = [entry.work for entry in same]
        unmarked = [work.id for work in works if without_extension(work.id) == same[0].stem]
        id = min(unmarked, key=len, default=works[0].id)
        names = " + ".join(work.id for work in reversed(works))
        is_identical = len({tuple(file.data for file in work.files) for work in works}) == 1
        if is_layout or is_identical or not any(entry.is_typed for entry in same):
            changed |= {w.id: _stand_in(w.id, id) for w in works} | {id: _as_one(id, works)}
            joined.append(names)
        else:  # a stray "v2" need not replace anything, so no work is dropped on that guess
            changed |= {work.id: replace(work, team=id) for work in works}
            partners.append(names)
    told = {
        "attempts, by their names and their likeness": joined,
        "versions, which are all compared but never flagged with each other": partners,
    }
    notes = [
        f"Taken as one student's {what}: {list_names(own)}." for what, own in told.items() if own
    ]
    return [changed.get(work.id, work) for work in submissions], notes


def _latest_and_alike(entries: Sequence[_Entry], given: set[bytes]) -> list[_Entry]:
    latest, *earlier = sorted(entries, key=lambda entry: entry.order, reverse=True)
    same = [latest]
    for entry in earlier:
        if any(_nearly_the_same(entry.work, later.work, given) for later in same[-2:]):
            same.append(entry)
    return same


def _by_student(marked: Sequence[_Entry]) -> list[list[_Entry]]:
    """Entries whose names differ by marks alone, where the rest of the name can be a person's."""
    unnumbered = list(map(_unnumbered, marked))
    numbered = _grouped(unnumbered)
    # Everyone has a first attempt. Without that sign, wang_2 and wang_3 are two students.
    firsts = [min(entry.order[1] for entry in own) for own in numbered]
    are_attempts = (
        2 * sum(map(is_not, marked, unnumbered)) > len(marked)
        and 2 * sum(first <= 1 or first > _EARLIEST_TIME for first in firsts) > len(firsts)
        # More students than attempts of each, which a_1 to a_30 and b_1 to b_30 are not.
        and len(numbered) > max(_FEWEST_STUDENTS - 1, len(marked) / len(numbered))
    )
    groups = numbered if are_attempts else _grouped(marked)
    return [
        own
        for own in groups
        if 1 < len(own) <= max(2, len(marked) / 2) and not _is_no_name(own[0].stem)
    ]


def _grouped(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.stem.lower()].append(entry)
    return list(groups.values())


def _unmarked(work: Submission, sections: Sequence[str]) -> _Entry:
    name = without_extension(work.id)
    section, _, own = name.rpartition("/")
    place = sections.index(section) + 1 if section in sections and not is_placeholder(own) else 0
    name = own if place else name
    time, serial = None, 0
    marks = list(_MARK.finditer(name[:_LONGEST_NAME]))
    for mark in marks:
        time = time or parse_time(re.sub(r"[_.h]", "-", mark["time"] or ""))
        serial += int(mark["copy"] or mark["serial"] or bool(mark["word"]))
    stem = (
        _MARK.sub("", name[:_LONGEST_NAME]).strip("-_ ") + name[_LONGEST_NAME:] if marks else name
    )
    is_typed = any(mark["serial"] or mark["word"] for mark in marks)
    return _Entry((time or datetime.min, serial, place, -len(work.id)), stem, work, is_typed)


def _unnumbered(entry: _Entry) -> _Entry:
    if not (number := _BARE_NUMBER.search(entry.stem[:_LONGEST_NAME])):
        return entry
    stem = entry.stem[: number.start()] + entry.stem[number.end() :]
    order = (entry.order[0], int(number[1]), *entry.order[2:])
    return _Entry(order, stem, entry.work, entry.is_typed or order[1] < _EARLIEST_TIME)


def _is_no_name(stem: str) -> bool:
    """A browser calls different students' files main.py, main (1).py and main (2).py."""
    return not stem or is_task_name(stem) or (is_placeholder(stem) and not re.search(r"\d", stem))


def _given_lines(marked: Sequence[_Entry]) -> set[bytes]:
    """What most students have. Answers to two questions may share that much, and no more."""
    sample = _grouped(list(map(_unnumbered, marked)))[:_SAMPLED]
    holders = Counter(line for own in sample for line in _lines(own[0].work))
    most = max(_FEWEST_STUDENTS - 1, len(sample) * 2 / 3)
    return {line for line, count in holders.items() if count > most}


def _lines(work: Submission) -> set[bytes]:
    return lines_of(filterfalse(_is_packed, work.files))


def _nearly_the_same(one: Submission, other: Submission, given: set[bytes]) -> bool:
    if all(map(_is_packed, (*one.files, *other.files))):  # which have no lines to compare
        sizes = sorted(sum(len(file.data) for file in work.files) for work in (one, other))
        return sizes[0] >= _NEARLY_THE_SAME * sizes[1]
    ours, theirs = _lines(one) - given, _lines(other) - given
    return ours == theirs or (
        len(ours & theirs) >= _NEARLY_THE_SAME * min(len(ours), len(theirs)) > 0
    )


def _is_packed(file: SourceFile) -> bool:
    return extension(file.path) in _PACKED_DOCUMENTS


def _stand_in(id: str, joined_to: str) -> Submission:
    """A partner, so that any of the student's ids finds their work, as in a teams file."""
    return Submission(id, (), (LeftOut(id, JOINED, may_be_work=True),), team=joined_to)


def _as_one(id: str, attempts: Sequence[Submission]) -> Submission:
    """The latest attempt, with the earlier files that it has nothing like."""
    latest, *earlier = attempts
    files, left_out = list(latest.files), list(latest.left_out)
    for work in earlier:
        lines, paths = lines_of(files), {file.path for file in files}
        for file in work.files:
            if file.path in paths or len(work.files) == 1 or mostly_in(file, lines):
                where = file.path if file.path.startswith(work.id) else f"{work.id}/{file.path}"
                left_out.append(LeftOut(where, "taken for an earlier version"))
            else:
                files.append(file)
        left_out += [item for item in work.left_out if item not in latest.left_out]
    files = drop_repeated_files(files, left_out)
    return replace(latest, id=id, team=id, files=tuple(files), left_out=tuple(left_out))
