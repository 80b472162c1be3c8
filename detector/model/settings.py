"""What the user asked for."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from detector.errors import DetectorError

Location = str | os.PathLike[str]
Locations = Location | Iterable[Location]
Sensitivity = Literal["low", "normal", "high"]
# A starter file whose name begins so is a passage that a reviewer declared given, not a handout.
GIVEN_PASSAGE = "given-passage-"


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of one scan. results.json stores them field for field."""

    paths: tuple[str, ...]  # absolute, as are the other paths
    starter: tuple[str, ...] = ()
    past: tuple[str, ...] = ()
    language: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    teams: str | None = None
    sensitivity: Sensitivity = "normal"
    all_pairs: bool = False
    outside: tuple[str, ...] = ()
    past_labels: tuple[str, ...] = ()  # if any: the only terms of the past work to compare with
    further: tuple[str, ...] = ()  # more downloads of the class in `paths`, such as late work

    def __post_init__(self) -> None:
        if self.sensitivity not in get_args(Sensitivity):
            raise DetectorError(f"sensitivity is low, normal or high, not {self.sensitivity!r}")


def to_strings(given: Locations) -> tuple[str, ...]:
    """Return one value or several as a tuple of strings. A string is one value, not its letters."""
    many = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(os.fspath(one) for one in many)


def make_absolute(path: Location) -> Path:
    """Return a path as an absolute, normal one. Unlike resolve(), this keeps the name of a link."""
    return Path(os.path.normpath(Path(path).absolute()))


def make_absolute_paths(paths: Locations) -> tuple[str, ...]:
    """Return one path or several as a tuple of absolute paths."""
    return tuple(str(make_absolute(path)) for path in to_strings(paths))
