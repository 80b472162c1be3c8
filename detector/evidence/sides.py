"""One submission's code, or its prose, in the forms that comparing it with another needs."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

import numpy as np

from detector.evidence.statements import Statements
from detector.evidence.token_batch import TokenBatch
from detector.model.evidence import Listing, Span
from detector.parse.tokens import Kind, Tokens
from detector.support.arrays import Hashes, Ints, Mask, Result, find_runs, mark_changes

_LONGEST_PUNCTUATION = 8  # characters between two words of prose; more is text that is not compared

TwinFiles = Mapping[int, int]  # side b's identical file, by the number of side a's


def cached_per_side(function: Callable[["Side"], Result]) -> Callable[["Side"], Result]:
    """Return the function wrapped so that it runs only once for each side."""

    def cached(side: "Side") -> Result:
        """Return the function's result for a side, computing it on first use."""
        if function not in side.cache:
            side.cache[function] = function(side)
        return cast(Result, side.cache[function])

    return cached


def cached_per_batch(
    function: Callable[[TokenBatch], Sequence[Result]],
) -> Callable[["Side"], Result]:
    """Turn a function that lists a result for every work of a batch into a function of one side.

    It runs once for the batch. On short works that is several times faster than once for each.
    """

    def cached(side: "Side") -> Result:
        """Return a side's item of the function's result, computing that once for its batch."""
        cache = side.batch.cache
        if function not in cache:
            cache[function] = function(side.batch)
        return cast(Sequence[Result], cache[function])[side.number]

    return cached


class Lexemes(NamedTuple):
    """Every token and comment of a side, given or not, in the order in which they are read."""

    file: Ints
    start: Ints
    end: Ints
    kind: Ints
    is_given: Mask
    follows_text: Mask  # between the words of prose, an address or markup is not compared
    of_token: Ints  # the lexeme of each token that is not given
    of_comment: Ints  # the lexeme of each comment that is not given


@cached_per_batch
def merge_lexemes(batch: TokenBatch) -> list[Lexemes]:
    """Return each work's tokens and comments, merged in the order in which they are read."""
    tokens, comments = batch.whole.written, batch.whole.comments
    order = np.append(tokens.place, comments.place).argsort(kind="stable")
    file = np.append(tokens.file, comments.file)[order]
    start = np.append(tokens.start, comments.start)[order]
    end = np.append(tokens.end, comments.end)[order]
    kind = np.append(tokens.kind, comments.kind)[order]
    is_given = np.append(batch.is_given, batch.is_given_comment)[order]
    follows_text = (start - np.roll(end, 1) > _LONGEST_PUNCTUATION) & ~mark_changes(file)
    follows_text &= batch.whole.is_prose
    is_token, number = order < len(tokens), batch.number_in_work[file]
    return [
        Lexemes(
            file=number[part],
            start=start[part],
            end=end[part],
            kind=kind[part],
            is_given=is_given[part],
            follows_text=follows_text[part],
            of_token=(is_token[part] & ~is_given[part]).nonzero()[0],
            of_comment=(~is_token[part] & ~is_given[part]).nonzero()[0],
        )
        for part in batch.slices_by_work(file)
    ]


@cached_per_batch
def _split_streams(batch: TokenBatch) -> list[tuple[Tokens, Hashes, Statements, Tokens]]:
    """Return each work's own tokens, their spellings, its statements, and all its comments."""
    spellings = batch.spellings[~batch.is_given]
    parts = batch.slices_by_work(batch.own.written.file)
    tokens = batch.split_by_work(batch.own.written)
    comments = batch.split_by_work(batch.whole.comments)
    return [
        (
            tokens[work],
            spellings[part],
            Statements(batch.table, part, tokens[work].file),
            comments[work],
        )
        for work, part in enumerate(parts)
    ]


class Side:
    """One work of a batch. Its `written` tokens leave out starter code."""

    def __init__(self, batch: TokenBatch, number: int) -> None:
        self.batch, self.number = batch, number
        self.cache: dict[Callable[..., object], object] = {}
        documents = batch.documents[batch.first_files[number] : batch.first_files[number + 1]]
        self.documents = dict(zip(batch.file_numbers[number], documents, strict=True))
        self.written, self.spellings, self.statements, self.comments = _split_streams(self)

    def span(self, start: int, end: int) -> Span:
        """Return the file and the characters that a half-open range of tokens covers."""
        tokens = self.written
        return Span(tokens.file.item(start), tokens.start.item(start), tokens.end.item(end - 1))

    def text(self, span: Span) -> str:
        """Return the characters of a span of this side."""
        return self.documents[span.file].text[span.start : span.end]

    def token_text(self, token: int) -> str:
        """Return one token as its author typed it."""
        return self.text(self.span(token, token + 1))

    def make_listings(self) -> dict[int, Listing]:
        """Return each file with its ranges of syntax and of starter code, by the file's number."""
        lexemes = merge_lexemes(self)
        starts, ends = find_runs(mark_changes(lexemes.is_given) | mark_changes(lexemes.file))
        is_given = lexemes.is_given[starts]
        first, last = starts[is_given], ends[is_given] - 1
        given = self._split_by_file(lexemes.file[first], [lexemes.start[first], lexemes.end[last]])
        at = (lexemes.kind != Kind.SYMBOL.value).nonzero()[0]
        syntax = self._split_by_file(
            lexemes.file[at], [lexemes.start[at], lexemes.end[at], lexemes.kind[at]]
        )
        listings = map(Listing, self.documents.values(), syntax, given)
        return dict(zip(self.documents, listings, strict=True))

    def _split_by_file(self, file: Ints, columns: list[Ints]) -> list[Ints]:
        """Return the rows of `columns` as one table for each of this side's files.

        `file` has each row's file number, in rising order.
        """
        rows = np.array(columns, np.int32).T
        ends = file.searchsorted(list(self.documents), "right").tolist()
        return [rows[start:end] for start, end in zip([0, *ends], ends, strict=False)]
