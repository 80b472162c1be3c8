"""How many words a few hand-ins share, where names alone do not tell a class from a project."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from detector.errors import UnreadableError
from detector.intake.archives import UnpackBudget
from detector.intake.class_entries import (
    is_container,
    list_entries,
    may_be_handed_in,
    split_off_clutter,
)
from detector.intake.folders import DirEntry, File
from detector.intake.students import Student
from detector.support import limits

Words = frozenset[bytes]

_FILES_READ = 4  # of one hand-in
_ENTRIES_SEEN = 200
_BYTES_READ = 20_000  # of one file
_WORD = re.compile(rb"[A-Za-z_\x80-\xff][\w\x80-\xff]+")
_EVERYWHERE = 0.75  # a word in this share of all hand-ins is the language's, and tells nothing
_CLOSER = 1.25  # times as alike, for two answers to one question


class WordOverlap(NamedTuple):
    """The share of their words, from 0 to 1, that two hand-ins typically have in common."""

    within: float  # one folder
    across: float  # two folders
    namesakes: float  # two folders, under one name
    has_counterparts: bool  # most are clearly closest to one in another folder


def first_files(student: Student) -> list[File]:
    """Return the first few files of a student's latest attempt, nearest the top first."""
    budget = UnpackBudget(limits.SUBMISSION_UNPACKED_BYTES)
    entries = [entry for attempt in student.attempts[:1] for entry in attempt.entries]
    files = (
        entry
        for entry in islice(_breadth_first(entries, budget), _ENTRIES_SEEN)
        if isinstance(entry, File) and may_be_handed_in(entry) and not is_container(entry)
    )
    return list(islice(files, _FILES_READ))


def _breadth_first(entries: list[DirEntry], budget: UnpackBudget) -> Iterator[DirEntry]:
    """Yield the entries, and then those inside them, level by level. The list grows meanwhile."""
    for entry in entries:  # which grows
        yield entry
        if is_container(entry):
            with suppress(UnreadableError):
                entries += split_off_clutter(list_entries(entry, budget))[0]


def sample_words(student: Student) -> Words:
    """Return the words at the start of a student's first few files."""
    words: set[bytes] = set()
    for file in first_files(student):
        with suppress(UnreadableError):
            start = file.read()[:_BYTES_READ] if file.size <= limits.SOURCE_FILE_BYTES else b""
            words.update(_WORD.findall(start.replace(b"\0", b"")))  # UTF-16 too
    return frozenset(words)


def share_words(one: Words, other: Words) -> float:
    """Return the share of all words in two sets that are in both."""
    either = len(one | other)
    return len(one & other) / either if either else 1


class _Sample(NamedTuple):
    """The words of one hand-in, with its name and the number of its folder."""

    folder: int
    name: str
    words: Words

    def share(self, other: "_Sample") -> float:
        """Return the share of all words of the two hand-ins that both have."""
        return share_words(self.words, other.words)


def measure_overlap(folders: Sequence[Mapping[str, Words]]) -> WordOverlap:
    """Return how alike hand-ins are within and across folders.

    Each folder maps the names of some of its hand-ins to their words.
    """
    everyone = [_Sample(n, *named) for n, own in enumerate(folders) for named in own.items()]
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
    return WordOverlap(
        _mean(within), _mean(across), _mean(namesakes), 2 * counterparts > len(everyone)
    )


def _mean(shares: Sequence[float]) -> float:
    """Return the mean, or 0 if there is nothing to average."""
    return fmean(shares) if shares else 0
