"""The largest units that two submissions have whole: everything, files, or their parts."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np

from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides
from detector.fingerprint.grams import with_blocks
from detector.fingerprint.prose import SHORTEST_SENTENCE
from detector.fingerprint.transcripts import letters_of
from detector.model.evidence import ApartFrom, Identical, Level, Span
from detector.parse.stream import Kind
from detector.support.arrays import Mask, changes, runs, totals_before
from detector.support.hashing import KarpRabin, combine

_SMALLEST = 20  # tokens that are not given; anyone can write the same getter


class _Unit(NamedTuple):
    span: Span  # with its starter code, since a difference in that is a difference
    verbatim: int
    renamed: int
    is_telling: bool


@for_all_sides
def _levels(reading: Reading) -> list[dict[Level, list[_Unit]]]:
    """From the largest units to the smallest."""
    tokens, typed = reading.whole.written, reading.typed
    verbatim, previous = KarpRabin(with_blocks(tokens, typed)), tokens.previous_use
    nameless = with_blocks(tokens, typed * (tokens.kind != Kind.NAME.value))
    own_before, distance = totals_before(~reading.is_given), np.arange(len(tokens)) - previous

    def units(opens: Mask, smallest: int, wanted: Mask | None = None) -> list[list[_Unit]]:
        starts, ends = runs(opens)
        is_inside = previous >= starts.repeat(ends - starts)
        renamed = KarpRabin(combine(nameless, distance * is_inside))
        if wanted is not None:
            starts, ends = starts[wanted[starts]], ends[wanted[starts]]
        is_telling = own_before[ends] - own_before[starts] >= smallest
        hashes = verbatim.of(starts, ends).tolist(), renamed.of(starts, ends).tolist()
        found = list(map(_Unit, reading.spans(tokens, starts, ends), *hashes, is_telling.tolist()))
        return [found[part] for part in reading.parts(tokens.file[starts])]

    files = units(changes(tokens.file), _SMALLEST)
    parts = units(changes(tokens.segment), _SMALLEST, tokens.function > 0)
    if not reading.whole.is_prose:
        return [{"file": x, "function": y} for x, y in zip(files, parts, strict=True)]
    rows = zip(files, parts, units(tokens.opens_statement, SHORTEST_SENTENCE), strict=True)
    return [{"file": x, "paragraph": y, "sentence": z} for x, y, z in rows]


def _outside(units: list[_Unit], taken: list[_Unit]) -> list[_Unit]:
    """The telling units that lie in none of the taken ones, which do not overlap."""
    edges = sorted((file, edge) for (file, *ends), *_ in taken for edge in ends)
    return [
        unit
        for unit in units
        if unit.is_telling and bisect(edges, (unit.span.file, unit.span.start)) % 2 == 0
    ]


def _twins(ours: list[_Unit], theirs: list[_Unit]) -> Iterator[tuple[_Unit, _Unit]]:
    """Pair units off, those with the same names first."""
    for key in ("verbatim", "renamed"):
        waiting: dict[int, list[_Unit]] = {}
        for unit in reversed(theirs):
            waiting.setdefault(getattr(unit, key), []).append(unit)
        unpaired = []
        for unit in ours:
            if twins := waiting.get(getattr(unit, key)):
                yield unit, twins.pop()
            else:
                unpaired.append(unit)
        ours, theirs = unpaired, [unit for twins in waiting.values() for unit in twins]


def _told(level: Level, x: _Unit, y: _Unit, a: Side, b: Side) -> Identical:
    here, there = x.span, y.span
    if x.verbatim != y.verbatim:
        return Identical(level, "names", here, there)
    ours, theirs = a.text(here), b.text(there)
    if level == "file":
        ours, theirs = a.documents[here.file].text, b.documents[there.file].text
    if a.is_prose and letters_of(ours) != letters_of(theirs):  # such as an address
        return Identical(level, "names", here, there)
    return Identical(level, "nothing" if ours == theirs else "layout", here, there)


def greatest(differences: list[ApartFrom]) -> ApartFrom:
    return max(differences, key=get_args(ApartFrom).index)


def wholly(a: Side, b: Side) -> ApartFrom | None:
    """How the two differ, if each file has a twin."""
    ours, theirs = _levels(a)["file"], _levels(b)["file"]
    twins = list(_twins(ours, theirs))
    if not len(twins) == len(ours) == len(theirs):
        return None
    texts = [sorted(document.text for document in side.documents.values()) for side in (a, b)]
    least: ApartFrom = "nothing" if texts[0] == texts[1] else "layout"  # a file may be all comment
    return greatest([least, *(_told("file", x, y, a, b).apart_from for x, y in twins)])


def identical(a: Side, b: Side) -> list[Identical]:
    ours, theirs = _levels(a), _levels(b)
    found: list[Identical] = []
    a_taken, b_taken = list[_Unit](), list[_Unit]()
    for level in ours:
        for x, y in _twins(_outside(ours[level], a_taken), _outside(theirs[level], b_taken)):
            found.append(_told(level, x, y, a, b))
            a_taken.append(x)
            b_taken.append(y)
    return found
