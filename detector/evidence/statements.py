"""One side's statements, in the forms that linking them with another's reads."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from detector.evidence.table import StatementTable
from detector.support.arrays import Hashes, Ints, changes, packed
from detector.support.hashing import hashes_of

_ARITHMETIC = frozenset(hashes_of(["+", "-", "*", "/", "%", "//"]).tolist())
_ASSIGNMENT = frozenset(hashes_of(["="]).tolist())


class Statements:
    """One side's part of the table. What is read item by item is in lists, which are faster."""

    def __init__(self, table: StatementTable, own: slice) -> None:
        numbers = slice(*table.starts.searchsorted((own.start, own.stop)))
        self.is_prose = table.is_prose
        self.bounds = np.append(table.starts[numbers], own.stop) - own.start
        self.starts: list[int] = self.bounds.tolist()  # and then the number of tokens
        self.wording: list[int] = table.wording[numbers].tolist()
        self.outline: list[int] = table.outline[numbers].tolist()
        self.shape: list[int] = table.shape[numbers].tolist()
        self.form: list[int] = table.form[numbers].tolist()
        self.weight: list[int] = table.weight[numbers].tolist()
        self.is_repeated = table.is_repeated[numbers].tobytes()
        self._before, self._after = (reach[numbers].tolist() for reach in table.reach)

        piece, function = table.piece[own], table.tokens.function[own]
        self.piece, self.function, self.symbol = piece.data, function.data, table.symbol[own].data
        self.run, self.mate = table.run[own], table.mate[own]
        self.live_before = table.live_before[own.start : own.stop + 1].data
        self.terms, self._gist = table.term[own], table.gist[own].data
        self.text, self.term = table.tokens.text[own].data, self.terms.data
        self.content = table.is_content[own].tobytes()
        firsts = self.bounds[:-1]
        self.piece_of: list[int] = piece[firsts].tolist()
        self.piece_bounds = {*changes(piece[firsts]).nonzero()[0].tolist(), len(firsts)}
        self.scope: list[int] = packed(piece[firsts], function[firsts]).tolist()

        names_before = table.names_before[self.bounds + own.start]
        self._names: list[int] = table.tokens.text[own][table.is_name[own]].tolist()
        self._names_before: list[int] = (names_before - names_before[0]).tolist()
        self._form_names = table.form_names.data
        self._form_names_before = table.form_origin.searchsorted(self.bounds + own.start).data
        self._bags: dict[int, tuple[frozenset[int], frozenset[int]]] = {}

    def __len__(self) -> int:
        return len(self.shape)

    def tokens(self, statement: int) -> range:
        return range(self.starts[statement], self.starts[statement + 1])

    def is_whole(self, start: int, end: int) -> bool:
        """Whether those tokens are all of a file, or of a blank in the starter code."""
        first = bisect_left(self.starts, start)
        return first in self.piece_bounds and bisect_left(self.starts, end) in self.piece_bounds

    def neighbours(self, statement: int, step: int, free: bytearray) -> list[int]:
        """The free ones in that direction, nearest first."""
        count = (self._after if step > 0 else self._before)[statement]
        return [n for n in range(statement + step, statement + step * (count + 1), step) if free[n]]

    def names(self, first: int, end: int) -> list[int]:
        return self._names[self._names_before[first] : self._names_before[end]]

    def form_names(self, statement: int) -> list[int]:
        before = self._form_names_before
        return self._form_names[before[statement] : before[statement + 1]].tolist()

    def bags(self, statement: int) -> tuple[frozenset[int], frozenset[int]]:
        """Its terms, and the gist of the rest. `i++`, `i += 1` and `i = i + 1` have the same."""
        if statement not in self._bags:
            tokens = slice(self.starts[statement], self.starts[statement + 1])
            rest = frozenset(filter(None, self._gist[tokens]))
            rest = rest if rest.isdisjoint(_ARITHMETIC) else rest - _ASSIGNMENT
            self._bags[statement] = frozenset(filter(None, self.term[tokens])), rest
        return self._bags[statement]

    @cached_property
    def sorted_runs(self) -> tuple[Hashes, Ints]:
        at = self.run.nonzero()[0]
        at = at[self.run[at].argsort()]
        return self.run[at], at
