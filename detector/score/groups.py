"""Gather flagged pairs into groups. A group is one shared solution.

Two groups join only if their members are mostly flagged with each other. So neither a work that
matches everyone nor a chain of weak links joins any.
"""

from collections import Counter, defaultdict

import numpy as np

from detector.support.arrays import Ints, Mask
from detector.support.graphs import label_components

NO_GROUP = -1
_ENOUGH_TIES = 3  # for each member of the smaller; in a large ring not every pair is scored


def group(size: int, a: Ints, b: Ints, is_family: Mask) -> Ints:
    """Label each submission of the flagged pairs, which come best first, with one of its group."""
    label = label_components(size, a[is_family], b[is_family])
    sizes, ties = (
        np.bincount(label, minlength=size).tolist(),
        defaultdict[int, Counter[int]](Counter),
    )
    links = [(x, y) for x, y in zip(label[a].tolist(), label[b].tolist(), strict=True) if x != y]
    for x, y in links:
        ties[x][y] += 1
        ties[y][x] += 1

    joined = list(range(size))

    def root(member: int) -> int:
        while joined[member] != member:
            member = joined[member]
        return member

    def join(small: int, large: int) -> None:
        joined[small], sizes[large] = large, sizes[large] + sizes[small]
        for other, count in ties.pop(small).items():
            del ties[other][small]
            if other != large:
                ties[large][other] += count
                ties[other][large] += count

    is_changing = True
    while is_changing:
        is_changing = False
        for link in links:
            small, large = sorted(map(root, link), key=sizes.__getitem__)
            if ties[small][large] > sizes[small] * min(sizes[large] / 2, _ENOUGH_TIES):
                join(small, large)
                is_changing = True

    # Whoever is left goes with their closest match, and takes no one along.
    for link in links:
        small, large = sorted(map(root, link), key=sizes.__getitem__)
        if small != large and sizes[small] == 1:
            join(small, large)
    is_flagged = np.bincount(np.append(a, b), minlength=size) > 0
    return np.where(is_flagged, np.array(list(map(root, range(size))))[label], NO_GROUP)
