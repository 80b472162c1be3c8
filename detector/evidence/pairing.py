"""Within two statements that stand for each other, which token stands for which."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from detector.evidence.sides import Side
from detector.evidence.statements import Statements
from detector.fingerprint.transcripts import letters_of

_LONGEST_REWORDING = 3  # words; a longer stretch between shared words is its author's own


class Link(NamedTuple):
    """Ranges of written tokens that stand for each other."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int
    pairs: Mapping[int, int] | None = None  # None if they go token for token
    a_reworded: Sequence[int] = ()  # tokens that stand for the other side's only together
    b_reworded: Sequence[int] = ()

    @property
    def size(self) -> int:
        return self.a_end - self.a_start if self.pairs is None else len(self.pairs)


def _link(pairs: dict[int, int], ours: list[int], theirs: list[int]) -> Link:
    a, b = [*pairs, *ours], [*pairs.values(), *theirs]
    return Link(min(a), max(a) + 1, min(b), max(b) + 1, pairs, ours, theirs)


def _pair_off(
    pairs: dict[int, int], ours: Iterable[tuple[int, int]], theirs: Iterable[tuple[int, int]]
) -> None:
    """Add the tokens that are still alone and have the same key, in the order of their use."""
    waiting, taken = dict[int, list[int]](), set(pairs.values())
    for at, key in theirs:
        if at not in taken:
            waiting.setdefault(key, []).append(at)
    for at, key in ours:
        if at not in pairs and waiting.get(key):
            pairs[at] = waiting[key].pop(0)


def statement_link(
    a: Statements, b: Statements, here: range, there: range, names: Mapping[int, int]
) -> Link:
    """A statement of each side, with any before it that only name a value for it.

    `names` has what side b is known to call side a's names.
    """
    s, t = here[-1], there[-1]
    ours, theirs = (
        range(own.starts[r.start], own.starts[r.stop]) for own, r in ((a, here), (b, there))
    )
    a_left, b_left = [i for i in ours if a.content[i]], [j for j in theirs if b.content[j]]
    is_alike = a.shape[here.start : here.stop] == b.shape[there.start : there.stop]
    pairs = dict(zip(a_left, b_left, strict=True)) if is_alike else {}
    keys = ((i, names.get(a.text[i], a.text[i])) for i in ours)
    _pair_off(pairs, keys, ((j, b.text[j]) for j in theirs))
    taken = set(pairs.values())
    a_left, b_left = [i for i in a_left if i not in pairs], [j for j in b_left if j not in taken]
    fewer, more = sorted((len(a_left), len(b_left)))
    is_rewritten = a.form[s] and a.form[s] == b.form[t]
    if not pairs:
        return _link(pairs, list(ours), list(theirs))
    if len(here) != len(there) or (fewer and (is_rewritten or more <= 2 * fewer + 2)):
        return _link(pairs, a_left, b_left)
    return _link(pairs, [], [])


def _is_rewording(a: Side, b: Side, here: range, there: range) -> bool:
    """A figure that only one side has is none; a hyphen that joins two words on one side is."""
    if (
        not (here or there)
        or there.stop < there.start
        or max(len(here), len(there)) > _LONGEST_REWORDING
    ):
        return False
    if here and there:
        text = a.text(a.span(here.start, here.stop)) + b.text(b.span(there.start, there.stop))
        return not any(map(str.isdigit, text))
    ours, theirs = a.span(here.start - 1, here.stop), b.span(there.start - 1, there.stop)
    return letters_of(a.text(ours)) == letters_of(b.text(theirs))


def _phrases(own: Statements, words: range, length: int) -> Iterator[tuple[int, int]]:
    return ((at, hash(tuple(own.text[at : at + length]))) for at in words[: 1 - length])


# What pairs words, surest first: phrases, whole keywords, their stems, and any two words in a row.
_WORD_KEYS: tuple[Callable[[Statements, range], Iterator[tuple[int, int]]], ...] = (
    lambda own, words: _phrases(own, words, 3),
    lambda own, words: ((at, own.text[at]) for at in words if own.term[at]),
    lambda own, words: ((at, own.term[at]) for at in words if own.term[at]),
    lambda own, words: _phrases(own, words, 2),
)


def sentence_link(a_side: Side, b_side: Side, s: int, t: int) -> Link:
    """From the shared keywords and phrases outwards."""
    a, b = a_side.statements, b_side.statements
    ours, theirs = a.tokens(s), b.tokens(t)
    pairs: dict[int, int] = {}
    for key in _WORD_KEYS:
        _pair_off(pairs, key(a, ours), key(b, theirs))
        taken = set(pairs.values())
        for step in (1, -1):
            for i in ours[::step]:
                j = pairs.get(i - step, -2) + step
                if i not in pairs and j in theirs and j not in taken and a.text[i] == b.text[j]:
                    pairs[i] = j
                    taken.add(j)
    inside = ((i, a.text[i]) for i in range(min(pairs), max(pairs)))
    _pair_off(pairs, inside, ((j, b.text[j]) for j in range(min(taken), max(taken))))
    taken, a_reworded, b_reworded = set(pairs.values()), list[int](), list[int]()
    for (i, j), (x, y) in pairwise(sorted(pairs.items())):
        here, there = range(i + 1, x), range(j + 1, y)
        if taken.isdisjoint(there) and _is_rewording(a_side, b_side, here, there):
            a_reworded += here
            b_reworded += there
            taken.update(there)
    return _link(pairs, a_reworded, b_reworded)
