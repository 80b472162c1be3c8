"""Tell variables apart, find what is assigned to them, and inline those that only name a value."""

from dataclasses import dataclass, replace

import numpy as np

from detector.arrays import Ints, Mask, covered, next_true, numbered, ranges, totals_before
from detector.hashing import combine
from detector.tokens.forms import COMPOUND, Draft, declaring
from detector.tokens.stream import Kind, Tokens, spelt
from detector.tokens.syntax import Syntax
from detector.tokens.trees import Role

_LONGEST_CHAIN = 12  # of variables that are defined by one another


@dataclass(frozen=True)
class Assignments:
    """Statements that assign to a plain name. All but `declares` are tokens."""

    start: Ints
    target: Ints
    operator: Ints
    end: Ints
    declares: Mask


@dataclass(frozen=True)
class Variables:
    of: Ints  # by token: the variable that it names; the last number stands for none
    is_local: Mask  # by variable
    assignments: Assignments


def _assignments(syntax: Syntax) -> Assignments:
    text = syntax.tokens.text
    assigning = syntax.operators(Role.ASSIGNMENT, f"= := {COMPOUND}")
    operator = np.sort(np.append(assigning, syntax.operators(Role.INCREMENT, "++ --")))
    node = syntax.holder[operator]
    start, end = syntax.first[node], syntax.last[node]
    target = next_true(syntax.is_name, start)
    declares = declaring(syntax, operator)
    counted = totals_before(~syntax.is_ignored & ~spelt(text, ":"))  # Python's `x: int = 1`
    is_plain = (target < operator) & (declares | (counted[operator] - counted[start] == 1))
    is_plain |= (operator == start) & (end == start + 2) & (target == start + 1)
    # In `a[i++]` and `while ((c = next()) > 0)` the assignment is also a value.
    starts_loop = spelt(text[start - 1], "(") & spelt(text[start - 2], "for")
    is_plain &= declares | syntax.tokens.opens_statement[start] | starts_loop
    return Assignments(*(column[is_plain] for column in (start, target, operator, end, declares)))


def variables(syntax: Syntax, zone: Mask, *, assigning_declares: bool) -> Variables:
    """A name is local to a function that declares it, and else one variable for its submission."""
    assignments = _assignments(syntax)
    is_declared = zone.copy()
    is_declared[assignments.target[assignments.declares | assigning_declares]] = True
    names = np.flatnonzero(syntax.is_name)
    function = syntax.tokens.function[names]
    in_submission = combine(syntax.tokens.text[names], syntax.owner[names])
    in_function = combine(in_submission, function)
    scope, scopes = numbered(in_function)
    is_local = np.bincount(scope[is_declared[names] & (function > 0)], minlength=scopes)[scope] > 0
    variable, count = numbered(np.where(is_local, in_function, in_submission))
    of = np.full(len(syntax.tokens), count)
    of[names] = variable
    return Variables(of, np.bincount(variable[is_local], minlength=count + 1) > 0, assignments)


def _only_naming(draft: Draft, found: Variables, reads: Ints, length: Ints) -> Mask:
    """Which assignments only name a value: a constant, or a result that is used once."""
    tokens, made = draft.syntax.tokens, found.assignments
    count, variable = len(found.is_local), found.of[made.target]
    filled = reads[spelt(tokens.text[reads - 1], "& >>")]  # by scanf or cin
    writes = np.bincount(found.of[np.append(made.target, filled)], minlength=count)
    first_read = np.full(count, draft.size - 1)
    np.minimum.at(first_read, found.of[reads], reads)
    first_read = first_read[variable]
    is_local, follows = found.is_local[variable], first_read >= made.end

    is_constant = (length == 1) & (tokens.kind[made.end - 1] >= Kind.NUMBER) & (follows | ~is_local)
    is_temporary = np.bincount(found.of[reads], minlength=count)[variable] == 1
    is_temporary &= follows & (tokens.segment[first_read] == tokens.segment[made.target])
    is_temporary &= is_local | (tokens.function[made.target] == 0)
    is_sole = (writes[variable] == 1) & spelt(tokens.text[made.operator], "= :=")
    chosen: Mask = is_sole & draft.kept[made.operator] & (length > 0) & (is_constant | is_temporary)
    return chosen


def inlined(written: Tokens, draft: Draft, found: Variables) -> Tokens:
    """The canonical tokens. A value takes the place in the source of the name that it replaces."""
    made = found.assignments
    is_read = draft.kept & draft.syntax.is_name
    is_read[made.target] = False
    order = draft.order()
    slot = np.flatnonzero(draft.kept[order])
    source = order[slot]
    before = totals_before(draft.kept[order])
    value = before[made.operator + 1]
    length = before[made.end] - value
    chosen = _only_naming(draft, found, np.flatnonzero(is_read), length)

    value_of, length_of = np.zeros((2, len(found.is_local)), np.int64)
    variable = found.of[made.target[chosen]]
    value_of[variable], length_of[variable] = value[chosen], length[chosen]
    replaced = is_read & (length_of[found.of] > 0)
    stays = ~covered(before[made.start[chosen]], before[made.end[chosen]], len(slot))
    result, place = source[stays], slot[stays]
    for _ in range(_LONGEST_CHAIN):
        uses = np.flatnonzero(replaced[result])
        if not len(uses):
            break
        used = found.of[result[uses]]
        copies = np.ones(len(result), np.int64)
        copies[uses] = length_of[used]
        result, place = np.repeat(result, copies), np.repeat(place, copies)
        filled = ranges(totals_before(copies)[uses], length_of[used])
        result[filled] = source[ranges(value_of[used], length_of[used])]
    return replace(written[place], kind=written.kind[result], text=draft.text[result])
