"""The command line. Commands import what they need when they run, so that --help is quick."""

import gc
import io
import os
import sys
from contextlib import suppress

import click

from detector.cli.archive import archive
from detector.cli.case import case
from detector.cli.check import check
from detector.cli.course import course
from detector.cli.decisions import decisions
from detector.cli.languages import languages
from detector.cli.scan import scan
from detector.cli.serve import serve
from detector.errors import DetectorError
from detector.model import DISTRIBUTION
from detector.support.wording import printable

# For those who type what they typed for MOSS or JPlag. docs/start.md has the whole table.
_HABITS = {
    "-l": "The language is detected for each file. To compare only one, use --language NAME.",
    "-b": "Give base files with --starter PATH, once for each file or folder.",
    "-d": "It is not needed: give the folder that holds a folder for each student.",
    "-m": "It is not needed: what many students share counts for little by itself.",
    "-n": "Every flagged pair is listed, and the next best. --all-pairs lists them all.",
    "-r": "Name the output folder with -o DIR.",
}


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name=DISTRIBUTION)
def cli() -> None:
    """Find copied work in a programming course, and show the evidence."""


for _command in (scan, course, serve, case, decisions, check, archive, languages):
    cli.add_command(_command)


def main() -> None:
    """Run the command line, and end the process with the command's exit status."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on every core
    gc.disable()  # a command makes many objects and hardly any cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    try:
        status = cli(prog_name="detector", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        if isinstance(error, click.NoSuchOption) and (hint := _HABITS.get(error.option_name)):
            click.echo(f"Used to MOSS or JPlag? {hint} See `detector scan --help`.", err=True)
        status = 2
    except DetectorError as error:
        click.echo(f"Error: {printable(str(error))}", err=True)
        status = 2
    except click.Abort:
        click.echo("Interrupted.", err=True)
        status = 130
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = 2  # Python's own 1 would read as "flagged"
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status or 0)  # everything is written; freeing it all would only make the user wait
