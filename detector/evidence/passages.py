"""Gather linked statements into passages, and keep the passages that say something."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from detector.evidence.links import Link
from detector.evidence.sides import Side, TwinFiles, cached_per_batch
from detector.evidence.statements import Statements
from detector.evidence.token_batch import TokenBatch
from detector.fingerprint.views import View, of_views
from detector.model.evidence import NOT_COUNTED
from detector.support.arrays import Hashes, Ints, unpack_columns

SHORTEST = 12  # tokens of code; shorter matches are mostly chance
_LONGEST_GAP = 30  # tokens that have an effect; padding inside a function is bridged at any length
_GAP_PER_TOKEN = 2  # of the shorter part, so that a stray `i++` does not stretch a passage
_TOKENS_PER_PRINT = 10  # a renamed copy has one in common for every 3 tokens; a loose likeness few
# A passage is shown if it meets any one of these.
_ALWAYS_SHOWN_TOKENS = 24  # however many others have it
_FEW_OTHERS = 2  # a passage that no more have is rare
_LARGEST_SHOWN = 3  # so that a page is not empty
_MOSTLY = 0.7  # where this much of a work matches, the small parts belong to the picture too


@dataclass(slots=True)
class MatchedPassage:
    """A range of written tokens on each side, with the links between the two."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    size: int  # tokens that have a partner
    links: list[Link]
    similar: int = NOT_COUNTED  # an estimate of how many others have much of it

    def holds_start_of(self, other: "MatchedPassage") -> bool:
        """Return whether another passage begins inside this one on both sides."""
        in_a = self.a_start <= other.a_start < self.a_end
        return in_a and self.b_start <= other.b_start < self.b_end


def _can_bridge(own: Statements, last: int, first: int, longest_gap: int) -> bool:
    """Return whether a passage may span the gap from token `last` to the later token `first`.

    They must lie in one file or blank in the starter code, with at most `longest_gap` tokens
    between them, not counting padding.
    """
    gap = own.live_before[first] - own.live_before[last + 1]
    return gap <= longest_gap and own.piece[last] == own.piece[first]


def _join_if_near(
    x: MatchedPassage, y: MatchedPassage, a: Statements, b: Statements
) -> MatchedPassage | None:
    """Return two passages as one, or None if the gap between them is too long on either side.

    `x` comes first on side a, and its list of links is extended in place. Two long passages that
    have changed places are joined only within one function.
    """
    early, late = (x, y) if x.b_start < y.b_start else (y, x)
    if early is y and min(x.size, y.size) >= SHORTEST:
        if a.function[x.a_start] != a.function[y.a_end - 1]:
            return None
        if b.function[y.b_start] != b.function[x.b_end - 1]:
            return None
    longest_gap = min(_LONGEST_GAP, _GAP_PER_TOKEN * min(x.size, y.size))
    if not _can_bridge(a, x.a_end - 1, y.a_start, longest_gap):
        return None
    if not _can_bridge(b, early.b_end - 1, late.b_start, longest_gap):
        return None
    x.links += y.links
    return MatchedPassage(x.a_start, y.a_end, early.b_start, late.b_end, x.size + y.size, x.links)


def _join_neighbours(
    parts: list[MatchedPassage], a: Statements, b: Statements
) -> list[MatchedPassage]:
    """Return the passages, with those joined that are near neighbours on both sides.

    They come, and stay, in the order of side a.
    """
    rank = {start: n for n, start in enumerate(sorted(part.b_start for part in parts))}
    stack: list[tuple[MatchedPassage, int, int]] = []  # with its first and last rank on side b
    for passage in parts:
        low = high = rank[passage.b_start]
        while stack:
            previous, first, last = stack[-1]
            is_adjacent = last + 1 == low or high + 1 == first
            if not (is_adjacent and (both := _join_if_near(previous, passage, a, b))):
                break
            stack.pop()
            passage, low, high = both, min(low, first), max(high, last)
        stack.append((passage, low, high))
    return [passage for passage, _, _ in stack]


class _PlacedPrints(NamedTuple):
    """Some of a work's fingerprints, in the order of its tokens."""

    tokens: list[int]  # where each begins
    hashes: Hashes
    holders: Ints  # how many works have each

    def count_holders_between(self, start: int, end: int) -> dict[int, int]:
        """Return, by hash, how many works have each fingerprint that begins in a token range."""
        part = slice(bisect_left(self.tokens, start), bisect_left(self.tokens, end))
        return dict(zip(self.hashes[part].tolist(), self.holders[part].tolist(), strict=True))


@cached_per_batch
def _place_prints(batch: TokenBatch) -> list[dict[View, _PlacedPrints]]:
    """Return each work's shared fingerprints and their places, in three views of its tokens."""
    by_work: list[dict[View, _PlacedPrints]] = [{} for _ in batch.file_numbers]
    for view in (View.RENAMED, View.FORM, View.PASSAGE):
        prints = batch.prints[of_views(batch.prints.hashes, [view])]
        shared, holders = batch.counts.look_up(prints.hashes)
        order = prints.place[shared].argsort(kind="stable")
        shared, holders = shared[order], holders[order]
        place, hashes = prints.place[shared], prints.hashes[shared]
        file = unpack_columns(place)[0]
        tokens = batch.next_own_tokens(place, file)
        for tables, part in zip(by_work, batch.slices_by_work(file), strict=True):
            tables[view] = _PlacedPrints(tokens[part].tolist(), hashes[part], holders[part])
    return by_work


def _count_others(passage: MatchedPassage, a: Side, b: Side, view: View) -> list[int]:
    """Return how many other works have each fingerprint that a passage has on both sides."""
    ours = _place_prints(a)[view].count_holders_between(passage.a_start, passage.a_end)
    theirs = _place_prints(b)[view].count_holders_between(passage.b_start, passage.b_end)
    return [ours[key] - 2 for key in ours.keys() & theirs.keys()]


def _estimate_others(passage: MatchedPassage, a: Side, b: Side) -> int:
    """Return about how many other works have much of a passage, or NOT_COUNTED if that is unknown.

    It is the median over the fingerprints. Long ones count apart: a passage can be unique though
    it is built of everyday lines. The result is 0 only if the two sides are the same but for names
    in much of the passage, since two loosely alike stretches are in no other work anyway.
    """
    renamed = _count_others(passage, a, b, View.RENAMED)
    short = renamed + _count_others(passage, a, b, View.FORM)
    long = _count_others(passage, a, b, View.PASSAGE)
    medians = [sorted(counts)[len(counts) // 2] for counts in (short, long) if counts]
    others = min(medians, default=NOT_COUNTED)
    is_loose = len(renamed) * _TOKENS_PER_PRINT < passage.size
    return NOT_COUNTED if others == 0 and is_loose else others


def gather_links(
    links: list[Link], a: Statements, b: Statements, shortest: int
) -> list[MatchedPassage]:
    """Return the passages that neighbouring links form, in the order of side a.

    A passage is kept if it has `shortest` paired tokens, or if on both sides it is a whole file or
    blank in the starter code. Any other is added to a kept passage in which it begins on both
    sides, or else dropped.
    """
    parts = [
        MatchedPassage(link.a_start, link.a_end, link.b_start, link.b_end, link.size, [link])
        for link in sorted(links, key=lambda link: link.a_start)
    ]
    scraps, long = list[MatchedPassage](), list[MatchedPassage]()
    for part in _join_neighbours(parts, a, b):
        if part.size >= shortest or (
            a.is_whole_piece(part.a_start, part.a_end)
            and b.is_whole_piece(part.b_start, part.b_end)
        ):
            long.append(part)
        else:
            scraps.append(part)
    if not (scraps and long):
        return long
    passages = _join_neighbours(long, a, b)
    starts = [passage.a_start for passage in passages]
    for scrap in scraps:
        around = passages[bisect_left(starts, scrap.a_start) - 1]
        if around.holds_start_of(scrap):
            around.links += scrap.links
            around.size += scrap.size
    return passages


def find_passages(
    links: list[Link], a: Side, b: Side, shortest: int, twins: TwinFiles
) -> list[MatchedPassage]:
    """Return the passages that links form and that are worth showing, in the order of side a.

    A passage is worth showing if it is rare, long, among the largest few or in a file that has a
    twin. All are if most of the smaller work matches. Each gets its estimate in `similar`.
    `shortest` is the fewest tokens of a passage that is not a whole file or blank.
    """
    passages = gather_links(links, a.statements, b.statements, shortest)
    is_mostly = sum(p.size for p in passages) >= _MOSTLY * min(len(a.written), len(b.written))
    kept = []
    for rank, passage in enumerate(sorted(passages, key=lambda passage: -passage.size)):
        passage.similar = _estimate_others(passage, a, b)
        is_rare = 0 <= passage.similar <= _FEW_OTHERS
        is_large = rank < _LARGEST_SHOWN or passage.size >= _ALWAYS_SHOWN_TOKENS
        if is_mostly or is_rare or is_large or a.written.file.item(passage.a_start) in twins:
            kept.append(passage)
    return sorted(kept, key=lambda passage: passage.a_start)
