"""Share a work out among the submissions that each match another part of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from detector.evidence.alignment import Alignment
from detector.evidence.counterparts import round_share
from detector.model.evidence import Source
from detector.support.arrays import Mask

# What a source must match of the work, in rare passages that no source before it matches.
_LEAST_SHARE, _LEAST_TOKENS = 0.03, 40
_FEW_OTHERS = 4  # who may have a rare passage: as many as a small ring has
_SHORTEST_RARE = 30  # tokens; someone in a large class has any shorter passage by chance


class Coverage(NamedTuple):
    """Which tokens of a work one other work matches."""

    matched: Mask
    rare: Mask  # matched, in a long passage that few others have

    @staticmethod
    def empty(size: int) -> "Coverage":
        """Return the coverage of `size` tokens of which none is matched."""
        return Coverage(np.zeros(size, bool), np.zeros(size, bool))

    @staticmethod
    def concatenate(parts: Sequence["Coverage"]) -> "Coverage":
        """Return the coverage of a whole work, given that of its code and of its prose."""
        matched = np.concatenate([part.matched for part in parts])
        return Coverage(matched, np.concatenate([part.rare for part in parts]))

    @property
    def share(self) -> float:
        """Return the share of the tokens that are matched, rounded down."""
        return round_share(int(np.count_nonzero(self.matched)), len(self.matched))


def measure_coverage(alignment: Alignment) -> tuple[Coverage, Coverage]:
    """Return, for side a and for side b, which tokens are matched, and which in rare passages."""
    a_rare, b_rare = alignment.a_matched.copy(), alignment.b_matched.copy()
    for passage in alignment.passages:
        if passage.similar > _FEW_OTHERS or passage.size < _SHORTEST_RARE:
            a_rare[passage.a_start : passage.a_end] = False
            b_rare[passage.b_start : passage.b_end] = False
    return Coverage(alignment.a_matched, a_rare), Coverage(alignment.b_matched, b_rare)


def _count_least_tokens(size: int) -> float:
    """Return how many tokens a source must match of a work that has `size` of them."""
    return max(_LEAST_SHARE * size, _LEAST_TOKENS)


def choose_sources(matches: Mapping[str, Coverage]) -> list[str]:
    """Return the ids of those who each match another rare part of a work; [] if under two do.

    `matches` is by the other's id. Whoever adds the most rare tokens is chosen next, for as long as
    that is enough for a source.
    """
    if len(matches) < 2:
        return []
    ids = sorted(matches)
    rare = np.array([matches[id].rare for id in ids])
    size = rare.shape[1]
    chosen, is_left = [], np.ones(size, bool)
    while (counts := (rare & is_left).sum(axis=1)).max() >= _count_least_tokens(size):
        best = int(counts.argmax())
        chosen.append(ids[best])
        is_left &= ~rare[best]
    return chosen if len(chosen) > 1 else []


def share_among_sources(
    matches: Mapping[str, Coverage], chosen: Sequence[str], partner: str
) -> tuple[Source, ...]:
    """Return the share of a work that its `partner` matches, and what each source adds to that.

    The partner comes first, so that its share is the one that the pair's page states. No token
    counts twice, so the shares add up to no more than the whole. The result is empty if no source
    adds enough.
    """
    is_left = ~matches[partner].matched
    sources, size = [Source(partner, matches[partner].share)], len(is_left)
    for id in chosen:
        tokens = int(np.count_nonzero(matches[id].matched & is_left))
        if tokens >= _count_least_tokens(size):
            sources.append(Source(id, round_share(tokens, size)))
            is_left &= ~matches[id].matched
    return tuple(sources) if len(sources) > 1 else ()
