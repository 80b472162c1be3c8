"""One set of past work, wherever it came from, and what its stored fingerprints depend on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from detector.fingerprint import FINGERPRINT_VERSION
from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.crash_retry import missing_library
from detector.fingerprint.starter import Starter
from detector.intake import apply_selection
from detector.intake.selection import Selection
from detector.model.submissions import Assignment, SourceFile, Submission
from detector.parse.languages import packages


@dataclass(frozen=True)
class Term:
    """One labelled set of past or outside work."""

    label: str
    submissions: tuple[Submission, ...]  # their ids do not have the label yet
    starter_files: tuple[SourceFile, ...] = ()
    starter: Starter | None = None  # as learnt from those, if that is known
    known: Mapping[str, Fingerprinted] = field(default_factory=dict)  # by id; without the starter
    archive: Path | None = None  # whose cache is out of date
    salt: bytes = b""  # only in an export, whose files are empty and whose ids are hashed
    is_outside: bool = False  # no student's work: from the web, or from a language model

    def has_work(self) -> bool:
        """Return whether any of the term's submissions has a file."""
        return any(work.files for work in self.submissions)

    def works(self) -> list[Submission]:
        """Return the submissions as a scan shows them, with the term's label in their ids."""
        return [
            replace(
                work,
                id=f"{self.label}/{work.id}",
                team=work.team and f"{self.label}/{work.team}",
                term=self.label,
                student=work.student or work.id,
                is_outside=self.is_outside,
            )
            for work in self.submissions
        ]

    def selected(self, selection: Selection, like: Assignment) -> "Term":
        """Return the term with only the files that `selection` would read for a class `like` this.

        Works that lose files lose their known fingerprints. For an export, `selection` is ignored.
        """
        chosen = tuple(
            apply_selection(self.submissions, Selection() if self.salt else selection, like)
        )
        same = {new.id for old, new in zip(self.submissions, chosen, strict=True) if old is new}
        if len(same) == len(chosen):
            return self
        known = {id: found for id, found in self.known.items() if id in same}
        return replace(self, submissions=chosen, known=known, archive=None)


def reader_versions(languages: Iterable[str]) -> dict[str, str]:
    """Return the installed version of each package that the languages' tokens depend on."""
    from importlib.metadata import version  # 8 ms

    names = sorted({package for language in set(languages) for package in packages(language)})
    try:
        return {name: version(name) for name in names}
    except ImportError as error:
        raise missing_library(error) from error


def recipe(languages: Iterable[str]) -> dict[str, str]:
    """Return the versions, of our algorithm and of the readers, that fingerprints depend on."""
    return {"algorithm": str(FINGERPRINT_VERSION), **reader_versions(languages)}


def setting_of(starter: Starter, neutral: bool) -> str:
    """Return a key for what a work's fingerprints depend on in one scan: its starter and views."""
    return starter.digest + " neutral" * neutral
