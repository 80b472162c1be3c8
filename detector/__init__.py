"""Finds copied work in programming courses and shows the evidence."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal

from detector.errors import DetectorError

if TYPE_CHECKING:
    from detector.results import Results

__all__ = ["DetectorError", "case", "scan"]

Location = str | os.PathLike[str]


def _absolute(paths: Location | Iterable[Location]) -> tuple[str, ...]:
    many = [paths] if isinstance(paths, str | os.PathLike) else paths
    return tuple(os.path.abspath(path) for path in many)  # noqa: PTH100 (a link keeps its name)


def scan(
    paths: Location | Iterable[Location],
    *,
    output: Location | None = None,
    starter: Location | Iterable[Location] = (),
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
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> "Results":
    """Compare the submissions of one assignment, as `detector scan` does.

    Writes files only if `output` names a folder, and prints nothing. Raises DetectorError where
    the command would exit with 2.
    """
    from detector.workers import Pool

    if output is None and (anonymize or marks):
        raise DetectorError("anonymize and marks need an output folder")
    with Pool(jobs) as pool:
        # Imported while the workers start.
        from pathlib import Path

        from detector import pipeline
        from detector.output import Destination
        from detector.results import Settings

        settings = Settings(
            _absolute(paths),
            _absolute(starter),
            language=language,
            include=tuple(include),
            exclude=tuple(exclude),
            teams=_absolute(teams)[0] if teams else None,
            sensitivity=sensitivity,
            all_pairs=all_pairs,
        )
        destination = (
            None
            if output is None
            else Destination(Path(output), _absolute(marks), anonymize=anonymize)
        )
        results = pipeline.run(settings, pool, progress, destination.paths if destination else ())
    if destination is None:
        return results
    progress("Writing", 0, 1)
    return destination.write(results, report=report)


def case(
    folder: Location,
    ids: Iterable[str],
    output: Location,
    *,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> list[str]:
    """Write one file on some submissions of the scan in `folder`, as `detector case` does.

    Returns the cautions that the file states too, if any.
    """
    from pathlib import Path

    from detector.review.cases import make_case

    return make_case(Path(folder), list(ids), Path(output), progress)
