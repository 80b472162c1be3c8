"""From a file's bytes to its text. This runs in the workers, so it imports little."""

from detector.errors import UnreadableError
from detector.model.submissions import Document, SourceFile
from detector.parse.languages.naming import extension
from detector.parse.text import documents, notebooks, word
from detector.parse.text.decoding import decode_or_refuse, shorten_embedded_data
from detector.parse.text.stretches import stretches_of
from detector.support import limits


def read_document(file: SourceFile) -> Document:
    """Return a file's text, with the stretches of it that are code.

    Raise UnreadableError, with the reason, for a file that cannot be compared.
    """
    kind = extension(file.path)
    if file.is_prose:
        return _read_prose(kind, file.data)
    if kind in notebooks.EXTENSIONS:
        document = notebooks.read_notebook(kind, file.data).document
    else:
        text = shorten_embedded_data(decode_or_refuse(file.data))
        if file.language == "matlab":
            text = notebooks.without_live_script_outputs(text)
        document = Document(text, stretches=stretches_of(text, file.language))
    _refuse_huge(document.text)
    return document


def has_own_lines(file: SourceFile) -> bool:
    """Return whether a file's document has the same line numbers that an editor shows."""
    return not file.is_prose and extension(file.path) not in notebooks.IN_CELLS


def _read_prose(kind: str, data: bytes) -> Document:
    """Return the document of a written work, given its extension and its bytes."""
    if kind == ".docx":
        text = word.read_docx(data)
    elif kind == ".pdf":
        text = documents.read_pdf(data)
    elif kind == ".tex":
        text = documents.read_tex(decode_or_refuse(data))
    else:
        text = documents.unwrap_paragraphs(shorten_embedded_data(decode_or_refuse(data)))
    if len(text) > limits.SOURCE_FILE_BYTES:
        raise UnreadableError(limits.past(f"over {limits.SOURCE_FILE_BYTES:,} characters"))
    return Document(text)


def _refuse_huge(text: str) -> None:
    """Raise UnreadableError if code is past a limit on its size or its lines."""
    if len(text) > limits.SOURCE_FILE_BYTES:
        raise UnreadableError(limits.larger_than(limits.SOURCE_FILE_BYTES))
    longest = limits.LINE_CHARACTERS
    if len(text) > longest and max(map(len, text.split("\n"))) > longest:
        raise UnreadableError(limits.past(f"a line of over {longest:,} characters"))
