"""Opens notebooks and documents in a worker, under the time limit, where intake must see inside."""

import re
from contextlib import ExitStack
from functools import cached_property

from detector.errors import UnreadableError
from detector.model.submissions import TEXT, SourceFile
from detector.parse.languages import naming
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode
from detector.parse.text.extracts import has_written_answers
from detector.parse.text.reader import read_document
from detector.support import limits
from detector.support.pool import Death, Pool
from detector.support.worker import announce


def _nested_json_pattern(depth: int) -> bytes:
    """Return a regular expression for a JSON list or object nested at most `depth` deep."""
    inner = b"|" + _nested_json_pattern(depth - 1) if depth else b""
    return rb'[\[{](?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"' + inner + rb")*+[\]}]"


# Cut out before parsing, since parsed outputs take many times their size in memory.
_BULK = rb'"(?:outputs|attachments|widgets)"\s*:\s*' + _nested_json_pattern(16)
_PACKED_DOCUMENTS = (".docx", ".pdf")


class GuardedReader(ExitStack):
    """Opens files in the given pool, or else in one worker that it starts and ends itself."""

    def __init__(self, pool: Pool | None = None) -> None:
        super().__init__()
        self._given_pool = pool
        self.has_opened_a_notebook = False

    @cached_property
    def pool(self) -> Pool:
        """The given pool, or a worker that starts on first use."""
        return self._given_pool or self.enter_context(Pool(1, modules=[__name__]))

    def open_notebook(self, kind: str, data: bytes) -> tuple[str, bytes]:
        """Return a notebook's language and its bytes without outputs, or none if it has no work."""
        self.has_opened_a_notebook = True
        [(_, answer)] = self.pool.map(_open_in_worker, [(kind, data)], guarded=True)
        if isinstance(answer, Death):
            raise UnreadableError(answer.reason)
        if isinstance(answer, str):
            raise UnreadableError(answer)
        return answer

    def read_text(self, file: SourceFile) -> str:
        """Return a file's text, or "" for a Word or PDF file that cannot be read."""
        if naming.extension(file.path) not in _PACKED_DOCUMENTS:
            return decode(file.data)
        [(_, text)] = self.pool.map(_read_in_worker, [file], guarded=True)
        return "" if isinstance(text, Death) else text


def _read_in_worker(file: SourceFile) -> str:
    """Return a document's text, or "" if it cannot be read."""
    announce(0)
    try:
        return read_document(file).text
    except UnreadableError:
        return ""


def _open_in_worker(task: tuple[str, bytes]) -> tuple[str, bytes] | str:
    """Return a notebook's language and bytes, or the reason why it cannot be read."""
    announce(0)
    try:
        return open_notebook(*task)
    except UnreadableError as reason:
        return str(reason)


def open_notebook(kind: str, data: bytes) -> tuple[str, bytes]:
    """Return a notebook's language and its bytes without outputs; raise if it is unreadable."""
    if kind == notebooks.JUPYTER:
        data = re.sub(_BULK, b'"outputs":[]', data)
        if len(data) > limits.DOCUMENT_BYTES:
            raise UnreadableError(limits.larger_than(limits.DOCUMENT_BYTES) + " without outputs")
    notebook = notebooks.read_notebook(kind, data)
    language = naming.language_called(notebook.kernel)
    if language is None or language == TEXT:
        raise UnreadableError(f"a notebook in {notebook.kernel[:30]}, which is not compared")
    if not (notebook.has_code or has_written_answers(notebook)):
        return language, b""
    return language, notebooks.as_jupyter(notebook) if kind == notebooks.JUPYTER else data
