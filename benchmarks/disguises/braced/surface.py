"""Disguises that leave a Java or C program's structure alone."""

import re
from collections.abc import Callable

from tree_sitter import Node

from ..copier import Copier
from .trees import (
    COMMENTS,
    NAMES,
    NUMBERS,
    ancestors,
    declared,
    declared_name,
    field,
    find,
    parse,
    replace,
    source,
)

STRING_TEXT = {"string_content", "string_fragment"}
LITERAL_OR_WORD = re.compile(r"""(["'])(?:\\.|.)*?\1|\w+""")
# Without types, a class's own `size` cannot be told from a list's, so these keep their names.
LIBRARY_MEMBERS = re.compile(
    "add|close|compare|compareTo|contains|equals|flush|get|hasNext|hashCode|isEmpty|length|next"
    "|out|pop|print|println|push|put|read|readLine|remove|run|set|size|sort|toString"
)


def rename(text: str, copier: Copier) -> str:
    return _respell(parse(text, copier.suffix), copier.name)


def unicode(text: str, copier: Copier) -> str:
    root = parse(_respell(parse(text, copier.suffix), copier.look_alike), copier.suffix)
    prose = [node for node in find(root, STRING_TEXT | COMMENTS) if " " in source(node)]
    return replace(root, {node: copier.obscure(source(node)) for node in prose})


def literals(text: str, copier: Copier) -> str:
    root = parse(text, copier.suffix)
    texts = {
        node: copier.reword(source(node))
        for node in find(root, STRING_TEXT)
        if not any(above.type == "preproc_include" for above in ancestors(node))
    }
    for node in find(root, NUMBERS):
        if re.fullmatch(r"[1-9]\d{0,8}", source(node)):
            texts[node] = str(copier.renumber(int(source(node))))
    return replace(root, texts) if any(source(n) != new for n, new in texts.items()) else text


def _respell(root: Node, spell: Callable[[str], str]) -> str:
    methods = set(map(declared_name, find(root, {"method_declaration"})))
    members = methods.union(*map(declared, find(root, {"field_declaration", "enum_constant"})))
    kept = {"main", "Main", *filter(LIBRARY_MEMBERS.fullmatch, members)}
    new = {name: spell(name) for name in sorted(declared(root) - kept)}

    def is_own(node: Node) -> bool:
        assert node.parent is not None
        if any(above.type == "import_declaration" for above in ancestors(node)):
            return False
        owner = node.parent.child_by_field_name("object")
        if owner and owner != node and re.fullmatch(r"[A-Z]\w*", source(owner)):
            return source(owner) in {*new, "Main"}  # Math.max is not the student's max
        if node.parent.type == "method_invocation" and node == field(node.parent, "name"):
            return source(node) in methods
        return source(node) in members or node != node.parent.child_by_field_name("field")

    texts = {n: new[source(n)] for n in find(root, NAMES) if source(n) in new and is_own(n)}
    for node in find(root, {"preproc_arg", "preproc_params"}):  # a macro's body is not parsed
        texts[node] = LITERAL_OR_WORD.sub(lambda m: new.get(m[0], m[0]), source(node))
    return replace(root, texts)


def layout(text: str, copier: Copier) -> str:
    """Write the tokens out again with other indentation, spacing, line breaks and comments."""
    rng = copier.rng
    indent, own_line = rng.choice(("  ", "   ", "\t")), rng.random() < 0.5
    lines, line, depth, brackets = [], "", 0, 0
    for token in _tokens(parse(text, copier.suffix)):
        brackets += (token == "(") - (token == ")")
        if line and (token == "}" or token[0] == "#" or (token == "{" and own_line)):
            lines.append(line)
            line = ""
        depth -= token == "}"
        tight = token in ";,.)[]" or line.endswith(("(", "[", "."))
        line += (indent * depth if not line else "" if tight else " ") + token
        depth += token == "{"
        if token in "{}" or token[0] == "#" or (token == ";" and not brackets):
            lines.append(line)
            line = ""
            if rng.random() < 0.15:
                style = rng.choice(("// {}", "/* {} */"))
                lines += ["", indent * depth + style.format(copier.remark())]
    return "\n".join([*lines, line])


def _tokens(node: Node) -> list[str]:
    if node.type in COMMENTS:
        return []
    if node.children and not node.type.endswith("_literal") and "preproc" not in node.type:
        return [token for child in node.children for token in _tokens(child)]
    return [source(node).strip()] if source(node).strip() else []
