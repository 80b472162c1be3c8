"""The lines of a work in which someone may be named, and their words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from anyascii import anyascii
from msgspec import Struct

from detector.model.evidence import Listing
from detector.model.submissions import Submission
from detector.parse.text.decoding import decode
from detector.parse.text.reader import has_own_lines

LONGEST_LINE = 160  # characters; a longer line is a paragraph or data, and signs nothing
_HEAD_LINES = 40  # an author's line may follow a licence or a long list of imports
_HEAD_LINES_OF_DOCUMENT = 12  # a title page, or a notebook's first cell

WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_TYPED_AS_TWO = ("ae", "oe", "ue", "dj")  # for ä, ö, ü and đ
_COMMENT_OR_CONSTANT = re.compile(
    r"^[ \t]*(?:/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\(\*.*?\*\)|\{-.*?-\}|\"\"\".*?\"\"\"|'''.*?'''"
    r"|(?://|--|[%;!']|#(?!include|define|pragma|if|endif|import))[^\n]*)"
    r"|^(?P<constant>\w+ *(?:=|<-) *[\"'\d][^\n]*)",
    re.MULTILINE | re.DOTALL,
)


class Line(Struct, frozen=True, gc=False):
    """One line of a work."""

    file: int  # an index into the work's files
    number: int  # from 1
    text: str
    above: str = ""  # the line before it, if both are opening comments
    is_opening_comment: bool = False  # or one of a document's first lines
    is_above_code: bool = False  # not even an import comes before it


@lru_cache(maxsize=10_000)
def _romanize(text: str) -> str:
    """Return the ASCII letters for a run of other characters."""
    return anyascii(text)


def _write_in_ascii(text: str) -> str:
    """Return a text in lower-case ASCII."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: _romanize(run[0]), text)
    return text.lower()


def fold_spelling(text: str) -> str:
    """Return a text in a spelling in which Müller, MUELLER and Muller are the same."""
    text = _write_in_ascii(text)
    for two in _TYPED_AS_TWO:
        text = text.replace(two, two[0])
    return text


@lru_cache(maxsize=10_000)
def split_words(text: str) -> tuple[str, ...]:
    """Return a text's words and numbers, in lower-case ASCII."""
    if text.isascii():  # as nearly every line is; then no word needs a call of its own
        return tuple(_ASCII_WORD.findall(text.lower()))
    return tuple(map(_write_in_ascii, WORD.findall(text)))


def _list_opening_comments(file: int, text: str) -> Iterator[Line]:
    """Yield the one-line settings of constants near the top of a file, then its comment lines.

    `file` is the file's number in its work. Only the first `_HEAD_LINES` lines are read.
    """
    lines = text.split("\n", _HEAD_LINES)[:_HEAD_LINES]
    head, comments = "\n".join(lines), dict[int, str]()
    for found in _COMMENT_OR_CONSTANT.finditer(head):
        first = head.count("\n", 0, found.start()) + 1
        if found["constant"]:
            yield Line(file, first, found[0].strip())
        else:
            comments.update(enumerate(map(str.strip, found[0].split("\n")), first))
    filled = (number for number, line in enumerate(lines, 1) if line.strip())
    first_code = next((number for number in filled if number not in comments), _HEAD_LINES + 1)
    for number, line in comments.items():
        above, is_above = comments.get(number - 1, ""), number < first_code
        yield Line(file, number, line, above, is_opening_comment=True, is_above_code=is_above)


def _list_first_lines(file: int, text: str) -> Iterator[Line]:
    """Yield the first lines of a document or a notebook."""
    above = ""
    lines = text.split("\n", _HEAD_LINES_OF_DOCUMENT)[:_HEAD_LINES_OF_DOCUMENT]
    for number, line in enumerate(map(str.strip, lines), 1):
        yield Line(file, number, line, above, is_opening_comment=True, is_above_code=True)
        above = line


def list_head_lines(work: Submission, listings: Sequence[Listing]) -> list[Line]:
    """Return the short lines at the top of a work's files where an author might sign.

    A document or notebook counts only if it has a listing, since it is slow to read again.
    """
    lines = list[Line]()
    for number, file in enumerate(work.files):
        if has_own_lines(file):
            text = listings[number].document.text if listings else decode(file.data)
            lines += _list_opening_comments(number, text)
        elif listings:
            lines += _list_first_lines(number, listings[number].document.text)
    return [line for line in lines if 0 < len(line.text) <= LONGEST_LINE]


def find_lines_with(words: set[str], listings: Sequence[Listing]) -> Iterator[Line]:
    """Yield the lines anywhere in a work that contain one of the words, even inside another.

    Case and accents are ignored.
    """
    words = set(map(fold_spelling, words))
    for file, listing in enumerate(listings):
        folded = fold_spelling(listing.document.text)
        if present := [word for word in words if word in folded]:
            for number, text in enumerate(listing.document.text.split("\n"), 1):
                if any(word in fold_spelling(text) for word in present):
                    yield Line(file, number, text.strip())
