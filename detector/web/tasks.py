"""What the site runs in the background. Each takes a `Progress` last."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import detector
from detector.commands import start_pool
from detector.commands.case import ReopenedScan, require_case_ids
from detector.courses.counterparts import inputs_of
from detector.courses.entries import ARCHIVE, OUTPUT
from detector.courses.stamps import read_stamps
from detector.errors import DetectorError
from detector.model.progress import Progress, quietly
from detector.model.settings import Settings
from detector.model.submissions import LeftOut
from detector.report.html.pages import render_page_files
from detector.review.pseudonyms import read_key_of
from detector.review.results_file import read_results
from detector.support.pool import Pool

_MOST_LISTED = 3000  # a longer table takes a browser seconds to draw


@dataclass(frozen=True)
class FoundWork:
    id: str
    name: str
    has_partners: bool
    files: list[str]
    left_out: list[LeftOut]  # those that may be work first


@dataclass(frozen=True)
class Preview:
    layout: str
    found: int
    empty: int
    languages: list[tuple[str, int]]  # with the number of files
    extras: list[tuple[str, int]]
    notes: Sequence[str]
    nobodys: Sequence[LeftOut]
    works: list[FoundWork]  # those that need a look first


def preview(name: str, settings: Settings, output: Path, _: Progress) -> Preview:
    inputs = inputs_of(name, settings, [output])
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
    extras = {"past submission": others[False], "outside work": others[True]}
    return Preview(
        found.layout,
        len(works),
        sum(not work.files for work in works),
        Counter(file.language for work in found.submissions for file in work.files).most_common(),
        [("starter file", len(inputs.starter_files)), *extras.items()],
        found.notes,
        [file for file in found.left_out if file.may_be_work],
        works[:_MOST_LISTED],
    )


def scan(folder: Path, label: str | None, progress: Progress) -> None:
    """With a label, it archives the term too. A blind review stays blind."""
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
def _pool() -> Pool:
    return start_pool(None)


@lru_cache(2)  # each holds a whole class in memory
def _reopened(folder: Path, _digest: str) -> ReopenedScan:
    try:
        stored = read_results(folder)
        scan = ReopenedScan(stored, read_key_of(stored), _pool(), quietly)
        scan.ranked  # noqa: B018 (it is worked out now, and kept)
        return scan
    except DetectorError:
        _pool().__exit__()  # its workers may still be busy with this class
        _pool.cache_clear()
        _reopened.cache_clear()
        raise


def prepare(folder: Path, digest: str, _: Progress) -> None:
    _reopened(folder, digest)


def pair_script(folder: Path, digest: str, ids: Sequence[str], _: Progress) -> str:
    scan = _reopened(folder, digest)
    results, _cautions = scan.focus(require_case_ids(scan.stored, ids))
    return "".join(piece for _name, pieces in render_page_files(results) for piece in pieces)


def case_file(folder: Path, digest: str, ids: Sequence[str], _: Progress) -> str:
    scan = _reopened(folder, digest)
    page, _cautions = scan.render_case(
        require_case_ids(scan.stored, ids)
    )  # the page states them itself
    return page
