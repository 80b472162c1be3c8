"""Word's XML, in which MATLAB's live scripts are written too.

Elements are told by their local names, which Strict and Transitional files have in common.
"""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Set
from xml.etree.ElementTree import Element, ParseError, fromstring

from detector.errors import UnreadableError
from detector.support import limits

# What tracked changes took away, a drawing's second rendering, and a paragraph's settings.
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rt")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_STYLES = "word/styles.xml"
_OFF = ("0", "false", "off")
_ILLEGIBLE_SIZES = ("0", "1", "2", "3", "4")  # in half points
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


def _setting(element: Element, path: str) -> str | None:
    """Return the `val` attribute of the element at a path below this one, such as "rPr/color".

    It is "" if that element has no `val`, and None if there is no such element.
    """
    found = element.find("/".join(f"{{*}}{name}" for name in path.split("/")))
    return None if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """Return an element's attribute of this local name, or ""."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _hidden_styles(package: zipfile.ZipFile) -> set[str]:
    """Return the ids of the styles that hide their text, themselves or through their base."""
    if _STYLES not in package.namelist():
        return set()
    waiting, heirs = [], defaultdict(list)
    for style in _read_part(package, _STYLES).iterfind("{*}style"):
        vanish = _setting(style, "rPr/vanish")
        if vanish is None:
            heirs[_setting(style, "basedOn")].append(_attribute(style, "styleId"))
        elif vanish not in _OFF:
            waiting.append(_attribute(style, "styleId"))
    hidden = set()
    while waiting:
        hidden.add(style_id := waiting.pop())
        waiting += heirs.pop(style_id, [])
    return hidden


def _runs(element: Element) -> Iterator[Element]:
    """Yield a paragraph's own runs of text, but for those that tracked changes took away."""
    for child in element:
        name = _local_name(child)
        if name == "r":
            yield child
        elif name not in _UNSEEN:
            yield from _runs(child)


def _is_white(run: Element) -> bool:
    """Return whether a run is set in white, with no colour of its own behind it."""
    if (_setting(run, "rPr/color") or "").upper() != "FFFFFF":
        return False
    return _setting(run, "rPr/shd") is None and _setting(run, "rPr/highlight") is None


def _own_text(element: Element, boxes: list[Element]) -> str:
    """Return the text in an element, but for its text boxes, which are added to `boxes`."""
    name = _local_name(element)
    if name == "txbxContent":
        boxes.append(element)
    if name in _UNSEEN or name == "txbxContent":
        return ""
    if name == "t":
        return element.text or ""
    return _MARKS.get(name) or "".join(_own_text(child, boxes) for child in element)


def _visible_text(paragraph: Element, hidden_styles: Set[str], boxes: list[Element]) -> str:
    """Return the text that a reader sees in a paragraph, and add its text boxes to `boxes`.

    Hidden text takes no room. Letters that are too small to read, or white among others that are
    not, look like a space. A paragraph that is all white may stand on a dark cell, and stays.
    """
    in_hidden_style = _setting(paragraph, "pPr/pStyle") in hidden_styles
    shown = []
    for run in _runs(paragraph):
        vanish = _setting(run, "rPr/vanish")
        if vanish is None:
            is_hidden = in_hidden_style or _setting(run, "rPr/rStyle") in hidden_styles
        else:
            is_hidden = vanish not in _OFF
        if not is_hidden:
            shown.append((run, _own_text(run, boxes)))
    has_ink = any(text.strip() and not _is_white(run) for run, text in shown)
    return "".join(
        " " if _setting(run, "rPr/sz") in _ILLEGIBLE_SIZES or (has_ink and _is_white(run)) else text
        for run, text in shown
        if text
    )


def _paragraphs_in(element: Element, hidden_styles: Set[str]) -> Iterator[tuple[str, str]]:
    """Yield the style and visible text of each paragraph in an element.

    A table's row is one paragraph, with tabs between its cells.
    """
    name = _local_name(element)
    if name == "p":
        boxes: list[Element] = []
        yield _setting(element, "pPr/pStyle") or "", _visible_text(element, hidden_styles, boxes)
        for box in boxes:
            yield from _paragraphs_in(box, hidden_styles)
    elif name == "tr" and len(element.findall("{*}tc")) > 1:
        cells = [cell for cell in element if _local_name(cell) in ("tc", "sdt")]
        texts = [
            " ".join(text for _, text in _paragraphs_in(cell, hidden_styles)) for cell in cells
        ]
        yield "", "\t".join(texts)
    elif name not in _UNSEEN:
        for child in element:
            yield from _paragraphs_in(child, hidden_styles)


def read_paragraphs(data: bytes, what: str) -> list[tuple[str, str]]:
    """Return the style and visible text of each paragraph of a Word file or live script.

    Raise UnreadableError, which calls the file `what`, if it is locked or damaged.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            parts, hidden_styles = _text_parts(package), _hidden_styles(package)
        return [found for part in parts for found in _paragraphs_in(part, hidden_styles)]
    except (*_DAMAGE, RuntimeError) as error:  # a password, or nesting without end
        raise UnreadableError(f"a locked or damaged {what}; ask for it again") from error


def read_docx(data: bytes) -> str:
    """Return a Word file's visible text, a paragraph to a line, with tracked changes accepted."""
    return "\n".join(text for _, text in read_paragraphs(data, "Word file")).rstrip("\n")
