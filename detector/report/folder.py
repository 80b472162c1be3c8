"""Replace the files that we wrote into a folder, and no others."""

import os
import shutil
import signal
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from posixpath import dirname

from filelock import FileLock

from detector.errors import DetectorError
from detector.intake.clutter import REPORT_MARKER, is_system_file
from detector.support.writing import move_patiently

OutputFile = tuple[str, Iterable[str]]  # a path in the folder, and its text in pieces

_LOCK = ".detector-lock"
_STAGING = ".detector-staging"
_OF_A_SCAN, _OF_A_COURSE = "results.json", "unlinked.csv"  # what tells the two outputs apart
_FIRST_PAGE = "index.html"


@contextmanager
def _explain_write_errors(folder: Path) -> Iterator[None]:
    """Turn an OSError in the block into a DetectorError that names the folder."""
    try:
        yield
    except OSError as error:
        raise DetectorError(f"cannot write to {folder}: {error.strerror}") from error


def check_folder(folder: Path) -> None:
    """Raise unless the folder can be written, and is new, empty or a report of ours.

    A folder that holds only the system's own files counts as empty.
    """
    with _explain_write_errors(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise DetectorError(f"cannot write to {folder}: {nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise DetectorError(f"cannot write to {folder}: permission denied")
        names = {entry.name for entry in folder.iterdir()} if nearest == folder else set()
    if REPORT_MARKER not in names and not all(map(is_system_file, names)):
        raise DetectorError(f"{folder} holds files and is not a report; choose another with -o")


def check_scan_folder(folder: Path) -> None:
    """Raise unless a scan may write to the folder, which must not hold a course's report."""
    check_folder(folder)
    if (folder / _OF_A_COURSE).exists() and not (folder / _OF_A_SCAN).exists():
        raise DetectorError(f"{folder} holds the report of a course; choose another with -o")


@contextmanager
def lock_folder(folder: Path) -> Iterator[None]:
    """Create a folder if need be, mark it as ours, and hold its lock for the block.

    It waits for any other run, and a holder may enter again. It raises if the folder cannot be
    written, or holds files and is not a report.
    """
    check_folder(folder)
    with _explain_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / REPORT_MARKER).touch()
        held = FileLock(folder.resolve() / _LOCK, is_singleton=True).acquire()
    with held:
        yield


def replace_files(folder: Path, files: Iterable[OutputFile]) -> None:
    """Replace the files that we wrote into a folder with these, and leave any others alone.

    Everything is written aside first, so that an interrupted run leaves the old report. A
    .gitignore is added unless the user has one there. It raises rather than overwrite a file that
    is not ours.
    """
    staging = folder / _STAGING
    with lock_folder(folder), _explain_write_errors(folder):
        try:
            shutil.rmtree(staging, ignore_errors=True)
            names = _write_aside(staging / "new", files)
            # A report holds students' code, which must not be committed by accident.
            if ".gitignore" in _read_own_names(folder) or not (folder / ".gitignore").exists():
                names += _write_aside(staging / "new", [(".gitignore", ["*\n"])])
            if _OF_A_SCAN in names:
                check_scan_folder(folder)
            _swap_in(folder, names)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def remove_output(folder: Path) -> None:
    """Delete the files that we wrote into a folder, and the folder too if that was all.

    A folder without our marker is left alone.
    """
    if (folder / REPORT_MARKER).is_file():
        with lock_folder(folder), _explain_write_errors(folder):
            shutil.rmtree(folder / _STAGING, ignore_errors=True)
            _swap_in(folder, [])
            shutil.rmtree(folder / _STAGING)
        if {entry.name for entry in folder.iterdir()} <= {REPORT_MARKER, _LOCK}:
            shutil.rmtree(folder, ignore_errors=True)


def _read_own_names(folder: Path) -> list[str]:
    """Return the paths that a folder's marker lists as written by us."""
    return (folder / REPORT_MARKER).read_text("utf-8", "replace").splitlines()


def _write_aside(staging: Path, files: Iterable[OutputFile]) -> list[str]:
    """Write files under a staging folder, and return their paths within it."""
    names, made = [], set()
    for name, pieces in files:
        path = staging / name
        if dirname(name) not in made:
            path.parent.mkdir(parents=True, exist_ok=True)
            made.add(dirname(name))
        # File names that are not valid Unicode must not stop a report.
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(pieces)
        names.append(name)
    return names


def _swap_in(folder: Path, new: list[str]) -> None:
    """Move our old files out of a folder, and the staged `new` ones in; list those in its marker.

    It raises first if a new path is taken by a file that is not ours. All that is old goes before
    anything new comes, so two reports are never seen together.
    """
    staging, listed = folder / _STAGING, _read_own_names(folder)
    present = _find_files_under(folder, {name.partition("/")[0] for name in (*listed, *new)})
    old, others = sorted(present.intersection(listed)), present.difference(listed)
    wanted = {name.casefold() for name in (*new, *map(dirname, new))}  # as Windows and macOS see it
    if taken := [name for name in others if name.casefold() in wanted]:
        raise DetectorError(f"{folder / min(taken)} is not ours to replace; move it, or use -o")
    leaving = [name for name in _plan_moves([*old, *new], others) if os.path.lexists(folder / name)]
    moves = [(folder / name, staging / "old" / name) for name in leaving]
    moves += [
        (staging / "new" / name, folder / name) for name in reversed(_plan_moves(new, others))
    ]
    for parent in {staging, *(target.parent for _, target in moves if target.parent != folder)}:
        parent.mkdir(parents=True, exist_ok=True)
    _write_own_names(folder, dict.fromkeys(old + new))
    with _defer_signals():
        _move_all(moves)
        _write_own_names(folder, new)


def _find_files_under(folder: Path, tops: Collection[str]) -> set[str]:
    """Return the relative paths of the files at or under those top-level names, in any case.

    System files in subfolders are left out, and links are not followed. The files are found by
    looking, since a report may have come by mail, and its marker must not lead out of it.
    """
    found, folded = set(), {name.casefold() for name in tops}
    for top in (entry for entry in folder.iterdir() if entry.name.casefold() in folded):
        if top.is_symlink() or not top.is_dir():
            found.add(top.name)
            continue
        for parent, _, names in os.walk(top):
            inner = Path(parent).relative_to(folder).as_posix()
            found.update(f"{inner}/{name}" for name in names if not is_system_file(name))
    return found


def _plan_moves(names: Iterable[str], others: Iterable[str]) -> list[str]:
    """Return the paths to move so that all `names` move and no `others` do, index.html first.

    A top-level folder moves whole unless one of `others` is in it, and then its files move singly.
    """
    shared = {name.partition("/")[0].casefold() for name in others}
    pieces = set()
    for name in names:
        top = name.partition("/")[0]
        pieces.add(name if top.casefold() in shared else top)
    return sorted(pieces, key=lambda piece: (piece != _FIRST_PAGE, piece))


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Rename every source to its target, or else undo those done and raise.

    On Windows, a table that is open in Excel cannot be moved.
    """
    done = []
    try:
        for source, target in moves:
            move_patiently(source, target)
            done.append((target, source))
    except OSError:
        for source, target in reversed(done):
            move_patiently(source, target)
        raise


def _write_own_names(folder: Path, names: Iterable[str]) -> None:
    """Replace a folder's marker with one that lists those paths as written by us."""
    aside = folder / _STAGING / REPORT_MARKER
    aside.write_text("\n".join(names), "utf-8")
    move_patiently(aside, folder / REPORT_MARKER)


@contextmanager
def _defer_signals() -> Iterator[None]:
    """Hold back Ctrl-C and requests to end until the block is over."""
    is_main = threading.current_thread() is threading.main_thread()  # only it can take signals
    received: list[int] = []
    previous = {
        kind: signal.signal(kind, lambda kind, _: received.append(kind))
        for kind in ((signal.SIGINT, signal.SIGTERM) if is_main else ())
        if signal.getsignal(kind) is not None  # or it could not be put back
    }
    try:
        yield
    finally:
        for kind, handler in previous.items():
            signal.signal(kind, handler)
        for number in received:
            signal.raise_signal(number)
