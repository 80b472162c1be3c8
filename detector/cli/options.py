"""Options that several commands share."""

import os
from collections.abc import Callable, Sequence
from glob import glob
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path, readable=False)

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

Command = Callable[..., Any]


def expand_paths(_: click.Context, __: click.Parameter, given: Sequence[Path]) -> tuple[Path, ...]:
    """Return the paths with ~ and * filled in, which shells on Windows leave to the program."""
    found: list[Path] = []
    for path in given:
        pattern = os.path.expanduser(path)  # noqa: PTH111 (which never raises)
        matches = [] if os.path.lexists(path) else glob(pattern, recursive=True)  # noqa: PTH207
        found += sorted(map(Path, matches)) or [path]
    return tuple(found)


def selection(command: Command) -> Command:
    """Add --language, --include and --exclude to a command."""
    for name, verb in (("--exclude", "Leave out"), ("--include", "Compare only")):
        help = f"{verb} files that match (gitignore style)."
        command = click.option(name, multiple=True, metavar="PATTERN", help=help)(command)
    return click.option("--language", metavar="NAME", help="Compare only this language.")(command)


def ci_files(command: Command) -> Command:
    """Add --junit and --summary to a command."""
    for name, what in (("--summary", "a Markdown summary"), ("--junit", "JUnit XML")):
        command = click.option(name, type=PATH, metavar="FILE", help=f"Also write {what}.")(command)
    return command


def output(default: str) -> Callable[[Command], Command]:
    """Return a decorator that adds -o DIR to a command, with that default."""
    where = "Where to write."
    return click.option(
        "-o", "--output", type=PATH, metavar="DIR", default=default, show_default=True, help=where
    )


def paths(name: str, help: str, metavar: str = "PATH") -> Callable[[Command], Command]:
    """Return a decorator that adds an option which takes a path and can be repeated."""
    return click.option(
        name, multiple=True, type=PATH, metavar=metavar, help=help, callback=expand_paths
    )


starter = paths("--starter", "Given code, which counts for and against no one.")
outside = paths("--outside", "Solutions from the web or a language model: a folder or a file.")
inputs = click.argument(
    "paths", nargs=-1, required=True, type=PATH, metavar="PATH...", callback=expand_paths
)
fail_if_flagged = click.option(
    "--fail-if-flagged",
    is_flag=True,
    help="Exit with 1 if a strong or moderate case is not dismissed.",
)
