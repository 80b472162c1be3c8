"""Reads the files that a walk found, and keeps the latest version of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from detector.errors import UnreadableError
from detector.intake import clutter, language_guess
from detector.intake.archives import UnpackBudget
from detector.intake.folders import File
from detector.intake.hidden_code import ImportFinder, extract_run_strings, holds_statements
from detector.intake.notebook_opener import NotebookOpener
from detector.intake.selection import (
    DOCUMENT,
    EXCLUDED,
    NOT_CODE,
    NOT_INCLUDED,
    Rules,
    wrong_language_reason,
)
from detector.intake.students import Attempt, Student
from detector.intake.versions import REPLACED, Later, drop_repeated_files
from detector.intake.walk import SkippedEntry, Walk, WantedFile
from detector.model.submissions import TEXT, LeftOut, SourceFile, Submission
from detector.parse.languages import naming
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode, is_binary
from detector.support import limits

_SIZE = attrgetter("file.size")
_MOST_TEXTS_READ = 20
_EMPTY = "empty"
_NEVER_WORK = (_EMPTY, clutter.SYSTEM, clutter.TOOL, EXCLUDED, NOT_INCLUDED)
_BLANK = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"  # white space and byte order marks, in any UTF


@dataclass(slots=True)
class ReadResult:
    """One student's submission, with what the rest of the class's reading needs to know of it."""

    submission: Submission
    unpacked: int  # how many of its bytes came out of archives
    unknown: dict[str, int]  # its source files in no known language, by extension


def read_student(student: Student, rules: Rules, opener: NotebookOpener) -> ReadResult:
    """Return a student's submission, with the files that the rules choose from their attempts."""
    reader = _Reader(student.id, rules, opener)
    handed_in = None
    for attempt in student.attempts:
        reader.read(attempt)
        handed_in = handed_in or (attempt.time if reader.files else None)
    files, left_out = reader.files, reader.left_out
    if len(files) > 1:
        files = drop_repeated_files(files, left_out)
    if not files:
        left_out = [
            replace(item, may_be_work=item.may_be_work or item.reason not in _NEVER_WORK)
            for item in left_out
        ]
        handed_in = next((attempt.time for attempt in student.attempts), None)
    left_out += student.left_out
    if not files and not left_out:
        left_out.append(LeftOut(".", _EMPTY))
    left_out.sort(key=lambda item: (item.path, item.reason))
    submission = Submission(
        student.id, tuple(files), tuple(left_out), student.name, student.people, handed_in
    )
    return ReadResult(submission, reader.unpacked, reader.unknown)


class _Reader:
    """Reads one student's attempts, the latest first."""

    def __init__(self, id: str, rules: Rules, opener: NotebookOpener) -> None:
        self._rules, self._opener, self._walk = rules, opener, Walk(rules, id)
        # Apart from the walk's own, so that one huge archive does not cost the code beside it.
        self._budget = UnpackBudget(limits.SUBMISSION_UNPACKED_BYTES)
        is_prose = rules.language == TEXT
        self._limit = (
            limits.SUBMISSION_UNPACKED_BYTES if is_prose else limits.SUBMISSION_SOURCE_BYTES
        )
        self._room = self._limit
        self.files: list[SourceFile] = []
        self.left_out = self._walk.left_out
        self.unpacked = 0
        self.unknown: dict[str, int] = {}

    def read(self, attempt: Attempt) -> None:
        later = Later(self.files) if self.files else None
        wanted, hidden = self._walk.find_files(attempt.entries)
        files = self._keep(wanted, later)
        if hidden and self._rules.language != TEXT:
            followed = self._follow_imports(files, hidden, later)
            rest = {p: e for p, e in hidden if isinstance(e, File) and p not in followed}
            self.unknown = (
                language_guess.count_unknown_sources(rest.values(), self._rules.include)
                | self.unknown
            )
            self._doubt_texts(rest)

    def _doubt_texts(self, files: Mapping[str, File]) -> None:
        """Code in a .txt file beside other code may be work, or a test for the program to read."""
        texts = [path for path in files if path.lower().endswith(".txt")][:_MOST_TEXTS_READ]
        if doubted := {path for path in texts if holds_statements(files[path])}:
            self.left_out[:] = [
                replace(item, may_be_work=True) if item.path in doubted else item
                for item in self.left_out
            ]

    def _follow_imports(
        self, files: Sequence[SourceFile], hidden: Sequence[SkippedEntry], later: Later | None
    ) -> set[str]:
        """Returns the paths that were read after all."""
        imports, followed, listed = ImportFinder(hidden), set(), len(self.left_out)
        while files and (wanted := self._walk.keep_selected(imports.find_imported(files))):
            followed |= {found.path for found in wanted}
            files = self._keep(wanted, later, imported=True)
        self.left_out[:listed] = [i for i in self.left_out[:listed] if i.path not in followed]
        return followed

    def _keep(
        self, wanted: Sequence[WantedFile], later: Later | None, imported: bool = False
    ) -> list[SourceFile]:
        kept = []
        # Smallest first: if there is too much, it is the bulk that stays out.
        for found in sorted(wanted, key=_SIZE):
            try:
                file = self._read(found)
            except UnreadableError as error:
                file = LeftOut(found.path, str(error), may_be_work=True)
            if isinstance(file, LeftOut):
                self.left_out.append(file)
            elif later and later.supersede(file):
                self.left_out.append(LeftOut(file.path, REPLACED))
            elif imported and clutter.has_licence_or_generator_mark(file.data):
                self.left_out.append(LeftOut(file.path, clutter.LIBRARY, self._rules.wary))
            else:
                kept += [file, *extract_run_strings(file)]
                self._room -= len(file.data)
                self.unpacked += 0 if found.file.location else len(file.data)
        self.files += kept
        return kept

    def _read(self, found: WantedFile) -> SourceFile | LeftOut:
        kind = "" if found.language else extension(found.path)
        if found.file.size > (limit := _size_limit(found)):
            if found.language not in (None, "xml") or kind in notebooks.EXTENSIONS:
                raise UnreadableError(limits.larger_than(limit))
            return LeftOut(found.path, NOT_CODE)  # such as a compiled program
        if found.language:
            self._check_room(found.file.size)
        data = self._budget.read(found.file)
        if not data[:64].strip(_BLANK) and not data.strip(_BLANK):
            return LeftOut(found.path, _EMPTY)
        language = found.language
        if kind in notebooks.EXTENSIONS:
            language, data = self._opener.open(kind, data)
            if not data:
                return LeftOut(found.path, "a notebook with no code")
        file = _accept_or_leave_out(found, language, data, self._rules)
        if isinstance(file, SourceFile):
            self._check_room(len(data))
        return file

    def _check_room(self, size: int) -> None:
        if size > self._room:
            raise UnreadableError(
                limits.past(f"over {self._limit // limits.MB} MB in the submission")
            )


def _size_limit(found: WantedFile) -> int:
    """Return how many bytes a file of this kind may have."""
    if found.language is None and extension(found.path) == notebooks.JUPYTER:
        return limits.NOTEBOOK_BYTES
    return limits.DOCUMENT_BYTES if found.language == TEXT else limits.SOURCE_FILE_BYTES


def _accept_or_leave_out(
    found: WantedFile, language: str | None, data: bytes, rules: Rules
) -> SourceFile | LeftOut:
    """Return a file that was read as a source file, or as left out if its content is no work."""
    path = found.path
    if language is None:
        start = decode(data if len(data) < 100_000 else data[:4096])
        is_code = not is_binary(start) and language_guess.looks_like_code(start)
        language = naming.language_of_script(start) or (rules.guess if is_code else None)
        if not language:
            return LeftOut(path, DOCUMENT if extension(path) == ".txt" else NOT_CODE, is_code)
    if rules.language and language != rules.language:
        return LeftOut(path, wrong_language_reason(rules.language))
    if language == TEXT or rules.include.spell_out(found.file.name):
        return SourceFile(path, language, data)
    if language == "xml" and not naming.is_layout(data):
        return LeftOut(path, "settings or data, not work")
    is_page = language == "html"
    if (is_page or not rules.lenient) and clutter.says_it_is_generated(is_page, data):
        # Anyone can type such a line at the top of their code.
        return LeftOut(path, clutter.GENERATED, rules.wary or not is_page)
    return SourceFile(path, language, data)
