"""Find the code that can have no effect, which is what padding is made of."""

import numpy as np

from detector.arrays import Ints, Mask, covered, next_true, numbered, ranges, totals_before
from detector.hashing import combine
from detector.tokens.forms import Draft
from detector.tokens.stream import spelt
from detector.tokens.trees import Role
from detector.tokens.variables import Variables

_CALLED_BY_THE_PLATFORM = "main Main run compareTo compare toString equals hashCode __init__"
_SMALLEST_PROGRAM = 60  # tokens; a smaller `main` is a stub, and a test harness does the calling
_MOST_ROUNDS = 200


def _needed(names: Ints, reads: Mask, defined: Ints, start: Ints, end: Ints) -> Mask:
    """By token: it is outside every definition, or in one whose name something needed reads.

    `names` numbers each token's name, and its greatest number stands for no name.
    """
    nothing = int(names.max())
    # One more than any name, so that tokens outside definitions have their own.
    feeds = np.full(len(names), nothing + 1)
    feeds[ranges(start, end - start)] = np.repeat(names[defined], end - start)
    source, sink = names[reads], feeds[reads]
    live = np.zeros(nothing + 2, bool)
    live[-1] = True
    for _ in range(_MOST_ROUNDS):
        if not (reached := live[sink]).any():
            break
        live[source[reached]] = True
        waiting = ~live[source]
        source, sink = source[waiting], sink[waiting]
    return live.take(feeds)


def _never_run(draft: Draft) -> Mask:
    """`if (false) S` and `while (0) S`."""
    syntax = draft.syntax
    bodies = syntax.bodies[syntax.plays(syntax.parent[syntax.bodies], Role.BRANCH | Role.LOOP)]
    start = syntax.first[syntax.parent[bodies]]
    telling = ~spelt(draft.text, "if while ( ) :")
    before = totals_before(telling)
    test = np.minimum(next_true(telling, start), draft.size - 1)
    never = before[syntax.first[bodies]] - before[start] == 1
    never &= spelt(draft.text[test], "false False 0")
    return covered(start[never], syntax.last[bodies[never]], draft.size)


def dead_code(draft: Draft, found: Variables) -> Mask:
    """Branches that never run, and assignments whose values reach nothing that has an effect."""
    syntax, made = draft.syntax, found.assignments
    never_run = _never_run(draft)
    calls = syntax.first[syntax.nodes(Role.CALL)]
    has_call = np.searchsorted(calls, made.end) > np.searchsorted(calls, made.start)
    # Outside functions, `answer = solve(data)` is how notebooks and scripts give their result.
    idle = ~has_call | found.is_local[found.of[made.target]]
    reads = syntax.is_name & draft.kept & ~never_run
    reads[made.target] = False
    needed = _needed(found.of, reads, made.target[idle], made.start[idle], made.end[idle])
    return never_run | ~needed


def reachable(draft: Draft) -> Mask:
    """By token: it is not in a function that the program around it never calls."""
    syntax = draft.syntax
    text = syntax.tokens.text
    functions, named = syntax.function_names
    own = ~spelt(text[named], _CALLED_BY_THE_PLATFORM)
    functions, named = functions[own], named[own]
    numbers, count = numbered(combine(text[syntax.is_name], syntax.owner[syntax.is_name]))
    names = np.full(draft.size, count)
    names[syntax.is_name] = numbers
    reads = syntax.is_name & draft.kept
    needed = _needed(names, reads, named, syntax.first[functions], syntax.last[functions])
    is_program = np.bincount(syntax.owner, needed & draft.kept) >= _SMALLEST_PROGRAM
    mask: Mask = needed | ~is_program[syntax.owner]
    return mask
