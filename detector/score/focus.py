"""A case asks for certain pairs of an earlier scan, whether or not they had a page."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from detector.errors import DetectorError
from detector.score.cohort import Cohort
from detector.score.panel import Judged, Panel
from detector.score.ranking import Ranking
from detector.support.arrays import Ints
from detector.support.graphs import label_components

MOST_WITH_EVERY_PAIR = 3  # works; of more, only the pairs that tie them all together are shown


def _closest_links(pairs: Judged, size: int) -> Ints:
    """The best of the sorted pairs that tie everyone together: one fewer than the members."""
    links = list[int]()
    label: Ints = np.arange(size)
    while (apart := label[pairs.a] != label[pairs.b]).any():
        links.append(int(apart.argmax()))
        label = label_components(size, pairs.a[links], pairs.b[links])
    return np.array(links, np.int64)


def focused(ids: Collection[str], ranking: Ranking, cohort: Cohort, panel: Panel) -> Ranking:
    """The ranking with every pair among those submissions, and no other."""
    wanted = np.flatnonzero([member.id in ids for member in cohort.members])
    if len(wanted) < len(ids):
        raise DetectorError("a submission of the case is gone or changed; scan again")
    first, second = np.triu_indices(len(wanted), 1)
    pairs = panel.judge(wanted[first], wanted[second])
    pairs = pairs[np.argsort(-pairs.score, kind="stable")]
    are_grouped = (ranking.group[pairs.a] >= 0) & (ranking.group[pairs.b] >= 0)
    pairs = pairs.in_groups(ranking.group).flagged_only_where(are_grouped)
    every, is_small = np.arange(len(first)), len(wanted) <= MOST_WITH_EVERY_PAIR
    examined = every if is_small else _closest_links(pairs, len(cohort.members))
    return replace(ranking, pairs=pairs, main=every, examined=examined)
