"""What reviewers have decided, and what a rescan has changed."""

from dataclasses import dataclass
from typing import Literal

Decision = Literal["", "confirmed", "disputed", "unsure", "dismissed"]


@dataclass(frozen=True, slots=True)
class StudentOutcome:
    """A row of decisions.csv."""

    id: str
    name: str
    decision: Decision  # the gravest among the student's pairs and questions
    number: str
    email: str
    partners: tuple[str, ...]  # in the pairs that have this decision
    parts: tuple[str, ...]  # in which they have it
    reviewers: tuple[str, ...]
    notes: tuple[str, ...]
    cautions: tuple[str, ...]  # what someone who acts on the row should know


@dataclass(frozen=True, slots=True)
class Changes:
    """Since the last scan of the assignment into this folder, and earlier news not yet reviewed."""

    new: tuple[str, ...]  # ids
    changed: tuple[str, ...]
    gone: tuple[str, ...]  # ids of the last scan
    newly_flagged: tuple[tuple[str, str], ...]
    no_longer_flagged: tuple[tuple[str, str], ...]  # of students who are still there
