"""The stages in order: intake, tokens, fingerprints, scores, groups, evidence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from detector import Progress
from detector.cohort import Cohort, cohort_of
from detector.dispatch import fingerprint_all, starter_from
from detector.errors import DetectorError
from detector.examining import examine_pairs
from detector.groups import NO_GROUP
from detector.inputs import Inputs, read_inputs
from detector.notices import notices
from detector.ranking import Ranking, rank
from detector.results import COMPARED, RELATIONS, Entry, Group, Notice, Pairs, Results, Settings
from detector.review.focus import Focus, focused
from detector.scoring import Scorer
from detector.starter import Starter
from detector.workers import Pool


def fingerprinted(inputs: Inputs, pool: Pool, progress: Progress) -> Cohort:
    """Past work with no starter code of its own takes the class's, and the other way round."""
    starter, terms = starter_from(pool, inputs.starter_files), inputs.terms
    if terms:
        from detector.past.preparing import prepared

        terms = prepared(terms, starter, pool, progress)
        starter = starter or Starter.joined(term.starter for term in terms if term.starter)
    works = list(inputs.assignment.submissions)
    starters = [starter] * len(works)
    found = fingerprint_all(pool, works, starters, progress)
    for term in terms:
        works += term.works()
        found += [term.known[work.id] for work in term.submissions]
        starters += [term.starter or Starter()] * len(term.submissions)
    return cohort_of(works, found, starters)


def _require_two(cohort: Cohort) -> None:
    current = [entry for entry in cohort.entries if not entry.submission.term]
    failed = [f"{e.submission.id}: {e.status}" for e in current if e.status != COMPARED]
    compared = len(current) - len(failed)
    if compared and len(cohort.members) >= 2:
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


def _pairs(cohort: Cohort, scorer: Scorer, ranking: Ranking) -> Pairs:
    ids, roster, scored = [member.id for member in cohort.members], cohort.roster, ranking.pairs
    place = np.argsort(sorted(range(len(ids)), key=lambda n: (bool(roster.is_past[n]), ids[n])))
    swap = place[scored.a] > place[scored.b]
    a, b = np.where(swap, scored.b, scored.a), np.where(swap, scored.a, scored.b)
    by_row = np.argsort(scored.a, kind="stable")
    jaccard = np.empty(len(a))
    jaccard[by_row] = scorer.jaccard(scored.a[by_row], scored.b[by_row])
    relation = roster.permits(a, b) + RELATIONS.index("past") * roster.is_past[b]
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
    inputs = read_inputs(settings, skip)
    assignment = inputs.assignment
    if focus:
        scanned = tuple(work for work in assignment.submissions if work.id in focus.everyone)
        inputs = replace(inputs, assignment=replace(assignment, submissions=scanned))
    cohort = fingerprinted(inputs, pool, progress)
    _require_two(cohort)
    progress("Scoring", 0, 1)
    scorer = Scorer(cohort.fingerprints, cohort.roster, cohort.medium)
    ranking = rank(scorer, settings.sensitivity, all_pairs=settings.all_pairs)
    groups = _groups(cohort, ranking)
    if focus:
        ranking = focused(ranking, focus, cohort, scorer)
    pairs = _pairs(cohort, scorer, ranking)
    chosen = list(
        zip(pairs.a[ranking.examined].tolist(), pairs.b[ranking.examined].tolist(), strict=True)
    )
    examined = examine_pairs(pool, cohort, scorer, chosen, progress)

    entries = _entries(cohort, ranking, groups)
    tokens = np.array([entries[member.id].tokens for member in cohort.members])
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
