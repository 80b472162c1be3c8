"""The files of a `.git` folder that history is read from. Its config and hooks are never opened."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File, Folder, find_file_on_disk
from detector.intake.history import faults
from detector.intake.history.faults import Budget, HistoryError, HistoryFault
from detector.support import limits

_NEEDED = ("HEAD", "objects", "packed-refs", "refs", "reftable", "shallow")
_BRANCH_FOLDERS = ("heads", "remotes")
_PACKED_BRANCH = re.compile(rb"^(\S+) refs/(?:heads|remotes)/", re.MULTILINE)
_HEX = re.compile(rb"[0-9a-f]*")
_SHA1_DIGITS, _SHA256_DIGITS = 40, 64
_BYTES_A_FILE = 512  # so that a million empty files are too much

_Copy = dict[str, "_Copy | bytes"]  # a folder in memory, in the form that is quickest to send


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
            folder = self._find_folder(path)
            entries = folder.entries() if folder else []
            self._stored.spend(len(entries) * _BYTES_A_FILE)
            self._listings[path] = {entry.name: entry for entry in entries}
        return self._listings[path]

    def read_file(self, path: str, limit: int = faults.OBJECT_BYTES) -> bytes | None:
        """Return the bytes at a path, or None if no file is there; raise if over the limit."""
        if not (file := self._find_file(path)):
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
            texts += [self.read_file(path) or b"" for path in self._list_paths(f"refs/{name}")]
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

    def _find_file(self, path: str) -> File | None:
        """Return the file at a path, or None if no file is there."""
        parent, _, name = path.rpartition("/")
        folder = self._find_folder(parent)
        if folder and folder.location:  # listing the folders of loose objects doubles their cost
            return find_file_on_disk(folder, name)
        file = self.list_folder(parent).get(name)
        return file if isinstance(file, File) else None

    def _find_folder(self, path: str) -> Folder | None:
        """Return the folder at a path, or None if no folder is there. The top is ""."""
        parent, _, name = path.rpartition("/")
        folder = self.list_folder(parent).get(name) if path else self._top
        return folder if isinstance(folder, Folder) else None

    def _list_paths(self, folder: str) -> Iterator[str]:
        """Yield the path of each file under a folder, but for git's locks and hidden files."""
        for name, entry in self.list_folder(folder).items():
            if isinstance(entry, Folder):
                yield from self._list_paths(f"{folder}/{name}")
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
        copy = _copy_entries([entry for entry in git.entries() if entry.name in _NEEDED], stored, 0)
    except UnreadableError as error:
        raise HistoryError(HistoryFault.DAMAGED) from error
    return Folder(git.name, partial(_list_copy, copy))


def _copy_entries(entries: Sequence[DirEntry], stored: Budget, depth: int) -> _Copy:
    """Return the contents of the files and folders by name, at the budget's expense."""
    stored.spend(len(entries) * _BYTES_A_FILE)
    if depth > limits.FOLDER_DEPTH:
        raise HistoryError(HistoryFault.TOO_LARGE)
    copy: _Copy = {}
    for entry in entries:
        if isinstance(entry, Folder):
            copy[entry.name] = _copy_entries(entry.entries(), stored, depth + 1)
        elif isinstance(entry, File):
            stored.spend(entry.size)
            copy[entry.name] = entry.read()
    return copy


def _list_copy(copy: _Copy) -> list[DirEntry]:
    """Return the entries at the top of a folder that was copied into memory."""
    return [
        File(name, len(inner), partial(bytes, inner))
        if isinstance(inner, bytes)
        else Folder(name, partial(_list_copy, inner))
        for name, inner in copy.items()
    ]
