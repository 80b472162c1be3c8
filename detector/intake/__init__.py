"""From what the instructor has on disk to submissions.

    discovery (who is there) -> passes over the class -> attempts -> teams

A pass takes each student through walking (which files) and loading (their bytes).

Zips and tars are read in memory, and only the files to compare are kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake.attempts import join_attempts
from detector.intake.discovery import find_students, is_one_class
from detector.intake.folders import DirEntry, Disk, legible
from detector.intake.gathering import SeveralAssignmentsError
from detector.intake.leftovers import without_whole_classes
from detector.intake.passes import load_class
from detector.intake.rules import DOCUMENT, Rules, not_in, spellings
from detector.intake.selection import Patterns, Selection
from detector.intake.students import shared_start, unrecognised
from detector.intake.teams import evident_teams, with_teams
from detector.intake.teams.file import read_teams
from detector.model.settings import absolute
from detector.model.submissions import TEXT, Assignment, LeftOut, SourceFile, Submission
from detector.parse.languages import naming
from detector.parse.languages.naming import PACKED


def read_assignment(
    paths: Sequence[Path],
    selection: Selection,
    *,
    teams: Path | None = None,
    skip: Sequence[Path] = (),
    like: Assignment | None = None,
    further: Sequence[Path] = (),
) -> Assignment:
    """Everyone in the paths. Past work is read `like` the class that it is compared with."""
    rules = _rules(selection, like)
    found = find_students(paths, Disk([*skip, teams] if teams else skip), further)
    submissions, notes = load_class(found.students, rules, like.submissions if like else ())
    submissions, downloads = without_whole_classes(submissions)
    submissions, attempt_notes = join_attempts(submissions, found.sections)
    notes += attempt_notes
    partners = list(evident_teams(submissions, found.layout))
    if teams:
        listed, team_notes = read_teams(teams, submissions)
        partners += listed
        notes += team_notes
    return Assignment(
        _title(paths),
        found.layout,
        tuple(with_teams(submissions, partners)),
        (*found.left_out, *downloads),
        (*found.notes, *notes),
    )


def is_term(path: Path, skip: Sequence[Path] = ()) -> bool:
    """Whether it plainly holds several assignments."""
    try:
        find_students([path], Disk(skip))
    except DetectorError as error:
        return isinstance(error, SeveralAssignmentsError)
    return False


def is_assignment(path: Path, skip: Sequence[Path] = ()) -> bool:
    """Whether its entries are plainly students. Some folders are plainly neither."""
    try:
        return is_one_class(path, Disk(skip))
    except UnreadableError:
        return False


def read_submission(
    path: Path, selection: Selection, *, like: Assignment | None = None, skip: Sequence[Path] = ()
) -> Submission:
    """One file, folder or archive. Whatever is left out and holds code is marked `may_be_work`."""
    return _alone(Disk(skip).open(path), replace(_rules(selection, like), wary=True), like)


def _alone(entry: DirEntry, rules: Rules, like: Assignment | None) -> Submission:
    others = like.submissions if like else ()
    return load_class([unrecognised(entry, entry.name)], rules, others)[0][0]


def read_starter(
    paths: Sequence[Path], language: str | None, like: Assignment
) -> tuple[SourceFile, ...]:
    files: list[SourceFile] = []
    rules = replace(_rules(Selection(language), like), is_given=True)
    for path in paths:
        given = _alone(Disk(()).open(path), rules, like)
        causes = "".join(f"; {file.path}: {file.reason}" for file in given.left_out[:1])
        if not given.files:
            raise DetectorError(f"the starter {path} has no code{causes}")
        files += given.files
    return tuple(files)


def reselect(
    submissions: Sequence[Submission], selection: Selection, like: Assignment
) -> Iterator[Submission]:
    """Stored submissions with only the files that a walk would keep. Others stay as they are."""
    rules = _rules(selection, like)
    has_prose = any(file.is_prose for work in like.submissions for file in work.files)
    for work in submissions:
        reasons = [_why_not(file, work, rules, has_prose) for file in work.files]
        if not any(reasons):
            yield work
            continue
        judged = list(zip(work.files, reasons, strict=True))
        left_out = (LeftOut(file.path, reason) for file, reason in judged if reason)
        files = tuple(file for file, reason in judged if not reason)
        yield replace(work, files=files, left_out=(*work.left_out, *left_out))


def _why_not(file: SourceFile, work: Submission, rules: Rules, has_prose: bool) -> str | None:
    if rules.language and file.language != rules.language:
        return not_in(rules.language)
    if file.is_prose and not (rules.language or has_prose):
        return DOCUMENT
    if not (rules.include.given or rules.exclude.given):
        return None
    wrappers = shared_start([other.path for other in work.files], "/")
    roots = [0, *(at + 1 for at, character in enumerate(wrappers) if character == "/")]
    return rules.deselects(spellings(file.path, roots, work.student))


def _rules(selection: Selection, like: Assignment | None) -> Rules:
    language = naming.chosen(selection.language)
    if like and not language and _is_all_prose(like):
        language = TEXT
    include = Patterns("--include", selection.include)
    return Rules(language, include, Patterns("--exclude", selection.exclude))


def _is_all_prose(assignment: Assignment) -> bool:
    kinds = (file.is_prose for work in assignment.submissions for file in work.files)
    return next(kinds, False) and all(kinds)


def _title(paths: Sequence[Path]) -> str:
    """The name of the one path, or of the folder that holds them all."""
    shared = absolute(paths[0])
    if shared.suffix.lower() == ".csv":  # which lists the files beside it
        shared = shared.parent
    for path in paths[1:]:
        while not absolute(path).is_relative_to(shared) and shared != shared.parent:
            shared = shared.parent
    return PACKED.sub("", legible(shared.name)) or "submissions"
