"""Whole files that are no student's work: the instructor's, handed back, and libraries."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from detector.fingerprint.dispatch import total_bytes
from detector.intake.clutter import LIBRARY
from detector.model.judging import GivenFile
from detector.model.submissions import LeftOut, SourceFile, Submission

_SEVERAL = 3  # two who have the same file are a pair to look at
# In a real course, over 90% of those who had a given file had one version of it. Of a file that
# students write, the commonest version had 15% or less.
_ONE_VERSION = 0.75
_LEAST_OWN_BYTES = 80  # less beside a shared file is a stub, and no work of one's own
_BANNER_BYTES = 1000
_COMMENT_START = re.compile(rb"\W{0,40}(?:/\*|//|#|<!--|--|\"\"\")")
_LICENCE = re.compile(rb"licen[cs]e|public domain")
_RELEASE = re.compile(rb"\bv?\d+\.\d+\.\d+|\bv\d+\.\d+|https?://|copyright|\(c\)")
_DOWNLOAD = re.compile(r"(?:^|/)([a-z][\w.-]{0,60}?[-_@]v?\d+\.\d+\.\d+[\w.-]{0,20})/")
_BLANKS = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"  # and byte order marks


def _name(file: SourceFile) -> str:
    return file.path.rpartition("/")[2]


def _content(file: SourceFile) -> int:
    """The same however an editor or git has saved its spaces and line ends."""
    return zlib.crc32(file.data.translate(None, _BLANKS))


def _library_name(file: SourceFile) -> str:
    """Its download's folder, or its own name if it opens with a release's licence; else empty."""
    if folder := _DOWNLOAD.search(file.path.lower()):
        return folder[1]
    start = file.data[:_BANNER_BYTES].lower()
    is_released = _LICENCE.search(start) and _RELEASE.search(start) and _COMMENT_START.match(start)
    return _name(file).lower() if is_released else ""


def _own_size(files: Iterable[SourceFile]) -> int:
    return sum(len(file.data) for file in files if not file.is_prose)


def without_libraries(
    works: Sequence[Submission], wanted: Set[str]
) -> tuple[list[Submission], list[GivenFile]]:
    """Anyone can type a banner. So a library's file needs other work beside it, and a second
    holder who has it unchanged.
    """
    holders = defaultdict[str, dict[int, list[SourceFile]]](dict)
    for number, work in enumerate(works):
        names = list(map(_library_name, work.files)) if len(work.files) > 1 else []
        own = (file for file, name in zip(work.files, names, strict=False) if not name)
        if any(names) and _own_size(own) >= _LEAST_OWN_BYTES:
            for file, name in zip(work.files, names, strict=True):
                if name and wanted.isdisjoint([name, _name(file).lower()]):
                    holders[name].setdefault(number, []).append(file)

    kept, libraries = list(works), []
    for name, held in sorted(holders.items()):
        contents = {number: set(map(_content, files)) for number, files in held.items()}
        uses = Counter(content for own in contents.values() for content in own)
        shared = {n: [file for file in held[n] if uses[_content(file)] > 1] for n in held}
        if not (shared := {number: files for number, files in shared.items() if files}):
            continue
        libraries.append(GivenFile(name, "library", tuple(works[n].id for n in shared)))
        for number, files in shared.items():
            work, left_out = kept[number], (LeftOut(file.path, LIBRARY) for file in files)
            rest = tuple(file for file in work.files if file not in files)
            kept[number] = replace(work, files=rest, left_out=(*work.left_out, *left_out))
    return kept, libraries


def _stands_for_an_answer(holders: Sequence[Submission], works: Sequence[Submission]) -> bool:
    """Whether those who lack the file hand in just as many, and so have their own in its place."""
    ids = {work.id for work in holders}
    others = Counter(len(work.files) for work in works if work.files and work.id not in ids)
    usual, times = max(others.items(), key=lambda item: item[::-1], default=(0, 0))
    is_set = times >= max(_SEVERAL, _ONE_VERSION * others.total())
    return is_set and all(len(work.files) <= usual for work in holders)


def handed_back(
    works: Sequence[Submission], wanted: Set[str], known: Sequence[SourceFile]
) -> list[tuple[SourceFile, GivenFile]]:
    """The files that several have unchanged, beside work of their own that differs."""
    by_name = defaultdict[str, list[tuple[Submission, SourceFile]]](list)
    for work in works:
        for file in work.files if len(work.files) > 1 else ():
            by_name[_name(file).lower()].append((work, file))

    candidates, named = [], set(map(_content, known))
    for name, held in sorted(by_name.items()):
        if len(held) >= _SEVERAL and name not in wanted:
            contents = [_content(file) for _, file in held]
            [(version, times)] = Counter(contents).most_common(1)
            if times >= max(_SEVERAL, _ONE_VERSION * len(held)) and version not in named:
                candidates.append(
                    [own for own, c in zip(held, contents, strict=True) if c == version]
                )

    # A ring's works are the same in every file, and so have nothing of their own beside them.
    shared = {id(file) for held in candidates for _, file in held}
    found = []
    for held in candidates:
        holders = [work for work, _ in held]
        rests = [[file for file in work.files if id(file) not in shared] for work in holders]
        own = {
            frozenset(map(_content, rest))
            for rest in rests
            if total_bytes(rest) >= _LEAST_OWN_BYTES
        }
        if len(own) >= max(_SEVERAL, len(held) / 2) and not _stands_for_an_answer(holders, works):
            file = held[0][1]
            found.append((file, GivenFile(_name(file), "unchanged", tuple(w.id for w in holders))))
    return found
