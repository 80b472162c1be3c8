"""Classes of a given size and shape, made from real ones."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from .crowd import Recombiner


def write(folder: Path, texts: Iterable[str], suffix: str) -> Path:
    folder.mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / f"s{number:05}{suffix}").write_text(text, "utf-8")
    return folder


def texts_of(folder: Path) -> list[str]:
    """In a seeded order, so that any part is a fair sample."""
    paths = sorted(folder.iterdir())
    Random(0).shuffle(paths)
    return [path.read_text("utf-8", "replace") for path in paths]


def notebook(code: str) -> str:
    picture = {"output_type": "display_data", "data": {"image/png": "A" * 20_000}}
    cells = [
        {"cell_type": "code", "source": part, "outputs": [picture]} for part in code.split("\n\n\n")
    ]
    return json.dumps(
        {"nbformat": 4, "metadata": {"kernelspec": {"language": "python"}}, "cells": cells}
    )


def documents(passages: Sequence[str], count: int) -> Iterable[str]:
    """1,500 characters each, of real clauses in a new order."""
    random = Random(0)
    clauses = [clause for text in passages for clause in re.findall(r"[^，。\s]+[，。]", text)]
    for _ in range(count):
        yield "\n".join("".join(random.choices(clauses, k=25)) for _ in range(9))[:1500]


def hard_shapes(java: Sequence[str], folder: Path, tenths: int) -> dict[str, list[object]]:
    """The arguments that scan each shape, at so many tenths of its full size."""
    recombiner, random = Recombiner(java[:500]), Random(0)
    original, honest = recombiner.program(random), java[: 100 * tenths]
    ring = [f"{original}class Own {{ int own = {n} + {n % 7}; }}" for n in range(50 * tenths)]
    given = ""
    while given.count("\n") < 500 * tenths:
        given += recombiner.program(random).replace("Main", f"Given{len(given)}")
    starter = write(folder / "starter", [given], ".java")
    shared = write(folder / "shared", (given + text for text in java[:100]), ".java")
    repeats = ["total = 0\n" + "total += step(total)\n" * 2000 * tenths + "print(total)\n"] * 2
    return {
        "2,000 identical submissions": [write(folder / "same", [original] * 200 * tenths, ".java")],
        "a ring of 500 among 1,000 others": [write(folder / "ring", [*honest, *ring], ".java")],
        "100 share a 5,000-line starter, given": [shared, "--starter", starter],
        "100 share a 5,000-line starter, not given": [shared],
        "two files of one statement 20,000 times": [write(folder / "repeats", repeats, ".py")],
    }
