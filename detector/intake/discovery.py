"""From the paths that the user gave to the students in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake import clutter
from detector.intake.folders import DirEntry, Disk, File
from detector.intake.gathering import (
    BESIDE,
    gathered,
    is_a_student,
    joining,
    opened,
    plain,
    recognised,
)
from detector.intake.leftovers import is_unpacked_beside, same_stem, without_leftovers
from detector.intake.opening import (
    MOST_WRAPPERS,
    inside,
    is_report,
    is_table,
    opens,
    without_clutter,
)
from detector.intake.paths import distinct, entries_by_id
from detector.intake.platforms.by_listing import by_table
from detector.intake.students import PLAIN, Download, Student, merge
from detector.intake.unpacking import Allowance
from detector.model.settings import absolute
from detector.model.submissions import LeftOut
from detector.support import limits

_SAMPLED = 9  # entries


@dataclass(frozen=True)
class Discovered:
    layout: str
    students: list[Student]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    sections: tuple[str, ...]  # the plain folders that were merged


def find_students(paths: Sequence[Path], disk: Disk, further: Sequence[Path] = ()) -> Discovered:
    """What is `further` joins the class in `paths`, however few it holds."""
    paths = distinct(paths, disk)
    further = distinct([*paths, *further], disk)[len(paths) :] if further else ()
    if len(paths) == 1:
        downloads = _one(paths[0], disk)
    else:
        wanted = [path for path in paths if not disk.skips(absolute(path).name, path)]
        downloads = _several(wanted, disk)
    students = [student for download in downloads for student in download.students]
    for entry in map(disk.open, further):
        held = opened(entry.name, entry)
        # late/lab1 beside lab1 is more of that class, even if it holds one file.
        is_more = held.students and same_stem(entry, disk.open(paths[0]))
        downloads.append(held if is_more else joining(entry.name, entry, held, students))
    return _merged(downloads)


def is_one_class(path: Path, disk: Disk) -> bool:
    """Whether a folder's own entries are plainly students."""
    entries = without_clutter(inside(disk.open(path), Allowance(limits.CLASS_UNPACKED_BYTES)))[0]
    if (found := recognised(path.name, entries)) and not found.doubtful:
        return True
    sample = [entry for entry in entries if not is_table(entry)][:_SAMPLED]
    return sum(map(is_a_student, sample)) > max(1, len(sample) / 2)


def _one(path: Path, disk: Disk) -> list[Download]:
    root = disk.open(path)
    try:
        if opens(root):
            return _unwrap(root)
        if isinstance(root, File) and root.name.lower().endswith(".csv"):
            beside = inside(disk.open(absolute(path).parent), Allowance(0))
            if not (listed := by_table(root, beside)):
                raise UnreadableError("has no column `filename` that names files beside it")
            return [listed]
    except UnreadableError as error:
        remedy = "; unpack it, and scan the folder" if "unpacks to" in str(error) else ""
        raise DetectorError(f"{path}: {error}{remedy}") from error
    return [plain({root.name: root})]


def _several(paths: Sequence[Path], disk: Disk) -> list[Download]:
    entries = entries_by_id(paths, disk)
    are_folders = len(entries) < len(paths)
    reports = [LeftOut(id, clutter.REPORT) for id, entry in entries.items() if is_report(entry)]
    entries = {id: entry for id, entry in entries.items() if not is_report(entry)}
    entries, leftovers = without_leftovers(entries)
    downloads = gathered(entries, named=True)
    notes = ("Each folder is one submission.",) if are_folders and len(downloads) == 1 else ()
    return [*downloads, Download(PLAIN, (), (*reports, *leftovers), notes=notes)]


def _unwrap(root: DirEntry) -> list[Download]:
    """The downloads or the plain class in a folder, through the wrappers around them."""
    allowance = Allowance(limits.CLASS_UNPACKED_BYTES)
    left_out: list[LeftOut] = []
    wrappers = ""
    while True:
        entries = inside(root, allowance)
        if any(entry.name == clutter.REPORT_MARKER for entry in entries):
            raise UnreadableError("this is a detector report, not an assignment")
        entries, nobodys = without_clutter(entries)
        by_id, leftovers = without_leftovers({entry.name: entry for entry in entries})
        entries = list(by_id.values())
        left_out += [replace(item, path=wrappers + item.path) for item in (*nobodys, *leftovers)]
        if (download := recognised(root.name, entries)) and not download.doubtful:
            return [download, Download(PLAIN, (), tuple(left_out))]
        rest = [entry for entry in entries if not is_table(entry)]
        if len(rest) == 2:
            rest = [b for a, b in permutations(rest) if is_unpacked_beside(a, b)] or rest
        if len(rest) != 1 or not opens(rest[0]) or wrappers.count("/") == MOST_WRAPPERS:
            break
        left_out += [LeftOut(wrappers + e.name, BESIDE) for e in entries if e not in rest]
        root = rest[0]
        wrappers += f"{root.name}/"
    downloads = gathered(by_id, named=False)
    is_plain = wrappers and all(download.layout == PLAIN for download in downloads)
    notes = (f"The submissions are the entries of {wrappers}.",) if is_plain else ()
    return [*downloads, Download(PLAIN, (), tuple(left_out), notes=notes)]


def _merged(downloads: Sequence[Download]) -> Discovered:
    layouts = sorted({download.layout for download in downloads} - {PLAIN})
    return Discovered(
        " and ".join(layouts) or PLAIN,
        merge(_kept_apart(downloads)),
        tuple(sorted((i for d in downloads for i in d.left_out), key=lambda item: item.path)),
        tuple(note for download in downloads for note in download.notes),
        tuple(download.source for download in downloads if download.source),
    )


def _kept_apart(downloads: Sequence[Download]) -> Iterator[Student]:
    """Two sections may each have an s01 or a wang.py, and nothing says that they are one."""
    holders = Counter(key for d in downloads for key in {student.key for student in d.students})
    for download in downloads:
        for student in download.students:
            if download.source and holders[student.key] > 1:
                id = f"{download.source}/{student.id}"
                student = replace(student, key=f"entry {id}", id=id)
            yield student
