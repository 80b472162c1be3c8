"""The views of written work."""

import numpy as np

from detector.fingerprint.grams import grams, statements, winnowed
from detector.fingerprint.views import Found, View, ViewPrints, each
from detector.parse.stream import Streams, Tokens
from detector.support.arrays import (
    Hashes,
    Ints,
    among,
    changes,
    grouped,
    numbered,
    packed,
    runs,
    totals_before,
    unpacked,
)
from detector.support.hashing import KarpRabin, combine, mix, segment_ends

_SHINGLE = 6  # Chinese characters, or half as many words
_WINDOW = 3
SHORTEST_SENTENCE = 10  # tokens; a shorter one, such as a heading, is easy to guess
_FEWEST_KEYWORDS = 6
_KEYWORD_BITS = 40  # which leaves room beside them for 8 million sentences
_STOCK = 4  # a phrase in this many different sentences of one document is a habit


def _sentence_numbers(tokens: Tokens) -> Ints:
    return totals_before(tokens.opens_statement)[1:]


def _shingles(tokens: Tokens) -> Found:
    """No shingle crosses a sentence's end, so the order of sentences is free."""
    before = totals_before(np.minimum(tokens.end - tokens.start, 2))
    ends = totals_before(np.bincount(before, minlength=before[-1] + _SHINGLE))[
        before[:-1] + _SHINGLE
    ]
    at = np.flatnonzero(ends <= segment_ends(_sentence_numbers(tokens)))
    return at, KarpRabin(tokens.text).of(at, ends[at])


def _gated(tokens: Tokens, found: Found) -> Found:
    """Without the phrases that a document repeats. Repeating whole sentences hides nothing."""
    at, hashes = found
    in_file = hashes + tokens.file[at].astype(np.uint64) * np.uint64(1 << 32)
    ordered = np.sort(in_file)
    repeated = ordered[_STOCK - 1 :][ordered[_STOCK - 1 :] == ordered[: 1 - _STOCK]]
    often = np.flatnonzero(among(repeated, in_file))
    phrase, count = numbered(in_file[often])
    sentence = statements(tokens)[2][_sentence_numbers(tokens)[at[often]] - 1]
    order, first = grouped(combine(sentence, phrase))
    stock = often[np.bincount(phrase[order[first]], minlength=count)[phrase] >= _STOCK]
    return np.delete(at, stock), np.delete(hashes, stock)


def _levels(tokens: Tokens) -> Found:
    """Sentences, paragraphs and documents, each hashed from the level below."""
    starts, ends, hashes = statements(tokens)
    levels = [(starts, ends, hashes)]
    for unit in (tokens.segment, tokens.file):
        first, last = runs(changes(unit[starts]))
        starts, ends, hashes = starts[first], ends[last - 1], KarpRabin(hashes).of(first, last)
        levels.append((starts, ends, hashes))
    starts, ends, hashes = map(np.concatenate, zip(*levels, strict=True))
    return starts[ends - starts >= SHORTEST_SENTENCE], hashes[ends - starts >= SHORTEST_SENTENCE]


def _sorted_keywords(keywords: Tokens) -> Hashes:
    """Each sentence's keywords in an order of their own, with repeats side by side."""
    leading = (keywords.text >> np.uint64(64 - _KEYWORD_BITS)).view(np.int64)
    in_order = np.sort(packed(_sentence_numbers(keywords), leading, _KEYWORD_BITS))
    return mix(unpacked(in_order, _KEYWORD_BITS)[1])


def prose_views(streams: Streams, *, thin: bool) -> list[ViewPrints]:
    written, keywords = streams.written, streams.canonical
    shingles = _gated(written, _shingles(written))
    if thin:
        shingles = winnowed(shingles, _sentence_numbers(written), _WINDOW)
    sentence, bag = _sentence_numbers(keywords), _sorted_keywords(keywords)
    starts, ends = runs(keywords.opens_statement)
    is_long = ends - starts >= _FEWEST_KEYWORDS
    starts, ends = starts[is_long], ends[is_long]

    def whole(symbols: Hashes, k: int) -> Found:
        at, hashes = grams(symbols, sentence, k)
        is_whole = segment_ends(sentence)[at] - at >= k
        return at[is_whole], hashes[is_whole]

    # A keyword that is added or dropped changes only the runs of the sorted ones that hold it.
    return [
        (View.RENAMED, written, shingles),
        (View.CHAIN, keywords, _gated(keywords, whole(keywords.text, 2))),
        (View.FORM, keywords, whole(bag, 2)),
        (View.SENTENCES, keywords, (starts, KarpRabin(bag).of(starts, ends))),
        (View.SENTENCES, written, _levels(written)),
        (View.VERBATIM, keywords, each(keywords)),
        (View.PASSAGE, keywords, whole(bag, 3)),
        (View.WORDS, streams.words, each(streams.words)),
    ]
