"""Sure places to start from: runs of statements or tokens that two works have alike."""

from collections.abc import Iterator, Sequence
from operator import eq
from typing import Literal, NamedTuple

import numpy as np

from detector.evidence.sides import Side, once
from detector.evidence.statements import Statements
from detector.evidence.table import PROSE_RUN
from detector.support.arrays import Ints, changes, covered, find, packed, ranges, runs, unpacked

LEAST_WEIGHT = 7  # tokens without punctuation, which are about 12 with it
_MOST_PAIRINGS = 16  # past this, a repeated statement's nth use meets only the other side's nth
_LEAST_KEYWORDS = 3
_LEAST_SHARE = 0.5  # of two sentences' keywords together
_MOST_USES = 40  # a keyword in more of a document's sentences tells none from another

Key = Literal["wording", "shape", "form"]


class Seed(NamedTuple):
    """The better of two sorts first: the heavier, the one with the same names, the less moved."""

    rank: tuple[int, int]
    weight: int
    ours: list[int]  # statements
    theirs: list[int]
    is_shaped: bool  # they have the same shapes, and none is skipped; else the same forms


class _Keyed(NamedTuple):
    statements: list[int]
    keys: list[object]
    places: dict[object, list[int]]  # by the key of a heavy statement, or of two light ones


def _keyed(own: Statements, hashes: list[int], *, whole: bool) -> _Keyed:
    statements = [n for n, key in enumerate(hashes) if key or whole]
    keys = [hashes[n] for n in statements]
    places: dict[object, list[int]] = {}
    for place, (n, key, following) in enumerate(
        zip(statements, keys, [*keys[1:], 0], strict=False)
    ):
        is_heavy = own.weight[n] >= LEAST_WEIGHT
        places.setdefault(key if is_heavy else (key, following), []).append(place)
    return _Keyed(statements, list(keys), places)


@once
def _keys(side: Side) -> dict[Key, _Keyed]:
    """By form, only the statements that have an effect, so that padding parts no run."""
    own = side.statements
    return {
        "wording": _keyed(own, own.wording, whole=True),
        "shape": _keyed(own, own.shape, whole=True),
        "form": _keyed(own, own.form, whole=False),
    }


def weight_of(a: Statements, b: Statements, ours: Sequence[int], theirs: Sequence[int]) -> int:
    """A very small file, or a blank in the starter code, weighs enough if it matches as a whole."""
    weight = sum(map(a.weight.__getitem__, ours))
    is_whole = ours[0] in a.piece_bounds and ours[-1] + 1 in a.piece_bounds
    if is_whole and theirs[0] in b.piece_bounds and theirs[-1] + 1 in b.piece_bounds:
        return max(weight, PROSE_RUN, LEAST_WEIGHT)
    return weight


def statement_runs(
    a_side: Side, b_side: Side, by: Key, least: int = LEAST_WEIGHT
) -> Iterator[Seed]:
    """The maximal runs of equal keys."""
    a, b = _keys(a_side)[by], _keys(b_side)[by]
    meetings = list[tuple[int, int]]()
    for key in a.places.keys() & b.places.keys():
        ours, theirs = a.places[key], b.places[key]
        if len(ours) * len(theirs) <= _MOST_PAIRINGS:
            meetings += [(i, j) for i in ours for j in theirs]
        else:
            meetings += zip(ours, theirs, strict=False)
    own, other = a_side.statements, b_side.statements
    reached: dict[int, int] = {}
    for i, j in sorted(meetings):
        if i < reached.get(shift := j - i, 0):
            continue
        end, last = i + 1, min(len(a.keys), len(b.keys) - shift)
        while min(i, i + shift) > 0 and a.keys[i - 1] == b.keys[i - 1 + shift]:
            i -= 1
        while end < last and a.keys[end] == b.keys[end + shift]:
            end += 1
        reached[shift] = end
        ours, theirs = a.statements[i:end], b.statements[i + shift : end + shift]
        if (weight := weight_of(own, other, ours, theirs)) >= least:
            names = own.names(ours[0], ours[-1] + 1), other.names(theirs[0], theirs[-1] + 1)
            rank = -weight - sum(map(eq, *names)), abs(ours[0] - theirs[0])
            yield Seed(rank, weight, ours, theirs, by != "form")


@once
def _keywords(side: Side) -> tuple[Ints, Ints]:
    """Sorted, each once for every sentence that has it; and those sentences."""
    own = side.statements
    at = own.terms.nonzero()[0]
    text, holder = own.terms[at].view(np.int64), own.bounds.searchsorted(at, "right") - 1
    order = np.lexsort((holder, text))
    text, holder = text[order], holder[order]
    is_new = changes(text) | changes(holder)
    text, holder = text[is_new], holder[is_new]
    first, last = runs(changes(text))
    kept = np.repeat(last - first <= _MOST_USES, last - first)
    return text[kept], holder[kept]


def alike_sentences(a: Side, b: Side) -> Iterator[tuple[int, int]]:
    """Those that have most of their keywords in common, in whatever order. Most alike first."""
    (ours, our_holder), (theirs, their_holder) = _keywords(a), _keywords(b)
    first = theirs.searchsorted(ours)
    count = theirs.searchsorted(ours, "right") - first
    meetings = packed(our_holder.repeat(count), their_holder[ranges(first, count)])
    pairs, shared = np.unique(meetings, return_counts=True)
    i, j = unpacked(pairs)
    alike = 2 * shared / (np.bincount(our_holder)[i] + np.bincount(their_holder)[j])
    order = np.flatnonzero((shared >= _LEAST_KEYWORDS) & (alike >= _LEAST_SHARE))
    order = order[np.lexsort((abs(i - j)[order], -shared[order], -alike[order]))]
    return zip(i[order].tolist(), j[order].tolist(), strict=True)


def token_runs(a: Statements, b: Statements, taken: Ints) -> Iterator[tuple[int, int, int]]:
    """Runs outside the taken ranges, for where the two sides end their statements differently.

    `taken` has a row of starts and a row of ends for each side.
    """
    (ours, our_at), (theirs, their_at) = a.sorted_runs, b.sorted_runs
    found, is_shared = find(theirs, ours)
    i, j = our_at[is_shared], their_at[found[is_shared]]
    a_free = ~covered(taken[0], taken[1], len(a.text))
    b_free = ~covered(taken[2], taken[3], len(b.text))
    is_open = a_free[i] & b_free[j]
    is_a_free, is_b_free = a_free.data, b_free.data

    def fits(x: int, y: int, like: tuple[int, int]) -> bool:
        return bool(
            0 <= x < len(a_free)
            and 0 <= y < len(b_free)
            and is_a_free[x]
            and is_b_free[y]
            and (a.symbol[x], a.piece[x], b.piece[y]) == (b.symbol[y], *like)
        )

    for x, y in sorted(zip(i[is_open].tolist(), j[is_open].tolist(), strict=True)):
        pieces, length = (a.piece[x], b.piece[y]), 0
        while fits(x + length, y + length, pieces):
            length += 1
        while length and fits(x - 1, y - 1, pieces):
            x, y, length = x - 1, y - 1, length + 1
        a_free[x : x + length] = b_free[y : y + length] = False
        yield x, y, length
