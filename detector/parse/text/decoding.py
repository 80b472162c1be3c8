"""From bytes to characters, in whatever code page a file was saved."""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress

from detector.errors import UnreadableError

# Each further code page takes files from these: cp1250 more than half of those in cp1252.
# cp437 accepts any bytes, so a file in an unlisted code page keeps its code.
_ENCODINGS = (
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("gb18030", "big5", "cp932", "cp1252", "cp1251", "cp437"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_NOT_WESTERN = re.compile(rb"[\x81-\x83\x86-\x90\x9d]")  # none or rare in cp1252; kana in cp932
_EMBEDDED_DATA = re.compile(r";base64,[A-Za-z0-9+/=]{100,}+")


def decode_or_refuse(data: bytes) -> str:
    """Return a file's bytes as text; raise UnreadableError if the file is binary."""
    if is_binary(text := decode(data)):
        raise UnreadableError("binary, not text")
    return text


def decode(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str:
    """Return bytes as text, with Unix line ends and no byte order mark.

    They are read as UTF-8 if they are that, and else in the likeliest of the `encodings`.
    """
    return (
        _decode_likeliest(data, encodings)
        .removeprefix("\ufeff")
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )


def _is_western(data: bytes) -> bool:
    """Return whether bytes that are not UTF-8 look like Western European text, in cp1252.

    Accents and curly quotes mostly stand alone, where other scripts fill whole words. The library
    takes "’s" for a Chinese character, of which those two bytes are the code.
    """
    lengths = [len(run) for run in _HIGH_BYTES.findall(data)]
    return (
        max(lengths) < 4 and 2 * lengths.count(1) > len(lengths) and not _NOT_WESTERN.search(data)
    )


def _decode_likeliest(data: bytes, encodings: Sequence[str]) -> str:
    """Return the bytes decoded as UTF-8, or else in the likeliest of the encodings."""
    # The library ranks valid UTF-8 low for colour codes, box drawing or invisible characters. Only
    # UTF-16 passes for UTF-8 by accident, and half of its bytes are zero.
    if data.count(0, 0, 200) < 10:
        with suppress(UnicodeDecodeError):
            return data.decode()
        if "cp1252" in encodings and _is_western(data):
            return data.decode("cp1252")
    from charset_normalizer import from_bytes  # 5 ms, and most classes are all UTF-8

    # Code looks messy to it, hence the threshold; and a "coding:" line often lies.
    return str(
        from_bytes(
            data, cp_isolation=list(encodings), threshold=float("inf"), preemptive_behaviour=False
        )[0]
    )


def is_binary(text: str) -> bool:
    """Return whether decoded text has so many control characters that its file was not text.

    A stray control character is no reason to drop a file; one in every thirty is.
    """
    start = text[:1024]
    return len(_CONTROL.findall(start)) > 2 + len(start) // 30


def shorten_embedded_data(text: str) -> str:
    """Return the text with each base64 picture or font cut down to an ellipsis and a checksum.

    No one typed it, and it can pass the limit on a line. The checksum keeps two pictures apart.
    """
    return _EMBEDDED_DATA.sub(lambda data: f";base64,…{zlib.crc32(data[0].encode())}", text)
