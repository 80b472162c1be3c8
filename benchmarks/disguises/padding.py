"""Random code that does nothing. It is made up afresh for each copy, so no two share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from .copier import WORDS, Copier


@dataclass(frozen=True)
class Syntax:
    declare: str
    end: str
    when: str
    repeat: str
    close: tuple[str, ...]
    show: str
    function: str
    parameter: str
    no_ops: tuple[str, ...]


def _braced(show: str, modifier: str, *no_ops: str) -> Syntax:
    loop = "for (int {0} = 0; {0} < {1}; {0}++) {{"
    head = modifier + "int {}({}) {{"
    return Syntax("int {} = {};", ";", "if ({}) {{", loop, ("}",), show, head, "int {}", no_ops)


SYNTAX = {
    ".py": Syntax(
        declare="{} = {}",
        end="",
        when="if {}:",
        repeat="for {} in range({}):",
        close=(),
        show='print("{}", {})',
        function="def {}({}):",
        parameter="{}",
        no_ops=("abs({n})", '"{w}".upper()', 'print(end="")', "pass", 'len("{w}")'),
    ),
    ".java": _braced(
        'System.out.println("{} " + ({}));',
        "static ",
        "Math.abs({n});",
        '"{w}".length();',
        'System.out.print("");',
    ),
    ".c": _braced('printf("{} %d", {});', "", 'printf("");', "(void){n};", "fflush(stdout);"),
}


class Padder:
    def __init__(self, copier: Copier) -> None:
        self.copier = copier
        self.rng = copier.rng
        self.syntax = SYNTAX[copier.suffix]

    def dead_statements(self, live: Sequence[str]) -> list[list[str]]:
        """One piece of dead code: statements (each a list of lines) that belong in this order.

        `live` names variables that it may read.
        """
        rng, syntax = self.rng, self.syntax
        name, number, word = self.copier.name(), rng.randint(1, 99), rng.choice(WORDS)
        start = [syntax.declare.format(name, number)]
        match rng.choice(("unused", "chain", "updated", "never", "flag", "no-op")):
            case "unused":
                return [[syntax.declare.format(name, rng.choice([*live, str(number)]))]]
            case "chain":
                chain = [start]
                for _ in range(rng.randint(1, 3)):
                    previous, name = name, self.copier.name()
                    chain.append([syntax.declare.format(name, self._expression([previous]))])
                return chain
            case "updated":
                return [start, self._statement([name], depth=1)]
            case "never":
                never = {".py": "False", ".java": "false", ".c": "0"}[self.copier.suffix]
                test = rng.choice((never, f"{number} > {number + rng.randint(1, 50)}"))
                shown = syntax.show.format(word, rng.choice([*live, str(number)]))
                return [self._block(syntax.when.format(test), [shown])]
            case "flag":
                test = f"{name} {rng.choice(('<', '=='))} {rng.randrange(number)}"
                shown = syntax.show.format(word, self._expression([name]))
                return [start, self._block(syntax.when.format(test), [shown])]
            case _:
                return [[rng.choice(syntax.no_ops).format(n=number, w=word)]]

    def unused_functions(self) -> list[str]:
        """Functions that nothing calls, as long together as the copier's padding."""
        functions: list[list[str]] = []
        while sum(map(len, functions)) < self.copier.padding:
            names = [self.copier.name() for _ in range(self.rng.randint(1, 3))]
            parameters = ", ".join(map(self.syntax.parameter.format, names))
            body = []
            for _ in range(self.rng.randint(1, 3)):
                value = self._expression(names)
                names.append(self.copier.name())
                body.append(self.syntax.declare.format(names[-1], value))
                body += self._statement(names, depth=3)
            body.append(f"return {self._expression(names)}{self.syntax.end}")
            head = self.syntax.function.format(self.copier.name(), parameters)
            functions.append(self._block(head, body))
        return ["\n".join(lines) + "\n" for lines in functions]

    def _expression(self, names: Sequence[str]) -> str:
        rng = self.rng
        text = rng.choice(names)
        for _ in range(rng.randint(1, 2)):
            if " " in text and rng.random() < 0.3:
                text = f"({text})"
            operand = rng.choice((rng.choice(names), str(rng.randint(1, 40))))
            text += f" {rng.choice('+-*%' if operand.isdigit() else '+-*')} {operand}"
        return text

    def _statement(self, names: Sequence[str], depth: int) -> list[str]:
        rng = self.rng
        if depth == 0 or rng.random() < 0.3:
            operator = rng.choice(("=", "+=", "-="))
            return [f"{rng.choice(names)} {operator} {self._expression(names)}{self.syntax.end}"]
        if rng.random() < 0.6:
            relation = rng.choice(("<", ">", "==", "!=", "<=", ">="))
            head = self.syntax.when.format(f"{self._expression(names)} {relation} {names[-1]}")
        else:
            head = self.syntax.repeat.format(self.copier.name(), rng.randint(2, 5))
        body = [self._statement(names, depth - 1) for _ in range(rng.randint(1, 2))]
        return self._block(head, [line for lines in body for line in lines])

    def _block(self, head: str, body: Sequence[str]) -> list[str]:
        return [head, *("    " + line for line in body), *self.syntax.close]
