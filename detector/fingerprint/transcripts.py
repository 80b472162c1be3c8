"""A work's text without spacing, case or comment marks, in which passages are looked up exactly."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from detector.model.submissions import Document
from detector.parse.characters import Plain
from detector.parse.stream import Streams

_SPACES = bytes(range(ord(" ") + 1))
_FORMAT = re.compile(rb"%[-\d.]*l*[cdfgisux]")
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


class Transcript(NamedTuple):
    """Each file ends with a space, so that nothing is found across two."""

    code: bytes = b""  # without comments; empty for prose
    letters: bytes = b""  # and digits, of everything


def _lowered(text: str) -> bytes:
    return Plain(text).folded().text.lower().encode(errors="replace")


def squeezed(code: str) -> bytes:
    """`Sum += a[ i ];` gives `sum+=a[i];`."""
    return _lowered(code).translate(None, _SPACES)


def letters_of(text: str) -> bytes:
    r"""`/* Enter  N:\n */` gives `entern`. A set message is the same whatever formats it has."""
    text_only = _lowered(text).replace(b"\\n", b"").replace(b"\\t", b"")
    return _FORMAT.sub(b"", text_only).translate(None, _NO_LETTERS)


def without(text: str, starts: Sequence[int], ends: Sequence[int], first: int, last: int) -> str:
    """The characters first..last, but for some ranges among them."""
    kept = zip(chain([first], ends), chain(starts, [last]), strict=True)
    return "".join([text[start:end] for start, end in kept])


def transcripts_of(
    documents: Sequence[Document], streams: Streams, first_files: Sequence[int]
) -> list[Transcript]:
    """One for each submission of a batch."""
    comments = streams.comments
    bounds = comments.file.searchsorted(np.arange(len(documents) + 1)).tolist()
    starts, ends = comments.start.tolist(), comments.end.tolist()

    def code(file: int) -> bytes:
        text, own = documents[file].text, slice(bounds[file], bounds[file + 1])
        return squeezed(without(text, starts[own], ends[own], 0, len(text))) + b" "

    return [
        Transcript(
            b"" if streams.is_prose else b"".join(map(code, files)),
            b"".join(letters_of(documents[file].text) + b" " for file in files),
        )
        for files in map(range, first_files, first_files[1:])
    ]
