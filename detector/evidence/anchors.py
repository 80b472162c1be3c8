"""The places inside each passage that stand opposite each other, for lining the two sides up."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from detector.evidence.alignment import Aligned
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides
from detector.support.arrays import Ints, changes, totals_before
from detector.support.hashing import code_points

_IN_MID_SENTENCE = re.compile(r"(\.\w\. |\.)\Z")  # after "e.g. ", or inside "ask.com"


@for_all_sides
def _lines(reading: Reading) -> list[Ints]:
    """By written token: a number that rises by one with each line."""
    written, texts = reading.own.written, [document.text for document in reading.documents]
    breaks = (code_points("".join(texts)) == ord("\n")).nonzero()[0]
    offsets = totals_before(np.array([len(text) for text in texts]))
    lines = breaks.searchsorted(offsets[written.file] + written.start)
    return [lines[part] for part in reading.parts(written.file)]


def _rising(values: list[int]) -> list[int]:
    """The places of a longest rising subsequence."""
    tails, lasts, before = list[int](), list[int](), list[int]()
    for place, value in enumerate(values):
        length = bisect_left(tails, value)
        tails[length : length + 1], lasts[length : length + 1] = [value], [place]
        before.append(lasts[length - 1] if length else -1)
    places = lasts[-1:]
    while places and before[places[-1]] >= 0:
        places.append(before[places[-1]])
    return places[::-1]


def anchors_of(aligned: Aligned, a: Side, b: Side) -> Iterator[str]:
    """Where a sentence begins, or a line of code that stands otherwise than the one before it."""
    if a.is_prose:
        ours = a.statements.bounds.searchsorted(aligned.i, "right") - 1
        theirs = b.statements.bounds.searchsorted(aligned.j, "right") - 1
    else:
        ours, theirs = _lines(a)[aligned.i], _lines(b)[aligned.j]
    firsts = changes(ours).nonzero()[0]
    i, j, ours, theirs = aligned.i[firsts], aligned.j[firsts], ours[firsts], theirs[firsts]
    bounds = i.searchsorted([passage.a_start for passage in aligned.passages]).tolist()
    if a.is_prose:
        i, j = a.statements.bounds[ours], b.statements.bounds[theirs]
    x, y, lines = a.written.start[i].tolist(), b.written.start[j].tolist(), theirs.tolist()
    shifts = (firsts if a.is_prose else theirs - ours).tolist()
    for p, first, end in zip(aligned.passages, bounds, [*bounds[1:], len(i)], strict=False):
        a_start, b_start = a.written.start.item(p.a_start), b.written.start.item(p.b_start)
        shift = -1 if a.is_prose else _lines(b).item(p.b_start) - _lines(a).item(p.a_start)
        anchors, text = [], a.documents[a.written.file.item(p.a_start)].text
        for n in _rising(lines[first:end]) if set(shifts[first:end]) != {shift} else ():
            n += first
            is_inside = a.is_prose and _IN_MID_SENTENCE.search(text, max(x[n] - 4, 0), x[n])
            if shifts[n] != shift and x[n] > a_start and y[n] > b_start and not is_inside:
                anchors.append(f"{x[n] - a_start},{y[n] - b_start}")
                shift = shifts[n]
        yield " ".join(anchors)
