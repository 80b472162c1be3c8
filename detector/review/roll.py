"""Who is in a scan and with what work: all that marks and rescans need to know of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from detector.model.results import COMPARED
from detector.model.submissions import JOINED, TEXT
from detector.review.following import Finder, Handles, handles_of
from detector.review.marks_file import MarkedWork
from detector.review.results_file import StoredFile, StoredResults, StoredSubmission

_DIGITS = 12


@dataclass(frozen=True, eq=False)
class Enrolled:
    id: str
    work: MarkedWork
    versions: tuple[str, ...] = ()  # its version, and then that of its code alone if that differs
    number: str = ""
    email: str = ""
    group: int = 0
    joined_to: str = ""  # the id under which this attempt was compared with the student's others

    @property
    def label(self) -> str:
        name = self.work.name
        return f"{name} ({self.id})" if name and name != self.id else self.id

    def has_changed(self, version: str, seen: MarkedWork) -> bool:
        """Whether there is work that was not there. Leaving a file out of a rescan adds none."""
        if seen.files and self.work.files:
            return not set(seen.files).issuperset(self.work.files)
        return version not in self.versions


@dataclass(frozen=True)
class Roll:
    assignment: str
    pseudonyms: str  # the id of the key, in an anonymized report
    selection: str
    students: Mapping[str, Enrolled]
    flagged: Mapping[tuple[str, str], Sequence[str]]  # the listed flagged pairs, with their parts
    finder: Finder

    def find(self, id: str, work: MarkedWork) -> Enrolled | None:
        found = self.finder.find(id, Handles(work.signs, work.alias))
        return None if found is None else self.students[self.students[found].joined_to or found]

    def current(self) -> list[Enrolled]:
        return [each for each in self.students.values() if not (each.work.term or each.joined_to)]


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:_DIGITS]


def _versions(files: Sequence[StoredFile]) -> tuple[str, ...]:
    """0.1.0 compared no documents beside code, so its marks know the code's version only."""
    code = [file for file in files if file.language != TEXT]
    choices = [files, code] if 0 < len(code) < len(files) else [files]
    return tuple(_digest("".join(sorted(f.sha256 for f in own))) for own in choices if own)


def _enrolled(stored: StoredSubmission, handles: Handles, joined_to: str) -> Enrolled:
    files = stored.files if stored.status == COMPARED else []
    hashes = tuple(sorted({file.sha256[:_DIGITS] for file in files}))
    return Enrolled(
        stored.id,
        MarkedWork(stored.name, stored.term, *handles, hashes, stored.tokens),
        _versions(files),
        "; ".join(person.number for person in stored.people if person.number),
        "; ".join(person.email for person in stored.people if person.email),
        stored.group or 0,
        joined_to,
    )


def _joined_to(works: Sequence[StoredSubmission]) -> dict[str, str]:
    """A student's attempts are a team. With partners in it too, whose attempt it is stays open."""
    teams = defaultdict[str, list[str]](list)
    for work in works:
        if work.team and work.status != JOINED:
            teams[work.team].append(work.id)
    return {w.id: teams[w.team][0] for w in works if w.status == JOINED and len(teams[w.team]) == 1}


def roll_of(scan: StoredResults) -> Roll:
    works, settings = scan.submissions, scan.settings
    finder = Finder({w.id: handles_of(w.id, w.name, w.people, w.term) for w in works})
    joined = _joined_to(works)
    selection = settings.language, settings.include, settings.exclude
    return Roll(
        scan.name,
        scan.pseudonyms,
        _digest(ascii(selection)) if any(selection) else "",
        {
            work.id: _enrolled(work, finder.handles[work.id], joined.get(work.id, ""))
            for work in works
        },
        {(pair.a, pair.b): pair.flagged_parts for pair in scan.pairs if pair.flagged},
        finder,
    )
