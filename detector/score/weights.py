"""How much each fingerprint weighs: the fewer independent sources have it, the more."""

import numpy as np

from detector.fingerprint.views import View
from detector.score.families import Families
from detector.score.index import Index
from detector.score.roster import Roster
from detector.score.rules import MANY
from detector.support.arrays import Ints, mark_changes, pack_columns, unpack_columns
from detector.support.graphs import label_components

UNIT = 255  # the weight of a fingerprint that at most two sources have


def label_sources(families: Families, roster: Roster) -> Ints:
    """Return, for each work, a label that it shares with the works it is not independent of.

    Those are its family, its team, its author's other work, and for outside work all that was
    given with it.
    """
    everyone, outside = np.arange(len(families.centre)), np.flatnonzero(roster.is_outside)
    _, first, term = np.unique(roster.term[outside], return_index=True, return_inverse=True)
    links = (
        (everyone, families.centre),
        (everyone, roster.team),
        roster.repeats,
        (outside, outside[first[term]]),
    )
    return label_components(
        len(everyone), *(np.concatenate(side) for side in zip(*links, strict=True))
    )


def _count_holding_sources(index: Index, source: Ints) -> Ints:
    """Return how many sources have each column of the index, counting at least 2."""
    related = np.flatnonzero(np.bincount(source)[source] > 1)
    owner, column = index.list_columns(related)
    cells = np.sort(pack_columns(column, source[owner]))
    repeats = np.bincount(
        unpack_columns(cells[~mark_changes(cells)])[0], minlength=len(index.holders)
    )
    holders: Ints = np.maximum(index.holders - repeats, 2)
    return holders


def weigh_columns(index: Index, source: Ints, sources: int) -> Ints:
    """Return the weight of each column of the index: UNIT if two sources have it, less if more."""
    holders, size = _count_holding_sources(index, source), max(sources, 2) + 1
    rarity = np.log(size / holders) / np.log(size / 2)
    # A long passage is evidence by itself only if hardly anyone else has it.
    weights = np.where(index.view == View.PASSAGE, 1 / (holders - 1), rarity)
    weights = np.rint(weights * UNIT).clip(1)
    # Comments do not coincide as code does. One that many have was handed out.
    weights[(index.view == View.COMMENTS) & (holders > MANY)] = 0
    return np.array(weights, np.uint8)
