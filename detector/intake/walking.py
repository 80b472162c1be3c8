"""Going through what one student handed in, to find the files that are worth reading."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.folders import Barred, DirEntry, File, Folder
from detector.intake.rules import DOCUMENT, EXCLUDED, NOT_CODE, Rules, not_in, spellings
from detector.intake.unpacking import Allowance, is_zip_or_tar, unpack
from detector.model.submissions import TEXT, LeftOut
from detector.parse.languages import naming
from detector.parse.languages.naming import extension
from detector.parse.text import notebooks
from detector.support import limits

_MOST_LISTED = 200  # data files in one folder
_XML = ("xml",)  # far more often settings or data than a layout
_OTHER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages", ".wps")


@dataclass(slots=True)
class Wanted:
    path: str
    file: File
    language: str | None  # None where only the content can tell


class Hidden(NamedTuple):
    """What was left out by a rule of ours, and could hold code."""

    path: str
    entry: File | Folder


@dataclass(frozen=True, slots=True)
class _Place:
    path: str = ""  # ends in a slash, unless empty
    roots: tuple[int, ...] = (0,)  # where in the path the student's project may start
    archives: int = 0
    in_generated_site: bool = False


_TOP = _Place()


class Walk:
    """One student's walk. The limits hold for all that it visits together."""

    def __init__(self, rules: Rules, id: str) -> None:
        self.left_out: list[LeftOut] = []
        self._allowance = Allowance(limits.SUBMISSION_UNPACKED_BYTES)
        self._rules = rules
        self._has_patterns = rules.include.given or rules.exclude.given
        self._id = id
        self._found: list[Wanted] = []
        self._hidden: list[Hidden] = []
        self._visited = 0

    def through(self, entries: Sequence[DirEntry]) -> tuple[list[Wanted], list[Hidden]]:
        """A folder with no name stands for what is in it."""
        self._found, self._hidden = [], []
        self._visit(entries, _TOP)
        return self._found, self._hidden

    def allowed(self, hidden: Sequence[Wanted]) -> list[Wanted]:
        """Those that the user's own choice of files does not leave out."""
        return [found for found in hidden if not self._deselected(found.path, _TOP)]

    def _visit(self, entries: Sequence[DirEntry], place: _Place) -> None:
        siblings = {entry.name.lower() for entry in entries}
        if clutter.REPORT_MARKER in siblings:
            self._leave_folder(Folder("", lambda: list(entries)), place.path, clutter.REPORT)
            return
        if clutter.holds_generated_site(siblings):
            place = replace(place, in_generated_site=True)
        is_wrapper = len(siblings) <= 3 and len(siblings - {"__macosx", ".ds_store"}) == 1
        if len(entries) > _MOST_LISTED:
            entries = self._without_data(entries, place)
        # Files first: if the walk is cut short, what is nearest the top has been seen.
        for entry in sorted(entries, key=lambda entry: isinstance(entry, Folder)):
            path = place.path + entry.name
            try:
                if isinstance(entry, Barred):
                    self._leave_barred(entry, path, place, siblings)
                elif isinstance(entry, Folder):
                    self._visit_folder(entry, place, siblings, is_wrapper)
                elif is_zip_or_tar(entry) and not clutter.is_system_file(entry.name):
                    self._visit_packed(entry, place)
                else:
                    self._visit_file(entry, path, place, siblings)
            except UnreadableError as error:
                self.left_out.append(LeftOut(path or ".", str(error), may_be_work=True))

    def _without_data(self, entries: Sequence[DirEntry], place: _Place) -> Sequence[DirEntry]:
        """A folder of pictures or measurements gets one line, not thousands."""
        kept = [
            entry
            for entry in entries
            if not isinstance(entry, File)
            or naming.candidates(entry.name) not in ((), _XML)
            or is_zip_or_tar(entry)
            or self._content_may_tell(entry.name)
            or extension(entry.name) in self._rules.adopted
        ]
        if len(entries) - len(kept) <= _MOST_LISTED:
            return entries
        reason = f"{len(entries) - len(kept):,} files that are {NOT_CODE}"
        self.left_out.append(LeftOut(f"{place.path}*", reason))
        names = {entry.name for entry in kept}
        self._hidden += [
            Hidden(place.path + entry.name, entry)
            for entry in entries
            if isinstance(entry, File)
            and entry.name not in names
            and not self._deselected(place.path + entry.name, place)
        ]
        return kept

    def _visit_folder(
        self, folder: Folder, place: _Place, siblings: Collection[str], is_wrapper: bool
    ) -> None:
        if not folder.name:
            self._visit(folder.entries(), place)
            return
        path = f"{place.path}{folder.name}/"
        if self._rules.exclude.match(self._spellings(path, place)):
            self.left_out.append(LeftOut(path, EXCLUDED))
            return
        if not self._rules.include.spell_out(folder.name):
            if reason := clutter.folder_reason(folder.name, siblings):
                self._leave_folder(folder, path, reason)
                return
            reason = clutter.folder_suspicion(folder.name, place.path)
            if reason and not self._rules.lenient:
                self.left_out.append(LeftOut(path, reason, holds_work(folder)))
                self._hidden.append(Hidden(path, folder))
                return
        self._check_limits(path)
        roots = (*place.roots, len(path)) if is_wrapper else place.roots
        self._visit(folder.entries(), replace(place, path=path, roots=roots))

    def _visit_packed(self, file: File, place: _Place) -> None:
        path = place.path + file.name
        if self._rules.exclude.match(self._spellings(path, place)):
            self.left_out.append(LeftOut(path, EXCLUDED))
            return
        self._check_limits(path)
        if place.archives == limits.PACKING_DEPTH:
            raise UnreadableError(limits.past(f"inside {limits.PACKING_DEPTH} other archives"))
        inside = _Place(f"{path}/", (*place.roots, len(path) + 1), place.archives + 1)
        if entries := unpack(file, self._allowance):
            self._visit(entries, inside)
        else:
            self.left_out.append(LeftOut(path, "empty"))

    def _check_limits(self, path: str) -> None:
        self._visited += 1
        if self._visited > limits.SUBMISSION_ENTRIES:
            raise UnreadableError(
                limits.past(f"over {limits.SUBMISSION_ENTRIES:,} files and folders")
            )
        if path.count("/") > limits.FOLDER_DEPTH:
            raise UnreadableError(limits.past(f"over {limits.FOLDER_DEPTH} folders deep"))

    def _visit_file(self, file: File, path: str, place: _Place, siblings: Collection[str]) -> None:
        rules, name = self._rules, file.name
        if rules.only is not None and path not in rules.only:
            return
        if reason := self._deselected(path, place):
            self.left_out.append(LeftOut(path, reason))
            return
        reason = clutter.file_reason(name, siblings)
        if place.in_generated_site and clutter.is_web_file(name):
            reason = clutter.GENERATED
        if reason and not rules.include.spell_out(name):
            self.left_out.append(LeftOut(path, reason, rules.wary and _could_be_code(name)))
            self._hidden.append(Hidden(path, file))
            return
        options = naming.candidates(name)
        if not options and extension(name) in rules.adopted:
            options = (rules.adopted[extension(name)],)
        # In ann.c.txt, the "c" may be an initial.
        is_prose = rules.language == TEXT and name.lower().endswith(".txt")
        if is_prose or rules.language in options:
            self._keep(Wanted(path, file, rules.language))
        elif options and options != (TEXT,):
            if rules.language:
                self.left_out.append(LeftOut(path, not_in(rules.language)))
            else:
                self._keep(Wanted(path, file, options[0]))
        elif self._content_may_tell(name):
            self._keep(Wanted(path, file, None))
            if not extension(name):
                self._hidden.append(Hidden(path, file))
        elif not options and extension(name) not in _OTHER_DOCUMENTS:
            self.left_out.append(LeftOut(path, NOT_CODE))
            self._hidden.append(Hidden(path, file))
        elif rules.language == TEXT:
            raise UnreadableError("a format that is not read; save it as .docx or .pdf")
        else:
            self.left_out.append(LeftOut(path, DOCUMENT))
            self._hidden.append(Hidden(path, file))

    def _keep(self, found: Wanted) -> None:
        self._check_limits(found.path)
        self._found.append(found)

    def _content_may_tell(self, name: str) -> bool:
        kind, rules = extension(name), self._rules
        if kind in notebooks.EXTENSIONS or not kind:
            return True
        return bool(rules.guess) and kind == ".txt"

    def _deselected(self, path: str, place: _Place) -> str | None:
        if self._has_patterns:
            return self._rules.deselects(self._spellings(path, place))
        return None

    def _spellings(self, path: str, place: _Place) -> list[str]:
        return spellings(path, place.roots, self._id)

    def _leave_folder(self, folder: Folder, path: str, reason: str) -> None:
        if reason == clutter.REPORT:  # anyone can drop the marker into a folder of code
            doubted = holds_work(folder, web=self._rules.wary)
        else:  # nothing can be committed into a repository's own .git
            doubted = self._rules.wary and path != ".git/" and holds_work(folder)
        self.left_out.append(LeftOut(path or ".", reason, doubted))
        self._hidden.append(Hidden(path, folder))

    def _leave_barred(
        self, entry: Barred, path: str, place: _Place, siblings: Collection[str]
    ) -> None:
        known = self._deselected(path, place) or clutter.folder_reason(entry.name, siblings)
        self.left_out.append(LeftOut(path, known or entry.reason, may_be_work=not known))


def _could_be_code(name: str) -> bool:
    is_code = naming.is_code(name) and naming.candidates(name) != _XML
    return is_code or extension(name) in notebooks.EXTENSIONS


def holds_work(folder: Folder, web: bool = True) -> bool:
    """Whether there is code anywhere in it. What is too big or closed to search may hold some."""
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
            elif is_zip_or_tar(entry) or (
                _could_be_code(entry.name) and (web or not clutter.is_web_file(entry.name))
            ):
                return True
    return bool(waiting)
