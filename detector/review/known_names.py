"""The names of a class, as terms to look for in its work.

Text is cut into pieces, and a few in a row are joined, so that one term finds every spelling:
"johnsmith" finds John Smith, "Smith, John", john_smith and JohnSmith.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache

from detector.model.cases import LARGEST_SMALL_CASE, Case
from detector.model.results import Entry
from detector.model.submissions import Submission
from detector.review.spellings import fold_accents, list_other_spellings
from detector.support.graphs import merge_overlapping

_SAMPLE = 60  # works that show the class's ordinary words
_SEVERAL = 3
_NEARLY_ALL = 0.8  # of the ids; a first name may be in half of a small class's
_SHORTEST_INNER = 5  # letters of a name within a word; shorter runs turn up by chance
_SHORTEST_CAPITALISED_INNER = 4
_SHORTEST_CLOSE_INNER = 3  # within the names of the few students who share a work
_LONGEST_ENDING = 2  # letters that grammar adds to a name: Jürgens, Ivanu, Pawłem
_SHORT_WORDS = frozenset(("as", "at", "by", "if", "in", "is", "it", "my", "no", "of", "on", "so"))
_LONGEST_RUN_ON = 40  # letters; what is longer is data

UPPER = "".join(filter(str.isupper, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)])))
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
LOWER = rf"(?:[^\W\d_{UPPER}{_UNSPACED}]|[\u0300-\u036f])"
PIECE = re.compile(rf"([{UPPER}]?{LOWER}+|[{UPPER}]+(?!{LOWER})|\d+|[{_UNSPACED}])")
_EXTENSION = re.compile(r"\.[a-z+]{1,5}$")


def _split_pieces(text: str) -> list[str]:
    """Return a text's words and numbers, split at capitals too, in lower case and unaccented."""
    return list(map(fold_accents, PIECE.findall(text)))


def is_long_enough(term: str) -> bool:
    """Return whether a name or number is too long to turn up in a text by chance."""
    if term.isdigit():
        return len(term) >= 4
    return len(term) >= (2 if re.match(f"[{_UNSPACED}]", term) else 3)


def _add_spellings(labels: Iterable[str]) -> set[str]:
    """Return the labels that are not empty, with their other spellings."""
    return {each for label in labels if label for each in (label, *list_other_spellings(label))}


def _spell_id(work: Submission) -> set[str]:
    """Return the spellings of a submission's id, without its extension."""
    return _add_spellings([_EXTENSION.sub("", work.student or work.id)])


def _spell_people(work: Submission) -> set[str]:
    """Return the spellings of the names, numbers, logins and mailboxes of a submission's people."""
    labels = [work.name]
    for person in work.people:
        labels += [person.name, person.number, person.login, person.email.partition("@")[0]]
    return _add_spellings(labels)


def _make_search_terms(labels: Iterable[str]) -> set[str]:
    """Return what to look for of each label: its words, and all of them joined in either order."""
    terms = set[str]()
    for label in labels:
        pieces = _split_pieces(label)
        terms.update("".join(_split_pieces(word)) for word in re.findall(r"[^\W\d_]+", label))
        terms.update(pieces, ("".join(pieces), "".join(pieces[-1:] + pieces[:-1])))
    return terms


def _split_every_way(names: Iterable[str]) -> set[str]:
    """Return every start and end of those names, since Canvas runs a name together: "smithjohn"."""
    cuts = ((name[:cut], name[cut:]) for name in names for cut in range(2, len(name) - 1))
    return {end for both in cuts for end in both if len(end) >= 2}


@lru_cache(maxsize=100_000)
def _list_readings(piece: str) -> set[str]:
    """Return the names that a word may stand for: in each spelling, and without an ending."""
    spellings = {fold_accents(each) for each in (piece, *list_other_spellings(piece))}
    spellings.add(piece.encode("ascii", "ignore").decode().lower())  # some platforms drop the rest
    readings = {fold_accents(piece), *filter(is_long_enough, spellings)}
    for word in spellings:
        if word.endswith("s") and len(word) > _SHORTEST_CAPITALISED_INNER:
            readings.add(word[:-1])
        if not piece.islower():
            stems = (word[:-cut] for cut in range(1, _LONGEST_ENDING + 1))
            readings.update(stem for stem in stems if len(stem) >= _SHORTEST_INNER)
    return readings


def list_related_works(cases: Iterable[Case]) -> list[tuple[str, ...]]:
    """Return the ids of each set of works that may have copied a name from one of them.

    A question that many share is left out, or no word would count as used by unrelated works.
    """
    return [c.members for c in cases if not c.is_question or len(c.members) <= LARGEST_SMALL_CASE]


def find_circles(entries: Iterable[Entry], cases: Iterable[Case]) -> dict[str, str]:
    """Return, for each id, one id that stands for all the works that cases connect with it."""
    circles = {entry.submission.id: entry.submission.id for entry in entries}
    for connected in merge_overlapping(list_related_works(cases)):
        circles.update(dict.fromkeys(connected, connected[0]))
    return circles


class KnownNames:
    """The names in a class, and the ordinary words that only look like them."""

    def __init__(self, entries: Sequence[Entry], circles: Mapping[str, str]) -> None:
        works = [entry.submission for entry in entries]
        uses = Counter(term for work in works for term in _make_search_terms(_spell_id(work)))
        # Such as "student" in student17 and "lab" in lab2-ana.
        current = sum(not work.term for work in works)
        least = max(_SEVERAL, _NEARLY_ALL * current)
        self._generic = {term for term, ids in uses.items() if ids >= least}
        self.terms = (uses.keys() - self._generic).union(
            *(_make_search_terms(_spell_people(w)) for w in works)
        )
        self.terms = set(filter(is_long_enough, self.terms))
        # With short ones, such as "li".
        self.pieces = set[str]().union(*map(self._find_name_words, works))
        self._run_together = {name for work in works for name in self._find_run_together(work)}
        self._ends = _split_every_way(self._run_together) - _SHORT_WORDS
        self._run_on = " ".join(self._run_together)
        unrelated = {circles[work.id]: work for work in works}
        self.ordinary, self._in_lower_case = self._find_ordinary_words(list(unrelated.values()))

    def _find_name_words(self, work: Submission) -> set[str]:
        """Return the single words of a work's id and of its people's names."""
        from_id = {
            piece for label in _spell_id(work) for piece in _split_pieces(label)
        } - self._generic
        pieces = from_id.union(*map(_split_pieces, _spell_people(work)))
        return {piece for piece in pieces if piece.isalpha() and len(piece) >= 2}

    def _find_run_together(self, work: Submission) -> set[str]:
        """Return the words that may each hold a whole name; none if the work's name has spaces."""
        return set() if " " in work.name else self._find_name_words(work)

    def find_own_names(self, work: Submission) -> set[str]:
        """Return the names of a work's own people, with the parts of run-together ones."""
        return self._find_name_words(work) | set(
            filter(is_long_enough, _split_every_way(self._find_run_together(work)))
        )

    def _find_ordinary_words(self, unrelated: Sequence[Submission]) -> tuple[set[str], set[str]]:
        """Return the words that several unrelated works use: in any case, and in lower case.

        So `max` is no name. A student's use of their own name does not count, however many share
        it.
        """
        in_any, in_lower = Counter[str](), Counter[str]()
        for work in unrelated[:: len(unrelated) // _SAMPLE + 1]:
            text = b" ".join(file.data for file in work.files).decode(errors="ignore")
            pieces = {piece for word in set(text.split()) for piece in PIECE.findall(word)}
            own = self.find_own_names(work)
            in_any.update(set(map(fold_accents, pieces)) - own)
            in_lower.update(set(map(fold_accents, filter(str.islower, pieces))) - own)
        return (
            {word for word, works in in_any.items() if works >= _SEVERAL},
            {word for word, works in in_lower.items() if works >= _SEVERAL},
        )

    def is_run_on(self, word: str, close: Set[str] = frozenset()) -> bool:
        """Return whether a word is a name run together with other letters, as in "josesolution"."""
        if word in self.ordinary or not word.isalpha():
            return False
        ends = (end for cut in range(2, len(word) - 1) for end in (word[:cut], word[cut:]))
        return len(word) <= _LONGEST_RUN_ON and any(
            (len(end) >= _SHORTEST_INNER and end in self.pieces)
            or (len(end) >= _SHORTEST_INNER - 1 and end in close)
            for end in ends
            if end not in self.ordinary
        )

    def may_be_classmate(self, piece: str) -> bool:
        """Return whether a word of a comment may be a short name, or part of a run-together one."""
        word, is_capitalised = fold_accents(piece), not piece.islower()
        if word in self._in_lower_case or (len(word) < 3 and not is_capitalised):
            return False
        shortest = _SHORTEST_CAPITALISED_INNER if is_capitalised else _SHORTEST_INNER
        return any(
            name in self.pieces
            or name in self._ends
            or (len(name) >= shortest and name in self._run_on)
            for name in _list_readings(piece) - self._in_lower_case
        )

    def find_inner_parts(self, pieces: Iterable[str], close: Set[str]) -> set[str]:
        """Return the uncommon words that lie within one of the run-together names in `close`."""
        if not (run_on := " ".join(self._run_together & close)):
            return set()
        return {
            piece
            for piece in pieces
            if len(piece) >= _SHORTEST_CLOSE_INNER
            and fold_accents(piece) not in self._in_lower_case
            and any(name in run_on for name in _list_readings(piece))
        }

    def are_of_one_name(self, first: str, second: str) -> bool:
        """Return whether two words in a row lie, in either order, in one run-together name."""
        return any(
            a + b in self._run_on or b + a in self._run_on
            for a in _list_readings(first)
            for b in _list_readings(second)
        )
