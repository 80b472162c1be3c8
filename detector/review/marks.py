"""Which marks files belong to a scan, and how they merge.

A report must do the same with no Python at hand, in scripts/marks.js. One test holds both.
"""

from collections.abc import Mapping
from dataclasses import replace
from heapq import nsmallest

from detector.model.results import Entry, Results
from detector.review.marks_file import Mark, MarkedWork, MarksError, MarksFile
from detector.review.student_matching import hash_files, hash_selection, hash_versions, make_handles

_SAMPLE = 64
KEPT_ONE_IN = 4  # a rescan keeps at least this share of the works; another assignment has none


def _list_compared(results: Results) -> list[Entry]:
    """Return the entries of this term's work that was compared."""
    entries = results.entries.values()
    return [entry for entry in entries if entry.is_compared and not entry.submission.term]


def no_marks(results: Results) -> MarksFile:
    current = _list_compared(results)
    versions = {version for entry in current for version in hash_versions(entry)[:1]}
    files = {hash for entry in current for hash in hash_files(entry)}
    return MarksFile(
        assignment=results.name,
        sample=tuple(nsmallest(_SAMPLE, versions)),
        pseudonyms=results.pseudonyms,
        marks=(),
        selection=hash_selection(results.settings),
        file_sample=tuple(nsmallest(_SAMPLE, files)),
    )


def _is_sample_of(sample: tuple[str, ...], hashes: set[str]) -> bool:
    """A sample holds the lowest hashes, so higher ones say nothing against it."""
    shared, highest = len(hashes.intersection(sample)), max(sample, default="")
    return shared > 0 and KEPT_ONE_IN * shared >= min(
        len(sample), sum(h <= highest for h in hashes)
    )


def belongs(file: MarksFile, results: Results) -> bool:
    """Single files count only under another selection: next week's work may build on them."""
    current = _list_compared(results)
    if _is_sample_of(file.sample, {version for each in current for version in hash_versions(each)}):
        return True
    files = {hash for entry in current for hash in hash_files(entry)}
    is_reselected = file.selection != hash_selection(results.settings)
    return is_reselected and _is_sample_of(file.file_sample, files)


def require_own(file: MarksFile, results: Results, source: str) -> None:
    if file.pseudonyms != results.pseudonyms:
        raise MarksError(
            f"{source} was saved from an anonymized report; scan with --anonymize and its key,"
            " or get real names with `detector decisions`"
            if file.pseudonyms
            else f"{source} was saved from a report with names; give it to a scan with --marks"
        )
    if not belongs(file, results):
        raise MarksError(
            f"{source} holds marks for other work than this (an assignment"
            f" called {file.assignment!r})"
        )


def with_works(mark: Mark) -> Mark:
    """Version 1 knew a student by id alone."""
    works = (MarkedWork(alias=make_handles(id, "", (), "").alias) for id in mark.students)
    return mark if mark.works else replace(mark, works=tuple(works))


def age(mark: Mark) -> tuple[str, ...]:
    """Later marks sort last. What follows the times only makes ties fall the same way."""
    return mark.time, mark.edited, mark.reviewer, mark.decision, mark.note, *mark.students


def merged(results: Results, files: Mapping[str, MarksFile]) -> MarksFile:
    """A browser's later mark on the same ids replaces its earlier one, and no one else's."""
    for source, file in files.items():
        require_own(file, results, source)
    marks = sorted((with_works(mark) for file in files.values() for mark in file.marks), key=age)
    latest = {(mark.reviewer, frozenset(mark.students)): mark for mark in marks}
    return replace(no_marks(results), marks=tuple(sorted(latest.values(), key=age)))
