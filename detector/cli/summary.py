"""The closing summary of a scan."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from detector.cli.terminal import printable
from detector.output.wording import count, percent
from detector.results import COMPARED, Pair, Results

_TOP_PAIRS = 10
_MOST_NAMED = 20


def _paragraph(text: str, colour: str | None = None) -> None:
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    click.secho(textwrap.fill(printable(text), width, break_on_hyphens=False), fg=colour)


def _problems(heading: str, lines: Sequence[str], where: str) -> None:
    if lines:
        click.secho(heading, fg="yellow", bold=True)
        for line in lines[:_MOST_NAMED]:
            click.echo(f"  {printable(line)}")
        if len(lines) > _MOST_NAMED:
            click.echo(f"  and {len(lines) - _MOST_NAMED:,} more, in {where}")


def _accounting(results: Results) -> None:
    entries = results.entries.values()
    current = [entry for entry in entries if not entry.submission.term]
    compared = sum(entry.status == COMPARED for entry in current)
    past = sum(entry.status == COMPARED for entry in entries) - compared
    against = f", and with {count(past, 'past submission')}" if past else ""
    found = count(len(current), "submission")
    click.echo(f"Compared {compared:,} of {found}{against} (layout: {results.layout}).")
    missing = [f"{e.submission.id}: {e.status}" for e in entries if e.status != COMPARED]
    _problems(f"Not compared: {len(missing):,}", missing, "submissions.csv")
    partial = [
        f"{entry.submission.id}: {file.path}: {file.reason}"
        for entry in entries
        for file in entry.submission.left_out
        if file.may_be_work and entry.status == COMPARED
    ]
    partial += [f"{file.path}: {file.reason}" for file in results.left_out if file.may_be_work]
    _problems(f"Left out, but may be work: {count(len(partial), 'file')}", partial, "results.json")


def _row(pair: Pair) -> str:
    seen = pair.evidence
    matched = f"{percent(seen.matched_a):>4} / {percent(seen.matched_b):>4}" if seen else ""
    flag = click.style("flagged", fg="red") if pair.flagged else " " * 7
    relation = f"  ({pair.relation})" if pair.relation else ""
    names = f"{printable(pair.a)}  ~  {printable(pair.b)}"
    return f"  {pair.score:5.3f}  {flag}  {matched:11}  {names}{relation}"


def _top_pairs(results: Results) -> None:
    pairs = results.pairs
    flagged = np.flatnonzero(pairs.flagged)
    if len(flagged):
        members = sum(len(group.members) for group in results.groups)
        found = f"{count(len(flagged), 'pair')} flagged, in {count(len(results.groups), 'group')}"
        click.secho(f"{found} ({count(members, 'submission')}).", bold=True)
    else:
        click.secho("No pair is flagged.", bold=True)
    # Flagged pairs first: short or permitted look-alikes must not push them off the list.
    ranks = [*flagged[:_TOP_PAIRS], *np.flatnonzero(~pairs.flagged)[:_TOP_PAIRS]][:_TOP_PAIRS]
    if ranks:
        click.secho(f"  score  {'':7}  {'matched':11}  pair", dim=True)
    for pair in pairs.at(sorted(map(int, ranks))):
        click.echo(_row(pair))


def print_summary(results: Results, report: Path) -> None:
    for notice in results.notices:
        if notice.kind == "same-work":
            _paragraph(notice.text, "yellow")
    _accounting(results)
    for notice in results.notices:
        if notice.kind != "same-work":
            _paragraph(notice.text)
    click.echo()
    _top_pairs(results)
    click.echo()
    if results.groups:
        click.echo("A flag is a reason to read the code, not a verdict.")
    label = "Report" if report.suffix == ".html" else "Results"
    click.echo(f"{label}: {printable(str(report.absolute()))}")
