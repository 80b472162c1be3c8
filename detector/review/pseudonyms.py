"""Give each student a pseudonym, and keep it from one scan to the next."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.following import Finder, handles_of
from detector.review.key_file import HiddenScan, Key, KeyedStudent, key_path, read_key


def _key_in_use(folder: Path) -> str:
    """Its id, which is near the start of results.json; empty if there are no pseudonyms."""
    with suppress(OSError), (folder / "results.json").open("rb") as results:
        if found := re.search(rb'"pseudonyms":"(\w+)"', results.read(10_000)):
            return found[1].decode()
    return ""


def key_for(folder: Path, *, anonymize: bool) -> Key | None:
    """The key to go on with. Without it, a rerun would silently give everyone another name."""
    path, in_use = key_path(folder), _key_in_use(folder)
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


def _followed(key: Key, results: Results) -> dict[str, KeyedStudent]:
    """The key's students, each under the id that they now have."""
    students = dict(key.students)
    if former := {id: known for id, known in students.items() if id not in results.entries}:
        works = [entry.submission for entry in results.entries.values()]
        finder = Finder({w.id: handles_of(w.id, w.name, w.people, w.term) for w in works})
        for id, known in former.items():
            now = finder.find(id, handles_of(id, known.name, known.people, known.term))
            if now and now not in students:
                students[now] = students.pop(id)
    return students


def extended(key: Key, results: Results) -> Key:
    """Newcomers get random numbers, which tell neither their place in the alphabet nor lateness."""
    students = _followed(key, results)
    pseudonyms = {id: student.pseudonym for id, student in students.items()}
    taken = set(pseudonyms.values())
    least = 10 ** max(3, len(str(len(taken | results.entries.keys()))))
    for id, entry in results.entries.items():
        while id not in pseudonyms:
            if (drawn := f"anon-{least + secrets.randbelow(9 * least)}") not in taken:
                taken.add(drawn)
                pseudonyms[id] = drawn
        work = entry.submission
        students[id] = KeyedStudent(pseudonyms[id], work.name, work.people, entry.status, work.term)
    notes = tuple(notice.text for notice in results.notices if notice.kind == "input")
    scan = HiddenScan(results.settings, notes, results.left_out)
    return Key(id=key.id, students=students, scan=scan)
