"""The inside of a worker process. `workers` is the outside."""

import gc
import os
import pickle
import signal
import struct
from contextlib import suppress

NOTE = struct.Struct("<q")
_NOTHING = -1
_notes: int | None = None


def announce(item: int | None) -> None:
    """Say which of the task's items is at risk now, or that none is."""
    if _notes is not None:
        os.write(_notes, NOTE.pack(_NOTHING if item is None else item))


def get_ready() -> None:
    import numpy as np

    import detector.evidence
    import detector.tokens.tokenizing  # noqa: F401

    # Once it has seen a block this large freed, glibc keeps freed arrays for the next batch.
    np.empty(30 << 20, np.uint8)


def serve(requests: int, answers: int, notes: int) -> None:
    """Takes file descriptors, and returns when the main process has gone."""
    global _notes
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process stops us
    if hasattr(os, "nice"):
        os.nice(5)  # everything waits for the main process, so it goes first
    gc.disable()  # collections triggered by millions of short-lived nodes would find nothing
    inbox, outbox = os.fdopen(requests, "rb"), os.fdopen(os.dup(answers), "wb")
    _notes, silence = os.dup(notes), os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    get_ready()
    gc.freeze()
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, task = pickle.load(inbox)
            try:
                answer = function(task)
            except MemoryError:
                os._exit(1)
            except Exception:
                import traceback

                answer = RuntimeError(f"a worker failed:\n{traceback.format_exc()}")
            announce(None)
            pickle.dump(answer, outbox, pickle.HIGHEST_PROTOCOL)
            outbox.flush()
            gc.collect(0)
