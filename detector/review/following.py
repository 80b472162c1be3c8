"""Find a student again in a later scan, where a resubmission may have given them another id."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from detector.intake.identity import Author
from detector.intake.names import fold, without_extension
from detector.model.submissions import Person


class Handles(NamedTuple):
    """What no one else in a scan goes by."""

    signs: tuple[str, ...]  # numbers, addresses and logins
    alias: str  # the name, or else the id without its extension


def handles_of(id: str, name: str, people: Sequence[Person], term: str) -> Handles:
    scope = term and f"{term}/"
    given = (Author(term, id, "", person).signs.items() for person in people)
    signs = tuple(f"{scope}{kind}:{sign}" for own in given for kind, sign in own)
    return Handles(signs, fold(scope + name if name else without_extension(id)))


class Finder:
    """A sign decides. Without one on both sides, the id does, and then the alias."""

    def __init__(self, handles: Mapping[str, Handles]) -> None:
        signs = Counter(sign for own in handles.values() for sign in set(own.signs))
        aliases = Counter(own.alias for own in handles.values())
        self.handles = {
            id: Handles(
                tuple(sign for sign in own.signs if signs[sign] == 1),
                own.alias if aliases[own.alias] == 1 else "",
            )
            for id, own in handles.items()
        }
        self._by_sign = {sign: id for id, own in self.handles.items() for sign in own.signs}
        self._by_alias = {own.alias: id for id, own in self.handles.items() if own.alias}

    def find(self, id: str, known: Handles) -> str | None:
        for sign in known.signs:
            if sign in self._by_sign:
                return self._by_sign[sign]
        found = id if id in self.handles else self._by_alias.get(known.alias)
        return None if found and known.signs and self.handles[found].signs else found
