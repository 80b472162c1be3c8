"""Disguises that add code to a Java or C program."""

from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

from ..copier import Copier, Function
from ..padding import Padder
from .trees import (
    BLOCKS,
    NUMBERS,
    ancestors,
    declared,
    declared_name,
    field,
    find,
    parent_type,
    parse,
    parts,
    prefix,
    replace,
    source,
    top_functions,
)

LITERALS = {*NUMBERS, "string_literal", "char_literal", "character_literal"}
JAVA_TYPES = {"string_literal": "String", "character_literal": "char"}


def named_constants(text: str, copier: Copier) -> str:
    """Java gets constants in its first class. C gets #define, for library calls too."""
    root = parse(text, copier.suffix)
    java = copier.suffix == ".java"
    classes = [field(node, "body") for node in root.children if node.type == "class_declaration"]
    if java and not classes:
        return text
    scope = classes[0] if java else root
    places = [
        node
        for node in find(scope, LITERALS)
        if source(node) not in ("0", "1")
        and not any("preproc" in n.type or "concatenated" in n.type for n in ancestors(node))
    ]
    callees = [field(call, "function") for call in find(scope, {"call_expression"})]
    own = declared(root)
    places += [node for node in callees if node.type == "identifier" and source(node) not in own]
    examples = {source(node): node for node in places}
    names = {value: copier.name("CONSTANT") for value in examples if copier.bothers()}
    if not names:
        return text
    texts = {node: f" {names[source(node)]}" for node in places if source(node) in names}
    if not java:
        return "".join(f"#define {n} {value}\n" for value, n in names.items()) + replace(
            root, texts
        )
    texts[scope.children[0]] = "{" + "".join(
        f"\nstatic final {_java_type(examples[value])} {name} = {value};"
        for value, name in names.items()
    )
    return replace(root, texts)


def _java_type(literal: Node) -> str:
    return JAVA_TYPES.get(literal.type, "long" if source(literal)[-1] in "lL" else "int")


def dead_statements(text: str, copier: Copier) -> str:
    root = parse(text, copier.suffix)
    rng, padder = copier.rng, Padder(copier)
    blocks = [block for block in find(root, BLOCKS) if parent_type(block) != "switch_statement"]
    # A block is drawn in proportion to its length, so that the padding spreads evenly.
    places = [(parts(block), _int_parameters(block)) for block in blocks for _ in parts(block)]
    before: dict[Node, str] = defaultdict(str)
    added = 0
    while places and added < copier.padding:
        statements, live = rng.choice(places)
        position = 0
        for lines in padder.dead_statements(live):
            position = rng.randrange(position, len(statements))
            before[statements[position]] += "\n".join(lines) + "\n"
            added += len(lines)
    return prefix(root, before)


def _int_parameters(block: Node) -> list[str]:
    function = next((n for n in ancestors(block) if n.child_by_field_name("type")), block)
    found = find(function, {"parameter_declaration", "formal_parameter"})
    words = [source(n).split() for n in found if n.end_byte < block.start_byte]
    return [w[1] for w in words if len(w) == 2 and w[0] == "int" and w[1].isidentifier()]


def unused_functions(text: str, copier: Copier) -> str:
    root = parse(text, copier.suffix)
    places = top_functions(root)
    before: dict[Node, str] = defaultdict(str)
    for function in Padder(copier).unused_functions() if places else ():
        before[copier.rng.choice(places)] += function + "\n"
    return prefix(root, before)


def functions(text: str, suffix: str) -> list[Function]:
    found = []
    for node in top_functions(parse(text, suffix)):
        lists = find(node, {"parameter_list", "formal_parameters"})
        parameters = [p for p in parts(lists[0]) if source(p) != "void"] if lists else []
        found.append(Function(declared_name(node), source(node) + "\n", len(parameters)))
    return found


def graft(host: str, grafts: Sequence[Function], copier: Copier) -> str:
    root = parse(host, copier.suffix)
    caller = max(top_functions(root), key=lambda node: declared_name(node) == "main")
    body = field(caller, "body")
    calls = "".join(f"{f.name}({', '.join(['0'] * f.parameters)});\n" for f in grafts)
    last = (parts(body) or body.children)[-1]
    return prefix(root, {caller: "".join(f.text + "\n" for f in grafts), last: calls})
