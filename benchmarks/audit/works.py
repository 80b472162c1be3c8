"""A submission as a reader with a text editor sees it."""

import re
import unicodedata
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from detector.model.submissions import Submission
from detector.parse.text.reader import read_document

_STRING = r"""\"(?:\\.|[^"\\\n])*\"|'(?:\\.|[^'\\\n])*'"""
_OTHER = r"\d*\.\d+\w*|\w+|\+\+|--|->|::|&&|\|\||<<|[-+*/%&|^<>=!]=|\S"
_HEADER = r"#[ \t]*include|(?<=include)<.*?>|(?<=include )<.*?>"
_BRACED = re.compile(rf"(?P<comment>//[^\n]*|/\*.*?\*/)|{_HEADER}|{_STRING}|{_OTHER}", re.S)
_MACRO_BODY = re.compile(r"#[ \t]*define +\w+\([^)]*\)(.*)")
_LONG_STRING = r"\"{3}.*?\"{3}|'{3}.*?'{3}"
_DOCSTRING = rf"(?<![=(,] )(?<![=(,\w])(?:{_LONG_STRING})"
_PYTHON = re.compile(
    rf"(?P<comment>#[^\n]*|{_DOCSTRING})|{_LONG_STRING}|{_STRING}|\*\*|//|{_OTHER}", re.S
)
_PROSE = re.compile(r"(?P<comment>https?://[!-~]+)|[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")


class Token(NamedTuple):
    start: int
    end: int
    text: str


def plain(text: str) -> str:
    """Return a text in small letters, without accents or spacing."""
    bare = text if text.isascii() else unicodedata.normalize("NFKD", text)
    bare = (
        bare
        if bare.isascii()
        else "".join(c for c in bare if unicodedata.category(c)[0] not in "MC")
    )
    return "".join(bare.lower().split())


def letters(text: str) -> str:
    """Return a text's letters and digits. Signs outside ASCII count, as they do in the scan."""
    text = re.sub(r"%[0-9.-]*l*[dfiscgux]", "", re.sub(r"\\[nt]", "", text.lower()))
    return re.sub(r"[\0-/:-@\[-`{-\x7f]", "", plain(text))


class File:
    def __init__(self, text: str, language: str, *, is_prose: bool) -> None:
        self.text, self.is_prose = text, is_prose
        pattern = _PROSE if is_prose else _PYTHON if language == "python" else _BRACED
        self.tokens = [Token(*m.span(), m[0]) for m in pattern.finditer(text) if not m["comment"]]
        self._starts = [token.start for token in self.tokens]

    def between(self, start: int, end: int) -> list[Token]:
        """Return the tokens that begin in a range of characters."""
        return self.tokens[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def count(self, tokens: list[Token]) -> int:
        """Return how many tokens the scan makes of these: a macro's body may be only one."""
        bodies = [found.span(1) for found in _MACRO_BODY.finditer(self.text)]
        return len(set(tokens).difference(*(self.between(*body)[1:] for body in bodies)))

    def code(self, start: int, end: int) -> str:
        """Return a range of characters in small letters, without comments or spacing."""
        first = max(bisect_left(self._starts, start) - 1, 0)
        tokens = self.tokens[first : bisect_left(self._starts, end)]
        return plain("".join(self.text[max(t.start, start) : min(t.end, end)] for t in tokens))


class Work:
    def __init__(self, work: Submission) -> None:
        self.files = [
            File(read_document(f).text, f.language, is_prose=f.is_prose) for f in work.files
        ]

    @cached_property
    def code(self) -> str:
        """Return the work's code in small letters, without comments or spacing."""
        return " ".join(file.code(0, len(file.text)) for file in self.files if not file.is_prose)

    @cached_property
    def letters(self) -> str:
        """Return the letters and digits of all the work's files."""
        return " ".join(letters(file.text) for file in self.files)

    @cached_property
    def bare(self) -> str:
        """Return the work's tokens as one text, with spaces around each."""
        return "".join(f" {token.text}" for file in self.files for token in file.tokens) + " "
