"""Rare things that both submissions have: comments, spellings, literals, unused variables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from detector.evidence.sides import Side, cached_per_batch, cached_per_side
from detector.evidence.token_batch import HolderCounts, TokenBatch
from detector.fingerprint.grams import hash_statements
from detector.fingerprint.transcripts import letters_of
from detector.fingerprint.views import View, in_view
from detector.model.evidence import Quirk, QuirkKind, Span
from detector.parse.tokens import Kind, Tokens
from detector.support.arrays import Hashes, Ints
from detector.support.hashing import hashes_of

MOST_OTHERS = 2  # who may have a quirk, however large the class
_LONGEST_TEXT = 200  # characters that are quoted
_FEWEST_LETTERS = 4  # "%lf %lf" has none
_FEWEST_LETTER_PAIRS = 3  # in a comment; they tell words from figures and signs
_FEWEST_WORDS = 2  # in a message
_ESCAPE = re.compile(r"\\[nrt]")
_OPENING_QUOTE = re.compile(r"^\w{0,3}[\"'`]+")
# Two letters or more, with only punctuation between them and a space; "%Y" and "utf-8" have none.
_WORD = re.compile(r"(?<!\S)[^\w\s%]*[^\W\d_]{2,}(?:['’][^\W\d_]+)?[^\w\s]*(?!\S)")
_LETTER_PAIR = re.compile(r"[^\W\d_]{2}")
_VOWELS = "aeiou"
_LONG_WORD = 7  # letters; in a shorter word, one more vowel makes another word
_USUAL_PER_ODD = 3  # works; two words that are about as common are both words
_ODD_NUMBER = re.compile(r"[1-9]\.?\d+\.?\d*[1-9]|0[xX]")  # three digits or more, and not round
_PLAIN_ASSIGNMENT = re.compile(r"(?:\w+\s+)*(?P<name>\w+)\s*=[-\w\s.,'\"\[\]{}]+;?")


@dataclass(frozen=True)
class ClassNorms:
    """What the rest of the class says about rarity and spelling."""

    most_others: int  # who may have a thing that is still rare
    words: HolderCounts  # of the words that several submissions use


class _RareItem(NamedTuple):
    others: int
    span: Span


def _find_rare_ranges(
    batch: TokenBatch, view: View, tokens: Tokens, starts: Ints, ends: Ints, hashes: Hashes
) -> list[dict[int, _RareItem]]:
    """Return, for each work and by hash, the first span of each range that is shared but rare.

    `starts`, `ends` and `hashes` describe ranges of `tokens`. One is kept if, in `view`, two works
    have its hash and at most MOST_OTHERS more do.
    """
    shared, holders = batch.counts.look_up(in_view(view, hashes))
    others = holders - 2
    kept, others = shared[others <= MOST_OTHERS], others[others <= MOST_OTHERS]
    items = map(_RareItem, others.tolist(), batch.spans(tokens, starts[kept], ends[kept]))
    rows = list(zip(hashes[kept].tolist(), items, strict=True))
    return [dict(reversed(rows[part])) for part in batch.slices_by_work(tokens.file[starts[kept]])]


def _find_rare_tokens(
    batch: TokenBatch, view: View, tokens: Tokens, kind: Kind
) -> list[dict[int, _RareItem]]:
    """Return, for each work and by hash, the first use of each token of a kind that few share."""
    at = np.flatnonzero(tokens.kind == kind.value)
    return _find_rare_ranges(batch, view, tokens, at, at + 1, tokens.text[at])


def _find_rare_strings(batch: TokenBatch, tokens: Tokens) -> list[dict[int, _RareItem]]:
    """Return, for each work and by hash, the first use of each string that few share.

    A string that is a statement by itself, such as "use strict", is a directive and is left out.
    """
    ends_statement = np.roll(tokens.opens_statement, -1) | tokens.precedes(";")
    is_directive = tokens.opens_statement & ends_statement
    at = np.flatnonzero((tokens.kind == Kind.STRING.value) & ~is_directive)
    return _find_rare_ranges(batch, View.QUIRKS, tokens, at, at + 1, tokens.text[at])


@cached_per_batch
def _find_rare_items(batch: TokenBatch) -> list[dict[QuirkKind, dict[int, _RareItem]]]:
    """Return, for each work, by kind and by hash, the things that it shares with few others."""
    own = batch.own
    starts, ends, hashes = hash_statements(own.dead)
    by_kind: dict[QuirkKind, list[dict[int, _RareItem]]] = {
        "misspelling": _find_rare_tokens(batch, View.WORDS, own.words, Kind.COMMENT),
        "comment": _find_rare_tokens(batch, View.QUIRKS, batch.whole.comments, Kind.COMMENT),
        "dead-code": _find_rare_ranges(batch, View.QUIRKS, own.dead, starts, ends, hashes),
        "string": _find_rare_strings(batch, own.written),
        "number": _find_rare_tokens(batch, View.QUIRKS, own.written, Kind.NUMBER),
    }
    works = range(len(batch.file_numbers))
    return [{kind: items[work] for kind, items in by_kind.items()} for work in works]


def _suggest_corrections(word: str) -> Iterator[str]:
    """Yield the spellings that a word might have been meant to have, which need not be words.

    Each has one change: two neighbouring letters exchanged, a letter doubled, a double letter made
    single or, in a long word, a vowel put in before a consonant. The first and last letters stay,
    and no vowel is put for another. In many languages that is grammar, or makes another word: jedna
    and jedan, competing and computing.
    """
    for at in range(1, len(word) - 1):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        if len(tail) > 1:
            yield head + tail[0] + letter + tail[1:]
        yield head + letter + letter + tail
        if letter == tail[0]:
            yield head + tail
        if len(word) >= _LONG_WORD and len(tail) > 2 and letter not in _VOWELS:
            yield from (head + vowel + letter + tail for vowel in _VOWELS)


def _is_misspelt(word: str, holders: int, norms: ClassNorms) -> bool:
    """Return whether a spelling one slip away is in several times as many works as the word.

    `holders` is how many works have the word itself. No dictionary knows every course's language,
    but the class does.
    """
    corrections = hashes_of(list(_suggest_corrections(word)))
    _, their_holders = norms.words.look_up(in_view(View.WORDS, corrections))
    return bool((their_holders >= _USUAL_PER_ODD * holders).any())


@cached_per_side
def _count_words(side: Side) -> Counter[str]:
    """Return how often each word stands in a side's files, comments and strings included."""
    texts = (document.text for document in side.documents.values())
    return Counter(word for text in texts for word in re.findall(r"\w+", text))


def _is_unused_variable(side: Side, statement: Span) -> bool:
    """Return whether a statement gives plain values to a variable that is named nowhere else."""
    found = _PLAIN_ASSIGNMENT.fullmatch(side.text(statement))
    return found is not None and _count_words(side)[found["name"]] == 1


def _is_message(literal: str) -> bool:
    """Return whether a string is a phrase for people to read.

    What a language or a library prescribes is a name or a format, such as "__main__", "utf-8" or
    "%d %B %Y". Those are in ASCII, so other letters are a phrase even with no space between them.
    """
    text = _ESCAPE.sub(" ", _OPENING_QUOTE.sub("", literal))
    other_letters = sum(letter.isalpha() and not letter.isascii() for letter in text)
    return len(_WORD.findall(text)) >= _FEWEST_WORDS or other_letters >= _FEWEST_LETTERS


def _is_worth_showing(quirk: Quirk, a: Side, b: Side, norms: ClassNorms) -> bool:
    """Return whether a rare thing is what its kind says, and is no trifle such as 100 or "%d"."""
    match quirk.kind:
        case "misspelling":
            return _is_misspelt(quirk.text.lower(), quirk.others + 2, norms)
        case "dead-code":
            return _is_unused_variable(a, quirk.a) and _is_unused_variable(b, quirk.b)
        case "number":
            return bool(_ODD_NUMBER.match(quirk.text))
    if len(letters_of(quirk.text)) < _FEWEST_LETTERS:
        return False
    if quirk.kind == "string":
        return _is_message(quirk.text)
    return len(_LETTER_PAIR.findall(quirk.text)) >= _FEWEST_LETTER_PAIRS


def _include_capital(side: Side, word: Span) -> Span:
    """Return a word's span, widened to a capital letter just before it, if there is one."""
    before = side.documents[word.file].text[max(word.start - 1, 0) : word.start]
    return Span(word.file, word.start - before.isupper(), word.end)


def find_quirks(a: Side, b: Side, norms: ClassNorms) -> Iterator[Quirk]:
    """Yield the rare comments, misspellings, strings, numbers and unused variables on both sides.

    Trifles are left out. Rarity is judged by fingerprints here; who else has each, however it is
    spaced, is counted later.
    """
    for kind, ours in _find_rare_items(a).items():
        theirs = _find_rare_items(b)[kind]
        for x, y in sorted((ours[key], theirs[key]) for key in ours.keys() & theirs.keys()):
            if x.others > norms.most_others:
                continue
            here, there = x.span, y.span
            if kind == "misspelling":
                here, there = _include_capital(a, here), _include_capital(b, there)
            if letters_of(a.text(here)) != letters_of(b.text(there)):
                continue  # a macro's name is not the value that it stands for
            quirk = Quirk(kind, a.text(here)[:_LONGEST_TEXT], here, there, x.others)
            if _is_worth_showing(quirk, a, b, norms):
                yield quirk
