"""Reads a whole class. What most students handed in decides how doubtful files are read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec.structs import replace as changed

from detector.errors import DetectorError
from detector.intake import language_guess, written_work
from detector.intake.clutter import find_edited_releases
from detector.intake.guarded_reader import GuardedReader
from detector.intake.hidden_code import describe_unseen_code
from detector.intake.language_guess import SharedLanguages
from detector.intake.selection import Rules
from detector.intake.students import Student
from detector.intake.submission_reader import ReadResult, read_student
from detector.intake.versions import AttemptFiles, add_attempt_versions
from detector.model.submissions import TEXT, LeftOut, SourceFile, Submission
from detector.parse.text.extracts import fenced_code, with_written_answers
from detector.support import limits


def read_class(
    students: Sequence[Student],
    rules: Rules,
    like: Sequence[Submission],
    guarded: GuardedReader,
    *,
    with_commits: bool = False,
) -> tuple[list[Submission], list[str]]:
    """Return the students' submissions, and notes for the summary.

    Past work is read `like` the class that it is compared with.
    """
    reader = _ClassReader(students, like, guarded)
    reader.read_code(rules)
    notes = reader.describe_unknown_sources()
    if not rules.language:
        reader.settle_shared_extensions()
        reader.add_written_answers(rules)
        reader.read_documents(rules)
    reader.read_fenced_code(rules)
    if not rules.language:
        works = reader.works
        if notes and len(works) > 1 and not like and not any(work.files for work in works):
            raise DetectorError(notes[0])  # which has the remedy
        notes += written_work.describe_kinds_of_work(works)
        notes += written_work.describe_unread_documents(works)
    notes += describe_unseen_code(reader.works)
    reader.add_attempts(rules)
    if not with_commits:
        return reader.works, notes
    works, history_notes = reader.read_commits()
    return works, [*notes, *history_notes]


class _ClassReader:
    """Reads every student, and some of them again once more is known of the class."""

    def __init__(
        self, students: Sequence[Student], like: Sequence[Submission], guarded: GuardedReader
    ) -> None:
        self._students, self._like, self._guarded = students, like, guarded
        self._results: list[ReadResult] = []
        self._shared: SharedLanguages = {}
        self._unpacked = 0

    @property
    def works(self) -> list[Submission]:
        """Each student's submission as it has been read so far."""
        return [result.submission for result in self._results]

    def read_code(self, rules: Rules) -> None:
        """Read everyone's code, and again where the class shows that more of it is work."""
        self._results = [self._read(student, rules) for student in self._students]
        unknown = [result.unknown for result in self._results]
        if any(unknown):
            main = self._main_language(rules)
            adopted = language_guess.choose_unknown_languages(unknown, rules, self._like, main)
            rules = replace(rules, adopted=adopted)
            self._read_again([n for n, own in enumerate(unknown) if own.keys() & adopted], rules)
        if edited := find_edited_releases(file for work in self.works for file in work.set_aside):
            rules = replace(rules, edited=edited)
            self._read_again([n for n, work in enumerate(self.works) if work.set_aside], rules)
        if empty := [place for place, work in enumerate(self.works) if not work.files]:
            # Before giving up on a student, try folders such as build/, and code in a .txt file.
            self._read_again(empty, replace(rules, lenient=True, guess=self._main_language(rules)))

    def describe_unknown_sources(self) -> list[str]:
        """Return a note on the source files that are in no known language, if there are any."""
        counts = Counter[str]()
        for result in self._results:
            if result.unknown:
                counts.update(result.unknown)
        return language_guess.describe_unknown_sources(counts, any(w.files for w in self.works))

    def settle_shared_extensions(self) -> None:
        """Give the files of each shared extension, such as .h, one language in the whole class."""
        self._shared = language_guess.choose_shared_languages(self.works, self._like)
        for result in self._results if self._shared else ():
            work = result.submission
            files, set_aside = self._relabel(work.files), self._relabel(work.set_aside)
            result.submission = replace(work, files=tuple(files), set_aside=tuple(set_aside))
            result.attempts = [AttemptFiles(a, self._relabel(own)) for a, own in result.attempts]

    def add_written_answers(self, rules: Rules) -> None:
        """Give each notebook's Markdown a prose file of its own."""
        for result in self._results if self._guarded.has_opened_a_notebook else ():
            work = result.submission
            files = with_written_answers(work.files, is_starter=rules.is_given)
            if len(files) > len(work.files):
                result.submission = replace(work, files=files)

    def read_documents(self, rules: Rules) -> None:
        """Add each student's writing, unless there is none to compare it with."""
        if self._like and not any(file.is_prose for work in self._like for file in work.files):
            return
        if not self._like and not any(work.left_out for work in self.works):
            return
        is_prose = written_work.is_prose_class(self._like or self.works)
        results = [
            self._with_documents(student, result, rules, is_prose_class=is_prose)
            for student, result in zip(self._students, self._results, strict=True)
        ]
        writers = [
            place
            for place, result in enumerate(results)
            if any(file.is_prose for file in result.submission.files)
        ]
        if len(writers) == 1 and not (is_prose or self._like):
            results[writers[0]] = self._results[writers[0]]
        self._results = results

    def read_fenced_code(self, rules: Rules) -> None:
        """In a class of code, give each work that has none the code blocks of its Markdown."""
        without_code = [
            (student, result)
            for student, result in zip(self._students, self._results, strict=True)
            if all(file.is_prose for file in result.submission.files)
        ]
        if not without_code or written_work.is_prose_class(self._like or self.works):
            return
        usual = self._main_language(rules)
        for student, result in without_code:
            work = result.submission
            paths = {p for p in written_work.document_paths(work) if p.lower().endswith(".md")}
            as_prose = replace(rules, language=TEXT, only=paths)
            unread = self._read(student, as_prose).submission.files if paths else ()
            for document in (*work.files, *unread):
                blocks = fenced_code(document, usual)
                if code := [file for file in blocks if rules.language in (None, file.language)]:
                    result.submission = written_work.add_code_of(document, code, result.submission)

    def add_attempts(self, rules: Rules) -> None:
        """Give each submission its other attempts as versions."""
        for result in self._results:
            if len(result.attempts) < 2:
                continue
            work = add_attempt_versions(result.submission, result.attempts)
            if not rules.language:
                versions = [changed(v, files=with_written_answers(v.files)) for v in work.versions]
                work = replace(work, versions=tuple(versions))
            result.submission = work

    def read_commits(self) -> tuple[list[Submission], list[str]]:
        """Return the submissions with their commits as versions, and notes on lost history."""
        if not any(result.has_repository for result in self._results):
            return self.works, []
        # Imported here, since most classes have no repository.
        from detector.intake.repositories import RepositoryOwner, add_commit_versions

        owners = [
            RepositoryOwner(student, result.submission, replace(result.rules, shared=self._shared))
            for student, result in zip(self._students, self._results, strict=True)
            if result.has_repository
        ]
        with_commits, notes = add_commit_versions(owners, self._guarded.pool)
        return [with_commits.get(work.id, work) for work in self.works], notes

    def _with_documents(
        self, student: Student, code: ReadResult, rules: Rules, *, is_prose_class: bool
    ) -> ReadResult:
        """Return what was read of a student's code, together with their documents."""
        work = code.submission
        as_prose = replace(rules, language=TEXT)
        are_essays = map(written_work.is_prose_named_as_code, work.files)
        if is_prose_class and work.files and all(are_essays):
            return self._read(student, as_prose)
        every = rules.is_given or (is_prose_class and not work.files)
        chosen = {p for p in written_work.document_paths(work) if every or rules.asks_for(p)}
        paths = chosen | written_work.likely_reports(work)
        if not paths:
            return code
        prose = self._read(student, replace(as_prose, only=paths, lenient=not work.files))

        def keep_writing(files: Sequence[SourceFile]) -> list[SourceFile]:
            """Return the documents that count whatever they hold, or are someone's writing."""
            return [file for file in files if file.path in chosen or written_work.is_writing(file)]

        documents = keep_writing(prose.submission.files)
        attempts = [
            AttemptFiles(own.attempt, [*own.files, *keep_writing(written.files)])
            for own, written in zip(code.attempts, prose.attempts, strict=True)
            if len(code.attempts) > 1
        ]
        generated = [
            LeftOut(file.path, written_work.GENERATED_README)
            for file in prose.submission.files
            if file.path not in chosen and written_work.is_generated_readme(file)
        ]
        work = written_work.add_documents(work, documents, [*prose.submission.left_out, *generated])
        return replace(code, submission=work, attempts=attempts)

    def _read(self, student: Student, rules: Rules) -> ReadResult:
        """Return one student's work; raise if the class has by now unpacked too much."""
        result = read_student(student, rules, self._guarded)
        self._unpacked += result.unpacked
        if self._unpacked > limits.CLASS_UNPACKED_BYTES:
            raise DetectorError(
                f"the archives hold over {limits.CLASS_UNPACKED_BYTES // limits.MB} MB to compare;"
                " unpack them and scan the folder, or leave files out with --exclude"
            )
        return result

    def _read_again(self, places: Sequence[int], rules: Rules) -> None:
        """Replace what was read of the students at these places, using other rules."""
        for place in places:
            self._unpacked -= self._results[place].unpacked
            self._results[place] = self._read(self._students[place], rules)

    def _main_language(self, rules: Rules) -> str | None:
        """Return the programming language that was chosen or that most students used, or None."""
        everyone = [*self.works, *self._like]
        language = rules.language or language_guess.commonest_language(everyone, but=TEXT)
        return None if language == TEXT else language

    def _relabel(self, files: Sequence[SourceFile]) -> list[SourceFile]:
        """Return the files with the class's language for each shared extension."""
        return [language_guess.apply_shared_language(file, self._shared) for file in files]
