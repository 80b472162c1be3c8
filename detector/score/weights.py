"""How much each fingerprint weighs: the fewer independent sources have it, the more."""

import numpy as np

from detector.fingerprint.views import View
from detector.score.families import Families
from detector.score.index import Index
from detector.score.roster import Roster
from detector.support.arrays import Floats, Ints, mark_changes, pack_columns, unpack_columns
from detector.support.graphs import label_components

UNIT = 255  # the weight of a fingerprint that at most two have


def sources_in(families: Families, roster: Roster) -> Ints:
    """By submission, a label that it shares with those that it is not independent of: its family,
    its team, its author's past work, and for outside work all that was given with it.
    """
    everyone, outside = np.arange(len(families.of)), np.flatnonzero(roster.is_outside)
    _, first, term = np.unique(roster.term[outside], return_index=True, return_inverse=True)
    links = (
        (everyone, families.of),
        (everyone, roster.team),
        roster.repeats,
        (outside, outside[first[term]]),
    )
    return label_components(
        len(everyone), *(np.concatenate(side) for side in zip(*links, strict=True))
    )


def rarity(holders: Ints, among: int) -> Floats:
    """1 for what two have, falling to nearly 0 for what all have."""
    size = max(among, 2) + 1
    falling: Floats = np.log(size / np.maximum(holders, 2)) / np.log(size / 2)
    return falling


def holding_sources(index: Index, source: Ints) -> Ints:
    """By column, and at least 2."""
    related = np.flatnonzero(np.bincount(source)[source] > 1)
    owner, column = index.columns_of(related, np.ones(len(index.holders), bool))
    cells = np.sort(pack_columns(column, source[owner]))
    repeats = np.bincount(
        unpack_columns(cells[~mark_changes(cells)])[0], minlength=len(index.holders)
    )
    holders: Ints = np.maximum(index.holders - repeats, 2)
    return holders


def weights_of(index: Index, holders: Ints, sources: int) -> Ints:
    """By column, from 1 to UNIT."""
    # A long passage is evidence by itself only if hardly anyone else has it.
    weights = np.where(index.view == View.PASSAGE, 1 / (holders - 1), rarity(holders, sources))
    return np.array(np.rint(weights * UNIT).clip(1), np.uint8)
