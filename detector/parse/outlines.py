"""Statements, definitions and a canonical form, for the languages that have no tree."""

from dataclasses import replace

import numpy as np

from detector.parse import sql
from detector.parse.characters import Characters
from detector.parse.languages import Lexer, Scanner
from detector.parse.lexers import Lexed
from detector.parse.stream import NO_TOKENS, Kind, Streams, Tokens, spelt
from detector.support.arrays import Ints, Mask, among, changes, runs, totals_before
from detector.support.hashing import combine, hash_of


def _symbols(tokens: Tokens, spellings: str) -> Mask:
    mask: Mask = spelt(tokens.text, spellings) & (tokens.kind <= Kind.KEYWORD)
    return mask


def _numbered(opens: Mask) -> Ints:
    return np.cumsum(opens, dtype=np.int32)


def _after(tokens: Tokens, mask: Mask) -> Mask:
    """The first token of each file, and each that follows one of those."""
    opens: Mask = changes(tokens.file) | np.roll(mask, 1)
    return opens


def _definitions(tokens: Tokens, ends: str) -> Ints:
    """Each ends with one of those tokens, outside all brackets."""
    steps = _symbols(tokens, "( [ {").astype(np.int64) - _symbols(tokens, ") ] }")
    depth = totals_before(steps)
    first, last = runs(changes(tokens.file))
    is_outside = depth[1:] <= np.repeat(depth[first], last - first)
    return _numbered(_after(tokens, is_outside & _symbols(tokens, ends)))


def _in_order(tokens: Tokens, order: Ints) -> Tokens:
    """`Streams.form` will have them in that order, which moves no token out of its file."""
    moved = np.empty(len(order), np.int32)
    moved[order] = tokens.start - tokens.start[order]
    return replace(tokens, moved=moved)


def _sorted(tokens: Tokens, opens_item: Mask, opens_list: Mask) -> Tokens:
    """Sort each list by its items' first tokens. What opens the list stays first."""
    first, last = runs(opens_item | opens_list)
    key = np.repeat(tokens.text[first] * ~opens_list[first], last - first)
    return _in_order(tokens, np.lexsort((key, _numbered(opens_list))))


def _bare(tokens: Tokens) -> Tokens:
    return tokens[~_symbols(tokens, "{ } ; ,")]


def _instructions(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """A line's first word is its instruction, unless it is a label."""
    names = combine(tokens.text, tokens.file)
    is_name, is_first = tokens.kind == Kind.NAME, tokens.opens_statement
    colon = _symbols(tokens, ":") & ~is_first
    follows_colon = np.roll(colon & np.roll(is_first, 1), 1) & ~is_first
    # Some assemblers write no colon, but a label is an operand somewhere.
    is_operand = is_name & ~is_first & ~follows_colon
    is_label = is_first & (np.roll(colon, -1) | among(np.sort(names[is_operand]), names))
    is_instruction = is_first & ~is_label | follows_colon | np.roll(is_label, 1) & ~is_first
    kind = np.where(is_name & is_instruction, np.uint8(Kind.KEYWORD), tokens.kind)
    written = replace(tokens, kind=kind, statement=_numbered(is_first | is_instruction))
    return written, written[~_symbols(written, ", : nop")]


def _rules(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """A style sheet's rules, and the declarations within each, are in any order."""
    opens = _after(tokens, _symbols(tokens, "{ } ;"))
    written = replace(tokens, statement=_numbered(opens), function=_definitions(tokens, "}"))
    first, last = runs(opens)
    selects = np.repeat(_symbols(tokens, "{")[last - 1], last - first)
    opens_list = opens & (selects | _after(tokens, _symbols(tokens, "}")))
    return written, _bare(_sorted(written, opens, opens_list))


def _tags(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """A tag is a statement, whose attributes are in any order."""
    is_opener, is_closer = _symbols(tokens, "< </"), _symbols(tokens, ">")
    opens = _after(tokens, is_closer) | is_opener
    written = replace(tokens, statement=_numbered(opens))
    is_attribute = (tokens.kind == Kind.KEYWORD) & ~_after(tokens, is_opener)
    is_attribute &= np.roll(_symbols(tokens, "=") & ~opens, -1)
    ordered = _sorted(written, is_attribute, opens | is_closer)
    return written, _bare(ordered[~_symbols(ordered, "= > </")])


def _spelt(found: Lexed, characters: Characters, synonyms: str) -> Tokens:
    """Each line is a statement."""
    kind, start, end = found.kind, found.start, found.end
    text = characters.spellings(start, end, kind >= Kind.STRING)
    words = synonyms.split()
    for old, new in zip(words[::2], words[1::2], strict=True):
        text[spelt(text, old) & (kind != Kind.STRING)] = hash_of(new)
    line = characters.line_ends.searchsorted(start).astype(np.int32)
    return replace(characters.tokens(kind, start, end), text=text, statement=line)


def outlined_streams(found: Lexed, characters: Characters, reader: Scanner | Lexer) -> Streams:
    tokens = _spelt(found, characters, reader.synonyms)
    is_comment, is_wordy = found.kind == Kind.COMMENT, found.kind >= Kind.STRING
    words = characters.words(found.start[is_wordy], found.end[is_wordy])
    written, start, end = tokens[~is_comment], found.start[~is_comment], found.end[~is_comment]
    if not len(written):
        canonical = written
    elif isinstance(reader, Lexer) or reader.outline == "lines":
        if isinstance(reader, Lexer) and reader.ends:
            written = replace(written, function=_definitions(written, reader.ends))
        canonical = _bare(written)
    elif reader.outline == "queries":
        written = sql.written_queries(written, characters, start, end)
        order = sql.canonical_order(written)
        kept = np.sort(order)
        canonical = _in_order(sql.compared(written[kept]), kept.searchsorted(order))
    elif reader.outline == "tags":
        is_fixed = written.kind == Kind.KEYWORD
        written.text[is_fixed] = characters.in_lower_case(start[is_fixed], end[is_fixed])
        written, canonical = _tags(written)
    else:
        written, canonical = (_rules if reader.outline == "rules" else _instructions)(written)
    return Streams(written, canonical, tokens[is_comment], words, NO_TOKENS)
