"""The honest samples of benchmarks/accuracy.py."""

import json
import sys
from pathlib import Path

import pytest
from classes import honest, program, write

sys.path.append(str(Path(__file__).parents[1]))  # the benchmarks are not installed

from benchmarks import accuracy
from benchmarks.corpus import read_suite


def suite(folder, works, labels, unlisted):
    files = {f"tasks/lab/{name}": text for name, text in works.items()}
    files["suite.json"] = json.dumps({"unlisted": unlisted, "pooled": False})
    files["labels.csv"] = "task,a,b,label\n" + "".join(f"lab,{row}\n" for row in labels.split())
    return read_suite(write(folder, files))


@pytest.mark.parametrize(
    ("labels", "unlisted", "pool"),
    [
        ("a,b,1 c,*,? c,d,?", "independent", "ef"),
        ("a,b,0 a,c,1", "unknown", "ab"),
        ("", "unknown", "abcdef"),
    ],
)
def test_the_pool_has_the_independent_works(tmp_path, labels, unlisted, pool):
    [task] = suite(tmp_path, dict.fromkeys("abcdef", "x"), labels, unlisted).tasks
    assert accuracy.independent(task) == list(pool)


def test_classes_are_counted_and_a_strong_pair_is_listed_once(tmp_path, monkeypatch):
    monkeypatch.setattr(accuracy, "SIZES", (5, 10))
    monkeypatch.setattr(accuracy, "CLASSES", 2)
    works = honest(4) | {"copy.py": program(0)}
    assert accuracy.honest(suite(tmp_path, works, "", "unknown"), jobs=1).split("\n  ") == [
        "5 works",
        "size 5: 2 of 2 classes have a flag, 2 a strong one",
        "size 10: too few works",
        "lab: copy.py ~ honest000.py in 5#1, 5#2",
    ]
