"""What a course's assignments show together. If they were anonymized, it holds no real names."""

from dataclasses import dataclass
from math import log10
from pathlib import Path
from typing import Literal

from detector.errors import DetectorError
from detector.model.decisions import StudentOutcome
from detector.model.pairs import Relation, Strength
from detector.model.submissions import Person

Standing = Literal["flagged", "close", "not close", "partners"]

# A pair is listed if chance would give a pair like it in fewer than this share of courses.
MOST_CHANCE = 0.01


@dataclass(frozen=True, slots=True)
class ScannedAssignment:
    name: str  # distinct within the course
    folder: Path
    compared: int
    flag_score: float
    found: int  # submissions, compared or not
    flagged: int  # submissions in a flagged pair
    undecided: int  # flagged pairs
    has_report: bool
    news: str  # what this run did with it; empty if it was given as a scan's folder
    outcomes: tuple[StudentOutcome, ...]  # of the marks


@dataclass(frozen=True, slots=True)
class BrokenAssignment:
    name: str
    reason: str


def describe_fault(error: Exception) -> str:
    """Return why an assignment failed, in one line. A fault that we did not foresee says so."""
    if isinstance(error, DetectorError):
        return str(error)
    return f"detector met an unexpected fault ({error!r})"


@dataclass(frozen=True, slots=True)
class Meeting:
    """Two students in one assignment where both were compared."""

    assignment: str
    a: str  # the submissions' ids in that assignment's report
    b: str
    standing: Standing
    score: float | None  # where they are flagged or close
    has_page: bool = False
    decision: str = ""
    parts: tuple[str, ...] = ()  # those that the flag rests on
    strength: Strength = ""
    relation: Relation = ""


@dataclass(frozen=True, slots=True)
class Recurrence:
    a: str  # students' names, distinct within the course
    b: str
    chance: float  # at most this share of courses like this one hold such a pair by coincidence
    meetings: tuple[Meeting, ...]

    @property
    def beyond_chance(self) -> bool:
        return self.chance < MOST_CHANCE

    @property
    def odds(self) -> str:
        """The chance in words, rounded towards coincidence."""
        if not self.beyond_chance:
            return "could be chance"
        return f"under 1 in {10 ** int(-log10(max(self.chance, 1e-6))):,}"

    @property
    def counted(self) -> int:
        return sum(meeting.standing != "partners" for meeting in self.meetings)

    @property
    def close(self) -> int:
        """With the assignments that flag them."""
        return sum(meeting.score is not None for meeting in self.meetings)

    @property
    def flagged(self) -> int:
        return sum(meeting.standing == "flagged" for meeting in self.meetings)


@dataclass(frozen=True, slots=True)
class RecurringGroup:
    """Students who are tied together by recurring pairs. Not every two of them need be a pair."""

    number: int  # from 1
    members: tuple[str, ...]
    pairs: tuple[Recurrence, ...]  # least likely by chance first


@dataclass(frozen=True, slots=True)
class Resemblance:
    """Whom a student is flagged with, marked with or often close to. They are the meeting's `a`."""

    others: tuple[str, ...]  # students' names; empty for past and outside work
    meeting: Meeting


@dataclass(frozen=True, slots=True)
class HandIn:
    assignment: str
    id: str
    is_compared: bool
    status: str  # as users read it: "compared", or why not
    resemblances: tuple[Resemblance, ...]  # the flagged first, and then by score

    @property
    def flags(self) -> list[Resemblance]:
        return [each for each in self.resemblances if each.meeting.standing == "flagged"]


@dataclass(frozen=True, slots=True)
class StudentRecord:
    name: str  # distinct within the course
    person: Person  # empty if the scans are anonymized
    group: int | None
    hand_ins: tuple[HandIn, ...]

    @property
    def flagged_in(self) -> int:
        return len({work.assignment for work in self.hand_ins if work.flags})

    @property
    def confirmed_in(self) -> int:
        return len(
            {
                work.assignment
                for work in self.hand_ins
                if any(each.meeting.decision == "confirmed" for each in work.resemblances)
            }
        )


@dataclass(frozen=True, slots=True)
class Unlinked:
    assignment: str
    id: str
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Course:
    assignments: tuple[ScannedAssignment, ...]
    students: int  # who were found in two assignments or more
    pairs: tuple[Recurrence, ...]  # least likely by chance first
    unlinked: tuple[Unlinked, ...]
    notes: tuple[str, ...]
    name: str  # of the term's folder, if there is one
    groups: tuple[RecurringGroup, ...]
    records: tuple[StudentRecord, ...]  # of everyone, linked or not, by name
    broken: tuple[BrokenAssignment, ...]
    newly_recurring: tuple[tuple[str, str], ...] = ()  # since the last run into the same output
    archived: int = 0  # submissions, if the term was archived

    @property
    def has_standing_flag(self) -> bool:
        """Whether any pair is flagged and not dismissed."""
        flags = (flag for record in self.records for work in record.hand_ins for flag in work.flags)
        return any(flag.meeting.decision != "dismissed" for flag in flags)
