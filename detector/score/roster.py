"""What bears on a pair other than its code: teams, terms and repeating students."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detector.fingerprint.given.common import SMALLEST_CLASS
from detector.intake.identity import match_across_terms
from detector.model.submissions import Submission
from detector.support.arrays import Ints, Mask, distinct, find_sorted

__all__ = ["SMALLEST_CLASS", "Roster", "roster_of"]


@dataclass(frozen=True)
class Roster:
    team: Ints  # by submission: one submission that stands for its permitted partners
    term: Ints  # by submission: 0 for current work
    is_outside: Mask
    repeats: tuple[Ints, Ints]  # current and past submissions that are by one person
    drafts_owners: tuple[int, ...] = ()  # if the last rows are drafts: whose each one is

    @cached_property
    def owner(self) -> Ints:
        """By row: the final work to which it belongs, which is itself unless it is a draft."""
        finals = len(self.team) - len(self.drafts_owners)
        return np.array([*range(finals), *self.drafts_owners], np.int64)

    @cached_property
    def is_draft(self) -> Mask:
        """Which rows are another version of someone's work, or files that were set aside."""
        is_draft: Mask = self.owner != np.arange(len(self.team))
        return is_draft

    def with_drafts(self, owners: Sequence[int]) -> "Roster":
        """Return the roster with a row more for each of `owners`, in that one's team and term."""
        rows = np.array([*range(len(self.team)), *owners], np.int64)
        return Roster(
            self.team[rows], self.term[rows], self.is_outside[rows], self.repeats, tuple(owners)
        )

    @cached_property
    def is_past(self) -> Mask:
        return self.term > 0

    def _key(self, a: Ints, b: Ints) -> Ints:
        a, b = self.team[a], self.team[b]
        keys: Ints = np.minimum(a, b) * len(self.team) + np.maximum(a, b)
        return keys

    def permits(self, a: Ints, b: Ints) -> Mask:
        """Which pairs may be alike: partners, and a team with a member's own past work."""
        is_own = find_sorted(distinct(self._key(*self.repeats)), self._key(a, b))[1]
        permitted: Mask = is_own | (self.team[a] == self.team[b])
        return permitted

    def may_flag(self, a: Ints, b: Ints) -> Mask:
        """Return which pairs can be flagged: those with current work that may not be alike."""
        is_open: Mask = ~(self.permits(a, b) | (self.is_past[a] & self.is_past[b]))
        return is_open

    @cached_property
    def peers(self) -> Mask:
        """The submissions that show what is typical: the current class, if it is big enough."""
        is_enough = np.count_nonzero(~self.is_past & ~self.is_draft) >= SMALLEST_CLASS
        return (~self.is_past if is_enough else ~self.is_outside) & ~self.is_draft


def roster_of(members: Sequence[Submission]) -> Roster:
    teams: dict[tuple[str, str] | int, int] = {}
    team = [
        teams.setdefault((work.term, work.team) if work.team else number, number)
        for number, work in enumerate(members)
    ]
    terms = {"": 0}
    term = np.array([terms.setdefault(work.term, len(terms)) for work in members], np.int64)
    repeats = match_across_terms(members).repeats if len(terms) > 1 else []
    now, then = np.array(repeats, np.int64).reshape(-1, 2).T
    return Roster(
        np.array(team, np.int64),
        term,
        np.array([work.is_outside for work in members], bool),
        (now, then),
    )
