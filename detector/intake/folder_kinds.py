"""Whether folders side by side are students, the sections of a class, or a term's assignments.

monday/ann.py, lab1/ann.py and ann/sort.py have one shape. What is in them tells them apart:
how many entries, whether their names recur, and which of them share their words. A folder's own
name is weak evidence, since "Linked Lists" looks as much like a person as "Ann Lee" does.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median

from detector.intake.names import find_task_name, is_placeholder, is_section_name
from detector.intake.possible_class import (
    FEWEST,
    FEWEST_WITH_NO_SIGN,
    MANY,
    SAMPLED,
    PossibleClass,
    is_mostly_true,
)
from detector.intake.word_overlap import WordOverlap, measure_overlap

_FOLDERS_SAMPLED = 6
_MOST_ASSIGNMENTS = 15  # one a week; more small folders than that are likelier to be students
# Times as alike. A ring of copies can make one section clearly more alike than two, but not far.
_SLIGHTLY, _CLEARLY, _FAR = 1.1, 1.5, 2
_THE_SAME = 0.95
_BY_CHANCE = 0.03  # a difference between two shares of words that says nothing


class FolderKind(Enum):
    """What folders that lie side by side are."""

    STUDENTS = auto()
    SECTIONS = auto()
    ASSIGNMENTS = auto()
    UNCLEAR = auto()


def classify_folders(folders: Sequence[PossibleClass]) -> FolderKind:
    """Return what most folders in an assignment's folder are. In doubt, they are students."""
    if _are_numbered_assignments(folders):
        return FolderKind.ASSIGNMENTS
    if kind := _classify_signed(folders):
        return kind
    are_personal = _are_named_like_people(folders)
    if are_personal and _median_size(folders) <= len(folders):
        return FolderKind.STUDENTS  # a class has more students than a term has assignments
    classes = [folder for folder in folders if folder.may_be_class]
    is_sure = any(folder.is_download for folder in classes)
    if len(classes) == 1 and _has_only_batches_beside(classes[0], folders):
        return FolderKind.SECTIONS
    if not classes or (2 * len(classes) < len(folders) and not is_sure):
        return FolderKind.STUDENTS
    if len(classes) == 1:
        only = classes[0]
        is_large = len(only.students) >= MANY and only.has_a_sign and only.may_be_section
        is_section = is_sure or (is_large and len(folders) <= 2)
        return FolderKind.SECTIONS if is_section else FolderKind.STUDENTS
    if is_mostly_true(is_section_name(folder.title) for folder in classes):
        return FolderKind.SECTIONS
    if _names_recur(classes):
        return _classify_with_same_entries(classes, len(folders))
    return _classify_with_other_entries(classes, len(folders), are_personal)


def _has_only_batches_beside(main: PossibleClass, folders: Sequence[PossibleClass]) -> bool:
    """Return whether `main` has folders beside it, all named like late work or sections."""
    others = [folder for folder in folders if folder is not main]
    return bool(others) and all(is_section_name(folder.title) for folder in others)


def _classify_with_same_entries(classes: Sequence[PossibleClass], folders: int) -> FolderKind:
    """Return what possible classes are whose entries have the same names, among so many folders.

    The names are students' if the entries of one folder are alike, and questions' if namesakes are.
    """
    overlap, size = _measure(classes), _median_size(classes)
    is_sure = any(folder.is_download for folder in classes)
    hold_people = is_mostly_true(folder.names_people for folder in classes)
    if (is_sure or hold_people) and overlap.namesakes >= _THE_SAME:
        return FolderKind.SECTIONS  # as a download beside its unpacked copy
    if is_sure or (_is_alike_within(overlap, _CLEARLY) and size >= FEWEST_WITH_NO_SIGN):
        return FolderKind.ASSIGNMENTS
    if size <= folders:
        return FolderKind.STUDENTS
    if hold_people and is_mostly_true(map(is_placeholder, classes[0].who)):
        return FolderKind.SECTIONS  # serial ids may start anew in each
    if overlap.namesakes > _SLIGHTLY * overlap.within + _BY_CHANCE:
        return FolderKind.STUDENTS
    if hold_people or (size >= MANY and not _are_named_like_people(classes)):
        return FolderKind.ASSIGNMENTS
    return FolderKind.UNCLEAR if size >= MANY else FolderKind.STUDENTS


def _classify_with_other_entries(
    classes: Sequence[PossibleClass], folders: int, are_personal: bool
) -> FolderKind:
    """Return what possible classes are whose entries differ in name, among so many folders."""
    if any(folder.is_download for folder in classes):
        return FolderKind.SECTIONS
    overlap, size = _measure(classes), _median_size(classes)
    if _is_alike_within(overlap, _FAR) and size >= MANY:
        # Or each is a student's project on a subject of their own.
        return FolderKind.UNCLEAR if are_personal else FolderKind.ASSIGNMENTS
    if size <= folders or are_personal:
        return FolderKind.STUDENTS  # a class has more students than sections
    hold_people = is_mostly_true(folder.names_people for folder in classes)
    if overlap.has_counterparts and not hold_people and size < SAMPLED:
        return FolderKind.STUDENTS  # who answered the same few questions
    return FolderKind.SECTIONS


def classify_term_entries(sample: Sequence[PossibleClass], folders: int, files: int) -> FolderKind:
    """Return whether the entries of a folder given as a term are assignments, students or unclear.

    It has so many `folders`, of which these are a sample, and so many `files` that may be work.
    """
    if _are_numbered_assignments(sample):
        return FolderKind.ASSIGNMENTS
    if kind := _classify_signed(sample):
        return kind
    entries = folders + files
    students = files + folders * sum(f.is_a_student for f in sample) / max(1, len(sample))
    if students > max(1, entries / 2):
        classes = [folder for folder in sample if _is_surely_a_class(folder, entries)]
        if not classes:
            return FolderKind.STUDENTS
        return FolderKind.ASSIGNMENTS if _names_recur(classes) else FolderKind.UNCLEAR
    doubtful = [folder for folder in sample if folder.students and not folder.is_a_student]
    if len(doubtful) < 2 or is_mostly_true(f.names_people or f.is_titled for f in doubtful):
        return FolderKind.ASSIGNMENTS
    return _classify_by_content(doubtful, entries)


def _classify_by_content(folders: Sequence[PossibleClass], entries: int) -> FolderKind:
    """Return what some of a supposed term's entries are, where no name tells."""
    overlap, size = _measure(folders), _median_size(folders)
    names_recur, are_personal = _names_recur(folders), _are_named_like_people(folders)
    if _is_alike_within(overlap, _CLEARLY) and (names_recur or not are_personal):
        return FolderKind.ASSIGNMENTS
    if _CLEARLY * overlap.within + _BY_CHANCE < overlap.namesakes < _THE_SAME:
        # Answers to one question, or one student's project at each of its stages.
        return FolderKind.UNCLEAR if size > entries else FolderKind.STUDENTS
    if entries > _MOST_ASSIGNMENTS and entries > 2 * size:
        return FolderKind.STUDENTS
    # Files of one name that are not alike are no answers to one question, so they are people's.
    if size >= FEWEST_WITH_NO_SIGN and (size > entries or (names_recur and size == entries)):
        return FolderKind.ASSIGNMENTS
    return FolderKind.UNCLEAR


def _classify_signed(folders: Sequence[PossibleClass]) -> FolderKind | None:
    """Return what folders are if they look like sort/ann_sort.py, and not ann/ann_sort.py; or None.

    The entries of one such folder are far more alike than namesakes in two.
    """
    signed = [f for f in folders if f.is_signed and len(f.students) >= FEWEST]
    if len(signed) < max(2, len(folders) / 2) or _are_named_like_people(signed):
        return None
    if _names_recur(signed) and _is_alike_within(_measure(signed), _FAR):
        # A student may start every answer from a long template of their own.
        return FolderKind.ASSIGNMENTS if _median_size(signed) > len(folders) else FolderKind.UNCLEAR
    return None


def _is_surely_a_class(folder: PossibleClass, entries: int) -> bool:
    """Return whether a folder, one of so many entries, holds too many people to be a student."""
    size = len(folder.students)
    is_large = size >= MANY and (folder.names_people or size >= entries)
    return folder.is_download or (is_large and folder.may_be_class)


def _are_named_like_people(folders: Sequence[PossibleClass]) -> bool:
    """Return whether most folders are named like people, and none is a download."""
    return not any(folder.is_download for folder in folders) and is_mostly_true(
        folder.looks_personal and not folder.names_people for folder in folders
    )


def _measure(classes: Sequence[PossibleClass]) -> WordOverlap:
    """Return how many words the entries of the first few folders share."""
    return measure_overlap([folder.words for folder in classes[:_FOLDERS_SAMPLED]])


def _is_alike_within(overlap: WordOverlap, times: float) -> bool:
    """Return whether entries of one folder are so many times as alike as those of two folders."""
    return overlap.within > times * max(overlap.across, overlap.namesakes)


def _median_size(folders: Sequence[PossibleClass]) -> float:
    """Return how many entries the folders typically have."""
    return median(len(folder.students) for folder in folders)


def _are_numbered_assignments(candidates: Sequence[PossibleClass]) -> bool:
    """Return whether the folders have names such as hw1 and hw2, and the same people in each.

    hw1-words and hw2-maze do, but not hw1-ann and hw1-bo.
    """
    numbered = {
        task: candidate
        for candidate in candidates
        if (task := find_task_name(candidate.title))
        and len(candidate.students) >= FEWEST
        and not candidate.is_one_work
    }
    return len(numbered) >= 2 and _names_recur(list(numbered.values()))


def _names_recur(candidates: Sequence[PossibleClass]) -> bool:
    """Return whether most of the folders' entries have a namesake in another of the folders."""
    holders = Counter(name for candidate in candidates for name in candidate.who)
    return is_mostly_true(holders[name] > 1 for candidate in candidates for name in candidate.who)
