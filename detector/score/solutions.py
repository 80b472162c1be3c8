"""Gather the flagged pairs of one part into shared solutions, each of which makes a case.

Two sets of works join only if most of the pairs between them stand out too. So no one is a member
by a chain of weak links, and a work that matches everyone joins no one to anyone else.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from detector.model.cases import LARGEST_SMALL_CASE
from detector.score.comparison import NEAR
from detector.score.judge import JudgedPairs, PairJudge
from detector.support.arrays import Floats, Ints, Mask

_ASKED_OF_EACH = 5  # members, the earliest to join; a large set is known by those

Link = tuple[int, int]  # a flagged pair of works, the lesser first


@dataclass(frozen=True)
class Solution:
    members: tuple[int, ...]  # the one that is closest to the others first
    parts: tuple[str, ...]  # empty if the assignment is one part
    links: tuple[Link, ...]  # the flagged pairs that show it, best first

    @property
    def is_leak(self) -> bool:
        """Whether it has too many members to be read pair by pair."""
        return len(self.members) > LARGEST_SMALL_CASE


def _join_sets(links: list[Link], stand_out: Callable[[Ints, Ints], Mask]) -> dict[int, list[int]]:
    """Return each linked work's set, after joining sets along links that come best first."""
    set_of = {work: [work] for link in links for work in link}
    is_linked, refused = set(links), set[tuple[int, ...]]()
    for a, b in links:
        small, large = sorted((set_of[a], set_of[b]), key=len)
        state = small[0], len(small), large[0], len(large)
        if small is large or state in refused:
            continue
        between = product(small[:_ASKED_OF_EACH], large[:_ASKED_OF_EACH])
        pairs = [(min(pair), max(pair)) for pair in between]
        unknown = [pair for pair in pairs if pair not in is_linked]
        ties = len(pairs) - len(unknown)
        if 2 * ties <= len(pairs):
            ties += int(stand_out(*np.array(unknown).T).sum())
        if 2 * ties > len(pairs):
            large.extend(small)
            set_of.update(dict.fromkeys(small, large))
        else:
            refused.add(state)
    return set_of


def _split_into_solutions(
    links: list[Link], stand_out: Callable[[Ints, Ints], Mask]
) -> Iterator[list[Link]]:
    """Yield the links of each solution. Two solutions that touch add their best link as a third."""
    set_of = _join_sets(links, stand_out)
    between = defaultdict[frozenset[int], list[Link]](list)
    for a, b in links:
        between[frozenset((set_of[a][0], set_of[b][0]))].append((a, b))
    for sets, own in between.items():
        yield own if len(sets) == 1 else own[:1]


def _describe_solution(links: list[Link], score: dict[Link, float]) -> tuple[list[int], list[Link]]:
    """Return a solution's members, the most central first, and the links to show for it.

    Those are all links of a small case. A large one has one for each member: to the central work
    if they are flagged together, and else the member's best.
    """
    pull = defaultdict[int, float](float)
    for link in links:
        for work in link:
            pull[work] += score[link]
    members = sorted(pull, key=lambda work: (-round(pull[work], 6), work))
    if len(members) <= LARGEST_SMALL_CASE:
        return members, links
    best: dict[int, Link] = {}
    for link in sorted(links, key=lambda link: members[0] not in link):
        for work in link:
            best.setdefault(work, link)
    return members, sorted(set(best.values()), key=lambda link: (-score[link], link))


def find_solutions(judge: PairJudge, pairs: JudgedPairs) -> list[Solution]:
    """Return the solutions that the flagged ones of some sorted pairs share.

    Parts in which the same works share one make a single solution.
    """
    flagged = pairs[pairs.flagged]
    links = list(zip(flagged.a.tolist(), flagged.b.tolist(), strict=True))
    parts: list[tuple[str, int | None, Mask, Floats]] = [
        (part.name, number, flagged.part_flagged[:, number], flagged.part_score[:, number])
        for number, part in enumerate(judge.parts)
    ]
    parts.append(("", None, np.array(~flagged.part_flagged.any(axis=1)), flagged.score))

    solutions: dict[frozenset[int], Solution] = {}
    for name, number, is_in_part, scores in parts:

        def stand_out(a: Ints, b: Ints, number: int | None = number) -> Mask:
            judged = judge.judge(a, b) if number is None else judge.parts[number].measure(a, b)
            return (judged.reach >= NEAR) | ~judge.roster.may_flag(a, b)

        score = {links[at]: float(scores[at]) for at in np.flatnonzero(is_in_part).tolist()}
        best_first = sorted(score, key=lambda link: -score[link])
        for own in _split_into_solutions(best_first, stand_out):
            members, shown = _describe_solution(own, score)
            earlier = solutions.get(frozenset(members), Solution(tuple(members), (), ()))
            solutions[frozenset(members)] = Solution(
                earlier.members,
                tuple(filter(None, (*earlier.parts, name))),
                tuple(dict.fromkeys((*earlier.links, *shown))),
            )
    return list(solutions.values())
