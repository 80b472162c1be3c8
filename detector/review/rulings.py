"""The rule by which several marks on one thing come to one decision.

scripts/decisions.js has it too. One table of examples, in test_review_rule.py, holds both.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from detector.model.decisions import Decision
from detector.review.mark_placement import PlacedMark

_OPEN_FIRST: tuple[Decision, ...] = ("confirmed", "disputed", "unsure", "", "dismissed")


class Outdated(StrEnum):
    """Why a mark may no longer hold."""

    WORK_CHANGED = "work changed"
    CASE_CHANGED = "case changed"


class Ruling(NamedTuple):
    """What the marks on one thing come to."""

    decision: Decision
    caution: Outdated | None
    marks: list[PlacedMark]  # those that the decision rests on
    parts: tuple[str, ...] = ()  # in which it holds


def weigh_marks(cautions: Mapping[PlacedMark, Outdated | None]) -> Ruling:
    """Return what some marks on one thing come to. They come oldest first, each with its caution.

    Settlements overrule other marks. Each reviewer has one voice, and voices that differ are a
    dispute. An outdated dismissal lapses.
    """
    marks = [placed for placed in cautions if placed.mark.decision]
    standing = [m for m in marks if not (cautions[m] and m.mark.decision == "dismissed")]
    if not standing:
        return Ruling("", cautions[marks[-1]] if marks else None, marks)
    heard = [placed for placed in standing if placed.mark.settles] or standing
    # A reviewer's voice is a mark that is up to date, then one on this alone, then the latest.
    by_weight = sorted(heard, key=lambda placed: (not cautions[placed], placed.is_narrow))
    voices = list({placed.author: placed for placed in by_weight}.values())
    decisions: set[Decision] = {placed.mark.decision for placed in voices}
    caution = cautions[voices[-1]] if all(cautions[placed] for placed in voices) else None
    return Ruling(decisions.pop() if len(decisions) == 1 else "disputed", caution, voices)


def combine_rulings(rulings: Sequence[Ruling]) -> Ruling:
    """Return the gravest of the rulings on a thing's pieces; it is dismissed only if all are."""
    found = {each.decision for each in rulings}
    decision: Decision = next((each for each in _OPEN_FIRST if each in found), "")
    agreeing = [each for each in rulings if each.decision == decision]
    return Ruling(
        decision=decision,
        caution=next((each.caution for each in agreeing if each.caution), None),
        marks=[placed for each in agreeing for placed in each.marks],
        parts=drop_repeats(part for each in agreeing for part in each.parts),
    )


def drop_repeats(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the texts in their order, each once."""
    return tuple(dict.fromkeys(texts))
