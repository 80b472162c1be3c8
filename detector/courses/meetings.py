"""How any two works of one assignment stand to each other, and how few pairs are as close."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, log2
from pathlib import Path
from typing import NamedTuple

import numpy as np

from detector.courses.findings import Meeting
from detector.courses.marks import read_usable_marks
from detector.model.decisions import Decision, StudentOutcome
from detector.model.results import Results
from detector.model.signatures import Signature
from detector.review.decisions import Decisions
from detector.review.marks import merge_marks
from detector.support.arrays import Floats

Sides = tuple[str, str]  # two ids, sorted

_FLAGGED = float("inf")  # as a lead, so that the flagged pairs tie for first place


class Close(NamedTuple):
    """A pair that is flagged, or stands out from its classmates."""

    score: float
    surprise: int  # at most one pair in 2 ** surprise is as close


@dataclass(frozen=True)
class Closeness:
    """The close pairs of one assignment, and how close a random pair would be."""

    pairs: Mapping[Sides, Close]
    by_chance: Floats  # by surprise: the share of all pairs that have it


def sort_sides(a: str, b: str) -> Sides:
    """Return two ids in sorted order, as a key for their pair."""
    return min(a, b), max(a, b)


def _measure_closeness(scan: Results) -> Closeness:
    """Return the close pairs of a scan's current students who are not partners, ranked by lead."""
    teams = {
        id: entry.submission.team or id
        for id, entry in scan.entries.items()
        if entry.is_compared and not entry.submission.term
    }
    found = {
        sort_sides(pair.a, pair.b): (_FLAGGED if pair.flagged else pair.lead, pair.score)
        for pair in scan.pairs
        if pair.flagged or pair.lead
        if pair.a in teams and pair.b in teams and teams[pair.a] != teams[pair.b]
    }
    everyone, ranked = max(comb(len(teams), 2), 1), sorted(lead for lead, _ in found.values())
    pairs = {}
    for ids, (lead, score) in found.items():
        as_close = len(ranked) - bisect_left(ranked, lead)  # with itself, and with its ties
        pairs[ids] = Close(score, int(log2(everyone / as_close)))
    held = np.bincount([close.surprise for close in pairs.values()] or [0])
    held[0] = everyone - held[1:].sum()
    return Closeness(pairs, held / everyone)


class _Decided(NamedTuple):
    """What the marks on one assignment come to."""

    pairs: Mapping[Sides, Decision]  # only those that have a decision
    cases: dict[int, Decision]  # by number
    outcomes: tuple[StudentOutcome, ...]


def _read_decisions(scan: Results, marks: Sequence[Path]) -> _Decided:
    """Return the decisions on a scan's pairs, cases and students, as those marks files have them.

    They are those that the scan stored, if there are no marks or only a scan can anonymize them.
    """
    stored = {sort_sides(pair.a, pair.b): pair.decision for pair in scan.pairs}
    outcomes, on_cases = scan.outcomes, {case.number: case.decision for case in scan.cases}
    if marks and len(files := read_usable_marks(scan, marks)) == len(marks):
        decisions = Decisions(scan, merge_marks(scan, files))
        links = ([each.id for each in link] for mark in decisions.in_force for link in mark.links)
        by_hand = [sort_sides(a, b) for a, b in links if a in scan.entries and b in scan.entries]
        outcomes = decisions.outcomes()
        on_cases = {case.number: decisions.decide_case(case) for case in scan.cases}
        stored = {(a, b): decisions.decide_pair(a, b).decision for a, b in by_hand}
    on_pairs = {sides: decision for sides, decision in stored.items() if decision}
    return _Decided(on_pairs, on_cases, outcomes)


class MeetingIndex:
    """One assignment's pairs, with their closeness, signatures and decisions, by their ids."""

    def __init__(
        self,
        assignment: str,
        scan: Results,
        marks: Sequence[Path] = (),
        signatures: Sequence[Signature] = (),
    ) -> None:
        self.assignment, self.scan, self.closeness = assignment, scan, _measure_closeness(scan)
        self.signatures = tuple(signatures)
        self.signed = {sort_sides(each.holder, each.owner) for each in signatures if each.is_signed}
        self._listed = {sort_sides(pair.a, pair.b): pair for pair in scan.pairs}
        self._decisions, self.case_decisions, self.outcomes = _read_decisions(scan, marks)
        self._flagged = {sides for sides, pair in self._listed.items() if pair.flagged}
        self._others = defaultdict[str, list[str]](list)
        for a, b in sorted({*self._flagged, *self.closeness.pairs, *self._decisions, *self.signed}):
            self._others[a].append(b)
            self._others[b].append(a)

    @property
    def undecided(self) -> int:
        """How many flagged pairs no one has confirmed or dismissed."""
        decisions = map(self._decisions.get, self._flagged)
        return sum(decision not in ("confirmed", "dismissed") for decision in decisions)

    def describe(self, a: str, b: str) -> Meeting:
        """Return how the works with those two ids stand to each other."""
        sides = sort_sides(a, b)
        pair, close = self._listed.get(sides), self.closeness.pairs.get(sides)
        is_flagged = sides in self._flagged
        scored = pair if is_flagged else close
        return Meeting(
            self.assignment,
            a,
            b,
            "flagged" if is_flagged else "close" if close else "not close",
            scored.score if scored else None,
            has_page=bool(pair and pair.evidence),
            decision=self._decisions.get(sides, ""),
            parts=tuple(pair.flagged_parts) if pair else (),
            strength=pair.strength if pair else "",
            relation=pair.relation if pair else "",
            lead=pair.lead if pair else 0,
        )

    def list_meetings(self, id: str) -> list[Meeting]:
        """Return a work's flagged, close, signed and marked pairs, with it as `a`, best first."""
        found = [self.describe(id, other) for other in self._others[id]]
        return sorted(found, key=lambda each: (each.standing != "flagged", -(each.score or 0)))
