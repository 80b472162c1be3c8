"""`detector languages`: what can be compared."""

import click

from detector.parse.languages import LANGUAGES, Grammar, Lexer, Scanner
from detector.parse.text import notebooks

_READERS: dict[type, str] = {Grammar: "a grammar", Scanner: "patterns", Lexer: "Pygments"}


@click.command()
def languages() -> None:
    """List the languages that can be compared."""
    click.echo(f"{'language':14}{'read by':14}extensions")
    for name, language in sorted(LANGUAGES.items()):
        reader = _READERS.get(type(language.reader), "words")
        click.echo(f"{name:14}{reader:14}{language.extensions}")
    click.echo(f"\nNotebooks: {' '.join(notebooks.EXTENSIONS)}")
    click.echo("Any other language that Pygments knows is compared if much of the class uses it.")
