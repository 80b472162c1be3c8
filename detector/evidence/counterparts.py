"""Which files and functions match which, and how much of each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from detector.evidence.alignment import Alignment
from detector.evidence.passages import SHORTEST
from detector.evidence.sides import Side, cached_per_batch, cached_per_side
from detector.evidence.token_batch import TokenBatch
from detector.model.evidence import Counterpart, Identical, Span
from detector.parse.tokens import find_function_names
from detector.support.arrays import (
    Ints,
    Mask,
    find_runs,
    mark_changes,
    pack_columns,
    unpack_columns,
)

_LEAST_OF_A_FUNCTION = 0.3  # of one side's; less is a scrap that they happen to share


class _Segments(NamedTuple):
    """A side's functions, and the stretches between them."""

    of_token: Ints
    file: list[int]
    size: list[int]  # tokens, without starter code
    start: list[int]  # characters
    name: list[Span | None]  # None outside functions


class _Overlap(NamedTuple):
    """A segment of each side, and how many tokens of each match the other one."""

    a_segment: int
    b_segment: int
    a_tokens: int
    b_tokens: int


def round_share(part: int, whole: int) -> float:
    """Return part / whole to four decimals, rounded down so that only all of it reads as 1."""
    return 10_000 * part // max(whole, 1) / 10_000


@cached_per_batch
def _list_segments(batch: TokenBatch) -> list[_Segments]:
    """Return each work's functions and the stretches between them, with their sizes and names."""
    whole = batch.whole.written
    starts, ends = find_runs(mark_changes(whole.segment))
    named, file = find_function_names(whole, starts, ends), whole.file[starts]
    named = np.where(named >= 0, named, starts)  # one without a name goes by its first token
    is_function = (whole.function[starts] > 0) & (not batch.whole.is_prose)
    spans = zip(batch.spans(whole, named, named + 1), is_function.tolist(), strict=True)
    name = [span if is_named else None for span, is_named in spans]
    of_token = whole.segment[~batch.is_given] - 1
    files, start = batch.number_in_work[file].tolist(), whole.start[starts].tolist()
    size = np.bincount(of_token, minlength=len(starts)).tolist()
    token_slices = batch.slices_by_work(batch.own.written.file)
    return [
        _Segments(of_token[tokens] - own.start, files[own], size[own], start[own], name[own])
        for tokens, own in zip(token_slices, batch.slices_by_work(file), strict=True)
    ]


@cached_per_side
def _count_tokens_by_file(side: Side) -> list[int]:
    """Return how many tokens each of a side's files has, without starter code."""
    sizes: list[int] = np.bincount(side.written.file).tolist()
    return sizes


def _count_matches(
    own_segment: Ints, other_segment: Ints, paired: Ints, partners: Ints, is_matched: Mask
) -> dict[tuple[int, int], int]:
    """Return how many of a side's tokens match, by their segment and their partner's segment.

    `own_segment` and `other_segment` have the segment of each side's tokens. `paired` are this
    side's tokens that have a partner, and `partners` are those partners. A reworded token is
    matched but not paired, and is counted with a paired token beside it.
    """
    order = paired.argsort(kind="stable")
    rising, matched = paired[order], is_matched.nonzero()[0]
    nearest = order[np.maximum(rising.searchsorted(matched, "right") - 1, 0)]
    is_apart = own_segment[paired[nearest]] != own_segment[matched]
    nearest[is_apart] = order.take(rising.searchsorted(matched[is_apart]), mode="clip")
    cells = np.sort(pack_columns(own_segment[matched], other_segment[partners[nearest]]))
    starts, ends = find_runs(mark_changes(cells))
    own, other = unpack_columns(cells[starts])
    keys = zip(own.tolist(), other.tolist(), strict=True)
    return dict(zip(keys, (ends - starts).tolist(), strict=True))


def _find_overlaps(
    alignment: Alignment, ours: _Segments, theirs: _Segments
) -> dict[tuple[int, int], list[_Overlap]]:
    """Return the pairs of segments that have tokens in common, by their pair of files."""
    i, j = alignment.i, alignment.j
    a_counts = _count_matches(ours.of_token, theirs.of_token, i, j, alignment.a_matched)
    b_counts = _count_matches(theirs.of_token, ours.of_token, j, i, alignment.b_matched)
    by_files: dict[tuple[int, int], list[_Overlap]] = {}
    for (x, y), tokens in a_counts.items():
        overlap = _Overlap(x, y, tokens, b_counts.get((y, x), 0))
        by_files.setdefault((ours.file[x], theirs.file[y]), []).append(overlap)
    return by_files


def find_counterparts(
    alignment: Alignment, a: Side, b: Side, identical: list[Identical]
) -> Iterator[Counterpart]:
    """Yield the pairs of matching files, each followed by its pairs of matching functions.

    The files that share the most come first. Functions are left out if their files are identical,
    or if the match is short or only a small share of both. `identical` has the sides' identical
    units, whose counterparts are marked as such.
    """
    if not len(alignment.i):
        return
    twin_files, twin_functions = {}, {}
    for unit in identical:
        if unit.a and unit.b and unit.level == "file":
            twin_files[unit.a.file, unit.b.file] = unit.apart_from
        elif unit.a and unit.b and unit.level == "function":
            twin_functions[unit.a.file, unit.b.file, unit.a.start, unit.b.start] = unit.apart_from
    ours, theirs = _list_segments(a), _list_segments(b)
    by_files = _find_overlaps(alignment, ours, theirs)
    a_totals = {files: sum(row.a_tokens for row in rows) for files, rows in by_files.items()}
    for files in sorted(by_files, key=lambda files: -a_totals[files]):
        (a_file, b_file), overlaps = files, by_files[files]
        yield Counterpart(
            "file",
            Span(a_file, 0, len(a.documents[a_file].text)),
            Span(b_file, 0, len(b.documents[b_file].text)),
            round_share(a_totals[files], _count_tokens_by_file(a)[a_file]),
            round_share(sum(row.b_tokens for row in overlaps), _count_tokens_by_file(b)[b_file]),
            twin_files.get(files),
        )
        if files in twin_files:
            continue
        for x, y, a_tokens, b_tokens in overlaps:
            a_name, b_name = ours.name[x], theirs.name[y]
            if not (a_name and b_name and a_tokens >= SHORTEST):
                continue
            a_share = round_share(a_tokens, ours.size[x])
            b_share = round_share(b_tokens, theirs.size[y])
            if max(a_share, b_share) >= _LEAST_OF_A_FUNCTION:
                apart_from = twin_functions.get((a_file, b_file, ours.start[x], theirs.start[y]))
                yield Counterpart("function", a_name, b_name, a_share, b_share, apart_from)
