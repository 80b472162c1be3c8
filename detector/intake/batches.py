"""Finds the folders among a class's entries that hold more students, such as late work.

late/ann.py and zed/sort.py have one shape. Three signs tell them apart: the folder is named like a
section, its entries are named as the students are, and each entry is a whole work.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import combinations
from statistics import fmean, median

from detector.errors import UnreadableError
from detector.intake.class_entries import MOST_WRAPPERS, is_container
from detector.intake.class_names import ClassNames, to_bare_name
from detector.intake.folders import DirEntry, Folder
from detector.intake.names import (
    is_project_part_name,
    is_section_name,
    is_task_name,
    list_names,
    without_extension,
)
from detector.intake.possible_class import FEWEST, MANY, PossibleClass, is_mostly_true
from detector.intake.sections import MOST_CLASSES, as_possible_class, open_as_class
from detector.intake.students import PLAIN, Download, Student
from detector.intake.word_overlap import Words, first_files, sample_words, share_words
from detector.model.submissions import TEXT
from detector.parse.languages import naming

_CLEARLY = 1.15  # times as like a classmate's work; one student's drafts differ by less
_NO_LESS = 0.95  # times as like a classmate's work; two copies give about 1
_NEARLY_AS_ALIKE = 0.8  # of what classmates share; a part of a work shares less

_Place = tuple[int, str]  # a download's number, and the id of an entry in it


class _Holds(Enum):
    """What a folder among the students holds."""

    ONE_WORK = auto()
    STUDENTS = auto()
    UNCLEAR = auto()


def split_off_batches(downloads: Sequence[Download]) -> list[Download]:
    """Return the downloads of a class, and one more for each entry that holds further students.

    An entry that only may do so stays one student. A note names the entries of either kind.
    """
    downloads = list(downloads)
    taken: list[str] = []
    for _ in range(MOST_WRAPPERS):  # section-b/ may have a late/ of its own
        batches, unclear = _find_batches(downloads)
        if not batches:
            break
        taken += [id for _, id in batches]
        for (place, id), batch in batches.items():
            students = tuple(s for s in downloads[place].students if s.id != id)
            downloads[place] = replace(downloads[place], students=students)
            downloads.append(batch)
    return [*downloads, Download(PLAIN, (), notes=tuple(_describe_guesses(taken, unclear)))]


def _find_batches(downloads: Sequence[Download]) -> tuple[dict[_Place, Download], list[str]]:
    """Return what is in the entries that hold students, and the ids of those that may."""
    everyone = ClassNames([student for download in downloads for student in download.students])
    folders = {
        (place, student.id): student.attempts[0].entries[0]
        for place, download in enumerate(downloads)
        for student in download.students
        if student.is_plain
        and is_container(student.attempts[0].entries[0])
        and not everyone.follows_series(student.id)
    }
    batches, unclear = {}, []
    for (place, id), entry in folders.items():
        if len(folders) > MOST_CLASSES and not _stands_out(id, entry, everyone):
            continue
        outer = downloads[place]
        path = f"{outer.source}/{id}" if outer.source else id
        holds, held = _look_inside(path, replace(entry, name=id), outer.layout, everyone)
        if holds is _Holds.STUDENTS:
            batches[place, id] = _mark_namesakes(held, everyone)
        elif holds is _Holds.UNCLEAR:
            unclear.append(id)
    if len(batches) + len(unclear) > max(2, len(everyone.students) / 2):
        return {}, []  # that is how this class hands in, as with reviews of classmates
    return batches, unclear


def _look_inside(
    path: str, entry: DirEntry, layout: str, everyone: ClassNames
) -> tuple[_Holds, Download]:
    """Return what an entry of a class in this `layout` holds, and who is in it if it is a batch.

    Its only folder may be a student, as in late/zed/, or a wrapper, as in late.zip/late/.
    """
    outer = held = open_as_class(path, entry, depth=1)
    for _ in range(MOST_WRAPPERS):
        if held.layout != PLAIN or len(held.students) != 1 or everyone.has(held.students[0].id):
            break
        only = held.students[0]
        held = open_as_class(path, replace(only.attempts[0].entries[0], name=only.id), depth=1)
    if held.layout == layout != PLAIN:
        return _Holds.STUDENTS, held
    # One file below a wrapper is a student's work, unless it has a classmate's id.
    is_batch = len(held.students) > 1 or any(everyone.has(own.id) for own in held.students)
    if held is not outer and is_batch and _classify(entry.name, held, everyone) is _Holds.STUDENTS:
        return _Holds.STUDENTS, held
    return _classify(entry.name, outer, everyone), outer


def _describe_guesses(batches: Sequence[str], unclear: Sequence[str]) -> list[str]:
    """Return notes on the folders that were taken for students, and on those that may be."""
    notes = []
    if batches:
        notes.append(
            f"The entries of {list_names(batches)} were taken as students of the class. If that"
            " is wrong, say whose each file is in an info.csv with the columns filename and"
            " full_name."
        )
    if unclear:
        notes.append(
            f"Taken as one student each, though they may hold other students' work:"
            f" {list_names(unclear)}. If one does, move its entries in among the others, and name"
            " a second attempt as in `ann (1).py`."
        )
    return notes


def _stands_out(id: str, entry: DirEntry, everyone: ClassNames) -> bool:
    """Return whether an entry of a large class is worth a close look, by its name or listing.

    Opening every student's archive twice would slow every scan.
    """
    if is_section_name(without_extension(id)):
        return True
    if everyone.follows_naming(id):
        return False
    if everyone.series or everyone.names_people:
        return True
    inside: list[DirEntry] = []
    if isinstance(entry, Folder):
        with suppress(UnreadableError):  # then its walk reports the fault
            inside = entry.entries()
    are_folders = len(inside) >= FEWEST and all(map(is_container, inside))
    return are_folders or is_mostly_true(everyone.recognises(inner.name) for inner in inside)


def _classify(name: str, held: Download, everyone: ClassNames) -> _Holds:
    """Return whether the entries `held` in a named folder among the students are more students."""
    folder = as_possible_class(name, held)
    peers = [student for student in everyone.sample if student.id != name]
    if not folder.students or not peers or _has_names_of_parts(folder, peers):
        return _Holds.ONE_WORK
    has_ids = is_mostly_true(everyone.recognises(student.id) for student in folder.students)
    if is_section_name(folder.title):
        gain = _gain_apart(folder, peers)
        is_sure = has_ids or gain > _CLEARLY or (gain > _NO_LESS and not folder.is_one_work)
    elif everyone.follows_naming(name):
        is_odd = has_ids and len(folder.students) > 1 and _are_whole_works(folder, peers)
        return _Holds.UNCLEAR if is_odd else _Holds.ONE_WORK
    elif has_ids:
        # One id is not enough: zed/ann.py may be a copy that still has its author's name.
        namesakes = sum(everyone.has(student.id) for student in folder.students)
        is_sure = namesakes > 1 or (everyone.has_naming and _gain_apart(folder, peers) > _NO_LESS)
        if not is_sure and _are_folders(peers) and not _are_folders(folder.students):
            return _Holds.ONE_WORK  # a folder of files, as everyone's is
    else:
        return _classify_by_content(folder, peers, everyone)
    return _Holds.STUDENTS if is_sure else _Holds.UNCLEAR


def _classify_by_content(
    folder: PossibleClass, peers: Sequence[Student], everyone: ClassNames
) -> _Holds:
    """Return what a folder holds, where neither its name nor its entries' names tell."""
    is_enough = len(folder.students) >= (FEWEST if len(peers) >= FEWEST else MANY)
    if not is_enough and len(peers) < FEWEST:
        return _Holds.ONE_WORK  # too few classmates to show what a whole work is
    if not _has_entries_like(folder, peers) or _gain_apart(folder, peers) <= _NO_LESS:
        return _Holds.ONE_WORK
    if _repeats_the_class(folder, everyone):
        return _Holds.ONE_WORK  # a download that was left behind, which `leftovers` drops
    if not is_enough or everyone.has_naming or folder.is_one_work:
        return _Holds.UNCLEAR
    is_sure = _holds_source_code(folder) and _are_whole_works(folder, peers)
    return _Holds.STUDENTS if is_sure else _Holds.UNCLEAR


def _are_folders(students: Sequence[Student]) -> bool:
    """Return whether most of what the students handed in are folders or archives."""
    attempts = [attempt for student in students for attempt in student.attempts[:1]]
    return is_mostly_true(is_container(entry) for own in attempts for entry in own.entries)


def _repeats_the_class(folder: PossibleClass, everyone: ClassNames) -> bool:
    """Return whether a folder has many entries, and each is a copy of another student's."""
    if len(folder.students) < max(FEWEST, len(everyone.students) / 4):
        return False
    theirs = {sample_words(student) for student in everyone.students if student.id != folder.name}
    # Short answers may all have the same words, which shows no copying.
    return len(theirs) >= FEWEST and all(words in theirs for words in folder.words.values())


def _has_names_of_parts(folder: PossibleClass, peers: Sequence[Student]) -> bool:
    """Return whether a folder's entries are named as one student's files are.

    That is after the folder, as a project's parts or questions, or as the files of its `peers`.
    """
    names = [to_bare_name(student.id) for student in folder.students]
    if folder.is_signed or any(map(is_project_part_name, names)):
        return True
    if is_mostly_true(is_task_name(name) or name == folder.title for name in names):
        return True
    theirs = Counter(name for peer in peers for name in _name_inner_files(peer))
    return is_mostly_true(theirs[name] >= min(2, len(peers)) for name in names)


def _name_inner_files(student: Student) -> set[str]:
    """Return the bare names of a student's first files, but for those named after the student."""
    names = {to_bare_name(file.name) for file in first_files(student)}
    return names - {to_bare_name(student.id)}


def _has_entries_like(folder: PossibleClass, peers: Sequence[Student]) -> bool:
    """Return whether a folder has several entries, with about as many files each as its peers."""
    if len(folder.students) < 2:
        return False
    are_single = is_mostly_true(len(first_files(peer)) == 1 for peer in peers)
    return all((len(first_files(own)) == 1) == are_single for own in folder.sample.values())


def _holds_source_code(folder: PossibleClass) -> bool:
    """Return whether a folder's first files are all code, whose bytes show its words."""
    files = [file for student in folder.sample.values() for file in first_files(student)]
    languages = [naming.possible_languages(file.name) for file in files]
    return all(possible and TEXT not in possible for possible in languages)


def _are_whole_works(folder: PossibleClass, peers: Sequence[Student]) -> bool:
    """Return whether a folder's entries are separate answers to the task that its peers did."""
    if _gain_apart(folder, peers) <= _CLEARLY:
        return False
    theirs = [sample_words(peer) for peer in peers]
    own = list(folder.words.values())
    classmates = theirs if len(theirs) >= FEWEST else own
    usual = median(share_words(one, other) for one, other in combinations(classmates, 2))
    return is_mostly_true(_mean_share(words, theirs) >= _NEARLY_AS_ALIKE * usual for words in own)


def _gain_apart(folder: PossibleClass, peers: Sequence[Student]) -> float:
    """Return how many times as like the peers a folder's entries are, singly than together.

    The parts of one work give less than 1, its drafts about 1, and different people's works more.
    """
    theirs = [sample_words(peer) for peer in peers]
    own = list(folder.words.values())
    together = _mean_share(frozenset().union(*own), theirs)
    return fmean(_mean_share(words, theirs) for words in own) / together if together else 1


def _mean_share(words: Words, others: Sequence[Words]) -> float:
    """Return the share of words that a hand-in typically has in common with one of the others."""
    return fmean(share_words(words, other) for other in others)


def _mark_namesakes(batch: Download, everyone: ClassNames) -> Download:
    """Return a batch with its name before each id that the class has too, as in late/ann.py."""
    students = []
    for student in batch.students:
        if student.is_plain and everyone.has(student.id):
            id = f"{batch.source}/{student.id}"
            student = replace(student, key=f"entry {id}", id=id)
        students.append(student)
    return replace(batch, students=tuple(students))
