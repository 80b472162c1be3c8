"""Which submissions, in several terms or assignments, are by one person.

A number, an address or a login decides. Within one term a name does too, where no one shares it
and nothing contradicts it. Across terms it does not: in doubt two people stay apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from detector.intake.attempt_names import without_marks
from detector.intake.names import (
    find_impersonal_ids,
    is_login,
    name_spellings,
    normalize_name,
    without_extension,
)
from detector.model.submissions import Person, Submission
from detector.support.graphs import merge_overlapping


class Author(NamedTuple):
    """One person on one submission."""

    scope: str  # the term or the assignment
    id: str  # as it was handed in
    team: str
    person: Person

    @property
    def name(self) -> str:
        """The person's name, or else the submission's id without its extension."""
        return self.person.name or without_extension(self.id)

    @property
    def signs(self) -> dict[str, str]:
        """The person's number, e-mail and login, normalized, by kind; missing ones are left out."""
        person = self.person
        given = {"number": person.number, "email": person.email, "login": person.login}
        return {kind: normalize_name(sign) for kind, sign in given.items() if sign}


def list_authors(
    scope: str, id: str, team: str, people: Sequence[Person], name: str
) -> list[Author]:
    """Return an Author for each of a submission's people, or one for `name` if it has none."""
    return [Author(scope, id, team, person) for person in people or [Person(name)]]


def id_spellings(id: str) -> set[str]:
    """Return an id, normalized, with and without its extension."""
    return {normalize_name(id), normalize_name(without_extension(id))}


def personal_identifiers(work: Submission) -> set[str]:
    """Return the normalized id, numbers, e-mails and logins of a submission's people."""
    id = work.student or work.id
    given = (author.signs.values() for author in list_authors("", id, "", work.people, ""))
    return {normalize_name(without_extension(id))}.union(*given)


def _identifiers_within_term(author: Author) -> set[str]:
    """Return an author's number, e-mail and login or, if nothing is known of them, their id.

    A plain folder is often called after a login or a number. One student's attempts are a team, so
    in a team "ann_v2" stands for "ann" too.
    """
    if author.signs or author.person.name:
        return {*author.signs.values()}
    unmarked = without_marks(author.name) if author.team else ""
    return {normalize_name(author.name), normalize_name(unmarked or author.name)}


def _group_by_identifiers(everyone: Sequence[Author], signs: Iterable[set[str]]) -> list[list[int]]:
    """Return the authors' positions, grouped where they share a personal identifier.

    `signs` has each author's identifiers.
    """
    holders = defaultdict[str, list[int]](list)
    for place, own in enumerate(signs):
        for sign in own:
            holders[sign].append(place)

    def is_personal(places: list[int]) -> bool:
        """Return whether the authors are at most one person in each scope, unlike a team's."""
        held = {
            (a.scope, a.person.name or a.team or a.id) for a in map(everyone.__getitem__, places)
        }
        return len(held) == len(dict(held))

    alone = ([place] for place in range(len(everyone)))
    return merge_overlapping([*alone, *filter(is_personal, holders.values())])


def _are_different_people(namesakes: Sequence[Sequence[Author]]) -> bool:
    """Return whether namesakes have different identifiers of one kind, or share a scope."""
    kinds = Counter(kind for own in namesakes for kind in {k for a in own for k in a.signs})
    scopes = Counter(scope for own in namesakes for scope in {author.scope for author in own})
    return max([*kinds.values(), *scopes.values()]) > 1


def pick_best_named(own: Sequence[Author]) -> Author:
    """Return the first author whose name is known, or else the first."""
    return next((author for author in own if author.person.name), own[0])


def group_by_person(everyone: Sequence[Author]) -> Iterator[tuple[list[Author], bool]]:
    """Yield each person's appearances as an author, and whether someone else has their name."""
    linked = _group_by_identifiers(everyone, map(_identifiers_within_term, everyone))
    signed = [[everyone[place] for place in places] for places in linked]
    circles: list[list[int | str]] = [
        [number, *name_spellings(pick_best_named(own).name)] for number, own in enumerate(signed)
    ]
    for circle in merge_overlapping(circles):
        namesakes = [signed[number] for number in circle if isinstance(number, int)]
        if _are_different_people(namesakes):
            yield from ((own, True) for own in namesakes)
        else:
            yield [author for own in namesakes for author in own], False


class TermMatches(NamedTuple):
    """Pairs of a current and a past submission, by their places among the works."""

    repeats: list[tuple[int, int]]  # by one person
    namesakes: list[tuple[int, int]]  # under one name, with no sign of whether by one person


def match_across_terms(works: Sequence[Submission]) -> TermMatches:
    """Return which current and past works are by one person, and which only by namesakes.

    Outside work is by no one.
    """
    places = defaultdict[Author, list[int]](list)
    for place, work in enumerate(works):
        if not work.is_outside:
            id = work.student or work.id
            for author in list_authors(work.term, id, work.team, work.people, work.name):
                places[author].append(place)
    everyone = list(places)
    anonymous = _impersonal_ids_by_scope(everyone)

    def lasting_signs(author: Author) -> set[str]:
        """Return the author's identifiers that no one else can have in another term."""
        signs = {*author.signs.values()} or set(filter(is_login, _identifiers_within_term(author)))
        return signs - (anonymous[author.scope] - {author.signs.get("number")})

    def pairs(own: Sequence[Author]) -> Iterator[tuple[int, int]]:
        """Return the positions of each current work of these authors with each past one."""
        now = [place for author in own if not author.scope for place in places[author]]
        return product(now, [place for author in own if author.scope for place in places[author]])

    linked = _group_by_identifiers(everyone, map(lasting_signs, everyone))
    repeats = {pair for own in linked for pair in pairs([everyone[place] for place in own])}
    named = [
        author
        for author in everyone
        if normalize_name(author.person.name or author.person.login or author.name)
        not in anonymous[author.scope]
    ]
    alike = {pair for own, _ in group_by_person(named) for pair in pairs(own)}
    return TermMatches(sorted(repeats), sorted(alike - repeats))


def _impersonal_ids_by_scope(everyone: Sequence[Author]) -> dict[str, set[str]]:
    """Return, by scope, the ids, names and logins that someone else may have in another term."""
    words = defaultdict[str, set[str]](set)
    for author in everyone:
        words[author.scope] |= {normalize_name(author.name), author.signs.get("login", "")} - {""}
    return {scope: find_impersonal_ids(own) for scope, own in words.items()}
