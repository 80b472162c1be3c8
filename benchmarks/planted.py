"""Plant disguised copies in real classes, and count how many the detector flags.

    python -m benchmarks.planted CLASS...
    python -m benchmarks.planted --compose TASK...

The columns: `links` joins each planted copy to each of its sources (a patchwork has three);
`found` is the share of links that are flagged; `new` counts the flags that the class did not have
before; `strangers` is the share of those that join a copy to someone unrelated to its source;
`bystanders` counts those in which neither side is a copy.
"""

import argparse
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import mode
from tempfile import TemporaryDirectory

import detector

from .disguises import supported
from .disguises.planting import (
    MIN_LINES,
    PARTIAL,
    Copy,
    compose_class,
    plant,
    programs,
    sample_class,
)

Flag = frozenset[str]


@dataclass(frozen=True)
class Outcome:
    found: list[tuple[str, str]]  # (copy, source)
    missed: list[tuple[str, str]]
    new: set[Flag]
    strangers: set[Flag]
    bystanders: set[Flag]


def flags(folder: Path) -> set[Flag]:
    return {frozenset((pair.a, pair.b)) for pair in detector.scan([folder]).pairs if pair.flagged}


def judge(key: Sequence[Copy], before: set[Flag], after: set[Flag]) -> Outcome:
    """Compare a class's flags before and after planting."""
    sources = {copy.id: copy.sources for copy in key}
    # A student who borrowed a function may have been flagged with its author anyway.
    links = [(c.id, s) for c in key for s in c.sources if frozenset((c.id, s)) not in before]

    def related(a: str, b: str) -> bool:
        origins = product((a, *sources.get(a, ())), (b, *sources.get(b, ())))
        return any(x == y or frozenset((x, y)) in before for x, y in origins)

    new = after - before
    bystanders = {flag for flag in new if flag.isdisjoint(sources)}
    return Outcome(
        found=[link for link in links if frozenset(link) in after],
        missed=[link for link in links if frozenset(link) not in after],
        new=new,
        strangers={flag for flag in new - bystanders if not related(*flag)},
        bystanders=bystanders,
    )


def recipes(suffix: str) -> dict[str, tuple[str, ...]]:
    """Each disguise alone, each with renaming, and all whole-program disguises at once."""
    singles = [*supported(suffix), *PARTIAL]
    return {
        **{name: (name,) for name in singles},
        **{f"{name}+rename": (name, "rename") for name in singles if name != "rename"},
        "all": tuple(supported(suffix)),
    }


def _row(label: str, outcomes: Collection[Outcome]) -> str:
    found = sum(len(o.found) for o in outcomes)
    links = found + sum(len(o.missed) for o in outcomes)
    new = sum(len(o.new) for o in outcomes)
    strangers = _share(sum(len(o.strangers) for o in outcomes), new)
    bystanders = sum(len(o.bystanders) for o in outcomes)
    return _columns((label, links, _share(found, links), new, strangers, bystanders))


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _columns(cells: Iterable[object]) -> str:
    return "{:<28}{:>7}{:>8}{:>7}{:>11}{:>12}".format(*cells)


def _measure(title: str, folder: Path, options: argparse.Namespace) -> None:
    size, long = len(list(folder.iterdir())), programs(folder, options.min_lines)
    print(f"\n{title}: {size} submissions, {len(long)} that can be copied")
    if not long:
        return
    before = flags(folder)
    print(f"{len(before)} pairs are flagged before planting")
    print(_columns(("disguise", "links", "found", "new", "strangers", "bystanders")))
    outcomes = []
    for label, names in recipes(mode(program.suffix for program in long)).items():
        if options.only and label not in options.only:
            continue
        with TemporaryDirectory() as scratch:
            planting = plant(
                folder,
                Path(scratch, "class"),
                names,
                copies=max(1, size // 5),
                seed=options.seed,
                min_lines=options.min_lines,
            )
            outcomes.append(judge(planting.key, before, flags(planting.folder)))
        print(_row(label, outcomes[-1:]), flush=True)
    print(_row("total", outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folders", nargs="+", type=Path, help="classes of Python, Java or C submissions")
    add("--compose", action="store_true", help="make one class by joining the folders' answers")
    add("--size", type=int, default=300, help="sample larger classes down to this size")
    add("--min-lines", type=int, default=MIN_LINES, help="non-blank lines that a source needs")
    add("--only", action="append", metavar="ROW", help="run just this row, such as layout+rename")
    add("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.compose:
            out = compose_class(options.folders, Path(scratch, "all"), options.size, options.seed)
            _measure("composed", out, options)
            return
        for number, folder in enumerate(options.folders):
            out = Path(scratch, str(number))
            sample_class(folder, out, options.size, options.seed, options.min_lines)
            _measure(folder.name, out, options)


if __name__ == "__main__":
    main()
