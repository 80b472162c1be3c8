"""Adds the commits of the git repositories in a submission to its versions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from detector.errors import UnreadableError
from detector.intake import language_guess, written_work
from detector.intake.file_reader import judge_content, size_limit
from detector.intake.folders import File
from detector.intake.guarded_reader import GuardedReader
from detector.intake.hidden_code import extract_run_strings
from detector.intake.history.commits import read_history
from detector.intake.history.faults import HistoryFault, describe_fault
from detector.intake.history.sharing import mark_given
from detector.intake.names import list_names
from detector.intake.selection import Rules
from detector.intake.students import Student
from detector.intake.versions import merge_histories
from detector.intake.walk import Place, Repository, Walk, WantedFile
from detector.model.submissions import TEXT, SourceFile, Submission

_MOST_REPOSITORIES = 50  # in one submission: one for each exercise of a year


def add_commit_versions(
    work: Submission, student: Student, rules: Rules, guarded: GuardedReader
) -> tuple[Submission, set[HistoryFault]]:
    """Return the work with its commits among its versions, and why any could not be read."""
    repositories = _find_repositories(student, rules)
    faults = {HistoryFault.TOO_LARGE} if len(repositories) > _MOST_REPOSITORIES else set()
    histories = []
    for repository in repositories[:_MOST_REPOSITORIES]:
        chooser = _CommittedWork(work, repository.place, rules, guarded)
        history = read_history(repository.git, chooser)
        histories.append(history.versions)
        if history.fault:
            faults.add(history.fault)
    return replace(work, versions=merge_histories([*histories, work.versions])), faults


def mark_given_commits(works: Sequence[Submission]) -> list[Submission]:
    """Return the class with `is_given` set on the commits of the template and of bots."""
    histories = {w.id: w.versions for w in works if any(version.commit for version in w.versions)}
    marked = mark_given(histories)
    return [replace(w, versions=marked[w.id]) if w.id in marked else w for w in works]


def describe_history_faults(ids: Mapping[HistoryFault, Sequence[str]]) -> list[str]:
    """Return a note for each kind of fault, which names the submissions that have it."""
    return [
        f"History is missing for {list_names(ids[fault])}: the repository {describe_fault(fault)}."
        " The final files are not affected."
        for fault in HistoryFault
        if ids.get(fault)
    ]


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

    def __init__(self, work: Submission, top: Place, rules: Rules, guarded: GuardedReader) -> None:
        self._top, self._rules, self._guarded = top, rules, guarded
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
            file = judge_content(found, data, rules, self._guarded)
        except UnreadableError:
            return ()
        if not isinstance(file, SourceFile):
            return ()
        file = language_guess.apply_shared_language(file, self._rules.shared)
        if file == self._final.get(file.path):
            file = self._final[file.path]
        elif file.is_prose and file.path not in self._final and not written_work.is_writing(file):
            return ()
        return [file, *extract_run_strings(file)]
