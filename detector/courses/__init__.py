"""A whole course: scan its assignments, link their students, and queue the cases."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from detector.courses import marks
from detector.courses.assembly import assemble_course
from detector.courses.entries import name_assignment
from detector.courses.findings import Course
from detector.courses.finished_scans import (
    read_finished_scans,
    require_all_or_none_blind,
    split_scans_from_terms,
)
from detector.courses.pages import render_course_files
from detector.courses.past_terms import archive_term, check_archive
from detector.courses.scanning import NOT_SHOWN, Scanned, ScanOptions, update_scans
from detector.courses.stamps import record_recurring
from detector.courses.term import Overrides, TermFolder, read_term
from detector.errors import DetectorError
from detector.model.progress import Progress
from detector.model.settings import Settings
from detector.report.folder import check_folder, lock_folder, replace_files
from detector.review.marks_file import read_marks
from detector.support.wording import series


@dataclass(frozen=True)
class CourseRequest:
    """What `detector course` was asked to do."""

    paths: Sequence[Path]  # absolute, as are the others
    output: Path | None
    overrides: Overrides
    options: ScanOptions
    marks: Sequence[Path] = ()
    archive: Path | None = None
    label: str | None = None


def _collect_assignments(terms: Sequence[TermFolder], taken: Sequence[str]) -> dict[str, Settings]:
    """Return the terms' assignments by name; raise if a term has none, or a name is taken."""
    for term in terms:
        if not term.assignments:
            raise DetectorError(f"{term.path} holds no assignment; each is a folder or a zip in it")
    # In any case, since most file systems would give both one folder.
    names = [name.casefold() for name in (*taken, *(n for t in terms for n in t.assignments))]
    if twice := [name for name in names if names.count(name) > 1]:
        raise DetectorError(f"two assignments are called {twice[0]}; rename one")
    return {name: settings for term in terms for name, settings in term.assignments.items()}


def _describe_unused_marks(files: Sequence[Path]) -> list[str]:
    """Return a note for each marks file that belongs to no assignment."""
    return [f"{path.name} was not used; name it after the assignment it marks." for path in files]


def _keep_marks(terms: Sequence[TermFolder], scanned: Scanned, given: Sequence[Path]) -> None:
    """Copy the given marks files of scanned assignments into their terms' folders."""
    for term in terms:
        own, _ = marks.group_by_assignment(given, term.assignments.keys() & scanned.scans.keys())
        for name, paths in own.items():
            for path in paths:
                marks.keep_copy(term.path, name, path)


def _write_course(course: Course, output: Path, *, anonymize: bool) -> None:
    """Write a course's pages and tables. A blind course's lack the notes and faults' reasons."""
    if anonymize:  # a fault or a stray file may name a student
        broken = tuple(replace(each, reason=NOT_SHOWN) for each in course.broken)
        course = replace(course, broken=broken, notes=())
    replace_files(output, render_course_files(course, output))


def _link_finished_scans(request: CourseRequest, folders: Sequence[Path]) -> Course:
    """Return the course that some finished scans make, and write it if the request says where."""
    if any(request.overrides.table.values()) or request.archive or request.options.anonymize:
        raise DetectorError("those options are for a term's folder; these are finished scans")
    scans, notes = read_finished_scans(folders)
    if len(scans) < 2:
        why = "; these hold the same submissions" if notes else ""
        raise DetectorError(f"the scans of at least two different assignments are needed{why}")
    own, unfit = marks.group_by_assignment(request.marks, scans)
    course = assemble_course("", Scanned(scans), own, [*notes, *_describe_unused_marks(unfit)])
    if request.output:
        _write_course(course, request.output, anonymize=False)
    return course


def _scan_and_link_terms(
    request: CourseRequest, terms: Sequence[TermFolder], folders: Sequence[Path], progress: Progress
) -> Course:
    """Return the course that terms and finished scans make, after scanning what has changed."""
    finished, notes = read_finished_scans(folders)
    assignments, options = _collect_assignments(terms, list(finished)), request.options
    name = series([name_assignment(term.path) for term in terms])
    if request.archive:
        check_archive(request.archive, request.label or name)
    kept = [path for term in terms for path in marks.list_kept_files(term.path)]
    if not options.anonymize and (blind := [p for p in kept if read_marks(p).pseudonyms]):
        notes.append(f"Marks from a blind review are not used: {series([p.name for p in blind])}.")
        kept = [path for path in kept if path not in blind]
    own, unfit = marks.group_by_assignment(dict.fromkeys([*kept, *request.marks]), assignments)
    notes += [*(note for term in terms for note in term.notes), *_describe_unused_marks(unfit)]
    with ExitStack() as stack:
        output = request.output or Path(stack.enter_context(TemporaryDirectory()), "course")
        stack.enter_context(lock_folder(output))
        scanned = update_scans(assignments, own, output, options, progress)
        scanned.scans.update(finished)
        require_all_or_none_blind(scanned.scans.values())
        progress("Linking students", 0, 1)
        course = assemble_course(name, scanned, own, notes)
        new = record_recurring(output, [(pair.a, pair.b) for pair in course.pairs])
        course = replace(course, newly_recurring=new)
        if request.output:
            _keep_marks(terms, scanned, request.marks)
            _write_course(course, output, anonymize=options.anonymize)
    if request.archive:
        sound = {n: settings for n, settings in assignments.items() if n in scanned.scans}
        label = request.label or name
        held, broken = archive_term(sound, request.archive, label, options.jobs, progress)
        course = replace(course, archived=held, broken=(*course.broken, *broken))
    return course


def run_course(request: CourseRequest, progress: Progress) -> Course:
    """Scan, link, write and archive a course as the request asks, and return what was found."""
    if output := request.output:
        check_folder(output)
        if (output / "results.json").is_file():
            raise DetectorError(f"{output} holds the report of a scan; choose another with -o")
    folders, terms = split_scans_from_terms(request.paths)
    if not terms:
        return _link_finished_scans(request, folders)
    keys = output and output.with_name(f"{output.name}-keys")
    skip = [path for path in (output, keys, request.archive, *request.marks) if path]
    read = [read_term(folder, request.overrides, skip) for folder in terms]
    return _scan_and_link_terms(request, read, folders, progress)
