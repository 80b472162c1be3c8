"""Whether folders side by side are students, the sections of a class, or a term's assignments.

monday/ann.py, lab1/ann.py and ann/sort.py have one shape. What is in them tells them apart:
how many entries, whether their names recur, and which of them share their words. A folder's own
name is weak evidence, since "Linked Lists" looks as much like a person as "Ann Lee" does.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from statistics import median

from detector.intake.class_entries import is_container
from detector.intake.names import (
    find_task_name,
    is_person_name,
    is_placeholder,
    is_project_part_name,
    is_section_name,
    is_task_name,
    normalize_name,
    without_extension,
)
from detector.intake.students import Student
from detector.intake.word_overlap import (
    WordOverlap,
    Words,
    first_files,
    measure_overlap,
    sample_words,
)

_FEWEST = 3  # students in a folder that has some other sign of being a class
_FEWEST_WITH_NO_SIGN = 5
_MANY = 8  # so many unconnected files are seldom one student's
_SAMPLED = 12  # students in a folder
_SHORTEST_TITLE = 3  # a shorter one is in other names by chance
_FOLDERS_SAMPLED = 6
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


@dataclass(frozen=True)
class PossibleClass:
    """A folder or an archive, with the students that it holds if it is a class."""

    name: str
    students: Sequence[Student]
    is_download: bool = False  # from a platform, so surely a class

    @cached_property
    def title(self) -> str:
        """The folder's name, normalized and without an archive's extension."""
        return normalize_name(without_extension(self.name))

    @property
    def _is_titled(self) -> bool:
        """Whether the folder is named like an assignment or a section."""
        return is_task_name(self.title) or is_section_name(self.title)

    @property
    def looks_personal(self) -> bool:
        """Whether the folder is named like a person, as a title of two words is too."""
        return is_person_name(without_extension(self.name)) and not self._is_titled

    @cached_property
    def stems(self) -> list[str]:
        """The entries' names, without their extensions."""
        return [without_extension(student.id) for student in self.students]

    @cached_property
    def who(self) -> dict[str, Student]:
        """The entries by name, without the folder's own, so that ann_lab1 and ann_lab2 are one."""
        named = zip(self.students, self.stems, strict=True)
        own = self.title if len(self.title) >= _SHORTEST_TITLE else ""
        return {normalize_name(s.name or stem).replace(own, ""): s for s, stem in named}

    @cached_property
    def sample(self) -> dict[str, Student]:
        """The first dozen entries, by name."""
        return {name: self.who[name] for name in sorted(self.who)[:_SAMPLED]}

    @cached_property
    def words(self) -> dict[str, Words]:
        """The words in each sampled entry, by its name."""
        return {name: sample_words(student) for name, student in self.sample.items()}

    @cached_property
    def names_people(self) -> bool:
        """Whether most entries are named like people."""
        return self.is_download or _is_mostly_true(map(is_person_name, self.stems))

    @cached_property
    def has_a_sign(self) -> bool:
        """Whether its name, its entries' names, or a file name that most have, suggest a class."""
        if self.names_people or self._is_titled:
            return True
        names = Counter(
            name for s in self.sample.values() for name in {f.name for f in first_files(s)}
        )
        return 2 * max(names.values(), default=0) > len(self.sample)

    @cached_property
    def may_be_class(self) -> bool:
        """Whether it has entries enough for a class, which are not the parts of one work."""
        if self.is_download:
            return True
        if len(self.students) < _FEWEST:
            return False
        is_enough = len(self.students) >= _FEWEST_WITH_NO_SIGN
        return not self.is_one_work and (is_enough or self.has_a_sign)

    @property
    def may_be_section(self) -> bool:
        """Whether it may be a class, unless it is named like a person and its entries are not."""
        return self.may_be_class and (self.names_people or not self.looks_personal)

    @property
    def is_a_student(self) -> bool:
        """Whether it is plainly one student's work. Some folders are plainly neither."""
        if self.may_be_class or not self.students:
            return False
        is_too_small = len(self.students) < _FEWEST and self.looks_personal
        return is_too_small or len(self.students) == 1 or self.is_one_work

    def goes_with(self, others: Sequence[Student]) -> bool:
        """Return whether a folder too small to tell holds students like the others, not files."""
        if not self.students or self.is_one_work:
            return False
        if self._is_titled or self.names_people:
            return True
        theirs = [first_files(student) for student in others[:_SAMPLED]]
        own = {student.id for student in self.students}
        if len(own) == 1 or any(file.name in own for files in theirs for file in files):
            return False
        are_folders = all(
            map(is_container, (e for s in self.students for e in s.attempts[0].entries))
        )
        return not self.looks_personal and (
            are_folders or _is_mostly_true(len(f) == 1 for f in theirs)
        )

    @cached_property
    def is_one_work(self) -> bool:
        """Whether its entries are the parts of one program, or answers to numbered questions."""
        stems = list(map(normalize_name, self.stems))
        may_sign = len(self.title) >= _SHORTEST_TITLE and not self._is_titled
        if may_sign and _is_mostly_true(self.title in stem for stem in stems):
            return not self.names_people or len(stems) < _MANY  # ann/ann_sort.py
        return not self.names_people and (
            any(map(is_project_part_name, stems))
            or _is_mostly_true(map(is_task_name, stems))
            or self._is_connected()
        )

    def _is_connected(self) -> bool:
        """Return whether the entries name each other, as the files of a program do."""
        stems = {stem.encode(errors="replace") for stem in self.stems}
        named = {
            stem
            for name, student in self.sample.items()
            for stem in stems & self.words[name]
            if stem.decode() != without_extension(student.id)
        }
        return 3 * len(named) >= len(self.sample)


def classify_folders(folders: Sequence[PossibleClass]) -> FolderKind:
    """Return what most folders in an assignment's folder are. In doubt, they are students."""
    if _are_numbered_assignments(folders):
        return FolderKind.ASSIGNMENTS
    are_personal = _are_named_like_people(folders)
    if are_personal and _median_size(folders) <= len(folders):
        return FolderKind.STUDENTS  # a class has more students than a term has assignments
    classes = [folder for folder in folders if folder.may_be_class]
    is_sure = any(folder.is_download for folder in classes)
    if not classes or (2 * len(classes) < len(folders) and not is_sure):
        return FolderKind.STUDENTS
    if len(classes) == 1:
        only = classes[0]
        is_large = len(only.students) >= _MANY and only.has_a_sign and only.may_be_section
        is_section = is_sure or (is_large and len(folders) <= 2)
        return FolderKind.SECTIONS if is_section else FolderKind.STUDENTS
    if _is_mostly_true(is_section_name(folder.title) for folder in classes):
        return FolderKind.SECTIONS
    if _names_recur(classes):
        return _classify_with_same_entries(classes, len(folders))
    return _classify_with_other_entries(classes, len(folders), are_personal)


def _classify_with_same_entries(classes: Sequence[PossibleClass], folders: int) -> FolderKind:
    """Return what possible classes are whose entries have the same names, among so many folders.

    The names are students' if the entries of one folder are alike, and questions' if namesakes are.
    """
    overlap, size = _measure(classes), _median_size(classes)
    is_sure = any(folder.is_download for folder in classes)
    hold_people = _is_mostly_true(folder.names_people for folder in classes)
    if (is_sure or hold_people) and overlap.namesakes >= _THE_SAME:
        return FolderKind.SECTIONS  # as a download beside its unpacked copy
    if is_sure or (_is_alike_within(overlap, _CLEARLY) and size >= _FEWEST_WITH_NO_SIGN):
        return FolderKind.ASSIGNMENTS
    if size <= folders:
        return FolderKind.STUDENTS
    if hold_people and _is_mostly_true(map(is_placeholder, classes[0].who)):
        return FolderKind.SECTIONS  # serial ids may start anew in each
    if overlap.namesakes > _SLIGHTLY * overlap.within + _BY_CHANCE:
        return FolderKind.STUDENTS
    if hold_people or (size >= _MANY and not _are_named_like_people(classes)):
        return FolderKind.ASSIGNMENTS
    return FolderKind.UNCLEAR if size >= _MANY else FolderKind.STUDENTS


def _classify_with_other_entries(
    classes: Sequence[PossibleClass], folders: int, are_personal: bool
) -> FolderKind:
    """Return what possible classes are whose entries differ in name, among so many folders."""
    if any(folder.is_download for folder in classes):
        return FolderKind.SECTIONS
    overlap, size = _measure(classes), _median_size(classes)
    if _is_alike_within(overlap, _FAR) and size >= _MANY:
        # Or each is a student's project on a subject of their own.
        return FolderKind.UNCLEAR if are_personal else FolderKind.ASSIGNMENTS
    if size <= folders or are_personal:
        return FolderKind.STUDENTS  # a class has more students than sections
    hold_people = _is_mostly_true(folder.names_people for folder in classes)
    if overlap.has_counterparts and not hold_people and size < _SAMPLED:
        return FolderKind.STUDENTS  # who answered the same few questions
    return FolderKind.SECTIONS


def classify_term_entries(sample: Sequence[PossibleClass], folders: int, files: int) -> FolderKind:
    """Return whether the entries of a folder given as a term are assignments, students or unclear.

    It has so many `folders`, of which these are a sample, and so many `files` that may be work.
    """
    if _are_numbered_assignments(sample):
        return FolderKind.ASSIGNMENTS
    entries = folders + files
    students = files + folders * sum(f.is_a_student for f in sample) / max(1, len(sample))
    if students > max(1, entries / 2):
        classes = [folder for folder in sample if _is_surely_a_class(folder, entries)]
        if not classes:
            return FolderKind.STUDENTS
        return FolderKind.ASSIGNMENTS if _names_recur(classes) else FolderKind.UNCLEAR
    doubtful = [folder for folder in sample if folder.students and not folder.is_a_student]
    if len(doubtful) < 2 or _is_mostly_true(folder.names_people for folder in doubtful):
        return FolderKind.ASSIGNMENTS
    overlap, are_large = _measure(doubtful), _median_size(doubtful) > entries
    if _is_alike_within(overlap, _CLEARLY) and _names_recur(doubtful):
        return FolderKind.ASSIGNMENTS
    if _CLEARLY * overlap.within + _BY_CHANCE < overlap.namesakes < _THE_SAME:
        return FolderKind.UNCLEAR if are_large else FolderKind.STUDENTS  # answers to one question
    # Files of one name that are not alike are no answers to one question, so they are people's.
    are_classes = _names_recur(doubtful) and _median_size(doubtful) >= _FEWEST_WITH_NO_SIGN
    if _are_named_like_people(doubtful) and not (are_large or are_classes):
        return FolderKind.UNCLEAR
    return FolderKind.ASSIGNMENTS


def _is_surely_a_class(folder: PossibleClass, entries: int) -> bool:
    """Return whether a folder, one of so many entries, holds too many people to be a student."""
    size = len(folder.students)
    is_large = size >= _MANY and (folder.names_people or size >= entries)
    return folder.is_download or (is_large and folder.may_be_class)


def _are_named_like_people(folders: Sequence[PossibleClass]) -> bool:
    """Return whether most folders are named like people, and none is a download."""
    return not any(folder.is_download for folder in folders) and _is_mostly_true(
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
        and len(candidate.students) >= _FEWEST
        and not candidate.is_one_work
    }
    return len(numbered) >= 2 and _names_recur(list(numbered.values()))


def _names_recur(candidates: Sequence[PossibleClass]) -> bool:
    """Return whether most of the folders' entries have a namesake in another of the folders."""
    holders = Counter(name for candidate in candidates for name in candidate.who)
    return _is_mostly_true(holders[name] > 1 for candidate in candidates for name in candidate.who)


def _is_mostly_true(answers: Iterable[bool]) -> bool:
    """Return whether more of the answers are true than false."""
    counts = Counter(answers)
    return counts[True] > counts[False]
