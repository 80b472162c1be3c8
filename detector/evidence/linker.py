"""Decide which statements stand for each other: sure runs first, and then their neighbours."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby

from detector.evidence.links import Link, link_sentences, link_statements
from detector.evidence.seeds import (
    LEAST_WEIGHT,
    Key,
    Seed,
    find_similar_sentences,
    find_statement_runs,
    find_token_runs,
    select_in_like_files,
    weigh_run,
)
from detector.evidence.sides import Side, TwinFiles
from detector.evidence.similarity import NameMap, find_most_similar
from detector.evidence.statement_table import CODE_RUN, PROSE_RUN
from detector.evidence.statements import Statements

# Weights of runs, in tokens without punctuation. Sure runs grow before lighter ones are accepted.
_SURE_WEIGHT = 60
_LIKELY_WEIGHT = 16  # a lighter run is often chance
# Runs this heavy with the very same names go first. Where a work repeats a block for x1, x2 and x3,
# a longer run of the same shape may be one block out of step.
_VERBATIM_WEIGHT = 30


class _Linker(ABC):
    """The links between two sides so far, and the steps that add to them."""

    def __init__(self, a: Side, b: Side) -> None:
        self._a_side, self._b_side = a, b
        self._a, self._b = a.statements, b.statements
        self._a_free = bytearray([True]) * len(self._a)
        self._b_free = bytearray([True]) * len(self._b)
        self._partners = [-1] * (len(self._a) + 1)  # by statement of side a, and one to spare
        self._names = NameMap(self._a, self._b)
        self._edges: list[tuple[int, int]] = []  # linked statements, and the way to look from each
        self.links: list[Link] = []

    @abstractmethod
    def _link_rewritten(self, s: int, t: int) -> Link:
        """Return the link between two statements that do not match token for token."""

    def has_free_statements(self) -> bool:
        """Return whether both sides still have a statement that is not linked."""
        return any(self._a_free) and any(self._b_free)

    def link_if_free(self, s: int, t: int) -> None:
        """Link statement s of side a with statement t of side b, unless either is linked."""
        if self._a_free[s] and self._b_free[t]:
            self._link(s, t)

    def link_twins(self, twins: TwinFiles) -> None:
        """Link each file of side a with its twin, one for one, if they have as many statements."""
        for a_file, b_file in twins.items():
            ours, theirs = self._a.in_file(a_file), self._b.in_file(b_file)
            if len(ours) == len(theirs):  # as they are, unless their starter code differs
                for stretch in self._free_stretches(ours, theirs):
                    s, t = stretch[0]
                    self._link(s, t, len(stretch))

    def find_free_runs(self, by: Key, least_weight: int = LEAST_WEIGHT) -> list[Seed]:
        """Return the runs of statements that are equal in `by`, and not yet all linked.

        A run must have `least_weight` tokens, not counting punctuation. Nothing is linked here.
        """
        if not self.has_free_statements():
            return []
        free = self._a_free, self._b_free
        return find_statement_runs(self._a_side, self._b_side, by, free, least_weight)

    def _link(self, s: int, t: int, length: int = 1) -> None:
        """Link `length` statements from s on with as many from t on, one for one."""
        a, b, end, shift = self._a, self._b, s + length, t - s
        self._a_free[s:end] = self._b_free[t : t + length] = bytes(length)
        self._partners[s:end] = range(t, t + length)
        self._edges += (s, -1), (end - 1, 1)
        self._names.learn(s, t, length)
        first = s  # of the statements that go token for token, which make one link together
        for n in range(s, end + 1):
            if n < end and a.outline[n] == b.outline[n + shift]:
                continue
            if n > first:
                self.links.append(
                    Link(a.starts[first], a.starts[n], b.starts[first + shift], b.starts[n + shift])
                )
            if n < end:
                self.links.append(self._link_rewritten(n, n + shift))
            first = n + 1

    def _free_stretches(
        self, ours: Sequence[int], theirs: Sequence[int]
    ) -> Iterator[list[tuple[int, int]]]:
        """Yield the lists of consecutive pairs from `ours` and `theirs` in which neither is linked.

        A list also ends where either side passes into another file, or blank in the starter code.
        """

        def pieces_if_free(pair: tuple[int, int]) -> tuple[int, int] | None:
            """Return the piece of each of two statements, or None if either is linked."""
            s, t = pair
            is_free = self._a_free[s] and self._b_free[t]
            return (self._a.piece_of[s], self._b.piece_of[t]) if is_free else None

        pairs = zip(ours, theirs, strict=True)
        return (list(stretch) for pieces, stretch in groupby(pairs, pieces_if_free) if pieces)

    def _is_convincing(self, stretch: list[tuple[int, int]], least_weight: int) -> bool:
        """Return whether some pairs of statements weigh `least_weight`, and are unlikely chance.

        Under `_LIKELY_WEIGHT`, their names must also go together as they do in earlier links.
        """
        weight = weigh_run(self._a, self._b, [s for s, _ in stretch], [t for _, t in stretch])
        if weight < least_weight:
            return False
        return weight >= _LIKELY_WEIGHT or all(self._names.is_consistent(s, t) for s, t in stretch)

    def accept_seeds(self, seeds: list[Seed], least_weight: int) -> list[Seed]:
        """Link the seeds' free stretches that weigh enough, best first; return seeds to try again.

        Those are the seeds that had a free statement on each side when their turn came.
        """
        a, b, left = self._a, self._b, []
        for seed in sorted(seeds):
            if self._a_free.find(True, seed.ours[0], seed.ours[-1] + 1) < 0:
                continue
            if self._b_free.find(True, seed.theirs[0], seed.theirs[-1] + 1) < 0:
                continue
            left.append(seed)
            if seed.weight < least_weight:
                continue
            for stretch in self._free_stretches(seed.ours, seed.theirs):
                if not self._is_convincing(stretch, least_weight):
                    continue
                if seed.is_unbroken:
                    s, t = stretch[0]
                    self._link(s, t, len(stretch))
                else:
                    # Those of the same shape go first, since they tell the names best.
                    for s, t in sorted(stretch, key=lambda p: a.shape[p[0]] != b.shape[p[1]]):
                        self._link(s, t)
        return left

    def extend_links(self) -> None:
        """Link the similar statements beside each link, and beside those, until none is left."""
        while self._edges:
            s, step = edge = self._edges.pop()
            t = self._partners[s]
            if self._partners[s + step] == t + step:  # the next one looks further
                continue
            ours = self._a.free_neighbours(s, step, self._a_free)
            if not (ours and (theirs := self._b.free_neighbours(t, step, self._b_free))):
                continue
            self._names.learn(s, t)  # another function may use the same names otherwise
            if best := find_most_similar(self._a, self._b, ours, theirs, self._names):
                self._edges.append(edge)
                self._link(*best)


def _claim_temporary(own: Statements, is_free: bytearray, statement: int) -> range:
    """Return the range of a statement, with the free one before it if that only names its value.

    An example is `t = a + b` before `return t`. The earlier statement is then marked as taken in
    `is_free`.
    """
    alone, before = range(statement, statement + 1), statement - 1
    if before < 0 or not is_free[before] or own.form[before]:
        return alone
    if own.piece_of[before] != own.piece_of[statement]:
        return alone
    if own.function_of[before] != own.function_of[statement]:
        return alone
    inlined = set(own.names(statement, statement + 1)) - set(own.form_names(statement))
    if inlined.isdisjoint(own.names(before, statement)[:1]):
        return alone
    is_free[before] = False
    return range(before, statement + 1)


class _CodeLinker(_Linker):
    def _link_rewritten(self, s: int, t: int) -> Link:
        """Return the link between two statements of code that do not match token for token."""
        a, b, here, there = self._a, self._b, range(s, s + 1), range(t, t + 1)
        if a.form[s] and a.form[s] == b.form[t] and a.shape[s] != b.shape[t]:
            here, there = _claim_temporary(a, self._a_free, s), _claim_temporary(b, self._b_free, t)
        return link_statements(a, b, here, there, self._names.latest)


class _ProseLinker(_Linker):
    def _link_rewritten(self, s: int, t: int) -> Link:
        """Return the link between two sentences that do not match word for word."""
        return link_sentences(self._a_side, self._b_side, s, t)


def link_code(a: Side, b: Side, twins: TwinFiles) -> list[Link]:
    """Return the ranges of tokens that stand for each other in two programs. None overlap."""
    linker = _CodeLinker(a, b)
    linker.link_twins(twins)
    linker.accept_seeds(linker.find_free_runs("wording", _VERBATIM_WEIGHT), _VERBATIM_WEIGHT)
    if linker.has_free_statements():
        seeds = linker.accept_seeds(linker.find_free_runs("shape"), _SURE_WEIGHT)
        seeds += linker.find_free_runs("form")
        seeds = select_in_like_files(seeds, linker.links, a, b)
        for least_weight in (_SURE_WEIGHT, _LIKELY_WEIGHT, LEAST_WEIGHT):
            seeds = linker.accept_seeds(seeds, least_weight)
            linker.extend_links()
    return linker.links + find_token_runs(a.statements, b.statements, linker.links, CODE_RUN)


def link_prose(a: Side, b: Side, twins: TwinFiles) -> list[Link]:
    """Return the ranges of words that stand for each other in two texts. None overlap."""
    linker = _ProseLinker(a, b)
    linker.link_twins(twins)
    linker.accept_seeds(linker.find_free_runs("wording"), PROSE_RUN)
    for s, t in find_similar_sentences(a, b):
        linker.link_if_free(s, t)
    linker.extend_links()
    return linker.links + find_token_runs(a.statements, b.statements, linker.links, PROSE_RUN)


def link_briefly(a: Side, b: Side, twins: TwinFiles) -> list[Link]:
    """Return links for twin files and for long runs of equal statements, and for nothing else.

    In code, the names and values of a run may differ.
    """
    if a.batch.whole.is_prose:
        linker: _Linker = _ProseLinker(a, b)
        linker.link_twins(twins)
        linker.accept_seeds(linker.find_free_runs("wording"), PROSE_RUN)
    else:
        linker = _CodeLinker(a, b)
        linker.link_twins(twins)
        linker.accept_seeds(linker.find_free_runs("shape", _LIKELY_WEIGHT), _LIKELY_WEIGHT)
    return linker.links
