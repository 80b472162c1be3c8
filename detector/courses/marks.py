"""A term's marks. They are kept in its own folder, since an output can be deleted and made anew.

An assignment's files there are called NAME.json and NAME.ANYTHING.json.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from detector.courses.entries import MARKS, list_entries
from detector.errors import DetectorError
from detector.model.results import Results
from detector.review.marks import merge_marks
from detector.review.marks_file import MarksFile, encode_marks, read_marks
from detector.support.writing import write_file


def list_kept_files(term: Path) -> list[Path]:
    """Return the paths of the marks files that are kept in a term's folder."""
    entries = list_entries(term / MARKS) if (term / MARKS).is_dir() else []
    return [path for path in entries if path.suffix == ".json"]


def group_by_assignment(
    files: Iterable[Path], names: Collection[str]
) -> tuple[defaultdict[str, list[Path]], list[Path]]:
    """Return the marks files of each named assignment, and those that belong to none.

    A file's own name decides, or else the assignment that it says it was saved from.
    """
    own, strangers = defaultdict[str, list[Path]](list), list[Path]()
    for path in files:
        called = (name for name in (path.stem, Path(path.stem).stem) if name in names)
        name = next(called, None) or read_marks(path).assignment
        (own[name] if name in names else strangers).append(path)
    return own, strangers


def read_usable_marks(results: Results, files: Iterable[Path]) -> dict[str, MarksFile]:
    """Return the marks files that name students as the scan does: by name, or by pseudonym."""
    read = {str(path): read_marks(path) for path in files}
    return {path: file for path, file in read.items() if file.pseudonyms == results.pseudonyms}


def keep_copy(term: Path, name: str, given: Path) -> None:
    """Copy a marks file into a term's folder for the assignment `name`, unless it is there."""
    if given.parent != term / MARKS:
        text = encode_marks(read_marks(given))
        tag = sha256(ascii(text).encode()).hexdigest()[:8]
        if not (path := term / MARKS / f"{name}.{tag}.json").exists():
            write_file(text, path)


def keep(term: Path, name: str, results: Results, more: MarksFile, source: str) -> None:
    """Merge more marks into the file that a term keeps for the assignment `name`.

    Several tabs and programs may do so at once.
    """
    path = term / MARKS / ".".join(filter(None, (name, results.pseudonyms, "json")))
    if not more.marks:
        return
    try:
        path.parent.mkdir(exist_ok=True)
        with FileLock(path.with_name(".lock")):
            before = {str(path): read_marks(path)} if path.exists() else {}
            after = merge_marks(results, {**before, source: more})
            if after != merge_marks(results, before):
                write_file(encode_marks(after), path)
    except OSError as error:
        raise DetectorError(f"cannot write to {path}: {error.strerror}") from error
