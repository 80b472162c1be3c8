"""The views of a program."""

import numpy as np

from detector.fingerprint.grams import grams, hash_statements, shapes, winnow_grams, with_block_ends
from detector.fingerprint.views import Found, View, ViewPrints, one_per_token
from detector.parse.tokens import Kind, Streams, Tokens, spelt
from detector.support.arrays import (
    Hashes,
    Ints,
    find_runs,
    group_hashes,
    mark_changes,
    totals_before,
)
from detector.support.hashing import KarpRabin, combine, segment_ends

GRAM = 10  # tokens: about a statement
WINDOW = 4  # k-grams in a row, of which winnowing keeps one
FORM_GRAM = 6  # canonical tokens say about twice as much as written ones
FORM_WINDOW = 2
VERBATIM_GRAM = 3  # a name with its neighbours
PASSAGE_GRAM = 24  # several statements, which are seldom shared by chance
_CHAIN_REACH = 2  # tokens on each side of a name: an operator and its other operand
_SHORTEST_COMMENT = 10  # characters; anyone writes `// end if`
_LEAST_VARIETY = 0.125  # of a passage's runs of three tokens, the share that are new


def _use_chains(tokens: Tokens, symbols: Hashes) -> Found:
    """Return the index and a hash of each use of a name that follows another in its segment.

    The hash covers the `symbols`, one for each token, around both this use and the previous one.
    """
    starts, ends = find_runs(mark_changes(tokens.segment))
    previous = tokens.previous_use
    at = np.flatnonzero(previous >= 0)
    at = at[tokens.segment[at] == tokens.segment[previous[at]]]
    hasher, segment = KarpRabin(symbols), tokens.segment[at] - 1
    first, last = starts[segment], ends[segment]

    def around(uses: Ints) -> Hashes:
        """Return a hash of the few tokens around each use."""
        return hasher.of(
            np.maximum(uses - _CHAIN_REACH, first), np.minimum(uses + _CHAIN_REACH + 1, last)
        )

    return at, combine(around(at), around(previous[at]))


def _without_repetitive(found: Found, tokens: Tokens, symbols: Hashes) -> Found:
    """Return the passages without those that only repeat themselves, as 81 sudoku cells do."""
    places, ends = np.arange(len(symbols)), segment_ends(tokens.segment)
    triples = KarpRabin(symbols).of(places, np.minimum(places + 3, ends))
    order, first = group_hashes(combine(triples, ends))
    is_new = np.empty(len(symbols), bool)
    is_new[order] = first | (np.diff(order, prepend=0) > PASSAGE_GRAM)
    (at, hashes), new_before = found, totals_before(is_new)
    lengths = np.minimum(PASSAGE_GRAM, ends[at] - at)
    kept = new_before[at + lengths] - new_before[at] >= _LEAST_VARIETY * lengths
    return at[kept], hashes[kept]


def fingerprint_code(streams: Streams, *, thin: bool) -> list[ViewPrints]:
    """Return the fingerprints of code in each view. With `thin`, k-grams are winnowed."""
    written, canonical = streams.written, streams.form
    unbraced = written[~spelt(written.text, "{ }") & written.reachable]
    literals = written[written.kind >= Kind.NUMBER]
    remarks = streams.comments[streams.comments.end - streams.comments.start >= _SHORTEST_COMMENT]
    renamed = with_block_ends(written, shapes(written, literals=True))
    form = shapes(canonical, literals=False)
    dead_starts, _, dead_hashes = hash_statements(streams.dead)

    def k_grams(
        tokens: Tokens, symbols: Hashes, k: int, window: int, *, rename: bool = True
    ) -> Found:
        """Return where each run of k symbols begins and its hash, winnowed by `window` if `thin`.

        With `rename`, the hash also depends on which of the run's names are the same name.
        """
        found = grams(symbols, tokens.segment, k, tokens.previous_use if rename else None)
        return winnow_grams(found, tokens.segment, window) if thin else found

    def in_use(found: Found) -> Found:
        """Return the canonical fingerprints without those in functions that nothing calls."""
        used = canonical.reachable[found[0]]
        return found[0][used], found[1][used]

    return [
        (View.RENAMED, written, k_grams(written, renamed, GRAM, WINDOW)),
        (View.CHAIN, unbraced, _use_chains(unbraced, shapes(unbraced, literals=True))),
        (View.FORM, canonical, in_use(k_grams(canonical, form, FORM_GRAM, FORM_WINDOW))),
        (
            View.VERBATIM,
            written,
            k_grams(written, written.text, VERBATIM_GRAM, WINDOW, rename=False),
        ),
        (
            View.PASSAGE,
            canonical,
            _without_repetitive(k_grams(canonical, form, PASSAGE_GRAM, WINDOW), canonical, form),
        ),
        (View.COMMENTS, remarks, one_per_token(remarks)),
        (View.QUIRKS, streams.dead, (dead_starts, dead_hashes)),
        (View.QUIRKS, literals, one_per_token(literals)),
        (View.QUIRKS, streams.comments, one_per_token(streams.comments)),
        (View.WORDS, streams.words, one_per_token(streams.words)),
    ]
