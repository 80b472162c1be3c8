"""What the disguises of every language share: a copier's choices, and the shape of a dialect."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

WORDS = re.findall(
    r"\w+",
    """amount answer base block bound bucket buffer cell chunk column count current cursor data
    depth digit entry extra factor field first flag front group height holder index item key last
    left length letter level limit line lower marker middle number offset output part phrase piece
    place point position record reply result right row score second size slot source start state
    step store target temp text token total track upper value weight width word""",
)
VERBS = ("check", "compute", "find", "get", "handle", "keep", "process", "update", "use")
LOOK_ALIKES = dict(zip("aceiopsxyABCEHKMOPTX", "асеіорѕхуАВСЕНКМОРТХ", strict=True))
ZERO_WIDTH_SPACE = "\u200b"
# A word in a string, but not the tail of an escape or a format such as \n or %ld.
PLAIN_WORD = re.compile(r"(?<![^\s\"'])[A-Za-z]{2,}")


def count_lines(text: str) -> int:
    """Lines that are not blank."""
    return sum(1 for line in text.splitlines() if line.strip())


class Copier:
    """The random choices behind one copy. New names never collide with the program's."""

    def __init__(self, rng: Random, suffix: str, text: str, padding: int = 0) -> None:
        self.rng = rng
        self.suffix = suffix
        self.padding = padding  # lines that each padding disguise adds
        self._taken = set(re.findall(r"\w+", text))
        self._camel_case = rng.random() < 0.5
        self._literals: dict[str, str] = {}

    def bothers(self) -> bool:
        """Whether to rewrite one more place. Missing a few makes a ring's copies differ."""
        return self.rng.random() < 0.85

    def name(self, like: str = "name") -> str:
        """A new name, capitalised as `like` is."""
        while True:
            first, second = self.rng.sample(WORDS, 2)
            if like.isupper():
                name = f"{first}_{second}".upper()
            elif like[0].isupper():
                name = first.title() + second.title()
            elif self.rng.random() < 0.3:
                name = first + self.rng.choice(("", "", "1", "2"))
            else:
                name = first + second.title() if self._camel_case else f"{first}_{second}"
            if name not in self._taken and name not in ("record", "index"):
                self._taken.add(name)
                return name

    def remark(self) -> str:
        return "{} the {} {}".format(self.rng.choice(VERBS), *self.rng.sample(WORDS, 2))

    def reword(self, text: str) -> str:
        """Replace every word of a string, each the same way throughout the program."""
        return PLAIN_WORD.sub(
            lambda word: self._literals.setdefault(word[0], self.rng.choice(WORDS)), text
        )

    def renumber(self, number: int) -> int:
        """Change a size or limit. No copier can change 0, 1 or 2 and get away with it."""
        if number <= 2:
            return number
        return int(self._literals.setdefault(str(number), str(number + self.rng.randint(1, 9))))

    def look_alike(self, name: str) -> str:
        """The same name to the eye, with some Cyrillic letters."""
        return "".join(LOOK_ALIKES.get(c, c) if self.rng.random() < 0.6 else c for c in name)

    def obscure(self, text: str) -> str:
        """The same prose to the eye, with look-alike and invisible characters."""
        return PLAIN_WORD.sub(lambda word: self.look_alike(word[0]) + ZERO_WIDTH_SPACE, text)


@dataclass(frozen=True)
class Function:
    """A function cut out of a program."""

    name: str
    text: str
    parameters: int


Rewrite = Callable[[str, Copier], str]


@dataclass(frozen=True)
class Dialect:
    """Everything that the generator knows about one language."""

    main_file: str
    skeleton: str  # an empty program, on which a patchwork is built
    parses: Callable[[str], bool]
    prepare: Callable[[str], str]  # what every copy goes through, whatever its disguise
    rewrites: Mapping[str, Rewrite]
    split: Callable[[str, Copier], tuple[str, dict[str, str]]]  # the main file, and the new ones
    functions: Callable[[str], list[Function]]
    graft: Callable[[str, Sequence[Function], Copier], str]  # adds the functions, and calls them
