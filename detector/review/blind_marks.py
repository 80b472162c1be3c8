"""Marks on their way into an anonymized report, and out of one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from detector.model.results import Results
from detector.review.key_file import HiddenNote, Key
from detector.review.marks import require_for_scan, upgrade_mark
from detector.review.marks_file import Mark, MarkedWork, MarksFile
from detector.review.masking import MASK, Masker
from detector.review.student_matching import StudentIndex, make_handles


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
    moved = {old: new for new, old in enumerate(order)}

    def move_places(pairs: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
        """Return pairs of places among the students, in the students' new order."""
        return tuple(sorted((min(moved[i], moved[j]), max(moved[i], moved[j])) for i, j in pairs))

    works = (mark.works[place] for place in order)
    bare = (MarkedWork(term=w.term and "past", files=w.files, tokens=w.tokens) for w in works)
    return replace(
        mark,
        students=tuple(sorted(names)),
        versions=tuple(mark.versions[place] for place in order),
        works=tuple(bare),
        links=mark.links and move_places(mark.links),
        apart=move_places(mark.apart),
    )


def _restore_note(mark: Mark, key: Key) -> str:
    """Return a blind mark's note as it was written, even if it was edited after it was masked."""
    if MASK not in mark.note:
        return mark.note
    students = tuple(sorted(mark.students))

    def measure_fit(hidden: HiddenNote) -> tuple[bool, ...]:
        """Return a key by which the note that the mark's was made from sorts last."""
        is_unedited, is_own = hidden.masked in mark.note, hidden.reviewer == mark.reviewer
        return hidden.students == students, is_unedited, hidden.parts == mark.parts, is_own

    # A case may have gained or lost a member since, and another reviewer may have taken it over.
    fewest = min(2, len(students))
    candidates = [n for n in reversed(key.notes) if len({*n.students} & {*students}) >= fewest]
    if not (hidden := max(candidates, key=measure_fit, default=None)):
        return mark.note
    characters = list(mark.note)
    for old, new, size in SequenceMatcher(
        None, hidden.masked, mark.note, False
    ).get_matching_blocks():
        characters[new : new + size] = hidden.written[old : old + size]
    return "".join(characters)


def anonymize_marks(
    files: Mapping[str, MarksFile], results: Results, key: Key
) -> dict[str, MarksFile]:
    """Return marks files, by source, under the key's pseudonyms. `results` has the real names.

    Notes are masked even in files from a blind report: a reviewer may write a name in either.
    Each note that is masked is added to `key.notes`, so that `reveal_marks` can restore it.
    """
    if not files:
        return {}
    masker, students = Masker(list(results.entries.values()), results.cases), StudentIndex(results)
    pseudonyms = key.pseudonyms()
    works = {pseudonyms[id]: entry.submission for id, entry in results.entries.items()}

    part_names = masker.map_part_names(results.parts)

    def mask_parts(mark: Mark) -> Mark:
        """Return a mark with its parts named as the blind report names them."""
        parts = tuple(part_names.get(part) or masker.mask(part) for part in mark.parts)
        return replace(mark, parts=parts)

    def mask_note(mark: Mark) -> Mark:
        """Return a mark with the names in its note masked."""
        marked = [works[id] for id in mark.students if id in works and mark.note]
        names = {name for work in marked for name in masker.known.find_own_names(work)}
        written = _restore_note(mark, key)
        masked = masker.mask(written, names)
        hidden = HiddenNote(
            tuple(sorted(mark.students)), mark.parts, mark.reviewer, masked, written
        )
        if masked != written:
            key.notes = [*(each for each in key.notes if each != hidden), hidden]
        return replace(mark, note=masked)

    anonymized = {}
    for source, file in files.items():
        marks = list(file.marks)
        if not file.pseudonyms:
            require_for_scan(file, results, source)
            blind = (_anonymize_mark(upgrade_mark(mark), students, pseudonyms) for mark in marks)
            marks = [mask_parts(mark) for mark in blind if mark]
        anonymized[source] = replace(
            file, pseudonyms=file.pseudonyms or key.id, marks=tuple(map(mask_note, marks))
        )
    return anonymized


def _reveal_work(work: MarkedWork, id: str, key: Key) -> MarkedWork:
    """Return a marked work with the name, number and address that the key has for a real id."""
    if not (student := key.students.get(id)):
        return work
    signs = make_handles(id, student.name, student.people, student.term).signs
    return replace(work, name=student.name, signs=signs, alias="")


def reveal_marks(file: MarksFile, key: Key) -> MarksFile:
    """Return a blind report's marks under real ids and names, with their notes as written."""
    real = {pseudonym: id for id, pseudonym in key.pseudonyms().items()}

    def reveal_mark(mark: Mark) -> Mark:
        """Return a mark with real ids and names in place of its pseudonyms."""
        ids = [real.get(pseudonym, pseudonym) for pseudonym in mark.students]
        note = _restore_note(mark, key)
        return replace(
            mark,
            students=tuple(ids),
            works=tuple(_reveal_work(w, id, key) for w, id in zip(mark.works, ids, strict=True)),
            note=re.sub(r"anon-\d+", lambda found: real.get(found[0], found[0]), note),
        )

    return replace(
        file, pseudonyms="", marks=tuple(reveal_mark(upgrade_mark(m)) for m in file.marks)
    )
