"""From a ranking, which numbers the works, to the record of a scan, which names them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise
from math import isnan

import numpy as np
from msgspec.structs import replace as changed

from detector.model.cases import Case
from detector.model.drafts import name_drafts
from detector.model.judging import Part, PartScore
from detector.model.pairs import RELATIONS, Pair, PairColumns, Pairs
from detector.model.results import Entry, Status
from detector.score.cohort import Cohort
from detector.score.draft_matches import DraftMatch
from detector.score.judge import JudgedPairs, PairJudge
from detector.score.ranking import Ranking
from detector.support.arrays import distinct


def _list_part_scores(pairs: JudgedPairs, judge: PairJudge) -> list[tuple[PartScore, ...]]:
    """Return, for each pair, its figures in the parts that both works answer."""
    names = [part.name for part in judge.parts]
    rows = zip(
        pairs.part_score.tolist(),
        pairs.part_points.astype(int).tolist(),
        pairs.part_flagged.tolist(),
        strict=True,
    )
    return [
        tuple(
            PartScore(name, score, points, flagged)
            for name, score, points, flagged in zip(names, *row, strict=True)
            if not isnan(score)
        )
        for row in rows
    ]


def _make_columns(cohort: Cohort, judge: PairJudge, judged: JudgedPairs) -> PairColumns:
    """Return the pairs' figures, with current work as side a and the sides in the order of ids."""
    ids, roster = [member.id for member in cohort.members], cohort.roster
    place = np.argsort(sorted(range(len(ids)), key=lambda n: (bool(roster.is_past[n]), ids[n])))
    swap = place[judged.a] > place[judged.b]
    a, b = np.where(swap, judged.b, judged.a), np.where(swap, judged.a, judged.b)
    by_row = np.argsort(judged.a, kind="stable")
    jaccard = np.empty(len(a))
    jaccard[by_row] = judge.index.measure_jaccard(judged.a[by_row], judged.b[by_row])
    relation = roster.permits(a, b) + RELATIONS.index("past") * roster.is_past[b]
    relation[roster.is_outside[b]] = RELATIONS.index("outside")
    return PairColumns(
        ids=ids,
        a=a,
        b=b,
        score=judged.score,
        jaccard=jaccard,
        rare_tokens=judged.points.astype(np.int64),
        relation=relation,
        reason=judged.reason * judged.flagged,
        strength=judged.strength,
    )


def record_pairs(cohort: Cohort, judge: PairJudge, ranking: Ranking) -> Pairs:
    """Return the ranked pairs under their ids, as yet without evidence."""
    judged = ranking.pairs
    columns = _make_columns(cohort, judge, judged)
    ranks = distinct(np.append(ranking.main, np.flatnonzero(judged.flagged)))
    parts, leads = _list_part_scores(judged[ranks], judge), judged.lead[ranks].tolist()
    whole = dict[int, Pair]()
    for rank, pair, own, lead in zip(ranks.tolist(), columns.at(ranks), parts, leads, strict=True):
        whole[rank] = changed(pair, parts=own, lead=lead)
    explained = distinct(np.append(ranking.examined, np.flatnonzero(judged.flagged)))
    for place, basis in judge.explain(judged[explained]).items():
        rank = int(explained[place])
        whole[rank] = changed(whole[rank], basis=basis)
    return Pairs(whole, ranking.main.tolist(), columns if len(whole) < len(judged.a) else None)


def _record_final_pair(a: int, b: int, cohort: Cohort, judge: PairJudge) -> Pair:
    """Return the pair of two works' final versions, with the figures that drafts have replaced."""
    judged = judge.judge_finals(np.array([a]), np.array([b]))
    return changed(
        next(_make_columns(cohort, judge, judged).at([0])),
        parts=_list_part_scores(judged, judge)[0],
        lead=float(judged.lead[0]),
        basis=judge.explain(judged).get(0),
    )


def record_drafts(
    pairs: Pairs, matches: Mapping[frozenset[str], DraftMatch], cohort: Cohort, judge: PairJudge
) -> Pairs:
    """Return the pairs, of which those that only drafts flag now say which drafts those are."""
    if not matches:
        return pairs
    place = {member.id: number for number, member in enumerate(cohort.members)}
    recorded = {}
    for rank, pair in pairs.whole.items():
        if match := matches.get(frozenset((pair.a, pair.b))):
            drafts = {id: row.draft for id, row in match.rows.items()}
            draft_a, draft_b = drafts.get(pair.a), drafts.get(pair.b)
            recorded[rank] = changed(
                pair,
                jaccard=match.jaccard,
                basis=match.basis,
                versions=name_drafts((pair.a, draft_a), (pair.b, draft_b)),
                draft_a=draft_a,
                draft_b=draft_b,
                final=_record_final_pair(place[pair.a], place[pair.b], cohort, judge),
            )
    return pairs.with_replaced(recorded)


def record_parts(judge: PairJudge) -> tuple[Part, ...]:
    """Return the assignment's parts, each with what a flag asks in it."""
    return tuple(
        Part(
            name=part.name,
            is_prose=part.scorer.rule.is_prose,
            answers=int(part.scorer.takes_part.sum()),
            standard=part.state_standard(judge.strictness),
        )
        for part in judge.parts
    )


def record_entries(cohort: Cohort, judge: PairJudge, ranking: Ranking) -> dict[str, Entry]:
    """Return every submission's entry by id, sorted, with its closest matches and its answers."""
    entries = {
        entry.submission.id: replace(
            entry, hashes=tuple(sha256(file.data).hexdigest() for file in entry.submission.files)
        )
        for entry in cohort.entries
    }
    ids, nearest = [member.id for member in cohort.members], ranking.nearest
    matches = list(zip([ids[b] for b in nearest.b.tolist()], nearest.score.tolist(), strict=True))
    bounds = np.searchsorted(nearest.a, np.arange(len(ids) + 1)).tolist()
    answers = judge.division.answers or [()] * len(ids)
    for id, (start, end), answered in zip(ids, pairwise(bounds), answers, strict=True):
        entries[id] = replace(entries[id], nearest=tuple(matches[start:end]), answers=answered)
    # Whoever a draft flags is reviewed like anyone else, even if their final files hold nothing.
    for work in np.concatenate(np.divmod(judge.flagged_by_drafts, judge.size)).tolist():
        entries[ids[work]] = replace(entries[ids[work]], status=Status.COMPARED)
    return dict(sorted(entries.items()))


def add_case_numbers(entries: dict[str, Entry], cases: Sequence[Case]) -> dict[str, Entry]:
    """Return the entries, each with the number of the first case in which it is flagged."""
    first = {id: case.number for case in cases[::-1] if not case.is_question for id in case.members}
    return entries | {id: replace(entries[id], group=number) for id, number in first.items()}
