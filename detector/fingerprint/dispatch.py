"""Cut the work into batches for the pool, and deal with the files that kill a worker."""

from collections.abc import Iterator, Sequence

from detector.fingerprint.batches import Batch, Fingerprinted, fingerprint_batch, learn_starter
from detector.fingerprint.mixed import kinds_of, rejoined
from detector.fingerprint.starter import Starter
from detector.fingerprint.surviving import surviving
from detector.model.progress import Progress
from detector.model.submissions import SourceFile, Submission
from detector.parse.tokenizing import Parses
from detector.support.pool import Pool

_BATCH_BYTES = 400_000  # arrays this small stay in the processor's cache
_SMALLEST_BATCH = 60_000
_MOST_IN_BATCH = 1000


def weight(files: Sequence[SourceFile]) -> int:
    return sum(len(file.data) for file in files)


def portion(left: int, pool: Pool) -> int:
    """How many bytes to hand out next. Ever fewer, so that the workers finish together."""
    return max(_SMALLEST_BATCH, min(_BATCH_BYTES, left // (pool.size + 1)))


def _batches(works: Sequence[Sequence[SourceFile]], pool: Pool) -> Iterator[slice]:
    weights = list(map(weight, works))
    left, start, filled = sum(weights), 0, 0
    for end, size in enumerate(weights, 1):
        filled += size
        if filled >= portion(left, pool) or end - start == _MOST_IN_BATCH or end == len(weights):
            yield slice(start, end)
            left, start, filled = left - filled, end, 0


def starter_from(pool: Pool, files: Sequence[SourceFile], *, neutral: bool) -> tuple[Starter, str]:
    """What those files give, and the reasons why any of them could not be read."""
    kinds = [[files[n] for n in numbers] for numbers in kinds_of(files).values() if numbers]
    batches = [Batch([own], [Starter()], neutral=neutral) for own in kinds]
    learnt = sorted(surviving(pool, learn_starter, batches), key=lambda result: result[0])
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
    keeps_parses: bool = False,
) -> list[Fingerprinted]:
    kinds = [kinds_of(work.files) for work in works]
    batches, members = list[Batch](), list[list[int]]()
    for is_prose in (False, True):
        own = [number for number, kind in enumerate(kinds) if is_prose in kind]
        files = [[works[n].files[file] for file in kinds[n][is_prose]] for n in own]
        for part in _batches(files, pool):
            given, parses = [starters[n] for n in own[part]], [Parses() for _ in own[part]]
            batches.append(Batch(files[part], given, {}, neutral, parses if keeps_parses else ()))
            members.append(own[part])

    results, done, total = {}, 0, sum(map(len, members))
    for number, result in surviving(pool, fingerprint_batch, batches):
        results[number], done = result, done + len(result)
        progress("Reading", done, total)
    halves: list[list[Fingerprinted]] = [[] for _ in works]
    for number, own in enumerate(members):
        for member, found in zip(own, results[number], strict=True):
            halves[member].append(found)
    return [
        rejoined([(kind[key], found) for key, found in zip(sorted(kind), own, strict=True)])
        for kind, own in zip(kinds, halves, strict=True)
    ]
