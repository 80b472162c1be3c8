"""A whole course: scan its assignments, and find who is close in one after another."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from detector.courses import marks
from detector.courses.archiving import archive_term, check_archive
from detector.courses.assignments import read_assignments, require_alike, scans_and_terms
from detector.courses.entries import name_of
from detector.courses.files import course_files
from detector.courses.findings import Course
from detector.courses.scanning import NOT_SHOWN, Scanned, ScanOptions, scan_all
from detector.courses.stamps import note_recurring
from detector.courses.summary import summarize
from detector.courses.term import Overrides, TermFolder, read_term
from detector.errors import DetectorError
from detector.model.progress import Progress
from detector.model.settings import Settings
from detector.report.folder import check_folder, lock_folder, replace_files
from detector.review.marks_file import read_marks
from detector.support.wording import series


@dataclass(frozen=True)
class CourseRequest:
    paths: Sequence[Path]  # absolute, as are the others
    output: Path | None
    overrides: Overrides
    options: ScanOptions
    marks: Sequence[Path] = ()
    archive: Path | None = None
    label: str | None = None


def _assignments(terms: Sequence[TermFolder], taken: Sequence[str]) -> dict[str, Settings]:
    for term in terms:
        if not term.assignments:
            raise DetectorError(f"{term.path} holds no assignment; each is a folder or a zip in it")
    # In any case, since most file systems would give both one folder.
    names = [name.casefold() for name in (*taken, *(n for t in terms for n in t.assignments))]
    if twice := [name for name in names if names.count(name) > 1]:
        raise DetectorError(f"two assignments are called {twice[0]}; rename one")
    return {name: settings for term in terms for name, settings in term.assignments.items()}


def _unused(files: Sequence[Path]) -> list[str]:
    return [f"{path.name} was not used; name it after the assignment it marks." for path in files]


def _keep_marks(terms: Sequence[TermFolder], scanned: Scanned, given: Sequence[Path]) -> None:
    for term in terms:
        own, _ = marks.by_assignment(given, term.assignments.keys() & scanned.scans.keys())
        for name, paths in own.items():
            for path in paths:
                marks.keep_copy(term.path, name, path)


def _write(course: Course, output: Path, *, anonymize: bool) -> None:
    if anonymize:  # a fault or a stray file may name a student
        broken = tuple(replace(each, reason=NOT_SHOWN) for each in course.broken)
        course = replace(course, broken=broken, notes=())
    replace_files(output, course_files(course, output))


def _of_scans(request: CourseRequest, folders: Sequence[Path]) -> Course:
    if any(request.overrides.table.values()) or request.archive or request.options.anonymize:
        raise DetectorError("those options are for a term's folder; these are finished scans")
    scans, notes = read_assignments(folders)
    if len(scans) < 2:
        why = "; these hold the same submissions" if notes else ""
        raise DetectorError(f"the scans of at least two different assignments are needed{why}")
    own, unfit = marks.by_assignment(request.marks, scans)
    course = summarize("", Scanned(scans), own, [*notes, *_unused(unfit)])
    if request.output:
        _write(course, request.output, anonymize=False)
    return course


def _of_terms(
    request: CourseRequest, terms: Sequence[TermFolder], folders: Sequence[Path], progress: Progress
) -> Course:
    finished, notes = read_assignments(folders)
    assignments, options = _assignments(terms, list(finished)), request.options
    name = series([name_of(term.path) for term in terms])
    if request.archive:
        check_archive(request.archive, request.label or name)
    kept = [path for term in terms for path in marks.kept_files(term.path)]
    if not options.anonymize and (blind := [p for p in kept if read_marks(p).pseudonyms]):
        notes.append(f"Marks from a blind review are not used: {series([p.name for p in blind])}.")
        kept = [path for path in kept if path not in blind]
    own, unfit = marks.by_assignment(dict.fromkeys([*kept, *request.marks]), assignments)
    notes += [*(note for term in terms for note in term.notes), *_unused(unfit)]
    with ExitStack() as stack:
        output = request.output or Path(stack.enter_context(TemporaryDirectory()), "course")
        stack.enter_context(lock_folder(output))
        scanned = scan_all(assignments, own, output, options, progress)
        scanned.scans.update(finished)
        require_alike(scanned.scans.values())
        progress("Linking students", 0, 1)
        course = summarize(name, scanned, own, notes)
        new = note_recurring(output, [(pair.a, pair.b) for pair in course.pairs])
        course = replace(course, newly_recurring=new)
        if request.output:
            _keep_marks(terms, scanned, request.marks)
            _write(course, output, anonymize=options.anonymize)
    if request.archive:
        sound = {n: settings for n, settings in assignments.items() if n in scanned.scans}
        label = request.label or name
        held, broken = archive_term(sound, request.archive, label, options.jobs, progress)
        course = replace(course, archived=held, broken=(*course.broken, *broken))
    return course


def compare(request: CourseRequest, progress: Progress) -> Course:
    if output := request.output:
        check_folder(output)
        if (output / "results.json").exists():
            raise DetectorError(f"{output} holds the report of a scan; choose another with -o")
    folders, terms = scans_and_terms(request.paths)
    if not terms:
        return _of_scans(request, folders)
    keys = output and output.with_name(f"{output.name}-keys")
    skip = [path for path in (output, keys, request.archive, *request.marks) if path]
    read = [read_term(folder, request.overrides, skip) for folder in terms]
    return _of_terms(request, read, folders, progress)
