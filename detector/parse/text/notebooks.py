"""Jupyter notebooks, MATLAB live scripts, R Markdown and Quarto, each as it was written."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from detector.errors import UnreadableError
from detector.model.submissions import TEXT, Document, Stretch
from detector.parse.languages.naming import language_called
from detector.parse.text import word
from detector.parse.text.decoding import decode_or_refuse
from detector.parse.text.magics import cell_stretches

JUPYTER, LIVE_SCRIPT = ".ipynb", ".mlx"
IN_CELLS = (JUPYTER, LIVE_SCRIPT)  # the others are plain text, with line numbers of their own
EXTENSIONS = (*IN_CELLS, ".rmd", ".qmd")

_FENCE = re.compile(
    r"^(?P<margin>[ \t>]*+)(?P<ticks>`{3,}+)[ \t]*+(?:\{(?P<engine>\w++).*+|(?P<other>[^`\n]*+))$",
    re.MULTILINE,
)
_HEADING = re.compile(r"^ {0,3}\#{1,6}+[ \t]*+(\S.*+)|<h[1-6]\b[^<>]*+>([^<]++)", re.MULTILINE)
_PICTURE = re.compile(r"(?<=;base64,)[\w+/=]{100,}+")
_PROSE = ""  # as a cell's language


@dataclass(frozen=True, slots=True)
class Notebook:
    """A notebook's cells, and the one document that they make."""

    kernel: str  # the language as the file names it, in lower case
    document: Document
    cells: tuple[str, ...]
    languages: tuple[str, ...]  # by cell

    @property
    def has_code(self) -> bool:
        """Return whether any cell holds code in a language that is compared."""
        text = self.document.text
        return any(text[one.start : one.end].strip() for one in self.document.stretches or ())


def read_notebook(extension: str, data: bytes) -> Notebook:
    """Return the notebook in a file's bytes; raise UnreadableError if it is damaged."""
    if extension == LIVE_SCRIPT:
        return _notebook_from_cells("matlab", list(_live_script_cells(data)))
    return parse_notebook(extension, decode_or_refuse(data))


def parse_notebook(extension: str, text: str) -> Notebook:
    """Return the notebook in the text of a Jupyter, R Markdown or Quarto file."""
    return _parse_jupyter(text) if extension == JUPYTER else _parse_markdown(text)


def as_jupyter(notebook: Notebook) -> bytes:
    """Return the smallest .ipynb file that parses to the same notebook."""
    cells = [
        {"cell_type": "code" if language else "markdown", "source": source}
        | ({} if language in (_PROSE, notebook.kernel) else {"language": language})
        for language, source in zip(notebook.languages, notebook.cells, strict=True)
    ]
    metadata = {"kernelspec": {"language": notebook.kernel}}
    return json.dumps({"metadata": metadata, "cells": cells}).encode()


def _headings(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the position and title of each Markdown or HTML heading in `text[start:end]`."""
    for found in _HEADING.finditer(text, start, end):
        yield found.start(), (found[1] or found[2]).strip("# \t\n")


def _notebook_from_cells(kernel: str, cells: Sequence[tuple[str, str]]) -> Notebook:
    """Return the notebook that the cells make, each a language ("" for Markdown) and a source."""
    parts, starts, stretches, headings, length = [], [], [], [], 0
    for number, (stated, source) in enumerate(cells, 1):
        if not source.strip():
            continue
        parts.append(cell := source.rstrip("\n") + "\n")
        starts.append((length, number))
        if language := language_called(stated):
            stretches += [
                Stretch(length + one.start, length + one.end, one.language)
                for one in cell_stretches(cell, language)
                if one.start < one.end
            ]
        elif stated == _PROSE:
            headings += [
                (length + at, title) for at, title in _parse_markdown(cell).document.headings
            ]
        length += len(cell)
    document = Document("".join(parts), tuple(starts), tuple(stretches), tuple(headings))
    sources, languages = tuple(cell[1] for cell in cells), tuple(cell[0] for cell in cells)
    return Notebook(kernel, document, sources, languages)


def _live_script_cells(data: bytes) -> Iterator[tuple[str, str]]:
    """Yield the language and source of each paragraph of a MATLAB .mlx file."""
    for style, text in word.read_paragraphs(data, "live script"):
        is_heading = style.startswith(("title", "heading"))
        yield "matlab" if style == "code" else _PROSE, "# " * is_heading + _clean_source(text)


def _parse_jupyter(text: str) -> Notebook:
    """Return the notebook in a .ipynb file's JSON; raise UnreadableError if it is damaged."""
    try:
        content = json.loads(text, strict=False)
        metadata = content.get("metadata") or {}
        kernel = (metadata.get("kernelspec") or {}).get("language")
        kernel = (kernel or (metadata.get("language_info") or {}).get("name") or "python").lower()
        cells = []
        for sheet in content.get("worksheets") or [content]:  # format 3 has worksheets
            for cell in sheet["cells"]:
                source = _clean_source("".join(cell.get("source") or cell.get("input") or ""))
                editor = (cell.get("metadata") or {}).get("vscode") or {}
                language = (
                    language_called(cell.get("language") or editor.get("languageId") or "")
                    or kernel
                )
                is_code = cell.get("cell_type") == "code"
                cells.append((language, source) if is_code else (_PROSE, _PICTURE.sub("…", source)))
    except json.JSONDecodeError as error:
        raise UnreadableError(f"a damaged notebook: bad JSON at line {error.lineno}") from error
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise UnreadableError("a damaged notebook: its cells cannot be read") from error
    return _notebook_from_cells(kernel, cells)


def _clean_source(source: str) -> str:
    """Return a cell's source with Unix line ends, and no half surrogates."""
    # JSON escapes can spell carriage returns and half surrogates, which decoding never saw.
    return source.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")


def _fenced_blocks(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Yield each fenced Markdown block's opening fence, and the position where its content ends."""
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = (f for f in fences if f["other"] == "" and f["ticks"] >= opening["ticks"])
        yield opening, next((fence.start() for fence in closing), len(text))


def _parse_markdown(text: str) -> Notebook:
    """Return R Markdown or Quarto as a notebook in which each ```{engine} block is code."""
    lengths, stretches, headings, done = Counter[str](), [], list[tuple[int, str]](), 0
    for opening, end in _fenced_blocks(text):
        headings += _headings(text, done, opening.start())
        at, done = opening.end() + 1, end
        if not opening["engine"]:
            continue
        lengths[opening["engine"].lower()] += end - at
        language, margin = language_called(opening["engine"]), len(opening["margin"])
        if language is None or language == TEXT:
            continue
        for piece in text[at:end].splitlines(keepends=True) if margin else [text[at:end]]:
            indent = len(piece[:margin]) - len(piece[:margin].lstrip(" \t>"))
            if indent < len(piece):
                stretches.append(Stretch(at + indent, at + len(piece), language))
            at += len(piece)
    headings += _headings(text, done, len(text))
    kernel = max(
        lengths, key=lambda name: (language_called(name) is not None, lengths[name]), default="r"
    )
    return Notebook(
        kernel, Document(text, (), tuple(stretches), tuple(headings)), (text,), (_PROSE,)
    )
