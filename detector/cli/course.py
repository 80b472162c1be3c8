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

_MOST_GROUPS = 20
_MOST_MEMBERS = 6
_MOST_UNLINKED = 10


def _print_assignments(course: "Course") -> None:
    """Print a line for each scanned assignment, then those that failed, and the course's notes."""
    scanned = [each for each in course.assignments if each.news]
    width = max((len(printable(each.name)) for each in scanned), default=0)
    for each in scanned:
        figures = f"{each.compared:,} of {each.found:,} compared, {each.flagged:,} flagged."
        line = f"{printable(each.name):{width}}  {figures} {printable(each.news)}"
        click.secho(line, fg="yellow" if each.compared < each.found else None)
    print_problems("Failed", [(each.name, each.reason) for each in course.broken])
    for note in course.notes:
        click.secho(printable(note), fg="yellow")


def _print_groups(course: "Course") -> None:
    """Print the best pair of each group of students who are close again and again."""
    from detector.report.sentences import list_briefly

    groups, pairs = count(len(course.groups), "group"), count(len(course.pairs), "pair")
    click.secho(f"Close again and again: {groups}, with {pairs}. Each one's best pair:", bold=True)
    click.secho(f"  {'close in':8}  flagged in  {'by chance':20}  pair", dim=True)
    for group in course.groups[:_MOST_GROUPS]:
        pair = group.pairs[0]
        others = [name for name in group.members if name not in (pair.a, pair.b)]
        more = ", ..." if len(others) > _MOST_MEMBERS else ""
        rest = f"  (and {len(others):,} more: {', '.join(others[:_MOST_MEMBERS])}{more})"
        names = printable(f"{pair.a}  ~  {pair.b}{rest if others else ''}")
        close = f"{pair.close} of {pair.counted}"
        click.echo(f"  {close:>8}  {pair.flagged:10}  {pair.odds:20}  {names}")
    if len(course.groups) > _MOST_GROUPS:
        click.echo(f"  and {len(course.groups) - _MOST_GROUPS:,} more, in pairs.csv")
    if new := [f"{a} ~ {b}" for a, b in course.newly_recurring]:
        click.echo(printable(f"Newly recurring: {list_briefly(new)}."))
    click.echo("\nStudying together or a shared source can do this too. Read the work.")


def _print_links(course: "Course") -> None:
    """Print how many students were linked across assignments, who was not, and who recurs."""
    assignments = count(len(course.assignments), "assignment")
    click.echo(f"Linked {count(course.students, 'student')} across {assignments}.")
    unlinked = [(f"{row.assignment}: {row.id}", row.reason) for row in course.unlinked]
    print_problems("Not linked", unlinked, "unlinked.csv", _MOST_UNLINKED)
    click.echo()
    if course.groups:
        _print_groups(course)
    elif course.students < 2:
        hint = "Do they have the same names throughout?"
        click.secho(f"Too few students are linked. {hint}", bold=True)
    else:
        click.secho("No two students are close again and again.", bold=True)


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
    """Scan a whole term, and find who is close in assignment after assignment.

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
    if archive := settings["archive"]:
        where = printable(str(archive.absolute()))
        click.echo(f"Archived {count(found.archived, 'submission')} in {where}")
    click.echo(f"Report: {printable(str(output.absolute() / 'index.html'))}")
    if found.broken:
        return 2
    return int(fail_if_flagged and found.has_standing_flag)
