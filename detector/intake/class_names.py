"""How a class names its entries, by which one more of its students can be recognised."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from detector.intake.attempt_names import without_marks
from detector.intake.names import is_person_name, normalize_name, without_extension
from detector.intake.possible_class import SAMPLED, is_mostly_true
from detector.intake.students import Student

_DIGITS = re.compile(r"\d+")


def to_bare_name(id: str) -> str:
    """Return an id normalized, without its extension and marks such as "(1)" or "v2"."""
    return normalize_name(without_marks(without_extension(id)))


@dataclass(frozen=True)
class ClassNames:
    """The entries of a class, and how they are named."""

    students: Sequence[Student]

    @cached_property
    def sample(self) -> Sequence[Student]:
        """A dozen entries from all over the class."""
        return self.students[:: len(self.students) // (SAMPLED + 1) + 1]

    @cached_property
    def names(self) -> set[str]:
        """The bare names of all the entries."""
        return {to_bare_name(student.id) for student in self.students}

    @cached_property
    def series(self) -> str | None:
        """The name that most have but for its number, as "s#" for s01 and s02; or None."""
        counts = Counter(_DIGITS.sub("#", to_bare_name(student.id)) for student in self.sample)
        [(pattern, count)] = counts.most_common(1)
        return pattern if "#" in pattern and 2 * count > len(self.sample) else None

    @cached_property
    def names_people(self) -> bool:
        """Whether most entries are named like people."""
        return is_mostly_true(is_person_name(without_extension(s.id)) for s in self.sample)

    @property
    def has_naming(self) -> bool:
        """Whether a student's id can be told from other names by its form."""
        return self.series is not None or self.names_people

    def follows_series(self, id: str) -> bool:
        """Return whether an id differs only in its numbers from most of the class's."""
        return self.series is not None and _DIGITS.sub("#", to_bare_name(id)) == self.series

    def follows_naming(self, id: str) -> bool:
        """Return whether the class has a way of naming its students, and an id follows it."""
        is_personal = self.names_people and is_person_name(without_extension(id))
        return is_personal or self.follows_series(id)

    def has(self, id: str) -> bool:
        """Return whether an id is one of the class's, apart from its extension and marks."""
        return to_bare_name(id) in self.names

    def recognises(self, id: str) -> bool:
        """Return whether an id is one of the class's, or follows its way of naming students."""
        return self.has(id) or self.follows_naming(id)
