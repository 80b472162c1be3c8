"""A batch of works, tokenized again for a close look at their pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from detector.evidence.statement_table import find_brace_mates, make_statement_table
from detector.fingerprint.batches import Batch, TokenizedBatch, read_batch
from detector.fingerprint.starter import own_work
from detector.fingerprint.views import View, in_view
from detector.model.evidence import Span
from detector.parse.tokens import Tokens
from detector.score.index import clear_free_bits
from detector.support.arrays import Hashes, Ints, Mask, find_sorted, mark_among, totals_before
from detector.support.hashing import KarpRabin, code_points

VIEWS_COUNTED = View.RENAMED, View.FORM, View.PASSAGE, View.QUIRKS, View.WORDS


@dataclass(frozen=True)
class HolderCounts:
    """How many submissions have each fingerprint, of those that at least two have."""

    hashes: Hashes  # sorted, and as the index keeps them
    holders: Ints

    @staticmethod
    def empty() -> "HolderCounts":
        """Return counts in which no fingerprint is shared."""
        return HolderCounts(np.zeros(0, np.uint64), np.zeros(0, np.int64))

    def look_up(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Return the indexes of the `hashes` that are shared, and how many works have each."""
        at, is_shared = find_sorted(self.hashes, clear_free_bits(hashes))
        return is_shared.nonzero()[0], self.holders[at[is_shared]]


def _mark_given_tokens(read: TokenizedBatch) -> Mask:
    """Return which tokens are starter code. A pair of braces is so only if the token before is."""
    if not read.is_given.any():
        return read.is_given
    is_given, mates = read.is_given.copy(), find_brace_mates(read.streams.written)
    opening = np.flatnonzero(mates > np.arange(len(mates)))
    is_given[opening] &= is_given[opening - 1]
    is_given[mates[opening]] &= is_given[opening]
    return is_given


def _mark_given_comments(read: TokenizedBatch, batch: Batch) -> Mask:
    """Return which comments stand in the starter code of their own submission."""
    comments = read.streams.comments
    is_given = np.zeros(len(comments), bool)
    for starter in filter(None, set(batch.starters)):
        is_holder = np.repeat([own is starter for own in batch.starters], np.diff(read.first_files))
        is_known = mark_among(starter.fingerprints, in_view(View.QUIRKS, comments.text))
        is_given |= is_known & is_holder[comments.file]
    return is_given


class TokenBatch:
    """The tokens of several works together: all of them code, or all prose.

    `file_numbers` has, for each work, the numbers within it of its files in this batch.
    """

    def __init__(
        self, batch: Batch, file_numbers: Sequence[Sequence[int]], counts: HolderCounts
    ) -> None:
        read = read_batch(batch)
        self.file_numbers, self.counts = file_numbers, counts
        self.documents, self.prints = read.documents, read.prints
        self.first_files = read.first_files  # of each work, and then the number of files
        self.whole = read.streams  # with starter code
        self.is_given = _mark_given_tokens(read)  # by token of `whole`
        self.is_given_comment = _mark_given_comments(read, batch)
        self.own = own_work(read.streams, self.is_given)  # without starter code
        self.table = make_statement_table(self.own, self.is_given)
        self.work_of_file = np.arange(len(file_numbers)).repeat(np.diff(read.first_files))
        self.number_in_work = np.array([n for own in file_numbers for n in own], np.int32)
        self.cache: dict[Callable[..., object], object] = {}

    def join_characters(self) -> tuple[Ints, Ints]:
        """Return the characters of all the files as one array, and where each file begins in it."""
        texts = [document.text for document in self.documents]
        return code_points("".join(texts)), totals_before(np.array([len(text) for text in texts]))

    @cached_property
    def spellings(self) -> Hashes:
        """Return a hash of the very characters of each token, starter code included.

        In prose a capital is no change, since it moves with the start of the sentence.
        """
        tokens = self.whole.written
        codes, file_starts = self.join_characters()
        if self.whole.is_prose:
            is_capital = (codes >= ord("A")) & (codes <= ord("Z"))
            codes = np.where(is_capital, codes + ord("a") - ord("A"), codes)
        offsets = file_starts[tokens.file]
        return KarpRabin(codes).of(offsets + tokens.start, offsets + tokens.end)

    def slices_by_work(self, file: Ints) -> list[slice]:
        """Return each work's slice of some rows, given each row's file in the batch, rising."""
        return [slice(*ends) for ends in pairwise(file.searchsorted(self.first_files).tolist())]

    def next_own_tokens(self, place: Ints, file: Ints) -> Ints:
        """Return the first token at or after each place that is not starter code.

        `file` has each place's file in the batch. The tokens are numbered within that file's work.
        """
        written = self.own.written
        first_of_work = written.file.searchsorted(self.first_files)[self.work_of_file[file]]
        tokens: Ints = written.place.searchsorted(place) - first_of_work
        return tokens

    def split_by_work(self, tokens: Tokens) -> list[Tokens]:
        """Return each work's tokens, with its own numbers for its files."""
        renumbered = replace(tokens, file=self.number_in_work[tokens.file])
        return [renumbered[part] for part in self.slices_by_work(tokens.file)]

    def spans(self, tokens: Tokens, starts: Ints, ends: Ints) -> list[Span]:
        """Return the file and the characters that each half-open range of tokens covers."""
        files = self.number_in_work[tokens.file[starts]].tolist()
        return list(map(Span, files, tokens.start[starts].tolist(), tokens.end[ends - 1].tolist()))
