"""What choosing candidates loses, against judging every pair."""

from pathlib import Path

import numpy as np

from detector.commands import start_pool
from detector.inputs import read_inputs
from detector.model.progress import quietly
from detector.model.settings import Settings
from detector.pipeline import rank_class
from detector.score.ranking import label_by_flags


def candidate_recall(folder: Path) -> tuple[int, float]:
    """Return how many pairs meet the flag, and the share of those that a scan finds.

    A large case lists only some of its pairs, so two works that its flags connect count as found.
    """
    with start_pool(None) as pool:
        scan = rank_class(read_inputs(Settings((str(folder),)), ()), pool, quietly)
    judge, size = scan.judge, scan.judge.size
    rows = (judge.judge(np.full(size - a - 1, a), np.arange(a + 1, size)) for a in range(size - 1))
    a, b = np.hstack([np.stack([row.a, row.b])[:, row.flagged] for row in rows])
    listed = scan.ranking.pairs[scan.ranking.pairs.flagged]
    is_listed = np.isin(a * size + b, listed.a * size + listed.b)
    label = label_by_flags(listed, size)
    leaks = [solution.members[0] for solution in scan.ranking.solutions if solution.is_leak]
    is_in_leak = (label[a] == label[b]) & np.isin(label[a], label[leaks])
    return len(a), float(np.mean(is_listed | is_in_leak))
