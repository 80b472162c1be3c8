"""Compare what a pair's page highlights in a disguised copy with what was really copied.

    python -m benchmarks.highlights CLASS...

Precision and recall count the copy's characters, without spaces and brackets. `renamings` is the
share of the listed ones that the disguise really made.
"""

import argparse
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import detector
from detector.model.evidence import CHANGED, SAME, stretches
from detector.model.results import Results

from .disguises import supported
from .disguises.planting import programs, sample_class
from .disguises.tracing import Traced, traced_copy


def _count_highlights(results: Results, source: str, id: str, copy: Traced) -> Counter[str]:
    """Return counts of a copy's highlighted and copied characters, and of its renamings.

    A copy that has no page with its source has nothing highlighted.
    """
    pair = next((p for p in results.pairs if {p.a, p.b} == {source, id} and p.evidence), None)
    paths = [file.path for file in results.entries[id].submission.files]
    lit = {path: bytearray(len(text)) for path, text in copy.files.items()}
    tally = Counter[str]()
    if pair and pair.evidence:
        evidence = pair.evidence if pair.b == id else pair.evidence.turned()
        for region in evidence.regions:
            for kind, start, end in stretches(region.b, region.marks_b):
                lit[paths[region.b.file]][start:end] = [kind in (SAME, CHANGED)] * (end - start)
        tally["listed"] = len(evidence.renaming)
        tally["made"] = sum(copy.names.get(row.a) == row.b for row in evidence.renaming)
    for path, tokens in copy.tokens.items():
        for start, end, is_copied in tokens:
            highlighted = lit[path].count(1, start, end)
            tally["highlighted"] += highlighted
            tally["copied"] += is_copied * (end - start)
            tally["both"] += is_copied * highlighted
    return tally


def measure(
    folder: Path, names: Collection[str], *, size: int, copies: int, min_lines: int, seed: int
) -> Counter[str]:
    """Plant copies with the named disguises in a sample of a class; count what is highlighted."""
    rng = Random(f"{seed} {sorted(names)}")
    with TemporaryDirectory() as temporary:
        sample = sample_class(folder, Path(temporary, "class"), size, seed, min_lines)
        sources, planted = programs(sample, min_lines), {}
        for number, source in enumerate(rng.sample(sources, min(copies, len(sources)))):
            id, copy = f"copy{number}", traced_copy(source.text, source.suffix, names, rng)
            planted[source.id, id] = copy
            (sample / id).mkdir()
            for path, text in copy.files.items():
                (sample / id / path).write_bytes(text.encode())
        results = detector.scan(sample)
    return sum(
        (_count_highlights(results, *ids, copy) for ids, copy in planted.items()), Counter[str]()
    )


def figures(tally: Counter[str]) -> tuple[float, float, float]:
    """Return the highlights' precision and recall, and the precision of the renamings."""
    ratios = ("both", "highlighted"), ("both", "copied"), ("made", "listed")
    precision, recall, names = (tally[x] / tally[y] if tally[y] else 1.0 for x, y in ratios)
    return precision, recall, names


def _print_row(label: str, tally: Counter[str]) -> None:
    """Print one line of the table of figures."""
    print("{:<32}{:>10.3f}{:>8.3f}{:>11.3f}{:>8}".format(label, *figures(tally), tally["listed"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", nargs="+", type=Path)
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--copies", type=int, default=8)
    parser.add_argument("--min-lines", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = vars(parser.parse_args())
    total = Counter[str]()
    for folder in options.pop("classes"):
        print(f"\n{folder.name:<32} precision  recall  renamings  listed")
        every = supported(programs(folder, options["min_lines"])[0].suffix)
        recipes = {f"{name}+rename": {name, "rename"} for name in every if name != "rename"}
        recipes |= {"rename": {"rename"}, "all": set(every)}
        own = Counter[str]()
        for label, names in recipes.items():
            own += (tally := measure(folder, names, **options))
            _print_row(label, tally)
        _print_row("together", own)
        total += own
    print()
    _print_row("every class", total)


if __name__ == "__main__":
    main()
