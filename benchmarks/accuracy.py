"""Measure the ranking and the flag on labelled suites.

    python -m benchmarks.accuracy SUITE...
    python -m benchmarks.accuracy --honest SUITE...

`--honest` scans only the works that are labelled independent of each other, all together and in
seeded samples, and lists every pair that gets flagged.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

import detector

from .corpus import Suite, Task, read_suite

SAMPLES = {2: 40, 10: 15, 30: 5}  # how many of each size


def _outcomes(task: Task) -> np.ndarray:
    """A row for each judged pair: score, flagged, copied."""
    pairs = detector.scan(task.folder, all_pairs=True).pairs
    seen = {frozenset((pair.a, pair.b)): (pair.score, pair.flagged) for pair in pairs}
    return np.array([(*seen.get(key, (0, False)), copied) for key, copied in task.copied.items()])


def _precision_at_copies(outcomes: np.ndarray) -> np.ndarray:
    """For each copy, the share of copies among the pairs that score at least as much."""
    scores = np.sort(outcomes[:, 0])
    copies = np.sort(outcomes[outcomes[:, 2] > 0, 0])
    return (len(copies) - copies.searchsorted(copies)) / (len(scores) - scores.searchsorted(copies))


def labelled(suite: Suite) -> str:
    by_task = [_outcomes(task) for task in suite.tasks]
    together = np.concatenate(by_task)
    rankings = [together] if suite.pooled else by_task
    average = np.concatenate([_precision_at_copies(ranking) for ranking in rankings]).mean()
    _, flagged, copies = together.sum(axis=0)
    hits = (together[:, 1] * together[:, 2]).sum()
    return (
        f"ap {average:.3f}  flag: F1 {2 * hits / (flagged + copies):.3f},"
        f" precision {hits / max(flagged, 1):.3f}, recall {hits / copies:.3f}"
    )


def unlabelled(suite: Suite) -> str:
    entries = [e for task in suite.tasks for e in detector.scan(task.folder).entries.values()]
    return f"flagged share {sum(e.group is not None for e in entries) / len(entries):.3f}"


def honest(suite: Suite) -> str:
    lines = []
    for task in suite.tasks:
        names = sorted({name for key, copied in task.copied.items() if not copied for name in key})
        random = Random(0)
        sizes = [size for size, count in SAMPLES.items() for _ in range(count) if size < len(names)]
        flags: Counter[tuple[str, str, int]] = Counter()
        for sample in (names, *(random.sample(names, size) for size in sizes)):
            pairs = detector.scan([task.folder / name for name in sample]).pairs
            flags.update((pair.a, pair.b, len(sample)) for pair in pairs if pair.flagged)
        lines.append(f"{task.folder.name}: {len(names)} works, {len(sizes)} samples")
        lines += [f"  {a} ~ {b} in {n} of size {size}" for (a, b, size), n in sorted(flags.items())]
    return "".join(f"\n  {line}" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="+", type=Path, help="suites, or a corpus folder of them")
    parser.add_argument("--honest", action="store_true")
    options = parser.parse_args()
    for given in options.suites:
        for about in sorted([*given.glob("suite.json"), *given.glob("*/suite.json")]):
            suite = read_suite(about.parent)
            has_labels = any(task.copied for task in suite.tasks)
            measure = honest if options.honest else labelled if has_labels else unlabelled
            print(f"{suite.name:20}{measure(suite)}", flush=True)


if __name__ == "__main__":
    main()
