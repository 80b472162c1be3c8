"""Make one class of what lies side by side: students, sections, downloads and late work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from detector.errors import DetectorError, UnreadableError
from detector.intake.classes import Crowd, CrowdKind, kind_of
from detector.intake.folders import DirEntry
from detector.intake.notes import few
from detector.intake.opening import (
    MOST_WRAPPERS,
    inside,
    is_table,
    may_be_handed_in,
    opens,
    without_clutter,
)
from detector.intake.platforms.by_listing import by_index
from detector.intake.platforms.by_name import by_names
from detector.intake.students import PLAIN, Download, Student, merge, unrecognised
from detector.intake.unpacking import Allowance
from detector.model.submissions import LeftOut
from detector.support import limits

BESIDE = "beside the class"
_MOST_CLASSES = 40  # as sections or assignments; more folders than that are students
_NO_ONE = Download(PLAIN, ())


class SeveralAssignmentsError(DetectorError):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            f"{few(names)} look like different assignments; give one of them, or give the folder"
            " that holds them to `detector course`"
        )
        self.names = names


def recognised(folder: str, entries: Sequence[DirEntry]) -> Download | None:
    return by_index(entries) or by_names(folder, entries)


def plain(entries: Mapping[str, DirEntry]) -> Download:
    return Download(PLAIN, tuple(unrecognised(entry, id) for id, entry in entries.items()))


def gathered(entries: Mapping[str, DirEntry], *, named: bool) -> list[Download]:
    """Each entry is a student, unless they are classes. `named` ones were given by the user."""
    folders = {id: entry for id, entry in entries.items() if opens(entry)}
    are_many = len(folders) > _MOST_CLASSES
    if are_many and not named:
        return [plain(entries)]
    held = {}
    for id, entry in folders.items():
        found = opened(id, entry)
        # Each archive that is held stays open, and a process may have only so many.
        held[id] = _NO_ONE if are_many and found.layout == PLAIN else found
    held = _credible(held, named)
    has_downloads = any(found.layout != PLAIN for found in held.values())
    crowds = {id: _crowd(folders[id].name, found) for id, found in held.items()}
    kind = kind_of(list(crowds.values()))
    if kind is CrowdKind.STUDENTS:
        return [plain(entries)]
    classes = [id for id, crowd in crowds.items() if crowd.may_be_class]
    if kind is CrowdKind.ASSIGNMENTS:
        raise SeveralAssignmentsError(classes if len(classes) > 1 else list(crowds))
    students = [student for id in classes for student in crowds[id].students]
    if len(students) <= len(entries) and not has_downloads:
        return [plain(entries)]
    downloads = [
        held[id] if id in classes else joining(id, entry, held.get(id, _NO_ONE), students)
        for id, entry in entries.items()
    ]
    if merged := [download.source for download in downloads if download.source]:
        note = f"The entries of {few(merged)} were taken as students of one class."
        downloads.append(replace(_NO_ONE, notes=(note,)))
    return downloads


def is_a_student(entry: DirEntry) -> bool:
    if not opens(entry):
        return may_be_handed_in(entry)
    return _crowd(entry.name, opened(entry.name, entry)).is_a_student


def _credible(held: Mapping[str, Download], named: bool) -> dict[str, Download]:
    """Among students, one whose files happen to have a platform's names is still a student."""
    sure = {found.layout for found in held.values() if not found.doubtful} | {PLAIN}
    is_vouched = named or all(found.layout != PLAIN for found in held.values())
    return {
        id: found
        if found.layout == PLAIN
        or (found.layout in sure and (is_vouched or len(merge(found.students)) > len(held)))
        else _NO_ONE
        for id, found in held.items()
    }


def joining(id: str, entry: DirEntry, held: Download, others: Sequence[Student]) -> Download:
    """Something beside a class: more students, or the work of one."""
    crowd = _crowd(entry.name, held)
    return held if crowd.may_be_class or crowd.goes_with(others) else plain({id: entry})


def opened(id: str, root: DirEntry) -> Download:
    """Who is in it if it is a class, through wrappers that hold nothing else."""
    allowance, name = Allowance(limits.CLASS_UNPACKED_BYTES // 2), root.name
    levels: list[Download] = []
    try:
        while opens(root) and len(levels) < MOST_WRAPPERS:
            entries, nobodys = without_clutter(inside(root, allowance))
            if download := recognised(root.name, entries):
                return replace(download, left_out=(*download.left_out, *nobodys))
            work = {entry.name: entry for entry in entries if not is_table(entry)}
            nobodys += [LeftOut(entry.name, BESIDE) for entry in entries if is_table(entry)]
            left_out = tuple(replace(item, path=f"{id}/{item.path}") for item in nobodys)
            levels.append(replace(plain(work), left_out=left_out, source=id))
            if len(work) != 1:
                break
            [root] = work.values()
    except UnreadableError:
        return _NO_ONE  # then it is one submission, whose walk meets the same fault and reports it
    # In late/zed/main.py, zed is a student and no wrapper.
    if len(levels) > 1 and _crowd(name, levels[-1]).may_be_class:
        return levels[-1]
    return levels[0] if levels else _NO_ONE


def _crowd(name: str, held: Download) -> Crowd:
    return Crowd(name, merge(held.students), is_download=held.layout != PLAIN)
