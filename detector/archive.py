"""Keep past terms in one file, as the `detector archive` commands do."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from detector.commands import start_pool
from detector.errors import DetectorError
from detector.fingerprint.past import database, exports
from detector.fingerprint.past.connection import check_archive_file
from detector.fingerprint.past.fingerprints import fingerprint_terms
from detector.fingerprint.past.terms import Term
from detector.fingerprint.starter import Starter
from detector.intake import read_assignment, read_starter
from detector.intake.identity import id_spellings, personal_identifiers
from detector.intake.names import find_impersonal_ids, normalize_name, without_extension
from detector.intake.selection import Selection
from detector.model.progress import Progress, quietly
from detector.model.settings import Location, Locations, make_absolute_paths, to_strings
from detector.parse.text.extracts import without_written_answers
from detector.report.sentences import list_not_compared, list_possible_work
from detector.score.cohort import make_entry
from detector.support.writing import check_replaceable, write_file


@dataclass(frozen=True)
class Added:
    """What `add` did."""

    new: int
    already_there: int
    layout: str
    not_compared: list[tuple[str, str]]  # who, and why
    may_be_work: list[tuple[str, str]]  # files that were left out, and why
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stored:
    """One term of an archive, as `contents` lists it."""

    label: str
    students: tuple[str, ...]
    works: int  # a student whose work was added again after a change has several
    starter_files: int


def add(
    archive: Location,
    path: Locations,
    *,
    label: str,
    further: Locations = (),
    starter: Locations = (),
    language: str | None = None,
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    teams: Location | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Added:
    """Add an assignment's submissions to a term, and return what was added and what was not.

    The archive is made if there is none.
    """
    archive, given = Path(archive), list(map(Path, make_absolute_paths(starter)))
    paths = list(map(Path, to_strings(path)))
    if not label.strip() or not label.isprintable():
        raise DetectorError("the label must be a line of text, such as 2026-autumn")
    check_archive_file(archive, may_be_new=True)
    with start_pool(jobs) as pool:
        found = read_assignment(
            paths,
            Selection(language, to_strings(include), to_strings(exclude)),
            teams=Path(teams) if teams else None,
            skip=[archive, Path(f"{archive}-journal"), *given],
            further=list(map(Path, to_strings(further))),
        )
        files = read_starter(given, language, found) or database.read_starter_files(archive, label)
        [term] = fingerprint_terms(
            [Term(label, found.submissions, files)], Starter(), pool, progress
        )
    entries = tuple(make_entry(work, term.known[work.id]) for work in term.submissions)
    if not any(entry.is_compared for entry in entries):
        raise DetectorError(f"{paths[0]} holds nothing that can be compared")
    stored = replace(term, submissions=tuple(work for work in term.submissions if work.files))
    new = database.add_term(archive, stored)
    return Added(
        new,
        len(stored.submissions) - new,
        found.layout,
        list_not_compared(entries),
        list_possible_work(entries, found.left_out),
        found.notes,
    )


def _read_terms(archive: Location, labels: Collection[str]) -> list[Term]:
    """Return an archive's terms with these labels, or else all; raise for an unknown label."""
    terms = database.read_archive(Path(archive))
    if unknown := set(labels) - {term.label for term in terms}:
        raise DetectorError(f"{archive} has no term {min(unknown)!r}")
    return [term for term in terms if term.label in labels or not labels]


def contents(archive: Location, label: str | None = None) -> list[Stored]:
    """Return a summary of each term in an archive, or of the one with this label."""
    return [
        Stored(
            term.label,
            tuple(sorted({work.student for work in term.submissions})),
            len(term.submissions),
            len(without_written_answers(term.starter_files)),
        )
        for term in _read_terms(archive, [] if label is None else [label])
    ]


def _student_ids(terms: Iterable[Term], student: str) -> list[tuple[str, str]]:
    """Return the term label and stored id of each work of one student.

    In a term that has `student` as an id, only that counts. In others, the same login, number or
    address does.
    """
    works = [(term.label, work) for term in terms for work in term.submissions]
    people = [work for _, work in works if work.student == student]
    wanted = {sign for work in people for sign in personal_identifiers(work)} or id_spellings(
        student
    )
    found = {(label, work.student) for label, work in works if wanted & personal_identifiers(work)}
    exact = {label for label, id in found if id == student}
    return sorted((label, id) for label, id in found if id == student or label not in exact)


def _serial_ids(term: Term) -> set[str]:
    """Return a term's ids that name no one, such as "student1", which other terms may reuse."""
    return find_impersonal_ids(
        {normalize_name(without_extension(work.student)) for work in term.submissions}
    )


def remove(archive: Location, *, label: str | None = None, student: str | None = None) -> int:
    """Erase a term, or one student from a term or from all, and return how many works that was."""
    archive = Path(archive)
    if label is None and student is None:
        raise DetectorError("say what to remove, with --label, --student or both")
    terms = _read_terms(archive, [] if label is None else [label])
    if student is None:
        return database.erase(archive, [(term.label, None) for term in terms])
    if not (ids := _student_ids(terms, student)):
        raise DetectorError(f"{label or archive} has no student {student!r}")
    labels = {label for label, _ in ids}
    terms = [term for term in terms if term.label in labels]
    is_serial = any(
        normalize_name(without_extension(student)) in _serial_ids(term) for term in terms
    )
    if len(terms) > 1 and is_serial:
        raise DetectorError(f"{student!r} may be someone else in each term; name one with --label")
    return database.erase(archive, ids)


def export(
    archive: Location,
    output: Location,
    *,
    labels: Iterable[str] = (),
    jobs: int | None = None,
    progress: Progress = quietly,
) -> int:
    """Write a reference for `check` that has no code or names, and return its number of works."""
    if not (terms := _read_terms(archive, to_strings(labels))):
        raise DetectorError(f"{archive} is empty")
    check_replaceable(Path(output), exports.MAGIC, "an export")
    with start_pool(jobs) as pool:
        data, works = exports.encode_export(fingerprint_terms(terms, Starter(), pool, progress))
    write_file(data, Path(output), exports.MAGIC, "an export")
    return works
