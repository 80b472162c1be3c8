import click


@click.command()
def languages() -> None:
    """List the languages that can be compared."""
    from detector.languages import LANGUAGES

    click.echo(f"{'language':14}{'read by':14}extensions")
    for name, language in sorted(LANGUAGES.items()):
        reader = "Pygments" if isinstance(language.reader, str) else "tree-sitter"
        click.echo(f"{name:14}{reader:14}{language.extensions}")
