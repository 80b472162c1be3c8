"""Find the pairs of students whom a draft flags, though their final versions do not.

Drafts are judged in a cohort of their own, beside all final work. So they can add a flag, but
never change or remove one between final versions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np
from msgspec.structs import replace as changed

from detector.model.drafts import DraftFile
from detector.model.judging import Basis
from detector.model.settings import Sensitivity
from detector.model.submissions import Origin
from detector.score.candidates import propose_further_matches, propose_matches
from detector.score.cohort import Cohort
from detector.score.draft_rows import DraftRow, add_rows
from detector.score.judge import STRONG, JudgedPairs, PairJudge
from detector.score.parts import divide, find_questions
from detector.support.arrays import Ints, distinct


@dataclass(frozen=True)
class DraftMatch:
    """What the flag of two students rests on, where that is not both final versions."""

    rows: dict[str, DraftRow]  # by id; a side that is not here matched with its final version
    jaccard: float
    basis: Basis | None


def _search_drafts(judge: PairJudge) -> JudgedPairs:
    """Return the flagged pairs that have a draft on at least one side, best first."""
    roster = judge.roster

    def judge_proposals(proposals: Sequence[Ints]) -> JudgedPairs:
        """Return those of some encoded pairs that have a draft and could be flagged, judged."""
        a, b = np.divmod(distinct(np.concatenate(proposals)), judge.size)
        is_wanted = roster.is_draft[b] & roster.may_flag(a, b)
        return judge.judge(a[is_wanted], b[is_wanted])

    drafts = np.flatnonzero(roster.is_draft)
    likely = [propose_matches(own.scorer, drafts, own.languages) for own in judge.comparisons]
    pairs = judge_proposals([judge.identical, *likely])
    pairs = pairs[pairs.flagged]
    works = distinct(np.append(pairs.a, pairs.b))
    further = [propose_further_matches(own.scorer, works) for own in judge.comparisons]
    pairs = judge_proposals([pairs.a * judge.size + pairs.b, *further])
    pairs = pairs[pairs.flagged]
    return pairs[np.lexsort((-pairs.points, -pairs.score, -pairs.strength))]


def _may_flag(rows: Sequence[DraftRow], *, is_strong: bool) -> bool:
    """Return whether a match of one or two drafts, which would flag final work, flags them too.

    Drafts multiply the chances of a coincidence, so they need a strong match. An entry that was
    joined by its name may be someone's final work, so it does not. Two students' set-aside files
    are most likely one library, so such files flag only against final work.
    """
    origins = [row.draft.origin for row in rows]
    if None in origins and len(rows) > 1:
        return False
    return is_strong or set(origins) == {Origin.NAME}


def _choose_best(pairs: JudgedPairs, rows: dict[int, DraftRow], owner: Ints) -> Ints:
    """Return the places, among sorted pairs of rows, of the best that may flag each two owners.

    A work is flagged with only one student's set-aside files, since it may be their library.
    """
    best: dict[frozenset[int], int] = {}
    flagged_with_set_aside = set[int]()
    for place, (a, b) in enumerate(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)):
        drafts = [rows[side] for side in (a, b) if side in rows]
        if not _may_flag(drafts, is_strong=pairs.strength[place] == STRONG):
            continue
        if rows[b].draft.origin is None:
            if a in flagged_with_set_aside:
                continue
            flagged_with_set_aside.add(a)
        best.setdefault(frozenset((int(owner[a]), int(owner[b]))), place)
    return np.array(list(best.values()), np.int64)


def _restate_for_owners(pairs: JudgedPairs, judge: PairJudge, finals: PairJudge) -> JudgedPairs:
    """Return pairs of rows under their owners' numbers, with the parts that final work has."""
    a, b = judge.roster.owner[pairs.a], judge.roster.owner[pairs.b]
    shape = len(a), len(finals.parts)
    score, points, flagged = np.full(shape, np.nan), np.zeros(shape), np.zeros(shape, bool)
    column_of = {part.name: column for column, part in enumerate(judge.parts)}
    for number, part in enumerate(finals.parts):
        if (column := column_of.get(part.name)) is not None:
            score[:, number] = pairs.part_score[:, column]
            points[:, number] = pairs.part_points[:, column]
            flagged[:, number] = pairs.part_flagged[:, column]
    return replace(
        pairs,
        a=np.minimum(a, b),
        b=np.maximum(a, b),
        part_score=score,
        part_points=points,
        part_flagged=flagged,
    )


def _describe_row(row: DraftRow, number: int, judge: PairJudge) -> DraftRow:
    """Return the row that a judge knows by `number`, with its draft's files and answers listed."""
    files = (DraftFile(f.path, f.language, sha256(f.data).hexdigest()) for f in row.work.files)
    answers = judge.division.answers[number] if judge.division.answers else ()
    return replace(row, draft=changed(row.draft, files=tuple(files), answers=answers))


def match_drafts(
    cohort: Cohort, finals: PairJudge, drafts: Sequence[DraftRow], sensitivity: Sensitivity
) -> tuple[JudgedPairs, dict[frozenset[str], DraftMatch]]:
    """Return the best match of drafts for each two students whose final work is not flagged.

    That is their figures under the owners' numbers, and what each rests on, by the two ids.
    """
    everyone, rows = add_rows(cohort, drafts), dict(enumerate(drafts, len(cohort.members)))
    division = divide(everyone, find_questions(everyone))
    judge, owner = PairJudge(everyone, division, sensitivity), everyone.roster.owner
    pairs = _search_drafts(judge)
    pairs = pairs[_choose_best(pairs, rows, owner)]
    pairs = pairs[~finals.judge(owner[pairs.a], owner[pairs.b]).flagged]

    bases, jaccard = judge.explain(pairs), judge.index.measure_jaccard(pairs.a, pairs.b).tolist()
    by_ids = {}
    for place, sides in enumerate(zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)):
        matched = {rows[n].work.id: _describe_row(rows[n], n, judge) for n in sides if n in rows}
        ids = frozenset(everyone.members[side].id for side in sides)
        by_ids[ids] = DraftMatch(matched, jaccard[place], bases.get(place))
    return _restate_for_owners(pairs, judge, finals), by_ids
