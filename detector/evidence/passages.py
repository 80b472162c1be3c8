"""Gather linked statements into passages, and keep the passages that say something."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from detector.evidence.pairing import Link
from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides
from detector.evidence.statements import Statements
from detector.evidence.table import PROSE_RUN
from detector.fingerprint.views import View, of_views
from detector.support.arrays import unpacked

SHORTEST = 12  # tokens; shorter matches are mostly chance
_LONGEST_GAP = 30  # tokens that have an effect; padding inside a function is bridged at any length
_GAP_PER_TOKEN = 2  # of the shorter part, so that a stray `i++` does not stretch a passage
_TELLING = 24  # tokens that are shown however many others have them
_FEW_OTHERS = 2
_MOSTLY = 0.7
_AT_LEAST = 3


@dataclass(slots=True)
class TokenRanges:
    """Ranges of written tokens."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    size: int  # tokens that have a partner
    links: list[Link]
    similar: int = 0

    def holds(self, other: "TokenRanges") -> bool:
        in_a = self.a_start <= other.a_start < self.a_end
        return in_a and self.b_start <= other.b_start < self.b_end


def _is_near(own: Statements, last: int, first: int, most: int) -> bool:
    gap = own.live_before[first] - own.live_before[last + 1]
    return gap <= most and own.piece[last] == own.piece[first]


def _joined(x: TokenRanges, y: TokenRanges, a: Statements, b: Statements) -> TokenRanges | None:
    """`x` comes first on side a. The two may have changed places within one function."""
    early, late = (x, y) if x.b_start < y.b_start else (y, x)
    most = min(_LONGEST_GAP, _GAP_PER_TOKEN * min(x.size, y.size))
    if early is y and min(x.size, y.size) >= SHORTEST:
        ends = (a, x.a_start, y.a_end - 1), (b, y.b_start, x.b_end - 1)
        if any(own.function[start] != own.function[last] for own, start, last in ends):
            return None
    if _is_near(a, x.a_end - 1, y.a_start, most) and _is_near(
        b, early.b_end - 1, late.b_start, most
    ):
        x.links += y.links
        return TokenRanges(x.a_start, y.a_end, early.b_start, late.b_end, x.size + y.size, x.links)
    return None


def _gathered(parts: Iterable[TokenRanges], a: Statements, b: Statements) -> list[TokenRanges]:
    """Join those that are neighbours on both sides. They come in the order of side a."""
    parts = list(parts)
    rank = {start: n for n, start in enumerate(sorted(part.b_start for part in parts))}
    stack: list[tuple[TokenRanges, int, int]] = []  # with its first and last rank on side b
    for passage in parts:
        low = high = rank[passage.b_start]
        while stack and (stack[-1][2] + 1 == low or high + 1 == stack[-1][1]):
            if not (both := _joined(stack[-1][0], passage, a, b)):
                break
            _, first, last = stack.pop()
            passage, low, high = both, min(low, first), max(high, last)
        stack.append((passage, low, high))
    return [passage for passage, *_ in stack]


@for_all_sides
def _holders(reading: Reading) -> list[list[tuple[list[int], list[int]]]]:
    """The written tokens where shared fingerprints begin, and how many works have each."""
    written = reading.own.written
    by_side: list[list[tuple[list[int], list[int]]]] = [[] for _ in reading.files]
    for views in ((View.RENAMED, View.FORM), (View.PASSAGE,)):
        prints = reading.prints[of_views(reading.prints.hashes, views)]
        shared, holders = reading.rarity.of(prints.hashes)
        order = prints.place[shared].argsort(kind="stable")
        place, holders = prints.place[shared[order]], holders[order]
        file = unpacked(place)[0]
        at = written.place.searchsorted(place) - reading.firsts(written.file)[file]
        for own, part in zip(by_side, reading.parts(file), strict=True):
            own.append((at[part].tolist(), holders[part].tolist()))
    return by_side


def _similar(passage: TokenRanges, a: Side, b: Side) -> int | None:
    """The median count of other holders among its fingerprints, if it has any.

    Long ones count apart: a passage can be unique though it is built of everyday lines.
    """
    medians = []
    for (i, ours), (j, theirs) in zip(_holders(a), _holders(b), strict=True):
        counts = ours[bisect_left(i, passage.a_start) : bisect_left(i, passage.a_end)]
        counts += theirs[bisect_left(j, passage.b_start) : bisect_left(j, passage.b_end)]
        if counts:
            medians.append(sorted(counts)[len(counts) // 2] - 2)
    return min(medians, default=None)


def passages_of(links: list[Link], a: Side, b: Side) -> list[TokenRanges]:
    ours, theirs = a.statements, b.statements
    shortest = PROSE_RUN if a.is_prose else SHORTEST

    def is_whole(p: TokenRanges) -> bool:
        return ours.is_whole(p.a_start, p.a_end) and theirs.is_whole(p.b_start, p.b_end)

    links = sorted(links, key=lambda link: link.a_start)
    parts = _gathered((TokenRanges(*link[:4], link.size, [link]) for link in links), ours, theirs)
    scraps, long = list[TokenRanges](), list[TokenRanges]()
    for part in parts:
        (long if part.size >= shortest or is_whole(part) else scraps).append(part)
    passages = _gathered(long, ours, theirs) if scraps else long
    starts = [passage.a_start for passage in passages]
    for scrap in scraps if passages else ():
        if (around := passages[bisect_left(starts, scrap.a_start) - 1]).holds(scrap):
            around.links += scrap.links
            around.size += scrap.size

    # Where nearly everything matches, the small parts belong to the picture too.
    is_mostly = sum(p.size for p in passages) >= _MOSTLY * min(len(a.written), len(b.written))
    kept = []
    for place, passage in enumerate(sorted(passages, key=lambda passage: -passage.size)):
        similar = _similar(passage, a, b)
        passage.similar = similar or 0
        is_rare = similar is not None and similar <= _FEW_OTHERS
        if is_mostly or is_rare or place < _AT_LEAST or passage.size >= _TELLING:
            kept.append(passage)
    return sorted(kept, key=lambda passage: passage.a_start)
