"""What one folder, seen alone, shows of being a class or one student's work."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from detector.intake.class_entries import is_container
from detector.intake.names import (
    is_person_name,
    is_project_part_name,
    is_section_name,
    is_task_name,
    normalize_name,
    without_extension,
)
from detector.intake.students import Student
from detector.intake.word_overlap import Words, first_files, sample_words

FEWEST = 3  # students in a folder that has some other sign of being a class
FEWEST_WITH_NO_SIGN = 5
MANY = 8  # so many unconnected files are seldom one student's
SAMPLED = 12  # students in a folder
_SHORTEST_TITLE = 3  # a shorter one is in other names by chance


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
    def is_titled(self) -> bool:
        """Whether the folder is named like an assignment or a section."""
        return is_task_name(self.title) or is_section_name(self.title)

    @property
    def looks_personal(self) -> bool:
        """Whether the folder is named like a person, as a title of two words is too."""
        return is_person_name(without_extension(self.name)) and not self.is_titled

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
        return {name: self.who[name] for name in sorted(self.who)[:SAMPLED]}

    @cached_property
    def words(self) -> dict[str, Words]:
        """The words in each sampled entry, by its name."""
        return {name: sample_words(student) for name, student in self.sample.items()}

    @cached_property
    def names_people(self) -> bool:
        """Whether most entries are named like people."""
        return self.is_download or is_mostly_true(map(is_person_name, self.stems))

    @cached_property
    def has_a_sign(self) -> bool:
        """Whether its name, its entries' names, or a file name that most have, suggest a class."""
        if self.names_people or self.is_titled:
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
        if len(self.students) < FEWEST:
            return False
        is_enough = len(self.students) >= FEWEST_WITH_NO_SIGN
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
        is_too_small = len(self.students) < FEWEST and self.looks_personal
        return is_too_small or len(self.students) == 1 or self.is_one_work

    def goes_with(self, others: Sequence[Student]) -> bool:
        """Return whether a folder too small to tell holds students like the others, not files."""
        if not self.students or self.is_one_work:
            return False
        if self.is_titled or self.names_people:
            return True
        theirs = [first_files(student) for student in others[:SAMPLED]]
        own = {student.id for student in self.students}
        if len(own) == 1 or any(file.name in own for files in theirs for file in files):
            return False
        are_folders = all(
            map(is_container, (e for s in self.students for e in s.attempts[0].entries))
        )
        return not self.looks_personal and (
            are_folders or is_mostly_true(len(f) == 1 for f in theirs)
        )

    @cached_property
    def is_signed(self) -> bool:
        """Whether most entries bear the folder's name, as ann/ann_sort.py does."""
        may_sign = len(self.title) >= _SHORTEST_TITLE and not self.is_titled
        return may_sign and is_mostly_true(self.title in normalize_name(s) for s in self.stems)

    @cached_property
    def is_one_work(self) -> bool:
        """Whether its entries are the parts of one program, or answers to numbered questions."""
        stems = list(map(normalize_name, self.stems))
        if self.is_signed:
            return not self.names_people or len(stems) < MANY
        return not self.names_people and (
            any(map(is_project_part_name, stems))
            or is_mostly_true(map(is_task_name, stems))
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


def is_mostly_true(answers: Iterable[bool]) -> bool:
    """Return whether more of the answers are true than false."""
    counts = Counter(answers)
    return counts[True] > counts[False]
