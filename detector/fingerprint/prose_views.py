"""The views of written work."""

import re
from collections.abc import Sequence

import numpy as np

from detector.fingerprint.grams import grams, hash_statements, winnow_grams
from detector.fingerprint.views import Found, View, ViewPrints, one_per_token
from detector.model.submissions import Document
from detector.parse.tokens import Streams, Tokens
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    find_runs,
    group_hashes,
    mark_among,
    mark_changes,
    number_hashes,
    pack_columns,
    totals_before,
    unpack_columns,
)
from detector.support.hashing import KarpRabin, combine, mix, segment_ends

_SHINGLE = 6  # Chinese characters, or half as many words
_WINDOW = 3  # shingles in a row, of which winnowing keeps one
SHORTEST_SENTENCE = 10  # tokens; a shorter one, such as a heading, is easy to guess
_FEWEST_KEYWORDS = 6  # of a sentence; fewer coincide in honest work on one subject
_KEYWORD_BITS = 40  # which leaves room beside them for 8 million sentences
_STOCK = 4  # a phrase in this many different sentences of one document is a habit
_QUOTED = re.compile(
    r'"[^"\n]{0,1000}"|“[^“”\n]{0,1000}”|„[^„“\n]{0,1000}“|«[^«»\n]{0,1000}»'
    r"|「[^「」\n]{0,1000}」|^> .{0,1000}",
    re.MULTILINE,
)
_MOST_QUOTED = 1 / 3  # of a document; quotation marks around more are a disguise


def _sentence_numbers(tokens: Tokens) -> Ints:
    """Return by token the number of its sentence, from 1."""
    return totals_before(tokens.opens_statement)[1:]


def _shingles(tokens: Tokens) -> Found:
    """Return where each run of about three words begins, and its hash.

    No shingle crosses a sentence's end, so the order of sentences is free.
    """
    before = totals_before(np.minimum(tokens.end - tokens.start, 2))
    ends = totals_before(np.bincount(before, minlength=before[-1] + _SHINGLE))[
        before[:-1] + _SHINGLE
    ]
    at = np.flatnonzero(ends <= segment_ends(_sentence_numbers(tokens)))
    return at, KarpRabin(tokens.text).of(at, ends[at])


def _without_stock_phrases(tokens: Tokens, found: Found) -> Found:
    """Return the fingerprints without the phrases that a document has in many different sentences.

    Copies of one sentence count once, so that repeating whole sentences hides nothing.
    """
    at, hashes = found
    in_file = hashes + tokens.file[at].astype(np.uint64) * np.uint64(1 << 32)
    ordered = np.sort(in_file)
    repeated = ordered[_STOCK - 1 :][ordered[_STOCK - 1 :] == ordered[: 1 - _STOCK]]
    often = np.flatnonzero(mark_among(repeated, in_file))
    phrase, count = number_hashes(in_file[often])
    sentence = hash_statements(tokens)[2][_sentence_numbers(tokens)[at[often]] - 1]
    order, first = group_hashes(combine(sentence, phrase))
    stock = often[np.bincount(phrase[order[first]], minlength=count)[phrase] >= _STOCK]
    return np.delete(at, stock), np.delete(hashes, stock)


def _whole_units(tokens: Tokens) -> Found:
    """Return the first token and hash of each long enough sentence, paragraph and document."""
    starts, ends, hashes = hash_statements(tokens)
    levels = [(starts, ends, hashes)]
    for unit in (tokens.segment, tokens.file):
        first, last = find_runs(mark_changes(unit[starts]))
        starts, ends, hashes = starts[first], ends[last - 1], KarpRabin(hashes).of(first, last)
        levels.append((starts, ends, hashes))
    starts, ends, hashes = map(np.concatenate, zip(*levels, strict=True))
    return starts[ends - starts >= SHORTEST_SENTENCE], hashes[ends - starts >= SHORTEST_SENTENCE]


def _sorted_keywords(keywords: Tokens) -> Hashes:
    """Return the keywords' hashes, sorted within each sentence so that word order is lost."""
    leading = (keywords.text >> np.uint64(64 - _KEYWORD_BITS)).view(np.int64)
    in_order = np.sort(pack_columns(_sentence_numbers(keywords), leading, _KEYWORD_BITS))
    return mix(unpack_columns(in_order, _KEYWORD_BITS)[1])


def fingerprint_prose(streams: Streams, *, thin: bool) -> list[ViewPrints]:
    """Return the fingerprints of prose in each view. With `thin`, shingles are winnowed."""
    written, keywords = streams.written, streams.canonical
    shingles = _without_stock_phrases(written, _shingles(written))
    if thin:
        shingles = winnow_grams(shingles, _sentence_numbers(written), _WINDOW)
    sentence, bag = _sentence_numbers(keywords), _sorted_keywords(keywords)
    starts, ends = find_runs(keywords.opens_statement)
    is_long = ends - starts >= _FEWEST_KEYWORDS
    starts, ends = starts[is_long], ends[is_long]

    def whole(symbols: Hashes, k: int) -> Found:
        """Return the runs of exactly k symbols that lie within one sentence."""
        at, hashes = grams(symbols, sentence, k)
        is_whole = segment_ends(sentence)[at] - at >= k
        return at[is_whole], hashes[is_whole]

    # A keyword that is added or dropped changes only the runs of the sorted ones that hold it.
    return [
        (View.RENAMED, written, shingles),
        (View.CHAIN, keywords, _without_stock_phrases(keywords, whole(keywords.text, 2))),
        (View.FORM, keywords, whole(bag, 2)),
        (View.SENTENCES, keywords, (starts, KarpRabin(bag).of(starts, ends))),
        (View.SENTENCES, written, _whole_units(written)),
        (View.VERBATIM, keywords, one_per_token(keywords)),
        (View.PASSAGE, keywords, whole(bag, 3)),
        (View.WORDS, streams.words, one_per_token(streams.words)),
    ]


def is_quoted(places: Ints, documents: Sequence[Document]) -> Mask:
    """Return whether each place in some prose is within quotation marks or a block quotation.

    Two students who quote the same passage have copied nothing from each other. But in a document
    of which over a third is quoted, nothing counts as quoted.
    """
    edges = []
    for file, document in enumerate(documents):
        spans = [quoted.span() for quoted in _QUOTED.finditer(document.text)]
        if sum(end - start for start, end in spans) <= _MOST_QUOTED * len(document.text):
            edges += [file << 32 | edge for span in spans for edge in span]
    inside: Mask = np.searchsorted(edges, places, "right") % 2 == 1
    return inside
