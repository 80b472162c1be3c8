"""Of an archived term's assignments, the ones that a class is compared with.

Comparing with all would be slow, and would make what is usual for this task look rare. Going by
name alone would miss the copies when assignments are renamed or put in another order.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot, log
from pathlib import Path

from detector.courses.entries import is_packed_or_folder
from detector.fingerprint.past import NoPastWorkError
from detector.fingerprint.past.terms import Term
from detector.inputs import Inputs, read_inputs
from detector.model.settings import Settings
from detector.model.submissions import Submission

_OF = "::"  # between a term and its assignment, in a label; no one writes it by chance
_SAMPLE = 40  # works; enough to show which words a task calls for
_MOST_BYTES = 50_000  # of each file
_WORD = re.compile(rb"[a-z\x80-\xff]{3,24}")


def label_of(term: str, assignment: str) -> str:
    return f"{term}{_OF}{assignment}"


def _vocabulary(works: Sequence[Submission]) -> Counter[bytes]:
    """How many works have each word."""
    return Counter(
        word
        for work in works[:: len(works) // _SAMPLE + 1]
        for word in {w for f in work.files for w in _WORD.findall(f.data[:_MOST_BYTES].lower())}
    )


def _most_like(works: Sequence[Submission], terms: Sequence[Term]) -> Term:
    """By the cosine of the vocabularies, in which a word that every task has counts least."""
    own, theirs = _vocabulary(works), [_vocabulary(term.submissions) for term in terms]
    tasks = Counter(word for words in theirs for word in words)

    def weighed(words: Mapping[bytes, int]) -> dict[bytes, float]:
        return {w: n * log((len(terms) + 1) / (tasks[w] or 1)) for w, n in words.items()}

    wanted = weighed(own)
    likeness = [
        sum(weight * wanted.get(w, 0) for w, weight in other.items())
        / (hypot(*other.values()) or 1)
        for other in map(weighed, theirs)
    ]
    return terms[likeness.index(max(likeness))]


def _is_same_class(works: Sequence[Submission], term: Term) -> bool:
    """A term that was added to the archive which it is compared with is not its own past."""
    files = {work.id: work.files for work in works}
    return 2 * sum(files.get(w.student or w.id) == w.files for w in term.submissions) > len(works)


def _with_counterparts(inputs: Inputs, name: str) -> Inputs:
    """From each archived term, the assignment of this name and the one most like this class."""
    archived = defaultdict[str, list[Term]](list)
    for term in inputs.terms:
        if _OF in term.label:
            archived[term.label.partition(_OF)[0]].append(term)
    works, unwanted = inputs.assignment.submissions, set[str]()
    for year, terms in archived.items():
        wanted = {label_of(year, name), _most_like(works, terms).label}
        is_this_year = any(_is_same_class(works, term) for term in terms if term.label in wanted)
        unwanted |= {term.label for term in terms if is_this_year or term.label not in wanted}
    if not unwanted:
        return inputs
    kept = [term for term in inputs.terms if term.label not in unwanted]
    labels, past = tuple(term.label for term in kept), inputs.settings.past if kept else ()
    settings = replace(inputs.settings, past=past, past_labels=labels)
    return replace(inputs, settings=settings, terms=kept)


def _read(settings: Settings, skip: Sequence[Path]) -> Inputs:
    """An archive is named once for the term, and may have no work of a new assignment's kind."""
    try:
        return read_inputs(settings, skip)
    except NoPastWorkError as error:
        rest = tuple(path for path in settings.past if Path(path) != error.path)
        if rest == settings.past or is_packed_or_folder(error.path):
            raise
        inputs = _read(replace(settings, past=rest), [*skip, error.path])
        notes = *inputs.assignment.notes, f"{error.path.name} has no past work of this kind."
        return replace(inputs, assignment=replace(inputs.assignment, notes=notes))


def inputs_of(name: str, settings: Settings, skip: Sequence[Path]) -> Inputs:
    """What the scan of a term's assignment reads."""
    inputs = _with_counterparts(_read(settings, skip), name)
    return replace(inputs, assignment=replace(inputs.assignment, name=name))
