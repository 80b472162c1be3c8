"""What the site runs in the background. Each task takes a `Progress` last."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import detector
from detector.commands import start_pool
from detector.commands.case import ReopenedScan, require_case_ids
from detector.courses.entries import ARCHIVE, OUTPUT
from detector.courses.findings import Course
from detector.courses.past_terms import read_assignment_inputs
from detector.courses.stamps import read_stamps
from detector.courses.term_case import render_term_case
from detector.errors import DetectorError
from detector.fingerprint.dispatch import starter_from
from detector.model.progress import Progress, quietly
from detector.model.settings import Settings
from detector.model.submissions import LeftOut, SourceFile
from detector.report.html.pages import render_page_files
from detector.review.pseudonyms import read_key_of
from detector.review.results_file import read_results
from detector.support.pool import Pool

_MOST_LISTED = 3000  # a longer table takes a browser seconds to draw


@dataclass(frozen=True)
class FoundWork:
    """One submission, as an assignment's page lists it before a scan."""

    id: str
    name: str
    has_partners: bool
    files: list[str]
    left_out: list[LeftOut]  # those that may be work first


@dataclass(frozen=True)
class Preview:
    """Who and what a scan of an assignment would read."""

    layout: str
    found: int
    empty: int
    languages: list[tuple[str, int]]  # with the number of files
    other_inputs: list[tuple[str, int]]  # such as ("starter file", 2)
    notes: Sequence[str]
    ownerless_files: Sequence[LeftOut]
    works: list[FoundWork]  # those that need a look first


def make_preview(name: str, settings: Settings, output: Path, _: Progress) -> Preview:
    """Return who and what a scan of the assignment would read, without comparing anything."""
    inputs = read_assignment_inputs(name, settings, [output])
    found = inputs.assignment
    works = [
        FoundWork(
            work.id,
            work.name,
            bool(work.team),
            [file.path for file in work.files],
            sorted(work.left_out, key=lambda file: not file.may_be_work),
        )
        for work in found.submissions
    ]
    works.sort(key=lambda work: (bool(work.files), not any(f.may_be_work for f in work.left_out)))
    others = Counter(work.is_outside for term in inputs.terms for work in term.works())
    languages = Counter(file.language for work in found.submissions for file in work.files)
    return Preview(
        layout=found.layout,
        found=len(works),
        empty=sum(not work.files for work in works),
        languages=languages.most_common(),
        other_inputs=[
            ("starter file", len(inputs.starter_files)),
            ("past submission", others[False]),
            ("outside work", others[True]),
        ],
        notes=found.notes,
        ownerless_files=[file for file in found.left_out if file.may_be_work],
        works=works[:_MOST_LISTED],
    )


def scan_term(folder: Path, label: str | None, progress: Progress) -> None:
    """Scan what has changed in a term, and archive it if there is a label. Blind stays blind."""
    output = folder / OUTPUT
    course = detector.course(
        folder,
        output,
        anonymize=read_stamps(output).anonymized,
        archive=folder / ARCHIVE if label else None,
        label=label,
        progress=progress,
    )
    if label and course.broken:
        first = course.broken[0]
        raise DetectorError(f"The archive lacks {first.name}: {first.reason}")


@cache
def _get_pool() -> Pool:
    """Return the pool of workers that this process's tasks share, started on first use."""
    return start_pool(None)


@lru_cache(2)  # each holds a whole class in memory
def _reopen_scan(folder: Path, _digest: str) -> ReopenedScan:
    """Return a stored scan with its class read and ranked again, once for each digest."""
    try:
        stored = read_results(folder)
        scan = ReopenedScan(stored, read_key_of(stored), _get_pool(), quietly)
        scan.ranked  # noqa: B018 (it is worked out now, and kept)
        return scan
    except DetectorError:
        _get_pool().__exit__()  # its workers may still be busy with this class
        _get_pool.cache_clear()
        _reopen_scan.cache_clear()
        raise


def require_recognisable(passage: SourceFile, _: Progress) -> None:
    """Raise unless a passage holds enough for a scan to recognise it as starter code."""
    starter, _causes = starter_from(_get_pool(), [passage], neutral=False)
    if not starter:
        raise DetectorError("That is too little to be recognised; declare a longer passage")


def preload_class(folder: Path, digest: str, _: Progress) -> None:
    """Read and rank the class of a stored scan, and keep it for the pairs that are asked for."""
    _reopen_scan(folder, digest)


def render_pair_script(folder: Path, digest: str, ids: Sequence[str], _: Progress) -> str:
    """Return the script that hands a report the page of two works, and their code."""
    scan = _reopen_scan(folder, digest)
    results, _cautions = scan.focus(require_case_ids(scan.stored, ids))
    return "".join(piece for _name, pieces in render_page_files(results) for piece in pieces)


def render_case_file(
    folder: Path, digest: str, ids: Sequence[str], links: Sequence[tuple[str, str]], _: Progress
) -> str:
    """Return the HTML of a case file on some works of a stored scan. It states its cautions.

    It shows the pairs in `links`, or else the best pairs among the works.
    """
    scan = _reopen_scan(folder, digest)
    page, _cautions = scan.render_case(require_case_ids(scan.stored, ids), links)
    return page


def render_term_case_file(course: Course, students: Sequence[str], progress: Progress) -> str:
    """Return the HTML of a case file on some students' whole term. It states its cautions."""
    page, _cautions = render_term_case(course, students, _get_pool(), progress)
    return page
