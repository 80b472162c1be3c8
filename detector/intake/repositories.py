"""Adds the commits of the git repositories in a submission to its versions, in workers."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from detector.errors import UnreadableError
from detector.intake import language_guess, written_work
from detector.intake.file_reader import judge_content, size_limit
from detector.intake.folders import File
from detector.intake.guarded_reader import open_notebook
from detector.intake.hidden_code import extract_run_strings
from detector.intake.history import faults
from detector.intake.history.commits import read_history
from detector.intake.history.faults import Budget, HistoryError, HistoryFault, describe_fault
from detector.intake.history.layout import make_picklable
from detector.intake.names import list_names
from detector.intake.selection import Rules
from detector.intake.students import Student
from detector.intake.versions import merge_histories
from detector.intake.walk import Place, Repository, Walk, WantedFile
from detector.model.submissions import TEXT, SourceFile, Submission
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.extracts import with_written_answers
from detector.support.limits import MB
from detector.support.pool import Death, Pool
from detector.support.worker import announce

_MOST_REPOSITORIES = 50  # in one submission: one for each exercise of a year
_BYTES_A_ROUND = 50 * MB  # of repositories that are copied out of archives and wait for a worker


@dataclass(frozen=True, slots=True)
class RepositoryOwner:
    """A student who handed in a repository, their work so far, and the rules that chose it."""

    student: Student
    work: Submission
    rules: Rules


@dataclass(frozen=True, slots=True)
class _Task:
    """What a worker needs to read one submission's commits."""

    work: Submission
    rules: Rules
    repositories: list[Repository]
    faults: set[HistoryFault]  # of the repositories that could not be sent


def add_commit_versions(
    owners: Sequence[RepositoryOwner], pool: Pool
) -> tuple[dict[str, Submission], list[str]]:
    """Return each owner's work by id, with its commits as versions, and notes on lost history."""
    works = {}
    lost = defaultdict[HistoryFault, list[str]](list)
    for tasks in _prepare_rounds(owners):
        for number, answer in pool.map(_read_commits, tasks, guarded=True, seconds=faults.SECONDS):
            if isinstance(answer, Death):
                fault = HistoryFault.DAMAGED if answer.error else HistoryFault.TOO_LARGE
                answer = tasks[number].work, {fault}
            work, own_faults = answer
            works[work.id] = work
            for fault in own_faults:
                lost[fault].append(work.id)
    notes = [
        f"History is missing for {list_names(sorted(lost[fault]))}: the repository"
        f" {describe_fault(fault)}. The final files are not affected."
        for fault in HistoryFault
        if fault in lost
    ]
    return works, notes


def _prepare_rounds(owners: Sequence[RepositoryOwner]) -> Iterator[list[_Task]]:
    """Yield a task for each owner, in lists that are small enough to hold in memory."""
    tasks, copied = [], 0
    for owner in owners:
        stored = Budget(faults.STORED_BYTES)
        tasks.append(_prepare_task(owner, stored))
        copied += stored.spent
        if copied > _BYTES_A_ROUND:
            yield tasks
            tasks, copied = [], 0
    yield tasks


def _prepare_task(owner: RepositoryOwner, stored: Budget) -> _Task:
    """Return the task for an owner. Repositories in archives are copied at the budget's expense."""
    found = _find_repositories(owner.student, owner.rules)
    lost = {HistoryFault.TOO_LARGE} if len(found) > _MOST_REPOSITORIES else set()
    repositories = []
    for git, place in found[:_MOST_REPOSITORIES]:
        try:
            repositories.append(Repository(make_picklable(git, stored), place))
        except HistoryError as error:
            lost.add(error.fault)
    return _Task(owner.work, owner.rules, repositories, lost)


def _read_commits(task: _Task) -> tuple[Submission, set[HistoryFault]]:
    """Return the task's work with its commits among its versions, and why any are missing."""
    announce(0)
    work = task.work
    histories = [
        read_history(git, _CommittedWork(work, place, task.rules))
        for git, place in task.repositories
    ]
    versions = merge_histories([*(history.versions for history in histories), work.versions])
    lost = {history.fault for history in histories if history.fault}
    return replace(work, versions=versions), task.faults | lost


def _find_repositories(student: Student, rules: Rules) -> list[Repository]:
    """Return the repositories of the student's latest attempt that has any.

    They are looked for anew, since keeping them would keep every student's archive open.
    """
    for attempt in student.attempts:
        if found := Walk(rules, student.id).find_files(attempt.entries).repositories:
            return found
    return []


class _CommittedWork:
    """Chooses the work in a repository's commits by the rules that chose the final files."""

    def __init__(self, work: Submission, top: Place, rules: Rules) -> None:
        self._top, self._rules = top, rules
        self._code_walk = Walk(rules, work.id)
        self._prose_rules = replace(rules, language=TEXT)
        self._prose_walk = Walk(self._prose_rules, work.id)
        self._final = {file.path: file for file in work.files}
        self._has_prose = any(file.is_prose for file in work.files)
        self._wanted: dict[str, WantedFile] = {}

    def wants(self, path: str, siblings: Collection[str]) -> bool:
        """Return whether to read a file, or to enter a folder, whose path ends in a slash."""
        folder, slash, name = path.removesuffix("/").rpartition("/")
        place = replace(self._top, path=self._top.path + folder + slash)
        if path.endswith("/"):
            return self._code_walk.would_enter(name, place, siblings) or any(
                final.startswith(self._top.path + path) for final in self._final
            )
        unread = File(name, 0, partial(bytes))
        found = self._code_walk.would_read(unread, place, siblings)
        if not found and (final := self._final.get(place.path + name)):  # imported, or a report
            found = WantedFile(final.path, unread, final.language)
        if not found and self._has_prose and written_work.has_name_of_report(place.path + name):
            found = self._prose_walk.would_read(unread, place, siblings)
        if found:
            self._wanted[path] = found
        return found is not None

    def judge(self, path: str, data: bytes) -> Sequence[SourceFile]:
        """Return the work that a wanted file holds, which may be none."""
        found = self._wanted[path]
        if len(data) > size_limit(found):
            return ()
        rules = self._prose_rules if found.language == TEXT else self._rules
        try:
            file = judge_content(found, data, rules, open_notebook)
        except UnreadableError:
            return ()
        if not isinstance(file, SourceFile):
            return ()
        file = language_guess.apply_shared_language(file, self._rules.shared)
        final = self._final.get(file.path)
        if final and file == final:
            file = final
        elif not final and file.is_prose and not written_work.is_writing(file):
            return ()
        may_have_answers = extension(path) in notebooks.EXTENSIONS and not self._rules.language
        own = with_written_answers([file]) if may_have_answers else (file,)
        return [*own, *extract_run_strings(file)]
