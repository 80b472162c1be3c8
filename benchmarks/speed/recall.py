"""What choosing candidates loses, against judging every pair."""

from pathlib import Path

import numpy as np

from detector.commands import start_pool
from detector.inputs import read_inputs
from detector.model.progress import quietly
from detector.model.settings import Settings
from detector.pipeline import rank_class
from detector.support.arrays import find_sorted


def candidate_recall(folder: Path) -> tuple[int, float]:
    """How many pairs meet the flag, and the share of those that a scan flags.

    In a group of over 50 only the closest pairs are listed, so being in the group counts.
    """
    with start_pool(None) as pool:
        scan = rank_class(read_inputs(Settings((str(folder),)), ()), pool, quietly)
    panel, group, size = scan.panel, scan.ranking.group, scan.panel.size
    rows = (panel.judge(np.full(size - a - 1, a), np.arange(a + 1, size)) for a in range(size - 1))
    a, b = np.hstack([np.stack([row.a, row.b])[:, row.reason > 0] for row in rows])
    listed = scan.ranking.pairs[scan.ranking.pairs.reason > 0]
    is_crowd = (group >= 0) & (np.bincount(group + 1)[group + 1] > 50)
    found = find_sorted(np.sort(listed.a * size + listed.b), a * size + b)[1]
    return len(a), float(np.mean(found | (is_crowd[a] & (group[a] == group[b]))))
