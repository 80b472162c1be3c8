"""Permitted partners: those whom the platform shows, and those of a teams file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake import archives
from detector.intake.tables import Row, read_table
from detector.submissions import Submission

_TEAM_HEADING = re.compile(
    r"(?:project|lab)?(?:team|group|pair|gruppe|groupe|grupo|équipe)(?:name|id|no|nr|number)?"
    r"|小组|小組|组|组号|组别|组名|分组|队伍|团队"
)
_MEMBER_HEADING = re.compile(
    r"name|id$|student|member|partner|mail|login|user|number|submission|学号|姓名|成员|组员"
)
_GIVEN, _FAMILY = ("firstname", "givenname"), ("lastname", "surname", "familyname")


def with_teams(submissions: Sequence[Submission], teams: Iterable[set[str]]) -> list[Submission]:
    """Teams that share a member are one team, which is called after its first id."""
    joined: dict[str, set[str]] = {}
    for team in teams:
        members = set(team).union(*(joined.get(id, ()) for id in team))
        joined.update(dict.fromkeys(members, members))
    return [
        replace(submission, team=min(joined[submission.id]))
        if len(joined.get(submission.id, ())) > 1
        else submission
        for submission in submissions
    ]


def evident_teams(submissions: Sequence[Submission], layout: str) -> Iterator[set[str]]:
    """Submissions that share a person, and an archive with the folder it was unpacked to."""
    by_sign: dict[str, set[str]] = {}
    for submission in submissions:
        for person in submission.people:
            if person.email:
                by_sign.setdefault(person.email.lower(), set()).add(submission.id)
    yield from by_sign.values()
    ids = {submission.id for submission in submissions}
    for id in ids:
        if (extension := archives.EXTENSION.search(id[-16:])) and id[: -len(extension[0])] in ids:
            yield {id, id[: -len(extension[0])]}
    if layout == "Moodle":
        yield from _moodle_groups(submissions)


def _moodle_groups(submissions: Sequence[Submission]) -> list[set[str]]:
    """Older Moodle gives each member a copy of the group's files, as "Group-Given Family".

    Names have hyphens too, so this counts only if it explains the whole download.
    """
    members = [submission for submission in submissions if submission.name]
    if not all("-" in member.name for member in members):
        return []
    labels = {member.name.rpartition("-")[0] for member in members}
    groups: dict[str, list[Submission]] = {}
    for member in members:
        starts = (member.name[: hyphen.start()] for hyphen in re.finditer("-", member.name))
        groups.setdefault(next(s for s in starts if s in labels), []).append(member)
    if len(groups) < 2 or any(
        m.files != group[0].files for group in groups.values() for m in group
    ):
        return []
    return [{member.id for member in group} for group in groups.values()]


def read_teams(path: Path, submissions: Sequence[Submission]) -> tuple[list[set[str]], list[str]]:
    """The ids in each team of the file, and sentences for the summary."""
    try:
        rows = read_table(path.read_bytes())
    except OSError as error:
        raise DetectorError(f"the teams file {path} cannot be read: {error.strerror}") from error
    except UnreadableError as error:
        raise DetectorError(f"the teams file {path} {error}") from error
    directory = _Directory(submissions)
    teams: dict[str | int, set[str]] = {}
    unknown: list[str] = []
    for line, label, cells, one_person in _memberships(rows, directory):
        matches = [(cell, directory.find(cell)) for cell in cells]
        members = {id for _, ids in matches if len(ids) == 1 for id in ids}
        for cell, ids in matches:
            if len(ids) > 1 and not ids & members:
                raise DetectorError(
                    f"{path}, line {line}: {cell!r} could be {' or '.join(sorted(ids)[:3])};"
                    " write the id instead"
                )
        if not (one_person and members):
            strangers = [cell for cell, ids in matches if not ids]
            unknown += strangers[:1] if one_person else strangers
        teams.setdefault(_fold(label) or line, set()).update(members)
    if not any(teams.values()):
        example = f", such as {submissions[0].id!r}" if submissions else ""
        raise DetectorError(f"the teams file {path} names no submission; use their ids{example}")
    found = [team for team in teams.values() if len(team) > 1]
    notes = [f"Teams read from {path.name}: {len(found)}."]
    if unknown:
        more = f" and {len(unknown) - 10} more" if len(unknown) > 10 else ""
        notes.append(f"In {path.name}, but with no submission: {', '.join(unknown[:10])}{more}.")
    return found, notes


def _memberships(
    rows: Sequence[Row], directory: "_Directory"
) -> Iterator[tuple[int, str, list[str], bool]]:
    """For each row: its line, its team if named, who is in it, and whether that is one person."""
    known = [any(map(directory.find, _names(row.cells, directory))) for row in rows]
    first = known.index(True) if True in known else len(rows)
    headers = [n for n in range(first) if any(map(_TEAM_HEADING.fullmatch, rows[n].headings()))]
    headers = [number for number in headers if sum(map(bool, rows[number].cells)) > 1]
    if headers or (first == len(rows) and rows):
        start = headers[-1] if headers else 0
        yield from _under_header(rows[start], rows[start + 1 :], directory)
        return
    body = [row for row, is_known in zip(rows, known, strict=True) if is_known]
    # "alice,red" and "Team 1,alice,bob": a column that names no one names the team.
    width = max((len(row.cells) for row in body), default=0)
    columns = [[row.cell(column) for row in body] for column in range(width)]
    label = next(
        (
            column
            for column, cells in enumerate(columns)
            if all(cells)
            and not any(map(directory.find, _names(cells, directory)))
            and (column == 0 or all(_count(row, directory) == 1 for row in body))
        ),
        None,
    )
    for row in rows[first:]:
        cells = [cell for column, cell in enumerate(row.cells) if column != label]
        yield row.line, row.cell(label), _names(cells, directory), False


def _under_header(
    header: Row, rows: Sequence[Row], directory: "_Directory"
) -> Iterator[tuple[int, str, list[str], bool]]:
    headings = header.headings()
    labels = [n for n, heading in enumerate(headings) if _TEAM_HEADING.fullmatch(heading)]
    others = [n for n in range(len(headings)) if n not in labels]
    people = [
        n
        for n in others
        if _MEMBER_HEADING.search(headings[n]) and not headings[n].endswith("groupid")
    ] or others
    given, family = (
        next((n for n in people if headings[n] in names), None) for names in (_GIVEN, _FAMILY)
    )
    one_person = not any(re.search(r"\d|members|students|partner|员", headings[n]) for n in people)
    label = ""
    for row in rows:
        if row.headings() == headings:
            continue
        cells = [row.cell(n) for n in people] + list(row.cells[len(headings) :])
        if given is not None and family is not None:
            cells = [row.cell(n) for n in people if n not in (given, family)]
            cells.insert(0, f"{row.cell(given)} {row.cell(family)}".strip())
        label = next(filter(None, map(row.cell, labels)), "")
        yield (
            row.line,
            "" if _fold(label) in _NO_TEAM else label,
            _names(cells, directory),
            one_person,
        )


_NO_TEAM = ("-", "–", "?", "n/a", "na", "none", "null", "no group", "no team", "solo", "无")


def _count(row: Row, directory: "_Directory") -> int:
    found = map(directory.find, _names(row.cells, directory))
    return len({min(ids) for ids in found if ids})


def _names(cells: Iterable[str], directory: "_Directory") -> list[str]:
    """The cells that are not empty. One that lists several people is split."""
    names = []
    for cell in filter(None, cells):
        splits = (re.split(gap, cell) for gap in (r"\s*(?:[,;&+、，\n]| and )\s*", r"\s+"))
        if directory.find(cell):
            names.append(cell)
        else:
            parts = next(splits)
            if not any(map(directory.find, parts)):
                parts = next(splits)
                parts = parts if all(map(directory.find, parts)) else [cell]
            names += filter(None, parts)
    return names


class _Directory:
    """The submissions that a word in a teams file can mean."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._ids = {submission.id for submission in submissions}
        self._by_sign: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for submission in submissions:
            stem = re.sub(r"(?:\.tar)?\.\w{1,5}$", "", submission.id)
            signs, names = [submission.id, stem], [submission.name, stem]
            for person in submission.people:
                signs += [person.number, person.email, person.login]
                names.append(person.name)
            for sign in filter(None, signs):
                self._by_sign.setdefault(_fold(sign), set()).add(submission.id)
            for name in filter(None, ("".join(_words(name)) for name in names)):
                self._by_name.setdefault(name, set()).add(submission.id)

    def find(self, cell: str) -> set[str]:
        if cell in self._ids:
            return {cell}
        if found := self._by_sign.get(_fold(cell)):
            return found
        words = _words(cell)
        if any(character.isdigit() for character in cell):
            return self._by_name.get("".join(words), set()) if not cell[0].isdigit() else set()
        # "Given Family", "Family, Given" and Canvas's "familygiven" are one name.
        orders = ("".join(words[cut:] + words[:cut]) for cut in range(len(words)))
        return set().union(*(self._by_name.get(order, ()) for order in orders))


def _fold(text: str) -> str:
    """Without what a spreadsheet changes: case, the form of accents, a number's zeros."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"'?0*(\d+)(?:\.0+)?", text)
    return number[1] if number else text


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", _fold(name))
