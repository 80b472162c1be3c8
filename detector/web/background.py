"""A process that does the site's long work, so that the site answers meanwhile and can stop it.

`multiprocessing` will not do: it starts Python with the working folder on the import path, where
a student's pickle.py would be run.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from detector.errors import DetectorError
from detector.model.progress import Progress, quietly

Result = TypeVar("Result")

_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as me; me.answer_calls()"
_STOPPED = "the work stopped unexpectedly; the computer may be out of memory"


class _Reply(Enum):
    """What a message from the process carries."""

    PROGRESS = auto()
    RESULT = auto()
    FAULT = auto()


def answer_calls() -> None:
    """Run each call that arrives on standard input, and reply to it; exit when the site is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(kind: _Reply, content: object) -> None:
        """Send one reply to the site."""
        pickle.dump((kind, content), replies)
        replies.flush()

    def send_progress(stage: str, done: int, total: int) -> None:
        """Tell the site how far the call has come."""
        send(_Reply.PROGRESS, (stage, done, total))

    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                send(_Reply.RESULT, function(*arguments, send_progress))
            except (DetectorError, OSError) as error:
                send(_Reply.FAULT, str(error))
    os._exit(0)


class BackgroundProcess:
    """Runs one call at a time. The process starts with the first, and again if it was lost."""

    def __init__(self) -> None:
        self._call_lock, self._process_lock = threading.Lock(), threading.Lock()
        self._process: Popen[bytes] | None = None
        self._is_closed = False

    def _ensure_process(self) -> Popen[bytes]:
        """Return the process, started if it is not running; raise if this was closed."""
        with self._process_lock:
            if self._is_closed:
                raise DetectorError(_STOPPED)
            if not self._process or self._process.poll() is not None:
                command = [sys.executable, "-P", "-c", _START, *sys.path]
                self._process = Popen(command, stdin=PIPE, stdout=PIPE)
            return self._process

    def call(
        self, function: Callable[..., Result], *arguments: Any, progress: Progress = quietly
    ) -> Result:
        """Return what the function gives in the process, for the arguments and a `Progress`."""
        with self._call_lock:
            process = self._ensure_process()
            assert process.stdin and process.stdout
            try:
                pickle.dump((function, arguments), process.stdin)
                process.stdin.flush()
                kind, content = pickle.load(process.stdout)
                while kind is _Reply.PROGRESS:
                    progress(*content)
                    kind, content = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise DetectorError(_STOPPED) from error
        if kind is _Reply.FAULT:
            raise DetectorError(content)
        result: Result = content
        return result

    def close(self) -> None:
        """Kill the process for good. Its workers end when they find it gone."""
        with self._process_lock:
            self._is_closed = True
            if self._process:
                self._process.kill()
                self._process.wait()
