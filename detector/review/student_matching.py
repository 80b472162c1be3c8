"""Find a student again in a later scan, where a resubmission may have given them another id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from detector.intake.identity import Author
from detector.intake.names import normalize_name, without_extension
from detector.model.pairs import Pair
from detector.model.results import Entry, Results, Status
from detector.model.settings import Settings
from detector.model.submissions import Person
from detector.review.marks_file import MarkedWork

_DIGITS = 12  # of a hash in a marks file; scripts/marks.js compares them as they are


class Handles(NamedTuple):
    """What a student goes by, besides the id of their submission."""

    signs: tuple[str, ...]  # numbers, addresses and logins
    alias: str  # the name, or else the id without its extension


def make_handles(id: str, name: str, people: Sequence[Person], term: str) -> Handles:
    """Return the signs and the alias of a submission's students, prefixed by any past term."""
    scope = term and f"{term}/"
    given = (Author(term, id, "", person).signs.items() for person in people)
    signs = tuple(f"{scope}{kind}:{sign}" for own in given for kind, sign in own)
    return Handles(signs, normalize_name(scope + name if name else without_extension(id)))


def _hash_briefly(text: str) -> str:
    """Return the start of a text's SHA-256, as long as marks files have it."""
    return sha256(text.encode()).hexdigest()[:_DIGITS]


def hash_selection(settings: Settings) -> str:
    """Return a short hash of the options that chose the files, or "" if none was given."""
    selection = settings.language, settings.include, settings.exclude
    return _hash_briefly(ascii(selection)) if any(selection) else ""


def hash_files(entry: Entry) -> tuple[str, ...]:
    """Return the sorted short hashes of a work's files; none if it was not compared."""
    return tuple(sorted({hash[:_DIGITS] for hash in entry.hashes})) if entry.is_compared else ()


def hash_versions(entry: Entry) -> tuple[str, ...]:
    """Return a short hash of a compared work, and then one of its code alone if that differs.

    0.1.0 compared no documents beside code, so its marks know the code's version only.
    """
    if not entry.is_compared:
        return ()
    files = zip(entry.submission.files, entry.hashes, strict=True)
    code = [hash for file, hash in files if not file.is_prose]
    choices = [entry.hashes, code] if 0 < len(code) < len(entry.hashes) else [entry.hashes]
    return tuple(_hash_briefly("".join(sorted(hashes))) for hashes in choices if hashes)


def hash_drafts(pair: Pair) -> str:
    """Return a short hash of the drafts on which a pair's flag rests, or "" if there are none."""
    hashes = sorted(file.sha256 for draft in pair.drafts.values() for file in draft.files)
    return _hash_briefly("".join(hashes)) if hashes else ""


@dataclass(frozen=True, eq=False)
class MarkableStudent:
    """A submission as marks know it. One that has left the scan has only `id` and `work`."""

    id: str
    work: MarkedWork
    versions: tuple[str, ...] = ()  # see `hash_versions`
    number: str = ""
    email: str = ""
    joined_to: str = ""  # the id under which this attempt was compared with the student's others

    @property
    def label(self) -> str:
        """The name with the id in brackets, or the id alone."""
        name = self.work.name
        return f"{name} ({self.id})" if name and name != self.id else self.id

    def has_changed(self, version: str, seen: MarkedWork) -> bool:
        """Return whether there is work that a reviewer did not see. A file less is no change."""
        if seen.files and self.work.files:
            return not set(seen.files).issuperset(self.work.files)
        return version not in self.versions


def _drop_shared_handles(handles: Mapping[str, Handles]) -> dict[str, Handles]:
    """Return each id's handles, without the signs and aliases that someone else has too."""
    signs = Counter(sign for own in handles.values() for sign in set(own.signs))
    aliases = Counter(own.alias for own in handles.values())
    return {
        id: Handles(
            tuple(sign for sign in own.signs if signs[sign] == 1),
            own.alias if aliases[own.alias] == 1 else "",
        )
        for id, own in handles.items()
    }


def _find_joined_attempts(entries: Iterable[Entry]) -> dict[str, str]:
    """Return, for the id of each joined attempt, the id under which its work was compared.

    A student's attempts are a team. With partners in it too, whose attempt it is stays open.
    """
    teams, joined = defaultdict[str, list[str]](list), []
    for entry in entries:
        if entry.status is Status.JOINED:
            joined.append(entry.submission)
        elif entry.submission.team:
            teams[entry.submission.team].append(entry.submission.id)
    return {work.id: teams[work.team][0] for work in joined if len(teams[work.team]) == 1}


def _make_markable(entry: Entry, handles: Handles, joined_to: str) -> MarkableStudent:
    """Return an entry as marks know it."""
    work = entry.submission
    return MarkableStudent(
        id=work.id,
        work=MarkedWork(
            work.name, work.term, handles.signs, handles.alias, hash_files(entry), entry.tokens
        ),
        versions=hash_versions(entry),
        number="; ".join(person.number for person in work.people if person.number),
        email="; ".join(person.email for person in work.people if person.email),
        joined_to=joined_to,
    )


class StudentIndex:
    """A scan's students, to be looked up by what a mark, a key or another scan knew of them."""

    def __init__(self, results: Results) -> None:
        works = [entry.submission for entry in results.entries.values()]
        handles = _drop_shared_handles(
            {work.id: make_handles(work.id, work.name, work.people, work.term) for work in works}
        )
        joined = _find_joined_attempts(results.entries.values())
        self.by_id = {
            id: _make_markable(entry, handles[id], joined.get(id, ""))
            for id, entry in results.entries.items()
        }
        self._by_sign = {sign: id for id, own in handles.items() for sign in own.signs}
        self._by_alias = {own.alias: id for id, own in handles.items() if own.alias}

    def find_id(self, id: str, known: Handles) -> str | None:
        """Return the id in this scan of whoever had that id and those handles, if they are here.

        A sign decides. Without one on both sides, the id does, and then the alias.
        """
        for sign in known.signs:
            if sign in self._by_sign:
                return self._by_sign[sign]
        found = id if id in self.by_id else self._by_alias.get(known.alias)
        return None if found and known.signs and self.by_id[found].work.signs else found

    def find(self, id: str, work: MarkedWork) -> MarkableStudent | None:
        """Return the student who had that id and work, following an attempt that was joined."""
        found = self.find_id(id, Handles(work.signs, work.alias))
        return None if found is None else self.by_id[self.by_id[found].joined_to or found]

    def list_current(self) -> list[MarkableStudent]:
        """Return this term's students, without past work or joined attempts."""
        return [each for each in self.by_id.values() if not (each.work.term or each.joined_to)]
