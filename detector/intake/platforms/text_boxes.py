"""What a student typed into a platform's text box, without the web page around it."""

import html
import re
from dataclasses import replace
from functools import partial

from detector.intake.folders import DirEntry, File, Folder
from detector.parse.text.decoding import decode

_BREAK = re.compile(r"(?:<br\b[^<>]*>|</(?:p|div|li|tr|pre|h\d)>)\n?", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_CANVAS_HEADING = re.compile(r"\A\s*<h1>[^<]*</h1>")  # the assignment's title, and the student


def extract_text_boxes(entry: DirEntry) -> tuple[DirEntry, ...]:
    """Return a text box's web page as a text file. Moodle puts the page in a folder."""
    if isinstance(entry, Folder):
        return (Folder("", lambda: [_convert_page(inner) for inner in entry.entries()]),)
    return (_convert_page(entry),)


def _convert_page(entry: DirEntry) -> DirEntry:
    """Return an .html file as "text box.txt", and any other entry as it is."""
    if not isinstance(entry, File) or not entry.name.endswith(".html"):
        return entry
    return replace(entry, name="text box.txt", read=partial(_strip_markup, entry))


def _strip_markup(page: File) -> bytes:
    """Return the text of a web page, without its tags and Canvas's heading."""
    markup = decode(page.read())
    _, has_body, body = markup.partition("<body")
    markup = _CANVAS_HEADING.sub("", body.partition(">")[2]) if has_body else markup
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", markup)))
    return text.replace("\xa0", " ").lstrip().encode(errors="replace")
