"""What several paths stand for. In `scan */*.py` a student is a folder, not a file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from detector.errors import DetectorError
from detector.intake.folders import DirEntry, Disk, File, Folder, place_at_path, repair_name
from detector.intake.students import common_prefix_length
from detector.model.settings import make_absolute

_Parts = tuple[str, ...]
_FEWEST_UNLIKE_FOLDERS = 5  # fewer, with no file name in common, are more likely sections


def unique_paths(paths: Sequence[Path], disk: Disk) -> list[Path]:
    """Return each path once; raise if one does not exist, or lies inside another."""
    by_place: dict[Path, Path] = {}
    for path in paths:
        disk.open(path)
        by_place.setdefault(path.resolve(), path)
    for place, path in by_place.items():
        if outer := next((by_place[up] for up in place.parents if up in by_place), None):
            raise DetectorError(f"{path} is inside {outer}; give only one of them")
    if not by_place:
        raise DetectorError("no path was given")
    return list(by_place.values())


def entries_by_id(paths: Sequence[Path], disk: Disk) -> dict[str, DirEntry]:
    """Return an entry for each path, or for each folder if the paths are parts of works."""
    entries = {make_absolute(path).parts: disk.open(path) for path in paths}
    groups = _group_by_student_folder(list(entries))
    gathered = [
        entries[folder] if members == [folder] else _make_folder(folder, members, entries)
        for folder, members in groups.items()
    ]
    return dict(zip(_shortest_ids(list(groups)), gathered, strict=True))


def _make_folder(
    folder: _Parts, members: list[_Parts], entries: dict[_Parts, Folder | File]
) -> Folder:
    """Return a folder that holds only the `members`, which are paths below it."""
    inside = [
        place_at_path(repair_name("/".join(own[len(folder) :])), entries[own]) for own in members
    ]
    return Folder(repair_name(folder[-1]), partial(sorted, inside, key=lambda entry: entry.name))


def _group_by_student_folder(paths: Sequence[_Parts]) -> dict[_Parts, list[_Parts]]:
    """Return the paths grouped by the folders that are students, or each in a group by itself.

    Those are the highest folders in which most have a file name that recurs in another.
    """
    top = common_prefix_length(paths)
    levels = [
        _group_by_prefix(paths, depth) for depth in range(top + 1, max(map(len, paths), default=0))
    ]
    levels = [groups for groups in levels if len(groups) < len(paths)]
    if repeating := next(filter(_names_recur, levels), None):
        return repeating
    # Students may name their files freely. Then there are more folders than files in any of them.
    for groups in levels[:1]:
        if len(groups) >= max(_FEWEST_UNLIKE_FOLDERS, *map(len, groups.values())):
            return groups
    return {own: [own] for own in paths}


def _names_recur(groups: dict[_Parts, list[_Parts]]) -> bool:
    """Return whether most of the folders hold a relative path that another holds too."""
    names = [{own[len(folder) :] for own in members} - {()} for folder, members in groups.items()]
    holders = Counter(name for own in names for name in own)
    recurring = {name for name, count in holders.items() if count > 1}
    if len(groups) == 2 and 2 * len(recurring) < len(holders):
        # In mon/li/main.py and fri/li/main.py, it may be a student's name that recurs.
        recurring = {name for name in recurring if len(name) == 1}
    return 2 * sum(bool(own & recurring) for own in names) > len(groups)


def _group_by_prefix(paths: Sequence[_Parts], depth: int) -> dict[_Parts, list[_Parts]]:
    """Return the paths grouped by their first `depth` parts."""
    groups = defaultdict(list)
    for own in paths:
        groups[own[:depth]].append(own)
    return groups


def _shortest_ids(parts: Sequence[_Parts]) -> list[str]:
    """Return, for each path, its fewest last parts that no other path ends in."""
    endings = Counter(own[-length:] for own in parts for length in range(1, len(own) + 1))
    ids = []
    for own in parts:
        tails = (own[-length:] for length in range(1, len(own)))
        tail = next((tail for tail in tails if endings[tail] == 1), own)
        ids.append(repair_name(Path(*tail).as_posix()))
    return ids
