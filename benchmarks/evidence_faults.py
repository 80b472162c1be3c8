"""Make the evidence of random pairs in every class of a corpus. Exits with 1 if any pair has none.

    python -m benchmarks.evidence_faults CORPUS [--pairs 1000] [--seed 0] [--jobs N]

A scan examines only the closest pairs, but `detector case` and the local site open any two works.
"""

import argparse
import logging
from itertools import combinations
from pathlib import Path
from random import Random

from detector.commands import start_pool
from detector.evidence import examine_pairs
from detector.inputs import read_inputs
from detector.model.progress import quietly
from detector.model.settings import Settings
from detector.pipeline import rank_class
from detector.support.pool import Pool


def draw_pairs(size: int, count: int, random: Random) -> set[tuple[int, int]]:
    """Return `count` different pairs of a class's members, or all of them if there are no more."""
    if size * (size - 1) // 2 <= count:
        return set(combinations(range(size), 2))
    pairs: set[tuple[int, int]] = set()
    while len(pairs) < count:
        a, b = sorted(random.sample(range(size), 2))
        pairs.add((a, b))
    return pairs


def count_faults(folder: Path, pool: Pool, count: int, random: Random) -> int:
    """Examine random pairs of one class, print the ones that fail, and return how many do."""
    scan = rank_class(read_inputs(Settings((str(folder),)), ()), pool, quietly)
    members = scan.cohort.members
    pairs = sorted(draw_pairs(len(members), count, random))
    failures = examine_pairs(pool, scan.cohort, scan.judge.index, pairs, quietly).failures
    print(f"{folder}: {len(pairs):,} pairs, {len(failures):,} without evidence", flush=True)
    for (a, b), failure in failures.items():
        print(f"  {members[a].id} and {members[b].id}: {failure}")
    return len(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with SUITE/tasks/CLASS in it")
    parser.add_argument("--pairs", type=int, default=1000, help="for each class")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    classes = sorted(options.corpus.glob("*/tasks/*"))
    if not classes:
        parser.error(f"{options.corpus} has no classes")
    logging.basicConfig()
    logging.getLogger("detector.evidence").setLevel(logging.DEBUG)  # for each fault's traceback
    random = Random(options.seed)
    with start_pool(options.jobs) as pool:
        faults = sum(count_faults(folder, pool, options.pairs, random) for folder in classes)
    raise SystemExit(faults > 0)


if __name__ == "__main__":
    main()
