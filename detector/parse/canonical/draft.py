"""The canonical form in the making."""

from functools import cached_property

import numpy as np

from detector.parse.canonical.controls import Controls, find_controls
from detector.parse.canonical.variables import COMPOUND, Variables
from detector.parse.roles import Role
from detector.parse.syntax import Syntax
from detector.parse.tokens import Kind, spelt
from detector.support.arrays import Hashes, Ints, Mask, mark_among, mark_covered, next_true
from detector.support.hashing import combine


def _function_names(syntax: Syntax) -> tuple[Ints, Ints]:
    """Return the nodes of the functions that have a name, and the tokens of those names."""
    functions = syntax.nodes(Role.FUNCTION)
    names = next_true(syntax.are(Role.TITLE), syntax.first[functions])
    ends = next_true(syntax.tokens.opens_statement, syntax.first[functions] + 1)
    lambdas = syntax.nodes(Role.LAMBDA)
    named = functions.searchsorted(syntax.parent[lambdas])
    names[named] = np.maximum(syntax.first[lambdas] - 1, syntax.first[functions[named]])
    known = names < np.minimum(ends, syntax.last[functions])
    known &= syntax.is_name.take(names, mode="clip")
    return functions[known], names[known]


class Draft(Variables):
    """The tokens of parsed files while the canonical form's steps drop some and respell others."""

    def __init__(self, written: Syntax, elsewhere: Hashes) -> None:
        """Start with every token that is not noise.

        `elsewhere` holds hashes of the names, with their submissions, that the batch uses in other
        languages.
        """
        super().__init__(written)
        syntax = self.syntax
        self.text = syntax.tokens.text.copy()
        self.kept = ~syntax.are(Role.END)
        self.functions, self.function_names = _function_names(syntax)
        self._elsewhere = elsewhere

    def drop(self, starts: Ints, ends: Ints) -> None:
        """Mark the tokens in the ranges `starts` to `ends` as no longer kept."""
        self.kept &= ~mark_covered(starts, ends, self.size)

    def reads(self) -> Mask:
        """Return by token whether it is a kept name that is read, rather than assigned to."""
        reads = self.syntax.is_name & self.kept
        reads[self.assignments.target] = False
        return reads

    @cached_property
    def controls(self) -> Controls:
        """Return the draft's branches and loops."""
        return find_controls(self.written, self.syntax)

    @cached_property
    def in_loop_header(self) -> Mask:
        """Return by token whether it lies in the header of a loop."""
        loops = self.controls[self.controls.is_loop]
        return mark_covered(loops.start, loops.body, self.size)

    @cached_property
    def is_reflective(self) -> Mask:
        """Return by token whether its submission uses reflection, such as `eval` or `getattr`.

        Such code can use a name without writing it.
        """
        syntax = self.syntax
        uses = spelt(syntax.tokens.text, syntax.grammar.spellings.reflection)
        return (np.bincount(syntax.owner[uses], minlength=syntax.owner[-1] + 1) > 0)[syntax.owner]

    @cached_property
    def used_from_outside(self) -> Mask:
        """Return by variable whether a framework, a subclass or another language may use it unseen.

        It is never true of a local variable.
        """
        syntax = self.syntax
        hooks = syntax.nodes(Role.HOOK)
        is_hooked = syntax.nesting(syntax.parent[hooks[~syntax.plays(hooks, Role.NAME)]]) > 0
        defined = np.append(self.function_names, self.assignments.target)
        is_used = is_hooked[defined] | syntax.are(Role.HOOK | Role.SHARED)[defined]
        is_used |= mark_among(self._elsewhere, combine(self.text[defined], syntax.owner[defined]))
        return (self.count(defined[is_used]) > 0) & ~self.is_local

    @cached_property
    def constants(self) -> Ints:
        """Return by variable a token that spells the only literal that it ever holds, or -1."""
        tokens, made = self.syntax.tokens, self.assignments
        variable, literal = self.variable[made.target], made.end - 1
        is_literal = (literal == made.operator + 1) & (tokens.kind[literal] >= Kind.NUMBER)
        is_literal &= spelt(tokens.text[made.operator], "=")
        value = np.full(len(self.is_local), -1)
        value[variable[is_literal]] = literal[is_literal]
        value[variable[~is_literal | (tokens.text[value[variable]] != tokens.text[literal])]] = -1
        is_indexed = self.count(np.flatnonzero(spelt(tokens.text[1:], "[")))  # `a[9] = {0}`
        value[self.overwritten | (is_indexed > 0)] = -1
        return value

    @cached_property
    def unpacked(self) -> Mask:
        """Return by token whether it is one of several names assigned at once: `a, b = p`."""
        equals = self.syntax.operators(Role.ASSIGNMENT, "=")
        is_left = mark_covered(self.extent(equals)[0], equals, self.size)
        names = np.flatnonzero(is_left & self.syntax.is_name)
        before, after = (self.written.tokens.text[self.origin[names] + step] for step in (-1, 1))
        found = np.zeros(self.size, bool)
        found[names] = spelt(after, ", }") | spelt(before, ",") & spelt(after, "] ) =")
        return found

    @cached_property
    def overwritten(self) -> Mask:
        """Return by variable whether something other than a plain assignment may change it.

        That is so if it is read from input, has its address taken, is changed within an expression,
        is unpacked into, takes a loop's elements, or stands in a function's heading.
        """
        syntax, tokens = self.syntax, self.syntax.tokens
        is_use = syntax.is_name & ~self.declarations
        is_use[self.assignments.target] = False
        uses = np.flatnonzero(is_use)
        is_first, is_last = tokens.opens_statement[uses], tokens.opens_statement[uses + 1]
        changed = ~is_first & spelt(tokens.text[uses - 1], "& >> ++ --")  # scanf and cin too
        changed |= ~is_last & spelt(tokens.text[uses + 1], f"= ++ -- {COMPOUND}")
        is_paired = ~is_last & syntax.is_name[uses + 1]
        changed |= self.in_loop_header[uses] & is_first & is_paired  # for x in xs
        changed |= self.unpacked[uses]
        return self.count(uses[changed | self.in_signature[uses]]) > 0

    @cached_property
    def in_signature(self) -> Mask:
        """Return by token whether it lies in a function's heading, with its name and parameters."""
        functions = self.syntax.nodes(Role.FUNCTION)
        starts = self.syntax.first[functions]
        starts = starts[starts < self.syntax.last[functions]]
        return mark_covered(
            starts, next_true(self.syntax.tokens.opens_statement, starts + 1), self.size
        )
