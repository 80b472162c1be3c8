"""Files as sets of lines without their spacing, which is far cheaper than parsing them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from detector.errors import UnreadableError
from detector.model.submissions import SourceFile, Version
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode

_SPACING = b" \t\f\v\0"  # with the zero bytes of UTF-16
_OPAQUE = (b"PK\3\4", b"%PDF")  # how a Word document, a live script and a PDF start
_SHORTEST_LINE = 5  # characters; every program has shorter ones, such as "}" and "else"


def read_lines(file: SourceFile) -> set[bytes]:
    """Return a file's lines without spacing. A document that only a parser can read is one line."""
    data = file.data
    if data.startswith(_OPAQUE):
        return {data}
    if extension(file.path) == notebooks.JUPYTER:
        with suppress(UnreadableError):
            data = notebooks.read_notebook(notebooks.JUPYTER, data).document.text.encode()
    elif not data.isascii():
        data = decode(data).encode(errors="replace")
    return _split_lines(data)


def collect_lines(files: Iterable[SourceFile]) -> set[bytes]:
    """Return the lines of all the files together, without spacing."""
    lines: set[bytes] = set()
    for file in files:
        lines |= read_lines(file)
    return lines


def count_characters(lines: Iterable[bytes]) -> int:
    """Return the length of all the lines together."""
    return sum(map(len, lines))


def measure_shares(versions: Sequence[Version], shared: Iterable[str]) -> list[float | None]:
    """Return, for each version, the share of the `shared` lines that it has, whatever the spacing.

    It is None where lines cannot tell: for a version with a PDF or a Word document, and for all
    if no shared line is long enough to mean anything.
    """
    lines = _split_lines("\n".join(shared).encode(errors="replace"))
    sought = {line for line in lines if len(line) >= _SHORTEST_LINE}
    files = {file for version in versions for file in version.files}
    found = {file: read_lines(file) & sought for file in files}
    shares: list[float | None] = []
    for version in versions:
        if not sought or any(file.data.startswith(_OPAQUE) for file in version.files):
            shares.append(None)
        else:
            held = {line for file in version.files for line in found[file]}
            shares.append(len(held) / len(sought))
    return shares


def _split_lines(text: bytes) -> set[bytes]:
    """Return the lines that are not blank, without their spacing."""
    return set(text.translate(None, _SPACING).split())
