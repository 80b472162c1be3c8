"""A term's folder: which of its entries are assignments, and how each is to be scanned."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import cast

from detector.courses.entries import (
    check_term,
    entries_of,
    is_packed_or_folder,
    name_of,
    natural_order,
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
from detector.intake import clutter, is_one_assignment
from detector.intake.folders import repair_name
from detector.model.settings import Sensitivity, Settings
from detector.support.wording import series

_FEWEST_STUDENTS = 5  # with fewer entries, a folder that is given as a term is taken at its word


@dataclass(frozen=True)
class TermFolder:
    path: Path
    assignments: Mapping[str, Settings]  # by name, in natural order
    notes: tuple[str, ...]  # on what was passed over
    is_one_assignment: bool  # its entries are students, so it is its own only assignment


@dataclass(frozen=True)
class Overrides:
    """The command's own options. They come after the file's, for every assignment."""

    table: Table = field(default_factory=dict)
    all_pairs: bool = False


def _located(file: SettingsFile, where: Sequence[str], table: Table) -> Table:
    """With absolute paths, each of which exists."""

    def locate(key: str, written: str) -> str:
        path = file.located(written)
        if key != IGNORE and not path.exists():
            file.fail([*where, key], f"there is no {path}", written)
        return str(path)

    return {
        key: tuple(locate(key, v) for v in values) if key in (*PATH_KEYS, IGNORE) else values
        for key, values in table.items()
    }


def _is_spoken_for(entry: Path, named: Collection[Path]) -> bool:
    """Named, or a folder such as starters/ that holds only what is named."""
    if entry in named:
        return True
    holds_named = any(entry in path.parents for path in named)
    return holds_named and all(_is_spoken_for(inner, named) for inner in entries_of(entry))


def _share(key: str, path: Path, name: str, names: Collection[str]) -> list[Path]:
    """A folder whose entries are named after the assignments gives each its own."""
    inside = entries_of(path) if path.is_dir() else [path]
    is_divided = path.is_dir() and (not inside or any(name_of(each) in names for each in inside))
    if is_divided or key == "downloads":
        return [each for each in inside if name_of(each) == name]
    return [path]


def _shared_out(table: Table, name: str, names: Collection[str]) -> Table:
    return {
        key: tuple(str(own) for path in values for own in _share(key, Path(path), name, names))
        if key in PATH_KEYS
        else values
        for key, values in table.items()
    }


def _settings(paths: Sequence[Path], tables: Sequence[Table], *, all_pairs: bool) -> Settings:
    """Lists add up. Of single values, the last holds."""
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


def _named(tables: Sequence[Table]) -> Iterator[Path]:
    for table in tables:
        for key in (*PATH_KEYS, IGNORE):
            yield from map(Path, table.get(key, ()))


def _check_names(file: SettingsFile, term: Table, names: Collection[str]) -> None:
    """A misspelt name must not lose a setting, or a late student, in silence."""
    ignored = {name_of(Path(path)) for path in term.get(IGNORE, ())}
    for name in file.assignments:
        if name not in names and name not in ignored:
            hint = "".join(f"; is it {near!r}?" for near in get_close_matches(name, names, 1))
            file.fail([ASSIGNMENTS, name], f"the folder has no assignment {name!r}{hint}")
    for path in map(Path, term.get("downloads", ())):
        for entry in entries_of(path) if path.is_dir() else [path]:
            if name_of(entry) not in {*names, *ignored}:
                file.fail(["downloads"], f"{entry} is not named after an assignment")


def _notes(strays: Sequence[str], past: Sequence[str], names: Sequence[str]) -> Iterator[str]:
    if strays:
        yield f"Not assignments, since each is a single file: {series(strays)}."
    for path in map(Path, past):
        if without := [name for name in names if not _share("past", path, name, names)]:
            yield f"The past work in {path.name} has no entry for {series(without)}."


def read_term(folder: Path, overrides: Overrides, skip: Collection[Path] = ()) -> TermFolder:
    """`folder` and `skip` are absolute."""
    check_term(folder)
    file = SettingsFile(folder)
    term = _located(file, [], file.term)
    own = {name: _located(file, [ASSIGNMENTS, name], t) for name, t in file.assignments.items()}
    ignored = {*skip, *map(Path, term.get(IGNORE, ()))}
    named = {*ignored, *_named([term, overrides.table, *own.values()])}
    found, strays = defaultdict[str, list[Path]](list), []
    entries = entries_of(folder)
    may_be_one = own.keys() <= {name_of(folder)} and len(set(entries) - named) >= _FEWEST_STUDENTS
    if is_one := may_be_one and is_one_assignment(folder, list(named)):
        found[name_of(folder)].append(folder)
    for entry in () if is_one else entries:
        has_table = name_of(entry) in own and entry not in ignored
        if (entry / clutter.REPORT_MARKER).exists() or (
            _is_spoken_for(entry, named) and not has_table
        ):
            continue
        if is_packed_or_folder(entry):
            found[name_of(entry)].append(entry)
        elif entry not in named:
            strays.append(repair_name(entry.name))
    elsewhere = {name for name, table in own.items() if table.get("downloads")}
    names = sorted({*found, *(elsewhere - set(map(name_of, ignored)))}, key=natural_order)
    _check_names(file, term, names)
    assignments = {}
    for name in names:
        first, last = (_shared_out(table, name, names) for table in (term, overrides.table))
        tables = first, own.get(name, {}), last
        assignments[name] = _settings(found[name], tables, all_pairs=overrides.all_pairs)
    past = [*term.get("past", ()), *overrides.table.get("past", ())]
    return TermFolder(folder, assignments, tuple(_notes(strays, past, names)), is_one)
