"""What a platform's pattern cannot tell from one name. Each function sees the whole download,
and gives nothing back if it is not that platform's.
"""

import re
from collections import defaultdict
from itertools import pairwise

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.students import shared_start
from detector.parse.text.decoding import decode

Fields = dict[str, str]
Named = list[tuple[DirEntry, Fields]]

_RECEIPT_BYTES = 1_000_000


def _receipt(entry: DirEntry) -> str:
    try:
        return (
            decode(entry.read()) if isinstance(entry, File) and entry.size < _RECEIPT_BYTES else ""
        )
    except UnreadableError:
        return ""


def canvas(folder: str, named: Named) -> Named:
    """Refuse look-alikes such as lab_1_2026_alice.py, which would merge students."""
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


def moodle(folder: str, named: Named) -> Named:
    """With anonymous marking everyone is "Participant", in the site's language."""
    names = {fields["label"] for _, fields in named}
    anonymous = len(names) == 1 and len({fields["place"] for _, fields in named}) > 1
    return [(e, {**f, "name": "" if anonymous else f["label"]}) for e, f in named]


def blackboard(folder: str, named: Named) -> Named:
    """Titles and user names both hold underscores. Receipts tell them apart, and name people."""
    title = shared_start([fields["head"] for _, fields in named], "_")
    people: dict[str, Fields] = {}
    originals: dict[str, str] = {}
    for entry, fields in named:
        if fields["receipt"]:
            lines = _receipt(entry).split("\n")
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


def classroom(folder: str, named: Named) -> Named:
    """Clones are called <assignment>-<login>, and their folder after the assignment."""
    clones = [(entry, fields) for entry, fields in named if isinstance(entry, Folder)]
    if title := re.fullmatch(r"(.+?)(?:-submissions|_submissions_\d{4}_.*?)(?:\.zip)?", folder):
        prefix = f"{title[1]}-"
    elif len(clones) > 1 and all(entry.holds(".git") for entry, _ in clones):
        prefix = shared_start([entry.name for entry, _ in clones], "-") or "-"
    else:
        return []
    return [
        (entry, {**fields, "login": entry.name.removeprefix(prefix)})
        for entry, fields in clones
        if entry.name.startswith(prefix)
    ]


def chaoxing(folder: str, named: Named) -> Named:
    people = {(fields["number"], fields["name"]) for _, fields in named}
    return named if len({number for number, _ in people}) == len(people) else []


def by_question(folder: str, named: Named) -> Named:
    """Each question gets a folder, and only a later answer to that question replaces its files."""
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


def sakai(folder: str, named: Named) -> Named:
    """Plain folders are called "Lee, Ann (alee)" too, but hold none of Sakai's own files."""
    if not any(f["receipt"] or f["typed"] or f["attachments"] for _, f in named):
        return []
    times = {f["login"]: _receipt(e) for e, f in named if f["receipt"] == "timestamp.txt"}
    return [
        (
            e,
            {**f, "file": f["file"] or f["other"] * isinstance(e, File)}
            | {"time": times.get(f["login"], "")},
        )
        for e, f in named
    ]


def vpl(folder: str, named: Named) -> Named:
    return named if 2 * sum(bool(fields["time"]) for _, fields in named) > len(named) else []
