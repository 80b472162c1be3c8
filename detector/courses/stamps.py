"""What a course's output remembers, so that a rerun sees changes without reading the work."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct

from detector.courses.entries import OWN_ENTRIES
from detector.errors import DetectorError
from detector.fingerprint import FINGERPRINT_VERSION
from detector.intake.discovery import find_students
from detector.intake.folders import Disk, make_literal
from detector.model import DISTRIBUTION
from detector.model.settings import Settings
from detector.review.key_file import COURSE_MARKER
from detector.support.schemas import decode_json, encode_json
from detector.support.writing import write_file

_VERSION = version(DISTRIBUTION)


def _list_file_facts(path: str, depth: int = 0) -> Iterator[object]:
    """Yield the path, size and times of each file at or under a path, and each folder's path.

    The time of change is among them, since unpacking can restore the time of writing.
    """
    with suppress(OSError):  # then it has no facts, and the scan names the fault
        # An input and each student in it may be a link. Deeper ones are never followed.
        if not os.path.isdir(path) or (depth > 1 and os.path.islink(path)):  # noqa: PTH112, PTH114
            status = os.stat(path)  # noqa: PTH116
            yield path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            return
        yield path
        for inner in sorted(each.path for each in os.scandir(path) if each.name not in OWN_ENTRIES):
            yield from _list_file_facts(inner, depth + 1)


def digest_paths(paths: Iterable[str | Path], *more: object) -> str:
    """Return a digest that changes when a file under those paths does, or one of `more`."""
    facts = [fact for path in paths for fact in _list_file_facts(make_literal(Path(path)))]
    return sha256(ascii([facts, more]).encode()).hexdigest()[:32]


def list_input_paths(settings: Settings) -> list[str]:
    """Return every path that a scan's settings name."""
    others = *settings.starter, *settings.past, *settings.outside, settings.teams
    return [*settings.paths, *settings.further, *filter(None, others)]


def _list_files_in_tables(settings: Settings) -> Iterator[str]:
    """Yield the paths of the files that an info.csv among a scan's inputs lists beside itself."""
    for path in map(Path, list_input_paths(settings)):
        if path.suffix.lower() == ".csv" and str(path) != settings.teams:
            with suppress(DetectorError):  # the scan names the fault
                yield from find_students([path], Disk(())).listed_paths


def digest_inputs(settings: Settings) -> str:
    """Return a digest of all that a scan depends on: its files, its settings and detector."""
    paths = [*list_input_paths(settings), *_list_files_in_tables(settings)]
    return digest_paths(paths, settings, FINGERPRINT_VERSION, _VERSION)


def digest_output(folder: Path, *, report: bool) -> str:
    """Return a digest that changes when a scan's output is rewritten, moved or deleted.

    It also changes with `report`, which says whether a report is wanted this time.
    """
    return digest_paths([folder / "results.json", folder / "index.html"], report)


class Stamp(Struct, frozen=True):
    """The digests of one assignment's latest scan, or why it failed."""

    inputs: str = ""
    marks: str = ""
    output: str = ""
    fault: str = ""
    has_unfit_marks: bool = False  # whether the fault is that of a marks file
    sketch: tuple[int, ...] = ()  # of its work, to tell milestones of one project


class Stamps(Struct):
    """What a course's output remembers. Losing it costs only time."""

    anonymized: bool = False
    of: dict[str, Stamp] = {}  # by assignment
    recurring: list[tuple[str, str]] | None = None  # None until a run has ended
    newly_recurring: tuple[tuple[str, str], ...] = ()


class CourseFile(Struct):
    """course.json: where a course's scans are, so that `detector case` can read them again."""

    format_version: int
    name: str
    folders: dict[str, str]  # by assignment; relative to the output, where that can be
    broken: list[str]  # assignments


def read_stamps(output: Path) -> Stamps:
    """Return what a course's output remembers, which is nothing if it is new or damaged."""
    with suppress(OSError, ValueError):
        return decode_json((output / COURSE_MARKER).read_bytes(), Stamps)
    return Stamps()


def write_stamps(output: Path, stamps: Stamps) -> None:
    """Store what a course's output is to remember."""
    write_file(encode_json(stamps), output / COURSE_MARKER)


def record_recurring(output: Path, pairs: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Remember the recurring pairs, and return those that the last run did not have."""
    stamps = read_stamps(output)
    known = set(pairs if stamps.recurring is None else stamps.recurring)
    stamps.recurring, stamps.newly_recurring = pairs, tuple(p for p in pairs if p not in known)
    write_stamps(output, stamps)
    return stamps.newly_recurring
