"""The largest units that two submissions have whole: everything, files, or their parts."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple, get_args

import numpy as np

from detector.evidence.sides import Side, TwinFiles, cached_per_batch
from detector.evidence.token_batch import TokenBatch
from detector.fingerprint.grams import with_block_ends
from detector.fingerprint.prose_views import SHORTEST_SENTENCE
from detector.fingerprint.transcripts import letters_of
from detector.model.evidence import ApartFrom, Identical, Level, Span
from detector.parse.tokens import Kind
from detector.support.arrays import Mask, find_runs, mark_changes, totals_before
from detector.support.hashing import KarpRabin, combine

_SMALLEST = 20  # tokens that are not given; anyone can write the same getter


class _Unit(NamedTuple):
    """A file, function, paragraph or sentence."""

    span: Span  # with its starter code, since a difference in that is a difference
    verbatim: int  # a hash of its tokens
    renamed: int  # the same, in which only the pattern of the names counts
    is_large_enough: bool


@cached_per_batch
def _list_units(batch: TokenBatch) -> list[dict[Level, list[_Unit]]]:
    """Return each work's units by level, from the largest level to the smallest."""
    tokens, spellings = batch.whole.written, batch.spellings
    verbatim, previous = KarpRabin(with_block_ends(tokens, spellings)), tokens.previous_use
    nameless = with_block_ends(tokens, spellings * (tokens.kind != Kind.NAME.value))
    own_before, distance = totals_before(~batch.is_given), np.arange(len(tokens)) - previous

    def cut_units(opens: Mask, smallest: int, is_wanted: Mask | None = None) -> list[list[_Unit]]:
        """Return each work's units, which begin at the tokens that `opens` marks.

        One with `smallest` tokens of its own is large enough. If `is_wanted` is given, only the
        units whose first token it marks are kept.
        """
        starts, ends = find_runs(opens)
        is_inside = previous >= starts.repeat(ends - starts)
        renamed = KarpRabin(combine(nameless, distance * is_inside))
        if is_wanted is not None:
            starts, ends = starts[is_wanted[starts]], ends[is_wanted[starts]]
        units = list(
            map(
                _Unit,
                batch.spans(tokens, starts, ends),
                verbatim.of(starts, ends).tolist(),
                renamed.of(starts, ends).tolist(),
                (own_before[ends] - own_before[starts] >= smallest).tolist(),
            )
        )
        return [units[part] for part in batch.slices_by_work(tokens.file[starts])]

    files = cut_units(mark_changes(tokens.file), _SMALLEST)
    parts = cut_units(mark_changes(tokens.segment), _SMALLEST, tokens.function > 0)
    if not batch.whole.is_prose:
        return [{"file": x, "function": y} for x, y in zip(files, parts, strict=True)]
    rows = zip(files, parts, cut_units(tokens.opens_statement, SHORTEST_SENTENCE), strict=True)
    return [{"file": x, "paragraph": y, "sentence": z} for x, y, z in rows]


def _select_untaken(units: list[_Unit], taken: list[_Unit]) -> list[_Unit]:
    """Return the units that are large enough to report, and lie inside none of the taken ones."""
    edges = sorted((x.span.file, edge) for x in taken for edge in (x.span.start, x.span.end))
    return [
        unit
        for unit in units
        if unit.is_large_enough and bisect(edges, (unit.span.file, unit.span.start)) % 2 == 0
    ]


def _pair_twins(ours: list[_Unit], theirs: list[_Unit]) -> Iterator[tuple[_Unit, _Unit]]:
    """Yield the pairs of units that are equal, and then those that are equal but for names.

    No unit is in more than one pair.
    """
    for key in (attrgetter("verbatim"), attrgetter("renamed")):
        waiting: dict[int, list[_Unit]] = {}
        for unit in reversed(theirs):
            waiting.setdefault(key(unit), []).append(unit)
        unpaired = []
        for unit in ours:
            if twins := waiting.get(key(unit)):
                yield unit, twins.pop()
            else:
                unpaired.append(unit)
        ours, theirs = unpaired, [unit for twins in waiting.values() for unit in twins]


def _classify_twins(level: Level, x: _Unit, y: _Unit, a: Side, b: Side) -> ApartFrom:
    """Return what two identical units still differ in: "nothing", "layout" or "names".

    Comments count as layout. In prose, any difference in letters or digits counts as names.
    """
    if x.verbatim != y.verbatim:
        return "names"
    if level == "file":
        ours, theirs = a.documents[x.span.file].text, b.documents[y.span.file].text
    else:
        ours, theirs = a.text(x.span), b.text(y.span)
    if a.batch.whole.is_prose and letters_of(ours) != letters_of(theirs):  # such as an address
        return "names"
    return "nothing" if ours == theirs else "layout"


def greatest_difference(differences: Iterable[ApartFrom]) -> ApartFrom:
    """Return the greatest of some differences, in the order nothing, layout, names."""
    return max(differences, key=get_args(ApartFrom).index)


def classify_whole_sides(a: Side, b: Side) -> ApartFrom | None:
    """Return the most that two sides differ in if all their files pair off as twins; else None."""
    ours, theirs = _list_units(a)["file"], _list_units(b)["file"]
    twins = list(_pair_twins(ours, theirs))
    if not len(twins) == len(ours) == len(theirs):
        return None
    texts = [sorted(document.text for document in side.documents.values()) for side in (a, b)]
    least: ApartFrom = "nothing" if texts[0] == texts[1] else "layout"  # a file may be all comment
    return greatest_difference([least, *(_classify_twins("file", x, y, a, b) for x, y in twins)])


def find_identical_units(a: Side, b: Side) -> list[Identical]:
    """Return the files, functions, paragraphs and sentences that are identical on both sides.

    They may differ in names, comments and layout. Small units are left out, and so are those inside
    a larger identical one.
    """
    ours, theirs = _list_units(a), _list_units(b)
    found: list[Identical] = []
    a_taken, b_taken = list[_Unit](), list[_Unit]()
    for level in ours:
        a_left = _select_untaken(ours[level], a_taken)
        b_left = _select_untaken(theirs[level], b_taken)
        for x, y in _pair_twins(a_left, b_left):
            found.append(Identical(level, _classify_twins(level, x, y, a, b), x.span, y.span))
            a_taken.append(x)
            b_taken.append(y)
    return found


def list_twin_files(units: Iterable[Identical]) -> TwinFiles:
    """Return the number of side b's file by that of side a's, for the units that are files."""
    return {
        unit.a.file: unit.b.file for unit in units if unit.level == "file" and unit.a and unit.b
    }
