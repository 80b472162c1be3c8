"""When two spellings are one name, number or id."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from detector.parse.languages import naming
from detector.parse.languages.naming import PACKED
from detector.parse.text.notebooks import JUPYTER

# What people call a place in a list, or a file, in place of a person: "Group 1", "team_b", "main".
_ROLE = (
    r"(?:student|stud?|user|pupil|participant|candidate|anon(?:ymous)?|person|author|id|no|nr"
    r"|team|group|grp|pair|gruppe|groupe|grupp?o|groep|[eé]quipe|equipo|alumno|aluno|[ée]tudiant"
    r"|submission|sub|handin|entry|solution|answer|sample|essay|report|main|code|program|file"
    r"|archive|untitled|upload|download|src|第|学生|小组|小組|组)"
)
_PLACEHOLDER = re.compile(
    rf"{_ROLE}(?:[\W_]*\d{{1,4}}[a-z组組]?|[\W_]+[a-z])?|[a-z]?[\W_]*0*\d{{1,4}}"
)
_DIGITS = re.compile(r"\d+")
_SMALLEST_PERSONAL_NUMBER = 10_000  # no class is counted this high, and student numbers are higher
_FEWEST_IN_SERIES = 3


def fold(text: str) -> str:
    """Without what a spreadsheet changes: case, the form of accents, a number's zeros."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"'?0*(\d+)(?:\.0+)?", text)
    return number[1] if number else text


def name_spellings(name: str) -> set[str]:
    """So that "Given Family", "Family, Given" and Canvas's "familygiven" have one in common."""
    # Letters, digits and the marks that vowels are written with in Hindi or Thai.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(name[:200]))
    words = "".join(kept).split()
    turns = [0] if _DIGITS.search(name) else range(len(words))
    return {"".join(words[cut:] + words[:cut]) for cut in turns}


def without_extension(id: str) -> str:
    """Only a known one, or the folders j.smith and j.doe would be one person."""
    if naming.candidates(id) or id.lower().endswith(JUPYTER):
        return id.rpartition(".")[0] or id
    return PACKED.sub("", id)


def is_login(word: str) -> bool:
    """Whether it may have been issued to one person. "Li Wei" and "李伟" are only names."""
    return bool(_DIGITS.search(word)) or (word.isascii() and not re.search("[ ,]", word))


def is_placeholder(word: str) -> bool:
    return _PLACEHOLDER.fullmatch(fold(word)) is not None


def names_no_one(words: Collection[str]) -> set[str]:
    """Of one class's folded ids: placeholders, and series such as lab1-07, lab1-08, lab1-09.

    A series is at least a quarter of the class, which the logins wang1, wang2 and wang3 are not.
    """
    series = {
        word: _DIGITS.sub("#", word)
        for word in words
        if (numbers := _DIGITS.findall(word[:200]))
        and max(map(int, numbers)) < _SMALLEST_PERSONAL_NUMBER
    }
    sizes, fewest = Counter(series.values()), max(_FEWEST_IN_SERIES, len(words) / 4)
    counted = {word for word, pattern in series.items() if sizes[pattern] >= fewest}
    return counted | set(filter(is_placeholder, words))
