"""Add the students' drafts and set-aside files to a cohort, each as a row that has an owner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from detector.errors import DetectorError
from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.dispatch import fingerprint_all, starter_from
from detector.fingerprint.halves import without_refused
from detector.fingerprint.starter import Starter
from detector.intake.history.drafts import pick_drafts
from detector.intake.history.lines import collect_lines
from detector.intake.history.sharing import collect_given_files
from detector.model.drafts import SET_ASIDE, ComparedDraft
from detector.model.progress import Progress
from detector.model.submissions import SourceFile, Submission
from detector.score.cohort import Cohort, make_entry
from detector.score.handouts import Handout, mark_filled_pieces
from detector.score.rules import MANY
from detector.support.arrays import distinct, find_sorted
from detector.support.pool import LOST, Death, Pool

_HISTORIES_A_BATCH = 10  # few, since a batch is held twice while it is sent


@dataclass(frozen=True)
class DraftRow:
    """A draft with all that a cohort holds of a member."""

    owner: int  # a member of the cohort
    draft: ComparedDraft
    work: Submission  # the owner's, with the draft's files
    found: Fingerprinted
    starter: Starter


class _Histories(NamedTuple):
    """Works whose drafts one worker picks, and the lines that count for nothing in them."""

    works: Sequence[Submission]
    given_lines: set[bytes]


def _pick_in_batch(batch: _Histories) -> list[list[int]]:
    """Return, for each work of a batch, the places of its versions that are worth parsing."""
    return [pick_drafts(work.versions, work.files, batch.given_lines) for work in batch.works]


def _pick_in_workers(
    works: Sequence[Submission], given: Sequence[SourceFile], pool: Pool
) -> dict[str, list[int]]:
    """Return, by id, the places of the versions worth parsing, for the works that have versions."""
    if not (works := [work for work in works if work.versions]):
        return {}
    given_lines = collect_lines(given)
    starts = range(0, len(works), _HISTORIES_A_BATCH)
    batches = [_Histories(works[at : at + _HISTORIES_A_BATCH], given_lines) for at in starts]
    picked: dict[str, list[int]] = {}
    for number, answer in pool.map(_pick_in_batch, batches):
        if isinstance(answer, Death):
            raise DetectorError(LOST)
        picked.update(zip((work.id for work in batches[number].works), answer, strict=True))
    return picked


def _list_drafts(
    cohort: Cohort, given: Sequence[SourceFile], pool: Pool
) -> Iterator[tuple[int, ComparedDraft, tuple[SourceFile, ...]]]:
    """Yield the owner, description and files of each draft of current work that is worth parsing.

    A file that many have set aside unchanged is a library indeed, and is evidence against no one.
    """
    picked = _pick_in_workers([work for work in cohort.members if not work.term], given, pool)
    holders = Counter(data for work in cohort.members for data in {f.data for f in work.set_aside})
    for owner, work in enumerate(cohort.members):
        if work.term:
            continue
        places = picked.get(work.id, [])
        for number, place in enumerate(places, 1):
            version = work.versions[place]
            yield (
                owner,
                ComparedDraft(number, version.label, version.origin, version.time),
                version.files,
            )
        if files := tuple(file for file in work.set_aside if holders[file.data] <= MANY):
            yield owner, ComparedDraft(len(places) + 1, SET_ASIDE, None), files


def _remove_handouts(rows: Sequence[DraftRow], handouts: Sequence[Handout]) -> Iterator[DraftRow]:
    """Yield the rows without the handouts' fingerprints, and without near copies of those."""
    hashes = distinct(np.concatenate([handout.hashes for handout in handouts]))
    for row in rows:
        is_given = find_sorted(hashes, row.found.hashes)[1] | mark_filled_pieces(row.found, hashes)
        yield replace(row, found=row.found.keep_fingerprints(~is_given))


def make_draft_rows(
    cohort: Cohort,
    starter_files: Sequence[SourceFile],
    handouts: Sequence[Handout],
    pool: Pool,
    progress: Progress,
    *,
    neutral: bool,
) -> list[DraftRow]:
    """Return a fingerprinted row for each draft that holds anything which was not given.

    What the template's commit and bots brought is starter code for drafts only, so that no
    history can change how final work is judged.
    """
    template = collect_given_files({w.id: w.versions for w in cohort.members if not w.term})
    if not (drafts := list(_list_drafts(cohort, [*starter_files, *template], pool))):
        return []
    from_history, _ = starter_from(pool, template, neutral=neutral)
    owners_starters = {cohort.starters[owner] for owner, _, _ in drafts}
    joined = {own: Starter.joined([own, from_history]) for own in owners_starters}
    contents = [(files, joined[cohort.starters[owner]]) for owner, _, files in drafts]
    unique = list(dict.fromkeys(contents))
    works, starters = [Submission("", files) for files, _ in unique], [own for _, own in unique]
    prints = fingerprint_all(pool, works, starters, progress, neutral=neutral)
    found_in = dict(zip(unique, prints, strict=True))

    rows = []
    for (owner, draft, _), (files, starter) in zip(drafts, contents, strict=True):
        found = found_in[files, starter]
        entry = make_entry(replace(cohort.members[owner], files=files), found)
        if entry.is_compared:
            # Without a transcript, a draft is never counted among the others who have a passage.
            found = replace(without_refused(found), transcript=None)
            rows.append(DraftRow(owner, draft, entry.submission, found, starter))
    return list(_remove_handouts(rows, handouts)) if handouts else rows


def add_rows(cohort: Cohort, rows: Sequence[DraftRow]) -> Cohort:
    """Return the cohort with the rows as further members, after all the final works."""
    return replace(
        cohort,
        members=[*cohort.members, *(row.work for row in rows)],
        found=[*cohort.found, *(row.found for row in rows)],
        starters=[*cohort.starters, *(row.starter for row in rows)],
        roster=cohort.roster.with_drafts([row.owner for row in rows]),
    )
