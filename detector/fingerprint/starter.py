"""Recognise given code, so that it counts neither for nor against anyone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

import numpy as np

from detector.fingerprint import fingerprint
from detector.fingerprint.grams import grams, hash_statements, shapes
from detector.parse.tokens import Streams, Tokens
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    distinct,
    find_runs,
    find_sorted,
    mark_among,
    mark_changes,
    mark_covered,
)
from detector.support.hashing import combine, segment_ends

_LONG_RUN = 24  # tokens that are starter code even under other names
_LONG_STATEMENT = 8  # tokens that are starter code wherever they are moved


def _no_hashes() -> Hashes:
    """Return an empty array of hashes."""
    return np.zeros(0, np.uint64)


@dataclass(frozen=True, eq=False)
class Starter:
    """Sorted hashes of the given code."""

    runs: Hashes = field(default_factory=_no_hashes)
    statements: Hashes = field(default_factory=_no_hashes)
    fingerprints: Hashes = field(default_factory=_no_hashes)

    def __bool__(self) -> bool:
        """Return whether there is any given code."""
        return bool(len(self.statements) or len(self.fingerprints))

    @cached_property
    def digest(self) -> str:
        """Return a short hash that tells this starter from any other."""
        return sha256(
            np.concatenate([self.runs, self.statements, self.fingerprints]).data
        ).hexdigest()[:12]

    @staticmethod
    def joined(parts: Iterable["Starter"]) -> "Starter":
        """Return one starter that holds the given code of all the parts."""
        starters = {Starter(), *parts}
        return Starter(
            runs=distinct(np.concatenate([one.runs for one in starters])),
            statements=distinct(np.concatenate([one.statements for one in starters])),
            fingerprints=distinct(np.concatenate([one.fingerprints for one in starters])),
        )


def _long_runs(written: Tokens) -> tuple[Ints, Hashes]:
    """Return where each long run of tokens begins, and a hash of it that renaming leaves alone."""
    symbols = shapes(written, literals=True)
    at, hashes = grams(symbols, written.segment, _LONG_RUN, written.previous_use)
    whole = segment_ends(written.segment)[at] - at >= _LONG_RUN
    return at[whole], hashes[whole]


def _statement_keys(written: Tokens) -> tuple[Ints, Ints, Hashes]:
    """Return each statement's first token, its end, and the hash by which a starter knows it.

    The hash of a short statement in a function includes that function's heading, so that `i++` is
    starter code only in the function where it was given.
    """
    starts, ends, hashes = hash_statements(written)
    first, last = find_runs(mark_changes(written.segment[starts]))
    heading = np.repeat(hashes[first], last - first)
    heading[(written.function[starts] == 0) | (ends - starts >= _LONG_STATEMENT)] = 0
    return starts, ends, combine(hashes, heading)


def learn_starter_code(streams: Streams, *, neutral: bool) -> Starter:
    """Return the hashes by which the code in these streams is recognised as starter code."""
    return Starter(
        distinct(_long_runs(streams.written)[1]),
        distinct(_statement_keys(streams.written)[2]),
        distinct(fingerprint(streams, winnowed=False, neutral=neutral).hashes),
    )


def find_starter_tokens(written: Tokens, starter: Starter) -> Mask:
    """Return by written token whether it is starter code.

    It is if its statement is one of the starter's, or if it lies in a long run of tokens that the
    starter has, even under other names.
    """
    if not len(starter.statements):
        return np.zeros(len(written), bool)
    at, hashes = _long_runs(written)
    at = at[mark_among(starter.runs, hashes)]
    in_long_run = mark_covered(at, at + _LONG_RUN, len(written))
    starts, ends, hashes = _statement_keys(written)
    known = mark_among(starter.statements, hashes)
    return in_long_run | mark_covered(starts[known], ends[known], len(written))


def own_work(streams: Streams, is_given: Mask) -> Streams:
    """Return the streams without the tokens that `is_given` marks among the written ones."""
    if not is_given.any():
        return streams
    places = streams.written.place[is_given]
    return streams.changed(lambda tokens: tokens[~find_sorted(places, tokens.place)[1]])
