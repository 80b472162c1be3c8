"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, readable=False)

starter = click.option(
    "--starter", multiple=True, type=PATH, help="Given code, which counts for and against no one."
)
_language = click.option("--language", metavar="NAME", help="Compare only this language's files.")
_include = click.option(
    "--include",
    multiple=True,
    metavar="PATTERN",
    help="Compare only files that match (gitignore style).",
)
_exclude = click.option(
    "--exclude",
    multiple=True,
    metavar="PATTERN",
    help="Leave out files that match (gitignore style).",
)
teams = click.option("--teams", type=PATH, metavar="FILE", help="A CSV file of permitted partners.")
sensitivity = click.option(
    "--sensitivity",
    type=click.Choice(["low", "normal", "high"]),
    default="normal",
    help="How readily pairs are flagged. Scores stay the same.",
)
jobs = click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. Default: every core."
)
_junit = click.option("--junit", type=PATH, metavar="FILE", help="Also write JUnit XML.")
_summary = click.option(
    "--summary", type=PATH, metavar="FILE", help="Also write a Markdown summary."
)

Command = Callable[..., Any]


def selection(command: Command) -> Command:
    return _language(_include(_exclude(command)))


def ci_files(command: Command) -> Command:
    return _junit(_summary(command))
