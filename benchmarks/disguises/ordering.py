"""Which statements may change places, and which definitions may move to another file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

# Stands for all that a call might touch: input, output, globals and the heap.
WORLD = "*"


@dataclass(frozen=True)
class Effects:
    mentions: set[str]
    writes: set[str]
    pinned: bool  # a jump, a label or a definition, which nothing may cross

    def commutes(self, other: "Effects") -> bool:
        clash = self.writes & other.mentions or other.writes & self.mentions
        return not (self.pinned or other.pinned or clash)


def safe_order(statements: Sequence[Effects], rng: Random) -> list[int]:
    """A random order in which no statement crosses one that it depends on."""
    order: list[int] = []
    for index, statement in enumerate(statements):
        earliest = len(order)
        while earliest and statement.commutes(statements[order[earliest - 1]]):
            earliest -= 1
        order.insert(rng.randint(earliest, max(earliest, len(order) - 1)), index)
    return order


def movable(uses: Mapping[str, set[str]], staying: set[str], rng: Random) -> set[str]:
    """About half of the definitions in `uses`, such that none needs anything left behind."""
    moved: set[str] = set()
    for name in rng.sample(sorted(uses), len(uses)):
        needed = {name}
        while more := {used for n in needed for used in uses[n] if used in uses} - needed:
            needed |= more
        if 2 * len(moved) < len(uses) and not any(({n} | uses[n]) & staying for n in needed):
            moved |= needed
    return moved
