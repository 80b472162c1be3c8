"""Change detector.toml, keeping its comments and its order."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit

from detector.courses.settings_file import ASSIGNMENTS, SINGLE_KEYS, SettingsFile, fault_in
from detector.errors import DetectorError
from detector.support.writing import write_file


def values_of(folder: Path, assignment: str, key: str) -> tuple[str, ...]:
    """An empty name stands for the term."""
    return SettingsFile(folder).table(assignment).get(key, ())


def set_values(folder: Path, assignment: str, key: str, values: Sequence[str]) -> None:
    file, values = SettingsFile(folder), list(dict.fromkeys(values))
    if tuple(values) == file.table(assignment).get(key, ()):
        return
    content: Any = tomlkit.parse(file.text)
    table = content
    if assignment:
        tables = content.setdefault(ASSIGNMENTS, tomlkit.table(is_super_table=True))
        table = tables.setdefault(assignment, {})
    if values:
        value = values[-1] if key in SINGLE_KEYS or len(values) == 1 else values
        if fault := fault_in(key, value):
            raise DetectorError(fault)
        table[key] = value
    else:
        del table[key]
        if assignment and not table:
            del tables[assignment]
    write_file(tomlkit.dumps(content), file.path)


def add_path(folder: Path, assignment: str, key: str, path: Path) -> None:
    written = path.relative_to(folder).as_posix()
    set_values(folder, assignment, key, [*values_of(folder, assignment, key), written])


def remove_value(folder: Path, assignment: str, key: str, value: str) -> None:
    rest = [each for each in values_of(folder, assignment, key) if each != value]
    set_values(folder, assignment, key, rest)
