"""What a student's work was before the last hand-in: earlier attempts, and commits."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from detector.model.submissions import SourceFile


class Origin(StrEnum):
    """How a version is known, which says what its time is worth."""

    ATTEMPT = "attempt"  # a platform's record
    NAME = "name"  # joined by a guess from its name
    COMMIT = "commit"  # in a git repository, whose owner can set any time


@dataclass(frozen=True, slots=True)
class Version:
    """The whole work at one time. A file that did not change is one object in every version."""

    label: str  # "attempt 1", "commit 3fa9c21", or the entry's name
    origin: Origin
    time: datetime | None  # with a time zone
    files: tuple["SourceFile", ...]  # sorted by path
    author: str = ""  # of a commit
    commit: str = ""  # a commit's full id
    is_given: bool = False  # the template's commit, or a bot's
    parents: tuple[str, ...] = ()  # the full ids of the commits that a commit follows
