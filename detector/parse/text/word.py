"""Word's XML, in which MATLAB's live scripts are written too.

Elements are told by their local names, which Strict and Transitional files have in common.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, fromstring

from detector.errors import UnreadableError
from detector.support import limits

# What tracked changes took away, a drawing's second rendering, and a paragraph's settings.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rt")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, EOFError, LookupError, ValueError, OSError)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _part(package: zipfile.ZipFile, name: str) -> Element:
    if package.getinfo(name).file_size > limits.DOCUMENT_BYTES:
        raise UnreadableError(limits.larger_than(limits.DOCUMENT_BYTES))
    with package.open(name) as part:
        return fromstring(part.read(limits.DOCUMENT_BYTES))


def _parts(package: zipfile.ZipFile) -> list[Element]:
    """The document, then its notes."""
    main, *_ = (
        link.attrib["Target"].lstrip("/")
        for link in _part(package, "_rels/.rels")
        if link.attrib["Type"].lower().endswith(("/officedocument", "/document"))
    )
    notes = [name for name in _NOTES if name in package.namelist()]
    return [_part(package, name) for name in (main, *notes)]


def _characters(element: Element, boxes: list[Element]) -> str:
    """A paragraph's own text. Its text boxes are set aside."""
    name = _name(element)
    if name == "txbxContent":
        boxes.append(element)
    if name in _UNSEEN or name == "txbxContent":
        return ""
    if name == "t":
        return element.text or ""
    return _MARKS.get(name) or "".join(_characters(child, boxes) for child in element)


def _paragraphs(element: Element) -> Iterator[tuple[str, str]]:
    """Each one's style and text. A table's row is one paragraph, with tabs between its cells."""
    name = _name(element)
    if name == "p":
        boxes: list[Element] = []
        style = element.find("{*}pPr/{*}pStyle")
        yield "" if style is None else "".join(style.attrib.values()), _characters(element, boxes)
        for box in boxes:
            yield from _paragraphs(box)
    elif name == "tr" and len(element.findall("{*}tc")) > 1:
        cells = (_paragraphs(cell) for cell in element if _name(cell) in ("tc", "sdt"))
        yield "", "\t".join(" ".join(text for _, text in cell) for cell in cells)
    elif name not in _UNSEEN:
        for child in element:
            yield from _paragraphs(child)


def paragraphs(data: bytes, what: str) -> list[tuple[str, str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            return [found for part in _parts(package) for found in _paragraphs(part)]
    except (*_DAMAGE, RuntimeError) as error:  # a password, or nesting without end
        raise UnreadableError(f"a locked or damaged {what}; ask for it again") from error


def from_docx(data: bytes) -> str:
    return "\n".join(text for _, text in paragraphs(data, "Word file")).rstrip("\n")
