"""The evidence for the pairs whose flag rests on a draft."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec.structs import replace as changed

from detector.evidence import examine_pairs
from detector.model.progress import Progress
from detector.model.results import Results
from detector.score.cohort import Cohort
from detector.score.draft_matches import DraftMatch
from detector.score.draft_rows import add_rows
from detector.score.index import Index
from detector.support.pool import Pool

_FINAL = 0  # in place of a draft's number


def add_draft_evidence(
    results: Results,
    matches: Mapping[frozenset[str], DraftMatch],
    cohort: Cohort,
    pool: Pool,
    progress: Progress,
) -> Results:
    """Return the results with evidence on the drafts of each pair whose final work was examined."""
    finals = {rank: pair.final for rank, pair in results.pairs.whole.items() if pair.final}
    # A page shows the final versions too, so it is lost with their evidence.
    updated = {
        rank: changed(results.pairs[rank], evidence_failure=final.evidence_failure)
        for rank, final in finals.items()
    }
    chosen = {rank: updated[rank] for rank, final in finals.items() if final.evidence}
    if not chosen:
        return replace(results, pairs=results.pairs.with_replaced(updated))

    rows = {
        (id, row.draft.number): row
        for pair in chosen.values()
        for id, row in matches[frozenset((pair.a, pair.b))].rows.items()
    }
    keys = [*((member.id, _FINAL) for member in cohort.members), *rows]
    place = {key: number for number, key in enumerate(keys)}
    sides = {
        rank: (
            place[pair.a, pair.draft_a.number if pair.draft_a else _FINAL],
            place[pair.b, pair.draft_b.number if pair.draft_b else _FINAL],
        )
        for rank, pair in chosen.items()
    }
    everyone = add_rows(cohort, list(rows.values()))
    index = Index(everyone.fingerprints)
    seen = examine_pairs(pool, everyone, index, list(sides.values()), progress)
    for rank, pair in chosen.items():
        evidence = seen.evidence.get(sides[rank])
        updated[rank] = changed(
            pair,
            # A list of sources is read as being about everyone's final work.
            evidence=evidence and replace(evidence, sources_a=(), sources_b=()),
            evidence_failure=seen.failures.get(sides[rank]),
        )
    listings = {keys[row]: own for row, own in seen.listings.items() if keys[row] in rows}
    return replace(results, pairs=results.pairs.with_replaced(updated), draft_listings=listings)
