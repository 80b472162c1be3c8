"""From the folders that the user gave to one named scan for each assignment."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from detector.courses.entries import entries_of, is_packed_or_folder
from detector.courses.settings_file import SETTINGS_FILE
from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.key_file import locate_key
from detector.review.pseudonyms import read_scan


def _contents(scan: Results) -> set[tuple[str, ...]]:
    current = (entry for entry in scan.entries.values() if not entry.submission.term)
    return {tuple(sorted(entry.hashes)) for entry in current if entry.is_compared}


def _repeats(scans: Sequence[Results]) -> dict[int, int]:
    """The place of each scan that repeats another, and of that other.

    Told by the files, since a scan may have been copied, or run again with late work.
    """
    contents = list(map(_contents, scans))
    first_in: dict[tuple[str, ...], int] = {}
    originals = {}
    for place in sorted(range(len(scans)), key=lambda place: -len(contents[place])):
        earlier = Counter(first_in[work] for work in contents[place] if work in first_in)
        if 2 * earlier.total() > len(contents[place]):
            originals[place] = earlier.most_common(1)[0][0]
        else:
            first_in.update(dict.fromkeys(contents[place], place))
    return originals


def _names(scans: Sequence[Results]) -> list[str]:
    """The first way of naming that tells them all apart."""
    for names in (
        [scan.name for scan in scans],
        [scan.folder.name for scan in scans],
        [scan.folder.parent.name for scan in scans],
    ):
        if len(set(names)) == len(names):
            return names
    return [f"{scan.folder.name} ({place})" for place, scan in enumerate(scans, 1)]


def repeated(scans: Mapping[str, Results]) -> list[tuple[str, str]]:
    """Each assignment that holds the same submissions as another, with that other."""
    names = list(scans)
    return [(names[a], names[b]) for a, b in _repeats(list(scans.values())).items()]


def require_alike(scans: Iterable[Results]) -> None:
    hidden = {bool(scan.pseudonyms): scan.folder for scan in scans}
    if len(hidden) > 1:
        raise DetectorError(
            f"{hidden[True]} is anonymized and {hidden[False]} is not, so linking them would"
            " reveal names; scan all with --anonymize, or none"
        )


def read_assignments(folders: Sequence[Path]) -> tuple[dict[str, Results], list[str]]:
    """The scans by name, in the given order, and a note on each one that repeats another."""
    given = list(map(read_scan, folders))
    require_alike(given)
    repeats = _repeats(given)
    scans = [scan for place, scan in enumerate(given) if place not in repeats]
    notes = [
        f"{given[place].folder.name} was left out: most of its submissions are the same as in"
        f" {given[original].folder.name}."
        for place, original in repeats.items()
    ]
    return dict(zip(_names(scans), scans, strict=True)), notes


def _is_scan(path: Path) -> bool:
    return (path / "results.json").is_file() and not (path / SETTINGS_FILE).exists()


def scans_and_terms(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """A folder that holds scans' folders and no other stands for them."""
    keys = set(map(locate_key, paths))  # which `reports/*` brings along
    scans, terms = [], []
    for path in (path for path in paths if path not in keys):
        if not path.is_dir():
            fault = "is not a folder" if path.exists() else "does not exist"
            raise DetectorError(
                f"{path} {fault}; give a term's folder, or a folder that a scan wrote"
            )
        inner = [path] if _is_scan(path) else list(filter(is_packed_or_folder, entries_of(path)))
        if inner and all(map(_is_scan, inner)):
            scans += inner
        elif path not in terms:
            terms.append(path)
    return scans, terms
