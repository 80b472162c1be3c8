"""What a row of the table of languages can say."""

from dataclasses import dataclass
from typing import Literal

OWN = "detector"  # in place of a wheel: R has none, and `parse.r_parser` parses it

Dialects = tuple[tuple[str, str], ...]  # patterns that mislead a reader, and their stand-ins
NO_TRAILING_SPACES: Dialects = ((r"[ \t](?<![ \t]{2})[ \t]*+(?=\n)", ""),)


@dataclass(frozen=True)
class Nodes:
    """The kinds of node that play each part in the canonical form, separated by spaces.

    A keyword or symbol stands in quotes. `a|b>c|d` is a `c` or `d` whose parent is an `a` or `b`.
    """

    names: str = ""  # besides every kind that ends in "identifier"
    shared: str = ""  # names that are never local, as Ruby's @total
    strings: str = ""
    texts: str = ""  # strings in which spaces are layout
    ignored: str = ""  # says nothing about authorship
    wrappers: str = ""  # their children count as their parent's
    functions: str = ""
    titles: str = ""  # the first of these in a function is its name
    lambdas: str = ""  # these make a function of their parent, which names them
    arrows: str = ""  # `=>`, which stands for `return` unless a block follows
    hooks: str = ""  # signs that code outside the work may use what their parent defines
    blocks: str = ""
    declarations: str = ""  # only the assignments in them count; without any, assigning declares
    assignments: str = ""
    increments: str = ""
    operations: str = ""
    prefixes: str = ""  # -1, *p and &x
    brackets: str = ""
    calls: str = ""
    branches: str = ""
    alternatives: str = ""  # `else` and its kind
    loops: str = ""
    openers: str = ""  # where a body is no block or statement, it is what follows one of these


@dataclass(frozen=True)
class Spellings:
    """What the canonical form makes of a language's words, which are separated by spaces."""

    synonyms: str = ""  # pairs: a token, and how C spells it
    literals: str = "true false null"
    idioms: tuple[tuple[str, str], ...] = ()  # runs of tokens, and the one or none that each is
    # Runs that mean `<` after a loop's counter. # is a number, and _ any value, which stays.
    ranges: tuple[str, ...] = ()
    entries: str = "main"
    called: str = ""  # by the platform; a * ends a prefix
    reflection: str = ""  # with these, a program can use a name without writing it


@dataclass(frozen=True)
class Grammar:
    """A parser, and what its trees mean."""

    module: str  # a tree-sitter wheel, or OWN
    nodes: Nodes
    spellings: Spellings
    entry: str = "language"
    dialects: Dialects = ()
    macros: bool = False  # has #define
    returns_last: bool = False  # a function's last statement is its value, even an assignment
    is_lazy: bool = False  # a definition may follow its use


@dataclass(frozen=True)
class Scanner:
    """Patterns, of which the first that fits makes the next token. Letter case plays no part."""

    outline: Literal["lines", "instructions", "queries", "rules", "tags"]  # see `parse.structure`
    # With each: a Kind's name, "skip", or a further scanner.
    patterns: tuple[tuple["str | Scanner", str], ...]
    synonyms: str = ""  # pairs: a token, and its usual spelling


@dataclass(frozen=True)
class Lexer:
    """A Pygments lexer."""

    alias: str
    ends: str = ""  # outside all brackets, these end a definition, whose place is then free
    names: str = ""  # a token type that is a keyword elsewhere, but here is chosen by the author
    dialects: Dialects = NO_TRAILING_SPACES  # before which some lexers see a keyword
    synonyms: str = ""  # pairs: a token, and its usual spelling


@dataclass(frozen=True)
class Language:
    """One row of the table of languages."""

    name: str
    extensions: str  # lower case, separated by spaces; languages may share one
    reader: Grammar | Scanner | Lexer | None  # None for prose
    ignores_case: bool = False
    # How its files hold other languages, and the language of their code. See `text.stretches`.
    holds: tuple[Literal["scripts", "tags", "actions", "page"], str] | None = None
