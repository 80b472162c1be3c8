"""Keep a whole term for next year."""

from collections.abc import Mapping
from pathlib import Path

from detector import archive
from detector.courses.counterparts import label_of
from detector.courses.findings import BrokenAssignment, describe_fault
from detector.errors import DetectorError
from detector.fingerprint.past.connection import check_archive_file
from detector.model.progress import Progress
from detector.model.settings import Settings


def check_archive(file: Path, label: str) -> None:
    check_archive_file(file, may_be_new=True)
    if not label.strip() or not label.isprintable():
        raise DetectorError("the label must be a line of text, such as 2026-autumn")


def archive_term(
    assignments: Mapping[str, Settings],
    file: Path,
    label: str,
    jobs: int | None,
    progress: Progress,
) -> tuple[int, list[BrokenAssignment]]:
    """How many of the term's submissions the archive now holds, and what could not be added."""
    held, broken = 0, []
    for done, (name, settings) in enumerate(assignments.items()):
        progress("Archiving", done, len(assignments))
        try:
            added = archive.add(
                file,
                settings.paths,
                further=settings.further,
                label=label_of(label, name),
                starter=settings.starter,
                language=settings.language,
                include=settings.include,
                exclude=settings.exclude,
                teams=settings.teams,
                jobs=jobs,
            )
            held += added.new + added.already_there
        except Exception as error:  # whatever it is, the other assignments must go on
            broken.append(BrokenAssignment(name, f"not archived: {describe_fault(error)}"))
    return held, broken
