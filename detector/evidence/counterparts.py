"""Which files and functions match which, and how much of each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from detector.evidence.alignment import Aligned
from detector.evidence.passages import SHORTEST
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides, once
from detector.model.evidence import Counterpart, Identical, Level, Span
from detector.parse.stream import Kind, Tokens, spelt
from detector.support.arrays import Ints, Mask, changes, next_true, packed, runs, unpacked

_LEAST_OF_A_FUNCTION = 0.3  # of one side's; less is a scrap that they happen to share


class _Parts(NamedTuple):
    """A side's functions, and the stretches between them."""

    of_token: Ints
    file: list[int]
    size: list[int]  # without starter code
    start: list[int]  # characters
    name: list[Span | None]  # None outside functions


def _names(whole: Tokens, starts: Ints, ends: Ints) -> Ints:
    """The one before a bracket, but no annotation's; or else the first, as in `f = x => x`."""
    is_name = whole.kind == Kind.NAME.value
    is_annotation = np.roll(spelt(whole.text, "@"), 1) & ~changes(whole.file)
    called = next_true(is_name & whole.precedes("(") & ~is_annotation, starts)
    heading_end = np.minimum(ends, next_true(spelt(whole.text, "{ =>"), starts + 1))
    first = next_true(is_name, starts)
    return np.where(called < heading_end, called, np.where(first < ends, first, starts))


@for_all_sides
def _parts(reading: Reading) -> list[_Parts]:
    whole, written = reading.whole.written, reading.own.written
    starts, ends = runs(changes(whole.segment))
    named, file = _names(whole, starts, ends), whole.file[starts]
    is_function = (whole.function[starts] > 0) & (not reading.whole.is_prose)
    spans = zip(reading.spans(whole, named, named + 1), is_function.tolist(), strict=True)
    name = [span if is_named else None for span, is_named in spans]
    of_token = whole.segment[~reading.is_given] - 1
    files, start = reading.number[file].tolist(), whole.start[starts].tolist()
    size = np.bincount(of_token, minlength=len(starts)).tolist()
    return [
        _Parts(of_token[tokens] - part.start, files[part], size[part], start[part], name[part])
        for tokens, part in zip(reading.parts(written.file), reading.parts(file), strict=True)
    ]


@once
def _file_sizes(side: Side) -> list[int]:
    sizes: list[int] = np.bincount(side.written.file).tolist()
    return sizes


def _tally(
    own: Ints, other: Ints, at: Ints, partners: Ints, is_matched: Mask
) -> dict[tuple[int, int], int]:
    """Matched tokens, by their part and their partner's. Reworded ones go with a neighbour."""
    order = at.argsort()
    matched = is_matched.nonzero()[0]
    nearest = order[np.maximum(at[order].searchsorted(matched, "right") - 1, 0)]
    is_apart = own[at[nearest]] != own[matched]
    nearest[is_apart] = order.take(at[order].searchsorted(matched[is_apart]), mode="clip")
    cells = np.sort(packed(own[matched], other[partners[nearest]]))
    starts, ends = runs(changes(cells))
    keys = zip(*(column.tolist() for column in unpacked(cells[starts])), strict=True)
    return dict(zip(keys, (ends - starts).tolist(), strict=True))


def share(part: int, whole: int) -> float:
    """Rounded down, so that only all of it reads as 1."""
    return 10_000 * part // max(whole, 1) / 10_000


def _place(level: Level, a: Span, b: Span) -> tuple[object, ...]:
    return (level, a.file, b.file) if level == "file" else (level, a.file, b.file, a.start, b.start)


def counterparts(
    aligned: Aligned, a: Side, b: Side, same: list[Identical]
) -> Iterator[Counterpart]:
    """Pairs of files, those that share the most first. An identical file's functions go unsaid."""
    if not len(aligned.i):
        return
    ours, theirs = _parts(a), _parts(b)
    a_tally = _tally(ours.of_token, theirs.of_token, aligned.i, aligned.j, aligned.matched[0])
    b_tally = _tally(theirs.of_token, ours.of_token, aligned.j, aligned.i, aligned.matched[1])
    files: dict[tuple[int, int], list[tuple[int, int, int, int]]] = {}
    for (x, y), tokens in a_tally.items():
        row = tokens, b_tally.get((y, x), 0), x, y
        files.setdefault((ours.file[x], theirs.file[y]), []).append(row)
    twins = {_place(row.level, row.a, row.b): row.apart_from for row in same if row.a and row.b}
    for (f, g), rows in sorted(files.items(), key=lambda item: -sum(row[0] for row in item[1])):
        yield Counterpart(
            "file",
            Span(f, 0, len(a.documents[f].text)),
            Span(g, 0, len(b.documents[g].text)),
            share(sum(row[0] for row in rows), _file_sizes(a)[f]),
            share(sum(row[1] for row in rows), _file_sizes(b)[g]),
            twins.get(("file", f, g)),
        )
        for a_tokens, b_tokens, x, y in () if ("file", f, g) in twins else rows:
            here, there = ours.name[x], theirs.name[y]
            shares = share(a_tokens, ours.size[x]), share(b_tokens, theirs.size[y])
            if here and there and a_tokens >= SHORTEST and max(shares) >= _LEAST_OF_A_FUNCTION:
                apart = twins.get(("function", f, g, ours.start[x], theirs.start[y]))
                yield Counterpart("function", here, there, *shares, apart)
