"""Share out the pairs to examine among the workers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from detector.fingerprint.dispatch import portion, weight
from detector.model.submissions import Submission
from detector.support.pool import Pool

Sides = tuple[int, int]

_LEAST_COST = 3000
_MOST_BYTES = 1_500_000  # a worker needs about 150 times as much memory


def _places(pairs: Sequence[Sides]) -> dict[int, tuple[int, int]]:
    """Each submission's connected set, and its place on a depth-first walk through that."""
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


def _in_neighbourly_order(pairs: Sequence[Sides], weights: Mapping[int, int]) -> list[list[Sides]]:
    """The connected sets of pairs. In each, the pairs of a few submissions come together."""
    place = _places(pairs)

    def turn(pair: Sides) -> tuple[int, int]:
        heavier, lighter = sorted(pair, key=weights.__getitem__, reverse=True)
        is_lopsided = weights[heavier] > 4 * weights[lighter]
        return place[heavier] if is_lopsided else max(place[heavier], place[lighter])

    clusters: dict[int, list[Sides]] = {}
    for pair in sorted(pairs, key=turn):
        clusters.setdefault(place[pair[0]][0], []).append(pair)
    return sorted(clusters.values(), key=len, reverse=True)


def chunks_of(
    pairs: Sequence[Sides], works: Sequence[Submission], pool: Pool
) -> Iterator[list[Sides]]:
    """Pairs that share submissions stay together, so that few are tokenized twice."""
    weights = {m: weight(works[m].files) for pair in pairs for m in pair}

    def aligning(pair: Sides) -> int:
        """What it costs, in bytes that could be tokenized meanwhile."""
        return _LEAST_COST + min(weights[pair[0]], weights[pair[1]]) // 2

    left, unread = sum(weights.values()) + sum(map(aligning, pairs)), dict(weights)
    chunk, members, size, cost = list[Sides](), set[int](), 0, 0
    for cluster in _in_neighbourly_order(pairs, weights):
        for pair in cluster:
            new = sum(weights[member] for member in pair if member not in members)
            # Cutting a cluster costs more: whoever is on both sides is tokenized again.
            again = sum(weights[member] for member in pair) - new
            is_cut = pair is not cluster[0]
            most = max(left // pool.size, 4 * again) if is_cut else portion(left, pool)
            if cost >= most or (new and size >= max(_MOST_BYTES, 3 * again)):
                yield chunk
                chunk, members, left, size, cost, new = [], set(), left - cost, 0, 0, new + again
            size += new
            cost += aligning(pair) + sum(unread.pop(member, 0) for member in pair)
            members.update(pair)
            chunk.append(pair)
    yield chunk
