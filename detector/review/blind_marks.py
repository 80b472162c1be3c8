"""Marks on their way into an anonymized report, and out of one."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from detector.review.key_file import Key
from detector.review.marks import require_own, with_works
from detector.review.marks_file import Mark, MarkedWork, MarksFile
from detector.review.roll import Roll

Hide = Callable[[str, Sequence[str]], str]  # masks a text about some pseudonyms


def _under_pseudonyms(mark: Mark, named: Roll, pseudonyms: Mapping[str, str]) -> Iterator[Mark]:
    """Nothing, if one of its students has no pseudonym."""
    found = zip(map(named.find, mark.students, mark.works), mark.students, strict=True)
    ids = [student.id if student else id for student, id in found]
    if pseudonyms.keys() >= set(ids):
        names = [pseudonyms[id] for id in ids]
        order = sorted(range(len(names)), key=names.__getitem__)  # the old one is the alphabet's
        works = (mark.works[place] for place in order)
        bare = (MarkedWork(term=w.term and "past", files=w.files, tokens=w.tokens) for w in works)
        yield replace(
            mark,
            students=tuple(sorted(names)),
            versions=tuple(mark.versions[place] for place in order),
            works=tuple(bare),
            apart=tuple(sorted((order.index(i), order.index(j)) for i, j in mark.apart)),
        )


def blinded(file: MarksFile, named: Roll, key: Key, hide: Hide, source: str) -> MarksFile:
    """From a report with or without names: a reviewer may write a name into a note in either."""
    marks = file.marks
    if not file.pseudonyms:
        require_own(file, named, source)
        names = key.pseudonyms()
        marks = tuple(
            m for mark in marks for m in _under_pseudonyms(with_works(mark), named, names)
        )
    marks = tuple(replace(mark, note=hide(mark.note, mark.students)) for mark in marks)
    return replace(file, pseudonyms=file.pseudonyms or key.id, marks=marks)


def unblinded(file: MarksFile, key: Key) -> MarksFile:
    real = {pseudonym: id for id, pseudonym in key.pseudonyms().items()}

    def named(mark: Mark) -> Mark:
        ids = [real.get(pseudonym, pseudonym) for pseudonym in mark.students]
        names = [key.students[id].name if id in key.students else "" for id in ids]
        return replace(
            mark,
            students=tuple(ids),
            works=tuple(
                replace(w, name=n, alias="") for w, n in zip(mark.works, names, strict=True)
            ),
            note=re.sub(r"anon-\d+", lambda found: real.get(found[0], found[0]), mark.note),
        )

    return replace(file, pseudonyms="", marks=tuple(named(with_works(m)) for m in file.marks))
