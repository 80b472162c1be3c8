"""What no detector can avoid. It is run as a script, and imports nothing of the project.

Code is read, parsed on every core and walked, token by token. Text is read and segmented.
"""

import os
import sys
from functools import cache
from importlib import import_module
from multiprocessing import Pool

_WHEELS = {"c": "c", "cpp": "cpp", "java": "java", "py": "python"}


@cache
def _parser(extension: str):
    import tree_sitter

    wheel = import_module(f"tree_sitter_{_WHEELS[extension]}")
    return tree_sitter.Parser(tree_sitter.Language(wheel.language()))


def _tokens(path: str) -> int:
    with open(path, "rb") as file:  # noqa: PTH123
        cursor = _parser(path.rpartition(".")[2]).parse(file.read()).walk()
    leaves, more = [], True
    while more:
        if not cursor.goto_first_child():
            leaf = cursor.node
            leaves.append((leaf.kind_id, leaf.start_byte, leaf.end_byte))
            while more and not cursor.goto_next_sibling():
                more = cursor.goto_parent()
    return len(leaves)


def _words(path: str) -> int:
    import rjieba

    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        return len(rjieba.cut(file.read()))


if __name__ == "__main__":
    paths = [f"{folder}/{name}" for folder, _, names in os.walk(sys.argv[1]) for name in names]
    if code := [path for path in paths if path.rpartition(".")[2] in _WHEELS]:
        with Pool() as pool:
            print(sum(pool.imap_unordered(_tokens, code, 32)))
    else:
        print(sum(map(_words, paths)))
