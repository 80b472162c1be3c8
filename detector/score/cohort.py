"""Sort out who can be compared, and say why the others cannot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from detector.errors import DetectorError
from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.halves import without_refused
from detector.fingerprint.neutral_view import TRANSLATABLE
from detector.fingerprint.starter import Starter
from detector.fingerprint.transcripts import Transcript
from detector.model.results import Entry, Status, diagnose_uncompared
from detector.model.submissions import LeftOut, Submission
from detector.score.roster import Roster, roster_of
from detector.score.rules import CODE, EXPORTED_CODE, EXPORTED_PROSE, PROSE, Rule
from detector.support.arrays import Hashes, Ints


@dataclass(frozen=True)
class Cohort:
    """The submissions that are compared. Their order depends on their code, not on their ids."""

    members: list[Submission]
    found: list[Fingerprinted]
    starters: list[Starter]
    roster: Roster
    entries: list[Entry]  # of every submission, compared or not
    is_exported: bool = False  # so only the discreet views can be compared

    @cached_property
    def fingerprints(self) -> list[Hashes]:
        return [own.hashes for own in self.found]

    @cached_property
    def transcripts(self) -> list[Transcript | None]:
        return [own.transcript for own in self.found]

    def choose_rule(self, is_prose: bool) -> Rule:
        """Return the flag's figures for these works' prose, or for their code."""
        if self.is_exported:
            return EXPORTED_PROSE if is_prose else EXPORTED_CODE
        return PROSE if is_prose else CODE


def language_bits(works: Iterable[Submission]) -> Ints | None:
    """By work, a bit for each translatable family of languages that it uses.

    None unless two works have no such family in common, so that one could translate the other.
    """
    families = sorted(set(TRANSLATABLE.values()))
    bit = {language: 1 << families.index(family) for language, family in TRANSLATABLE.items()}
    bits = [sum({bit.get(file.language, 0) for file in work.files}) for work in works]
    is_mixed = any(not x & y for x, y in combinations(set(bits) - {0}, 2))
    return np.array(bits) if is_mixed else None


def entry_of(submission: Submission, found: Fingerprinted) -> Entry:
    if found.refused:
        refused = [LeftOut(submission.files[n].path, why, True) for n, why in found.refused.items()]
        files = tuple(file for n, file in enumerate(submission.files) if n not in found.refused)
        submission = replace(submission, files=files, left_out=(*refused, *submission.left_out))
    return Entry(submission, _status(submission, found), found.tokens)


def _status(submission: Submission, found: Fingerprinted) -> Status:
    if found.tokens and len(found.hashes):
        return Status.COMPARED
    return diagnose_uncompared(submission, has_tokens=bool(found.tokens or found.given_tokens))


def _has_drafts(entry: Entry) -> bool:
    """Return whether current work has more than its final files, which may be empty, to compare."""
    work = entry.submission
    return not work.term and bool(work.versions or work.set_aside)


def cohort_of(
    submissions: Sequence[Submission],
    found: Sequence[Fingerprinted],
    starters: Sequence[Starter],
    *,
    is_exported: bool,
) -> Cohort:
    entries = list(map(entry_of, submissions, found))
    compared = [n for n, entry in enumerate(entries) if entry.is_compared or _has_drafts(entry)]
    compared.sort(key=lambda number: int(found[number].hashes.sum()))
    members = [entries[number].submission for number in compared]
    kept = [without_refused(found[number]) for number in compared]
    return Cohort(
        members, kept, [starters[n] for n in compared], roster_of(members), entries, is_exported
    )


def require_two(cohort: Cohort) -> None:
    current = [entry for entry in cohort.entries if not entry.submission.term]
    failed = [f"{e.submission.id}: {e.status_text}" for e in current if not e.is_compared]
    compared = len(current) - len(failed)
    if compared and sum(entry.is_compared for entry in cohort.entries) >= 2:
        return
    if len(current) < len(cohort.entries):
        cause = "the past work" if compared else f"the current work ({', '.join(failed[:1])})"
        raise DetectorError(f"nothing can be compared in {cause}")
    if not failed:
        raise DetectorError(f"at least two submissions are needed; found {len(current)}")
    raise DetectorError(
        f"at least two submissions are needed; {compared} of {len(current)} can"
        f" be compared ({failed[0]})"
    )
