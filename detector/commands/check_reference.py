"""What a check reads: one submission, and a reference without that student's own work."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from detector.errors import DetectorError
from detector.fingerprint.past import read_terms
from detector.fingerprint.past.exports import salted
from detector.fingerprint.past.terms import Term
from detector.inputs import Inputs, make_selection
from detector.intake import read_starter, read_submission
from detector.intake.identity import id_spellings, personal_identifiers
from detector.intake.names import is_placeholder
from detector.model.settings import Settings, make_absolute
from detector.model.submissions import Assignment


def _guess_student_names(path: Path) -> set[str]:
    """Return the names of the checked path and of its repository, which may tell whose it is."""
    here = make_absolute(path)
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return {name for name in (here.name, root.name) if not is_placeholder(name)}


def _drop_own_work(term: Term, names: set[str]) -> Term:
    """Return a term without the work of the student who goes by those names, or of their team."""
    wanted = {sign for name in names for sign in id_spellings(name)}
    wanted = {salted(term.salt, sign) for sign in wanted} if term.salt else wanted
    own = {
        work.id: work.team
        for work in term.submissions
        if not wanted.isdisjoint(personal_identifiers(work))
    }
    teams = set(filter(None, own.values()))
    others = (work for work in term.submissions if work.id not in own and work.team not in teams)
    return replace(term, submissions=tuple(others))


def read_reference(
    settings: Settings, student: str | None, skip: Sequence[Path]
) -> tuple[Inputs, int]:
    """Return a check's inputs, and how many works were dropped from them as the student's own."""
    path, starter = Path(settings.paths[0]), list(map(Path, settings.starter))
    selection = make_selection(settings)
    skip = [*skip, *starter, *map(Path, settings.past)]
    if not settings.past or path.resolve() in {Path(past).resolve() for past in settings.past}:
        raise DetectorError("--against must name other work than the submission")
    terms = read_terms(settings.past, selection, [*skip, path], None)
    reference = Assignment("", "", tuple(work for term in terms for work in term.submissions))
    work = read_submission(path, selection, like=reference, skip=skip)
    names = {student} if student else _guess_student_names(path)
    others = [_drop_own_work(term, names) for term in terms]
    own = len(reference.submissions) - sum(len(term.submissions) for term in others)
    assignment = Assignment(work.id, "", (replace(work, id=student or work.id),))
    files = read_starter(starter, settings.language, reference)
    return Inputs(settings, assignment, files, others), own
