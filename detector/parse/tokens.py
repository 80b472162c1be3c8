"""Tokens as parallel arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    group_hashes,
    mark_changes,
    next_true,
    pack_columns,
    totals_before,
)
from detector.support.hashing import combine, hash_of


class Kind(IntEnum):
    """What sort of token something is."""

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
        """Return the tokens that a mask, some indices or a slice selects."""
        if isinstance(which, slice):
            return Tokens(*[column[which] for column in self._columns()])
        at = np.flatnonzero(which) if which.dtype == np.bool_ else np.asarray(which, np.intp)
        return Tokens(*[column.take(at) for column in self._columns()])

    def _columns(self) -> list[NDArray[Any]]:
        """Return the parallel arrays, in the order of the fields."""
        return [getattr(self, name) for name in self.__dataclass_fields__]

    @staticmethod
    def joined(parts: Sequence["Tokens"]) -> "Tokens":
        """Return the tokens of all the parts together, in order of file and position."""
        if len(parts) == 1:
            return parts[0]
        columns = zip(*(part._columns() for part in (NO_TOKENS, *parts)), strict=True)
        whole = Tokens(*map(np.concatenate, columns))
        return whole[np.argsort(whole.place, kind="stable")]

    @cached_property
    def place(self) -> Ints:
        """Return by token its file and position as one rising number, which links two streams."""
        return pack_columns(self.file, self.start)

    @cached_property
    def segment(self) -> Ints:
        """Return by token a number that changes with each file and function.

        No k-gram crosses such a change, so the order of files and functions is free.
        """
        return totals_before(mark_changes(self.file) | mark_changes(self.function))[1:]

    @cached_property
    def opens_statement(self) -> Mask:
        """Return by token whether it is the first of its statement."""
        return mark_changes(self.statement) | mark_changes(self.file)

    def precedes(self, spellings: str) -> Mask:
        """Return by token whether the next in its file is one of the space-separated spellings."""
        return np.roll(spelt(self.text, spellings) & ~mark_changes(self.file), -1)

    @cached_property
    def previous_use(self) -> Ints:
        """Return by token the index of the previous use of that name in its file; -1 if none."""
        names = np.flatnonzero(self.kind == Kind.NAME)
        order, first = group_hashes(combine(self.text[names], self.file[names]))
        names = names[order]
        previous = np.full(len(self), -1)
        again = np.flatnonzero(~first)
        previous[names[again]] = names[again - 1]
        return previous


def spelt(text: Hashes, spellings: str) -> Mask:
    """Return which of the tokens' hashes are those of one of the space-separated spellings."""
    found = np.zeros(len(text), bool)
    for spelling in spellings.split():
        found |= text == hash_of(spelling)
    return found


def find_function_names(tokens: Tokens, starts: Ints, ends: Ints) -> Ints:
    """Return the token that names the function in each range of tokens; -1 if it has no name.

    That is the heading's first name before a bracket, unless it is an annotation, as in `@Test(`.
    Failing that it is the first name, as in `f = x => x`. This needs no tree, so it serves every
    language.
    """
    is_name = tokens.kind == Kind.NAME
    is_annotation = np.roll(spelt(tokens.text, "@"), 1) & ~mark_changes(tokens.file)
    before_bracket = next_true(is_name & tokens.precedes("(") & ~is_annotation, starts)
    heading_end = np.minimum(ends, next_true(spelt(tokens.text, "{ =>"), starts + 1))
    name = np.where(before_bracket < heading_end, before_bracket, next_true(is_name, starts))
    return np.where(name < ends, name, -1)


_NONE = np.zeros(0, np.int32)
NO_TOKENS = Tokens(
    kind=np.zeros(0, np.uint8),
    text=np.zeros(0, np.uint64),
    file=_NONE,
    start=_NONE,
    end=_NONE,
    statement=_NONE,
    function=_NONE,
    depth=_NONE,
    reachable=np.zeros(0, bool),
    moved=_NONE,
)


@dataclass(frozen=True)
class Streams:
    """All the tokens of a batch of files, in each of the forms that are compared."""

    written: Tokens  # as the author wrote them, without comments
    canonical: Tokens  # with equivalent forms made equal and dead code gone
    comments: Tokens
    words: Tokens  # in comments and strings
    dead: Tokens  # the written statements that certainly have no effect
    is_prose: bool = False
    defined: Tokens = NO_TOKENS  # the written names at which the work defines something

    @cached_property
    def form(self) -> Tokens:
        """Return the canonical tokens in canonical order, each shifted by its `moved`.

        That swaps the branches of a negated test, and sorts lists in SQL, style sheets and markup.
        """
        tokens = self.canonical
        if not tokens.moved.any():
            return tokens
        return tokens[np.argsort(tokens.place + tokens.moved, kind="stable")]

    def changed(self, change: Callable[[Tokens], Tokens]) -> "Streams":
        """Return the streams with `change` applied to each one's tokens."""
        changed: dict[str, Any] = {name: change(getattr(self, name)) for name in _STREAMS}
        return replace(self, **changed)

    @staticmethod
    def joined(parts: Sequence["Streams"]) -> "Streams":
        """Return several sets of streams as one. They must be all code or all prose."""
        joined = {name: Tokens.joined([getattr(p, name) for p in parts]) for name in _STREAMS}
        return Streams(**joined, is_prose=any(part.is_prose for part in parts))


_STREAMS = ("written", "canonical", "comments", "words", "dead", "defined")
