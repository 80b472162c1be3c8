"""Archive a whole term, and choose the archived assignments that a later class is compared with.

Comparing with all would be slow, and would make what is usual for this task look rare. Going by
name alone would miss the copies when assignments are renamed or put in another order.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot, log
from pathlib import Path

from detector import archive
from detector.courses.entries import is_packed_or_folder
from detector.courses.findings import BrokenAssignment, describe_fault
from detector.errors import DetectorError
from detector.fingerprint.past import NoPastWorkError
from detector.fingerprint.past.connection import check_archive_file
from detector.fingerprint.past.terms import Term
from detector.inputs import Inputs, read_inputs
from detector.model.progress import Progress
from detector.model.settings import Settings
from detector.model.submissions import Submission

_OF = "::"  # between a term and its assignment, in a label; no one writes it by chance
_SAMPLE = 40  # works; enough to show which words a task calls for
_MOST_BYTES = 50_000  # of each file
_WORD = re.compile(rb"[a-z\x80-\xff]{3,24}")


def _make_label(term: str, assignment: str) -> str:
    """Return the label under which one assignment of a term is archived."""
    return f"{term}{_OF}{assignment}"


def _count_words(works: Sequence[Submission]) -> Counter[bytes]:
    """Return how many works, in a sample of these, have each word."""
    return Counter(
        word
        for work in works[:: len(works) // _SAMPLE + 1]
        for word in {w for f in work.files for w in _WORD.findall(f.data[:_MOST_BYTES].lower())}
    )


def _find_most_alike(works: Sequence[Submission], terms: Sequence[Term]) -> Term:
    """Return the archived assignment whose words are most like those of the works.

    That is by the cosine, in which a word that every assignment has counts least.
    """
    own, theirs = _count_words(works), [_count_words(term.submissions) for term in terms]
    tasks = Counter(word for words in theirs for word in words)

    def weigh(words: Mapping[bytes, int]) -> dict[bytes, float]:
        """Return each word's count, scaled down by how many of the assignments have the word."""
        return {w: n * log((len(terms) + 1) / (tasks[w] or 1)) for w, n in words.items()}

    wanted = weigh(own)
    likeness = [
        sum(weight * wanted.get(w, 0) for w, weight in other.items())
        / (hypot(*other.values()) or 1)
        for other in map(weigh, theirs)
    ]
    return terms[likeness.index(max(likeness))]


def _is_same_class(works: Sequence[Submission], term: Term) -> bool:
    """Return whether an archived assignment holds most of these same works, unchanged."""
    files = {work.id: work.files for work in works}
    return 2 * sum(files.get(w.student or w.id) == w.files for w in term.submissions) > len(works)


def _keep_matching_assignments(inputs: Inputs, name: str) -> Inputs:
    """Return the inputs with only two assignments of each archived term at most.

    They are the one called `name`, and the one most like the class. A term is not its own past.
    """
    archived = defaultdict[str, list[Term]](list)
    for term in inputs.terms:
        if _OF in term.label:
            archived[term.label.partition(_OF)[0]].append(term)
    works, unwanted = inputs.assignment.submissions, set[str]()
    for year, terms in archived.items():
        wanted = {_make_label(year, name), _find_most_alike(works, terms).label}
        is_this_year = any(_is_same_class(works, term) for term in terms if term.label in wanted)
        unwanted |= {term.label for term in terms if is_this_year or term.label not in wanted}
    if not unwanted:
        return inputs
    kept = [term for term in inputs.terms if term.label not in unwanted]
    labels, past = tuple(term.label for term in kept), inputs.settings.past if kept else ()
    settings = replace(inputs.settings, past=past, past_labels=labels)
    return replace(inputs, settings=settings, terms=kept)


def _read_without_unfit_archives(settings: Settings, skip: Sequence[Path]) -> Inputs:
    """Return a scan's inputs, with a note in place of an archive that has no work of their kind."""
    try:
        return read_inputs(settings, skip)
    except NoPastWorkError as error:
        rest = tuple(path for path in settings.past if Path(path) != error.path)
        if rest == settings.past or is_packed_or_folder(error.path):
            raise
        inputs = _read_without_unfit_archives(replace(settings, past=rest), [*skip, error.path])
        notes = *inputs.assignment.notes, f"{error.path.name} has no past work of this kind."
        return replace(inputs, assignment=replace(inputs.assignment, notes=notes))


def read_assignment_inputs(name: str, settings: Settings, skip: Sequence[Path]) -> Inputs:
    """Return what the scan of a term's assignment reads, with the past work that fits it."""
    inputs = _keep_matching_assignments(_read_without_unfit_archives(settings, skip), name)
    return replace(inputs, assignment=replace(inputs.assignment, name=name))


def check_archive(file: Path, label: str) -> None:
    """Raise unless a term can be added to the archive `file` under that label."""
    check_archive_file(file, may_be_new=True)
    if not label.strip() or not label.isprintable():
        raise DetectorError("the label must be a line of text, such as 2026-autumn")


def archive_term(
    assignments: Mapping[str, Settings],
    file: Path,
    label: str,
    jobs: int | None,
    progress: Progress,
) -> tuple[int, list[BrokenAssignment]]:
    """Add a term to an archive; return how many of its works that now holds, and what failed."""
    held, broken = 0, []
    for done, (name, settings) in enumerate(assignments.items()):
        progress("Archiving", done, len(assignments))
        try:
            added = archive.add(
                file,
                settings.paths,
                further=settings.further,
                label=_make_label(label, name),
                starter=settings.starter,
                language=settings.language,
                include=settings.include,
                exclude=settings.exclude,
                teams=settings.teams,
                jobs=jobs,
            )
            held += added.new + added.already_there
        except Exception as error:  # whatever it is, the other assignments must go on
            broken.append(BrokenAssignment(name, f"not archived: {describe_fault(error)}"))
    return held, broken
