"""A close look at chosen pairs, which runs in a worker.

Tokens are made again for these submissions, so that a scan need not keep everyone's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from detector.evidence.alignment import Aligned, align
from detector.evidence.counterparts import counterparts, share
from detector.evidence.counting import Uncounted, looked_for
from detector.evidence.differences import disguises
from detector.evidence.identical import greatest, identical, wholly
from detector.evidence.marking import regions_of
from detector.evidence.patchwork import Coverage
from detector.evidence.quirks import Context, quirks
from detector.evidence.reading import Rarity, Reading
from detector.evidence.renaming import renaming
from detector.evidence.sides import Side
from detector.fingerprint.batches import Batch
from detector.fingerprint.starter import Starter
from detector.model.evidence import Evidence, Identical, Listing
from detector.model.submissions import SourceFile
from detector.support.worker import announce

Work = dict[bool, Side]  # its code and its prose, by `is_prose`


@dataclass(frozen=True)
class Examination:
    batch: Batch  # may hold both code and prose
    rarity: Rarity
    context: Context
    pairs: Sequence[tuple[int, int]]  # by their numbers in the batch

    @property
    def first_pair_item(self) -> int:
        """Return the item under which the first pair is announced. The files come before it."""
        return sum(map(len, self.batch.files))


@dataclass(frozen=True)
class Findings:
    drafts: list[Uncounted]
    listings: list[tuple[Listing, ...]]


def _by_kind(batch: Batch) -> Iterator[tuple[Batch, list[list[int]]]]:
    """The code, and the prose; each with its files' numbers in their submissions."""
    for is_prose in sorted({file.is_prose for files in batch.files for file in files}):
        numbers = [
            [n for n, f in enumerate(files) if f.is_prose == is_prose] for files in batch.files
        ]
        chosen = [[files[n] for n in own] for files, own in zip(batch.files, numbers, strict=True)]
        yield replace(batch, files=chosen), numbers


def _works(whole: Batch, rarity: Rarity) -> list[Work]:
    works: list[Work] = [{} for _ in whole.files]
    for batch, numbers in _by_kind(whole):
        reading = Reading(batch, numbers, rarity)
        for number, files in enumerate(numbers):
            if files:
                side = Side(reading, number)
                works[number][side.is_prose] = side
    return works


def _coverage(work: Work, aligned: dict[bool, Aligned], side: int) -> Coverage:
    matched, rare = [], []
    for kind, own in work.items():
        nothing = np.zeros(len(own.written), bool)
        matched.append(aligned[kind].matched[side] if kind in aligned else nothing)
        rare.append(aligned[kind].rare(side) if kind in aligned else nothing)
    return Coverage(np.concatenate(matched), np.concatenate(rare))


def _evidence(aligned: Aligned, a: Side, b: Side, context: Context) -> Evidence:
    """Without the figures, which are of the works as a whole."""
    same, names = identical(a, b), renaming(aligned, a, b)
    return Evidence(
        tuple(regions_of(aligned, a, b)),
        *(0, 0, 0),
        tuple(same),
        names,
        disguises(aligned, a, b, renamed=bool(names)),
        tuple(quirks(a, b, context)),
        tuple(counterparts(aligned, a, b, same)),
    )


def _draft(ours: Work, theirs: Work, context: Context) -> Uncounted:
    """Code is compared with code and prose with prose, and the findings are put together."""
    aligned = {kind: align(ours[kind], theirs[kind]) for kind in ours if kind in theirs}
    found = [_evidence(own, ours[kind], theirs[kind], context) for kind, own in aligned.items()]
    regions = sorted(region for own in found for region in own.regions)
    same = [unit for own in found for unit in own.identical]
    wholes = [apart for kind in aligned if (apart := wholly(ours[kind], theirs[kind]))]
    if len(wholes) == len(ours) == len(theirs):
        same = [Identical("submission", greatest(wholes), None, None)]
    a, b = _coverage(ours, aligned, 0), _coverage(theirs, aligned, 1)
    evidence = Evidence(
        tuple(regions),
        share(int(np.count_nonzero(a.matched)), len(a.matched)),
        share(int(np.count_nonzero(b.matched)), len(b.matched)),
        max((region.tokens for region in regions), default=0),
        tuple(same),
        tuple(row for own in found for row in own.renaming),
        tuple(dict.fromkeys(disguise for own in found for disguise in own.disguises)),
        tuple(quirk for own in found for quirk in own.quirks),
        tuple(row for own in found for row in own.counterparts),
    )
    return Uncounted(evidence, looked_for(evidence, [*ours.values()], [*theirs.values()]), (a, b))


def _listings(work: Work) -> tuple[Listing, ...]:
    by_file = dict(chain.from_iterable(side.listings().items() for side in work.values()))
    return tuple(by_file[file] for file in sorted(by_file))


def examine(task: Examination) -> Findings:
    works = _works(task.batch, task.rarity)
    drafts = []
    for item, (a, b) in enumerate(task.pairs, task.first_pair_item):
        announce(item)
        drafts.append(_draft(works[a], works[b], task.context))
    announce(None)
    return Findings(drafts, list(map(_listings, works)))


def listings_of(files: Sequence[SourceFile]) -> tuple[Listing, ...]:
    """One work, ready to show, without regard to starter code."""
    alone = Rarity(np.zeros(0, np.uint64), np.zeros(0, np.int64))
    return _listings(_works(Batch([files], [Starter()]), alone)[0])
