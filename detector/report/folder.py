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

OutputFile = tuple[str, Iterable[str]]  # a path in the folder, and its text in pieces

_LOCK = ".detector-lock"
_STAGING = ".detector-staging"
_OF_A_SCAN, _OF_A_COURSE = "results.json", "unlinked.csv"  # what tells the two outputs apart
_FIRST_PAGE = "index.html"


@contextmanager
def _faults_named(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DetectorError(f"cannot write to {folder}: {error.strerror}") from error


def check_folder(folder: Path) -> None:
    """Fail before the scan, not after it."""
    with _faults_named(folder):
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise DetectorError(f"cannot write to {folder}: {nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise DetectorError(f"cannot write to {folder}: permission denied")
        names = {entry.name for entry in folder.iterdir()} if nearest == folder else set()
    if REPORT_MARKER not in names and not all(map(is_system_file, names)):
        raise DetectorError(f"{folder} holds files and is not a report; choose another with -o")


def check_scan_folder(folder: Path) -> None:
    check_folder(folder)
    if (folder / _OF_A_COURSE).exists() and not (folder / _OF_A_SCAN).exists():
        raise DetectorError(f"{folder} holds the report of a course; choose another with -o")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder ours, and wait until no other run writes to it. A holder may enter again."""
    check_folder(folder)
    with _faults_named(folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / REPORT_MARKER).touch()
        held = FileLock(folder.resolve() / _LOCK, is_singleton=True).acquire()
    with held:
        yield


def replace_files(folder: Path, files: Iterable[OutputFile]) -> None:
    """Everything is written aside first, so that an interrupted run leaves the old report."""
    staging = folder / _STAGING
    with locked(folder), _faults_named(folder):
        try:
            shutil.rmtree(staging, ignore_errors=True)
            names = _stage(staging / "new", files)
            # A report holds students' code, which must not be committed by accident.
            if ".gitignore" in _listed(folder) or not (folder / ".gitignore").exists():
                names += _stage(staging / "new", [(".gitignore", ["*\n"])])
            if _OF_A_SCAN in names:
                check_scan_folder(folder)
            _swap(folder, names)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def remove_output(folder: Path) -> None:
    """Delete what we wrote there, and the folder too if that was all."""
    if (folder / REPORT_MARKER).is_file():
        with locked(folder), _faults_named(folder):
            shutil.rmtree(folder / _STAGING, ignore_errors=True)
            _swap(folder, [])
            shutil.rmtree(folder / _STAGING)
        if {entry.name for entry in folder.iterdir()} <= {REPORT_MARKER, _LOCK}:
            shutil.rmtree(folder, ignore_errors=True)


def _listed(folder: Path) -> list[str]:
    """What the marker says that we wrote."""
    return (folder / REPORT_MARKER).read_text("utf-8", "replace").splitlines()


def _stage(staging: Path, files: Iterable[OutputFile]) -> list[str]:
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


def _swap(folder: Path, new: list[str]) -> None:
    """All that is old goes before anything new comes, so two reports are never seen together."""
    staging, listed = folder / _STAGING, _listed(folder)
    present = _files_under(folder, {name.partition("/")[0] for name in (*listed, *new)})
    old, others = sorted(present.intersection(listed)), present.difference(listed)
    if taken := others.intersection([*new, *map(dirname, new)]):
        raise DetectorError(f"{folder / min(taken)} is not ours to replace; move it, or use -o")
    leaving = [name for name in _pieces([*old, *new], others) if os.path.lexists(folder / name)]
    moves = [(folder / name, staging / "old" / name) for name in leaving]
    moves += [(staging / "new" / name, folder / name) for name in reversed(_pieces(new, others))]
    for parent in {staging, *(target.parent for _, target in moves if target.parent != folder)}:
        parent.mkdir(parents=True, exist_ok=True)
    _list_as_ours(folder, dict.fromkeys(old + new))
    with _uninterrupted():
        _move_all(moves)
        _list_as_ours(folder, new)


def _files_under(folder: Path, tops: Collection[str]) -> set[str]:
    """Found by looking: a report may have come by mail, so its marker must not lead out of it."""
    found = set()
    for top in (entry for entry in folder.iterdir() if entry.name in tops):
        if top.is_symlink() or not top.is_dir():
            found.add(top.name)
            continue
        for parent, _, names in os.walk(top):
            inner = Path(parent).relative_to(folder).as_posix()
            found.update(f"{inner}/{name}" for name in names if not is_system_file(name))
    return found


def _pieces(names: Iterable[str], others: Iterable[str]) -> list[str]:
    """The fewest things to move, the first page first. A subfolder that is all ours is one."""
    shared = {name.partition("/")[0] for name in others}
    pieces = {name if (top := name.partition("/")[0]) in shared else top for name in names}
    return sorted(pieces, key=lambda piece: (piece != _FIRST_PAGE, piece))


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Or none of them: on Windows, a table that is open in Excel cannot be moved."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((target, source))
    except OSError:
        for source, target in reversed(done):
            source.rename(target)
        raise


def _list_as_ours(folder: Path, names: Iterable[str]) -> None:
    aside = folder / _STAGING / REPORT_MARKER
    aside.write_text("\n".join(names), "utf-8")
    aside.replace(folder / REPORT_MARKER)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and a request to end take effect afterwards."""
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
