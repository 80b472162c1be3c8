"""A parser for R, for which no tree-sitter wheel is published. It accepts any text.

All of R is expressions, so that operators' precedence is nearly the whole grammar.
"""

import re

import numpy as np

from detector.support.arrays import Ints

# From the loosest to the tightest. %% stands for every operator between percent signs.
_LEVELS = ("?", "=", "<- <<- :=", "-> ->>", "~", "|| |", "&& &", "!", "== != < > <= >=", "+ -")
_LEVELS_OF_TERMS = ("* /", "%% |>", ":", "^ **", "( [", "$ @ :: :::")
_BINDING = {
    operator: level
    for level, operators in enumerate((*_LEVELS, *_LEVELS_OF_TERMS), 1)
    for operator in operators.split()
}
_WORDS = ("if", "else", "for", "in", "while", "repeat", "function", "return", "break", "next")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NAMED = "program identifier number string comment block brackets call index operation prefix"
_NAMED += " assignment if for while repeat function return"
KINDS = [(name, True) for name in _NAMED.split()]
KINDS += [(token, False) for token in (*_BINDING, *_WORDS, *")]{},;", "other")]
_NODE, _LEAF = ({n: i for i, (n, named) in enumerate(KINDS) if named is x} for x in (True, False))
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    |(?P<string>[rR]"(?P<dashes>-{0,9})\((?s:.*?)(?:\)(?P=dashes)"|\Z)
        |"(?:[^"\\]|\\(?s:.))*+"|'(?:[^'\\]|\\(?s:.))*+')
    |(?P<number>\.?\d(?:[eE][-+]|[\w.])*+)
    |(?P<identifier>[\w.]++|`[^`\n]++`)
    |(?P<percent>%[^%\n]{0,30}%)
    |<<-|->>|:::?|<-|->|\|>|[=!<>:]=|&&|\|\||\*\*|\\["']|\S""",
    re.VERBOSE,
)
_DEEPEST = 150  # brackets and operators inside one another; Python's own stack holds 1,000 calls

_Row = tuple[int, int, int, int]  # kind, start, end, and the first row of its subtree


class _Parser:
    """Parses R into `rows`, in which each node comes after its children."""

    def __init__(self, text: str) -> None:
        """Cut the text into tokens, and set its comments aside."""
        self.rows: list[_Row] = []
        self._tokens: list[tuple[str, int, int, bool]] = []  # the last: whether it begins a line
        self.comments: list[tuple[int, int]] = []
        done = 0
        for found in _TOKEN.finditer(text):
            (start, end), kind = found.span(), found.lastgroup
            if kind == "comment":
                self.comments.append((start, end))
                continue
            if kind is None or (kind == "identifier" and found[0] in _WORDS):
                kind = "function" if found[0] == "\\" else found[0]
            kind = "%%" if kind == "percent" else kind
            self._tokens.append((kind, start, end, text.find("\n", done, start) >= 0))
            done = end
        self._tokens.append(("", len(text), len(text), True))
        self._tokens.reverse()
        self._depth = 0

    def _take_token(self) -> str:
        """Move the next token into `rows` as a leaf, and return its kind."""
        kind, start, end, _ = self._tokens.pop()
        number = _LEAF.get(kind) or _NODE.get(kind, _LEAF["other"])
        self.rows.append((number, start, end, len(self.rows)))
        return kind

    def _close_node(self, kind: str, first: int) -> None:
        """Add a node of this kind that holds all the rows from `first` on."""
        self.rows.append((_NODE[kind], self.rows[first][1], self.rows[-1][2], first))

    def parse_sequence(self, closer: str, *, by_line: bool) -> None:
        """Parse expressions up to and with the `closer` bracket, or to the end of the text.

        With `by_line`, a line break ends an expression.
        """
        while (kind := self._tokens[-1][0]) and kind != closer:
            if kind in ",;)]}":
                if closer and kind == "}":
                    return  # a bracket was left open, and its block ends
                self._take_token()
            else:
                self._parse_expression(0, by_line=by_line)
        if kind:
            self._take_token()

    def _parse_brackets(self) -> None:
        """Parse an opening bracket, what it holds, and its closing bracket."""
        opener = self._take_token()
        self.parse_sequence(_CLOSERS[opener], by_line=opener == "{")

    def _parse_expression(self, tighter_than: int, *, by_line: bool) -> None:
        """Parse into `rows` an operand and the operators after it above the level `tighter_than`.

        With `by_line`, a line break before an operator ends the expression.
        """
        if self._tokens[-1][0] in ",;)]}":  # or the end
            return
        if self._depth > _DEEPEST:
            self._take_token()
            return
        first = len(self.rows)
        self._depth += 1
        self._parse_operand(by_line=by_line)
        while True:
            kind, _, _, begins_line = self._tokens[-1]
            level = _BINDING.get(kind, 0)
            if level <= tighter_than or kind == "!" or (begins_line and by_line):
                break
            if kind in _CLOSERS:
                self._parse_brackets()
                self._close_node("call" if kind == "(" else "index", first)
                continue
            self._take_token()
            # Within brackets, `=` names an argument.
            assigns = kind == "<-" or (kind == "=" and by_line)
            self._parse_expression(level - assigns, by_line=by_line)
            self._close_node(
                "assignment" if assigns else "call" if level == _PIPE else "operation", first
            )
        self._depth -= 1

    def _parse_operand(self, *, by_line: bool) -> None:
        """Parse into `rows` a token, brackets, a prefix operation, or a construct such as `if`.

        With `by_line`, a line break ends the expression that follows a prefix or a keyword.
        """
        first, kind = len(self.rows), self._tokens[-1][0]
        if kind in _CLOSERS:
            self._parse_brackets()
            self._close_node("block" if kind == "{" else "brackets", first)
            return
        self._take_token()
        if kind in _BINDING:
            self._parse_expression(_BINDING[":" if kind in "+-" else kind], by_line=by_line)
            self._close_node("prefix", first)
        elif kind in _NODE and kind in _WORDS:
            if self._tokens[-1][0] == "(":
                self._parse_brackets()
            if kind != "return":
                self._parse_expression(0, by_line=by_line)
            if kind == "if" and self._tokens[-1][0] == "else":
                self._take_token()
                self._parse_expression(0, by_line=by_line)
            self._close_node(kind, first)


_PIPE = _BINDING["|>"]


def parse_r(text: str) -> Ints:
    """Return R code's nodes, each after its children, as rows: kind, start, end, subtree size."""
    parser = _Parser(text)
    parser.parse_sequence("", by_line=True)
    rows = parser.rows
    # Comments come last, as children of the root: only their own order matters.
    for start, end in parser.comments:
        rows.append((_NODE["comment"], start, end, len(rows)))
    table = np.array([*rows, (_NODE["program"], 0, len(text), 0)], np.int32)
    table[:, 3] = np.arange(len(table)) - table[:, 3] + 1
    return table
