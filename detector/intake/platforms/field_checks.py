"""Completes and checks the fields that a layout's pattern took from each name.

Each `refine_` function sees the whole download, and returns nothing if it is not that platform's.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from html import unescape
from itertools import pairwise

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.students import common_prefix
from detector.parse.text.decoding import decode

Fields = dict[str, str]
NamedEntries = list[tuple[DirEntry, Fields]]

_RECEIPT_BYTES = 1_000_000
_SHORTEST_SPAN = timedelta(hours=1)  # of a class's hand-ins; files of one moment were only copied


def read_receipt(entry: DirEntry) -> str:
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
            lines = read_receipt(entry).split("\n")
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


def refine_autolab(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Autolab's entries with their labels, and their times in the zip if plausible."""
    times = {}
    for entry, fields in named:
        fields["attempt"] = f"attempt {int(fields['serial'])}"
        if isinstance(entry, File) and entry.zipped_at:
            year, month, day, hour, minute, second = entry.zipped_at
            with suppress(ValueError):
                time = datetime(year, month, day, hour, minute, second)
                times[fields["email"], int(fields["serial"])] = time
    in_order = all(times[a] <= times[b] for a, b in pairwise(sorted(times)) if a[0] == b[0])
    if times and in_order and max(times.values()) - min(times.values()) >= _SHORTEST_SPAN:
        for _, fields in named:
            fields["time"] = str(times.get((fields["email"], int(fields["serial"])), ""))
    return named


def refine_prairielearn(folder: str, named: NamedEntries) -> NamedEntries:
    """Return PrairieLearn's entries by question; none if the names only look alike."""
    return _split_questions(folder, named, counters=2)


def refine_manual_grading(folder: str, named: NamedEntries) -> NamedEntries:
    """Return PrairieLearn's files for manual grading by question; none if they only look alike."""
    return _split_questions(folder, named, counters=0)


def refine_groups_manual_grading(folder: str, named: NamedEntries) -> NamedEntries:
    """Return groups' files for manual grading; none unless groups answer the same questions once.

    Names such as lee_ann_20260001_main.py have the same shape, and would merge students.
    """
    named = refine_manual_grading(folder, named)
    answers = {(fields["who"], fields["question"]) for _, fields in named}
    questions = {question for _, question in answers}
    is_once = len({fields["upload"] for _, fields in named}) == len(answers)
    groups = {who for who, _ in answers}
    return named if is_once and len(groups) >= len(questions) <= len(answers) / 2 else []


def _split_questions(folder: str, named: NamedEntries, counters: int) -> NamedEntries:
    """Return the entries with `rest` split into question, upload and file; none if one does not.

    A question's id and a file's name can hold numbers too. The upload's follows so many small
    `counters`, and has as many digits as most of the other uploads' have.
    """
    splits = [_possible_uploads(fields["rest"].split("_"), counters) for _, fields in named]
    if not all(splits):
        return []
    # Each number counts once, so a year in everyone's question id is outvoted.
    numbers = {number for own in splits for number in own.values()}
    lengths = Counter(len(number) for number in numbers)
    for (_, fields), own in zip(named, splits, strict=True):
        at = max(own, key=lambda at: (len(own[at]) > 2, lengths[len(own[at])], int(own[at])))
        parts = fields["rest"].split("_")
        fields["question"] = "_".join(parts[: at - counters])
        fields["upload"], fields["file"] = parts[at], "_".join(parts[at + 1 :])
    return refine_by_question(folder, named)


def _possible_uploads(parts: list[str], counters: int) -> dict[int, str]:
    """Return, by position, the numbers in a split name that follow so many small counters."""
    return {
        at: parts[at]
        for at in range(counters + 1, len(parts) - 1)
        if parts[at].isdecimal()
        and all(part.isdecimal() and len(part) <= 3 for part in parts[at - counters : at])
    }


def refine_by_question(folder: str, named: NamedEntries) -> NamedEntries:
    """Return the entries with a folder for each question; none if an upload has two owners."""
    owners: dict[str, tuple[str, str]] = {}
    for _, fields in named:
        upload, question = fields["upload"], fields["question"]
        if owners.setdefault(upload, (fields["who"], question)) != (fields["who"], question):
            return []
        fields["file"] = f"{question}/{fields['file']}"
        fields["serial"], fields["attempt"] = upload, f"submission {upload}"
    return named


def refine_sakai(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Sakai's entries with their ids, times and members; none if no file is Sakai's own.

    Plain folders are called "Lee, Ann (alee)" too.
    """
    if not any(f["receipt"] or f["typed"] or f["attachments"] for _, f in named):
        return []
    receipts = {
        (fields["login"] or fields["anonymous"], fields["receipt"]): read_receipt(entry)
        for entry, fields in named
        if fields["receipt"] in ("timestamp.txt", "members.txt")
    }
    for entry, fields in named:
        owner = fields["login"] or fields["anonymous"]
        fields["who"] = fields["key"] = owner
        fields["time"] = receipts.get((owner, "timestamp.txt"), "")
        if isinstance(entry, File):
            fields["file"] = fields["file"] or fields["other"]
        if (owner, "members.txt") in receipts:  # a group, whose "login" is an id of Sakai's own
            fields["members"] = unescape(receipts[owner, "members.txt"])  # Jos&#233;
            fields["who"], fields["login"] = fields["name"] or owner, ""
    return named


def refine_vpl(folder: str, named: NamedEntries) -> NamedEntries:
    """Return Moodle VPL's entries as they are; none unless most are named after a time."""
    return named if 2 * sum(bool(fields["time"]) for _, fields in named) > len(named) else []
