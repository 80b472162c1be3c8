"""Find the files that a few works have byte for byte."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from detector.fingerprint.views import View, of_views
from detector.score.cohort import Cohort

_MOST_HOLDERS = 50  # what more have is told by its case's size
_LEAST_PRINTS = 40  # about 100 tokens that were not given; shorter answers can coincide


@dataclass(frozen=True)
class SharedFile:
    holders: dict[int, int]  # by work, an index into its files


def _count_own_prints(cohort: Cohort, work: int, file: int) -> int:
    """Return how many of a work's fingerprints as written come from one of its files."""
    outline = cohort.found[work].outline
    is_in_file = np.array([piece.file == file for piece in outline.pieces], bool)
    if not is_in_file.any():
        return 0
    is_written = of_views(cohort.fingerprints[work], [View.RENAMED])
    return int(is_in_file.take(outline.piece_of_print[is_written], mode="clip").sum())


def find_shared_files(cohort: Cohort) -> list[SharedFile]:
    """Return the files of real length that a few works have unchanged, apart from line ends."""
    holders = defaultdict[bytes, dict[int, int]](dict)
    for work, member in enumerate(cohort.members):
        for number, file in enumerate(member.files):
            holders[file.data.replace(b"\r\n", b"\n")].setdefault(work, number)
    return [
        SharedFile(own)
        for own in holders.values()
        if 2 <= len(own) <= _MOST_HOLDERS
        and _count_own_prints(cohort, *next(iter(own.items()))) >= _LEAST_PRINTS
    ]
