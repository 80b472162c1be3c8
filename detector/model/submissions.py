"""What intake hands to the rest of the pipeline."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from msgspec import Struct

TEXT = "text"  # the language of prose

# The status of an entry whose work is under another id. It is listed, but no student is missing.
JOINED = "joined with the same student's other attempts"


@dataclass(frozen=True, slots=True)
class SourceFile:
    """One file that is compared, of code or of prose."""

    path: str  # within the submission, with forward slashes
    language: str  # a key of languages.LANGUAGES
    data: bytes = field(repr=False)  # as handed in; workers decode it

    @property
    def is_prose(self) -> bool:
        """Whether it is compared as written work, and not as code."""
        return self.language == TEXT

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Return how to pickle the file, which is several times as fast as a dataclass's way."""
        return SourceFile, (self.path, self.language, self.data)


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part of a document that is code."""

    start: int
    end: int
    language: str


@dataclass(frozen=True, slots=True)
class Document:
    """A file's text, with "\\n" line ends. Every position in the results counts its characters."""

    text: str
    cells: tuple[tuple[int, int], ...] = ()  # in a Jupyter notebook: (first character, cell number)
    stretches: tuple[Stretch, ...] | None = None  # in order; None if it is all in one language
    headings: tuple[tuple[int, str], ...] = ()  # of a notebook's Markdown: (first character, title)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A file, or a whole folder, that was not compared."""

    path: str
    reason: str
    may_be_work: bool = False  # it could hold the student's work, so someone should look at it


@dataclass(frozen=True, slots=True)
class Person:
    """Who someone is across assignments. What the platform does not give is empty."""

    name: str = ""
    number: str = ""
    email: str = ""
    login: str = ""


class Origin(StrEnum):
    """How a version is known, which says what its time is worth."""

    ATTEMPT = "attempt"  # a platform's record
    NAME = "name"  # joined by a guess from its name
    COMMIT = "commit"  # in a git repository, whose owner can set any time


class Version(Struct, frozen=True):  # a class has tens of thousands, which workers send back
    """The whole work at one time. A file that did not change is one object in every version."""

    label: str  # "attempt 1", "commit 3fa9c21", or the entry's name
    origin: Origin
    time: datetime | None  # with a time zone
    files: tuple[SourceFile, ...]  # sorted by path
    author: str = ""  # of a commit
    commit: str = ""  # a commit's full id
    is_given: bool = False  # the template's commit, or a bot's
    parents: tuple[str, ...] = ()  # the full ids of the commits that a commit follows


@dataclass(frozen=True, slots=True)
class Submission:
    """The work of one student or team for one assignment."""

    id: str
    files: tuple[SourceFile, ...]  # sorted by path; empty when nothing is comparable
    left_out: tuple[LeftOut, ...] = ()
    name: str = ""  # for display, where the platform gives one
    people: tuple[Person, ...] = ()
    handed_in: datetime | None = None
    team: str = ""  # submissions with the same team are permitted partners
    term: str = ""  # the label of past work; empty for current work
    student: str = ""  # of past work: its id as it was handed in
    is_outside: bool = False  # past work that is no student's: from the web, or a language model
    # Its other attempts and all its commits, the oldest first. No attempt here is the final one.
    versions: tuple[Version, ...] = ()
    # Source that seems to be a library's or a tool's, by path. `left_out` lists it, or its folder.
    set_aside: tuple[SourceFile, ...] = ()


@dataclass(frozen=True, slots=True)
class Assignment:
    """Everything that was handed in for one assignment."""

    name: str
    layout: str  # for the summary: "Canvas", "Moodle", "folder", ...
    submissions: tuple[Submission, ...]  # sorted by id
    left_out: tuple[LeftOut, ...] = ()  # entries that belong to no one
    notes: tuple[str, ...] = ()  # sentences for the summary
    starter_files: tuple[SourceFile, ...] = ()  # what the download itself marks as starter code
    listed_paths: tuple[str, ...] = ()  # absolute: the files that an info.csv given as a path lists
