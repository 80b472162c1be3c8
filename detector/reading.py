"""From a file's bytes to its text. Runs in the workers."""

from charset_normalizer import from_bytes

from detector.errors import UnreadableError
from detector.submissions import Document, SourceFile


def read(file: SourceFile) -> Document:
    encodings = ["utf_8", "utf_16", "gb18030", "cp1252", "latin_1"]
    best = from_bytes(file.data, cp_isolation=encodings, threshold=1.0).best()
    if best is None:
        raise UnreadableError("not text")
    return Document(str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
