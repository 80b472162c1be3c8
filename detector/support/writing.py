"""Write a file that stands alone: whole or not at all, and never over one of another kind."""

import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from detector.errors import DetectorError

_START_BYTES = 1000  # a signature lies within them
_WAITS_FOR_A_READER = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)  # seconds; longer, and it is kept open


def check_replaceable(path: Path, signature: bytes, kind: str) -> None:
    """Raise DetectorError if `path` is a folder, or a file that lacks `signature` near its start.

    A missing or empty file passes. `kind` says in the message what the file should have been.
    """
    try:
        if path.is_dir():
            raise DetectorError(f"{path} is a folder; name a file to write")
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(_START_BYTES)
            if start and signature not in start:
                raise DetectorError(f"{path} exists and is not {kind}; move it, or name another")
    except OSError as error:
        raise DetectorError(f"cannot write to {path}: {error.strerror}") from error


def write_file(
    content: str | bytes,
    path: Path,
    signature: bytes = b"",
    kind: str = "",
    *,
    private: bool = False,
) -> None:
    """Write a file whole or not at all, making its folders; raise DetectorError if that fails.

    A file with content is replaced only if it has `signature` near its start, or none is given.
    `kind` says in the refusal what it should have been. Only its owner can read a `private` file.
    """
    check_replaceable(path, signature, kind)
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # such as /dev/stdout, which must stay what it is
        else:
            _replace_atomically(path.resolve(), data, private)
    except OSError as error:
        raise DetectorError(f"cannot write to {path}: {error.strerror}") from error


def move_patiently(source: Path, target: Path) -> None:
    """Move a file or folder, over any file at `target`; try for a second while that is refused.

    Windows refuses while anyone has a file open, as the site or a virus scanner briefly does.
    """
    for seconds in _WAITS_FOR_A_READER:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def _replace_atomically(path: Path, data: bytes, private: bool) -> None:
    """Write the data beside `path`, and then move it into place in one step."""
    aside = path.with_name(f".detector-{secrets.token_hex(4)}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        aside.touch(0o600 if private else 0o666)
        if path.exists() and not private:
            shutil.copymode(path, aside)
        with aside.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file in its place
        move_patiently(aside, path)
    finally:
        with suppress(OSError):
            aside.unlink()
