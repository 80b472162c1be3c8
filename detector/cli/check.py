"""`detector check`: one submission against a reference, in a student's CI."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import detector
from detector.cli import options
from detector.cli.terminal import progress_bar
from detector.report import ci_formats
from detector.report.ci_formats import Outcome, render_annotation
from detector.support.wording import count, percent, printable
from detector.support.writing import check_replaceable, write_file

if TYPE_CHECKING:
    from detector.commands.check import Checked

_MOST_LEFT_OUT = 100
_MOST_PASSAGES = 5
_MOST_ANNOTATIONS = 10  # GitHub shows no more


def _describe_flag(checked: "Checked") -> str:
    """Return the closing sentence of a check, which says whether the work is flagged."""
    if checked.flagged:
        return (
            "Flagged: this work is close to other work in the reference. That is a reason for"
            " staff to read it, not a verdict."
        )
    return "Not flagged."


def _describe_check(checked: "Checked") -> Iterator[str]:
    """Yield a check's lines: what it compared with, the left-out files, and any close works."""
    own = f", skipping {checked.own_skipped:,} as this student's own" if checked.own_skipped else ""
    yield f"Compared with {count(checked.compared_with, 'work')}{own}."
    for file in checked.left_out[:_MOST_LEFT_OUT]:
        yield f"Left out: {file.path}: {file.reason}"
    if len(checked.left_out) > _MOST_LEFT_OUT:
        yield f"Left out: {len(checked.left_out) - _MOST_LEFT_OUT:,} more"
    for match in checked.matches:
        share = "" if match.matched is None else f", {percent(match.matched)} matched"
        places = (
            passage.path + ("" if passage.lines is None else ":{}-{}".format(*passage.lines))
            for passage in match.passages[:_MOST_PASSAGES]
        )
        yield ", ".join([f"Close to {match.other}: score {match.score:.3f}{share}", *places])


def _make_annotations(checked: "Checked", path: Path) -> list[str]:
    """Return the commands that make GitHub mark the matching lines of the checked work."""

    def in_repository(name: str) -> str:
        """Return a checked file's path from the current folder, which is the repository in CI."""
        file = path / name if path.is_dir() else path
        try:
            return Path(os.path.relpath(file)).as_posix()
        except ValueError:  # on another drive
            return file.as_posix()

    return [
        render_annotation(
            in_repository(name), lines, f"Close to {match.other} (score {match.score:.3f})"
        )
        for match in checked.matches
        for name, lines, _ in match.passages[:_MOST_PASSAGES] or [("", None, 0)]
    ][:_MOST_ANNOTATIONS]


def _write_ci_files(outcome: Outcome, junit: Path | None, summary: Path | None) -> None:
    """Write a check's outcome as JUnit XML and as Markdown, to whichever files are named."""
    if junit:
        write_file(ci_formats.render_junit("detector", [outcome]), junit, *ci_formats.JUNIT)
    if summary:
        items = "".join(f"- {ci_formats.escape_markdown(line)}\n" for line in outcome.lines)
        write_file(
            f"## detector check\n\n{ci_formats.escape_markdown(outcome.message)}\n\n{items}",
            summary,
            *ci_formats.SUMMARY,
        )


@click.command()
@click.argument("path", type=options.PATH)
@click.option(
    "--against",
    multiple=True,
    required=True,
    type=options.PATH,
    help="An export, an archive, an assignment's folder or download, or one source file.",
)
@click.option(
    "--as",
    "student",
    metavar="ID",
    help="Whose work this is, so that their earlier work is skipped. Default: the repo's name.",
)
@options.starter
@options.selection
@options.sensitivity
@click.option("--details", is_flag=True, help="For staff only: say who, how close and which lines.")
@options.ci_files
@options.jobs
def check(path: Path, junit: Path | None, summary: Path | None, **settings: Any) -> int:
    """Judge one submission against a reference, in a student's CI.

    Exits with 1 if it is flagged, and with 2 if it could not be checked. Unless --details is given,
    nothing that it prints or writes names anyone else, or gives a score or a line.
    """
    for file, kind in ((junit, ci_formats.JUNIT), (summary, ci_formats.SUMMARY)):
        if file:
            check_replaceable(file, *kind)
    try:
        with progress_bar() as progress:
            skip = list(filter(None, (junit, summary)))
            checked = detector.check(path, skip=skip, progress=progress, **settings)
    except detector.DetectorError as error:
        _write_ci_files(Outcome("check", "error", f"Could not check: {error}"), junit, summary)
        raise detector.DetectorError(f"could not check: {error}") from error
    lines, verdict = list(_describe_check(checked)), _describe_flag(checked)
    _write_ci_files(
        Outcome("check", "failure" if checked.flagged else None, verdict, lines), junit, summary
    )
    for line in lines:
        click.echo(printable(line))
    if os.environ.get("GITHUB_ACTIONS"):
        for command in _make_annotations(checked, path):
            click.echo(command)
    click.secho(verdict, bold=True)
    return int(checked.flagged)
