"""The names that stand for each other."""

from collections import defaultdict
from functools import reduce

import numpy as np

from detector.evidence.alignment import Aligned
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides
from detector.model.evidence import Renaming
from detector.parse.stream import Kind
from detector.support.arrays import Hashes, Ints, Mask, among, grouped, runs
from detector.support.hashing import combine

_STEADY = 0.85  # of the times that a name stands opposite any name; an edit may swap one use
_OF_ALL_USES = 0.5  # the rest of its uses are in code that the other side lacks
_MOSTLY = 0.5  # of the smaller work must match for the names in its short passages to count
_LONG = 60  # tokens
_WHOLE_WORK = -1

_Name = tuple[int, int]  # the function where it is used, or _WHOLE_WORK; and its spelling


def _tallied(first: Hashes, *columns: Hashes | Ints) -> tuple[Ints, Ints]:
    """For each distinct row: its last place, and how often it comes."""
    order, is_first = grouped(reduce(combine, columns, first))
    starts, ends = runs(is_first)
    return order[ends - 1], ends - starts


@for_all_sides
def _uses(reading: Reading) -> list[dict[_Name, int]]:
    """Of the names that are not a library's. Without a grammar, a call may be of a library."""
    written, defined, owner = reading.own.written, reading.whole.defined, reading.owner
    at = (written.kind == Kind.NAME.value).nonzero()[0]
    work, definers = owner[written.file[at]], owner[defined.file]
    is_defined = among(np.sort(combine(defined.text, definers)), combine(written.text[at], work))
    has_grammar = np.bincount(definers, minlength=len(reading.files)) > 0
    at = at[np.where(has_grammar[work], is_defined, ~written.precedes("(")[at])]

    work, spelling = owner[written.file[at]], reading.typed[~reading.is_given][at]
    uses: list[dict[_Name, int]] = [{} for _ in reading.files]
    for function in (written.function[at], np.full(len(at), _WHOLE_WORK)):
        first, counts = _tallied(spelling, work, function)
        rows = (
            column.tolist() for column in (work[first], function[first], spelling[first], counts)
        )
        for number, where, name, count in zip(*rows, strict=True):
            uses[number][where, name] = count
    return uses


def _is_no_chance(aligned: Aligned, a: Side, b: Side) -> Mask:
    """By token of side a. Any two getters match, and their names stand for nothing."""
    is_mostly = len(aligned.i) >= _MOSTLY * min(len(a.written), len(b.written))
    mask = np.full(len(a.written), is_mostly)
    for passage in aligned.passages:
        mask[passage.a_start : passage.a_end] |= passage.size >= _LONG
    return mask


def renaming(aligned: Aligned, a: Side, b: Side) -> tuple[Renaming, ...]:
    """Names of the authors' own, each standing for the other all through a function or the work."""
    is_name = (a.written.kind[aligned.i] == Kind.NAME.value) & (
        b.written.kind[aligned.j] == Kind.NAME.value
    )
    if aligned.is_same[is_name].all():
        return ()
    i, j = aligned.i[is_name], aligned.j[is_name]
    ours, theirs = a.own_typed[i], b.own_typed[j]
    others = theirs, a.written.function[i], b.written.function[j]
    last, counts = _tallied(ours, *others)
    rows = (
        column.tolist() for column in (ours[last], *(own[last] for own in others), counts, last)
    )
    met, place = defaultdict[tuple[_Name, _Name], int](int), dict[tuple[int, int], int]()
    a_met, b_met = defaultdict[_Name, int](int), defaultdict[_Name, int](int)
    for x, y, f, g, uses, at in zip(*rows, strict=True):
        place[x, y] = at
        for here, there in (((f, x), (g, y)), ((_WHOLE_WORK, x), (_WHOLE_WORK, y))):
            met[here, there] += uses
            a_met[here] += uses
            b_met[there] += uses
    ours_used, theirs_used = _uses(a), _uses(b)

    def is_steady(here: _Name, there: _Name, uses: int) -> bool:
        if uses < 2 or here not in ours_used or there not in theirs_used:
            return False
        # If both sides have both names, code may be out of step, unless the names changed places.
        back = (here[0], there[1]), (there[0], here[1])
        if back[0] in ours_used and back[1] in theirs_used and back not in met:
            return False
        is_only = uses >= _STEADY * max(a_met[here], b_met[there])
        return is_only and uses >= _OF_ALL_USES * max(ours_used[here], theirs_used[there])

    steady = {
        (x[1], y[1]) for (x, y), uses in met.items() if x[1] != y[1] and is_steady(x, y, uses)
    }
    is_sure = _is_no_chance(aligned, a, b)[i] & (ours != theirs)
    steady.intersection_update(zip(ours[is_sure].tolist(), theirs[is_sure].tolist(), strict=True))
    found = (
        Renaming(
            a.text(a.span(i.item(place[x, y]), i.item(place[x, y]) + 1)),
            b.text(b.span(j.item(place[x, y]), j.item(place[x, y]) + 1)),
            met[(_WHOLE_WORK, x), (_WHOLE_WORK, y)],
        )
        for x, y in steady
    )
    return tuple(sorted(found, key=lambda row: (-row.uses, row.a, row.b)))
