"""Seeded disguises for Python, Java and C programs, as a student who copies would apply them.

The rewrites aim to keep a program's behaviour, but do no type or alias analysis. "literals" and
"unicode" change what it prints, and a grafted function is called with made-up arguments.
"""

from collections.abc import Collection, Mapping
from random import Random

from . import braced, python
from .copier import Copier, Dialect, count_lines

DIALECTS: Mapping[str, Dialect] = {".py": python.PYTHON, ".java": braced.JAVA, ".c": braced.C}

# In the order of application: structure first, so that later disguises also cover what it adds.
DISGUISES = (
    "inline-functions",
    "inline-variables",
    "literals",
    "for-while",
    "swap-branches",
    "flip-comparisons",
    "compound-assignment",
    "split-declarations",
    "extract-functions",
    "extract-variables",
    "reorder-statements",
    "named-constants",
    "dead-statements",
    "unused-functions",
    "reorder-functions",
    "rename",
    "unicode",
    "split-files",
    "brackets",
    "layout",
)
PADDINGS = ("dead-statements", "unused-functions")
MOST_PADDING = 3.0  # in multiples of the program's lines, all paddings together


def supported(suffix: str) -> list[str]:
    """The disguises that exist for files with this suffix."""
    return [name for name in DISGUISES if name in {*DIALECTS[suffix].rewrites, "split-files"}]


def disguise(
    text: str, suffix: str, names: Collection[str], rng: Random
) -> tuple[dict[str, str], list[str]]:
    """Return a disguised copy as {file name: text}, and the disguises that changed something."""
    if unknown := set(names) - set(supported(suffix)):
        raise ValueError(f"no such disguise for {suffix}: {', '.join(sorted(unknown))}")
    dialect = DIALECTS[suffix]
    main = dialect.main_file
    files = {main: dialect.prepare(text)}
    padding = rng.uniform(0.5, MOST_PADDING) * count_lines(files[main])
    copier = Copier(rng, suffix, text, int(padding / max(1, sum(p in names for p in PADDINGS))))
    applied = []
    for name in sorted(names, key=DISGUISES.index):
        if name == "split-files":
            rest, others = dialect.split(files[main], copier)
            changed = {main: rest, **others}
        else:
            changed = {path: dialect.rewrites[name](code, copier) for path, code in files.items()}
        if changed != files:
            applied.append(name)
        files = changed
    return files, applied
