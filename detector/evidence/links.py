"""Within two statements that stand for each other, which token stands for which."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from detector.evidence.sides import Side
from detector.evidence.statements import Statements
from detector.fingerprint.transcripts import letters_of

_LONGEST_REWORDING = 3  # words; a longer stretch between shared words is its author's own

_KeyedTokens = Iterable[tuple[int, int]]  # each token's number, and a key to pair it by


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
        """Return how many tokens of each side have a partner."""
        return self.a_end - self.a_start if self.pairs is None else len(self.pairs)


def _make_link(pairs: dict[int, int], a_reworded: list[int], b_reworded: list[int]) -> Link:
    """Return the smallest link that holds some paired tokens and some reworded ones."""
    a, b = [*pairs, *a_reworded], [*pairs.values(), *b_reworded]
    return Link(min(a), max(a) + 1, min(b), max(b) + 1, pairs, a_reworded, b_reworded)


def _pair_by_key(pairs: dict[int, int], ours: _KeyedTokens, theirs: _KeyedTokens) -> None:
    """Add to `pairs` each unpaired token of `ours` with the first of `theirs` that has its key.

    Both are rows of a token's number and its key. A token of `theirs` is paired only once.
    """
    waiting, taken = dict[int, list[int]](), set(pairs.values())
    for at, key in theirs:
        if at not in taken:
            waiting.setdefault(key, []).append(at)
    for at, key in ours:
        if at not in pairs and waiting.get(key):
            pairs[at] = waiting[key].pop(0)


def link_statements(
    a: Statements, b: Statements, here: range, there: range, names: Mapping[int, int]
) -> Link:
    """Return a link that pairs the tokens of two statements of code that differ in places.

    `here` and `there` each hold a statement, after any that only names a value for it.
    `names` has what side b is known to call side a's names.
    """
    ours = range(a.starts[here.start], a.starts[here.stop])
    theirs = range(b.starts[there.start], b.starts[there.stop])
    a_content = [i for i in ours if a.is_content[i]]
    b_content = [j for j in theirs if b.is_content[j]]
    is_same_shape = a.shape[here.start : here.stop] == b.shape[there.start : there.stop]
    pairs = dict(zip(a_content, b_content, strict=True)) if is_same_shape else {}
    translated = ((i, names.get(a.text[i], a.text[i])) for i in ours)
    _pair_by_key(pairs, translated, ((j, b.text[j]) for j in theirs))
    if not pairs:
        return _make_link(pairs, list(ours), list(theirs))

    # What is left over counts as reworded if the other side has something in its place.
    taken = set(pairs.values())
    a_left = [i for i in a_content if i not in pairs]
    b_left = [j for j in b_content if j not in taken]
    fewer, more = sorted((len(a_left), len(b_left)))
    is_same_form = a.form[here[-1]] and a.form[here[-1]] == b.form[there[-1]]
    is_balanced = more <= 2 * (fewer + 1)
    if len(here) != len(there) or (fewer and (is_same_form or is_balanced)):
        return _make_link(pairs, a_left, b_left)
    return _make_link(pairs, [], [])


def _is_rewording(a: Side, b: Side, here: range, there: range) -> bool:
    """Return whether two short ranges of words, between the same paired words, are a rewording.

    If both have words, they are unless either has a digit. If one is empty, they are only if the
    letters are the same, counting the word before, as where a hyphen joins two words on one side.
    """
    if not (here or there) or there.stop < there.start:
        return False
    if max(len(here), len(there)) > _LONGEST_REWORDING:
        return False
    if here and there:
        text = a.text(a.span(here.start, here.stop)) + b.text(b.span(there.start, there.stop))
        return not any(map(str.isdigit, text))
    ours, theirs = a.span(here.start - 1, here.stop), b.span(there.start - 1, there.stop)
    return letters_of(a.text(ours)) == letters_of(b.text(theirs))


def _key_by_phrase(own: Statements, words: range, length: int) -> _KeyedTokens:
    """Return each word's number with a hash of the phrase of `length` words that it begins.

    The last words, whose phrase would run past the range, are left out.
    """
    return ((at, hash(tuple(own.text[at : at + length]))) for at in words[: 1 - length])


def _key_words(own: Statements, words: range) -> Iterator[_KeyedTokens]:
    """Yield four sequences of words with keys to pair them by, the surest kind of key first.

    The keys are phrases of three words, keywords, their stems, and phrases of two words.
    """
    yield _key_by_phrase(own, words, 3)
    yield ((at, own.text[at]) for at in words if own.term[at])  # whole keywords
    yield ((at, own.term[at]) for at in words if own.term[at])  # their stems
    yield _key_by_phrase(own, words, 2)


def _pair_equal_neighbours(
    pairs: dict[int, int], a: Statements, b: Statements, ours: range, theirs: range
) -> None:
    """Add to `pairs` the equal words that follow or precede paired words on both sides."""
    taken = set(pairs.values())
    for step in (1, -1):
        for i in ours[::step]:
            if i in pairs or i - step not in pairs:
                continue
            j = pairs[i - step] + step
            if j in theirs and j not in taken and a.text[i] == b.text[j]:
                pairs[i] = j
                taken.add(j)


def link_sentences(a_side: Side, b_side: Side, s: int, t: int) -> Link:
    """Return a link that pairs the words of side a's sentence s with those of side b's t.

    Pairing goes outwards from shared keywords and phrases, so the two must have one. Short
    stretches between paired words may count as reworded.
    """
    a, b = a_side.statements, b_side.statements
    ours, theirs = a.tokens(s), b.tokens(t)
    pairs: dict[int, int] = {}
    for our_keys, their_keys in zip(_key_words(a, ours), _key_words(b, theirs), strict=True):
        _pair_by_key(pairs, our_keys, their_keys)
        _pair_equal_neighbours(pairs, a, b, ours, theirs)
    a_inside = ((i, a.text[i]) for i in range(min(pairs), max(pairs)))
    b_inside = ((j, b.text[j]) for j in range(min(pairs.values()), max(pairs.values())))
    _pair_by_key(pairs, a_inside, b_inside)

    taken, a_reworded, b_reworded = set(pairs.values()), list[int](), list[int]()
    for (i, j), (next_i, next_j) in pairwise(sorted(pairs.items())):
        here, there = range(i + 1, next_i), range(j + 1, next_j)
        if taken.isdisjoint(there) and _is_rewording(a_side, b_side, here, there):
            a_reworded += here
            b_reworded += there
            taken.update(there)
    return _make_link(pairs, a_reworded, b_reworded)
