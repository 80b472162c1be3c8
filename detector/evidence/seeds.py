"""Sure places to start from: runs of statements or tokens that two works have alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import eq
from typing import Literal, NamedTuple

import numpy as np

from detector.evidence.links import Link
from detector.evidence.sides import Side, cached_per_side
from detector.evidence.statement_table import PROSE_RUN
from detector.evidence.statements import Statements
from detector.support.arrays import (
    Ints,
    count_distinct,
    find_runs,
    find_sorted,
    join_ranges,
    mark_changes,
    mark_covered,
    pack_columns,
    unpack_columns,
)

LEAST_WEIGHT = 7  # tokens without punctuation, which are about 12 with it
_MOST_PAIRINGS = 16  # past this, a repeated statement's nth use meets only the other side's nth
_LEAST_KEYWORDS = 3  # that two similar sentences share; any two on one subject share fewer
_LEAST_SHARE = 0.5  # of two sentences' keywords together
_MOST_USES = 40  # a keyword in more of a document's sentences tells none from another
_HEAVY = 30  # the weight of a run that is linked in whichever files it lies

Key = Literal["wording", "shape", "form"]


class Seed(NamedTuple):
    """A run of statements that two sides have alike.

    The better of two sorts first: the heavier, the one with the same names, the less moved.
    """

    rank: tuple[int, int]
    weight: int
    ours: list[int]  # statements
    theirs: list[int]
    is_unbroken: bool  # it skips no statement, as a run of forms does with padding


class _KeyIndex(NamedTuple):
    """Some of a side's statements, with one kind of key."""

    statements: list[int]
    keys: list[int]
    places: dict[object, list[int]]  # by the key of a heavy statement, or of two light ones


def _index_statements(own: Statements, statements: list[int], hashes: list[int]) -> _KeyIndex:
    """Return an index of the chosen statements by their hashes, which `hashes` has by statement.

    A statement under LEAST_WEIGHT is filed under its hash and the next chosen one's together.
    """
    keys = [hashes[n] for n in statements]
    following = [*keys[1:], 0]
    places: dict[object, list[int]] = {}
    for place, (statement, key) in enumerate(zip(statements, keys, strict=True)):
        is_heavy = own.weight[statement] >= LEAST_WEIGHT
        places.setdefault(key if is_heavy else (key, following[place]), []).append(place)
    return _KeyIndex(statements, keys, places)


@cached_per_side
def _index_by_wording(side: Side) -> _KeyIndex:
    """Return a side's statements, indexed by their very tokens without punctuation."""
    own = side.statements
    return _index_statements(own, list(range(len(own))), own.wording)


@cached_per_side
def _index_by_shape(side: Side) -> _KeyIndex:
    """Return a side's statements, indexed by their tokens without names and values."""
    own = side.statements
    return _index_statements(own, list(range(len(own))), own.shape)


@cached_per_side
def _index_by_form(side: Side) -> _KeyIndex:
    """Return a side's statements by canonical form, without padding, which would part a run."""
    own = side.statements
    return _index_statements(own, [n for n, form in enumerate(own.form) if form], own.form)


_INDEXERS = {"wording": _index_by_wording, "shape": _index_by_shape, "form": _index_by_form}


def weigh_run(a: Statements, b: Statements, ours: Sequence[int], theirs: Sequence[int]) -> int:
    """Return the weight of a run of matching statements: side a's tokens, without punctuation.

    A run that is a whole file, or blank in the starter code, on both sides weighs at least
    PROSE_RUN and LEAST_WEIGHT, however short it is.
    """
    weight = sum(map(a.weight.__getitem__, ours))
    is_whole = ours[0] in a.piece_bounds and ours[-1] + 1 in a.piece_bounds
    if is_whole and theirs[0] in b.piece_bounds and theirs[-1] + 1 in b.piece_bounds:
        return max(weight, PROSE_RUN, LEAST_WEIGHT)
    return weight


def _find_equal_keys(a: _KeyIndex, b: _KeyIndex) -> list[tuple[int, int]]:
    """Return the sorted pairs of places at which two indexes have the same key.

    Where a key would give too many pairs, its nth place meets only the other side's nth.
    """
    pairs: list[tuple[int, int]] = []
    for key in a.places.keys() & b.places.keys():
        ours, theirs = a.places[key], b.places[key]
        if len(ours) * len(theirs) <= _MOST_PAIRINGS:
            pairs += [(i, j) for i in ours for j in theirs]
        else:
            pairs += zip(ours, theirs, strict=False)
    return sorted(pairs)


def find_statement_runs(
    a_side: Side, b_side: Side, by: Key, free: tuple[bytearray, bytearray], least_weight: int
) -> list[Seed]:
    """Return the maximal runs of statements with equal keys on two sides, if they weigh enough.

    `free` tells which statements of each side are not yet linked. A run must have such a pair.
    """
    a, b = _INDEXERS[by](a_side), _INDEXERS[by](b_side)
    a_free, b_free = free
    own, other = a_side.statements, b_side.statements
    seeds = []
    last_end: dict[int, int] = {}  # by how far side b is shifted
    for start, their_start in _find_equal_keys(a, b):
        shift = their_start - start
        if start < last_end.get(shift, 0):
            continue
        if not (a_free[a.statements[start]] and b_free[b.statements[their_start]]):
            continue
        end, limit = start + 1, min(len(a.keys), len(b.keys) - shift)
        while min(start, start + shift) > 0 and a.keys[start - 1] == b.keys[start - 1 + shift]:
            start -= 1
        while end < limit and a.keys[end] == b.keys[end + shift]:
            end += 1
        last_end[shift] = end
        ours, theirs = a.statements[start:end], b.statements[start + shift : end + shift]
        if (weight := weigh_run(own, other, ours, theirs)) >= least_weight:
            our_names = own.names(ours[0], ours[-1] + 1)
            same_names = sum(map(eq, our_names, other.names(theirs[0], theirs[-1] + 1)))
            rank = -weight - same_names, abs(ours[0] - theirs[0])
            seeds.append(Seed(rank, weight, ours, theirs, is_unbroken=by != "form"))
    return seeds


def select_in_like_files(seeds: list[Seed], links: list[Link], a: Side, b: Side) -> list[Seed]:
    """Return the seeds that lie in a pair of files that are alike; all, if a side has one file.

    Two files are alike if one of `links` or a heavy seed joins them, or if either is the other's
    best match. On a sheet, the answers to different questions share everyday lines.
    """
    if len(a.documents) == 1 or len(b.documents) == 1:
        return seeds
    a_file, b_file = a.statements.file_of, b.statements.file_of
    files = [(a_file[seed.ours[0]], b_file[seed.theirs[0]]) for seed in seeds]
    weights = Counter[tuple[int, int]]()
    for link in links:
        weights[a.written.file.item(link.a_start), b.written.file.item(link.b_start)] += (
            link.size**2
        )
    like = set(weights)
    for seed, (x, y) in zip(seeds, files, strict=True):
        weights[x, y] += seed.weight**2  # many light runs say less than one heavy run
        if seed.weight >= _HEAVY:
            like.add((x, y))
    heaviest_last = sorted(weights, key=weights.__getitem__)
    like.update({x: (x, y) for x, y in heaviest_last}.values())
    like.update({y: (x, y) for x, y in heaviest_last}.values())
    return [seed for seed, own in zip(seeds, files, strict=True) if own in like]


@cached_per_side
def _list_keywords(side: Side) -> tuple[Ints, Ints]:
    """Return a text's sorted keywords, once for each sentence that has one, and those sentences.

    A keyword is the hash of a stem. One in more than `_MOST_USES` sentences is left out.
    """
    own = side.statements
    at = own.term_array.nonzero()[0]
    keyword, sentence = own.term_array[at].view(np.int64), own.holding(at)
    order = np.lexsort((sentence, keyword))
    keyword, sentence = keyword[order], sentence[order]
    is_new = mark_changes(keyword) | mark_changes(sentence)
    keyword, sentence = keyword[is_new], sentence[is_new]
    starts, ends = find_runs(mark_changes(keyword))
    kept = np.repeat(ends - starts <= _MOST_USES, ends - starts)
    return keyword[kept], sentence[kept]


def find_similar_sentences(a: Side, b: Side) -> Iterator[tuple[int, int]]:
    """Return the numbers of each two sentences that share half their keywords, most alike first.

    They must share at least `_LEAST_KEYWORDS`. A sentence may be in several pairs.
    """
    ours, our_sentence = _list_keywords(a)
    theirs, their_sentence = _list_keywords(b)
    first = theirs.searchsorted(ours)
    count = theirs.searchsorted(ours, "right") - first
    meetings = pack_columns(our_sentence.repeat(count), their_sentence[join_ranges(first, count)])
    pairs, shared = count_distinct(meetings)
    s, t = unpack_columns(pairs)
    similarity = 2 * shared / (np.bincount(our_sentence)[s] + np.bincount(their_sentence)[t])
    order = np.flatnonzero((shared >= _LEAST_KEYWORDS) & (similarity >= _LEAST_SHARE))
    order = order[np.lexsort((abs(s - t)[order], -shared[order], -similarity[order]))]
    return zip(s[order].tolist(), t[order].tolist(), strict=True)


def find_token_runs(a: Statements, b: Statements, links: list[Link], shortest: int) -> list[Link]:
    """Return new links for the runs of `shortest` or more equal tokens that lie outside `links`.

    Names may differ. Such runs find what is shared where the two sides end their statements or
    sentences differently.
    """
    taken = np.array([(x.a_start, x.a_end, x.b_start, x.b_end) for x in links], np.int64)
    a_starts, a_ends, b_starts, b_ends = taken.reshape(-1, 4).T
    a_free = ~mark_covered(a_starts, a_ends, len(a.text))
    b_free = ~mark_covered(b_starts, b_ends, len(b.text))
    is_a_free, is_b_free = a_free.data, b_free.data  # which are faster to read item by item

    def can_join(x: int, y: int, pieces: tuple[int, int]) -> bool:
        """Return whether tokens x and y are free, equal but for names, and in those pieces."""
        if not (0 <= x < len(a_free) and 0 <= y < len(b_free) and is_a_free[x] and is_b_free[y]):
            return False
        return a.symbol[x] == b.symbol[y] and (a.piece[x], b.piece[y]) == pieces

    ours, our_at = a.sorted_runs
    theirs, their_at = b.sorted_runs
    found, is_shared = find_sorted(theirs, ours)
    i, j = our_at[is_shared], their_at[found[is_shared]]
    is_open = a_free[i] & b_free[j]
    runs = []
    for x, y in sorted(zip(i[is_open].tolist(), j[is_open].tolist(), strict=True)):
        pieces, length = (a.piece[x], b.piece[y]), 0
        while can_join(x + length, y + length, pieces):
            length += 1
        while length and can_join(x - 1, y - 1, pieces):
            x, y, length = x - 1, y - 1, length + 1
        a_free[x : x + length] = b_free[y : y + length] = False
        if length >= shortest:
            runs.append(Link(x, x + length, y, y + length))
    return runs
