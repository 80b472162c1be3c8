"""Which variable each name stands for, and where it is declared and assigned."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from detector.parse.canonical.noise import find_noise, respell_synonyms
from detector.parse.roles import Role
from detector.parse.syntax import Syntax
from detector.parse.tokens import spelt
from detector.support.arrays import Ints, Mask, next_true, number_hashes
from detector.support.hashing import combine

ARITHMETIC = "+ - * / % // ** << >> & | ^"
COMPOUND = " ".join(f"{operator}=" for operator in ARITHMETIC.split())


@dataclass(frozen=True)
class Assignments:
    """Statements that assign to a plain name. Each column holds tokens."""

    start: Ints
    target: Ints
    operator: Ints
    end: Ints

    def __getitem__(self, which: Mask) -> "Assignments":
        """Return only the assignments that the mask selects."""
        return Assignments(*(column[which] for column in vars(self).values()))


class Variables:
    """The variables of parsed files, with their declarations and assignments.

    Tokens are numbered without the noise. `origin` gives each one's number among the written ones.
    """

    def __init__(self, written: Syntax) -> None:
        """Respell the written tokens' synonyms, and set their noise aside."""
        self.written = written = respell_synonyms(written)
        self.origin = np.flatnonzero(~find_noise(written))
        self.syntax = written.only(self.origin)
        self.size = len(self.origin)

    def extent(self, operators: Ints) -> tuple[Ints, Ints]:
        """Return the first token and the end of the expression that each operator belongs to.

        `operators` and both results are indices of tokens, and an end is one past the last token.
        """
        nodes = self.syntax.holder[operators]
        return self.syntax.first[nodes], self.syntax.last[nodes]

    def declaring(self, operators: Ints) -> Mask:
        """Return for each assignment operator whether it is part of a declaration."""
        syntax, nodes = self.syntax, self.syntax.holder[operators]
        in_declaration = syntax.plays(syntax.parent[nodes], Role.DECLARATION)
        return in_declaration | syntax.plays(nodes, Role.DECLARATION)

    @cached_property
    def declarations(self) -> Mask:
        """Return by token whether it is in a part of a declaration that assigns nothing.

        In `int a = 1, b;` that is true of `int` and `b`, and false of all of `a = 1`. A function
        within a declaration is no part of it, but declarations in that function count in their
        turn.
        """
        syntax = self.syntax
        operators = syntax.operators(Role.ASSIGNMENT, "=")
        assignments = syntax.holder[operators[self.declaring(operators)]]
        depth = syntax.nesting(syntax.nodes(Role.DECLARATION)) - syntax.nesting(assignments)
        functions = syntax.nodes(Role.FUNCTION)
        return depth > syntax.nesting(functions[np.append(depth, 0)[syntax.first[functions]] > 0])

    @cached_property
    def assignments(self) -> Assignments:
        """Return the statements and declarations that assign to, or increment, one plain name.

        `a[i] = 0` and `a.b = 0` are not among them, nor is an assignment that is used as a value.
        """
        syntax = self.syntax
        assigning = syntax.operators(Role.ASSIGNMENT, f"= {COMPOUND}")
        operator = np.sort(np.append(assigning, syntax.operators(Role.INCREMENT, "++ --")))
        start, end = self.extent(operator)
        target = next_true(syntax.is_name, start)
        declares = self.declaring(operator)
        is_plain = (target < operator) & (declares | (operator == start + 1))
        is_plain |= (operator == start) & (end == start + 2) & (target == start + 1)
        # `const [a, b] = pair` assigns more than one.
        after = np.minimum(self.origin.take(target, mode="clip") + 1, len(self.written.tokens) - 1)
        is_plain &= ~(declares & spelt(self.written.tokens.text[after], ", } ]"))
        # In `a[i++]` and `(c = next()) > 0` the assignment is also a value.
        opens = syntax.tokens.opens_statement
        return Assignments(start, target, operator, end)[
            is_plain & (declares | opens[start] & opens[end])
        ]

    @cached_property
    def _variables(self) -> tuple[Ints, Mask]:
        """Return by token the number of its variable, and by variable whether it is local."""
        syntax, made = self.syntax, self.assignments
        is_declared = self.declarations.copy()
        assigning_declares = not syntax.grammar.nodes.declarations
        is_declared[made.target[self.declaring(made.operator) | assigning_declares]] = True
        is_declared &= ~syntax.are(Role.SHARED)
        names = np.flatnonzero(syntax.is_name)
        function = syntax.tokens.function[names]
        in_submission = combine(syntax.tokens.text[names], syntax.owner[names])
        in_function = combine(in_submission, function)
        scope, scopes = number_hashes(in_function)
        is_local = (
            np.bincount(scope[is_declared[names] & (function > 0)], minlength=scopes)[scope] > 0
        )
        variable, count = number_hashes(np.where(is_local, in_function, in_submission))
        of = np.full(self.size, count)
        of[names] = variable
        return of, np.bincount(variable[is_local], minlength=count + 1) > 0

    @property
    def variable(self) -> Ints:
        """Return by token the number of the variable that it names; the highest number if none.

        A name is local to a function that declares it, and else one thing for its submission.
        """
        return self._variables[0]

    @property
    def is_local(self) -> Mask:
        """Return by variable whether it is local to one function."""
        return self._variables[1]

    def count(self, tokens: Ints | Mask) -> Ints:
        """Return by variable how many of the `tokens`, given as indices or as a mask, name it."""
        at = np.flatnonzero(tokens) if tokens.dtype == np.bool_ else tokens
        return np.bincount(self.variable.take(at), minlength=len(self.is_local))
