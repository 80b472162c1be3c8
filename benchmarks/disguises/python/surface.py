"""Disguises that leave a Python program's structure alone."""

import ast
import builtins
import io
import tokenize
from collections.abc import Callable

from ..copier import Copier
from .trees import DEFINITIONS, blocks, bound, parse, walk

LIBRARY_MEMBERS = {name for kind in (str, list, dict, set, io.StringIO) for name in dir(kind)}


def rename(tree: ast.Module, copier: Copier) -> None:
    _respell(tree, copier.name)


def unicode(tree: ast.Module, copier: Copier) -> None:
    _respell(tree, copier.look_alike)
    for node in walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = copier.obscure(node.value)


def literals(tree: ast.Module, copier: Copier) -> None:
    for node in walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = copier.reword(node.value)
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            node.value = copier.renumber(node.value)


def _own_names(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The names that the author chose, and those among them that follow a dot."""
    nodes = list(walk(tree))
    members = {n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store}
    for member in (s for n in nodes if isinstance(n, ast.ClassDef) for s in n.body):
        members |= {member.name} if isinstance(member, DEFINITIONS) else bound(member)
    names = bound(tree) | members | {n.name for n in nodes if isinstance(n, DEFINITIONS)}
    imported = {(n.asname or n.name).split(".")[0] for n in nodes if isinstance(n, ast.alias)}
    names -= {"self", *dir(builtins), *imported, *(members & LIBRARY_MEMBERS)}
    names = {name for name in names if not name.endswith("__")}
    return names, members & names


def _respell(tree: ast.Module, spell: Callable[[str], str]) -> None:
    names, members = _own_names(tree)
    new = {name: spell(name) for name in sorted(names)}
    for node in walk(tree):
        match node:
            case ast.Name():
                node.id = new.get(node.id, node.id)
            case ast.arg():
                node.arg = new.get(node.arg, node.arg)
            case ast.Attribute() if node.attr in members:
                node.attr = new[node.attr]
            case ast.Global() | ast.Nonlocal():
                node.names = [new.get(name, name) for name in node.names]
            case ast.Call(func=ast.Name(id=callee) | ast.Attribute(attr=callee)) if callee in new:
                for keyword in node.keywords:
                    keyword.arg = keyword.arg and new.get(keyword.arg, keyword.arg)
            case _ if isinstance(node, (*DEFINITIONS, ast.ExceptHandler)) and node.name in new:
                node.name = new[node.name]


def brackets(text: str, copier: Copier) -> str:
    """Put needless brackets around conditions, values and their operands."""
    wrapped: list[ast.expr] = []
    for _, block in blocks(parse(text)):
        for statement in block:
            match statement:
                case ast.If(test=value) | ast.While(test=value) | ast.Assign(value=value):
                    wrapped.append(value)
                case ast.Return(value=ast.expr() as value) | ast.AugAssign(value=value):
                    wrapped.append(value)
    for node in wrapped:  # grows as it goes
        if isinstance(node, ast.BoolOp | ast.BinOp | ast.Compare):
            operands = ast.iter_child_nodes(node)
            wrapped += [n for n in operands if isinstance(n, ast.Compare | ast.BinOp)]
    marks = []
    for node in wrapped:
        if copier.bothers():
            marks.append((node.lineno, node.col_offset, b"("))
            marks.append((node.end_lineno or 0, node.end_col_offset or 0, b")"))
    lines = text.encode().split(b"\n")  # the offsets count bytes
    for row, column, mark in sorted(marks, reverse=True):
        lines[row - 1] = lines[row - 1][:column] + mark + lines[row - 1][column:]
    return b"\n".join(lines).decode()


def layout(text: str, copier: Copier) -> str:
    """Write the tokens out again with other indentation, spacing, line breaks and comments."""
    rng = copier.rng
    indent, space = rng.choice(("  ", "   ", "\t")), rng.choice(("", " "))
    lines = text.split("\n")
    in_strings = {
        row
        for node in walk(parse(text))
        if isinstance(node, ast.JoinedStr | ast.Constant)
        for row in range(node.lineno, node.end_lineno or 0)
    }
    out = []
    for row, line in enumerate(lines, start=1):
        code = line.lstrip(" ")
        margin = indent * ((len(line) - len(code)) // 4)
        if row - 1 in in_strings:
            out.append(line)
        elif row in in_strings or not code:
            out.append(margin + code)
        else:
            if rng.random() < 0.2:
                out += ["", f"{margin}# {copier.remark()}"]
            trailer = f"  # {copier.remark()}" if rng.random() < 0.1 else ""
            out.append(margin + _respace(code, space, f"\n{margin}{indent * 2}", copier) + trailer)
    return "\n".join(out)


def _respace(code: str, space: str, line_break: str, copier: Copier) -> str:
    pieces, depth, done = [], 0, 0
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type != tokenize.OP:
            continue
        depth += (token.string in "([{") - (token.string in ")]}")
        if token.string == "," and code.startswith(" ", token.end[1]):
            wraps = depth and copier.rng.random() < 0.2
            pieces += [code[done : token.end[1]], line_break if wraps else space]
            done = token.end[1] + 1
    return "".join(pieces) + code[done:]
