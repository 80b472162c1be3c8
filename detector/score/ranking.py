"""Search a class for its closest pairs, and choose which of them are listed and get a page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from detector.score.candidates import (
    encode_pairs,
    pair_within_groups,
    propose_further_matches,
    propose_matches,
)
from detector.score.judge import JudgedPairs, PairJudge
from detector.score.listing import choose_listed_pairs, find_nearest
from detector.score.roster import Roster
from detector.score.solutions import Solution, find_solutions
from detector.support.arrays import Ints, distinct, find_sorted, join_ranges
from detector.support.graphs import label_components

_PAIRS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Ranking:
    pairs: JudgedPairs  # best first
    main: Ints  # ranks of the pairs that are listed even without `all_pairs`
    examined: Ints  # ranks of the pairs that get evidence and a page
    solutions: Sequence[Solution]
    nearest: JudgedPairs  # each work, as side a, with its best few matches; sorted by a, then rank


class _Search:
    """The pairs that have been judged so far, best first."""

    def __init__(self, judge: PairJudge) -> None:
        self._judge = judge
        self._known: Ints = np.zeros(0, np.int64)
        self.pairs = judge.judge(self._known, self._known)

    def judge_new(self, encoded: Ints) -> JudgedPairs:
        """Return those pairs that were not judged yet, share anything and have a current side."""
        encoded, is_past = distinct(encoded), self._judge.roster.is_past
        encoded = encoded[~find_sorted(self._known, encoded)[1]]
        self._known = np.sort(np.append(self._known, encoded))
        a, b = np.divmod(encoded, self._judge.size)
        wanted = np.flatnonzero(~(is_past[a] & is_past[b]))
        batches = np.array_split(wanted, len(wanted) // _PAIRS_AT_ONCE + 1)
        pairs = JudgedPairs.concatenate([self._judge.judge(a[at], b[at]) for at in batches])
        return pairs[pairs.score > 0]

    def add(self, *encoded: Ints) -> None:
        """Judge some encoded pairs, and sort them in among the others."""
        pairs = JudgedPairs.concatenate([self.pairs, self.judge_new(np.concatenate(encoded))])
        self.pairs = pairs[np.lexsort((-pairs.points, -pairs.score))]


def _drop_repeated_outside_flags(pairs: JudgedPairs, roster: Roster) -> JudgedPairs:
    """Return the sorted pairs with one flag for each work, outside source and set of parts."""
    is_kept, seen = np.ones(len(pairs.a), bool), set()
    is_outside = roster.is_outside[pairs.a] | roster.is_outside[pairs.b]
    for rank in np.flatnonzero(is_outside & pairs.flagged).tolist():
        work, sample = sorted((pairs.a[rank], pairs.b[rank]), key=roster.is_outside.__getitem__)
        key = work, roster.term[sample], pairs.part_flagged[rank].tobytes()
        is_kept[rank] = key not in seen
        seen.add(key)
    return pairs[is_kept]


def _list_current_works(pairs: JudgedPairs, roster: Roster) -> Ints:
    """Return the current works that are in any of the pairs."""
    members = distinct(np.append(pairs.a, pairs.b))
    return members.compress(~roster.is_past[members])


def label_by_flags(pairs: JudgedPairs, size: int) -> Ints:
    """Return, for each work, a label that it shares with all that a chain of flags leads to."""
    return label_components(size, pairs.a[pairs.flagged], pairs.b[pairs.flagged])


def _encode_every_pair(size: int) -> Ints:
    """Return every pair of so many works, each as one number."""
    rows = np.arange(size)
    return join_ranges(rows * size + rows + 1, size - 1 - rows)


def rank_pairs(judge: PairJudge, *, all_pairs: bool) -> Ranking:
    """Return the class's closest pairs, best first, and the solutions that flagged ones share."""
    size, roster, search = judge.size, judge.roster, _Search(judge)
    current = np.flatnonzero(~roster.is_past)
    search.add(*(propose_matches(own.scorer, current, own.languages) for own in judge.comparisons))
    further = []
    for number, comparison in enumerate(judge.comparisons):
        stands_out = (search.pairs.reach > 0) & (search.pairs.decisive == number)
        works = _list_current_works(search.pairs[stands_out], roster)
        further.append(propose_further_matches(comparison.scorer, works))
    search.add(judge.identical, judge.flagged_by_drafts, *further)
    label = label_by_flags(search.pairs, size)
    search.add(encode_pairs(size, pair_within_groups(label, np.arange(size))))

    pairs = _drop_repeated_outside_flags(search.pairs, roster)
    solutions = find_solutions(judge, pairs)
    listed, examined = choose_listed_pairs(pairs, solutions, roster)
    nearest, order = find_nearest(pairs), np.flatnonzero(listed)
    if all_pairs:
        # Listing more must change no one's standing, so it flags only those that flags tie already.
        more = search.judge_new(_encode_every_pair(size))
        is_tied = label[more.a] == label[more.b]
        is_tied &= ~(roster.is_outside[more.a] | roster.is_outside[more.b])
        pairs = JudgedPairs.concatenate([pairs, more.keep_flags(is_tied)])
        listed, examined = (np.pad(mask, (0, len(is_tied))) for mask in (listed, examined))
        order = np.argsort(-pairs.score, kind="stable")
    main, with_pages = np.flatnonzero(listed[order]), np.flatnonzero(examined[order])
    return Ranking(pairs[order], main, with_pages, solutions, nearest)
