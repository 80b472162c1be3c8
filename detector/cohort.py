"""Sort out who can be compared, and say why the others cannot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from detector.arrays import Hashes
from detector.batches import Fingerprinted
from detector.media import Medium, medium_of
from detector.results import COMPARED, Entry
from detector.roster import Roster, roster_of
from detector.starter import Starter
from detector.submissions import LeftOut, Submission


@dataclass(frozen=True)
class Cohort:
    """The submissions that are compared. Their order depends on their code, not on their ids."""

    members: list[Submission]
    fingerprints: list[Hashes]
    starters: list[Starter]
    roster: Roster
    medium: Medium
    entries: list[Entry]  # of every submission, compared or not


def entry_of(submission: Submission, found: Fingerprinted) -> Entry:
    if found.refused:
        refused = [LeftOut(submission.files[n].path, why, True) for n, why in found.refused.items()]
        files = tuple(file for n, file in enumerate(submission.files) if n not in found.refused)
        submission = replace(submission, files=files, left_out=(*refused, *submission.left_out))
    return Entry(submission, _status(submission, found), found.tokens)


def _status(submission: Submission, found: Fingerprinted) -> str:
    if found.tokens and len(found.hashes):
        return COMPARED
    if lost := [file for file in submission.left_out if file.may_be_work]:
        return f"{lost[0].path}: {lost[0].reason}".removeprefix(f"{submission.id}: ")
    if found.tokens or found.given_tokens:
        return "only starter code"
    if submission.files:
        return "no code in its files"
    return (
        f"nothing comparable: {submission.left_out[0].reason}" if submission.left_out else "empty"
    )


def cohort_of(
    submissions: Sequence[Submission], found: Sequence[Fingerprinted], starters: Sequence[Starter]
) -> Cohort:
    entries = list(map(entry_of, submissions, found))
    compared = [number for number, entry in enumerate(entries) if entry.status == COMPARED]
    compared.sort(key=lambda number: int(found[number].hashes.sum()))
    members = [entries[number].submission for number in compared]
    return Cohort(
        members,
        [found[number].hashes for number in compared],
        [starters[number] for number in compared],
        roster_of(members),
        medium_of({member.files[0].language for member in members}),
        entries,
    )
