"""Tells from a file's content whether it is work, and in which language."""

from collections.abc import Callable
from dataclasses import dataclass

from detector.intake import clutter, language_guess
from detector.intake.selection import DOCUMENT, EMPTY, NOT_CODE, Rules, wrong_language_reason
from detector.intake.walk import Place, WantedFile
from detector.model.submissions import TEXT, LeftOut, SourceFile
from detector.parse.languages import naming
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode, is_binary
from detector.support import limits

_BLANK = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"  # white space and byte order marks, in any UTF


@dataclass(frozen=True, slots=True)
class SetAside:
    """Source code that seems to be a library's or a tool's, and its line among the left out."""

    file: SourceFile
    listing: LeftOut


def size_limit(found: WantedFile) -> int:
    """Return how many bytes a file of this kind may have."""
    if found.language is None and extension(found.path) == notebooks.JUPYTER:
        return limits.NOTEBOOK_BYTES
    return limits.DOCUMENT_BYTES if found.language == TEXT else limits.SOURCE_FILE_BYTES


def is_blank(data: bytes) -> bool:
    """Return whether the bytes are nothing but white space."""
    return not data[:64].strip(_BLANK) and not data.strip(_BLANK)


def judge_content(
    found: WantedFile,
    data: bytes,
    rules: Rules,
    open_notebook: Callable[[str, bytes], tuple[str, bytes]],
) -> SourceFile | SetAside | LeftOut:
    """Return a file as work, as set aside or as left out, going by its bytes.

    `open_notebook` is that of `guarded_reader`, and raises UnreadableError for a damaged notebook.
    """
    path, language = found.path, found.language
    if is_blank(data):
        return LeftOut(path, EMPTY)
    if language is None and extension(path) in notebooks.EXTENSIONS:
        language, data = open_notebook(extension(path), data)
        if not data:
            return LeftOut(path, "a notebook with no code")
    if language is None:
        start = decode(data if len(data) < 100_000 else data[:4096])
        is_code = not is_binary(start) and language_guess.looks_like_code(start)
        language = naming.language_of_script(start) or (rules.guess if is_code else None)
        if not language:
            return LeftOut(path, DOCUMENT if extension(path) == ".txt" else NOT_CODE, is_code)
    if rules.language and language != rules.language:
        return LeftOut(path, wrong_language_reason(rules.language))
    file = SourceFile(path, language, data)
    if language == TEXT or rules.include.spell_out(found.file.name):
        return file
    if language == "xml" and not naming.is_layout(data):
        return LeftOut(path, clutter.SETTINGS)
    listing = _list_if_not_own(file, found.place, rules)
    return SetAside(file, listing) if listing else file


def _list_if_not_own(file: SourceFile, place: Place, rules: Rules) -> LeftOut | None:
    """Return a line for the left out if the file seems to be a library's or a tool's, or None."""
    is_page = file.language == "html"
    if rules.lenient and not is_page:
        return None
    if clutter.says_it_is_generated(is_page, file.data):
        # Anyone can put such a line in their own code, so the summary names the file.
        return LeftOut(file.path, clutter.GENERATED, may_be_work=rules.wary or not is_page)
    if rules.lenient:
        return None
    if clutter.is_editor_template(file):
        return LeftOut(file.path, clutter.TEMPLATE, rules.wary)
    # A folder around all of a student's work is their project, whatever its name.
    release = clutter.find_release(file, place.project_start)
    if release and file.path.rpartition("/")[2] not in rules.edited:
        return LeftOut(file.path, clutter.LIBRARY, may_be_work=True)
    if clutter.is_minified(file):
        return LeftOut(file.path, clutter.MINIFIED, may_be_work=True)
    return None
