"""The evidence for the chosen pairs. They are shared out here, and examined in the workers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from detector.errors import DetectorError
from detector.evidence.chunking import Sides, chunks_of
from detector.evidence.counting import Census, Uncounted
from detector.evidence.examination import Examination, examine
from detector.evidence.patchwork import Coverage, sources
from detector.evidence.quirks import MOST_OTHERS, Context
from detector.evidence.reading import VIEWS_COUNTED, Rarity
from detector.fingerprint.batches import Batch
from detector.fingerprint.transcripts import Transcript
from detector.fingerprint.views import View
from detector.model.evidence import Evidence, Listing
from detector.model.progress import Progress
from detector.score.cohort import Cohort
from detector.score.index import Index
from detector.support.arrays import distinct
from detector.support.pool import LOST, Death, Pool


@dataclass(frozen=True)
class Examined:
    evidence: dict[Sides, Evidence]
    listings: dict[int, tuple[Listing, ...]]


def _in_the_class(
    drafts: Mapping[Sides, Uncounted], cohort: Cohort, few: int
) -> dict[Sides, Evidence]:
    """Add what takes the whole class: who else has each thing, and each work's sources."""
    ids = [member.id for member in cohort.members]
    census = Census(list(drafts.values()), [own or Transcript() for own in cohort.transcripts], ids)
    matches: defaultdict[int, dict[str, Coverage]] = defaultdict(dict)
    for pair, draft in drafts.items():
        for side, member in enumerate(pair):
            matches[member][ids[pair[1 - side]]] = draft.coverage[side]
    found = {member: sources(own) for member, own in matches.items()}
    return {
        (a, b): replace(census.evidence(draft, (a, b), few), sources_a=found[a], sources_b=found[b])
        for (a, b), draft in drafts.items()
    }


def examine_pairs(
    pool: Pool, cohort: Cohort, index: Index, pairs: Sequence[Sides], progress: Progress
) -> Examined:
    is_word = (index.view == View.WORDS) & (index.holders > 2)
    context = Context(
        min(MOST_OTHERS, (index.size - 2) // 5), index.hashes[is_word], index.holders[is_word]
    )

    is_asked = np.isin(index.view, VIEWS_COUNTED)

    def rarity(members: Sequence[int]) -> Rarity:
        columns = distinct(index.columns_of(np.array(members), is_asked)[1])
        return Rarity(index.hashes[columns], index.holders[columns])

    chunks, tasks = [], list[Examination]()
    for chunk in filter(None, chunks_of(pairs, cohort.members, pool)):
        members = list(dict.fromkeys(member for pair in chunk for member in pair))
        local = {member: number for number, member in enumerate(members)}
        batch = Batch(
            [cohort.members[m].files for m in members],
            [cohort.starters[m] for m in members],
            parses=[cohort.found[m].parses for m in members],
        )
        local_pairs = [(local[a], local[b]) for a, b in chunk]
        tasks.append(Examination(batch, rarity(members), context, local_pairs))
        chunks.append((chunk, members))

    drafts, listings = dict[Sides, Uncounted](), dict[int, tuple[Listing, ...]]()
    for number, findings in pool.map(examine, tasks):
        if isinstance(findings, Death):
            raise DetectorError(LOST)
        chunk, members = chunks[number]
        drafts.update(zip(chunk, findings.drafts, strict=True))
        listings.update(zip(members, findings.listings, strict=True))
        progress("Aligning", len(drafts), len(pairs))
    evidence = _in_the_class(drafts, cohort, context.few) if drafts else {}
    return Examined(evidence, listings)
