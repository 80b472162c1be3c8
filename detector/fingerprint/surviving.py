"""Run batches so that a file which crashes or stalls a worker costs only that file."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from detector.errors import DetectorError
from detector.fingerprint.batches import Batch
from detector.support.pool import LOST, Death, Pool

Result = TypeVar("Result")

_MOST_AT_FAULT = 3  # submissions in a batch; an exception on more is our fault, and must be seen


def surviving(
    pool: Pool, function: Callable[[Batch], Result], batches: Sequence[Batch]
) -> Iterator[tuple[int, Result]]:
    """Run each batch, and again without any file that its worker died on."""
    waiting = dict(enumerate(batches))
    at_fault = defaultdict[int, set[int]](set)
    while waiting:
        numbers, deaths = list(waiting), {}
        for place, result in pool.map(function, list(waiting.values()), guarded=True):
            if isinstance(result, Death):
                deaths[numbers[place]] = result
            else:
                del waiting[numbers[place]]
                yield numbers[place], result
        for number, death in deaths.items():
            batch, file = waiting[number], death.item
            if file is None or file in batch.refused:
                file = _culprit(pool, function, batch, death)
            if death.error:
                owners = [n for n, own in enumerate(batch.files) for _ in own]
                at_fault[number].add(owners[file])
                if len(at_fault[number]) > _MOST_AT_FAULT:
                    raise death.error
            waiting[number] = replace(batch, refused=batch.refused | {file: death.reason})


def _culprit(pool: Pool, function: Callable[[Batch], object], batch: Batch, death: Death) -> int:
    """A step that takes all the files at once does not say which was at fault, so try halves."""
    files = (file for own in batch.files for file in own)
    sizes = {n: len(file.data) for n, file in enumerate(files) if n not in batch.refused}

    def dies(kept: Sequence[int]) -> bool:
        refused = batch.refused | dict.fromkeys(sizes.keys() - kept, "")
        [(_, result)] = pool.map(function, [replace(batch, refused=refused)], guarded=True)
        return isinstance(result, Death)

    # The fewest of the smallest files that kill it: the last of them is needed for that.
    suspects = sorted(sizes, key=sizes.__getitem__)
    needed = bisect_left(range(len(suspects) + 1), True, key=lambda count: dies(suspects[:count]))
    if not 0 < needed <= len(suspects):  # no file's fault
        raise death.error or DetectorError(LOST)
    return suspects[needed - 1]
