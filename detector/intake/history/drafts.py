"""Which of a student's earlier versions are worth parsing."""

from array import array
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cache

import numpy as np

from detector.intake.history.lines import collect_lines, count_characters, read_lines
from detector.model.submissions import SourceFile, Version

MOST_DRAFTS = 6  # for each student, so that no history costs more than as many more works

# Sizes are in characters without spacing, so that braces and the like count for little.
_LEAST_LOSS = 120  # about six lines; less cannot be a strong match
_LEAST_LOST_SHARE = 0.2  # of a version; if less is lost, the rest still matches in a later one
_LARGE_LOSS = 1000  # about fifty lines, which is an answer in itself however large the project is
_PASTED_SHARE = 0.6  # of a version's lost lines, new at once; even growth brings at most half


@dataclass(frozen=True, slots=True)
class _Candidate:
    place: int  # among the versions
    files: list[int]  # their numbers in `_LostLines`
    least_loss: float  # what it must add to the picked versions to be worth parsing
    is_pasted: bool


def pick_drafts(
    versions: Sequence[Version], final: Sequence[SourceFile], given: Set[bytes] = frozenset()
) -> list[int]:
    """Return the places of the versions that hold work which the final files and the rest lack.

    `versions` are oldest first. `given` lines, from `collect_lines`, count for nothing, nor do
    those of given versions. A version whose lost lines mostly arrived at once goes before those
    that it was turned into, so that a copy is compared as it was pasted. Of more than MOST_DRAFTS,
    those that lost the most are kept.
    """
    given_files = {file for version in versions if version.is_given for file in version.files}
    given_lines = collect_lines(given_files) | given
    known = collect_lines(final) | given_lines
    lost = _LostLines(versions, known)
    candidates = _find_candidates(lost, given_lines)
    gains = _pick_greedily([one for one in candidates if one.is_pasted], lost)
    gains |= _pick_greedily(candidates, lost)
    return sorted(sorted(gains, key=gains.__getitem__, reverse=True)[:MOST_DRAFTS])


class _LostLines:
    """The lines of each file of a history that are not among the known ones.

    They are parallel arrays, since sets of a long history's lines would take gigabytes.
    """

    def __init__(self, versions: Sequence[Version], known: set[bytes]) -> None:
        numbers: dict[SourceFile, int] = {}
        self.by_version = [  # the numbers of each version's files
            [numbers.setdefault(file, len(numbers)) for file in version.files]
            for version in versions
        ]
        self.files = list(numbers)  # oldest first
        hashes, sizes, counts = array("q"), array("q"), array("q")
        for file in self.files:
            lost = read_lines(file) - known
            hashes.extend(map(hash, lost))
            sizes.extend(map(len, lost))
            counts.append(len(lost))
        _, self._first_uses, self._lines = np.unique(hashes, return_index=True, return_inverse=True)
        self._files = np.repeat(np.arange(len(self.files)), counts)
        self._sizes = np.asarray(sizes)
        self._is_uncovered = np.ones(len(self._first_uses), bool)

    def measure_new(self) -> list[float]:
        """Return, for each file, the size of its lost lines that no older file has."""
        files, sizes = self._files[self._first_uses], self._sizes[self._first_uses]
        return list(np.bincount(files, sizes, len(self.files)).tolist())

    def measure_uncovered(self) -> list[float]:
        """Return, for each file, the size of its lost lines that no covered file has."""
        sizes = self._sizes * self._is_uncovered[self._lines]
        return list(np.bincount(self._files, sizes, len(self.files)).tolist())

    def cover(self, files: Sequence[int]) -> None:
        """Stop counting the lines of the files with those numbers, in any file that has them."""
        self._is_uncovered[self._lines[np.isin(self._files, files)]] = False


def _find_candidates(lost: _LostLines, given: Set[bytes]) -> list[_Candidate]:
    """Return the versions that have lost enough to be worth parsing if no other were."""

    @cache
    def measure_own(file: int) -> int:
        """Return the size of a file's lines that are not given, whether lost or kept."""
        return count_characters(read_lines(lost.files[file]) - given)

    new_sizes, lost_sizes = lost.measure_new(), lost.measure_uncovered()
    seen: set[int] = set()
    candidates = []
    for place, files in enumerate(lost.by_version):
        unseen = set(files) - seen
        seen |= unseen
        loss = sum(lost_sizes[file] for file in files)
        if loss < _LEAST_LOSS:  # as in most versions, which then need not be measured
            continue
        arrived = sum(new_sizes[file] for file in unseen)
        size = sum(map(measure_own, files))
        least_loss = min(max(_LEAST_LOSS, _LEAST_LOST_SHARE * size), _LARGE_LOSS)
        if loss >= least_loss:
            candidates.append(_Candidate(place, files, least_loss, arrived >= _PASTED_SHARE * loss))
    return candidates


def _pick_greedily(candidates: Sequence[_Candidate], lost: _LostLines) -> dict[int, float]:
    """Return how much each picked candidate adds, by its place, and cover its lines.

    The one that adds the most goes first, and of equals the earliest.
    """
    picked: dict[int, float] = {}
    while candidates and len(picked) < MOST_DRAFTS:
        sizes = lost.measure_uncovered()
        gains = {one.place: sum(sizes[file] for file in one.files) for one in candidates}
        candidates = [one for one in candidates if gains[one.place] >= one.least_loss]
        if candidates:
            best = max(candidates, key=lambda one: gains[one.place])
            picked[best.place] = gains[best.place]
            lost.cover(best.files)
    return picked
