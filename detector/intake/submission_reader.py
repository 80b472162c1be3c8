"""Reads the files of one student's attempts."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import attrgetter

from detector.errors import UnreadableError
from detector.intake import clutter, language_guess
from detector.intake.archives import UnpackBudget, is_misnamed_archive, starts_like_archive
from detector.intake.file_reader import SetAside, is_blank, judge_content, size_limit
from detector.intake.folders import File
from detector.intake.guarded_reader import GuardedReader
from detector.intake.hidden_code import ImportFinder, extract_run_strings, holds_statements
from detector.intake.selection import DOCUMENT, EMPTY, EXCLUDED, NOT_CODE, NOT_INCLUDED, Rules
from detector.intake.students import Attempt, Student
from detector.intake.versions import AttemptFiles, drop_repeated_files, final_files
from detector.intake.walk import Walk, WantedFile
from detector.model.submissions import TEXT, LeftOut, SourceFile, Submission
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.support import limits

_SIZE = attrgetter("file.size")
_MOST_TEXTS_READ = 20
_NEVER_WORK = (EMPTY, clutter.SYSTEM, clutter.TOOL, clutter.SETTINGS, EXCLUDED, NOT_INCLUDED)


@dataclass(slots=True)
class ReadResult:
    """One student's submission, with what the rest of the class's reading needs to know of it."""

    submission: Submission  # as yet without versions
    attempts: list[AttemptFiles]  # the latest first
    rules: Rules  # that it was read by
    unpacked: int  # how many of its bytes came out of archives
    unknown: dict[str, int]  # its source files in no known language, by extension
    has_repository: bool


def read_student(student: Student, rules: Rules, guarded: GuardedReader) -> ReadResult:
    """Return a student's submission, with the files that the rules choose from their attempts."""
    reader = _AttemptReader(student.id, rules, guarded)
    attempts = [AttemptFiles(attempt, reader.read(attempt)) for attempt in student.attempts]
    left_out = list(dict.fromkeys(reader.left_out))
    files = drop_repeated_files(final_files(attempts), left_out)
    if not files:
        left_out = [
            replace(item, may_be_work=item.may_be_work or item.reason not in _NEVER_WORK)
            for item in left_out
        ]
    left_out += student.left_out
    if not files and not left_out:
        left_out.append(LeftOut(".", EMPTY))
    left_out.sort(key=lambda item: (item.path, item.reason))
    submission = Submission(
        student.id,
        tuple(files),
        tuple(left_out),
        student.name,
        student.people,
        handed_in=student.attempts[0].time if student.attempts else None,
        set_aside=reader.list_set_aside(files),
    )
    return ReadResult(
        submission, attempts, rules, reader.unpacked, reader.unknown, reader.has_repository
    )


class _AttemptReader:
    """Reads one student's attempts, the latest first, and collects what they leave out."""

    def __init__(self, id: str, rules: Rules, guarded: GuardedReader) -> None:
        self._rules, self._guarded, self._walk = rules, guarded, Walk(rules, id)
        # Apart from the walk's own, so that one huge archive does not cost the code beside it.
        self._budget = UnpackBudget(limits.SUBMISSION_UNPACKED_BYTES)
        is_prose = rules.language == TEXT
        self._limit = (
            limits.SUBMISSION_UNPACKED_BYTES if is_prose else limits.SUBMISSION_SOURCE_BYTES
        )
        self._room = self._limit  # in the attempt that is being read
        self._room_aside = limits.SUBMISSION_SOURCE_BYTES
        self._set_aside: dict[str, SourceFile] = {}
        self.left_out = self._walk.left_out
        self.unpacked = 0
        self.unknown: dict[str, int] = {}
        self.has_repository = False

    def read(self, attempt: Attempt) -> list[SourceFile]:
        """Return the work in one attempt."""
        self._room = self._limit
        findings = self._walk.find_files(attempt.entries)
        files = self._read_files(findings.wanted)
        if findings.skipped and self._rules.language != TEXT:
            imported, paths = self._follow_imports(files, ImportFinder(findings.skipped))
            files += imported
            rest = {p: e for p, e in findings.skipped if isinstance(e, File) and p not in paths}
            unknown = language_guess.count_unknown_sources(rest.values(), self._rules.include)
            self.unknown = unknown | self.unknown
            self._mark_code_in_texts(rest)
            self._read_aside([found for found in findings.aside if found.path not in paths])
        self.has_repository = self.has_repository or bool(findings.repositories)
        return files

    def list_set_aside(self, work: Sequence[SourceFile]) -> tuple[SourceFile, ...]:
        """Return the files set aside so far, by path, without any that repeats the work."""
        if not self._set_aside:
            return ()
        own = {file.data for file in work}
        files = [file for file in self._set_aside.values() if file.data not in own]
        return tuple(drop_repeated_files(files, []))

    def _mark_code_in_texts(self, files: dict[str, File]) -> None:
        """Mark as possible work each left-out .txt file that holds code."""
        texts = [
            item.path
            for item in self.left_out
            if item.reason == DOCUMENT and item.path in files and item.path.lower().endswith(".txt")
        ]
        if with_code := {p for p in texts[:_MOST_TEXTS_READ] if holds_statements(files[p])}:
            self.left_out[:] = [
                replace(item, may_be_work=True) if item.path in with_code else item
                for item in self.left_out
            ]

    def _follow_imports(
        self, files: Sequence[SourceFile], finder: ImportFinder
    ) -> tuple[list[SourceFile], Collection[str]]:
        """Return the left-out work that the files import, and every path that was read for it."""
        imported: list[SourceFile] = []
        paths: set[str] = set()
        listed = len(self.left_out)
        while files and (wanted := self._walk.keep_selected(finder.find_imported(files))):
            paths |= {found.path for found in wanted}
            files = self._read_files(wanted, are_imported=True)
            imported += files
        self.left_out[:listed] = [item for item in self.left_out[:listed] if item.path not in paths]
        return imported, paths

    def _read_files(
        self, wanted: Sequence[WantedFile], are_imported: bool = False
    ) -> list[SourceFile]:
        """Return the work among the wanted files, and record the rest as left out or set aside."""
        kept: list[SourceFile] = []
        # Smallest first: if there is too much, it is the bulk that stays out.
        for found in sorted(wanted, key=_SIZE):
            try:
                kept += self._read_file(found, are_imported)
            except UnreadableError as error:
                self.left_out.append(LeftOut(found.path, str(error), may_be_work=True))
        return kept

    def _read_file(self, found: WantedFile, is_imported: bool) -> list[SourceFile]:
        """Return the work in a file, or in the archive that it turns out to be."""
        if found.file.size > size_limit(found):
            return self._read_large_file(found)
        data = self._budget.read(found.file)
        if starts_like_archive(found.path, data):
            return self._read_files(self._walk.enter_archive(found))
        file = judge_content(found, data, self._rules, self._guarded.open_notebook)
        if (
            is_imported
            and isinstance(file, SourceFile)
            and clutter.has_licence_or_generator_mark(data)
        ):
            file = SetAside(file, LeftOut(file.path, clutter.LIBRARY, self._rules.wary))
        if isinstance(file, LeftOut):
            self.left_out.append(file)
            return []
        if isinstance(file, SetAside):
            self.left_out.append(file.listing)
            self._keep_aside(file.file)
            return []
        if len(file.data) > self._room:
            megabytes = self._limit // limits.MB
            raise UnreadableError(limits.past(f"over {megabytes} MB in the submission"))
        self._room -= len(file.data)
        self.unpacked += 0 if found.file.location else len(file.data)
        return [file, *extract_run_strings(file)]

    def _read_large_file(self, found: WantedFile) -> list[SourceFile]:
        """Return the work in an oversized file if it is an archive; raise if it is code."""
        if is_misnamed_archive(found.file, self._budget):
            return self._read_files(self._walk.enter_archive(found))
        if found.language not in (None, "xml") or extension(found.path) in notebooks.EXTENSIONS:
            raise UnreadableError(limits.larger_than(size_limit(found)))
        self.left_out.append(LeftOut(found.path, NOT_CODE))  # such as a compiled program
        return []

    def _read_aside(self, wanted: Sequence[WantedFile]) -> None:
        """Keep these left-out source files as set aside, smallest first, while there is room."""
        for found in sorted(wanted, key=_SIZE):
            fits = found.file.size <= min(limits.SOURCE_FILE_BYTES, self._room_aside)
            if found.language and fits and found.path not in self._set_aside:
                with suppress(UnreadableError):  # it is listed as left out already
                    data = self._budget.read(found.file)
                    if not is_blank(data):
                        self._keep_aside(SourceFile(found.path, found.language, data))

    def _keep_aside(self, file: SourceFile) -> None:
        """Keep a file as set aside, unless a later attempt has its path or there is no room."""
        if file.path not in self._set_aside and len(file.data) <= self._room_aside:
            self._set_aside[file.path] = file
            self._room_aside -= len(file.data)
