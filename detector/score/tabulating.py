"""From a ranking, which numbers the submissions, to results, which name them."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise
from math import isnan

import numpy as np
from msgspec.structs import replace as changed

from detector.model.judging import Part, PartScore
from detector.model.pairs import RELATIONS, STRENGTHS, PairColumns, Pairs
from detector.model.results import Entry, Group
from detector.score.cohort import Cohort
from detector.score.groups import NO_GROUP
from detector.score.panel import Judged, Panel
from detector.score.ranking import Ranking
from detector.score.thresholds import PROSE
from detector.support.arrays import Ints, distinct


def _part_scores(pairs: Judged, ranks: Ints, panel: Panel) -> dict[int, tuple[PartScore, ...]]:
    names, own = [part.name for part in panel.parts], pairs[ranks]
    columns = (
        own.part_score.tolist(),
        own.part_tokens.astype(int).tolist(),
        own.part_flagged.tolist(),
    )
    return {
        rank: tuple(
            PartScore(*part) for part in zip(names, *row, strict=True) if not isnan(part[1])
        )
        for rank, *row in zip(ranks.tolist(), *columns, strict=True)
    }


def tabulate_pairs(cohort: Cohort, panel: Panel, ranking: Ranking) -> Pairs:
    ids, roster, judged = [member.id for member in cohort.members], cohort.roster, ranking.pairs
    place = np.argsort(sorted(range(len(ids)), key=lambda n: (bool(roster.is_past[n]), ids[n])))
    swap = place[judged.a] > place[judged.b]
    a, b = np.where(swap, judged.b, judged.a), np.where(swap, judged.a, judged.b)
    by_row = np.argsort(judged.a, kind="stable")
    jaccard = np.empty(len(a))
    jaccard[by_row] = panel.index.jaccard(judged.a[by_row], judged.b[by_row])
    relation = roster.permits(a, b) + RELATIONS.index("past") * roster.is_past[b]
    relation[roster.is_outside[b]] = RELATIONS.index("outside")
    columns = PairColumns(
        ids=ids,
        a=a,
        b=b,
        score=judged.score,
        jaccard=jaccard,
        rare_tokens=judged.rare_tokens.astype(np.int64),
        relation=relation,
        reason=judged.reason,
        strength=judged.strength,
    )
    main = ranking.main.tolist()
    whole = dict(zip(main, columns.at(main), strict=True))
    if panel.parts:
        ranks = distinct(np.append(ranking.main, np.flatnonzero(judged.reason)))
        parts = _part_scores(judged, ranks, panel)
        for rank, pair in zip(parts, columns.at(list(parts)), strict=True):
            whole[rank] = changed(pair, parts=parts[rank])
    return Pairs(whole, main, columns if len(whole) < len(a) else None)


def tabulate_parts(panel: Panel) -> tuple[Part, ...]:
    return tuple(
        Part(
            part.name, part.scorer.medium is PROSE, int(part.scorer.takes_part.sum()), part.standard
        )
        for part in panel.parts
    )


def tabulate_groups(cohort: Cohort, ranking: Ranking) -> tuple[Group, ...]:
    members: dict[int, list[str]] = {}
    for member, label in zip(cohort.members, ranking.group.tolist(), strict=True):
        members.setdefault(label, []).append(member.id)
    members.pop(NO_GROUP, None)
    flagged = ranking.pairs[ranking.pairs.reason > 0]
    best = np.zeros(len(cohort.members))
    np.maximum.at(best, ranking.group[flagged.a], flagged.score)
    is_strong = np.zeros(len(cohort.members), bool)
    is_strong[ranking.group[flagged.a[flagged.strength == STRENGTHS.index("strong")]]] = True
    order = sorted(
        members, key=lambda n: (not is_strong[n], -best[n], -len(members[n]), min(members[n]))
    )
    return tuple(
        Group(n, tuple(sorted(members[label])), float(best[label]))
        for n, label in enumerate(order, 1)
    )


def tabulate_entries(
    cohort: Cohort, panel: Panel, ranking: Ranking, groups: Sequence[Group]
) -> dict[str, Entry]:
    entries = {
        entry.submission.id: replace(
            entry, hashes=tuple(sha256(file.data).hexdigest() for file in entry.submission.files)
        )
        for entry in cohort.entries
    }
    numbers = {member: group.number for group in groups for member in group.members}
    ids, nearest = [member.id for member in cohort.members], ranking.nearest
    matches = list(
        zip(map(ids.__getitem__, nearest.b.tolist()), nearest.score.tolist(), strict=True)
    )
    bounds = np.searchsorted(nearest.a, np.arange(len(ids) + 1)).tolist()
    answers = panel.division.answers or [()] * len(ids)
    for member, (start, end), answered in zip(
        cohort.members, pairwise(bounds), answers, strict=True
    ):
        entries[member.id] = replace(
            entries[member.id],
            group=numbers.get(member.id),
            nearest=tuple(matches[start:end]),
            answers=answered,
        )
    return dict(sorted(entries.items()))
