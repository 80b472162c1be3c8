"""detector.toml: a term's settings. Every fault in it is named with its line."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, get_args

from detector.errors import DetectorError
from detector.model.settings import Sensitivity, make_absolute, to_strings
from detector.parse.languages import naming

SETTINGS_FILE = "detector.toml"
ASSIGNMENTS = "assignments"
PATH_KEYS = ("downloads", "starter", "past", "outside", "teams")
SINGLE_KEYS = ("teams", "language", "sensitivity")
KEYS = (*PATH_KEYS, "include", "exclude", "language", "sensitivity")
IGNORE = "ignore"  # for the term only

Table = Mapping[str, tuple[str, ...]]  # a single value is a tuple of one


def _has_nested_key(content: Any, keys: Sequence[str]) -> bool:
    """Return whether nested tables have a value under these keys, each within the last."""
    return not keys or (
        isinstance(content, dict)
        and keys[0] in content
        and _has_nested_key(content[keys[0]], keys[1:])
    )


def _find_line(text: str, keys: Sequence[str], value: str) -> int:
    """Return the number of the line that has `value` under the nested keys, or else the key.

    tomllib keeps no positions, so this reads ever more of the file until the key is there.
    """
    lines, start = text.splitlines(), 0
    for end in range(1, len(lines) + 1):
        try:
            content = tomllib.loads("\n".join(lines[:end]))
        except tomllib.TOMLDecodeError:
            continue  # in the middle of a list
        if _has_nested_key(content, keys):
            return next((n for n in range(start, end) if value in lines[n]), start) + 1
        start = end
    return 1


class SettingsFile:
    """The tables of the term and of its assignments, with paths as they were written."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / SETTINGS_FILE
        try:
            self.text = self.path.read_text("utf-8-sig") if self.path.exists() else ""
            content = tomllib.loads(self.text)
        except OSError as error:
            raise DetectorError(f"cannot read {self.path}: {error.strerror}") from error
        except UnicodeError as error:
            raise DetectorError(f"{self.path} must be saved as UTF-8") from error
        except tomllib.TOMLDecodeError as error:
            hint = "; write paths with / or in 'single quotes'" if "\\" in self.text else ""
            raise DetectorError(f"{self.path}: {error}{hint}") from error
        tables = content.pop(ASSIGNMENTS, {})
        if not isinstance(tables, dict):
            self.fail([ASSIGNMENTS], f"each assignment has a table, as in [{ASSIGNMENTS}.hw1]")
        self.term = self._parse_table([], content, (*KEYS, IGNORE))
        self.assignments = {
            name: self._parse_table([ASSIGNMENTS, name], table, KEYS)
            for name, table in tables.items()
        }

    def table(self, assignment: str) -> Table:
        """Return an assignment's own settings or, for an empty name, the term's."""
        return self.assignments.get(assignment, {}) if assignment else self.term

    def located(self, written: str) -> Path:
        """Return the absolute path that a path written in this file stands for."""
        return make_absolute(self.path.parent / os.path.expanduser(written))  # noqa: PTH111 (no raising)

    def fail(self, keys: Sequence[str], fault: str, value: str = "") -> NoReturn:
        """Raise DetectorError for a fault, naming the line of the nested keys and the value."""
        raise DetectorError(f"{self.path}, line {_find_line(self.text, keys, value)}: {fault}")

    def _parse_table(self, where: list[str], content: object, known: Sequence[str]) -> Table:
        """Return the table at the keys `where`; raise if it has an unknown key or a bad value."""
        if not isinstance(content, dict):
            self.fail(where, f"each assignment has a table, as in [{ASSIGNMENTS}.hw1]")
        for key, value in content.items():
            if key not in known:
                self.fail([*where, key], f"unknown key {key!r}; {_suggest_key(key, value, known)}")
            if fault := describe_bad_value(key, value):
                self.fail([*where, key], fault)
        return {key: to_strings(value) for key, value in content.items()}


def _suggest_key(key: str, value: object, known: Sequence[str]) -> str:
    """Return a hint at what the user may have meant by an unknown key."""
    if near := get_close_matches(key, [*known, ASSIGNMENTS], 1):
        return f"is it {near[0]!r}?"
    if isinstance(value, dict):
        return f"an assignment's table is written [{ASSIGNMENTS}.{key}]"
    return f"the keys are {', '.join(known)}"


def describe_bad_value(key: str, value: object) -> str:
    """Return why a key cannot have this value, or "" if it can."""
    many = value if isinstance(value, list) and key not in SINGLE_KEYS else [value]
    if not all(isinstance(one, str) and one and "\0" not in one for one in many):
        return f"{key} takes text in quotes{'' if key in SINGLE_KEYS else ', or a list of such'}"
    if key == "sensitivity" and value not in get_args(Sensitivity):
        return f"sensitivity is low, normal or high, not {value!r}"
    if key == "language":
        try:
            naming.require_language(str(value))
        except DetectorError as error:
            return str(error)
    return ""
