"""Finds copied work in programming courses and shows the evidence.

The stages are imported when a function is called. That spares `--help` a quarter of a second, and
lets workers that cannot be forked start meanwhile.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from detector.commands import start_pool
from detector.errors import DetectorError
from detector.model.progress import Progress, quietly
from detector.model.settings import (
    Location,
    Locations,
    Sensitivity,
    Settings,
    make_absolute,
    make_absolute_paths,
    to_strings,
)

if TYPE_CHECKING:
    from detector.commands.check import Checked
    from detector.commands.decisions import HandOver
    from detector.courses.findings import Course
    from detector.model.results import Results

__all__ = ["DetectorError", "case", "check", "course", "decisions", "scan"]


def scan(
    paths: Locations,
    *,
    output: Location | None = None,
    starter: Locations = (),
    past: Locations = (),
    outside: Locations = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    teams: Location | None = None,
    marks: Locations = (),
    sensitivity: Sensitivity = "normal",
    all_pairs: bool = False,
    report: bool = True,
    jobs: int | None = None,
    anonymize: bool = False,
    junit: Location | None = None,
    summary: Location | None = None,
    progress: Progress = quietly,
) -> "Results":
    """Compare the submissions of one assignment, as `detector scan` does.

    Writes files only if `output` names a folder, and prints nothing. Raises DetectorError where
    the command would exit with 2.
    """
    if output is None and (anonymize or marks or junit or summary):
        raise DetectorError("anonymize, marks, junit and summary need an output folder")
    settings = Settings(
        paths=make_absolute_paths(paths),
        starter=make_absolute_paths(starter),
        past=make_absolute_paths(past),
        outside=make_absolute_paths(outside),
        language=language,
        include=to_strings(include),
        exclude=to_strings(exclude),
        teams=str(make_absolute(teams)) if teams else None,
        sensitivity=sensitivity,
        all_pairs=all_pairs,
    )
    with start_pool(jobs) as pool:
        from detector.commands.destination import Destination
        from detector.inputs import read_inputs
        from detector.pipeline import run

        if output is None:
            return run(read_inputs(settings, (), pool), pool, progress, report=report)
        destination = Destination(
            Path(output),
            make_absolute_paths(marks),
            junit=Path(junit) if junit else None,
            summary=Path(summary) if summary else None,
            anonymize=anonymize,
        )
        inputs = read_inputs(settings, destination.paths, pool)
        results = run(inputs, pool, progress, report=report)
    progress("Writing", 0, 1)
    return destination.write(results, report=report)


def check(
    path: Location,
    against: Locations,
    *,
    student: str | None = None,
    starter: Locations = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    sensitivity: Sensitivity = "normal",
    details: bool = False,
    jobs: int | None = None,
    skip: Locations = (),
    progress: Progress = quietly,
) -> "Checked":
    """Judge one submission against a reference, as `detector check` does.

    `student` is the command's --as, and `skip` names files that are no part of the submission.
    """
    settings = Settings(
        paths=make_absolute_paths(path),
        starter=make_absolute_paths(starter),
        past=make_absolute_paths(against),
        language=language,
        include=to_strings(include),
        exclude=to_strings(exclude),
        sensitivity=sensitivity,
    )
    with start_pool(jobs, eager=1) as pool:
        from detector.commands.check import check_submission

        skipped = list(map(Path, to_strings(skip)))
        return check_submission(settings, student, skipped, details, pool, progress)


def course(
    folders: Locations,
    output: Location | None = None,
    *,
    starter: Locations = (),
    past: Locations = (),
    outside: Locations = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    teams: Location | None = None,
    marks: Locations = (),
    sensitivity: Sensitivity | None = None,
    all_pairs: bool = False,
    report: bool = True,
    jobs: int | None = None,
    anonymize: bool = False,
    archive: Location | None = None,
    label: str | None = None,
    progress: Progress = quietly,
) -> "Course":
    """Scan a term's folder, or read finished scans, and link them, as `detector course` does.

    An assignment that cannot be scanned raises nothing: it is in the result's `broken`.
    """
    from detector.courses import CourseRequest, run_course
    from detector.courses.scanning import ScanOptions
    from detector.courses.term import Overrides

    if label is not None and archive is None:
        raise DetectorError("a label is for an archive; name one with --archive")
    settings = Settings(
        paths=make_absolute_paths(folders),
        starter=make_absolute_paths(starter),
        past=make_absolute_paths(past),
        outside=make_absolute_paths(outside),
        language=language,
        include=to_strings(include),
        exclude=to_strings(exclude),
        teams=str(make_absolute(teams)) if teams else None,
        sensitivity=sensitivity or "normal",
        all_pairs=all_pairs,
    )
    request = CourseRequest(
        list(map(Path, settings.paths)),
        None if output is None else make_absolute(output),
        Overrides(settings, has_sensitivity=sensitivity is not None),
        ScanOptions(jobs, anonymize, report),
        list(map(Path, make_absolute_paths(marks))),
        None if archive is None else make_absolute(archive),
        label,
    )
    return run_course(request, progress)


def case(
    folder: Location,
    ids: Iterable[str],
    output: Location,
    *,
    full: bool = False,
    progress: Progress = quietly,
) -> list[str]:
    """Write one file for a panel, as `detector case` does, and return the cautions that it states.

    `folder` is a scan's output, and `ids` are its submissions; or it is a course's, and they are
    names from its students.csv. `full` adds every file in full.
    """
    from detector.commands.case import make_case
    from detector.courses.term_case import is_course_output, make_term_case

    make = make_term_case if is_course_output(Path(folder)) else make_case
    return make(Path(folder), to_strings(ids), Path(output), progress, full=full)


def decisions(
    folder: Location, marks: Locations, output: Location, *, progress: Progress = quietly
) -> "HandOver":
    """Write decisions.csv and confirmed cases under real names, as `detector decisions` does."""
    from detector.commands.decisions import write_decisions

    return write_decisions(Path(folder), list(map(Path, to_strings(marks))), Path(output), progress)
