"""What a pass over the class reads, and the reasons that it gives for the rest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from detector.intake.selection import Patterns
from detector.model.submissions import TEXT

DOCUMENT = "a document, not code"
NOT_CODE = "not in a known language"
EXCLUDED = "matches --exclude"
NOT_INCLUDED = "does not match --include"


@dataclass(frozen=True)
class Rules:
    language: str | None
    include: Patterns
    exclude: Patterns
    wary: bool = False  # doubt even a tool's folder: the student may want something overlooked
    is_given: bool = False  # starter code, whose every document may turn up in someone's work
    # For a second look at a student who had nothing comparable.
    lenient: bool = False
    guess: str | None = None  # the language of code in a file whose name tells nothing
    adopted: Mapping[str, str] = field(default_factory=dict)  # languages of unknown extensions
    only: Collection[str] | None = None  # the paths to read, on a second walk for documents

    def deselects(self, spellings: Sequence[str]) -> str | None:
        if self.exclude.match(spellings):
            return EXCLUDED
        return NOT_INCLUDED if self.include.given and not self.include.match(spellings) else None


def spellings(path: str, roots: Sequence[int], id: str) -> list[str]:
    """So that "src/*.c" holds however the student wrapped the project, and "alice/" too."""
    return [*(path[root:] for root in reversed(roots)), f"{id}/{path}"]


def not_in(language: str) -> str:
    return "code, not a document" if language == TEXT else f"not {language}"
