"""Judge one submission against a reference: a scan whose only current work is that one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from detector import Progress, limits
from detector.cohort import Cohort
from detector.errors import DetectorError
from detector.examining import examine_pairs
from detector.fingerprints.views import only
from detector.identity import bare, signs
from detector.inputs import Inputs
from detector.intake import Selection, kinds, read_starter, read_submission
from detector.intake.directory import fold
from detector.intake.entries import absolute
from detector.media import as_exported
from detector.past import Term, read_terms
from detector.past.exports import salted
from detector.pipeline import fingerprinted
from detector.ranking import rank
from detector.reading import has_own_lines
from detector.results import COMPARED, Entry, Evidence, Listing, Settings
from detector.scoring import Scored, Scorer
from detector.submissions import Assignment, LeftOut, Submission
from detector.workers import Pool

_MOST_MATCHES = 10


class Passage(NamedTuple):
    """Part of the checked submission. A notebook, Word or PDF file has no lines to give."""

    path: str
    lines: tuple[int, int] | None
    tokens: int


@dataclass(frozen=True)
class Match:
    other: str  # its id; an export knows only a number
    score: float
    matched: float | None = None  # the share of the checked submission; an export cannot tell
    passages: tuple[Passage, ...] = ()  # longest first


@dataclass(frozen=True)
class Checked:
    """Without `details`, this holds nothing of anyone else and nothing to edit against."""

    flagged: bool
    compared_with: int
    own_skipped: int  # works in the reference by this student, or by their partners
    left_out: tuple[LeftOut, ...]  # source files
    matches: tuple[Match, ...] = ()  # the best flagged ones, with `details`


def _repository_names(path: Path) -> set[str]:
    here = absolute(path)
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return {here.name, root.name}


def _without_own(term: Term, names: set[str]) -> Term:
    wanted = {sign for name in names for sign in (fold(name), bare(name))}
    wanted = {salted(term.salt, sign) for sign in wanted} if term.salt else wanted
    own = {work.id: work.team for work in term.submissions if not wanted.isdisjoint(signs(work))}
    teams = set(filter(None, own.values()))
    others = (work for work in term.submissions if work.id not in own and work.team not in teams)
    return replace(term, submissions=tuple(others))


def _refuse_if_incomplete(entry: Entry) -> None:
    left_out = entry.submission.left_out
    if tripped := [file for file in left_out if file.reason.startswith(limits.PAST_A_LIMIT)]:
        raise DetectorError("; ".join(f"{file.path} is {file.reason}" for file in tripped[:10]))
    if entry.status != COMPARED:
        raise DetectorError(f"the submission cannot be compared ({entry.status})")


def _refuse_if_unrelated(work: Submission, cohort: Cohort) -> None:
    theirs = {file.language for other in cohort.members if other.term for file in other.files}
    if not theirs:
        raise DetectorError("the reference holds no one else's work that can be compared")
    if {"c", "cpp"} & theirs:
        theirs |= {"c", "cpp"}
    if theirs.isdisjoint(ours := {file.language for file in work.files}):
        raise DetectorError(f"the reference holds no work in {' or '.join(sorted(ours))}")


def _passages(work: Submission, seen: Evidence, listings: Sequence[Listing]) -> Iterator[Passage]:
    for region in sorted(seen.regions, key=lambda region: -region.tokens):
        file, start, end = region.a
        path, text = work.files[file].path, listings[file].document.text
        lines = text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1
        yield Passage(path, lines if has_own_lines(work.files[file]) else None, region.tokens)


def _matches(
    best: Scored, cohort: Cohort, scorer: Scorer, pool: Pool | None, progress: Progress
) -> Iterator[Match]:
    """They are aligned only if there is a pool."""
    is_first = ~cohort.roster.is_past[best.a]
    ours, theirs = np.where(is_first, best.a, best.b), np.where(is_first, best.b, best.a)
    sides = list(zip(ours.tolist(), theirs.tolist(), strict=True))
    examined = pool and examine_pairs(pool, cohort, scorer, sides, progress)
    for (own, other), score in zip(sides, best.score.tolist(), strict=True):
        match = Match(cohort.members[other].id, score)
        if examined:
            seen = examined.evidence[own, other]
            passages = _passages(cohort.members[own], seen, examined.listings[own])
            match = replace(match, matched=seen.matched_a, passages=tuple(passages))
        yield match


def _read(settings: Settings, student: str | None, skip: Sequence[Path]) -> tuple[Inputs, int]:
    """The inputs, and how many of the reference's works are the student's own."""
    path, starter = Path(settings.paths[0]), list(map(Path, settings.starter))
    selection = Selection(settings.language, settings.include, settings.exclude)
    skip = [*skip, *starter, *map(Path, settings.past)]
    if not settings.past or path.resolve() in {Path(past).resolve() for past in settings.past}:
        raise DetectorError("--against must name other work than the submission")
    terms = read_terms(settings.past, selection, [*skip, path], None)
    reference = Assignment("", "", tuple(work for term in terms for work in term.submissions))
    work = read_submission(path, selection, like=reference, skip=skip)
    names = {student} if student else _repository_names(path)
    others = [_without_own(term, names) for term in terms]
    own = len(reference.submissions) - sum(len(term.submissions) for term in others)
    assignment = Assignment(work.id, "", (replace(work, id=student or work.id),))
    return Inputs(assignment, read_starter(starter, settings.language, reference), others), own


def check(
    settings: Settings,
    student: str | None,
    pool: Pool,
    progress: Progress,
    skip: Sequence[Path],
    *,
    details: bool,
) -> Checked:
    inputs, own = _read(settings, student, skip)
    cohort = fingerprinted(inputs, pool, progress)
    entry = cohort.entries[0]
    _refuse_if_incomplete(entry)
    _refuse_if_unrelated(entry.submission, cohort)
    hashes, medium = cohort.fingerprints, cohort.medium
    if has_export := any(term.salt for term in inputs.terms):
        hashes = [only(medium.discreet, own) for own in hashes]
        medium = as_exported(medium)
    scorer = Scorer(hashes, cohort.roster, medium)
    ranking = rank(scorer, settings.sensitivity, all_pairs=False)
    best = ranking.pairs[np.flatnonzero(ranking.flagged)[: _MOST_MATCHES * details]]
    aligning = pool if len(best.a) and not has_export else None
    left_out = entry.submission.left_out
    return Checked(
        bool(ranking.flagged.any()),
        len(cohort.members) - 1,
        own,
        tuple(file for file in left_out if file.may_be_work or kinds.is_code(file.path)),
        tuple(_matches(best, cohort, scorer, aligning, progress)),
    )
