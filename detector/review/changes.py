"""What is new since the last scan."""

from collections import Counter
from collections.abc import Iterator, Mapping

from detector.model.decisions import Changes
from detector.review.marks import belongs, no_marks
from detector.review.roll import Enrolled, Roll
from detector.score.candidates import LARGEST_FULL_GROUP


def _differs(old: Enrolled, new: Enrolled, is_reselected: bool) -> bool:
    """Under another selection, files come and go with no change to the work."""
    before, now = set(old.work.files), set(new.work.files)
    return not (before <= now or now <= before) if is_reselected else before != now


def _only_in(roll: Roll, other: Roll, twins: Mapping[str, Enrolled]) -> Iterator[tuple[str, str]]:
    """The flagged pairs of one scan that the other has not flagged."""
    sizes = Counter(student.group for student in other.students.values() if student.group)
    for a, b in roll.flagged:
        if a in twins and b in twins:
            x, y = twins[a], twins[b]
            may_be_unlisted = x.group == y.group and sizes[x.group] > LARGEST_FULL_GROUP
            if may_be_unlisted or (x.id, y.id) in other.flagged or (y.id, x.id) in other.flagged:
                continue
        yield a, b


def changes_between(last: Roll, roll: Roll) -> Changes | None:
    """None if the last scan was of another assignment, or named the students differently."""
    if last.pseudonyms != roll.pseudonyms or not belongs(no_marks(last), roll):
        return None
    now = {id: twin for id, old in last.students.items() if (twin := roll.find(id, old.work))}
    before = {twin.id: last.students[id] for id, twin in now.items()}
    is_reselected = last.selection != roll.selection
    return Changes(
        tuple(new.id for new in roll.current() if new.id not in before),
        tuple(
            new.id
            for new in roll.current()
            if new.id in before and _differs(before[new.id], new, is_reselected)
        ),
        tuple(old.id for old in last.current() if old.id not in now),
        tuple(_only_in(roll, last, before)),
        tuple(
            (now[a].id, now[b].id) for a, b in _only_in(last, roll, now) if a in now and b in now
        ),
    )
