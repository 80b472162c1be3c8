"""From a forest of nodes to written tokens, with the constructs as ranges of those tokens."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from detector.parse.characters import JoinedText
from detector.parse.languages import Grammar
from detector.parse.roles import Role
from detector.parse.tokens import Kind, Tokens, spelt
from detector.parse.trees import Forest
from detector.support.arrays import (
    Ints,
    Mask,
    count_overlaps,
    mark_changes,
    mark_covered,
    totals_before,
)

CONTROL = Role.BRANCH | Role.LOOP
_STATEMENTS = Role.STATEMENT | Role.DECLARATION | Role.FUNCTION | Role.BLOCK | Role.ELSE | Role.END
_KIND_BY_INITIAL = np.full(129, Kind.SYMBOL, np.uint8)
_KIND_BY_INITIAL[[code for code in range(129) if chr(code).isalpha() or code == 128]] = Kind.KEYWORD
_KIND_BY_INITIAL[ord("0") : ord("9") + 1] = Kind.NUMBER


@dataclass(frozen=True)
class Syntax:
    """The tokens of parsed files, with each node of their trees as a range of those tokens.

    Each file's tokens end with one whose role is END, so every other token has a next one.
    """

    grammar: Grammar
    tokens: Tokens
    comments: Tokens
    words: Tokens
    owner: Ints  # by token: its submission
    leaf: Ints  # by token: its own node
    holder: Ints  # by token: the node that it is a child of
    role: Ints  # by node, as are the rest
    parent: Ints
    first: Ints  # a node's tokens are first..last, without last
    last: Ints
    bodies: Ints  # the nodes that a branch or a loop runs
    known: dict[int, Ints] = field(default_factory=dict)  # what `nodes` has found

    def only(self, kept: Ints) -> "Syntax":
        """Return the syntax with only the tokens at `kept`, and the nodes' ranges renumbered."""
        is_kept = np.zeros(len(self.tokens), bool)
        is_kept[kept] = True
        before = totals_before(is_kept)
        return replace(
            self,
            tokens=self.tokens[kept],
            owner=self.owner[kept],
            leaf=self.leaf[kept],
            holder=self.holder[kept],
            first=before[self.first],
            last=before[self.last],
        )

    def nodes(self, roles: int) -> Ints:
        """Return the nodes that have any of the role bits."""
        if roles not in self.known:
            self.known[roles] = np.flatnonzero(self.role & roles != 0)
        return self.known[roles]

    def plays(self, nodes: Ints, roles: int) -> Mask:
        """Return whether each of the given nodes has any of the role bits."""
        mask: Mask = (self.role[nodes] & roles) != 0
        return mask

    def nesting(self, nodes: Ints) -> Ints:
        """Return by token how many of the given nodes hold it."""
        return count_overlaps(self.first[nodes], self.last[nodes], len(self.tokens))

    def are(self, roles: int) -> Mask:
        """Return by token whether its own node has any of the role bits."""
        mask: Mask = self._own_role & roles != 0
        return mask

    def held_by(self, roles: int) -> Mask:
        """Return by token whether its parent node has any of the role bits."""
        mask: Mask = self._holder_role & roles != 0
        return mask

    def operators(self, roles: int, spellings: str) -> Ints:
        """Return the indices of the tokens with one of the spellings and a parent in the roles.

        `spellings` are separated by spaces. The parent node needs only one of the bits in `roles`.
        """
        held = np.flatnonzero(self.held_by(roles))
        return held[spelt(self.tokens.text[held], spellings)]

    @cached_property
    def _own_role(self) -> Ints:
        """Return by token the role bits of its own node."""
        return self.role[self.leaf]

    @cached_property
    def _holder_role(self) -> Ints:
        """Return by token the role bits of its parent node."""
        return self.role[self.holder]

    @cached_property
    def is_ignored(self) -> Mask:
        """Return by token whether it lies in something that is ignored, such as an import."""
        return self.nesting(self.nodes(Role.IGNORED)) > 0

    @cached_property
    def is_name(self) -> Mask:
        """Return by token whether it is a name."""
        mask: Mask = self.tokens.kind == Kind.NAME
        return mask


def _leaves(forest: Forest, characters: JoinedText) -> tuple[Ints, Ints, Mask]:
    """Return the nodes that are tokens, those that are comments, and by node which are strings.

    A string that is a statement by itself is a comment. It also trims the white space from the
    ranges of comments and text in `forest`.
    """
    size = len(forest.role)
    strings = np.flatnonzero(forest.plays(Role.STRING))
    names_before = totals_before(forest.plays(Role.NAME))
    # A string with names in it is split, so that f"{total}" still uses `total`.
    whole = strings[names_before[forest.after[strings]] == names_before[strings]]
    is_string, is_comment = forest.plays(Role.FRAGMENT), forest.plays(Role.COMMENT)
    is_string[whole] = True
    # A string that is a statement by itself is documentation.
    holder = forest.parent[whole]
    alone = (forest.start[holder] == forest.start[whole]) & (
        forest.end[holder] == forest.end[whole]
    )
    is_comment[whole[alone & ((forest.role[holder] & Role.STATEMENT) != 0)]] = True
    atoms = np.flatnonzero(is_string | is_comment)
    loose = np.flatnonzero(is_comment | forest.plays(Role.TEXT))
    forest.start[loose], forest.end[loose] = characters.trimmed(
        forest.start[loose], forest.end[loose]
    )
    is_leaf = forest.after == np.arange(1, size + 1)
    is_leaf &= (characters.codes[forest.start] > ord(" ")) | forest.plays(Role.END)
    is_leaf[atoms] = True
    is_leaf &= ~mark_covered(atoms + 1, forest.after[atoms], size) & (forest.end > forest.start)
    return np.flatnonzero(is_leaf & ~is_comment), np.flatnonzero(is_leaf & is_comment), is_string


def _bodies(forest: Forest, grammar: Grammar) -> Ints:
    """Return the nodes that a branch or a loop runs.

    A body is a block or a single statement, so that needless braces change nothing.
    """
    is_control = forest.plays(CONTROL | Role.ELSE)
    if not grammar.nodes.openers:
        nodes = np.flatnonzero(forest.plays(Role.BLOCK | Role.STATEMENT))
        return nodes.compress(is_control[forest.parent[nodes]])
    openers = np.flatnonzero(forest.plays(Role.OPENER) | forest.plays(Role.ELSE) & ~is_control)
    opened = np.where(forest.plays(Role.ELSE), -1, len(forest.role))  # by parent: its first opener
    np.minimum.at(opened, forest.parent[openers], openers)
    is_body = (opened[forest.parent] < np.arange(len(opened))) & ~forest.plays(Role.ELSE)
    is_body |= forest.plays(Role.BLOCK) & is_control[forest.parent]
    return np.flatnonzero(is_body & ~forest.plays(Role.FIXED | Role.COMMENT))


def _token_kinds(
    forest: Forest, characters: JoinedText, leaves: Ints, is_string: Mask
) -> NDArray[np.uint8]:
    """Return the Kind of each leaf, from its role or else from its first character."""
    start, end = forest.start[leaves], forest.end[leaves]
    kind = _KIND_BY_INITIAL[np.minimum(characters.codes[start], 128)]
    is_digit = characters.codes[start + 1] - np.uint32(ord("0")) < 10
    kind[(kind == Kind.SYMBOL) & is_digit & (end > start + 1)] = Kind.NUMBER  # -1 and .5
    kind[forest.role[leaves] & Role.NAME != 0] = Kind.NAME
    kind[is_string[leaves]] = Kind.STRING
    return kind


def _function_numbers(forest: Forest, first: Ints, last: Ints, size: int) -> Ints:
    """Return for each of `size` tokens the number of its outermost function, or 0 outside any.

    `first` and `last` give each node's range of tokens.
    """
    functions = np.flatnonzero(forest.plays(Role.FUNCTION))
    outermost = functions[mark_changes(np.maximum.accumulate(last[functions]))]
    function = np.cumsum(np.bincount(first[outermost], minlength=size + 1)[:size], dtype=np.int32)
    function *= count_overlaps(first[outermost], last[outermost], size) > 0
    return function


def read_syntax(forest: Forest, characters: JoinedText, owners: Ints, grammar: Grammar) -> Syntax:
    """Return a forest's tokens and comments, with each node's range of tokens.

    `owners` gives the submission of each file.
    """
    titles, called = np.flatnonzero(forest.plays(Role.TITLE)), grammar.spellings.called
    is_called = characters.match(forest.start[titles], forest.end[titles], called)
    forest.role[titles[is_called]] |= Role.HOOK
    leaves, comments, is_string = _leaves(forest, characters)
    size = len(leaves)
    is_token = np.zeros(len(forest.role), bool)
    is_token[leaves] = True
    before = totals_before(is_token)
    first, last = before[:-1], before[forest.after]

    file, start, end = forest.file[leaves], forest.start[leaves], forest.end[leaves]
    role, holder = forest.role[leaves], forest.parent[leaves]
    kind = _token_kinds(forest, characters, leaves, is_string)
    text = characters.spellings(start, end, kind == Kind.STRING)
    bodies = _bodies(forest, grammar)
    is_statement = forest.plays(_STATEMENTS) | forest.plays(Role.BLOCK | Role.ROOT)[forest.parent]
    is_statement[bodies] = True
    statements = np.flatnonzero(is_statement)
    parts = spelt(text, ",") & forest.plays(Role.DECLARATION | Role.LOOP | Role.SEQUENCE)[holder]
    opens = np.append(False, (parts | spelt(text, ";")) & (kind == Kind.SYMBOL))
    opens[first[statements]] = opens[last[statements]] = True
    opens[:-1] |= (role & Role.ARROW != 0) & ~forest.plays(Role.ASSIGNMENT)[holder]

    typed_start, typed_end = characters.typed_ranges(file, start, end)
    tokens = Tokens(
        kind=kind,
        text=text,
        file=file.astype(np.int32),
        start=typed_start,
        end=typed_end,
        statement=np.cumsum(opens[:size], dtype=np.int32),
        function=_function_numbers(forest, first, last, size),
        depth=count_overlaps(first[bodies], last[bodies], size).astype(np.int32),
        reachable=np.ones(size, bool),
        moved=np.zeros(size, np.int32),
    )
    comments = comments[np.argsort(forest.start[comments], kind="stable")]
    wordy = np.append(comments, leaves[is_string[leaves]])
    return Syntax(
        grammar=grammar,
        tokens=tokens,
        comments=characters.comments(forest.start[comments], forest.end[comments]),
        words=characters.words(forest.start[wordy], forest.end[wordy]),
        owner=owners[file],
        leaf=leaves,
        holder=holder,
        role=forest.role,
        parent=forest.parent,
        first=first,
        last=last,
        bodies=bodies,
    )
