"""Who handed in what, before any of it is read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from detector.intake.folders import DirEntry, Folder
from detector.model.submissions import LeftOut, Person

PLAIN = "folder"  # the layout that is no platform's


@dataclass(slots=True)
class Attempt:
    """The entries that a student handed in at one time."""

    entries: tuple[DirEntry, ...]
    time: datetime | None = None  # on the platform's clock, with no time zone
    serial: int = 0  # orders attempts where the platform gives no time
    label: str = ""  # what the platform calls it, if it numbers them
    is_whole: bool = False  # no file of an earlier attempt stays in the work
    is_one_question: bool = False  # it replaces only the files of its own question
    is_active: bool = False  # the student chose it for grading, though it may not be the last


@dataclass(slots=True)
class Student:
    """One student or team. A layout gives one of these per entry, and `merge` joins them."""

    key: str  # equal keys are the same student, even across downloads
    id: str
    attempts: tuple[Attempt, ...] = ()  # latest first
    name: str = ""
    people: tuple[Person, ...] = ()
    left_out: tuple[LeftOut, ...] = ()

    @property
    def is_plain(self) -> bool:
        """Whether the student is known only by their one entry, and not from a platform."""
        return self.key.startswith("entry ")


@dataclass(frozen=True, slots=True)
class Download:
    """The students in one folder or archive, and the name of its layout."""

    layout: str
    students: tuple[Student, ...]
    left_out: tuple[LeftOut, ...] = ()
    doubtful: bool = False  # ordinary file names could look like this by chance
    source: str = ""  # the id of a plain folder that is one of several in the class
    notes: tuple[str, ...] = ()
    starter: tuple[DirEntry, ...] = ()  # what the download marks as starter code
    listed_paths: tuple[str, ...] = ()  # on disk: the files that a table given as a path lists


def handed_in_entries(entry: DirEntry) -> tuple[DirEntry, ...]:
    """Return what a student's own entry hands in: a folder's contents, or the file itself."""
    return (Folder("", entry.entries) if isinstance(entry, Folder) else entry,)


def plain_student(entry: DirEntry, id: str) -> Student:
    """Return a student who is known only by the id of their one entry."""
    return Student(f"entry {id}", id, (Attempt(handed_in_entries(entry)),))


def common_prefix_length(rows: Sequence[str] | Sequence[tuple[str, ...]]) -> int:
    """Return how many characters or names all the rows start with."""
    first, last = min(rows, default=""), max(rows, default="")  # all the others sort between them
    return next((at for at, item in enumerate(first) if item != last[at]), len(first))


def common_prefix(names: Sequence[str], separator: str) -> str:
    """Return what all the names start with, up to and including its last separator."""
    shared = names[0][: common_prefix_length(names)] if names else ""
    return shared[: shared.rfind(separator) + 1]


def merge_students(parts: Iterable[Student]) -> list[Student]:
    """Return one Student for each key, sorted by an id that no other has."""
    by_key: dict[str, list[Student]] = {}
    for part in parts:
        by_key.setdefault(part.key, []).append(part)
    students = [same[0] if len(same) == 1 else _merge_parts(same) for same in by_key.values()]
    uses = Counter(student.id for student in students)
    taken, distinct = set(uses), []
    for student in sorted(students, key=lambda student: (student.id, student.key)):
        if uses[student.id] > 1:
            number = 1
            while f"{student.id} ({number})" in taken:
                number += 1
            student = replace(student, id=f"{student.id} ({number})")
            taken.add(student.id)
        distinct.append(student)
    return sorted(distinct, key=lambda student: student.id)


def _merge_parts(parts: Sequence[Student]) -> Student:
    """Return one student with the attempts of all the parts, the latest first."""
    attempts = [attempt for part in parts for attempt in part.attempts]
    timed = all(attempt.time for attempt in attempts)

    def when(attempt: Attempt) -> tuple[datetime, int]:
        """Return the key that orders attempts: the time if all have one, then the serial."""
        return (attempt.time if timed and attempt.time else datetime.min, attempt.serial)

    together: dict[tuple[datetime, int], list[Attempt]] = {}
    for attempt in attempts:
        together.setdefault(when(attempt), []).append(attempt)
    best = max(parts, key=lambda part: (bool(part.name), [*map(when, part.attempts)], part.id))
    return replace(
        best,
        attempts=tuple(
            replace(same[0], entries=tuple(entry for one in same for entry in one.entries))
            for _, same in sorted(together.items(), key=lambda item: item[0], reverse=True)
        ),
        left_out=tuple(dict.fromkeys(item for part in parts for item in part.left_out)),
    )
