"""A download that was left beside what was unpacked from it is no student."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from statistics import median

from detector.errors import UnreadableError
from detector.intake.archives import UnpackBudget, is_archive
from detector.intake.class_entries import (
    MOST_WRAPPERS,
    is_container,
    list_entries,
    split_off_clutter,
)
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.names import is_section_name, normalize_name
from detector.model.submissions import LeftOut, Submission
from detector.parse.languages.naming import PACKED
from detector.support import limits

_UNPACKED = "the download that the submissions beside it were unpacked from"
_WHOLE_CLASS = "holds the whole work of many submissions, so it was taken for their download"
_LARGEST_TRIED = 4  # a download is as large as many students, but there may be one a section
_FEWEST_UNPACKED = 3
_NEARLY_ALL = 0.8  # of its files; some students may not have been unpacked
_SECTION = 0.25  # of the class


def drop_unpacked_downloads(
    entries: Mapping[str, DirEntry],
) -> tuple[dict[str, DirEntry], list[LeftOut]]:
    """Return the entries without any archive that the others were unpacked from, and a list.

    The list says what was left out. Whoever is only in such an archive takes its place.
    """
    kept, left_out = dict(entries), []
    sizes = {id: e.size for id, e in entries.items() if isinstance(e, File) and is_archive(e)}
    for id in nlargest(_LARGEST_TRIED, sizes, key=sizes.__getitem__):
        others = {_stem(entry): entry for other, entry in kept.items() if other != id}
        fewest = min(_FEWEST_UNPACKED, max(2, len(others)))
        for inner in _list_levels(entries[id]):
            unpacked = [entry for entry in inner if _stem(entry) in others]
            if len(unpacked) >= max(fewest, len(inner) / 2):
                if _are_new_attempts(entries[id], unpacked, others):
                    break
                del kept[id]
                kept |= {entry.name: entry for entry in inner if _stem(entry) not in others}
                left_out.append(LeftOut(id, _UNPACKED))
                left_out += [
                    LeftOut(f"{id}/{entry.name}", "differs from the unpacked file", True)
                    for entry in unpacked
                    if _differ_in_size(entry, others[_stem(entry)])
                ]
                break
    return kept, left_out


def drop_whole_class_copies(works: Sequence[Submission]) -> tuple[list[Submission], list[LeftOut]]:
    """Return the works without any that consists of many of the others, and a list of those.

    Where what was unpacked has been renamed, the download is known only by its content.
    """
    usual = median(len(work.files) for work in works) if works else 0
    large = [work for work in works if len(work.files) >= _FEWEST_UNPACKED * max(1, usual)]
    downloads = set()
    for work in nlargest(_LARGEST_TRIED, large, key=lambda work: len(work.files)):
        own = {file.data for file in work.files}
        others = (frozenset(file.data for file in w.files) for w in works if w is not work)
        whole = {files for files in others if files and files < own}
        is_made_of_them = len(frozenset().union(*whole)) >= _NEARLY_ALL * len(own)
        if is_made_of_them and len(whole) >= max(_FEWEST_UNPACKED, _SECTION * len(works)):
            downloads.add(work.id)
    kept = [work for work in works if work.id not in downloads]
    return kept, [LeftOut(id, _WHOLE_CLASS, may_be_work=True) for id in sorted(downloads)]


def is_unpacked_beside(archive: DirEntry, folder: DirEntry) -> bool:
    """Return whether an archive and a folder have one name, as lab.zip and lab/ do."""
    return is_archive(archive) and isinstance(folder, Folder) and same_stem(archive, folder)


def same_stem(one: DirEntry, other: DirEntry) -> bool:
    """Return whether two entries have one name, apart from case and an archive's extension."""
    return _stem(one) == _stem(other)


def _stem(entry: DirEntry) -> str:
    """Return an entry's normalized name, without an archive's extension."""
    return normalize_name(PACKED.sub("", entry.name))


def _are_new_attempts(
    archive: DirEntry, packed: Sequence[DirEntry], loose: Mapping[str, DirEntry]
) -> bool:
    """Return whether an archive's entries are new attempts by their `loose` namesakes.

    Files are if most differ in size. Folders have no size, so the archive's name must say so.
    """
    if not all(isinstance(entry, File) for entry in packed):
        return is_section_name(_stem(archive))
    return 2 * sum(_differ_in_size(entry, loose[_stem(entry)]) for entry in packed) > len(packed)


def _differ_in_size(packed: DirEntry, loose: DirEntry) -> bool:
    """Return whether both entries are files, and of different sizes."""
    return isinstance(packed, File) and isinstance(loose, File) and packed.size != loose.size


def _list_levels(archive: DirEntry) -> Iterator[list[DirEntry]]:
    """Yield the entries of an archive, and then those of each wrapper folder in it."""
    budget = UnpackBudget(limits.SUBMISSION_UNPACKED_BYTES)
    with suppress(UnreadableError):  # then it is one submission, whose walk reports the fault
        for _ in range(MOST_WRAPPERS):
            yield (entries := split_off_clutter(list_entries(archive, budget))[0])
            if len(entries) != 1 or not is_container(archive := entries[0]):
                return
