"""The names that stand for each other."""

from collections import defaultdict
from functools import reduce

import numpy as np

from detector.evidence.alignment import Alignment
from detector.evidence.sides import Side, cached_per_batch
from detector.evidence.token_batch import TokenBatch
from detector.model.evidence import Renaming
from detector.parse.tokens import Kind
from detector.support.arrays import Hashes, Ints, Mask, find_runs, group_hashes, mark_among
from detector.support.hashing import combine

_STEADY = 0.85  # of the times that a name stands opposite any name; an edit may swap one use
_OF_ALL_USES = 0.5  # the rest of its uses are in code that the other side lacks
_MOSTLY = 0.5  # of the smaller work must match for the names in its short passages to count
_LONG = 60  # tokens of a passage whose names always count
_WHOLE_WORK = -1

_Name = tuple[int, int]  # the function where it is used, or _WHOLE_WORK; and its spelling
_Meetings = dict[tuple[_Name, _Name], int]  # how often a name of side a is opposite one of side b


def _count_distinct_rows(first: Hashes, *columns: Hashes | Ints) -> tuple[Ints, Ints]:
    """Return the index of each distinct row's last occurrence, and how often the row occurs.

    The arguments are the columns of one table.
    """
    order, is_first = group_hashes(reduce(combine, columns, first))
    starts, ends = find_runs(is_first)
    return order[ends - 1], ends - starts


@cached_per_batch
def _count_uses(batch: TokenBatch) -> list[dict[_Name, int]]:
    """Return how often each work uses each name of its own, in each function and in all.

    A library's names are left out. Without a grammar, any call may be of a library.
    """
    written, defined, work_of_file = batch.own.written, batch.whole.defined, batch.work_of_file
    at = (written.kind == Kind.NAME.value).nonzero()[0]
    work, definers = work_of_file[written.file[at]], work_of_file[defined.file]
    definitions = np.sort(combine(defined.text, definers))
    is_defined = mark_among(definitions, combine(written.text[at], work))
    has_grammar = np.bincount(definers, minlength=len(batch.file_numbers)) > 0
    at = at[np.where(has_grammar[work], is_defined, ~written.precedes("(")[at])]

    work, spelling = work_of_file[written.file[at]], batch.spellings[~batch.is_given][at]
    uses: list[dict[_Name, int]] = [{} for _ in batch.file_numbers]
    for function in (written.function[at], np.full(len(at), _WHOLE_WORK)):
        last, counts = _count_distinct_rows(spelling, work, function)
        names = zip(function[last].tolist(), spelling[last].tolist(), strict=True)
        for number, name, count in zip(work[last].tolist(), names, counts.tolist(), strict=True):
            uses[number][name] = count
    return uses


def _mark_beyond_chance(alignment: Alignment, a: Side, b: Side) -> Mask:
    """Return which tokens of side a lie in a long passage; all, if half the smaller work matches.

    A smaller match may be chance: any two getters match, and their names stand for nothing.
    """
    is_mostly = len(alignment.i) >= _MOSTLY * min(len(a.written), len(b.written))
    mask = np.full(len(a.written), is_mostly)
    for passage in alignment.passages:
        mask[passage.a_start : passage.a_end] |= passage.size >= _LONG
    return mask


def _count_meetings(
    i: Ints, j: Ints, a: Side, b: Side
) -> tuple[_Meetings, dict[tuple[int, int], int]]:
    """Return how often each two names are opposite in the paired tokens i and j, and examples.

    Names are counted by function, and again for the whole work. The examples give, for each two
    spellings, an index into i and j at which they are opposite.
    """
    ours, theirs = a.spellings[i], b.spellings[j]
    a_function, b_function = a.written.function[i], b.written.function[j]
    last, counts = _count_distinct_rows(ours, theirs, a_function, b_function)
    a_names = zip(a_function[last].tolist(), ours[last].tolist(), strict=True)
    b_names = zip(b_function[last].tolist(), theirs[last].tolist(), strict=True)
    meetings: _Meetings = defaultdict(int)
    examples = {}
    rows = zip(a_names, b_names, counts.tolist(), last.tolist(), strict=True)
    for (f, x), (g, y), count, place in rows:
        meetings[(f, x), (g, y)] += count
        meetings[(_WHOLE_WORK, x), (_WHOLE_WORK, y)] += count
        examples[x, y] = place
    return meetings, examples


def _find_steady_pairs(meetings: _Meetings, a: Side, b: Side) -> set[tuple[int, int]]:
    """Return the pairs of different spellings that stand for each other in a function or a work.

    Both must be their authors' own names. They must be opposite at least twice, nearly every time
    that either is opposite a name, and in at least half of each one's uses.
    """
    a_met, b_met = defaultdict[_Name, int](int), defaultdict[_Name, int](int)
    for (here, there), count in meetings.items():
        a_met[here] += count
        b_met[there] += count
    a_uses, b_uses = _count_uses(a), _count_uses(b)
    steady = set()
    for (here, there), count in meetings.items():
        (f, x), (g, y) = here, there
        if x == y or count < 2 or here not in a_uses or there not in b_uses:
            continue
        # If both sides have both names, it may be like statements that changed places, not names.
        if (f, y) in a_uses and (g, x) in b_uses:
            continue
        is_only_partner = count >= _STEADY * max(a_met[here], b_met[there])
        if is_only_partner and count >= _OF_ALL_USES * max(a_uses[here], b_uses[there]):
            steady.add((x, y))
    return steady


def find_renamings(alignment: Alignment, a: Side, b: Side) -> tuple[Renaming, ...]:
    """Return the authors' own, different names that steadily stand for each other, by most use.

    Two names count only if they are opposite somewhere in a match too large to be chance.
    """
    is_name = a.written.kind[alignment.i] == Kind.NAME.value
    is_name &= b.written.kind[alignment.j] == Kind.NAME.value
    if alignment.is_same[is_name].all():
        return ()
    i, j = alignment.i[is_name], alignment.j[is_name]
    meetings, examples = _count_meetings(i, j, a, b)
    is_sure = _mark_beyond_chance(alignment, a, b)[i] & ~alignment.is_same[is_name]
    sure = zip(a.spellings[i[is_sure]].tolist(), b.spellings[j[is_sure]].tolist(), strict=True)
    found = [
        Renaming(
            a.token_text(i.item(examples[x, y])),
            b.token_text(j.item(examples[x, y])),
            meetings[(_WHOLE_WORK, x), (_WHOLE_WORK, y)],
        )
        for x, y in _find_steady_pairs(meetings, a, b).intersection(sure)
    ]
    return tuple(sorted(found, key=lambda row: (-row.uses, row.a, row.b)))
