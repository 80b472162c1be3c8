"""A class of any size, recombined from real Java programs, with planted pairs and rings."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import tree_sitter
import tree_sitter_java

from ..disguises import disguise
from ..disguises.planting import programs

RINGS = (10, 100, 2000)
PAIRS = 200
_DISGUISES = ("literals", "flip-comparisons", "reorder-statements", "reorder-functions", "layout")
_LONGEST_STATEMENT = 250  # characters
_VARIABLES = 8  # in a method

Statement = list[str | int]  # its text, with a number for each of its variables


def _statement(node: tree_sitter.Node) -> Statement:
    parts: Statement = []
    names: dict[bytes, int] = {}
    done, waiting, text = 0, [node], node.text
    while waiting:
        part = waiting.pop()
        waiting += reversed(part.children)
        start, end = part.start_byte - node.start_byte, part.end_byte - node.start_byte
        is_member = text[start - 1 : start] == b"." or text[end : end + 1] == b"("
        if part.type == "identifier" and part.text[:1].islower() and not is_member:
            parts += [text[done:start].decode(), names.setdefault(part.text, len(names))]
            done = end
    return [*parts, text[done:].decode()]


def _statements(text: str) -> Iterator[Statement]:
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
    waiting = [parser.parse(text.encode()).root_node]
    while waiting:
        node = waiting.pop()
        is_statement = node.parent and node.parent.type == "block" and "comment" not in node.type
        if is_statement and len(node.text) <= _LONGEST_STATEMENT:
            yield _statement(node)
        else:
            waiting += node.named_children


class Recombiner:
    """Statements are drawn as often as they were written, so common idioms stay common."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._pool = [statement for text in texts for statement in _statements(text)]
        self._names = [f"{word}{n or ''}" for word in "abcijkmnstxy" for n in range(4)]

    def _method(self, name: str, call: str, random: Random) -> str:
        names = random.sample(self._names, _VARIABLES)
        lines = [f"int {', '.join(names)};"]
        for statement in random.choices(self._pool, k=random.randint(6, 14)):
            own = random.sample(names, _VARIABLES)
            lines.append("".join(p if type(p) is str else own[p % _VARIABLES] for p in statement))
        lines += [call, f"System.out.println({' + '.join(random.sample(names, 4))});"]
        return f"  static void {name}() {{\n    " + "\n    ".join(lines) + "\n  }\n"

    def program(self, random: Random) -> str:
        calls = {"main": "read();", "read": "solve();", "solve": ""}
        return (
            f"class Main {{\n{''.join(self._method(*call, random) for call in calls.items())}}}\n"
        )


def _copy(text: str, seed: int) -> str:
    random = Random(seed)
    (copy,) = disguise(text, ".java", ["rename", *random.sample(_DISGUISES, 2)], random)[0].values()
    return copy


def write_crowd(real: Path, out: Path, size: int, seed: int = 0) -> list[list[str]]:
    """Returns the planted sets, each with its original first. A small class has fewer of them."""
    random = Random(seed)
    recombiner = Recombiner([program.text for program in programs(real, 1)])
    sizes = [ring for ring in RINGS if ring <= size // 50] + [2] * min(PAIRS, size // 500)
    names = [f"s{number:06}.java" for number in range(size)]
    random.shuffle(names)
    out.mkdir(parents=True)
    planted = [[names.pop() for _ in range(members)] for members in sizes]
    texts = {name: recombiner.program(random) for name in names + [ring[0] for ring in planted]}
    sources = {name: texts[ring[0]] for ring in planted for name in ring[1:]}
    with ProcessPoolExecutor() as pool:
        copies = pool.map(_copy, sources.values(), range(len(sources)), chunksize=20)
        texts.update(zip(sources, copies, strict=True))
    for name, text in texts.items():
        (out / name).write_text(text, "utf-8")
    return planted
