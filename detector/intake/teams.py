"""Permitted partners: joining teams, and the teams that a download itself shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from detector.model.submissions import Submission
from detector.parse.languages.naming import PACKED
from detector.support.graphs import merge_overlapping


def assign_teams(submissions: Sequence[Submission], teams: Iterable[set[str]]) -> list[Submission]:
    """Return the submissions with `team` set to the first id of their team.

    Teams that share a member are one team.
    """
    first = {id: min(team) for team in merge_overlapping(teams) if len(team) > 1 for id in team}
    return [replace(w, team=first[w.id]) if w.id in first else w for w in submissions]


def find_evident_teams(submissions: Sequence[Submission], layout: str) -> Iterator[set[str]]:
    """Yield the sets of ids that are partners without a teams file.

    They share a person, or are an archive and the folder of its name, or are a Moodle group.
    """
    by_sign: dict[str, set[str]] = {}
    for submission in submissions:
        for person in submission.people:
            if person.email:
                by_sign.setdefault(person.email.lower(), set()).add(submission.id)
    yield from by_sign.values()
    yield from ({work.id, work.team} for work in submissions if work.team)
    ids = {submission.id for submission in submissions}
    for id in ids:
        if (stem := id.rpartition(".")[0].removesuffix(".tar")) in ids and PACKED.search(id):
            yield {id, stem}
    if layout == "Moodle":
        yield from _find_moodle_groups(submissions)


def _find_moodle_groups(submissions: Sequence[Submission]) -> list[set[str]]:
    """Return the ids in each group, where an older Moodle gave every member a copy of its files.

    Members are called "Group-Given Family". Names have hyphens too, so this counts only if it
    explains the whole download.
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
