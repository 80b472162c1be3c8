"""Add the students' drafts and set-aside files to a cohort, each as a row that has an owner."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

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
from detector.score.cohort import Cohort, entry_of
from detector.score.handouts import Handout, mark_filled_pieces
from detector.score.rules import MANY
from detector.support.arrays import distinct, find_sorted
from detector.support.pool import Pool


@dataclass(frozen=True)
class DraftRow:
    """A draft with all that a cohort holds of a member."""

    owner: int  # a member of the cohort
    draft: ComparedDraft
    work: Submission  # the owner's, with the draft's files
    found: Fingerprinted
    starter: Starter


def _list_drafts(
    cohort: Cohort, given: Sequence[SourceFile]
) -> Iterator[tuple[int, ComparedDraft, tuple[SourceFile, ...]]]:
    """Yield the owner, description and files of each draft of current work that is worth parsing.

    A file that many have set aside unchanged is a library indeed, and is evidence against no one.
    """
    given_lines = collect_lines(given) if any(work.versions for work in cohort.members) else set()
    holders = Counter(data for work in cohort.members for data in {f.data for f in work.set_aside})
    for owner, work in enumerate(cohort.members):
        if work.term:
            continue
        places = pick_drafts(work.versions, work.files, given_lines) if work.versions else []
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
    if not (drafts := list(_list_drafts(cohort, [*starter_files, *template]))):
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
        entry = entry_of(replace(cohort.members[owner], files=files), found)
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
