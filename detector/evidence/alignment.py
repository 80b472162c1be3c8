"""Align two sides: their passages, and what each token in them stands for."""

import re
from dataclasses import dataclass

import numpy as np

from detector.evidence.linker import link_briefly, link_code, link_prose
from detector.evidence.passages import SHORTEST, MatchedPassage, find_passages, gather_links
from detector.evidence.sides import Side, TwinFiles, cached_per_side
from detector.evidence.statement_table import PROSE_RUN
from detector.support.arrays import (
    Ints,
    Mask,
    find_sorted,
    join_ranges,
    pack_columns,
    totals_before,
)

_POINT_IN_FIGURE = re.compile(r"\d[.,](?=\d)")


@dataclass(frozen=True)
class Alignment:
    """The passages that two sides share, and the tokens in them that stand for each other."""

    passages: list[MatchedPassage]  # in the order of side a
    i: Ints  # written tokens of side a, rising, and the ones of side b that they stand for
    j: Ints
    is_same: Mask  # by such pair: the very same characters
    a_matched: Mask  # by token: it has a partner, or is part of a rewording
    b_matched: Mask


def _number_passages(extents: list[tuple[int, int]], size: int) -> Ints:
    """Return, for each of `size` tokens, the number of the extent that holds it, from 1; or 0.

    `extents` are half-open ranges that do not overlap. The array ends with one extra 0.
    """
    starts, ends = np.array(extents, np.int64).reshape(-1, 2).T
    steps, numbers = np.zeros(size + 1, np.int64), np.arange(1, len(starts) + 1)
    steps[starts] = numbers
    steps[ends] -= numbers
    return steps.cumsum()


def _pair_leftovers(partner: Ints, passages: list[MatchedPassage], a: Side, b: Side) -> None:
    """Add to `partner` the equal, unpaired tokens of a passage that plainly go together.

    Those are the closing braces of paired opening ones, and the same tokens between two paired ones
    on both sides. `partner` has, for each token of side a, one of side b or -1.
    """
    ours = _number_passages([(p.a_start, p.a_end) for p in passages], len(a.written))
    theirs = _number_passages([(p.b_start, p.b_end) for p in passages], len(b.written))
    paired = (partner >= 0).nonzero()[0]
    ours[paired] = theirs[partner[paired]] = 0

    def pair_if_equal(i: Ints, j: Ints) -> None:
        """Pair each token of `i` with that of `j`, if they are equal, free and in one passage."""
        fits = (ours[i] > 0) & (ours[i] == theirs[j]) & (a.written.text[i] == b.written.text[j])
        partner[i[fits]], theirs[j[fits]] = j[fits], 0

    # Closing braces: padding may stand between them and their block's last statement.
    opening = paired[a.statements.mate[paired] > 0]
    opposite = partner[opening]
    pair_if_equal(opening + a.statements.mate[opening], opposite + b.statements.mate[opposite])
    # The same words between two links, where the sides end a sentence at different places.
    gaps = np.diff(paired) - 1
    for n in ((gaps > 0) & (np.diff(partner[paired]) - 1 == gaps)).nonzero()[0].tolist():
        i, j, length = paired.item(n) + 1, partner.item(paired[n]) + 1, gaps.item(n)
        if a.statements.text[i : i + length] == b.statements.text[j : j + length]:
            pair_if_equal(np.arange(i, i + length), np.arange(j, j + length))


def _find_partners(passages: list[MatchedPassage], a: Side, b: Side) -> Ints:
    """Return, for each token of side a, the token of side b that it stands for, or -1."""
    straight, ours, theirs = list[int](), list[int](), list[int]()
    for passage in passages:
        for link in passage.links:
            if link.pairs is None:
                straight += link.a_start, link.b_start, link.size
            else:
                ours += link.pairs
                theirs += link.pairs.values()
    partner = np.full(len(a.written), -1)
    a_starts, b_starts, lengths = np.array(straight, np.int64).reshape(-1, 3).T
    partner[join_ranges(a_starts, lengths)] = join_ranges(b_starts, lengths)
    partner[ours] = theirs
    _pair_leftovers(partner, passages, a, b)
    return partner


@cached_per_side
def _number_figures(side: Side) -> Ints:
    """Return a rising number for each word; the parts of a figure such as 1.73 share one."""
    after_points = []
    for file, document in side.documents.items():
        ends = [found.end() for found in _POINT_IN_FIGURE.finditer(document.text)]
        after_points.append(pack_columns(np.array([file]), np.array(ends, np.int64)))
    _, continues_figure = find_sorted(np.concatenate(after_points), side.written.place)
    return totals_before(~continues_figure)[1:]


def _unpair_partial_figures(partner: Ints, a: Side, b: Side) -> None:
    """Set `partner` to -1 for each figure of which only a part is paired, as in 1.73 and 1.69."""
    i = (partner >= 0).nonzero()[0]
    is_partial = np.zeros(len(i), bool)
    for figure, at in ((_number_figures(a), i), (_number_figures(b), partner[i])):
        is_partial |= np.bincount(figure[at])[figure[at]] < np.bincount(figure)[figure[at]]
    partner[i[is_partial]] = -1


def _make_alignment(passages: list[MatchedPassage], partner: Ints, a: Side, b: Side) -> Alignment:
    """Return the alignment of two sides, given their passages and each token's partner or -1."""
    a_matched, b_matched = partner >= 0, np.zeros(len(b.written), bool)
    i = a_matched.nonzero()[0]
    j = partner[i]
    b_matched[j] = True
    links = [link for passage in passages for link in passage.links]
    a_matched[[token for link in links for token in link.a_reworded]] = True
    b_matched[[token for link in links for token in link.b_reworded]] = True
    return Alignment(passages, i, j, a.spellings[i] == b.spellings[j], a_matched, b_matched)


def align_code(a: Side, b: Side, twins: TwinFiles) -> Alignment:
    """Return the passages that two programs share, and which token stands for which."""
    passages = find_passages(link_code(a, b, twins), a, b, SHORTEST, twins)
    return _make_alignment(passages, _find_partners(passages, a, b), a, b)


def align_prose(a: Side, b: Side, twins: TwinFiles) -> Alignment:
    """Return the passages that two texts share, and which word stands for which."""
    passages = find_passages(link_prose(a, b, twins), a, b, PROSE_RUN, twins)
    partner = _find_partners(passages, a, b)
    _unpair_partial_figures(partner, a, b)
    return _make_alignment(passages, partner, a, b)


def align_briefly(a: Side, b: Side, twins: TwinFiles) -> Alignment:
    """Return an alignment of twin files and of long runs of equal statements alone.

    In code, names and values may differ. Rewordings are not sought, and no holders are estimated.
    """
    shortest = PROSE_RUN if a.batch.whole.is_prose else SHORTEST
    passages = gather_links(link_briefly(a, b, twins), a.statements, b.statements, shortest)
    return _make_alignment(passages, _find_partners(passages, a, b), a, b)
