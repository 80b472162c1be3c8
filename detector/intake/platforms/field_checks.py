"""Completes and checks the fields that a layout's pattern took from each name.

Each `refine_` function sees the whole download, and returns nothing if it is not that platform's.
"""

import re
from collections import defaultdict
from itertools import pairwise

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.students import common_prefix
from detector.parse.text.decoding import decode

Fields = dict[str, str]
NamedEntries = list[tuple[DirEntry, Fields]]

_RECEIPT_BYTES = 1_000_000


def _read_receipt(entry: DirEntry) -> str:
    """Return the text of a platform's small file about a hand-in, or "" if it is unreadable."""
    try:
        return (
            decode(entry.read()) if isinstance(entry, File) and entry.size < _RECEIPT_BYTES else ""
        )
    except UnreadableError:
        return ""


def refine_canvas(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Canvas's entries with their user and order; none if the names only look alike.

    Names such as lab_1_2026_alice.py would merge students.
    """
    owners: dict[str, tuple[str, str]] = {}
    latest: dict[str, int] = {}
    for _, fields in named:
        fields["user"] = fields["number"] or fields["anonymous"]
        if upload := fields["upload"]:
            owner = (fields["user"], fields["file"].partition(".")[0])
            if owners.setdefault(upload, owner) != owner:
                return []
            latest[fields["user"]] = max(latest.get(fields["user"], 0), int(upload))
    people = {(fields["name"], fields["number"]) for _, fields in named if fields["number"]}
    names, numbers = ({person[part] for person in people} for part in (0, 1))
    files = {fields["file"] for _, fields in named}
    one_name = len(names) == 1 < len(people) and len(files) == len(named)
    if len(numbers) < len(people) or len(names) * 2 < len(people) or one_name:
        return []
    # A download holds one attempt a student, and later uploads have higher numbers.
    return [(e, {**f, "serial": str(latest.get(f["user"], 0))}) for e, f in named]


def refine_moodle(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Moodle's entries with their names, or with none if marking is anonymous.

    Then everyone is "Participant", in the site's language.
    """
    names = {fields["label"] for _, fields in named}
    anonymous = len(names) == 1 and len({fields["place"] for _, fields in named}) > 1
    return [(e, {**f, "name": "" if anonymous else f["label"]}) for e, f in named]


def refine_blackboard(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Blackboard's entries with the login, name and file name from their receipts.

    Titles and user names both hold underscores, so a name alone does not tell them apart.
    """
    title = common_prefix([fields["head"] for _, fields in named], "_")
    people: dict[str, Fields] = {}
    originals: dict[str, str] = {}
    for entry, fields in named:
        if fields["receipt"]:
            lines = _read_receipt(entry).split("\n")
            # The labels are translated, so only the order of the values counts.
            values = [re.split("[:：]", line, maxsplit=1)[-1].strip() for line in lines]
            person = re.fullmatch(r"(.+?) ?\(([^()]+)\)", values[0][:400])
            if person and fields["head"].endswith(f"_{person[2]}"):
                people[fields["head"]] = {"name": person[1], "login": person[2]}
            for original, stored in pairwise(values):
                if stored.startswith(entry.name[:-4]) and "." in original and "/" not in original:
                    originals[stored] = original
    for entry, fields in named:
        fields["login"] = fields["head"].removeprefix(title)
        fields.update(people.get(fields["head"], {}))
        fields["file"] = originals.get(entry.name, fields["file"])
    return named


def refine_classroom(folder: str, named: NamedEntries) -> NamedEntries:
    """Return the clones called <assignment>-<login>, each with its login; none if not clones."""
    clones = [(entry, fields) for entry, fields in named if isinstance(entry, Folder)]
    if title := re.fullmatch(r"(.+?)(?:-submissions|_submissions_\d{4}_.*?)(?:\.zip)?", folder):
        prefix = f"{title[1]}-"
    elif len(clones) > 1 and all(entry.holds(".git") for entry, _ in clones):
        prefix = common_prefix([entry.name for entry, _ in clones], "-") or "-"
    else:
        return []
    return [
        (entry, {**fields, "login": entry.name.removeprefix(prefix)})
        for entry, fields in clones
        if entry.name.startswith(prefix)
    ]


def refine_chaoxing(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Chaoxing's entries as they are; none if one student number has two names."""
    people = {(fields["number"], fields["name"]) for _, fields in named}
    return named if len({number for number, _ in people}) == len(people) else []


def refine_by_question(folder: str, named: NamedEntries) -> NamedEntries:
    """Return the entries with a folder for each question; none if an upload has two owners."""
    owners: dict[str, tuple[str, str]] = {}
    uploads = defaultdict[tuple[str, str], set[int]](set)
    for _, fields in named:
        owner = fields["who"], fields["question"]
        if owners.setdefault(fields["upload"], owner) != owner:
            return []
        uploads[owner].add(int(fields["upload"]))
    age = {n: place for own in uploads.values() for place, n in enumerate(sorted(own)[::-1])}
    return [
        (e, {**f, "file": f"{f['question']}/{f['file']}", "serial": str(-age[int(f["upload"])])})
        for e, f in named
    ]


def refine_sakai(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Sakai's entries with their file names and times; none if no file is Sakai's own.

    Plain folders are called "Lee, Ann (alee)" too.
    """
    if not any(f["receipt"] or f["typed"] or f["attachments"] for _, f in named):
        return []
    times = {f["login"]: _read_receipt(e) for e, f in named if f["receipt"] == "timestamp.txt"}
    return [
        (
            e,
            {**f, "file": f["file"] or f["other"] * isinstance(e, File)}
            | {"time": times.get(f["login"], "")},
        )
        for e, f in named
    ]


def refine_vpl(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Moodle VPL's entries as they are; none unless most are named after a time."""
    return named if 2 * sum(bool(fields["time"]) for _, fields in named) > len(named) else []
