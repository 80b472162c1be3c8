"""Inside each passage: what is the same, what is changed, and what one side has alone."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np

from detector.evidence.alignment import Alignment
from detector.evidence.sides import Lexemes, Side, cached_per_batch, merge_lexemes
from detector.evidence.token_batch import TokenBatch
from detector.model.evidence import (
    CHANGED,
    NOT_COMPARED,
    NOT_COUNTED,
    ONLY_HERE,
    SAME,
    Region,
    Span,
)
from detector.support.arrays import Ints, Mask, find_runs, mark_changes, totals_before

# The state of a lexeme, as a number for arrays, and the letter that it has in a region's marks.
_SAME, _CHANGED, _ONLY_HERE, _NOT_COMPARED = range(4)
_LETTERS = SAME, CHANGED, ONLY_HERE, NOT_COMPARED
_ALIKE_COMMENTS = 0.6  # the share of their words that two comments at one place have in common


@cached_per_batch
def _list_own_comments(batch: TokenBatch) -> list[tuple[list[int], list[str]]]:
    """Return, for each work, the token that follows each comment of its own, and their texts."""
    comments = batch.whole.comments[~batch.is_given_comment]
    spans = zip(comments.file.tolist(), comments.start.tolist(), comments.end.tolist(), strict=True)
    texts = [batch.documents[file].text[start:end] for file, start, end in spans]
    following = batch.next_own_tokens(comments.place, comments.file)
    return [(following[part].tolist(), texts[part]) for part in batch.slices_by_work(comments.file)]


def _share_most_words(ours: str, theirs: str) -> bool:
    """Return whether two comments have most of their words in common."""
    x, y = ({word.strip("/*#") for word in text.lower().split()} - {""} for text in (ours, theirs))
    return bool(x) and 2 * len(x & y) >= _ALIKE_COMMENTS * (len(x) + len(y))


def _pair_comments(alignment: Alignment, a: Side, b: Side) -> Iterator[tuple[int, int, int]]:
    """Yield each pair of comments in a passage: side a's number, side b's, and their state.

    The state is `_SAME` if they differ at most in spacing, wherever in the passage they stand. It
    is `_CHANGED` if they stand at the same place and share most of their words.
    """
    a_next, a_texts = _list_own_comments(a)
    b_next, b_texts = _list_own_comments(b)
    if not (a_next and b_next):
        return
    partner = np.full(len(a.written) + 1, -1)
    partner[alignment.i] = alignment.j
    for passage in alignment.passages:
        ours = range(bisect_left(a_next, passage.a_start + 1), bisect_left(a_next, passage.a_end))
        theirs = range(bisect_left(b_next, passage.b_start + 1), bisect_left(b_next, passage.b_end))
        by_text: dict[str, list[int]] = {}
        for y in reversed(theirs):
            by_text.setdefault("".join(b_texts[y].split()), []).append(y)
        unpaired = []
        for x in ours:
            if twins := by_text.get("".join(a_texts[x].split())):
                yield x, twins.pop(), _SAME
            else:
                unpaired.append(x)
        by_next_token: dict[int, list[int]] = {}
        for y in sorted(y for twins in by_text.values() for y in twins):
            by_next_token.setdefault(b_next[y], []).append(y)
        for x in unpaired:
            opposite = by_next_token.get(partner.item(a_next[x]), [])
            if opposite and _share_most_words(a_texts[x], b_texts[opposite[0]]):
                yield x, opposite.pop(0), _CHANGED


def _classify_lexemes(lexemes: Lexemes, is_matched: Mask, same_tokens: Ints) -> Ints:
    """Return each token's and comment's state: same, changed, only here or not compared.

    `same_tokens` are the matched tokens whose characters are the same on both sides. Starter code
    is not compared, and every other comment is left as only here.
    """
    state = np.where(lexemes.is_given, _NOT_COMPARED, _ONLY_HERE)
    state[lexemes.of_token[is_matched]] = _CHANGED
    state[lexemes.of_token[same_tokens]] = _SAME
    return state


def _encode_marks(span: Span, runs: list[tuple[int, int, int, int, int]]) -> str:
    """Return the marks of one side of a region, such as "s4c3", from its runs of one state.

    A run has its state, its start and its end, and then the start and end of any text before it
    that is not compared.
    """
    marks, done = [], span.start
    for state, start, end, skipped_start, skipped_end in runs:
        if skipped_start >= done and skipped_end > done:
            marks.append(f"{SAME}{skipped_start - done}{NOT_COMPARED}{skipped_end - skipped_start}")
            done = skipped_end
        start, end = max(start, done), min(end, span.end)
        if state != _SAME and end > start:
            if start > done:
                marks.append(f"{SAME}{start - done}")
            marks.append(f"{_LETTERS[state]}{end - start}")
            done = end
    return "".join(marks)


def _mark_passages(
    lexemes: Lexemes, state: Ints, token_starts: Ints, token_ends: Ints
) -> list[tuple[Span, str]]:
    """Return the span and the marks of each passage on one side, given each lexeme's state."""
    starts, ends = find_runs(mark_changes(state) | lexemes.follows_text)
    needs_mark = (state[starts] != _SAME) | lexemes.follows_text[starts]
    starts, ends = starts[needs_mark], ends[needs_mark]
    is_unpaired = state[starts] >= _ONLY_HERE  # and so it takes in the space around it
    previous_end, next_start = lexemes.end[starts - 1], lexemes.start.take(ends, mode="clip")
    runs = list(
        zip(
            state[starts].tolist(),
            np.where(is_unpaired, previous_end, lexemes.start[starts]).tolist(),
            np.where(is_unpaired, next_start, lexemes.end[ends - 1]).tolist(),
            previous_end.tolist(),
            (lexemes.follows_text[starts] * lexemes.start[starts]).tolist(),
            strict=True,
        )
    )
    first, last = lexemes.of_token[token_starts], lexemes.of_token[token_ends - 1]
    spans = map(
        Span,
        lexemes.file[first].tolist(),
        lexemes.start[first].tolist(),
        lexemes.end[last].tolist(),
    )
    lows = ends.searchsorted(first, "right").tolist()
    highs = starts.searchsorted(last, "right").tolist()
    return [
        (span, _encode_marks(span, runs[low:high]))
        for span, low, high in zip(spans, lows, highs, strict=True)
    ]


def make_regions(alignment: Alignment, a: Side, b: Side, anchors: Iterable[str]) -> list[Region]:
    """Return a region for each passage, with marks for what is the same, changed or unmatched.

    `anchors` has one text for each passage. Who else has a region is counted later.
    """
    passages = alignment.passages
    if not passages:
        return []
    a_lexemes, b_lexemes = merge_lexemes(a), merge_lexemes(b)
    a_state = _classify_lexemes(a_lexemes, alignment.a_matched, alignment.i[alignment.is_same])
    b_state = _classify_lexemes(b_lexemes, alignment.b_matched, alignment.j[alignment.is_same])
    x, y, state = np.array(list(_pair_comments(alignment, a, b)), np.int64).reshape(-1, 3).T
    a_state[a_lexemes.of_comment[x]] = b_state[b_lexemes.of_comment[y]] = state

    extents = np.array([(p.a_start, p.a_end, p.b_start, p.b_end) for p in passages])
    a_starts, a_ends, b_starts, b_ends = extents.T
    ours, theirs = totals_before(alignment.a_matched), totals_before(alignment.b_matched)
    sizes = np.minimum(ours[a_ends] - ours[a_starts], theirs[b_ends] - theirs[b_starts]).tolist()
    a_marked = _mark_passages(a_lexemes, a_state, a_starts, a_ends)
    b_marked = _mark_passages(b_lexemes, b_state, b_starts, b_ends)
    rows = zip(passages, sizes, anchors, a_marked, b_marked, strict=True)
    return [
        Region(
            a=a_span,
            b=b_span,
            tokens=size,
            others=NOT_COUNTED,
            similar=passage.similar,
            marks_a=a_marks,
            marks_b=b_marks,
            anchors=own_anchors,
        )
        for passage, size, own_anchors, (a_span, a_marks), (b_span, b_marks) in rows
    ]
