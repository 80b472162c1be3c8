"""Statements, definitions and a canonical form, for the languages that have no tree."""

from dataclasses import replace

import numpy as np

from detector.parse import sql
from detector.parse.characters import JoinedText
from detector.parse.languages import Lexer, Scanner
from detector.parse.lexers import Lexed
from detector.parse.tokens import NO_TOKENS, Kind, Streams, Tokens, spelt
from detector.support.arrays import Ints, Mask, find_runs, mark_among, mark_changes, totals_before
from detector.support.hashing import combine, hash_of


def _are_symbols(tokens: Tokens, spellings: str) -> Mask:
    """Return by token whether it is a symbol or keyword that has one of the spellings."""
    mask: Mask = spelt(tokens.text, spellings) & (tokens.kind <= Kind.KEYWORD)
    return mask


def _run_numbers(opens: Mask) -> Ints:
    """Return by token a number that rises by one wherever `opens` is true."""
    return np.cumsum(opens, dtype=np.int32)


def _follows_or_opens_file(tokens: Tokens, mask: Mask) -> Mask:
    """Return by token whether it is the first of its file, or follows a token in `mask`."""
    opens: Mask = mark_changes(tokens.file) | np.roll(mask, 1)
    return opens


def _definition_numbers(tokens: Tokens, ends: str) -> Ints:
    """Return by token the number of its top-level definition.

    A new one begins with each file, and after any of the space-separated `ends` outside brackets.
    """
    steps = _are_symbols(tokens, "( [ {").astype(np.int64) - _are_symbols(tokens, ") ] }")
    depth = totals_before(steps)
    first, last = find_runs(mark_changes(tokens.file))
    is_outside = depth[1:] <= np.repeat(depth[first], last - first)
    return _run_numbers(_follows_or_opens_file(tokens, is_outside & _are_symbols(tokens, ends)))


def _moved_into_order(tokens: Tokens, order: Ints) -> Tokens:
    """Return the tokens with `moved` set, so that `Streams.form` has them in `order`.

    The order must move no token out of its file.
    """
    moved = np.empty(len(order), np.int32)
    moved[order] = tokens.start - tokens.start[order]
    return replace(tokens, moved=moved)


def _with_sorted_lists(tokens: Tokens, opens_item: Mask, opens_list: Mask) -> Tokens:
    """Return the tokens with `moved` set, so that `Streams.form` sorts the items of each list.

    The masks mark the first token of each item and of each list. Items are sorted by the hash of
    their first token, and what opens a list stays first.
    """
    first, last = find_runs(opens_item | opens_list)
    key = np.repeat(tokens.text[first] * ~opens_list[first], last - first)
    return _moved_into_order(tokens, np.lexsort((key, _run_numbers(opens_list))))


def _without_punctuation(tokens: Tokens) -> Tokens:
    """Return the tokens without braces, semicolons and commas."""
    return tokens[~_are_symbols(tokens, "{ } ; ,")]


def _assembly_streams(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Return assembly's written and canonical tokens, with an instruction as a statement.

    A line's first word is its instruction, unless it is a label.
    """
    names = combine(tokens.text, tokens.file)
    is_name, is_first = tokens.kind == Kind.NAME, tokens.opens_statement
    colon = _are_symbols(tokens, ":") & ~is_first
    follows_colon = np.roll(colon & np.roll(is_first, 1), 1) & ~is_first
    # Some assemblers write no colon, but a label is an operand somewhere.
    is_operand = is_name & ~is_first & ~follows_colon
    is_label = is_first & (np.roll(colon, -1) | mark_among(np.sort(names[is_operand]), names))
    is_instruction = is_first & ~is_label | follows_colon | np.roll(is_label, 1) & ~is_first
    kind = np.where(is_name & is_instruction, np.uint8(Kind.KEYWORD), tokens.kind)
    written = replace(tokens, kind=kind, statement=_run_numbers(is_first | is_instruction))
    return written, written[~_are_symbols(written, ", : nop")]


def _style_sheet_streams(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Return a style sheet's written and canonical tokens, with a rule as a function.

    In the canonical form, the declarations within each rule are sorted.
    """
    opens = _follows_or_opens_file(tokens, _are_symbols(tokens, "{ } ;"))
    written = replace(
        tokens, statement=_run_numbers(opens), function=_definition_numbers(tokens, "}")
    )
    first, last = find_runs(opens)
    selects = np.repeat(_are_symbols(tokens, "{")[last - 1], last - first)
    opens_list = opens & (selects | _follows_or_opens_file(tokens, _are_symbols(tokens, "}")))
    return written, _without_punctuation(_with_sorted_lists(written, opens, opens_list))


def _markup_streams(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Return markup's written and canonical tokens, with a tag as a statement.

    In the canonical form, each tag's attributes are sorted.
    """
    is_opener, is_closer = _are_symbols(tokens, "< </"), _are_symbols(tokens, ">")
    opens = _follows_or_opens_file(tokens, is_closer) | is_opener
    written = replace(tokens, statement=_run_numbers(opens))
    is_attribute = (tokens.kind == Kind.KEYWORD) & ~_follows_or_opens_file(tokens, is_opener)
    is_attribute &= np.roll(_are_symbols(tokens, "=") & ~opens, -1)
    ordered = _with_sorted_lists(written, is_attribute, opens | is_closer)
    return written, _without_punctuation(ordered[~_are_symbols(ordered, "= > </")])


def _tokens_by_line(found: Lexed, characters: JoinedText, synonyms: str) -> Tokens:
    """Return lexed ranges as tokens, with synonyms in one spelling and a line as a statement.

    `synonyms` holds pairs of words, separated by spaces: a spelling, and the one that it becomes.
    """
    kind, start, end = found.kind, found.start, found.end
    text = characters.spellings(start, end, kind >= Kind.STRING)
    words = synonyms.split()
    for old, new in zip(words[::2], words[1::2], strict=True):
        text[spelt(text, old) & (kind != Kind.STRING)] = hash_of(new)
    line = characters.line_ends.searchsorted(start).astype(np.int32)
    return replace(characters.tokens(kind, start, end), text=text, statement=line)


def lexed_streams(found: Lexed, characters: JoinedText, reader: Scanner | Lexer) -> Streams:
    """Return the token streams of files that a scanner or a lexer has read."""
    tokens = _tokens_by_line(found, characters, reader.synonyms)
    is_comment, is_wordy = found.kind == Kind.COMMENT, found.kind >= Kind.STRING
    words = characters.words(found.start[is_wordy], found.end[is_wordy])
    written, start, end = tokens[~is_comment], found.start[~is_comment], found.end[~is_comment]
    if not len(written):
        canonical = written
    elif isinstance(reader, Lexer) or reader.outline == "lines":
        if isinstance(reader, Lexer) and reader.ends:
            written = replace(written, function=_definition_numbers(written, reader.ends))
        canonical = _without_punctuation(written)
    elif reader.outline == "queries":
        written = sql.written_queries(written, characters, start, end)
        order = sql.canonical_order(written)
        kept = np.sort(order)
        canonical = _moved_into_order(
            sql.without_comparison_direction(written[kept]), kept.searchsorted(order)
        )
    elif reader.outline == "tags":
        is_fixed = written.kind == Kind.KEYWORD
        written.text[is_fixed] = characters.in_lower_case(start[is_fixed], end[is_fixed])
        written, canonical = _markup_streams(written)
    elif reader.outline == "rules":
        written, canonical = _style_sheet_streams(written)
    else:
        written, canonical = _assembly_streams(written)
    return Streams(written, canonical, tokens[is_comment], words, NO_TOKENS)
