"""The text that tokenizers see, and the way back to the characters that the author typed."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from detector.parse.tokens import Kind, Tokens
from detector.support.arrays import Hashes, Ints, Mask, join_ranges, totals_before
from detector.support.hashing import KarpRabin, code_points, hash_of

# Cyrillic and Greek letters that print as Latin ones, and blanks that count as letters.
_LOOK_ALIKES = dict(
    zip(
        "аеорсухіјѕԁһԛԝӏАВЕКМНОРСТХУІЈЅοανικρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧɡı−",
        "aeopcyxijsdhqwlABEKMHOPCTXYIJSoavikpuABEZHIKMNOPTYXgi-",
        strict=True,
    )
) | dict.fromkeys("\u115f\u1160\u3164\uffa0", "")
_DELIMITERS = "\"'`\\*/{}$"  # folding to one of these could end a string or a comment
_SHORTEST_WORD = 5  # letters; a slip in a shorter word is usually another word
_QUOTES = [ord(quote) for quote in "\"'`"]

Edit = tuple[int, int, str]  # start, end, replacement


@dataclass(frozen=True)
class MappedText:
    """A file's rewritten text, in which each character knows the range that was typed for it."""

    text: str
    # None while every character is where it was typed. The text's end has an entry too.
    starts: Ints | None = None
    ends: Ints | None = None

    def edited(self, edits: Sequence[Edit]) -> "MappedText":
        """Return a copy with each edit's range replaced, which still maps back to what was typed.

        An edit is a start, an end and a replacement. They must be in order, with no empty range.
        """
        if not edits:
            return self
        pieces, done = [], 0
        for start, end, replacement in edits:
            pieces += [self.text[done:start], replacement]
            done = end
        places = np.arange(len(self.text) + 1, dtype=np.int32)
        starts = places if self.starts is None else self.starts
        ends = places + 1 if self.ends is None else self.ends.copy()
        copies = np.ones(len(places), np.intp)
        for start, end, replacement in edits:
            copies[start:end] = 0
            copies[start], ends[start] = len(replacement), ends[end - 1]
        text = "".join(pieces) + self.text[done:]
        return MappedText(text, starts.repeat(copies), ends.repeat(copies))

    def replaced(self, pattern: str, template: str) -> "MappedText":
        """Return the text with each match of `pattern` replaced by `template`.

        If the pattern has a group named `only`, just that part of a match is replaced.
        """
        part: str | int = "only" if "?P<only>" in pattern else 0
        found = re.finditer(pattern, self.text)
        return self.edited([(*one.span(part), one.expand(template)) for one in found])

    def folded(self) -> "MappedText":
        """Return the text with look-alike characters made plain, and invisible ones dropped."""
        if self.text.isascii():
            return self
        codes = code_points(self.text)
        others = codes[(codes > 0x7F) & ((codes < 0x4E00) | (codes > 0x9FFF))]  # not Han
        table = {c: new for c in set(others.tolist()) if (new := _fold_character(chr(c))) != chr(c)}
        visible = {code: new for code, new in table.items() if new}
        text = self.text
        for code, new in visible.items():  # several times faster than translate
            text = text.replace(chr(code), new)
        plain = replace(self, text=text)
        invisible = "".join(chr(code) for code, new in table.items() if not new)
        return plain.replaced(f"[{invisible}]+", "") if invisible else plain


@cache
def _fold_character(character: str) -> str:
    """Return the plain character that this one looks like, or "" if it is invisible."""
    if unicodedata.category(character) in ("Cf", "Mn", "Me"):
        return ""
    if character.isspace():
        return " "
    bare = [c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)]
    single = bare[0] if len(bare) == 1 and bare[0] not in _DELIMITERS else character
    return _LOOK_ALIKES.get(character, _LOOK_ALIKES.get(single, single))


class JoinedText:
    """Several files' text, each ending a line, so that all their tokens are hashed at once."""

    def __init__(self, files: Sequence[MappedText]) -> None:
        """Join the files, and prepare to hash any range of the result."""
        self._files = files
        self.offsets = totals_before(np.array([len(file.text) + 1 for file in files]))
        self.codes = code_points("\n".join(file.text for file in files) + "\n ")
        self.line_ends = np.flatnonzero(self.codes == ord("\n"))
        self.hashes = KarpRabin(self.codes)

    def trimmed(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Return the ranges `start` to `end` without the white space at their edges."""
        if not ((self.codes[start] <= ord(" ")) | (self.codes[end - 1] <= ord(" "))).any():
            return start, end
        visible = np.concatenate([[-1], np.flatnonzero(self.codes > ord(" ")), [len(self.codes)]])
        first = np.minimum(visible[visible.searchsorted(start)], end)
        return first, np.maximum(visible[visible.searchsorted(end) - 1] + 1, first)

    def spellings(self, start: Ints, end: Ints, is_string: Mask) -> Hashes:
        """Return a hash of the token in each range, ignoring what is only layout in a string.

        That is its quotes, a newline at its end, and the spaces in a string of several lines, which
        editors add and remove.
        """
        codes, start, end = self.codes, start.copy(), end.copy()
        strings = np.flatnonzero(is_string & (end - start > 1))
        quoted = strings[np.isin(codes[start[strings]], _QUOTES)]
        quoted = quoted[codes[start[quoted]] == codes[end[quoted] - 1]]
        start[quoted] += 1
        end[quoted] -= 1
        ends_line = (codes[end[quoted] - 2] == ord("\\")) & (codes[end[quoted] - 1] == ord("n"))
        end[quoted[ends_line & (end[quoted] - start[quoted] > 2)]] -= 2
        hashes = self.hashes.of(start, end)
        breaks = self.line_ends
        tall = strings[breaks.searchsorted(start[strings]) < breaks.searchsorted(end[strings])]
        if len(tall):
            inside = join_ranges(start[tall], end[tall] - start[tall])
            is_visible = codes[inside] > ord(" ")
            bounds = totals_before(is_visible)[totals_before(end[tall] - start[tall])]
            hashes[tall] = KarpRabin(codes[inside[is_visible]]).of(bounds[:-1], bounds[1:])
        return hashes

    def in_lower_case(self, start: Ints, end: Ints) -> Hashes:
        """Return a hash of each range's text with its ASCII letters in lower case."""
        is_capital = self.codes - np.uint32(ord("A")) < 26
        return KarpRabin(np.where(is_capital, self.codes | 32, self.codes)).of(start, end)

    def match(self, start: Ints, end: Ints, spellings: str) -> Mask:
        """Return whether each range is one of the space-separated spellings; a * ends a prefix."""
        found = np.zeros(len(start), bool)
        for spelling in spellings.split():
            word = spelling.removesuffix("*")
            ends = end if word == spelling else np.minimum(end, start + len(word))
            found |= self.hashes.of(start, ends) == hash_of(word)
        return found

    def typed_ranges(self, file: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Return the starts and ends, in each file as it was typed, of ranges of the joined text.

        `file` gives each range's file, and must be sorted.
        """
        start, end = start - self.offsets[file], end - self.offsets[file]
        bounds = np.searchsorted(file, np.arange(len(self._files) + 1))
        for index, plain in enumerate(self._files):
            if plain.starts is not None and plain.ends is not None:
                own = slice(bounds[index], bounds[index + 1])
                start[own], end[own] = plain.starts[start[own]], plain.ends[end[own] - 1]
        return start.astype(np.int32), end.astype(np.int32)

    def tokens(self, kind: Kind | Ints, start: Ints, end: Ints) -> Tokens:
        """Return sorted ranges of the joined text as tokens with no statements or functions."""
        counts = np.diff(np.searchsorted(start, self.offsets[:-1]), append=len(start))
        file = np.repeat(np.arange(len(counts)), counts)
        nowhere = np.zeros(len(file), np.int32)
        typed_start, typed_end = self.typed_ranges(file, start, end)
        return Tokens(
            kind=np.full(len(file), kind, np.uint8),
            text=self.hashes.of(start, end),
            file=file.astype(np.int32),
            start=typed_start,
            end=typed_end,
            statement=nowhere,
            function=nowhere,
            depth=nowhere,
            reachable=nowhere == 0,
            moved=nowhere,
        )

    def comments(self, start: Ints, end: Ints) -> Tokens:
        """Return sorted ranges of the joined text as comments, hashed without their layout."""
        text = self.spellings(start, end, np.ones(len(start), bool))
        return replace(self.tokens(Kind.COMMENT, start, end), text=text)

    def words(self, start: Ints, end: Ints) -> Tokens:
        """Return as tokens the runs of letters a to z in the ranges, if long enough to misspell.

        A capital is no part of a run, so "Number" gives "umber".
        """
        inside = np.zeros(len(self.codes) + 1, np.int8)
        inside[start] = 1
        inside[end] -= 1
        is_letter = (self.codes - np.uint32(ord("a")) < 26) & (
            np.cumsum(inside[:-1], dtype=np.int8) > 0
        )
        first, last = np.flatnonzero(np.diff(is_letter, prepend=False)).reshape(-1, 2).T
        long = last - first >= _SHORTEST_WORD
        return self.tokens(Kind.COMMENT, first[long], last[long])
