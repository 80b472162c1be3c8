"""Open an archive's SQLite file safely. docs/formats.md describes it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from detector.errors import DetectorError

MAGIC = b"SQLite format 3\0"
SCHEMA_VERSION = 1
_APPLICATION = b"DETC"
_WAIT_SECONDS = 120  # for another writer

_SCHEMA = (
    "CREATE TABLE term (id INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE)",
    """CREATE TABLE starter_file (term INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
        path TEXT NOT NULL, language TEXT NOT NULL, data BLOB NOT NULL)""",
    """CREATE TABLE work (id INTEGER PRIMARY KEY,
        term INTEGER NOT NULL REFERENCES term ON DELETE CASCADE,
        student TEXT NOT NULL, digest TEXT NOT NULL, team INTEGER NOT NULL, about TEXT NOT NULL,
        UNIQUE (term, student, digest))""",
    """CREATE TABLE file (work INTEGER NOT NULL REFERENCES work ON DELETE CASCADE,
        path TEXT NOT NULL, language TEXT NOT NULL, data BLOB NOT NULL)""",
    "CREATE INDEX file_by_work ON file (work)",
    """CREATE TABLE work_cache (work INTEGER PRIMARY KEY REFERENCES work ON DELETE CASCADE,
        recipe TEXT NOT NULL, tokens INTEGER NOT NULL, given_tokens INTEGER NOT NULL,
        refused TEXT NOT NULL, hashes BLOB NOT NULL)""",
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


def _check_header(path: Path, header: bytes) -> None:
    """Raise DetectorError unless a file's first bytes are none, or those of an archive we can read.

    It goes by the bytes, since merely opening another program's database can change it.
    """
    if header and not (header.startswith(MAGIC) and header[68:72] == _APPLICATION):
        raise DetectorError(f"{path} is not a detector archive")
    if int.from_bytes(header[60:64]) > SCHEMA_VERSION:
        raise DetectorError(f"{path} was written by a newer detector; upgrade to open it")


def check_archive_file(path: Path, *, may_be_new: bool) -> None:
    """Raise DetectorError unless the path is a readable archive, or is missing and `may_be_new`."""
    try:
        with path.open("rb") as file:
            _check_header(path, file.read(100))
    except FileNotFoundError as error:
        if not may_be_new:
            raise DetectorError(f"{path} does not exist") from error
    except OSError as error:
        raise DetectorError(f"cannot open {path}: {error.strerror}") from error


def _create_private_file(path: Path) -> None:
    """Make the archive's file if there is none, so that only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    if not path.stat().st_size:
        path.chmod(0o600)


def has_schema(database: sqlite3.Connection) -> bool:
    """Return whether the archive has its tables. A kill can leave an empty file, which has none."""
    return bool(database.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def connect(
    path: Path, *, create: bool = False, wait: float = _WAIT_SECONDS
) -> Iterator[sqlite3.Connection]:
    """Yield a connection to an archive. Whatever is not committed at the end is rolled back.

    With `create`, a missing archive is made. `wait` is how many seconds to wait for another writer.
    Any fault of the file or the database is raised as DetectorError.
    """
    check_archive_file(path, may_be_new=create)
    try:
        if create:
            _create_private_file(path)
        database = sqlite3.connect(path.absolute(), timeout=wait, isolation_level=None)
        with closing(database):
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA secure_delete = ON")
            if create:
                # By itself, so that the file's first bytes are ours before any others are written.
                database.execute("BEGIN IMMEDIATE")
                for statement in () if has_schema(database) else _SCHEMA:
                    database.execute(statement)
                database.commit()
            yield database
    except (OSError, sqlite3.Error) as error:
        raise DetectorError(f"{path}: {getattr(error, 'strerror', error)}") from error
