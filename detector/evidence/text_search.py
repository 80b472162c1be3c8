"""Look many texts up in every work of the class at once, exactly.

Searching for each in turn would take minutes in a large class. So the works are read as words of
8 bytes, and each text is cut into such words in all 8 ways that it could lie among them. Only the
places of each way's rarest word are then compared, by hash.

The libraries that do this, ahocorasick-rs and pyahocorasick, have no wheel for Windows on Arm.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from detector.support.arrays import (
    Hashes,
    Ints,
    distinct,
    join_ranges,
    map_in_threads,
    mark_changes,
    pack_columns,
    totals_before,
    unpack_columns,
)
from detector.support.hashing import KarpRabin, mix

# A text must hold a whole word however it lies, so short texts are read in short words.
_WIDTHS = 8, 4, 2, 1
_BUCKET_BITS = 18  # a table of this many bits stays in the processor's cache
# These two bound the memory that a search takes.
_BLOCK = 1_000_000  # bytes of works at a time
_MOST_AT_ONCE = 1_000_000  # comparisons


class _JoinedBytes:
    """Some byte strings end to end, as the word of `width` bytes that begins at each place."""

    def __init__(self, parts: Sequence[bytes], width: int) -> None:
        self.starts = totals_before(np.array([len(part) for part in parts]))
        joined = b"".join([*parts, b" " * 2 * width])
        self.words = np.ndarray(len(joined) - width, f"<u{width}", joined, strides=1)


def _bucket_of(hashes: Hashes) -> Ints:
    """Return the high bits of each hash, as an index into a table of buckets."""
    return (hashes >> np.uint64(64 - _BUCKET_BITS)).view(np.int64)


class _Patterns:
    """Each way in which each text can lie. Rows are sorted by the bucket of their rarest word.

    `sample` has some of the works, from which to tell which words are rare.
    """

    def __init__(self, texts: Sequence[bytes], width: int, sample: _JoinedBytes) -> None:
        uses = np.bincount(_bucket_of(mix(sample.words[::width])), minlength=1 << _BUCKET_BITS)
        joined = _JoinedBytes(texts, width)
        start, end = joined.starts[:-1], joined.starts[1:]
        self._width = width
        # By text.
        self._length = end - start
        self._first_word, self._last_word = joined.words[start], joined.words[end - width]
        tables = []
        for shift in range(width):
            words = mix(joined.words[shift::width])
            first, stop = -((shift - start) // width), (end - shift) // width  # its whole words
            rarity = pack_columns(uses[_bucket_of(words)], np.arange(len(words)))
            least = np.minimum.reduceat(rarity, np.stack([first, stop], 1).ravel())[::2]
            _, rarest = unpack_columns(least)
            tables.append(
                [
                    _bucket_of(words[rarest]),
                    np.arange(len(texts)),
                    rarest * width + shift - start,
                    rarest - first,
                    stop - rarest,
                    KarpRabin(words).of(first, stop).view(np.int64),
                ]
            )
        table = np.concatenate(tables, axis=1)
        bucket, text, bytes_before, words_before, words_from, hashes = table[:, table[0].argsort()]
        # By row. The three distances are from the rarest word.
        self._text, self._hashes = text, hashes
        self._bytes_before = bytes_before
        self._words_before, self._words_from = words_before, words_from
        # By bucket.
        self._row_count = np.bincount(bucket, minlength=1 << _BUCKET_BITS)
        self._first_row = totals_before(self._row_count)

    def search(self, all_works: Sequence[bytes], block: slice) -> list[tuple[Ints, Ints]]:
        """Return which texts a block of the works holds, in batches of text and work numbers."""
        width, found = self._width, []
        works = _JoinedBytes(all_works[block], width)
        words = mix(works.words[::width])
        buckets, hasher = _bucket_of(words), KarpRabin(words)
        places = (self._row_count > 0)[buckets].nonzero()[0]
        batches = int(self._row_count[buckets[places]].sum()) // _MOST_AT_ONCE + 1
        for at in np.array_split(places, batches):
            counts = self._row_count[buckets[at]]
            row, at = join_ranges(self._first_row[buckets[at]], counts), at.repeat(counts)
            text = self._text[row]
            start = at * width - self._bytes_before[row]
            end = start + self._length[text]
            fits = ((start >= 0) & (end <= works.starts[-1])).nonzero()[0]
            fits = fits[works.words[start[fits]] == self._first_word[text[fits]]]
            fits = fits[works.words[end[fits] - width] == self._last_word[text[fits]]]
            row, at = row[fits], at[fits]
            hashes = hasher.of(at - self._words_before[row], at + self._words_from[row])
            fits = fits[hashes.view(np.int64) == self._hashes[row]]
            work = works.starts.searchsorted(start[fits], "right") - 1 + block.start
            found.append(unpack_columns(distinct(pack_columns(text[fits], work))))
        return found


def find_holders(texts: Sequence[bytes], works: Sequence[bytes]) -> list[Ints]:
    """Return, for each text, the rising numbers of the works that hold it.

    Each work must end with a byte that no text has. An empty text is found nowhere.
    """
    lengths = np.array([len(text) for text in texts])
    block_of = totals_before(np.array([len(work) for work in works]))[:-1] // _BLOCK
    starts = mark_changes(block_of).nonzero()[0].tolist()
    blocks = [slice(*ends) for ends in pairwise([*starts, len(works)])]
    found: list[Ints] = [np.zeros(0, np.int64)]
    is_left = lengths > 0
    for width in _WIDTHS:
        numbers = (is_left & (lengths >= 2 * width - 1)).nonzero()[0]
        if not len(numbers):
            continue
        is_left[numbers] = False
        sample = _JoinedBytes(works[blocks[0]], width)
        patterns = _Patterns([texts[number] for number in numbers.tolist()], width, sample)
        for block in map_in_threads(partial(patterns.search, works), blocks):
            found += [pack_columns(numbers[text], work) for text, work in block]
    text, work = unpack_columns(distinct(np.concatenate(found)))
    return [work[start:end] for start, end in pairwise(text.searchsorted(range(len(texts) + 1)))]
