"""Where the site keeps things in a term's folder, and which names they may have."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from pathvalidate import is_valid_filename

from detector.courses.entries import OWN_ENTRIES, UPLOADS, is_packed_or_folder, name_assignment
from detector.errors import DetectorError
from detector.parse.languages.naming import PACKED
from detector.support.writing import move_patiently

_NOT_ONE_STEP = re.compile(r"\A\.{0,2}\Z|[/\\\x00-\x1f]")
_LONGEST_NAME_BYTES = 200  # of the usual 255, since marks and keys add to an assignment's name


def require_one_step(name: str) -> str:
    """Return the name; raise unless it is one step of a path, which leads nowhere else."""
    if _NOT_ONE_STEP.search(name) or Path(name).name != name:
        raise DetectorError(f"{name!r} cannot be the name of a file or a folder")
    return name


def require_portable_name(name: str) -> str:
    """Return a name that the user typed; raise unless every system can store and show it.

    A report is mailed to colleagues, so it is not enough that this computer can.
    """
    is_valid = is_valid_filename(name, platform="universal", max_len=_LONGEST_NAME_BYTES)
    if not is_valid or name.startswith("."):
        raise DetectorError(
            f"{name!r} cannot be a folder's name on every computer; choose a short name without"
            ' < > : " / \\ | ? *, with no dot at either end, and not a device such as CON or AUX'
        )
    return name


def require_assignment_name(name: str) -> str:
    """Return the name; raise unless an assignment may be given it."""
    if require_portable_name(name).casefold() in OWN_ENTRIES:
        raise DetectorError(f"an assignment cannot be called {name}")
    return name


def require_inside(folder: Path, path: Path) -> Path:
    """Return the path; raise if a link makes it lead out of the term's folder."""
    if not path.resolve().is_relative_to(folder.resolve()):
        raise DetectorError(f"{path} leads out of the term's folder")
    return path


def locate_uploads(folder: Path, assignment: str = "") -> Path:
    """Return the folder for an assignment's uploads or, with no name, for the whole term's."""
    steps = ["assignments", require_one_step(assignment)] if assignment else []
    return require_inside(folder, folder.joinpath(UPLOADS, *steps))


def find_downloads(folder: Path, assignment: str) -> list[Path]:
    """Return the archives and folders in a term's folder that bear an assignment's name."""
    entries = filter(is_packed_or_folder, folder.iterdir())
    return sorted(entry for entry in entries if name_assignment(entry) == assignment)


def find_free_path(path: Path) -> Path:
    """Return the path if nothing is there, or else the first free one such as "name (2).zip"."""
    packed = PACKED.search(path.name)
    extension = packed[0] if packed else path.suffix
    stem, free, numbers = path.name.removesuffix(extension), path, count(2)
    while free.exists():
        free = path.with_name(f"{stem} ({next(numbers)}){extension}")
    return free


def move_aside(folder: Path, paths: Iterable[Path]) -> None:
    """Move files to detector-uploads/replaced. Each may be the only copy of someone's work."""
    for path in paths:
        aside = require_inside(folder, folder / UPLOADS / "replaced")
        aside.mkdir(parents=True, exist_ok=True)
        move_patiently(path, Path(mkdtemp(prefix="", dir=aside), path.name))
