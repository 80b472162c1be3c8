"""Put what the browser sends into the term's folder, whole or not at all."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import Conflict

from detector.courses.entries import OWN_ENTRIES, UPLOADS, entries_of, is_packed_or_folder, name_of
from detector.errors import DetectorError
from detector.intake import is_term
from detector.support.limits import MB

MOST_BYTES = 2000 * MB
MOST_FILES = 50_000
LIMIT = f"{MOST_BYTES // (1000 * MB)} GB and {MOST_FILES:,} files"
TOO_LARGE = f"An upload takes at most {LIMIT}. Copy anything larger into the term's folder."

_NO_NAME = re.compile(r"\A\.{0,2}\Z|[/\\\x00-\x1f]")


def checked_name(name: str) -> str:
    """One step of a path, which leads nowhere else on any system."""
    if _NO_NAME.search(name) or Path(name).name != name:
        raise DetectorError(f"{name!r} cannot be the name of a file or a folder")
    return name


def _inside(folder: Path, path: Path) -> Path:
    if not path.resolve().is_relative_to(folder.resolve()):
        raise DetectorError(f"{path} leads out of the term's folder")
    return path


@contextmanager
def _staged(folder: Path, name: str, files: Sequence[FileStorage]) -> Iterator[Path]:
    """The first step of each file's path is what was dropped, and is stored under `name`."""
    if len(files) > MOST_FILES:
        raise DetectorError(TOO_LARGE)
    if not files:
        raise DetectorError(f"{name} holds no files")
    try:
        with TemporaryDirectory(prefix=".upload-", dir=folder) as staging:
            staged = Path(staging, checked_name(name))
            for file in files:
                steps = (file.filename or "").split("/")[1:]
                path = staged.joinpath(*map(checked_name, steps))
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as copy:
                    file.save(copy)
            yield staged
    except OSError as error:
        raise DetectorError(f"cannot store {name}: {error.strerror}") from error


def _make_way(folder: Path, taken: Sequence[Path], *, replace: bool) -> None:
    if taken and not replace:
        raise Conflict(f"There is already {' and '.join(path.name for path in taken)}.")
    move_aside(folder, taken)


def move_aside(folder: Path, paths: Sequence[Path]) -> None:
    """Nothing is deleted, since it may be the only copy of someone's work."""
    for path in paths:
        aside = _inside(folder, folder / UPLOADS / "replaced")
        aside.mkdir(parents=True, exist_ok=True)
        path.rename(Path(mkdtemp(prefix="", dir=aside), path.name))


def store_assignments(
    folder: Path, name: str, files: Sequence[FileStorage], *, replace: bool
) -> list[Path]:
    """One assignment, or each assignment of a whole term's folder."""
    if name.startswith(".") or name.casefold().rstrip(" .") in OWN_ENTRIES:
        raise DetectorError(f"an assignment cannot be called {name}")
    with _staged(folder, name, files) as staged:
        if not is_packed_or_folder(staged):
            raise DetectorError(f"{name} is one file; an assignment is a zip or a folder")
        new = entries_of(staged) if staged.is_dir() and is_term(staged) else [staged]
        names = {name_of(entry).casefold() for entry in new}
        files_named = {entry.name.casefold() for entry in new}
        taken = [
            entry
            for entry in folder.iterdir()
            if entry.name.casefold() in files_named
            or (name_of(entry).casefold() in names and is_packed_or_folder(entry))
        ]
        _make_way(folder, taken, replace=replace)
        return [entry.rename(folder / entry.name) for entry in new]


def store_extra(
    folder: Path, place: Sequence[str], name: str, files: Sequence[FileStorage], *, replace: bool
) -> Path:
    """Starter code, past work and the like, under the uploads' folder."""
    with _staged(folder, name, files) as staged:
        home = _inside(folder, folder.joinpath(UPLOADS, *map(checked_name, place)))
        _make_way(folder, [home / name] if os.path.lexists(home / name) else [], replace=replace)
        home.mkdir(parents=True, exist_ok=True)
        return staged.rename(home / name)
