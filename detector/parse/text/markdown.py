"""Markdown's fenced blocks and headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from detector.model.submissions import TEXT
from detector.parse.languages.naming import language_called

_FENCE = re.compile(
    r"^(?P<margin>[ \t>]*+)(?P<marks>`{3,}+|~{3,}+)[ \t]*+"
    r"(?:\{(?P<engine>[\w-]++).*+|(?P<other>[^`\n]*+))$",
    re.MULTILINE,
)
_LABEL = re.compile(r"[\w+#-]++")
HEADING = re.compile(r"^ {0,3}\#{1,6}+[ \t]*+(\S.*+)|<h[1-6]\b[^<>]*+>([^<]++)", re.MULTILINE)


@dataclass(frozen=True)
class FencedBlock:
    """A block between two lines of backticks or tildes, as positions in its Markdown."""

    start: int  # of the opening fence
    content_start: int
    content_end: int
    end: int  # of the closing fence
    label: str  # in lower case: "python" for ```python, and "webr-r" for ```{webr-r}
    is_chunk: bool  # its label is in braces, so that R Markdown and Quarto run it
    margin: int  # characters before the fence, in a list or a quotation

    @property
    def language(self) -> str | None:
        """Return the programming language that the label names, alone or beside a tool's name."""
        languages = map(language_called, [self.label, *self.label.split("-")])
        return next((language for language in languages if language not in (None, TEXT)), None)

    def content_ranges(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the ranges of the Markdown `text` that hold the content, without its margin."""
        at, content = self.content_start, text[self.content_start : self.content_end]
        for piece in content.splitlines(keepends=True) if self.margin else [content]:
            margin = piece[: self.margin]
            indent = len(margin) - len(margin.lstrip(" \t>"))
            if indent < len(piece):
                yield at + indent, at + len(piece)
            at += len(piece)


def fenced_blocks(text: str) -> Iterator[FencedBlock]:
    """Yield each fenced block of some Markdown. One that is never closed runs to the end."""
    fences = _FENCE.finditer(text)
    for opening in fences:
        closers = (
            f for f in fences if f["other"] == "" and f["marks"].startswith(opening["marks"])
        )
        closing = next(closers, None)
        label = _LABEL.search(opening["engine"] or opening["other"])
        yield FencedBlock(
            start=opening.start(),
            content_start=min(opening.end() + 1, len(text)),
            content_end=closing.start() if closing else len(text),
            end=closing.end() if closing else len(text),
            label=label[0].lower() if label else "",
            is_chunk=bool(opening["engine"]),
            margin=len(opening["margin"]),
        )


def headings(text: str) -> Iterator[tuple[int, str]]:
    """Yield the position and title of each Markdown or HTML heading outside fenced blocks."""
    blocks = list(fenced_blocks(text))
    starts = [0, *(block.end for block in blocks)]
    ends = [*(block.start for block in blocks), len(text)]
    for start, end in zip(starts, ends, strict=True):
        for found in HEADING.finditer(text, start, end):
            yield found.start(), (found[1] or found[2]).strip("# \t\n")
