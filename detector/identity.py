"""Tell whether two submissions from different terms are by the same person."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from detector.intake import archives, kinds
from detector.intake.directory import fold
from detector.notebooks import JUPYTER
from detector.submissions import Person, Submission


def without_extension(id: str) -> str:
    """Only a known one, or the folders j.smith and j.doe would be one person."""
    if kinds.candidates(id) or id.lower().endswith(JUPYTER):
        return id.rpartition(".")[0] or id
    return archives.EXTENSION.sub("", id)


def bare(id: str) -> str:
    """An id without what depends on how the work was handed in."""
    return fold(without_extension(id))


def signs(work: Submission) -> set[str]:
    """What the submission's people go by, that no one else does."""
    given = (sign for person in work.people for sign in (person.number, person.email, person.login))
    return {bare(work.student or work.id), *map(fold, filter(None, given))}


def _name(person: Person) -> str:
    return " ".join(sorted(re.findall(r"[^\W_]+", fold(person.name))))


def _are_namesakes(ours: Person, theirs: Person) -> bool:
    pairs = ((ours.number, theirs.number), (ours.email, theirs.email), (ours.login, theirs.login))
    return any(x and y and fold(x) != fold(y) for x, y in pairs)


def _by_unique_name(works: Sequence[Submission]) -> dict[str, tuple[int, Person]]:
    named = [(n, person) for n, work in enumerate(works) for person in work.people if person.name]
    students = {(_name(person), works[n].student or works[n].id) for n, person in named}
    uses = Counter(name for name, _ in students)
    return {_name(person): (n, person) for n, person in named if uses[_name(person)] == 1}


def same_people(now: Sequence[Submission], then: Sequence[Submission]) -> Iterator[tuple[int, int]]:
    """Places in each list. A name decides only where no one shares it and nothing contradicts."""
    holders: dict[str, list[int]] = {}
    for number, work in enumerate(now):
        for sign in signs(work):
            holders.setdefault(sign, []).append(number)
    for number, work in enumerate(then):
        yield from ((ours, number) for sign in signs(work) for ours in holders.get(sign, ()))
    earlier = _by_unique_name(then)
    for name, (ours, person) in _by_unique_name(now).items():
        if name in earlier and not _are_namesakes(person, earlier[name][1]):
            yield ours, earlier[name][0]
