"""A course's students, and the submissions of each."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from detector.courses.findings import Unlinked
from detector.intake.identity import Author, group_by_person, list_authors, pick_best_named
from detector.model.results import Results
from detector.model.submissions import Person
from detector.review.pseudonyms import map_to_real_ids, read_key_of, reveal

_NAMESAKE = "someone else has the same name"
_ALONE = "found in no other assignment"

_ShownIds = Mapping[tuple[str, str], str]  # by assignment and real id: the id in its report


@dataclass(frozen=True)
class LinkedStudent:
    name: str
    person: Person
    handed_in: Sequence[tuple[str, str]]  # assignment and id, in the course's order
    works: Mapping[str, Sequence[str]]  # by assignment: the ids of their compared submissions

    @property
    def is_linked(self) -> bool:
        return len(dict(self.handed_in)) > 1


def _names(
    people: Sequence[Sequence[Author]], scans: Mapping[str, Results], shown: _ShownIds
) -> list[str]:
    """Each scan draws pseudonyms of its own, so a pseudonym needs its assignment."""
    firsts = list(map(pick_best_named, people))
    if anonymized := any(scan.pseudonyms for scan in scans.values()):
        names = [f"{shown[a.scope, a.id]} of {a.scope}" for a, *_ in people]
    else:
        names = [first.person.name or first.person.login or first.name for first in firsts]
    holders, seen = Counter(names), Counter[str]()
    for place, name in enumerate(names):
        if holders[name] > 1:
            seen[name] += 1
            sign = "" if anonymized else next(iter(firsts[place].signs.values()), "")
            names[place] = f"{name} ({sign or seen[name]})"
    return names


def _student(
    name: str, own: Sequence[Author], scans: Mapping[str, Results], shown: _ShownIds
) -> LinkedStudent:
    handed_in = [(author.scope, shown[author.scope, author.id]) for author in own]
    works: dict[str, list[str]] = {}
    for assignment, id in handed_in:
        if scans[assignment].entries[id].is_compared:
            works.setdefault(assignment, []).append(id)
    facts = zip(*(astuple(author.person) for author in own), strict=True)
    known = Person(*(next(filter(None, each), "") for each in facts))
    person = Person() if scans[own[0].scope].pseudonyms else known
    return LinkedStudent(name, person, list(dict.fromkeys(handed_in)), works)


def link(scans: Mapping[str, Results]) -> tuple[list[LinkedStudent], tuple[Unlinked, ...]]:
    """Every student, by name, and why some are in only one of several assignments."""
    order = {name: place for place, name in enumerate(scans)}
    everyone, shown = list[Author](), dict[tuple[str, str], str]()
    for assignment, scan in scans.items():
        key = read_key_of(scan)
        shown |= {(assignment, real): id for id, real in map_to_real_ids(scan, key).items()}
        for id, entry in reveal(scan, key).entries.items():
            if not (work := entry.submission).term:
                everyone += list_authors(assignment, id, work.team, work.people, work.name)
    people, unlinked = [], []
    for own, has_namesake in group_by_person(everyone):
        people.append(sorted(own, key=lambda author: order[author.scope]))
        if len({author.scope for author in own}) == 1 < len(scans):
            for assignment, id, _, person in own:
                scan, reason = scans[assignment], _NAMESAKE if has_namesake else _ALONE
                name = "" if scan.pseudonyms else person.name
                unlinked.append(Unlinked(assignment, shown[assignment, id], name, reason))
    named = zip(_names(people, scans, shown), people, strict=True)
    students = [_student(name, own, scans, shown) for name, own in named]
    unlinked.sort(key=lambda row: (row.reason != _NAMESAKE, order[row.assignment], row.id))
    return sorted(students, key=lambda student: student.name), tuple(unlinked)


def authorship(students: Sequence[LinkedStudent]) -> defaultdict[tuple[str, str], list[int]]:
    """By assignment and id: the places of the submission's students."""
    places = defaultdict[tuple[str, str], list[int]](list)
    for place, student in enumerate(students):
        for work in student.handed_in:
            places[work].append(place)
    return places
