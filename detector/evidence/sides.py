"""One submission's code, or its prose, in the forms that comparing it with another needs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import numpy as np

from detector.evidence.reading import Reading
from detector.evidence.statements import Statements
from detector.model.evidence import Listing, Span
from detector.parse.stream import Kind, Tokens
from detector.support.arrays import Hashes, Ints, Mask, Result, changes, runs

_LONGEST_PUNCTUATION = 8  # characters


def once(function: Callable[["Side"], Result]) -> Callable[["Side"], Result]:
    """Work something out once for each side, however many pairs it is in."""

    def remembered(side: "Side") -> Result:
        if function not in side.worked_out:
            side.worked_out[function] = function(side)
        return cast(Result, side.worked_out[function])

    return remembered


def for_all_sides(function: Callable[[Reading], Sequence[Result]]) -> Callable[["Side"], Result]:
    """As `once`, for a whole batch at a time. On short works that is several times faster."""

    def remembered(side: "Side") -> Result:
        if function not in (found := side.reading.worked_out):
            found[function] = function(side.reading)
        return cast(Sequence[Result], found[function])[side.number]

    return remembered


class Pieces(NamedTuple):
    """Every token and comment of a side, given or not, in the order in which they are read."""

    file: Ints
    start: Ints
    end: Ints
    kind: Ints
    is_given: Mask
    follows_text: Mask  # between the words of prose, an address or markup is not compared
    of_token: Ints  # by written token
    of_comment: Ints  # by comment that is not given


@for_all_sides
def pieces_of(reading: Reading) -> list[Pieces]:
    tokens, comments = reading.whole.written, reading.whole.comments
    order = np.append(tokens.place, comments.place).argsort(kind="stable")
    file, start, end, kind = (
        np.append(getattr(tokens, column), getattr(comments, column))[order]
        for column in ("file", "start", "end", "kind")
    )
    is_given = np.append(reading.is_given, reading.is_given_comment)[order]
    follows_text = (start - np.roll(end, 1) > _LONGEST_PUNCTUATION) & ~changes(file)
    follows_text &= reading.whole.is_prose
    is_token, number = order < len(tokens), reading.number[file]
    return [
        Pieces(
            file=number[part],
            start=start[part],
            end=end[part],
            kind=kind[part],
            is_given=is_given[part],
            follows_text=follows_text[part],
            of_token=(is_token[part] & ~is_given[part]).nonzero()[0],
            of_comment=(~is_token[part] & ~is_given[part]).nonzero()[0],
        )
        for part in reading.parts(file)
    ]


@for_all_sides
def _streams(reading: Reading) -> list[tuple[Tokens, Hashes, Statements, Tokens]]:
    written, typed = reading.own.written, reading.typed[~reading.is_given]
    tokens = reading.split(written), reading.split(reading.whole.comments)
    return [
        (own, typed[part], Statements(reading.table, part), comments)
        for part, own, comments in zip(reading.parts(written.file), *tokens, strict=True)
    ]


class Side:
    """`written` leaves out starter code."""

    def __init__(self, reading: Reading, number: int) -> None:
        self.reading, self.number, self.is_prose = reading, number, reading.whole.is_prose
        self.worked_out: dict[Callable[..., object], object] = {}
        documents = reading.documents[slice(*reading.first_files[number : number + 2])]
        self.documents = dict(zip(reading.files[number], documents, strict=True))
        self.written, self.own_typed, self.statements, self.comments = _streams(self)

    def span(self, start: int, end: int) -> Span:
        tokens = self.written
        return Span(tokens.file.item(start), tokens.start.item(start), tokens.end.item(end - 1))

    def text(self, span: Span) -> str:
        return self.documents[span.file].text[span.start : span.end]

    def listings(self) -> dict[int, Listing]:
        pieces = pieces_of(self)

        def by_file(file: Ints, *columns: Ints) -> list[Ints]:
            rows = np.array(columns, np.int32).T
            ends = file.searchsorted(list(self.documents), "right").tolist()
            return [rows[start:end] for start, end in zip([0, *ends], ends, strict=False)]

        starts, ends = runs(changes(pieces.is_given) | changes(pieces.file))
        starts, ends = starts[pieces.is_given[starts]], ends[pieces.is_given[starts]]
        given = by_file(pieces.file[starts], pieces.start[starts], pieces.end[ends - 1])
        shown = (pieces.kind != Kind.SYMBOL.value).nonzero()[0]
        syntax = by_file(*(x[shown] for x in (pieces.file, pieces.start, pieces.end, pieces.kind)))
        rows = self.documents.values(), syntax, given
        return dict(zip(self.documents, map(Listing, *rows), strict=True))
