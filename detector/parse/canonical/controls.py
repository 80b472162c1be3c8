"""Branches and loops, as ranges of tokens."""

from dataclasses import dataclass

import numpy as np

from detector.parse.roles import Role
from detector.parse.syntax import CONTROL, Syntax
from detector.parse.tokens import spelt
from detector.support.arrays import Ints, Mask, find_sorted


@dataclass(frozen=True)
class Controls:
    """Branches and loops, each as the tokens where its header, body and `else` begin."""

    start: Ints
    body: Ints
    otherwise: Ints  # the end, where there is no `else`
    end: Ints
    is_loop: Mask
    is_negated: Mask  # a `!` stands somewhere in the header
    is_negative: Mask  # the test as a whole is `!c`, `a != b` or `a >= b`, and not two of them
    has_plain_else: Mask  # which is no `else if`

    def __getitem__(self, which: Mask) -> "Controls":
        """Return only the branches and loops that the mask selects."""
        return Controls(*(column[which] for column in vars(self).values()))


def find_controls(written: Syntax, syntax: Syntax) -> Controls:
    """Return every branch and loop, as ranges of the tokens of `syntax`.

    `written` is the same code with its noise, in which negations can still be seen.
    """
    first, last, parent = syntax.first, syntax.last, syntax.parent
    bodies = syntax.bodies[syntax.plays(parent[syntax.bodies], CONTROL)]
    nodes, eldest = np.unique(parent[bodies], return_index=True)
    start, body, end = first[nodes], first[bodies[eldest]], last[nodes]
    # An `elif` is followed by its own alternatives, where an `else if` holds them.
    is_elif = syntax.plays(nodes, Role.ELSE)
    otherwise, end = end, np.where(is_elif, np.maximum(last[parent[nodes]], end), end)
    alternatives = syntax.nodes(Role.ELSE)
    whose, is_known = find_sorted(nodes, parent[alternatives])
    np.minimum.at(otherwise, whose[is_known], first[alternatives[is_known]])
    otherwise = np.maximum(otherwise, body)
    is_loop = syntax.plays(nodes, Role.LOOP)
    reach = np.zeros(len(syntax.tokens), np.int64)  # of the branch that starts at each token
    np.maximum.at(reach, start[~is_loop], end[~is_loop])

    signs = np.flatnonzero(spelt(written.tokens.text, "! != >= <="))
    holders = written.holder[signs]
    by_start = np.full(len(syntax.tokens), len(nodes))
    by_start[start[start < body]] = np.flatnonzero(start < body)
    which = by_start[first[holders]]
    is_whole = last[holders] == np.append(body, -1)[which]
    is_whole |= holders == np.append(nodes, -1)[which]  # `unless`
    negations = np.flatnonzero(spelt(written.tokens.text, "!"))
    header = negations.searchsorted([written.first[nodes], written.first[bodies[eldest]]])
    return Controls(
        start,
        body,
        otherwise,
        end,
        is_loop,
        header[1] > header[0],
        np.bincount(which[is_whole], minlength=len(nodes)) % 2 == 1,
        ~is_loop & (otherwise < end) & (reach[otherwise] < end),
    )
