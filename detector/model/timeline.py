"""When the records of two works first have what they share. That does not show who wrote it."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from detector.model.submissions import Origin

MOST_OF_THE_WORK = 0.8  # of the shared work; a version with so much has it, whatever was mended


class Growth(StrEnum):
    """How the shared work came into a record."""

    GRADUAL = "gradual"  # earlier versions have a good part of it
    SUDDEN = "sudden"  # earlier versions have little or none of it
    FROM_THE_START = "from the start"  # the oldest version has it
    NO_HISTORY = "no history"  # the record has only one state of the work


class Arrival(Struct, frozen=True):
    """The oldest version in one submission's record that has most of the shared work."""

    id: str
    growth: Growth
    place: int  # an index into `percents`
    percents: tuple[int, ...]  # how much of the shared work each version has, the oldest first
    origin: Origin
    time: datetime | None = None  # a commit's is in UTC; any other is as written, with no zone
    label: str = ""
    author: str = ""  # of a commit


class Timeline(Struct, frozen=True):
    """How the work that one link of a case shares came into each side's record."""

    link: tuple[str, str]
    arrivals: tuple[Arrival, ...]  # past work has none, nor has a history that could not be read
    first: str = ""  # the id of the side whose record has the work earlier, if the records show it


class SharedHistory(Struct, frozen=True):
    """Commits of a student's own that the repositories of two members of a case both have."""

    holders: tuple[str, ...]  # the two ids
    commits: int
    label: str = ""  # of the latest
    author: str = ""
