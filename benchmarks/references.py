"""Whether `check` agrees with `scan` on disguised copies and on honest work.

    python -m benchmarks.references CLASS

Some of the class is held back as new work, and the rest is the reference. Each verdict of a scan
with `--past` is compared with that of a check against an archive and against an export.
"""

import argparse
import shutil
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import detector
from detector import archive

from .disguises import disguise
from .disguises.planting import programs

_DISGUISES = ("rename", "reorder-statements", "reorder-functions", "layout")


def _verdicts(work: Path, scratch: Path) -> tuple[bool, ...]:
    scanned = any(pair.flagged for pair in detector.scan(work, past=scratch / "archive").pairs)
    checks = (detector.check(work, scratch / name).flagged for name in ("archive", "export"))
    return bool(scanned), *checks


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=60, help="of copies, and of other works")
    options = parser.parse_args()
    random = Random(0)
    drawn = random.sample(programs(options.folder, 1), 2 * options.count)
    sources, held_back = drawn[::2], drawn[1::2]
    works = {
        "renamed and reordered copies": [
            "".join(disguise(p.text, p.suffix, _DISGUISES, random)[0].values()) for p in sources
        ],
        "works held back": [program.text for program in held_back],
    }
    print("| new work | a scan flags | an archive agrees | an export agrees |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        scratch, absent = Path(folder), [program.id for program in held_back]
        shutil.copytree(options.folder, scratch / "past", ignore=lambda *_: absent)
        archive.add(scratch / "archive", scratch / "past", label="past")
        archive.export(scratch / "archive", scratch / "export")
        work, rows = scratch / f"new{drawn[0].suffix}", []
        for kind, texts in works.items():
            rows.clear()
            for text in texts:
                work.write_text(text, "utf-8")
                rows.append(_verdicts(work, scratch))
            cells: list[object] = [f"{len(rows)} {kind}", sum(row[0] for row in rows)]
            for column in (1, 2):
                excess = Counter(row[column] - row[0] for row in rows)
                cells.append(f"{excess[0]} ({excess[-1]} missed, {excess[1]} extra)")
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
