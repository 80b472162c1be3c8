"""From a panel to a class's ranked, flagged and grouped pairs."""

from dataclasses import dataclass

import numpy as np

from detector.score import candidates
from detector.score.candidates import pairs_within, unordered
from detector.score.groups import NO_GROUP, group
from detector.score.listing import listed_and_examined, nearest_of
from detector.score.panel import Judged, Panel
from detector.score.roster import Roster
from detector.score.sources import sources_of
from detector.support.arrays import Ints, distinct, find_sorted, join_ranges

_NEARLY = 0.75  # of what the flag needs: works that reach it are searched more closely
_PAIRS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Ranking:
    pairs: Judged  # best first
    main: Ints  # ranks of the pairs that are listed even without `all_pairs`
    examined: Ints  # ranks of the pairs that get evidence and a page
    group: Ints  # by submission
    nearest: Judged  # each submission, as side a, with its best few matches; sorted by a, then rank


class _Search:
    """The pairs that have been judged so far. Each is known by one number, its key."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._known: Ints = np.zeros(0, np.int64)
        self.pairs = panel.judge(self._known, self._known)

    def unseen(self, keys: Ints) -> Judged:
        """Of those not judged yet, the ones that share anything and have a current side."""
        keys, is_past = distinct(keys), self._panel.roster.is_past
        keys = keys[~find_sorted(self._known, keys)[1]]
        self._known = np.sort(np.append(self._known, keys))
        a, b = np.divmod(keys, self._panel.size)
        wanted = np.flatnonzero(~(is_past[a] & is_past[b]))
        parts = np.array_split(wanted, len(wanted) // _PAIRS_AT_ONCE + 1)
        pairs = Judged.joined([self._panel.judge(a[part], b[part]) for part in parts])
        return pairs[pairs.score > 0]

    def add(self, *keys: Ints) -> None:
        pairs = Judged.joined([self.pairs, self.unseen(np.concatenate(keys))])
        self.pairs = pairs[np.lexsort((-pairs.rare_tokens, -pairs.score))]


def _once_for_outside_work(pairs: Judged, roster: Roster) -> Judged:
    """A work is flagged with only the closest of one source's samples, in each set of parts."""
    reason, seen = pairs.reason.copy(), set()
    is_outside = roster.is_outside[pairs.a] | roster.is_outside[pairs.b]
    for rank in np.flatnonzero(is_outside & (reason > 0)).tolist():
        work, sample = sorted((pairs.a[rank], pairs.b[rank]), key=roster.is_outside.__getitem__)
        key = work, roster.term[sample], pairs.part_flagged[rank].tobytes()
        reason[rank] *= key not in seen
        seen.add(key)
    return pairs[(reason > 0) | (pairs.reason == 0)]


def _groups(pairs: Judged, panel: Panel) -> Ints:
    flagged, family = pairs[pairs.reason > 0], panel.main.scorer.families.of
    return group(panel.size, flagged.a, flagged.b, family[flagged.a] == family[flagged.b])


def _current(pairs: Judged, roster: Roster) -> Ints:
    members = distinct(np.append(pairs.a, pairs.b))
    return members.compress(~roster.is_past[members])


def _every_pair(size: int) -> Ints:
    rows = np.arange(size)
    return join_ranges(rows * size + rows + 1, size - 1 - rows)


def rank(panel: Panel, *, all_pairs: bool) -> Ranking:
    size, roster, search = panel.size, panel.roster, _Search(panel)
    current = np.flatnonzero(~roster.is_past)
    search.add(*(candidates.first(own.scorer, current, own.languages) for own in panel.contests))
    near = _current(search.pairs[search.pairs.reach >= _NEARLY], roster)
    search.add(*(candidates.further(contest.scorer, near) for contest in panel.contests))

    label = _groups(_once_for_outside_work(search.pairs, roster), panel)
    flagged = _current(search.pairs[search.pairs.reason > 0], roster)
    patchworks = unordered(size, sources_of(panel.index, flagged))
    search.add(unordered(size, pairs_within(label, np.flatnonzero(label != NO_GROUP))), patchworks)
    label = _groups(_once_for_outside_work(search.pairs, roster), panel)
    pairs = _once_for_outside_work(search.pairs.in_groups(label), roster)

    is_source = find_sorted(patchworks, pairs.a * size + pairs.b)[1]
    listed, examined = listed_and_examined(pairs, label, is_source, panel)
    nearest, order = nearest_of(pairs), np.flatnonzero(listed)
    if all_pairs:
        # Listing more must change no one's standing, so a flag outside the groups is not raised.
        more = search.unseen(_every_pair(size))
        is_open = (label[more.a] == label[more.b]) & (label[more.a] != NO_GROUP)
        is_open &= ~(roster.is_outside[more.a] | roster.is_outside[more.b])
        pairs = Judged.joined([pairs, more.in_groups(label).flagged_only_where(is_open)])
        listed, examined = (np.pad(mask, (0, len(is_open))) for mask in (listed, examined))
        order = np.argsort(-pairs.score, kind="stable")
    ranks = np.flatnonzero(listed[order]), np.flatnonzero(examined[order])
    return Ranking(pairs[order], *ranks, label, nearest)
