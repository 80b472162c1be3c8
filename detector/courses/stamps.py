"""Whether anything that a scan depends on has changed, told without reading the work."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct

from detector.courses.entries import OWN_ENTRIES
from detector.fingerprint import FINGERPRINT_VERSION
from detector.model import DISTRIBUTION
from detector.model.settings import Settings
from detector.review.key_file import COURSE_MARKER
from detector.support.schemas import decode_json, encode_json
from detector.support.writing import write_file

_VERSION = version(DISTRIBUTION)


def _facts(path: str, depth: int = 0) -> Iterator[object]:
    """A file's time of change is in it too, since unpacking can restore its time of writing."""
    with suppress(OSError):  # then it has no facts, and the scan names the fault
        # An input and each student in it may be a link. Deeper ones are never followed.
        if not os.path.isdir(path) or (depth > 1 and os.path.islink(path)):  # noqa: PTH112, PTH114
            status = os.stat(path)  # noqa: PTH116
            yield path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            return
        yield path
        for inner in sorted(each.path for each in os.scandir(path) if each.name not in OWN_ENTRIES):
            yield from _facts(inner, depth + 1)


def digest_of(paths: Iterable[str | Path], *more: object) -> str:
    facts = [fact for path in paths for fact in _facts(str(path))]
    return sha256(ascii([facts, more]).encode()).hexdigest()[:32]


def paths_of(settings: Settings) -> list[str]:
    others = *settings.starter, *settings.past, *settings.outside, settings.teams
    return [*settings.paths, *settings.further, *filter(None, others)]


def inputs_digest(settings: Settings) -> str:
    return digest_of(paths_of(settings), settings, FINGERPRINT_VERSION, _VERSION)


def output_digest(folder: Path, *, report: bool) -> str:
    return digest_of([folder / "results.json", folder / "index.html"], report)


class Stamp(Struct, frozen=True):
    """The digests of one assignment's latest scan, or why it failed."""

    inputs: str = ""
    marks: str = ""
    output: str = ""
    fault: str = ""
    has_unfit_marks: bool = False  # whether the fault is that of a marks file
    sketch: tuple[int, ...] = ()  # of its work, for `sequels`


class Stamps(Struct):
    """What a course's output remembers. Losing it costs only time."""

    anonymized: bool = False
    of: dict[str, Stamp] = {}  # by assignment
    recurring: list[tuple[str, str]] | None = None  # None until a run has ended
    newly_recurring: tuple[tuple[str, str], ...] = ()


def read_stamps(output: Path) -> Stamps:
    with suppress(OSError, ValueError):
        return decode_json((output / COURSE_MARKER).read_bytes(), Stamps)
    return Stamps()


def write_stamps(output: Path, stamps: Stamps) -> None:
    write_file(encode_json(stamps), output / COURSE_MARKER)


def note_recurring(output: Path, pairs: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Remember the recurring pairs, and return those that the last run did not have."""
    stamps = read_stamps(output)
    known = set(pairs if stamps.recurring is None else stamps.recurring)
    stamps.recurring, stamps.newly_recurring = pairs, tuple(p for p in pairs if p not in known)
    write_stamps(output, stamps)
    return stamps.newly_recurring
