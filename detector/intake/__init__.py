"""From what the instructor has on disk to submissions.

    discovery (who is there) -> class_reader -> attempts -> teams

class_reader takes each student through walk (which files) and submission_reader (their bytes),
and then adds their earlier attempts (versions) and their commits (repositories).

Zips and tars are read in memory, and only the files to compare are kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake.attempts import join_attempts
from detector.intake.class_reader import read_class
from detector.intake.discovery import find_students, is_one_class
from detector.intake.folders import DirEntry, Disk, repair_name
from detector.intake.guarded_reader import GuardedReader
from detector.intake.history.sharing import mark_given_commits
from detector.intake.leftovers import drop_whole_class_copies
from detector.intake.sections import SeveralAssignmentsError
from detector.intake.selection import (
    DOCUMENT,
    Patterns,
    Rules,
    Selection,
    path_spellings,
    wrong_language_reason,
)
from detector.intake.students import common_prefix, plain_student
from detector.intake.teams import assign_teams, find_evident_teams
from detector.intake.teams_file import read_teams
from detector.model.settings import make_absolute
from detector.model.submissions import TEXT, Assignment, LeftOut, SourceFile, Submission
from detector.parse.languages import naming
from detector.parse.languages.naming import PACKED
from detector.support.pool import Pool


def read_assignment(
    paths: Sequence[Path],
    selection: Selection,
    *,
    teams: Path | None = None,
    skip: Sequence[Path] = (),
    like: Assignment | None = None,
    further: Sequence[Path] = (),
    with_commits: bool = False,
    pool: Pool | None = None,
) -> Assignment:
    """Return the submissions in the paths, with their versions, teams and the summary's notes.

    Past work is read `like` the class that it is compared with. The paths in `further`, such as
    late work, join the class however few students they hold. Git repositories are read only
    `with_commits`. They and notebooks are read in the `pool`, or else in one worker.
    """
    rules = _make_rules(selection, like)
    found = find_students(paths, Disk([*skip, teams] if teams else skip), further)
    with GuardedReader(pool) as guarded:
        others = like.submissions if like else ()
        submissions, notes = read_class(
            found.students, rules, others, guarded, with_commits=with_commits
        )
        submissions, downloads = drop_whole_class_copies(submissions)
        submissions, attempt_notes = join_attempts(submissions, found.sections, guarded)
    submissions = mark_given_commits(submissions)
    notes += attempt_notes
    notes += [*rules.include.describe_unmatched(), *rules.exclude.describe_unmatched()]
    partners = list(find_evident_teams(submissions, found.layout))
    if teams:
        listed, team_notes = read_teams(teams, submissions)
        partners += listed
        notes += team_notes
    assignment = Assignment(
        _name_assignment(paths),
        found.layout,
        tuple(assign_teams(submissions, partners)),
        (*found.left_out, *downloads),
        (*found.notes, *notes),
        listed_paths=found.listed_paths,
    )
    starter = [_read_given(entry, selection.language, assignment) for entry in found.starter]
    return replace(assignment, starter_files=tuple(file for own in starter for file in own.files))


def is_term(path: Path, skip: Sequence[Path] = ()) -> bool:
    """Return whether a scan would refuse the folder for holding several assignments."""
    try:
        find_students([path], Disk(skip))
    except DetectorError as error:
        return isinstance(error, SeveralAssignmentsError)
    return False


def is_one_assignment(path: Path, skip: Sequence[Path] = ()) -> bool:
    """Return whether a folder that was given as a term holds the students of one assignment.

    It goes by what is in the entries. Where that does not tell, raise DetectorError with the way to
    settle it.
    """
    try:
        return is_one_class(path, Disk(skip))
    except UnreadableError:
        return False


def read_submission(
    path: Path, selection: Selection, *, like: Assignment | None = None, skip: Sequence[Path] = ()
) -> Submission:
    """Return one file, folder or archive as a single submission, for `detector check`.

    Whatever is left out and holds code is marked `may_be_work`.
    """
    return _read_single(
        Disk(skip).open(path), replace(_make_rules(selection, like), wary=True), like
    )


def _read_single(entry: DirEntry, rules: Rules, like: Assignment | None) -> Submission:
    """Return an entry as one submission, with languages chosen as in the class it is `like`."""
    others = like.submissions if like else ()
    with GuardedReader() as guarded:
        [work], _ = read_class([plain_student(entry, entry.name)], rules, others, guarded)
    return work


def _read_given(entry: DirEntry, language: str | None, like: Assignment) -> Submission:
    """Return an entry of starter code as a submission. Its libraries are given too."""
    given = _read_single(
        entry, replace(_make_rules(Selection(language), like), is_given=True), like
    )
    return replace(given, files=(*given.files, *given.set_aside))


def read_starter(
    paths: Sequence[Path], language: str | None, like: Assignment
) -> tuple[SourceFile, ...]:
    """Return the files of the starter code; raise if one of its paths has none."""
    files: list[SourceFile] = []
    for path in paths:
        given = _read_given(Disk(()).open(path), language, like)
        causes = "".join(f"; {file.path}: {file.reason}" for file in given.left_out[:1])
        if not given.files:
            raise DetectorError(f"the starter {path} has no code{causes}")
        files += given.files
    return tuple(files)


def apply_selection(
    submissions: Sequence[Submission], selection: Selection, like: Assignment
) -> Iterator[Submission]:
    """Yield archived submissions without the files that the selection leaves out."""
    rules = _make_rules(selection, like)
    has_prose = any(file.is_prose for work in like.submissions for file in work.files)
    for work in submissions:
        reasons = [_reason_to_leave_out(file, work, rules, has_prose) for file in work.files]
        if not any(reasons):
            yield work
            continue
        judged = list(zip(work.files, reasons, strict=True))
        left_out = (LeftOut(file.path, reason) for file, reason in judged if reason)
        files = tuple(file for file, reason in judged if not reason)
        yield replace(work, files=files, left_out=(*work.left_out, *left_out))


def _reason_to_leave_out(
    file: SourceFile, work: Submission, rules: Rules, has_prose: bool
) -> str | None:
    """Return why the rules leave an archived file out, or None if they keep it."""
    if rules.language and file.language != rules.language:
        return wrong_language_reason(rules.language)
    if file.is_prose and not (rules.language or has_prose):
        return DOCUMENT
    if not (rules.include.given or rules.exclude.given):
        return None
    wrappers = common_prefix([other.path for other in work.files], "/")
    roots = [0, *(at + 1 for at, character in enumerate(wrappers) if character == "/")]
    return rules.reason_to_deselect(path_spellings(file.path, roots, work.student))


def _make_rules(selection: Selection, like: Assignment | None) -> Rules:
    """Return the rules for a selection; only prose is read `like` a class of prose."""
    language = naming.require_language(selection.language)
    if like and not language and _is_all_prose(like):
        language = TEXT
    include = Patterns("--include", selection.include)
    return Rules(language, include, Patterns("--exclude", selection.exclude))


def _is_all_prose(assignment: Assignment) -> bool:
    """Return whether the assignment has files, and all of them are documents."""
    kinds = (file.is_prose for work in assignment.submissions for file in work.files)
    return next(kinds, False) and all(kinds)


def _name_assignment(paths: Sequence[Path]) -> str:
    """Return the name of the one path, or of the folder that holds all the paths."""
    shared = make_absolute(paths[0])
    if shared.suffix.lower() == ".csv" and shared.is_file():  # which lists the files beside it
        shared = shared.parent
    for path in paths[1:]:
        while not make_absolute(path).is_relative_to(shared) and shared != shared.parent:
            shared = shared.parent
    return PACKED.sub("", repair_name(shared.name)) or "submissions"
