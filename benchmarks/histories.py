"""Measure what git histories find, and what they cost.

    python -m benchmarks.histories accuracy SUITE...
    python -m benchmarks.histories speed CLASS

`accuracy` takes suites of disguised copies, and makes a repository of each work. An honest one
grows under other names, and is then rewritten into the real work. A copy has its original as an
early commit, made after the source's last, and is disguised in steps. `first` is judged for any
two of one family, by who had the original earlier.

`speed` makes 500 honest repositories of 50 commits from a class of single files, and times their
scan against that of their final versions alone: packed and loose, in a folder and in a zip.
"""

import argparse
import csv
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import detector
from tests.repositories import Repository

from .accuracy import independent
from .corpus import Task, read_suite
from .speed.timing import DETECTOR, in_turns, peak_megabytes

Files = dict[str, bytes]  # by path

README = {"README.md": b"Hand in your work here.\n"}
HONEST_COMMITS = 12
DISGUISE_COMMITS = 5
COPYING_DAY = 20  # after every honest history has ended
REWRITTEN_SHARE = 0.3  # of the repositories that are timed; the rest only grow and are corrected
RUNS = 3

_VARIABLE = re.compile(rb"\b([a-z]\w*) *=[^=]")


def _read_work(entry: Path) -> Files:
    """Return the files of a student's folder, or their one file."""
    if entry.is_file():
        return {entry.name: entry.read_bytes()}
    paths = sorted(path for path in entry.rglob("*") if path.is_file())
    return {path.relative_to(entry).as_posix(): path.read_bytes() for path in paths}


def _rename_variables(text: bytes, random: Random) -> bytes:
    """Return the text with another name for everything that it assigns to."""
    names = {name: b"%s%d" % (name, random.randrange(99)) for name in _VARIABLE.findall(text)}
    return re.sub(rb"\w+", lambda word: names.get(word[0], word[0]), text)


def _blend(new: bytes, old: bytes, share: float) -> bytes:
    """Return that share of the new text's lines, followed by the rest of the old one's."""
    new_lines, old_lines = new.splitlines(keepends=True), old.splitlines(keepends=True)
    start, rest = round(share * len(new_lines)), round(share * len(old_lines))
    return b"".join(new_lines[:start] + old_lines[rest:])


def _change_in_steps(old: Files, new: Files, steps: int) -> Iterator[Files]:
    """Yield the work after each step of being rewritten from the top. The last is `new`."""
    for step in range(1, steps + 1):
        blended = {
            path: _blend(new.get(path, b""), old.get(path, b""), step / steps) for path in old | new
        }
        yield {path: text for path, text in blended.items() if text}


def _invent_honest_history(final: Files, commits: int, random: Random) -> list[Files]:
    """Return versions that grow under other names, and are then rewritten into the final one."""
    early = {path: _rename_variables(text, random) for path, text in final.items()}
    growing = 2 * commits // 3
    return [
        *_change_in_steps({}, early, growing),
        *_change_in_steps(early, final, commits - growing),
    ]


def _invent_growth(final: Files, commits: int) -> list[Files]:
    """Return versions that grow into the final one, each with a note that the next one drops."""
    steps = list(_change_in_steps({}, final, commits))
    noted = [
        {path: text + b"// TODO: step %d\n" % number for path, text in files.items()}
        for number, files in enumerate(steps[:-1])
    ]
    return [*noted, final]


def _write_repository(folder: Path, versions: list[Files], first_day: float, packed: bool) -> None:
    """Write the course's template, and then a commit for each version, four to a day."""
    repository = Repository(folder.name)
    repository.commit(README, 0, author="Teacher")
    for number, files in enumerate(versions):
        repository.commit(README | files, first_day + number / 4)
    repository.write(folder, packed=packed)


def _copy_final_versions(histories: Path) -> Path:
    """Return a new folder beside the class, with the same work and no history."""
    finals = histories.with_name("finals")
    return shutil.copytree(histories, finals, ignore=shutil.ignore_patterns(".git"))


def find_sources(task: Task) -> dict[str, str]:
    """Return each copy's source: the side of its pair that is labelled as independent work."""
    humans = set(independent(task))
    copied = [key for key, is_copy in task.copied.items() if is_copy]
    return {copy: source for key in copied for copy in key - humans for source in key & humans}


def write_class(task: Task, folder: Path) -> dict[str, float]:
    """Write a repository for each work, and return the day of each student's first commit."""
    random, sources = Random(0), find_sources(task)
    first_days = {}
    for number, entry in enumerate(sorted(task.folder.iterdir())):
        final = _read_work(entry)
        if entry.name in sources:
            original = _read_work(task.folder / sources[entry.name])
            versions = [original, *_change_in_steps(original, final, DISGUISE_COMMITS)]
            first_days[entry.name] = random.uniform(COPYING_DAY, COPYING_DAY + 7)
        else:
            versions = _invent_honest_history(final, HONEST_COMMITS, random)
            first_days[entry.name] = random.uniform(1, 8)
        _write_repository(folder / entry.name, versions, first_days[entry.name], number % 2 == 0)
    return first_days


def _count_outcomes(
    folder: Path, sources: dict[str, str], first_days: dict[str, float], jobs: int | None
) -> Counter[str]:
    """Scan a class, and return how many flagged pairs there are of each kind."""
    output = folder.with_name(f"{folder.name}-output")
    detector.scan(folder, output=output, report=False, jobs=jobs)
    with (output / "pairs.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["strength"]]
    counts = Counter[str]()
    for row in rows:
        a, b = row["a"], row["b"]
        if sources.get(a, a) != sources.get(b, b):
            counts["strangers"] += 1
            continue
        counts["related"] += 1
        counts["found"] += sources.get(a) == b or sources.get(b) == a
        if first := row.get("first"):
            counts["filled"] += 1
            counts["wrong"] += first != min(a, b, key=first_days.__getitem__)
    return counts


def measure_accuracy(task: Task, jobs: int | None = None) -> str:
    """Return a task's figures with histories, and with final versions alone."""
    sources = find_sources(task)
    lines = [f"{task.folder.name}, {len(sources)} copies"]
    with TemporaryDirectory() as scratch:
        histories = Path(scratch, "histories")
        first_days = write_class(task, histories)
        for folder in histories, _copy_final_versions(histories):
            counts = _count_outcomes(folder, sources, first_days, jobs)
            lines.append(
                f"{folder.name:10}{counts['found'] / len(sources):.1%} flagged with their source;"
                f" first filled for {counts['filled']} of {counts['related']} related pairs, and"
                f" wrong for {counts['wrong']}; {counts['strangers']} other pairs flagged"
            )
    return "\n  ".join(lines)


def write_crowd(real: Path, folder: Path, size: int, commits: int, *, packed: bool) -> None:
    """Write honest repositories for a sample of a real class's works, the same each time."""
    random = Random(0)
    for entry in random.sample(sorted(real.iterdir()), size):
        final = _read_work(entry)
        if random.random() < REWRITTEN_SHARE:
            versions = _invent_honest_history(final, commits - 1, random)
        else:
            versions = _invent_growth(final, commits - 1)
        _write_repository(folder / entry.stem, versions, random.uniform(1, 8), packed)


def _make_zip(folder: Path) -> Path:
    """Return a new zip beside a folder, with all that is in it."""
    return Path(shutil.make_archive(str(folder), "zip", folder))


def _time_scans(histories: Path, finals: Path) -> str:
    """Return the seconds of a scan with histories and of one without, and the first's memory."""
    output = histories.with_name("output")
    commands = [[DETECTOR, "scan", path, "-o", output] for path in (histories, finals)]
    slow, fast = in_turns(commands, RUNS, output)
    shutil.rmtree(output)
    megabytes = peak_megabytes(commands[0])
    return f"{slow:.1f} s against {fast:.1f} s, or {slow / fast:.1f} times; {megabytes:.0f} MB"


def measure_speed(real: Path, size: int, commits: int) -> Iterator[str]:
    """Yield the figures for packed and for loose repositories, in a folder and in a zip."""
    for form in "packed", "loose":
        with TemporaryDirectory() as scratch:
            histories = Path(scratch, "histories")
            write_crowd(real, histories, size, commits, packed=form == "packed")
            finals = _copy_final_versions(histories)
            yield f"{form}, in a folder: {_time_scans(histories, finals)}"
            yield f"{form}, in a zip: {_time_scans(_make_zip(histories), _make_zip(finals))}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    modes = parser.add_subparsers(dest="mode", required=True)
    accuracy = modes.add_parser("accuracy")
    accuracy.add_argument("suites", nargs="+", type=Path)
    accuracy.add_argument("--jobs", type=int, help="worker processes; default: every core")
    speed = modes.add_parser("speed")
    speed.add_argument("real", type=Path, metavar="CLASS")
    speed.add_argument("--repositories", type=int, default=500)
    speed.add_argument("--commits", type=int, default=50)
    options = parser.parse_args()
    if options.mode == "speed":
        for line in measure_speed(options.real, options.repositories, options.commits):
            print(line, flush=True)
        return
    for suite in options.suites:
        for task in read_suite(suite).tasks:
            print(measure_accuracy(task, options.jobs), flush=True)


if __name__ == "__main__":
    main()
