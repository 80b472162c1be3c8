"""Everything that a scan reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from detector.errors import DetectorError
from detector.fingerprint.past import read_terms
from detector.fingerprint.past.terms import Term
from detector.intake import read_assignment, read_starter
from detector.intake.identity import match_across_terms
from detector.intake.names import list_names
from detector.intake.question_text import find_question_text
from detector.intake.selection import Selection
from detector.model.settings import Settings
from detector.model.submissions import Assignment, SourceFile
from detector.parse.tokenizer import Parses
from detector.score.index import MOST_SUBMISSIONS
from detector.support.pool import Pool

MOST_FOR_ALL_PAIRS = 10_000


@dataclass(frozen=True)
class Inputs:
    """The class, its starter files and the past terms, as they were read."""

    settings: Settings
    assignment: Assignment
    starter_files: tuple[SourceFile, ...]
    terms: Sequence[Term]
    known_parses: Sequence[Parses] = ()  # by submission, if an earlier scan has left any


def make_selection(settings: Settings) -> Selection:
    """Return the options that choose which files are compared, as intake takes them."""
    return Selection(settings.language, settings.include, settings.exclude)


def read_inputs(settings: Settings, skip: Sequence[Path], pool: Pool | None = None) -> Inputs:
    """Return all that the settings name, except the paths in `skip`; raise past a limit.

    Repositories and notebooks are read in the `pool`, or else in one worker.
    """
    selection = make_selection(settings)
    paths, starter = list(map(Path, settings.paths)), list(map(Path, settings.starter))
    teams = Path(settings.teams) if settings.teams else None
    others = list(map(Path, (*settings.past, *settings.outside)))
    skip = [*skip, *starter, *others, *([teams] if teams else [])]
    if both := {path.resolve() for path in paths} & {path.resolve() for path in others}:
        raise DetectorError(f"{min(both)} cannot be both current and past or outside work")
    further = list(map(Path, settings.further))
    assignment = read_assignment(
        paths, selection, teams=teams, skip=skip, further=further, with_commits=True, pool=pool
    )
    terms = read_terms(
        settings.past,
        selection,
        [*skip, *paths, *further],
        assignment,
        labels=settings.past_labels,
        outside=settings.outside,
    )
    if any(term.salt for term in terms):
        raise DetectorError("an export has no code to show, so only `check` takes one")
    size = len(assignment.submissions) + sum(len(term.submissions) for term in terms)
    if size >= MOST_SUBMISSIONS:
        raise DetectorError(f"a scan takes fewer than {MOST_SUBMISSIONS:,} submissions")
    if settings.all_pairs and size > MOST_FOR_ALL_PAIRS:
        raise DetectorError(f"--all-pairs takes at most {MOST_FOR_ALL_PAIRS:,} submissions")
    notes = [*assignment.notes, *_describe_namesakes(assignment, terms)]
    given = (*read_starter(starter, settings.language, assignment), *assignment.starter_files)
    if not given and not any(term.starter_files for term in terms):
        given, question_notes = find_question_text(assignment.submissions)
        notes += question_notes
    return Inputs(settings, replace(assignment, notes=tuple(notes)), given, terms)


def _describe_namesakes(assignment: Assignment, terms: Sequence[Term]) -> list[str]:
    """Return a note on current and past works that share only a name, if there are any."""
    if not terms:
        return []
    works = [*assignment.submissions, *(work for term in terms for work in term.works())]
    pairs = [f"{works[a].id} with {works[b].id}" for a, b in match_across_terms(works).namesakes]
    if not pairs:
        return []
    return [
        "A name alone does not show that past work is a student's own, so these were compared like"
        f" any two students: {list_names(pairs)}. If one is flagged, check whether it is one"
        " person."
    ]
