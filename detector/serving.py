"""The inside of a worker process. `workers` is the outside."""

import gc
import os
import pickle
import signal
import struct
import sys
from contextlib import suppress

NOTE = struct.Struct("<q")
_NOTHING = -1
_notes: int | None = None


def announce(item: int | None) -> None:
    """Say which of the task's items is at risk now, or that none is."""
    if _notes is not None:
        os.write(_notes, NOTE.pack(_NOTHING if item is None else item))


def serve() -> None:
    global _notes
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process stops us
    if hasattr(os, "nice"):
        os.nice(5)  # everything waits for the main process, so it goes first
    gc.disable()  # collections triggered by millions of short-lived nodes would find nothing
    answers, _notes = os.fdopen(os.dup(1), "wb"), os.dup(2)
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    import detector.batches
    import detector.tokens.tokenizing  # noqa: F401

    gc.freeze()
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, task = pickle.load(sys.stdin.buffer)
            try:
                answer = function(task)
            except MemoryError:
                os._exit(1)
            except Exception:
                import traceback

                answer = RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
            announce(None)
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
            gc.collect(0)
