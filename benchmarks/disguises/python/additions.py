"""Disguises that add code to a Python program."""

import ast
from collections.abc import Sequence

from ..copier import Copier, Function
from ..padding import Padder
from .trees import after_imports, blocks, free_literals, parse, replace, statements, unparse


def named_constants(tree: ast.Module, copier: Copier) -> None:
    literals = [
        node
        for node in free_literals(tree)
        if type(node.value) in (int, float, str) and node.value not in (0, 1, "", "__main__")
    ]
    values = dict.fromkeys(repr(node.value) for node in literals)
    names = {value: copier.name("CONSTANT") for value in values if copier.bothers()}
    places: dict[ast.AST, ast.AST] = {
        node: ast.Name(names[repr(node.value)], ast.Load())
        for node in literals
        if repr(node.value) in names
    }
    replace(tree, places.get)
    top = after_imports(tree)
    tree.body[top:top] = parse("\n".join(f"{name} = {v}" for v, name in names.items())).body


def dead_statements(tree: ast.Module, copier: Copier) -> None:
    rng, padder = copier.rng, Padder(copier)
    # A block is drawn in proportion to its length, so that the padding spreads evenly.
    places = [(scope, block) for scope, block in blocks(tree) for _ in block]
    added = 0
    while added < copier.padding:
        scope, block = rng.choice(places)
        live = [a.arg for a in scope.args.args] if isinstance(scope, ast.FunctionDef) else []
        position = after_imports(tree) if block is tree.body else 0
        for lines in padder.dead_statements(live):
            position = rng.randint(position, max(position, len(block) - 1))
            block[position:position] = parse("\n".join(lines)).body
            position += 1
            added += len(lines)


def unused_functions(tree: ast.Module, copier: Copier) -> None:
    for function in Padder(copier).unused_functions():
        position = copier.rng.randint(after_imports(tree), len(tree.body))
        tree.body[position:position] = parse(function).body


def functions(text: str) -> list[Function]:
    tree = parse(text)
    methods = [s for node in tree.body if isinstance(node, ast.ClassDef) for s in node.body]
    return [
        Function(node.name, unparse(node), len(node.args.args))
        for node in tree.body + methods
        if isinstance(node, ast.FunctionDef)
    ]


def graft(host: str, grafts: Sequence[Function], copier: Copier) -> str:
    """Works on the text, because the host keeps its comments and layout."""
    calls = []
    for function in grafts:
        arguments = ", ".join(["input()"] * function.parameters)
        calls += statements("print({f}({arguments}))", f=function.name, arguments=arguments)
    return "\n\n".join([host, *(f.text for f in grafts), unparse(ast.Module(calls, []))])
