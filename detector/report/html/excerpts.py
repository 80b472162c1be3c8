"""A pair's strongest passages, lined up row by row, as many as fit on some printed pages."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from math import ceil
from typing import NamedTuple

from detector.model.evidence import CHANGED, SAME, Region, Span, opposite_places, stretches
from detector.model.results import Results
from detector.report.html.match_order import Match, sort_strongest_first
from detector.report.html.pages import Page
from detector.support.wording import count

# What styles/case.css fits on A4 or Letter paper, with a little to spare.
LINES_ON_A_PAGE = 58
_CODE_COLUMNS, _PROSE_COLUMNS = 43, 42
_PROSE_SPACING = 1.3  # lines of code, to a line of prose
_HEADING_LINES = 7
_LEAST_LINES = 8
_SHARED_AMONG = 3  # passages; one may not take all the room while others wait
_LONGEST_ALONE = 4  # rows in which nothing matches; more are summed up

Characters = tuple[int, int]


class PrintedRow(NamedTuple):
    """A line or sentence of each side, printed beside each other."""

    sides: tuple[Characters | None, Characters | None]
    height: float  # in printed lines
    matched: int  # characters
    note: str = ""  # stands for rows that are left out


class Excerpt(NamedTuple):
    """The printed rows of one matching passage."""

    match: Match
    paths: tuple[str, str]
    rows: list[PrintedRow]
    is_whole: bool


class _Column:
    """One side of a passage."""

    def __init__(self, text: str, span: Span, marks: str, *, is_prose: bool) -> None:
        self.text, self.span, self.is_prose = text, span, is_prose
        self._matched = bytearray(span.end)
        for kind, start, end in stretches(span, marks):
            if kind in (SAME, CHANGED):
                self._matched[start:end] = b"\1" * (end - start)

    def split_lines(self, places: Sequence[int]) -> list[list[Characters]]:
        """Return, for each of some rising places, the character ranges of its lines up to the next.

        The last place runs to the passage's end. Code is widened to whole lines, and each range
        leaves out half of its indentation.
        """
        text, end = self.text, self.span.end
        if not self.is_prose:
            places = [text.rfind("\n", 0, place) + 1 for place in places]
            end = text.find("\n", end - 1) + 1 or len(text)
        else:  # with the mark that ends the sentence
            end += len(text[end : end + 3]) - len(text[end : end + 3].lstrip('.!?。！？"”’)'))
        starts = [places[0]]
        while start := text.find("\n", starts[-1], end - 1) + 1:
            starts.append(start)
        cells: list[list[Characters]] = [[] for _ in places]
        for start, stop in pairwise(sorted({*starts, *places, end})):
            # Half of the indentation shows the structure as well, and leaves room for the code.
            indent = stop - start - len(text[start:stop].lstrip(" "))
            cells[bisect(places, start) - 1].append((start + indent // 2, stop))
        return cells

    def measure_height(self, cell: Characters | None) -> float:
        """Return how many printed lines a range of the text takes."""
        text = (
            self.text[slice(*cell)].rstrip().expandtabs(8 if self.is_prose else 2) if cell else ""
        )
        columns = len(text) + sum(c > "\u2e7f" for c in text)  # Chinese is twice as wide
        if self.is_prose:
            return ceil(columns / _PROSE_COLUMNS) * _PROSE_SPACING
        return ceil(columns / _CODE_COLUMNS)

    def count_matched(self, cell: Characters | None) -> int:
        """Return how many visible characters in a range of the text match the other side."""
        if not cell:
            return 0
        flags = self._matched[slice(*cell)]
        return sum(
            flag and c > " " for flag, c in zip(flags, self.text[slice(*cell)], strict=False)
        )


def _lay_out_rows(region: Region, a: _Column, b: _Column) -> Iterator[PrintedRow]:
    """Yield a passage's rows, side by side, with a note in place of a long run without a match."""
    ours, theirs = zip(*opposite_places(region), strict=True)
    rows = [
        PrintedRow((x, y), height, a.count_matched(x) + b.count_matched(y))
        for left, right in zip(a.split_lines(ours), b.split_lines(theirs), strict=True)
        for x, y in zip_longest(left, right)
        if (height := max(a.measure_height(x), b.measure_height(y)))
    ]
    for is_matched, group in groupby(rows, lambda row: row.matched > 0):
        run = list(group)
        if is_matched or len(run) <= _LONGEST_ALONE:
            yield from run
        else:
            yield run[0]
            yield PrintedRow(
                (None, None), 1.5, 0, f"{count(len(run) - 1, 'more row')} without a match"
            )


def _find_best_stretch(rows: list[PrintedRow], room: float) -> list[PrintedRow]:
    """Return the consecutive rows that fit in `room` lines and have the most matching text."""
    best, most, first, height, matched = slice(0, 0), 0, 0, 0.0, 0
    for last, row in enumerate(rows):
        height, matched = height + row.height, matched + row.matched
        while height > room:
            height, matched = height - rows[first].height, matched - rows[first].matched
            first += 1
        if matched > most:
            best, most = slice(first, last + 1), matched
    return rows[best]


def _shorten_row(row: PrintedRow, room: float) -> PrintedRow:
    """Return a row as it is, or with the ends of its texts cut off if it is over `room` lines."""
    if row.height <= room:
        return row
    most = int(room / _PROSE_SPACING) * _PROSE_COLUMNS // 2
    left, right = (cell and (cell[0], min(cell[1], cell[0] + most)) for cell in row.sides)
    return PrintedRow((left, right), room, row.matched)


def choose_excerpts(page: Page, results: Results, pages: float) -> list[Excerpt]:
    """Return as many of a pair's passages as fit on that many printed pages, strongest first.

    A passage too long for its share of the room is cut to the stretch with the most matching text.
    """
    ids, room, found = (page.pair.a, page.pair.b), pages * LINES_ON_A_PAGE, list[Excerpt]()
    matches = sort_strongest_first(page.matches)
    for place, match in enumerate(matches):
        if (room := room - _HEADING_LINES) < _LEAST_LINES:
            break
        region = match.region
        sides = list(zip(ids, (region.a, region.b), (region.marks_a, region.marks_b), strict=True))
        here, there = (results.entries[id].submission.files[span.file] for id, span, _ in sides)
        a, b = (
            _Column(
                results.listings[id][span.file].document.text, span, marks, is_prose=here.is_prose
            )
            for id, span, marks in sides
        )
        waiting = sum(other.region.tokens for other in matches[place : place + _SHARED_AMONG])
        own_room = max(room * region.tokens / waiting, _LEAST_LINES)
        rows = list(_lay_out_rows(region, a, b))
        shown = rows
        if sum(row.height for row in rows) > own_room:
            shown = _find_best_stretch([_shorten_row(row, own_room) for row in rows], own_room)
        found.append(Excerpt(match, (here.path, there.path), shown, shown == rows))
        room -= sum(row.height for row in shown)
    return found
