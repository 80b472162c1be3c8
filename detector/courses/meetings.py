"""How any two works of one assignment stand to each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from detector.courses.closeness import closeness_of
from detector.courses.findings import Meeting
from detector.courses.marks import legible_to
from detector.model.decisions import StudentOutcome
from detector.model.results import Results
from detector.review.decisions import Decisions
from detector.review.marks import merge_marks

Sides = tuple[str, str]  # ids, sorted


def _sides(a: str, b: str) -> Sides:
    return min(a, b), max(a, b)


def _decided(
    scan: Results, marks: Sequence[Path], close: Iterable[Sides]
) -> tuple[dict[Sides, str], tuple[StudentOutcome, ...]]:
    """As the marks have it now. Without any, or with some that only a scan can anonymize, as the
    scan stored it."""
    stored: dict[Sides, str] = {_sides(pair.a, pair.b): pair.decision for pair in scan.pairs}
    outcomes = scan.outcomes
    if marks and len(files := legible_to(scan, marks)) == len(marks):
        decisions = Decisions(scan, merge_marks(scan, files))
        marked = ([m.id for m in mark.members] for mark in decisions.in_force)
        twos = (ids for ids in marked if len(ids) == 2 and scan.entries.keys() >= {*ids})
        by_hand = (_sides(a, b) for a, b in twos)
        outcomes = decisions.outcomes()
        stored = {
            (a, b): decisions.decide_pair(a, b).decision for a, b in (*stored, *close, *by_hand)
        }
    return {sides: decision for sides, decision in stored.items() if decision}, outcomes


class Meetings:
    def __init__(self, assignment: str, scan: Results, marks: Sequence[Path]) -> None:
        self.assignment, self.scan, self.closeness = assignment, scan, closeness_of(scan)
        self._listed = {_sides(pair.a, pair.b): pair for pair in scan.pairs}
        self._decisions, self.outcomes = _decided(scan, marks, self.closeness.pairs)
        self._flagged = {sides for sides, pair in self._listed.items() if pair.flagged}
        self._others = defaultdict[str, list[str]](list)
        for a, b in sorted({*self._flagged, *self.closeness.pairs, *self._decisions}):
            self._others[a].append(b)
            self._others[b].append(a)

    @property
    def undecided(self) -> int:
        """How many flagged pairs no one has confirmed or dismissed."""
        decisions = map(self._decisions.get, self._flagged)
        return sum(decision not in ("confirmed", "dismissed") for decision in decisions)

    def between(self, a: str, b: str) -> Meeting:
        sides = _sides(a, b)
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
        )

    def around(self, id: str) -> list[tuple[str, Meeting]]:
        """The works that are flagged with this one, close to it or marked with it, best first."""
        found = [(other, self.between(id, other)) for other in self._others[id]]
        return sorted(found, key=lambda row: (row[1].standing != "flagged", -(row[1].score or 0)))
