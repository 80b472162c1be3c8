"""The ranked pairs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args, overload

import numpy as np
from msgspec import Struct

from detector.model.decisions import Decision
from detector.model.drafts import ComparedDraft
from detector.model.evidence import Evidence, EvidenceFailure
from detector.model.judging import Basis, PartScore
from detector.support.arrays import Floats, Ints

Relation = Literal["", "partners", "past", "own past work", "outside"]
Strength = Literal["", "moderate", "strong"]  # empty if the pair is not flagged
Reason = Literal[
    "",  # not flagged
    "alike",  # the works as a whole
    "passages",  # so many points that the score does not matter
    "part",  # at least one part by itself
    "translated",  # from one language into another
    "identical-file",  # which no one else has
    # Only in results from before 0.3.0:
    "same-form",
    "form",
    "parts",
    "group",
]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
REASONS: tuple[Reason, ...] = get_args(Reason)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
_BATCH = 10_000  # pairs that are built from columns at a time, to bound memory


class Pair(Struct, frozen=True):
    """Two submissions and how alike they are. results.json stores it field for field."""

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
    evidence_failure: EvidenceFailure | None = None  # if it was to have a page, and has none
    lead: float = 0  # over the yardstick, summed over the parts where it stands out; else 0
    basis: Basis | None = None  # for the pairs that are flagged or have a page
    versions: str = ""  # which earlier versions the flag rests on, in words; else empty
    first: str = ""  # the id of the side whose record has the shared work earlier, if one does
    # Where a side has a draft, the pair's figures and evidence are of that, not of its final files.
    draft_a: ComparedDraft | None = None
    draft_b: ComparedDraft | None = None
    final: "Pair | None" = None  # then this is the pair of the two final versions, never flagged

    @property
    def drafts(self) -> dict[str, ComparedDraft]:
        """The drafts on which the flag rests, by their owner's id; empty for most pairs."""
        sides = (self.a, self.draft_a), (self.b, self.draft_b)
        return {id: draft for id, draft in sides if draft}

    @property
    def flagged_parts(self) -> list[str]:
        """The names of the parts on which the flag rests."""
        return [part.name for part in self.parts if part.flagged]


@dataclass(frozen=True)
class PairColumns:
    """The figures of every listed pair by rank, as arrays, because `--all-pairs` lists millions."""

    ids: Sequence[str]
    a: Ints  # indices into `ids`
    b: Ints
    score: Floats
    jaccard: Floats
    rare_tokens: Ints
    relation: Ints  # indices into RELATIONS
    reason: Ints  # indices into REASONS
    strength: Ints  # indices into STRENGTHS

    def at(self, ranks: Sequence[int] | Ints) -> Iterator[Pair]:
        """Yield the pairs at those ranks, with their figures and nothing else."""
        at = np.array(ranks, np.int64)
        for a, b, score, jaccard, rare_tokens, relation, reason, strength in zip(
            self.a[at].tolist(),
            self.b[at].tolist(),
            self.score[at].tolist(),
            self.jaccard[at].tolist(),
            self.rare_tokens[at].tolist(),
            self.relation[at].tolist(),
            self.reason[at].tolist(),
            self.strength[at].tolist(),
            strict=True,
        ):
            yield Pair(
                a=self.ids[a],
                b=self.ids[b],
                score=score,
                flagged=strength > 0,
                jaccard=jaccard,
                rare_tokens=rare_tokens,
                relation=RELATIONS[relation],
                reason=REASONS[reason],
                strength=STRENGTHS[strength],
            )


@dataclass(frozen=True)
class Pairs(Sequence[Pair]):
    """The listed pairs, best first. A pair's rank is its place among them, from 0."""

    whole: Mapping[int, Pair]  # by rank: the main pairs, and any other that has more than figures
    main_ranks: Sequence[int]  # those that are listed even without `--all-pairs`
    columns: PairColumns | None = None  # for the ranks that `whole` lacks, if there are any

    @classmethod
    def from_list(cls, pairs: Iterable[Pair]) -> "Pairs":
        """Return those pairs, ranked in the order given, and all of them main ones."""
        whole = dict(enumerate(pairs))
        return cls(whole, range(len(whole)))

    @property
    def main(self) -> list[Pair]:
        """The pairs that results.json and the report list, best first."""
        return [self.whole[rank] for rank in self.main_ranks]

    @property
    def evidence(self) -> dict[int, Evidence]:
        """The evidence of each pair that has a page, by rank."""
        return {rank: pair.evidence for rank, pair in self.whole.items() if pair.evidence}

    def with_replaced(self, pairs: Mapping[int, Pair]) -> "Pairs":
        """Return a copy in which those pairs stand at their ranks."""
        return replace(self, whole={**self.whole, **pairs})

    def at(self, ranks: Sequence[int]) -> Iterator[Pair]:
        """Yield the pairs at those ranks."""
        if self.columns is None:
            return (self.whole[rank] for rank in ranks)
        figures = zip(ranks, self.columns.at(ranks), strict=True)
        return (self.whole.get(rank, pair) for rank, pair in figures)

    def __len__(self) -> int:
        return len(self.whole if self.columns is None else self.columns.a)

    @overload
    def __getitem__(self, rank: int) -> Pair: ...
    @overload
    def __getitem__(self, rank: slice) -> list[Pair]: ...
    def __getitem__(self, rank: int | slice) -> Pair | list[Pair]:
        ranks = range(len(self))[rank]
        return next(self.at([ranks])) if isinstance(ranks, int) else list(self.at(ranks))

    def __iter__(self) -> Iterator[Pair]:
        for start in range(0, len(self), _BATCH):
            yield from self[start : start + _BATCH]
