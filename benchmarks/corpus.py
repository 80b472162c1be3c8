"""Read a labelled corpus. docs/accuracy.md describes its layout."""

import csv
import json
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

Key = frozenset[str]


@dataclass(frozen=True)
class Task:
    folder: Path
    copied: dict[Key, bool]  # the pairs that are judged


@dataclass(frozen=True)
class Suite:
    name: str
    pooled: bool  # all its tasks' pairs form one ranking
    tasks: list[Task]


def _judged(folder: Path, rows: list[dict[str, str]], *, exhaustive: bool) -> dict[Key, bool]:
    said = {frozenset((row["a"], row["b"])): row["label"] for row in rows}
    copied = {key: label == "1" for key, label in said.items() if label != "?"}
    if not exhaustive:
        return copied
    suspects = {name for key in said if "*" in key for name in key}
    students = [entry.name for entry in folder.iterdir() if entry.name not in suspects]
    others = (key for key in map(frozenset, combinations(students, 2)) if key not in said)
    return dict.fromkeys(others, False) | copied


def read_suite(folder: Path) -> Suite:
    about = json.loads((folder / "suite.json").read_text("utf-8"))
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    exhaustive = about["unlisted"] == "independent"
    tasks = []
    for task in sorted((folder / "tasks").iterdir()):
        own = [row for row in rows if row["task"] == task.name]
        if own or not rows:
            tasks.append(Task(task, _judged(task, own, exhaustive=exhaustive)))
    return Suite(folder.name, about["pooled"], tasks)
