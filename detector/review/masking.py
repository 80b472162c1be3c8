"""Hide people's names in text. A mask is as long as what it hides, so no position moves."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import accumulate, compress
from operator import add

from detector.model.cases import Case
from detector.model.judging import Part
from detector.model.results import Entry
from detector.review.known_names import (
    LOWER,
    PIECE,
    UPPER,
    KnownNames,
    find_circles,
    is_long_enough,
)
from detector.review.spellings import fold_accents

MASK = "█"
_LONGEST_JOIN = 5  # pieces
_BY_CHANCE = 4  # letters: "a, na" spells Ana, unless each piece is someone's name, as in Li Wu
_BESIDE = 60  # characters

_WITHIN_A_NAME = (" ", "-", ", ", "'", "’")
_BETWEEN = re.compile(r"[ _.,'’·/-]{0,2}")
_CAPITALISED = re.compile(rf"\b[{UPPER}]{LOWER}+(?:[ -][{UPPER}]{LOWER}+)+")
# What names someone whom the class list does not have.
_TELLTALE = re.compile(
    r"(?P<contact>(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}|(?<!\d)\d{7,})"
    r"|(?:/home/|Users[/\\]+|github\.com/)([^/\\\s\"']+)"
    r"|(?:@author|__author__ *=|(?i:created|written|submitted) by)[ :]*(.{1,80})"
    r"|^(?:[ \t/*#%;!-]|\"\"\"){0,40}(?:Name|NAME|(?i:aut(?:h?o|eu)rs?|partners?|user|student"
    r"(?: ?(?:name|id|number|no\.?))?))[ \t]*[:：](.{1,80})"
    r"|(?:姓名|学号|學號|作者)[ \t]*[:：][ \t]*(\w{1,20})",
    re.MULTILINE,
)


def _find_unlisted_people(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each address, long number or author line, which may name anyone at all."""
    for hit in _TELLTALE.finditer(text):
        yield hit.span(hit.lastindex or 0)
        if hit["contact"]:  # a name tends to stand beside it
            near = max(hit.start() - _BESIDE, 0)
            start = max(text.rfind("\n", near, hit.start()), near)
            end = hit.end() + len(text[hit.end() : hit.end() + _BESIDE].partition("\n")[0])
            yield from (name.span() for name in _CAPITALISED.finditer(text, start, end))


class Masker:
    """Masks the names of one class, and anything else that looks as if it names someone."""

    def __init__(self, entries: Sequence[Entry], cases: Sequence[Case] = ()) -> None:
        self.circles = find_circles(entries, cases)
        self.known = KnownNames(entries, self.circles)
        self._may_be_classmate = cache(self.known.may_be_classmate)
        self._are_of_one_name = cache(self.known.are_of_one_name)

    def _may_be_ordinary(self, term: str) -> bool:
        """Return whether a name might as well be a common word, a short word or a round number."""
        is_round = term.isdigit() and term.endswith("000")
        return is_round or term in self.known.ordinary or not is_long_enough(term)

    def _find_name_parts(self, parts: Sequence[str], close: Set[str]) -> set[int]:
        """Return the places of the words that may be part of a name, or that continue one.

        `parts` are a text's gaps and words in turn. So "de la" goes with "José de la Cruz".
        """
        words, gaps = parts[1::2], parts[0::2]  # each word has the gap of its place before it
        names = self.known.find_inner_parts(set(words), close)
        names.update(filter(self._may_be_classmate, set(words)))
        places = {at for at, word in enumerate(words) if word in names}
        waiting = list(places)
        while waiting:
            at = waiting.pop()
            for beside in {at - 1, at + 1} - places:
                is_next = 0 <= beside < len(words) and gaps[max(at, beside)] in _WITHIN_A_NAME
                if (
                    is_next
                    and len(words[beside]) > 1
                    and self._are_of_one_name(words[at], words[beside])
                ):
                    places.add(beside)
                    waiting.append(beside)
        return places

    def _find_names(self, text: str, close: Set[str]) -> Iterator[tuple[int, int, bool]]:
        """Yield each known name's start and end in a text, and whether it may be a common word."""
        parts, known = PIECE.split(text), self.known
        pieces, edges = list(map(fold_accents, parts[1::2])), list(accumulate(map(len, parts)))
        for at in self._find_name_parts(parts, close):
            yield edges[2 * at], edges[2 * at + 1], True
        run_on = {word for word in set(pieces) if known.is_run_on(word, close)}
        for at in compress(range(len(pieces)), map(run_on.__contains__, pieces)):
            yield edges[2 * at], edges[2 * at + 1], False
        joined = pieces
        for more in range(_LONGEST_JOIN):
            searches: list[tuple[list[str], Set[str]]]
            if more:
                turned = list(map(add, pieces[more:], joined)) if more <= 2 else []
                joined = list(map(add, joined, pieces[more:]))
                searches = [(joined, known.terms), (turned, known.terms)]
            else:
                searches = [(joined, known.terms), (joined, close)]
            for candidates, terms in searches:
                for at in compress(range(len(candidates)), map(terms.__contains__, candidates)):
                    term, gaps = candidates[at], parts[2 * at + 2 : 2 * (at + more) + 1 : 2]
                    is_short = any(gaps) and len(term) <= _BY_CHANCE and term.isascii()
                    is_chance = is_short and not known.pieces.issuperset(pieces[at : at + more + 1])
                    if not is_chance and all(map(_BETWEEN.fullmatch, gaps)):
                        yield edges[2 * at], edges[2 * (at + more) + 1], self._may_be_ordinary(term)

    def has_name(self, text: str) -> bool:
        """Return whether any part of a text would be masked."""
        return self.mask(text) != text

    def map_part_names(self, parts: Sequence[Part]) -> dict[str, str]:
        """Return each part's name as a blind report shows it: "part-2" if it may name someone."""
        return {
            part.name: f"part-{number}" if self.has_name(part.name) else part.name
            for number, part in enumerate(parts, 1)
        }

    def mask(
        self,
        text: str,
        close: Set[str] = frozenset(),
        is_code: Callable[[int], bool] = lambda position: False,
        signed: Iterable[str] = (),
    ) -> str:
        """Return a text with each name blacked out, letter for letter.

        `close` are further names to look for, and `signed` some to mask just as they are written.
        Where `is_code`, only what is surely a name is masked.
        """
        found = list(self._find_names(text, close))
        found += [(*span, True) for span in _find_unlisted_people(text)]
        for name in signed:
            found += [(*hit.span(), True) for hit in re.finditer(re.escape(name), text)]
        if not found:
            return text
        characters = list(text)
        for start, end, is_doubtful in found:
            if not (is_doubtful and is_code(start + (end - start) // 2)):
                characters[start:end] = re.sub(r"[^\s*/\"]", MASK, text[start:end])
        return "".join(characters)
