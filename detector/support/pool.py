"""A pool of worker processes that survives a task that crashes or stalls."""

import os
import pickle
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from mmap import ACCESS_READ, mmap
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from detector.errors import DetectorError
from detector.support import limits
from detector.support.processes import can_fork, processor_seconds, start_worker
from detector.support.worker import NO_ITEM, NOTE, Failure

Task = TypeVar("Task")
Result = TypeVar("Result")

STALL_SECONDS = 10  # of the processor, for one item
_ITEMS_IN_A_STEP = 2  # what a step of a guarded task may take that announces no item
LOST = "a worker process was lost; the machine may be out of memory"
_CHEAP_FORKS = 8  # workers that are forked at once, while no thread yet forbids it


@dataclass(frozen=True)
class Death:
    """What a task gives in place of a result when it crashes, stalls or, if guarded, raises."""

    item: int | None  # the last one that the task announced
    stalled: bool
    error: Exception | None = field(default=None, compare=False)  # if a guarded task raised one

    @property
    def reason(self) -> str:
        """Return the reason to show for the file at fault: the parser took too long, or crashed."""
        took = f"it took the parser over {STALL_SECONDS} seconds"
        return limits.past(took if self.stalled else "it crashed the parser")


class _Worker:
    """One worker process, as the main process sees it."""

    def __init__(self, modules: Sequence[str]) -> None:
        # Shared memory, not a pipe: nobody has to read each note, and the last outlives a crash.
        with tempfile.TemporaryFile(buffering=0) as file:
            file.write(NOTE.pack(0, NO_ITEM))
            self._note = mmap(file.fileno(), NOTE.size, access=ACCESS_READ)
            self._process = start_worker(file, modules)
        self._turn = threading.Lock()  # a map that was given up may still have tasks under way
        self._seen = b""  # the note at the last check
        self._quiet_since: float | None = None  # by the process's own clock
        self._stalled = self._guarded = False
        self._seconds: float = STALL_SECONDS

    def _announced_item(self) -> int | None:
        """Return the item that the worker last announced, or None if it is on none."""
        _, item = NOTE.unpack(self._note[:])
        return item if 0 <= item < 1 << 32 else None  # a failed start can leave error text there

    def call(
        self, function: Callable[[Task], Result], task: Task, guarded: bool, seconds: float
    ) -> Result | Death:
        """Return the result of `function(task)` in the worker, or a Death if it crashes or stalls.

        `seconds` is the processor time that an item may take. An exception in the task is raised
        here as RuntimeError, or is a Death if `guarded`. A missing library always raises
        DetectorError.
        """
        self._guarded, self._seconds = guarded, seconds
        requests, answers = self._process.requests, self._process.answers
        try:
            with self._turn:
                pickle.dump((function, task), requests, pickle.HIGHEST_PROTOCOL)
                requests.flush()
                answer: Result | Failure = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return Death(self._announced_item(), self._stalled)
        finally:
            self._guarded = False
        if not isinstance(answer, Failure):
            return answer
        if answer.missing_library:
            raise DetectorError(
                f"a library that detector needs cannot be loaded ({answer.missing_library});"
                " install detector again"
            )
        error = RuntimeError(f"a worker failed:\n{answer.traceback}")
        if guarded:
            return Death(answer.item, False, error)
        raise error

    def check_progress(self) -> None:
        """Kill the worker if it has spent too long on one item.

        This counts processor time, so that neither a busy machine nor its sleep is a stall.
        """
        note = self._note[:]
        is_on_item = self._announced_item() is not None
        limit = self._seconds * (1 if is_on_item else _ITEMS_IN_A_STEP)
        if note != self._seen or not (is_on_item or self._guarded):
            self._seen, self._quiet_since = note, None
        elif self._quiet_since is None:
            self._quiet_since = processor_seconds(self._process)
        elif processor_seconds(self._process) - self._quiet_since >= limit:
            self._stalled = True
            self._process.kill()

    def stop(self) -> None:
        """Kill the worker, and close its pipes and its note."""
        _, requests, answers, kill, wait = self._process
        for step in (kill, wait, requests.close, answers.close, self._note.close):
            with suppress(OSError):
                step()


class Pool:
    """Worker processes that run tasks, and are replaced when they die.

    The `eager` workers start at once, and import `modules`. More start when there are tasks.
    """

    def __init__(
        self, jobs: int | None = None, eager: int = 2, modules: Sequence[str] = ()
    ) -> None:
        """Start the first workers of at most `jobs`, which by default is one for each processor."""
        self._modules = modules
        self.size = jobs or getattr(os, "process_cpu_count", os.cpu_count)() or 1
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._workers = [_Worker(self._modules) for _ in range(min(self.size, eager))]
        while len(self._workers) < min(self.size, _CHEAP_FORKS) and can_fork():
            self._workers.append(_Worker(self._modules))
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed.set()
            for worker in self._workers:
                worker.stop()

    def _watch(self) -> None:
        """Check every worker for a stall once a second, until the pool is closed."""
        while not self._closed.wait(1):
            with self._lock:
                for worker in () if self._closed.is_set() else self._workers:
                    worker.check_progress()

    def _replace_worker(self, slot: int) -> None:
        """Put a new worker in the place of a dead one, unless the pool is closed."""
        with self._lock:
            if not self._closed.is_set():
                self._workers[slot].stop()
                self._workers[slot] = _Worker(self._modules)

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Sequence[Task],
        *,
        guarded: bool = False,
        seconds: float | None = None,
    ) -> Iterator[tuple[int, Result | Death]]:
        """Yield each task's index with `function`'s result on it, as they finish.

        A task that crashes or stalls gives a Death. `seconds` is the processor time that an
        announced item may take, if not STALL_SECONDS. A `guarded` task has a time limit between its
        items too, and an exception in it gives a Death, where otherwise it is raised here.
        """
        limit = seconds or STALL_SECONDS
        waiting: SimpleQueue[int] = SimpleQueue()
        finished: SimpleQueue[tuple[int, Any]] = SimpleQueue()
        for number in range(len(tasks)):
            waiting.put(number)

        def feed_worker(slot: int) -> None:
            """Give one worker the waiting tasks in turn, and queue their results."""
            with suppress(Empty):
                while not self._closed.is_set():
                    number = waiting.get_nowait()
                    try:
                        result = self._workers[slot].call(function, tasks[number], guarded, limit)
                        if isinstance(result, Death) and not result.error:
                            self._replace_worker(slot)
                        finished.put((number, result))
                    except Exception as error:
                        finished.put((number, error))

        with self._lock:
            wanted = min(self.size, len(tasks))
            self._workers += [_Worker(self._modules) for _ in range(len(self._workers), wanted)]
        for slot in range(wanted):
            threading.Thread(target=feed_worker, args=(slot,), daemon=True).start()
        for _ in tasks:
            number, result = _wait_for_item(finished)
            if isinstance(result, Exception):
                raise result
            yield number, result


def _wait_for_item(finished: SimpleQueue[Result]) -> Result:
    """Return the next item of a queue, waiting in a way that Ctrl-C can interrupt."""
    while True:
        with suppress(Empty):
            return finished.get(timeout=0.2)  # Windows delivers Ctrl-C only between waits
