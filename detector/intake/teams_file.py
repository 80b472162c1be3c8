"""The file of --teams: a team on each row, or a student and their team's name on each row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from detector.errors import DetectorError, UnreadableError
from detector.intake.names import name_spellings, normalize_name, without_extension
from detector.intake.spreadsheets import Row, read_table
from detector.model.submissions import Submission

_TEAM_HEADING = re.compile(
    r"(?:project|lab)?(?:team|group|pair|gruppe|groupe|grupo|équipe)(?:name|id|no|nr|number)?"
    r"|小组|小組|组|组号|组别|组名|分组|队伍|团队"
)
_MEMBER_HEADING = re.compile(
    r"name|(?<!group)id$|student|member|partner|mail|login|user|number|submission|学号|姓名|[成组]员"
)
_SEVERAL_HEADING = re.compile(r"\d|members|students|partner|员")
_GIVEN, _FAMILY = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_NO_TEAM = re.compile(r"[-–?]|n/?a|nan|#[a-z/0]+[!?]|#n/a|none|null|no (?:group|team)|solo|无")


class SubmissionFinder:
    """Finds the submissions that a word in a teams file can mean."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._ids = {submission.id for submission in submissions}
        self._by_sign: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for submission in submissions:
            stem = without_extension(submission.id)
            signs, names = [submission.id, stem], [submission.name, stem]
            for person in submission.people:
                signs += [person.number, person.email, person.login]
                names.append(person.name)
            for sign in filter(None, signs):
                self._by_sign.setdefault(normalize_name(sign), set()).add(submission.id)
            for name in set().union(*map(name_spellings, names)):
                self._by_name.setdefault(name, set()).add(submission.id)

    def find(self, cell: str) -> set[str]:
        """Return the ids of the submissions that have this id, number, e-mail, login or name."""
        if cell in self._ids:
            return {cell}
        if found := self._by_sign.get(normalize_name(cell)):
            return found
        names = set() if cell[:1].isdigit() else name_spellings(cell)
        return set().union(*(self._by_name.get(name, ()) for name in names))

    def names_in(self, cells: Iterable[str]) -> list[str]:
        """Return the names in the cells, with cells that list several people split up."""
        return [name for cell in cells if cell for name in self._split(cell) if name]

    def _split(self, cell: str) -> list[str]:
        """Return the names in one cell: the cell itself, unless its parts name submissions."""
        if self.find(cell):
            return [cell]
        listed = re.split(r"[,;&+、，\n]| and ", cell)
        if any(map(self.find, listed)):
            return [name.strip() for name in listed]
        return cell.split() if all(map(self.find, cell.split())) else [cell]


@dataclass(frozen=True)
class _Line:
    """One row of a teams file."""

    number: int
    team: str  # its name, if the file gives one
    names: list[str]
    one_person: bool = False  # the names are all one student's, as on a class list


def read_teams(path: Path, submissions: Sequence[Submission]) -> tuple[list[set[str]], list[str]]:
    """Return the ids in each team of a teams file, and notes for the summary."""
    lookup = SubmissionFinder(submissions)
    try:
        lines = _parse_rows(read_table(path.read_bytes()), lookup)
        members = [_find_members(line, lookup) for line in lines]
        teams = _group_into_teams(lines, members)
    except OSError as error:
        raise DetectorError(f"the teams file {path} cannot be read: {error.strerror}") from error
    except UnreadableError as error:
        raise DetectorError(f"the teams file {path} {error}") from error
    if not any(members):
        example = f", such as {submissions[0].id!r}" if submissions else ""
        raise DetectorError(f"the teams file {path} names no submission; use their ids{example}")
    largest = f"; the largest has {max(map(len, teams))} members" if teams else ""
    notes = [f"Teams in {path.name}: {len(teams)}{largest}."]
    unknown = []
    for line, found in zip(lines, members, strict=True):
        if not line.one_person:
            unknown += [name for name in line.names if not lookup.find(name)]
        elif not found:
            unknown += line.names[:1]
    if unknown:
        more = f" and {len(unknown) - 10} more" if len(unknown) > 10 else ""
        notes.append(f"In {path.name}, but with no submission: {', '.join(unknown[:10])}{more}.")
    return teams, notes


def _find_members(line: _Line, lookup: SubmissionFinder) -> set[str]:
    """Return the ids of the submissions that a row names; raise if a name fits several."""
    matches = {name: lookup.find(name) for name in line.names}
    members = {id for ids in matches.values() if len(ids) == 1 for id in ids}
    for name, ids in matches.items():
        if len(ids) > 1 and not ids & members:
            choice = " or ".join(sorted(ids)[:3])
            raise UnreadableError(f"is unclear on line {line.number}: {name!r} could be {choice}")
    if line.one_person and len(members) > 1 and len(line.names) > 1:
        # A class list can hold numbers that happen to be other students' ids; the name decides.
        named = {id for name, ids in matches.items() if not name.isdigit() for id in ids & members}
        return named or members
    return members


def _group_into_teams(lines: Sequence[_Line], members: Sequence[set[str]]) -> list[set[str]]:
    """Return the teams: the rows that name several submissions, or else rows by team name."""
    if any(len(ids) > 1 for ids in members):
        # Each row is a team. A name that rows share is then a section's, and joins nothing.
        return [ids for ids in members if len(ids) > 1]
    by_name: dict[str, list[set[str]]] = {}
    for line, ids in zip(lines, members, strict=True):
        if not _NO_TEAM.fullmatch(normalize_name(line.team)):
            by_name.setdefault(normalize_name(line.team), []).append(ids)
    nameless = by_name.pop("", [])
    if by_name and len(nameless) >= len(by_name) == sum(map(len, by_name.values())):
        raise UnreadableError("names each team only once, as merged cells do; fill in every row")
    teams = (set().union(*rows) for rows in by_name.values())
    return [team for team in teams if len(team) > 1]


def _parse_rows(rows: Sequence[Row], lookup: SubmissionFinder) -> list[_Line]:
    """Return each row's team and names. Rows above the first student are a title or header."""
    counts = [
        len({min(ids) for ids in map(lookup.find, lookup.names_in(row.cells)) if ids})
        for row in rows
    ]
    first = next((number for number, count in enumerate(counts) if count), 0)
    for number in reversed(range(first)):
        headings = list(filter(None, rows[number].headings()))
        if len(headings) > 1 and any(map(_TEAM_HEADING.fullmatch, headings)):
            return _parse_under_header(rows[number], rows[number + 1 :], lookup)

    def names_the_team(column: int) -> bool:
        """Return whether the column names no submission, as in "ann,red" and "Team 1,ann,bo"."""
        names = lookup.names_in(row.cell(column) for row in rows[first:])
        return bool(names) and not any(map(lookup.find, names))

    columns = range(len(rows[first].cells) if max(counts, default=0) == 1 else 1)
    label = next(filter(names_the_team, columns), None)
    return [
        _Line(
            row.line,
            row.cell(label),
            lookup.names_in(cell for column, cell in enumerate(row.cells) if column != label),
        )
        for row in rows[first:]
    ]


def _parse_under_header(header: Row, rows: Sequence[Row], lookup: SubmissionFinder) -> list[_Line]:
    """Return each row's team and names, taken from the columns that the header describes."""
    headings = header.headings()
    labels = [n for n, heading in enumerate(headings) if _TEAM_HEADING.fullmatch(heading)]
    label = min(labels, key=lambda n: "team" not in headings[n])  # a group may be a whole section
    others = [n for n in range(len(headings)) if n not in labels]
    people = [n for n in others if _MEMBER_HEADING.search(headings[n])] or others
    one_person = not any(_SEVERAL_HEADING.search(headings[n]) for n in people)
    halves = [n for names in (_GIVEN, _FAMILY) for n in people if headings[n] in names]
    # Members typed past the last heading are members too.
    unheaded = [n for n in others if not headings[n] and n > min(people) and n not in people]
    lines = []
    for row in rows:
        if row.headings() != headings:
            extra = [*map(row.cell, unheaded), *row.cells[len(headings) :]]
            cells = [row.cell(n) for n in people if n not in halves]
            names = lookup.names_in([" ".join(map(row.cell, halves)).strip(), *cells, *extra])
            lines.append(_Line(row.line, row.cell(label), names, one_person and not any(extra)))
    return lines
