"""`detector decisions`: the outcome of a review, under real names."""

from pathlib import Path

import click

import detector
from detector.cli import options
from detector.cli.terminal import progress_bar
from detector.support.wording import count, printable


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.argument("marks", nargs=-1, type=options.PATH, metavar="[MARKS...]")
@options.output("detector-decisions")
def decisions(folder: Path, marks: tuple[Path, ...], output: Path) -> None:
    """Write decisions.csv and a file for each confirmed case, under real names.

    DIR is the output of a scan. MARKS are the files that its reviewers saved; the marks that it
    was scanned with count too. Case files need the scan's inputs, where they were. An anonymized
    report needs its key, and is left as it is.
    """
    with progress_bar() as progress:
        done = detector.decisions(folder, marks, output, progress=progress)
    from detector.report.sentences import describe_outcomes

    for caution in done.cautions:
        click.secho(printable(caution), fg="yellow")
    click.echo(describe_outcomes(done.outcomes))
    where = printable(str(output.absolute()))
    click.echo(f"decisions.csv and {count(len(done.cases), 'case file')}: {where}")
