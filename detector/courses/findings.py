"""What a course's assignments show together. If they were anonymized, it holds no real names."""

from dataclasses import dataclass
from math import log10
from pathlib import Path
from typing import Literal

from detector.errors import DetectorError
from detector.model.cases import CaseKind, Fact
from detector.model.decisions import Decision, StudentOutcome
from detector.model.pairs import Relation, Strength
from detector.model.signatures import Signature
from detector.model.submissions import Person

Standing = Literal["flagged", "close", "not close", "partners"]

# A pair is listed if chance would give a pair like it in fewer than this share of courses.
MOST_CHANCE = 0.01


@dataclass(frozen=True, slots=True)
class ScannedAssignment:
    """One assignment of a course, in figures."""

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
    is_short: bool = False  # so short that copying can seldom be told from coincidence
    signatures: tuple[Signature, ...] = ()  # with those that only the whole term shows


@dataclass(frozen=True, slots=True)
class BrokenAssignment:
    """An assignment that could not be scanned or archived, and why."""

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
    decision: Decision = ""
    parts: tuple[str, ...] = ()  # those that the flag rests on
    strength: Strength = ""
    relation: Relation = ""
    lead: float = 0  # see `Pair.lead`


@dataclass(frozen=True, slots=True)
class Recurrence:
    """Two students who are close or flagged in several assignments."""

    a: str  # students' names, distinct within the course
    b: str
    chance: float  # at most this share of courses like this one hold such a pair by coincidence
    meetings: tuple[Meeting, ...]

    @property
    def beyond_chance(self) -> bool:
        """Whether chance does not explain how often and how closely they meet."""
        return self.chance < MOST_CHANCE

    @property
    def odds(self) -> str:
        """The chance in words, rounded towards coincidence."""
        if not self.beyond_chance:
            return "could be chance"
        return f"under 1 in {10 ** int(-log10(max(self.chance, 1e-6))):,}"

    @property
    def counted(self) -> int:
        """In how many assignments both were compared, and were not partners."""
        return sum(meeting.standing != "partners" for meeting in self.meetings)

    @property
    def close(self) -> int:
        """In how many assignments they are close or flagged."""
        return sum(meeting.score is not None for meeting in self.meetings)

    @property
    def flagged(self) -> int:
        """In how many assignments they are flagged."""
        return sum(meeting.standing == "flagged" for meeting in self.meetings)


@dataclass(frozen=True, slots=True)
class TermLink:
    """Two works of one assignment that tie their students into a case."""

    meeting: Meeting
    a: tuple[str, ...]  # the names of the students of each work; past or outside work has its id
    b: tuple[str, ...]
    signatures: tuple[Signature, ...] = ()  # lines in either work that name the other's student
    is_identical: bool = False  # they have the same file, which few others have
    has_draft: bool = False  # it rests on an earlier version

    @property
    def members(self) -> tuple[str, ...]:
        """The names on both sides."""
        return *self.a, *self.b

    @property
    def is_signed(self) -> bool:
        """Whether either work bears the signature of the other's student."""
        return any(signature.is_signed for signature in self.signatures)

    def name_side(self, id: str) -> str:
        """Return the names of the students of one of the two works, given by its id."""
        return " and ".join(self.a if id == self.meeting.a else self.b)


@dataclass(frozen=True, slots=True)
class TermCase:
    """A row of a course's cases.csv: a case of the queue, or an assignment's leak or question."""

    number: int  # from 1, in the order in which to read them
    kind: CaseKind
    members: tuple[str, ...]  # students' names; past or outside work has its id
    assignments: tuple[str, ...]  # in the course's order
    parts: tuple[str, ...]
    facts: tuple[Fact, ...]
    decision: Decision
    links: tuple[TermLink, ...] = ()  # of a case of the queue: by assignment, and then best first
    steps: tuple[TermLink, ...] = ()  # those to read: the best that tie each assignment's works
    lead: float = 0  # the greatest sum, over the assignments, that any two members have
    number_in_report: int = 0  # of a leak or a question: its number in its assignment


@dataclass(frozen=True, slots=True)
class Resemblance:
    """Whom a student is flagged with, marked with or often close to. They are the meeting's `a`."""

    others: tuple[str, ...]  # students' names; empty for past and outside work
    meeting: Meeting


@dataclass(frozen=True, slots=True)
class HandIn:
    """One submission of a student, and whom it resembles."""

    assignment: str
    id: str
    is_compared: bool
    status: str  # as users read it: "compared", or why not
    resemblances: tuple[Resemblance, ...]  # the flagged first, and then by score

    @property
    def flags(self) -> list[Resemblance]:
        """The resemblances that are flagged."""
        return [each for each in self.resemblances if each.meeting.standing == "flagged"]


@dataclass(frozen=True, slots=True)
class StudentRecord:
    """One student's whole term."""

    name: str  # distinct within the course
    person: Person  # empty if the scans are anonymized
    case: int | None  # the number of their first case in the queue
    hand_ins: tuple[HandIn, ...]

    @property
    def flagged_in(self) -> int:
        """In how many assignments their work is flagged."""
        return len({work.assignment for work in self.hand_ins if work.flags})

    @property
    def confirmed_in(self) -> int:
        """In how many assignments a reviewer confirmed a pair of theirs."""
        return len(
            {
                work.assignment
                for work in self.hand_ins
                if any(each.meeting.decision == "confirmed" for each in work.resemblances)
            }
        )


@dataclass(frozen=True, slots=True)
class Unlinked:
    """A submission whose student was found in no other assignment, and why."""

    assignment: str
    id: str
    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Course:
    """What `detector course` found."""

    assignments: tuple[ScannedAssignment, ...]
    students: int  # who were found in two assignments or more
    pairs: tuple[Recurrence, ...]  # least likely by chance first
    unlinked: tuple[Unlinked, ...]
    notes: tuple[str, ...]
    name: str  # of the term's folder, if there is one
    queue: tuple[TermCase, ...]  # the small cases, across assignments
    leaks_and_questions: tuple[TermCase, ...]  # by assignment; their numbers follow the queue's
    records: tuple[StudentRecord, ...]  # of everyone, linked or not, by name
    broken: tuple[BrokenAssignment, ...]
    milestones: tuple[tuple[str, ...], ...] = ()  # sets of assignments that count as one
    newly_recurring: tuple[tuple[str, str], ...] = ()  # since the last run into the same output
    archived: int = 0  # submissions, if the term was archived

    @property
    def has_standing_flag(self) -> bool:
        """Whether any pair is flagged and not dismissed."""
        flags = (flag for record in self.records for work in record.hand_ins for flag in work.flags)
        return any(flag.meeting.decision != "dismissed" for flag in flags)
