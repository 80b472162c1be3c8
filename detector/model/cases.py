"""Cases: who shares one solution, and the facts that bear on it. They are what a reviewer reads."""

from enum import StrEnum

from msgspec import Struct

from detector.model.decisions import Decision
from detector.model.signatures import Signature
from detector.model.timeline import SharedHistory, Timeline

LARGEST_SMALL_CASE = 12  # members; a larger case is a leak, and is not read pair by pair


class CaseKind(StrEnum):
    """In the order in which cases are listed."""

    STRONG = "strong"  # one of its links is a strong flag
    QUESTION = "question"  # several share it beside work of their own; no one is flagged for it
    MODERATE = "moderate"


class Fact(StrEnum):
    """What a case can have besides similar work."""

    SIGNATURE = "signature"  # one of its `signatures` is signed
    IDENTICAL = "identical"  # a file that few others have
    RECURS = "recurs"  # the same students, in several assignments of a term
    DRAFT = "draft"  # a link rests on an earlier version
    PAST = "past"
    OUTSIDE = "outside"


class IdenticalFile(Struct, frozen=True):
    """A file that members of a case have byte for byte, apart from line ends."""

    holders: tuple[tuple[str, int], ...]  # each member's id, and an index into its files
    others: int  # how many submissions outside the case have it too


class SharedText(Struct, frozen=True):
    """What a question asks about, as it stands in the case's first member."""

    files: tuple[str, ...]  # the paths where it stands
    text: str  # cut short if it is very long
    lines: int  # of all of it, without blank ones
    sketch: tuple[int, ...]  # checksums of its lines with names left out, to know it in a rescan


class Case(Struct, frozen=True):
    """One shared solution of one part, or of several parts that the same submissions share."""

    number: int  # from 1, in the order in which to read them
    kind: CaseKind
    members: tuple[str, ...]  # ids; the one that is closest to the others first
    parts: tuple[str, ...] = ()  # empty if the assignment is one part
    # The flagged pairs that show it, best first, each as (a, b) of its `Pair`. A small case has all
    # of them, a leak one for each member, and a question none.
    links: tuple[tuple[str, str], ...] = ()
    score: float = 0  # of its best link
    lead: float = 0  # the greatest of its links'
    facts: tuple[Fact, ...] = ()
    identical: tuple[IdenticalFile, ...] = ()
    # Lines in which a member names a classmate who shares the work; the signed ones first.
    signatures: tuple[Signature, ...] = ()
    shared: SharedText | None = None  # of a question
    decision: Decision = ""
    timelines: tuple[Timeline, ...] = ()  # for the links with any history, in the links' order
    shared_histories: tuple[SharedHistory, ...] = ()

    @property
    def is_question(self) -> bool:
        """Whether it only asks if something was given, and so flags no one."""
        return self.kind is CaseKind.QUESTION

    @property
    def is_leak(self) -> bool:
        """Whether it has too many flagged members to be read pair by pair."""
        return not self.is_question and len(self.members) > LARGEST_SMALL_CASE
