"""Recognise given code, so that it counts neither for nor against anyone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

import numpy as np

from detector.fingerprint import fingerprint
from detector.fingerprint.grams import grams, shapes, statements
from detector.parse.stream import Streams, Tokens
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    among,
    changes,
    covered,
    distinct,
    find,
    runs,
)
from detector.support.hashing import combine, segment_ends

_LONG_RUN = 24  # tokens that are starter code even under other names
_LONG_STATEMENT = 8  # tokens that are starter code wherever they are moved


def _nothing() -> Hashes:
    return np.zeros(0, np.uint64)


@dataclass(frozen=True, eq=False)
class Starter:
    """Sorted hashes of the given code."""

    runs: Hashes = field(default_factory=_nothing)
    statements: Hashes = field(default_factory=_nothing)
    fingerprints: Hashes = field(default_factory=_nothing)

    def __bool__(self) -> bool:
        return bool(len(self.statements) or len(self.fingerprints))

    @cached_property
    def digest(self) -> str:
        return sha256(
            np.concatenate([self.runs, self.statements, self.fingerprints]).data
        ).hexdigest()[:12]

    @staticmethod
    def joined(parts: Iterable["Starter"]) -> "Starter":
        columns = zip(
            *((p.runs, p.statements, p.fingerprints) for p in {Starter(), *parts}), strict=True
        )
        return Starter(*(distinct(np.concatenate(column)) for column in columns))


def _long_runs(written: Tokens) -> tuple[Ints, Hashes]:
    symbols = shapes(written, literals=True)
    at, hashes = grams(symbols, written.segment, _LONG_RUN, written.previous_use)
    whole = segment_ends(written.segment)[at] - at >= _LONG_RUN
    return at[whole], hashes[whole]


def _statements(written: Tokens) -> tuple[Ints, Ints, Hashes]:
    """A short statement is known by its function too: `i++` is given only where it was given."""
    starts, ends, hashes = statements(written)
    first, last = runs(changes(written.segment[starts]))
    heading = np.repeat(hashes[first], last - first)
    heading[(written.function[starts] == 0) | (ends - starts >= _LONG_STATEMENT)] = 0
    return starts, ends, combine(hashes, heading)


def learn(streams: Streams, *, neutral: bool) -> Starter:
    return Starter(
        distinct(_long_runs(streams.written)[1]),
        distinct(_statements(streams.written)[2]),
        distinct(fingerprint(streams, winnowed=False, neutral=neutral).hashes),
    )


def given(written: Tokens, starter: Starter) -> Mask:
    """Which written tokens are starter code."""
    if not len(starter.statements):
        return np.zeros(len(written), bool)
    at, hashes = _long_runs(written)
    at = at[among(starter.runs, hashes)]
    steps = np.zeros(len(written) + 1, np.int32)
    steps[at] += 1
    steps[at + _LONG_RUN] -= 1
    starts, ends, hashes = _statements(written)
    known = among(starter.statements, hashes)
    return (np.cumsum(steps[:-1]) > 0) | covered(starts[known], ends[known], len(written))


def own_work(streams: Streams, is_given: Mask) -> Streams:
    if not is_given.any():
        return streams
    places = streams.written.place[is_given]
    return streams.changed(lambda tokens: tokens[~find(places, tokens.place)[1]])
