"""What CI systems read: JUnit XML, a Markdown summary, and GitHub's annotations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from xml.etree import ElementTree

from detector.support.wording import printable

# What could start markup, a link or an emoji. An underscore inside a word cannot.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~#!@$]|:(?=\S)|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.")
_LONGEST_CELL = 600
_MOST_ROWS = 100  # GitHub drops a summary of over 1 MiB

# How each kind of file begins, and its name in a refusal to replace any other.
JUNIT = b"<testsuites tests=", "a JUnit file of detector's"
SUMMARY = b"## detector", "a summary of detector's"


@dataclass(frozen=True)
class Outcome:
    """One test case of a JUnit file."""

    name: str
    kind: Literal["failure", "error", "skipped"] | None  # None for a pass
    message: str = ""
    lines: Sequence[str] = ()


def render_junit(suite: str, outcomes: Sequence[Outcome]) -> str:
    """Return the JUnit XML of one suite with those test cases."""
    kinds = [outcome.kind for outcome in outcomes]
    totals = {
        "tests": str(len(kinds)),
        "failures": str(kinds.count("failure")),
        "errors": str(kinds.count("error")),
        "skipped": str(kinds.count("skipped")),
    }
    root = ElementTree.Element("testsuites", totals)
    cases = ElementTree.SubElement(root, "testsuite", totals, name=printable(suite))
    for outcome in outcomes:
        case = ElementTree.SubElement(
            cases, "testcase", classname=cases.attrib["name"], name=printable(outcome.name)
        )
        text = "\n".join(map(printable, outcome.lines))
        if outcome.kind:
            ElementTree.SubElement(
                case, outcome.kind, message=printable(outcome.message)
            ).text = text
        elif text:
            ElementTree.SubElement(case, "system-out").text = text
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"


def escape_markdown(text: str) -> str:
    """Return a text escaped so that Markdown shows it as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def render_markdown_table(header: Sequence[str], rows: Sequence[Iterable[str]]) -> Iterator[str]:
    """Yield the lines of a Markdown table, or nothing if it has no rows.

    Cells are escaped and cut short, but the header is not. Rows past `_MOST_ROWS` are only counted.
    """
    if rows:
        yield f"| {' | '.join(header)} |\n|{'---|' * len(header)}"
        for row in rows[:_MOST_ROWS]:
            yield f"| {' | '.join(escape_markdown(cell[:_LONGEST_CELL]) for cell in row)} |"
        yield f"\nAnd {len(rows) - _MOST_ROWS:,} more.\n" if len(rows) > _MOST_ROWS else ""


def render_annotation(path: str, lines: tuple[int, int] | None, message: str) -> str:
    """Return the GitHub Actions command that puts a warning on a file.

    `lines` are the first and last line to mark, or None for no particular line.
    """
    file = path.translate({ord(c): f"%{ord(c):02X}" for c in "%\r\n:,"})
    where = f",line={lines[0]},endLine={lines[1]}" if lines else ""
    return f"::warning file={printable(file)}{where}::{printable(message).replace('%', '%25')}"
