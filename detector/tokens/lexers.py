"""Tokens from Pygments, for the languages that have no grammar here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from detector.arrays import Ints, totals_before
from detector.tokens.characters import Characters
from detector.tokens.stream import NO_TOKENS, Kind, Streams, spelt

# The first prefix that fits a Pygments token type decides.
_KINDS = (
    ("Token.Comment.Preproc", Kind.KEYWORD),
    ("Token.Comment", Kind.COMMENT),
    ("Token.Literal.String.Doc", Kind.COMMENT),
    ("Token.Literal.String.Symbol", Kind.NAME),
    ("Token.Literal.String.Atom", Kind.NAME),
    ("Token.Literal.Number", Kind.NUMBER),
    ("Token.Literal", Kind.STRING),
    ("Token.Name.Tag", Kind.KEYWORD),
    ("Token.Name", Kind.NAME),
    ("Token.Keyword", Kind.KEYWORD),
    ("Token.Text", Kind.NAME),
    ("Token", Kind.SYMBOL),
)


@cache
def _lexer(alias: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(alias)


@cache
def _kind(token_type: object) -> Kind:
    return next(kind for prefix, kind in _KINDS if str(token_type).startswith(prefix))


def lex(text: str, alias: str) -> Ints:
    """A file's tokens as three rows: kind, start and end."""
    rows: list[list[int]] = []
    end = 0
    # Lengths are summed, because some lexers report wrong offsets.
    for _, token_type, value in _lexer(alias).get_tokens_unprocessed(text + "\n"):
        start, end = end, end + len(value)
        kind = _kind(token_type)
        if kind >= Kind.STRING and rows and rows[-1][0] == kind and rows[-1][2] == start:
            rows[-1][2] = start + len(value.rstrip("\n"))  # lexers give these in pieces
        elif bare := value.strip():
            first = start + value.index(bare[0])
            rows.append([kind, first, end if kind == Kind.STRING else first + len(bare)])
    table = np.array(rows, np.int64).reshape(-1, 3).T
    table[2] = np.minimum(table[2], len(text))
    return table[:, table[1] < table[2]]


def lexed_streams(files: Sequence[Ints], characters: Characters) -> Streams:
    kind, start, end = np.concatenate(files, axis=1)
    offset = np.repeat(characters.offsets[:-1], [rows.shape[1] for rows in files])
    start, end = start + offset, end + offset
    line = totals_before(characters.codes == ord("\n"))[start].astype(np.int32)
    tokens = replace(characters.tokens(kind, start, end), statement=line)
    written = tokens[kind != Kind.COMMENT]
    return Streams(
        written,
        canonical=written[~spelt(written.text, "{ } ; ,")],
        comments=tokens[kind == Kind.COMMENT],
        words=characters.words(start[kind >= Kind.STRING], end[kind >= Kind.STRING]),
        dead=NO_TOKENS,
    )
