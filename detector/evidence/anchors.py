"""The places inside each passage that stand opposite each other, for lining the two sides up.

`model.evidence.opposite_places` reads what is written here.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from detector.evidence.alignment import Alignment
from detector.evidence.passages import MatchedPassage
from detector.evidence.sides import Side, cached_per_batch
from detector.evidence.token_batch import TokenBatch
from detector.support.arrays import Ints, mark_changes

_IN_MID_SENTENCE = re.compile(r"(\.\w\. |\.)\Z")  # after "e.g. ", or inside "ask.com"
_LOOK_BACK = 4  # characters, the most that this pattern matches


@cached_per_batch
def _number_lines(batch: TokenBatch) -> list[Ints]:
    """Return, for each token of each work, a number that rises by one with each line."""
    written = batch.own.written
    characters, file_starts = batch.join_characters()
    breaks = (characters == ord("\n")).nonzero()[0]
    lines = breaks.searchsorted(file_starts[written.file] + written.start)
    return [lines[part] for part in batch.slices_by_work(written.file)]


def _find_longest_rising(values: list[int]) -> list[int]:
    """Return the indexes, in order, of a longest strictly rising subsequence of the values."""
    tails, tail_places, before = list[int](), list[int](), list[int]()
    for place, value in enumerate(values):
        length = bisect_left(tails, value)
        tails[length : length + 1], tail_places[length : length + 1] = [value], [place]
        before.append(tail_places[length - 1] if length else -1)
    places = tail_places[-1:]
    while places and before[places[-1]] >= 0:
        places.append(before[places[-1]])
    return places[::-1]


def _split_by_passage(alignment: Alignment, i: Ints) -> Iterator[tuple[MatchedPassage, int, int]]:
    """Yield each passage with the start and end of the slice of `i` that lies in it.

    `i` has rising token numbers of side a.
    """
    starts = i.searchsorted([passage.a_start for passage in alignment.passages]).tolist()
    for passage, (start, end) in zip(alignment.passages, pairwise([*starts, len(i)]), strict=True):
        yield passage, start, end


def find_line_anchors(alignment: Alignment, a: Side, b: Side) -> Iterator[str]:
    """Yield, for each passage, the matching lines at which the two sides fall out of step.

    An anchor is "x,y": each side's distance in characters from the passage's start. Spaces part the
    anchors, and a passage that stays in step gets "".
    """
    a_lines, b_lines = _number_lines(a), _number_lines(b)
    opens_line = mark_changes(a_lines[alignment.i])
    i, j = alignment.i[opens_line], alignment.j[opens_line]
    x, y = a.written.start[i].tolist(), b.written.start[j].tolist()
    their_lines, shifts = b_lines[j].tolist(), (b_lines[j] - a_lines[i]).tolist()
    for passage, first, end in _split_by_passage(alignment, i):
        shift = b_lines.item(passage.b_start) - a_lines.item(passage.a_start)
        if set(shifts[first:end]) == {shift}:
            yield ""
            continue
        a_start = a.written.start.item(passage.a_start)
        b_start = b.written.start.item(passage.b_start)
        anchors = []
        for offset in _find_longest_rising(their_lines[first:end]):
            n = first + offset
            if shifts[n] != shift and x[n] > a_start and y[n] > b_start:
                anchors.append(f"{x[n] - a_start},{y[n] - b_start}")
                shift = shifts[n]
        yield " ".join(anchors)


def find_sentence_anchors(alignment: Alignment, a: Side, b: Side) -> Iterator[str]:
    """Yield, for each passage, the starts of the later sentences that stand for each other.

    An anchor is "x,y": each side's distance in characters from the passage's start. Spaces part the
    anchors. Only sentences that keep their order on both sides get one.
    """
    ours, theirs = a.statements.holding(alignment.i), b.statements.holding(alignment.j)
    opens_sentence = mark_changes(ours)
    ours, theirs = ours[opens_sentence], theirs[opens_sentence]
    x = a.written.start[a.statements.bounds[ours]].tolist()
    y = b.written.start[b.statements.bounds[theirs]].tolist()
    for passage, first, end in _split_by_passage(alignment, alignment.i[opens_sentence]):
        file, a_start, _ = a.span(passage.a_start, passage.a_end)
        b_start, text = b.written.start.item(passage.b_start), a.documents[file].text
        anchors = []
        for offset in _find_longest_rising(theirs[first:end].tolist()):
            n = first + offset
            is_inside = _IN_MID_SENTENCE.search(text, max(x[n] - _LOOK_BACK, 0), x[n])
            if x[n] > a_start and y[n] > b_start and not is_inside:
                anchors.append(f"{x[n] - a_start},{y[n] - b_start}")
        yield " ".join(anchors)
