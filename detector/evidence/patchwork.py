"""Share a work out among the submissions that each match another part of it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from detector.evidence.counterparts import share
from detector.model.evidence import Source
from detector.support.arrays import Mask

# What a source must match of the work, in rare passages that no source before it matches.
_LEAST_SHARE, _LEAST_TOKENS = 0.03, 40


class Coverage(NamedTuple):
    """By token of a work, against one other."""

    matched: Mask
    rare: Mask  # matched, in a passage that few others have


def sources(matches: Mapping[str, Coverage]) -> tuple[Source, ...]:
    """`matches` is by the other's id.

    No token counts for two sources, so the shares add up to no more than the whole.
    """
    if len(matches) < 2:
        return ()
    ids = sorted(matches)
    matched, rare = (np.array([matches[id][column] for id in ids]) for column in (0, 1))
    size, chosen = matched.shape[1], list[int]()
    is_left, least = np.ones(size, bool), max(_LEAST_SHARE * size, _LEAST_TOKENS)
    while (counts := (rare & is_left).sum(axis=1)).max() >= least:
        chosen.append(int(counts.argmax()))
        is_left &= ~rare[chosen[-1]]
    found, is_left = [], np.ones(size, bool)
    for n in chosen:
        if (own := np.count_nonzero(matched[n] & is_left)) >= least:
            found.append(Source(ids[n], share(int(own), size)))
            is_left &= ~matched[n]
    return tuple(found) if len(found) > 1 else ()
