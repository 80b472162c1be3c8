"""The ranked pairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args, overload

import numpy as np
from msgspec import Struct

from detector.model.decisions import Decision
from detector.model.evidence import Evidence
from detector.model.judging import PartScore
from detector.support.arrays import Floats, Ints, Mask

Relation = Literal["", "partners", "past", "own past work", "outside"]
Strength = Literal["", "moderate", "strong"]  # empty if the pair is not flagged
Reason = Literal[
    "",  # not flagged
    "alike",  # the works as a whole
    "same-form",  # so much of the canonical form that no more points are needed than for "alike"
    "passages",  # long and rare ones, whatever the score
    "part",  # at least one part by itself
    "parts",  # several, which each fall short
    "translated",  # from one language into another
    "form",  # much of the canonical form, however it is written
    "group",  # nearly flagged, and in one group through other flags
]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
REASONS: tuple[Reason, ...] = get_args(Reason)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)


class Pair(Struct, frozen=True):
    """results.json stores it field for field."""

    a: str  # current work, where only one side is
    b: str
    score: float
    flagged: bool
    jaccard: float
    rare_tokens: int  # about how many tokens' worth of rare material both have
    relation: Relation = ""
    evidence: Evidence | None = None  # for the pairs that have a page
    reason: Reason = ""
    strength: Strength = ""
    parts: tuple[PartScore, ...] = ()  # those that both answer, if the assignment has several
    decision: Decision = ""

    @property
    def flagged_parts(self) -> list[str]:
        return [part.name for part in self.parts if part.flagged]


@dataclass(frozen=True)
class Pairs(Sequence[Pair]):
    """The listed pairs, best first. Columns, because `--all-pairs` lists millions."""

    ids: Sequence[str]
    a: Ints
    b: Ints
    score: Floats
    reason: Ints  # indices into REASONS
    jaccard: Floats
    rare_tokens: Ints
    relation: Ints  # indices into RELATIONS
    main: Sequence[int]  # the ranks that are listed even without `--all-pairs`
    strength: Ints  # indices into STRENGTHS
    parts: Mapping[int, tuple[PartScore, ...]] = field(default_factory=dict)  # by rank, from 0
    evidence: Mapping[int, Evidence] = field(default_factory=dict)  # by rank, from 0
    decisions: Mapping[int, Decision] = field(default_factory=dict)  # by rank, from 0

    @property
    def flagged(self) -> Mask:
        return self.reason > 0

    def main_flagged(self) -> list[int]:
        """The flagged pairs' ranks, the same with or without `--all-pairs`."""
        main = np.array(self.main, np.int64)
        ranks: list[int] = main[self.flagged[main]].tolist()
        return ranks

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
        at, ids = np.array(ranks, np.int64), self.ids
        sides = self.a, self.b, self.relation
        columns = *sides, self.score, self.reason, self.strength, self.jaccard, self.rare_tokens
        rows = zip(ranks, *(column[at].tolist() for column in columns), strict=True)
        for rank, a, b, relation, score, reason, strength, jaccard, rare in rows:
            seen, parts = self.evidence.get(rank), self.parts.get(rank, ())
            flag = REASONS[reason], STRENGTHS[strength]
            yield Pair(
                ids[a],
                ids[b],
                score,
                reason > 0,
                jaccard,
                rare,
                RELATIONS[relation],
                seen,
                *flag,
                parts,
                self.decisions.get(rank, ""),
            )
