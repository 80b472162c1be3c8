"""Connected components and reachability."""

from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import TypeVar

import numpy as np

from detector.support.arrays import (
    Ints,
    Mask,
    distinct,
    join_ranges,
    pack_columns,
    totals_before,
    unpack_columns,
)

Node = TypeVar("Node", bound=Hashable)


def label_components(size: int, a: Ints, b: Ints) -> Ints:
    """Return, for each of `size` nodes, the least node that the links a-b connect it to."""
    label = np.arange(size)
    while (apart := label[a] != label[b]).any():
        a, b = a[apart], b[apart]
        np.minimum.at(label, np.maximum(label[a], label[b]), np.minimum(label[a], label[b]))
        while (label[label] != label).any():
            label = label[label]
    return label


def merge_overlapping(groups: Iterable[Iterable[Node]]) -> list[list[Node]]:
    """Return the groups, with those that share a member merged.

    ["ab", "cd", "be"] gives [a, b, e] and [c, d].
    """
    numbers: dict[Node, int] = {}
    numbered = [[numbers.setdefault(node, len(numbers)) for node in group] for group in groups]
    links = np.array([link for group in numbered for link in pairwise(group)], np.int64)
    labels = label_components(len(numbers), links.reshape(-1, 2)[:, 0], links.reshape(-1, 2)[:, 1])
    joined: dict[int, list[Node]] = {}
    for node, label in zip(numbers, labels.tolist(), strict=True):
        joined.setdefault(label, []).append(node)
    return list(joined.values())


def find_spanning_links(links: Iterable[tuple[Node, Node]]) -> list[int]:
    """Return the places of the links that join two nodes which no earlier links connect.

    With the best links first, these are the best ones that tie everything together.
    """
    places, circles = [], dict[Node, set[Node]]()
    for place, (a, b) in enumerate(links):
        ours, theirs = circles.setdefault(a, {a}), circles.setdefault(b, {b})
        if ours is not theirs:
            places.append(place)
            smaller, larger = sorted((ours, theirs), key=len)
            larger |= smaller
            circles.update(dict.fromkeys(smaller, larger))
    return places


def mark_reachable(size: int, start: int, tail: Ints, head: Ints) -> Mask:
    """Return which of `size` nodes can be reached from `start` along the arrows tail -> head."""
    tail, head = unpack_columns(distinct(pack_columns(tail, head)))
    counts = np.bincount(tail, minlength=size)
    firsts, seen, frontier = totals_before(counts), np.zeros(size, bool), np.array([start])
    while len(frontier):
        seen[frontier] = True
        following = head[join_ranges(firsts[frontier], counts[frontier])]
        frontier = distinct(following[~seen[following]])
    return seen
