"""A case file asks for certain pairs of an earlier scan, whether or not they had a page."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from detector.errors import DetectorError
from detector.score.cohort import Cohort
from detector.score.judge import PairJudge
from detector.score.ranking import Ranking, label_by_flags
from detector.support.graphs import find_spanning_links

MOST_WITH_EVERY_PAIR = 3  # works; of more, only the pairs that tie them all together are shown


def focus_ranking(
    ids: Collection[str], ranking: Ranking, cohort: Cohort, judge: PairJudge
) -> Ranking:
    """Return the ranking with every pair among some submissions, and no other."""
    wanted = np.flatnonzero([member.id in ids for member in cohort.members])
    if len(wanted) < len(ids):
        raise DetectorError("a submission of the case is gone or changed; scan again")
    first, second = np.triu_indices(len(wanted), 1)
    pairs = judge.judge(wanted[first], wanted[second])
    pairs = pairs[np.argsort(-pairs.score, kind="stable")]
    label = label_by_flags(ranking.pairs, judge.size)
    pairs = pairs.keep_flags(label[pairs.a] == label[pairs.b])
    every = examined = np.arange(len(first))
    if len(wanted) > MOST_WITH_EVERY_PAIR:
        links = zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
        examined = np.array(find_spanning_links(links))
    return replace(ranking, pairs=pairs, main=every, examined=examined)
