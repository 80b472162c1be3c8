"""What is new since the last scan, and since earlier ones whose news no one has reviewed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from detector.model.decisions import Changes
from detector.model.results import Results
from detector.review.marks import is_for_scan, make_empty_marks
from detector.review.student_matching import MarkableStudent, StudentIndex, hash_selection
from detector.score.candidates import LARGEST_FULL_GROUP

_NO_CHANGES = Changes((), (), (), (), ())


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
    crowds = defaultdict[str, set[int]](set)  # the cases that are too large to list every pair
    for case in other.cases:
        if not case.is_question and len(case.members) > LARGEST_FULL_GROUP:
            for id in case.members:
                crowds[id].add(case.number)
    flagged = {frozenset((pair.a, pair.b)) for pair in other.pairs.main if pair.flagged}
    for pair in results.pairs.main:
        if not pair.flagged:
            continue
        if pair.a in in_other and pair.b in in_other:
            a, b = in_other[pair.a], in_other[pair.b]
            may_be_unlisted = crowds[a.id] & crowds[b.id]
            if may_be_unlisted or frozenset((a.id, b.id)) in flagged:
                continue
        yield pair.a, pair.b


def _awaits_review(news: Changes, results: Results) -> bool:
    """Return whether a newly flagged pair that shows one of the cases still has no decision."""
    links = {frozenset(link) for case in results.cases for link in case.links}
    links &= set(map(frozenset, news.newly_flagged))
    return any(frozenset((p.a, p.b)) in links and not p.decision for p in results.pairs.main)


def _is_reviewed(news: Changes, results: Results) -> bool:
    """Return whether a newly flagged pair has been decided, and no other awaits a decision."""
    decided = {frozenset((pair.a, pair.b)) for pair in results.pairs.main if pair.decision}
    is_begun = not decided.isdisjoint(map(frozenset, news.newly_flagged))
    return is_begun and not _awaits_review(news, results)


def _follow_ids(news: Changes, now: Mapping[str, MarkableStudent]) -> Changes:
    """Return an earlier scan's news under today's ids, without the students who have left since."""

    def follow(pairs: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
        """Return the pairs whose two students are still there, under their ids of today."""
        return tuple((now[a].id, now[b].id) for a, b in pairs if a in now and b in now)

    return Changes(
        new=tuple(now[id].id for id in news.new if id in now),
        changed=tuple(now[id].id for id in news.changed if id in now),
        gone=news.gone,
        newly_flagged=follow(news.newly_flagged),
        no_longer_flagged=follow(news.no_longer_flagged),
    )


def _join_changes(earlier: Changes, later: Changes, results: Results) -> Changes:
    """Return the changes of two scans in a row as one, without those that the later one undid."""
    flagged = [(pair.a, pair.b) for pair in results.pairs.main if pair.flagged]
    is_flagged = set(map(frozenset, flagged))
    fresh = set(map(frozenset, (*earlier.newly_flagged, *later.newly_flagged)))
    cleared = dict.fromkeys((*earlier.no_longer_flagged, *later.no_longer_flagged))
    new = {*earlier.new, *later.new}
    return Changes(
        new=tuple(sorted(new)),
        changed=tuple(sorted({*earlier.changed, *later.changed} - new)),
        gone=tuple(sorted({*earlier.gone, *later.gone} - results.entries.keys())),
        newly_flagged=tuple(pair for pair in flagged if frozenset(pair) in fresh),
        no_longer_flagged=tuple(pair for pair in cleared if frozenset(pair) not in is_flagged),
    )


def add_changes(results: Results, last: Results) -> Results:
    """Return the results with what has changed since `last`, and with its news if those last.

    News last until their newly flagged pairs are decided in `results`. News without such a pair
    last until there are others.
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
    if last.changes:
        earlier = _follow_ids(last.changes, now)
        is_quiet = changes == _NO_CHANGES and not _is_reviewed(earlier, results)
        if is_quiet or _awaits_review(earlier, results):
            changes = _join_changes(earlier, changes, results)
    return replace(results, changes=changes)
