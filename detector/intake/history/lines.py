"""Files as sets of lines without their spacing, which is far cheaper than parsing them."""

from collections.abc import Iterable
from contextlib import suppress

from detector.errors import UnreadableError
from detector.model.submissions import SourceFile
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode

_SPACING = b" \t\f\v\0"  # with the zero bytes of UTF-16
_OPAQUE = (b"PK\3\4", b"%PDF")  # how a Word document, a live script and a PDF start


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


def _split_lines(text: bytes) -> set[bytes]:
    """Return the lines that are not blank, without their spacing."""
    return set(text.translate(None, _SPACING).split())
