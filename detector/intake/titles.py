"""What the name of a folder or a file suggests that it holds. Names have no extension here."""

import re

from detector.intake.names import fold

_LONGEST = 100  # a name in a zip can be long enough to stall a pattern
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


def names_a_task(name: str) -> bool:
    return _ASSIGNMENT.fullmatch(fold(name[:_LONGEST])) is not None


def task_in(name: str) -> str | None:
    """The "hw2" of "cs101-hw2-ledger"."""
    found = _WITH_A_TITLE.match(fold(name[:_LONGEST]))
    return found[1] if found else None


def names_a_section(name: str) -> bool:
    return _SECTION.fullmatch(fold(name[:_LONGEST])) is not None


def names_a_person(name: str) -> bool:
    return _PERSON.fullmatch(name[:_LONGEST]) is not None


def names_a_programs_part(name: str) -> bool:
    return _OF_A_PROJECT.fullmatch(name.lower()) is not None
