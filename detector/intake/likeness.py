"""A glance at a few hand-ins' words, where names alone do not tell a class from a project."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from detector.errors import UnreadableError
from detector.intake.folders import DirEntry, File
from detector.intake.opening import inside, may_be_handed_in, opens, without_clutter
from detector.intake.students import Student
from detector.intake.unpacking import Allowance
from detector.support import limits

Words = frozenset[bytes]

_FILES_READ = 4  # of one hand-in
_ENTRIES_SEEN = 200
_BYTES_READ = 20_000  # of one file
_WORD = re.compile(rb"[A-Za-z_\x80-\xff][\w\x80-\xff]+")
_EVERYWHERE = 0.75  # a word in this share of all hand-ins is the language's, and tells nothing
_CLOSER = 1.25  # times as alike, for two answers to one question


class Likeness(NamedTuple):
    """The share of their words, from 0 to 1, that two hand-ins typically have in common."""

    within: float  # one folder
    across: float  # two folders
    namesakes: float  # two folders, under one name
    has_counterparts: bool  # most are clearly closest to one in another folder


def first_files(student: Student) -> list[File]:
    allowance = Allowance(limits.SUBMISSION_UNPACKED_BYTES)
    entries = [entry for attempt in student.attempts[:1] for entry in attempt.entries]
    files = (
        entry
        for entry in islice(_breadth_first(entries, allowance), _ENTRIES_SEEN)
        if isinstance(entry, File) and may_be_handed_in(entry) and not opens(entry)
    )
    return list(islice(files, _FILES_READ))


def _breadth_first(entries: list[DirEntry], allowance: Allowance) -> Iterator[DirEntry]:
    for entry in entries:  # which grows
        yield entry
        if opens(entry):
            with suppress(UnreadableError):
                entries += without_clutter(inside(entry, allowance))[0]


def words_of(student: Student) -> Words:
    words: set[bytes] = set()
    for file in first_files(student):
        with suppress(UnreadableError):
            start = file.read()[:_BYTES_READ] if file.size <= limits.SOURCE_FILE_BYTES else b""
            words.update(_WORD.findall(start.replace(b"\0", b"")))  # UTF-16 too
    return frozenset(words)


class _Glance(NamedTuple):
    folder: int
    name: str
    words: Words

    def share(self, other: "_Glance") -> float:
        either = len(self.words | other.words)
        return len(self.words & other.words) / either if either else 1


def likeness(folders: Sequence[Mapping[str, Words]]) -> Likeness:
    """Of two or more folders, each with the words of some of its hand-ins, by name."""
    everyone = [_Glance(n, *named) for n, own in enumerate(folders) for named in own.items()]
    holders = Counter(word for one in everyone for word in one.words)
    common = {word for word, count in holders.items() if count > _EVERYWHERE * len(everyone)}
    everyone = [one._replace(words=one.words - common) for one in everyone]
    within, across, namesakes, counterparts = [], [], [], 0
    for one in everyone:
        near = [
            one.share(other)
            for other in everyone
            if other.folder == one.folder and other is not one
        ]
        far = [one.share(other) for other in everyone if other.folder != one.folder]
        within += near
        across += far
        namesakes += [one.share(o) for o in everyone if o.name == one.name and o is not one]
        counterparts += max(far, default=0) > _CLOSER * max(near, default=0)
    return Likeness(
        _mean(within), _mean(across), _mean(namesakes), 2 * counterparts > len(everyone)
    )


def _mean(shares: Sequence[float]) -> float:
    return fmean(shares) if shares else 0
