"""Tokens without a tree: from a language's own patterns, or from Pygments."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from detector.parse.characters import JoinedText
from detector.parse.languages import Lexer, Scanner
from detector.parse.tokens import Kind
from detector.support.arrays import Ints, find_runs, mark_changes, totals_before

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
    """A batch's tokens, as their kinds and their ranges of its joined text."""

    kind: Ints
    start: Ints
    end: Ints


@dataclass(frozen=True)
class _CompiledScanner:
    """A scanner's patterns as one regular expression, with the meaning of each group."""

    pattern: re.Pattern[str]
    meanings: "list[int | _CompiledScanner]"  # by group

    def tokens(self, text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Yield the kind, start and end of each token in `text[start:end]`."""
        for found in self.pattern.finditer(text, start, end):
            group = found.lastindex or 0
            meaning = self.meanings[group]
            if isinstance(meaning, int):
                yield meaning, found.start(group), found.end()
            else:
                yield from meaning.tokens(text, found.start(group), found.end())


@cache
def _compile_scanner(scanner: Scanner) -> _CompiledScanner:
    """Return the scanner's patterns compiled into one, with those of its inner scanners."""
    groups = "|".join(f"({pattern})" for _, pattern in scanner.patterns)
    meanings = [
        _BY_NAME[meaning] if isinstance(meaning, str) else _compile_scanner(meaning)
        for meaning, _ in scanner.patterns
    ]
    return _CompiledScanner(re.compile(rf"\s*+(?:{groups}|\Z)", re.I | re.M), [_SKIP, *meanings])


def run_scanner(text: str, scanner: Scanner) -> Ints:
    """Return the tokens that the scanner finds in a text, a row each: kind, start and end."""
    return np.fromiter(
        _compile_scanner(scanner).tokens(text, 0, len(text)), np.dtype((np.int64, 3))
    )


@cache
def _pygments_lexer(alias: str) -> Any:
    """Return the Pygments lexer that has this alias."""
    from pygments.lexers import get_lexer_by_name  # 5 ms

    return get_lexer_by_name(alias)


@cache
def _kind_of_token_type(token_type: tuple[str, ...], names: str) -> int:
    """Return the Kind of a Pygments token type, such as ("Literal", "Number").

    If `names` is not empty, a type whose dotted name begins with it is a NAME.
    """
    kinds = [(names, Kind.NAME), *_BY_TYPE] if names else _BY_TYPE
    return next(int(kind) for prefix, kind in kinds if ".".join(token_type).startswith(prefix))


def run_lexer(text: str, lexer: Lexer) -> Ints:
    """Return the tokens that a Pygments lexer finds in a text, a row each: kind, start and end."""
    found = list(_pygments_lexer(lexer.alias).get_tokens_unprocessed(text + "\n"))
    kind = np.array(
        [_kind_of_token_type(token_type, lexer.names) for _, token_type, _ in found], np.int64
    )
    # Lengths are summed, because some lexers report wrong offsets.
    edges = totals_before(np.array([len(value) for _, _, value in found], np.int64))
    first, last = find_runs(
        mark_changes(kind) | (kind < Kind.STRING)
    )  # lexers give strings in pieces
    edges = np.minimum(edges, len(text))
    return np.stack([kind[first], edges[first], edges[last]], axis=1)


def join_lexed(files: Sequence[Ints], characters: JoinedText) -> Lexed:
    """Return several files' token rows as ranges of their joined text, without blank tokens."""
    kind, start, end = np.concatenate(files).T
    offset = np.repeat(characters.offsets[:-1], [len(rows) for rows in files])
    start, end = characters.trimmed(start + offset, end + offset)
    kept = np.flatnonzero((start < end) & (kind != _SKIP))
    return Lexed(kind[kept], start[kept], end[kept])
