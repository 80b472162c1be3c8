"""Give an assignment another name, with its work, settings, uploads, marks, report and key."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from detector.courses.entries import (
    MARKS,
    OUTPUT,
    is_packed_or_folder,
    list_entries,
    name_assignment,
    name_report_folder,
)
from detector.courses.marks import group_by_assignment, list_kept_files
from detector.courses.settings_file import ASSIGNMENTS, IGNORE, PATH_KEYS, SettingsFile
from detector.courses.stamps import read_stamps, write_stamps
from detector.errors import DetectorError
from detector.model.settings import to_strings
from detector.parse.languages.naming import PACKED
from detector.report.folder import lock_folder
from detector.review.key_file import locate_key
from detector.review.marks_file import encode_marks, read_marks
from detector.support.writing import move_patiently, write_file
from detector.web.settings_editor import Content, edit_settings
from detector.web.term_files import find_downloads, locate_uploads

Move = tuple[Path, Path]  # from, to


def _replace_name(entry: Path, name: str) -> Path:
    """Return an entry's path under another name, with its extension if it is a file."""
    packed = PACKED.search(entry.name)
    extension = "" if entry.is_dir() else packed[0] if packed else entry.suffix
    return entry.with_name(name + extension)


def _find_inputs_named(file: SettingsFile, name: str) -> Iterator[Path]:
    """Yield the inputs that belong to an assignment because they bear its name.

    They are its downloads, its late work, and its entry in a folder that the term shares out.
    """
    yield from find_downloads(file.path.parent, name)
    for written in (*file.term.get("downloads", ()), *file.table(name).get("downloads", ())):
        if name_assignment(path := file.located(written)) == name and is_packed_or_folder(path):
            yield path
    for key in PATH_KEYS:
        for shared in filter(Path.is_dir, map(file.located, file.term.get(key, ()))):
            yield from (entry for entry in list_entries(shared) if name_assignment(entry) == name)


def _plan_moves(file: SettingsFile, old: str, new: str, names: Collection[str]) -> list[Move]:
    """Return the moves that rename an assignment's files, each before that of its folder."""
    folder = file.path.parent
    moves = {path: _replace_name(path, new) for path in _find_inputs_named(file, old)}
    for path in group_by_assignment(list_kept_files(folder), {*names, old})[0][old]:
        # A blind review's file is NAME.KEY.json, and the site looks for it under that name.
        tag = path.stem.removeprefix(old).strip(".").replace(".", "-")
        moves[path] = path.with_name(f"{new}.{tag}.json" if tag else f"{new}.json")
    moves[locate_uploads(folder, old)] = locate_uploads(folder, new)
    moves[folder / OUTPUT / name_report_folder(old)] = folder / OUTPUT / name_report_folder(new)
    moves[locate_key(folder / OUTPUT / name_report_folder(old))] = locate_key(
        folder / OUTPUT / name_report_folder(new)
    )
    present = [(source, target) for source, target in moves.items() if source.exists()]
    return sorted(present, key=lambda move: -len(move[0].parts))


def _require_possible(folder: Path, moves: Sequence[Move]) -> None:
    """Raise if a move would replace something, or would change something outside the term."""
    for source, target in moves:
        if not source.parent.resolve().is_relative_to(folder.resolve()):
            raise DetectorError(
                f"{source} is found by its name, and lies outside the term's folder; rename it to"
                f" {target.name} yourself, and then try again"
            )
        if target.exists() and not target.samefile(source):  # hw1 may become HW1
            raise DetectorError(f"There is already {target}; move it, or choose another name")


def _follow_moves(file: SettingsFile, written: str, moves: Sequence[Move]) -> str:
    """Return a path of the settings as it must be written after the moves."""
    before = after = file.located(written)
    for source, target in moves:
        if after.is_relative_to(source):
            after = target / after.relative_to(source)
    return written if after == before else after.relative_to(file.path.parent).as_posix()


def _rename_in_settings(file: SettingsFile, old: str, new: str, moves: Sequence[Move]) -> None:
    """Rename an assignment's table in detector.toml, and point every path to where it has moved."""

    def rename(content: Content) -> None:
        """Make those changes in the file's content."""
        tables = content.get(ASSIGNMENTS, {})
        for table in (content, *tables.values()):
            for key in table.keys() & {*PATH_KEYS, IGNORE}:
                before = to_strings(table[key])
                after = tuple(_follow_moves(file, written, moves) for written in before)
                if after != before:
                    table[key] = after[0] if len(after) == 1 else list(after)
        if old in tables:
            tables[new] = tables.pop(old)

    edit_settings(file.path.parent, rename)


def rename_assignment(folder: Path, old: str, new: str, names: Collection[str]) -> None:
    """Move all that bears the `old` name to the `new` one, or else change nothing and raise.

    `names` are the term's assignments. The download itself may have been renamed by hand already.
    """
    file, output = SettingsFile(folder), folder / OUTPUT
    if new in file.assignments:
        raise DetectorError(f"{file.path.name} already has settings for {new}")
    moves = _plan_moves(file, old, new, names)
    _require_possible(folder, moves)
    with lock_folder(output):
        with ExitStack() as undo:
            for source, target in moves:
                move_patiently(source, target)
                undo.callback(move_patiently, target, source)
            _rename_in_settings(file, old, new, moves)
            undo.pop_all()
        stamps = read_stamps(output)
        if old in stamps.of:
            stamps.of[new] = stamps.of.pop(old)
            write_stamps(output, stamps)
    # Or a later assignment with the old name could be given these marks.
    for path in (target for _, target in moves if target.parent == folder / MARKS):
        write_file(encode_marks(replace(read_marks(path), assignment=new)), path)
