"""Show what each constant of the flag's rule for code is for, by doing without it.

    python -m benchmarks.constants CORPUS

`ap` is the mean over the labelled code suites, and F1 over those of them that get flags. The last
three columns count flags in classes that have few copies.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from detector.commands import start_pool
from detector.inputs import read_inputs
from detector.model.progress import quietly
from detector.model.settings import Settings
from detector.pipeline import rank_class
from detector.score import cohort
from detector.score.judge import JudgedPairs, PairJudge
from detector.score.parts import divide, find_questions
from detector.score.ranking import rank_pairs
from detector.score.rules import CODE

from .accuracy import average_precision
from .corpus import Suite, Task, read_suite

FLAGGED = "contest-java homework-c inserted refactored llm-rewritten"
RANKED_ONLY = "contest-java-bare intro-java"
# Each figure of the rule for code, and the value that disables it.
WITHOUT = {
    "times": 0,
    "margin": 0,
    "short_work_margin": 0,
    "highest_score": 1,
    "least_points": 1,
    "points_times": 0,
    "points_margin": 1,
}


@cache
def _cohort(folder: Path) -> cohort.Cohort:
    """Return a class's fingerprinted works, without what a scan takes for handouts."""
    with start_pool(None) as pool:
        return rank_class(read_inputs(Settings((str(folder),)), ()), pool, quietly).cohort


def _judge_pairs(own: cohort.Cohort, *, all_pairs: bool) -> JudgedPairs:
    """Return a class's pairs, as the rule that is now in force scores and flags them."""
    return rank_pairs(
        PairJudge(own, divide(own, find_questions(own)), "normal"), all_pairs=all_pairs
    ).pairs


def _outcomes(task: Task) -> np.ndarray:
    """A row for each judged pair: score, flagged, copied."""
    own = _cohort(task.folder)
    pairs = _judge_pairs(own, all_pairs=True)
    table = np.zeros((len(own.members) + 1, len(own.members) + 1, 2))
    table[pairs.a, pairs.b] = table[pairs.b, pairs.a] = np.c_[pairs.score, pairs.flagged]
    a, b, copied = _labels(task)
    return np.c_[table[a, b], copied]


_LABELS: dict[Path, np.ndarray] = {}


def _labels(task: Task) -> np.ndarray:
    if task.folder not in _LABELS:
        numbers = {work.id: n for n, work in enumerate(_cohort(task.folder).members)}
        rows = [(*(numbers.get(id, -1) for id in key), own) for key, own in task.copied.items()]
        _LABELS[task.folder] = np.array(rows).T
    return _LABELS[task.folder]


def _figures(suite: Suite) -> tuple[float, float]:
    by_task = [_outcomes(task) for task in suite.tasks]
    _, flagged, copied = np.concatenate(by_task).T
    return average_precision(suite, by_task), 2 * (flagged @ copied) / (flagged + copied).sum()


def _flags(own: cohort.Cohort) -> int:
    return int(_judge_pairs(own, all_pairs=False).flagged.sum())


def _small_classes(task: Task) -> Iterator[cohort.Cohort]:
    """40 classes of 8 works that are labelled independent."""
    own, random = _cohort(task.folder), Random(0)
    names = {name for key, copied in task.copied.items() if not copied for name in key}
    rows = [
        row for row in zip(own.members, own.found, own.starters, strict=True) if row[0].id in names
    ]
    for _ in range(40):
        yield cohort.make_cohort(*zip(*random.sample(rows, 8), strict=True), is_exported=False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    suites = {name: read_suite(corpus / name) for name in f"{FLAGGED} {RANKED_ONLY}".split()}
    counted = [
        [_cohort(task.folder) for task in read_suite(corpus / name).tasks]
        for name in ("tiny-python", "projects-java")
    ]
    counted.append([own for task in suites["inserted"].tasks for own in _small_classes(task)])

    def row(label: str) -> None:
        figures = {name: _figures(suite) for name, suite in suites.items()}
        ap = np.mean([ap for ap, _ in figures.values()])
        f1 = np.mean([figures[name][1] for name in FLAGGED.split()])
        counts = " | ".join(f"{sum(map(_flags, classes)):,}" for classes in counted)
        print(f"| {label} | {ap:.3f} | {f1:.3f} | {counts} |", flush=True)

    print("| change | `ap` | F1 | tiny-python | projects-java | 80 honest classes of 8 |")
    print("|---" * 6 + "|")
    row("none")
    for name, value in WITHOUT.items():
        with patch.object(cohort, "CODE", replace(CODE, **{name: value})):
            row(f"{name} = {value:g}")


if __name__ == "__main__":
    main()
