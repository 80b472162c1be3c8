"""The ways of looking at a work. Each gives a set of hashes that resists different disguises."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from detector.parse.tokens import Tokens
from detector.support.arrays import Hashes, Ints, Mask, distinct


class View(IntEnum):
    """A fingerprint's top bits say which view it belongs to. Code and prose fill them apart."""

    RENAMED = 0  # winnowed k-grams of the work as written
    CHAIN = 1  # things that belong together, however far apart they are moved
    FORM = 2  # short pieces of the canonical form
    SENTENCES = 3  # whole ones, whatever the order of their words; only in prose
    VERBATIM = 4  # the author's own choice of names or words
    PASSAGE = 5  # pieces of the canonical form too long to be shared by chance
    NEUTRAL = 6  # what a program does, in whichever language; only in a class that has several
    COMMENTS = 7  # whole ones
    QUIRKS = 8  # comments, strings, numbers and dead statements; evidence only
    WORDS = 9  # to tell misspellings; evidence only


# A fingerprint is 4 bits of view, 40 of hash, and 20 that are left free. A number that rides in
# those is sorted along with it.
VIEW_SHIFT = np.uint64(60)
FREE_BITS = 20
FREE_MASK = np.uint64((1 << FREE_BITS) - 1)

Found = tuple[Ints, Hashes]  # the token where each fingerprint begins, and its hash
ViewPrints = tuple[View, Tokens, Found]


def in_view(view: View, hashes: Hashes) -> Hashes:
    """Return hashes as a view's fingerprints: its number on top, and the free bits clear."""
    return (hashes >> np.uint64(4)) & ~FREE_MASK | (np.uint64(view) << VIEW_SHIFT)


def of_views(hashes: Hashes, views: Sequence[View]) -> Mask:
    """Return whether each fingerprint belongs to one of the views."""
    is_wanted = np.zeros(len(View), bool)
    is_wanted[list(views)] = True
    return is_wanted.take((hashes >> VIEW_SHIFT).view(np.int64))


def one_per_token(tokens: Tokens) -> Found:
    """Return a fingerprint for every token: its index, and the hash of its text."""
    return np.arange(len(tokens)), tokens.text


def exportable_hashes(hashes: Hashes, *, prose: bool) -> Hashes:
    """Return the distinct fingerprints that give away no one's names, literals or words.

    With `prose` they are those of whole sentences, and otherwise those of the canonical form.
    """
    # A dictionary would reverse two or three words, but not a sentence.
    views = [View.SENTENCES] if prose else [View.FORM, View.PASSAGE]
    return distinct(hashes.compress(of_views(hashes, views)))
