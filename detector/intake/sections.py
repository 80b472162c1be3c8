"""Make one class of what lies side by side: students, sections, downloads and late work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from detector.errors import DetectorError, UnreadableError
from detector.intake.archives import UnpackBudget
from detector.intake.class_entries import (
    MOST_WRAPPERS,
    is_container,
    is_table,
    list_entries,
    may_be_handed_in,
    split_off_clutter,
)
from detector.intake.folder_kinds import FolderKind, classify_folders, classify_term_entries
from detector.intake.folders import DirEntry
from detector.intake.names import list_names
from detector.intake.platforms.by_listing import recognise_by_index
from detector.intake.platforms.by_name import recognise_by_names
from detector.intake.platforms.submitty import recognise_submitty
from detector.intake.possible_class import PossibleClass
from detector.intake.students import PLAIN, Download, Student, merge_students, plain_student
from detector.model.submissions import LeftOut
from detector.support import limits

BESIDE = "beside the class"
MOST_CLASSES = 40  # as sections or assignments; more folders than that are students
_NO_ONE = Download(PLAIN, ())


class SeveralAssignmentsError(DetectorError):
    """The folders called `names` are different assignments, where one class was expected."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            f"{list_names(names)} look like different assignments; give one of them, or give the"
            " folder that holds them to `detector course`"
        )
        self.names = names


def recognise_download(folder: str, entries: Sequence[DirEntry]) -> Download | None:
    """Return the entries as a platform's download, or None if they fit no platform."""
    download = recognise_by_index(entries) or recognise_submitty(entries)
    return download or recognise_by_names(folder, entries)


def plain_download(entries: Mapping[str, DirEntry]) -> Download:
    """Return a download with one student for each entry, under the entry's id."""
    return Download(PLAIN, tuple(plain_student(entry, id) for id, entry in entries.items()))


def gather_class(entries: Mapping[str, DirEntry], *, named: bool) -> list[Download]:
    """Return the entries as students or, if they are sections, the students in them.

    Raise SeveralAssignmentsError if they are assignments. `named` entries were given by the user.
    """
    folders = {id: entry for id, entry in entries.items() if is_container(entry)}
    are_many = len(folders) > MOST_CLASSES
    if are_many and not named:
        return [plain_download(entries)]
    held = {}
    for id, entry in folders.items():
        found = open_as_class(id, entry)
        # Each archive that is held stays open, and a process may have only so many.
        held[id] = _NO_ONE if are_many and found.layout == PLAIN else found
    held = _drop_chance_layouts(held, named)
    has_downloads = any(found.layout != PLAIN for found in held.values())
    candidates = {id: as_possible_class(folders[id].name, found) for id, found in held.items()}
    kind = classify_folders(list(candidates.values()))
    if kind is FolderKind.UNCLEAR and not named:
        raise DetectorError(
            f"it is unclear whether {list_names(list(candidates))} are students or assignments;"
            " if they are students, give each as a path, as in `detector scan FOLDER/*`, and if"
            " they are assignments, give their folder to `detector course`"
        )
    if kind in (FolderKind.STUDENTS, FolderKind.UNCLEAR):
        return [plain_download(entries)]
    classes = [id for id, candidate in candidates.items() if candidate.may_be_class]
    if kind is FolderKind.ASSIGNMENTS:
        raise SeveralAssignmentsError(classes if len(classes) > 1 else list(candidates))
    classes = [id for id in classes if candidates[id].may_be_section]
    students = [student for id in classes for student in candidates[id].students]
    if len(students) <= len(entries) and not has_downloads:
        return [plain_download(entries)]
    downloads = [
        held[id] if id in classes else read_beside_class(id, entry, held.get(id, _NO_ONE), students)
        for id, entry in entries.items()
    ]
    if merged := [download.source for download in downloads if download.source]:
        note = f"The entries of {list_names(merged)} were taken as students of one class."
        downloads.append(replace(_NO_ONE, notes=(note,)))
    return downloads


def are_students(folder: str, entries: Sequence[DirEntry]) -> bool:
    """Return whether the entries of a folder that was given as a term are students after all.

    Raise DetectorError, with the way to settle it, if what is in them does not tell.
    """
    containers = [entry for entry in entries if is_container(entry)]
    files = sum(may_be_handed_in(entry) for entry in entries if not is_container(entry))
    sample = containers[:: len(containers) // MOST_CLASSES + 1]
    held = _drop_chance_layouts({e.name: open_as_class(e.name, e) for e in sample}, named=False)
    candidates = [as_possible_class(name, download) for name, download in held.items()]
    kind = classify_term_entries(candidates, len(containers), files)
    if kind is FolderKind.UNCLEAR:
        raise DetectorError(
            f"it is unclear whether the entries of {folder} are assignments or students; if they"
            " are assignments, give one of them a table [assignments.NAME] in a detector.toml"
            f" beside them, and if they are students, use `detector scan {folder}/*`"
        )
    return kind is FolderKind.STUDENTS


def _drop_chance_layouts(held: Mapping[str, Download], named: bool) -> dict[str, Download]:
    """Return the downloads by id, emptied where a platform's layout fits only by chance.

    Among students, one whose files happen to have a platform's names is still a student.
    """
    sure = {found.layout for found in held.values() if not found.doubtful} | {PLAIN}
    is_vouched = named or all(found.layout != PLAIN for found in held.values())
    return {
        id: found
        if found.layout == PLAIN
        or (
            found.layout in sure and (is_vouched or len(merge_students(found.students)) > len(held))
        )
        else _NO_ONE
        for id, found in held.items()
    }


def read_beside_class(
    id: str, entry: DirEntry, held: Download, others: Sequence[Student]
) -> Download:
    """Return an entry beside a class as the students `held` in it, or as one student's work."""
    candidate = as_possible_class(entry.name, held)
    return (
        held
        if candidate.may_be_section or candidate.goes_with(others)
        else plain_download({id: entry})
    )


def open_as_class(id: str, root: DirEntry, depth: int = MOST_WRAPPERS) -> Download:
    """Return who is in a folder or archive if it is a class, up to `depth` wrappers down."""
    budget, name = UnpackBudget(limits.CLASS_UNPACKED_BYTES // 2), root.name
    levels: list[Download] = []
    try:
        while is_container(root) and len(levels) < depth:
            entries, nobodys = split_off_clutter(list_entries(root, budget))
            if download := recognise_download(root.name, entries):
                return replace(download, left_out=(*download.left_out, *nobodys))
            work = {entry.name: entry for entry in entries if not is_table(entry)}
            nobodys += [LeftOut(entry.name, BESIDE) for entry in entries if is_table(entry)]
            left_out = tuple(replace(item, path=f"{id}/{item.path}") for item in nobodys)
            levels.append(replace(plain_download(work), left_out=left_out, source=id))
            if len(work) != 1:
                break
            [root] = work.values()
    except UnreadableError:
        return _NO_ONE  # then it is one submission, whose walk meets the same fault and reports it
    # In late/zed/main.py, zed is a student and no wrapper.
    says_so = root.name.lower() == "submissions"
    if len(levels) > 1 and (says_so or as_possible_class(name, levels[-1]).may_be_class):
        return levels[-1]
    return levels[0] if levels else _NO_ONE


def as_possible_class(name: str, held: Download) -> PossibleClass:
    """Return a named folder's download as a PossibleClass, with each student once."""
    return PossibleClass(name, merge_students(held.students), is_download=held.layout != PLAIN)
