"""The closing summary of a scan."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from detector.model.cases import Case, CaseKind
from detector.model.results import Results
from detector.model.submissions import Submission
from detector.report import sentences
from detector.report.case_facts import CaseDescriber
from detector.support.wording import printable

# How many cases of each kind are printed, and in which colour. cases.csv has them all.
_MOST_PRINTED = {CaseKind.STRONG: 8, CaseKind.QUESTION: 3, CaseKind.MODERATE: 3}
_COLOURS = {CaseKind.STRONG: "red", CaseKind.QUESTION: "cyan", CaseKind.MODERATE: "yellow"}
_CASE_INDENT = " " * 16  # under the students' ids


def _print_paragraph(text: str, colour: str | None = None, indent: str = "") -> None:
    """Print a text wrapped to the terminal's width, with control characters escaped."""
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    lines = textwrap.wrap(text, max(width - len(indent), 20), break_on_hyphens=False)
    click.secho("\n".join(indent + printable(line) for line in lines), fg=colour)


def _print_reasons(heading: str, rows: Sequence[tuple[str, str]], rest_in: str) -> None:
    """Print how many things were left out, and why. `rest_in` names the file that has them all."""
    if not rows:
        return
    click.secho(f"{heading}: {len(rows):,}", fg="yellow", bold=True)
    for what, why in sentences.gather_by_reason(rows)[: sentences.MOST_LISTED]:
        click.echo(f"  {printable(f'{what}: {why}')}")
    if len(rows) > sentences.MOST_LISTED:
        click.echo(f"  All of them are in {rest_in}.")


def _label_work(work: Submission) -> str:
    """Return a work's id, with "(past)" or "(outside)" after it unless it is of this class."""
    return f"{work.id} ({sentences.describe_origin(work)})" if work.term else work.id


def _print_case(case: Case, results: Results, describer: CaseDescriber) -> None:
    """Print a case's number, kind and members, and under them why it is a case."""
    kind = click.style(f"{case.kind:8}", fg=_COLOURS[case.kind])
    notes = ", ".join(filter(None, (*case.parts, case.decision)))
    members = [_label_work(results.entries[id].submission) for id in case.members]
    names = sentences.list_briefly(members) + (notes and f"  ({notes})")
    click.echo(f"{case.number:4}  {kind}  {printable(names)}")
    _print_paragraph(" ".join(describer.summarize(case)), indent=_CASE_INDENT)


def _print_cases(results: Results) -> None:
    """Print the first cases of each kind, and how many more there are."""
    describer = CaseDescriber(results)
    for kind, most in _MOST_PRINTED.items():
        cases = [case for case in results.cases if case.kind is kind]
        for case in cases[:most]:
            _print_case(case, results, describer)
        if len(cases) > most:
            click.secho(f"{'':6}{kind:8}  {len(cases) - most:,} more, in cases.csv", dim=True)


def print_summary(results: Results, report: Path) -> None:
    """Print what a scan compared, left out and flagged, and the path of its report."""
    for notice in results.notices:
        if notice.kind == "same-work":
            _print_paragraph(notice.text, "yellow")
    click.echo(sentences.describe_compared(results))
    _print_reasons(
        "Not compared", sentences.list_not_compared(results.entries.values()), "submissions.csv"
    )
    _print_reasons(
        "Left out, but may be work",
        sentences.list_possible_work(results.entries.values(), results.left_out),
        "results.json",
    )
    for notice in results.notices:
        if notice.kind != "same-work":
            _print_paragraph(notice.text)
    for remark in sentences.list_remarks(results):
        click.echo(printable(remark))  # unwrapped, since it may end in options to copy
    click.echo()
    click.secho(sentences.describe_cases(results), bold=True)
    _print_cases(results)
    click.echo()
    for sentence in sentences.list_closing_sentences(results):
        _print_paragraph(sentence)
    if sentences.list_flagged_cases(results):
        click.echo(sentences.NO_VERDICT)
    label = "Report" if report.suffix == ".html" else "Results"
    click.echo(f"{label}: {printable(str(report.absolute()))}")
    if results.outcomes:
        click.echo(f"Decisions: {printable(str(report.absolute().with_name('decisions.csv')))}")
