"""Run batches so that a file which crashes or stalls a worker costs only that file."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from detector.errors import DetectorError
from detector.fingerprint.batches import Batch
from detector.support.pool import LOST, Death, Pool

Result = TypeVar("Result")

_MOST_AT_FAULT = 3  # submissions in a batch; an exception on more is our fault, and must be seen


class MissingLibraryError(DetectorError):
    """A package that reads some of the files, such as a grammar, cannot be loaded."""


def missing_library(error: ImportError) -> MissingLibraryError:
    """Return the error that tells the user which package is missing, and what to do."""
    cause = str(error).partition("\n")[0]
    return MissingLibraryError(
        f"a library that these files need cannot be loaded ({cause}); install detector again"
    )


def _call_or_name_library(
    function: Callable[[Batch], Result], batch: Batch
) -> Result | MissingLibraryError:
    """Return `function(batch)`, or the error to raise if it cannot import a library.

    Raised in the worker, it would be blamed on the file that was being read.
    """
    try:
        return function(batch)
    except ImportError as error:
        return missing_library(error)


def run_with_retries(
    pool: Pool, function: Callable[[Batch], Result], batches: Sequence[Batch]
) -> Iterator[tuple[int, Result]]:
    """Yield each batch's index with the result of `function` on it, as the workers finish.

    A batch that crashes, stalls or raises is run again, with the file at fault among its `refused`.
    Raise if a library is missing, if no file is at fault, or if files of more than a few
    submissions in one batch cause exceptions.
    """
    task = partial(_call_or_name_library, function)
    waiting = dict(enumerate(batches))
    at_fault = defaultdict[int, set[int]](set)
    while waiting:
        numbers, deaths = list(waiting), {}
        for place, result in pool.map(task, list(waiting.values()), guarded=True):
            if isinstance(result, MissingLibraryError):
                raise result
            if isinstance(result, Death):
                deaths[numbers[place]] = result
            else:
                del waiting[numbers[place]]
                yield numbers[place], result
        for number, death in deaths.items():
            batch, file = waiting[number], death.item
            if file is None or file in batch.refused:
                file = _find_fatal_file(pool, task, batch, death)
            if death.error:
                owners = [n for n, own in enumerate(batch.files) for _ in own]
                at_fault[number].add(owners[file])
                if len(at_fault[number]) > _MOST_AT_FAULT:
                    raise death.error
            waiting[number] = replace(batch, refused=batch.refused | {file: death.reason})


def _find_fatal_file(
    pool: Pool, function: Callable[[Batch], object], batch: Batch, death: Death
) -> int:
    """Return the number in the batch of the file that kills its worker, found by bisection.

    If no file is at fault, raise the error of the original `death`, or else DetectorError.
    """
    files = (file for own in batch.files for file in own)
    sizes = {n: len(file.data) for n, file in enumerate(files) if n not in batch.refused}

    def dies(kept: Sequence[int]) -> bool:
        """Return whether the worker dies on the batch when only the files in `kept` are read."""
        refused = batch.refused | dict.fromkeys(sizes.keys() - kept, "")
        [(_, result)] = pool.map(function, [replace(batch, refused=refused)], guarded=True)
        return isinstance(result, Death)

    # The fewest of the smallest files that kill it: the last of them is needed for that.
    suspects = sorted(sizes, key=sizes.__getitem__)
    needed = bisect_left(range(len(suspects) + 1), True, key=lambda count: dies(suspects[:count]))
    if not 0 < needed <= len(suspects):  # no file's fault
        raise death.error or DetectorError(LOST)
    return suspects[needed - 1]
