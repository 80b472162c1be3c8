"""From a file's bytes to its text. This runs in the workers, so it imports little."""

from detector.errors import UnreadableError
from detector.model.submissions import Document, SourceFile
from detector.parse.languages.naming import extension
from detector.parse.text import documents, notebooks, word
from detector.parse.text.decoding import plain
from detector.parse.text.stretches import stretches_of
from detector.support import limits

_MINIFIED_LANGUAGES = ("javascript", "css")


def read(file: SourceFile) -> Document:
    """Raises UnreadableError, with the reason, for a file that cannot be compared."""
    kind = extension(file.path)
    if file.is_prose:
        return _prose(kind, file.data)
    if kind in notebooks.EXTENSIONS:
        document = notebooks.of(kind, file.data).document
    else:
        text = plain(file.data)
        document = Document(text, stretches=stretches_of(text, file.language))
    _check_shape(document.text, file.language)
    return document


def has_own_lines(file: SourceFile) -> bool:
    """Whether its document's lines are numbered as an editor numbers the file's."""
    return not file.is_prose and extension(file.path) not in notebooks.IN_CELLS


def _prose(kind: str, data: bytes) -> Document:
    if unpack := {".docx": word.from_docx, ".pdf": documents.from_pdf}.get(kind):
        text = unpack(data)
    else:
        text = (documents.from_tex if kind == ".tex" else documents.unwrapped)(plain(data))
    if len(text) > limits.SOURCE_FILE_BYTES:
        raise UnreadableError(limits.past(f"over {limits.SOURCE_FILE_BYTES:,} characters"))
    return Document(text)


def _check_shape(text: str, language: str) -> None:
    if len(text) > limits.SOURCE_FILE_BYTES:
        raise UnreadableError(limits.larger_than(limits.SOURCE_FILE_BYTES))
    longest = limits.LINE_CHARACTERS
    if len(text) > longest and max(map(len, text.split("\n"))) > longest:
        raise UnreadableError(limits.past(f"a line of over {longest:,} characters"))
    if language in _MINIFIED_LANGUAGES and len(text) > 5000:
        # Statements, not length alone: a picture or a table on one line is not minified code.
        packed = sum(len(line) for line in text.split("\n") if line.count("{") > 30)
        if packed > 0.9 * len(text):
            raise UnreadableError("minified")
