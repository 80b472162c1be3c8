"""Look many texts up in every work of the class at once, exactly.

Searching for each in turn would take minutes in a large class. So the works are read as words of
8 bytes, and each text is cut into such words in all 8 ways that it could lie among them. Only the
places of each way's rarest word are then compared, by hash.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from detector.support.arrays import (
    Hashes,
    Ints,
    changes,
    distinct,
    packed,
    ranges,
    totals_before,
    unpacked,
)
from detector.support.hashing import KarpRabin, mix

# A text must hold a whole word however it lies, so short texts are read in short words.
_WIDTHS = 8, 4, 2, 1
_BUCKET_BITS = 18
_BLOCK = 1_000_000  # bytes of works at a time
_MOST_AT_ONCE = 1_000_000  # comparisons


class _Text:
    """Bytes, as the word that begins at each place."""

    def __init__(self, parts: Sequence[bytes], width: int) -> None:
        self.starts = totals_before(np.array([len(part) for part in parts]))
        joined = b"".join([*parts, b" " * 2 * width])
        self.words = np.ndarray(len(joined) - width, f"<u{width}", joined, strides=1)


def _buckets(mixed: Hashes) -> Ints:
    return (mixed >> np.uint64(64 - _BUCKET_BITS)).view(np.int64)


class _Wanted:
    """Each way in which each text can lie. Rows are sorted by the bucket of their rarest word."""

    def __init__(self, texts: Sequence[bytes], width: int, uses: Ints) -> None:
        joined, rows = _Text(texts, width), []
        start, end = joined.starts[:-1], joined.starts[1:]
        self.length, self.head, self.tail = (
            end - start,
            joined.words[start],
            joined.words[end - width],
        )
        for shift in range(width):
            mixed = mix(joined.words[shift::width])
            first, last = -((shift - start) // width), (end - shift) // width
            rarity = packed(uses[_buckets(mixed)], np.arange(len(mixed)))
            rarest = unpacked(np.minimum.reduceat(rarity, np.stack([first, last], 1).ravel())[::2])[
                1
            ]
            hashes = KarpRabin(mixed).of(first, last).view(np.int64)
            lead = rarest * width + shift - start
            text = np.arange(len(texts))
            rows.append(
                (_buckets(mixed[rarest]), text, lead, rarest - first, last - rarest, hashes)
            )
        columns = np.concatenate(rows, axis=1)
        bucket, self.text, self.lead, self.before, self.after, self.hashes = columns[
            :, columns[0].argsort()
        ]
        self.counts = np.bincount(bucket, minlength=1 << _BUCKET_BITS)
        self.firsts = totals_before(self.counts)

    def found_in(self, works: _Text, width: int) -> Iterator[tuple[Ints, Ints]]:
        """Texts, and the works that have them."""
        mixed = mix(works.words[::width])
        buckets, hasher = _buckets(mixed), KarpRabin(mixed)
        places = (self.counts > 0)[buckets].nonzero()[0]
        pieces = int(self.counts[buckets[places]].sum()) // _MOST_AT_ONCE + 1
        for at in np.array_split(places, pieces):
            counts = self.counts[buckets[at]]
            row, at = ranges(self.firsts[buckets[at]], counts), at.repeat(counts)
            start = at * width - self.lead[row]
            end = start + self.length[self.text[row]]
            fits = ((start >= 0) & (end <= works.starts[-1])).nonzero()[0]
            fits = fits[works.words[start[fits]] == self.head[self.text[row[fits]]]]
            fits = fits[works.words[end[fits] - width] == self.tail[self.text[row[fits]]]]
            row, at, start = row[fits], at[fits], start[fits]
            hashes = hasher.of(at - self.before[row], at + self.after[row]).view(np.int64)
            fits = hashes == self.hashes[row]
            yield self.text[row[fits]], works.starts.searchsorted(start[fits], "right") - 1


def holders_of(texts: Sequence[bytes], works: Sequence[bytes]) -> list[Ints]:
    """For each text, the works that hold it, in order. A work ends with a byte that no text has."""
    lengths, found = np.array([len(text) for text in texts]), [np.zeros(0, np.int64)]
    is_left = lengths > 0
    block = totals_before(np.array([len(work) for work in works]))[:-1] // _BLOCK
    firsts = [*changes(block).nonzero()[0].tolist(), len(works)]
    for width in _WIDTHS:
        numbers = (is_left & (lengths >= 2 * width - 1)).nonzero()[0]
        is_left[numbers], wanted = False, None
        for first, end in pairwise(firsts) if len(numbers) else ():
            part = _Text(works[first:end], width)
            if wanted is None:
                uses = np.bincount(_buckets(mix(part.words[::width])), minlength=1 << _BUCKET_BITS)
                wanted = _Wanted([texts[number] for number in numbers.tolist()], width, uses)
            for text, work in wanted.found_in(part, width):
                found.append(distinct(packed(numbers[text], work + first)))
    text, work = unpacked(distinct(np.concatenate(found)))
    return [work[start:end] for start, end in pairwise(text.searchsorted(range(len(texts) + 1)))]
