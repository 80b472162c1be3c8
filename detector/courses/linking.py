"""Who is who across assignments. In doubt two people stay apart, since a wrong link accuses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from detector.courses.findings import Unlinked
from detector.identity import without_extension
from detector.intake.directory import fold
from detector.results import COMPARED
from detector.review.scans import Scan, Work
from detector.submissions import Person

_NAMESAKE = "someone else has the same name"
_ALONE = "found in no other assignment"


@dataclass(frozen=True)
class Student:
    name: str
    works: Mapping[str, Sequence[str]]  # by assignment: the ids of their compared submissions


class _Entry(NamedTuple):
    """One person on one submission."""

    assignment: str
    id: str
    work: Work
    person: Person
    name: str  # as it is matched
    signs: Mapping[str, str]  # number, e-mail and login, as far as they are known


def _entries(scans: Mapping[str, Scan]) -> Iterator[_Entry]:
    for assignment, scan in scans.items():
        for id, work in scan.works.items():
            for person in () if work.term else work.people or [Person(work.name)]:
                given = {"number": person.number, "email": person.email, "login": person.login}
                signs = {kind: fold(sign) for kind, sign in given.items() if sign}
                name = person.name or (id if signs else without_extension(id))
                yield _Entry(assignment, id, work, person, fold(name.replace("_", " ")), signs)


def _by_signs(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    """Entries that a chain of equal signs ties together."""
    holders: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        for sign in entry.signs.items():
            holders[sign].append(place)
    for sign, places in list(holders.items()):
        named = {(entries[place].assignment, entries[place].person.name) for place in places}
        if len(named) > len({assignment for assignment, _ in named}):
            del holders[sign]  # a placeholder, or a team's address
    people, seen = [], set[int]()
    for first in range(len(entries)):
        if first in seen:
            continue
        seen.add(first)
        found = [first]
        for place in found:
            for sign in entries[place].signs.items():
                more = [other for other in holders.pop(sign, ()) if other not in seen]
                seen.update(more)
                found += more
        people.append([entries[place] for place in sorted(found)])
    return people


def _are_several(people: Iterable[Sequence[_Entry]]) -> bool:
    """Whether namesakes have different signs, or are in one assignment side by side."""
    signs, assignments = Counter[str](), set[tuple[str, object]]()
    for place, entries in enumerate(people):
        signs.update({kind for entry in entries for kind in entry.signs})
        for entry in entries:
            # A zip and the folder that it was unpacked to are a team, and are one person's.
            is_unnamed_team = entry.work.team and not entry.work.people
            assignments.add((entry.assignment, entry.work.team if is_unnamed_team else place))
    return max(signs.values(), default=0) > 1 or len(assignments) > len(dict(assignments))


def _best_named(entries: Sequence[_Entry]) -> _Entry:
    return next((entry for entry in entries if entry.person.name), entries[0])


def _people(entries: Sequence[_Entry]) -> Iterator[tuple[list[_Entry], bool]]:
    """Each person's entries, and whether someone else has their name."""
    by_name: defaultdict[str, list[list[_Entry]]] = defaultdict(list)
    for person in _by_signs(entries):
        by_name[_best_named(person).name].append(person)
    for namesakes in by_name.values():
        if _are_several(namesakes):
            yield from ((person, True) for person in namesakes)
        else:
            yield [entry for person in namesakes for entry in person], False


def _names(people: Sequence[Sequence[_Entry]], *, anonymized: bool) -> list[str]:
    """Each scan draws pseudonyms of its own, so a pseudonym needs its assignment."""
    firsts = list(map(_best_named, people))
    if anonymized:
        names = [f"{own[0].work.shown} of {own[0].assignment}" for own in people]
    else:
        names = [e.person.name or e.person.login or without_extension(e.id) for e in firsts]
    holders, seen = Counter(names), Counter[str]()
    for place, name in enumerate(names):
        if holders[name] > 1:
            seen[name] += 1
            sign = "" if anonymized else next(iter(firsts[place].signs.values()), "")
            names[place] = f"{name} ({sign or seen[name]})"
    return names


def link(scans: Mapping[str, Scan]) -> tuple[list[Student], tuple[Unlinked, ...]]:
    """The students who are in two assignments or more, by name, and everyone else."""
    anonymized = any(scan.pseudonyms for scan in scans.values())
    order = {name: place for place, name in enumerate(scans)}
    linked, unlinked = [], []
    for entries, has_namesake in _people(list(_entries(scans))):
        if len({entry.assignment for entry in entries}) > 1:
            linked.append(sorted(entries, key=lambda entry: order[entry.assignment]))
            continue
        reason = _NAMESAKE if has_namesake else _ALONE
        for entry in entries:
            name = "" if anonymized else entry.person.name
            unlinked.append(Unlinked(entry.assignment, entry.work.shown, name, reason))
    students = []
    for name, entries in zip(_names(linked, anonymized=anonymized), linked, strict=True):
        works: dict[str, list[str]] = {}
        for entry in entries:
            if entry.work.status == COMPARED:
                works.setdefault(entry.assignment, []).append(entry.id)
        students.append(Student(name, works))
    unlinked.sort(key=lambda row: (row.reason != _NAMESAKE, order[row.assignment], row.id))
    return sorted(students, key=lambda student: student.name), tuple(unlinked)
