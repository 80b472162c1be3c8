"""Send the chosen pairs to the workers for their evidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from detector.batches import Batch
from detector.cohort import Cohort
from detector.dispatch import Progress, portion, weight
from detector.errors import DetectorError
from detector.evidence import Context, Examination, Rarity, examine
from detector.evidence.quirks import MOST_OTHERS
from detector.fingerprints import View
from detector.results import CommonCode, Evidence, Listing
from detector.scoring import Scorer
from detector.workers import Death, Pool

Sides = tuple[int, int]

_LEAST_COST = 3000
_MOST_BYTES = 1_500_000  # a worker needs about 150 times as much memory


@dataclass(frozen=True)
class Examined:
    evidence: dict[Sides, Evidence]
    listings: dict[int, tuple[Listing, ...]]
    common_code: tuple[CommonCode, ...]


def _in_neighbourly_order(pairs: Sequence[Sides], weights: Mapping[int, int]) -> list[list[Sides]]:
    """The connected sets of pairs. In each, the pairs of a few submissions come together."""
    partners: dict[int, list[int]] = {}
    for a, b in pairs:
        partners.setdefault(a, []).append(b)
        partners.setdefault(b, []).append(a)
    place: dict[int, tuple[int, int]] = {}
    for first in partners:
        waiting = [first]
        while waiting:
            if (member := waiting.pop()) not in place:
                place[member] = first, len(place)
                waiting += partners[member]

    def turn(pair: Sides) -> tuple[int, int]:
        heavier, lighter = sorted(pair, key=weights.__getitem__, reverse=True)
        is_lopsided = weights[heavier] > 4 * weights[lighter]
        return place[heavier] if is_lopsided else max(place[heavier], place[lighter])

    clusters: dict[int, list[Sides]] = {}
    for pair in sorted(pairs, key=turn):
        clusters.setdefault(place[pair[0]][0], []).append(pair)
    return sorted(clusters.values(), key=len, reverse=True)


def _chunks(pairs: Sequence[Sides], cohort: Cohort, pool: Pool) -> Iterator[list[Sides]]:
    """Pairs that share submissions stay together, so that few are tokenized twice."""
    weights = {m: weight(cohort.members[m].files) for pair in pairs for m in pair}

    def aligning(pair: Sides) -> int:
        """What it costs, in bytes that could be tokenized meanwhile."""
        return _LEAST_COST + min(weights[pair[0]], weights[pair[1]]) // 2

    left = sum(weights.values()) + sum(map(aligning, pairs))
    chunk, members, size, cost = list[Sides](), set[int](), 0, 0
    for cluster in _in_neighbourly_order(pairs, weights):
        for pair in cluster:
            new = sum(weights[member] for member in pair if member not in members)
            # Cutting a cluster costs more: whoever is on both sides is tokenized again.
            again = sum(weights[member] for member in pair) - new
            most = max(left // pool.size, 4 * again) if again else portion(left, pool)
            if cost >= most or (new and size >= max(_MOST_BYTES, 3 * again)):
                yield chunk
                chunk, members, left, size, cost, new = [], set(), left - cost, 0, 0, new + again
            size, cost = size + new, cost + new + aligning(pair)
            members.update(pair)
            chunk.append(pair)
    yield chunk


def _typical(scorer: Scorer) -> int | None:
    """A submission with a middling amount of common code, if the class has any."""
    held = scorer.index.totals(scorer.common.astype(np.uint8))[:, View.RENAMED]
    peers = np.flatnonzero(scorer.roster.peers)
    typical = int(peers[np.argsort(held[peers], kind="stable")[3 * len(peers) // 4]])
    return typical if held[typical] else None


def examine_pairs(
    pool: Pool,
    cohort: Cohort,
    scorer: Scorer,
    pairs: Sequence[Sides],
    progress: Progress,
) -> Examined:
    index = scorer.index
    is_word = (index.view == View.WORDS) & (index.holders > 2)
    context = Context(
        min(MOST_OTHERS, (index.size - 2) // 5), index.hashes[is_word], index.holders[is_word]
    )
    typical = _typical(scorer)

    def rarity(member: int) -> Rarity:
        hashes = cohort.fingerprints[member]
        columns, known = index.look_up(hashes)
        holders, is_common = np.ones(len(hashes), np.int32), np.zeros(len(hashes), bool)
        holders[known], is_common[known] = index.holders[columns], scorer.common[columns]
        return Rarity(hashes, holders, is_common)

    chunks, tasks = [], list[Examination]()
    for chunk in _chunks(pairs, cohort, pool):
        extra = [] if tasks or typical is None else [typical]
        members = list(dict.fromkeys([*extra, *(member for pair in chunk for member in pair)]))
        if members:
            local = {member: number for number, member in enumerate(members)}
            batch = Batch(
                [cohort.members[m].files for m in members], [cohort.starters[m] for m in members]
            )
            local_pairs = [(local[a], local[b]) for a, b in chunk]
            tasks.append(
                Examination(
                    batch, list(map(rarity, members)), context, local_pairs, 0 if extra else None
                )
            )
            chunks.append((chunk, members))

    evidence, listings = dict[Sides, Evidence](), dict[int, tuple[Listing, ...]]()
    common: tuple[CommonCode, ...] = ()
    for number, findings in pool.map(examine, tasks):
        if isinstance(findings, Death):
            raise DetectorError("a worker process was lost; the machine may be out of memory")
        chunk, members = chunks[number]
        evidence.update(zip(chunk, findings.evidence, strict=True))
        listings.update(zip(members, findings.listings, strict=True))
        common += findings.common_code
        progress("Aligning", len(evidence), len(pairs))
    shown = {member for pair in pairs for member in pair}
    return Examined(evidence, {m: listings[m] for m in shown}, common)
