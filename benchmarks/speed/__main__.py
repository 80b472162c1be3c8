"""Time whole processes, at default settings and with the report, and print Markdown tables.

    python -m benchmarks.speed CORPUS [--compare50 PYTHON] [--only TABLE]...

CORPUS is a folder of suites, laid out as docs/accuracy.md says. PYTHON is an interpreter that has
compare50 installed. Everything takes most of an hour on two cores.
"""

import argparse
import csv
import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from . import inputs
from .browsing import page_seconds
from .crowd import write_crowd
from .recall import candidate_recall
from .timing import DETECTOR, Command, compare50, floor, in_turns, peak_megabytes, seconds

Row = tuple[object, ...]

CLASSES = {
    "homework-c, 95": "homework-c/tasks/A2016-Z4-Z4",
    "homework-c, 373": "homework-c/tasks/A2016-Z3-Z3",
    "projects-java": "projects-java/tasks/predator-prey",
    "large-java": "large-java/tasks/java-B1",
    "large-cpp": "large-cpp/tasks/c-A2",
    "large-python": "large-python/tasks/bob",
    **{f"term-cpp, sheet{n}": f"term-cpp/tasks/sheet{n}" for n in range(1, 6)},
}
PASSAGES = "articles-zh/tasks/wiki"
_PATIENCE = 10  # times our own seconds; a peer is then stopped, since the goal is met
# A second thread forbids forking, so that workers start as they do on Windows and macOS.
_WITHOUT_FORKS = (
    "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start();"
    " from detector.cli import main; main()"
)


@dataclass(frozen=True)
class Bench:
    corpus: Path
    scratch: Path
    runs: int
    peer: Path | None

    @property
    def output(self) -> Path:
        return self.scratch / "output"

    def folder(self, name: str) -> Path:
        return self.corpus / CLASSES[name]

    def scan(self, *arguments: object) -> Command:
        return [DETECTOR, "scan", *arguments, "-o", self.output]

    def time(self, *commands: Command) -> list[float]:
        return in_turns(commands, self.runs, self.output)


def _time_peer(bench: Bench, folder: Path, ours: float) -> str:
    """Return how long compare50 takes on a class, and how many times our `ours` seconds that is."""
    if not bench.peer:
        return "not run"
    patience = _PATIENCE * ours
    theirs = seconds(compare50(bench.peer, folder, bench.output), bench.output, patience)
    if theirs > patience:
        return f"stopped at {patience:.0f} s (over {_PATIENCE} times)"
    return f"{theirs:.1f} s ({theirs / ours:.1f} times)"


def classes(bench: Bench) -> Iterator[Row]:
    yield "class", "floor", "detector", "floors, beyond 0.5 s", "peak memory", "compare50"
    for name in CLASSES:
        folder = bench.folder(name)
        least, ours = bench.time(floor(folder), bench.scan(folder))
        memory = peak_megabytes(bench.scan(folder))
        times = f"{least:.2f} s", f"{ours:.2f} s", f"{(ours - 0.5) / least:.1f}"
        yield name, *times, f"{memory:.0f} MB", _time_peer(bench, folder, ours)


def rerun(bench: Bench) -> Iterator[Row]:
    yield "`detector course` on term-cpp", "takes", "of the first run"
    term = shutil.copytree(bench.folder("term-cpp, sheet1").parent, bench.scratch / "term")
    late = {sheet: min(sheet.iterdir()) for sheet in sorted(term.iterdir())}
    held_back = {sheet: work.rename(bench.scratch / sheet.name) for sheet, work in late.items()}
    command = [DETECTOR, "course", term, "-o", bench.output]
    first = seconds(command)

    def describe(name: str, took: float) -> Row:
        """Return the row of one run."""
        return name, f"{took:.1f} s", f"{took / first:.2f}"

    yield describe("the first run", first)
    yield describe("again, with no change", seconds(command))
    for sheet, work in late.items():
        held_back[sheet].rename(work)
        yield describe(f"one late student in {sheet.name}", seconds(command))


def _top_pair(report: Path) -> tuple[str, str]:
    with (report / "pairs.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    return row["a"], row["b"]


def _stored(folder: Path, past: Path) -> tuple[Path, Path]:
    archive, export = folder / "archive", folder / "export"
    seconds([DETECTOR, "archive", "add", archive, past, "--label", "past"])
    seconds([DETECTOR, "archive", "export", archive, "-o", export])
    return archive, export


def _ways(bench: Bench, size: int) -> dict[str, Command]:
    folder, java = bench.scratch / f"ways-{size}", inputs.texts_of(bench.folder("large-java"))
    plain = inputs.write(folder / "plain", java[:size], ".java")
    few = inputs.write(folder / "few", java[-size // 15 :], ".java")
    notebooks = map(inputs.notebook, inputs.texts_of(bench.folder("large-python"))[:size])
    documents = inputs.documents(inputs.texts_of(bench.corpus / PASSAGES), size)
    archive, export = _stored(folder, plain)
    scans = [folder / f"scan-{number}" for number in range(3)]
    for number, scan in enumerate(scans):
        texts = (f"{text}// week {number}" for text in java[number : number + size])
        week = inputs.write(folder / f"week-{number}", texts, ".java")
        seconds([DETECTOR, "scan", week, "-o", scan])
    one, out, case = next(few.iterdir()), bench.output, folder / "case.html"
    strangers = "s00000.java", "s00001.java"
    return {
        "a folder": bench.scan(plain),
        "a zip": bench.scan(shutil.make_archive(str(folder / "class"), "zip", plain)),
        "notebooks": bench.scan(inputs.write(folder / "notebooks", notebooks, ".ipynb")),
        "a Pygments language": bench.scan(inputs.write(folder / "dart", java[:size], ".dart")),
        "prose": bench.scan(inputs.write(folder / "prose", documents, ".txt")),
        "`--past` a folder": bench.scan(few, "--past", plain),
        "`--past` an archive": bench.scan(few, "--past", archive),
        "`--anonymize`": bench.scan(plain, "--anonymize"),
        "`--all-pairs`": bench.scan(
            inputs.write(folder / "third", java[: size // 3], ".java"), "--all-pairs"
        ),
        "`archive add`": [DETECTOR, "archive", "add", out, plain, "--label", "past"],
        "`check` against an archive": [DETECTOR, "check", one, "--against", archive, "--as", "new"],
        "`check` against an export": [DETECTOR, "check", one, "--against", export, "--as", "new"],
        "`case`": [DETECTOR, "case", scans[0], *_top_pair(scans[0]), "-o", case],
        "`case`, a pair with no page": [DETECTOR, "case", scans[0], *strangers, "-o", case],
        "`course` of three scans": [DETECTOR, "course", *scans, "-o", out],
        "the Python API": [sys.executable, "-c", f"import detector; detector.scan({str(plain)!r})"],
    }


def _growth(bench: Bench, small: dict[str, Command], large: dict[str, Command]) -> Iterator[Row]:
    for name in small:
        less, more = (seconds(commands[name], bench.output) for commands in (small, large))
        yield name, f"{less:.2f} s", f"{more:.2f} s", f"{more / less:.1f}"


def ways(bench: Bench) -> Iterator[Row]:
    yield "way in", "300 submissions", "3,000", "times"
    yield from _growth(bench, _ways(bench, 300), _ways(bench, 3000))


def shapes(bench: Bench) -> Iterator[Row]:
    yield "shape", "a tenth of it", "all of it", "times"
    java = inputs.texts_of(bench.folder("large-java"))
    made = (inputs.hard_shapes(java, bench.scratch / f"shapes-{n}", n) for n in (1, 10))
    yield from _growth(bench, *({k: bench.scan(*v) for k, v in one.items()} for one in made))


def ratios(bench: Bench) -> Iterator[Row]:
    yield "this", "takes", "beside", "which takes", "times"
    java, folder = bench.folder("large-java"), bench.scratch / "ratios"
    documents = inputs.documents(inputs.texts_of(bench.corpus / PASSAGES), 2000)
    prose = inputs.write(folder / "prose", documents, ".txt")
    one = inputs.write(folder / "one", inputs.texts_of(java)[:1], ".java")
    zipped = shutil.make_archive(str(folder / "class"), "zip", java)
    archive, export = _stored(folder, java)
    check = [DETECTOR, "check", one, "--against"]
    small, sheet = bench.folder("homework-c, 95"), bench.folder("term-cpp, sheet1")
    afresh = [sys.executable, "-c", _WITHOUT_FORKS, "scan", "-o", bench.output]
    for this, ours, that, theirs in (
        (
            "`detector --help`",
            [DETECTOR, "-h"],
            "importing click",
            [sys.executable, "-c", "import click"],
        ),
        ("homework-c, 95, workers started afresh", [*afresh, small], "forked", bench.scan(small)),
        ("large-java, workers started afresh", [*afresh, java], "forked", bench.scan(java)),
        (
            "sheet1 with `--no-report`",
            bench.scan(sheet, "--no-report"),
            "with it",
            bench.scan(sheet),
        ),
        ("large-java as a zip", bench.scan(zipped), "the folder", bench.scan(java)),
        ("2,000 Chinese documents", bench.scan(prose), "reading and segmenting", floor(prose)),
        ("`check`, large-java in an archive", [*check, archive], "one file's floor", floor(one)),
        ("`check`, large-java in an export", [*check, export], "one file's floor", floor(one)),
    ):
        first, second = bench.time(ours, theirs)
        yield this, f"{first:.2f} s", that, f"{second:.2f} s", f"{first / second:.2f}"


def pages(bench: Bench) -> Iterator[Row]:
    report, java = bench.scratch / "report", bench.folder("large-java")
    seconds([DETECTOR, "scan", java, "-o", report])
    size = sum(path.stat().st_size for path in report.rglob("*") if path.is_file())
    yield f"page of large-java's report ({size / 1e6:.1f} MB)", "shows after"
    yield from ((name, f"{took:.2f} s") for name, took in page_seconds(report, *_top_pair(report)))


def scale(bench: Bench) -> Iterator[Row]:
    yield (
        "submissions",
        "floor",
        "detector",
        "peak memory",
        "planted copies found",
        "others flagged",
    )
    for size in (10_000, 100_000):
        folder = bench.scratch / f"crowd-{size}"
        planted = write_crowd(bench.folder("large-java"), folder, size)
        least, ours = seconds(floor(folder)), seconds(bench.scan(folder), bench.output)
        memory = peak_megabytes(bench.scan(folder))
        with (bench.output / "submissions.csv").open(encoding="utf-8-sig", newline="") as file:
            group = {row["id"]: row["group"] for row in csv.DictReader(file) if row["group"]}
        found: dict[int, list[bool]] = {}
        for original, *copies in planted:
            own = (group.get(copy, 0) == group.get(original) for copy in copies)
            found.setdefault(len(copies) + 1, []).extend(own)
        shares = (f"{sum(f) / len(f):.1%} in sets of {n:,}" for n, f in sorted(found.items()))
        others = len(group.keys() - {name for ring in planted for name in ring})
        times = f"{ours:.0f} s ({ours / least:.1f} floors)"
        yield (
            f"{size:,}",
            f"{least:.1f} s",
            times,
            f"{memory / 1000:.1f} GB",
            ", ".join(shares),
            others,
        )


def recall(bench: Bench) -> Iterator[Row]:
    yield "class", "pairs flagged if all are scored", "of those, found"
    for name in ("large-java", "large-cpp", "large-python"):
        pairs, share = candidate_recall(bench.folder(name))
        yield name, f"{pairs:,}", f"{share:.1%}"


def main() -> None:
    tables = {
        table.__name__: table
        for table in (classes, rerun, ratios, ways, shapes, pages, scale, recall)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--compare50", type=Path, metavar="PYTHON")
    parser.add_argument("--only", action="append", choices=tables)
    parser.add_argument(
        "--runs", type=int, default=3, help="for `classes` and `ratios`; the median counts"
    )
    options = parser.parse_args()
    for name in options.only or tables:
        with TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = scratch  # where a course keeps its parse trees
            rows = tables[name](
                Bench(options.corpus, Path(scratch), options.runs, options.compare50)
            )
            for number, row in enumerate(rows):
                rule = "" if number else f"\n|{'---|' * len(row)}"
                print(f"| {' | '.join(map(str, row))} |{rule}", flush=True)
        print()


if __name__ == "__main__":
    main()
