"""Permitted partners: joining teams, and the teams that a download itself shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from detector.intake import archives
from detector.submissions import Submission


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
