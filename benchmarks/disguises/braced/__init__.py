"""Disguises for Java and C, written once for both as edits of tree-sitter nodes."""

from functools import partial

from ..copier import Dialect, Rewrite
from . import additions, forms, moves, surface
from .trees import each_node, parses

REWRITES: dict[str, Rewrite] = {
    "rename": surface.rename,
    "literals": surface.literals,
    "unicode": surface.unicode,
    "layout": surface.layout,
    "brackets": each_node(forms.brackets),
    "for-while": each_node(forms.for_while),
    "swap-branches": each_node(forms.swap_branches),
    "flip-comparisons": each_node(forms.flip_comparison),
    "compound-assignment": each_node(forms.compound_assignment),
    "split-declarations": each_node(forms.split_declaration),
    "extract-variables": each_node(forms.extract_variable),
    "inline-variables": moves.inline_variables,
    "named-constants": additions.named_constants,
    "dead-statements": additions.dead_statements,
    "unused-functions": additions.unused_functions,
    "reorder-statements": moves.reorder_statements,
    "reorder-functions": moves.reorder_functions,
}

JAVA = Dialect(
    main_file="Main.java",
    skeleton="public class Main {\npublic static void main(String[] args) {\n}\n}\n",
    parses=partial(parses, suffix=".java"),
    prepare=str,
    rewrites=REWRITES,
    split=moves.split_java,
    functions=partial(additions.functions, suffix=".java"),
    graft=additions.graft,
)
C = Dialect(
    main_file="main.c",
    skeleton="#include <stdio.h>\n\nint main() {\n}\n",
    parses=partial(parses, suffix=".c"),
    prepare=str,
    rewrites=REWRITES,
    split=moves.split_c,
    functions=partial(additions.functions, suffix=".c"),
    graft=additions.graft,
)
