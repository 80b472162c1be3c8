"""Left-out code that a student's own code brings in. The rules for leaving out are public.

An installed package stays out all the same, and a file with a licence is set aside: two students
who use one library would be flagged for it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from detector.errors import UnreadableError
from detector.intake import clutter
from detector.intake.folders import DirEntry, File, Folder
from detector.intake.names import list_names
from detector.intake.walk import SkippedEntry, WantedFile
from detector.model.submissions import SourceFile, Submission
from detector.parse.languages import naming
from detector.parse.text.decoding import decode
from detector.support import limits

# The rest of a line such as `from a import b`, `#include "x.inc"` or `<script src="a.js">`.
_IMPORT = re.compile(
    r"(?:\b(?:import|from|include|require|source|load|use|using|mod)(?:_\w{1,12})?\b"
    r"|\b(?:__import__|src|href|dofile|run_path|run_module|spec_from_file_location)\b"
    r"|^[ \t]{0,80}\.(?= ))(.{0,300})",
    re.MULTILINE,
)
_INCLUDE = re.compile(r"""[#%.`][ \t]{0,9}include[ \t]{0,9}["<']([^"<>'\n]{1,300})""")
_NAME = re.compile(r"[\w-]+")
_FILE_NAME = re.compile(r"[\w.-]+")
_CLASS = re.compile(r"\b[A-Z]\w+")
_STAND_FOR_THEIR_FOLDER = ("__init__", "index", "mod")
_NEED_NO_IMPORT = ("java", "kotlin", "scala", "csharp", "swift")  # to use a class
_RUNS_TEXT = r"(?<![\w.])(?:exec|eval|compile|Function)[ \t]{0,3}\(\s{0,80}"
_RUNS = re.compile(_RUNS_TEXT + r"(?=(\w{0,80}))")
_IS_RUN = re.compile(rf"(?:{_RUNS_TEXT}|(?P<name>\w{{1,80}})[ \t]{{0,3}}=[ \t]{{0,3}})[rRbu]?\Z")
_CAN_RUN_TEXT = ("python", "javascript", "typescript", "ruby", "php")
_STATEMENT = re.compile(
    r"^[ \t]{0,80}(?:def|function|class|for|while|if|import|print|let|const|var)\b.{0,300}[:(={]"
    r"|\) ?[;{]$",
    re.MULTILINE,
)
# An unclosed string matches too, or the search would start again at each of its quotes.
_STRING = re.compile(
    r"""(?P<quote>\"\"\"|'''|`)(?P<long>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)?"""
    r"""|(?P<mark>["'])(?P<short>(?:\\.|(?!(?P=mark))[^\\\n])*+)(?P=mark)?|#[^\n]*""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"""\\([nt\\"'`\n])""")
_ESCAPED = {"n": "\n", "t": "\t", "\n": ""}
_DECODES = re.compile(
    r"\b(?:(?:urlsafe_|standard_)?[ab]\d\d_?decode|decodebytes|atob|base64_decode|decode64"
    r"|decompress|gzinflate|marshal\.loads|fromhex|unhexlify|codecs\.decode|fromCharCode)\s*\("
    r"|[\"']base64[\"']"
)
_DOWNLOADS = re.compile(
    r"\b(?:fetch|download|urlopen|urlretrieve|XMLHttpRequest|curl_exec|URI\.open"
    r"|(?:requests|httpx|axios|https?|HTTP)\.get)\s*\("
    r"|\b(?:get|file_get_contents)\(\s{0,80}[\"']https?://"
)
_SHELL_DECODES_OR_DOWNLOADS = re.compile(rb"base64 +(?:-d|-D|--decode)|\b(?:curl|wget) ")
_SHORTEST_PROGRAM = 200  # characters
_MOST_SEARCHED = 100  # names; with more, it is quicker to take the file apart


class _HiddenFile(NamedTuple):
    """A left-out file that code might import."""

    top: str  # the name of the left-out folder that it is in, if any
    path: str
    file: File


class ImportFinder:
    """Finds which of one attempt's left-out files its code imports. Each is found only once."""

    def __init__(self, hidden: Sequence[SkippedEntry]) -> None:
        self._waiting = defaultdict[str, list[_HiddenFile]](list)  # by what code would call it
        for found in _list_hidden_files(hidden):
            name = found.file.name
            self._waiting[_module_name(found.path) if naming.is_code(name) else name].append(found)
        self._present: set[str] = set()

    def find_imported(self, files: Sequence[SourceFile]) -> list[WantedFile]:
        """Return the left-out files that these files import, include or run."""
        self._present.update(_module_name(file.path) for file in files)
        found: list[WantedFile] = []
        for source in files:
            text = decode(source.data) if self._waiting else ""
            if len(self._waiting) > _MOST_SEARCHED or any(name in text for name in self._waiting):
                found += self._find_named(text, source.language)
        return found

    def _find_named(self, text: str, language: str) -> Iterator[WantedFile]:
        """Yield the left-out files that one source text brings in."""
        imports = "\n".join(_IMPORT.findall(text))
        # Where text is run as code, any file name may be that text's.
        loaded = set(_FILE_NAME.findall(text if _RUNS.search(text) else imports))
        included = {path.rpartition("/")[2] for path in _INCLUDE.findall(text)}
        classes = _CLASS.findall(text) if language in _NEED_NO_IMPORT else []
        modules = {*_NAME.findall(imports), *classes, *(_stem(n) for n in loaded if "." in n)}
        words = set(_NAME.findall(text))
        for name in sorted(self._waiting.keys() & (modules | loaded | included)):
            for top, path, file in self._waiting.pop(name):
                if not naming.is_code(file.name):
                    if name in included or holds_statements(file):
                        yield WantedFile(path, file, language)
                # build/lib/sort.py is a copy of sort.py, unless the code names the folder.
                elif name in modules and (name not in self._present or top.lstrip(".") in words):
                    options = naming.possible_languages(file.name)
                    yield WantedFile(path, file, language if language in options else options[0])
                elif len(self._waiting[name]) < _MOST_SEARCHED:  # another file may yet mean it
                    self._waiting[name].append(_HiddenFile(top, path, file))


def _module_name(path: str) -> str:
    """Return what a file is imported as: "helper" for helper.py and helper/__init__.py."""
    folder = path.rpartition("/")[0]
    return _stem(folder if folder and _stem(path) in _STAND_FOR_THEIR_FOLDER else path)


def _stem(path: str) -> str:
    """Return a path's file name up to its first dot."""
    return path.rpartition("/")[2].partition(".")[0]


def holds_statements(file: File) -> bool:
    """Return whether at least two lines of the file look like statements of a program."""
    with suppress(UnreadableError):
        if file.size <= limits.SOURCE_FILE_BYTES:
            return len(_STATEMENT.findall(decode(file.read()))) > 1
    return False


def _list_hidden_files(hidden: Sequence[SkippedEntry]) -> Iterator[_HiddenFile]:
    """Yield the left-out files and those in left-out folders, but for installed packages."""
    waiting: list[tuple[str, str, DirEntry]] = [
        (entry.name if isinstance(entry, Folder) else "", path.rstrip("/"), entry)
        for path, entry in hidden
    ]
    for top, path, entry in islice(waiting, limits.SUBMISSION_ENTRIES):  # which grows
        if isinstance(entry, File):
            yield _HiddenFile(top, path, entry)
        elif isinstance(entry, Folder) and not path.endswith(".git/objects"):
            with suppress(UnreadableError):
                entries = entry.entries()
                if not clutter.has_package_metadata([inner.name for inner in entries]):
                    waiting += [
                        (top, f"{path}/{inner.name}".lstrip("/"), inner) for inner in entries
                    ]


def describe_unseen_code(works: Sequence[Submission]) -> list[str]:
    """Return a note that names the students who may run encoded or downloaded code."""
    named = []
    for work in works:
        if paths := [file.path for file in work.files if _runs_unseen_text(file)]:
            named.append(work.id if paths[0] == work.id else f"{work.id} ({paths[0]})")
    if not named:
        return []
    return [
        "These run text as code, and seem also to download text or to decode it, as from base64."
        " Any code that they get that way was not compared, so look at it yourself:"
        f" {list_names(named)}."
    ]


def _runs_unseen_text(file: SourceFile) -> bool:
    """Return whether a file runs text as code, and also downloads or decodes some text."""
    if file.language == "bash":
        return _SHELL_DECODES_OR_DOWNLOADS.search(file.data) is not None and _may_run_text(file)
    if file.language not in _CAN_RUN_TEXT or not _may_run_text(file):
        return False
    text = decode(file.data)
    return bool(_RUNS.search(text) and (_DECODES.search(text) or _DOWNLOADS.search(text)))


def _may_run_text(file: SourceFile) -> bool:
    """Return whether a file has a word such as `exec` or `eval`, which is quick to tell."""
    if file.language == "bash":
        return re.search(rb"\beval\b|\| *(?:ba)?sh\b", file.data) is not None
    return b"exec" in file.data or b"eval" in file.data or b"Function(" in file.data


def extract_run_strings(file: SourceFile) -> list[SourceFile]:
    """Return the programs that a file holds as strings and gives to `exec` or `eval`."""
    may_run = file.language in _CAN_RUN_TEXT and _may_run_text(file)
    return list(_search_run_strings(file)) if may_run else []


def _search_run_strings(file: SourceFile) -> Iterator[SourceFile]:
    """Yield, as a source file, each long string that the file gives to `exec` or `eval`."""
    text = decode(file.data)
    if not (names := set(_RUNS.findall(text))):
        return
    line, counted = 1, 0
    for string in _STRING.finditer(text):
        code, start = string["long"] or string["short"] or "", string.start()
        if len(code) < _SHORTEST_PROGRAM:
            continue
        line, counted = line + text.count("\n", counted, start), start
        use = _IS_RUN.search(text, max(0, start - _SHORTEST_PROGRAM), start)
        if use and (not use["name"] or use["name"] in names):
            if text[start - 1] not in "rR":
                code = _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), code)
            path = f"{file.path}/string at line {line}{naming.extension(file.path)}"
            yield SourceFile(path, file.language, code.encode(errors="replace"))
