"""How alike two statements are, given what is known of the two sides' names."""

from detector.evidence.statements import Statements

_LEAST_TERMS, _LEAST_CONTENT = 0.6, 0.7  # shares in common that make two statements alike
_PER_STEP = 0.02  # of likeness, so that the nearer of two equals wins
_SAME_BUILD = 1.0  # is added where the two have one shape or form
_ALL_NEW = 0.5  # the same shape, with only names that nothing is known of


class Names:
    """The names that stand opposite each other in linked statements."""

    def __init__(self, a: Statements, b: Statements) -> None:
        self._a, self._b = a, b
        self.latest: dict[int, int] = {}  # side b's, by side a's
        self._opposite: set[tuple[int, int]] = set()
        self._known_in_b: set[int] = set()

    def _opposite_in(self, s: int, t: int) -> tuple[list[int], list[int]]:
        a, b = self._a, self._b
        if a.shape[s] == b.shape[t]:
            return a.names(s, s + 1), b.names(t, t + 1)
        if a.form[s] and a.form[s] == b.form[t]:
            return a.form_names(s), b.form_names(t)
        return [], []

    def learn(self, s: int, t: int, length: int = 1) -> None:
        a, b = self._a, self._b
        if a.shape[s : s + length] == b.shape[t : t + length]:
            self._note(a.names(s, s + length), b.names(t, t + length))
            return
        # The same words need not have the same shape: after a missing `;`, a parser may take
        # `int` for a name. So one statement of a verbatim run can have more names than its twin.
        for offset in range(length):
            self._note(*self._opposite_in(s + offset, t + offset))

    def _note(self, ours: list[int], theirs: list[int]) -> None:
        pairs = list(zip(ours, theirs, strict=True))
        self.latest.update(pairs)
        self._opposite.update(pairs)
        self._known_in_b.update(theirs)

    def theirs(self, terms: frozenset[int]) -> frozenset[int]:
        return frozenset(map(self.latest.get, terms, terms))

    def agree(self, s: int, t: int) -> bool:
        """In two statements of one shape or form, no name has a partner that it lacks elsewhere."""
        for x, y in zip(*self._opposite_in(s, t), strict=True):
            is_known = x in self.latest or y in self._known_in_b
            if is_known and x != y and (x, y) not in self._opposite:
                return False
        return True


def most_alike(
    a: Statements, b: Statements, ours: list[int], theirs: list[int], names: Names
) -> tuple[int, int] | None:
    """One of each list, if any are alike. Both lists begin with the nearest."""
    best, most = None, 0.0
    candidates = [(t, b.shape[t], *b.bags(t)) for t in theirs]
    for distance, s in enumerate(ours):
        (terms, rest), shape = a.bags(s), a.shape[s]
        terms = names.theirs(terms)
        for steps, (t, their_shape, their_terms, their_rest) in enumerate(candidates, distance):
            if shape != their_shape and terms.isdisjoint(their_terms):
                continue
            shared = len(terms & their_terms)
            size = len(terms) + len(their_terms)
            in_terms = 2 * shared / size if size else 1
            size += len(rest) + len(their_rest)
            in_all = 2 * (shared + len(rest & their_rest)) / size if size else 1
            if shape == their_shape and names.agree(s, t):
                if in_all == 1 and not steps:
                    return s, t
                likeness = _SAME_BUILD + in_all if in_terms or not steps else _ALL_NEW
            elif shared and a.form[s] and a.form[s] == b.form[t]:
                likeness = _SAME_BUILD + in_terms / 2
            elif in_terms >= _LEAST_TERMS and in_all >= _LEAST_CONTENT:
                likeness = in_all
            elif in_terms == 1 and not (rest and their_rest):  # `int b` and the `b` of `int a, b`
                likeness = _ALL_NEW
            else:
                continue
            if likeness - _PER_STEP * steps > most:
                best, most = (s, t), likeness - _PER_STEP * steps
    return best
