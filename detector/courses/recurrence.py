"""How unlikely it is that the same two students are close again and again.

Were students dealt to each assignment's works at random, a pair's surprise there would be that of
a random pair. Its total then has the convolution of the assignments' distributions. So this is a
permutation test, computed exactly, with Bonferroni's correction for the number of pairs.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from itertools import product
from math import comb

import numpy as np

from detector.courses.closeness import Close
from detector.courses.findings import Meeting, Recurrence, RecurringGroup
from detector.courses.linking import LinkedStudent, authorship
from detector.courses.meetings import Meetings
from detector.support.arrays import Floats
from detector.support.graphs import merge_overlapping

_Found = dict[str, tuple[str, str, Close]]  # by assignment: two submissions, and how close


def _close_students(
    students: Sequence[LinkedStudent], classes: Mapping[str, Meetings]
) -> dict[tuple[int, int], _Found]:
    authors = authorship(students)
    found: defaultdict[tuple[int, int], _Found] = defaultdict(dict)
    for name, meetings in classes.items():
        closeness = meetings.closeness
        # Someone with two submissions is judged by the closer, which comes last.
        for (a, b), close in sorted(closeness.pairs.items(), key=lambda row: row[1].surprise):
            for x, y in product(authors[name, a], authors[name, b]):
                if x != y:
                    found[min(x, y), max(x, y)][name] = (a, b, close) if x < y else (b, a, close)
    return found


def _meeting(meetings: Meetings, a: LinkedStudent, b: LinkedStudent, found: _Found) -> Meeting:
    name, entries = meetings.assignment, meetings.scan.entries
    teams = [{entries[id].submission.team or id for id in side.works[name]} for side in (a, b)]
    x, y, _ = found.get(name, (a.works[name][0], b.works[name][0], None))
    if teams[0] & teams[1]:
        return Meeting(name, x, y, "partners", None)
    return meetings.between(x, y)


def _of_the_highest(distributions: Sequence[Floats]) -> Floats:
    """A bound that holds however they depend on each other: the tails, added up."""
    size = max(map(len, distributions))
    tails = sum(np.pad(each, (0, size - len(each)))[::-1].cumsum() for each in distributions)
    return np.diff(np.minimum(tails, 1), prepend=0)[::-1]


def recurrences(
    classes: Mapping[str, Meetings],
    students: Sequence[LinkedStudent],
    chains: Sequence[Sequence[str]] = (),
) -> tuple[Recurrence, ...]:
    """The pairs that chance does not explain, and those that were flagged twice anyway.

    The assignments of a chain build on each other, and count as one: by the pair's closest.
    """
    first_of = {name: chain[0] for chain in chains for name in chain}

    def occasions(names: Iterable[str]) -> tuple[tuple[str, ...], ...]:
        joined = defaultdict[str, list[str]](list)
        for name in names:
            joined[first_of.get(name, name)].append(name)
        return tuple(map(tuple, joined.values()))

    @cache
    def totals(counted: tuple[tuple[str, ...], ...]) -> Floats:
        each = (_of_the_highest([classes[n].closeness.by_chance for n in own]) for own in counted)
        return reduce(np.convolve, each, np.ones(1))

    listed = []
    for (x, y), found in _close_students(students, classes).items():
        if len(found) < 2:
            continue
        a, b = students[x], students[y]
        both = (name for name in classes if name in a.works and name in b.works)
        meetings = tuple(_meeting(classes[name], a, b, found) for name in both)
        counted = occasions(m.assignment for m in meetings if m.standing != "partners")
        close = occasions(m.assignment for m in meetings if m.score is not None)
        flagged = occasions(m.assignment for m in meetings if m.standing == "flagged")
        surprise = sum(max(found[name][2].surprise for name in own) for own in close)
        chance = comb(len(students), 2) * float(totals(counted)[surprise:].sum())
        pair = Recurrence(a.name, b.name, min(chance, 1.0), meetings)
        if (pair.beyond_chance and len(close) >= 2) or len(flagged) >= 2:
            listed.append(pair)
    return tuple(sorted(listed, key=lambda pair: (pair.chance, -pair.flagged, pair.a, pair.b)))


def recurring_groups(pairs: Sequence[Recurrence]) -> tuple[RecurringGroup, ...]:
    """In the order of their best pairs."""
    circles = merge_overlapping([pair.a, pair.b] for pair in pairs)
    circle_of = {name: number for number, circle in enumerate(circles) for name in circle}
    within = defaultdict[int, list[Recurrence]](list)
    for pair in pairs:
        within[circle_of[pair.a]].append(pair)
    return tuple(
        RecurringGroup(number, tuple(sorted(circles[circle])), tuple(own))
        for number, (circle, own) in enumerate(within.items(), 1)
    )
