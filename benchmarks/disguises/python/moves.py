"""Disguises that move a Python program's parts around."""

import ast
from itertools import groupby

from ..copier import Copier
from ..ordering import WORLD, Effects, movable, safe_order
from .trees import (
    DEFINITIONS,
    IMPORTS,
    JUMPS,
    SCOPING,
    after_imports,
    blocks,
    bound,
    contains,
    local_names,
    mentioned,
    parse,
    statements,
    unparse,
    walk,
)

PURE_FUNCTIONS = {"abs", "dict", "float", "int", "len", "max", "min", "range", "set", "str"}
PURE_METHODS = {*dir(str), "get", "items", "keys", "values"}


def _effects(statement: ast.stmt, local: set[str]) -> Effects:
    mentions, writes = mentioned(statement) - PURE_FUNCTIONS, bound(statement)
    for node in walk(statement):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in PURE_FUNCTIONS:
                pass
            case ast.Call(func=ast.Attribute(attr=name)) if name in PURE_METHODS:
                pass
            case ast.Call():
                writes |= mentioned(node) | {WORLD}
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                writes |= mentioned(node.value)
    if mentions - local or contains((ast.Attribute, ast.Subscript), statement):
        mentions.add(WORLD)
    pinned = contains((*JUMPS, *SCOPING, ast.Raise, ast.Assert, ast.Delete), statement)
    return Effects(mentions | writes, writes, pinned)


def reorder_statements(tree: ast.Module, copier: Copier) -> None:
    for scope, block in list(blocks(tree)):
        local = local_names(scope)
        block[:] = [block[i] for i in safe_order([_effects(s, local) for s in block], copier.rng)]


def reorder_functions(tree: ast.Module, copier: Copier) -> None:
    for _, block in list(blocks(tree, in_classes=True)):
        runs = [list(run) for _, run in groupby(block, _is_plain_function)]
        for run in runs:
            if _is_plain_function(run[0]):
                copier.rng.shuffle(run)
        block[:] = [statement for run in runs for statement in run]


def _is_plain_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and not statement.decorator_list


def split(text: str, copier: Copier) -> tuple[str, dict[str, str]]:
    tree = parse(text)
    definitions = {s.name: s for s in tree.body if isinstance(s, DEFINITIONS)}
    uses = {name: mentioned(node) - local_names(node) for name, node in definitions.items()}
    variables = bound(*(s for s in tree.body if not isinstance(s, DEFINITIONS)))
    # A constant is defined again in the new file, so it holds no function back.
    constants = [s for s in tree.body if type(s) is ast.Assign and type(s.value) is ast.Constant]
    constants = [s for s in constants if all(name.isupper() for name in bound(s))]
    moved = movable(uses, variables - bound(*constants), copier.rng)
    if not moved:
        return text, {}
    leaving = [node for name, node in definitions.items() if name in moved]
    imports = [s for s in tree.body if isinstance(s, IMPORTS)]
    needed = [s for s in constants if bound(s) & mentioned(*leaving)]
    module = f"{copier.name()}_tools"
    tree.body = [s for s in tree.body if s not in leaving]
    top = after_imports(tree)
    tree.body[top:top] = statements(f"from {module} import {', '.join(sorted(moved))}")
    return unparse(tree), {f"{module}.py": unparse(ast.Module([*imports, *needed, *leaving], []))}
