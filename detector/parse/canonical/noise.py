"""The first step: give synonyms one spelling, and find the tokens that say nothing."""

from dataclasses import replace
from functools import cache

import numpy as np

from detector.parse.languages.readers import Spellings
from detector.parse.roles import Role
from detector.parse.syntax import CONTROL, Syntax
from detector.parse.tokens import Kind, spelt
from detector.support.arrays import Hashes, Mask, mark_among
from detector.support.hashing import hash_of, hashes_of

_STRUCTURE = CONTROL | Role.BRACKET | Role.ELSE | Role.BLOCK | Role.FUNCTION | Role.LAMBDA


@cache
def _synonym_table(spellings: Spellings) -> tuple[Hashes, Hashes, Mask]:
    """Return the synonyms' sorted hashes, what each becomes, and whether that is a literal."""
    words = spellings.synonyms.split()
    table = {word: word for word in spellings.literals.split()}
    table |= zip(words[::2], words[1::2], strict=True)
    old, new = hashes_of(list(table)), hashes_of(list(table.values()))
    order = np.argsort(old)
    return old[order], new[order], spelt(new[order], spellings.literals)


def respell_synonyms(written: Syntax) -> Syntax:
    """Return the syntax with synonyms in one spelling: `and` is `&&`, and `=>` is `return`."""
    kind = written.tokens.kind.copy()
    text = written.tokens.text + (kind == Kind.STRING)  # so that "=" is no operator
    old, new, is_literal = _synonym_table(written.grammar.spellings)
    at = np.flatnonzero(mark_among(old, text))
    which = old.searchsorted(text[at])
    kind[at] = np.where(is_literal[which], Kind.NUMBER, Kind.SYMBOL)
    text[at] = new[which]
    arrows = np.flatnonzero(written.are(Role.ARROW) & ~written.held_by(Role.ASSIGNMENT))
    has_block = spelt(text[arrows + 1], "{")
    text[arrows], kind[arrows] = hash_of("return"), np.where(has_block, Kind.SYMBOL, Kind.KEYWORD)
    text[arrows[has_block]] = hash_of("{")
    return replace(written, tokens=replace(written.tokens, kind=kind, text=text))


def find_noise(syntax: Syntax) -> Mask:
    """Return by token whether the canonical form leaves it out as saying nothing.

    Noise is imports, modifiers, brackets, separators, negation, and the kind of a branch or loop.
    """
    tokens = syntax.tokens
    is_negation = spelt(tokens.text, "!")
    found: Mask = syntax.is_ignored | is_negation | spelt(tokens.text, "{ } ; , :")
    found |= syntax.are(Role.FIXED) & syntax.held_by(_STRUCTURE) & ~syntax.are(Role.ARROW)
    found |= syntax.are(Role.ELSE)
    found[1:] |= is_negation[:-1] & spelt(tokens.text[1:], "(")  # Swift takes it for a call
    signs = syntax.operators(Role.PREFIX, "-")
    found[signs[tokens.kind[signs + 1] == Kind.NUMBER]] = True
    return found
