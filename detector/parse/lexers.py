"""Tokens without a tree: from a language's own patterns, or from Pygments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from detector.parse.characters import Characters
from detector.parse.languages import Lexer, Scanner
from detector.parse.stream import Kind
from detector.support.arrays import Ints, changes, runs, totals_before

_SKIP = len(Kind)
_BY_NAME = {kind.name.lower(): int(kind) for kind in Kind} | {"skip": _SKIP}
# The first prefix that fits a Pygments token type decides.
_BY_TYPE = (
    ("Comment.Preproc", Kind.KEYWORD),
    ("Comment", Kind.COMMENT),
    ("Literal.String.Doc", Kind.COMMENT),
    ("Literal.String.Symbol", Kind.NAME),
    ("Literal.String.Atom", Kind.NAME),
    ("Literal.Number", Kind.NUMBER),
    ("Literal", Kind.STRING),
    ("Name.Tag", Kind.KEYWORD),
    ("Name.Builtin", Kind.KEYWORD),
    ("Name", Kind.NAME),
    ("Keyword", Kind.KEYWORD),
    ("Text", Kind.NAME),
    ("", Kind.SYMBOL),
)


@dataclass(frozen=True)
class Lexed:
    """Ranges of a batch's joined text."""

    kind: Ints
    start: Ints
    end: Ints


@dataclass(frozen=True)
class _Compiled:
    pattern: re.Pattern[str]
    meanings: "list[int | _Compiled]"  # by group

    def tokens(self, text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        for found in self.pattern.finditer(text, start, end):
            group = found.lastindex or 0
            meaning = self.meanings[group]
            if isinstance(meaning, int):
                yield meaning, found.start(group), found.end()
            else:
                yield from meaning.tokens(text, found.start(group), found.end())


@cache
def _compiled(scanner: Scanner) -> _Compiled:
    groups = "|".join(f"({pattern})" for _, pattern in scanner.patterns)
    meanings = [
        _BY_NAME[meaning] if isinstance(meaning, str) else _compiled(meaning)
        for meaning, _ in scanner.patterns
    ]
    return _Compiled(re.compile(rf"\s*+(?:{groups}|\Z)", re.I | re.M), [_SKIP, *meanings])


def scan(text: str, scanner: Scanner) -> Ints:
    """A file's tokens, a row each: kind, start and end."""
    return np.fromiter(_compiled(scanner).tokens(text, 0, len(text)), np.dtype((np.int64, 3)))


@cache
def _lexer(alias: str) -> Any:
    from pygments.lexers import get_lexer_by_name  # 5 ms

    return get_lexer_by_name(alias)


@cache
def _kind(token_type: tuple[str, ...], names: str) -> int:
    kinds = [(names, Kind.NAME), *_BY_TYPE] if names else _BY_TYPE
    return next(int(kind) for prefix, kind in kinds if ".".join(token_type).startswith(prefix))


def lex(text: str, lexer: Lexer) -> Ints:
    """Rows as `scan` gives them."""
    found = list(_lexer(lexer.alias).get_tokens_unprocessed(text + "\n"))
    kind = np.array([_kind(token_type, lexer.names) for _, token_type, _ in found], np.int64)
    # Lengths are summed, because some lexers report wrong offsets.
    edges = totals_before(np.array([len(value) for _, _, value in found], np.int64))
    first, last = runs(changes(kind) | (kind < Kind.STRING))  # lexers give strings in pieces
    edges = np.minimum(edges, len(text))
    return np.stack([kind[first], edges[first], edges[last]], axis=1)


def lexed(files: Sequence[Ints], characters: Characters) -> Lexed:
    kind, start, end = np.concatenate(files).T
    offset = np.repeat(characters.offsets[:-1], [len(rows) for rows in files])
    start, end = characters.trimmed(start + offset, end + offset)
    kept = np.flatnonzero((start < end) & (kind != _SKIP))
    return Lexed(kind[kept], start[kept], end[kept])
