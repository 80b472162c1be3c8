"""The kinds of difference between the matching passages of two sides."""

from itertools import pairwise

import numpy as np

from detector.evidence.alignment import Alignment
from detector.evidence.links import Link
from detector.evidence.passages import SHORTEST, MatchedPassage
from detector.evidence.sides import Side, cached_per_batch
from detector.evidence.token_batch import TokenBatch
from detector.model.evidence import Disguise
from detector.parse.characters import MappedText
from detector.parse.tokens import Kind, spelt
from detector.support.arrays import Hashes, Ints, Mask, find_sorted, mark_changes

_SUBSTANTIAL = 20  # tokens; shorter matches may be chance, and so say nothing of a disguise
_SEVERAL = 3  # differences; one or two are an edit
_GAPS_PER_CHANGE = 20  # the layout differs if at least one gap between tokens in so many does
_LEAST_PADDING = 10  # tokens, or two short statements


def _has_look_alikes(alignment: Alignment, a: Side, b: Side) -> bool:
    """Return whether two paired tokens differ only in look-alike or invisible characters."""
    if all(document.text.isascii() for side in (a, b) for document in side.documents.values()):
        return False
    i, j = alignment.i[~alignment.is_same], alignment.j[~alignment.is_same]
    reads_alike = a.written.text[i] == b.written.text[j]
    return any(
        MappedText(a.token_text(x)).folded().text == MappedText(b.token_text(y)).folded().text
        for x, y in zip(i[reads_alike].tolist(), j[reads_alike].tolist(), strict=True)
    )


def _is_reordered(passages: list[MatchedPassage], a: Side, b: Side) -> bool:
    """Return whether passages, or long runs within one, change order within a pair of files."""
    starts = {(p.a_start, p.b_start) for p in passages}
    starts |= {(x.a_start, x.b_start) for p in passages for x in p.links if x.size >= SHORTEST}
    ours, theirs = a.written.file, b.written.file
    return any(
        j > next_j and ours[i] == ours[next_i] and theirs[j] == theirs[next_j]
        for (i, j), (next_i, next_j) in pairwise(sorted(starts))
    )


def _is_rewritten(link: Link) -> bool:
    """Return whether a link of code has reworded tokens, or pairs its tokens out of order."""
    if link.pairs is None:
        return False
    partners = [link.pairs[at] for at in sorted(link.pairs)]
    return bool(link.a_reworded) or partners != sorted(partners)


def _has_other_literals(alignment: Alignment, a: Side) -> bool:
    """Return whether several of side a's numbers and strings stand opposite different ones."""
    changed_kinds = a.written.kind[alignment.i[~alignment.is_same]]
    return bool(np.count_nonzero(changed_kinds > Kind.NAME.value) >= _SEVERAL)


@cached_per_batch
def _hash_own_comments(batch: TokenBatch) -> list[tuple[Ints, Hashes]]:
    """Return, for each work, the file and the hash of each comment that is not starter code."""
    comments = batch.whole.comments[~batch.is_given_comment]
    files = batch.number_in_work[comments.file]
    return [(files[part], comments.text[part]) for part in batch.slices_by_work(comments.file)]


def _mark_matching_files(side: Side, passage_starts: list[int]) -> Mask:
    """Return, by file number, whether the file holds one of the tokens in `passage_starts`."""
    is_matching = np.zeros(max(side.documents) + 1, bool)
    is_matching[side.written.file[passage_starts]] = True
    return is_matching


def _collect_comments(side: Side, passage_starts: list[int]) -> set[int]:
    """Return the hashes of a side's own comments in the files that hold `passage_starts`.

    Those are token numbers. A comment counts wherever in such a file it stands.
    """
    files, hashes = _hash_own_comments(side)
    return set(hashes[_mark_matching_files(side, passage_starts)[files]].tolist())


def _has_other_comments(passages: list[MatchedPassage], a: Side, b: Side) -> bool:
    """Return whether the files that hold the passages have different comments."""
    ours = _collect_comments(a, [passage.a_start for passage in passages])
    return ours != _collect_comments(b, [passage.b_start for passage in passages])


def _has_other_layout(alignment: Alignment, a: Side, b: Side) -> bool:
    """Return whether the gaps between tokens inside matching statements often differ in width."""
    i, j = alignment.i, alignment.j
    gaps = ((i[1:] - i[:-1] == 1) & (j[1:] - j[:-1] == 1)).nonzero()[0]
    gaps = gaps[~a.written.opens_statement[i[gaps] + 1]]
    ours = a.written.start[i[gaps] + 1] - a.written.end[i[gaps]]
    theirs = b.written.start[j[gaps] + 1] - b.written.end[j[gaps]]
    return bool(np.count_nonzero(ours != theirs) >= max(_SEVERAL, len(gaps) // _GAPS_PER_CHANGE))


def _is_split_differently(passages: list[MatchedPassage], a: Side, b: Side) -> bool:
    """Return whether the passages of one file lie in several files of the other side.

    It is always False if the two sides have equally many files.
    """
    if len(a.documents) == len(b.documents):
        return False
    files = {(a.written.file.item(p.a_start), b.written.file.item(p.b_start)) for p in passages}
    return len(files) > min(len({x for x, _ in files}), len({y for _, y in files}))


@cached_per_batch
def _mark_dead_tokens(batch: TokenBatch) -> list[Mask]:
    """Return, for each work, which tokens are in statements that certainly have no effect."""
    written = batch.own.written
    _, is_dead = find_sorted(batch.own.dead.place, written.place)
    return [is_dead[part] for part in batch.slices_by_work(written.file)]


def _count_padding(side: Side, is_matched: Mask, extents: list[tuple[int, int]]) -> int:
    """Return how many of a side's unmatched tokens have no effect.

    `extents` are the token ranges of its passages. Dead statements count inside them, and
    unreachable code counts anywhere in their files.
    """
    is_matching = _mark_matching_files(side, [start for start, _ in extents])
    is_idle = ~side.written.reachable & is_matching[side.written.file]
    for start, end in extents:
        is_idle[start:end] |= _mark_dead_tokens(side)[start:end]
    return int(np.count_nonzero(is_idle & ~is_matched))


def _is_padded(alignment: Alignment, passages: list[MatchedPassage], a: Side, b: Side) -> bool:
    """Return whether one side has a few unmatched idle statements, and twice the other's or more.

    The amounts are tokens without effect, in and around the passages.
    """
    ours = _count_padding(a, alignment.a_matched, [(p.a_start, p.a_end) for p in passages])
    theirs = _count_padding(b, alignment.b_matched, [(p.b_start, p.b_end) for p in passages])
    return max(ours, theirs) >= max(_LEAST_PADDING, 2 * min(ours, theirs))


@cached_per_batch
def _mark_loop_headings(batch: TokenBatch) -> list[tuple[Mask, Mask]]:
    """Return, for each work, which tokens are in a `for`'s heading, and which in a `while`'s."""
    written, first = batch.own.written, batch.table.starts
    is_for, is_while = spelt(written.text[first], "for"), spelt(written.text[first], "while")
    # The heading of C's `for` is up to three more statements, and the test follows a `;`.
    is_in_same_file = ~mark_changes(written.file[first])
    is_second = np.roll(is_for, 1) & is_in_same_file
    is_third = np.roll(is_second, 1) & is_in_same_file
    is_test = (is_second | is_third) & spelt(written.text[first - 1], ";")
    is_for |= is_test & (written.kind[first] != Kind.KEYWORD.value)
    lengths = np.diff(first, append=len(written))
    is_for, is_while = is_for.repeat(lengths), is_while.repeat(lengths)
    return [(is_for[part], is_while[part]) for part in batch.slices_by_work(written.file)]


def _has_other_loops(alignment: Alignment, a: Side, b: Side) -> bool:
    """Return whether a `for` of one side stands opposite a `while` of the other."""
    a_for, a_while = _mark_loop_headings(a)
    b_for, b_while = _mark_loop_headings(b)
    i, j = alignment.i, alignment.j
    return bool((a_for[i] & b_while[j] | a_while[i] & b_for[j]).any())


def find_code_disguises(
    alignment: Alignment, a: Side, b: Side, *, is_renamed: bool
) -> tuple[Disguise, ...]:
    """Return the kinds of difference between two programs, such as names, layout or order.

    There are none unless a passage has `_SUBSTANTIAL` tokens. `is_renamed` tells whether renamings
    were found.
    """
    passages = [passage for passage in alignment.passages if passage.size >= _SUBSTANTIAL]
    if not passages:
        return ()
    seen: dict[Disguise, bool] = {
        "names": is_renamed,
        "literals": _has_other_literals(alignment, a),
        "comments": _has_other_comments(passages, a, b),
        "layout": _has_other_layout(alignment, a, b),
        "look-alikes": _has_look_alikes(alignment, a, b),
        "order": _is_reordered(passages, a, b),
        "forms": any(_is_rewritten(link) for passage in passages for link in passage.links),
        "files": _is_split_differently(passages, a, b),
        "dead-code": _is_padded(alignment, passages, a, b),
        "loops": _has_other_loops(alignment, a, b),
    }
    return tuple(disguise for disguise, is_seen in seen.items() if is_seen)


def find_prose_disguises(alignment: Alignment, a: Side, b: Side) -> tuple[Disguise, ...]:
    """Return the kinds of difference between two texts: look-alikes, order and wording.

    There are none unless a passage has `_SUBSTANTIAL` words.
    """
    passages = [passage for passage in alignment.passages if passage.size >= _SUBSTANTIAL]
    if not passages:
        return ()
    seen: dict[Disguise, bool] = {
        "look-alikes": _has_look_alikes(alignment, a, b),
        "order": _is_reordered(passages, a, b),
        "forms": any(link.pairs is not None for passage in passages for link in passage.links),
    }
    return tuple(disguise for disguise, is_seen in seen.items() if is_seen)
