"""Tell a classmate's signature from a line that only names them.

A line's label is its words without the names, such as "author". A class shows which labels are
for signing, in any language, since students put their own names after them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from detector.evidence.signatures_lines import LONGEST_LINE, WORD, Line, split_words
from detector.evidence.signatures_names import Mention, Name, NameIndex, NameKind
from detector.model.cases import LARGEST_SMALL_CASE
from detector.model.results import Results
from detector.model.signatures import Signature

Label = tuple[str, ...]

_LONGEST_LABEL = 5  # words; more make a sentence
_FEWEST_SIGNERS = 3  # students who put their own name after a label, to make it the class's
_MOST_STRANGERS = 2  # works with a name that share nothing with its owner; more make it public
_MOST_LINES = 3  # that are quoted for one holder and owner

# These two lists help where too few students sign for the class to show what a label is for.
SIGNING_WORDS = frozenset(
    split_words(
        "author authors autor auteur autore name nombre nom nome naam student id number no email"
        " login created written submitted by on 作者 姓名 学号 автор"
    )
)
_ABOUT_SOMEONE_ELSE = re.compile(
    r"with|thanks?|help\w*|from|credits?|(?:collab|partner|discuss|adapt|review)\w*"
    r"|prof\w*|dr|ta|tutor\w*|teacher|instructor|lecturer|dozent\w*|ass?istent\w*|assistant"
    r"|mit|danke?|avec|merci|con|gracias|hvala"
)


class SharedWork:
    """Who shares work with whom: the members of a case, and the sides of a pair that stands out.

    A question joins no one, since what it asks about may have been handed out.
    """

    def __init__(self, results: Results) -> None:
        self._groups = [case.members for case in results.cases if not case.is_question]
        self._groups += [(pair.a, pair.b) for pair in results.pairs.main if pair.lead > 0]
        self._groups_of = defaultdict[str, set[int]](set)
        for number, group in enumerate(self._groups):
            for id in group:
                self._groups_of[id].add(number)

    def joins(self, a: str, b: str) -> bool:
        """Return whether two ids are together in a flagged case, or in a pair that stands out."""
        return not self._groups_of[a].isdisjoint(self._groups_of[b])

    def find_close_sharers(self, id: str) -> set[str]:
        """Return the other ids that are with this one in a small case or a pair that stands out."""
        groups = (self._groups[number] for number in self._groups_of[id])
        return {each for group in groups if len(group) <= LARGEST_SMALL_CASE for each in group} - {
            id
        }


def is_about_someone_else(words: Iterable[str]) -> bool:
    """Return whether any of some lower-case words is one such as "thanks", "with" or "tutor"."""
    return any(map(_ABOUT_SOMEONE_ELSE.fullmatch, words))


def _is_quoted(line: Line, mention: Mention) -> bool:
    """Return whether a name seems to be in a string: an odd number of quotes comes before it."""
    start = list(WORD.finditer(line.text))[mention.places.start].start()
    before = re.sub("\"\"\"|'''|^'", "", line.text[:start])
    return before.count('"') % 2 == 1 or before.count("'") % 2 == 1


def _quote_line(line: Line, mention: Mention) -> str:
    """Return a line's text, or the part around a name if the line is very long."""
    if len(line.text) <= LONGEST_LINE:
        return line.text
    start = list(WORD.finditer(line.text))[mention.places.start].start()
    start = max(0, start - LONGEST_LINE // 2)
    end = start + LONGEST_LINE
    return "…" * (start > 0) + line.text[start:end] + "…" * (end < len(line.text))


class _Habits(NamedTuple):
    """Where the names of a class stand in the top lines of its works."""

    holders: defaultdict[Name, set[str]]  # the works that have a name
    signers: defaultdict[Label, set[str]]  # those with their own student's name after a label
    # By id and file: the label of the first line with each kind of the student's own names.
    own_labels: defaultdict[str, dict[tuple[int, NameKind], Label]]


class SignatureJudge:
    """Knows how the students of one assignment sign, from the lines at the top of their files."""

    def __init__(
        self, results: Results, names: Mapping[str, set[Name]], heads: Mapping[str, Sequence[Line]]
    ) -> None:
        self._works = {id: entry.submission for id, entry in results.entries.items()}
        self._names, self._heads, self._index = names, heads, NameIndex(names)
        self.shared = SharedWork(results)
        self._is_public = cache(self._is_held_widely)

    @cached_property
    def _habits(self) -> _Habits:
        """How the whole class signs. It is read only once some work names a sharer, as few do."""
        habits = _Habits(defaultdict(set), defaultdict(set), defaultdict(dict))
        for id, lines in self._heads.items():
            for line in lines:
                for mention in self._index.find_mentions(line.text):
                    habits.holders[mention.name].add(id)
                    if mention.id == id:
                        label = self._read_label(line)
                        habits.signers[label].add(id)
                        habits.own_labels[id].setdefault((line.file, mention.name.kind), label)
        return habits

    def _strip_names(self, text: str) -> Label:
        """Return a line's words without its names and numbers."""
        named = {place for each in self._index.find_mentions(text) for place in each.places}
        words = enumerate(split_words(text))
        return tuple(word for place, word in words if place not in named and word.isalpha())

    def _read_label(self, line: Line) -> Label:
        """Return a line's words without names and numbers; if none is left, the line's above."""
        return self._strip_names(line.text) or self._strip_names(line.above)

    def _are_partners(self, a: str, b: str) -> bool:
        """Return whether two ids are the same, or are of one team in one term."""
        one, other = self._works[a], self._works[b]
        return a == b or (bool(one.team) and (one.term, one.team) == (other.term, other.team))

    def _is_own(self, holder: str, line: Line, mention: Mention) -> bool:
        """Return whether a name in a work may as well be its own student's, or a partner's."""
        same = (m for m in self._index.find_mentions(line.text) if m.places == mention.places)
        own_words = {word for name in self._names.get(holder, ()) for word in name.words}
        written = split_words(line.text)[mention.places.start : mention.places.stop]
        return own_words.issuperset(written) or any(self._are_partners(holder, m.id) for m in same)

    def _is_held_widely(self, name: Name, owner: str) -> bool:
        """Return whether `owner`'s name heads so many works that it may be the staff's too.

        That is so if most works have it, or several that share no work with the owner.
        """
        holders = self._habits.holders[name] - {owner}
        strangers = [id for id in holders if not self.shared.joins(id, owner)]
        is_in_most = len(holders) > max(_MOST_STRANGERS, len(self._heads) / 2)
        return is_in_most or len(strangers) > _MOST_STRANGERS

    def _is_signed(self, holder: str, line: Line, mention: Mention) -> bool:
        """Return whether a classmate's name stands in `holder`'s work where its author's would.

        The words around it decide: several students sign after them, the name's owner does, or they
        are words such as "author". A full name, number or address alone in an opening comment
        counts too. It is False if the words credit someone, or if the file has the holder's own
        name of that kind.
        """
        label, kind, own_labels = self._read_label(line), mention.name.kind, self._habits.own_labels
        if (line.file, kind) in own_labels[holder] or is_about_someone_else(label):
            return False
        if label and len(self._habits.signers[label]) >= _FEWEST_SIGNERS:
            return True
        if not line.is_opening_comment or _is_quoted(line, mention):
            return "author" in label and SIGNING_WORDS.issuperset(label)
        owners = {own for (_, of), own in own_labels[mention.id].items() if of is kind}
        if label in owners and len(self._strip_names(line.text)) <= _LONGEST_LABEL:
            return kind is not NameKind.WORD or len(label) <= 1 or SIGNING_WORDS.issuperset(label)
        return SIGNING_WORDS.issuperset(label) and (bool(label) or kind is not NameKind.WORD)

    def _judge_lines(self, holder: str, lines: Iterable[Line]) -> Iterator[Signature]:
        """Yield a signature, signed or not, wherever those lines of `holder`'s name a sharer.

        A sharer is a classmate who shares work with the holder. Left out are the holder's and
        partners' own names, widely held names, and unsigned ones that may be chance.
        """
        for line in lines:
            for mention in self._index.find_mentions(line.text):
                if not self.shared.joins(holder, mention.id):
                    continue
                if self._is_own(holder, line, mention) or self._is_public(mention.name, mention.id):
                    continue
                is_signed = self._is_signed(holder, line, mention)
                if is_signed or not _may_be_chance(mention.name, line):
                    yield Signature(
                        holder=holder,
                        owner=mention.id,
                        file=line.file,
                        line=line.number,
                        text=_quote_line(line, mention),
                        is_signed=is_signed,
                        is_learnt=mention.name.is_learnt,
                    )

    def find_signatures(self, holder: str, more_lines: Iterable[Line] = ()) -> list[Signature]:
        """Return a few lines of `holder`'s for each classmate it names and shares work with.

        The tops of its files are searched, and `more_lines`. A classmate's signed lines come first.
        """
        found = self._judge_lines(holder, [*self._heads.get(holder, ()), *more_lines])
        by_owner = defaultdict[str, dict[str, Signature]](dict)
        for signature in sorted(found, key=lambda each: not each.is_signed):
            by_owner[signature.owner].setdefault(signature.text, signature)
        return [each for own in by_owner.values() for each in list(own.values())[:_MOST_LINES]]


def _may_be_chance(name: Name, line: Line) -> bool:
    """Return whether a name is a single word, is learnt, or is digits outside an opening comment.

    A line may have such a name by chance.
    """
    is_figure = "".join(name.words).isdigit() and not line.is_opening_comment
    return is_figure or name.is_learnt or name.kind is NameKind.WORD


def sort_signatures(signatures: Iterable[Signature]) -> tuple[Signature, ...]:
    """Return the signatures with the signed ones first, and then by holder, owner and place."""
    return tuple(
        sorted(signatures, key=lambda s: (not s.is_signed, s.holder, s.owner, s.file, s.line))
    )
