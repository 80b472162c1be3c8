"""What the students of a class go by, and where a line of text has it."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from detector.evidence.signatures_lines import fold_spelling, split_words
from detector.intake.names import without_extension
from detector.model.submissions import Submission

_MOST_WORDS = 6  # of a name or an address
_SHORTEST_WORD = 3  # letters; shorter ones are initials and variables
_SHORTEST_RUN_TOGETHER = 7  # letters of a word that may be a whole name, as Canvas writes it
SHORTEST_NUMBER = 5  # digits; shorter ones are years and constants
_FEWEST_WITH_PREFIX = 3  # ids with one word; if they are most of the class too, it names no one


class NameKind(Enum):
    """The kinds of thing that a student goes by."""

    NAME = auto()
    NUMBER = auto()  # or a login with digits in it
    ADDRESS = auto()
    WORD = auto()  # a single name or a login of letters, which may as well be an ordinary word


class Name(NamedTuple):
    """A name, number, login or address."""

    kind: NameKind
    words: tuple[str, ...]  # in lower-case ASCII
    is_learnt: bool = False


class Mention(NamedTuple):
    """A name in a line, with the places of its words among the line's."""

    name: Name
    id: str  # of a work whose student goes by it
    places: range


def parse_name(label: str) -> Name | None:
    """Return a label as an address, number, full name or single word; None if it is too short."""
    words = split_words(label)
    joined = "".join(words)
    if "@" in label:
        return Name(NameKind.ADDRESS, words)
    if re.search(r"\d", joined):
        return Name(NameKind.NUMBER, words) if len(joined) >= SHORTEST_NUMBER else None
    if sum(len(word) > 1 for word in words) > 1:
        return Name(NameKind.NAME, words)
    return Name(NameKind.WORD, words) if len(joined) >= _SHORTEST_WORD else None


def _list_labels(work: Submission, common_words: set[str]) -> Iterator[str]:
    """Yield the names, numbers, logins and addresses of a work's students; some may be empty.

    If the download gives none, the parts of the work's id are yielded, without `common_words`.
    """
    yield work.name
    for person in work.people:
        yield from (person.name, person.number, person.login, person.email)
        yield person.email.partition("@")[0]
    if not work.name and not work.people:
        words = [word for word in _split_id(work) if word not in common_words]
        yield " ".join(filter(str.isalpha, words))
        yield from (word for word in words if not word.isalpha())


def _split_id(work: Submission) -> tuple[str, ...]:
    """Return the words of a work's id as it was handed in, without any extension."""
    return split_words(without_extension(work.student or work.id))


def list_given_names(works: Sequence[Submission]) -> dict[str, set[Name]]:
    """Return, by id, the names that the download gives each work, or else that its id spells.

    Outside work is left out, and so are words that many ids have.
    """
    uses = Counter(word for work in works for word in set(_split_id(work)))
    least = max(_FEWEST_WITH_PREFIX, sum(not work.term for work in works) / 2)
    common_words = {word for word, ids in uses.items() if ids >= least}  # "lab2" in lab2-ana
    return {
        work.id: set(filter(None, map(parse_name, filter(None, _list_labels(work, common_words)))))
        for work in works
        if not work.is_outside
    }


def _spell_joined(name: Name) -> set[str]:
    """Return the ways of writing a name's words run together.

    A full name may have its surname first or last, and no middle names. A long single word may be
    such a name, so it is also turned round at every cut that leaves two letters on each side.
    """
    words = name.words
    if name.kind is NameKind.WORD and len(whole := "".join(words)) >= _SHORTEST_RUN_TOGETHER:
        return {whole, *(whole[cut:] + whole[:cut] for cut in range(2, len(whole) - 1))}
    if name.kind is not NameKind.NAME:
        return {"".join(words)}
    first, last = words[0], words[-1]
    orders = (words, (last, *words[:-1]), (*words[1:], first), (first, last), (last, first))
    return set(map("".join, orders))


def _make_mention(name: Name, id: str, places: range) -> Mention:
    """Return a mention. A run-together name that a line writes in several words is a full name."""
    is_long = len("".join(name.words)) >= _SHORTEST_RUN_TOGETHER
    is_parted = name.kind is NameKind.WORD and is_long and len(places) > 1
    return Mention(name._replace(kind=NameKind.NAME) if is_parted else name, id, places)


class NameIndex:
    """The names of a class, to be found in lines however their words are parted."""

    def __init__(self, names: Mapping[str, Iterable[Name]]) -> None:
        self._by_spelling = defaultdict[str, list[tuple[Name, str]]](list)
        for id, own in names.items():
            for name in sorted(own, key=lambda name: (name.is_learnt, name.words)):
                for spelling in set(map(fold_spelling, _spell_joined(name))):
                    self._by_spelling[spelling].append((name, id))
        self._spellings = sorted(self._by_spelling)
        self._may_begin = cache(self._begins_a_spelling)
        self._found: dict[str, list[Mention]] = {}

    def _begins_a_spelling(self, word: str) -> bool:
        """Return whether some name of the class can be written so that it begins with a word."""
        beginning = fold_spelling(word)
        at = bisect_left(self._spellings, beginning)
        return at < len(self._spellings) and self._spellings[at].startswith(beginning)

    def _find_all(self, words: Sequence[str]) -> Iterator[Mention]:
        """Yield the names among some words, from the left, once for each work that goes by one.

        The longest name that starts at a word is taken, and the search goes on after it.
        """
        start = 0
        while start < len(words):
            if not self._may_begin(words[start]):
                start += 1
                continue
            for end in range(min(start + _MOST_WORDS, len(words)), start, -1):
                if bearers := self._by_spelling.get(fold_spelling("".join(words[start:end]))):
                    for name, id in bearers:
                        yield _make_mention(name, id, range(start, end))
                    break
            start = end  # of the name, or else of its first word

    def find_mentions(self, text: str) -> list[Mention]:
        """Return the names in a line, once for each work whose student goes by one."""
        if text not in self._found:
            self._found[text] = list(self._find_all(split_words(text)))
        return self._found[text]
