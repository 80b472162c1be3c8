"""Which marks files belong to a scan, and how they merge.

A report must do the same with no Python at hand, in scripts/marks.js. One test holds both.
"""

from collections.abc import Mapping
from dataclasses import replace
from heapq import nsmallest

from detector.errors import DetectorError
from detector.review.following import handles_of
from detector.review.marks_file import Mark, MarkedWork, MarksFile
from detector.review.roll import Roll

_SAMPLE = 64
KEPT_ONE_IN = 4  # a rescan keeps at least this share of the works; another assignment has none


def no_marks(roll: Roll) -> MarksFile:
    current = [student for student in roll.current() if student.versions]
    sample = nsmallest(_SAMPLE, {student.versions[0] for student in current})
    files = nsmallest(_SAMPLE, {file for student in current for file in student.work.files})
    return MarksFile(
        roll.assignment, tuple(sample), roll.pseudonyms, (), roll.selection, tuple(files)
    )


def _is_sample_of(sample: tuple[str, ...], hashes: set[str]) -> bool:
    """A sample holds the lowest hashes, so higher ones say nothing against it."""
    shared, highest = len(hashes.intersection(sample)), max(sample, default="")
    return shared > 0 and KEPT_ONE_IN * shared >= min(
        len(sample), sum(h <= highest for h in hashes)
    )


def belongs(file: MarksFile, roll: Roll) -> bool:
    """Single files count only under another selection: next week's work may build on them."""
    current = roll.current()
    if _is_sample_of(file.sample, {version for each in current for version in each.versions}):
        return True
    files = {hash for student in current for hash in student.work.files}
    return file.selection != roll.selection and _is_sample_of(file.file_sample, files)


def require_own(file: MarksFile, roll: Roll, source: str) -> None:
    if file.pseudonyms != roll.pseudonyms:
        raise DetectorError(
            f"{source} was saved from an anonymized report; scan with --anonymize and its key,"
            " or get real names with `detector decisions`"
            if file.pseudonyms
            else f"{source} was saved from a report with names; give it to a scan with --marks"
        )
    if not belongs(file, roll):
        raise DetectorError(
            f"{source} holds marks for other work than this (an assignment"
            f" called {file.assignment!r})"
        )


def with_works(mark: Mark) -> Mark:
    """Version 1 knew a student by id alone."""
    works = (MarkedWork(alias=handles_of(id, "", (), "").alias) for id in mark.students)
    return mark if mark.works else replace(mark, works=tuple(works))


def age(mark: Mark) -> tuple[str, ...]:
    """Later marks sort last. What follows the times only makes ties fall the same way."""
    return mark.time, mark.edited, mark.reviewer, mark.decision, mark.note, *mark.students


def merged(roll: Roll, files: Mapping[str, MarksFile]) -> MarksFile:
    """A browser's later mark on the same ids replaces its earlier one, and no one else's."""
    for source, file in files.items():
        require_own(file, roll, source)
    marks = sorted((with_works(mark) for file in files.values() for mark in file.marks), key=age)
    latest = {(mark.reviewer, frozenset(mark.students)): mark for mark in marks}
    return replace(no_marks(roll), marks=tuple(sorted(latest.values(), key=age)))
