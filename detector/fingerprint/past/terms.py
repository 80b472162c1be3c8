"""One set of past work, wherever it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.starter import Starter
from detector.intake import reselect
from detector.intake.selection import Selection
from detector.model.submissions import Assignment, SourceFile, Submission


@dataclass(frozen=True)
class Term:
    label: str
    submissions: tuple[Submission, ...]  # their ids do not have the label yet
    starter_files: tuple[SourceFile, ...] = ()
    starter: Starter | None = None  # as learnt from those, if that is known
    known: Mapping[str, Fingerprinted] = field(default_factory=dict)  # by id; without the starter
    archive: Path | None = None  # whose cache is out of date
    salt: bytes = b""  # only in an export, whose files are empty and whose ids are hashed
    is_outside: bool = False  # no student's work: from the web, or from a language model

    def has_work(self) -> bool:
        return any(work.files for work in self.submissions)

    def works(self) -> list[Submission]:
        """The submissions as a scan shows them."""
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
        """Only the files that would be read from the term's folder."""
        chosen = tuple(reselect(self.submissions, Selection() if self.salt else selection, like))
        same = {new.id for old, new in zip(self.submissions, chosen, strict=True) if old is new}
        if len(same) == len(chosen):
            return self
        known = {id: found for id, found in self.known.items() if id in same}
        return replace(self, submissions=chosen, known=known, archive=None)
