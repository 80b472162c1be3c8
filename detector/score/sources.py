"""Find each classmate who has a rare part of a work that its closer matches lack."""

import numpy as np

from detector.fingerprint.views import View
from detector.score.index import Index
from detector.support.arrays import Ints, find_runs, join_ranges, mark_changes

_MOST_HOLDERS = 6  # a part that more works have points to no one of them
_LEAST_PRINTS = 12  # about 25 tokens; honest works share fewer rare ones by chance
_LEAST_SHARE = 0.03  # of the work's fingerprints; a long work shares more by chance
_MOST_SOURCES = 5


def sources_of(index: Index, works: Ints) -> tuple[Ints, Ints]:
    """Pairs of a work and a source of it, for each of those works that has several."""
    views = [View.RENAMED, View.FORM]
    is_rare = np.isin(index.view, views) & (index.holders <= _MOST_HOLDERS)
    owner, columns = index.columns_of(works, is_rare)
    pairs = list[tuple[int, int]]()
    for start, end in zip(*find_runs(mark_changes(owner)), strict=True):
        work, own = int(owner[start]), columns[start:end]
        holder = index.postings[join_ranges(index.starts[own], index.holders[own])]
        held = np.repeat(np.arange(len(own)), index.holders[own])
        least = max(_LEAST_PRINTS, _LEAST_SHARE * index.sizes[work, views].sum())
        is_left, found = holder != work, list[tuple[int, int]]()
        while len(found) < _MOST_SOURCES:
            counts = np.bincount(holder[is_left], minlength=1)
            if counts.max() < least:
                break
            found.append((work, int(counts.argmax())))
            is_left &= np.bincount(held, holder == counts.argmax())[held] == 0
        pairs += found if len(found) > 1 else []
    first, second = np.array(pairs, np.int64).reshape(-1, 2).T
    return first, second
