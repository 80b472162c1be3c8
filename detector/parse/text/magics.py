"""Which stretches of a notebook's code cell are code, and in which language."""

import re
from collections.abc import Iterator

from detector.model.submissions import TEXT, Stretch
from detector.parse.languages.naming import language_called, possible_languages
from detector.parse.text.stretches import stretches_of

_CELL_MAGIC = re.compile(r"\s*+(?:%%|\#!(?=\w++$))(\w++)(.*+)\n?", re.MULTILINE)
_NOT_CODE = ("latex", "markdown", "md", "svg", "raw")
_ALIASES = {"cuda": "cpp", "bigquery": "sql", "script": "bash", "system": "bash"}
# Strings, comments and brackets are followed, because a continued line may begin with % or !.
_PYTHON = re.compile(
    r"""^[ \t]*+(?:
        (?P<runner>(?:[\w, ]++=[ \t]*+)?%(?P<magic>time|timeit|prun|memit|sql|R)
            (?:[ \t]++-[nr][ \t]?\d++|[ \t]++-\w\b)*+[ \t]++)
        |(?P<command>(?:[\w, ]++=[ \t]*+)?(?:%%?[A-Za-z]|![^=\n])|\?|[\w.]++\?\??[ \t]*+$))
    |(?P<quotes>\"\"\"|''')(?s:\\.|.)*?(?:(?P=quotes)|\Z)
    |"(?:[^"\\\n]|\\(?s:.))*+"?|'(?:[^'\\\n]|\\(?s:.))*+'?|\#.*+
    |\\\n[ \t]*+[%!]?|(?P<opener>[(\[{])|(?P<closer>[)\]}])""",
    re.MULTILINE | re.VERBOSE,
)
_REST_OF_LINE = re.compile(r"(?:[^\\\n]++|\\\n?)*+")


def _python_stretches(cell: str, done: int) -> Iterator[Stretch]:
    """Yield the stretches of code in a Python cell, from position `done` on.

    IPython's own lines are left out: %matplotlib, !pip, len? and `files = !ls`. What follows %time
    is Python, and what follows %sql or %R is in that language.
    """
    at, depth = done, 0
    while found := _PYTHON.search(cell, at):
        at = found.end()
        depth = max(depth + bool(found["opener"]) - bool(found["closer"]), 0)
        if depth or not (found["runner"] or found["command"]):
            continue
        if found["magic"] in (None, "sql", "R"):
            yield Stretch(done, found.start(), "python")
            rest = _REST_OF_LINE.match(cell, at)
            assert rest is not None
            if found["magic"]:
                yield Stretch(at, rest.end(), found["magic"].lower())
            at = rest.end()
        else:  # `%time x = f()` runs the rest of its line
            yield Stretch(done, found.start("magic") - 1, "python")
        done = at
    yield Stretch(done, len(cell), "python")


def _language_of_magic(magic: str, arguments: str, kernel: str) -> str | None:
    """Return the language of a cell that begins with a magic such as %%sql; None if it is no code.

    For %%writefile it is that of the file which `arguments` names. A magic that names no language
    leaves the cell in the `kernel`'s.
    """
    if magic in ("writefile", "file"):
        return next(iter(possible_languages(arguments.strip())), None)
    return None if magic in _NOT_CODE else _ALIASES.get(magic) or language_called(magic) or kernel


def cell_stretches(cell: str, kernel: str) -> Iterator[Stretch]:
    """Yield the stretches of code in a notebook's cell, whose kernel has the given language."""
    magic = _CELL_MAGIC.match(cell) if kernel in ("python", "csharp") else None
    start = magic.end() if magic else 0
    language = _language_of_magic(magic[1].lower(), magic[2], kernel) if magic else kernel
    if language == "python":
        yield from _python_stretches(cell, start)
    elif language and language != TEXT:
        for inner in stretches_of(cell[start:], language) or [
            Stretch(0, len(cell) - start, language)
        ]:
            yield Stretch(start + inner.start, start + inner.end, inner.language)
