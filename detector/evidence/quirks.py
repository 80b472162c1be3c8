"""Rare things that both submissions have: comments, spellings, literals, unused variables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from detector.evidence.reading import Reading
from detector.evidence.sides import Side, for_all_sides, once
from detector.fingerprint.grams import statements
from detector.fingerprint.transcripts import letters_of
from detector.fingerprint.views import View, in_view
from detector.model.evidence import Quirk, QuirkKind, Span
from detector.parse.stream import Kind, Tokens
from detector.score.index import truncated
from detector.support.arrays import Hashes, Ints, find
from detector.support.hashing import hashes_of

MOST_OTHERS = 2
_LONGEST_TEXT = 200
_FEWEST_LETTERS = 4  # "%lf %lf" has none
_VOWELS = "aeiou"
_WORDS = re.compile(r"[^\W\d_]{2}")
_ODD_NUMBER = re.compile(r"[1-9]\.?\d+\.?\d*[1-9]|0[xX]")  # three digits or more, and not round
_PLAIN_ASSIGNMENT = re.compile(r"(?:\w+\s+)*(?P<name>\w+)\s*=[-\w\s.,'\"\[\]{}]+;?")


@dataclass(frozen=True)
class Context:
    """What the rest of the class says about rarity and spelling."""

    few: int  # how many others may have a thing that is still rare
    words: Hashes  # the sorted words that several submissions use, as the index keeps them
    word_holders: Ints


class _Rare(NamedTuple):
    others: int
    span: Span


@for_all_sides
def _rarities(reading: Reading) -> list[dict[QuirkKind, dict[int, _Rare]]]:
    """By kind and hash: the first place of each thing that few others spell so."""

    def rare(
        view: View, tokens: Tokens, starts: Ints, ends: Ints, hashes: Hashes
    ) -> list[dict[int, _Rare]]:
        shared, holders = reading.rarity.of(in_view(view, hashes))
        kept, others = shared[holders <= MOST_OTHERS + 2], holders[holders <= MOST_OTHERS + 2] - 2
        found = map(_Rare, others.tolist(), reading.spans(tokens, starts[kept], ends[kept]))
        rows = list(zip(hashes[kept].tolist(), found, strict=True))
        return [dict(reversed(rows[part])) for part in reading.parts(tokens.file[starts[kept]])]

    def singles(view: View, tokens: Tokens, kind: Kind) -> list[dict[int, _Rare]]:
        at = np.flatnonzero(tokens.kind == kind.value)
        return rare(view, tokens, at, at + 1, tokens.text[at])

    own = reading.own
    kinds: dict[QuirkKind, list[dict[int, _Rare]]] = {
        "misspelling": singles(View.WORDS, own.words, Kind.COMMENT),
        "comment": singles(View.QUIRKS, reading.whole.comments, Kind.COMMENT),
        "dead-code": rare(View.QUIRKS, own.dead, *statements(own.dead)),
        "string": singles(View.QUIRKS, own.written, Kind.STRING),
        "number": singles(View.QUIRKS, own.written, Kind.NUMBER),
    }
    return [dict(zip(kinds, row, strict=True)) for row in zip(*kinds.values(), strict=True)]


def _corrections(word: str) -> Iterator[str]:
    """The word with one common slip undone. Endings are left alone, being mostly grammar."""
    for at in range(1, len(word) - 1):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield head + tail[0] + letter + tail[1:]
        yield head + letter + letter + tail
        if letter == tail[0]:
            yield head + tail
        if len(word) > 6 and len(tail) > 2:
            rest = tail if letter in _VOWELS else letter + tail
            yield from (head + vowel + rest for vowel in _VOWELS)


def _is_misspelt(word: str, holders: int, context: Context) -> bool:
    """No dictionary knows every course's language, but the class does: more spell it otherwise."""
    hashes = hashes_of(list(_corrections(word)))
    at, known = find(context.words, truncated(in_view(View.WORDS, hashes)))
    return bool((context.word_holders[at[known]] > holders).any())


@once
def _word_counts(side: Side) -> Counter[str]:
    """Return how often each word stands in a side's files, comments and strings included."""
    texts = (document.text for document in side.documents.values())
    return Counter(word for text in texts for word in re.findall(r"\w+", text))


def _is_unused(side: Side, span: Span) -> bool:
    """It gives a variable plain values, and the work has that variable's name nowhere else."""
    if not (found := _PLAIN_ASSIGNMENT.fullmatch(side.text(span))):
        return False
    return _word_counts(side)[found["name"]] == 1


def _is_telling(quirk: Quirk, a: Side, b: Side, context: Context) -> bool:
    match quirk.kind:
        case "misspelling":
            return _is_misspelt(quirk.text.lower(), quirk.others + 2, context)
        case "dead-code":
            return _is_unused(a, quirk.a) and _is_unused(b, quirk.b)
        case "number":
            return bool(_ODD_NUMBER.match(quirk.text))
    if len(letters_of(quirk.text)) < _FEWEST_LETTERS:
        return False
    return len(_WORDS.findall(quirk.text)) >= (3 if quirk.kind == "comment" else 2)


def quirks(a: Side, b: Side, context: Context) -> Iterator[Quirk]:
    """Those that may be rare. Who else has each, however spaced, is counted later."""
    for kind, ours in _rarities(a).items():
        theirs = _rarities(b)[kind]
        for x, y in sorted((ours[key], theirs[key]) for key in ours.keys() & theirs.keys()):
            here, there = x.span, y.span
            if kind == "misspelling":
                here, there = _with_capital(a, here), _with_capital(b, there)
            # A macro's name is not the value that it stands for.
            if x.others <= context.few and letters_of(a.text(here)) == letters_of(b.text(there)):
                quirk = Quirk(kind, a.text(here)[:_LONGEST_TEXT], here, there, x.others)
                if _is_telling(quirk, a, b, context):
                    yield quirk


def _with_capital(side: Side, word: Span) -> Span:
    before = side.documents[word.file].text[max(word.start - 1, 0) : word.start]
    return Span(word.file, word.start - before.isupper(), word.end)
