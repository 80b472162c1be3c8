"""Parsing, searching and editing Java and C through tree-sitter."""

from collections.abc import Callable, Collection, Iterator, Mapping

import tree_sitter_c
import tree_sitter_java
from tree_sitter import Language, Node, Parser

from ..copier import Copier, Rewrite

GRAMMARS = {
    ".java": Language(tree_sitter_java.language()),
    ".c": Language(tree_sitter_c.language()),
}

BLOCKS = {"block", "compound_statement"}
CALLS = {"call_expression", "method_invocation", "object_creation_expression"}
COMMENTS = {"comment", "line_comment", "block_comment"}
DECLARATIONS = {"declaration", "local_variable_declaration"}
FUNCTIONS = {"function_definition", "method_declaration"}
NAMES = {"identifier", "type_identifier", "field_identifier"}
NUMBERS = {"number_literal", "decimal_integer_literal"}
SIDE_EFFECTS = {"assignment_expression", "update_expression", *CALLS}

Show = Callable[[Node], str]  # a node's text, with the edits inside it made
Rule = Callable[[Node, Show], str | None]  # None leaves the node alone


def parse(text: str, suffix: str) -> Node:
    return Parser(GRAMMARS[suffix]).parse(text.encode()).root_node


def parses(text: str, suffix: str) -> bool:
    return not parse(text, suffix).has_error


def source(node: Node) -> str:
    return (node.text or b"").decode()


def edit(root: Node, rule: Rule) -> str:
    """The text of a tree after a rule has been offered every node. Edits may nest."""
    shown: dict[Node, str] = {}

    def show(node: Node) -> str:
        if node not in shown:
            new = rule(node, show)
            shown[node] = inside(node, show) if new is None else new
        return shown[node]

    return show(root)


def inside(node: Node, show: Show) -> str:
    """A node's text, with each child as `show` gives it."""
    data, done, pieces = node.text or b"", 0, []
    for child in node.children:
        pieces += [data[done : child.start_byte - node.start_byte].decode(), show(child)]
        done = child.end_byte - node.start_byte
    return "".join(pieces) + data[done:].decode()


def replace(root: Node, texts: Mapping[Node, str]) -> str:
    return edit(root, lambda node, _: texts.get(node))


def prefix(root: Node, texts: Mapping[Node, str]) -> str:
    return edit(root, lambda n, show: texts[n] + inside(n, show) if n in texts else None)


def each_node(rule: Callable[[Node, Show, Copier], str | None]) -> Rewrite:
    def rewrite(text: str, copier: Copier) -> str:
        root = parse(text, copier.suffix)
        new = edit(root, lambda node, show: rule(node, show, copier) if copier.bothers() else None)
        return text if new.strip() == text.strip() else new

    return rewrite


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def find(root: Node, kinds: Collection[str]) -> list[Node]:
    return [node for node in walk(root) if node.type in kinds]


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        node = node.parent
        yield node


def parent_type(node: Node) -> str:
    return node.parent.type if node.parent else ""


def field(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child is not None, f"{node.type} has no {name}"
    return child


def parts(node: Node) -> list[Node]:
    """The named children, comments aside."""
    return [child for child in node.named_children if child.type not in COMMENTS]


def mentioned(node: Node) -> set[str]:
    return set(map(source, find(node, NAMES)))


def declared_name(node: Node) -> str:
    """The name at the heart of a declarator such as `*p[3] = {0}`, or of a definition."""
    while inner := node.child_by_field_name("declarator") or node.child_by_field_name("name"):
        node = inner
    return source(node)


def declared(root: Node) -> set[str]:
    """Every name that is declared below a node."""
    names = set()
    for node in walk(root):
        names |= {source(n) for n in node.children_by_field_name("declarator") if n.type in NAMES}
        name = node.child_by_field_name("name")
        is_use = node.type in (*CALLS, "scoped_identifier", "marker_annotation", "annotation")
        is_tag_use = node.type.endswith("_specifier") and not node.child_by_field_name("body")
        if name and not is_use and not is_tag_use:
            names.add(source(name))
    return names


def top_functions(root: Node) -> list[Node]:
    """A C file's functions, or the methods of a Java file's outermost classes."""
    classes = [field(n, "body") for n in root.children if n.type == "class_declaration"]
    members = [member for holder in (root, *classes) for member in holder.children]
    return [n for n in members if n.type in FUNCTIONS and n.child_by_field_name("body")]
