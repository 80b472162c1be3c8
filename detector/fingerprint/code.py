"""The views of a program."""

import numpy as np

from detector.fingerprint.grams import grams, shapes, statements, winnowed, with_blocks
from detector.fingerprint.views import Found, View, ViewPrints, each
from detector.parse.stream import Kind, Streams, Tokens, spelt
from detector.support.arrays import Hashes, Ints, changes, grouped, runs, totals_before
from detector.support.hashing import KarpRabin, combine, segment_ends

GRAM = 10
WINDOW = 4
FORM_GRAM = 6  # canonical tokens say about twice as much as written ones
FORM_WINDOW = 2
VERBATIM_GRAM = 3
PASSAGE_GRAM = 24
_CHAIN_REACH = 2
_SHORTEST_COMMENT = 10  # characters; anyone writes `// end if`
_LEAST_VARIETY = 0.125  # of a passage's runs of three tokens, the share that are new


def _chains(tokens: Tokens, symbols: Hashes) -> Found:
    """The surroundings of each use of a name, with those of its previous use."""
    starts, ends = runs(changes(tokens.segment))
    previous = tokens.previous_use
    at = np.flatnonzero(previous >= 0)
    at = at[tokens.segment[at] == tokens.segment[previous[at]]]
    hasher, segment = KarpRabin(symbols), tokens.segment[at] - 1
    first, last = starts[segment], ends[segment]

    def around(uses: Ints) -> Hashes:
        return hasher.of(
            np.maximum(uses - _CHAIN_REACH, first), np.minimum(uses + _CHAIN_REACH + 1, last)
        )

    return at, combine(around(at), around(previous[at]))


def _varied(found: Found, tokens: Tokens, symbols: Hashes) -> Found:
    """Without the passages that only repeat themselves, as 81 sudoku cells spelled out do."""
    places, ends = np.arange(len(symbols)), segment_ends(tokens.segment)
    triples = KarpRabin(symbols).of(places, np.minimum(places + 3, ends))
    order, first = grouped(combine(triples, ends))
    is_new = np.empty(len(symbols), bool)
    is_new[order] = first | (np.diff(order, prepend=0) > PASSAGE_GRAM)
    (at, hashes), new_before = found, totals_before(is_new)
    lengths = np.minimum(PASSAGE_GRAM, ends[at] - at)
    kept = new_before[at + lengths] - new_before[at] >= _LEAST_VARIETY * lengths
    return at[kept], hashes[kept]


def code_views(streams: Streams, *, thin: bool) -> list[ViewPrints]:
    written, canonical = streams.written, streams.form
    unbraced = written[~spelt(written.text, "{ }") & written.reachable]
    literals = written[written.kind >= Kind.NUMBER]
    remarks = streams.comments[streams.comments.end - streams.comments.start >= _SHORTEST_COMMENT]
    renamed = with_blocks(written, shapes(written, literals=True))
    form = shapes(canonical, literals=False)
    dead_starts, _, dead_hashes = statements(streams.dead)

    def k_grams(
        tokens: Tokens, symbols: Hashes, k: int, window: int, *, rename: bool = True
    ) -> Found:
        found = grams(symbols, tokens.segment, k, tokens.previous_use if rename else None)
        return winnowed(found, tokens.segment, window) if thin else found

    def in_use(found: Found) -> Found:
        used = canonical.reachable[found[0]]
        return found[0][used], found[1][used]

    return [
        (View.RENAMED, written, k_grams(written, renamed, GRAM, WINDOW)),
        (View.CHAIN, unbraced, _chains(unbraced, shapes(unbraced, literals=True))),
        (View.FORM, canonical, in_use(k_grams(canonical, form, FORM_GRAM, FORM_WINDOW))),
        (
            View.VERBATIM,
            written,
            k_grams(written, written.text, VERBATIM_GRAM, WINDOW, rename=False),
        ),
        (
            View.PASSAGE,
            canonical,
            _varied(k_grams(canonical, form, PASSAGE_GRAM, WINDOW), canonical, form),
        ),
        (View.COMMENTS, remarks, each(remarks)),
        (View.QUIRKS, streams.dead, (dead_starts, dead_hashes)),
        (View.QUIRKS, literals, each(literals)),
        (View.QUIRKS, streams.comments, each(streams.comments)),
        (View.WORDS, streams.words, each(streams.words)),
    ]
