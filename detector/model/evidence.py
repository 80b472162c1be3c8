"""What a close look at a pair finds. results.json stores `Evidence` field for field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace as replace_fields

from detector.model.submissions import Document
from detector.support.arrays import Ints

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
ApartFrom = Literal["nothing", "layout", "names"]  # "layout" includes comments
QuirkKind = Literal["comment", "misspelling", "string", "number", "dead-code"]

# What a stretch of a region is. The last is starter code, or text that is not compared.
SAME, CHANGED, ONLY_HERE, NOT_COMPARED = "scon"
MOST_HOLDERS_NAMED = 20
NOT_COUNTED = -1  # in place of a number of others. It is not 0, which would say that there are none
_MARK = re.compile(r"([a-z])(\d+)")


class EvidenceFailure(StrEnum):
    """Why a pair that was chosen for a page has none. It keeps its score and its flag."""

    FAULT = "fault"  # an exception, or the death of a worker
    TIME_LIMIT = "time-limit"  # see limits.PAIR_EVIDENCE_SECONDS


class Span(Struct, frozen=True, order=True):
    """Characters start..end (without end) of a file's Document."""

    file: int  # an index into the submission's files
    start: int
    end: int

    def __iter__(self) -> Iterator[int]:
        return iter((self.file, self.start, self.end))


class Region(Struct, frozen=True, order=True):
    """A stretch of each submission that matches the other. No two overlap on either side."""

    a: Span
    b: Span
    tokens: int  # the same or changed, on the side that has fewer
    others: int  # how many other submissions have all of it, as either side wrote it
    holders: tuple[str, ...] = ()  # the ids of up to MOST_HOLDERS_NAMED of them
    similar: int = 0  # an estimate of how many others have much of it, under any names
    marks_a: str = ""  # see `stretches`
    marks_b: str = ""
    anchors: str = ""  # see `opposite_places`
    near: int = 0  # how many more have nearly all of it; sought only where few others have it

    @property
    def spread(self) -> int:
        """Return about how many other submissions have this region in some form."""
        return max(self.others, self.similar, 0)

    @property
    def is_counted(self) -> bool:
        """Return whether anything is known of how many others have this region."""
        return self.spread > 0 or NOT_COUNTED not in (self.others, self.similar)

    @property
    def is_unique(self) -> bool:
        """Return whether both sides have this region, and no other submission has most of it."""
        return self.others == self.similar == 0


def stretches(span: Span, marks: str) -> Iterator[tuple[str, int, int]]:
    """Yield the kind, start and end of each stretch of one side of a region, from its marks.

    "s4c3" is four characters that are the same and three that are changed. The rest is the same.
    """
    at = span.start
    for letter, length in _MARK.findall(marks):
        yield letter, at, (at := at + int(length))
    if at < span.end:
        yield SAME, at, span.end


def opposite_places(region: Region) -> list[tuple[int, int]]:
    """Return rising pairs of places, from a region's start on, that stand opposite each other.

    "30,42" is 30 characters into side a and 42 into side b. Between two such places, code goes
    on line for line. Prose has one for each pair of sentences.
    """
    offsets = (anchor.split(",") for anchor in ("0,0", *region.anchors.split()))
    return [(region.a.start + int(a), region.b.start + int(b)) for a, b in offsets]


class Identical(Struct, frozen=True):
    """A unit that both submissions have whole, and what the two may still differ in."""

    level: Level
    apart_from: ApartFrom
    a: Span | None  # None for a whole submission
    b: Span | None
    others: int = NOT_COUNTED  # how many other submissions have it, as either side wrote it


class Counterpart(Struct, frozen=True):
    """A file or function of each side, and how much of each matches the other one."""

    level: Level
    a: Span  # a whole file, or a function's name
    b: Span
    share_a: float
    share_b: float
    apart_from: ApartFrom | None  # None unless they are identical


class Renaming(Struct, frozen=True):
    """A name of side a, and the name that side b has in its place."""

    a: str
    b: str
    uses: int  # how often they stand opposite each other


class Quirk(Struct, frozen=True):
    """Something rare that both submissions have, and that the task is unlikely to call for."""

    kind: QuirkKind
    text: str
    a: Span
    b: Span
    others: int
    holders: tuple[str, ...] = ()
    similar: int = 0  # how many others have most of it
    near: int = 0  # how many have nearly all of it, apart from `others`

    @property
    def spread(self) -> int:
        """Return how many other submissions have all or most of this detail."""
        return max(self.others, self.similar)


class Source(Struct, frozen=True):
    """One of several submissions that each match another part of a work."""

    id: str
    share: float  # of the work, without what the sources before it match


Sided = TypeVar("Sided", Identical, Renaming, Quirk)
Held = TypeVar("Held", Region, Quirk)


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that a pair's page states about two submissions."""

    regions: tuple[Region, ...]  # in the order of side a
    matched_a: float  # the share of a's tokens that are the same or changed; not starter code
    matched_b: float
    longest: int  # tokens
    identical: tuple[Identical, ...]  # only the highest level: a file, not also its functions
    renaming: tuple[Renaming, ...]  # most used first
    disguises: tuple[Disguise, ...]
    quirks: tuple[Quirk, ...]  # rarest first
    counterparts: tuple[Counterpart, ...] = ()  # each pair of files, and then its functions
    sources_a: tuple[Source, ...] = ()  # empty unless the work has several
    sources_b: tuple[Source, ...] = ()
    is_brief: bool = False  # only long unchanged runs were sought, and nothing was counted

    def turned(self) -> "Evidence":
        """Return this evidence with sides a and b exchanged."""

        def turn_rows(sided: tuple[Sided, ...]) -> tuple[Sided, ...]:
            """Return the rows with their `a` and `b` exchanged."""
            return tuple(replace_fields(row, a=row.b, b=row.a) for row in sided)

        def turn_region(r: Region) -> Region:
            """Return a region with its spans, marks and anchors exchanged."""
            anchors = re.sub(r"(\d+),(\d+)", r"\2,\1", r.anchors)
            return replace_fields(
                r, a=r.b, b=r.a, marks_a=r.marks_b, marks_b=r.marks_a, anchors=anchors
            )

        return Evidence(
            tuple(sorted(map(turn_region, self.regions))),
            self.matched_b,
            self.matched_a,
            self.longest,
            turn_rows(self.identical),
            turn_rows(self.renaming),
            self.disguises,
            turn_rows(self.quirks),
            tuple(
                replace_fields(row, a=row.b, b=row.a, share_a=row.share_b, share_b=row.share_a)
                for row in self.counterparts
            ),
            self.sources_b,
            self.sources_a,
            self.is_brief,
        )


@dataclass(frozen=True, slots=True)
class Listing:
    """One file, ready to show. Each array has rows of character ranges, sorted by start."""

    document: Document
    syntax: Ints  # start, end and tokens.stream.Kind; after a #define, ranges may repeat
    starter: Ints  # start, end


@dataclass(frozen=True, slots=True)
class CommonCode:
    """A stretch that nearly everyone has, as it stands in one typical submission."""

    file: str
    first_line: str  # without comments
    lines: int
    holders: int
