"""Equivalent forms of one Java or C statement or expression."""

from tree_sitter import Node

from ..copier import Copier
from .trees import (
    BLOCKS,
    DECLARATIONS,
    FUNCTIONS,
    SIDE_EFFECTS,
    Show,
    ancestors,
    declared_name,
    field,
    find,
    inside,
    parent_type,
    parts,
    source,
)

MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
NEGATED = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}
ARITHMETIC = {"+", "-", "*", "/", "%"}
LOOSE = {"binary_expression", "assignment_expression", "ternary_expression"}
LOOSE |= {"conditional_expression", "instanceof_expression"}
CONTROLS = {"if_statement", "else_clause", "for_statement", "while_statement"}


def _operator(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return source(operator) if operator else ""


def _operand(node: Node, show: Show) -> str:
    return f"({show(node)})" if node.type in LOOSE else show(node)


def _block(node: Node, show: Show) -> str:
    return show(node) if node.type in BLOCKS else f"{{\n{show(node)}\n}}"


def _negate(test: Node, show: Show) -> str:
    if test.type == "parenthesized_expression":
        return _negate(parts(test)[0], show)
    if _operator(test) in NEGATED:
        return (
            f"{show(field(test, 'left'))} {NEGATED[_operator(test)]} {show(field(test, 'right'))}"
        )
    return show(parts(test)[0]) if _operator(test) == "!" else f"!({show(test)})"


def for_while(node: Node, show: Show, copier: Copier) -> str | None:
    if node.type == "while_statement":
        return f"for (; {show(parts(field(node, 'condition'))[0])};) {show(field(node, 'body'))}"
    if node.type != "for_statement" or find(node, {"continue_statement"}):
        return None
    starts = node.children_by_field_name("init") + node.children_by_field_name("initializer")
    test = node.child_by_field_name("condition")
    forever = "true" if copier.suffix == ".java" else "1"
    lines = [
        *(show(start).rstrip(";") + ";" for start in starts),
        f"while ({show(test) if test else forever}) {{",
        _block(field(node, "body"), show)[1:-1].strip(),
        *(show(step) + ";" for step in node.children_by_field_name("update")),
        "}",
    ]
    if parent_type(node) in BLOCKS and not any(start.type in DECLARATIONS for start in starts):
        return "\n".join(lines)
    return "\n".join(["{", *lines, "}"])  # the counter keeps its scope


def swap_branches(node: Node, show: Show, copier: Copier) -> str | None:
    other = node.child_by_field_name("alternative")
    if other is None or node.type.startswith("preproc"):
        return None
    test, first = _negate(field(node, "condition"), show), field(node, "consequence")
    if node.type != "if_statement":
        return f"({test}) ? {_operand(other, show)} : {_operand(first, show)}"
    other = parts(other)[0] if other.type == "else_clause" else other
    return f"if ({test}) {_block(other, show)} else {_block(first, show)}"


def flip_comparison(node: Node, show: Show, copier: Copier) -> str | None:
    if _operator(node) not in MIRRORED:
        return None
    left, right = field(node, "left"), field(node, "right")
    if _operator(left) in MIRRORED or (find(left, SIDE_EFFECTS) and find(right, SIDE_EFFECTS)):
        return None
    return f"{show(right)} {MIRRORED[_operator(node)]} {show(left)}"


def compound_assignment(node: Node, show: Show, copier: Copier) -> str | None:
    if parent_type(node) not in ("expression_statement", "for_statement"):
        return None
    if node.parent and node == node.parent.child_by_field_name("condition"):
        return None  # its value is used
    if node.type == "update_expression" and parts(node)[0].type == "identifier":
        name, sign = source(parts(node)[0]), "+" if "++" in source(node) else "-"
        return copier.rng.choice((f"{name} {sign}= 1", f"{name} = {name} {sign} 1"))
    if node.type != "assignment_expression" or find(field(node, "left"), SIDE_EFFECTS):
        return None
    target, value = source(field(node, "left")), field(node, "right")
    if _operator(node)[:-1] in ARITHMETIC:
        return f"{target} = {target} {_operator(node)[:-1]} {_operand(value, show)}"
    is_sum = value.type == "binary_expression" and _operator(value) in ARITHMETIC
    if _operator(node) == "=" and is_sum and source(field(value, "left")) == target:
        return f"{target} {_operator(value)}= {show(field(value, 'right'))}"
    return None


def split_declaration(node: Node, show: Show, copier: Copier) -> str | None:
    """`int a = 1, b;` becomes `int a; a = 1; int b;`."""
    if node.type not in DECLARATIONS or parent_type(node) not in BLOCKS:
        return None
    kind = field(node, "type")
    if parts(node)[0] != kind or source(kind) == "var" or kind.child_by_field_name("body"):
        return None  # const, static and inferred variables need their values
    lines = []
    for declarator in node.children_by_field_name("declarator"):
        value = declarator.child_by_field_name("value")
        head = source(declarator).partition("=")[0].strip()
        if value is None or source(value).startswith("{") or "[" in head:
            lines.append(f"{source(kind)} {show(declarator)};")
        else:
            lines += [f"{source(kind)} {head};", f"{declared_name(declarator)} = {show(value)};"]
    return "\n".join(lines) if len(lines) > 1 else None


def brackets(node: Node, show: Show, copier: Copier) -> str | None:
    """Add or drop the braces around one statement, and put brackets around operations."""
    above = parent_type(node)
    if node.type == "binary_expression" and above != "parenthesized_expression":
        return f"({inside(node, show)})"
    if above in CONTROLS and node.type in ("expression_statement", "return_statement"):
        return f"{{ {inside(node, show)} }}"
    single = [child.type for child in node.named_children] == ["expression_statement"]
    if above in CONTROLS and node.type in BLOCKS and single:
        return f" {show(parts(node)[0])}"
    return None


def extract_variable(node: Node, show: Show, copier: Copier) -> str | None:
    """Name a condition or a returned value: the expressions whose types are known."""
    if parent_type(node) not in BLOCKS:
        return None
    if node.type == "if_statement":
        value = parts(field(node, "condition"))[0]
        if _operator(value) not in (*MIRRORED, "&&", "||", "!"):
            return None
        name, kind = copier.name(), "boolean" if copier.suffix == ".java" else "int"
        rest = inside(node, lambda n: f"({name})" if n == field(node, "condition") else show(n))
        return f"{kind} {name} = {show(value)};\n{rest}"
    if node.type == "return_statement" and parts(node) and parts(node)[0].children:
        owner = next(
            (n for n in ancestors(node) if n.type in {*FUNCTIONS, "lambda_expression"}), node
        )
        if owner.type in FUNCTIONS:
            declarator = owner.child_by_field_name("declarator")
            stars = "*" * source(declarator).partition("(")[0].count("*") if declarator else ""
            name, kind = copier.name(), source(field(owner, "type")) + stars
            return f"{kind} {name} = {show(parts(node)[0])};\nreturn {name};"
    return None
