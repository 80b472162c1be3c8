"""The closing summary of a scan."""

import shutil
import textwrap
from pathlib import Path

import click

from detector.cli.terminal import print_problems
from detector.model.pairs import STRENGTHS
from detector.model.results import Pair, Results
from detector.report import sentences
from detector.support.wording import printable

_TOP_PAIRS = 10


def _print_paragraph(text: str, colour: str | None = None) -> None:
    """Print a text wrapped to the terminal's width, with control characters escaped."""
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    click.secho(
        "\n".join(map(printable, textwrap.wrap(text, width, break_on_hyphens=False))), fg=colour
    )


def _format_pair_row(pair: Pair) -> str:
    """Return a pair's line in the table of the best pairs."""
    flag = click.style(f"{pair.strength:8}", fg="red" if pair.strength == "strong" else "yellow")
    names = printable(f"{pair.a}  ~  {pair.b}")
    facts = pair.relation, *pair.flagged_parts, pair.decision, sentences.describe_lost_page(pair)
    notes = ", ".join(filter(None, facts))
    ending = notes and f"  ({printable(notes)})"
    score, matched = sentences.format_exact_score(pair), sentences.format_matched_shares(pair)
    return f"  {score}  {flag}  {matched:11}  {names}{ending}"


def _print_top_pairs(results: Results) -> None:
    """Print the table of the best pairs, with the strongest flags first."""
    # By strength: short or permitted look-alikes must not push flagged pairs off the list.
    pairs = sorted(results.pairs.main, key=lambda pair: -STRENGTHS.index(pair.strength))
    if pairs:
        click.secho(f"  score  {'flag':8}  {'matched':11}  pair", dim=True)
    for pair in pairs[:_TOP_PAIRS]:
        click.echo(_format_pair_row(pair))


def print_summary(results: Results, report: Path) -> None:
    """Print what a scan compared, left out and flagged, and the path of its report."""
    for notice in results.notices:
        if notice.kind == "same-work":
            _print_paragraph(notice.text, "yellow")
    click.echo(sentences.describe_compared(results))
    print_problems(
        "Not compared", sentences.list_not_compared(results.entries.values()), "submissions.csv"
    )
    print_problems(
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
    click.secho(sentences.describe_flags(results), bold=True)
    _print_top_pairs(results)
    click.echo()
    for sentence in sentences.list_closing_sentences(results):
        _print_paragraph(sentence)
    if results.cases:
        click.echo(sentences.NO_VERDICT)
    label = "Report" if report.suffix == ".html" else "Results"
    click.echo(f"{label}: {printable(str(report.absolute()))}")
    if results.outcomes:
        click.echo(f"Decisions: {printable(str(report.absolute().with_name('decisions.csv')))}")
