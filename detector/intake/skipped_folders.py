"""Looks inside a folder that the walk leaves out, for code that should not go unnoticed."""

from contextlib import suppress

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.archives import is_archive
from detector.intake.folders import File, Folder
from detector.parse.languages import naming
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.support import limits

XML = ("xml",)  # far more often settings or data than a layout
_MOST_ASIDE = 500  # entries under one left-out folder; more are a tree of dependencies


def list_files_to_set_aside(folder: Folder, path: str) -> list[tuple[str, File]]:
    """Return the files under a left-out folder, with their paths; none if it has very many.

    Tools' folders and generated sites inside it are passed over.
    """
    files: list[tuple[str, File]] = []
    waiting, seen = [(path, folder)], 0
    while waiting:
        parent, inner = waiting.pop()
        entries = []
        with suppress(UnreadableError):  # the folder is listed as left out already
            entries = inner.entries()
        seen += len(entries)
        if seen > _MOST_ASIDE:
            return []
        siblings = {entry.name.lower() for entry in entries}
        for entry in () if clutter.holds_generated_site(siblings) else entries:
            if isinstance(entry, File):
                files.append((parent + entry.name, entry))
            elif isinstance(entry, Folder) and not clutter.project_folder_reason(
                entry.name, siblings
            ):
                waiting.append((f"{parent}{entry.name}/", entry))
    return files


def could_be_code(name: str) -> bool:
    """Return whether the name is that of a source file or a notebook."""
    is_code = naming.is_code(name) and naming.possible_languages(name) != XML
    return is_code or extension(name) in notebooks.EXTENSIONS


def holds_code(folder: Folder, web: bool = True) -> bool:
    """Return whether there is code or an archive anywhere in a folder, or it cannot be told.

    Without `web`, pages, style sheets and scripts do not count.
    """
    waiting, visited = [folder], 0
    while waiting and visited <= limits.SUBMISSION_ENTRIES:
        try:
            entries = waiting.pop().entries()
        except UnreadableError:
            return True
        visited += len(entries)
        for entry in entries:
            if isinstance(entry, Folder):
                waiting.append(entry)
            elif is_archive(entry) or (
                could_be_code(entry.name) and (web or not clutter.is_web_file(entry.name))
            ):
                return True
    return bool(waiting)
