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

from detector.intake import titles
from detector.intake.likeness import Words, first_files, likeness, words_of
from detector.intake.names import fold, is_placeholder, without_extension
from detector.intake.opening import opens
from detector.intake.students import Student

_FEWEST = 3  # students in a folder that has some other sign of being a class
_FEWEST_WITH_NO_SIGN = 5
_MANY = 8  # so many unconnected files are seldom one student's
_SAMPLED = 12  # students in a folder
_SHORTEST_TITLE = 3  # a shorter one is in other names by chance
_FOLDERS_SAMPLED = 6
# Times as alike. A ring of copies can make one section clearly more alike than two, but not far.
_SLIGHTLY, _CLEARLY, _FAR = 1.1, 1.5, 2
_THE_SAME = 0.95


class CrowdKind(Enum):
    STUDENTS = auto()
    SECTIONS = auto()
    ASSIGNMENTS = auto()


@dataclass(frozen=True)
class Crowd:
    """A folder or an archive, and who is in it if it is a class."""

    name: str
    students: Sequence[Student]
    is_download: bool = False  # from a platform, so surely a class

    @cached_property
    def title(self) -> str:
        return fold(without_extension(self.name))

    @property
    def _is_titled(self) -> bool:
        return titles.names_a_task(self.title) or titles.names_a_section(self.title)

    @property
    def _is_personal(self) -> bool:
        return titles.names_a_person(without_extension(self.name)) and not self._is_titled

    @cached_property
    def stems(self) -> list[str]:
        return [without_extension(student.id) for student in self.students]

    @cached_property
    def who(self) -> dict[str, Student]:
        """By name, without the folder's own, so that ann_lab1 and ann_lab2 are one."""
        named = zip(self.students, self.stems, strict=True)
        own = self.title if len(self.title) >= _SHORTEST_TITLE else ""
        return {fold(s.name or stem).replace(own, ""): s for s, stem in named}

    @cached_property
    def sample(self) -> dict[str, Student]:
        return {name: self.who[name] for name in sorted(self.who)[:_SAMPLED]}

    @cached_property
    def words(self) -> dict[str, Words]:
        return {name: words_of(student) for name, student in self.sample.items()}

    @cached_property
    def names_people(self) -> bool:
        return self.is_download or _most(map(titles.names_a_person, self.stems))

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
        are_folders = all(map(opens, (e for s in self.students for e in s.attempts[0].entries)))
        return not self._is_personal and (are_folders or _most(len(f) == 1 for f in theirs))

    @cached_property
    def is_one_work(self) -> bool:
        stems = list(map(fold, self.stems))
        may_sign = len(self.title) >= _SHORTEST_TITLE and not self._is_titled
        if may_sign and _most(self.title in stem for stem in stems):
            return not self.names_people or len(stems) < _MANY  # ann/ann_sort.py
        return not self.names_people and (
            any(map(titles.names_a_programs_part, stems))
            or _most(map(titles.names_a_task, stems))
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


def kind_of(crowds: Sequence[Crowd]) -> CrowdKind:
    """What most of the folders are, which lie side by side."""
    if _are_numbered_assignments(crowds):
        return CrowdKind.ASSIGNMENTS
    classes = [crowd for crowd in crowds if crowd.may_be_class]
    is_sure = any(crowd.is_download for crowd in classes)
    if not classes or (2 * len(classes) < len(crowds) and not is_sure):
        return CrowdKind.STUDENTS
    size = median(len(crowd.students) for crowd in classes)
    if len(classes) == 1:
        is_large = size >= _MANY and classes[0].has_a_sign and len(crowds) <= 2
        return CrowdKind.SECTIONS if is_sure or is_large else CrowdKind.STUDENTS
    recur = _names_recur(classes)
    if _most(titles.names_a_section(crowd.title) for crowd in classes):
        return CrowdKind.SECTIONS
    within, across, namesakes, has_counterparts = likeness(
        [crowd.words for crowd in classes[:_FOLDERS_SAMPLED]]
    )
    are_people = _most(crowd.names_people for crowd in classes)
    is_twice = recur and namesakes >= _THE_SAME  # as a download beside its unpacked copy
    if is_sure or (are_people and is_twice):
        return CrowdKind.ASSIGNMENTS if recur and not is_twice else CrowdKind.SECTIONS
    times, fewest = (_CLEARLY, _FEWEST_WITH_NO_SIGN) if recur else (_FAR, _MANY)
    if within > times * max(across, namesakes) and size >= fewest:
        return CrowdKind.ASSIGNMENTS
    if size <= len(crowds):
        return CrowdKind.STUDENTS  # a class has more students than sections
    if has_counterparts and not are_people and size < _SAMPLED:
        return CrowdKind.STUDENTS  # who answered the same few questions
    if not recur or (are_people and _most(map(is_placeholder, classes[0].who))):
        return CrowdKind.SECTIONS  # serial ids may start anew in each
    # The same names in each folder: of students if a folder's files are as alike, else of tasks.
    is_term = (are_people or size >= _MANY) and namesakes <= _SLIGHTLY * within
    return CrowdKind.ASSIGNMENTS if is_term else CrowdKind.STUDENTS


def _are_numbered_assignments(crowds: Sequence[Crowd]) -> bool:
    """As hw1-words and hw2-maze with the same people in each, but not hw1-ann and hw1-bo."""
    numbered = {
        task: crowd
        for crowd in crowds
        if (task := titles.task_in(crowd.title))
        and len(crowd.students) >= _FEWEST
        and not crowd.is_one_work
    }
    return len(numbered) >= 2 and _names_recur(list(numbered.values()))


def _names_recur(crowds: Sequence[Crowd]) -> bool:
    holders = Counter(name for crowd in crowds for name in crowd.who)
    return _most(holders[name] > 1 for crowd in crowds for name in crowd.who)


def _most(answers: Iterable[bool]) -> bool:
    counts = Counter(answers)
    return counts[True] > counts[False]
