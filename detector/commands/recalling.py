"""Results for a few works from results.json alone, which spares a case a scan of the class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

import numpy as np

from detector.evidence.examination import listings_of
from detector.model.evidence import Listing
from detector.model.pairs import REASONS, RELATIONS, STRENGTHS, Pairs
from detector.model.results import Entry, Pair, Results
from detector.model.submissions import SourceFile, Submission
from detector.report.html.case import linking
from detector.review.results_file import StoredSubmission
from detector.review.stored_scans import Scan
from detector.score.focus import MOST_WITH_EVERY_PAIR


def stored_pairs(scanned: Scan, ids: Sequence[str]) -> list[Pair]:
    """Those that a case on these works shows, if the scan kept evidence for all of them.

    A blind scan's evidence is masked. That of 0.1.0 has no counterparts, and its counts are rough.
    """
    wanted, size = set(ids), len(ids)
    pairs = [
        p for p in scanned.pairs if {p.a, p.b} <= wanted and p.evidence and p.evidence.counterparts
    ]
    shown = linking(pairs, size)
    needed = size * (size - 1) // 2 if size <= MOST_WITH_EVERY_PAIR else size - 1
    return shown if len(shown) == needed and not scanned.stored.pseudonyms else []


def _entry(stored: StoredSubmission, work: Submission | None) -> Entry:
    """Only the works that are given have their files."""
    if work:
        data = {sha256(file.data).hexdigest(): file.data for file in work.files}
        files = tuple(SourceFile(f.path, f.language, data[f.sha256]) for f in stored.files)
        work = replace(work, files=files, left_out=stored.left_out)
    else:
        work = Submission(stored.id, (), team=stored.team, term=stored.term)
    return Entry(work, stored.status, stored.tokens, stored.group, stored.nearest, stored.answers)


def _listings(stored: StoredSubmission, work: Submission) -> tuple[Listing, ...]:
    return tuple(
        replace(listing, starter=np.array(file.starter, np.int32).reshape(-1, 2))
        for file, listing in zip(stored.files, listings_of(work.files), strict=True)
    )


def _columns(pairs: Sequence[Pair], ids: Sequence[str]) -> Pairs:
    return Pairs(
        ids=ids,
        a=np.array([ids.index(pair.a) for pair in pairs]),
        b=np.array([ids.index(pair.b) for pair in pairs]),
        score=np.array([pair.score for pair in pairs]),
        reason=np.array([REASONS.index(pair.reason) for pair in pairs]),
        jaccard=np.array([pair.jaccard for pair in pairs]),
        rare_tokens=np.array([pair.rare_tokens for pair in pairs]),
        relation=np.array([RELATIONS.index(pair.relation) for pair in pairs]),
        main=range(len(pairs)),
        strength=np.array([STRENGTHS.index(pair.strength) for pair in pairs]),
        parts={rank: pair.parts for rank, pair in enumerate(pairs)},
        evidence={rank: pair.evidence for rank, pair in enumerate(pairs) if pair.evidence},
    )


def recalled(scanned: Scan, pairs: Sequence[Pair], works: Mapping[str, Submission]) -> Results:
    stored, ids = scanned.stored, sorted({id for pair in pairs for id in (pair.a, pair.b)})
    entries = {
        id: _entry(own, works[id] if id in ids else None) for id, own in scanned.works.items()
    }
    return Results(
        name=stored.name,
        layout=stored.layout,
        settings=scanned.settings,
        entries=entries,
        left_out=stored.left_out,
        pairs=_columns(pairs, ids),
        groups=stored.groups,
        standard=stored.standard,
        notices=stored.notices,
        common_code=stored.common_code,
        listings={id: _listings(scanned.works[id], entries[id].submission) for id in ids},
        parts=stored.parts,
        given=stored.given,
    )
