"""Parsing, searching and editing Python syntax trees."""

import ast
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from ..copier import ZERO_WIDTH_SPACE, Copier, Rewrite

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Yield, ast.YieldFrom, ast.Await)
SCOPING = (ast.Global, ast.Nonlocal, *DEFINITIONS, *IMPORTS)

Replacement = ast.AST | list[ast.stmt] | None  # None leaves the node alone


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # students' strings have invalid escapes
        return ast.parse(text)


def parses(text: str) -> bool:
    try:
        parse(text)
    except (SyntaxError, ValueError):
        return False
    return True


def unparse(tree: ast.AST) -> str:
    text = ast.unparse(ast.fix_missing_locations(tree))
    return text.replace("\\u200b", ZERO_WIDTH_SPACE) + "\n"


def without_prose(text: str) -> str:
    """The program without comments and docstrings, in the standard layout."""
    tree = parse(text)
    for _, block in list(blocks(tree, in_classes=True)):
        code = [s for s in block if not (type(s) is ast.Expr and type(s.value) is ast.Constant)]
        block[:] = code or [ast.Pass()]
    return unparse(parse(unparse(tree)))


def on_tree(edit: Callable[[ast.Module, Copier], None]) -> Rewrite:
    def rewrite(text: str, copier: Copier) -> str:
        tree = parse(text)
        edit(tree, copier)
        return unparse(tree)

    return rewrite


def each_node(rule: Callable[[ast.AST, Copier], Replacement]) -> Rewrite:
    return on_tree(
        lambda tree, copier: replace(tree, lambda n: rule(n, copier) if copier.bothers() else None)
    )


def replace(root: ast.AST, rule: Callable[[ast.AST], Replacement]) -> None:
    """Apply a rule to every node below the root, innermost first."""

    class Replacer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            return rule(self.generic_visit(node)) or node

    Replacer().generic_visit(root)


def substitute(root: ast.AST, old: ast.AST, new: ast.AST) -> None:
    replace(root, lambda node: new if node is old else None)


def blocks(
    node: ast.AST, scope: ast.AST | None = None, in_classes: bool = False
) -> Iterator[tuple[ast.AST, list[ast.stmt]]]:
    """Every list of statements, with the module or definition that it is in."""
    if scope is None or isinstance(node, DEFINITIONS):
        scope = node
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, None)
        if block and isinstance(block, list) and (in_classes or type(scope) is not ast.ClassDef):
            yield scope, block
    for child in ast.iter_child_nodes(node):
        yield from blocks(child, scope, in_classes)


def walk(*roots: ast.AST) -> Iterator[ast.AST]:
    return (node for root in roots for node in ast.walk(root))


def contains(kinds: tuple[type, ...], *roots: ast.AST) -> bool:
    return any(isinstance(node, kinds) for node in walk(*roots))


def mentioned(*roots: ast.AST) -> set[str]:
    return {node.id for node in walk(*roots) if isinstance(node, ast.Name)}


def bound(*roots: ast.AST) -> set[str]:
    """The variables and parameters that get a value."""
    names = set()
    for node in walk(*roots):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.ExceptHandler(name=str(name)):
                names.add(name)
    return names


def local_names(scope: ast.AST) -> set[str]:
    if isinstance(scope, ast.Module):
        return set()
    outer = [node for node in walk(scope) if isinstance(node, ast.Global | ast.Nonlocal)]
    return bound(scope) - {name for node in outer for name in node.names}


def statements(template: str, **parts: ast.AST | str) -> list[ast.stmt]:
    """Parse a template, with names or expressions in its {fields}."""
    texts = {k: v if isinstance(v, str) else f"({ast.unparse(v)})" for k, v in parts.items()}
    return parse(template.format(**texts)).body


def after_imports(tree: ast.Module) -> int:
    return next((i for i, s in enumerate(tree.body) if not isinstance(s, IMPORTS)), len(tree.body))


def free_literals(node: ast.AST) -> Iterator[ast.Constant]:
    """The literals that any other expression could stand in for."""
    if isinstance(node, ast.Constant):
        yield node
    elif not isinstance(node, ast.JoinedStr | ast.pattern):
        for child in ast.iter_child_nodes(node):
            yield from free_literals(child)
