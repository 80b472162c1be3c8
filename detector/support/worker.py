"""The inside of a worker process. `Pool` is the outside."""

import gc
import importlib
import os
import pickle
import signal
import struct
import traceback
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from mmap import mmap
from typing import NamedTuple

NOTE = struct.Struct("<qq")  # the number of the latest announcement, and its item
NO_ITEM = -1
_note: mmap | None = None
_announcements = count(1)
_item: int | None = None


class Failure(NamedTuple):
    """The answer to a task that raised an exception."""

    item: int | None
    traceback: str
    missing_library: str = ""  # what an ImportError said


def announce(item: int | None) -> None:
    """Tell the pool which of the task's items the worker is on, or that it is on none.

    The pool blames that item for a crash or a stall, and starts its clock anew.
    """
    global _item
    _item = item
    if _note is not None:
        _note[:] = NOTE.pack(next(_announcements), NO_ITEM if item is None else item)


def warm_up(modules: Sequence[str]) -> None:
    """Import the modules that tasks will need, and prime the memory allocator."""
    for module in modules:
        importlib.import_module(module)

    # Once it has seen a block this large freed, glibc keeps freed arrays for the next batch.
    bytes(30 << 20)


def serve(requests: int, answers: int, note: int, modules: Sequence[str]) -> None:
    """Run the tasks that come in and send back their results, until the main process has gone.

    `requests`, `answers` and `note` are file descriptors.
    """
    global _note
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process stops us
    if hasattr(os, "nice"):
        os.nice(5)  # everything waits for the main process, so it goes first
    gc.disable()  # collections triggered by millions of short-lived nodes would find nothing
    inbox, outbox = os.fdopen(requests, "rb"), os.fdopen(os.dup(answers), "wb")
    _note, silence = mmap(note, NOTE.size), os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    warm_up(modules)
    gc.freeze()
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, task = pickle.load(inbox)
            try:
                answer = function(task)
            except MemoryError:
                os._exit(1)
            except ImportError as error:
                answer = Failure(_item, traceback.format_exc(), str(error))
            except Exception:
                answer = Failure(_item, traceback.format_exc())
            announce(None)
            pickle.dump(answer, outbox, pickle.HIGHEST_PROTOCOL)
            outbox.flush()
            gc.collect(0)
