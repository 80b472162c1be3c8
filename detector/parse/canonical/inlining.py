"""Replace what only names a value with that value: constants, temporaries and one-line helpers."""

from dataclasses import dataclass

import numpy as np

from detector.parse.canonical.draft import Draft
from detector.parse.roles import Role
from detector.parse.tokens import Kind, spelt
from detector.support.arrays import Ints, Mask, join_ranges, mark_covered, next_true, totals_before

_LONGEST_CHAIN = 12  # of values that are defined by one another
_WEIGHED_DEPTH = 3  # of such a chain; deeper values seldom decide which side is heavier
_TOKEN = 1 << 20  # the weight of one token, above any sum of the hash bits that break ties


@dataclass(frozen=True)
class Values:
    """By variable, the range of tokens to inline for it; an empty one if it is not inlined."""

    start: Ints
    end: Ints
    uses: Ints  # the tokens to replace
    definitions: Mask  # by token


def _one_line_helpers(draft: Draft, read_count: Ints, counted: Mask) -> tuple[Ints, Ints, Ints]:
    """Return the functions that have one statement, and whose name is used once elsewhere.

    The three arrays hold each one's node, its name's token, and the first token of its value.
    `read_count` is by variable. Only tokens in `counted` make a statement.
    """
    syntax, made = draft.syntax, draft.assignments
    end = syntax.last[draft.functions]
    body = np.minimum(next_true(counted & ~draft.in_signature, draft.function_names), end)
    after = next_true(syntax.tokens.opens_statement, body + 1)
    kept = totals_before(counted)
    value = body + spelt(draft.text[body], "return")
    # MATLAB returns by assigning to the name that a function's heading begins with.
    is_output = np.zeros(draft.size, bool)
    is_output[made.target] = True
    heading = syntax.first[draft.functions]
    value += 2 * (is_output[body] & (draft.text[body] == draft.text[heading]))
    is_single = (value < end) & (kept[np.minimum(after, end)] == kept[end])
    # Its own name is one read, and the call another.
    variable = draft.variable[draft.function_names]
    is_helper = is_single & (read_count[variable] == 2)
    return draft.functions[is_helper], draft.function_names[is_helper], value[is_helper]


def find_inlinable_values(draft: Draft) -> Values:
    """Return the constants, temporaries and one-line helpers that can be inlined, with their uses.

    It also drops the arguments of the helpers' calls from the draft.
    """
    syntax, tokens = draft.syntax, draft.syntax.tokens
    start, end = np.zeros((2, len(draft.is_local)), np.int64)
    made = draft.assignments[draft.kept[draft.assignments.operator]]
    variable = draft.variable[made.target]
    reads = np.flatnonzero(draft.reads())
    read_count = draft.count(reads)
    last_read = np.zeros(len(draft.is_local), np.int64)
    last_read[draft.variable[reads]] = reads

    use = last_read[variable]
    is_temporary = (
        draft.count(draft.assignments.target[draft.kept[draft.assignments.target]])[variable] == 1
    ) & (read_count[variable] == 1)
    is_temporary &= spelt(draft.text[made.operator], "=") & ~draft.overwritten[variable]
    is_temporary &= (use >= made.end) | syntax.grammar.is_lazy & (use < made.start)
    is_temporary &= tokens.segment[use] == tokens.segment[made.target]
    is_temporary &= draft.is_local[variable] | (tokens.function[made.target] == 0)
    start[variable[is_temporary]] = made.operator[is_temporary] + 1
    end[variable[is_temporary]] = made.end[is_temporary]

    constants = np.flatnonzero(draft.constants >= 0)
    start[constants], end[constants] = draft.constants[constants], draft.constants[constants] + 1
    gone = made[end[variable] > 0]
    definitions = mark_covered(gone.start, gone.end, draft.size)

    functions, names, values = _one_line_helpers(draft, read_count, draft.kept & ~definitions)
    is_call = syntax.is_name & ~draft.in_signature & syntax.held_by(Role.CALL)
    last_read[:] = -1
    last_read[draft.variable[is_call]] = np.flatnonzero(is_call)
    calls = last_read[draft.variable[names]]
    call = syntax.holder[calls]
    is_plain = (calls >= 0) & (syntax.first[call] == calls)
    is_plain &= (calls < names) | (calls >= syntax.last[functions])
    functions, names, values, calls = (x[is_plain] for x in (functions, names, values, calls))
    start[draft.variable[names]], end[draft.variable[names]] = values, syntax.last[functions]
    definitions |= mark_covered(syntax.first[functions], syntax.last[functions], draft.size)
    draft.drop(calls + 1, syntax.last[syntax.holder[calls]])

    is_use = draft.reads() & (end > start)[draft.variable] & ~draft.in_signature
    return Values(start, end, np.flatnonzero(is_use), definitions)


def token_weights(draft: Draft, values: Values) -> Ints:
    """Return by token a size, counting what is inlined for it, by which operands are ordered.

    It depends on no name, literal or order, so that no disguise changes it.
    """
    kind = draft.syntax.tokens.kind
    bits = np.where(
        kind >= Kind.NAME, kind - Kind.NAME, (draft.text >> np.uint64(56)).astype(np.uint8)
    )
    bits[spelt(draft.text, "< > <= >= == !=")] = 0
    weight = (bits.astype(np.int64) + _TOKEN) * (draft.kept & ~spelt(draft.text, ") ]"))
    used = draft.variable[values.uses]
    for _ in range(_WEIGHED_DEPTH):
        before = totals_before(weight)
        weight[values.uses] = before[values.end[used]] - before[values.start[used]]
    return weight


def inline_values(draft: Draft, values: Values, order: Ints) -> tuple[Ints, Ints]:
    """Return the indices of the kept tokens, in `order`, with inlinable names replaced by values.

    The definitions of those names are left out. The second array gives each token's place in the
    draft: a value takes the place of the name.
    """
    before = totals_before(draft.kept[order])
    place = np.flatnonzero(draft.kept[order])
    source = order[place]
    start, length = before[values.start], before[values.end] - before[values.start]
    replaced = np.zeros(draft.size, bool)
    replaced[values.uses] = True
    stays = ~values.definitions[place]
    result, place = source[stays], place[stays]
    for _ in range(_LONGEST_CHAIN):
        uses = np.flatnonzero(replaced[result])
        if not len(uses):
            break
        used = draft.variable[result[uses]]
        copies = np.ones(len(result), np.int64)
        copies[uses] = length[used]
        result, place = np.repeat(result, copies), np.repeat(place, copies)
        result[join_ranges(totals_before(copies)[uses], length[used])] = source[
            join_ranges(start[used], length[used])
        ]
    return result, place
