"""Which of a student's earlier versions are worth parsing."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from detector.intake.history.lines import collect_lines, count_characters, read_lines
from detector.model.history import Version
from detector.model.submissions import SourceFile

MOST_DRAFTS = 6  # for each student, so that no history costs more than as many more works

# Sizes are in characters without spacing, so that braces and the like count for little.
_LEAST_LOSS = 120  # about six lines; less cannot be a strong match
_LEAST_LOST_SHARE = 0.2  # of a version; if less is lost, the rest still matches in a later one
_LARGE_LOSS = 1000  # about fifty lines, which is an answer in itself however large the project is
_PASTED_SHARE = 0.6  # of a version's lost lines, new at once; even growth brings at most half


@dataclass(frozen=True, slots=True)
class _FileLoss:
    size: int  # of all its lines that are not given
    lost: set[bytes]  # those of them that the final files lack


@dataclass(frozen=True, slots=True)
class _Candidate:
    place: int  # among the versions
    files: list[int]  # keys of its files' losses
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
    losses = _find_losses(versions, final, given)
    candidates = _find_candidates(versions, losses)
    pasted = [candidate for candidate in candidates if candidate.is_pasted]
    uncovered = {key: loss.lost for key, loss in losses.items()}
    gains = _cover(pasted, uncovered)
    gains |= _cover(candidates, uncovered)
    return sorted(sorted(gains, key=gains.__getitem__, reverse=True)[:MOST_DRAFTS])


def _find_losses(
    versions: Sequence[Version], final: Sequence[SourceFile], given: Set[bytes]
) -> dict[int, _FileLoss]:
    """Return what each file of the versions has that the final files lack, by the file's `id`."""
    given_files = {file for version in versions if version.is_given for file in version.files}
    given = collect_lines(given_files) | given
    kept = collect_lines(final)
    files = {id(file): file for version in versions for file in version.files}
    losses = {}
    for key, file in files.items():
        own = read_lines(file) - given
        losses[key] = _FileLoss(count_characters(own), own - kept)
    return losses


def _find_candidates(versions: Sequence[Version], losses: dict[int, _FileLoss]) -> list[_Candidate]:
    """Return the versions that have lost enough to be worth parsing if no other were."""
    lost_sizes = {key: count_characters(loss.lost) for key, loss in losses.items()}
    seen_files: set[int] = set()
    seen_lines: set[bytes] = set()
    candidates = []
    for place, version in enumerate(versions):
        keys = [id(file) for file in version.files]
        arrived = 0
        for key in set(keys) - seen_files:
            arrived += count_characters(losses[key].lost - seen_lines)
            seen_lines |= losses[key].lost
            seen_files.add(key)
        lost = sum(lost_sizes[key] for key in keys)
        size = sum(losses[key].size for key in keys)
        least_loss = min(max(_LEAST_LOSS, _LEAST_LOST_SHARE * size), _LARGE_LOSS)
        if lost >= least_loss:
            candidates.append(_Candidate(place, keys, least_loss, arrived >= _PASTED_SHARE * lost))
    return candidates


def _cover(candidates: Sequence[_Candidate], uncovered: dict[int, set[bytes]]) -> dict[int, int]:
    """Return how much each picked candidate adds, by its place, and take that from `uncovered`.

    The one that adds the most goes first, and of equals the earliest.
    """
    picked: dict[int, int] = {}
    while candidates and len(picked) < MOST_DRAFTS:
        sizes = {key: count_characters(lines) for key, lines in uncovered.items()}
        gains = {one.place: sum(sizes[key] for key in one.files) for one in candidates}
        candidates = [one for one in candidates if gains[one.place] >= one.least_loss]
        if candidates:
            best = max(candidates, key=lambda one: gains[one.place])
            picked[best.place] = gains[best.place]
            covered = {line for key in best.files for line in uncovered[key]}
            for key, lines in uncovered.items():
                uncovered[key] = lines - covered
    return picked
