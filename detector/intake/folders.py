"""One view of what is in a folder, on disk or inside an archive."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.model.settings import absolute
from detector.parse.text.decoding import decode

_NAME_ENCODINGS = ("utf_8", "gb18030", "cp437")
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_BLOCK = 1 << 24
_JUNCTION = 0xA0000003  # the reparse tag of a link to a folder on Windows

LINK = "a link, which is not followed; put the file itself there"


@dataclass(slots=True)  # not frozen, which would triple the cost of making one
class File:
    name: str
    size: int
    read: Callable[[], bytes]  # raises UnreadableError
    packed: bool = False  # reading it unpacks it
    location: str = ""  # on disk


@dataclass(frozen=True, slots=True)
class Folder:
    name: str
    entries: Callable[[], list["DirEntry"]]  # sorted by name; raises UnreadableError
    location: str = ""  # on disk

    def holds(self, name: str) -> bool:
        if self.location:
            return os.path.lexists(f"{self.location}/{name}")
        return any(entry.name == name for entry in self.entries())


@dataclass(frozen=True, slots=True)
class Barred:
    """An entry that is neither read nor entered."""

    name: str
    reason: str


DirEntry = File | Folder | Barred


class Disk:
    """The file system, without the paths to skip. Only a path that the user names may be a link."""

    def __init__(self, skip: Sequence[Path]) -> None:
        self._skip: dict[str, list[Path]] = {}
        for path in filter(Path.exists, skip):
            for name in {path.name, path.resolve().name}:
                self._skip.setdefault(name.lower(), []).append(path)

    def skips(self, name: str, location: str | Path) -> bool:
        if not (paths := self._skip.get(name.lower())):
            return False
        return any(Path(location).exists() and path.samefile(location) for path in paths)

    def open(self, path: Path) -> File | Folder:
        name = legible(absolute(path).name)
        try:
            size = path.stat().st_size
        except FileNotFoundError as error:
            raise DetectorError(f"{path} does not exist") from error
        except OSError as error:
            raise DetectorError(f"{path} {_reason(error)}") from error
        if path.is_dir():
            return Folder(name, partial(self._list, str(path)), str(path))
        if not path.is_file():
            raise DetectorError(f"{path} is neither a file nor a folder")
        return File(name, size, partial(_read, str(path), size), location=str(path))

    def _list(self, location: str) -> list[DirEntry]:
        try:
            with os.scandir(location) as found:
                entries = [self._entry(e) for e in found if not self.skips(e.name, e.path)]
        except OSError as error:
            raise UnreadableError(_reason(error)) from error
        return sorted(entries, key=attrgetter("name"))

    def _entry(self, found: os.DirEntry[str]) -> DirEntry:
        name = legible(found.name)
        try:
            status = found.stat(follow_symlinks=False)
        except OSError as error:
            return Barred(name, _reason(error))
        if found.is_symlink() or getattr(status, "st_reparse_tag", 0) == _JUNCTION:
            return Barred(name, LINK)
        if found.is_file():
            size = status.st_size
            return File(name, size, partial(_read, found.path, size), False, found.path)
        if found.is_dir():
            return Folder(name, partial(self._list, found.path), found.path)
        return Barred(name, "neither a file nor a folder")


def nested(path: str, entry: DirEntry) -> DirEntry:
    """The entry under another name, inside the folders that its path has."""
    *folders, name = path.split("/")
    entry = replace(entry, name=name)
    for folder in reversed(folders):
        entry = Folder(folder, partial(list, [entry]))
    return entry


def legible(name: str) -> str:
    """A name that the system could not decode, as `unzip` leaves them, in proper characters."""
    if name.isascii() or not any("\udc80" <= character <= "\udcff" for character in name):
        return name
    return decode_names(name.encode(errors="surrogateescape"))


def decode_names(names: bytes) -> str:
    return decode(names, _NAME_ENCODINGS)


def numbered(name: str, number: int) -> str:
    """The name for a second file that is called like the first: "main (2).py"."""
    folder, slash, base = name.rpartition("/")
    stem, dot, rest = base.partition(".")
    return f"{folder}{slash}{stem} ({number}){dot}{rest}"


def _read(location: str, size: int) -> bytes:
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
        raise UnreadableError(_reason(error)) from error


def _reason(error: OSError) -> str:
    return f"cannot be read: {error.strerror or error}"
