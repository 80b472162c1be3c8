"""What choosing candidates loses, against scoring every pair."""

from pathlib import Path

import numpy as np

import detector
from detector import flags
from detector.arrays import find
from detector.inputs import read_inputs
from detector.pipeline import fingerprinted
from detector.ranking import rank
from detector.results import Settings
from detector.scoring import Scorer
from detector.workers import Pool


def candidate_recall(folder: Path) -> tuple[int, float]:
    """How many pairs meet the flag, and the share of those that a scan flags.

    In a group of over 50 only the closest pairs are listed, so being in the group counts.
    """
    with Pool() as pool:
        cohort = fingerprinted(read_inputs(Settings((str(folder),)), ()), pool, detector.quietly)
    scorer, size = Scorer(cohort.fingerprints, cohort.roster, cohort.medium), len(cohort.members)
    ranking = rank(scorer, "normal", all_pairs=False)
    rows = (scorer.score(np.full(size - a - 1, a), np.arange(a + 1, size)) for a in range(size - 1))
    a, b = np.hstack([np.stack([r.a, r.b])[:, flags.meets(r, ranking.standard)] for r in rows])
    listed, group = ranking.pairs[ranking.flagged], ranking.group
    is_crowd = (group >= 0) & (np.bincount(group + 1)[group + 1] > 50)
    found = find(np.sort(listed.a * size + listed.b), a * size + b)[1]
    return len(a), float(np.mean(found | (is_crowd[a] & (group[a] == group[b]))))
