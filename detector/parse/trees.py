"""Parse, and flatten the trees into arrays that know no grammar."""

import importlib
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import tree_sitter

from detector.parse import r_parser
from detector.parse.languages.readers import OWN, Grammar
from detector.parse.roles import Role, RoleTable
from detector.support.arrays import Ints, Mask, count_overlaps, totals_before

_NOT_ASCII = re.compile(r"[^\x01-\x7f]")
_row = struct.Struct("4i").pack


@cache
def _parser(module: str, entry: str) -> tree_sitter.Parser:
    """Return the tree-sitter parser of a grammar, given its module and its function there."""
    wheel = importlib.import_module(module)
    return tree_sitter.Parser(tree_sitter.Language(getattr(wheel, entry)()))


@cache
def role_table(grammar: Grammar) -> RoleTable:
    """Return the table of the roles that a grammar's kinds of node play."""
    if grammar.module == OWN:
        return RoleTable(grammar.nodes, r_parser.KINDS)
    language = _parser(grammar.module, grammar.entry).language
    assert language is not None
    kinds = [
        (language.node_kind_for_id(kind) or "", language.node_kind_is_named(kind))
        for kind in range(language.node_kind_count)
    ]
    return RoleTable(grammar.nodes, kinds)


def parse_tree(text: str, grammar: Grammar) -> Ints:
    """Return a file's nodes, each after its children, as rows: kind, start, end, subtree size."""
    if grammar.module == OWN:
        return r_parser.parse_r(text)
    # One byte for each character, so that the parser's offsets count characters.
    source = (text if text.isascii() else _NOT_ASCII.sub("x", text)).encode("ascii")
    waiting, rows = [_parser(grammar.module, grammar.entry).parse(source).root_node], list[bytes]()
    while waiting:  # from the right, since to reverse each node's children takes 5% longer
        node = waiting.pop()
        rows.append(
            _row(node.kind_id, node.start_byte, node.end_byte, size := node.descendant_count)
        )
        if size > 1:
            waiting += node.children
    return np.frombuffer(b"".join(reversed(rows)), np.int32).reshape(-1, 4)


@dataclass(frozen=True)
class Forest:
    """The nodes of several files in document order. A root is its own parent."""

    role: Ints
    file: Ints
    start: Ints  # characters of the files' joined text
    end: Ints
    after: Ints  # the first node that is not in this one's subtree
    parent: Ints

    def plays(self, roles: int) -> Mask:
        """Return by node whether it has any of the role bits."""
        mask: Mask = (self.role & roles) != 0
        return mask


def _in_document_order(rows: Ints) -> tuple[Ints, Ints]:
    """Return the nodes' rows with each parent before its children, and each one's depth.

    In `rows`, as from `parse_tree`, each node comes after its children.
    """
    index = np.arange(len(rows))
    first = index + 1 - rows[:, 3]
    depth = count_overlaps(first, index, len(index))
    order = np.empty_like(index)
    order[first + depth] = index
    return rows.take(order, axis=0), depth.take(order)


def _parents(size: Ints, depth: Ints) -> Ints:
    """Return each node's parent, given the subtree sizes and depths of nodes in document order."""
    index = np.arange(len(size))
    # Level by level, siblings are neighbours, and the first of them follows its parent.
    by_level = np.argsort(depth.astype(np.min_scalar_type(int(depth.max()))), kind="stable")
    is_eldest = np.append(True, size[:-1] > 1)[by_level]
    eldest = np.maximum.accumulate(np.where(is_eldest, index, 0))
    parent = np.empty_like(index)
    parent[by_level] = by_level[eldest] - 1
    return parent


def build_forest(trees: Sequence[Ints], offsets: Ints, grammar: Grammar) -> Forest:
    """Return several files' trees as one forest, with each node's role and parent.

    `offsets` says where each file begins in the joined text.
    """
    end_mark = np.array([[0, 0, 0, 1]], np.int32)
    rows = np.concatenate([part for tree in trees for part in (tree, end_mark)])
    rows, depth = _in_document_order(rows)
    kind, start, end, size = np.ascontiguousarray(rows.T)
    counts = np.array([len(tree) + 1 for tree in trees])
    file = np.repeat(np.arange(len(trees)), counts)
    roots, marks = totals_before(counts)[:-1], totals_before(counts)[1:] - 1
    start, end = start + offsets[file], end + offsets[file]
    start[marks], end[marks] = offsets[1:] - 1, offsets[1:]
    parent = _parents(size, depth)
    parent[roots], parent[marks] = roots, roots

    role = role_table(grammar).roles(kind, parent)
    is_wrapper = role & Role.WRAPPER != 0
    is_wrapper[roots] = False
    if is_wrapper.any():
        above = np.where(is_wrapper, parent, np.arange(len(parent)))
        wrappers = np.flatnonzero(is_wrapper)
        while is_wrapper[above[wrappers]].any():
            above[wrappers] = above[above[wrappers]]
        parent = above[parent]
        role = role_table(grammar).roles(kind, parent)
    named = parent[role & Role.LAMBDA != 0]
    role[named] = role[named] & ~Role.ASSIGNMENT | Role.FUNCTION
    role[roots], role[marks] = Role.ROOT, Role.END
    return Forest(role, file, start, end, np.arange(len(kind)) + size, parent)
