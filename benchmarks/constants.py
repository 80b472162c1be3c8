"""Show what each constant of the score and the flag is for, by doing without it.

    python -m benchmarks.constants CORPUS

`ap` is the mean over the labelled code suites, and F1 over those of them that get flags. The last
three columns count flags in classes that have few copies.
"""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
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
from detector.pipeline import fingerprint_class
from detector.score import cohort, flags, panel, score
from detector.score.ranking import rank

from .accuracy import average_precision
from .corpus import Suite, Task, read_suite

FLAGGED = "contest-java homework-c inserted refactored llm-rewritten"
RANKED_ONLY = "contest-java-bare intro-java"
ALWAYS = 1e9
# A constant of a module, or a field of the figures for code, and the value that disables it.
WITHOUT = [
    (score, "_SHAPE_LEAN", 0),
    (score, "_SHAPE_LEAN", 1),
    (score, "_NAMES_LEAN", 1),
    (score, "_FORM_WEIGHT", 0),
    (score, "_COMMENTS_WEIGHT", 0),
    (score, "_MOST_LIFT", 1),
    (score, "_MOST_LIFT", ALWAYS),
    (score, "_LEAST_SIZE", 0),
    (score, "_ORDINARY", ALWAYS),
    (score, "_MOST_REMARKS", 0),
    (cohort, "times_typical", 0),
    (cohort, "crowding", 0),
    (cohort, "shortness", 0),
    (cohort, "lowest_score", 0),
    (cohort, "highest_score", 1),
    (cohort, "least_points", 1),
    (cohort, "doubt", 0),
    (cohort, "brevity", 0),
    (cohort, "form_share", 1),
    (cohort, "form_points", 0),
    (cohort, "same_form", ALWAYS),
    (cohort, "passage_points", 0),
    (flags, "_BY_CHANCE", 0),
    (panel, "_IN_GROUP", 1),
]


@cache
def _cohort(folder: Path) -> cohort.Cohort:
    with start_pool(None) as pool:
        return fingerprint_class(read_inputs(Settings((str(folder),)), ()), pool, quietly)[1]


def _outcomes(task: Task) -> np.ndarray:
    """A row for each judged pair: score, flagged, copied."""
    own = _cohort(task.folder)
    pairs = rank(panel.Panel(own, "normal"), all_pairs=True).pairs
    table = np.zeros((len(own.members) + 1, len(own.members) + 1, 2))
    table[pairs.a, pairs.b] = table[pairs.b, pairs.a] = np.c_[pairs.score, pairs.reason > 0]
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
    return np.count_nonzero(rank(panel.Panel(own, "normal"), all_pairs=False).pairs.reason)


def _small_classes(task: Task) -> Iterator[cohort.Cohort]:
    """40 classes of 8 works that are labelled independent."""
    own, random = _cohort(task.folder), Random(0)
    names = {name for key, copied in task.copied.items() if not copied for name in key}
    rows = [
        row for row in zip(own.members, own.found, own.starters, strict=True) if row[0].id in names
    ]
    for _ in range(40):
        yield cohort.cohort_of(*zip(*random.sample(rows, 8), strict=True), is_exported=False)


@contextmanager
def _changed(module: object, name: str, value: float) -> Iterator[None]:
    change = ("CODE", replace(cohort.CODE, **{name: value})) if module is cohort else (name, value)
    with patch.object(module, *change):
        yield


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
    for module, name, value in WITHOUT:
        with _changed(module, name, value):
            row(f"{name} = {value:g}")


if __name__ == "__main__":
    main()
