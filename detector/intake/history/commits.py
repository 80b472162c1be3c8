"""The commits of a `.git` folder, as versions of a student's work."""

import heapq
import stat
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Protocol

from detector.errors import UnreadableError
from detector.intake.folders import Folder, decode_names
from detector.intake.history import faults
from detector.intake.history.faults import Budget, HistoryError, HistoryFault, LargeObjectError
from detector.intake.history.layout import GitFolder
from detector.model.submissions import Origin, SourceFile, Version
from detector.support import limits

if TYPE_CHECKING:
    from detector.intake.history.objects import CommitRecord, ObjectStore

_SHORT_ID = 7  # digits, as git shows them
_LONGEST_PATH = 4096  # characters; no system could check out a longer one


class WorkFilter(Protocol):
    """Says what in a commit is work. Paths start at the top of the repository."""

    def wants(self, path: str, siblings: Collection[str]) -> bool:
        """Return whether to read a file, or to enter a folder, whose path ends in a slash.

        `siblings` are the names in the same folder, in lower case. Each path is asked once, in the
        newest commit that has it.
        """

    def judge(self, path: str, data: bytes) -> Sequence[SourceFile]:
        """Return the work that a wanted file holds, which may be none."""


@dataclass(frozen=True, slots=True)
class GitHistory:
    versions: tuple[Version, ...] = ()  # oldest first, and parents before their children
    fault: HistoryFault | None = None


def read_history(git: Folder, work: WorkFilter) -> GitHistory:
    """Return the commits of every branch of a `.git` folder, and why any are missing.

    A damaged or huge repository gives none: a part of it could mislead about who had what first.
    """
    try:
        return _read_history(GitFolder(git), work)
    except HistoryError as error:
        return GitHistory(fault=error.fault)
    except UnreadableError:
        return GitHistory(fault=HistoryFault.DAMAGED)


def _read_history(git: GitFolder, work: WorkFilter) -> GitHistory:
    """Return the commits of every branch; raise if the repository is damaged or huge."""
    from detector.intake.history.objects import ObjectStore  # dulwich takes 40 ms to import

    tips = git.find_tips()
    store = ObjectStore(git)
    commits = _collect_commits(store, tips, git.find_shallow_commits())
    trees = _TreeReader(store, work)
    newest_first = [
        _make_version(id, commits[id], trees.read_files(commits[id].tree))
        for id in reversed(_sort_commits(commits))
    ]
    fault = HistoryFault.LARGE_FILE if trees.has_skipped_a_file else None
    if any(parent not in commits for commit in commits.values() for parent in commit.parents):
        fault = HistoryFault.SHALLOW
    return GitHistory(tuple(reversed(newest_first)), fault)


def _collect_commits(
    store: "ObjectStore", tips: Sequence[bytes], shallow: Collection[bytes]
) -> dict[bytes, "CommitRecord"]:
    """Return the tips and their ancestors by id, going no further back than the shallow ones."""
    commits: dict[bytes, CommitRecord] = {}
    links = Budget(faults.OBJECTS)
    waiting = list(tips)
    while waiting:
        id = waiting.pop()
        if id in commits:
            continue
        if len(commits) == faults.COMMITS:
            raise HistoryError(HistoryFault.TOO_MANY_COMMITS)
        commits[id] = store.read_commit(id)
        links.spend(len(commits[id].parents))
        if id not in shallow:
            waiting += commits[id].parents
    return commits


def _sort_commits(commits: Mapping[bytes, "CommitRecord"]) -> list[bytes]:
    """Return the ids by time, but each after its parents, whatever the clocks said."""
    children: defaultdict[bytes, list[bytes]] = defaultdict(list)
    parents_left = {}
    for id, commit in commits.items():
        parents = {parent for parent in commit.parents if parent in commits}
        parents_left[id] = len(parents)
        for parent in parents:
            children[parent].append(id)
    times = {id: commit.time.timestamp() if commit.time else 0 for id, commit in commits.items()}
    ready = sorted((times[id], id) for id in commits if not parents_left[id])
    ordered = []
    while ready:
        _, id = heapq.heappop(ready)
        ordered.append(id)
        for child in children[id]:
            parents_left[child] -= 1
            if not parents_left[child]:
                heapq.heappush(ready, (times[child], child))
    return ordered


def _make_version(id: bytes, commit: "CommitRecord", files: tuple[SourceFile, ...]) -> Version:
    """Return the version that a commit with those files stands for."""
    return Version(
        label=f"commit {id[:_SHORT_ID].decode()}",
        origin=Origin.COMMIT,
        time=commit.time,
        files=files,
        author=commit.author,
        commit=id.decode(),
        parents=tuple(parent.decode() for parent in commit.parents),
    )


class _TreeReader:
    """Finds the work in one repository's trees. What commits have in common is read once."""

    def __init__(self, store: "ObjectStore", work: WorkFilter) -> None:
        self._store, self._work = store, work
        self._trees: dict[bytes, list[tuple[bytes, int, bytes]]] = {}
        self._paths: dict[tuple[str, bytes, bool], str | None] = {}  # None if it is not wanted
        self._found: dict[tuple[str, bytes], tuple[SourceFile, ...]] = {}  # by path and id
        self._path_budget = Budget(faults.PATHS)
        self._entry_budget = Budget(faults.ENTRIES)
        self._line_budget = Budget(faults.LINES)
        self.has_skipped_a_file = False

    def read_files(self, tree: bytes, folder: str = "") -> tuple[SourceFile, ...]:
        """Return the work in a tree, sorted by path. `folder` is the tree's own path."""
        if (folder, tree) not in self._found:
            files: list[SourceFile] = []
            for path, id in self._list_wanted(tree, folder):
                inner = self.read_files(id, path) if path[-1] == "/" else self._read_file(id, path)
                files += inner
            self._found[folder, tree] = tuple(sorted(files, key=attrgetter("path")))
        self._entry_budget.spend(len(self._found[folder, tree]))
        return self._found[folder, tree]

    def _list_wanted(self, tree: bytes, folder: str) -> list[tuple[str, bytes]]:
        """Return the path and id of each wanted file and folder that is directly in a tree."""
        if folder.count("/") > limits.FOLDER_DEPTH:
            raise HistoryError(HistoryFault.TOO_LARGE)
        if tree not in self._trees:
            self._trees[tree] = self._store.read_tree(tree)
        entries = self._trees[tree]
        self._entry_budget.spend(len(entries))
        siblings: set[str] = set()
        wanted = []
        for name, mode, id in entries:
            kind = mode & 0o170000
            if kind not in (stat.S_IFDIR, stat.S_IFREG):  # a link or a submodule
                continue
            key = folder, name, kind == stat.S_IFDIR
            if key not in self._paths:
                self._path_budget.spend(1)
                siblings = siblings or {e[0].decode(errors="replace").lower() for e in entries}
                path = _join_path(folder, name, is_folder=kind == stat.S_IFDIR)
                self._paths[key] = path if self._work.wants(path, siblings) else None
            if wanted_path := self._paths[key]:
                wanted.append((wanted_path, id))
        return wanted

    def _read_file(self, blob: bytes, path: str) -> tuple[SourceFile, ...]:
        """Return the work that a blob holds at that path."""
        if (path, blob) not in self._found:
            try:
                files = tuple(self._work.judge(path, self._store.read_blob(blob)))
            except LargeObjectError:
                files, self.has_skipped_a_file = (), True
            for file in files:
                self._line_budget.spend(file.data.count(b"\n") or file.data.count(b"\r"))
            self._found[path, blob] = files
        return self._found[path, blob]


def _join_path(folder: str, name: bytes, *, is_folder: bool) -> str:
    """Return the path of a tree's entry; raise if no file could have that name."""
    if not name or b"/" in name or len(folder) + len(name) > _LONGEST_PATH:
        raise HistoryError(HistoryFault.DAMAGED)
    return folder + decode_names(name) + ("/" if is_folder else "")
