"""Goes through what one student handed in, to find the files that are worth reading."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.archives import UnpackBudget, is_archive, is_misnamed_archive, unpack
from detector.intake.folders import ClosedEntry, DirEntry, File, Folder
from detector.intake.selection import (
    DOCUMENT,
    EMPTY,
    EXCLUDED,
    NOT_CODE,
    Rules,
    path_spellings,
    wrong_language_reason,
)
from detector.intake.skipped_folders import XML, could_be_code, holds_code, list_files_to_set_aside
from detector.model.submissions import TEXT, LeftOut
from detector.parse.languages import naming
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.support import limits

_MOST_LISTED = 200  # data files in one folder
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages", ".wps")


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a submission the walk is."""

    path: str = ""  # ends in a slash, unless empty
    roots: tuple[int, ...] = (0,)  # where in the path the student's project may start
    archives: int = 0
    in_generated_site: bool = False

    @property
    def project_start(self) -> int:
        """Where in the path the archives and lone folders at its start end."""
        start = 0
        while (end := self.path.find("/", start) + 1) and end in self.roots:
            start = end
        return start


_TOP = Place()


@dataclass(slots=True)
class WantedFile:
    """A file that is to be read, with its path in the submission."""

    path: str
    file: File
    language: str | None  # None where only the content can tell
    place: Place = _TOP


class SkippedEntry(NamedTuple):
    """A file or folder that a rule of ours left out, and that could hold code."""

    path: str
    entry: File | Folder


class Repository(NamedTuple):
    """A `.git` folder, and the place of the files that it keeps the history of."""

    git: Folder
    place: Place


@dataclass(slots=True)
class WalkResult:
    """What a walk found in one attempt."""

    wanted: list[WantedFile] = field(default_factory=list)
    skipped: list[SkippedEntry] = field(default_factory=list)
    aside: list[WantedFile] = field(default_factory=list)  # the readable source among the skipped
    repositories: list[Repository] = field(default_factory=list)


class Walk:
    """One student's walk. The limits hold for all that it visits together."""

    def __init__(self, rules: Rules, id: str) -> None:
        self.left_out: list[LeftOut] = []
        self._budget = UnpackBudget(limits.SUBMISSION_UNPACKED_BYTES)
        self._rules = rules
        self._has_patterns = rules.include.given or rules.exclude.given
        self._id = id
        self._findings = WalkResult()
        self._visited = 0

    def find_files(self, entries: Sequence[DirEntry]) -> WalkResult:
        """Return what there is to read among the entries. A nameless folder stands for its own."""
        self._findings = WalkResult()
        self._visit(entries, _TOP)
        return self._findings

    def enter_archive(self, found: WantedFile) -> list[WantedFile]:
        """Return the files to read in a wanted file that has turned out to be an archive."""
        known = len(self._findings.wanted)
        self._visit_archive(found.file, found.place)
        return self._findings.wanted[known:]

    def would_enter(self, name: str, place: Place, siblings: Collection[str]) -> bool:
        """Return whether a folder of this name would be entered at this place."""
        if self._rules.exclude.match(self._spell_path(f"{place.path}{name}/", place)):
            return False
        return not any(self._reasons_to_skip_folder(name, place, siblings))

    def would_read(self, file: File, place: Place, siblings: Collection[str]) -> WantedFile | None:
        """Return the file as wanted if its name would have it read at this place, or None."""
        self._findings, self._visited = WalkResult(), 0
        place = replace(place, in_generated_site=clutter.holds_generated_site(siblings))
        with suppress(UnreadableError):
            self._visit_file(file, place.path + file.name, place, siblings)
        return self._findings.wanted[0] if self._findings.wanted else None

    def keep_selected(self, hidden: Sequence[WantedFile]) -> list[WantedFile]:
        """Return the files that --include and --exclude do not leave out."""
        return [found for found in hidden if not self._reason_to_deselect(found.path, _TOP)]

    def _visit(self, entries: Sequence[DirEntry], place: Place) -> None:
        """Sort a folder's entries into wanted and left out, and enter those that hold more."""
        siblings = {entry.name.lower() for entry in entries}
        if clutter.REPORT_MARKER in siblings:
            self._leave_folder(Folder("", lambda: list(entries)), place.path, clutter.REPORT)
            return
        if clutter.holds_generated_site(siblings):
            place = replace(place, in_generated_site=True)
        is_wrapper = len(siblings) <= 3 and len(siblings - {"__macosx", ".ds_store"}) == 1
        if len(entries) > _MOST_LISTED:
            entries = self._skip_bulk_data(entries, place)
        # Files first: if the walk is cut short, what is nearest the top has been seen.
        for entry in sorted(entries, key=lambda entry: isinstance(entry, Folder)):
            path = place.path + entry.name
            try:
                if isinstance(entry, ClosedEntry):
                    self._leave_closed_entry(entry, path, place, siblings)
                elif isinstance(entry, Folder):
                    self._visit_folder(entry, place, siblings, is_wrapper)
                elif self._is_archive(entry):
                    self._visit_archive(entry, place)
                else:
                    self._visit_file(entry, path, place, siblings)
            except UnreadableError as error:
                self.left_out.append(LeftOut(path or ".", str(error), may_be_work=True))

    def _skip_bulk_data(self, entries: Sequence[DirEntry], place: Place) -> Sequence[DirEntry]:
        """Return the entries without their data files, if those are many; list them as one line."""
        kept = [
            entry
            for entry in entries
            if not isinstance(entry, File)
            or naming.possible_languages(entry.name) not in ((), XML)
            or is_archive(entry)
            or self._content_may_tell(entry.name)
            or extension(entry.name) in self._rules.adopted
        ]
        if len(entries) - len(kept) <= _MOST_LISTED:
            return entries
        reason = f"{len(entries) - len(kept):,} files that are {NOT_CODE}"
        self.left_out.append(LeftOut(f"{place.path}*", reason))
        names = {entry.name for entry in kept}
        self._findings.skipped += [
            SkippedEntry(place.path + entry.name, entry)
            for entry in entries
            if isinstance(entry, File)
            and entry.name not in names
            and not self._reason_to_deselect(place.path + entry.name, place)
        ]
        return kept

    def _visit_folder(
        self, folder: Folder, place: Place, siblings: Collection[str], is_wrapper: bool
    ) -> None:
        """Enter a folder, unless a pattern or its name leaves it out."""
        if not folder.name:
            self._visit(folder.entries(), place)
            return
        path = f"{place.path}{folder.name}/"
        if self._rules.exclude.match(self._spell_path(path, place)):
            self.left_out.append(LeftOut(path, EXCLUDED))
            return
        sure, suspected = self._reasons_to_skip_folder(folder.name, place, siblings)
        if sure:
            self._leave_folder(folder, path, sure)
        elif suspected:
            self.left_out.append(LeftOut(path, suspected, holds_code(folder)))
            self._findings.skipped.append(SkippedEntry(path, folder))
        else:
            self._check_limits(path)
            roots = (*place.roots, len(path)) if is_wrapper else place.roots
            self._visit(folder.entries(), replace(place, path=path, roots=roots))
            return
        if folder.name == ".git":
            self._findings.repositories.append(Repository(folder, place))
        elif self._rules.language != TEXT and clutter.may_hold_copied_source(folder.name):
            for inner_path, file in list_files_to_set_aside(folder, path):
                if not self._reason_to_deselect(inner_path, place):
                    self._set_file_aside(file, inner_path)

    def _reasons_to_skip_folder(
        self, name: str, place: Place, siblings: Collection[str]
    ) -> tuple[str | None, str | None]:
        """Return why a folder is surely not work, and why it is probably not; None if it may be."""
        if self._rules.include.spell_out(name):
            return None, None
        suspected = None if self._rules.lenient else clutter.folder_suspicion(name, place.path)
        return clutter.project_folder_reason(name, siblings), suspected

    def _set_file_aside(self, file: File, path: str) -> None:
        """Record a left-out file as set aside, if it is source code in a language that is read."""
        options = naming.possible_languages(file.name)
        if naming.is_code(file.name) and options != XML and not clutter.is_system_file(file.name):
            language = self._rules.language or options[0]
            if language in options:
                self._findings.aside.append(WantedFile(path, file, language))

    def _is_archive(self, file: File) -> bool:
        """Return whether to open a file as an archive.

        Its content is looked at only if its name hints at one, or the student has no other code.
        A wanted file is looked at when it is read.
        """
        if is_archive(file):
            return not clutter.is_system_file(file.name)
        is_doubtful = self._rules.lenient or ".zip" in file.name or ".tar" in file.name
        return is_doubtful and is_misnamed_archive(file, self._budget)

    def _visit_archive(self, file: File, place: Place) -> None:
        """Enter an archive, unless --exclude leaves it out; raise if it lies too deep."""
        path = place.path + file.name
        if self._rules.exclude.match(self._spell_path(path, place)):
            self.left_out.append(LeftOut(path, EXCLUDED))
            return
        self._check_limits(path)
        if place.archives == limits.PACKING_DEPTH:
            raise UnreadableError(limits.past(f"inside {limits.PACKING_DEPTH} other archives"))
        inside = Place(f"{path}/", (*place.roots, len(path) + 1), place.archives + 1)
        if entries := unpack(file, self._budget):
            self._visit(entries, inside)
        else:
            self.left_out.append(LeftOut(path, EMPTY))

    def _check_limits(self, path: str) -> None:
        """Count one more entry; raise if there are too many, or the path is too deep."""
        self._visited += 1
        if self._visited > limits.SUBMISSION_ENTRIES:
            raise UnreadableError(
                limits.past(f"over {limits.SUBMISSION_ENTRIES:,} files and folders")
            )
        if path.count("/") > limits.FOLDER_DEPTH:
            raise UnreadableError(limits.past(f"over {limits.FOLDER_DEPTH} folders deep"))

    def _visit_file(self, file: File, path: str, place: Place, siblings: Collection[str]) -> None:
        """Record a file as wanted or as left out, going by its name."""
        rules, name = self._rules, file.name
        if rules.only is not None and path not in rules.only:
            return
        if reason := self._reason_to_deselect(path, place):
            self.left_out.append(LeftOut(path, reason))
            return
        reason = clutter.file_reason(name, siblings)
        if place.in_generated_site and clutter.is_web_file(name):
            reason = clutter.GENERATED
        if reason and not rules.include.spell_out(name):
            self.left_out.append(LeftOut(path, reason, rules.wary and could_be_code(name)))
            self._findings.skipped.append(SkippedEntry(path, file))
            # Whole sites, and a notebook's export to HTML, are large and hold no one's source.
            if not place.in_generated_site and extension(name) != ".html":
                self._set_file_aside(file, path)
            return
        options = naming.possible_languages(name)
        if not options and extension(name) in rules.adopted:
            options = (rules.adopted[extension(name)],)
        # In ann.c.txt, the "c" may be an initial.
        is_prose = rules.language == TEXT and name.lower().endswith(".txt")
        if is_prose or rules.language in options:
            self._want(WantedFile(path, file, rules.language, place))
        elif options and options != (TEXT,):
            if rules.language:
                self.left_out.append(LeftOut(path, wrong_language_reason(rules.language)))
            else:
                self._want(WantedFile(path, file, options[0], place))
        elif self._content_may_tell(name):
            self._want(WantedFile(path, file, None, place))
            if not extension(name):
                self._findings.skipped.append(SkippedEntry(path, file))
        elif not options and extension(name) not in _OTHER_DOCUMENTS:
            self.left_out.append(LeftOut(path, NOT_CODE))
            self._findings.skipped.append(SkippedEntry(path, file))
        elif rules.language == TEXT:
            raise UnreadableError("a format that is not read; save it as .docx or .pdf")
        else:
            self.left_out.append(LeftOut(path, DOCUMENT))
            self._findings.skipped.append(SkippedEntry(path, file))

    def _want(self, found: WantedFile) -> None:
        """Record a file as one to read."""
        self._check_limits(found.path)
        self._findings.wanted.append(found)

    def _content_may_tell(self, name: str) -> bool:
        """Return whether only its content can tell the language of a file with this name."""
        kind, rules = extension(name), self._rules
        if kind in notebooks.EXTENSIONS or not kind:
            return True
        return bool(rules.guess) and kind == ".txt"

    def _reason_to_deselect(self, path: str, place: Place) -> str | None:
        """Return why --include or --exclude leaves out the path, or None."""
        if self._has_patterns:
            return self._rules.reason_to_deselect(self._spell_path(path, place))
        return None

    def _spell_path(self, path: str, place: Place) -> list[str]:
        """Return the forms of a path that patterns are tried on."""
        return path_spellings(path, place.roots, self._id)

    def _leave_folder(self, folder: Folder, path: str, reason: str) -> None:
        """Record a folder as left out, and whether it may be work all the same."""
        if reason == clutter.REPORT:  # anyone can drop the marker into a folder of code
            doubted = holds_code(folder, web=self._rules.wary)
        else:  # nothing can be committed into a repository's own .git
            doubted = self._rules.wary and path != ".git/" and holds_code(folder)
        self.left_out.append(LeftOut(path or ".", reason, doubted))
        self._findings.skipped.append(SkippedEntry(path, folder))

    def _leave_closed_entry(
        self, entry: ClosedEntry, path: str, place: Place, siblings: Collection[str]
    ) -> None:
        """Record a link or an unreadable entry as left out, and as possible work if it may be."""
        known = self._reason_to_deselect(path, place) or clutter.project_folder_reason(
            entry.name, siblings
        )
        self.left_out.append(LeftOut(path, known or entry.reason, may_be_work=not known))
