"""`detector archive`: keep past terms in one file."""

from pathlib import Path
from typing import Any

import click

from detector.cli import options
from detector.cli.terminal import print_problems, progress_bar
from detector.support.wording import count, printable

_ARCHIVE = click.argument("file", type=options.PATH, metavar="ARCHIVE")


@click.group()
def archive() -> None:
    """Keep past terms in one file, for --past and --against."""


@archive.command()
@_ARCHIVE
@options.inputs
@click.option("--label", required=True, metavar="TEXT", help="The term, such as 2026-autumn.")
@options.starter
@options.selection
@options.teams
@options.jobs
def add(file: Path, paths: tuple[Path, ...], **settings: Any) -> None:
    """Add an assignment's folder or download, making ARCHIVE if there is none."""
    import detector.archive

    with progress_bar() as progress:
        added = detector.archive.add(file, paths, progress=progress, **settings)
    there = f"; {added.already_there:,} already there" if added.already_there else ""
    label = printable(settings["label"])
    click.echo(
        f"Added {count(added.new, 'submission')} to {label}{there} (layout: {added.layout})."
    )
    print_problems("Nothing to compare", added.not_compared)
    print_problems("Left out, but may be work", added.may_be_work)
    for note in added.notes:
        click.echo(printable(note))


@archive.command("list")
@_ARCHIVE
@click.option("--label", metavar="TEXT", help="List this term's students instead.")
def list_(file: Path, label: str | None) -> None:
    """List the terms."""
    import detector.archive

    terms = detector.archive.contents(file, label)
    for term in terms:
        given = count(term.starter_files, "starter file")
        line = f"{term.label}: {count(term.works, 'submission')}, {given}"
        click.echo("\n".join(map(printable, term.students if label else [line])))
    if not terms:
        click.echo("The archive is empty.")


@archive.command()
@_ARCHIVE
@click.option("--label", metavar="TEXT", help="The term to remove, or to remove the student from.")
@click.option("--student", metavar="ID", help="An id, login, e-mail address or student number.")
def remove(file: Path, label: str | None, student: str | None) -> None:
    """Erase a term, or one student's work."""
    import detector.archive

    erased = detector.archive.remove(file, label=label, student=student)
    click.echo(f"Removed {count(erased, 'submission')}.")


@archive.command()
@_ARCHIVE
@click.option(
    "-o", "--output", required=True, type=options.PATH, metavar="FILE", help="Where to write."
)
@click.option("--label", "labels", multiple=True, metavar="TEXT", help="Export only this term.")
@options.jobs
def export(file: Path, output: Path, **settings: Any) -> None:
    """Write a reference for `check` that holds no names and no code."""
    import detector.archive

    with progress_bar() as progress:
        works = detector.archive.export(file, output, progress=progress, **settings)
    click.echo(f"Exported {count(works, 'submission')} to {printable(str(output.absolute()))}")


@archive.command()
@click.argument("file", type=options.PATH, metavar="EXPORT")
def requirements(file: Path) -> None:
    """Print the package versions that an export needs, for `pip install -r`."""
    from detector.fingerprint.past import exports

    for line in exports.requirements(file):
        click.echo(line)
