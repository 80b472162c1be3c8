"""`detector serve`: the local site."""

import gc
from pathlib import Path

import click

from detector.cli import options
from detector.model.settings import make_absolute
from detector.support.wording import printable


@click.command()
@click.argument("folder", type=options.PATH, default="detector-term", metavar="[FOLDER]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Default: the same free one each time.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(folder: Path, port: int, no_browser: bool) -> None:
    """Scan and review a term in the browser, on this computer only.

    FOLDER holds the term's assignments, as for `detector course`. It is made if it is not there,
    and by default it is detector-term.
    """
    import webbrowser
    from threading import Thread

    from detector import web

    def on_ready(address: str, for_browser: str) -> None:
        """Print the site's address, and open it in a browser unless told not to."""
        click.echo(address)
        click.echo(f"Serving {printable(str(make_absolute(folder)))} there. Press Ctrl-C to stop.")
        if not no_browser:  # some browsers keep their caller waiting
            Thread(target=webbrowser.open, args=(for_browser,), daemon=True).start()

    gc.enable()  # unlike the other commands, this one may run for days
    web.serve(make_absolute(folder), port, on_ready)
