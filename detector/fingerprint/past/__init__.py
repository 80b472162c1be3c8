"""Past work, from folders, downloads, archives and exports."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from detector.errors import DetectorError
from detector.fingerprint.past import connection, database, exports
from detector.fingerprint.past.terms import Term
from detector.intake import read_assignment
from detector.intake.folders import repair_name
from detector.intake.sections import SeveralAssignmentsError
from detector.intake.selection import EXCLUDED, NOT_INCLUDED, Selection, wrong_language_reason
from detector.model.settings import make_absolute
from detector.model.submissions import Assignment
from detector.parse.languages import naming
from detector.support.wording import series


class NoPastWorkError(DetectorError):
    """A path that was given as past work holds nothing to compare."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} holds nothing that can be compared with this work{cause}")
        self.path = path


def _read_stored_terms(path: Path) -> list[Term] | None:
    """Return the terms in an archive or an export; None if the path is neither."""
    start = b""
    with suppress(OSError):  # a fault that intake will name
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(100)
    if start.startswith(exports.MAGIC):
        return exports.read_export(path)
    return database.read_archive(path) if start.startswith(connection.MAGIC) else None


def _read_folder_terms(
    path: Path, selection: Selection, skip: Sequence[Path], like: Assignment | None
) -> list[Term]:
    """Return a folder or download as one term, or as one for each assignment that it holds.

    The paths in `skip` are not read. `like` is the class whose languages it is read in, if any.
    """
    try:
        found = read_assignment([path], selection, skip=skip, like=like)
    except SeveralAssignmentsError as error:
        if not all((path / name).exists() for name in error.names):
            raise
        inner = (
            term
            for name in error.names
            for term in _read_folder_terms(path / name, selection, skip, like)
        )
        return [
            replace(term, label=f"{repair_name(make_absolute(path).name)}/{term.label}")
            for term in inner
        ]
    is_one_file = path.is_file() and [work.id for work in found.submissions] == [path.name]
    label = repair_name(make_absolute(path).parent.name) if is_one_file else found.name
    return [Term(label or "past", found.submissions)]


def _with_unique_labels(terms: Sequence[Term], current_ids: Sequence[str]) -> Iterator[Term]:
    """Yield the terms, with a number added to any label that is taken, as in "2024 (2)".

    An earlier term takes a label, and so does the part of any of `current_ids` before its last "/".
    So no two works share an id.
    """
    taken = Counter({id.rpartition("/")[0] for id in current_ids})
    for term in terms:
        label = term.label
        while taken[label]:
            taken[term.label] += 1
            label = f"{term.label} ({taken[term.label]})"
        taken[label] += 1
        yield replace(term, label=label)


def _require_work(path: Path, terms: Sequence[Term], selection: Selection) -> list[Term]:
    """Return the terms that have a file to compare; raise NoPastWorkError if none has.

    The error names `path`, and any options of `selection` that left files out.
    """
    if with_work := list(filter(Term.has_work, terms)):
        return with_work
    reasons = {item.reason for term in terms for w in term.submissions for item in w.left_out}
    filters = {"--include": NOT_INCLUDED, "--exclude": EXCLUDED}
    if selection.language:
        filters["--language"] = wrong_language_reason(
            naming.require_language(selection.language) or ""
        )
    options = [option for option, reason in filters.items() if reason in reasons]
    cause = f"; its files too are chosen by {series(options)}" if options else ""
    raise NoPastWorkError(path, cause)


def read_terms(
    paths: Sequence[str],
    selection: Selection,
    skip: Sequence[Path],
    like: Assignment | None,
    *,
    labels: Collection[str] = (),
    outside: Sequence[str] = (),
) -> list[Term]:
    """Return the terms of past work at `paths` and of `outside` work, each with a unique label.

    Without a class to be `like`, the first path settles the language for the others. The paths in
    `skip` are not read. If there are `labels`, only those terms of a past archive or export are
    kept. Raise NoPastWorkError for a path that holds nothing to compare.
    """
    terms: list[Term] = []
    ids = [work.id for work in like.submissions] if like else []
    for path in {Path(path).resolve(): Path(path) for path in (*paths, *outside)}.values():
        is_outside = path in map(Path, outside)
        stored = _read_stored_terms(path)
        if stored and labels and not is_outside:
            stored = [term for term in stored if term.label in labels]
            if not stored:
                continue
        found = _read_folder_terms(path, selection, skip, like) if stored is None else stored
        like = like or Assignment("", "", tuple(w for term in found for w in term.submissions))
        if stored:
            found = [term.selected(selection, like) for term in stored]
        terms += (
            replace(term, is_outside=is_outside) for term in _require_work(path, found, selection)
        )
    return list(_with_unique_labels(terms, ids))
