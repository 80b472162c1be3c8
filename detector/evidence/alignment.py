"""Align two sides: their passages, and what each token in them stands for."""

import re
from dataclasses import dataclass

import numpy as np

from detector.evidence.linking import links_of
from detector.evidence.passages import TokenRanges, passages_of
from detector.evidence.sides import Side, once
from detector.support.arrays import Ints, Mask, find, packed, ranges, totals_before

_POINT = re.compile(r"\d[.,](?=\d)")
_FEW_OTHERS = 4  # as many as a small ring has
_LONG = 30  # tokens; someone in a large class has any shorter passage by chance


@dataclass(frozen=True)
class Aligned:
    passages: list[TokenRanges]  # in the order of side a
    i: Ints  # written tokens of side a, rising, and the ones of side b that they stand for
    j: Ints
    is_same: Mask  # by such pair: the very same characters
    matched: tuple[Mask, Mask]  # by side and token: it has a partner, or is part of a rewording

    def rare(self, side: int) -> Mask:
        """The matched tokens in long passages that few others have."""
        mask = self.matched[side].copy()
        for p in self.passages:
            if p.similar > _FEW_OTHERS or p.size < _LONG:
                mask[slice(p.b_start, p.b_end) if side else slice(p.a_start, p.a_end)] = False
        return mask


def _passage_numbers(extents: list[tuple[int, int]], size: int) -> Ints:
    """By token: its passage, counted from 1, or 0."""
    starts, ends = np.array(extents, np.int64).reshape(-1, 2).T
    steps, numbers = np.zeros(size + 1, np.int64), np.arange(1, len(starts) + 1)
    steps[starts] = numbers
    steps[ends] -= numbers
    return steps.cumsum()


def _with_leftovers(partner: Ints, passages: list[TokenRanges], a: Side, b: Side) -> None:
    """Pair what the links' own statements do not hold, where it plainly belongs together."""
    ours = _passage_numbers([(p.a_start, p.a_end) for p in passages], len(a.written))
    theirs = _passage_numbers([(p.b_start, p.b_end) for p in passages], len(b.written))
    paired = (partner >= 0).nonzero()[0]
    ours[paired] = theirs[partner[paired]] = 0

    def add(i: Ints, j: Ints) -> None:
        fits = (ours[i] > 0) & (ours[i] == theirs[j]) & (a.written.text[i] == b.written.text[j])
        partner[i[fits]], theirs[j[fits]] = j[fits], 0

    # Closing braces: padding may stand between them and their block's last statement.
    opening = paired[a.statements.mate[paired] > 0]
    opposite = partner[opening]
    add(opening + a.statements.mate[opening], opposite + b.statements.mate[opposite])
    # The same words between two links, where the sides end a sentence at different places.
    gaps = np.diff(paired) - 1
    for n in ((gaps > 0) & (np.diff(partner[paired]) - 1 == gaps)).nonzero()[0].tolist():
        i, j, length = paired.item(n) + 1, partner.item(paired[n]) + 1, gaps.item(n)
        if a.statements.text[i : i + length] == b.statements.text[j : j + length]:
            add(np.arange(i, i + length), np.arange(j, j + length))


@once
def _figures(side: Side) -> Ints:
    """By word: a number that the parts of a figure, as the 1 and the 73 of 1.73, have in common."""
    written = side.written
    inner = [
        packed(np.array([file]), np.array([m.end() for m in _POINT.finditer(own.text)], np.int64))
        for file, own in side.documents.items()
    ]
    return totals_before(~find(np.concatenate(inner), written.place)[1])[1:]


def _without_parts_of_figures(partner: Ints, a: Side, b: Side) -> None:
    """1.73 does not half match 1.69."""
    i = (partner >= 0).nonzero()[0]
    is_broken = np.zeros(len(i), bool)
    for figure, at in ((_figures(a), i), (_figures(b), partner[i])):
        is_broken |= np.bincount(figure[at])[figure[at]] < np.bincount(figure)[figure[at]]
    partner[i[is_broken]] = -1


def align(a: Side, b: Side) -> Aligned:
    passages = passages_of(links_of(a, b), a, b)
    straight, ours, theirs = list[int](), list[int](), list[int]()
    a_reworded, b_reworded = list[int](), list[int]()
    for passage in passages:
        for link in passage.links:
            if link.pairs is None:
                straight += link.a_start, link.b_start, link.size
            else:
                ours += link.pairs
                theirs += link.pairs.values()
                a_reworded += link.a_reworded
                b_reworded += link.b_reworded
    partner = np.full(len(a.written), -1)
    i, j, length = np.array(straight, np.int64).reshape(-1, 3).T
    partner[ranges(i, length)] = ranges(j, length)
    partner[ours] = theirs
    _with_leftovers(partner, passages, a, b)
    if a.is_prose:
        _without_parts_of_figures(partner, a, b)

    a_matched, b_matched = partner >= 0, np.zeros(len(b.written), bool)
    i = a_matched.nonzero()[0]
    j = partner[i]
    a_matched[a_reworded] = b_matched[b_reworded] = b_matched[j] = True
    return Aligned(passages, i, j, a.own_typed[i] == b.own_typed[j], (a_matched, b_matched))
