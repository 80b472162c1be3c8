"""Git repositories for tests and benchmarks, written with dulwich so that they need no git."""

import io
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dulwich.object_format import SHA1
from dulwich.objects import Blob, Commit, Tree
from dulwich.pack import UnpackedObject, create_delta, write_pack_data, write_pack_index

START = datetime(2026, 10, 1, 12, tzinfo=UTC)
FILE, FOLDER = 0o100644, 0o040000
DEEPEST_DELTA = 50  # as in git


class Repository:
    """Commits held in memory until `write`. Equal commits have equal ids in any repository."""

    def __init__(self, author="Student"):
        self.author = author
        self.objects = {}  # by id
        self.branches = {}  # the id of each one's last commit
        self.files = {}  # of the last commit on main
        self._lines_of_descent = {}  # the ids of each path's objects, oldest first

    def commit(self, files, day=1, *, branch="main", author=None, parents=None):
        """Return the id of a new commit of exactly these files, on that day of October 2026.

        `files` has text or bytes by path. A new branch starts from main.
        """
        if parents is None:
            last = self.branches.get(branch) or self.branches.get("main")
            parents = [last] if last else []
        commit = Commit()
        commit.tree = self._add_tree(files, "")
        commit.parents = [parent.encode() for parent in parents]
        commit.author = commit.committer = f"{author or self.author} <a@example.edu>".encode()
        time = START + timedelta(days=day - 1)
        commit.author_time = commit.commit_time = int(time.timestamp())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = b"Work\n"
        self.objects[commit.id] = commit
        self.branches[branch] = commit.id.decode()
        if branch == "main":
            self.files = files
        return commit.id.decode()

    def write(self, folder, *, packed=False):
        """Return the folder, now holding `.git` and the files of the last commit on main."""
        git = Path(folder, ".git")
        _save(git / "HEAD", "ref: refs/heads/main\n")
        if packed:
            self._write_pack(git / "objects/pack")
            refs = (f"{id} refs/heads/{name}\n" for name, id in self.branches.items())
            _save(git / "packed-refs", "".join(refs))
        else:
            for id, item in self.objects.items():
                _save(locate_object(folder, id.decode()), item.as_legacy_object())
            for name, id in self.branches.items():
                _save(git / "refs/heads" / name, f"{id}\n")
        for path, content in self.files.items():
            _save(Path(folder, path), content)
        return Path(folder)

    def _add_tree(self, files, prefix):
        tree, folders = Tree(), {}
        for path, content in files.items():
            name, slash, rest = path.partition("/")
            if slash:
                folders.setdefault(name, {})[rest] = content
            else:
                blob = Blob.from_string(_as_bytes(content))
                tree.add(name.encode(), FILE, self._add(blob, prefix + name))
        for name, inner in folders.items():
            tree.add(name.encode(), FOLDER, self._add_tree(inner, f"{prefix}{name}/"))
        return self._add(tree, prefix)

    def _add(self, item, path):
        if item.id not in self.objects:
            self.objects[item.id] = item
            self._lines_of_descent.setdefault(path, []).append(item.id)
        return item.id

    def _write_pack(self, folder):
        """As git does, store the newest of each path whole, and the older ones as deltas."""
        records = {}
        for ids in self._lines_of_descent.values():
            newer = None
            for depth, id in enumerate(reversed(ids)):
                records[id] = _record(self.objects[id], newer if depth % DEEPEST_DELTA else None)
                newer = self.objects[id]
        whole = [_record(item) for id, item in self.objects.items() if id not in records]
        write_pack(folder, [*whole, *records.values()])


def write_history(folder, versions, *, path="work.py", packed=False):
    """Return the folder, now a repository of its namesake with one file's text for each day."""
    repository = Repository(Path(folder).name)
    for day, text in versions.items():
        repository.commit({path: text}, day)
    return repository.write(folder, packed=packed)


def write_pack(folder, records):
    """Write dulwich's `UnpackedObject`s as a pack, with its index."""
    pack, index = io.BytesIO(), io.BytesIO()
    entries, checksum = write_pack_data(
        pack.write, iter(records), object_format=SHA1, num_records=len(records)
    )
    write_pack_index(index, sorted((id, *entry) for id, entry in entries.items()), checksum)
    _save(folder / f"pack-{checksum.hex()}.pack", pack.getvalue())
    _save(folder / f"pack-{checksum.hex()}.idx", index.getvalue())


def locate_object(folder, id):
    """Return the path of a loose object."""
    return Path(folder, ".git/objects", id[:2], id[2:])


def _record(item, base=None):
    id, data = item.sha().digest(), item.as_raw_string()
    if base is None:
        return UnpackedObject(item.type_num, sha=id, decomp_chunks=[data])
    delta = b"".join(create_delta(base.as_raw_string(), data))
    return UnpackedObject(
        item.type_num, sha=id, delta_base=base.sha().digest(), decomp_chunks=[delta]
    )


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def _save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_as_bytes(content))
