"""A close look at chosen pairs, which runs in a worker.

Tokens are made again for these submissions, so that a scan need not keep everyone's.
Code and prose part ways here: each is compared with its own kind, and the findings are joined.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from detector.evidence.alignment import Alignment, align_briefly, align_code, align_prose
from detector.evidence.anchors import find_line_anchors, find_sentence_anchors
from detector.evidence.counterparts import find_counterparts
from detector.evidence.disguises import find_code_disguises, find_prose_disguises
from detector.evidence.holders import (
    UnitTexts,
    Versions,
    transcribe_unit,
    versions_as_code,
    versions_as_words,
)
from detector.evidence.identical_units import (
    classify_whole_sides,
    find_identical_units,
    greatest_difference,
    list_twin_files,
)
from detector.evidence.patchwork import Coverage, measure_coverage
from detector.evidence.quirks import ClassNorms, find_quirks
from detector.evidence.regions import make_regions
from detector.evidence.renamings import find_renamings
from detector.evidence.sides import Side, TwinFiles
from detector.evidence.token_batch import HolderCounts, TokenBatch
from detector.fingerprint.batches import Batch
from detector.fingerprint.starter import Starter
from detector.model.evidence import (
    Counterpart,
    Disguise,
    Evidence,
    Identical,
    Listing,
    Quirk,
    Region,
    Renaming,
)
from detector.model.submissions import SourceFile
from detector.support.worker import announce

_Work = dict[bool, Side]  # its code and its prose, by `is_prose`


@dataclass(frozen=True)
class Examination:
    """A worker's task: some pairs, their works, and what is needed of the rest of the class."""

    batch: Batch  # may hold both code and prose; if `written_only`, the pairs get a brief look
    counts: HolderCounts  # of the batch's fingerprints in VIEWS_COUNTED
    norms: ClassNorms
    pairs: Sequence[tuple[int, int]]  # by their numbers in the batch

    @property
    def first_pair_item(self) -> int:
        """Return the number by which a worker announces its first pair: the number of files."""
        return sum(map(len, self.batch.files))


@dataclass(frozen=True)
class PairFindings:
    """What can be found from two works alone. Who else has each thing is not yet counted."""

    evidence: Evidence
    a_coverage: Coverage
    b_coverage: Coverage
    # What to look for in the class. After a brief look there is nothing.
    region_versions: Sequence[Versions] = ()
    quirk_versions: Sequence[Versions] = ()
    unit_texts: Sequence[UnitTexts] = ()


@dataclass(frozen=True)
class BatchFindings:
    """A worker's answer to an Examination."""

    pairs: list[PairFindings]
    listings: list[tuple[Listing, ...]]  # by work


class _Comparison(NamedTuple):
    """What is found in one way for code, and in another for prose."""

    alignment: Alignment
    regions: list[tuple[Region, Versions]]
    renamings: tuple[Renaming, ...]
    disguises: tuple[Disguise, ...]


def _compare_code(a: Side, b: Side, twins: TwinFiles) -> _Comparison:
    """Return the alignment of two programs, with its regions, renamings and disguises."""
    alignment = align_code(a, b, twins)
    regions = make_regions(alignment, a, b, find_line_anchors(alignment, a, b))
    renamings = find_renamings(alignment, a, b)
    return _Comparison(
        alignment,
        [(region, versions_as_code(region, a, b)) for region in regions],
        renamings,
        find_code_disguises(alignment, a, b, is_renamed=bool(renamings)),
    )


def _compare_prose(a: Side, b: Side, twins: TwinFiles) -> _Comparison:
    """Return the alignment of two texts, with its regions and disguises."""
    alignment = align_prose(a, b, twins)
    regions = make_regions(alignment, a, b, find_sentence_anchors(alignment, a, b))
    return _Comparison(
        alignment,
        [(region, versions_as_words(region, a, b)) for region in regions],
        renamings=(),
        disguises=find_prose_disguises(alignment, a, b),
    )


def _quirk_versions(quirk: Quirk, a: Side, b: Side) -> Versions:
    """Return each side's text of a quirk: as code for a number or dead code, else as words."""
    if quirk.kind in ("number", "dead-code"):
        return versions_as_code(quirk, a, b)
    return versions_as_words(quirk, a, b)


def _find_identical_works(ours: _Work, theirs: _Work) -> Identical | None:
    """Return that two whole works are identical, and apart from what; or None if they are not."""
    if ours.keys() != theirs.keys():
        return None
    differences = [classify_whole_sides(ours[kind], theirs[kind]) for kind in ours]
    if None in differences:
        return None
    return Identical("submission", greatest_difference(filter(None, differences)), None, None)


def _measure_works(
    ours: _Work, theirs: _Work, alignments: Mapping[bool, Alignment]
) -> tuple[Coverage, Coverage]:
    """Return which tokens of each whole work match, given the alignments by `is_prose`."""
    a_parts = {kind: Coverage.empty(len(side.written)) for kind, side in ours.items()}
    b_parts = {kind: Coverage.empty(len(side.written)) for kind, side in theirs.items()}
    for kind, alignment in alignments.items():
        a_parts[kind], b_parts[kind] = measure_coverage(alignment)
    nothing = [Coverage.empty(0)]  # a final version may have no files, where a draft is flagged
    a_coverage = Coverage.concatenate(list(a_parts.values()) or nothing)
    return a_coverage, Coverage.concatenate(list(b_parts.values()) or nothing)


def _examine_pair(ours: _Work, theirs: _Work, norms: ClassNorms) -> PairFindings:
    """Return the evidence that two works give, comparing code with code and prose with prose."""
    regions, quirks = list[tuple[Region, Versions]](), list[tuple[Quirk, Versions]]()
    renamings, disguises = list[Renaming](), list[Disguise]()
    identical, counterparts = list[Identical](), list[Counterpart]()
    alignments = {}
    for is_prose in sorted(ours.keys() & theirs.keys()):
        a, b = ours[is_prose], theirs[is_prose]
        units = find_identical_units(a, b)
        compare = _compare_prose if is_prose else _compare_code
        compared = compare(a, b, list_twin_files(units))
        regions += compared.regions
        renamings += compared.renamings
        disguises += compared.disguises
        identical += units
        counterparts += find_counterparts(compared.alignment, a, b, units)
        quirks += [(quirk, _quirk_versions(quirk, a, b)) for quirk in find_quirks(a, b, norms)]
        alignments[is_prose] = compared.alignment

    regions.sort(key=lambda row: row[0])
    whole = _find_identical_works(ours, theirs)
    a_coverage, b_coverage = _measure_works(ours, theirs, alignments)
    evidence = Evidence(
        regions=tuple(region for region, _ in regions),
        matched_a=a_coverage.share,
        matched_b=b_coverage.share,
        longest=max((region.tokens for region, _ in regions), default=0),
        identical=(whole,) if whole else tuple(identical),
        renaming=tuple(renamings),
        disguises=tuple(dict.fromkeys(disguises)),
        quirks=tuple(quirk for quirk, _ in quirks),
        counterparts=tuple(counterparts),
    )
    return PairFindings(
        evidence,
        a_coverage,
        b_coverage,
        region_versions=[versions for _, versions in regions],
        quirk_versions=[versions for _, versions in quirks],
        unit_texts=[
            {
                transcribe_unit(unit, unit.a, ours.values()),
                transcribe_unit(unit, unit.b, theirs.values()),
            }
            for unit in evidence.identical
        ],
    )


def _examine_briefly(ours: _Work, theirs: _Work) -> PairFindings:
    """Return findings with only two works' long runs of equal statements and identical units.

    There are no renamings, disguises or quirks, and nothing to look for in the class.
    """
    regions, identical, alignments = list[Region](), list[Identical](), {}
    for is_prose in sorted(ours.keys() & theirs.keys()):
        a, b = ours[is_prose], theirs[is_prose]
        units = find_identical_units(a, b)
        alignments[is_prose] = alignment = align_briefly(a, b, list_twin_files(units))
        find_anchors = find_sentence_anchors if is_prose else find_line_anchors
        regions += make_regions(alignment, a, b, find_anchors(alignment, a, b))
        identical += units

    whole = _find_identical_works(ours, theirs)
    a_coverage, b_coverage = _measure_works(ours, theirs, alignments)
    evidence = Evidence(
        regions=tuple(sorted(regions)),
        matched_a=a_coverage.share,
        matched_b=b_coverage.share,
        longest=max((region.tokens for region in regions), default=0),
        identical=(whole,) if whole else tuple(identical),
        renaming=(),
        disguises=(),
        quirks=(),
        is_brief=True,
    )
    return PairFindings(evidence, a_coverage, b_coverage)


def _tokenize_works(batch: Batch, counts: HolderCounts) -> list[_Work]:
    """Return each work's sides by `is_prose`: one if it has code, and one if it has prose."""
    works: list[_Work] = [{} for _ in batch.files]
    for is_prose in sorted({file.is_prose for files in batch.files for file in files}):
        numbers = [
            [number for number, file in enumerate(files) if file.is_prose == is_prose]
            for files in batch.files
        ]
        chosen = [[files[n] for n in own] for files, own in zip(batch.files, numbers, strict=True)]
        tokens = TokenBatch(replace(batch, files=chosen), numbers, counts)
        for work, own in enumerate(numbers):
            if own:
                works[work][is_prose] = Side(tokens, work)
    return works


def _list_files(work: _Work) -> tuple[Listing, ...]:
    """Return a work's files, code and prose, ready to show and in their own order."""
    by_number: dict[int, Listing] = {}
    for side in work.values():
        by_number |= side.make_listings()
    return tuple(by_number[number] for number in sorted(by_number))


def examine(task: Examination) -> BatchFindings:
    """Return the findings for each pair of a task, and the listings of each of its works."""
    works = _tokenize_works(task.batch, task.counts)
    pairs = []
    for item, (a, b) in enumerate(task.pairs, task.first_pair_item):
        announce(item)
        if task.batch.written_only:
            pairs.append(_examine_briefly(works[a], works[b]))
        else:
            pairs.append(_examine_pair(works[a], works[b], task.norms))
    announce(None)
    return BatchFindings(pairs, list(map(_list_files, works)))


def make_listings(files: Sequence[SourceFile]) -> tuple[Listing, ...]:
    """Return one work's files, ready to show, with no starter code marked."""
    [work] = _tokenize_works(Batch([files], [Starter()], written_only=True), HolderCounts.empty())
    return _list_files(work)
