"""The files of a `.git` folder that history is read from. Its config and hooks are never opened."""

import re
from collections.abc import Iterator
from functools import partial

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.history import faults
from detector.intake.history.faults import Budget, HistoryError, HistoryFault
from detector.support import limits

_NEEDED = ("HEAD", "objects", "packed-refs", "refs", "reftable", "shallow")
_BRANCH_FOLDERS = ("heads", "remotes")
_PACKED_BRANCH = re.compile(rb"^(\S+) refs/(?:heads|remotes)/", re.MULTILINE)
_HEX = re.compile(rb"[0-9a-f]*")
_SHA1_DIGITS, _SHA256_DIGITS = 40, 64
_BYTES_A_FILE = 512  # so that a million empty files are too much


class GitFolder:
    """A `.git` folder, of which a limited amount is read. A link in it counts as missing."""

    def __init__(self, folder: Folder) -> None:
        self._top = folder
        self._listings: dict[str, dict[str, DirEntry]] = {}
        self._stored = Budget(faults.STORED_BYTES)

    def list_folder(self, path: str) -> dict[str, DirEntry]:
        """Return the entries at a path by name, or none if no folder is there. The top is ""."""
        if path not in self._listings:
            if path.count("/") > limits.FOLDER_DEPTH:
                raise HistoryError(HistoryFault.TOO_LARGE)
            parent, _, name = path.rpartition("/")
            folder = self.list_folder(parent).get(name) if path else self._top
            entries = folder.entries() if isinstance(folder, Folder) else []
            self._stored.spend(len(entries) * _BYTES_A_FILE)
            self._listings[path] = {entry.name: entry for entry in entries}
        return self._listings[path]

    def read_file(self, path: str, limit: int = faults.OBJECT_BYTES) -> bytes | None:
        """Return the bytes at a path, or None if no file is there; raise if over the limit."""
        parent, _, name = path.rpartition("/")
        file = self.list_folder(parent).get(name)
        if not isinstance(file, File):
            return None
        if file.size > limit:
            raise faults.LargeObjectError
        self._stored.spend(file.size)
        return file.read()

    def find_tips(self) -> list[bytes]:
        """Return the id of the last commit of every branch, and of a detached HEAD."""
        if "reftable" in self.list_folder(""):
            raise HistoryError(HistoryFault.REFTABLE)
        head = self.read_file("HEAD")
        if head is None:
            raise HistoryError(HistoryFault.DAMAGED)
        texts = [head, *_PACKED_BRANCH.findall(self.read_file("packed-refs") or b"")]
        for name in _BRANCH_FOLDERS:
            texts += [self.read_file(path) or b"" for path in self._find_files(f"refs/{name}")]
        # The others name another ref, or are strays such as .DS_Store.
        tips = {text.strip() for text in texts if _HEX.fullmatch(text.strip(b"\0 \r\n"))}
        if any(len(tip) == _SHA256_DIGITS for tip in tips):
            raise HistoryError(HistoryFault.SHA256)
        if any(len(tip) != _SHA1_DIGITS for tip in tips):
            raise HistoryError(HistoryFault.DAMAGED)
        return sorted(tips)

    def find_shallow_commits(self) -> set[bytes]:
        """Return the ids of the commits whose parents a shallow clone left out."""
        return set((self.read_file("shallow") or b"").split())

    def _find_files(self, folder: str) -> Iterator[str]:
        """Yield the path of each file under a folder, but for git's locks and hidden files."""
        for name, entry in self.list_folder(folder).items():
            if isinstance(entry, Folder):
                yield from self._find_files(f"{folder}/{name}")
            elif not name.startswith(".") and not name.endswith((".lock", "\r")):
                yield f"{folder}/{name}"


def make_picklable(git: Folder, stored: Budget) -> Folder:
    """Return a `.git` folder that can be sent to a worker; raise HistoryError if it cannot be read.

    One on disk can be sent as it is. One in an archive is copied into memory, as far as the budget
    of `stored` bytes goes.
    """
    if git.location:
        return git
    try:
        copies = [_copy(entry, stored, 0) for entry in git.entries() if entry.name in _NEEDED]
    except UnreadableError as error:
        raise HistoryError(HistoryFault.DAMAGED) from error
    return Folder(git.name, partial(list, copies))


def _copy(entry: DirEntry, stored: Budget, depth: int) -> DirEntry:
    """Return the entry with all that is in it held in memory, at the budget's expense."""
    stored.spend(_BYTES_A_FILE)
    if depth > limits.FOLDER_DEPTH:
        raise HistoryError(HistoryFault.TOO_LARGE)
    if isinstance(entry, Folder):
        copies = [_copy(inner, stored, depth + 1) for inner in entry.entries()]
        return Folder(entry.name, partial(list, copies))
    if isinstance(entry, File):
        stored.spend(entry.size)
        return File(entry.name, entry.size, partial(bytes, entry.read()))
    return entry
