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

from detector.courses.findings import Meeting, Recurrence
from detector.courses.meetings import Close, MeetingIndex
from detector.courses.students import LinkedStudent, map_authors
from detector.support.arrays import Floats

_Found = dict[str, tuple[str, str, Close]]  # by assignment: two submissions, and how close


def _find_close_students(
    students: Sequence[LinkedStudent], classes: Mapping[str, MeetingIndex]
) -> dict[tuple[str, str], _Found]:
    """Return where each two students are close, by their sorted names."""
    authors = map_authors(students)
    found: defaultdict[tuple[str, str], _Found] = defaultdict(dict)
    for name, meetings in classes.items():
        closeness = meetings.closeness
        # Someone with two submissions is judged by the closer, which comes last.
        for (a, b), close in sorted(closeness.pairs.items(), key=lambda row: row[1].surprise):
            for x, y in product(authors.get((name, a), ()), authors.get((name, b), ())):
                if x != y:
                    found[min(x, y), max(x, y)][name] = (a, b, close) if x < y else (b, a, close)
    return found


def _find_meeting(
    meetings: MeetingIndex, a: LinkedStudent, b: LinkedStudent, found: _Found
) -> Meeting:
    """Return how two students stand in one assignment, by their closest works if any are close."""
    name, entries = meetings.assignment, meetings.scan.entries
    teams = [{entries[id].submission.team or id for id in side.works[name]} for side in (a, b)]
    x, y, _ = found.get(name, (a.works[name][0], b.works[name][0], None))
    if teams[0] & teams[1]:
        return Meeting(name, x, y, "partners", None)
    return meetings.describe(x, y)


def _bound_highest(distributions: Sequence[Floats]) -> Floats:
    """Return a distribution that bounds that of the highest of several random surprises.

    It is their tails added up, which holds however they depend on each other.
    """
    size = max(map(len, distributions))
    tails = sum(np.pad(each, (0, size - len(each)))[::-1].cumsum() for each in distributions)
    return np.diff(np.minimum(tails, 1), prepend=0)[::-1]


def find_recurrences(
    classes: Mapping[str, MeetingIndex],
    students: Sequence[LinkedStudent],
    chains: Sequence[Sequence[str]] = (),
) -> tuple[Recurrence, ...]:
    """Return the pairs of students that chance does not explain, and those flagged twice anyway.

    The assignments of a chain build on each other, and count as one: by the pair's closest.
    """
    first_of = {name: chain[0] for chain in chains for name in chain}

    def group_milestones(names: Iterable[str]) -> tuple[tuple[str, ...], ...]:
        """Return the assignments in groups, of which each is one chain or one assignment."""
        joined = defaultdict[str, list[str]](list)
        for name in names:
            joined[first_of.get(name, name)].append(name)
        return tuple(map(tuple, joined.values()))

    @cache
    def convolve_surprises(counted: tuple[tuple[str, ...], ...]) -> Floats:
        """Return the distribution of a random pair's total surprise in those groups."""
        each = (_bound_highest([classes[n].closeness.by_chance for n in own]) for own in counted)
        return reduce(np.convolve, each, np.ones(1))

    listed, by_name = [], {student.name: student for student in students}
    for (x, y), found in _find_close_students(students, classes).items():
        if len(found) < 2:
            continue
        a, b = by_name[x], by_name[y]
        both = (name for name in classes if name in a.works and name in b.works)
        meetings = tuple(_find_meeting(classes[name], a, b, found) for name in both)
        counted = group_milestones(m.assignment for m in meetings if m.standing != "partners")
        close = group_milestones(m.assignment for m in meetings if m.score is not None)
        flagged = group_milestones(m.assignment for m in meetings if m.standing == "flagged")
        surprise = sum(max(found[name][2].surprise for name in own) for own in close)
        chance = comb(len(students), 2) * float(convolve_surprises(counted)[surprise:].sum())
        pair = Recurrence(a.name, b.name, min(chance, 1.0), meetings)
        if (pair.beyond_chance and len(close) >= 2) or len(flagged) >= 2:
            listed.append(pair)
    return tuple(sorted(listed, key=lambda pair: (pair.chance, -pair.flagged, pair.a, pair.b)))
