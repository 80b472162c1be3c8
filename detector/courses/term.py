"""A term's folder: which of its entries are assignments, and how each is to be scanned."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import cast

from detector.courses.entries import (
    check_term,
    is_packed_or_folder,
    list_entries,
    make_natural_key,
    name_assignment,
)
from detector.courses.settings_file import (
    ASSIGNMENTS,
    IGNORE,
    KEYS,
    PATH_KEYS,
    SINGLE_KEYS,
    SettingsFile,
    Table,
)
from detector.errors import DetectorError
from detector.intake import clutter, is_one_assignment
from detector.intake.folders import repair_name
from detector.model.settings import Sensitivity, Settings, to_strings
from detector.support.wording import series

_FEWEST_STUDENTS = 5  # with fewer entries, a folder that is given as a term is taken at its word


@dataclass(frozen=True)
class TermFolder:
    """A term's folder, with the settings of each assignment in it."""

    path: Path
    assignments: Mapping[str, Settings]  # by name, in natural order
    notes: tuple[str, ...]  # on what was passed over
    is_one_assignment: bool  # its entries are students, so it is its own only assignment


@dataclass(frozen=True)
class Overrides:
    """The command's own options. They come after the file's, for every assignment."""

    settings: Settings = field(default_factory=lambda: Settings(paths=()))
    has_sensitivity: bool = False  # otherwise the one in `settings` is only the default

    @property
    def table(self) -> Table:
        """The options that were given, under the keys that detector.toml has for them."""
        given = self.settings
        return {
            "starter": given.starter,
            "past": given.past,
            "outside": given.outside,
            "include": given.include,
            "exclude": given.exclude,
            "teams": to_strings(given.teams or ()),
            "language": to_strings(given.language or ()),
            "sensitivity": (given.sensitivity,) if self.has_sensitivity else (),
        }


def _locate_paths(file: SettingsFile, where: Sequence[str], table: Table) -> Table:
    """Return a table of settings with its paths made absolute; raise if one does not exist."""

    def locate(key: str, written: str) -> str:
        """Return one path of the table as an absolute one; raise if it does not exist."""
        path = file.located(written)
        if key != IGNORE and not path.exists():
            file.fail([*where, key], f"there is no {path}", written)
        return str(path)

    return {
        key: tuple(locate(key, v) for v in values) if key in (*PATH_KEYS, IGNORE) else values
        for key, values in table.items()
    }


def _is_spoken_for(entry: Path, named: Collection[Path]) -> bool:
    """Return whether an entry is among the named paths, or is a folder that holds only such."""
    if entry in named:
        return True
    holds_named = any(entry in path.parents for path in named)
    return holds_named and all(_is_spoken_for(inner, named) for inner in list_entries(entry))


def _select_entries_for(key: str, path: Path, name: str, names: Collection[str]) -> list[Path]:
    """Return what a path that is set for the whole term gives to the assignment `name`.

    A folder whose entries are named after the assignments gives each its own entry. Any other
    path is given whole.
    """
    inside = list_entries(path) if path.is_dir() else [path]
    is_divided = path.is_dir() and (
        not inside or any(name_assignment(each) in names for each in inside)
    )
    if is_divided or key == "downloads":
        return [each for each in inside if name_assignment(each) == name]
    return [path]


def _narrow_table_to(table: Table, name: str, names: Collection[str]) -> Table:
    """Return a table of the term's settings with only the paths for the assignment `name`."""
    return {
        key: tuple(
            str(own) for path in values for own in _select_entries_for(key, Path(path), name, names)
        )
        if key in PATH_KEYS
        else values
        for key, values in table.items()
    }


def _merge_settings(paths: Sequence[Path], tables: Sequence[Table], *, all_pairs: bool) -> Settings:
    """Return one assignment's settings from tables: lists add up, and a later value wins."""
    given = {key: tuple(dict.fromkeys(v for t in tables for v in t.get(key, ()))) for key in KEYS}
    last = {key: table[key][0] for table in tables for key in SINGLE_KEYS if table.get(key)}
    first, *further = dict.fromkeys([*map(str, paths), *given["downloads"]])
    return Settings(
        paths=(first,),
        further=tuple(further),
        starter=given["starter"],
        past=given["past"],
        language=last.get("language"),
        include=given["include"],
        exclude=given["exclude"],
        teams=last.get("teams"),
        sensitivity=cast(Sensitivity, last.get("sensitivity", "normal")),
        all_pairs=all_pairs,
        outside=given["outside"],
    )


def _list_named_paths(tables: Sequence[Table]) -> Iterator[Path]:
    """Yield every path that the tables of settings name."""
    for table in tables:
        for key in (*PATH_KEYS, IGNORE):
            yield from map(Path, table.get(key, ()))


def _check_names(file: SettingsFile, term: Table, names: Collection[str]) -> None:
    """Raise if a table or a download in the settings is for an assignment that is not there.

    A misspelt name must not lose a setting, or a late student, in silence.
    """
    ignored = {name_assignment(Path(path)) for path in term.get(IGNORE, ())}
    for name in file.assignments:
        if name not in names and name not in ignored:
            hint = "".join(f"; is it {near!r}?" for near in get_close_matches(name, names, 1))
            file.fail([ASSIGNMENTS, name], f"the folder has no assignment {name!r}{hint}")
    for path in map(Path, term.get("downloads", ())):
        for entry in list_entries(path) if path.is_dir() else [path]:
            if name_assignment(entry) not in {*names, *ignored}:
                file.fail(["downloads"], f"{entry} is not named after an assignment")


def _require_distinct(names: Sequence[str]) -> None:
    """Raise if two assignments' names differ only in letter case.

    On Windows and macOS, one's report and marks would take the place of the other's.
    """
    first_spelling: dict[str, str] = {}
    for name in names:
        other = first_spelling.setdefault(name.casefold(), name)
        if other != name:
            raise DetectorError(
                f"the assignments {other} and {name} differ only in capitals; give them the same"
                " name if they are one, or else rename one"
            )


def _describe_passed_over(
    strays: Sequence[str], past: Sequence[str], names: Sequence[str]
) -> Iterator[str]:
    """Yield notes on single files that are no assignments, and on gaps in the past work."""
    if strays:
        yield f"Not assignments, since each is a single file: {series(strays)}."
    for path in map(Path, past):
        if without := [
            name for name in names if not _select_entries_for("past", path, name, names)
        ]:
            yield f"The past work in {path.name} has no entry for {series(without)}."


def read_term(folder: Path, overrides: Overrides, skip: Collection[Path] = ()) -> TermFolder:
    """Return the assignments in a term's folder, but for the paths in `skip`. All are absolute."""
    check_term(folder)
    file = SettingsFile(folder)
    term = _locate_paths(file, [], file.term)
    own = {
        name: _locate_paths(file, [ASSIGNMENTS, name], t) for name, t in file.assignments.items()
    }
    ignored = {*skip, *map(Path, term.get(IGNORE, ()))}
    named = {*ignored, *_list_named_paths([term, overrides.table, *own.values()])}
    found, strays = defaultdict[str, list[Path]](list), []
    entries = list_entries(folder)
    may_be_one = (
        own.keys() <= {name_assignment(folder)} and len(set(entries) - named) >= _FEWEST_STUDENTS
    )
    if is_one := may_be_one and is_one_assignment(folder, list(named)):
        found[name_assignment(folder)].append(folder)
    for entry in () if is_one else entries:
        has_table = name_assignment(entry) in own and entry not in ignored
        if (entry / clutter.REPORT_MARKER).exists() or (
            _is_spoken_for(entry, named) and not has_table
        ):
            continue
        if is_packed_or_folder(entry):
            found[name_assignment(entry)].append(entry)
        elif entry not in named:
            strays.append(repair_name(entry.name))
    elsewhere = {name for name, table in own.items() if table.get("downloads")}
    names = sorted(
        {*found, *(elsewhere - set(map(name_assignment, ignored)))}, key=make_natural_key
    )
    _check_names(file, term, names)
    _require_distinct(names)
    assignments = {}
    for name in names:
        first, last = (_narrow_table_to(table, name, names) for table in (term, overrides.table))
        tables = first, own.get(name, {}), last
        assignments[name] = _merge_settings(
            found[name], tables, all_pairs=overrides.settings.all_pairs
        )
    past = [*term.get("past", ()), *overrides.table.get("past", ())]
    return TermFolder(
        folder, assignments, tuple(_describe_passed_over(strays, past, names)), is_one
    )
