"""The stages in order: intake, tokens, fingerprints, scores, groups, evidence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from detector.cohort import Cohort, cohort_of
from detector.dispatch import Progress, fingerprint_all, starter_from
from detector.errors import DetectorError
from detector.examining import examine_pairs
from detector.groups import NO_GROUP
from detector.intake import Selection, read_assignment, read_submission
from detector.notices import notices
from detector.ranking import Ranking, rank
from detector.results import RELATIONS, Entry, Group, Notice, Pairs, Results, Settings
from detector.review.focus import Focus, focused
from detector.scoring import Scorer
from detector.submissions import Assignment, Submission
from detector.workers import Pool

MOST_FOR_ALL_PAIRS = 10_000


def _read(settings: Settings, skip: Sequence[Path]) -> tuple[Assignment, list[Submission]]:
    selection = Selection(settings.language, settings.include, settings.exclude)
    teams = Path(settings.teams) if settings.teams else None
    others = [*skip, *map(Path, settings.starter + settings.past), *([teams] if teams else [])]
    assignment = read_assignment(
        list(map(Path, settings.paths)), selection, teams=teams, skip=others
    )
    if settings.all_pairs and len(assignment.submissions) > MOST_FOR_ALL_PAIRS:
        raise DetectorError(f"--all-pairs takes at most {MOST_FOR_ALL_PAIRS:,} submissions")
    given = Selection(settings.language)
    return assignment, [read_submission(Path(p), given, like=assignment) for p in settings.starter]


def _require_two(cohort: Cohort) -> None:
    if len(cohort.members) >= 2:
        return
    failed = [entry for entry in cohort.entries if entry.submission not in cohort.members]
    if not failed:
        raise DetectorError(f"at least two submissions are needed; found {len(cohort.entries)}")
    raise DetectorError(
        f"at least two submissions are needed; {len(cohort.members)} of {len(cohort.entries)} can"
        f" be compared ({failed[0].submission.id}: {failed[0].status})"
    )


def _pairs(cohort: Cohort, scorer: Scorer, ranking: Ranking) -> Pairs:
    ids, roster, scored = [member.id for member in cohort.members], cohort.roster, ranking.pairs
    place = np.argsort(sorted(range(len(ids)), key=lambda n: (bool(roster.is_past[n]), ids[n])))
    swap = place[scored.a] > place[scored.b]
    a, b = np.where(swap, scored.b, scored.a), np.where(swap, scored.a, scored.b)
    by_row = np.argsort(scored.a, kind="stable")
    jaccard = np.empty(len(a))
    jaccard[by_row] = scorer.jaccard(scored.a[by_row], scored.b[by_row])
    relation = (roster.team[a] == roster.team[b]) + RELATIONS.index("past") * roster.is_past[b]
    rare_tokens = scored.rare_tokens.astype(np.int64)
    return Pairs(
        ids,
        a,
        b,
        scored.score,
        ranking.flagged,
        jaccard,
        rare_tokens,
        relation,
        ranking.main.tolist(),
    )


def _groups(cohort: Cohort, ranking: Ranking) -> tuple[Group, ...]:
    members: dict[int, list[str]] = {}
    for member, label in zip(cohort.members, ranking.group.tolist(), strict=True):
        members.setdefault(label, []).append(member.id)
    members.pop(NO_GROUP, None)
    flagged = ranking.pairs[ranking.flagged]
    best = np.zeros(len(cohort.members))
    np.maximum.at(best, ranking.group[flagged.a], flagged.score)
    order = sorted(
        members, key=lambda label: (-best[label], -len(members[label]), min(members[label]))
    )
    return tuple(
        Group(n, tuple(sorted(members[label])), float(best[label]))
        for n, label in enumerate(order, 1)
    )


def _entries(cohort: Cohort, ranking: Ranking, groups: Sequence[Group]) -> dict[str, Entry]:
    entries = {entry.submission.id: entry for entry in cohort.entries}
    numbers = {member: group.number for group in groups for member in group.members}
    ids, nearest = [member.id for member in cohort.members], ranking.nearest
    matches = list(
        zip(map(ids.__getitem__, nearest.b.tolist()), nearest.score.tolist(), strict=True)
    )
    bounds = np.searchsorted(nearest.a, np.arange(len(ids) + 1)).tolist()
    for member, (start, end) in zip(cohort.members, pairwise(bounds), strict=True):
        entry, own = entries[member.id], tuple(matches[start:end])
        entries[member.id] = Entry(member, entry.status, entry.tokens, numbers.get(member.id), own)
    return dict(sorted(entries.items()))


def run(
    settings: Settings,
    pool: Pool,
    progress: Progress,
    skip: Sequence[Path] = (),
    focus: Focus | None = None,
) -> Results:
    assignment, given = _read(settings, skip)
    if focus:
        scanned = tuple(work for work in assignment.submissions if work.id in focus.everyone)
        assignment = replace(assignment, submissions=scanned)
    starter = starter_from(pool, given)
    found = fingerprint_all(pool, assignment.submissions, starter, progress)
    cohort = cohort_of(assignment.submissions, found)
    _require_two(cohort)
    progress("Scoring", 0, 1)
    scorer = Scorer(cohort.fingerprints, cohort.roster.team)
    ranking = rank(scorer, cohort.roster, settings.sensitivity, all_pairs=settings.all_pairs)
    groups = _groups(cohort, ranking)
    if focus:
        ranking = focused(ranking, focus, cohort, scorer)
    pairs = _pairs(cohort, scorer, ranking)
    chosen = list(
        zip(pairs.a[ranking.examined].tolist(), pairs.b[ranking.examined].tolist(), strict=True)
    )
    examined = examine_pairs(pool, cohort, scorer, chosen, starter, progress)

    entries = _entries(cohort, ranking, groups)
    tokens = [entries[member.id].tokens for member in cohort.members]
    evidence = {
        rank: examined.evidence[pair]
        for rank, pair in zip(ranking.examined.tolist(), chosen, strict=True)
    }
    return Results(
        assignment.name,
        assignment.layout,
        settings,
        entries,
        assignment.left_out,
        replace(pairs, evidence=evidence),
        groups,
        ranking.standard,
        (
            *notices(scorer, tokens, ranking.standard, examined.common_code),
            *(Notice("input", note) for note in assignment.notes),
        ),
        examined.common_code,
        {cohort.members[member].id: listings for member, listings in examined.listings.items()},
    )
