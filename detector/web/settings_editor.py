"""Change detector.toml, keeping its comments and its order, and every other setting."""

import tomllib
from collections.abc import Callable, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from detector.courses.settings_file import (
    ASSIGNMENTS,
    SINGLE_KEYS,
    SettingsFile,
    describe_bad_value,
)
from detector.errors import DetectorError
from detector.support.writing import write_file
from detector.web.term_files import find_free_path, locate_uploads

Content = MutableMapping[str, Any]  # of the whole file


def _drop_empty_tables(content: Content) -> Content:
    """Return the content without the tables that hold no setting."""
    kept = {k: _drop_empty_tables(v) if isinstance(v, dict) else v for k, v in content.items()}
    return {key: value for key, value in kept.items() if value != {}}


def edit_settings(folder: Path, change: Callable[[Content], None]) -> None:
    """Write a term's detector.toml as `change` leaves its content.

    tomlkit can misplace a key among dotted ones, so its text is read back first. If that is not
    what was meant, the file is laid out afresh, and names a copy that has the user's comments.
    """
    file = SettingsFile(folder)
    meant = tomllib.loads(file.text)
    change(meant)
    if meant == tomllib.loads(file.text):
        return
    with suppress(TOMLKitError, tomllib.TOMLDecodeError, KeyError):
        document = tomlkit.parse(file.text)
        change(document)
        text = tomlkit.dumps(document)
        if _drop_empty_tables(tomllib.loads(text)) == _drop_empty_tables(meant):
            write_file(text, file.path)
            return
    copy = find_free_path(locate_uploads(folder) / "replaced" / file.path.name)
    write_file(file.text, copy)
    heading = f"# As you wrote it, with its comments: {copy.relative_to(folder).as_posix()}\n"
    write_file(heading + tomlkit.dumps(meant), file.path)


def set_values(folder: Path, assignment: str, key: str, values: Sequence[str]) -> None:
    """Set a key of an assignment, or of the term if the name is empty. No values remove it."""
    values = list(dict.fromkeys(values))
    if tuple(values) == SettingsFile(folder).table(assignment).get(key, ()):
        return
    value = values[-1] if values and (key in SINGLE_KEYS or len(values) == 1) else values
    if values and (fault := describe_bad_value(key, value)):
        raise DetectorError(fault)

    def set_key(content: Content) -> None:
        """Put the value into the right table, or take the key out of it."""
        table = content
        if assignment:
            content.setdefault(ASSIGNMENTS, {assignment: {}})
            content[ASSIGNMENTS].setdefault(assignment, {})
            table = content[ASSIGNMENTS][assignment]
        if values:
            table[key] = value
        else:
            del table[key]
        if assignment and not table:
            del content[ASSIGNMENTS][assignment]

    edit_settings(folder, set_key)


def add_values(folder: Path, assignment: str, key: str, values: Sequence[str]) -> None:
    """Add values to a key of an assignment, or of the term if the name is empty."""
    present = SettingsFile(folder).table(assignment).get(key, ())
    set_values(folder, assignment, key, [*present, *values])


def add_path(folder: Path, assignment: str, key: str, path: Path) -> None:
    """Add a path in the term's folder to a key, written so that the folder can be moved."""
    add_values(folder, assignment, key, [path.relative_to(folder).as_posix()])


def remove_value(folder: Path, assignment: str, key: str, value: str) -> None:
    """Take one value from a key of an assignment, or of the term if the name is empty."""
    present = SettingsFile(folder).table(assignment).get(key, ())
    set_values(folder, assignment, key, [each for each in present if each != value])
