"""Cut the submissions into batches for the pool, and gather their fingerprints."""

from collections.abc import Iterator, Sequence

from detector.fingerprint.batches import Batch, Fingerprinted, fingerprint_batch, starter_of_batch
from detector.fingerprint.crash_retry import run_with_retries
from detector.fingerprint.halves import join_code_and_prose, split_code_from_prose
from detector.fingerprint.starter import Starter
from detector.model.progress import Progress
from detector.model.submissions import SourceFile, Submission
from detector.parse.tokenizer import Parses
from detector.support.pool import Pool

_BATCH_BYTES = 400_000  # arrays this small stay in the processor's cache
_SMALLEST_BATCH = 60_000  # bytes; below this, a batch's fixed cost outweighs its work
_MOST_IN_BATCH = 1000  # works, which a batch numbers in 16 bits


def total_bytes(files: Sequence[SourceFile]) -> int:
    """Return the size of all the files together, in bytes."""
    return sum(len(file.data) for file in files)


def next_batch_bytes(left: int, pool: Pool) -> int:
    """Return how many of the bytes that are `left` to put in the next batch.

    Batches get ever smaller, so that the workers finish together.
    """
    return max(_SMALLEST_BATCH, min(_BATCH_BYTES, left // (pool.size + 1)))


def slice_into_batches(works: Sequence[Sequence[SourceFile]], pool: Pool) -> Iterator[slice]:
    """Yield the slice of the works that each batch takes."""
    weights = list(map(total_bytes, works))
    left, start, filled = sum(weights), 0, 0
    for end, size in enumerate(weights, 1):
        filled += size
        if (
            filled >= next_batch_bytes(left, pool)
            or end - start == _MOST_IN_BATCH
            or end == len(weights)
        ):
            yield slice(start, end)
            left, start, filled = left - filled, end, 0


def starter_from(pool: Pool, files: Sequence[SourceFile], *, neutral: bool) -> tuple[Starter, str]:
    """Return the starter that some files make, and text that names those that could not be read.

    The text has "; PATH: REASON" for each. `neutral` adds the view across languages.
    """
    kinds = [
        [files[n] for n in numbers] for numbers in split_code_from_prose(files).values() if numbers
    ]
    batches = [Batch([own], [Starter()], neutral=neutral) for own in kinds]
    learnt = sorted(run_with_retries(pool, starter_of_batch, batches), key=lambda result: result[0])
    causes = (
        f"; {kinds[n][file].path}: {why}"
        for n, (_, refused) in learnt
        for file, why in refused.items()
    )
    return Starter.joined(starter for _, (starter, _) in learnt), "".join(causes)


def fingerprint_all(
    pool: Pool,
    works: Sequence[Submission],
    starters: Sequence[Starter],
    progress: Progress,
    *,
    neutral: bool,
    parses: Sequence[Parses] = (),
) -> list[Fingerprinted]:
    """Return the fingerprints of each work, in order, without those of its entry in `starters`.

    `neutral` adds the view across languages. If `parses` has those known of each work, even none,
    each result keeps its own, to spare parsing again. Code and prose are read in separate batches.
    """
    batches: list[Batch] = []
    owners: list[list[int]] = []  # by batch: the numbers of its works
    split = [split_code_from_prose(work.files) for work in works]
    for is_prose in (False, True):
        numbers = [number for number, halves in enumerate(split) if is_prose in halves]
        files = [[works[n].files[file] for file in split[n][is_prose]] for n in numbers]
        for part in slice_into_batches(files, pool):
            owners.append(numbers[part])
            batches.append(
                Batch(
                    files=files[part],
                    starters=[starters[number] for number in numbers[part]],
                    neutral=neutral,
                    parses=[parses[number] for number in numbers[part]] if parses else (),
                )
            )

    results: dict[int, list[Fingerprinted]] = {}
    done, total = 0, sum(map(len, owners))
    for batch, result in run_with_retries(pool, fingerprint_batch, batches):
        results[batch] = result
        done += len(result)
        progress("Reading", done, total)

    found: list[list[Fingerprinted]] = [[] for _ in works]  # code, then prose
    for batch, numbers in enumerate(owners):
        for number, half in zip(numbers, results[batch], strict=True):
            found[number].append(half)
    return [
        join_code_and_prose(own[0], halves[False], own[1], halves[True])
        if len(own) == 2
        else own[0]
        for own, halves in zip(found, split, strict=True)
    ]
