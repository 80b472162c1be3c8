"""Find works that are nearly identical, so that rarity can count each such family once.

MinHash with LSH banding needs no rarity, which is just what a big ring would defeat.
"""

from dataclasses import dataclass

import numpy as np

from detector.fingerprint.views import View
from detector.score.index import Index
from detector.support.arrays import Floats, Ints, distinct, mark_changes, ranks_within
from detector.support.graphs import label_components
from detector.support.hashing import mix

_BINS = 64  # in bands of two
_NEARLY_IDENTICAL = 0.25  # Jaccard similarity of long canonical k-grams
_BY_CHANCE = 6  # k-grams added to every union, so that short works must be more alike
_ROUNDS = 4
_EMPTY = np.iinfo(np.uint32).max


@dataclass(frozen=True)
class Families:
    centre: Ints  # by work: the member that stands for its family
    a: Ints  # pairs that are nearly identical; enough to connect a family, not all of them
    b: Ints


class _Sketch:
    """One-permutation MinHash: a signature holds the least hash that falls in each bin."""

    def __init__(self, index: Index) -> None:
        columns, postings = index.locate_view(View.PASSAGE)
        owner, hashes = (
            index.postings[postings],
            mix(index.hashes[columns]).repeat(index.holders[columns]),
        )
        self.signatures = np.full((index.size, _BINS), _EMPTY, np.uint32)
        cell = owner.astype(np.int64) * _BINS + (hashes % np.uint64(_BINS)).astype(np.int64)
        np.minimum.at(
            self.signatures.reshape(-1), cell, (hashes >> np.uint64(33)).astype(np.uint32)
        )
        self._sketched = np.bincount(owner, minlength=index.size)
        self._sizes = self._sketched + index.private[:, View.PASSAGE]

    def estimate_jaccard(self, a: Ints, b: Ints) -> Floats:
        """Return, for each pair, about what share of their long passages both works have."""
        estimates = [np.zeros(0)]
        for start in range(0, len(a), 50_000):
            x, y = a[start : start + 50_000], b[start : start + 50_000]
            first, second = self.signatures[x], self.signatures[y]
            used = np.minimum(first, second) != _EMPTY
            agreeing = np.count_nonzero(used & (first == second), axis=1)
            alike = agreeing / np.maximum(np.count_nonzero(used, axis=1), 1)
            # The signatures leave out what only one submission has; add it back.
            both = alike / (1 + alike) * (self._sketched[x] + self._sketched[y])
            estimates.append(both / (self._sizes[x] + self._sizes[y] - both + _BY_CHANCE))
        return np.concatenate(estimates)

    def propose_pairs(self) -> tuple[Ints, Ints]:
        """Return pairs that agree in a band: each bucket's members, chained by likeness."""
        size = len(self.signatures)
        bands = np.ascontiguousarray(self.signatures.view(np.uint64).T)
        # Ties fall by content, so that a part has the families that it would have by itself.
        keys, order = [], np.lexsort((self._sizes, bands.sum(axis=0)))
        for band, following in zip(bands, np.roll(bands, -1, axis=0), strict=True):
            members = order[~band[order] != 0]  # not both empty
            members = members[np.lexsort((following[members], band[members]))]
            again = np.flatnonzero(~mark_changes(band[members]))
            a, b = members[again - 1], members[again]
            keys.append(np.minimum(a, b) * size + np.maximum(a, b))
        return np.divmod(distinct(np.concatenate(keys)), size)


def find_families(index: Index) -> Families:
    """Return the families of nearly identical works. A work that has none is its own centre."""
    sketch = _Sketch(index)
    a, b = sketch.propose_pairs()
    alike = sketch.estimate_jaccard(a, b)
    close = alike >= _NEARLY_IDENTICAL
    a, b, alike = a[close], b[close], alike[close]
    family, settled = np.arange(index.size), np.zeros(index.size, bool)
    # Short honest answers can chain through a whole class, so each must be near the centre too.
    for _ in range(_ROUNDS):
        free = ~(settled[a] | settled[b])
        cluster = label_components(index.size, a[free], b[free])
        linked = np.append(a[free], b[free])
        pull = np.bincount(linked, np.tile(alike[free], 2), index.size).round(6)
        members = distinct(linked)
        centres = members[ranks_within(cluster[members], pull[members]) == 0]
        centre_of = np.zeros(index.size, np.int64)
        centre_of[cluster[centres]] = centres
        centre = centre_of[cluster[members]]
        near = sketch.estimate_jaccard(members, centre) >= _NEARLY_IDENTICAL
        near |= members == centre
        family[members[near]], settled[members[near]] = centre[near], True
    return Families(family, a, b)
