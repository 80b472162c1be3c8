"""`detector course`: scan a whole term."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

import detector
from detector.cli import options
from detector.cli.terminal import print_problems, progress_bar
from detector.support.wording import count, printable

if TYPE_CHECKING:
    from detector.courses.findings import Course

_MOST_CASES = 15
_MOST_MEMBERS = 6
_MOST_UNLINKED = 10


def _print_assignments(course: "Course") -> None:
    """Print a line for each scanned assignment, then those that failed, and the course's notes."""
    from detector.courses.wording import list_warnings

    scanned = [each for each in course.assignments if each.news]
    width = max((len(printable(each.name)) for each in scanned), default=0)
    for each in scanned:
        figures = f"{each.compared:,} of {each.found:,} compared, {each.flagged:,} flagged."
        line = f"{printable(each.name):{width}}  {figures} {printable(each.news)}"
        click.secho(line, fg="yellow" if each.compared < each.found else None)
    print_problems("Failed", [(each.name, each.reason) for each in course.broken])
    for note in list_warnings(course):
        click.secho(printable(note), fg="yellow")


def _print_queue(course: "Course") -> None:
    """Print the first cases of the queue, and how many leaks and questions there are besides."""
    from detector.courses.wording import describe_queue, list_facts
    from detector.report.sentences import list_briefly

    click.secho(f"{describe_queue(course)}.", bold=True)
    for case in course.queue[:_MOST_CASES]:
        more = len(case.members) - _MOST_MEMBERS
        names = ", ".join(case.members[:_MOST_MEMBERS]) + f" and {more} more" * (more > 0)
        about = "; ".join([list_briefly(case.assignments), *list_facts(case)])
        line = f"{case.number:4}  {case.kind:8}  {names}  ({about})  {case.decision}"
        click.echo(printable(line.rstrip()))
    if len(course.queue) > _MOST_CASES:
        click.echo(f"      and {len(course.queue) - _MOST_CASES:,} more, in cases.csv")
    questions = sum(case.kind == "question" for case in course.leaks_and_questions)
    if leaks := len(course.leaks_and_questions) - questions:
        click.echo(f"Possible leaks, each a solution that many have: {leaks:,}.")
    if questions:
        click.echo(f"Questions on whether something was given: {questions:,}.")
    if new := [f"{a} ~ {b}" for a, b in course.newly_recurring]:
        click.echo(printable(f"Newly recurring: {list_briefly(new)}."))
    if course.queue:
        click.echo("\nStudying together or a shared source can make work alike too. Read it.")


def _print_links(course: "Course") -> None:
    """Print how many students were linked across assignments, and who was not."""
    assignments = count(len(course.assignments), "assignment")
    click.echo(f"Linked {count(course.students, 'student')} across {assignments}.")
    unlinked = [(f"{row.assignment}: {row.id}", row.reason) for row in course.unlinked]
    print_problems("Not linked", unlinked, "unlinked.csv", _MOST_UNLINKED)
    if course.students < 2:
        click.secho("Too few students are linked. Are their names the same throughout?", bold=True)


@click.command()
@options.inputs
@options.output("detector-course")
@options.starter
@options.paths("--past", "Earlier work: last year's archive, or its folder.")
@options.outside
@options.selection
@options.teams
@options.paths("--marks", "Marks saved from a report. They are kept for later runs.", "FILE")
@options.sensitivity
@click.option("--all-pairs", is_flag=True, help="List every pair in each assignment's pairs.csv.")
@click.option("--no-report", is_flag=True, help="Write no HTML for the assignments.")
@options.jobs
@click.option(
    "--anonymize", is_flag=True, help="Use pseudonyms. The keys go to DIR-keys, beside DIR."
)
@options.fail_if_flagged
@click.option(
    "--archive", type=options.PATH, metavar="FILE", help="Also add the term to this archive."
)
@click.option("--label", metavar="TEXT", help="The term's name there. Default: its folder's.")
def course(
    paths: tuple[Path, ...], output: Path, no_report: bool, fail_if_flagged: bool, **settings: Any
) -> int:
    """Scan a whole term, and list its cases in the order in which to read them.

    A PATH is a term's folder, with a folder or a download for each assignment and optional
    settings in detector.toml. A rerun scans only what has changed. A PATH can also be the output
    of a finished scan.
    """
    if click.get_current_context().get_parameter_source("sensitivity") is ParameterSource.DEFAULT:
        del settings["sensitivity"]  # so that detector.toml's holds
    with progress_bar() as progress:
        found = detector.course(paths, output, report=not no_report, progress=progress, **settings)
    _print_assignments(found)
    if len(found.assignments) > 1:
        _print_links(found)
    click.echo()
    _print_queue(found)
    if archive := settings["archive"]:
        where = printable(str(archive.absolute()))
        click.echo(f"Archived {count(found.archived, 'submission')} in {where}")
    click.echo(f"Report: {printable(str(output.absolute() / 'index.html'))}")
    if found.broken:
        return 2
    return int(fail_if_flagged and found.has_standing_flag)
