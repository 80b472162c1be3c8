"""Zips and tars, seen as folders. Nothing is written to disk, so no name can lead anywhere."""

import importlib
import io
import re
import stat
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, TYPE_CHECKING, cast
from zipfile import ZipFile, ZipInfo

from detector.errors import UnreadableError
from detector.intake.folders import (
    LINK,
    ClosedEntry,
    DirEntry,
    File,
    Folder,
    add_copy_number,
    decode_names,
    repair_name,
)
from detector.parse.languages.naming import PACKED, extension
from detector.support import limits

if TYPE_CHECKING:
    from tarfile import TarFile, TarInfo

UNREAD = "(the rest)"  # stands for what follows the point where a tar broke off

_COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_UNSUPPORTED = {b"Rar!": "a .rar archive", b"7z\xbc\xaf": "a .7z archive"}
_ARCHIVE_STARTS = (b"PK\3\4", b"\x1f\x8b\x08", b"BZh91AY", b"\xfd7zXZ", b"Rar!\x1a", b"7z\xbc\xaf")
# These are zips too, but no one packs work into them.
_ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".pages", ".mlx")
_REMEDY = "unpack it where it is, then scan again"
_BYTES_A_FILE = 4096  # as on disk, so that a million empty files are too much
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800
_ZIP_FIELD, _ZIP_UNICODE_PATH = struct.Struct("<HH"), 0x7075
_ZIP_STORED, _ZIP_DEFLATED = 0, 8
_ZIP_HEADER = struct.Struct("<26xHH")  # before a member: ends with its name's and extra's lengths
_MOST_ZIP_OVERHEAD = 1024  # bytes; deflating adds at most so many to twice a file's size

_Member = tuple[str, DirEntry | None]  # a path, and what is there; None for a folder


class TooLargeError(UnreadableError):
    """An archive unpacks to more than its budget allows."""


@dataclass(slots=True)
class UnpackBudget:
    """How many bytes may be unpacked. Archives inside archives draw on the same one."""

    limit: int
    used: int = 0

    def read(self, file: File) -> bytes:
        """Return a file's bytes, and count them if they are unpacked; raise if too many are."""
        if file.packed:
            if self.used + file.size > self.limit:
                raise self.overrun_error()
            self.used += file.size
        return file.read()

    def overrun_error(self) -> TooLargeError:
        """Return the error for something that unpacks to more than the limit."""
        return TooLargeError(limits.past(f"unpacks to over {self.limit // limits.MB} MB"))


def is_archive(entry: DirEntry) -> bool:
    """Return whether the entry is a file with the extension of an archive."""
    return isinstance(entry, File) and PACKED.search(entry.name[-5:]) is not None


def starts_like_archive(name: str, data: bytes) -> bool:
    """Return whether a file's first bytes are an archive's, and its name is not a document's."""
    is_packed = data.startswith(_ARCHIVE_STARTS) or (_is_tar(data) and b"\0" in data[:100])
    return is_packed and extension(name) not in _ZIPPED_DOCUMENTS


def is_misnamed_archive(file: File, budget: UnpackBudget) -> bool:
    """Return whether a file is an archive by its content, whatever its name says."""
    try:
        if not file.location:
            # Inside an archive, a file can only be read whole.
            is_small = file.size <= limits.DOCUMENT_BYTES
            return is_small and starts_like_archive(file.name, budget.read(file))
        with open(file.location, "rb") as stream:  # noqa: PTH123
            return starts_like_archive(file.name, stream.read(512))
    except (OSError, UnreadableError):
        return False


def unpack(file: File, budget: UnpackBudget) -> list[DirEntry]:
    """Return an archive's top entries. Its first bytes tell the format, not its name."""
    with _report_damage():
        if file.location:
            with open(file.location, "rb") as stream:  # noqa: PTH123
                return _open_archive(file, stream, budget)
        return _open_archive(file, io.BytesIO(budget.read(file)), budget)


def _open_archive(file: File, stream: IO[bytes], budget: UnpackBudget) -> list[DirEntry]:
    """Return the top entries of the zip or tar in a stream; raise for any other format."""
    start = stream.read(512)
    stream.seek(0)
    for magic, kind in _UNSUPPORTED.items():
        if start.startswith(magic):
            raise UnreadableError(f"{kind}; {_REMEDY}")
    for magic, module in _COMPRESSORS.items():
        if start.startswith(magic):
            return _open_tar(file, importlib.import_module(module).open(stream), budget)
    if _is_tar(start):
        return _open_tar(file, stream, budget)
    if not start.startswith(b"PK") and file.name.lower().endswith((".rar", ".7z")):
        raise UnreadableError(f"a {file.name[file.name.rfind('.') :].lower()} archive; {_REMEDY}")
    return _open_zip(file.location or stream)


@contextmanager
def _report_damage() -> Iterator[None]:
    """Turn any error in the block into an UnreadableError about a damaged archive."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:  # on damaged input these libraries raise a dozen unrelated types
        raise UnreadableError(f"a damaged archive ({error or type(error).__name__})") from error


def _open_zip(source: str | IO[bytes]) -> list[DirEntry]:
    """Return the top entries of a zip."""
    archive = ZipFile(source)  # closes itself when its last entry is dropped
    members = archive.infolist()
    return _build_tree(
        [
            (path, _zip_entry(archive, member, path))
            for member, path in zip(members, _zip_paths(members), strict=True)
        ]
    )


def _zip_paths(members: Sequence[ZipInfo]) -> list[str]:
    """Return the path of each member of a zip, as text.

    Names without the UTF-8 flag are decoded together, as one alone is too short to tell.
    """
    given = [_unicode_path(member) for member in members]
    paths = [
        (path or member.orig_filename).replace("\n", " ").replace("\r", " ")
        for member, path in zip(members, given, strict=True)
    ]
    unsure = [index for index, path in enumerate(paths) if not given[index] and not path.isascii()]
    if unsure:
        decoded = decode_names("\n".join(paths[index] for index in unsure).encode("cp437"))
        for index, path in zip(unsure, decoded.split("\n"), strict=True):
            paths[index] = path
    return paths


def _unicode_path(member: ZipInfo) -> str | None:
    """Return a member's name if the zip has it in UTF-8, by a flag or an extra field, or None."""
    if member.flag_bits & _ZIP_UTF8:
        return member.orig_filename
    extra, at = member.extra, 0
    while at + _ZIP_FIELD.size <= len(extra):
        kind, size = _ZIP_FIELD.unpack_from(extra, at)
        at += _ZIP_FIELD.size + size
        if kind == _ZIP_UNICODE_PATH:
            # Version 1, and a checksum that shows whether another tool has renamed the file since.
            start = b"\1" + zlib.crc32(member.orig_filename.encode("cp437")).to_bytes(4, "little")
            if (field := extra[at - size : at]).startswith(start):
                return field[len(start) :].decode(errors="replace")
    return None


def _zip_entry(archive: ZipFile, member: ZipInfo, path: str) -> DirEntry | None:
    """Return a zip's member as a file or a link, or None for a folder."""
    if path.endswith(("/", "\\")):
        return None
    name = path[max(path.rfind("/"), path.rfind("\\")) + 1 :]
    if stat.S_ISLNK(member.external_attr >> 16):
        return ClosedEntry(name, LINK)
    read = partial(_read_zipped, archive, member)
    return File(name, member.file_size, read, packed=True, zipped_at=member.date_time)


def _read_zipped(archive: ZipFile, member: ZipInfo) -> bytes:
    """Return the bytes of a zip's member; raise if it is locked, damaged or oddly compressed."""
    if member.flag_bits & _ZIP_ENCRYPTED:
        raise UnreadableError(f"in a zip with a password; {_REMEDY}")
    if member.compress_type not in (_ZIP_STORED, _ZIP_DEFLATED):
        raise UnreadableError(f"in a zip with an unusual compression method; {_REMEDY}")
    try:
        return _unpack_member(archive, member)
    except (OSError, OverflowError, ValueError, struct.error, zlib.error) as error:
        raise UnreadableError(f"a damaged archive ({error})") from error


def _unpack_member(archive: ZipFile, member: ZipInfo) -> bytes:
    """Return the bytes of a stored or deflated member; raise ValueError if they fail its checksum.

    For a small file, such as one of git's objects, `ZipFile.read` takes four times as long.
    """
    stream = cast("IO[bytes]", archive.fp)
    stream.seek(member.header_offset)
    name_bytes, extra_bytes = _ZIP_HEADER.unpack(stream.read(_ZIP_HEADER.size))
    stream.seek(member.header_offset + _ZIP_HEADER.size + name_bytes + extra_bytes)
    data = stream.read(min(member.compress_size, 2 * member.file_size + _MOST_ZIP_OVERHEAD))
    if member.compress_type == _ZIP_DEFLATED:
        data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, member.file_size + 1)
    if len(data) != member.file_size or zlib.crc32(data) != member.CRC:
        raise ValueError("a file does not match its checksum")
    return data


def _is_tar(start: bytes) -> bool:
    """Return whether these first bytes are those of a tar."""
    return start[257:262] == b"ustar"


def _open_tar(file: File, stream: IO[bytes], budget: UnpackBudget) -> list[DirEntry]:
    """Return the top entries of a tar, or the one file of a stream such as main.py.gz.

    A tar can only be read from the start, so it is held whole, as far as the budget goes.
    """
    from tarfile import ReadError, TarFile  # few classes have a tar

    held = io.BytesIO()
    while budget.used <= budget.limit and (block := stream.read(1 << 20)):
        budget.used += held.write(block)
    whole = budget.used <= budget.limit
    size = held.tell()
    held.seek(0)
    if not _is_tar(held.read(512)) and not re.search(r"\.t(?:ar|gz|bz|xz)", file.name.lower()):
        if not whole:
            raise budget.overrun_error()
        return [File(PACKED.sub("", file.name), size, held.getvalue)]  # such as main.py.gz
    held.seek(0)
    archive = TarFile(fileobj=held, encoding="utf-8")
    members: list[_Member] = []
    try:
        for member in archive:
            path = repair_name(member.name)
            members.append((path, _tar_entry(archive, member, path)))
            if len(members) * _BYTES_A_FILE > budget.limit:
                whole = False
                break
        held.seek(archive.offset)
        damaged = any(held.read(512))  # tarfile takes a bad header for the end
    except ReadError:
        damaged = True
    if damaged or not whole:
        fault = "a damaged archive" if whole else str(budget.overrun_error())
        members.append((UNREAD, ClosedEntry(UNREAD, fault)))
    return _build_tree(members)


def _tar_entry(archive: "TarFile", member: "TarInfo", path: str) -> DirEntry | None:
    """Return a tar's member as a file or a link, or None for a folder."""
    name = path[max(path.rfind("/"), path.rfind("\\")) + 1 :]
    if member.isdir():
        return None
    if not member.isfile():
        return ClosedEntry(name, LINK)
    # A sparse file is larger than the part of the tar that holds it.
    return File(name, member.size, partial(_read_tarred, archive, member), member.issparse())


def _read_tarred(archive: "TarFile", member: "TarInfo") -> bytes:
    """Return the bytes of a tar's member."""
    with _report_damage():
        stream = archive.extractfile(member)
        return stream.read() if stream else b""


_Tree = dict[str, "_Tree | DirEntry"]


def _build_tree(members: Sequence[_Member]) -> list[DirEntry]:
    """Return the top entries of the folder tree that an archive's paths describe."""
    root: _Tree = {}
    clashes = 1
    for path, entry in members:
        parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        folder = root
        for part in parts[:-1] if entry else parts:
            inner = folder.setdefault(part, {})
            if not isinstance(inner, dict):  # some tools list a folder as an empty file first
                if not (isinstance(inner, File) and inner.size == 0):
                    clashes += 1
                    folder[add_copy_number(part, clashes)] = replace(
                        inner, name=add_copy_number(part, clashes)
                    )
                inner = folder[part] = {}
            folder = inner
        if entry:
            name = entry.name
            while name in folder:  # an archive may hold two files of one name; neither is lost
                clashes += 1
                name = add_copy_number(entry.name, clashes)
            folder[name] = entry if name == entry.name else replace(entry, name=name)
    return _list_tree(root)


def _list_tree(tree: _Tree) -> list[DirEntry]:
    """Return the entries at the top of a tree, sorted by name."""
    return [
        Folder(name, partial(_list_tree, inner)) if isinstance(inner := tree[name], dict) else inner
        for name in sorted(tree)
    ]
