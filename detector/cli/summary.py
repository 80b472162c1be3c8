"""The closing summary of a scan."""

import shutil
import textwrap
from pathlib import Path

import click

from detector.cli.terminal import problems
from detector.model.pairs import STRENGTHS
from detector.model.results import Pair, Results
from detector.report import digest
from detector.support.wording import printable

_TOP_PAIRS = 10


def _paragraph(text: str, colour: str | None = None) -> None:
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    click.secho(
        "\n".join(map(printable, textwrap.wrap(text, width, break_on_hyphens=False))), fg=colour
    )


def _row(pair: Pair) -> str:
    flag = click.style(f"{pair.strength:8}", fg="red" if pair.strength == "strong" else "yellow")
    names = printable(f"{pair.a}  ~  {pair.b}")
    facts = pair.relation, *pair.flagged_parts, pair.decision, digest.describe_lost_page(pair)
    notes = ", ".join(filter(None, facts))
    ending = notes and f"  ({printable(notes)})"
    return f"  {digest.exact_score(pair)}  {flag}  {digest.matched(pair):11}  {names}{ending}"


def _top_pairs(results: Results) -> None:
    # By strength: short or permitted look-alikes must not push flagged pairs off the list.
    pairs = sorted(results.pairs.main, key=lambda pair: -STRENGTHS.index(pair.strength))
    if pairs:
        click.secho(f"  score  {'flag':8}  {'matched':11}  pair", dim=True)
    for pair in pairs[:_TOP_PAIRS]:
        click.echo(_row(pair))


def print_summary(results: Results, report: Path) -> None:
    for notice in results.notices:
        if notice.kind == "same-work":
            _paragraph(notice.text, "yellow")
    click.echo(digest.compared(results))
    problems("Not compared", digest.not_compared(results.entries.values()), "submissions.csv")
    problems(
        "Left out, but may be work",
        digest.may_be_work(results.entries.values(), results.left_out),
        "results.json",
    )
    for notice in results.notices:
        if notice.kind != "same-work":
            _paragraph(notice.text)
    for remark in digest.remarks(results):
        click.echo(printable(remark))  # unwrapped, since it may end in options to copy
    click.echo()
    click.secho(digest.flagged(results), bold=True)
    _top_pairs(results)
    click.echo()
    for sentence in digest.progress(results):
        _paragraph(sentence)
    if results.groups:
        click.echo(digest.NO_VERDICT)
    label = "Report" if report.suffix == ".html" else "Results"
    click.echo(f"{label}: {printable(str(report.absolute()))}")
    if results.outcomes:
        click.echo(f"Decisions: {printable(str(report.absolute().with_name('decisions.csv')))}")
