"""Git's objects, loose or packed, unpacked from bytes within limits.

dulwich reads trees and deltas. The rest of it is not used: `Pack` unpacks an object of any size,
`Repo` follows paths out of the repository, and `Commit` and the pack index are slow.
"""

import re
import struct
import zlib
from binascii import unhexlify
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from functools import cache, lru_cache
from hashlib import sha1
from itertools import pairwise
from typing import NamedTuple

from dulwich.errors import ApplyDeltaError, ObjectFormatException
from dulwich.object_format import SHA1
from dulwich.objects import parse_tree
from dulwich.pack import OFS_DELTA, REF_DELTA, apply_delta

from detector.intake.history import faults
from detector.intake.history.faults import Budget, HistoryError, HistoryFault, LargeObjectError
from detector.intake.history.layout import GitFolder
from detector.parse.text.decoding import decode

_LONGEST_NUMBER = 10  # bytes, for 64 bits
_LONGEST_HEADER = 32  # bytes of a loose object, for its kind and its size
_INDEX_START = b"\xfftOc\0\0\0\2"  # version 2, which git has written since 2008
_INDEX_HEADER = struct.Struct(">1028xI")  # the number of objects ends a table of 256 counts
_CHECKSUM_BYTES = 4
# What zlib, struct and dulwich raise on damaged bytes, and what a missing base gives.
_DAMAGE = (
    zlib.error,
    struct.error,
    ApplyDeltaError,
    ObjectFormatException,
    LookupError,
    ValueError,
)
_COMMIT = re.compile(
    rb"tree (?P<tree>[0-9a-f]{40})\n(?P<parents>(?:parent [0-9a-f]{40}\n)*+)"
    rb"(?:author (?P<author>[^<\n]*+).*+\n)?"
    rb"(?:committer .*> (?P<seconds>-?\d{1,20}) (?P<zone>[+-]\d{4})\n)?"
)


class CommitRecord(NamedTuple):
    tree: bytes
    parents: list[bytes]
    author: str
    time: datetime | None


@dataclass(slots=True)
class _Pack:
    data: bytes
    offsets: dict[bytes, int]  # by an object's id, as 20 bytes
    ends: dict[int, int]  # where each entry ends, by its offset
    unpacked: dict[int, bytes] = field(default_factory=dict)  # by offset


class ObjectStore:
    """The objects of one repository, by their ids in hexadecimal."""

    def __init__(self, git: GitFolder) -> None:
        self._git = git
        self._bytes = Budget(faults.UNPACKED_BYTES)
        self._hashed = Budget(faults.UNPACKED_BYTES)  # one blob may be read under many paths
        self._reads = Budget(faults.OBJECTS)
        self._decode_name = cache(decode)
        names = git.list_folder("objects/pack")
        self._packs = [
            self._load_pack(f"objects/pack/{name.removesuffix('.idx')}")
            for name in names
            if name.endswith(".idx") and name.replace(".idx", ".pack") in names
            if not name.startswith(".")  # macOS adds a "._" twin of each file to a zip
        ]

    def read_commit(self, id: bytes) -> CommitRecord:
        """Return a commit's tree, parents, author's name and time of committing."""
        fields = _COMMIT.match(self._read(id, b"commit"))
        if not fields:
            raise HistoryError(HistoryFault.DAMAGED)
        return CommitRecord(
            tree=fields["tree"],
            parents=fields["parents"].split()[1::2],
            author=self._decode_name((fields["author"] or b"").strip()),
            # The committer's time: the author's stays as it was when other work is amended in.
            time=_parse_time(fields["seconds"], fields["zone"]) if fields["zone"] else None,
        )

    def read_tree(self, id: bytes) -> list[tuple[bytes, int, bytes]]:
        """Return the name, mode and id of each entry of a tree."""
        try:
            return list(parse_tree(self._read(id, b"tree"), SHA1.oid_length))
        except _DAMAGE as error:
            raise HistoryError(HistoryFault.DAMAGED) from error

    def read_blob(self, id: bytes) -> bytes:
        """Return the content of a committed file."""
        return self._read(id, b"blob")

    def _read(self, id: bytes, kind: bytes) -> bytes:
        """Return an object's content; raise unless it hashes to its id, which rules out cycles."""
        try:
            binary_id = unhexlify(id)
            for pack in self._packs:
                if binary_id in pack.offsets:
                    data = self._read_packed(pack, pack.offsets[binary_id])
                    break
            else:
                data = self._read_loose(id.decode())
        except _DAMAGE as error:
            raise HistoryError(HistoryFault.DAMAGED) from error
        self._hashed.spend(len(data))
        if sha1(b"%s %d\0%s" % (kind, len(data), data)).digest() != binary_id:
            raise HistoryError(HistoryFault.DAMAGED)
        return data

    def _read_loose(self, id: str) -> bytes:
        """Return the content of an object that has a file of its own."""
        stored = self._git.read_file(f"objects/{id[:2]}/{id[2:]}")
        if stored is None:
            raise HistoryError(HistoryFault.DAMAGED)
        whole = zlib.decompressobj().decompress(stored, faults.OBJECT_BYTES + _LONGEST_HEADER)
        self._bytes.spend(len(whole))
        self._reads.spend(1)
        data = whole.partition(b"\0")[2]  # after the kind and the size
        if len(data) > faults.OBJECT_BYTES:
            raise LargeObjectError
        return data

    def _load_pack(self, stem: str) -> _Pack:
        """Return the pack whose two files have that path, less their extensions."""
        offsets = _parse_index(self._git.read_file(f"{stem}.idx") or b"")
        data = self._git.read_file(f"{stem}.pack", faults.STORED_BYTES) or b""
        return _Pack(data, offsets, dict(pairwise([*sorted(offsets.values()), len(data)])))

    def _read_packed(self, pack: _Pack, offset: int) -> bytes:
        """Return the object at an offset, applying the chain of deltas that leads to it."""
        deltas: list[tuple[int, bytes]] = []
        while offset not in pack.unpacked:
            if len(deltas) > faults.DELTA_DEPTH:  # as when two deltas are made from each other
                raise HistoryError(HistoryFault.DAMAGED)
            data, base = self._unpack_entry(pack, offset)
            if base is None:
                pack.unpacked[offset] = data
            else:
                deltas.append((offset, data))
                offset = base
        found = pack.unpacked[offset]
        for offset, delta in reversed(deltas):
            _, after_base_size = _read_number(delta, 0)
            self._admit(_read_number(delta, after_base_size)[0])
            found = b"".join(apply_delta(found, delta))
            pack.unpacked[offset] = found
        return found

    def _unpack_entry(self, pack: _Pack, offset: int) -> tuple[bytes, int | None]:
        """Return the bytes of a pack's entry and, if they are a delta, the offset of its base."""
        header, start = _read_number(pack.data, offset)
        kind, size = (header >> 4) & 7, (header >> 7 << 4) | (header & 0xF)
        self._admit(size)
        base = None
        if kind == OFS_DELTA:
            distance, start = _read_distance(pack.data, start)
            base = offset - distance
        elif kind == REF_DELTA:
            base = pack.offsets[pack.data[start : start + SHA1.oid_length]]
            start += SHA1.oid_length
        data = zlib.decompressobj().decompress(pack.data[start : pack.ends[offset]], size + 1)
        if len(data) != size:
            raise HistoryError(HistoryFault.DAMAGED)
        return data, base

    def _admit(self, size: int) -> None:
        """Count an object that is about to be unpacked; raise if it is past a limit."""
        self._reads.spend(1)
        if size > faults.OBJECT_BYTES:
            raise LargeObjectError
        self._bytes.spend(size)


def _parse_index(index: bytes) -> dict[bytes, int]:
    """Return the offset in its pack of each object that an index lists, by id as 20 bytes.

    Only a pack of over 2 GB, which is past the limit, has offsets in a further table.
    """
    if not index.startswith(_INDEX_START):
        raise HistoryError(HistoryFault.DAMAGED)
    try:
        [count] = _INDEX_HEADER.unpack_from(index)
        start, width = _INDEX_HEADER.size, SHA1.oid_length
        offsets = struct.unpack_from(f">{count}I", index, start + count * (width + _CHECKSUM_BYTES))
    except struct.error as error:
        raise HistoryError(HistoryFault.DAMAGED) from error
    ids = [index[at : at + width] for at in range(start, start + count * width, width)]
    return dict(zip(ids, offsets, strict=True))


def _read_number(data: bytes, start: int) -> tuple[int, int]:
    """Return a number stored in seven bits a byte, lowest first, and the place after it."""
    number = shift = 0
    for byte in data[start : start + _LONGEST_NUMBER]:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return number, start + shift // 7
    raise HistoryError(HistoryFault.DAMAGED)


def _read_distance(pack: bytes, start: int) -> tuple[int, int]:
    """Return how far back in a pack a delta's base is, and the place after that number."""
    distance = -1
    for place, byte in enumerate(pack[start : start + _LONGEST_NUMBER]):
        distance = ((distance + 1) << 7) | (byte & 0x7F)
        if byte < 0x80:
            return distance, start + place + 1
    raise HistoryError(HistoryFault.DAMAGED)


def _parse_time(seconds: bytes, zone: bytes) -> datetime | None:
    """Return a Unix time in a zone such as b"-0330", or None if that is no real time."""
    try:
        return datetime.fromtimestamp(int(seconds), _parse_zone(zone))
    except (OSError, OverflowError, ValueError):
        return None


@lru_cache
def _parse_zone(zone: bytes) -> timezone:
    """Return the time zone that git writes as b"-0330"; raise ValueError if there is none such."""
    offset = timedelta(hours=int(zone[1:3]), minutes=int(zone[3:]))
    return timezone(-offset if zone.startswith(b"-") else offset)
