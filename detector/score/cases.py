"""Make a class's shared solutions and questions into cases, in the order in which to read them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from detector.model.cases import Case, CaseKind, Fact, IdenticalFile
from detector.model.pairs import Pair
from detector.score.cohort import Cohort
from detector.score.identical_files import SharedFile
from detector.score.questions import Question
from detector.score.solutions import Solution

_MOST_OTHERS = 2  # outside the case; a file that more have says little of these students


def _list_identical_files(
    members: Sequence[int], files_of: Mapping[int, list[SharedFile]], ids: Sequence[str]
) -> Iterator[IdenticalFile]:
    """Yield the files that several of a case's members have, and few others."""
    inside = set(members)
    for file in {id(file): file for work in members for file in files_of.get(work, ())}.values():
        holders = sorted((ids[work], n) for work, n in file.holders.items() if work in inside)
        if len(holders) >= 2 and (others := len(file.holders) - len(holders)) <= _MOST_OTHERS:
            yield IdenticalFile(tuple(holders), others)


def _list_facts(links: Sequence[Pair], identical: Sequence[IdenticalFile]) -> tuple[Fact, ...]:
    """Return the facts that a case's links and identical files show."""
    relations = {pair.relation for pair in links}
    holds = {
        Fact.IDENTICAL: bool(identical),
        Fact.DRAFT: any(pair.versions for pair in links),
        Fact.PAST: "past" in relations,
        Fact.OUTSIDE: "outside" in relations,
    }
    return tuple(fact for fact in holds if holds[fact])


def number_cases(cases: Iterable[Case]) -> tuple[Case, ...]:
    """Return the cases numbered in reading order: by kind, then hardest facts, then lead.

    Questions go by size, since the largest bears on most students.
    """

    def find_place(case: Case) -> tuple[object, ...]:
        weight = len(case.members) if case.is_question else case.lead
        lacks = Fact.SIGNATURE not in case.facts, Fact.IDENTICAL not in case.facts
        return list(CaseKind).index(case.kind), *lacks, -weight, sorted(case.members), case.parts

    ordered = sorted(cases, key=find_place)
    return tuple(replace(case, number=number) for number, case in enumerate(ordered, 1))


def make_cases(
    cohort: Cohort,
    solutions: Sequence[Solution],
    questions: Sequence[Question],
    pairs: Iterable[Pair],
    shared_files: Sequence[SharedFile],
) -> tuple[Case, ...]:
    """Return a numbered case for each solution and question. `pairs` include all their links."""
    ids = [member.id for member in cohort.members]
    pair_of = {frozenset((pair.a, pair.b)): pair for pair in pairs if pair.flagged}
    files_of = defaultdict[int, list[SharedFile]](list)
    for file in shared_files:
        for work in file.holders:
            files_of[work].append(file)

    cases = []
    for solution in solutions:
        links = [pair_of[frozenset((ids[a], ids[b]))] for a, b in solution.links]
        identical = tuple(_list_identical_files(solution.members, files_of, ids))
        is_strong = any(pair.strength == "strong" for pair in links)
        cases.append(
            Case(
                number=0,
                kind=CaseKind.STRONG if is_strong else CaseKind.MODERATE,
                members=tuple(ids[work] for work in solution.members),
                parts=solution.parts,
                links=tuple((pair.a, pair.b) for pair in links),
                score=max(pair.score for pair in links),
                lead=max(pair.lead for pair in links),
                facts=_list_facts(links, identical),
                identical=identical,
            )
        )
    for question in questions:
        members = tuple(ids[work] for work in question.holders)
        cases.append(Case(0, CaseKind.QUESTION, members, question.parts, shared=question.text))
    return number_cases(cases)
