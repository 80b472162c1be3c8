"""The one record of a scan, from which every output is made.

A field that is added to `Results`, `Entry` or `Pair` is stored in results.json with no more ado.
Give it a default, so that older files still open. An anonymized report lacks the field until
review/blind_fields.py lists it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from detector.model.cases import Case
from detector.model.decisions import Changes, StudentOutcome
from detector.model.evidence import CommonCode, Listing
from detector.model.judging import Answer, Notice, Part, Standard
from detector.model.pairs import Pair, Pairs
from detector.model.settings import Settings
from detector.model.signatures import HeaderLine
from detector.model.submissions import JOINED, LeftOut, SourceFile, Submission

__all__ = ["Entry", "Notice", "Pair", "Results", "Standard", "Status"]


class Status(StrEnum):
    """Whether a submission was compared, and if not, why. `describe_status` puts it in words."""

    COMPARED = "compared"
    JOINED = "joined"  # its work was compared under the id of the same student's other attempt
    UNREADABLE = "unreadable"  # the hand-in as a whole
    FILE_LEFT_OUT = "file left out"  # and that file may hold the work
    ONLY_STARTER = "only starter code"
    NO_CODE = "no code in its files"
    NOTHING_COMPARABLE = "nothing comparable"
    EMPTY = "empty"


def diagnose_uncompared(work: Submission, *, has_tokens: bool) -> Status:
    """Return why a submission has nothing to compare. `has_tokens` counts starter code too."""
    if lost := [file for file in work.left_out if file.may_be_work]:
        if lost[0].path != work.id:
            return Status.FILE_LEFT_OUT
        return Status.JOINED if lost[0].reason == JOINED else Status.UNREADABLE
    if has_tokens:
        return Status.ONLY_STARTER
    if work.files:
        return Status.NO_CODE
    return Status.NOTHING_COMPARABLE if work.left_out else Status.EMPTY


def describe_status(status: Status, work: Submission) -> str:
    """Return a submission's status as users read it, with the left-out file that caused it."""
    lost = [file for file in work.left_out if file.may_be_work]
    if status is Status.JOINED:
        return JOINED
    if status is Status.UNREADABLE and lost:
        return lost[0].reason
    if status is Status.FILE_LEFT_OUT and lost:
        return f"{lost[0].path}: {lost[0].reason}"
    if status is Status.NOTHING_COMPARABLE and work.left_out:
        return f"nothing comparable: {work.left_out[0].reason}"
    return status.value


@dataclass(frozen=True, slots=True)
class Entry:
    """What became of one submission. Files that could not be read have moved to its `left_out`."""

    submission: Submission
    status: Status
    tokens: int = 0  # without starter code
    group: int | None = None  # the number of the first case in which it is flagged
    nearest: tuple[tuple[str, float], ...] = ()  # its best few matches: id and score, best first
    answers: tuple[Answer, ...] = ()  # in order of file and position; empty if there is one part
    hashes: tuple[str, ...] = ()  # the SHA-256 of each of its files
    starter_spans: tuple[tuple[int, ...], ...] = ()  # by file: start, end, ...; if it is on a page
    header: tuple[HeaderLine, ...] = ()  # a few lines, which may say whose work it is

    @property
    def is_compared(self) -> bool:
        """Whether it had anything to compare, and so took part in the scan."""
        return self.status is Status.COMPARED

    @property
    def status_text(self) -> str:
        """The status as users read it: "compared", or why not."""
        return describe_status(self.status, self.submission)

    @property
    def closest(self) -> str | None:
        """The id of its best match, if it has any."""
        return self.nearest[0][0] if self.nearest else None

    @property
    def closest_score(self) -> float:
        """The score of its best match, or 0."""
        return self.nearest[0][1] if self.nearest else 0.0


@dataclass(frozen=True, kw_only=True)
class Results:
    """Everything that a scan found, in the order in which results.json has it.

    That file holds no code. In results that are read from it, each file's `data` is empty and
    there are no `listings`.
    """

    name: str
    layout: str
    pseudonyms: str = ""  # the id of the key, if the results are anonymized
    settings: Settings
    standard: Standard
    notices: tuple[Notice, ...]  # most urgent first
    common_code: tuple[CommonCode, ...]
    entries: Mapping[str, Entry]  # by id, sorted; past work too, which has a `term`
    left_out: tuple[LeftOut, ...]  # entries of the input that belong to no one
    cases: tuple[Case, ...]
    pairs: Pairs
    parts: tuple[Part, ...] = ()  # empty where the assignment is one part
    outcomes: tuple[StudentOutcome, ...] = ()  # of the marks, if any were given
    changes: Changes | None = None  # None unless it replaces a scan of the same assignment
    # These three are not stored. Listings are by id and file, for the pairs with evidence.
    listings: Mapping[str, tuple[Listing, ...]] = field(default_factory=dict)
    # By id and `ComparedDraft.number`, and then by file, for the drafts of those pairs.
    draft_listings: Mapping[tuple[str, int], tuple[Listing, ...]] = field(default_factory=dict)
    folder: Path = Path()  # that results.json was read from

    def select_versions(self, pair: Pair) -> "Results":
        """Return the results in which a pair's two works have the files that its evidence is of.

        Use it wherever a pair's spans are looked up: they lie in its drafts, if it has any.
        """
        if not pair.versions:
            return self
        entries, listings = {}, {}
        for id, draft in pair.drafts.items():
            files = tuple(SourceFile(file.path, file.language, b"") for file in draft.files)
            entries[id] = replace(
                self.entries[id],
                submission=replace(self.entries[id].submission, files=files),
                answers=draft.answers,
                hashes=tuple(file.sha256 for file in draft.files),
                starter_spans=(),
            )
            listings[id] = self.draft_listings.get((id, draft.number), ())
        return replace(
            self, entries={**self.entries, **entries}, listings={**self.listings, **listings}
        )
