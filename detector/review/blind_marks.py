"""Marks on their way into an anonymized report, and out of one."""

import re
from collections.abc import Mapping
from dataclasses import replace

from detector.model.results import Results
from detector.review.key_file import Key
from detector.review.marks import require_for_scan, upgrade_mark
from detector.review.marks_file import Mark, MarkedWork, MarksFile
from detector.review.masking import Masker
from detector.review.student_matching import StudentIndex


def _anonymize_mark(
    mark: Mark, students: StudentIndex, pseudonyms: Mapping[str, str]
) -> Mark | None:
    """Return a mark under pseudonyms, or None if one of its students has no pseudonym."""
    ids = []
    for id, work in zip(mark.students, mark.works, strict=True):
        student = students.find(id, work)
        ids.append(student.id if student else id)
    if not pseudonyms.keys() >= set(ids):
        return None
    names = [pseudonyms[id] for id in ids]
    order = sorted(range(len(names)), key=names.__getitem__)  # the old one is the alphabet's
    works = (mark.works[place] for place in order)
    bare = (MarkedWork(term=w.term and "past", files=w.files, tokens=w.tokens) for w in works)
    return replace(
        mark,
        students=tuple(sorted(names)),
        versions=tuple(mark.versions[place] for place in order),
        works=tuple(bare),
        links=mark.links and tuple(sorted((order.index(i), order.index(j)) for i, j in mark.links)),
        apart=tuple(sorted((order.index(i), order.index(j)) for i, j in mark.apart)),
    )


def anonymize_marks(
    files: Mapping[str, MarksFile], results: Results, key: Key
) -> dict[str, MarksFile]:
    """Return marks files, by source, under the key's pseudonyms. `results` has the real names.

    Notes are masked even in files from a blind report: a reviewer may write a name in either.
    """
    if not files:
        return {}
    masker, students = Masker(list(results.entries.values())), StudentIndex(results)
    pseudonyms = key.pseudonyms()
    works = {pseudonyms[id]: entry.submission for id, entry in results.entries.items()}

    def mask_note(mark: Mark) -> Mark:
        """Return a mark with the names in its note masked."""
        marked = [works[id] for id in mark.students if id in works and mark.note]
        names = {name for work in marked for name in masker.known.find_own_names(work)}
        return replace(mark, note=masker.mask(mark.note, names))

    anonymized = {}
    for source, file in files.items():
        marks = list(file.marks)
        if not file.pseudonyms:
            require_for_scan(file, results, source)
            blind = (_anonymize_mark(upgrade_mark(mark), students, pseudonyms) for mark in marks)
            marks = [mark for mark in blind if mark]
        anonymized[source] = replace(
            file, pseudonyms=file.pseudonyms or key.id, marks=tuple(map(mask_note, marks))
        )
    return anonymized


def reveal_marks(file: MarksFile, key: Key) -> MarksFile:
    """Return a blind report's marks under real ids and names, in their notes too."""
    real = {pseudonym: id for id, pseudonym in key.pseudonyms().items()}

    def reveal_mark(mark: Mark) -> Mark:
        """Return a mark with real ids and names in place of its pseudonyms."""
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

    return replace(
        file, pseudonyms="", marks=tuple(reveal_mark(upgrade_mark(m)) for m in file.marks)
    )
