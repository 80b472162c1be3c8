"""How a class was judged: its parts, what was given, and what the flag asked."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from detector.model.evidence import Span

OUT_OF_REACH = 2.0  # of any share


@dataclass(frozen=True, slots=True)
class Standard:
    """What the flag asked of a pair in this class."""

    typical_score: float  # of a pair of unrelated works
    score: float  # the score that flags a pair ...
    rare_tokens: int  # ... that shares this much rare material
    passage_tokens: int  # rare material in long passages that flags a pair whatever its score
    form: float = 1  # the mean of the score and the shared canonical form that flags a pair ...
    form_tokens: int = 0  # ... with this much rare material in that form; 0 in the results of 0.1.0
    strong_score: float = 1  # the score that makes a flag strong ...
    strong_tokens: int = 0  # ... with this much rare material
    strong_passage_tokens: int = 0  # or so much in long passages
    same_form: float = OUT_OF_REACH  # the share of that form with which `rare_tokens` are enough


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


@dataclass(frozen=True, slots=True)
class GivenFile:
    """A file that is taken for the instructor's or a library's, and counts for no one."""

    name: str
    kind: Literal["unchanged", "library"]
    holders: tuple[str, ...]  # ids
