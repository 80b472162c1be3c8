"""Find the code that never runs: behind a test that is always false, or never called."""

import operator
from functools import cache

import numpy as np

from detector.parse.canonical.draft import Draft
from detector.parse.roles import Role
from detector.parse.tokens import spelt
from detector.support.arrays import Hashes, Ints, Mask, find_innermost, find_sorted, mark_covered
from detector.support.graphs import mark_reachable
from detector.support.hashing import hashes_of

_SMALLEST_PROGRAM = 20  # uses of names; less is a stub, and a test harness does the calling
_KNOWN_NUMBERS = 2000  # tokens are hashes, so only numbers below this have a known value
_RELATIONS = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


@cache
def _small_numbers() -> tuple[Hashes, Ints]:
    """Return the sorted hashes of the small whole numbers' spellings, and the value of each."""
    hashes = hashes_of([str(number) for number in range(_KNOWN_NUMBERS)])
    return np.sort(hashes), np.argsort(hashes)


def find_never_run(draft: Draft) -> tuple[Mask, Mask]:
    """Return two masks of the branches and loops whose test is always false: all, and the certain.

    Each covers the test and the body, but no `else`. Examples are `if (false)`, `while (0)`, and
    `if (limit > 9)` where `limit` is always 5. One is certain if any names in its test are local,
    and only such dead code reads them.
    """
    found = draft.controls
    length = found.body - found.start
    found = found[((length == 1) | (length == 3)) & ~found.is_negated]
    start, last = found.start, found.body - 1

    def value(at: Ints) -> tuple[Ints, Mask]:
        """Return the number that each token always stands for, and whether that is known."""
        variable = draft.variable[at]
        is_open = draft.is_reflective[at] | draft.used_from_outside[variable]
        constant = np.where(is_open, -1, draft.constants[variable])
        text = draft.text[np.where(constant >= 0, constant, at)]
        hashes, numbers = _small_numbers()
        place, known = find_sorted(hashes, text)
        return numbers[place] * known, known | spelt(text, "false")

    (left, left_known), (right, right_known) = value(start), value(last)
    never = (start == last) & left_known & (left == 0)
    for spelling, holds in _RELATIONS.items():
        is_relation = spelt(draft.text[(start + last) // 2], spelling)
        never |= is_relation & left_known & right_known & ~holds(left, right)
    found = found[never]
    dead = mark_covered(found.start, found.otherwise, draft.size)
    is_sealed = draft.is_local & (draft.count(draft.reads() & ~dead) == 0)
    is_sealed[-1] = True
    found = found[
        is_sealed[draft.variable[found.start]] & is_sealed[draft.variable[found.body - 1]]
    ]
    return dead, mark_covered(found.start, found.otherwise, draft.size)


def _is_main(draft: Draft) -> Mask:
    """Return for each named function whether the program starts there, as in `main`."""
    return spelt(draft.text[draft.function_names], draft.syntax.grammar.spellings.entries)


def _entry_points(draft: Draft) -> Ints:
    """Return the tokens at which a program starts: `main`, and calls outside any function."""
    syntax = draft.syntax
    calls = syntax.first[syntax.nodes(Role.CALL)]
    is_inside = syntax.nesting(syntax.nodes(Role.FUNCTION | Role.DECLARATION)) > 0
    return np.append(draft.function_names[_is_main(draft)], calls[~is_inside[calls]])


def find_uncalled(draft: Draft) -> Mask:
    """Return by token whether it lies in a function that the program around it never calls.

    A work with no entry point, or a very small one, has none: a test harness does its calling.
    """
    syntax = draft.syntax
    own = ~_is_main(draft) & ~draft.used_from_outside[draft.variable[draft.function_names]]
    functions, named = draft.functions[own], draft.function_names[own]
    program = len(draft.is_local)
    within = find_innermost(syntax.first[functions], syntax.last[functions], draft.size)
    serves = np.append(draft.variable[named], program)[within]
    reads = draft.reads()
    needed = mark_reachable(program + 1, program, serves[reads], draft.variable[reads])[serves]
    uses = needed & reads & (draft.constants[draft.variable] < 0)
    is_program = np.bincount(syntax.owner, uses) >= _SMALLEST_PROGRAM
    is_program &= np.bincount(syntax.owner[_entry_points(draft)], minlength=len(is_program)) > 0
    mask: Mask = ~needed & is_program[syntax.owner] & ~draft.is_reflective
    return mask
