"""What is new since the last scan."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from detector.model.decisions import Changes
from detector.model.results import Results
from detector.review.marks import is_for_scan, make_empty_marks
from detector.review.student_matching import MarkableStudent, StudentIndex, hash_selection
from detector.score.candidates import LARGEST_FULL_GROUP


def _has_other_files(old: MarkableStudent, new: MarkableStudent, *, is_reselected: bool) -> bool:
    """Return whether a student's files differ between two scans.

    Under another selection, files come and go with no change to the work.
    """
    before, now = set(old.work.files), set(new.work.files)
    return not (before <= now or now <= before) if is_reselected else before != now


def _find_flags_only_in(
    results: Results, other: Results, in_other: Mapping[str, MarkableStudent]
) -> Iterator[tuple[str, str]]:
    """Yield the ids of the pairs that `results` flags and `other` does not.

    `in_other` gives, for an id of `results`, the same student in `other`.
    """
    crowds = [
        set(c.members) for c in other.cases if len(c.members) > LARGEST_FULL_GROUP and c.links
    ]
    flagged = {frozenset((pair.a, pair.b)) for pair in other.pairs.main if pair.flagged}
    for pair in results.pairs.main:
        if not pair.flagged:
            continue
        if pair.a in in_other and pair.b in in_other:
            a, b = in_other[pair.a], in_other[pair.b]
            may_be_unlisted = any({a.id, b.id} <= crowd for crowd in crowds)
            if may_be_unlisted or frozenset((a.id, b.id)) in flagged:
                continue
        yield pair.a, pair.b


def add_changes(results: Results, last: Results) -> Results:
    """Return the results with what has changed since `last`.

    Nothing is added if the last scan was of another assignment, or named students differently.
    """
    if last.pseudonyms != results.pseudonyms or not is_for_scan(make_empty_marks(last), results):
        return results
    old_students, students = StudentIndex(last), StudentIndex(results)
    now = {
        id: found
        for id, old in old_students.by_id.items()
        if (found := students.find(id, old.work))
    }
    before = {found.id: old_students.by_id[id] for id, found in now.items()}
    is_reselected = hash_selection(last.settings) != hash_selection(results.settings)
    changes = Changes(
        new=tuple(new.id for new in students.list_current() if new.id not in before),
        changed=tuple(
            new.id
            for new in students.list_current()
            if new.id in before
            and _has_other_files(before[new.id], new, is_reselected=is_reselected)
        ),
        gone=tuple(old.id for old in old_students.list_current() if old.id not in now),
        newly_flagged=tuple(_find_flags_only_in(results, last, before)),
        no_longer_flagged=tuple(
            (now[a].id, now[b].id)
            for a, b in _find_flags_only_in(last, results, now)
            if a in now and b in now
        ),
    )
    return replace(results, changes=changes)
