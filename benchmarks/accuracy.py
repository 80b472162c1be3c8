"""Measure the ranking and the flag on labelled suites.

    python -m benchmarks.accuracy SUITE...
    python -m benchmarks.accuracy --honest SUITE...

`--honest` scans seeded classes of works that are labelled independent, or of any works where a
suite has no labels. It counts the classes with a flag, and lists the strongly flagged pairs to be
read: labels miss copies, so such a pair need not be a false alarm.
"""

import argparse
import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np

import detector

from .corpus import Suite, Task, read_suite

SIZES = 5, 10, 30, 100
CLASSES = 20  # of each size, for each suite


def _outcomes(task: Task, jobs: int | None) -> np.ndarray:
    """A row for each judged pair: score, flagged, copied."""
    pairs = detector.scan(task.folder, all_pairs=True, jobs=jobs).pairs
    seen = {frozenset((pair.a, pair.b)): (pair.score, pair.flagged) for pair in pairs}
    return np.array([(*seen.get(key, (0, False)), copied) for key, copied in task.copied.items()])


def _precision_at_copies(outcomes: np.ndarray) -> np.ndarray:
    """For each copy, the share of copies among the pairs that score at least as much."""
    scores = np.sort(outcomes[:, 0])
    copies = np.sort(outcomes[outcomes[:, 2] > 0, 0])
    return (len(copies) - copies.searchsorted(copies)) / (len(scores) - scores.searchsorted(copies))


def average_precision(suite: Suite, by_task: list[np.ndarray]) -> float:
    rankings = [np.concatenate(by_task)] if suite.pooled else by_task
    return np.concatenate([_precision_at_copies(ranking) for ranking in rankings]).mean()


def labelled(suite: Suite, jobs: int | None = None) -> str:
    by_task = [_outcomes(task, jobs) for task in suite.tasks]
    together = np.concatenate(by_task)
    average = average_precision(suite, by_task)
    _, flagged, copies = together.sum(axis=0)
    hits = (together[:, 1] * together[:, 2]).sum()
    return (
        f"ap {average:.3f}  flag: F1 {2 * hits / (flagged + copies):.3f},"
        f" precision {hits / max(flagged, 1):.3f}, recall {hits / copies:.3f}"
    )


def unlabelled(suite: Suite, jobs: int | None = None) -> str:
    scans = (detector.scan(task.folder, jobs=jobs) for task in suite.tasks)
    entries = [entry for scan in scans for entry in scan.entries.values()]
    return f"flagged share {sum(e.group is not None for e in entries) / len(entries):.3f}"


def independent(task: Task) -> list[str]:
    """The works that are labelled independent of each other. With no labels, all."""
    suite = task.folder.parents[1]
    works = {entry.name for entry in task.folder.iterdir()}
    if json.loads((suite / "suite.json").read_text("utf-8"))["unlisted"] == "independent":
        # The labels are a course's cases. `copied` lacks the doubtful ones, which go too.
        with (suite / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["task"] == task.folder.name]
        works -= {row[side] for row in rows if row["label"] != "0" for side in "ab"}
    elif task.copied:
        works = {name for key, copied in task.copied.items() if not copied for name in key}
    return sorted(works)


def _classes(pools: dict[Path, list[str]], size: int) -> Iterator[tuple[Path, list[str]]]:
    """Samples from the tasks that are large enough, in turn."""
    random = Random(size)
    folders = [folder for folder, names in pools.items() if len(names) >= size]
    random.shuffle(folders)  # there may be more tasks than classes
    for folder in islice(cycle(folders), CLASSES):
        yield folder, random.sample(pools[folder], size)


def honest(suite: Suite, jobs: int | None = None) -> str:
    pools = {task.folder: independent(task) for task in suite.tasks}
    lines = [f"{sum(map(len, pools.values()))} works"]
    strong_in: defaultdict[str, list[str]] = defaultdict(list)
    for size in SIZES:
        classes = flagged = strong = 0
        for folder, names in _classes(pools, size):
            pairs = detector.scan([folder / name for name in names], jobs=jobs).pairs
            strong_pairs = [sorted((p.a, p.b)) for p in pairs if p.strength == "strong"]
            classes += 1
            flagged += any(pair.flagged for pair in pairs)
            strong += bool(strong_pairs)
            for a, b in strong_pairs:
                strong_in[f"{folder.name}: {a} ~ {b}"].append(f"{size}#{classes}")
        counts = f"{flagged} of {classes} classes have a flag, {strong} a strong one"
        lines.append(f"size {size}: {counts if classes else 'too few works'}")
    lines += [f"{pair} in {', '.join(where)}" for pair, where in sorted(strong_in.items())]
    return "\n  ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="+", type=Path, help="suites, or a corpus folder of them")
    parser.add_argument("--honest", action="store_true")
    parser.add_argument("--jobs", type=int, help="worker processes; default: every core")
    options = parser.parse_args()
    for given in options.suites:
        for about in sorted([*given.glob("suite.json"), *given.glob("*/suite.json")]):
            suite = read_suite(about.parent)
            has_labels = any(task.copied for task in suite.tasks)
            measure = honest if options.honest else labelled if has_labels else unlabelled
            print(f"{suite.name:20}{measure(suite, options.jobs)}", flush=True)


if __name__ == "__main__":
    main()
