"""Equivalent forms of one Python statement or expression."""

import ast

from ..copier import Copier
from .trees import Replacement, bound, contains, mentioned, statements, walk

MIRRORED: dict[type, type[ast.cmpop]] = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}
_OPPOSITES = (
    (ast.Lt, ast.GtE),
    (ast.Gt, ast.LtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
)
NEGATED: dict[type, type[ast.cmpop]] = {a: b for pair in _OPPOSITES for a, b in (pair, pair[::-1])}


def _negate(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(op=ast.Not()):
            return test.operand
        case ast.Compare(ops=[operator]) if not contains((ast.Set,), test):
            if "set" not in mentioned(test):  # sets are only partly ordered
                return ast.Compare(test.left, [NEGATED[type(operator)]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)


def for_while(node: ast.AST, copier: Copier) -> Replacement:
    match node:
        case ast.For(orelse=[]) if not _touches_its_source(node):
            return _counting_loop(node) or _indexing_loop(node, copier)
        case ast.While(orelse=[]) if not isinstance(node.test, ast.Constant):
            leave = ast.If(_negate(node.test), [ast.Break()], [])
            return ast.While(ast.Constant(True), [leave, *node.body], [])
    return None


def _touches_its_source(loop: ast.For) -> bool:
    """Whether the body may change what is looped over, or ask how far it has been read."""
    owners = [node.value for node in walk(*loop.body) if isinstance(node, ast.Attribute)]
    names = {owner.id for owner in owners if isinstance(owner, ast.Name)}
    return bool(names & mentioned(loop.iter) - {"self"})


def _counting_loop(loop: ast.For) -> list[ast.stmt]:
    match loop.target, loop.iter:
        case ast.Name(id=counter), ast.Call(func=ast.Name(id="range"), args=[*start, stop]):
            disturbed = bound(*loop.body) & {counter, *mentioned(stop)}
            if len(start) > 1 or disturbed or contains((ast.Continue, ast.Starred), loop):
                return []
            body = loop.body + statements("{i} += 1", i=counter)
            test = ast.Compare(ast.Name(counter, ast.Load()), [ast.Lt()], [stop])
            first = statements("{i} = {start}", i=counter, start=start[0] if start else "0")
            return [*first, ast.While(test, body, [])]
    return []


def _indexing_loop(loop: ast.For, copier: Copier) -> list[ast.stmt]:
    *setup, new = statements(
        "{items} = list({source})\n{i} = 0\n"
        "while {i} < len({items}):\n {target} = {items}[{i}]\n {i} += 1",
        items=copier.name(),
        i=copier.name(),
        source=loop.iter,
        target=loop.target,
    )
    assert isinstance(new, ast.While)
    new.body += loop.body
    return [*setup, new]


def swap_branches(node: ast.AST, copier: Copier) -> Replacement:
    match node:
        case ast.If(orelse=[_, *_]):
            return ast.If(_negate(node.test), node.orelse, node.body)
        case ast.IfExp():
            return ast.IfExp(_negate(node.test), node.orelse, node.body)
    return None


def flip_comparison(node: ast.AST, copier: Copier) -> Replacement:
    match node:
        case ast.Compare(ops=[operator], comparators=[right]) if type(operator) in MIRRORED:
            return ast.Compare(right, [MIRRORED[type(operator)]()], [node.left])
    return None


def compound_assignment(node: ast.AST, copier: Copier) -> Replacement:
    match node:
        case ast.AugAssign() if not contains((ast.Call,), node.target):
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
        case ast.Assign(targets=[ast.Name() as target], value=ast.BinOp() as value):
            if ast.unparse(target) == ast.unparse(value.left):
                return ast.AugAssign(target, value.op, value.right)
    return None


def split_declaration(node: ast.AST, copier: Copier) -> Replacement:
    """`a, b = 1, 2` and `a = b = 0` become one assignment for each name."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            tangled = mentioned(*targets) & mentioned(*values) or contains((ast.Starred,), node)
            if len(targets) == len(values) and not tangled:
                return [ast.Assign([t], v) for t, v in zip(targets, values, strict=True)]
        case ast.Assign(targets=[_, _, *_], value=ast.Constant()):
            return [ast.Assign([target], node.value) for target in node.targets]
    return None
