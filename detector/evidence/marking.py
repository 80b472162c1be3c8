"""Inside each passage: what is the same, what is changed, and what one side has alone."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from detector.evidence.alignment import Aligned
from detector.evidence.anchors import anchors_of
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides, pieces_of
from detector.model.evidence import CHANGED, NOT_COMPARED, ONLY_HERE, SAME, Region, Span
from detector.support.arrays import Ints, changes, runs, totals_before

_LETTERS = SAME, CHANGED, ONLY_HERE, NOT_COMPARED
_SAME, _CHANGED, _ONLY_HERE, _NOT_COMPARED = range(4)
_ALIKE_COMMENTS = 0.6  # the share of their words that two comments at one place have in common


@for_all_sides
def _own_comments(reading: Reading) -> list[tuple[list[int], list[str]]]:
    """The written token that follows each one, and its text."""
    comments, written = reading.whole.comments[~reading.is_given_comment], reading.own.written
    spans = zip(comments.file.tolist(), comments.start.tolist(), comments.end.tolist(), strict=True)
    texts = [reading.documents[file].text[start:end] for file, start, end in spans]
    following = (
        written.place.searchsorted(comments.place) - reading.firsts(written.file)[comments.file]
    )
    return [(following[part].tolist(), texts[part]) for part in reading.parts(comments.file)]


def _are_alike(ours: str, theirs: str) -> bool:
    x, y = ({word.strip("/*#") for word in text.lower().split()} - {""} for text in (ours, theirs))
    return bool(x) and 2 * len(x & y) >= _ALIKE_COMMENTS * (len(x) + len(y))


def _paired_comments(aligned: Aligned, a: Side, b: Side) -> Iterator[tuple[int, int, int]]:
    """The comments that both have in one passage, and whether they are changed."""
    (a_next, a_texts), (b_next, b_texts) = _own_comments(a), _own_comments(b)
    if not (a_next and b_next):
        return
    partner = np.full(len(a.written) + 1, -1)
    partner[aligned.i] = aligned.j
    for p in aligned.passages:
        theirs = range(bisect_left(b_next, p.b_start + 1), bisect_left(b_next, p.b_end))
        waiting: dict[str, list[int]] = {}
        for y in reversed(theirs):
            waiting.setdefault("".join(b_texts[y].split()), []).append(y)
        alone = []
        for x in range(bisect_left(a_next, p.a_start + 1), bisect_left(a_next, p.a_end)):
            if twins := waiting.get("".join(a_texts[x].split())):
                yield x, twins.pop(), _SAME
            else:
                alone.append(x)
        left: dict[int, list[int]] = {}
        for y in sorted(y for twins in waiting.values() for y in twins) if alone else ():
            left.setdefault(b_next[y], []).append(y)
        for x in alone:
            opposite = left.get(partner.item(a_next[x]), [])
            if opposite and _are_alike(a_texts[x], b_texts[opposite[0]]):
                yield x, opposite.pop(0), _CHANGED


def _marks(side: Side, state: Ints, tokens: Ints) -> Iterator[tuple[Span, str]]:
    """`tokens` has each passage's start and end. Space goes with what has no partner."""
    pieces = pieces_of(side)
    first, last = pieces.of_token[tokens[:, 0]], pieces.of_token[tokens[:, 1] - 1]
    starts, ends = runs(changes(state) | pieces.follows_text)
    is_apart = state[starts] >= _ONLY_HERE
    before, after = pieces.end[starts - 1], pieces.start.take(ends, mode="clip")
    columns = (
        state[starts],
        np.where(is_apart, before, pieces.start[starts]),
        np.where(is_apart, after, pieces.end[ends - 1]),
        pieces.follows_text[starts] * pieces.start[starts],
        before,
    )
    wanted = (state[starts] != _SAME) | pieces.follows_text[starts]
    rows = list(zip(*(column[wanted].tolist() for column in columns), strict=True))
    bounds = ends[wanted].searchsorted(first, "right"), starts[wanted].searchsorted(last, "right")
    spans = pieces.file[first], pieces.start[first], pieces.end[last]
    for file, start, end, low, high in zip(*(x.tolist() for x in (*spans, *bounds)), strict=True):
        marks, done = [], start
        for kind, opens, closes, text_end, text_start in rows[low:high]:
            if text_end > done <= text_start:
                marks.append(f"{SAME}{text_start - done}{NOT_COMPARED}{text_end - text_start}")
                done = text_end
            opens, closes = max(opens, done), min(closes, end)
            if kind != _SAME and closes > opens:
                same = f"{SAME}{opens - done}" if opens > done else ""
                marks.append(f"{same}{_LETTERS[kind]}{closes - opens}")
                done = closes
        yield Span(file, start, end), "".join(marks)


def _states(side: Side, is_matched: Ints, same: Ints) -> Ints:
    pieces = pieces_of(side)
    state = np.where(pieces.is_given, _NOT_COMPARED, _ONLY_HERE)
    state[pieces.of_token[is_matched]] = _CHANGED
    state[pieces.of_token[same]] = _SAME
    return state


def regions_of(aligned: Aligned, a: Side, b: Side) -> list[Region]:
    """Who else has each is counted later, in the whole class."""
    if not aligned.passages:
        return []
    a_state = _states(a, aligned.matched[0].nonzero()[0], aligned.i[aligned.is_same])
    b_state = _states(b, aligned.matched[1].nonzero()[0], aligned.j[aligned.is_same])
    x, y, state = np.array(list(_paired_comments(aligned, a, b)), np.int64).reshape(-1, 3).T
    a_state[pieces_of(a).of_comment[x]] = b_state[pieces_of(b).of_comment[y]] = state
    ends = np.array([(p.a_start, p.a_end, p.b_start, p.b_end) for p in aligned.passages])
    ours, theirs = totals_before(aligned.matched[0]), totals_before(aligned.matched[1])
    sizes = np.minimum(ours[ends[:, 1]] - ours[ends[:, 0]], theirs[ends[:, 3]] - theirs[ends[:, 2]])
    rows = zip(
        *(aligned.passages, sizes.tolist(), anchors_of(aligned, a, b)),
        *(_marks(a, a_state, ends[:, :2]), _marks(b, b_state, ends[:, 2:])),
        strict=True,
    )
    return [
        Region(here, there, size, 0, (), passage.similar, a_marks, b_marks, anchors)
        for passage, size, anchors, (here, a_marks), (there, b_marks) in rows
    ]
