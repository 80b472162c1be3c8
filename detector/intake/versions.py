"""Which files are versions or repeats of one another."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from detector.intake.folders import add_copy_number
from detector.model.submissions import LeftOut, SourceFile

REPLACED = "replaced by a later attempt"
_SHORTEST_LINE = 4  # bytes; a brace or an `end` says nothing


def lines_of(files: Iterable[SourceFile]) -> set[bytes]:
    lines = {line.strip() for file in files for line in file.data.splitlines()}
    return {line for line in lines if len(line) >= _SHORTEST_LINE}


def mostly_in(old: SourceFile, lines: set[bytes]) -> bool:
    before = lines_of([old])
    return len(before & lines) > len(before) / 2


class Later:
    """The files of later attempts."""

    def __init__(self, files: Iterable[SourceFile]) -> None:
        self._paths: set[str] = set()
        self._lines = defaultdict[str, set[bytes]](set)  # by file name
        for file in files:
            self._paths.add(file.path.lower())
            self._lines[_name(file)] |= lines_of([file])

    def supersede(self, old: SourceFile) -> bool:
        """v1.zip/main.c gives way to v2.zip/main.c, but q1.zip/main.c not to q2.zip/main.c."""
        return old.path.lower() in self._paths or mostly_in(old, self._lines[_name(old)])


def _name(file: SourceFile) -> str:
    return file.path.rpartition("/")[2].lower()


def drop_repeated_files(files: Sequence[SourceFile], left_out: list[LeftOut]) -> list[SourceFile]:
    """Return the files sorted by path, each content once; add the repeats to `left_out`.

    A zip often lies beside its files. A path that two different files have gets a number.
    """
    by_content: dict[bytes, SourceFile] = {}
    by_path: dict[str, SourceFile] = {}
    for number, file in enumerate(sorted(files, key=lambda f: (len(f.path), f.path, f.data)), 1):
        first = by_content.setdefault(file.data, file)
        if first is file:
            path = add_copy_number(file.path, number) if file.path in by_path else file.path
            by_path[path] = file if path == file.path else replace(file, path=path)
        elif first.path != file.path:
            left_out.append(LeftOut(file.path, f"the same as {first.path}"))
    return [by_path[path] for path in sorted(by_path)]
