"""What every command needs in order to print."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from detector.model.progress import Progress, quietly
from detector.support.wording import printable

_MOST_NAMED = 20


def print_problems(
    heading: str, rows: Sequence[tuple[str, str]], rest_in: str = "", most: int = _MOST_NAMED
) -> None:
    """Print things with their reasons: all, or the first `most` if `rest_in` names a file."""
    shown = rows[:most] if rest_in else rows
    if rows:
        click.secho(f"{heading}: {len(rows):,}", fg="yellow", bold=True)
    for what, why in shown:
        click.echo(f"  {printable(f'{what}: {why}')}")
    if len(rows) > len(shown):
        click.echo(f"  and {len(rows) - len(shown):,} more, in {rest_in}")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a callback that draws a progress bar, or does nothing where no person is watching."""
    if not sys.stderr.isatty() or os.environ.get("CI"):
        yield quietly
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    # It is drawn when something happens. A thread of its own would keep workers from forking.
    with Bar(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Opening", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total, refresh=True
        )
