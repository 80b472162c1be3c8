"""The names of a class, as terms to look for in its work.

Text is cut into pieces, and a few in a row are joined, so that one term finds every spelling:
"johnsmith" finds John Smith, "Smith, John", john_smith and JohnSmith.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set

from detector.model.results import Entry
from detector.model.submissions import Submission
from detector.review.spellings import folded, other_spellings

_SAMPLE = 60  # works that show the class's ordinary words
_SEVERAL = 3
_NEARLY_ALL = 0.8  # of the ids; a first name may be in half of a small class's
_SHORTEST_INNER = 5  # letters of a name within a word; shorter runs turn up by chance
_LONGEST_RUN_ON = 40  # letters; what is longer is data

UPPER = "".join(filter(str.isupper, map(chr, [*range(0x530), *range(0x1E00, 0x1F00)])))
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
LOWER = rf"(?:[^\W\d_{UPPER}{_UNSPACED}]|[\u0300-\u036f])"
PIECE = re.compile(rf"([{UPPER}]?{LOWER}+|[{UPPER}]+(?!{LOWER})|\d+|[{_UNSPACED}])")
_EXTENSION = re.compile(r"\.[a-z+]{1,5}$")


def _pieces(text: str) -> list[str]:
    return list(map(folded, PIECE.findall(text)))


def is_long_enough(term: str) -> bool:
    if term.isdigit():
        return len(term) >= 4
    return len(term) >= (2 if re.match(f"[{_UNSPACED}]", term) else 3)


def _spelt(labels: Iterable[str]) -> set[str]:
    return {each for label in labels if label for each in (label, *other_spellings(label))}


def _in_id(work: Submission) -> set[str]:
    return _spelt([_EXTENSION.sub("", work.student or work.id)])


def _labels(work: Submission) -> set[str]:
    """Everything but its id that a submission's people are called."""
    labels = [work.name]
    for person in work.people:
        labels += [person.name, person.number, person.login, person.email.partition("@")[0]]
    return _spelt(labels)


def _terms(labels: Iterable[str]) -> set[str]:
    terms = set[str]()
    for label in labels:
        pieces = _pieces(label)
        terms.update("".join(_pieces(word)) for word in re.findall(r"[^\W\d_]+", label))
        terms.update(pieces, ("".join(pieces), "".join(pieces[-1:] + pieces[:-1])))
    return terms


def _ends(names: Iterable[str]) -> set[str]:
    """Canvas runs a name together, and either end of "smithjohn" may be a part of it."""
    cuts = ((name[:cut], name[cut:]) for name in names for cut in range(2, len(name) - 1))
    return {end for both in cuts for end in both if len(end) >= 2}


class KnownNames:
    def __init__(self, entries: Sequence[Entry]) -> None:
        works = [entry.submission for entry in entries]
        uses = Counter(term for work in works for term in _terms(_in_id(work)))
        # Such as "student" in student17 and "lab" in lab2-ana.
        current = sum(not work.term for work in works)
        least = max(_SEVERAL, _NEARLY_ALL * current)
        self._generic = {term for term, ids in uses.items() if ids >= least}
        self.terms = (uses.keys() - self._generic).union(*(_terms(_labels(w)) for w in works))
        self.terms = set(filter(is_long_enough, self.terms))
        self.pieces = set().union(*map(self._words_of, works))  # with short ones, such as "li"
        run_together = {name for work in works for name in self._run_together(work)}
        self._ends, self._run_on = _ends(run_together), " ".join(run_together)
        self.ordinary, self._in_lower_case = self._ordinary_words(entries)

    def _words_of(self, work: Submission) -> set[str]:
        from_id = {piece for label in _in_id(work) for piece in _pieces(label)} - self._generic
        pieces = from_id.union(*map(_pieces, _labels(work)))
        return {piece for piece in pieces if piece.isalpha() and len(piece) >= 2}

    def _run_together(self, work: Submission) -> set[str]:
        return set() if " " in work.name else self._words_of(work)

    def close_to(self, work: Submission) -> set[str]:
        """Looked for even in code, but only in the work itself and its group's."""
        return self._words_of(work) | set(filter(is_long_enough, _ends(self._run_together(work))))

    def _ordinary_words(self, entries: Sequence[Entry]) -> tuple[set[str], set[str]]:
        """What several unrelated works use, in any case and in lower case: `max` is no name.

        A student's use of their own name does not count, however many are called David.
        """
        unrelated = list({entry.group or entry.submission.id: entry for entry in entries}.values())
        in_any, in_lower = Counter[str](), Counter[str]()
        for entry in unrelated[:: len(unrelated) // _SAMPLE + 1]:
            work = entry.submission
            text = b" ".join(file.data for file in work.files).decode(errors="ignore")
            pieces = {piece for word in set(text.split()) for piece in PIECE.findall(word)}
            own = self.close_to(work)
            in_any.update(set(map(folded, pieces)) - own)
            in_lower.update(set(map(folded, filter(str.islower, pieces))) - own)
        return (
            {word for word, works in in_any.items() if works >= _SEVERAL},
            {word for word, works in in_lower.items() if works >= _SEVERAL},
        )

    def is_run_on(self, word: str, close: Set[str] = frozenset()) -> bool:
        """Whether a name is run together with other letters, as in "josesolution"."""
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
        """Whether a word of a comment may be a short name, or a part of a run-together one."""
        word, is_capitalised = folded(piece), not piece.islower()
        if word in self._in_lower_case or (len(word) < 3 and not is_capitalised):
            return False
        is_inner = is_capitalised and len(word) >= _SHORTEST_INNER and word in self._run_on
        return word in self.pieces or word in self._ends or is_inner
