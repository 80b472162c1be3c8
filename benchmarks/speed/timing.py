"""Time commands against each other, and watch their memory."""

import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

Command = Sequence[object]

DETECTOR = shutil.which("detector", path=str(Path(sys.executable).parent))
# It asks the network for its newest version on every run.
_COMPARE50 = "import compare50.__main__ as m; m.check_version = lambda *_, **__: None; m.main()"


def floor(folder: Path) -> Command:
    return [sys.executable, "-P", Path(__file__).with_name("floor.py"), folder]


def compare50(python: Path, folder: Path, output: Path) -> Command:
    return [python, "-c", _COMPARE50, *sorted(folder.iterdir()), "-o", output]


def _start(command: Command) -> psutil.Popen:
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return psutil.Popen(list(map(str, command)), **quiet)


def _finish(process: psutil.Popen, command: Command) -> None:
    if process.returncode not in (0, 1):  # 1 is a flag
        raise RuntimeError(f"exit {process.returncode} from {list(map(str, command))[:6]}")


def seconds(command: Command, output: Path | None = None, patience: float | None = None) -> float:
    """`output` is removed first. A command that outlasts the patience takes infinitely long."""
    if output:
        shutil.rmtree(output) if output.is_dir() else output.unlink(missing_ok=True)
    start = time.perf_counter()
    with _start(command) as process:
        try:
            process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            for member in (*process.children(recursive=True), process):
                member.kill()
            return float("inf")
    _finish(process, command)
    return time.perf_counter() - start


def in_turns(commands: Sequence[Command], runs: int, output: Path | None = None) -> list[float]:
    """Median seconds. Taking turns spreads the machine's moods over all of them."""
    rounds = [[seconds(command, output) for command in commands] for _ in range(runs)]
    return list(map(median, zip(*rounds, strict=True)))


def peak_megabytes(command: Command) -> float:
    """Of all its processes together. Watching costs time, so this is a run of its own."""
    peak = 0
    with _start(command) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
    _finish(process, command)
    return peak / 1e6
