"""Jupyter notebooks, MATLAB live scripts, R Markdown and Quarto, each as it was written."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from detector.errors import UnreadableError
from detector.model.submissions import Document, Stretch
from detector.parse.languages.naming import language_called
from detector.parse.text import markdown, word
from detector.parse.text.decoding import decode_or_refuse, shorten_embedded_data
from detector.parse.text.magics import cell_stretches

JUPYTER, LIVE_SCRIPT = ".ipynb", ".mlx"
IN_CELLS = (JUPYTER, LIVE_SCRIPT)  # the others are plain text, with line numbers of their own
EXTENSIONS = (*IN_CELLS, ".rmd", ".qmd")

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*+\n.*?\n---[ \t]*+$", re.DOTALL | re.MULTILINE)
_PROSE = ""  # as a cell's language


@dataclass(frozen=True, slots=True)
class Notebook:
    """A notebook's cells, and the one document that they make."""

    kernel: str  # the language as the file names it, in lower case
    document: Document
    cells: tuple[str, ...]
    languages: tuple[str, ...]  # by cell
    prose: str  # what is written between the code, with a blank line between cells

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
    if extension == JUPYTER:
        return _parse_jupyter(text)
    return _parse_markdown(shorten_embedded_data(text))


def as_jupyter(notebook: Notebook) -> bytes:
    """Return the smallest .ipynb file that parses to the same notebook."""
    cells = [
        {"cell_type": "code" if language else "markdown", "source": source}
        | ({} if language in (_PROSE, notebook.kernel) else {"language": language})
        for language, source in zip(notebook.languages, notebook.cells, strict=True)
    ]
    metadata = {"kernelspec": {"language": notebook.kernel}}
    return json.dumps({"metadata": metadata, "cells": cells}).encode()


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
            headings += [(length + at, title) for at, title in markdown.headings(cell)]
        length += len(cell)
    document = Document("".join(parts), tuple(starts), tuple(stretches), tuple(headings))
    sources, languages = tuple(cell[1] for cell in cells), tuple(cell[0] for cell in cells)
    prose = _join_prose(source for stated, source in cells if stated == _PROSE)
    return Notebook(kernel, document, sources, languages, prose)


def _join_prose(pieces: Iterable[str]) -> str:
    """Return the pieces of Markdown that are not blank, with a blank line between them."""
    return "\n\n".join(filter(None, map(str.strip, pieces)))


def _live_script_cells(data: bytes) -> Iterator[tuple[str, str]]:
    """Yield the language and source of each paragraph of a MATLAB .mlx file.

    The language is "matlab" for code and "" for prose, in which a heading begins with "# ".
    """
    for style, text in word.read_paragraphs(data, "live script"):
        is_heading = style.startswith(("title", "heading"))
        yield "matlab" if style == "code" else _PROSE, "# " * is_heading + _clean_source(text)


def without_live_script_outputs(text: str) -> str:
    """Return MATLAB source without the appendix in which a plain-text live script keeps figures.

    An appendix is all comments, so that one cannot be used to hide code.
    """
    script, marker, appendix = text.rpartition("\n%[appendix]")
    lines = appendix.split("\n")[1:]
    if marker and all(line.startswith("%") or not line.strip() for line in lines):
        return script + "\n"
    return text


def _kernel_language(metadata: dict[str, Any]) -> str:
    """Return what a Jupyter notebook's metadata calls its language, in lower case.

    Editors fill in different fields, so the first that names a known language counts. Failing that
    it is the first language that is stated, or else "python".
    """
    kernel, info = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    stated = [name.lower() for name in (kernel.get("language"), info.get("name")) if name]
    # A kernel's own name may be anything, such as that of an environment.
    known = filter(language_called, [*stated, (kernel.get("name") or "").lower()])
    return next(known, stated[0] if stated else "python")


def _parse_jupyter(text: str) -> Notebook:
    """Return the notebook in a .ipynb file's JSON; raise UnreadableError if it is damaged."""
    try:
        content = json.loads(text, strict=False)
        kernel = _kernel_language(content.get("metadata") or {})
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
                cells.append((language if is_code else _PROSE, shorten_embedded_data(source)))
    except json.JSONDecodeError as error:
        raise UnreadableError(f"a damaged notebook: bad JSON at line {error.lineno}") from error
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise UnreadableError("a damaged notebook: its cells cannot be read") from error
    return _notebook_from_cells(kernel, cells)


def _clean_source(source: str) -> str:
    """Return a cell's source with Unix line ends, and no half surrogates."""
    # JSON escapes can spell carriage returns and half surrogates, which decoding never saw.
    return source.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")


def _parse_markdown(text: str) -> Notebook:
    """Return R Markdown or Quarto as a notebook in which each ```{engine} block is code."""
    lengths: Counter[str] = Counter()  # of the code, by language or else by engine
    stretches, prose, done = [], [], 0
    for block in markdown.fenced_blocks(text):
        if not block.is_chunk:
            continue
        prose.append(text[done : block.start])
        done = block.end
        language = block.language
        lengths[language or block.label] += block.content_end - block.content_start
        if language:
            stretches += [
                Stretch(start, end, language) for start, end in block.content_ranges(text)
            ]
    prose.append(text[done:])
    prose[0] = _FRONT_MATTER.sub("", prose[0])
    kernel = max(
        lengths, key=lambda name: (language_called(name) is not None, lengths[name]), default="r"
    )
    document = Document(text, (), tuple(stretches), tuple(markdown.headings(text)))
    return Notebook(kernel, document, (text,), (_PROSE,), _join_prose(prose))
