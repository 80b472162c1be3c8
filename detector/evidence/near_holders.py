"""Find the works that have much of a text in one place, though not all of it.

A search for the whole text misses a classmate who changed one character of it. So long pieces of
the text are searched for, and wherever several turn up, its short pieces are counted nearby.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from detector.evidence.text_search import find_holders
from detector.support.arrays import Hashes, Ints, Mask, find_sorted

_PROBE = 16  # bytes of a piece that is searched for in the class: about a statement, or 3 words
_PIECE = 8  # bytes of a piece that is counted nearby; one changed character costs one piece
_MOST_PIECES = {_PROBE: 32, _PIECE: 100}  # by size; enough to tell a share to a few points
_LEAST_PROBES = 0.2  # share; a work with fewer can hardly have most of the text
_MOST_MISSES = 10  # works that lack much of the text; those with fewer probes are then not tried
_PROBES_TRIED = 3  # since one may turn up by chance, far from the rest
_MOST_PLACES = 6  # that are tried in one work, which bounds the cost of a repetitive one
_NEARLY_ALL, _MOST = 0.8, 0.5  # shares of a text's pieces


class NearHolders(NamedTuple):
    """The numbers of the works that have much of a text."""

    nearly_all: set[int]
    most: set[int]  # of the text, or of what its versions have in common; includes `nearly_all`


def _cut_into_pieces(text: bytes, size: int) -> list[bytes]:
    """Return a text's pieces of `size` bytes, end to end; of a long text, an even sample.

    The last piece ends where the text does, and may overlap. A text under `size` has none.
    """
    if len(text) < size:
        return []
    last, step = len(text) - size, max(size, len(text) // _MOST_PIECES[size])
    return [text[start : start + size] for start in (*range(0, last, step), last)]


def _list_all_pieces(text: bytes) -> Hashes:
    """Return, sorted, the piece of 8 bytes that begins at each place in a text, as a number."""
    return np.sort(np.ndarray(max(len(text) - _PIECE + 1, 0), "<u8", text, strides=1))


class _Pieces:
    """An even sample of the short pieces of a text, which is one of several versions."""

    def __init__(self, text: bytes, versions: Collection[bytes]) -> None:
        self._pieces = np.frombuffer(b"".join(_cut_into_pieces(text, _PIECE)), "<u8")
        self._is_common = np.ones(len(self._pieces), bool)
        for version in versions:
            if version != text:
                self._is_common &= self._mark_held(version)
        self.are_mostly_common = bool(self._is_common.sum() > _MOST * len(self._pieces))

    def _mark_held(self, stretch: bytes) -> Mask:
        """Return which of the pieces a stretch holds."""
        return find_sorted(_list_all_pieces(stretch), self._pieces)[1]

    def measure_shares(self, stretch: bytes) -> tuple[float, float]:
        """Return the share that a stretch holds of the pieces, and of those in every version.

        The second is 0 unless the versions have most of the pieces in common.
        """
        is_held = self._mark_held(stretch)
        of_all = np.count_nonzero(is_held) / len(is_held)
        if not self.are_mostly_common:
            return of_all, 0
        common = is_held[self._is_common]
        return of_all, np.count_nonzero(common) / len(common)


def share_most_text(versions: Collection[bytes]) -> bool:
    """Return whether over half of each version's short pieces stand in all the other versions.

    It is True if there is only one version.
    """
    return len(versions) == 1 or all(_Pieces(text, versions).are_mostly_common for text in versions)


def _find_places(work: bytes, probes: Sequence[bytes], text: bytes) -> Iterator[bytes]:
    """Yield a few stretches of a work in which a text may lie, each with a margin around it.

    `probes` are pieces of the text, and a stretch lies around a place where the work has one.
    """
    margin = len(text) // 4 + 2 * _PROBE  # for what the work has added
    tried: list[int] = []
    for probe in probes:
        offset, at = text.index(probe), work.find(probe)
        while at >= 0 and len(tried) < _MOST_PLACES:
            start = at - offset
            if all(abs(start - earlier) > margin // 2 for earlier in tried):
                tried.append(start)
                yield work[max(start - margin, 0) : start + len(text) + margin]
            at = work.find(probe, at + margin // 2)


def _find_candidates(
    text: bytes, holders: Mapping[bytes, Ints]
) -> Iterator[tuple[int, list[bytes]]]:
    """Yield each work that has enough of a text's probes, with the few rarest that it has.

    A probe is a piece of `_PROBE` bytes, and `holders` has the numbers of the works with each. The
    works with the most probes come first.
    """
    probes = sorted(dict.fromkeys(_cut_into_pieces(text, _PROBE)), key=lambda p: len(holders[p]))
    if not probes:
        return
    works = np.concatenate([holders[probe] for probe in probes])
    probe_of = np.arange(len(probes)).repeat([len(holders[probe]) for probe in probes])
    shares = np.bincount(works) / len(probes)
    enough = (shares >= _LEAST_PROBES).nonzero()[0]
    for work in enough[(-shares[enough]).argsort(kind="stable")].tolist():
        yield work, [probes[n] for n in probe_of[works == work][:_PROBES_TRIED].tolist()]


def find_near_holders(
    wanted: Sequence[Collection[bytes]], works: Sequence[bytes]
) -> list[NearHolders]:
    """Return, for each set of versions of a text, the works with nearly all or most of one.

    The search ends after a few works that lack nearly all of it, so `most` may be incomplete.
    """
    texts = {text for versions in wanted for text in versions}
    probes = sorted({probe for text in texts for probe in _cut_into_pieces(text, _PROBE)})
    holders = dict(zip(probes, find_holders(probes, works), strict=True))
    return [_search_near(versions, holders, works) for versions in wanted]


def _search_near(
    versions: Collection[bytes], holders: Mapping[bytes, Ints], works: Sequence[bytes]
) -> NearHolders:
    """Return the works that have nearly all, and those that have most, of a version of a text.

    `holders` has the works with each probe. The search for a version ends after `_MOST_MISSES`
    works that lack nearly all of it.
    """
    found = NearHolders(set(), set())
    for text in sorted(versions):
        pieces, misses = _Pieces(text, versions), 0
        for work, probes in _find_candidates(text, holders):
            if work in found.nearly_all:  # of another version
                continue
            for stretch in _find_places(works[work], probes, text):
                of_all, of_common = pieces.measure_shares(stretch)
                if of_all >= _NEARLY_ALL:
                    found.nearly_all.add(work)
                    break
                if max(of_all, of_common) > _MOST:
                    found.most.add(work)
            misses += work not in found.nearly_all
            if misses == _MOST_MISSES:
                break
    found.most.update(found.nearly_all)
    return found
