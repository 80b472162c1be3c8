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


def _local_name(element: Element) -> str:
    """Return an XML element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def _read_part(package: zipfile.ZipFile, name: str) -> Element:
    """Return the parsed XML of a member of the package; raise UnreadableError if it is huge."""
    if package.getinfo(name).file_size > limits.DOCUMENT_BYTES:
        raise UnreadableError(limits.larger_than(limits.DOCUMENT_BYTES))
    with package.open(name) as part:
        return fromstring(part.read(limits.DOCUMENT_BYTES))


def _text_parts(package: zipfile.ZipFile) -> list[Element]:
    """Return the XML of the main document, and then of its footnotes and endnotes."""
    main, *_ = (
        link.attrib["Target"].lstrip("/")
        for link in _read_part(package, "_rels/.rels")
        if link.attrib["Type"].lower().endswith(("/officedocument", "/document"))
    )
    notes = [name for name in _NOTES if name in package.namelist()]
    return [_read_part(package, name) for name in (main, *notes)]


def _own_text(element: Element, boxes: list[Element]) -> str:
    """Return the visible text in an element, but for its text boxes, which are added to `boxes`."""
    name = _local_name(element)
    if name == "txbxContent":
        boxes.append(element)
    if name in _UNSEEN or name == "txbxContent":
        return ""
    if name == "t":
        return element.text or ""
    return _MARKS.get(name) or "".join(_own_text(child, boxes) for child in element)


def _paragraphs_in(element: Element) -> Iterator[tuple[str, str]]:
    """Yield the style and text of each paragraph in an element.

    A table's row is one paragraph, with tabs between its cells.
    """
    name = _local_name(element)
    if name == "p":
        boxes: list[Element] = []
        style = element.find("{*}pPr/{*}pStyle")
        yield "" if style is None else "".join(style.attrib.values()), _own_text(element, boxes)
        for box in boxes:
            yield from _paragraphs_in(box)
    elif name == "tr" and len(element.findall("{*}tc")) > 1:
        cells = (_paragraphs_in(cell) for cell in element if _local_name(cell) in ("tc", "sdt"))
        yield "", "\t".join(" ".join(text for _, text in cell) for cell in cells)
    elif name not in _UNSEEN:
        for child in element:
            yield from _paragraphs_in(child)


def read_paragraphs(data: bytes, what: str) -> list[tuple[str, str]]:
    """Return the style and text of each paragraph of a Word file or live script.

    Raise UnreadableError, which calls the file `what`, if it is locked or damaged.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            return [found for part in _text_parts(package) for found in _paragraphs_in(part)]
    except (*_DAMAGE, RuntimeError) as error:  # a password, or nesting without end
        raise UnreadableError(f"a locked or damaged {what}; ask for it again") from error


def read_docx(data: bytes) -> str:
    """Return a Word file's text, a paragraph to a line, with its tracked changes accepted."""
    return "\n".join(text for _, text in read_paragraphs(data, "Word file")).rstrip("\n")
