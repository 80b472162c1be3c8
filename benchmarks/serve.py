"""Time the pairs that `detector serve` opens on demand.

    python -m benchmarks.serve ASSIGNMENT

It serves a copy of the assignment, scans it, opens its report, and asks for random pairs.
"""

import argparse
import json
import shutil
import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from .speed.timing import DETECTOR

PAIRS = 50


def time_pairs(address: str) -> None:
    """Scan the site's class, and print how long it takes to answer for random pairs."""

    def fetch(path: str, data: bytes | None = None) -> tuple[bytes, float]:
        """Return the site's answer at a path, and the seconds that it took."""
        start = time.perf_counter()
        with build_opener(ProxyHandler({})).open(address + path, data) as response:
            return response.read(), time.perf_counter() - start

    fetch("job", b"")
    while json.loads(fetch("job")[0])["state"] == "running":
        time.sleep(0.2)
    ids = [id for id, _ in json.loads(fetch("assignments/class/students")[0])]
    fetch("report/class/index.html")
    random, seconds = Random(0), []
    for _ in range(PAIRS + 1):
        a, b = random.sample(ids, 2)
        script, taken = fetch(f"assignments/class/pair.js?{urlencode({'a': a, 'b': b})}")
        if b"receivePage" not in script:
            raise RuntimeError(script)
        seconds.append(taken)
    first, *rest = seconds
    print(f"{len(ids)} students; a pair asked for at the moment the report opens: {first:.2f} s")
    print(f"{PAIRS} more pairs: median {median(rest):.3f} s, slowest {max(rest):.3f} s")


def main() -> None:
    """Serve a copy of the assignment that the command line names, and time its pairs."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("assignment", type=Path)
    assignment = parser.parse_args().assignment
    with TemporaryDirectory() as term:
        shutil.copytree(assignment, Path(term, "class"))
        command = [DETECTOR, "serve", term, "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                time_pairs(server.stdout.readline().strip())
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
