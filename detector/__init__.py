"""Finds copied work in programming courses and shows the evidence."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal

from detector.errors import DetectorError

if TYPE_CHECKING:
    from detector.checking import Checked
    from detector.courses import Course
    from detector.results import Results

__all__ = ["DetectorError", "case", "check", "course", "scan"]

Location = str | os.PathLike[str]
Progress = Callable[[str, int, int], None]  # stage, done, total


def absolute(paths: Location | Iterable[Location]) -> tuple[str, ...]:
    many = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(os.path.abspath(path) for path in many)  # noqa: PTH100 (a link keeps its name)


def quietly(stage: str, done: int, total: int) -> None:
    """The default for `progress`."""


def scan(
    paths: Location | Iterable[Location],
    *,
    output: Location | None = None,
    starter: Location | Iterable[Location] = (),
    past: Location | Iterable[Location] = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    teams: Location | None = None,
    marks: Location | Iterable[Location] = (),
    sensitivity: Literal["low", "normal", "high"] = "normal",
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
    from detector.workers import Pool

    if output is None and (anonymize or marks or junit or summary):
        raise DetectorError("anonymize, marks, junit and summary need an output folder")
    with Pool(jobs) as pool:
        # Imported only now, so that workers that are not forked can start meanwhile.
        from pathlib import Path

        from detector import pipeline
        from detector.output.destination import Destination
        from detector.results import Settings

        settings = Settings(
            absolute(paths),
            absolute(starter),
            absolute(past),
            language=language,
            include=tuple(include),
            exclude=tuple(exclude),
            teams=absolute(teams)[0] if teams else None,
            sensitivity=sensitivity,
            all_pairs=all_pairs,
        )
        destination = (
            None
            if output is None
            else Destination(
                Path(output),
                absolute(marks),
                Path(junit) if junit else None,
                Path(summary) if summary else None,
                anonymize=anonymize,
            )
        )
        results = pipeline.run(settings, pool, progress, destination.paths if destination else ())
    if destination is None:
        return results
    progress("Writing", 0, 1)
    return destination.write(results, report=report)


def check(
    path: Location,
    against: Location | Iterable[Location],
    *,
    student: str | None = None,
    starter: Location | Iterable[Location] = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    sensitivity: Literal["low", "normal", "high"] = "normal",
    details: bool = False,
    jobs: int | None = None,
    skip: Iterable[Location] = (),
    progress: Progress = quietly,
) -> "Checked":
    """Judge one submission against a reference, as `detector check` does.

    `student` is the command's --as, and `skip` names files that are no part of the submission.
    """
    from detector.workers import Pool

    with Pool(jobs, eager=1) as pool:
        from pathlib import Path

        from detector import checking
        from detector.results import Settings

        settings = Settings(
            absolute(path),
            absolute(starter),
            absolute(against),
            language,
            tuple(include),
            tuple(exclude),
            sensitivity=sensitivity,
        )
        return checking.check(
            settings, student, pool, progress, [*map(Path, skip)], details=details
        )


def course(folders: Iterable[Location], output: Location | None = None) -> "Course":
    """Find the students who are close in one scan after another, as `detector course` does."""
    from pathlib import Path

    from detector.courses import compare

    return compare(list(map(Path, absolute(folders))), None if output is None else Path(output))


def case(
    folder: Location,
    ids: Iterable[str],
    output: Location,
    *,
    progress: Progress = quietly,
) -> list[str]:
    """Write one file on some submissions of the scan in `folder`, as `detector case` does.

    Returns the cautions that the file states too, if any.
    """
    from pathlib import Path

    from detector.review.cases import make_case

    return make_case(Path(folder), list(ids), Path(output), progress)
