"""Whether two spellings are one name, and what a folder's or file's name suggests it holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from detector.parse.languages import naming
from detector.parse.languages.naming import PACKED
from detector.parse.text.notebooks import JUPYTER
from detector.support.wording import series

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


_LONGEST_NAME = 100  # a name in a zip can be long enough to stall a pattern
_NUMBERED = r"[\W_]*(?:\d{1,3}[a-z]?|[a-z](?<![a-z]{2}))"
_TASK = (
    r"(?:lab|hw|homework|assign(?:ment)?|assn|asg|week|sheet|pset|ps|pa|mp|tp|blatt|quiz|exam"
    r"|ex(?:ercise)?|task|prob(?:lem)?|q(?:uestion)?|part|aufgabe|übung|ejercicio|pr[aá]ctica"
    rf"|作业|实验){_NUMBERED}"
)
_ASSIGNMENT = re.compile(_TASK)
_WITH_A_TITLE = re.compile(rf"(?:[a-z]+\d+[\W_]+)??({_TASK})(?![^\W_])")
_SEASON = r"(?:(?:spring|summer|autumn|fall|winter)[\W_]*)?"
_SECTION = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|satur)(?:day)?(?:[\W_]*(?:\d{1,4}|[ap]m)){0,3}"
    rf"|(?:sec(?:tion)?|class|cohort|campus|tutorial|recitation){_NUMBERED}|.{{1,9}}班"
    r"|morning|afternoon|evening|online|late(?:[\W_].*)?|e-?mail(?:ed)?|resubmi[a-z]+"
    rf"|{_SEASON}20\d\d(?:[\W_]+\d{{2,4}})?[\W_]*{_SEASON}"
)
_PERSON = re.compile(
    r".+@.+|\D*\d{6,12}\D*|[A-Z][^\W\d_A-Z]+,? [A-Z][^\W\d_]+.*"  # or a given and a family name
    r"|(?i:s|stud?|student|user|team|group|submission)[\W_]*\d[\d_]*"
)
_OF_A_PROJECT = re.compile(
    r"src|main|index|app|__init__|manage|setup|tests?|lib|include|utils?|helpers?|models?|views?"
    r"|static|public|templates|components|client|server|docs?|data|com|org"
)


_MOST_NAMED = 10


def normalize_name(text: str) -> str:
    """Return text without what a spreadsheet changes: case, accents' form, a number's zeros."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"'?0*(\d+)(?:\.0+)?", text)
    return number[1] if number else text


def name_spellings(name: str) -> set[str]:
    """Return a name's words joined in each order, so that "Ann Lee" and "Lee, Ann" share one."""
    # Letters, digits and the marks that vowels are written with in Hindi or Thai.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in normalize_name(name[:200]))
    words = "".join(kept).split()
    turns = [0] if _DIGITS.search(name) else range(len(words))
    return {"".join(words[cut:] + words[:cut]) for cut in turns}


def without_extension(id: str) -> str:
    """Return an id without the extension of a source file, document or archive.

    Any other ending stays, or the folders j.smith and j.doe would be one person.
    """
    if naming.possible_languages(id) or id.lower().endswith(JUPYTER):
        return id.rpartition(".")[0] or id
    return PACKED.sub("", id)


def is_login(word: str) -> bool:
    """Return whether the word may be a login. "Li Wei" and "李伟" are only names."""
    return bool(_DIGITS.search(word)) or (word.isascii() and not re.search("[ ,]", word))


def is_placeholder(word: str) -> bool:
    """Return whether the word stands in for a person, as "Group 1", "s07" and "main" do."""
    return _PLACEHOLDER.fullmatch(normalize_name(word)) is not None


def find_impersonal_ids(words: Collection[str]) -> set[str]:
    """Return those of a class's normalized ids that are placeholders, or in a series.

    A series, such as lab1-07, lab1-08 and lab1-09, is at least a quarter of the class, which the
    logins wang1, wang2 and wang3 are not.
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


def is_task_name(name: str) -> bool:
    """Return whether the name, without its extension, is one such as "hw2" or "Lab 3"."""
    return _ASSIGNMENT.fullmatch(normalize_name(name[:_LONGEST_NAME])) is not None


def find_task_name(name: str) -> str | None:
    """Return the "hw2" of "cs101-hw2-ledger", or None if the name has no such part."""
    found = _WITH_A_TITLE.match(normalize_name(name[:_LONGEST_NAME]))
    return found[1] if found else None


def is_section_name(name: str) -> bool:
    """Return whether the name is one such as "monday", "section-2", "late" or "Fall 2026"."""
    return _SECTION.fullmatch(normalize_name(name[:_LONGEST_NAME])) is not None


def is_person_name(name: str) -> bool:
    """Return whether the name looks like a person's: "Ann Lee", "s01", an e-mail or a number."""
    return _PERSON.fullmatch(name[:_LONGEST_NAME]) is not None


def is_project_part_name(name: str) -> bool:
    """Return whether the name is one that a project's parts have, such as "src" or "main"."""
    return _OF_A_PROJECT.fullmatch(name.lower()) is not None


def list_names(names: Sequence[str]) -> str:
    """Return the first ten names as a phrase for the summary, with how many more there are."""
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return series([*names[:_MOST_NAMED], *more])
