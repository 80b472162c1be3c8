"""From everyone's marks to one decision for each link, case and student.

scripts/decisions.js does the same for marks that are made offline. docs/reviewing.md states it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from detector.model.cases import Case
from detector.model.decisions import Decision, StudentOutcome
from detector.model.pairs import Pairs
from detector.model.results import Results
from detector.review.mark_placement import Link, PlacedMark, Topic, find_marks_in_force
from detector.review.marks_file import MarksFile
from detector.review.rulings import Outdated, Ruling, combine_rulings, drop_repeats, weigh_marks
from detector.review.student_matching import MarkableStudent, StudentIndex, hash_drafts
from detector.support.graphs import merge_overlapping

GRAVEST_FIRST: tuple[Decision, ...] = ("confirmed", "disputed", "unsure", "dismissed")
MOST_NAMED = 100  # others on a student's row; a spreadsheet's cell has a limit


class _Finding(NamedTuple):
    """A ruling that bears on a student, on a pair of theirs or on a question that they hold."""

    other: str  # the other student or the question, as decisions.csv names it
    ruling: Ruling
    remark: str = ""  # what else someone who acts on it should know


class ConfirmedCase(NamedTuple):
    """The works that one case file is about, and the confirmed pairs among them."""

    ids: list[str]
    links: list[tuple[str, str]]


class Decisions:
    """What a marks file decides for the pairs, cases and students of one scan."""

    def __init__(self, results: Results, file: MarksFile) -> None:
        self._students, self._cases = StudentIndex(results), results.cases
        self.in_force = find_marks_in_force(file.marks, results, self._students)
        self._on_link = defaultdict[Link, list[PlacedMark]](list)
        self._on_topic = defaultdict[Topic, list[PlacedMark]](list)
        self._on_student = defaultdict[MarkableStudent, list[PlacedMark]](list)
        for placed in self.in_force:
            for link in placed.links:
                self._on_link[link].append(placed)
            for member in placed.members:
                self._on_student[member].append(placed)
            if placed.topic:
                self._on_topic[placed.topic].append(placed)
        self._flagged_parts = {
            self._make_link(pair.a, pair.b): pair.flagged_parts
            for pair in results.pairs.main
            if pair.flagged
        }
        self._drafts = {
            self._make_link(pair.a, pair.b): hash_drafts(pair)
            for pair in results.pairs.main
            if pair.drafts
        }
        self._case_parts = defaultdict[Link, list[str]](list)  # for the links of every case
        for case in results.cases:
            for a, b in case.links:
                link = self._make_link(a, b)
                self._case_parts[link] += self._list_parts_in(case, link)
        self._links_of = defaultdict[MarkableStudent, list[Link]](list)
        for link in dict.fromkeys([*self._case_parts, *self._on_link]):
            for student in link:
                self._links_of[student].append(link)

    def _make_link(self, a: str, b: str) -> Link:
        """Return the two students with those ids."""
        return frozenset((self._students.by_id[a], self._students.by_id[b]))

    def _list_parts_in(self, case: Case, link: Link) -> list[str]:
        """Return the parts of a case in which one of its links is flagged."""
        return [part for part in case.parts if part in self._flagged_parts.get(link, ())]

    def _find_caution(self, placed: PlacedMark, link: Link) -> Outdated | None:
        """Return why a mark on a link may no longer hold, or None if it does."""
        if any(placed.members[student] for student in link):
            return Outdated.WORK_CHANGED
        if link in self._drafts and self._drafts[link] not in placed.mark.drafts:
            return Outdated.CASE_CHANGED
        # What the case shared seems to count no more, so these two are flagged for something else.
        is_other = not placed.is_narrow and link <= placed.shrunk and link in self._flagged_parts
        return Outdated.CASE_CHANGED if is_other else None

    def _decide_by_part(self, link: Link, only: Sequence[str] = ()) -> list[Ruling]:
        """Return a link's ruling in each part: those in `only`, or else all shown or marked."""
        marks = self._on_link.get(link, [])
        shown = self._case_parts.get(link) or self._flagged_parts.get(link, [])
        parts = only or drop_repeats([*shown, *(p for each in marks for p in each.mark.parts)])
        rulings = []
        for part in parts or [""]:
            about = [each for each in marks if not each.mark.parts or part in each.mark.parts]
            ruling = weigh_marks({each: self._find_caution(each, link) for each in about})
            rulings.append(ruling._replace(parts=(part,) if part else ()))
        return rulings

    def decide_pair(self, a: str, b: str) -> Ruling:
        """Return what the marks come to for the submissions with those two ids."""
        return combine_rulings(self._decide_by_part(self._make_link(a, b)))

    def _answer(self, topic: Topic, holder: MarkableStudent | None = None) -> Ruling:
        """Return the answer to a question: for one holder, or else for the question as a whole."""
        marks = self._on_topic.get(topic, [])
        is_lone = isinstance(topic, int) and len(self._cases[topic - 1].members) == 1
        about = [each for each in marks if is_lone or not each.is_narrow or holder in each.members]
        return weigh_marks(dict.fromkeys(about))

    def decide_case(self, case: Case) -> Decision:
        """Return a question's answer, or the gravest decision on a case's links in its parts."""
        if case.is_question:
            return self._answer(case.number).decision
        links = (self._make_link(a, b) for a, b in case.links)
        rulings = (self._decide_by_part(link, self._list_parts_in(case, link)) for link in links)
        return combine_rulings([ruling for own in rulings for ruling in own]).decision

    def _list_answers_for(self, student: MarkableStudent) -> Iterator[_Finding]:
        """Yield the answers that say a student's shared text was copied, or are in dispute."""
        for topic, marks in self._on_topic.items():
            case = self._cases[topic - 1] if isinstance(topic, int) else None
            is_holder = case is not None and student.id in case.members
            is_named = any(student in placed.members for placed in marks)
            if not (is_holder or is_named):
                continue
            ruling = self._answer(topic, student)
            name = (
                f"the holders of question {topic}" if case else "the holders of a former question"
            )
            remark = ""
            if not is_holder:
                remark = f"no longer among {name}"
            elif not is_named:
                remark = f"joined {name} after it was answered"
            if ruling.decision in ("confirmed", "disputed"):
                yield _Finding(name, ruling._replace(parts=case.parts if case else ()), remark)

    def _list_findings(self, student: MarkableStudent) -> list[_Finding]:
        """Return the rulings on a student's links, in order of the other's id, and on questions."""
        others = {other: link for link in self._links_of[student] for other in link - {student}}
        findings = [
            _Finding(other.label, combine_rulings(self._decide_by_part(others[other])))
            for other in sorted(others, key=lambda other: other.id)
        ]
        return [*findings, *self._list_answers_for(student)]

    def _list_cautions(
        self, student: MarkableStudent, findings: list[_Finding], decision: Decision
    ) -> Iterator[str]:
        """Yield what a reader of a student's row should know, such as pairs that are still open."""
        if self._students.by_id.get(student.id) is not student:
            yield "not in this scan"
        for other, ruling, remark in findings[:MOST_NAMED]:
            if ruling.decision == decision and ruling.caution:
                yield f"{ruling.caution} since it was {'marked' if decision else 'dismissed'}"
            elif ruling.decision == decision and remark:
                yield remark
            elif ruling.decision not in (decision, "dismissed"):
                yield f"{ruling.decision or 'not yet decided'} with {other}"
        if len(findings) > MOST_NAMED:
            yield "only some of the others are named"

    def _decide_student(self, student: MarkableStudent, findings: list[_Finding]) -> StudentOutcome:
        """Return a student's row of decisions.csv, with the gravest decision among `findings`."""
        found = {finding.ruling.decision for finding in findings}
        decision: Decision = next((each for each in GRAVEST_FIRST if each in found), "")
        named = [finding for finding in findings if finding.ruling.decision == decision]
        ruling = combine_rulings([finding.ruling for finding in named])
        noted = [placed.mark for placed in self._on_student.get(student, ()) if placed.mark.note]
        return StudentOutcome(
            id=student.id,
            name=student.work.name,
            decision=decision,
            number=student.number,
            email=student.email,
            partners=tuple(finding.other for finding in named[:MOST_NAMED]),
            parts=ruling.parts,
            reviewers=drop_repeats(placed.mark.by or "unsigned" for placed in ruling.marks),
            notes=drop_repeats(f"{mark.by or 'unsigned'}: {mark.note}" for mark in noted),
            cautions=drop_repeats(self._list_cautions(student, findings, decision)),
        )

    def outcomes(self) -> tuple[StudentOutcome, ...]:
        """Return a row of decisions.csv for each marked student of this term.

        A question gives its holders rows only if they may have copied.
        """
        rows = []
        for student in dict.fromkeys([*self._students.by_id.values(), *self._on_student]):
            is_marked = any(not placed.topic for placed in self._on_student.get(student, ()))
            if not student.work.term and (is_marked or any(self._list_answers_for(student))):
                rows.append(self._decide_student(student, self._list_findings(student)))
        return tuple(rows)

    def find_confirmed_cases(self) -> tuple[list[ConfirmedCase], list[str]]:
        """Return each set of works that confirmed links connect in one part, and outdated links.

        A set that lies within another is left out, and its links are shown with that one.
        """
        by_part, outdated = defaultdict[tuple[str, ...], list[tuple[str, str]]](list), set()
        for link in self._on_link:
            a, b = sorted(student.id for student in link)
            for ruling in self._decide_by_part(link):
                if ruling.decision == "confirmed" and ruling.caution is Outdated.WORK_CHANGED:
                    outdated.add(f"{a} ~ {b}")
                elif ruling.decision == "confirmed":
                    by_part[ruling.parts].append((a, b))
        sets = {frozenset(ids) for links in by_part.values() for ids in merge_overlapping(links)}
        confirmed = sorted({link for links in by_part.values() for link in links})
        cases = [
            ConfirmedCase(sorted(ids), [link for link in confirmed if ids.issuperset(link)])
            for ids in sets
            if not any(ids < other for other in sets)
        ]
        return sorted(cases), sorted(outdated)


def _find_ranks_among(pairs: Pairs, ids: set[str]) -> list[int]:
    """Return the ranks of the listed pairs whose two sides are both among those ids."""
    if (columns := pairs.columns) is None:
        return [rank for rank, pair in pairs.whole.items() if pair.a in ids and pair.b in ids]
    is_among = np.array([id in ids for id in columns.ids], bool)
    ranks: list[int] = np.flatnonzero(is_among[columns.a] & is_among[columns.b]).tolist()
    return ranks


def apply_marks(results: Results, file: MarksFile) -> Results:
    """Return the results with the marks' decision on each pair, case and student."""
    if not file.marks:
        return results
    decisions = Decisions(results, file)
    links = (link for placed in decisions.in_force for link in placed.links)
    ranks = _find_ranks_among(results.pairs, {student.id for link in links for student in link})
    decided = {
        rank: changed(pair, decision=decision)
        for rank, pair in zip(ranks, results.pairs.at(ranks), strict=True)
        if (decision := decisions.decide_pair(pair.a, pair.b).decision)
    }
    return replace(
        results,
        pairs=results.pairs.with_replaced(decided),
        cases=tuple(changed(case, decision=decisions.decide_case(case)) for case in results.cases),
        outcomes=decisions.outcomes(),
    )
