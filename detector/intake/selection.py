"""Which files are read: the user's --language, --include and --exclude, and a pass's rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from detector.errors import DetectorError
from detector.intake.names import list_names
from detector.model.submissions import TEXT

EMPTY = "empty"
DOCUMENT = "a document, not code"
NOT_CODE = "not in a known language"
EXCLUDED = "matches --exclude"
NOT_INCLUDED = "does not match --include"


@dataclass(frozen=True)
class Selection:
    """The values of --language, --include and --exclude."""

    language: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Patterns:
    """The gitignore patterns of one option."""

    def __init__(self, option: str, patterns: Sequence[str]) -> None:
        self.given = bool(patterns)
        self._option = option
        self._spec: Any = None
        self._unmatched: dict[str, Any] = {}  # each pattern alone, by what the user wrote
        # Shells on Windows complete paths with backslashes, and all of them offer "./".
        lines = [line.replace("\\", "/").removeprefix("./") for line in patterns]
        self._parts = {part.lstrip("*") for line in lines for part in line.split("/")}
        if lines:
            import pathspec  # 8 ms

            try:
                self._spec = pathspec.GitIgnoreSpec.from_lines(lines)
                for written, line in zip(patterns, lines, strict=True):
                    self._unmatched[written] = pathspec.GitIgnoreSpec.from_lines([line.lstrip("!")])
            except ValueError as error:
                raise DetectorError(f"{option}: {error}") from error

    def match(self, spellings: Sequence[str]) -> bool:
        """Return whether a file matches. The first spelling of its path that fits decides."""
        if self._spec is not None:
            for written, alone in list(self._unmatched.items()):
                if any(map(alone.match_file, spellings)):
                    del self._unmatched[written]
            for path in spellings:
                verdict: bool | None = self._spec.check_file(path).include
                if verdict is not None:
                    return verdict
        return False

    def describe_unmatched(self) -> list[str]:
        """Return a note that names the patterns which have matched no path so far, if any."""
        if not self._unmatched:
            return []
        patterns = list_names([f'"{pattern}"' for pattern in self._unmatched])
        return [
            f"No file that was looked at matches {self._option} {patterns}. Patterns are written"
            ' as in .gitignore, such as "tests/" or "*.h", with one option for each.'
        ]

    def spell_out(self, name: str) -> bool:
        """Return whether a pattern has this very name or extension: "build" in "build/*.py"."""
        return bool(name) and name in self._parts


@dataclass(frozen=True)
class Rules:
    """What one pass over a class reads."""

    language: str | None
    include: Patterns
    exclude: Patterns
    wary: bool = False  # doubt even a tool's folder: the student may want something overlooked
    is_given: bool = False  # starter code, whose every document may turn up in someone's work
    # For a second look at a student who had nothing comparable.
    lenient: bool = False
    guess: str | None = None  # the language of code in a file whose name tells nothing
    adopted: Mapping[str, str] = field(default_factory=dict)  # languages of unknown extensions
    edited: Collection[str] = ()  # the names of files that are work despite a library's banner
    only: Collection[str] | None = None  # the paths to read, on a second walk for documents
    shared: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # the language of .h and .m

    def asks_for(self, path: str) -> bool:
        """Return whether an --include pattern spells out the name of the file at this path."""
        return self.include.spell_out(path.rpartition("/")[2])

    def reason_to_deselect(self, spellings: Sequence[str]) -> str | None:
        """Return why --include or --exclude leaves out the path with these spellings, or None."""
        is_included = not self.include.given or self.include.match(spellings)
        if self.exclude.match(spellings):
            return EXCLUDED
        return None if is_included else NOT_INCLUDED


def path_spellings(path: str, roots: Sequence[int], id: str) -> list[str]:
    """Return the forms of a path that patterns are tried on: from each root, and after the id.

    So "src/*.c" holds however the student wrapped the project, and "alice/" holds too.
    """
    return [*(path[root:] for root in reversed(roots)), f"{id}/{path}"]


def wrong_language_reason(language: str) -> str:
    """Return the reason for leaving out a file that is not in the chosen language."""
    return "code, not a document" if language == TEXT else f"not {language}"
