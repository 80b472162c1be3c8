"""What a flag can rest on besides final work: another version, or files that were set aside."""

from datetime import datetime

from msgspec import Struct

from detector.model.judging import Answer
from detector.model.submissions import Origin

SET_ASIDE = "files set aside"  # the label of a student's files that seem a library's or a tool's


class DraftFile(Struct, frozen=True):
    """A file of a draft, without its text."""

    path: str
    language: str
    sha256: str


class ComparedDraft(Struct, frozen=True):
    """One of a student's other versions, or their set-aside files, compared as a work in itself."""

    number: int  # from 1, among this student's drafts
    label: str  # as its `Version` has it, or SET_ASIDE
    origin: Origin | None  # None for set-aside files
    time: datetime | None = None
    files: tuple[DraftFile, ...] = ()
    answers: tuple[Answer, ...] = ()


def name_drafts(*sides: tuple[str, ComparedDraft | None]) -> str:
    """Return the words for the drafts of some ids, as in "zed: attempt 1"; "" if none has one."""
    return "; ".join(f"{id}: {draft.label}" for id, draft in sides if draft)
