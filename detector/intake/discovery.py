"""From the paths that the user gave to the students in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake import clutter
from detector.intake.archives import TooLargeError, UnpackBudget, is_misnamed_archive
from detector.intake.batches import split_off_batches
from detector.intake.class_entries import (
    MOST_WRAPPERS,
    is_container,
    is_report,
    is_table,
    list_entries,
    split_off_clutter,
)
from detector.intake.folders import DirEntry, Disk, File
from detector.intake.leftovers import drop_unpacked_downloads, is_unpacked_beside, same_stem
from detector.intake.paths import entries_by_id, unique_paths
from detector.intake.platforms.by_listing import read_named_table
from detector.intake.sections import (
    BESIDE,
    are_students,
    gather_class,
    open_as_class,
    plain_download,
    read_beside_class,
    recognise_download,
)
from detector.intake.students import PLAIN, Download, Student, merge_students
from detector.model.settings import make_absolute
from detector.model.submissions import LeftOut
from detector.support import limits


@dataclass(frozen=True)
class FoundClass:
    """The students of one class and the layout of their download, before any work is read."""

    layout: str
    students: list[Student]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    sections: tuple[str, ...]  # the plain folders that were merged
    starter: tuple[DirEntry, ...]
    listed_paths: tuple[str, ...]


def find_students(paths: Sequence[Path], disk: Disk, further: Sequence[Path] = ()) -> FoundClass:
    """Return the students in the paths. Those in `further` join them, however few they are."""
    paths = unique_paths(paths, disk)
    further = unique_paths([*paths, *further], disk)[len(paths) :] if further else ()
    if len(paths) == 1:
        downloads = _find_in_path(paths[0], disk)
    else:
        wanted = [path for path in paths if not disk.skips(make_absolute(path).name, path)]
        downloads = _find_in_paths(wanted, disk)
    students = [student for download in downloads for student in download.students]
    for entry in map(disk.open, further):
        held = open_as_class(entry.name, entry)
        # late/lab1 beside lab1 is more of that class, even if it holds one file.
        is_more = held.students and same_stem(entry, disk.open(paths[0]))
        downloads.append(held if is_more else read_beside_class(entry.name, entry, held, students))
    return _merge_downloads(split_off_batches(downloads))


def is_one_class(path: Path, disk: Disk) -> bool:
    """Return whether a folder's own entries are students; raise if that is unclear."""
    entries = split_off_clutter(
        list_entries(disk.open(path), UnpackBudget(limits.CLASS_UNPACKED_BYTES))
    )[0]
    if (found := recognise_download(path.name, entries)) and not found.doubtful:
        return True
    return are_students(path.name, [entry for entry in entries if not is_table(entry)])


def _find_in_path(path: Path, disk: Disk) -> list[Download]:
    """Return the downloads in one path: a folder, an archive, an info.csv or a single file."""
    root = disk.open(path)
    try:
        if isinstance(root, File) and is_misnamed_archive(root, UnpackBudget(0)):
            root = root if is_container(root) else replace(root, name=f"{root.name}.zip")
        if is_container(root):
            return _find_in_folder(root)
        if isinstance(root, File) and root.name.lower().endswith(".csv"):
            beside = list_entries(disk.open(make_absolute(path).parent), UnpackBudget(0))
            if not (listed := read_named_table(root, beside)):
                raise UnreadableError("has no column `filename` that names files beside it")
            return [listed]
    except UnreadableError as error:
        remedy = "; unpack it, and scan the folder" if isinstance(error, TooLargeError) else ""
        raise DetectorError(f"{path}: {error}{remedy}") from error
    return [plain_download({root.name: root})]


def _find_in_paths(paths: Sequence[Path], disk: Disk) -> list[Download]:
    """Return the downloads in several paths, each of which is a student or holds some."""
    entries = entries_by_id(paths, disk)
    are_folders = len(entries) < len(paths)
    reports = [LeftOut(id, clutter.REPORT) for id, entry in entries.items() if is_report(entry)]
    entries = {id: entry for id, entry in entries.items() if not is_report(entry)}
    entries, leftovers = drop_unpacked_downloads(entries)
    downloads = gather_class(entries, named=True)
    notes = ("Each folder is one submission.",) if are_folders and len(downloads) == 1 else ()
    return [*downloads, Download(PLAIN, (), (*reports, *leftovers), notes=notes)]


def _find_in_folder(root: DirEntry) -> list[Download]:
    """Return the downloads or the plain class in a folder, looking through wrapper folders."""
    budget = UnpackBudget(limits.CLASS_UNPACKED_BYTES)
    left_out: list[LeftOut] = []
    wrappers = ""
    while True:
        entries = list_entries(root, budget)
        if any(entry.name == clutter.REPORT_MARKER for entry in entries):
            raise UnreadableError("this is a detector report, not an assignment")
        entries, nobodys = split_off_clutter(entries)
        by_id, leftovers = drop_unpacked_downloads({entry.name: entry for entry in entries})
        entries = list(by_id.values())
        left_out += [replace(item, path=wrappers + item.path) for item in (*nobodys, *leftovers)]
        if (download := recognise_download(root.name, entries)) and not download.doubtful:
            return [download, Download(PLAIN, (), tuple(left_out))]
        rest = [entry for entry in entries if not is_table(entry)]
        if len(rest) == 2:
            rest = [b for a, b in permutations(rest) if is_unpacked_beside(a, b)] or rest
        if len(rest) != 1 or not is_container(rest[0]) or wrappers.count("/") == MOST_WRAPPERS:
            break
        left_out += [LeftOut(wrappers + e.name, BESIDE) for e in entries if e not in rest]
        root = rest[0]
        wrappers += f"{root.name}/"
    downloads = gather_class(by_id, named=False)
    is_plain = wrappers and all(download.layout == PLAIN for download in downloads)
    notes = (f"The submissions are the entries of {wrappers}.",) if is_plain else ()
    return [*downloads, Download(PLAIN, (), tuple(left_out), notes=notes)]


def _merge_downloads(downloads: Sequence[Download]) -> FoundClass:
    """Return one class made of the students of all the downloads."""
    layouts = sorted({download.layout for download in downloads} - {PLAIN})
    return FoundClass(
        " and ".join(layouts) or PLAIN,
        merge_students(_separate_namesakes(downloads)),
        tuple(sorted((i for d in downloads for i in d.left_out), key=lambda item: item.path)),
        tuple(note for download in downloads for note in download.notes),
        tuple(download.source for download in downloads if download.source),
        tuple(entry for download in downloads for entry in download.starter),
        tuple(path for download in downloads for path in download.listed_paths),
    )


def _separate_namesakes(downloads: Sequence[Download]) -> Iterator[Student]:
    """Yield all the students, with the section's name before an id that two sections have.

    Two sections may each have an s01 or a wang.py, and nothing says that they are one.
    """
    holders = Counter(key for d in downloads for key in {student.key for student in d.students})
    for download in downloads:
        for student in download.students:
            if download.source and holders[student.key] > 1:
                id = f"{download.source}/{student.id}"
                student = replace(student, key=f"entry {id}", id=id)
            yield student
