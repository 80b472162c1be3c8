"""Share out the pairs to examine among the workers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from detector.fingerprint.dispatch import next_batch_bytes, total_bytes
from detector.model.submissions import Submission
from detector.support.pool import Pool

MemberPair = tuple[int, int]  # the numbers of two members of the cohort

# Costs are in bytes that could be tokenized meanwhile.
_LEAST_COST = 3000  # of aligning a pair, however small
_MOST_BYTES = 1_500_000  # a worker needs about 150 times as much memory
_LOPSIDED = 4  # a work this many times its partner's size is the one that must not be read twice
# A chunk is cut only once it is this many times larger than what the cut would have read again.
_COST_PER_REREAD, _BYTES_PER_REREAD = 4, 3


def _walk_members(pairs: Sequence[MemberPair]) -> dict[int, tuple[int, int]]:
    """Return, by member, the first member of its connected set and its place on a walk.

    The walk is depth first, over the graph whose edges are the pairs.
    """
    neighbours = defaultdict[int, list[int]](list)
    for a, b in pairs:
        neighbours[a].append(b)
        neighbours[b].append(a)
    places: dict[int, tuple[int, int]] = {}
    for first in neighbours:
        waiting = [first]
        while waiting:
            if (member := waiting.pop()) not in places:
                places[member] = first, len(places)
                waiting += sorted(neighbours[member], key=lambda n: -len(neighbours[n]))
    return places


def _cluster_pairs(pairs: Sequence[MemberPair], sizes: Mapping[int, int]) -> list[list[MemberPair]]:
    """Return the connected sets of pairs, largest first, with a member's pairs close together."""
    place = _walk_members(pairs)

    def place_of_pair(pair: MemberPair) -> tuple[int, int]:
        """Return the place of a pair's later member on the walk, or of its much larger one."""
        larger, smaller = sorted(pair, key=sizes.__getitem__, reverse=True)
        is_lopsided = sizes[larger] > _LOPSIDED * sizes[smaller]
        return place[larger] if is_lopsided else max(place[larger], place[smaller])

    clusters: dict[int, list[MemberPair]] = {}
    for pair in sorted(pairs, key=place_of_pair):
        component, _ = place[pair[0]]
        clusters.setdefault(component, []).append(pair)
    return sorted(clusters.values(), key=len, reverse=True)


def split_into_chunks(
    pairs: Sequence[MemberPair], works: Sequence[Submission], pool: Pool
) -> Iterator[list[MemberPair]]:
    """Yield the pairs in chunks, each a worker's task, so that few works are tokenized twice.

    A chunk is limited in cost and in bytes, and may be empty.
    """
    sizes = {member: total_bytes(works[member].files) for pair in pairs for member in pair}
    pair_costs = {(a, b): _LEAST_COST + min(sizes[a], sizes[b]) // 2 for a, b in pairs}
    cost_left, unread = sum(sizes.values()) + sum(pair_costs.values()), dict(sizes)
    chunk, members = list[MemberPair](), set[int]()
    chunk_bytes = chunk_cost = 0
    for cluster in _cluster_pairs(pairs, sizes):
        for place, pair in enumerate(cluster):
            reread = sum(sizes[member] for member in pair if member in members)
            added = sum(sizes[member] for member in pair) - reread
            if place == 0:
                most_cost = next_batch_bytes(cost_left, pool)
            else:
                most_cost = max(cost_left // pool.size, _COST_PER_REREAD * reread)
            is_full = added and chunk_bytes >= max(_MOST_BYTES, _BYTES_PER_REREAD * reread)
            if chunk_cost >= most_cost or is_full:
                yield chunk
                cost_left -= chunk_cost
                chunk, members = [], set()
                chunk_bytes = chunk_cost = 0
                added += reread
            chunk_bytes += added
            chunk_cost += pair_costs[pair] + sum(unread.pop(member, 0) for member in pair)
            members.update(pair)
            chunk.append(pair)
    yield chunk
