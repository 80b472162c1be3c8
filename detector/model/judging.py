"""How a class was judged: its parts, and what the flag asked."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from detector.model.evidence import Span


@dataclass(frozen=True, slots=True)
class Standard:
    """What the flag asked of two typical works in this class."""

    score: float  # the score that flags them ...
    rare_tokens: int  # ... if they have so many points
    neighbour_rank: int = 0  # 10, or less in a small class; 0 in results from before 0.3.0
    neighbour_score: float = 0  # of the typical work with its classmate of that rank


class Basis(Struct, frozen=True):
    """A pair's figures in the comparison that flags it, or in which it comes nearest to a flag."""

    part: str  # empty for the whole works
    score: float
    rare_tokens: int
    neighbour_rank: int
    neighbour_score: float  # the mean of each work's score with its own classmate of that rank
    needed_score: float  # flags the pair ...
    needed_tokens: int  # ... if it has so many points
    enough_tokens: int  # so many points flag it at any score; 0 if no number does


@dataclass(frozen=True, slots=True)
class Notice:
    """A remark on the class as a whole, for the summary and the report's first screen."""

    kind: Literal[
        "same-work",
        "short-exercise",
        "small-class",
        "common-code",
        "short-identical",
        "input",
    ]
    text: str  # names no one, unless its kind is "input"


@dataclass(frozen=True, slots=True)
class Part:
    """One question of a sheet, or the report beside the code."""

    name: str  # a file's, a function's or a heading that much of the class has, or else "part 2"
    is_prose: bool
    answers: int  # how many submissions answer it
    standard: Standard


class Answer(Struct, frozen=True):
    """A stretch of one submission that answers a part. A part may take several."""

    part: str
    span: Span


class PartScore(Struct, frozen=True):
    """A pair's answers to one part, judged against the class's answers to it."""

    name: str
    score: float
    rare_tokens: int
    flagged: bool  # the pair's flag rests on this part, alone or with others
