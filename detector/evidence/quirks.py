"""Rare things that both submissions have: comments, misspellings, strings, numbers, dead code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from detector.arrays import Hashes, Ints, find, totals_before
from detector.evidence.sides import Side
from detector.fingerprints import View, in_view
from detector.fingerprints.grams import statements
from detector.hashing import KarpRabin, code_points
from detector.index import truncated
from detector.results import Quirk, Span
from detector.tokens.stream import Kind, Tokens

_MOST_OF_A_KIND = 8
_MOST_WORDS_TRIED = 30
_LONGEST_TEXT = 200
_VOWELS = "aeiou"
_WORDS = re.compile(r"[^\W\d_]{2}")
_ODD_NUMBER = re.compile(r"[1-9]\.?\d+\.?\d*[1-9]|0[xX]")  # three digits or more, and not round

QuirkKind = Literal["comment", "misspelling", "string", "number", "dead-code"]


@dataclass(frozen=True)
class Context:
    """What the rest of the class says about rarity and spelling."""

    few: int  # how many others may have a thing that is still rare
    words: Hashes  # the sorted words that several submissions use, as the index keeps them
    word_holders: Ints


def _rare_in_both(
    view: View, ours: Hashes, theirs: Hashes, a: Side, few: int
) -> Iterator[tuple[int, int, int]]:
    """Each side's first place of a shared hash, and how many others have it; rarest first."""
    shared, i, j = np.intersect1d(ours, theirs, return_indices=True)
    at, counted = find(a.rarity.hashes, in_view(view, shared))
    others = a.rarity.holders[at] - 2
    rare = np.flatnonzero(counted & (others <= few))
    rare = rare[np.lexsort((i[rare], others[rare]))]
    return zip(i[rare].tolist(), j[rare].tolist(), others[rare].tolist(), strict=True)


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
    guesses = list(_corrections(word))
    ends = totals_before(np.array([len(guess) for guess in guesses]))
    hashes = KarpRabin(code_points("".join(guesses))).of(ends[:-1], ends[1:])
    at, known = find(context.words, truncated(in_view(View.WORDS, hashes)))
    return bool((context.word_holders[at[known]] > holders).any())


def quirks(a: Side, b: Side, context: Context) -> tuple[Quirk, ...]:
    def shared(kind: QuirkKind, view: View, ours: Tokens, theirs: Tokens) -> Iterator[Quirk]:
        for i, j, others in _rare_in_both(view, ours.text, theirs.text, a, context.few):
            span = a.span(i, i + 1, ours)
            yield Quirk(kind, a.text(span)[:_LONGEST_TEXT], span, b.span(j, j + 1, theirs), others)

    def literals(kind: QuirkKind, of: Kind) -> Iterator[Quirk]:
        return shared(
            kind, View.QUIRKS, a.written[a.written.kind == of], b.written[b.written.kind == of]
        )

    def dead_code() -> Iterator[Quirk]:
        (a_starts, a_ends, ours), (b_starts, b_ends, theirs) = map(
            statements, (a.own.dead, b.own.dead)
        )
        for i, j, others in _rare_in_both(View.QUIRKS, ours, theirs, a, context.few):
            if a_ends[i] - a_starts[i] > 2:
                span = a.span(a_starts[i], a_ends[i], a.own.dead)
                opposite = b.span(b_starts[j], b_ends[j], b.own.dead)
                yield Quirk("dead-code", a.text(span)[:_LONGEST_TEXT], span, opposite, others)

    def misspellings() -> Iterator[Quirk]:
        words = shared("misspelling", View.WORDS, a.own.words, b.own.words)
        for word, _ in zip(words, range(_MOST_WORDS_TRIED), strict=False):
            if _is_misspelt(word.text, word.others + 2, context):
                here, there = _with_capital(a, word.a), _with_capital(b, word.b)
                yield word._replace(text=a.text(here), a=here, b=there)

    comments = shared("comment", View.QUIRKS, a.own.comments, b.own.comments)
    kinds = (
        misspellings(),
        (quirk for quirk in comments if len(_WORDS.findall(quirk.text)) >= 3),
        dead_code(),
        (
            quirk
            for quirk in literals("string", Kind.STRING)
            if len(_WORDS.findall(quirk.text)) >= 2
        ),
        (quirk for quirk in literals("number", Kind.NUMBER) if _ODD_NUMBER.match(quirk.text)),
    )
    found = [
        quirk for kind in kinds for _, quirk in zip(range(_MOST_OF_A_KIND), kind, strict=False)
    ]
    return tuple(sorted(found, key=lambda quirk: quirk.others))


def _with_capital(side: Side, word: Span) -> Span:
    before = side.documents[word.file].text[max(word.start - 1, 0) : word.start]
    return word._replace(start=word.start - before.isupper())
