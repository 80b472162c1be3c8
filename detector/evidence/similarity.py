"""How alike two statements are, given what is known of the two sides' names.

Here and in the linker, `s` is a statement of side a and `t` one of side b.
"""

from detector.evidence.statements import Statements

_LEAST_TERMS, _LEAST_CONTENT = 0.6, 0.7  # shares in common that make two statements alike
_PER_STEP = 0.02  # of similarity, so that the nearer of two equals wins
_SAME_BUILD = 1.0  # is added where the two have one shape or form
_WEAK = 0.5  # the similarity of a match that any better one should beat


class NameMap:
    """The names that stand opposite each other in linked statements."""

    def __init__(self, a: Statements, b: Statements) -> None:
        self._a, self._b = a, b
        self.latest: dict[int, int] = {}  # side b's, by side a's
        self._opposite: set[tuple[int, int]] = set()
        self._known_in_b: set[int] = set()

    def _opposite_names(self, s: int, t: int) -> tuple[list[int], list[int]]:
        """Return two statements' names, in step; or none, unless they have one shape or form."""
        a, b = self._a, self._b
        if a.shape[s] == b.shape[t]:
            return a.names(s, s + 1), b.names(t, t + 1)
        if a.form[s] and a.form[s] == b.form[t]:
            return a.form_names(s), b.form_names(t)
        return [], []

    def learn(self, s: int, t: int, length: int = 1) -> None:
        """Record which names stand opposite each other in `length` statements from s and t on."""
        a, b = self._a, self._b
        if a.shape[s : s + length] == b.shape[t : t + length]:
            self._record(a.names(s, s + length), b.names(t, t + length))
            return
        # The same words need not have the same shape: after a missing `;`, a parser may take
        # `int` for a name. So one statement of a verbatim run can have more names than its twin.
        for offset in range(length):
            ours, theirs = self._opposite_names(s + offset, t + offset)
            self._record(ours, theirs)

    def _record(self, ours: list[int], theirs: list[int]) -> None:
        """Record that each name in `ours` stands opposite the one at the same index in `theirs`."""
        pairs = list(zip(ours, theirs, strict=True))
        self.latest.update(pairs)
        self._opposite.update(pairs)
        self._known_in_b.update(theirs)

    def translate(self, terms: frozenset[int]) -> frozenset[int]:
        """Return terms of side a, with each name replaced by what side b is known to call it."""
        return frozenset(map(self.latest.get, terms, terms))

    def is_consistent(self, s: int, t: int) -> bool:
        """Return whether linking two statements would give no known name a new partner.

        A name may always stand opposite itself. Statements that share neither shape nor form pass.
        """
        for x, y in zip(*self._opposite_names(s, t), strict=True):
            is_known = x in self.latest or y in self._known_in_b
            if is_known and x != y and (x, y) not in self._opposite:
                return False
        return True


def find_most_similar(
    a: Statements, b: Statements, ours: list[int], theirs: list[int], names: NameMap
) -> tuple[int, int] | None:
    """Return the statement of each list that are most alike, or None if no two are alike.

    Both lists begin with the nearest to a link, and nearer statements are preferred.
    """
    best, most = None, 0.0
    candidates = [(t, b.terms_and_operators(t)) for t in theirs]
    for distance, s in enumerate(ours):
        terms, operators = a.terms_and_operators(s)
        terms = names.translate(terms)
        for steps, (t, (their_terms, their_operators)) in enumerate(candidates, distance):
            is_same_shape = a.shape[s] == b.shape[t]
            if not is_same_shape and terms.isdisjoint(their_terms):
                continue
            shared = len(terms & their_terms)
            size = len(terms) + len(their_terms)
            of_terms = 2 * shared / size if size else 1
            size += len(operators) + len(their_operators)
            of_content = 2 * (shared + len(operators & their_operators)) / size if size else 1
            if is_same_shape and names.is_consistent(s, t):
                if of_content == 1 and not steps:
                    return s, t
                similarity = _SAME_BUILD + of_content if of_terms or not steps else _WEAK
            elif shared and a.form[s] and a.form[s] == b.form[t]:
                similarity = _SAME_BUILD + of_terms / 2
            elif of_terms >= _LEAST_TERMS and of_content >= _LEAST_CONTENT:
                similarity = of_content
            elif of_terms == 1 and not (operators and their_operators):
                similarity = _WEAK  # `int b`, and the `b` of `int a, b`
            else:
                continue
            if similarity - _PER_STEP * steps > most:
                best, most = (s, t), similarity - _PER_STEP * steps
    return best
