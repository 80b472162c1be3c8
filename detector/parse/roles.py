"""The parts that a node can play, and which kinds of a grammar's nodes play them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from detector.parse.languages.readers import Nodes
from detector.support.arrays import Ints


class Role:
    """The parts that a node can play, as bits. `Nodes` explains those that a language states."""

    NAME = 1 << 0
    STRING = 1 << 1
    IGNORED = 1 << 2
    FUNCTION = 1 << 3
    BLOCK = 1 << 4
    DECLARATION = 1 << 5
    ASSIGNMENT = 1 << 6
    INCREMENT = 1 << 7
    OPERATION = 1 << 8
    PREFIX = 1 << 9
    BRACKET = 1 << 10
    CALL = 1 << 11
    BRANCH = 1 << 12
    LOOP = 1 << 13
    SHARED = 1 << 14
    TEXT = 1 << 15
    WRAPPER = 1 << 16
    TITLE = 1 << 17
    LAMBDA = 1 << 18
    ARROW = 1 << 19
    HOOK = 1 << 20
    ELSE = 1 << 21
    OPENER = 1 << 22
    COMMENT = 1 << 23
    STATEMENT = 1 << 24
    FRAGMENT = 1 << 25
    SEQUENCE = 1 << 26
    FIXED = 1 << 27  # a keyword or symbol of the grammar itself
    ROOT = 1 << 28
    END = 1 << 29  # stands after each file, so that no look past a token sees another file
    TYPE = 1 << 30  # a name that stands for one


_STATED = {
    "names": Role.NAME,
    "shared": Role.SHARED,
    "strings": Role.STRING,
    "texts": Role.STRING | Role.TEXT,
    "ignored": Role.IGNORED,
    "wrappers": Role.WRAPPER,
    "functions": Role.FUNCTION,
    "titles": Role.TITLE,
    "lambdas": Role.LAMBDA,
    "arrows": Role.ARROW,
    "hooks": Role.HOOK,
    "blocks": Role.BLOCK,
    "declarations": Role.DECLARATION,
    "assignments": Role.ASSIGNMENT,
    "increments": Role.INCREMENT,
    "operations": Role.OPERATION,
    "prefixes": Role.PREFIX,
    "brackets": Role.BRACKET,
    "calls": Role.CALL,
    "branches": Role.BRANCH,
    "alternatives": Role.ELSE,
    "loops": Role.LOOP,
    "openers": Role.OPENER,
}
# What every grammar's names for its nodes give away.
_BY_SUFFIX = {
    Role.NAME: re.compile(r"(?<!operator_)identifier$"),
    Role.TYPE: re.compile(r"^(type|namespace)_identifier$"),
    Role.COMMENT: re.compile(r"comment$|^haddock$|^shebang$|^hash_bang_line$"),
    Role.STATEMENT: re.compile(r"_(statement|item)$|^(preproc_|switch_label)"),
    Role.FRAGMENT: re.compile(r"(_content|_fragment|_str_text)$"),
    Role.SEQUENCE: re.compile(r"^(comma|sequence)_expression$"),
}
_KIND = r"'[^']+'|\w+"
_SELECTOR = re.compile(rf"(?:([\w|]+)>)?((?:(?:{_KIND})\|?)+)")


def selectors(nodes: Nodes) -> Iterator[tuple[int, list[str], list[str]]]:
    """Yield each role that a language states, with the kinds of parent and of node that play it."""
    for part, stated in vars(nodes).items():
        for parents, kinds in _SELECTOR.findall(stated):
            yield _STATED[part], re.findall(_KIND, parents), re.findall(_KIND, kinds)


class RoleTable:
    """A grammar's roles by kind of node. One more kind stands for errors."""

    def __init__(self, nodes: Nodes, kinds: Sequence[tuple[str, bool]]) -> None:
        """Build the table for a grammar's `kinds` of node, each a name and whether it is named."""
        self._alone = np.zeros(len(kinds) + 1, np.int32)
        self._within = np.zeros((len(kinds) + 1, len(kinds) + 1), np.int32)  # by parent, then kind
        self.numbers: dict[str, list[int]] = {}
        for number, (name, is_named) in enumerate(kinds):
            self.numbers.setdefault(name if is_named else f"'{name}'", []).append(number)
            by_suffix = sum(role for role, end in _BY_SUFFIX.items() if end.search(name))
            self._alone[number] = by_suffix if is_named else Role.FIXED
        for role, parents, children in selectors(nodes):
            if parents:
                self._within[np.ix_(self._kind_numbers(parents), self._kind_numbers(children))] |= (
                    role
                )
            else:
                self._alone[self._kind_numbers(children)] |= role

    def _kind_numbers(self, names: Sequence[str]) -> Ints:
        """Return the grammar's numbers for the kinds of node that have these names."""
        return np.array([number for name in names for number in self.numbers.get(name, ())], int)

    def roles(self, kind: Ints, parent: Ints) -> Ints:
        """Return each node's role bits, given every node's kind and the index of its parent."""
        kind = np.minimum(kind, len(self._alone) - 1)
        roles: Ints = self._alone[kind] | self._within.take(kind[parent] * len(self._alone) + kind)
        return roles
