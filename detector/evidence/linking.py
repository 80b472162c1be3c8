"""Decide which statements stand for each other: sure runs first, and then their neighbours."""

from collections.abc import Iterator
from itertools import compress, groupby

import numpy as np

from detector.evidence import seeds
from detector.evidence.likeness import Names, most_alike
from detector.evidence.pairing import Link, sentence_link, statement_link
from detector.evidence.seeds import Seed
from detector.evidence.sides import Side
from detector.evidence.statements import Statements
from detector.evidence.table import CODE_RUN, PROSE_RUN

# The least weights of runs, by round. Sure runs grow before shorter ones are taken.
_ROUNDS = 60, 16, seeds.LEAST_WEIGHT
# Runs this heavy with the very same names go first. Where a work repeats a block for x1, x2 and x3,
# a longer run of the same shape may be one block out of step.
_VERBATIM = 30


def _with_temporary(own: Statements, free: bytearray, statement: int) -> range:
    """Take `t = a + b` along with `return t`, whose canonical form has the value in it."""
    before = statement - 1
    is_idle = before >= 0 and free[before] and not own.form[before]
    if is_idle and own.scope[before] == own.scope[statement]:
        inlined = set(own.names(statement, statement + 1)) - set(own.form_names(statement))
        if inlined.intersection(own.names(before, statement)[:1]):
            free[before] = 0
            return range(before, statement + 1)
    return range(statement, statement + 1)


class _Linker:
    def __init__(self, a: Side, b: Side) -> None:
        self._sides = a, b
        self._a, self._b = a.statements, b.statements
        self._a_free, self._b_free = (bytearray(b"\1" * len(own)) for own in (self._a, self._b))
        self._partners = [-1] * (len(self._a) + 1)  # by statement of side a, and one to spare
        self._names = Names(self._a, self._b)
        self._scopes: dict[int, int] = {}  # the function of side b that each of side a's is in
        self._edges: list[tuple[int, int]] = []  # linked statements, and the way to look from each
        self._links: list[Link] = []

    def _rewritten(self, s: int, t: int) -> Link:
        a, b, here, there = self._a, self._b, range(s, s + 1), range(t, t + 1)
        if a.is_prose:
            return sentence_link(*self._sides, s, t)
        if a.form[s] and a.form[s] == b.form[t] and a.shape[s] != b.shape[t]:
            here, there = _with_temporary(a, self._a_free, s), _with_temporary(b, self._b_free, t)
        return statement_link(a, b, here, there, self._names.latest)

    def _take(self, s: int, t: int, length: int = 1) -> None:
        """Several at once must have the same shapes, or the same words."""
        a, b, end, shift = self._a, self._b, s + length, t - s
        self._a_free[s:end] = self._b_free[t : t + length] = bytes(length)
        self._partners[s:end] = range(t, t + length)
        self._edges += (s, -1), (end - 1, 1)
        self._scopes.setdefault(a.scope[s], b.scope[t])
        self._names.learn(s, t, length)
        for n in range(s, end + 1):  # those that go token for token make one link together
            if n == end or a.outline[n] != b.outline[n + shift]:
                if n > s:
                    ends = a.starts[s], a.starts[n], b.starts[s + shift], b.starts[n + shift]
                    self._links.append(Link(*ends))
                if n < end:
                    self._links.append(self._rewritten(n, n + shift))
                s = n + 1

    def _open_parts(self, seed: Seed) -> Iterator[list[tuple[int, int]]]:
        """The stretches of a seed that are free, and lie in one piece on each side."""

        def place(pair: tuple[int, int]) -> tuple[int, int] | None:
            s, t = pair
            is_free = self._a_free[s] and self._b_free[t]
            return (self._a.piece_of[s], self._b.piece_of[t]) if is_free else None

        pairs = zip(seed.ours, seed.theirs, strict=True)
        return (list(part) for key, part in groupby(pairs, place) if key)

    def _is_doubtful(self, pair: tuple[int, int]) -> bool:
        """Of `a = 0, b = 0` and `x = 0, y = 0, z = 0`, only their uses tell which is which."""
        (s, t), a, b = pair, self._a, self._b
        return bool(a.is_repeated[s] or b.is_repeated[t]) and a.names(s, s + 1) != b.names(t, t + 1)

    def _sow(self, found: list[Seed], least: int) -> list[Seed]:
        """Take what weighs enough, and return the seeds that may have a free part left."""
        a, b, left = self._a, self._b, []
        for seed in found:
            if self._a_free.find(1, seed.ours[0], seed.ours[-1] + 1) < 0:
                continue
            if self._b_free.find(1, seed.theirs[0], seed.theirs[-1] + 1) < 0:
                continue
            left.append(seed)
            for part in self._open_parts(seed) if seed.weight >= least else ():
                if (weight := seeds.weight_of(a, b, *zip(*part, strict=True))) < least:
                    continue
                # A short run is likely chance, unless its names go together as they do elsewhere.
                if weight < _ROUNDS[1] and not all(self._names.agree(*pair) for pair in part):
                    continue
                if not seed.is_shaped:
                    # Those of the same shape go first, since they tell the names best.
                    for s, t in sorted(part, key=lambda p: a.shape[p[0]] != b.shape[p[1]]):
                        self._take(s, t)
                    continue
                for is_doubtful, group in groupby(part, self._is_doubtful):
                    if not is_doubtful:
                        pairs = list(group)
                        self._take(*pairs[0], len(pairs))
        return left

    def _grow(self) -> None:
        while self._edges:
            s, step = edge = self._edges.pop()
            t = self._partners[s]
            if self._partners[s + step] == t + step:  # the next one looks further
                continue
            ours = self._a.neighbours(s, step, self._a_free)
            if not (ours and (theirs := self._b.neighbours(t, step, self._b_free))):
                continue
            self._names.learn(s, t)  # another function may use the same names otherwise
            if best := most_alike(self._a, self._b, ours, theirs, self._names):
                self._edges.append(edge)
                self._take(*best)

    def _take_moved(self) -> None:
        """The same statement far away in the same function, as `i++` is in a rewritten loop."""
        a, b, scopes = self._a, self._b, set(self._scopes.values())
        waiting: dict[object, list[int]] = {}
        for t in compress(range(len(b)), self._b_free):
            if b.scope[t] in scopes:
                waiting.setdefault((b.scope[t], *b.bags(t)), []).append(t)
        for s in compress(range(len(a)), self._a_free if waiting else b""):
            if a.scope[s] not in self._scopes:
                continue
            terms, rest = a.bags(s)
            twins = waiting.get((self._scopes[a.scope[s]], self._names.theirs(terms), rest), ())
            if terms and (free := [t for t in twins if self._b_free[t]]):
                expected = self._partners[self._a_free.rfind(0, 0, s)]
                self._take(s, min((abs(t - expected), t) for t in free)[1])

    def _link_prose(self) -> None:
        self._sow(sorted(seeds.statement_runs(*self._sides, "wording")), PROSE_RUN)
        for s, t in seeds.alike_sentences(*self._sides):
            if self._a_free[s] and self._b_free[t]:
                self._take(s, t)
        self._grow()

    def _link_code(self) -> None:
        self._sow(sorted(seeds.statement_runs(*self._sides, "wording", _VERBATIM)), _VERBATIM)
        if not (any(self._a_free) and any(self._b_free)):
            return
        found = self._sow(sorted(seeds.statement_runs(*self._sides, "shape")), _ROUNDS[0])
        if any(self._a_free) and any(self._b_free):
            found = sorted([*found, *seeds.statement_runs(*self._sides, "form")])
        for least in _ROUNDS:
            found = self._sow(found, least)
            self._grow()
        self._take_moved()

    def links(self) -> list[Link]:
        (self._link_prose if self._a.is_prose else self._link_code)()
        taken = np.array([link[:4] for link in self._links], np.int64).reshape(-1, 4).T
        for i, j, length in seeds.token_runs(self._a, self._b, taken):
            if length >= (PROSE_RUN if self._a.is_prose else CODE_RUN):
                self._links.append(Link(i, i + length, j, j + length))
        return self._links


def links_of(a: Side, b: Side) -> list[Link]:
    """No two overlap on either side."""
    return _Linker(a, b).links()
