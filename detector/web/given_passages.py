"""Passages that a reviewer declared given. Each is a file among its assignment's starter code."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from textwrap import dedent

from detector.courses.settings_file import SettingsFile
from detector.errors import DetectorError
from detector.model.settings import GIVEN_PASSAGE
from detector.model.submissions import SourceFile
from detector.parse.languages import LANGUAGES
from detector.support.writing import write_file
from detector.web import settings_editor
from detector.web.term_files import locate_uploads, move_aside, require_inside


@dataclass(frozen=True)
class GivenPassage:
    """A declared passage, as the assignment's page lists it."""

    written_path: str  # as in detector.toml
    text: str


def _locate_passages(folder: Path, assignment: str) -> Path:
    """Return the folder that holds an assignment's declared passages."""
    return require_inside(folder, locate_uploads(folder, assignment) / "given")


def make_passage_file(folder: Path, assignment: str, work: SourceFile, text: str) -> SourceFile:
    """Return a passage from a student's file as a source file, with a name that is still free."""
    if work.language not in LANGUAGES:
        extension = Path(work.path).suffix
    else:
        extension = LANGUAGES[work.language].extensions.split()[0]
    taken = {path.stem for path in _locate_passages(folder, assignment).glob("*")}
    stem = next(stem for n in count(1) if (stem := f"{GIVEN_PASSAGE}{n}") not in taken)
    lines = dedent(text.replace("\r\n", "\n")).strip("\n")
    return SourceFile(stem + extension, work.language, f"{lines}\n".encode(errors="replace"))


def declare_passage(folder: Path, assignment: str, passage: SourceFile) -> None:
    """Store a passage's file, and add it to the assignment's starter code."""
    path = _locate_passages(folder, assignment) / passage.path
    write_file(passage.data, path)
    settings_editor.add_path(folder, assignment, "starter", path)


def list_passages(file: SettingsFile, assignment: str) -> list[GivenPassage]:
    """Return the passages that are declared given in an assignment."""
    home = _locate_passages(file.path.parent, assignment)
    return [
        GivenPassage(written, path.read_text("utf-8", "replace"))
        for written in file.table(assignment).get("starter", ())
        if (path := file.located(written)).parent == home
        and path.is_file()
        and not path.is_symlink()
    ]


def withdraw_passage(folder: Path, assignment: str, written_path: str) -> None:
    """Take a declared passage out of the starter code, and move its file aside."""
    file = SettingsFile(folder)
    if written_path not in [passage.written_path for passage in list_passages(file, assignment)]:
        raise DetectorError("That passage is no longer declared given")
    settings_editor.remove_value(folder, assignment, "starter", written_path)
    move_aside(folder, [file.located(written_path)])
