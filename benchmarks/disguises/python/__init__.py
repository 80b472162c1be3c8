"""Disguises for Python. Every copy passes through `ast.unparse`, and so loses its comments."""

from ..copier import Dialect
from . import additions, forms, moves, refactoring, surface
from .trees import each_node, on_tree, parses, without_prose

PYTHON = Dialect(
    main_file="main.py",
    skeleton="",
    parses=parses,
    prepare=without_prose,
    rewrites={
        "rename": on_tree(surface.rename),
        "literals": on_tree(surface.literals),
        "unicode": on_tree(surface.unicode),
        "brackets": surface.brackets,
        "layout": surface.layout,
        "for-while": each_node(forms.for_while),
        "swap-branches": each_node(forms.swap_branches),
        "flip-comparisons": each_node(forms.flip_comparison),
        "compound-assignment": each_node(forms.compound_assignment),
        "split-declarations": each_node(forms.split_declaration),
        "named-constants": on_tree(additions.named_constants),
        "dead-statements": on_tree(additions.dead_statements),
        "unused-functions": on_tree(additions.unused_functions),
        "reorder-statements": on_tree(moves.reorder_statements),
        "reorder-functions": on_tree(moves.reorder_functions),
        "extract-variables": on_tree(refactoring.extract_variables),
        "inline-variables": on_tree(refactoring.inline_variables),
        "extract-functions": on_tree(refactoring.extract_functions),
        "inline-functions": on_tree(refactoring.inline_functions),
    },
    split=moves.split,
    functions=additions.functions,
    graft=additions.graft,
)
