"""The kinds of difference between the matching passages of two sides."""

from itertools import pairwise

import numpy as np

from detector.evidence.alignment import Aligned
from detector.evidence.pairing import Link
from detector.evidence.passages import SHORTEST, TokenRanges
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides
from detector.model.evidence import Disguise
from detector.parse.characters import Plain
from detector.parse.stream import Kind, spelt
from detector.support.arrays import Mask, changes, find

_SUBSTANTIAL = 20  # tokens; shorter matches may be chance, and so say nothing of order
_SEVERAL = 3


def _has_look_alikes(aligned: Aligned, a: Side, b: Side) -> bool:
    if all(document.text.isascii() for side in (a, b) for document in side.documents.values()):
        return False
    i, j = aligned.i[~aligned.is_same], aligned.j[~aligned.is_same]
    reads_alike = a.written.text[i] == b.written.text[j]
    for x, y in zip(i[reads_alike].tolist(), j[reads_alike].tolist(), strict=True):
        ours, theirs = Plain(a.text(a.span(x, x + 1))), Plain(b.text(b.span(y, y + 1)))
        if ours.folded().text == theirs.folded().text:
            return True
    return False


def _is_reordered(passages: list[TokenRanges], a: Side, b: Side) -> bool:
    """Passages within a pair of files, or long runs of statements within a passage."""
    runs = [link for p in passages for link in p.links if link.size >= SHORTEST]
    starts = sorted(
        {(x.a_start, x.b_start) for x in runs} | {(p.a_start, p.b_start) for p in passages}
    )
    ours, theirs = a.written.file, b.written.file
    return any(
        j > y and ours[i] == ours[x] and theirs[j] == theirs[y]
        for (i, j), (x, y) in pairwise(starts)
    )


def _is_rewritten(link: Link, *, is_prose: bool) -> bool:
    """More than punctuation differs, or the same tokens come in another order."""
    if link.pairs is None:
        return False
    partners = [link.pairs[at] for at in sorted(link.pairs)]
    return bool(is_prose or link.a_reworded or partners != sorted(partners))


@for_all_sides
def _comments(reading: Reading) -> list[set[int]]:
    comments = reading.whole.comments[~reading.is_given_comment]
    return [set(comments.text[part].tolist()) for part in reading.parts(comments.file)]


@for_all_sides
def _loop_tests(reading: Reading) -> list[tuple[Mask, Mask]]:
    """By token: it is in the heading of a `for`, and in that of a `while`."""
    written, first = reading.own.written, reading.table.starts
    is_for, is_going_on = spelt(written.text[first], "for"), ~changes(written.file[first])
    # The heading of C's `for` is up to three more statements, and the test follows a `;`.
    is_second = np.roll(is_for, 1) & is_going_on
    is_test = (is_second | np.roll(is_second, 1) & is_going_on) & spelt(
        written.text[first - 1], ";"
    )
    is_for |= is_test & (written.kind[first] != Kind.KEYWORD.value)
    lengths = np.diff(first, append=len(written))
    is_for, is_while = is_for.repeat(lengths), spelt(written.text[first], "while").repeat(lengths)
    return [(is_for[part], is_while[part]) for part in reading.parts(written.file)]


@for_all_sides
def _dead(reading: Reading) -> list[Mask]:
    written = reading.own.written
    is_dead = find(reading.own.dead.place, written.place)[1]
    return [is_dead[part] for part in reading.parts(written.file)]


def _has_other_loops(aligned: Aligned, a: Side, b: Side) -> bool:
    (a_for, a_while), (b_for, b_while), i, j = _loop_tests(a), _loop_tests(b), aligned.i, aligned.j
    return bool((a_for[i] & b_while[j] | a_while[i] & b_for[j]).any())


def _idle(side: Side, is_matched: Mask, ranges: list[tuple[int, int]]) -> int:
    """Tokens that have no partner, and seem to have no effect."""
    is_idle = ~side.written.reachable
    for start, end in ranges:
        is_idle[start:end] |= _dead(side)[start:end]
    return int(np.count_nonzero(is_idle & ~is_matched))


def disguises(aligned: Aligned, a: Side, b: Side, *, renamed: bool) -> tuple[Disguise, ...]:
    passages = [passage for passage in aligned.passages if passage.size >= _SUBSTANTIAL]
    if not passages:
        return ()
    seen: dict[Disguise, object] = {
        "look-alikes": _has_look_alikes(aligned, a, b),
        "order": _is_reordered(passages, a, b),
        "forms": any(
            _is_rewritten(link, is_prose=a.is_prose) for p in passages for link in p.links
        ),
    }
    if not a.is_prose:
        i, j = aligned.i, aligned.j
        inner = ((i[1:] - i[:-1] == 1) & (j[1:] - j[:-1] == 1)).nonzero()[0]
        inner = inner[~a.written.opens_statement[i[inner] + 1]]
        spaces = [
            s.written.start[t + 1] - s.written.end[t] for s, t in ((a, i[inner]), (b, j[inner]))
        ]
        files = {(a.written.file.item(p.a_start), b.written.file.item(p.b_start)) for p in passages}
        idle = (
            _idle(a, aligned.matched[0], [(p.a_start, p.a_end) for p in passages]),
            _idle(b, aligned.matched[1], [(p.b_start, p.b_end) for p in passages]),
        )
        seen = {
            "names": renamed,
            "literals": np.count_nonzero(a.written.kind[i[~aligned.is_same]] > Kind.NAME.value)
            >= _SEVERAL,
            "comments": _comments(a) != _comments(b),
            "layout": np.count_nonzero(spaces[0] != spaces[1]) >= max(_SEVERAL, len(inner) // 20),
            **seen,
            "files": len(a.documents) != len(b.documents)
            and len(files) > min(len(set(side)) for side in zip(*files, strict=True)),
            "dead-code": max(idle) >= max(_SUBSTANTIAL // 2, 2 * min(idle)),
            "loops": _has_other_loops(aligned, a, b),
        }
    return tuple(disguise for disguise, is_seen in seen.items() if is_seen)
