"""`detector case`: one file for a panel."""

from pathlib import Path

import click

import detector
from detector.cli import options
from detector.cli.terminal import progress_bar
from detector.support.wording import printable


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.argument("ids", nargs=-1, required=True, metavar="ID ID...")
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE.html", required=True, help="Where to write."
)
@click.option("--full", is_flag=True, help="Add every file in full, as an appendix.")
def case(folder: Path, ids: tuple[str, ...], output: Path, full: bool) -> None:
    """Write one self-contained file on two or more submissions or students, for a panel.

    DIR is the output of a scan, and each ID a submission; or DIR is the output of a course, each ID
    a student, and the file covers the whole term. The inputs must still be where they were. The
    file holds nothing of anyone else, and keeps the report's pseudonyms if it has any.
    """
    with progress_bar() as progress:
        cautions = detector.case(folder, ids, output, full=full, progress=progress)
    for caution in cautions:
        click.secho(caution, fg="yellow")
    click.echo(f"Case: {printable(str(output.absolute()))}")
