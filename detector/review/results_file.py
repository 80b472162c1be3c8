"""results.json: everything that a scan found, without the submissions' code."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from detector.errors import DetectorError
from detector.model.decisions import Changes, StudentOutcome
from detector.model.evidence import CommonCode, Listing
from detector.model.judging import Answer, GivenFile, Part
from detector.model.pairs import Pair
from detector.model.results import Entry, Group, Notice, Results, Standard
from detector.model.settings import Settings
from detector.model.submissions import LeftOut, Person, SourceFile
from detector.support.schemas import read_document

FORMAT_VERSION = 1


class StoredFile(Struct, omit_defaults=True):
    path: str
    language: str
    sha256: str
    starter: tuple[int, ...] = ()  # start, end, start, end, ..., if the work is on a page


class StoredSubmission(Struct):
    id: str
    status: str
    group: int | None
    name: str
    people: tuple[Person, ...]
    handed_in: datetime | None
    team: str
    term: str
    tokens: int
    nearest: tuple[tuple[str, float], ...]
    files: list[StoredFile]
    left_out: tuple[LeftOut, ...]
    is_outside: bool = False
    answers: tuple[Answer, ...] = ()  # if the work is on a page

    @property
    def hashes(self) -> list[str]:
        return [file.sha256 for file in self.files]


class StoredResults(Struct):
    format_version: int
    name: str
    layout: str
    pseudonyms: str  # the id of the key, in an anonymized report
    settings: Settings
    standard: Standard
    notices: tuple[Notice, ...]
    common_code: tuple[CommonCode, ...]
    submissions: list[StoredSubmission]
    left_out: tuple[LeftOut, ...]
    groups: tuple[Group, ...]
    pairs: list[Pair]
    parts: tuple[Part, ...] = ()
    given: tuple[GivenFile, ...] = ()
    decisions: tuple[StudentOutcome, ...] = ()
    changes: Changes | None = None


def _stored_file(file: SourceFile, listing: Listing | None) -> StoredFile:
    starter = tuple(listing.starter.ravel().tolist()) if listing else ()
    return StoredFile(file.path, file.language, sha256(file.data).hexdigest(), starter)


def _stored(entry: Entry, listings: Sequence[Listing]) -> StoredSubmission:
    work = entry.submission
    return StoredSubmission(
        *(work.id, entry.status, entry.group, work.name, work.people, work.handed_in),
        *(work.team, work.term, entry.tokens, entry.nearest),
        [_stored_file(file, listing) for file, listing in zip_longest(work.files, listings)],
        work.left_out,
        work.is_outside,
        entry.answers if listings else (),
    )


def stored_results(results: Results, pseudonyms: str) -> StoredResults:
    return StoredResults(
        *(FORMAT_VERSION, results.name, results.layout, pseudonyms, results.settings),
        *(results.standard, results.notices, results.common_code),
        [_stored(entry, results.listings.get(id, ())) for id, entry in results.entries.items()],
        *(results.left_out, results.groups),
        list(results.pairs.at(results.pairs.main)),
        *(results.parts, results.given),
    )


def restated(stored: StoredResults, results: Results) -> StoredResults:
    """With the decisions and changes, which are worked out from the stored form."""
    pairs = results.pairs
    listed = list(pairs.at(pairs.main)) if pairs.decisions else stored.pairs
    return replace(stored, pairs=listed, decisions=results.outcomes, changes=results.changes)


def read_results(folder: Path) -> StoredResults:
    if not (path := folder / "results.json").exists():
        raise DetectorError(f"cannot read {path}; give a folder that a scan wrote")
    fault = "is damaged, or not from a scan; scan again"
    return read_document(path, StoredResults, "", FORMAT_VERSION, fault)
