"""One side's statements, in the forms that linking them with another's reads."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from detector.evidence.statement_table import StatementTable
from detector.support.arrays import Hashes, Ints, mark_changes
from detector.support.hashing import hashes_of

_ARITHMETIC = frozenset(hashes_of(["+", "-", "*", "/", "%", "//"]).tolist())
_ASSIGNMENT = frozenset(hashes_of(["="]).tolist())


class Statements:
    """One side's part of a StatementTable, whose fields say what these are.

    What is read item by item is in lists and memory views, which are faster than arrays.
    """

    def __init__(self, table: StatementTable, tokens: slice, files: Ints) -> None:
        """Take a work's `tokens` from the table. `files` has the number of each one's file."""
        # By statement.
        own = slice(*table.starts.searchsorted((tokens.start, tokens.stop)))
        self.bounds = np.append(table.starts[own], tokens.stop) - tokens.start
        self.starts: list[int] = self.bounds.tolist()  # and then the number of tokens
        self.wording: list[int] = table.wording[own].tolist()
        self.outline: list[int] = table.outline[own].tolist()
        self.shape: list[int] = table.shape[own].tolist()
        self.form: list[int] = table.form[own].tolist()
        self.weight: list[int] = table.weight[own].tolist()
        self._neighbours_before: list[int] = table.neighbours_before[own].tolist()
        self._neighbours_after: list[int] = table.neighbours_after[own].tolist()
        first_tokens = table.starts[own]
        pieces = table.piece[first_tokens]
        self.piece_of: list[int] = pieces.tolist()
        self.function_of: list[int] = table.tokens.function[first_tokens].tolist()
        self.file_of: list[int] = files[self.bounds[:-1]].tolist()
        self.piece_bounds = {*mark_changes(pieces).nonzero()[0].tolist(), len(pieces)}

        # By token.
        self.piece = table.piece[tokens].data
        self.function = table.tokens.function[tokens].data
        self.symbol = table.symbol[tokens].data
        self.text = table.tokens.text[tokens].data
        self.term_array = table.term[tokens]
        self.term = self.term_array.data
        self._operator = table.operator[tokens].data
        self._run = table.run[tokens]
        self.mate = table.mate[tokens]
        self.live_before = table.live_before[tokens.start : tokens.stop + 1].data
        self.is_content = table.is_content[tokens].tobytes()

        names_before = table.names_before[self.bounds + tokens.start]
        self._names: list[int] = table.tokens.text[tokens][table.is_name[tokens]].tolist()
        self._names_before: list[int] = (names_before - names_before[0]).tolist()
        self._form_names = table.form_names.data
        self._form_names_before = table.form_origin.searchsorted(self.bounds + tokens.start).data
        self._contents: dict[int, tuple[frozenset[int], frozenset[int]]] = {}

    def __len__(self) -> int:
        return len(self.shape)

    def tokens(self, statement: int) -> range:
        """Return the numbers of a statement's tokens."""
        return range(self.starts[statement], self.starts[statement + 1])

    def in_file(self, file: int) -> range:
        """Return the numbers of a file's statements."""
        return range(bisect_left(self.file_of, file), bisect_left(self.file_of, file + 1))

    def holding(self, tokens: Ints) -> Ints:
        """Return the statement that holds each of some tokens."""
        statements: Ints = self.bounds.searchsorted(tokens, "right") - 1
        return statements

    def is_whole_piece(self, start: int, end: int) -> bool:
        """Return whether a range of tokens is all of a file, or of a blank in the starter code."""
        first = bisect_left(self.starts, start)
        return first in self.piece_bounds and bisect_left(self.starts, end) in self.piece_bounds

    def free_neighbours(self, statement: int, step: int, is_free: bytearray) -> list[int]:
        """Return the statements near one that `is_free` marks, nearest first.

        They come after it if `step` is 1, and before it if `step` is -1.
        """
        count = (self._neighbours_after if step > 0 else self._neighbours_before)[statement]
        near = range(statement + step, statement + step * (count + 1), step)
        return [n for n in near if is_free[n]]

    def names(self, first: int, end: int) -> list[int]:
        """Return the hashes of the names in a half-open range of statements, as they are used."""
        return self._names[self._names_before[first] : self._names_before[end]]

    def form_names(self, statement: int) -> list[int]:
        """Return the hashes of the names in a statement's canonical form, as they are used."""
        before = self._form_names_before
        return self._form_names[before[statement] : before[statement + 1]].tolist()

    def terms_and_operators(self, statement: int) -> tuple[frozenset[int], frozenset[int]]:
        """Return the set of a statement's names and literals, and the set of its operators.

        `i++`, `i += 1` and `i = i + 1` have the same.
        """
        if statement not in self._contents:
            tokens = slice(self.starts[statement], self.starts[statement + 1])
            operators = frozenset(filter(None, self._operator[tokens]))
            if not operators.isdisjoint(_ARITHMETIC):
                operators -= _ASSIGNMENT
            self._contents[statement] = frozenset(filter(None, self.term[tokens])), operators
        return self._contents[statement]

    @cached_property
    def sorted_runs(self) -> tuple[Hashes, Ints]:
        """Return the sorted hashes of the side's runs of tokens, and where each run begins."""
        at = self._run.nonzero()[0]
        at = at[self._run[at].argsort(kind="stable")]  # or ties would depend on the processor
        return self._run[at], at
