"""The parts that a node can play, and which kinds of a grammar's nodes play them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from detector.parse.languages.readers import Nodes
from detector.support.arrays import Ints


class Role:
    """Bits. `Nodes` explains those that a language's row states."""

    NAME, STRING, IGNORED, FUNCTION, BLOCK, DECLARATION, ASSIGNMENT = (1 << b for b in range(7))
    INCREMENT, OPERATION, PREFIX, BRACKET, CALL, BRANCH, LOOP = (1 << b for b in range(7, 14))
    SHARED, TEXT, WRAPPER, TITLE, LAMBDA, ARROW, HOOK = (1 << b for b in range(14, 21))
    ELSE, OPENER, COMMENT, STATEMENT, FRAGMENT, SEQUENCE = (1 << b for b in range(21, 27))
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
    """Each role with the kinds of parent, if any, and the kinds of node that play it."""
    for part, stated in vars(nodes).items():
        for parents, kinds in _SELECTOR.findall(stated):
            yield _STATED[part], re.findall(_KIND, parents), re.findall(_KIND, kinds)


class Casting:
    """A grammar's roles by kind of node. One more kind stands for errors."""

    def __init__(self, nodes: Nodes, kinds: Sequence[tuple[str, bool]]) -> None:
        self._alone = np.zeros(len(kinds) + 1, np.int32)
        self._within = np.zeros((len(kinds) + 1, len(kinds) + 1), np.int32)  # by parent, then kind
        self.numbers: dict[str, list[int]] = {}
        for number, (name, is_named) in enumerate(kinds):
            self.numbers.setdefault(name if is_named else f"'{name}'", []).append(number)
            by_suffix = sum(role for role, end in _BY_SUFFIX.items() if end.search(name))
            self._alone[number] = by_suffix if is_named else Role.FIXED
        for role, parents, children in selectors(nodes):
            if parents:
                self._within[np.ix_(self._numbered(parents), self._numbered(children))] |= role
            else:
                self._alone[self._numbered(children)] |= role

    def _numbered(self, names: Sequence[str]) -> Ints:
        return np.array([number for name in names for number in self.numbers.get(name, ())], int)

    def roles(self, kind: Ints, parent: Ints) -> Ints:
        kind = np.minimum(kind, len(self._alone) - 1)
        roles: Ints = self._alone[kind] | self._within.take(kind[parent] * len(self._alone) + kind)
        return roles
