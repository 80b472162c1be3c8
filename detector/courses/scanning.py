"""Bring the scans of a course up to date, redoing only those whose inputs have changed."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from detector import pipeline
from detector.commands import start_pool
from detector.commands.destination import Destination
from detector.courses.entries import name_report_folder
from detector.courses.findings import BrokenAssignment, describe_fault
from detector.courses.milestones import sketch_own_lines
from detector.courses.parse_cache import load_parses, save_parses
from detector.courses.past_terms import read_assignment_inputs
from detector.courses.stamps import (
    Stamp,
    Stamps,
    digest_inputs,
    digest_output,
    digest_paths,
    read_stamps,
    write_stamps,
)
from detector.errors import DetectorError
from detector.model.progress import Progress
from detector.model.results import Results
from detector.model.settings import Settings
from detector.report.folder import lock_folder, remove_output
from detector.report.sentences import describe_changes
from detector.review.marks_file import MarksError
from detector.review.pseudonyms import read_scan
from detector.review.results_file import RESULTS_FILE
from detector.support.pool import Pool

UNCHANGED = "Unchanged."
NOT_SHOWN = "the reason may name a student, so only the command's own output gives it"


@dataclass(frozen=True)
class ScanOptions:
    """How every assignment of a course is scanned and written."""

    jobs: int | None = None
    anonymize: bool = False
    report: bool = True


@dataclass(frozen=True)
class Scanned:
    """A course's scans, and what is known of each, by assignment."""

    scans: dict[str, Results] = field(default_factory=dict)
    news: dict[str, str] = field(default_factory=dict)
    sketches: dict[str, tuple[int, ...]] = field(default_factory=dict)
    broken: list[BrokenAssignment] = field(default_factory=list)


class _Scanner(ExitStack):
    """Scans assignments with one pool of workers, which is started only when it is needed."""

    def __init__(self, output: Path, options: ScanOptions, progress: Progress) -> None:
        super().__init__()
        self._output, self._options, self._progress = output, options, progress
        self._pool: Pool | None = None

    def scan(self, name: str, settings: Settings, marks: Sequence[Path]) -> tuple[int, ...]:
        """Scan an assignment into its folder, and return the sketch of its students' own lines."""

        def progress(stage: str, done: int, total: int) -> None:
            """Report a stage's progress under the assignment's name."""
            self._progress(f"{name}: {stage}", done, total)

        progress("Opening", 0, 1)
        folder, anonymize = self._output / name_report_folder(name), self._options.anonymize
        destination = Destination(folder, list(map(str, marks)), anonymize=anonymize)
        inputs = read_assignment_inputs(name, settings, [self._output, *destination.paths])
        if (folder / RESULTS_FILE).exists():
            known = load_parses(folder, inputs.assignment.submissions)
            inputs = replace(inputs, known_parses=known)
        pool = self._pool = self._pool or self.enter_context(start_pool(self._options.jobs))
        try:
            ranked = pipeline.rank_class(inputs, pool, progress)
            results = pipeline.examine_class(ranked, pool, progress, report=self._options.report)
        except Exception:
            self.close()  # its workers may still be busy with this assignment
            self._pool = None
            raise
        progress("Writing", 0, 1)
        destination.write(results, report=self._options.report)
        save_parses(folder, ranked.cohort)
        return sketch_own_lines(inputs.assignment.submissions)


def describe_news(scan: Results) -> str:
    """Return a sentence on what has changed in an assignment since its scan before."""
    return describe_changes(scan.changes) or "Scanned for the first time."


def _clear_outdated(output: Path, names: Collection[str], *, anonymize: bool) -> Stamps:
    """Remove the reports that must not be mailed with the rest, and return the others' stamps.

    Those are the reports of assignments that are gone, and any with names in a blind course.
    """
    stamps = read_stamps(output)
    if stamps.anonymized and not anonymize:
        raise DetectorError(f"{output} is anonymized; add --anonymize, or choose another with -o")
    kept, recurring = (names, stamps.recurring) if stamps.anonymized == anonymize else ((), None)
    outdated = {name_report_folder(name) for name in stamps.of if name not in kept}
    for folder in output.iterdir():  # by looking, since the stamps may have come by mail
        if folder.name in outdated:
            remove_output(folder)
    return Stamps(anonymize, {name: stamps.of.get(name, Stamp()) for name in names}, recurring)


def remove_assignment(output: Path, name: str) -> None:
    """Take an assignment out of a course's output, without waiting for the next run."""
    if name in read_stamps(output).of:
        with lock_folder(output):
            stamps = read_stamps(output)
            stamps.of.pop(name, None)
            remove_output(output / name_report_folder(name))
            write_stamps(output, stamps)


def update_scans(
    assignments: Mapping[str, Settings],
    marks: Mapping[str, Sequence[Path]],
    output: Path,
    options: ScanOptions,
    progress: Progress,
) -> Scanned:
    """Return every assignment's scan, after scanning those whose inputs or marks have changed."""
    stamps, done = _clear_outdated(output, assignments, anonymize=options.anonymize), Scanned()
    write_stamps(output, stamps)
    with _Scanner(output, options, progress) as scanner:
        for name, settings in assignments.items():
            folder, last, given = output / name_report_folder(name), stamps.of[name], ("", "")
            try:
                given = digest_inputs(settings), digest_paths(marks[name])
                written = digest_output(folder, report=options.report)
                is_same = (last.inputs, last.marks, last.output) == (*given, written)
                sketch = last.sketch if is_same else scanner.scan(name, settings, marks[name])
                scan = read_scan(folder)
                written = digest_output(folder, report=options.report)
            except Exception as error:  # whatever it is, the other assignments must go on
                done.broken.append(BrokenAssignment(name, describe_fault(error)))
                fault = NOT_SHOWN if options.anonymize else describe_fault(error)
                is_of_marks = isinstance(error, MarksError)
                stamps.of[name] = Stamp(*given, fault=fault, has_unfit_marks=is_of_marks)
            else:
                done.scans[name], done.sketches[name] = scan, sketch
                done.news[name] = UNCHANGED if is_same else describe_news(scan)
                stamps.of[name] = Stamp(*given, written, sketch=sketch)
            if stamps.of[name] != last:
                write_stamps(output, stamps)  # now, so that an interrupted run loses one scan only
    return done
