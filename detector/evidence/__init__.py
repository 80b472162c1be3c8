"""The evidence for the chosen pairs. They are shared out here, and examined in the workers."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from detector.evidence.chunking import Sides, chunks_of
from detector.evidence.counting import Census, Uncounted
from detector.evidence.examination import Examination, examine
from detector.evidence.patchwork import Coverage, sources
from detector.evidence.quirks import MOST_OTHERS, Context
from detector.evidence.reading import VIEWS_COUNTED, Rarity
from detector.fingerprint.batches import Batch
from detector.fingerprint.transcripts import Transcript
from detector.fingerprint.views import View
from detector.model.evidence import Evidence, EvidenceFailure, Listing
from detector.model.progress import Progress
from detector.score.cohort import Cohort
from detector.score.index import Index
from detector.support import limits
from detector.support.arrays import distinct
from detector.support.pool import Death, Pool

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Examined:
    evidence: dict[Sides, Evidence]
    listings: dict[int, tuple[Listing, ...]]  # of the members of the pairs that have evidence
    failures: dict[Sides, EvidenceFailure]  # the pairs that `evidence` lacks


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


def _members_of(pairs: Sequence[Sides]) -> list[int]:
    """Return the members of some pairs, each once, in the order in which they first appear."""
    return list(dict.fromkeys(member for pair in pairs for member in pair))


def _make_task(
    chunk: Sequence[Sides], cohort: Cohort, index: Index, context: Context
) -> Examination:
    """Return all that a worker needs to examine a chunk of pairs."""
    members = _members_of(chunk)
    batch = Batch(
        [cohort.members[m].files for m in members],
        [cohort.starters[m] for m in members],
        parses=[cohort.found[m].parses for m in members],
    )
    columns = distinct(index.columns_of(np.array(members), np.isin(index.view, VIEWS_COUNTED))[1])
    rarity = Rarity(index.hashes[columns], index.holders[columns])
    local = {member: number for number, member in enumerate(members)}
    return Examination(batch, rarity, context, [(local[a], local[b]) for a, b in chunk])


def _pair_to_blame(chunk: Sequence[Sides], task: Examination, death: Death) -> Sides | None:
    """Return the pair that a chunk failed on, or None if smaller chunks must be tried to tell.

    An exception may come from a step over all the chunk's works, whichever pair was at hand.
    """
    if len(chunk) == 1:
        return chunk[0]
    if death.stalled and death.item is not None and death.item >= task.first_pair_item:
        return chunk[death.item - task.first_pair_item]
    return None


def examine_pairs(
    pool: Pool, cohort: Cohort, index: Index, pairs: Sequence[Sides], progress: Progress
) -> Examined:
    """Return the evidence of each pair, or the reason why it has none.

    A chunk that fails is halved and tried again, so that a fault costs only the pairs concerned.
    """
    is_word = (index.view == View.WORDS) & (index.holders > 2)
    context = Context(
        min(MOST_OTHERS, (index.size - 2) // 5), index.hashes[is_word], index.holders[is_word]
    )
    drafts: dict[Sides, Uncounted] = {}
    listings: dict[int, tuple[Listing, ...]] = {}
    failures: dict[Sides, EvidenceFailure] = {}
    waiting = list(chunks_of(pairs, cohort.members, pool))
    while chunks := [chunk for chunk in waiting if chunk]:
        waiting = []
        tasks = [_make_task(chunk, cohort, index, context) for chunk in chunks]
        answers = pool.map(examine, tasks, guarded=True, seconds=limits.PAIR_EVIDENCE_SECONDS)
        for number, answer in answers:
            chunk = chunks[number]
            if not isinstance(answer, Death):
                drafts.update(zip(chunk, answer.drafts, strict=True))
                listings.update(zip(_members_of(chunk), answer.listings, strict=True))
            elif lost := _pair_to_blame(chunk, tasks[number], answer):
                failure = EvidenceFailure.TIME_LIMIT if answer.stalled else EvidenceFailure.FAULT
                failures[lost] = failure
                _log.debug("no evidence for pair %s: %s", lost, answer.error or failure)
                waiting.append([pair for pair in chunk if pair != lost])
            else:
                waiting += chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :]
            progress("Aligning", len(drafts) + len(failures), len(pairs))
    evidence = _in_the_class(drafts, cohort, context.few) if drafts else {}
    return Examined(evidence, listings, dict(sorted(failures.items())))
