"""A batch, read again for a close look. What is the same for every side is done here at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from detector.evidence.table import brace_mates, statement_table
from detector.fingerprint.batches import Batch, Read, read_batch
from detector.fingerprint.starter import own_work
from detector.fingerprint.views import View, in_view
from detector.model.evidence import Span
from detector.parse.stream import Tokens
from detector.score.index import truncated
from detector.support.arrays import Hashes, Ints, Mask, among, find, totals_before
from detector.support.hashing import KarpRabin, code_points

VIEWS_COUNTED = View.RENAMED, View.FORM, View.PASSAGE, View.QUIRKS, View.WORDS


@dataclass(frozen=True)
class Rarity:
    """How many submissions have each of those fingerprints of a batch that another has too.

    It knows only VIEWS_COUNTED.
    """

    hashes: Hashes  # sorted, and as the index keeps them
    holders: Ints

    def of(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """The places of those fingerprints that are shared, and how many works have each."""
        at, is_shared = find(self.hashes, truncated(hashes))
        return is_shared.nonzero()[0], self.holders[at[is_shared]]


def _given(read: Read) -> Mask:
    """A brace is given only if what it encloses begins with given code."""
    is_given, mates = read.is_given.copy(), brace_mates(read.streams.written)
    opening = np.flatnonzero(mates > np.arange(len(mates)))
    is_given[opening] &= is_given[opening - 1]
    is_given[mates[opening]] &= is_given[opening]
    return is_given


def _given_comments(read: Read, batch: Batch) -> Mask:
    comments = read.streams.comments
    is_given = np.zeros(len(comments), bool)
    for starter in filter(None, set(batch.starters)):
        is_holder = np.repeat([own is starter for own in batch.starters], np.diff(read.first_files))
        is_known = among(starter.fingerprints, in_view(View.QUIRKS, comments.text))
        is_given |= is_known & is_holder[comments.file]
    return is_given


def _typed(read: Read) -> Hashes:
    """In prose a capital is no change, since it moves with the start of the sentence."""
    tokens, texts = read.streams.written, [document.text for document in read.documents]
    codes = code_points("".join(texts))
    if read.streams.is_prose:
        codes = np.where(codes - np.uint32(ord("A")) < 26, codes | np.uint32(32), codes)
    offsets = totals_before(np.array([len(text) for text in texts]))[tokens.file]
    return KarpRabin(codes).of(offsets + tokens.start, offsets + tokens.end)


class Reading:
    """`files` has, for each submission, the numbers within it of its files in this batch."""

    def __init__(self, batch: Batch, files: Sequence[Sequence[int]], rarity: Rarity) -> None:
        read = read_batch(batch)
        self.files, self.rarity = files, rarity
        self.documents, self.prints, self.whole = read.documents, read.prints, read.streams
        self.is_given = _given(read) if read.is_given.any() else read.is_given  # by whole token
        self.is_given_comment = _given_comments(read, batch)
        self.typed = _typed(read)  # of each whole token's very characters
        self.own = own_work(read.streams, self.is_given)
        self.table = statement_table(self.own, self.is_given)
        self.first_files = read.first_files
        self.owner = np.arange(len(files)).repeat(np.diff(read.first_files))  # by file
        self.number = np.array([number for own in files for number in own], np.int32)  # by file
        self.worked_out: dict[Callable[..., object], object] = {}

    def parts(self, file: Ints) -> list[slice]:
        """Each submission's part of some rows, given their rising files."""
        return [slice(*ends) for ends in pairwise(file.searchsorted(self.first_files).tolist())]

    def firsts(self, file: Ints) -> Ints:
        """By file: where its submission begins among such rows."""
        firsts: Ints = file.searchsorted(self.first_files)[self.owner]
        return firsts

    def split(self, tokens: Tokens) -> list[Tokens]:
        """Each submission's tokens, with its own numbers for its files."""
        renumbered = replace(tokens, file=self.number[tokens.file])
        return [renumbered[part] for part in self.parts(tokens.file)]

    def spans(self, tokens: Tokens, starts: Ints, ends: Ints) -> list[Span]:
        columns = self.number[tokens.file[starts]], tokens.start[starts], tokens.end[ends - 1]
        return list(map(Span, *(column.tolist() for column in columns)))
