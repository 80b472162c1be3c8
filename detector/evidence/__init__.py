"""The evidence for the chosen pairs. They are shared out here, and examined in the workers."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from detector.evidence.chunks import MemberPair, split_into_chunks
from detector.evidence.examination import BatchFindings, Examination, PairFindings, examine
from detector.evidence.holders import Census, Versions
from detector.evidence.patchwork import Coverage, choose_sources, share_among_sources
from detector.evidence.quirks import MOST_OTHERS, ClassNorms
from detector.evidence.token_batch import VIEWS_COUNTED, HolderCounts
from detector.fingerprint.batches import Batch
from detector.fingerprint.transcripts import Transcript
from detector.fingerprint.views import View, of_views
from detector.model.evidence import Evidence, EvidenceFailure, Listing, Quirk, Region, Source
from detector.model.progress import Progress
from detector.score.cohort import Cohort
from detector.score.index import Index
from detector.score.roster import Roster
from detector.support import limits
from detector.support.arrays import distinct, pack_columns, unpack_columns
from detector.support.pool import Death, Pool

_CLASSMATES_PER_OTHER = 5  # what more than one classmate in five has is not rare

_Chunk = list[MemberPair]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Examined:
    """What a close look at the chosen pairs gave."""

    evidence: dict[MemberPair, Evidence]
    listings: dict[int, tuple[Listing, ...]]  # of the members of the pairs that have evidence
    failures: dict[MemberPair, EvidenceFailure]  # the pairs that `evidence` lacks


def _find_all_sources(
    findings: Mapping[MemberPair, PairFindings], ids: Sequence[str]
) -> dict[MemberPair, tuple[Source, ...]]:
    """Return, by member and partner, who matches what share of each work that is a patchwork.

    A patchwork is a work of which several others each match a different rare part. Other works have
    no entry. `ids` has each member's id.
    """
    matches: defaultdict[int, dict[int, Coverage]] = defaultdict(dict)
    for (a, b), found in findings.items():
        matches[a][b], matches[b][a] = found.a_coverage, found.b_coverage
    sources = {}
    for member, by_partner in matches.items():
        by_id = {ids[partner]: coverage for partner, coverage in by_partner.items()}
        if chosen := choose_sources(by_id):
            for partner in by_partner:
                sources[member, partner] = share_among_sources(by_id, chosen, ids[partner])
    return sources


def _take_census(findings: Collection[PairFindings], cohort: Cohort) -> Census:
    """Return who in the cohort has each region, quirk and identical unit of some pairs."""
    rows: list[tuple[Region | Quirk, Versions]] = []
    for found in findings:
        rows += zip(found.evidence.regions, found.region_versions, strict=True)
        rows += zip(found.evidence.quirks, found.quirk_versions, strict=True)
    return Census(
        rows,
        units=[texts for found in findings for texts in found.unit_texts],
        transcripts=[own or Transcript() for own in cohort.transcripts],
        ids=[member.id for member in cohort.members],
    )


def _complete_evidence(
    findings: Mapping[MemberPair, PairFindings], cohort: Cohort, norms: ClassNorms
) -> dict[MemberPair, Evidence]:
    """Return each pair's evidence, with who else has each thing and with each work's sources.

    A quirk that turns out not to be rare is left out.
    """
    census = _take_census(findings.values(), cohort)
    sources = _find_all_sources(findings, [member.id for member in cohort.members])
    evidence = {}
    for (a, b), found in findings.items():
        owners = int(cohort.roster.owner[a]), int(cohort.roster.owner[b])
        regions = [
            census.add_holders(region, versions, owners)
            for region, versions in zip(found.evidence.regions, found.region_versions, strict=True)
        ]
        quirks = [
            census.add_holders(quirk, versions, owners)
            for quirk, versions in zip(found.evidence.quirks, found.quirk_versions, strict=True)
        ]
        identical = [
            census.add_unit_holders(unit, texts, owners)
            for unit, texts in zip(found.evidence.identical, found.unit_texts, strict=True)
        ]
        rare = [quirk for quirk in quirks if quirk.spread <= norms.most_others]
        evidence[a, b] = replace(
            found.evidence,
            regions=tuple(regions),
            identical=tuple(identical),
            quirks=tuple(sorted(rare, key=lambda quirk: quirk.spread)),
            sources_a=sources.get((a, b), ()),
            sources_b=sources.get((b, a), ()),
        )
    return evidence


def _measure_norms(index: Index) -> ClassNorms:
    """Return how many others may have a thing that is rare, and the words in 3 or more works."""
    is_common_word = (index.view == View.WORDS) & (index.holders > 2)
    return ClassNorms(
        most_others=min(MOST_OTHERS, (index.size - 2) // _CLASSMATES_PER_OTHER),
        words=HolderCounts(index.hashes[is_common_word], index.holders[is_common_word]),
    )


def _list_members(pairs: Sequence[MemberPair]) -> list[int]:
    """Return the members of some pairs, each once, in the order in which they first appear."""
    return list(dict.fromkeys(member for pair in pairs for member in pair))


def _count_holders(members: Sequence[int], index: Index, roster: Roster) -> HolderCounts:
    """Return the number of works that have each shared fingerprint of those members.

    Only fingerprints in VIEWS_COUNTED are included. A student's drafts and final work count as
    one, and a draft counts only if it is among `members`.
    """
    is_counted = of_views(index.hashes, VIEWS_COUNTED)
    columns = distinct(index.list_columns(np.array(members), is_counted)[1])
    if not roster.drafts_owners:
        return HolderCounts(index.hashes[columns], index.holders[columns])
    # A student counts once, and a draft only if it is among those at hand.
    rows = index.list_holders(columns)
    place = np.arange(len(columns)).repeat(index.holders[columns])
    cells = pack_columns(place, roster.owner[rows])[~roster.is_draft[rows] | np.isin(rows, members)]
    holders = np.bincount(unpack_columns(distinct(cells))[0], minlength=len(columns))
    return HolderCounts(index.hashes[columns], holders)


def _make_task(
    chunk: Sequence[MemberPair], cohort: Cohort, index: Index, norms: ClassNorms, *, is_brief: bool
) -> Examination:
    """Return all that a worker needs to examine a chunk of pairs, briefly or in full."""
    members = _list_members(chunk)
    batch = Batch(
        [cohort.members[m].files for m in members],
        [cohort.starters[m] for m in members],
        parses=[cohort.found[m].parses for m in members],
        written_only=is_brief,
    )
    counts = HolderCounts.empty() if is_brief else _count_holders(members, index, cohort.roster)
    local = {member: number for number, member in enumerate(members)}
    return Examination(batch, counts, norms, [(local[a], local[b]) for a, b in chunk])


def _find_pair_at_fault(
    chunk: Sequence[MemberPair], task: Examination, death: Death
) -> MemberPair | None:
    """Return the pair that a chunk failed on, or None if smaller chunks must be tried to tell.

    The pair is known if it is the chunk's only one, or if the worker ran out of time on it. An
    exception does not tell, since it may come from a step over all the chunk's works.
    """
    if len(chunk) == 1:
        return chunk[0]
    if death.stalled and death.item is not None and death.item >= task.first_pair_item:
        return chunk[death.item - task.first_pair_item]
    return None


def _examine_chunks(
    pool: Pool, chunks: Sequence[_Chunk], make_task: Callable[[_Chunk], Examination]
) -> Iterator[tuple[_Chunk, BatchFindings | EvidenceFailure]]:
    """Yield chunks of pairs with their findings as the workers finish, or one pair with its fault.

    A chunk that fails is halved and tried again, so that a fault costs only the pairs concerned.
    """
    waiting = list(chunks)
    while chunks := [chunk for chunk in waiting if chunk]:
        waiting, tasks = [], list(map(make_task, chunks))
        answers = pool.map(examine, tasks, guarded=True, seconds=limits.PAIR_EVIDENCE_SECONDS)
        for number, answer in answers:
            chunk = chunks[number]
            if not isinstance(answer, Death):
                yield chunk, answer
            elif lost := _find_pair_at_fault(chunk, tasks[number], answer):
                failure = EvidenceFailure.TIME_LIMIT if answer.stalled else EvidenceFailure.FAULT
                _log.debug("no evidence for pair %s: %s", lost, answer.error or failure)
                waiting.append([pair for pair in chunk if pair != lost])
                yield [lost], failure
            else:
                waiting += chunk[: len(chunk) // 2], chunk[len(chunk) // 2 :]


def examine_pairs(
    pool: Pool,
    cohort: Cohort,
    index: Index,
    pairs: Sequence[MemberPair],
    progress: Progress,
    brief: Set[MemberPair] = frozenset(),
) -> Examined:
    """Return the evidence of each pair, or the reason why it has none.

    The pairs in `brief` get only a quick look, which counts nothing and makes no one a source.
    """
    norms, full = _measure_norms(index), [pair for pair in pairs if pair not in brief]
    chunks = [
        *split_into_chunks(full, cohort.members, pool),
        *split_into_chunks([pair for pair in pairs if pair in brief], cohort.members, pool),
    ]
    answers = _examine_chunks(
        pool, chunks, lambda own: _make_task(own, cohort, index, norms, is_brief=own[0] in brief)
    )
    findings: dict[MemberPair, PairFindings] = {}
    listings: dict[int, tuple[Listing, ...]] = {}
    failures: dict[MemberPair, EvidenceFailure] = {}

    def wait_for(wanted: Sequence[MemberPair]) -> dict[MemberPair, PairFindings]:
        """Return the findings of those pairs that have any, once the workers are done with all."""
        for pair in wanted:
            while pair not in findings and pair not in failures:
                chunk, answer = next(answers)
                if isinstance(answer, EvidenceFailure):
                    failures[chunk[0]] = answer
                else:
                    findings.update(zip(chunk, answer.pairs, strict=True))
                    listings.update(zip(_list_members(chunk), answer.listings, strict=True))
                progress("Aligning", len(findings) + len(failures), len(pairs))
        return {pair: findings[pair] for pair in wanted if pair in findings}

    # The class is searched here while the workers still take their brief looks.
    complete = _complete_evidence(wait_for(full), cohort, norms)
    evidence = {pair: found.evidence for pair, found in wait_for(pairs).items()} | complete
    return Examined(evidence, listings, dict(sorted(failures.items())))
