"""Give equivalent ways of writing a thing one form.

Each rewrite drops, respells or swaps written tokens. None moves a token out of its statement,
so a run of canonical tokens is still one stretch of the source.
"""

import numpy as np

from detector.arrays import Ints, Mask, covered, next_true
from detector.hashing import KarpRabin, hash_of
from detector.tokens.stream import Kind, spelt
from detector.tokens.syntax import Syntax
from detector.tokens.trees import Role

ARITHMETIC = "+ - * / % // ** << >> & | ^"
COMPOUND = " ".join(f"{operator}=" for operator in ARITHMETIC.split())


class Draft:
    """The canonical form in the making, by written token."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        self.size = len(syntax.tokens)
        self.text = syntax.tokens.text.copy()
        self.kept = np.ones(self.size, bool)
        self._shifts = np.zeros(self.size + 1, np.int64)

    def drop(self, starts: Ints, ends: Ints) -> None:
        self.kept &= ~covered(starts, ends, self.size)

    def respell(self, tokens: Ints, spellings: dict[str, str]) -> None:
        before = self.text[tokens]
        for old, new in spellings.items():
            self.text[tokens[before == hash_of(old)]] = hash_of(new)

    def swap_operands(self, operators: Ints) -> None:
        start, end = self.extent(operators)
        left, right = operators - start, end - operators - 1
        np.add.at(self._shifts, start, right + 1)
        np.add.at(self._shifts, operators, -left - 1)
        np.add.at(self._shifts, operators + 1, -right - 1)
        np.add.at(self._shifts, end, left + 1)

    def extent(self, operators: Ints) -> tuple[Ints, Ints]:
        nodes = self.syntax.holder[operators]
        return self.syntax.first[nodes], self.syntax.last[nodes]

    def order(self) -> Ints:
        """The written token that stands at each place after the swaps."""
        places = np.arange(self.size)
        order = np.empty_like(places)
        order[places + np.cumsum(self._shifts[:-1])] = places
        return order


def declared_zone(syntax: Syntax) -> Mask:
    """The tokens of declarations, other than their assignments and any functions in them."""
    operators = syntax.operators(Role.ASSIGNMENT, "= :=")
    assignments = syntax.holder[operators[declaring(syntax, operators)]]
    depth = syntax.nesting(syntax.nodes(Role.DECLARATION)) - syntax.nesting(assignments)
    functions = syntax.nodes(Role.FUNCTION)
    return depth > syntax.nesting(functions[np.append(depth, 0)[syntax.first[functions]] > 0])


def declaring(syntax: Syntax, operators: Ints) -> Mask:
    nodes = syntax.holder[operators]
    return syntax.plays(nodes, Role.DECLARATION) | syntax.plays(
        syntax.parent[nodes], Role.DECLARATION
    )


def _drop_noise(draft: Draft) -> None:
    """Imports, modifiers, needless brackets and punctuation that only separates."""
    syntax = draft.syntax
    draft.kept &= ~syntax.is_ignored
    draft.kept &= ~(spelt(draft.text, "{ } ; , : ]") & (syntax.tokens.kind == Kind.SYMBOL))
    draft.kept[syntax.operators(Role.BRACKET | Role.BRANCH | Role.LOOP, "( )")] = False


def _split_declarations(draft: Draft, zone: Mask) -> None:
    """`int a = 1, b;` and `int a; a = 1;` are both `a = 1`."""
    syntax = draft.syntax
    draft.kept &= ~zone
    operators = syntax.operators(Role.ASSIGNMENT, "= :=")
    draft.respell(operators, {":=": "="})
    operators = operators[declaring(syntax, operators)]
    start, _ = draft.extent(operators)
    name = np.minimum(next_true(syntax.is_name, start), operators)
    draft.drop(start, name)
    draft.drop(name + 1, operators)


def _compound_assignments(draft: Draft) -> None:
    """`a = a + b` is `a += b`; `a += 1` and `++a` are `a++`."""
    syntax = draft.syntax
    spellings = KarpRabin(syntax.tokens.text)
    is_arithmetic = np.zeros(draft.size + 1, bool)
    is_arithmetic[syntax.operators(Role.OPERATION, ARITHMETIC)] = True
    compounds = {operator: f"{operator}=" for operator in ARITHMETIC.split()}

    equals = syntax.operators(Role.ASSIGNMENT, "=")
    start, end = draft.extent(equals)
    operator = np.minimum(2 * equals + 1 - start, end - 1)
    target = spellings.of(start, equals)
    leads = is_arithmetic[operator] & (
        spellings.of(equals + 1, np.maximum(operator, equals + 1)) == target
    )
    draft.drop(equals[leads], operator[leads])
    draft.respell(operator[leads], compounds)

    operators = np.append(syntax.operators(Role.ASSIGNMENT, "+= -="), operator[leads])
    ends = np.append(draft.extent(syntax.operators(Role.ASSIGNMENT, "+= -="))[1], end[leads])
    operators = operators[(ends == operators + 2) & spelt(draft.text[operators], "+= -=")]
    by_one = operators[spelt(draft.text[operators + 1], "1")]
    draft.respell(by_one, {"+=": "++", "-=": "--"})
    draft.kept[by_one + 1] = False

    increments = syntax.operators(Role.INCREMENT, "++ --")
    draft.swap_operands(increments[draft.extent(increments)[0] == increments])


def _pointer_indexing(draft: Draft) -> None:
    """`*(p + i)` is `p[i]`."""
    syntax = draft.syntax
    plus = syntax.operators(Role.OPERATION, "+")
    plus = plus[plus >= 3]
    is_star = np.zeros(draft.size, bool)
    is_star[syntax.operators(Role.PREFIX, "*")] = True
    plus = plus[is_star[plus - 3] & spelt(draft.text[plus - 2], "(")]
    draft.kept[plus - 3] = False
    draft.respell(plus, {"+": "["})


def _conditions(draft: Draft) -> None:
    """`b > a` is `a < b`, and a branch with an `else` loses its negation."""
    syntax = draft.syntax
    two_way = np.zeros(len(syntax.role), bool)
    two_way[syntax.parent[syntax.nodes(Role.ELSE)]] = True
    two_way &= (syntax.role & Role.BRANCH) != 0

    def decides_branch(operators: Ints) -> Ints:
        above = syntax.parent[syntax.holder[operators]]
        for _ in range(4):  # enough for `if (!(!(a < b)))`
            wrapped = syntax.plays(above, Role.BRACKET | Role.PREFIX)
            above = np.where(wrapped, syntax.parent[above], above)
        return operators[two_way[above]]

    draft.kept[decides_branch(syntax.operators(Role.PREFIX, "! not ~"))] = False
    comparisons = syntax.operators(Role.OPERATION, "< > <= >= == != === !==")
    # Python's `a < b < c` is one node, and stays as it is.
    comparisons = comparisons[
        np.bincount(syntax.holder[comparisons])[syntax.holder[comparisons]] == 1
    ]
    draft.respell(decides_branch(comparisons), {">=": "<", "<=": ">", "!=": "==", "!==": "==="})
    start, end = draft.extent(comparisons)
    is_literal = np.isin(syntax.tokens.kind, (Kind.NUMBER, Kind.STRING, Kind.KEYWORD))
    left = 2 * (comparisons - start) - is_literal[comparisons - 1]
    right = 2 * (end - comparisons - 1) - is_literal[end - 1]
    text = draft.text[comparisons]
    backwards = spelt(text, "> >=") | (spelt(text, "== != === !==") & (left < right))
    draft.swap_operands(comparisons[backwards])
    draft.respell(comparisons, {">": "<", ">=": "<="})


def _loops(draft: Draft) -> None:
    """`for (i = 0; i < n; i++) S` and `i = 0; while (i < n) { S; i++; }` are `i = 0 i < n S`."""
    syntax = draft.syntax
    draft.kept[syntax.operators(Role.LOOP, "for foreach while do")] = False
    over = syntax.operators(Role.LOOP, "in")
    over = over[over + 2 < draft.size]
    counting = over[spelt(draft.text[over + 1], "range xrange")]
    draft.respell(counting, {"in": "<"})
    draft.drop(counting + 1, counting + 3)

    bodies = syntax.bodies[syntax.plays(syntax.parent[syntax.bodies], Role.LOOP)]
    bodies = bodies[syntax.last[bodies] > syntax.first[bodies]]
    # The last thing that is kept before a body is the end of its `range(...)`.
    is_counting = np.isin(syntax.parent[bodies], syntax.holder[counting])
    draft.kept[syntax.first[bodies[is_counting]] - 2] = False

    places = np.where(draft.kept, np.arange(draft.size), 0)
    last_kept = np.maximum.accumulate(places)
    start = syntax.first[syntax.parent[bodies]]
    header_end, body_end = last_kept[syntax.first[bodies] - 1], last_kept[syntax.last[bodies] - 1]
    in_header = spelt(draft.text[header_end], "++ --") | spelt(draft.text[header_end - 1], "++ --")
    end = np.where(in_header, header_end, body_end)
    # The step is `i ++` or, before its swap, `++ i`.
    other = last_kept[np.maximum(next_true(draft.kept, end) - 1, 0)]
    is_step = spelt(draft.text[end], "++ --") | spelt(draft.text[other], "++ --")
    counter = np.where(syntax.is_name[end], end, other)
    tested = np.minimum(next_true(syntax.is_name & draft.kept, start), draft.size - 1)
    is_tested = (draft.text[counter] == draft.text[tested]) | (
        draft.text[counter] == draft.text[header_end]
    )
    steps = is_step & syntax.is_name[counter] & (in_header | (is_tested & ~is_counting))
    draft.kept[end[steps]] = draft.kept[other[steps]] = False


def rewrite(syntax: Syntax, zone: Mask) -> Draft:
    draft = Draft(syntax)
    _drop_noise(draft)
    _split_declarations(draft, zone)
    _compound_assignments(draft)
    _pointer_indexing(draft)
    _conditions(draft)
    _loops(draft)
    return draft
