"""A work's text without spacing, case or comment marks, in which passages are looked up exactly."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from detector.model.submissions import Document
from detector.parse.characters import MappedText
from detector.parse.tokens import Tokens

_SPACES = bytes(range(ord(" ") + 1))
_FORMAT = re.compile(rb"%[-\d.]*l*[cdfgisux]")
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


class Transcript(NamedTuple):
    """A work's text in the two forms in which passages are looked up.

    Each file ends with a space, so that nothing is found across two.
    """

    code: bytes = b""  # without comments; empty for prose
    letters: bytes = b""  # and digits, of everything


def _lower_case_bytes(text: str) -> bytes:
    """Return the text as UTF-8 in lower case, with look-alike characters made plain."""
    return MappedText(text).folded().text.lower().encode(errors="replace")


def squeeze_code(code: str) -> bytes:
    """Return code in lower case and without white space: `Sum += a[ i ];` gives `sum+=a[i];`."""
    return _lower_case_bytes(code).translate(None, _SPACES)


def letters_of(text: str) -> bytes:
    r"""Return only a text's letters and digits, in lower case: `/* Enter N:\n */` gives `entern`.

    Escapes and formats such as %d go too, so that a set message is the same whichever it has.
    """
    text_only = _lower_case_bytes(text).replace(b"\\n", b"").replace(b"\\t", b"")
    return _FORMAT.sub(b"", text_only).translate(None, _NO_LETTERS)


def text_without_ranges(
    text: str, starts: Sequence[int], ends: Sequence[int], first: int, last: int
) -> str:
    """Return `text[first:last]` without the ranges `starts` to `ends`, which lie within it."""
    kept = zip(chain([first], ends), chain(starts, [last]), strict=True)
    return "".join([text[start:end] for start, end in kept])


def code_texts(documents: Sequence[Document], comments: Tokens) -> list[str]:
    """Return each document's text without its comments."""
    bounds = comments.file.searchsorted(np.arange(len(documents) + 1)).tolist()
    starts, ends = comments.start.tolist(), comments.end.tolist()
    return [
        text_without_ranges(
            document.text, starts[first:last], ends[first:last], 0, len(document.text)
        )
        for document, (first, last) in zip(documents, pairwise(bounds), strict=True)
    ]


def transcribe(documents: Sequence[Document], code: Sequence[str]) -> Transcript:
    """Return a work's code without white space, and all its letters and digits, in lower case.

    `code` holds each document's text without its comments, and is empty for prose.
    """
    return Transcript(
        code=b"".join(squeeze_code(text) + b" " for text in code),
        letters=b"".join(letters_of(document.text) + b" " for document in documents),
    )
