"""Which submissions, in several terms or assignments, are by one person.

A number, an address or a login decides. Within one term a name does too, where no one shares it
and nothing contradicts it. Across terms it does not: in doubt two people stay apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from detector.intake.names import fold, is_login, name_spellings, names_no_one, without_extension
from detector.model.submissions import Person, Submission
from detector.support.graphs import connected


class Author(NamedTuple):
    """One person on one submission."""

    scope: str  # the term or the assignment
    id: str  # as it was handed in
    team: str
    person: Person

    @property
    def name(self) -> str:
        return self.person.name or without_extension(self.id)

    @property
    def signs(self) -> dict[str, str]:
        person = self.person
        given = {"number": person.number, "email": person.email, "login": person.login}
        return {kind: fold(sign) for kind, sign in given.items() if sign}


def authors(scope: str, id: str, team: str, people: Sequence[Person], name: str) -> list[Author]:
    return [Author(scope, id, team, person) for person in people or [Person(name)]]


def signs_of(id: str) -> set[str]:
    return {fold(id), fold(without_extension(id))}


def signs(work: Submission) -> set[str]:
    """What a user may call a submission's people by, that no one else goes by."""
    id = work.student or work.id
    given = (author.signs.values() for author in authors("", id, "", work.people, ""))
    return {fold(without_extension(id))}.union(*given)


def _signs_in_a_term(author: Author) -> set[str]:
    """A plain folder is often called after a login or a number."""
    return {*author.signs.values()} or (set() if author.person.name else {fold(author.name)})


def _by_signs(everyone: Sequence[Author], signs: Iterable[set[str]]) -> list[list[int]]:
    holders = defaultdict[str, list[int]](list)
    for place, own in enumerate(signs):
        for sign in own:
            holders[sign].append(place)

    def is_personal(places: list[int]) -> bool:
        """A placeholder and a team's address are held by several in one scope."""
        held = {
            (a.scope, a.person.name or a.team or a.id) for a in map(everyone.__getitem__, places)
        }
        return len(held) == len(dict(held))

    alone = ([place] for place in range(len(everyone)))
    return connected([*alone, *filter(is_personal, holders.values())])


def _are_several(namesakes: Sequence[Sequence[Author]]) -> bool:
    """Whether they have different signs of one kind, or are in one scope side by side."""
    kinds = Counter(kind for own in namesakes for kind in {k for a in own for k in a.signs})
    scopes = Counter(scope for own in namesakes for scope in {author.scope for author in own})
    return max([*kinds.values(), *scopes.values()]) > 1


def best_named(own: Sequence[Author]) -> Author:
    return next((author for author in own if author.person.name), own[0])


def people_among(everyone: Sequence[Author]) -> Iterator[tuple[list[Author], bool]]:
    """Each person's appearances, and whether someone else has their name."""
    linked = _by_signs(everyone, map(_signs_in_a_term, everyone))
    signed = [[everyone[place] for place in places] for places in linked]
    circles: list[list[int | str]] = [
        [number, *name_spellings(best_named(own).name)] for number, own in enumerate(signed)
    ]
    for circle in connected(circles):
        namesakes = [signed[number] for number in circle if isinstance(number, int)]
        if _are_several(namesakes):
            yield from ((own, True) for own in namesakes)
        else:
            yield [author for own in namesakes for author in own], False


class AcrossTerms(NamedTuple):
    """Pairs of a current and a past submission, by their places among the works."""

    repeats: list[tuple[int, int]]  # by one person
    namesakes: list[tuple[int, int]]  # under one name, with no sign of whether by one person


def across_terms(works: Sequence[Submission]) -> AcrossTerms:
    """Outside work is by no one."""
    places = defaultdict[Author, list[int]](list)
    for place, work in enumerate(works):
        if not work.is_outside:
            id = work.student or work.id
            for author in authors(work.term, id, work.team, work.people, work.name):
                places[author].append(place)
    everyone = list(places)
    anonymous = _naming_no_one(everyone)

    def lasting_signs(author: Author) -> set[str]:
        signs = {*author.signs.values()} or set(filter(is_login, _signs_in_a_term(author)))
        return signs - (anonymous[author.scope] - {author.signs.get("number")})

    def pairs(own: Sequence[Author]) -> Iterator[tuple[int, int]]:
        now = [place for author in own if not author.scope for place in places[author]]
        return product(now, [place for author in own if author.scope for place in places[author]])

    linked = _by_signs(everyone, map(lasting_signs, everyone))
    repeats = {pair for own in linked for pair in pairs([everyone[place] for place in own])}
    named = [
        author
        for author in everyone
        if fold(author.person.name or author.person.login or author.name)
        not in anonymous[author.scope]
    ]
    alike = {pair for own, _ in people_among(named) for pair in pairs(own)}
    return AcrossTerms(sorted(repeats), sorted(alike - repeats))


def _naming_no_one(everyone: Sequence[Author]) -> dict[str, set[str]]:
    """By scope, the ids, names and logins that someone else may have in another term."""
    words = defaultdict[str, set[str]](set)
    for author in everyone:
        words[author.scope] |= {fold(author.name), author.signs.get("login", "")} - {""}
    return {scope: names_no_one(own) for scope, own in words.items()}
