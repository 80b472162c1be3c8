"""Sort the works' pieces into parts: by their labels where those hold, and else by what is in them.

Answers to one question use the same messages, names and steps. So a block of code belongs to the
part whose other answers are most like it, which also puts a copy beside its source.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from detector.fingerprint.views import View, of_views
from detector.score.parts.labels import NO_QUESTIONS, Scheme, Sheet
from detector.support.arrays import Floats, Hashes, Ints, number_hashes, ranks_within, totals_before

_VIEWS = (View.VERBATIM, View.FORM)
_SMALLEST_BLOCK = 50  # tokens; a smaller function is like too little to be placed by itself
_FEWEST_PRINTS = 25  # about as many as that has
_CLEARLY = 2  # times as like another part: then a block's label is wrong, as in swapped files
_MARGIN = 0.1  # and by so much, which chance does not reach where all answers look alike
_AGREEING = 0.75  # of the files must be most like their own part; chance gives a half at most
# Whole files are placed by a sample, where there are more fingerprints than both of these.
_ROWS_KEPT = 150_000  # so few take next to no time
_ROWS_FOR_A_FILE = 200  # on average; more tell no better which part a file answers
_STARTS = 3
_ROUNDS = 4
_NONE = -1


class Sorting(NamedTuple):
    """The questions of a sheet, and which of them each piece of each work answers."""

    names: list[str]
    part_of: list[Ints]  # by work and piece: an index into `names`, or -1


class _Key(NamedTuple):
    """A function with its helpers, or the rest of what stands under one label."""

    work: int
    label: str
    root: int


@dataclass(frozen=True)
class _Blocks:
    """Pieces that stay together, and a row for each fingerprint of theirs that recurs."""

    keys: list[_Key]
    sizes: Ints | Floats  # by block: its fingerprints, those that stand only once included
    block: Ints
    column: Ints  # a number for each distinct fingerprint

    def measure_likeness(self, part_of: Ints, parts: int) -> Floats:
        """Return, by block and part, how much of the block is in that part and not in others.

        Each fingerprint votes for the parts of its other holders, and surely if they are in one.
        """
        sizes = np.bincount(part_of[part_of != _NONE], minlength=parts).clip(1)
        # A row's votes depend only on its fingerprint and its own part, so each such cell is
        # worked out once. The last part stands for none.
        cell = self.column * (parts + 1) + (part_of % (parts + 1))[self.block]
        columns = self.column.max(initial=0) + 1
        holders = np.bincount(cell, minlength=columns * (parts + 1))
        used = np.flatnonzero(holders)
        column, own_part = np.divmod(used, parts + 1)
        others = holders.reshape(columns, -1)[column, :parts].T
        shares = (others - (own_part == np.arange(parts)[:, None])) / sizes[:, None]
        votes = (shares / (shares.sum(axis=0) + 1 / len(self.keys))) ** 2
        row = totals_before(holders > 0)[cell]
        totals = np.array([np.bincount(self.block, own[row], len(self.keys)) for own in votes])
        likeness: Floats = totals / self.sizes.clip(1)
        return likeness.T

    def join_files(self) -> tuple["_Blocks", Ints]:
        """Return the blocks with each label's joined into one, and where each block went.

        Of a large class, only a sample of the fingerprints is kept.
        """
        numbers: dict[_Key, int] = {}
        joined = np.array(
            [numbers.setdefault(key._replace(root=_NONE), len(numbers)) for key in self.keys]
        )
        sizes = np.bincount(joined, self.sizes)
        step = len(self.column) // max(_ROWS_KEPT, _ROWS_FOR_A_FILE * len(numbers)) + 1
        column, rest = np.divmod(self.column, step)
        kept = rest == 0
        return _Blocks(list(numbers), sizes / step, joined[self.block[kept]], column[kept]), joined


def _assign_blocks(work: int, sheet: Sheet, scheme: Scheme) -> Iterator[_Key | None]:
    """Yield the block of each piece of a work, or None if it is no answer."""
    labels, pieces, roots = scheme.labels_of(sheet), sheet.outline.pieces, sheet.find_roots()
    answered, sizes = sheet.count_tokens(labels), np.bincount(roots, sheet.tokens)
    for label, root in zip(labels, roots, strict=True):
        is_block = sizes[root] >= _SMALLEST_BLOCK and pieces[root].function not in NO_QUESTIONS
        is_labelled = label in scheme.names or bool(scheme.files and label in answered)
        is_answer = (is_block or is_labelled) and not sheet.files[pieces[root].file].is_prose
        yield _Key(work, label, root if is_block else _NONE) if is_answer else None


def _make_blocks(
    sheets: Sequence[Sheet], fingerprints: Sequence[Hashes], scheme: Scheme
) -> tuple[_Blocks, list[Ints]]:
    """Return the blocks of all works, and for each work the block of each piece."""
    numbers: dict[_Key, int] = {}
    of_piece, hashes, blocks = list[Ints](), [], []
    for work, (sheet, own) in enumerate(zip(sheets, fingerprints, strict=True)):
        keys = _assign_blocks(work, sheet, scheme)
        of_piece.append(
            np.array([numbers.setdefault(key, len(numbers)) if key else _NONE for key in keys])
        )
        block = of_piece[-1].take(sheet.outline.piece_of_print, mode="clip")
        wanted = of_views(own, _VIEWS) & (block != _NONE)
        hashes.append(own[wanted])
        blocks.append(block[wanted])
    block, column = np.concatenate(blocks), np.concatenate(hashes)
    sizes, column = np.bincount(block, minlength=len(numbers)), number_hashes(column)[0]
    recurs = np.bincount(column) > 1
    kept = recurs[column]
    column = totals_before(recurs)[column[kept]]
    return _Blocks(list(numbers), sizes, block[kept], column), of_piece


def _pick_likeness(likeness: Floats, part_of: Ints) -> Floats:
    """Return each block's likeness to the part that `part_of` gives it."""
    own: Floats = likeness[np.arange(len(part_of)), part_of]
    return own


def _place_by_label(blocks: _Blocks, scheme: Scheme) -> Ints:
    """Return each block's part as its label says, or -1 if that names none."""
    numbers = {label: number for number, label in enumerate(scheme.names)}
    return np.array([numbers.get(key.label, _NONE) for key in blocks.keys])


def _correct_by_contents(blocks: _Blocks, part_of: Ints, parts: int) -> Ints:
    """Return each block's part, after placing those with none and moving misplaced ones."""
    is_large = blocks.sizes >= _FEWEST_PRINTS
    # One direction at a time, or a copy and its source would change places.
    for is_forwards in (np.greater, np.less):
        likeness = blocks.measure_likeness(part_of, parts)
        best = likeness.argmax(axis=1)
        is_wrong = is_large & (
            _pick_likeness(likeness, best) > _CLEARLY * _pick_likeness(likeness, part_of) + _MARGIN
        )
        part_of = np.where(
            (part_of == _NONE) | is_wrong & is_forwards(best, part_of), best, part_of
        )
    return part_of


def _measure_agreement(files: _Blocks, part_of: Ints, parts: int) -> float:
    """Return the share of the placed files that are most like their own part."""
    best = files.measure_likeness(part_of, parts).argmax(axis=1)
    return float(np.mean((best == part_of)[part_of != _NONE]))


def _do_names_hold(files: _Blocks, scheme: Scheme) -> bool:
    """Return whether the files' names tell their parts.

    Free names recur too, but they outnumber a work's files and say nothing of their contents.
    """
    if len(scheme.names) <= scheme.files:
        return bool(scheme.names)
    return _measure_agreement(files, _place_by_label(files, scheme), len(scheme.names)) >= _AGREEING


def _give_one_part_each(likeness: Floats, work: Ints) -> Ints:
    """Return each file's likeliest part, keeping a work's files in different ones if possible."""
    part_of: Ints = likeness.argmax(axis=1)
    likeness, is_taken = likeness.copy(), np.zeros((work.max() + 1, likeness.shape[1]), bool)
    for _ in likeness.T:
        merit = likeness.max(axis=1)
        chosen = (ranks_within(work, merit) == 0) & (merit != _NONE)
        part_of[chosen] = likeness[chosen].argmax(axis=1)
        is_taken[work[chosen], part_of[chosen]] = True
        likeness[is_taken[work] | chosen[:, None]] = _NONE
    return part_of


def _cluster_files(files: _Blocks, parts: int) -> Ints | None:
    """Return each file's part by its contents alone, or None if they do not divide the class."""
    work = np.array([key.work for key in files.keys])
    for start in np.flatnonzero(np.bincount(work) == parts)[:_STARTS]:
        part_of: Ints = np.full(len(work), _NONE)
        part_of[work == start] = np.arange(parts)
        for _ in range(_ROUNDS):
            part_of = _give_one_part_each(files.measure_likeness(part_of, parts), work)
        if _measure_agreement(files, part_of, parts) >= _AGREEING:
            return part_of
    return None


def sort_into_parts(
    sheets: Sequence[Sheet], fingerprints: Sequence[Hashes], scheme: Scheme
) -> Sorting | None:
    """Return the works' pieces sorted into named parts, or None if they make no parts."""
    blocks, of_piece = _make_blocks(sheets, fingerprints, scheme)
    names, part_of = list(scheme.names.values()), _place_by_label(blocks, scheme)
    if scheme.files > 1:
        files, file_of = blocks.join_files()
        clustered = None if _do_names_hold(files, scheme) else _cluster_files(files, scheme.files)
        if clustered is not None:
            part_of, names = clustered[file_of], [f"part {n + 1}" for n in range(scheme.files)]
    if not names:
        return None
    part_of = np.append(_correct_by_contents(blocks, part_of, len(names)), _NONE)
    return Sorting(names, [part_of[own] for own in of_piece])
