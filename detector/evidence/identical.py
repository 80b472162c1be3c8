"""The largest units that two submissions have whole: everything, files, or functions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from detector.arrays import Mask, changes, runs
from detector.evidence.sides import Side
from detector.fingerprints.grams import shapes, with_blocks
from detector.hashing import KarpRabin, combine
from detector.results import Identical, Span

_SMALLEST = 20  # tokens; anyone can write the same getter


class _Unit(NamedTuple):
    span: Span
    tokens: int
    verbatim: int
    renamed: int
    is_telling: bool


def _units(side: Side, opens: Mask, wanted: Mask) -> list[_Unit]:
    tokens = side.written
    starts, ends = runs(opens)
    previous = tokens.previous_use
    is_inside = previous >= np.repeat(starts, ends - starts)
    distance = np.where(is_inside, np.arange(len(tokens)) - previous, 0)
    renamed = combine(with_blocks(tokens, shapes(tokens, literals=True)), distance)
    is_telling = (ends - starts >= _SMALLEST) & ~np.logical_and.reduceat(side.is_common, starts)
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
def _files_and_functions(side: Side) -> tuple[list[_Unit], list[_Unit]]:
    tokens = side.written
    files = _units(side, changes(tokens.file), tokens.file >= 0)
    return files, _units(side, changes(tokens.segment), tokens.function > 0)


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

    (a_files, a_functions), (b_files, b_functions) = (
        _files_and_functions(a),
        _files_and_functions(b),
    )
    twins = list(_twins(a_files, b_files))
    files = [Identical("file", difference(x, y, whole_file=True), x.span, y.span) for x, y in twins]
    if len(twins) == len(a_files) == len(b_files):
        differences = [file.apart_from for file in files]
        return (
            Identical(
                "submission", max(differences, key=("nothing", "layout", "names").index), None, None
            ),
        )
    a_done, b_done = {x.span.file for x, _ in twins}, {y.span.file for _, y in twins}
    functions = _twins(
        [unit for unit in a_functions if unit.is_telling and unit.span.file not in a_done],
        [unit for unit in b_functions if unit.is_telling and unit.span.file not in b_done],
    )
    return (
        *(file for file, (unit, _) in zip(files, twins, strict=True) if unit.is_telling),
        *(
            Identical("function", difference(x, y, whole_file=False), x.span, y.span)
            for x, y in functions
        ),
    )
