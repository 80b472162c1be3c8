"""Tokens as parallel arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detector.support.arrays import Hashes, Ints, Mask, changes, grouped, packed, totals_before
from detector.support.hashing import combine, hash_of


class Kind(IntEnum):
    SYMBOL = 0  # operators and punctuation
    KEYWORD = 1
    NAME = 2
    NUMBER = 3
    STRING = 4
    COMMENT = 5


@dataclass(frozen=True)
class Tokens:
    """The tokens of one or more files, in order of file and position."""

    kind: NDArray[np.uint8]
    text: Hashes
    file: Ints
    start: Ints  # characters of the file's Document
    end: Ints
    statement: Ints  # a number that changes with every statement
    function: Ints  # a number for each outermost function of a file; 0 outside any
    depth: Ints  # how many branches and loops enclose it
    reachable: Mask  # not in a function that the rest of the program never calls
    moved: Ints  # by how many characters `Streams.form` moves it

    def __len__(self) -> int:
        return len(self.kind)

    def __getitem__(self, which: Mask | Ints | slice) -> "Tokens":
        if isinstance(which, slice):
            return Tokens(*[column[which] for column in self._columns()])
        at = np.flatnonzero(which) if which.dtype == np.bool_ else np.asarray(which, np.intp)
        return Tokens(*[column.take(at) for column in self._columns()])

    def _columns(self) -> list[NDArray[Any]]:
        return [getattr(self, name) for name in self.__dataclass_fields__]

    @staticmethod
    def joined(parts: Sequence["Tokens"]) -> "Tokens":
        if len(parts) == 1:
            return parts[0]
        columns = zip(*(part._columns() for part in (NO_TOKENS, *parts)), strict=True)
        whole = Tokens(*map(np.concatenate, columns))
        return whole[np.argsort(whole.place, kind="stable")]

    @cached_property
    def place(self) -> Ints:
        """File and position as one rising number, which links one stream's tokens to another's."""
        return packed(self.file, self.start)

    @cached_property
    def segment(self) -> Ints:
        """Changes with each file and function. No k-gram crosses it, so their order is free."""
        return totals_before(changes(self.file) | changes(self.function))[1:]

    @cached_property
    def opens_statement(self) -> Mask:
        return changes(self.statement) | changes(self.file)

    def precedes(self, spellings: str) -> Mask:
        """Which tokens have one of those next, in the same file."""
        return np.roll(spelt(self.text, spellings) & ~changes(self.file), -1)

    @cached_property
    def previous_use(self) -> Ints:
        """For a name, the token where its file last had it; else -1."""
        names = np.flatnonzero(self.kind == Kind.NAME)
        order, first = grouped(combine(self.text[names], self.file[names]))
        names = names[order]
        previous = np.full(len(self), -1)
        again = np.flatnonzero(~first)
        previous[names[again]] = names[again - 1]
        return previous


def spelt(text: Hashes, spellings: str) -> Mask:
    """Which tokens are one of the space-separated spellings."""
    found = np.zeros(len(text), bool)
    for spelling in spellings.split():
        found |= text == hash_of(spelling)
    return found


_NONE = np.zeros(0, np.int32)
_NO_PLACES = _NONE, _NONE, _NONE, _NONE, _NONE, _NONE
NO_TOKENS = Tokens(np.zeros(0, np.uint8), np.zeros(0, np.uint64), *_NO_PLACES, _NONE > 0, _NONE)


@dataclass(frozen=True)
class Streams:
    written: Tokens  # as the author wrote them, without comments
    canonical: Tokens  # with equivalent forms made equal and dead code gone
    comments: Tokens
    words: Tokens  # in comments and strings
    dead: Tokens  # the written statements that certainly have no effect
    is_prose: bool = False
    defined: Tokens = NO_TOKENS  # the written names at which the work defines something

    @cached_property
    def form(self) -> Tokens:
        """The canonical tokens, out of the source's order where a negated test swaps branches."""
        tokens = self.canonical
        if not tokens.moved.any():
            return tokens
        return tokens[np.argsort(tokens.place + tokens.moved, kind="stable")]

    def changed(self, change: Callable[[Tokens], Tokens]) -> "Streams":
        changed: dict[str, Any] = {name: change(getattr(self, name)) for name in _STREAMS}
        return replace(self, **changed)

    @staticmethod
    def joined(parts: Sequence["Streams"]) -> "Streams":
        """A batch is all code or all prose."""
        joined = {name: Tokens.joined([getattr(p, name) for p in parts]) for name in _STREAMS}
        return Streams(**joined, is_prose=any(part.is_prose for part in parts))


_STREAMS = ("written", "canonical", "comments", "words", "dead", "defined")
