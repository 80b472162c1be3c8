"""Disguises that move a Java or C program's parts around."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from tree_sitter import Node

from ..copier import Copier
from ..ordering import WORLD, Effects, movable, safe_order
from .trees import (
    BLOCKS,
    CALLS,
    DECLARATIONS,
    SIDE_EFFECTS,
    Show,
    ancestors,
    declared,
    declared_name,
    edit,
    field,
    find,
    inside,
    mentioned,
    parse,
    parts,
    replace,
    source,
    top_functions,
    walk,
)

PINNED = re.compile(r"(return|break|continue|goto|throw|yield|labeled|case)_statement|preproc.*")
INDIRECT = {"subscript_expression", "array_access", "pointer_expression", "field_expression"}


def _effects(statement: Node, local: set[str]) -> Effects:
    mentions, writes = mentioned(statement), declared(statement)
    for node in find(statement, SIDE_EFFECTS):
        if node.type in CALLS:
            writes |= mentioned(node) | {WORLD}
        else:
            writes |= mentioned(parts(node)[0])
    if mentions - local or find(statement, {*INDIRECT, "field_access"}):
        mentions.add(WORLD)
    pinned = any(PINNED.fullmatch(node.type) for node in walk(statement))
    return Effects(mentions | writes, writes, pinned)


def reorder_statements(text: str, copier: Copier) -> str:
    root = parse(text, copier.suffix)
    moves: dict[Node, Node] = {}
    for function in top_functions(root):
        local = declared(function)
        for block in map(parts, find(function, BLOCKS)):
            order = safe_order([_effects(statement, local) for statement in block], copier.rng)
            moves |= {old: block[i] for old, i in zip(block, order, strict=True) if old != block[i]}
    if not moves:
        return text
    return edit(root, lambda node, show: inside(moves[node], show) if node in moves else None)


def reorder_functions(text: str, copier: Copier) -> str:
    root = parse(text, copier.suffix)
    functions = top_functions(root)
    functions = [node for node in functions if node.parent == functions[0].parent]
    shuffled = copier.rng.sample(functions, len(functions))
    if shuffled == functions:
        return text
    if copier.suffix == ".java":
        return replace(root, dict(zip(functions, map(source, shuffled), strict=True)))
    prototypes = {
        node: "" if declared_name(node) == "main" else _prototype(node) for node in functions
    }
    return "\n\n".join([replace(root, prototypes), *map(source, shuffled)]) + "\n"


def _prototype(function: Node) -> str:
    length = field(function, "declarator").end_byte - function.start_byte
    return (function.text or b"")[:length].decode() + ";"


def inline_variables(text: str, copier: Copier) -> str:
    """Inline a variable whose only use is in the next statement."""
    root = parse(text, copier.suffix)
    values: dict[Node, Node] = {}
    dropped = set()
    for block in find(root, BLOCKS):
        uses = Counter(map(source, find(block, {"identifier"})))
        for statement, following in pairwise(parts(block)):
            declarators = statement.children_by_field_name("declarator")
            if statement.type not in DECLARATIONS or len(declarators) != 1:
                continue
            value, name = declarators[0].child_by_field_name("value"), declared_name(statement)
            if value is None or source(value).startswith("{") or uses[name] != 2:
                continue
            for use in find(following, {"identifier"}):
                if source(use) == name and _is_read_once(use, block):
                    values[use] = value
                    dropped.add(statement)

    def rule(node: Node, show: Show) -> str | None:
        if node in values:
            return f"({show(values[node])})" if values[node].children else show(values[node])
        return "" if node in dropped else None

    return edit(root, rule) if values else text


def _is_read_once(use: Node, block: Node) -> bool:
    above = list(ancestors(use))
    between = above[: above.index(block)]
    if between[0].type in ("update_expression", "pointer_expression"):
        return False
    if between[0].type == "assignment_expression" and parts(between[0])[0] == use:
        return False
    return not any(n.child_by_field_name("body") or n.type in BLOCKS for n in between)


def split_c(text: str, copier: Copier) -> tuple[str, dict[str, str]]:
    """Cut the file before one or two functions; each piece includes the one before it."""
    starts = [node.start_byte for node in top_functions(parse(text, ".c"))[1:]]
    data, files, include, done = text.encode(), {}, "", 0
    for cut in sorted(copier.rng.sample(starts, min(2, len(starts)))):
        name = f"{copier.name()}.h"
        files[name] = include + data[done:cut].decode()
        include, done = f'#include "{name}"\n\n', cut
    return include + data[done:].decode(), files


def split_java(text: str, copier: Copier) -> tuple[str, dict[str, str]]:
    """Give each class a file, and move some of the first one's members into a superclass."""
    root = parse(text, ".java")
    classes = [node for node in root.children if node.type == "class_declaration"]
    if not classes:
        return text, {}
    header = "".join(source(n) + "\n" for n in parts(root) if n.type.startswith(("import", "pack")))
    first, *others = classes
    files = {f"{declared_name(node)}.java": header + source(node) + "\n" for node in others}
    if "Main.java" in files:
        files["Program.java"] = files.pop("Main.java")
    texts = dict.fromkeys(others, "")
    members: dict[str, list[Node]] = defaultdict(list)
    for member in parts(field(first, "body")):
        for declarator in member.children_by_field_name("declarator") or [member]:
            members[declared_name(declarator)].append(member)
    uses = {name: set().union(*map(mentioned, nodes)) for name, nodes in members.items()}
    moved = movable(uses, {"main", declared_name(first)}, copier.rng)
    if moved and all(n.type in ("modifiers", "identifier", "class_body") for n in parts(first)):
        base, name = copier.name("Class"), field(first, "name")
        leaving = [m for m in parts(field(first, "body")) if any(m in members[n] for n in moved)]
        body = "\n\n".join(re.sub(r"^private\s+", "", source(member)) for member in leaving)
        files[f"{base}.java"] = f"{header}class {base} {{\n{body}\n}}\n"
        texts |= {**dict.fromkeys(leaving, ""), name: f"{source(name)} extends {base}"}
    return (replace(root, texts), files) if files else (text, {})
