"""Give equivalent ways of writing a thing one form, where that takes the syntax tree."""

import numpy as np

from detector.parse.canonical.draft import Draft
from detector.parse.roles import Role
from detector.parse.tokens import spelt
from detector.support.arrays import Ints, mark_covered, next_true, totals_before
from detector.support.hashing import hash_of


def drop_declarations(draft: Draft) -> None:
    """Drop all of each declaration but its assignments, so that `int a = 1, b;` is `a = 1`."""
    draft.kept &= ~draft.declarations
    operators = draft.syntax.operators(Role.ASSIGNMENT, "=")
    operators = operators[draft.declaring(operators)]
    start, _ = draft.extent(operators)
    name = np.minimum(next_true(draft.syntax.is_name, start), operators)
    draft.drop(np.append(start, np.minimum(name + 1, operators)), np.append(name, operators))


def rewrite_pointer_indexing(draft: Draft) -> None:
    """Rewrite each `*(p + i)` in the draft as `p[i]`."""
    syntax = draft.syntax
    stars = syntax.operators(Role.PREFIX, "*")
    stars = stars[draft.extent(stars)[1] > stars + 3]
    stars = stars[spelt(draft.text[stars + 2], "+")]
    draft.kept[stars] = False
    draft.text[stars + 2] = hash_of("[")


def rewrite_element_loops(draft: Draft) -> bool:
    """Rewrite in the draft each loop whose counter only fetches `x = xs[i]` as a loop over `xs`.

    The loop's header is dropped, and the fetch becomes `x xs`. Return whether there was any.
    """
    made, text = draft.assignments, draft.text
    fetches = made[(made.end - made.operator == 5) & spelt(text[made.operator], "=")]
    fetches = fetches[spelt(text[fetches.end - 3], "[") & draft.syntax.is_name[fetches.end - 2]]
    own = np.full(draft.size, -1)  # in `i = i + 1`, the second `i` is no use of the counter
    second = made[made.end > made.operator + 1]
    own[second.operator + 1] = draft.variable[second.target]
    uses = draft.reads() & (own != draft.variable)
    tested = draft.count(uses & draft.in_loop_header)
    only_fetches = (tested > 0) & (tested + draft.count(fetches.end - 2) == draft.count(uses))
    fetches = fetches[only_fetches[draft.variable[fetches.end - 2]]]
    is_counter = draft.count(fetches.end - 2) > 0
    counters = totals_before(is_counter[draft.variable])
    loops = draft.controls[draft.controls.is_loop]
    starts, ends = loops.start, loops.body
    counting = counters[ends] > counters[starts]
    draft.drop(starts[counting], ends[counting])
    draft.kept[fetches.operator] = False
    draft.kept &= ~mark_covered(fetches.end - 3, fetches.end, draft.size)
    return bool(len(fetches.end))


def _total_shifts(size: int, *steps: tuple[Ints, Ints]) -> Ints:
    """Return how far each of `size` tokens moves, summed over swaps that may nest.

    Each step holds some places, and the change in shift that begins at each of them.
    """
    changes = np.zeros(size + 1, np.int64)
    for at, change in steps:
        np.add.at(changes, at, change)
    return np.cumsum(changes[:-1])


def order_operands(draft: Draft, weight: Ints) -> Ints:
    """Return the token that stands at each place once `b > a` is `a < b`, and `++a` is `a++`.

    It also respells the draft's comparisons as `<` or `==`. Negation is noise, so a comparison
    needs no direction: the side whose tokens have less `weight` in all comes first.
    """
    syntax = draft.syntax
    compares = syntax.operators(Role.OPERATION, "< > <= >= == !=")
    # Python's `a < b < c` is one node, and stays as it is.
    compares = compares[np.bincount(syntax.holder[compares])[syntax.holder[compares]] == 1]
    start, end = draft.extent(compares)
    before = totals_before(weight)
    excess = before[compares] - before[start] - (before[end] - before[compares + 1])
    # A loop's counter comes first, as in a range, whether or not the bound is included.
    steps = draft.count(draft.assignments.target[draft.kept[draft.assignments.operator]]) > 1
    is_tie = (excess == 0) & draft.in_loop_header[compares]
    left_steps, right_steps = steps[draft.variable[start]], steps[draft.variable[compares + 1]]
    excess[is_tie] = (right_steps.astype(np.int64) - left_steps)[is_tie]
    backwards = (excess > 0) | ((excess == 0) & spelt(draft.text[compares], "> <="))
    is_order = spelt(draft.text[compares], "< > <= >=")
    draft.text[compares] = np.where(is_order, hash_of("<"), hash_of("=="))

    increments = syntax.operators(Role.INCREMENT, "++ --")
    operators = np.append(
        compares[backwards], increments[draft.extent(increments)[0] == increments]
    )
    start, end = draft.extent(operators)
    left, right = operators - start, end - operators - 1
    shifts = _total_shifts(
        draft.size,
        (start, right + 1),
        (operators, -left - 1),
        (operators + 1, -right - 1),
        (end, left + 1),
    )
    places = np.arange(draft.size)
    order = places.copy()
    order[places + shifts] = places
    return order


def branch_swap_shifts(draft: Draft) -> Ints:
    """Return by token how many characters it moves once `if (!c) A else B` is `if (c) B else A`.

    The tests `a != b` and `a >= b` count as negated too. Tokens outside such branches have 0.
    """
    found, start = draft.controls, draft.syntax.tokens.start
    found = found[found.is_negative & found.has_plain_else]
    first, second = (
        start[found.otherwise] - start[found.body],
        start[found.end] - start[found.otherwise],
    )
    return _total_shifts(
        draft.size, (found.body, second), (found.otherwise, -first - second), (found.end, first)
    )
