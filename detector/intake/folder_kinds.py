"""Whether folders side by side are students, the sections of a class, or a term's assignments.

monday/ann.py, lab1/ann.py and ann/sort.py have one shape. Names tell them apart where they can,
and the files' words where they cannot. In doubt, a folder is a student.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from statistics import median

from detector.intake import names
from detector.intake.class_entries import is_container
from detector.intake.names import is_placeholder, normalize_name, without_extension
from detector.intake.students import Student
from detector.intake.word_overlap import Words, first_files, measure_overlap, sample_words

_FEWEST = 3  # students in a folder that has some other sign of being a class
_FEWEST_WITH_NO_SIGN = 5
_MANY = 8  # so many unconnected files are seldom one student's
_SAMPLED = 12  # students in a folder
_SHORTEST_TITLE = 3  # a shorter one is in other names by chance
_FOLDERS_SAMPLED = 6
# Times as alike. A ring of copies can make one section clearly more alike than two, but not far.
_SLIGHTLY, _CLEARLY, _FAR = 1.1, 1.5, 2
_THE_SAME = 0.95


class FolderKind(Enum):
    STUDENTS = auto()
    SECTIONS = auto()
    ASSIGNMENTS = auto()


@dataclass(frozen=True)
class PossibleClass:
    """A folder or an archive, with the students that it holds if it is a class."""

    name: str
    students: Sequence[Student]
    is_download: bool = False  # from a platform, so surely a class

    @cached_property
    def title(self) -> str:
        return normalize_name(without_extension(self.name))

    @property
    def _is_titled(self) -> bool:
        return names.is_task_name(self.title) or names.is_section_name(self.title)

    @property
    def _is_personal(self) -> bool:
        return names.is_person_name(without_extension(self.name)) and not self._is_titled

    @cached_property
    def stems(self) -> list[str]:
        return [without_extension(student.id) for student in self.students]

    @cached_property
    def who(self) -> dict[str, Student]:
        """By name, without the folder's own, so that ann_lab1 and ann_lab2 are one."""
        named = zip(self.students, self.stems, strict=True)
        own = self.title if len(self.title) >= _SHORTEST_TITLE else ""
        return {normalize_name(s.name or stem).replace(own, ""): s for s, stem in named}

    @cached_property
    def sample(self) -> dict[str, Student]:
        return {name: self.who[name] for name in sorted(self.who)[:_SAMPLED]}

    @cached_property
    def words(self) -> dict[str, Words]:
        return {name: sample_words(student) for name, student in self.sample.items()}

    @cached_property
    def names_people(self) -> bool:
        return self.is_download or _is_mostly_true(map(names.is_person_name, self.stems))

    @cached_property
    def has_a_sign(self) -> bool:
        """Of being a class: its own name, its entries' names, or one file name in most of them."""
        if self.names_people or self._is_titled:
            return True
        names = Counter(
            name for s in self.sample.values() for name in {f.name for f in first_files(s)}
        )
        return 2 * max(names.values(), default=0) > len(self.sample)

    @cached_property
    def may_be_class(self) -> bool:
        if self.is_download:
            return True
        if len(self.students) < _FEWEST or self._is_personal:
            return False
        is_enough = len(self.students) >= _FEWEST_WITH_NO_SIGN
        return not self.is_one_work and (is_enough or self.has_a_sign)

    @property
    def is_a_student(self) -> bool:
        """Plainly so: some folders are plainly neither a student nor a class."""
        if self.may_be_class or not self.students:
            return False
        return self._is_personal or len(self.students) == 1 or self.is_one_work

    def goes_with(self, others: Sequence[Student]) -> bool:
        """Whether a folder that is too small to tell holds students like these, and not files."""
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
        return not self._is_personal and (
            are_folders or _is_mostly_true(len(f) == 1 for f in theirs)
        )

    @cached_property
    def is_one_work(self) -> bool:
        stems = list(map(normalize_name, self.stems))
        may_sign = len(self.title) >= _SHORTEST_TITLE and not self._is_titled
        if may_sign and _is_mostly_true(self.title in stem for stem in stems):
            return not self.names_people or len(stems) < _MANY  # ann/ann_sort.py
        return not self.names_people and (
            any(map(names.is_project_part_name, stems))
            or _is_mostly_true(map(names.is_task_name, stems))
            or self._is_connected()
        )

    def _is_connected(self) -> bool:
        """The files of a program name each other. A student called max is in few others' code."""
        stems = {stem.encode(errors="replace") for stem in self.stems}
        named = {
            stem
            for name, student in self.sample.items()
            for stem in stems & self.words[name]
            if stem.decode() != without_extension(student.id)
        }
        return 3 * len(named) >= len(self.sample)


def classify_folders(candidates: Sequence[PossibleClass]) -> FolderKind:
    """Return what most of the folders are: students, sections or assignments."""
    if _are_numbered_assignments(candidates):
        return FolderKind.ASSIGNMENTS
    classes = [candidate for candidate in candidates if candidate.may_be_class]
    is_sure = any(candidate.is_download for candidate in classes)
    if not classes or (2 * len(classes) < len(candidates) and not is_sure):
        return FolderKind.STUDENTS
    size = median(len(candidate.students) for candidate in classes)
    if len(classes) == 1:
        is_large = size >= _MANY and classes[0].has_a_sign and len(candidates) <= 2
        return FolderKind.SECTIONS if is_sure or is_large else FolderKind.STUDENTS
    recur = _names_recur(classes)
    if _is_mostly_true(names.is_section_name(candidate.title) for candidate in classes):
        return FolderKind.SECTIONS
    within, across, namesakes, has_counterparts = measure_overlap(
        [candidate.words for candidate in classes[:_FOLDERS_SAMPLED]]
    )
    are_people = _is_mostly_true(candidate.names_people for candidate in classes)
    is_twice = recur and namesakes >= _THE_SAME  # as a download beside its unpacked copy
    if is_sure or (are_people and is_twice):
        return FolderKind.ASSIGNMENTS if recur and not is_twice else FolderKind.SECTIONS
    times, fewest = (_CLEARLY, _FEWEST_WITH_NO_SIGN) if recur else (_FAR, _MANY)
    if within > times * max(across, namesakes) and size >= fewest:
        return FolderKind.ASSIGNMENTS
    if size <= len(candidates):
        return FolderKind.STUDENTS  # a class has more students than sections
    if has_counterparts and not are_people and size < _SAMPLED:
        return FolderKind.STUDENTS  # who answered the same few questions
    if not recur or (are_people and _is_mostly_true(map(is_placeholder, classes[0].who))):
        return FolderKind.SECTIONS  # serial ids may start anew in each
    # The same names in each folder: of students if a folder's files are as alike, else of tasks.
    is_term = (are_people or size >= _MANY) and namesakes <= _SLIGHTLY * within
    return FolderKind.ASSIGNMENTS if is_term else FolderKind.STUDENTS


def _are_numbered_assignments(candidates: Sequence[PossibleClass]) -> bool:
    """Return whether the folders have names such as hw1 and hw2, and the same people in each.

    hw1-words and hw2-maze do, but not hw1-ann and hw1-bo.
    """
    numbered = {
        task: candidate
        for candidate in candidates
        if (task := names.find_task_name(candidate.title))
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
