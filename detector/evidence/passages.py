"""Gather linked statements into passages, and keep the passages that say something."""

from bisect import bisect_left
from dataclasses import dataclass

from detector.evidence.links import Link
from detector.evidence.sides import Side, cached_per_batch
from detector.evidence.statements import Statements
from detector.evidence.token_batch import TokenBatch
from detector.fingerprint.views import View, of_views
from detector.support.arrays import unpack_columns

SHORTEST = 12  # tokens of code; shorter matches are mostly chance
_LONGEST_GAP = 30  # tokens that have an effect; padding inside a function is bridged at any length
_GAP_PER_TOKEN = 2  # of the shorter part, so that a stray `i++` does not stretch a passage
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
    similar: int = 0  # an estimate of how many others have much of it

    def holds_start_of(self, other: "MatchedPassage") -> bool:
        """Return whether another passage begins inside this one on both sides."""
        in_a = self.a_start <= other.a_start < self.a_end
        return in_a and self.b_start <= other.b_start < self.b_end


def _can_bridge(own: Statements, last: int, first: int, longest_gap: int) -> bool:
    """Return whether two tokens lie in one piece, with at most so many live tokens between."""
    gap = own.live_before[first] - own.live_before[last + 1]
    return gap <= longest_gap and own.piece[last] == own.piece[first]


def _join_if_near(
    x: MatchedPassage, y: MatchedPassage, a: Statements, b: Statements
) -> MatchedPassage | None:
    """Return two passages as one, which takes over x's links; or None if they lie too far apart.

    `x` comes first on side a. The two may have changed places within one function.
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


@cached_per_batch
def _count_holders(batch: TokenBatch) -> list[list[tuple[list[int], list[int]]]]:
    """Return, for each work, the tokens where shared fingerprints begin and how many have each.

    A work has two such tables: one for the short fingerprints, and one for the long.
    """
    by_work: list[list[tuple[list[int], list[int]]]] = [[] for _ in batch.file_numbers]
    for views in ((View.RENAMED, View.FORM), (View.PASSAGE,)):
        prints = batch.prints[of_views(batch.prints.hashes, views)]
        shared, holders = batch.counts.look_up(prints.hashes)
        order = prints.place[shared].argsort(kind="stable")
        place, holders = prints.place[shared[order]], holders[order]
        file = unpack_columns(place)[0]
        tokens = batch.next_own_tokens(place, file)
        for tables, part in zip(by_work, batch.slices_by_work(file), strict=True):
            tables.append((tokens[part].tolist(), holders[part].tolist()))
    return by_work


def _estimate_others(passage: MatchedPassage, a: Side, b: Side) -> int | None:
    """Return the median number of other works that have a passage's fingerprints, if it has any.

    Long ones count apart: a passage can be unique though it is built of everyday lines.
    """
    medians = []
    for (i, ours), (j, theirs) in zip(_count_holders(a), _count_holders(b), strict=True):
        counts = ours[bisect_left(i, passage.a_start) : bisect_left(i, passage.a_end)]
        counts += theirs[bisect_left(j, passage.b_start) : bisect_left(j, passage.b_end)]
        if counts:
            medians.append(sorted(counts)[len(counts) // 2] - 2)
    return min(medians, default=None)


def _gather_links(
    links: list[Link], a: Statements, b: Statements, shortest: int
) -> list[MatchedPassage]:
    """Return the passages that links form. One under `shortest` tokens stays only in another."""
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


def find_passages(links: list[Link], a: Side, b: Side, shortest: int) -> list[MatchedPassage]:
    """Return the passages that links form and that are worth showing, in the order of side a."""
    passages = _gather_links(links, a.statements, b.statements, shortest)
    is_mostly = sum(p.size for p in passages) >= _MOSTLY * min(len(a.written), len(b.written))
    kept = []
    for rank, passage in enumerate(sorted(passages, key=lambda passage: -passage.size)):
        others = _estimate_others(passage, a, b)
        passage.similar = others or 0
        is_rare = others is not None and others <= _FEW_OTHERS
        if is_mostly or is_rare or rank < _LARGEST_SHOWN or passage.size >= _ALWAYS_SHOWN_TOKENS:
            kept.append(passage)
    return sorted(kept, key=lambda passage: passage.a_start)
