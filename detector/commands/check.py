"""Judge one submission against a reference: a scan whose only current work is that one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from detector import pipeline
from detector.commands.check_reference import read_reference
from detector.errors import DetectorError
from detector.model.evidence import Evidence, Listing
from detector.model.pairs import Pair
from detector.model.progress import Progress
from detector.model.results import Results
from detector.model.settings import Settings
from detector.model.submissions import LeftOut, Submission
from detector.parse.languages import naming
from detector.parse.text.reader import has_own_lines
from detector.score.cohort import Cohort
from detector.score.ranking import Ranking
from detector.support import limits
from detector.support.pool import Pool

_MOST_MATCHES = 10


class Passage(NamedTuple):
    """Part of the checked submission. A notebook, Word or PDF file has no lines to give."""

    path: str
    lines: tuple[int, int] | None
    tokens: int


@dataclass(frozen=True)
class CloseWork:
    """A work of the reference with which the checked submission is flagged."""

    other: str  # its id; an export knows only a number
    score: float
    matched: float | None = None  # the share of the checked submission; an export cannot tell
    passages: tuple[Passage, ...] = ()  # longest first


@dataclass(frozen=True)
class Checked:
    """The result of a check. Without `details`, it names no one else and gives no score or line."""

    flagged: bool
    compared_with: int
    own_skipped: int  # works in the reference by this student, or by their partners
    left_out: tuple[LeftOut, ...]  # source files
    matches: tuple[CloseWork, ...] = ()  # the best flagged ones, with `details`


def _require_comparable(cohort: Cohort) -> None:
    """Raise unless the checked work is whole, and the reference has work in its language."""
    entry = cohort.entries[0]
    left_out = entry.submission.left_out
    if tripped := [file for file in left_out if file.reason.startswith(limits.PAST_A_LIMIT)]:
        raise DetectorError("; ".join(f"{file.path} is {file.reason}" for file in tripped[:10]))
    if not entry.is_compared:
        raise DetectorError(f"the submission cannot be compared ({entry.status_text})")
    theirs = {file.language for other in cohort.members if other.term for file in other.files}
    if not theirs:
        raise DetectorError("the reference holds no one else's work that can be compared")
    if {"c", "cpp"} & theirs:
        theirs |= {"c", "cpp"}
    if theirs.isdisjoint(ours := {file.language for file in entry.submission.files}):
        raise DetectorError(f"the reference holds no work in {' or '.join(sorted(ours))}")


def _locate_passages(
    work: Submission, seen: Evidence, listings: Sequence[Listing]
) -> Iterator[Passage]:
    """Yield the file and lines of each matching passage in the checked work, longest first."""
    for region in sorted(seen.regions, key=lambda region: -region.tokens):
        file, start, end = region.a
        path, text = work.files[file].path, listings[file].document.text
        lines = text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1
        yield Passage(path, lines if has_own_lines(work.files[file]) else None, region.tokens)


def _describe_match(pair: Pair, results: Results) -> CloseWork:
    """Return a flagged pair as `--details` shows it: the other work, the score and the passages."""
    if not (seen := pair.evidence):
        return CloseWork(pair.b, pair.score)
    results = results.select_versions(pair)
    passages = _locate_passages(results.entries[pair.a].submission, seen, results.listings[pair.a])
    return CloseWork(pair.b, pair.score, seen.matched_a, tuple(passages))


def check_submission(
    settings: Settings,
    student: str | None,
    skip: Sequence[Path],
    details: bool,
    pool: Pool,
    progress: Progress,
) -> Checked:
    """Return whether the work in `settings.paths` is flagged against that in `settings.past`."""
    inputs, own = read_reference(settings, student, skip)
    # A check is of the work as it stands, so that a student can mend what it finds.
    works = tuple(replace(work, versions=()) for work in inputs.assignment.submissions)
    inputs = replace(inputs, assignment=replace(inputs.assignment, submissions=works))
    has_code = not any(term.salt for term in inputs.terms)

    def choose_best_flagged(ranking: Ranking, *_: object) -> Ranking:
        """Return a ranking that lists only the best flagged pairs, examined only for details."""
        best = np.flatnonzero(ranking.pairs.flagged)[:_MOST_MATCHES]
        return replace(ranking, main=best, examined=best if details and has_code else best[:0])

    results = pipeline.run(inputs, pool, progress, _require_comparable, choose_best_flagged)
    best = results.pairs.main
    left_out = results.entries[inputs.assignment.submissions[0].id].submission.left_out
    return Checked(
        flagged=bool(best),
        compared_with=sum(entry.is_compared for entry in results.entries.values()) - 1,
        own_skipped=own,
        left_out=tuple(file for file in left_out if file.may_be_work or naming.is_code(file.path)),
        matches=tuple(_describe_match(pair, results) for pair in best if details),
    )
