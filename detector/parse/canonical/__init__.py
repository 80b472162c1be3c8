"""The canonical form: what a program does with its variables, however that is written.

No step moves a token out of its statement, and a value takes the place of the name that it
replaces. So a run of canonical tokens is still one stretch of the source.
"""

from dataclasses import replace

import numpy as np

from detector.parse.canonical import equivalents, inlining, liveness, reachability
from detector.parse.canonical.draft import Draft
from detector.parse.canonical.idioms import in_statement_with_variable, rewrite_idioms
from detector.parse.roles import Role
from detector.parse.syntax import Syntax
from detector.parse.tokens import Streams, Tokens, spelt
from detector.support.arrays import Hashes, Ints, Mask


def _own_variables(draft: Draft) -> Mask:
    """Return by variable whether the submission defines it, rather than a library."""
    defining = draft.declarations | draft.in_signature
    defining[draft.assignments.target] = True
    own = (draft.count(defining) > 0) | draft.overwritten
    in_header = np.flatnonzero(draft.in_loop_header)
    own |= draft.count(in_header[~spelt(draft.text[in_header + 1], "(")]) > 0
    own[-1] = False
    return own


def _definitions(draft: Draft) -> Ints:
    """Return the indices of the written names that define a variable, a function or a type."""
    written = draft.written
    is_defined = draft.unpacked.copy()
    is_defined[draft.assignments.target] = is_defined[draft.function_names] = True
    names = np.flatnonzero(draft.syntax.is_name)
    at = draft.origin[names]
    before, after = written.tokens.text[at - 1], written.tokens.text[at + 1]
    is_type = (
        written.are(Role.TYPE)[at]
        | written.is_name[at + 1] & ~written.tokens.opens_statement[at + 1]
    )
    defines = (draft.declarations | draft.in_signature | draft.in_loop_header)[names] & ~is_type
    defines &= ~spelt(before, ". = ::") & ~spelt(after, "( . < ::")
    defines |= spelt(after, "=") & ~spelt(before, "( ,")
    defines |= spelt(before, "class interface trait record")
    defines |= spelt(before, "struct enum") & spelt(after, "{")
    return at.compress(defines | is_defined[names])


def _in_written_statements(draft: Draft, mask: Mask, written: Tokens) -> Mask:
    """Return by written token whether its statement holds any of the draft's tokens in `mask`."""
    hit = np.zeros(int(written.statement[-1]) + 1, bool)
    hit[written.statement[draft.origin[mask]]] = True
    return hit.take(written.statement)


def _drop_dead_code(draft: Draft) -> Mask:
    """Drop from the draft the code that never runs, or whose result nothing needs.

    Return a mask of the dropped tokens that certainly have no effect, and so may be called dead.
    """
    never, certain = reachability.find_never_run(draft)
    equivalents.drop_declarations(draft)
    equivalents.rewrite_pointer_indexing(draft)
    draft.kept &= ~never
    needs = liveness.Dependencies(draft)
    idle = needs.unneeded()
    if idle.any():
        certain |= needs.unneeded_despite(liveness.possible_effects(draft) | never & ~certain)
    draft.kept &= ~idle
    if equivalents.rewrite_element_loops(draft):  # whose counters are now idle
        draft.kept &= ~liveness.Dependencies(draft).unneeded()
    return certain


def _reachable(draft: Draft) -> Mask:
    """Return by written token whether it lies outside the functions that nothing calls."""
    of_written, function = draft.written.tokens.function, draft.syntax.tokens.function
    unused = np.zeros(int(of_written.max()) + 1, bool)
    uncalled = reachability.find_uncalled(draft)
    unused[function.compress(uncalled)] = True
    unused[function.compress(~uncalled)] = unused[0] = False
    return ~unused.take(of_written)


def canonical_streams(syntax: Syntax, elsewhere: Hashes) -> Streams:
    """Return the token streams of parsed files, with their canonical form and their dead code.

    `elsewhere` holds sorted hashes of the names, with their submissions, that the batch uses in
    other languages. What those name counts as used.
    """
    draft = Draft(syntax, elsewhere)
    dead = _in_written_statements(draft, _drop_dead_code(draft), syntax.tokens)
    written = replace(syntax.tokens, reachable=_reachable(draft))
    is_own = _own_variables(draft)[draft.variable]
    draft.kept &= in_statement_with_variable(
        draft.syntax.tokens, is_own | spelt(draft.text, "return")
    )
    values = inlining.find_inlinable_values(draft)
    order = equivalents.order_operands(draft, inlining.token_weights(draft, values))
    draft.kept &= ~spelt(draft.text, ") ]")
    source, place = inlining.inline_values(draft, values, order)
    tokens = replace(
        written[draft.origin[place]],
        kind=draft.syntax.tokens.kind[source],
        text=draft.text[source],
        moved=equivalents.branch_swap_shifts(draft)[place].astype(np.int32),
    )
    is_counter = (draft.count(draft.in_loop_header) > 0)[draft.variable[source]]
    spellings, in_header = syntax.grammar.spellings, draft.in_loop_header[place]
    return Streams(
        written[~syntax.are(Role.END)],
        rewrite_idioms(tokens, spellings, in_header, is_own[source], is_counter),
        syntax.comments,
        syntax.words,
        written[dead],
        defined=written[_definitions(draft)],
    )
