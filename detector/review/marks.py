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


def make_empty_marks(results: Results) -> MarksFile:
    """Return a marks file with no marks, but with the hashes that tell it as this scan's."""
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
    """Return whether enough of a sample is among `hashes` for both to be of one assignment.

    A sample holds the lowest hashes, so higher ones say nothing against it.
    """
    shared, highest = len(hashes.intersection(sample)), max(sample, default="")
    return shared > 0 and KEPT_ONE_IN * shared >= min(
        len(sample), sum(h <= highest for h in hashes)
    )


def is_for_scan(file: MarksFile, results: Results) -> bool:
    """Return whether a marks file was made on the work that these results are about.

    Single files count only under another selection: next week's work may build on them.
    """
    current = _list_compared(results)
    if _is_sample_of(file.sample, {version for each in current for version in hash_versions(each)}):
        return True
    files = {hash for entry in current for hash in hash_files(entry)}
    is_reselected = file.selection != hash_selection(results.settings)
    return is_reselected and _is_sample_of(file.file_sample, files)


def require_for_scan(file: MarksFile, results: Results, source: str) -> None:
    """Raise unless a marks file is on this scan's work, and names the students as the scan does."""
    if file.pseudonyms != results.pseudonyms:
        raise MarksError(
            f"{source} was saved from an anonymized report; scan with --anonymize and its key,"
            " or get real names with `detector decisions`"
            if file.pseudonyms
            else f"{source} was saved from a report with names; give it to a scan with --marks"
        )
    if not is_for_scan(file, results):
        raise MarksError(
            f"{source} holds marks for other work than this (an assignment"
            f" called {file.assignment!r})"
        )


def upgrade_mark(mark: Mark) -> Mark:
    """Return a mark with a `works` entry for each student, which marks of version 1 lack."""
    works = (MarkedWork(alias=make_handles(id, "", (), "").alias) for id in mark.students)
    return mark if mark.works else replace(mark, works=tuple(works))


def rank_by_time(mark: Mark) -> tuple[str, ...]:
    """Return a key by which later marks sort last, and ties always fall the same way."""
    said = mark.time, mark.edited, mark.reviewer, mark.decision, mark.note
    return *said, *mark.students, *mark.parts


def merge_marks(results: Results, files: Mapping[str, MarksFile]) -> MarksFile:
    """Return one marks file with the marks of all; raise if a file is not for this scan.

    A browser's later mark on the same subject replaces its earlier one, and no one else's.
    """
    for source, file in files.items():
        require_for_scan(file, results, source)
    marks = sorted(
        (upgrade_mark(mark) for file in files.values() for mark in file.marks), key=rank_by_time
    )
    latest = {(mark.reviewer, frozenset(mark.students), mark.scope): mark for mark in marks}
    return replace(
        make_empty_marks(results), marks=tuple(sorted(latest.values(), key=rank_by_time))
    )
