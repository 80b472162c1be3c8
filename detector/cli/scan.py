"""`detector scan`: compare one assignment."""

from pathlib import Path
from typing import Any

import click

import detector
from detector.cli import options
from detector.cli.terminal import progress_bar
from detector.support.wording import printable


@click.command()
@options.inputs
@options.output("detector-report")
@options.starter
@options.paths("--past", "Earlier work: a folder, a download, an archive or one source file.")
@options.outside
@options.selection
@options.teams
@options.paths("--marks", "Marks saved from a report: show them, and write decisions.csv.", "FILE")
@options.sensitivity
@click.option("--all-pairs", is_flag=True, help="List every pair that scores above 0 in pairs.csv.")
@click.option("--no-report", is_flag=True, help="Write the CSV and JSON files, but no HTML.")
@options.jobs
@click.option(
    "--anonymize",
    is_flag=True,
    help="Use pseudonyms in every output. The key goes to DIR-key.json, beside DIR.",
)
@options.fail_if_flagged
@options.ci_files
def scan(
    paths: tuple[Path, ...], output: Path, no_report: bool, fail_if_flagged: bool, **settings: Any
) -> int:
    """Compare the submissions of an assignment.

    One PATH is an assignment: a folder or a zip with one file or folder for each student, or a
    learning platform's download. Several PATHs that are classes merge into one; otherwise each is
    one submission, or each folder is where file names repeat.
    """
    with progress_bar() as progress:
        results = detector.scan(
            paths, output=output, report=not no_report, progress=progress, **settings
        )
    from detector.cli.scan_summary import print_summary
    from detector.report.sentences import has_standing_flag
    from detector.review.key_file import locate_key

    print_summary(results, output / ("pairs.csv" if no_report else "index.html"))
    if settings["anonymize"]:
        click.echo(f"Key, to keep to yourself: {printable(str(locate_key(output)))}")
    return int(fail_if_flagged and has_standing_flag(results))
