"""Why a repository's history is not read in full. Each limit is far above a year's project."""

from enum import Enum, auto

from detector.support.limits import MB

COMMITS = 10_000
OBJECT_BYTES = 20 * MB  # one file, commit or folder listing, unpacked
DELTA_DEPTH = 4_095  # the most that git can write; it stops at 50 unless told otherwise
STORED_BYTES = 300 * MB  # what is read of the .git folder
UNPACKED_BYTES = 500 * MB  # all objects that are read, with the deltas that they are made from
OBJECTS = 500_000  # reads of an object or a delta
PATHS = 100_000  # different paths in all commits, not counting those inside unwanted folders
ENTRIES = 10_000_000  # files and folders, counted anew in each commit and each folder it changes
SECONDS = 60  # of the processor, for one submission's repositories
LINES = 10_000_000  # in all the different versions of all files of work


class HistoryFault(Enum):
    """What kept some or all of a history from being read."""

    SHALLOW = auto()  # the commits that it has are kept
    LARGE_FILE = auto()  # the commits are kept, without the files that are over OBJECT_BYTES
    DAMAGED = auto()  # or incomplete, as when its objects are in another repository
    SHA256 = auto()
    REFTABLE = auto()
    TOO_MANY_COMMITS = auto()
    TOO_LARGE = auto()


class HistoryError(Exception):
    """A repository cannot be read any further."""

    def __init__(self, fault: HistoryFault) -> None:
        super().__init__(fault)
        self.fault = fault


class LargeObjectError(HistoryError):
    """One object is over OBJECT_BYTES. The rest can still be read."""

    def __init__(self) -> None:
        super().__init__(HistoryFault.TOO_LARGE)


class Budget:
    """How much more of something one repository may use."""

    def __init__(self, limit: int) -> None:
        self.spent = 0
        self._limit = limit

    def spend(self, amount: int) -> None:
        """Take the amount from what is left; raise if that is not enough."""
        self.spent += amount
        if self.spent > self._limit:
            raise HistoryError(HistoryFault.TOO_LARGE)


def describe_fault(fault: HistoryFault) -> str:
    """Return the reason as the user reads it, to follow "the repository"."""
    return {
        HistoryFault.SHALLOW: "is a shallow clone, which lacks its earliest commits",
        HistoryFault.LARGE_FILE: (
            f"has committed files of over {OBJECT_BYTES // MB} MB, which were not read"
        ),
        HistoryFault.DAMAGED: "is damaged or incomplete",
        HistoryFault.SHA256: "is in git's SHA-256 format, which is not read",
        HistoryFault.REFTABLE: "is in git's reftable format, which is not read",
        HistoryFault.TOO_MANY_COMMITS: f"has over {COMMITS:,} commits",
        HistoryFault.TOO_LARGE: "is past a limit on the size of a history",
    }[fault]
