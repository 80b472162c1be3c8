"""From what the instructor has on disk to submissions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from detector.errors import DetectorError
from detector.languages import LANGUAGES
from detector.submissions import Assignment, LeftOut, SourceFile, Submission

REPORT_MARKER = ".detector-report"


@dataclass(frozen=True)
class Selection:
    language: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


def read_assignment(
    paths: Sequence[Path],
    selection: Selection,
    *,
    teams: Path | None = None,
    skip: Sequence[Path] = (),
) -> Assignment:
    name = paths[0].resolve().name
    if len(paths) == 1:
        if not paths[0].is_dir():
            raise DetectorError(f"{paths[0]} is not a folder")
        skipped = {path.resolve() for path in skip}
        paths = [
            path
            for path in sorted(paths[0].resolve().iterdir())
            if path not in skipped and not (path / REPORT_MARKER).exists()
        ]
    return Assignment(name, "folder", tuple(read_submission(path, selection) for path in paths))


def read_submission(
    path: Path, selection: Selection, *, like: Assignment | None = None, skip: Sequence[Path] = ()
) -> Submission:
    if not path.exists():
        raise DetectorError(f"{path} does not exist")
    root = path if path.is_dir() else path.parent
    files, left_out = [], []
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            inner = file.relative_to(root).as_posix()
            rows = [r for r in LANGUAGES.values() if file.suffix.lower() in r.extensions.split()]
            if rows:
                files.append(SourceFile(inner, rows[0].name, file.read_bytes()))
            else:
                left_out.append(LeftOut(inner, "not source code"))
    return Submission(path.name, tuple(files), tuple(left_out))
