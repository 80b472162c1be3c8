"""Reads a whole class. What most students handed in decides how doubtful files are read."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from detector.errors import DetectorError
from detector.intake import language_guess, written_work
from detector.intake.notebook_opener import NotebookOpener
from detector.intake.selection import Rules
from detector.intake.students import Student
from detector.intake.submission_reader import ReadResult, read_student
from detector.model.submissions import TEXT, Submission
from detector.support import limits


def read_class(
    students: Sequence[Student], rules: Rules, like: Sequence[Submission]
) -> tuple[list[Submission], list[str]]:
    """Return the students' submissions, and notes for the summary.

    Past work is read `like` the class that it is compared with.
    """
    with NotebookOpener() as opener:
        loader = _Loader(students, opener)
        loaded = _load_code(loader, rules, like)
        works = [one.submission for one in loaded]
        has_code = any(work.files for work in works)
        notes = language_guess.describe_unknown_sources(
            _sum_counts(one.unknown for one in loaded), has_code
        )
        if rules.language:
            return works, notes
        works = language_guess.settle_shared_extensions(works, like)
        if not like and not any(work.left_out for work in works):  # so there are no documents
            return works, notes
        works = _load_documents(loader, works, rules, like)
    if notes and len(works) > 1 and not like and not any(work.files for work in works):
        raise DetectorError(notes[0])  # which has the remedy
    return works, [*notes, *written_work.describe_kinds_of_work(works)]


class _Loader:
    """Keeps count of what the whole class takes out of archives."""

    def __init__(self, students: Sequence[Student], opener: NotebookOpener) -> None:
        self.size = len(students)
        self._students, self._opener = students, opener
        self._unpacked = 0

    def load(self, place: int, rules: Rules, instead_of: ReadResult | None = None) -> ReadResult:
        loaded = read_student(self._students[place], rules, self._opener)
        self._unpacked += loaded.unpacked - (instead_of.unpacked if instead_of else 0)
        if self._unpacked > limits.CLASS_UNPACKED_BYTES:
            raise DetectorError(
                f"the archives hold over {limits.CLASS_UNPACKED_BYTES // limits.MB} MB to compare;"
                " unpack them and scan the folder, or leave files out with --exclude"
            )
        return loaded


def _load_code(loader: _Loader, rules: Rules, like: Sequence[Submission]) -> list[ReadResult]:
    loaded = [loader.load(place, rules) for place in range(loader.size)]

    def again(rules: Rules, needs_it: Callable[[ReadResult], bool]) -> None:
        for place, one in enumerate(loaded):
            if needs_it(one):
                loaded[place] = loader.load(place, rules, one)

    def main_language() -> str | None:
        everyone = [*(one.submission for one in loaded), *like]
        language = rules.language or language_guess.commonest_language(everyone, but=TEXT)
        return None if language == TEXT else language

    if any(one.unknown for one in loaded):
        found = [one.unknown for one in loaded]
        rules = replace(
            rules,
            adopted=language_guess.choose_unknown_languages(found, rules, like, main_language()),
        )
        again(rules, lambda one: not rules.adopted.keys().isdisjoint(one.unknown))
    if not all(one.submission.files for one in loaded):
        # Before giving up on a student, try folders such as build/, and code in a .txt file.
        lenient = replace(rules, lenient=True, guess=main_language())
        again(lenient, lambda one: not one.submission.files)
    return loaded


def _sum_counts(counts: Iterable[dict[str, int]]) -> Counter[str]:
    """Return the sum of several counts by key."""
    total = Counter[str]()
    for own in filter(None, counts):
        total.update(own)
    return total


def _load_documents(
    loader: _Loader, works: Sequence[Submission], rules: Rules, like: Sequence[Submission]
) -> list[Submission]:
    """Add each student's writing, unless there is none to compare it with."""
    if like and not any(file.is_prose for work in like for file in work.files):
        return list(works)
    is_prose = written_work.is_prose_class(like or works)
    whole = list(works)
    for place, work in enumerate(works):
        every = rules.is_given or (is_prose and not work.files)
        if is_prose and work.files and all(map(written_work.is_prose_named_as_code, work.files)):
            whole[place] = loader.load(place, replace(rules, language=TEXT)).submission
        elif (
            paths := written_work.document_paths(work)
            if every
            else written_work.likely_reports(work)
        ):
            second = replace(rules, language=TEXT, only=paths, lenient=not work.files)
            read = loader.load(place, second).submission
            whole[place] = written_work.add_documents(work, read, every=every)
    writers = sum(any(file.is_prose for file in work.files) for work in whole)
    return whole if writers > 1 or is_prose or like else list(works)
