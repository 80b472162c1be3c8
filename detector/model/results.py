"""What a scan finds."""

from collections.abc import Mapping
from dataclasses import dataclass

from detector.model.decisions import Changes, StudentOutcome
from detector.model.evidence import CommonCode, Listing
from detector.model.judging import Answer, GivenFile, Notice, Part, Standard
from detector.model.pairs import Pair, Pairs
from detector.model.settings import Settings
from detector.model.submissions import LeftOut, Submission

__all__ = ["COMPARED", "Entry", "Group", "Notice", "Pair", "Results", "Standard"]
COMPARED = "compared"


@dataclass(frozen=True, slots=True)
class Entry:
    """What became of one submission. Files that could not be read have moved to its `left_out`."""

    submission: Submission
    status: str  # COMPARED, or why not
    tokens: int = 0  # without starter code
    group: int | None = None
    nearest: tuple[tuple[str, float], ...] = ()  # its best few matches: id and score, best first
    answers: tuple[Answer, ...] = ()  # in order of file and position; empty if there is one part

    @property
    def closest(self) -> str | None:
        return self.nearest[0][0] if self.nearest else None

    @property
    def closest_score(self) -> float:
        return self.nearest[0][1] if self.nearest else 0.0


@dataclass(frozen=True, slots=True)
class Group:
    number: int  # from 1, strongest first
    members: tuple[str, ...]
    score: float  # of its best pair


@dataclass(frozen=True)
class Results:
    name: str
    layout: str
    settings: Settings
    entries: Mapping[str, Entry]  # by id, sorted; past work too, which has a `term`
    left_out: tuple[LeftOut, ...]  # entries of the input that belong to no one
    pairs: Pairs
    groups: tuple[Group, ...]
    standard: Standard
    notices: tuple[Notice, ...]  # most urgent first
    common_code: tuple[CommonCode, ...]
    listings: Mapping[str, tuple[Listing, ...]]  # by id and file, for the pairs with evidence
    parts: tuple[Part, ...] = ()  # empty where the assignment is one part
    given: tuple[GivenFile, ...] = ()
    outcomes: tuple[StudentOutcome, ...] = ()  # of the marks, if any were given
    changes: Changes | None = None  # None unless it replaces a scan of the same assignment
