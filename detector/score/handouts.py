"""Find what several students share beside work of their own.

It may be a handout, a library, lecture code or a leak, and the files cannot tell which. So it
counts in no score, and is put to the reviewer as one question. What is nearly all of its holders'
answers is no such thing: it is their solution, and is flagged.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.views import View, of_views
from detector.score.cohort import Cohort
from detector.score.families import find_families
from detector.score.index import Index
from detector.score.parts import Division, Portion
from detector.score.rules import MANY
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    count_distinct,
    distinct,
    find_runs,
    find_sorted,
    group_hashes,
    join_ranges,
    quantile,
)
from detector.support.hashing import mix

_SEVERAL = 3  # two who share something are a pair to look at
_A_GROUP = 5  # fewer who each renamed a function have more likely hidden it than adapted it
_NEARLY_EVERYONE = 2 / 3
_SMALLEST_SEED = 12  # fingerprints with much the same holders; fewer are an idiom
_LEAST_AS_WRITTEN = 24  # fingerprints, about 60 tokens; less than that flags no one
# What many have weighs little already, so it must be longer to matter: 100 tokens, with so many
# long passages. Prescribed messages and idioms are too scattered for that.
_LEAST_WIDESPREAD, _LEAST_PASSAGES = 40, 20
_EXAMPLES = 8  # holders; each has changed other functions
_FILLED = 0.8  # of a function; the rest is an edit, and no work of its holder's own
_LEAST_OWN_SHARE = 0.2  # a copier's edits and additions seldom come to more
_SOME_HOLDERS = 0.2  # a share; so many do not have one rare fingerprint by chance
_RARER_OUTSIDE = 3  # times
_ALL_BUT_A_FEW = 0.9
_MOST_OF_A_FILE = 0.75


@dataclass(frozen=True)
class Handout:
    part: str  # in whose answers it lies; empty if the assignment is one part
    is_prose: bool
    holders: Ints  # current works with at least half of it, the one with most first
    hashes: Hashes  # sorted: its fingerprints that few others have, which count for no one


def _find_seeds(index: Index) -> Iterator[Ints]:
    """Yield sets of columns that much the same works have, largest first.

    Columns whose holders agree are likely to agree in their least hashed holder too.
    """
    columns, postings = index.locate_view(View.RENAMED)
    is_held = index.holders[columns] >= _SEVERAL
    if not is_held.any():
        return
    lots = mix(np.arange(1, index.size + 1, dtype=np.uint64))
    holders, starts = index.postings[postings], index.starts[columns] - postings.start
    least = np.minimum.reduceat(lots[holders], starts)
    greatest = np.maximum.reduceat(lots[holders], starts)
    order, is_first = group_hashes((least ^ mix(greatest))[is_held])
    held = (np.flatnonzero(is_held) + columns.start)[order]
    first, last = find_runs(is_first)
    for seed in np.argsort(first - last, kind="stable").tolist():
        if last[seed] - first[seed] < _SMALLEST_SEED:
            return
        yield held[first[seed] : last[seed]]


def _find_holders(index: Index, columns: Ints) -> Ints:
    """Return the works that have at least half of some columns, the one with most first."""
    works, counts = count_distinct(index.list_holders(columns))
    return works[np.argsort(-counts, kind="stable")[: np.count_nonzero(2 * counts >= len(columns))]]


def _find_core(index: Index, works: Ints, answers: int) -> tuple[Ints, Mask]:
    """Return the columns that most of some works have, and which of them mark those works out.

    `answers` is the number of all works. Where most of them are among the works, so are most
    holders of the task's own messages and idioms, which must not be taken along.
    """
    columns, counts = index.count_holders_among(works)
    columns, counts = columns[2 * counts > len(works)], counts[2 * counts > len(works)]
    inside, outside = counts / len(works), index.holders[columns] - counts
    is_rare_outside = (outside + 1) / (answers - len(works) + 1) <= inside / _RARER_OUTSIDE
    return columns, (counts >= outside) & (is_rare_outside | (inside >= _ALL_BUT_A_FEW))


def _have_own_work(index: Index, works: Ints) -> bool:
    """Return whether a typical one of the works has much that does not tie it to the others.

    In a ring that reworked one solution, each member has kept other parts of it. So what a few of
    them have, and hardly anyone else, ties them too.
    """
    owner, columns = index.list_columns(works, index.view == View.FORM)
    counts = np.bincount(columns)[columns]
    others = np.delete(index.sizes[:, View.FORM], works)
    outside = (index.holders[columns] - counts) / max(np.count_nonzero(others), 1)
    is_theirs = counts / len(works) >= _RARER_OUTSIDE * outside
    is_theirs &= counts >= max(2, _SOME_HOLDERS * len(works))
    is_shared = is_theirs | (2 * counts > len(works))
    shared = np.bincount(owner[is_shared], minlength=index.size)[works]
    sizes = index.sizes[works, View.FORM]
    if quantile((sizes - shared) / sizes.clip(1), 0.5) >= _LEAST_OWN_SHARE:
        return True
    # Beside a large library or test script, a whole answer is a small share.
    return bool(
        others.any() and 2 * quantile(sizes - shared, 0.5) >= quantile(others[others > 0], 0.5)
    )


def mark_filled_pieces(work: Fingerprinted, hashes: Hashes) -> Mask:
    """Return which of a work's fingerprints lie in functions or cells that some others fill."""
    piece = work.outline.piece_of_print
    if not len(piece):  # an export keeps no outlines
        return np.zeros(len(work.hashes), bool)
    is_written = of_views(work.hashes, [View.RENAMED])
    is_given = is_written & find_sorted(hashes, work.hashes)[1]
    is_filled: Mask = np.bincount(piece, is_given) > _FILLED * np.bincount(piece, is_written)
    return is_filled[piece]


def _find_unchanged_pieces(
    cohort: Cohort, works: Ints, wanted: Hashes, enough: Mapping[View, int]
) -> Hashes:
    """Return the fingerprints of each function or cell that several of the works have unchanged.

    It must hold one of the `wanted` fingerprints, and be the same in a view in `enough` works.
    """
    uses, found = Counter[bytes](), dict[bytes, tuple[int, int]]()  # a work and its piece
    for work in works.tolist():
        hashes, piece = cohort.fingerprints[work], cohort.found[work].outline.piece_of_print
        if not len(piece):  # an export keeps no outlines
            continue
        first = hashes.searchsorted(wanted)  # a fingerprint stands once for each piece that has it
        places = join_ranges(first, hashes.searchsorted(wanted, "right") - first)
        numbers = distinct(piece[places]).tolist()
        for view, least in enough.items():
            is_in_view = of_views(hashes, [view])
            own, piece_of_own = hashes[is_in_view], piece[is_in_view]
            for signature, number in {own[piece_of_own == n].tobytes(): n for n in numbers}.items():
                uses[signature] += bool(signature)
                if uses[signature] >= least:
                    found.setdefault(signature, (work, number))
    pieces = (
        cohort.fingerprints[work][cohort.found[work].outline.piece_of_print == number]
        for work, number in found.values()
    )
    return distinct(np.concatenate([wanted[:0], *pieces]))


def _fills_a_file(cohort: Cohort, work: int, hashes: Hashes) -> bool:
    """Return whether some fingerprints make up most of one of a work's files."""
    own, outline = cohort.fingerprints[work], cohort.found[work].outline
    file = np.zeros(len(own), np.int64)
    if outline.pieces:
        file = np.array([p.file for p in outline.pieces]).take(outline.piece_of_print, mode="clip")
    is_form = of_views(own, [View.FORM])
    shared = np.bincount(file[is_form], find_sorted(hashes, own[is_form])[1])
    return bool((shared > _MOST_OF_A_FILE * np.bincount(file[is_form])).any())


def _has_known_source(cohort: Cohort, holders: Ints, hashes: Hashes) -> bool:
    """Return whether shared material is a file of outside work, or of a few past students.

    What many had in past terms as well was more likely handed out then too.
    """
    roster = cohort.roster
    past = holders[roster.is_past[holders] & ~roster.is_outside[holders]]
    sources = [*holders[roster.is_outside[holders]], *(past if len(past) < _SEVERAL else ())]
    return any(_fills_a_file(cohort, int(work), hashes) for work in sources)


def _has_versions(part: Portion) -> bool:
    """Return whether nearly every answer to a part is in a group of nearly identical ones.

    That is how a quiz looks whose given code comes in several versions.
    """
    sizes = np.bincount(find_families(part.index).centre)
    return bool(sizes[sizes >= _SEVERAL].sum() > _NEARLY_EVERYONE * part.answers)


class _Search:
    """The search among the answers to one part."""

    def __init__(self, cohort: Cohort, index: Index, whole: Index, *, has_versions: bool) -> None:
        self._cohort, self._index, self._whole = cohort, index, whole
        self._has_versions = has_versions  # while in some other part the students work alone
        self._answers = int(index.sizes.any(axis=1).sum())
        self._is_prose = bool(index.sizes[:, View.SENTENCES].any())
        self._is_found = np.zeros(len(index.hashes), bool)  # by column: it is in a handout
        self._has_handout = np.zeros(index.size, bool)  # by work

    def _count(self, columns: Ints, view: View) -> int:
        """Return how many of some columns belong to a view."""
        return int(np.count_nonzero(self._index.view[columns] == view))

    def _choose_widespread(self, holders: Ints, theirs: Ints) -> Ints:
        """Return those of the columns that mark many holders out which make a long stretch.

        Where they fill whole functions, the rest are the task's own messages and idioms.
        """
        hashes = self._index.hashes[theirs]
        examples = [self._cohort.found[work] for work in holders[:_EXAMPLES].tolist()]
        filled = [own.hashes[mark_filled_pieces(own, hashes)] for own in examples]
        in_functions = theirs[find_sorted(distinct(np.concatenate(filled)), hashes)[1]]
        for chosen in (in_functions, theirs):
            is_long = self._count(chosen, View.RENAMED) >= _LEAST_WIDESPREAD
            if is_long and self._count(chosen, View.PASSAGE) >= _LEAST_PASSAGES:
                return chosen
        return theirs[:0]

    def _choose_handed_out(self, holders: Ints, theirs: Ints) -> Ints:
        """Return those of the columns that mark some holders out which could have been given."""
        # A part that nearly everyone answers alike may be a file that was given for the others.
        is_everyones = len(holders) > _NEARLY_EVERYONE * self._answers
        beside = self._whole if is_everyones else self._index
        if not self._has_versions and not _have_own_work(beside, holders):
            if not self._has_handout[holders].all():
                return theirs[:0]
            # Whoever did nothing has kept the parts of a handout that the others replaced.
            enough = {View.VERBATIM: _A_GROUP}
        elif len(holders) > MANY or (self._is_prose and len(holders) >= _A_GROUP):
            return self._choose_widespread(holders, theirs)
        else:
            # A few who share only some lines of a function have more likely reworked a solution.
            enough = {View.VERBATIM: _SEVERAL, View.RENAMED: _A_GROUP}
        hashes = self._index.hashes[theirs]
        unchanged = _find_unchanged_pieces(self._cohort, holders, hashes, enough)
        return theirs[find_sorted(unchanged, hashes)[1]]

    def grow(self, seed: Ints, part: str) -> Handout | None:
        """Return the handout that a seed of columns is part of, unless it is none or is known."""
        index, roster = self._index, self._cohort.roster
        if len(seed := seed[~self._is_found[seed]]) < _SMALLEST_SEED:
            return None
        holders = _find_holders(index, seed)
        is_past = roster.is_past[holders]
        teams = [len(distinct(roster.team[holders[own]])) for own in (is_past, ~is_past)]
        if max(teams) < _SEVERAL:  # two who copied from one past work are no handout's holders
            return None
        core, is_theirs = _find_core(index, holders, self._answers)
        theirs = core[is_theirs & ~self._is_found[core]]
        if self._count(theirs, View.RENAMED) < _LEAST_AS_WRITTEN:
            return None
        theirs = self._choose_handed_out(holders, theirs)
        if self._count(theirs, View.RENAMED) < _LEAST_AS_WRITTEN:
            return None
        holders = _find_holders(index, theirs[index.view[theirs] == View.RENAMED])
        is_everyones = len(holders) > _NEARLY_EVERYONE * self._answers
        if not is_everyones and _has_known_source(self._cohort, holders, index.hashes[core]):
            return None
        self._is_found[theirs], self._has_handout[holders] = True, True
        return Handout(
            part, self._is_prose, holders[~roster.is_past[holders]], index.hashes[theirs]
        )


def find_handouts(cohort: Cohort, division: Division) -> list[Handout]:
    """Return what several students share beside work of their own, in each part of the class."""
    found, with_versions = [], list(filter(_has_versions, division.parts))
    for portion in division.parts or division.kinds:
        has_versions = portion in with_versions and len(with_versions) < len(division.parts)
        search = _Search(cohort, portion.index, division.index, has_versions=has_versions)
        found += [search.grow(seed, portion.name) for seed in _find_seeds(portion.index)]
    return list(filter(None, found))
