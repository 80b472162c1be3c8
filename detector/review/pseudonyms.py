"""Give each student a pseudonym, and keep it from one scan to the next."""

import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as changed

from detector.errors import DetectorError
from detector.model.cases import Case
from detector.model.drafts import name_drafts
from detector.model.pairs import Pair, Pairs
from detector.model.results import Results
from detector.review.key_file import HiddenScan, Key, KeyedStudent, locate_key, read_key
from detector.review.results_file import read_results
from detector.review.student_matching import StudentIndex, make_handles


def _read_key_id(folder: Path) -> str:
    """Return the id of the key that a folder's report was made with, or "" if it has real names."""
    with suppress(OSError), (folder / "results.json").open("rb") as results:
        if found := re.search(rb'"pseudonyms":"(\w+)"', results.read(10_000)):
            return found[1].decode()
    return ""


def open_key(folder: Path, *, anonymize: bool) -> Key | None:
    """Return the key for a scan into `folder`, or None if the scan is not to be anonymized.

    Raises if the report there needs another key: a rerun would silently give everyone another name.
    """
    path, in_use = locate_key(folder), _read_key_id(folder)
    if not anonymize:
        if in_use:
            raise DetectorError(
                f"{folder} holds an anonymized report; add --anonymize, or choose another folder"
                " with -o"
            )
        return None
    key = read_key(path)
    if in_use and in_use != key.id:
        raise DetectorError(
            f"the key to {folder} is not at {path}; put it back to keep the pseudonyms, or use -o"
        )
    return key


def _follow_changed_ids(key: Key, results: Results) -> dict[str, KeyedStudent]:
    """Return the key's students, each under the id that they have in these results."""
    students = dict(key.students)
    if former := {id: known for id, known in students.items() if id not in results.entries}:
        index = StudentIndex(results)
        for id, known in former.items():
            now = index.find_id(id, make_handles(id, known.name, known.people, known.term))
            if now and now not in students:
                students[now] = students.pop(id)
    return students


def extend_key(key: Key, results: Results) -> Key:
    """Return the key with a pseudonym for every work in the results, and what the report will hide.

    Newcomers get random numbers, which tell neither their place in the alphabet nor lateness.
    """
    students = _follow_changed_ids(key, results)
    pseudonyms = {id: student.pseudonym for id, student in students.items()}
    taken = set(pseudonyms.values())
    least = 10 ** max(3, len(str(len(taken | results.entries.keys()))))
    for id, entry in results.entries.items():
        while id not in pseudonyms:
            if (drawn := f"anon-{least + secrets.randbelow(9 * least)}") not in taken:
                taken.add(drawn)
                pseudonyms[id] = drawn
        work = entry.submission
        students[id] = KeyedStudent(
            pseudonyms[id], work.name, work.people, entry.status_text, work.term, entry.header
        )
    notes = tuple(notice.text for notice in results.notices if notice.kind == "input")
    scan = HiddenScan(results.settings, notes, results.left_out)
    return Key(id=key.id, students=students, scan=scan, notes=list(key.notes))


def read_key_of(results: Results) -> Key | None:
    """Return the key to results that were read from a folder, or None if they have real names."""
    if not results.pseudonyms:
        return None
    path = locate_key(results.folder)
    key = read_key(path)
    if key.id != results.pseudonyms:
        raise DetectorError(f"{results.folder} is anonymized, and its key is not at {path}")
    if unknown := results.entries.keys() - key.pseudonyms().values():
        raise DetectorError(f"{results.folder} is damaged: it lacks {min(unknown)!r}; scan again")
    return key


def read_scan(folder: Path) -> Results:
    """Return the record in a folder as its report shows it; raise if its key is gone."""
    results = read_results(folder)
    read_key_of(results)
    return results


def map_to_real_ids(results: Results, key: Key | None) -> dict[str, str]:
    """Return the real id for each id that the results show. With no key, the two are the same."""
    if key is None:
        return {id: id for id in results.entries}
    return {shown: id for id, shown in key.pseudonyms().items() if shown in results.entries}


def _reveal_case(case: Case, real: Mapping[str, str]) -> Case:
    """Return a case with the `real` id for each pseudonym. What it quotes stays masked."""
    return changed(
        case,
        members=tuple(real[id] for id in case.members),
        links=tuple((real[a], real[b]) for a, b in case.links),
        identical=tuple(
            changed(file, holders=tuple((real[id], n) for id, n in file.holders))
            for file in case.identical
        ),
        signatures=tuple(
            changed(each, holder=real[each.holder], owner=real[each.owner])
            for each in case.signatures
        ),
        timelines=(),  # like a pair's evidence, they are made again by a scan
        shared_histories=(),
    )


def _reveal_pair(pair: Pair, real: Mapping[str, str]) -> Pair:
    """Return a pair with the `real` id for each pseudonym, and without its masked evidence."""
    a, b = real[pair.a], real[pair.b]
    return changed(
        pair,
        a=a,
        b=b,
        evidence=None,
        versions=name_drafts((a, pair.draft_a), (b, pair.draft_b)),
        first=pair.first and real[pair.first],
        final=pair.final and _reveal_pair(pair.final, real),
    )


def reveal(results: Results, key: Key | None) -> Results:
    """Return anonymized results under real ids and names, or the same results if there is no key.

    Paths stay masked. Evidence, outcomes and changes are dropped, since a mask cannot be undone.
    """
    if key is None:
        return results
    real = map_to_real_ids(results, key)
    entries = {}
    for shown, entry in results.entries.items():
        id, student = real[shown], key.students[real[shown]]
        entries[id] = replace(
            entry,
            submission=replace(entry.submission, id=id, name=student.name, people=student.people),
            nearest=tuple((real[other], score) for other, score in entry.nearest),
            header=student.header,
        )
    return Results(
        name=results.name,
        layout=results.layout,
        settings=key.scan.settings,
        standard=results.standard,
        notices=results.notices,
        common_code=results.common_code,
        entries=dict(sorted(entries.items())),
        left_out=key.scan.left_out,
        cases=tuple(_reveal_case(case, real) for case in results.cases),
        pairs=Pairs.from_list(_reveal_pair(pair, real) for pair in results.pairs),
        parts=results.parts,
        folder=results.folder,
    )
