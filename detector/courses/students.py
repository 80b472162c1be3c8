"""A course's students, and the submissions of each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from detector.courses.findings import Unlinked
from detector.intake.identity import Author, group_by_person, list_authors, pick_best_named
from detector.model.results import Results, Status
from detector.model.submissions import Person
from detector.review.pseudonyms import map_to_real_ids, read_key_of, reveal

_NAMESAKE = "someone else has the same name"
_ALONE = "found in no other assignment"

Authors = Mapping[tuple[str, str], tuple[str, ...]]  # by assignment and id: students' names
_ShownIds = Mapping[tuple[str, str], str]  # by assignment and real id: the id in its report


@dataclass(frozen=True)
class LinkedStudent:
    """One person, with their submissions in every assignment of a course."""

    name: str
    person: Person
    handed_in: Sequence[tuple[str, str]]  # assignment and id, in the course's order
    works: Mapping[str, Sequence[str]]  # by assignment: the ids of their compared submissions

    @property
    def is_linked(self) -> bool:
        """Whether they were found in more than one assignment."""
        return len(dict(self.handed_in)) > 1


def _name_students(
    people: Sequence[Sequence[Author]], scans: Mapping[str, Results], shown: _ShownIds
) -> list[str]:
    """Return a distinct name for each person, given each one's appearances as an author.

    Each blind scan draws pseudonyms of its own, so a pseudonym comes with its assignment.
    """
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


def _make_student(
    name: str, own: Sequence[Author], scans: Mapping[str, Results], shown: _ShownIds
) -> LinkedStudent:
    """Return the student of that name, whose appearances as an author are `own`."""
    handed_in = [(author.scope, shown[author.scope, author.id]) for author in own]
    works: dict[str, list[str]] = {}
    for assignment, id in handed_in:
        if scans[assignment].entries[id].is_compared:
            works.setdefault(assignment, []).append(id)
    people = [author.person for author in own]
    known = Person(
        name=next((each.name for each in people if each.name), ""),
        number=next((each.number for each in people if each.number), ""),
        email=next((each.email for each in people if each.email), ""),
        login=next((each.login for each in people if each.login), ""),
    )
    person = Person() if scans[own[0].scope].pseudonyms else known
    return LinkedStudent(name, person, list(dict.fromkeys(handed_in)), works)


def link_students(scans: Mapping[str, Results]) -> tuple[list[LinkedStudent], tuple[Unlinked, ...]]:
    """Return every student, sorted by name, and why some are in only one of the assignments."""
    order = {name: place for place, name in enumerate(scans)}
    everyone, shown = list[Author](), dict[tuple[str, str], str]()
    for assignment, scan in scans.items():
        key = read_key_of(scan)
        shown |= {(assignment, real): id for id, real in map_to_real_ids(scan, key).items()}
        for id, entry in reveal(scan, key).entries.items():
            work = entry.submission
            if not work.term and entry.status is not Status.JOINED:
                everyone += list_authors(assignment, id, work.team, work.people, work.name)
    people, unlinked = [], []
    for own, has_namesake in group_by_person(everyone):
        people.append(sorted(own, key=lambda author: order[author.scope]))
        if len({author.scope for author in own}) == 1 < len(scans):
            for assignment, id, _, person in own:
                scan, reason = scans[assignment], _NAMESAKE if has_namesake else _ALONE
                name = "" if scan.pseudonyms else person.name
                unlinked.append(Unlinked(assignment, shown[assignment, id], name, reason))
    named = zip(_name_students(people, scans, shown), people, strict=True)
    students = [_make_student(name, own, scans, shown) for name, own in named]
    unlinked.sort(key=lambda row: (row.reason != _NAMESAKE, order[row.assignment], row.id))
    return sorted(students, key=lambda student: student.name), tuple(unlinked)


def map_authors(students: Sequence[LinkedStudent]) -> Authors:
    """Return the names of each submission's students, by its assignment and id."""
    names: dict[tuple[str, str], tuple[str, ...]] = {}
    for student in students:
        for work in student.handed_in:
            names[work] = (*names.get(work, ()), student.name)
    return names
