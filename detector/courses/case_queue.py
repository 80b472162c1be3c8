"""A term's cases: the queue of small ones across assignments, and then its leaks and questions.

Students who are close more often than chance explains make a circle, and each circle is a case.
What is left of each assignment's small cases is a case too, and joins no one else: one chance match
would otherwise tie two rings together, and a few hundred would tie the whole class.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby

from detector.courses.findings import Meeting, Recurrence, TermCase, TermLink
from detector.courses.meetings import MeetingIndex, Sides, sort_sides
from detector.courses.students import Authors
from detector.model.cases import LARGEST_SMALL_CASE, Case, CaseKind, Fact
from detector.model.decisions import Decision
from detector.model.signatures import Signature
from detector.support.graphs import find_spanning_links, merge_overlapping

_Names = frozenset[str]
_GRAVE: tuple[Decision, ...] = ("confirmed", "disputed", "unsure")  # gravest first


class _LinkMaker:
    """Makes the links of one assignment, with their students' names and their facts."""

    def __init__(self, index: MeetingIndex, authors: Authors) -> None:
        self.index, self._authors = index, authors
        self._signatures = defaultdict[Sides, list[Signature]](list)
        for each in index.signatures:
            self._signatures[sort_sides(each.holder, each.owner)].append(each)
        self._identical = {
            sort_sides(a, b)
            for case in index.scan.cases
            for file in case.identical
            if not case.is_leak
            for (a, _), (b, _) in combinations(file.holders, 2)
        }
        self._drafts = {
            sort_sides(a, b)
            for case in index.scan.cases
            if Fact.DRAFT in case.facts
            for a, b in case.links
        }

    def name_members(self, ids: Iterable[str]) -> tuple[str, ...]:
        """Return the names of those works' students. Past and outside work keeps its id."""
        assignment = self.index.assignment
        names = (name for id in ids for name in self._authors.get((assignment, id), (id,)))
        return tuple(dict.fromkeys(names))

    def make_link(self, a: str, b: str) -> TermLink:
        """Return the link between two works, which is the same in whichever order they come."""
        sides = sort_sides(a, b)
        a, b = sorted(sides, key=lambda id: bool(self.index.scan.entries[id].submission.term))
        return TermLink(
            self.index.describe(a, b),
            self.name_members([a]),
            self.name_members([b]),
            tuple(self._signatures.get(sides, ())),
            is_identical=sides in self._identical,
            has_draft=sides in self._drafts,
        )

    def is_small(self, case: Case) -> bool:
        """Return whether a case flags so few students that it belongs in the queue."""
        return not case.is_question and len(self.name_members(case.members)) <= LARGEST_SMALL_CASE

    def list_small_cases(self) -> Iterator[list[TermLink]]:
        """Yield the links of each small case, and then each signed pair that is in none."""
        left = set(self.index.signed)
        for case in filter(self.is_small, self.index.scan.cases):
            members = set(case.members)
            signed = sorted(sides for sides in self.index.signed if members.issuperset(sides))
            left.difference_update(signed)
            yield [self.make_link(a, b) for a, b in (*case.links, *signed)]
        for a, b in sorted(left):
            yield [self.make_link(a, b)]


def _form_circles(pairs: Sequence[Recurrence]) -> list[_Names]:
    """Return the sets of students that the pairs tie together, none of them larger than a case.

    The pairs with the greatest lead join first, so a circle that would grow too large is cut at its
    weakest ties.
    """
    circle_of: dict[str, _Names] = {}
    for pair in sorted(pairs, key=lambda pair: -sum(meeting.lead for meeting in pair.meetings)):
        joined = frozenset((pair.a, pair.b)).union(
            circle_of.get(pair.a, ()), circle_of.get(pair.b, ())
        )
        if len(joined) <= LARGEST_SMALL_CASE:
            circle_of.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(circle_of.values()))


def _list_tied_sets(links: Iterable[TermLink]) -> list[_Names]:
    """Return the sets of members that those links tie together."""
    return [frozenset(names) for names in merge_overlapping(link.members for link in links)]


def _index_by_member(links: Iterable[TermLink]) -> defaultdict[str, set[TermLink]]:
    """Return each member's links, by name."""
    found = defaultdict[str, set[TermLink]](set)
    for link in links:
        for name in link.members:
            found[name].add(link)
    return found


def _find_links_tying(members: _Names, links_of: Mapping[str, set[TermLink]]) -> set[TermLink]:
    """Return the links among some members, in the assignments where those tie all of them."""
    among = defaultdict[str, set[TermLink]](set)
    for name in members:
        for link in links_of[name]:
            if members.issuperset(link.members):
                among[link.meeting.assignment].add(link)
    return {link for own in among.values() if _list_tied_sets(own) == [members] for link in own}


def _share_out_links(
    groups: Sequence[Sequence[TermLink]], circles: Sequence[_Names]
) -> dict[_Names, set[TermLink]]:
    """Return the links of each case of the queue, by its members.

    A circle takes the links within it. Each set that the rest of a group ties together is a case.
    """
    links_of = _index_by_member(link for group in groups for link in group)
    cases, taken = {}, set[TermLink]()
    for circle in circles:
        near = {link for name in circle for link in links_of[name]}
        cases[circle] = {
            link for link in near if circle.intersection(link.a) and circle.intersection(link.b)
        }
        # A teammate outside the circle must not vanish with the link.
        taken.update(link for link in near if circle.issuperset(link.members))
    rests = [[link for link in group if link not in taken] for group in groups]
    links_of = _index_by_member(link for rest in rests for link in rest)
    for rest in rests:
        for members in _list_tied_sets(rest):
            if members not in cases:
                cases[members] = _find_links_tying(members, links_of)
    return cases


def _drop_contained(cases: Mapping[_Names, set[TermLink]]) -> dict[_Names, set[TermLink]]:
    """Return the cases without any whose members and links are all in a larger one."""
    cases_with = defaultdict[TermLink, list[_Names]](list)
    for members, links in cases.items():
        for link in links:
            cases_with[link].append(members)
    return {
        members: links
        for members, links in cases.items()
        if not any(
            members < other and links <= cases[other] for other in cases_with[next(iter(links))]
        )
    }


def _rank_link(link: TermLink) -> tuple[object, ...]:
    """Return a key by which the links with the hardest facts and the greatest lead sort first."""
    meeting = link.meeting
    return not link.is_signed, meeting.standing != "flagged", -meeting.lead, meeting.a, meeting.b


def _choose_steps(links: Iterable[TermLink]) -> Iterator[TermLink]:
    """Yield the first links that tie each assignment's works together, and every signed one."""
    for _, group in groupby(links, lambda link: link.meeting.assignment):
        own = list(group)
        spanning = find_spanning_links((link.meeting.a, link.meeting.b) for link in own)
        yield from (link for place, link in enumerate(own) if place in spanning or link.is_signed)


def _combine_decisions(meetings: Collection[Meeting], shown: Collection[Meeting]) -> Decision:
    """Return the gravest decision on any pair; it is "dismissed" only if all `shown` pairs are."""
    found = {meeting.decision for meeting in meetings}
    if grave := [decision for decision in _GRAVE if decision in found]:
        return grave[0]
    return "dismissed" if {meeting.decision for meeting in shown} == {"dismissed"} else ""


def _list_facts(links: Sequence[TermLink], project_of: Mapping[str, str]) -> tuple[Fact, ...]:
    """Return the facts that some links show. Assignments of one project count as one."""
    projects = defaultdict[_Names, set[str]](set)
    for link in links:
        for a in link.a:
            for b in link.b:
                projects[frozenset((a, b))].add(project_of[link.meeting.assignment])
    relations = {link.meeting.relation for link in links}
    holds = {
        Fact.SIGNATURE: any(link.is_signed for link in links),
        Fact.IDENTICAL: any(link.is_identical for link in links),
        Fact.RECURS: any(len(own) > 1 for own in projects.values()),
        Fact.DRAFT: any(link.has_draft for link in links),
        Fact.PAST: "past" in relations,
        Fact.OUTSIDE: "outside" in relations,
    }
    return tuple(fact for fact in holds if holds[fact])


def _make_case(
    members: _Names, found: Iterable[TermLink], project_of: Mapping[str, str]
) -> TermCase:
    """Return an unnumbered case of the queue. `project_of` has the assignments in their order."""
    order = list(project_of)
    links = sorted(found, key=lambda link: (order.index(link.meeting.assignment), _rank_link(link)))
    meetings, steps = [link.meeting for link in links], tuple(_choose_steps(links))
    leads = Counter[_Names]()
    for link in links:
        leads.update({frozenset(link.members): link.meeting.lead})
    closest_first = sorted(links, key=lambda link: -leads[frozenset(link.members)])
    names = (name for link in closest_first for name in link.members if name in members)
    is_strong = any(meeting.strength == "strong" for meeting in meetings)
    return TermCase(
        number=0,
        kind=CaseKind.STRONG if is_strong else CaseKind.MODERATE,
        members=tuple(dict.fromkeys(names)),
        assignments=tuple(dict.fromkeys(meeting.assignment for meeting in meetings)),
        parts=tuple(dict.fromkeys(part for meeting in meetings for part in meeting.parts)),
        facts=_list_facts(links, project_of),
        decision=_combine_decisions(meetings, [step.meeting for step in steps]),
        links=tuple(links),
        steps=steps,
        lead=max(leads.values()),
    )


def _rank_case(case: TermCase) -> tuple[object, ...]:
    """Return a key by which strong cases sort first, then the hardest facts, then the lead."""
    return (
        case.kind is not CaseKind.STRONG,
        Fact.SIGNATURE not in case.facts,
        Fact.RECURS not in case.facts,
        Fact.IDENTICAL not in case.facts,
        -case.lead,
        case.members,
    )


def _list_leaks_and_questions(maker: _LinkMaker) -> Iterator[TermCase]:
    """Yield an assignment's cases that the queue does not take, unnumbered."""
    index = maker.index
    for case in index.scan.cases:
        if not maker.is_small(case):
            yield TermCase(
                number=0,
                kind=case.kind,
                members=maker.name_members(case.members),
                assignments=(index.assignment,),
                parts=case.parts,
                facts=case.facts,
                decision=index.case_decisions[case.number],
                number_in_report=case.number,
            )


def make_term_cases(
    classes: Mapping[str, MeetingIndex],
    authors: Authors,
    recurring: Sequence[Recurrence],
    chains: Sequence[Sequence[str]],
) -> tuple[tuple[TermCase, ...], tuple[TermCase, ...]]:
    """Return a term's queue, and its leaks and questions, numbered in that order.

    The assignments of each chain are milestones of one project.
    """
    makers = {name: _LinkMaker(index, authors) for name, index in classes.items()}
    groups = [links for maker in makers.values() for links in maker.list_small_cases()]
    beyond_chance = [pair for pair in recurring if pair.beyond_chance]
    for pair in beyond_chance:
        close = [meeting for meeting in pair.meetings if meeting.score is not None]
        groups += [[makers[m.assignment].make_link(m.a, m.b)] for m in close]
    project_of = {name: name for name in classes}
    project_of.update({name: chain[0] for chain in chains for name in chain})

    links = _drop_contained(_share_out_links(groups, _form_circles(beyond_chance)))
    queue = [_make_case(members, own, project_of) for members, own in links.items()]
    queue.sort(key=_rank_case)
    others = [case for maker in makers.values() for case in _list_leaks_and_questions(maker)]
    numbered = [replace(case, number=n) for n, case in enumerate([*queue, *others], 1)]
    return tuple(numbered[: len(queue)]), tuple(numbered[len(queue) :])
