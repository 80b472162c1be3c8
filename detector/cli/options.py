"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

starter = click.option(
    "--starter", multiple=True, type=PATH, help="Given code, which counts for and against no one."
)
language = click.option("--language", metavar="NAME", help="Compare only this language's files.")
include = click.option(
    "--include",
    multiple=True,
    metavar="PATTERN",
    help="Compare only files that match (gitignore style).",
)
exclude = click.option(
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
