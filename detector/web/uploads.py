"""Put what the browser sends into the term's folder, whole or not at all."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from tempfile import gettempdir
from typing import IO

from werkzeug.exceptions import Conflict

from detector.courses.entries import is_packed_or_folder, list_entries, name_assignment
from detector.courses.settings_file import IGNORE, SettingsFile
from detector.errors import DetectorError
from detector.intake import is_term
from detector.parse.languages.naming import PACKED
from detector.support.limits import MB
from detector.support.writing import move_patiently
from detector.web import settings_editor
from detector.web.term_files import (
    find_free_path,
    locate_uploads,
    move_aside,
    require_assignment_name,
    require_inside,
    require_one_step,
    require_portable_name,
)

MOST_BYTES = 2000 * MB
MOST_FILES = 50_000
LIMIT = f"{MOST_BYTES // (1000 * MB)} GB and {MOST_FILES:,} files"
TOO_LARGE = f"An upload takes at most {LIMIT}. Copy anything larger into the term's folder."

_STAGING = ".staging"
_COPIES_ON_THE_WAY = 2  # the server and then the form's parser each hold a request in a file


class IfTaken(StrEnum):
    """What to do with an upload whose place is taken."""

    ASK = auto()
    REPLACE = auto()
    KEEP_BOTH = auto()


@dataclass(frozen=True)
class Upload:
    """One file or folder from the browser.

    Its files come as one stream, since a process may have as few as 256 files open.
    """

    name: str
    listing: Sequence[tuple[str, int]]  # each file's path, whose first step is `name`, and size
    content: IO[bytes]  # the files' bytes, one after another
    if_taken: IfTaken


def require_room(folder: Path, size: int) -> None:
    """Raise unless the disks have room to receive an upload of so many bytes, and to store it."""
    for place, needed in ((folder, size), (gettempdir(), _COPIES_ON_THE_WAY * size)):
        if (free := shutil.disk_usage(place).free) < needed:
            raise DetectorError(
                f"The disk that holds {place} is too full: this upload needs {needed // MB + 1} MB"
                f" there, and {free // MB} MB are free"
            )


def remove_staged_files(folder: Path) -> None:
    """Delete what an unfinished upload wrote. Call it only while holding the term's lock."""
    shutil.rmtree(locate_uploads(folder) / _STAGING, ignore_errors=True)


def _copy_bytes(source: IO[bytes], size: int, path: Path) -> None:
    """Write the next `size` bytes of a stream to a new file; raise if the stream has fewer."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as copy:
        while size > 0:
            if not (piece := source.read(min(size, MB))):
                raise DetectorError(f"{path.name} did not arrive whole; add it again")
            size -= copy.write(piece)


@contextmanager
def _stage(folder: Path, upload: Upload) -> Iterator[Path]:
    """Yield the path of an upload that was written aside. What is not moved away is deleted."""
    if len(upload.listing) > MOST_FILES:
        raise DetectorError(TOO_LARGE)
    if not upload.listing:
        raise DetectorError(f"{upload.name} holds no files")
    staged = locate_uploads(folder) / _STAGING / require_one_step(upload.name)
    try:
        for path, size in upload.listing:
            steps = map(require_one_step, path.split("/")[1:])
            _copy_bytes(upload.content, size, staged.joinpath(*steps))
        yield staged
    except OSError as error:
        raise DetectorError(f"cannot store {upload.name}: {error.strerror}") from error
    finally:
        remove_staged_files(folder)


def _clear_place(folder: Path, taken: Sequence[Path], if_taken: IfTaken) -> None:
    """Move aside what is in an upload's way; raise Conflict unless the user agreed to that."""
    if taken and if_taken is not IfTaken.REPLACE:
        raise Conflict(f"There is already {' and '.join(path.name for path in taken)}.")
    move_aside(folder, taken)


def _move_in(folder: Path, staged: Path, target: Path) -> Path:
    """Move a staged file or folder to its place in the term's folder, and return that place."""
    require_inside(folder, target.parent).mkdir(parents=True, exist_ok=True)
    move_patiently(staged, target)
    return target


def add_assignments(folder: Path, upload: Upload) -> list[str]:
    """Store an assignment, or each one of a whole term's folder, and return their names."""
    require_assignment_name(PACKED.sub("", upload.name))
    ignored = SettingsFile(folder).term.get(IGNORE, ())
    with _stage(folder, upload) as staged:
        if not is_packed_or_folder(staged):
            raise DetectorError(f"{upload.name} is one file; an assignment is a zip or a folder")
        new = list_entries(staged) if staged.is_dir() and is_term(staged) else [staged]
        names = [require_assignment_name(name_assignment(entry)) for entry in new]
        folded_names = {name.casefold() for name in names}
        folded_files = {entry.name.casefold() for entry in new}
        taken = [
            entry
            for entry in folder.iterdir()
            if entry.name.casefold() in folded_files
            or (name_assignment(entry).casefold() in folded_names and is_packed_or_folder(entry))
        ]
        _clear_place(folder, taken, upload.if_taken)
        for entry in new:
            _move_in(folder, entry, folder / entry.name)
    still_ignored = [value for value in ignored if name_assignment(folder / value) not in names]
    settings_editor.set_values(folder, "", IGNORE, still_ignored)
    return names


def add_late_work(folder: Path, assignment: str, upload: Upload, student: str) -> None:
    """Store one named student's late work or, with no name, a late download of several students.

    Each is stored as a class that bears the assignment's name, so that a scan need not guess
    whether it is one student or many: downloads/Zoe/hw1/Zoe/main.c, or downloads/batch/hw1.zip.
    """
    downloads = locate_uploads(folder, assignment) / "downloads"
    with _stage(folder, upload) as staged:
        packed = PACKED.search(upload.name) if staged.is_file() else None
        extension = packed[0] if packed else ""
        is_plain_file = staged.is_file() and not packed
        if student:
            late_class = downloads / require_portable_name(student) / assignment
            _clear_place(
                folder, [late_class.parent] if late_class.exists() else [], upload.if_taken
            )
            work = late_class / f"{student}{extension}"
            _move_in(folder, staged, work / upload.name if is_plain_file else work)
        elif is_plain_file:
            raise DetectorError(f"{upload.name} is one file, so it needs its student's name")
        else:
            batch = find_free_path(downloads / upload.name)
            late_class = _move_in(folder, staged, batch / f"{assignment}{extension}")
    settings_editor.add_path(folder, assignment, "downloads", late_class)


def add_teams(folder: Path, assignment: str, upload: Upload) -> None:
    """Store the teams file of an assignment or the term; raise Conflict if one is in force."""
    file = SettingsFile(folder)
    in_force = file.table(assignment).get("teams") or file.term.get("teams")
    if in_force and upload.if_taken is not IfTaken.REPLACE:
        raise Conflict(
            f"The teams are now those of {Path(in_force[0]).name}, and only one file counts. To"
            " keep them, put all the teams in one file."
        )
    with _stage(folder, upload) as staged:
        if not staged.is_file():
            raise DetectorError("The teams must be in one file")
        target = locate_uploads(folder, assignment) / "teams" / upload.name
        move_aside(folder, [target] if target.exists() else [])
        _move_in(folder, staged, target)
    settings_editor.add_path(folder, assignment, "teams", target)


def add_reference_work(folder: Path, assignment: str, key: str, upload: Upload) -> None:
    """Store starter code, past work or outside work, as `key` says, for an assignment or term."""
    with _stage(folder, upload) as staged:
        target = locate_uploads(folder, assignment) / key / upload.name
        if upload.if_taken is IfTaken.KEEP_BOTH:
            target = find_free_path(target)
        _clear_place(folder, [target] if target.exists() else [], upload.if_taken)
        _move_in(folder, staged, target)
    settings_editor.add_path(folder, assignment, key, target)
