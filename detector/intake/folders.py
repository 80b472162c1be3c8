"""One view of what is in a folder, on disk or inside an archive."""

import os
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.model.settings import make_absolute
from detector.parse.text.decoding import decode

_NAME_ENCODINGS = ("utf_8", "gb18030", "cp437")
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_BLOCK = 1 << 24
_JUNCTION = 0xA0000003  # the reparse tag of a link to a folder on Windows
_LITERAL = "\\\\?\\"  # starts a path that Windows takes as it is
_HAS_JUNCTIONS = os.name == "nt"

LINK = "a link, which is not followed; put the file itself there"


@dataclass(slots=True)  # not frozen, which would triple the cost of making one
class File:
    """A file on disk or in an archive, which is read only when it is needed."""

    name: str
    size: int
    read: Callable[[], bytes]  # raises UnreadableError
    packed: bool = False  # reading it unpacks it
    location: str = ""  # on disk
    zipped_at: tuple[int, ...] = ()  # its time in a zip, from the year to the second


@dataclass(slots=True)
class Folder:
    """A folder on disk or in an archive, which is listed only when it is needed."""

    name: str
    entries: Callable[[], list["DirEntry"]]  # sorted by name; raises UnreadableError
    location: str = ""  # on disk

    def holds(self, name: str) -> bool:
        """Return whether the folder has an entry of this name."""
        if self.location:
            return os.path.lexists(f"{self.location}{os.sep}{name}")
        return any(entry.name == name for entry in self.entries())


@dataclass(frozen=True, slots=True)
class ClosedEntry:
    """An entry that is neither read nor entered, such as a link, with the reason."""

    name: str
    reason: str


DirEntry = File | Folder | ClosedEntry


class Disk:
    """The file system, without the paths to skip. Only a path that the user names may be a link."""

    def __init__(self, skip: Sequence[Path]) -> None:
        self._skip: dict[str, list[Path]] = {}
        for path in filter(Path.exists, skip):
            for name in {path.name, path.resolve().name}:
                self._skip.setdefault(name.lower(), []).append(path)

    def skips(self, name: str, location: str | Path) -> bool:
        """Return whether the entry with this name and location is one of the paths to skip."""
        if not (paths := self._skip.get(name.lower())):
            return False
        return any(Path(location).exists() and path.samefile(location) for path in paths)

    def open(self, path: Path) -> File | Folder:
        """Return the file or folder at a path; raise DetectorError if it is neither."""
        name, location = repair_name(make_absolute(path).name), make_literal(path)
        try:
            size = path.stat().st_size
        except FileNotFoundError as error:
            raise DetectorError(f"{path} does not exist") from error
        except OSError as error:
            raise DetectorError(f"{path} {_describe_error(error)}") from error
        if path.is_dir():
            return Folder(name, partial(self._list, location), location)
        if not path.is_file():
            raise DetectorError(f"{path} is neither a file nor a folder")
        return File(name, size, partial(_read, location, size), location=location)

    def _list(self, location: str) -> list[DirEntry]:
        """Return a folder's entries, sorted by name, without the paths to skip."""
        try:
            with os.scandir(location) as found:
                entries = [self._convert_entry(e) for e in found if not self.skips(e.name, e.path)]
        except OSError as error:
            raise UnreadableError(_describe_error(error)) from error
        return sorted(entries, key=attrgetter("name"))

    def _convert_entry(self, found: os.DirEntry[str]) -> DirEntry:
        """Return an entry of `os.scandir` as a File, a Folder, or for a link a ClosedEntry."""
        name = repair_name(found.name)
        try:
            if not _HAS_JUNCTIONS and found.is_dir(follow_symlinks=False):  # which needs no stat
                return Folder(name, partial(self._list, found.path), found.path)
            status = found.stat(follow_symlinks=False)
        except OSError as error:
            return ClosedEntry(name, _describe_error(error))
        if found.is_symlink() or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
            return ClosedEntry(name, LINK)
        if found.is_file():
            size = status.st_size
            return File(name, size, partial(_read, found.path, size), False, found.path)
        if found.is_dir():
            return Folder(name, partial(self._list, found.path), found.path)
        return ClosedEntry(name, "neither a file nor a folder")


def make_literal(path: Path) -> str:
    """Return the path in the form that Windows takes literally; elsewhere, as it is.

    Under any other form, Windows opens no path of over 259 characters, and takes a student's
    con.py or aux.c for a device.
    """
    if os.name != "nt":
        return str(path)
    absolute = str(make_absolute(path))
    if absolute.startswith(_LITERAL):
        return absolute
    is_on_network = absolute.startswith("\\\\")
    return f"{_LITERAL}UNC{absolute[1:]}" if is_on_network else f"{_LITERAL}{absolute}"


def find_file_on_disk(folder: Folder, name: str) -> File | None:
    """Return a folder's file of that name, without listing the folder; None for a link or none."""
    location = folder.location + os.sep + name
    try:
        status = os.lstat(location)
    except OSError:
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return File(name, status.st_size, partial(_read, location, status.st_size), False, location)


def place_at_path(path: str, entry: DirEntry) -> DirEntry:
    """Return the entry renamed to the path's last part, inside folders for its other parts."""
    *folders, name = path.split("/")
    entry = replace(entry, name=name)
    for folder in reversed(folders):
        entry = Folder(folder, partial(list, [entry]))
    return entry


def repair_name(name: str) -> str:
    """Return a file name with the bytes that the system could not decode turned into text."""
    if name.isascii() or not any("\udc80" <= character <= "\udcff" for character in name):
        return name
    return decode_names(name.encode(errors="surrogateescape"))


def decode_names(names: bytes) -> str:
    """Return file names as text, from UTF-8, GBK or code page 437."""
    return decode(names, _NAME_ENCODINGS)


def add_copy_number(name: str, number: int) -> str:
    """Return the name for a second file that is called like the first: "main (2).py"."""
    folder, slash, base = name.rpartition("/")
    stem, dot, rest = base.partition(".")
    return f"{folder}{slash}{stem} ({number}){dot}{rest}"


def _read(location: str, size: int) -> bytes:
    """Return the bytes of a file on disk; raise UnreadableError if it cannot be read."""
    try:
        descriptor = os.open(location, _READING)  # a file object would double the cost
        try:
            data = os.read(descriptor, size + 1)
            while len(data) != size and (more := os.read(descriptor, _BLOCK)):  # as over a network
                data += more
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise UnreadableError(_describe_error(error)) from error


def _describe_error(error: OSError) -> str:
    """Return "cannot be read", with the system's reason."""
    return f"cannot be read: {error.strerror or error}"
