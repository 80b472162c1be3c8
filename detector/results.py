"""What a scan finds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, overload

import numpy as np

from detector.arrays import Floats, Ints, Mask
from detector.submissions import Document, LeftOut, Submission

Sensitivity = Literal["low", "normal", "high"]
Disguise = Literal[
    "names",  # the same code under other names
    "literals",  # other numbers or strings
    "comments",
    "layout",
    "look-alikes",  # look-alike or invisible characters
    "order",  # the same parts in another order
    "files",  # split among files differently
    "dead-code",  # one side has statements or functions that do nothing
    "loops",  # one kind of loop for another
    "forms",  # other equivalent ways of writing the same thing; in prose, other wording
]
Level = Literal["submission", "file", "function", "paragraph", "sentence"]
COMPARED = "compared"


class Span(NamedTuple):
    """Characters start..end (without end) of a file's Document."""

    file: int  # an index into the submission's files
    start: int
    end: int


class Region(NamedTuple):
    """A stretch of each submission that matches the other. No two overlap on either side."""

    a: Span
    b: Span
    tokens: int  # on the shorter side
    others: int  # how many other submissions have its typical part; 0 for no one else


class Identical(NamedTuple):
    level: Level
    apart_from: Literal["nothing", "layout", "names"]  # "layout" includes comments
    a: Span | None  # None for a whole submission
    b: Span | None


class Renaming(NamedTuple):
    a: str
    b: str
    uses: int


class Quirk(NamedTuple):
    """Something rare that both submissions have, and that the task is unlikely to call for."""

    kind: Literal["comment", "misspelling", "string", "number", "dead-code"]
    text: str
    a: Span
    b: Span
    others: int


@dataclass(frozen=True, slots=True)
class Evidence:
    regions: tuple[Region, ...]  # in the order of side a
    matched_a: float  # the share of a's tokens in regions; starter code is not counted
    matched_b: float
    longest: int  # tokens
    identical: tuple[Identical, ...]  # only the highest level: a file, not also its functions
    renaming: tuple[Renaming, ...]  # most used first
    disguises: tuple[Disguise, ...]
    quirks: tuple[Quirk, ...]  # rarest first


@dataclass(frozen=True, slots=True)
class Pair:
    a: str  # current work, where only one side is
    b: str
    score: float
    flagged: bool
    jaccard: float
    rare_tokens: int  # about how many tokens' worth of rare material both have
    relation: Literal["", "partners", "past", "own past work"] = ""
    evidence: Evidence | None = None  # for the pairs that have a page


@dataclass(frozen=True)
class Pairs(Sequence[Pair]):
    """The listed pairs, best first. Columns, because `--all-pairs` lists millions."""

    ids: Sequence[str]
    a: Ints
    b: Ints
    score: Floats
    flagged: Mask
    jaccard: Floats
    rare_tokens: Ints
    relation: Ints  # indices into RELATIONS
    main: Sequence[int]  # the ranks that are listed even without `--all-pairs`
    evidence: Mapping[int, Evidence] = field(default_factory=dict)  # by rank, from 0

    def __len__(self) -> int:
        return len(self.a)

    @overload
    def __getitem__(self, rank: int) -> Pair: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Pair]: ...
    def __getitem__(self, rank: int | slice) -> Pair | list[Pair]:
        ranks = range(len(self))[rank]
        return next(self.at([ranks])) if isinstance(ranks, int) else list(self.at(ranks))

    def __iter__(self) -> Iterator[Pair]:
        for start in range(0, len(self), 10_000):
            yield from self[start : start + 10_000]

    def at(self, ranks: Sequence[int]) -> Iterator[Pair]:
        at = np.array(ranks, np.int64)
        columns = (
            self.a,
            self.b,
            self.score,
            self.flagged,
            self.jaccard,
            self.rare_tokens,
            self.relation,
        )
        rows = zip(ranks, *(column[at].tolist() for column in columns), strict=True)
        for rank, a, b, score, flagged, jaccard, rare, relation in rows:
            yield Pair(
                self.ids[a],
                self.ids[b],
                score,
                flagged,
                jaccard,
                rare,
                RELATIONS[relation],
                self.evidence.get(rank),
            )


RELATIONS: tuple[Literal["", "partners", "past", "own past work"], ...] = (
    "",
    "partners",
    "past",
    "own past work",
)


@dataclass(frozen=True, slots=True)
class Entry:
    """What became of one submission. Files that could not be read have moved to its `left_out`."""

    submission: Submission
    status: str  # COMPARED, or why not
    tokens: int = 0  # without starter code
    group: int | None = None
    nearest: tuple[tuple[str, float], ...] = ()  # its best few matches: id and score, best first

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


@dataclass(frozen=True, slots=True)
class Listing:
    """One file, ready to show. Each array has rows of character ranges, sorted by start."""

    document: Document
    syntax: Ints  # start, end and tokens.stream.Kind; after a #define, ranges may repeat
    starter: Ints  # start, end
    common: Ints  # start, end: code that nearly everyone has


@dataclass(frozen=True, slots=True)
class CommonCode:
    """A stretch that nearly everyone has, as it stands in one typical submission."""

    file: str
    first_line: str  # without comments
    lines: int
    holders: int


@dataclass(frozen=True, slots=True)
class Notice:
    kind: Literal["same-work", "short-exercise", "small-class", "common-code", "input"]
    text: str  # names no one


@dataclass(frozen=True, slots=True)
class Standard:
    """What the flag asked of a pair in this class."""

    typical_score: float  # of a submission's third-closest unrelated match
    score: float  # the score that flags a pair ...
    rare_tokens: int  # ... that shares this much rare material
    passage_tokens: int  # rare material in long passages that flags a pair whatever its score


@dataclass(frozen=True, slots=True)
class Settings:
    paths: tuple[str, ...]  # absolute, as are the other paths
    starter: tuple[str, ...] = ()
    past: tuple[str, ...] = ()
    language: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    teams: str | None = None
    sensitivity: Sensitivity = "normal"
    all_pairs: bool = False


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
