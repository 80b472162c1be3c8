"""Scans that the user made themselves, given to `course` as folders."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from detector.courses.entries import is_packed_or_folder, list_entries
from detector.courses.settings_file import SETTINGS_FILE
from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.key_file import locate_key
from detector.review.pseudonyms import read_scan


def _hash_works(scan: Results) -> set[tuple[str, ...]]:
    """Return the sorted file hashes of each current work that a scan compared."""
    current = (entry for entry in scan.entries.values() if not entry.submission.term)
    return {tuple(sorted(entry.hashes)) for entry in current if entry.is_compared}


def _find_repeats(scans: Sequence[Results]) -> dict[int, int]:
    """Return the place of each scan that repeats another's works, mapped to that other's place.

    The files tell, since a scan may have been copied, or run again with late work.
    """
    contents = list(map(_hash_works, scans))
    first_in: dict[tuple[str, ...], int] = {}
    originals = {}
    for place in sorted(range(len(scans)), key=lambda place: -len(contents[place])):
        earlier = Counter(first_in[work] for work in contents[place] if work in first_in)
        if 2 * earlier.total() > len(contents[place]):
            originals[place] = earlier.most_common(1)[0][0]
        else:
            first_in.update(dict.fromkeys(contents[place], place))
    return originals


def _name_scans(scans: Sequence[Results]) -> list[str]:
    """Return a distinct name for each scan: its own, its folder's, or the parent folder's."""
    for names in (
        [scan.name for scan in scans],
        [scan.folder.name for scan in scans],
        [scan.folder.parent.name for scan in scans],
    ):
        if len(set(names)) == len(names):
            return names
    return [f"{scan.folder.name} ({place})" for place, scan in enumerate(scans, 1)]


def list_repeated(scans: Mapping[str, Results]) -> list[tuple[str, str]]:
    """Return each assignment that holds the same submissions as another, with that other."""
    names = list(scans)
    return [(names[a], names[b]) for a, b in _find_repeats(list(scans.values())).items()]


def require_all_or_none_blind(scans: Iterable[Results]) -> None:
    """Raise if some of the scans are anonymized and others are not."""
    hidden = {bool(scan.pseudonyms): scan.folder for scan in scans}
    if len(hidden) > 1:
        raise DetectorError(
            f"{hidden[True]} is anonymized and {hidden[False]} is not, so linking them would"
            " reveal names; scan all with --anonymize, or none"
        )


def read_finished_scans(folders: Sequence[Path]) -> tuple[dict[str, Results], list[str]]:
    """Return the scans in those folders by name, and a note on each that repeats another."""
    given = list(map(read_scan, folders))
    require_all_or_none_blind(given)
    repeats = _find_repeats(given)
    scans = [scan for place, scan in enumerate(given) if place not in repeats]
    notes = [
        f"{given[place].folder.name} was left out: most of its submissions are the same as in"
        f" {given[original].folder.name}."
        for place, original in repeats.items()
    ]
    return dict(zip(_name_scans(scans), scans, strict=True)), notes


def _is_scan(path: Path) -> bool:
    """Return whether a folder is the output of a scan."""
    return (path / "results.json").is_file() and not (path / SETTINGS_FILE).exists()


def split_scans_from_terms(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Return the scans' folders among the paths, and the terms' folders.

    A folder that holds scans' folders and no other stands for those.
    """
    keys = set(map(locate_key, paths))  # which `reports/*` brings along
    scans, terms = [], []
    for path in (path for path in paths if path not in keys):
        if not path.is_dir():
            fault = "is not a folder" if path.exists() else "does not exist"
            raise DetectorError(
                f"{path} {fault}; give a term's folder, or a folder that a scan wrote"
            )
        inner = [path] if _is_scan(path) else list(filter(is_packed_or_folder, list_entries(path)))
        if inner and all(map(_is_scan, inner)):
            scans += inner
        elif path not in terms:
            terms.append(path)
    return scans, terms
