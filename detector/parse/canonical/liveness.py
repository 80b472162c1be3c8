"""Find the statements that can have no effect, which is what padding is made of."""

import numpy as np

from detector.parse.canonical.draft import Draft
from detector.parse.canonical.variables import COMPOUND, Assignments
from detector.parse.roles import Role
from detector.parse.syntax import CONTROL
from detector.parse.tokens import spelt
from detector.support.arrays import (
    Mask,
    find_enclosers,
    find_innermost,
    find_sorted,
    mark_changes,
    mark_covered,
)
from detector.support.graphs import mark_reachable
from detector.support.hashing import combine


def _indirect_assignments(draft: Draft) -> Mask:
    """Return by token whether it is the operator of an assignment that is not a plain statement.

    Such an assignment changes an element or a member, or is a value too, as in `a[i++]`.
    """
    syntax = draft.syntax
    found = np.zeros(draft.size, bool)
    found[syntax.operators(Role.ASSIGNMENT | Role.INCREMENT, f"= ++ -- {COMPOUND}")] = True
    found[draft.assignments.operator] = False
    return found & draft.kept


def _droppable_assignments(draft: Draft) -> Assignments:
    """Return the kept assignments that may be dropped if nothing needs their variable.

    Those to a reference or to a variable that is used from outside may not, nor may one that makes
    a call and sets a variable that is not local.
    """
    syntax, made = draft.syntax, draft.assignments
    target = draft.variable[made.target]
    calls = np.sort(syntax.first[syntax.nodes(Role.CALL)])
    has_call = calls.searchsorted(made.end) > calls.searchsorted(made.start)
    # Through `int &first = p[0]`, an assignment changes something else.
    aliases = np.flatnonzero(spelt(syntax.tokens.text, "&") & ~syntax.held_by(Role.OPERATION)) + 1
    is_kept = draft.used_from_outside | (draft.count(aliases) > 0)
    # Outside functions, `answer = solve(data)` is how notebooks and scripts give their result.
    return made[(~has_call | draft.is_local[target]) & ~is_kept[target] & draft.kept[made.operator]]


class Dependencies:
    """Which variables, branches and loops the program's effects depend on.

    The graph's nodes are numbered: first variables, then branches and loops, and last the effect.
    """

    def __init__(self, draft: Draft) -> None:
        """Build the graph for the draft's kept tokens, and find all that the effect needs."""
        syntax, made = draft.syntax, _droppable_assignments(draft)
        controls = syntax.nodes(CONTROL)
        controls = controls[syntax.last[controls] > syntax.first[controls]]
        first, last, variables = syntax.first[controls], syntax.last[controls], len(draft.is_local)
        self._effect = effect = variables + len(controls)
        around = find_innermost(first, last, draft.size)
        around = np.where(around >= 0, variables + around, effect)
        only_tests = mark_covered(draft.controls.start, draft.controls.body, draft.size)
        only_tests &= ~(_indirect_assignments(draft) & draft.in_loop_header)
        serves = np.where(only_tests, around, effect)
        within = find_innermost(made.start, made.end, draft.size)
        self._serves = serves = np.where(
            within >= 0, np.append(draft.variable[made.target], 0)[within], serves
        )

        reads, kept = np.flatnonzero(draft.reads()), np.flatnonzero(draft.kept)
        kept = kept.compress(mark_changes(around[kept]) | mark_changes(serves[kept]))
        enclosing = find_enclosers(first, last)
        nested = np.flatnonzero(enclosing >= 0)
        needed = draft.variable[reads], around[kept], variables + enclosing[nested]
        source = np.concatenate(needed)
        sink = np.concatenate([serves[reads], serves[kept], variables + nested])
        self._is_needed = mark_reachable(effect + 1, effect, sink, source)
        is_open = ~self._is_needed[source]
        self._open = sink[is_open], source[is_open]
        self._draft, self._around = draft, around

    def unneeded(self) -> Mask:
        """Return by token whether it is in an assignment or test that no effect depends on."""
        mask: Mask = ~self._is_needed[self._serves] & self._draft.kept
        return mask

    def unneeded_despite(self, effects: Mask) -> Mask:
        """Return by token whether it stays `unneeded` if the tokens in `effects` are needed."""
        at, (sink, source) = np.flatnonzero(effects), self._open
        things = np.concatenate([self._serves[at], self._around[at], self._draft.variable[at]])
        things = things[~self._is_needed[things]]
        sink = np.append(sink, np.full(len(things), self._effect))
        more = mark_reachable(self._effect + 1, self._effect, sink, np.append(source, things))
        mask: Mask = self.unneeded() & ~more[self._serves]
        return mask


def possible_effects(draft: Draft) -> Mask:
    """Return by token whether it may have an effect that the dependency graph does not show.

    Calls, look-ups and assignments to what is not local are examples.
    """
    syntax, made, written = draft.syntax, draft.assignments, draft.written
    found = _indirect_assignments(draft) | draft.is_reflective
    found |= spelt(draft.text, ">> << <- yield await")
    found[syntax.first[syntax.nodes(Role.CALL)]] = True
    # A look-up may be there for its exception, and a loop may wait for another thread.
    found[:-1] |= syntax.is_name[:-1] & spelt(draft.text[1:], "[ .")
    is_shared = ~draft.is_local & (draft.count(draft.in_signature) == 0)
    found |= draft.in_loop_header & syntax.is_name & is_shared[draft.variable]
    # What is not local may be a result that a grader reads, and a type alias is used in types.
    annotations = written.is_name & written.is_ignored
    in_types = np.sort(combine(written.tokens.text[annotations], written.owner[annotations]))
    is_used = find_sorted(in_types, combine(draft.text[made.target], syntax.owner[made.target]))[1]
    is_used |= ~draft.is_local[draft.variable[made.target]]
    if syntax.grammar.returns_last:
        is_used |= syntax.last[syntax.parent[syntax.holder[made.operator]]] == made.end
    found[made.operator[is_used]] = True
    return found
