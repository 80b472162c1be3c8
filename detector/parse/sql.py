"""SQL's queries and clauses, in any dialect. A query is a function, and a clause a statement."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from detector.parse.characters import JoinedText
from detector.parse.tokens import Kind, Tokens, spelt
from detector.support.arrays import Ints, find_runs, mark_among, mark_changes
from detector.support.hashing import combine, hash_of

_CLAUSES = "select from where group having order limit union intersect except join on set values"
_IN_ANY_ORDER = "select from group set"  # clauses whose commas part things of no order
_COMPARISONS = "= <> < > <= >="
_NOISE = "; , ( ) as inner outer asc by go"
_IDLE = "use show describe print commit"  # queries that read and change no data
_OPENERS = "select insert update delete create drop alter with declare go"
_CONTINUED = "union all intersect except minus as on for key before after or of grant , ("
_DEEPEST = 30  # brackets
_Unit = tuple[str, list[int]]  # a word, or "(" for all within brackets, and its tokens in order


@cache
def _known_words() -> dict[int, str]:
    """Return the SQL words that this module looks for, by their hashes."""
    words = f"{_CLAUSES} {_COMPARISONS} {_NOISE} {_IDLE} {_OPENERS} {_CONTINUED} and between"
    return {int(hash_of(word)): word for word in words.split()}


def _known_spellings(tokens: Tokens) -> list[str]:
    """Return each token's spelling if it is an SQL word that this module looks for, and else ""."""
    known = _known_words()
    return [known.get(text, "") for text in (tokens.text * (tokens.kind <= Kind.KEYWORD)).tolist()]


def _query_starts(words: list[str], is_first: list[bool]) -> Iterator[int]:
    """Yield the index of the first word of each query.

    A query ends at a semicolon or `go`, or without one where the next begins. `words` are the
    tokens' known spellings, and `is_first` marks each file's first.
    """
    openers, continued = {*_OPENERS.split(), *_IDLE.split()}, set(_CONTINUED.split())
    depth, head, previous, has_source = 0, "", "", False
    for at, word in enumerate(words):
        is_part = (word == "select" and not has_source) or (word == "drop" and head == "alter")
        is_next = word in openers and not (depth or is_part or previous in continued)
        if is_first[at] or previous in (";", "go") or is_next:
            yield at
            depth, head, has_source = 0, word, word not in ("insert", "with", "create", "declare")
        has_source |= not depth and word in ("select", "values")
        depth = max(depth + (word == "(") - (word == ")"), 0)
        previous = word


def written_queries(tokens: Tokens, characters: JoinedText, start: Ints, end: Ints) -> Tokens:
    """Return SQL tokens numbered by query and by clause, with quoted names told from strings.

    `start` and `end` are the tokens' ranges in `characters`. A name loses its quotes. Text in
    double quotes is a string if it stands as a value, and is nowhere else in its file a name.
    """
    kind, text, initial = tokens.kind.copy(), tokens.text.copy(), characters.codes[start]
    is_quoted = (kind == Kind.NAME) & np.isin(initial, [ord(quote) for quote in '"`['])
    text[is_quoted] = characters.hashes.of(start[is_quoted] + 1, end[is_quoted] - 1)
    opens = np.zeros(len(tokens), bool)
    opens[list(_query_starts(_known_spellings(tokens), mark_changes(tokens.file).tolist()))] = True
    is_fixed = kind <= Kind.KEYWORD
    opens_clause = opens | spelt(text, _CLAUSES) & is_fixed

    kind[np.roll(spelt(text, "as") & is_fixed, 1) & ~opens & (kind == Kind.STRING)] = Kind.NAME
    first, last = find_runs(opens_clause | is_fixed & (kind == Kind.KEYWORD))
    in_list = np.repeat(spelt(text[first], "values in"), last - first)
    is_value = np.roll(spelt(text, f"{_COMPARISONS} like then else"), 1) & ~opens | in_list
    is_value &= (initial == ord('"')) & ~np.roll(spelt(text, ".") & ~opens, -1)
    names = combine(text, tokens.file)
    kind[is_value & ~mark_among(np.sort(names[(kind == Kind.NAME) & ~is_value]), names)] = (
        Kind.STRING
    )
    statement, function = (np.cumsum(mask, dtype=np.int32) for mask in (opens_clause, opens))
    return replace(tokens, kind=kind, text=text, statement=statement, function=function)


def without_comparison_direction(tokens: Tokens) -> Tokens:
    """Return the tokens with `>`, `<=` and `>=` all spelt `<`.

    A comparison needs no direction, since its lighter side comes first.
    """
    is_order = spelt(tokens.text, "> <= >=") & (tokens.kind == Kind.SYMBOL)
    return replace(tokens, text=np.where(is_order, hash_of("<"), tokens.text))


class _Ordering:
    """Puts the lists, tests and comparisons of SQL queries into one order."""

    def __init__(self, tokens: Tokens) -> None:
        """Note each token's spelling, and its shape without names or literals."""
        self.words = _known_spellings(tokens)
        self.is_name: list[bool] = (tokens.kind == Kind.NAME).tolist()
        shapes = np.where(
            tokens.kind >= Kind.NAME, tokens.kind, without_comparison_direction(tokens).text
        )
        self._shapes: list[int] = shapes.tolist()
        self._noise, self._clauses = set(_NOISE.split()), set(_CLAUSES.split())
        self._comparisons = set(_COMPARISONS.split())

    def _sort_key(self, tokens: list[int]) -> list[int]:
        """Return a key by which to sort runs of tokens, which depends on no name or literal."""
        return [self._shapes[at] for at in tokens]

    def _order_item(self, units: list[_Unit]) -> list[int]:
        """Return a list item's tokens without noise, and with a comparison's two sides sorted."""
        sides: list[list[int]] = [[]]
        for word, tokens in units:
            if word in self._comparisons:
                sides += tokens, []
            elif word == "(" or word not in self._noise:
                sides[-1] += tokens
        if len(sides) == 3 and self._sort_key(sides[0]) > self._sort_key(sides[2]):
            sides.reverse()
        return [at for side in sides for at in side]

    def _order_list(self, units: list[_Unit], separators: list[str]) -> list[int]:
        """Return the tokens of a list with its items sorted; `separators` go from loose to tight.

        A test that names nothing, such as `1 = 1`, is dropped.
        """
        words = {word for word, _ in units}
        if not (separators := [separator for separator in separators if separator in words]):
            return self._order_item(units)
        items, joints, is_range = [list[_Unit]()], [], False
        for unit in units:
            if unit[0] == separators[0] and not (is_range and unit[0] == "and"):
                items.append([])
                joints.append(unit[1] if unit[0] != "," else [])
            else:
                items[-1].append(unit)
            is_range = unit[0] == "between" or (is_range and unit[0] != "and")
        ordered = sorted(
            (self._order_list(item, separators[1:]) for item in items), key=self._sort_key
        )
        if separators[0] != ",":
            ordered = [item for item in ordered if any(self.is_name[at] for at in item)]
        joined = zip([[], *joints], ordered, strict=False)
        return [at for joint, item in joined for at in joint + item]

    def _order_clauses(self, units: list[_Unit]) -> list[int]:
        """Return the tokens of a query, or of one pair of brackets, with each clause in order."""
        clauses: list[list[_Unit]] = [[("", [])]]
        for unit in units:
            if unit[0] in self._clauses:
                clauses.append([])
            clauses[-1].append(unit)
        order = []
        for (word, head), *rest in clauses:
            commas = [","] if word in _IN_ANY_ORDER.split() else []
            body = self._order_list(rest, [*commas, "or", "and"])
            if word != "where" or any(self.is_name[at] for at in body):
                order += head + body
        return order

    def order_query(self, start: int, end: int) -> list[int]:
        """Return the tokens that count in the query from `start` to `end`, in canonical order."""
        groups: list[list[_Unit]] = [[]]
        for at in range(start, end):
            word = self.words[at]
            if word == "(" and len(groups) < _DEEPEST:
                groups.append([])
            elif word == ")" and len(groups) > 1:
                inner = self._order_clauses(groups.pop())
                groups[-1].append(("(", inner))
            elif word not in ("(", ")"):
                groups[-1].append((word, [at]))
        return [at for group in groups for at in self._order_clauses(group)]


def canonical_order(tokens: Tokens) -> Ints:
    """Return the indices of the SQL tokens that count, with lists and tests in one order.

    Noise such as `as` is left out. So are queries that name nothing, that set an unused variable,
    or that touch no data, such as `use` and `show`.
    """
    ordering, order = _Ordering(tokens), []
    names = combine(tokens.text, tokens.file).tolist()
    uses, idle = Counter(names), _IDLE.split()
    for start, end in np.stack(find_runs(mark_changes(tokens.function)), axis=1).tolist():
        head = ordering.words[start]
        is_unused = head in ("set", "declare") and end > start + 1 and uses[names[start + 1]] == 1
        if head not in idle and not is_unused and any(ordering.is_name[start:end]):
            order += ordering.order_query(start, end)
    return np.array(order, np.int64)
