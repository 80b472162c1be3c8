"""Start a worker process.

Not with `multiprocessing`, which would run the caller's script again wherever it has no `__main__`
guard. This module imports little, so that workers can start while NumPy is still being imported.
"""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import IO, NamedTuple

from detector.support.worker import serve, warm_up

# -P keeps the working folder, which may be a student's, off the import path.
_START = (
    "import sys; modules, *sys.path[:] = sys.argv[1:];"
    " from detector.support.worker import serve; serve(0, 1, 2, modules.split())"
)


class Process(NamedTuple):
    """A running worker: its pipes, and the means to end it."""

    id: int
    requests: IO[bytes]
    answers: IO[bytes]
    kill: Callable[[], None]
    wait: Callable[[], object]


def processor_seconds(process: Process) -> float:
    """Return the processor time that a process and its children have used, or 0 if it is gone."""
    import psutil  # 15 ms, and needed only when an item takes over a second

    try:
        own = psutil.Process(process.id)
        # On Windows, a virtual environment's python.exe only starts the real one.
        return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children()))
    except psutil.Error:  # it has just ended
        return 0


def can_fork() -> bool:
    """Return whether forking is safe, which it is only on Linux and with no other thread.

    A fork spares each worker the imports.
    """
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


def _spawn(note: IO[bytes], modules: Sequence[str]) -> Process:
    """Start a worker as a new Python interpreter, and return it."""
    command = [sys.executable, "-P", "-c", _START, " ".join(modules), *sys.path]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=note, env=environment)
    assert child.stdin
    assert child.stdout
    return Process(child.pid, child.stdin, child.stdout, child.kill, child.wait)


def _fork(note: IO[bytes], modules: Sequence[str]) -> Process:
    """Start a worker as a copy of this process, and return it."""
    import fcntl  # which Windows lacks

    (inbox, requests), (answers, outbox) = os.pipe(), os.pipe()
    for pipe in (requests, answers):
        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)  # a batch fits, so neither side waits
    if not (child := os.fork()):
        try:
            os.close(requests)
            os.close(answers)
            serve(inbox, outbox, note.fileno(), modules)
        finally:
            os._exit(0)
    os.close(inbox)
    os.close(outbox)
    pipes = os.fdopen(requests, "wb"), os.fdopen(answers, "rb")
    return Process(
        child, *pipes, lambda: os.kill(child, signal.SIGKILL), lambda: os.waitpid(child, 0)
    )


def start_worker(note: IO[bytes], modules: Sequence[str]) -> Process:
    """Start a worker that imports `modules` and writes what it announces to `note`."""
    if can_fork():
        warm_up(modules)  # which may itself start threads
    return _fork(note, modules) if can_fork() else _spawn(note, modules)
