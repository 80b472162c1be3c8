"""The largest units that two submissions have whole: everything, files, or their parts."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from detector.arrays import Mask, changes, runs
from detector.evidence.sides import Side
from detector.fingerprints.grams import shapes, with_blocks
from detector.fingerprints.prose import SHORTEST_SENTENCE
from detector.hashing import KarpRabin, combine
from detector.results import Identical, Level, Span

_SMALLEST = 20  # tokens; anyone can write the same getter


class _Unit(NamedTuple):
    span: Span
    tokens: int
    verbatim: int
    renamed: int
    is_telling: bool


def _units(side: Side, opens: Mask, wanted: Mask, smallest: int) -> list[_Unit]:
    tokens = side.written
    starts, ends = runs(opens)
    previous = tokens.previous_use
    is_inside = previous >= np.repeat(starts, ends - starts)
    distance = np.where(is_inside, np.arange(len(tokens)) - previous, 0)
    renamed = combine(with_blocks(tokens, shapes(tokens, literals=True)), distance)
    is_telling = (ends - starts >= smallest) & ~np.logical_and.reduceat(side.is_common, starts)
    kept = wanted[starts]
    starts, ends, is_telling = starts[kept], ends[kept], is_telling[kept]
    spans = map(
        Span,
        tokens.file[starts].tolist(),
        tokens.start[starts].tolist(),
        tokens.end[ends - 1].tolist(),
    )
    hashes = (
        KarpRabin(s).of(starts, ends).tolist() for s in (with_blocks(tokens, tokens.text), renamed)
    )
    return list(map(_Unit, spans, (ends - starts).tolist(), *hashes, is_telling.tolist()))


@lru_cache(maxsize=8)
def _levels(side: Side) -> dict[Level, list[_Unit]]:
    """From the largest units to the smallest."""
    tokens = side.written
    everything = np.ones(len(tokens), bool)
    files = _units(side, changes(tokens.file), everything, _SMALLEST)
    parts = _units(side, changes(tokens.segment), tokens.function > 0, _SMALLEST)
    if not side.own.is_prose:
        return {"file": files, "function": parts}
    sentences = _units(side, tokens.opens_statement, everything, SHORTEST_SENTENCE)
    return {"file": files, "paragraph": parts, "sentence": sentences}


def _outside(units: list[_Unit], taken: list[Span]) -> list[_Unit]:
    """The telling units that lie in none of those spans, which do not overlap."""
    edges = sorted((span.file, edge) for span in taken for edge in span[1:])
    return [u for u in units if u.is_telling and bisect(edges, u.span[:2]) % 2 == 0]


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


def identical(a: Side, b: Side) -> tuple[Identical, ...]:
    def difference(
        x: _Unit, y: _Unit, *, whole_file: bool
    ) -> Literal["nothing", "layout", "names"]:
        if x.verbatim != y.verbatim:
            return "names"
        if whole_file:
            same = a.documents[x.span.file].text == b.documents[y.span.file].text
            return "nothing" if same else "layout"
        return "nothing" if a.text(x.span) == b.text(y.span) else "layout"

    ours, theirs = _levels(a), _levels(b)
    twins = list(_twins(ours["file"], theirs["file"]))
    if len(twins) == len(ours["file"]) == len(theirs["file"]):
        differences = [difference(x, y, whole_file=True) for x, y in twins]
        most = max(differences, key=("nothing", "layout", "names").index)
        return (Identical("submission", most, None, None),)
    found: list[Identical] = []
    a_taken, b_taken = list[Span](), list[Span]()
    for level in ours:
        for x, y in _twins(_outside(ours[level], a_taken), _outside(theirs[level], b_taken)):
            apart_from = difference(x, y, whole_file=level == "file")
            found.append(Identical(level, apart_from, x.span, y.span))
            a_taken.append(x.span)
            b_taken.append(y.span)
    return tuple(found)
