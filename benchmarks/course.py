"""Measure `detector course` on a suite whose tasks are one course's assignments.

    python -m benchmarks.course SUITE

It measures the head of the queue of cases. It also counts the recurring pairs, and again in
courses whose works are dealt to each task's students at random.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

import detector
from detector.courses.meetings import MeetingIndex
from detector.courses.milestones import estimate_carried_over
from detector.courses.recurrence import find_recurrences
from detector.courses.stamps import read_stamps
from detector.courses.students import LinkedStudent, link_students
from detector.review.pseudonyms import read_scan

from .corpus import read_suite

SHUFFLES = 200
FIRST_JUDGED, FIRST_SIZED = 20, 30  # cases of the queue


def _deal_at_random(students: Sequence[LinkedStudent], random: Random) -> list[LinkedStudent]:
    """Return the students with their own tasks, and a random student's work in each."""
    piles: dict[str, list[Sequence[str]]] = {}
    for student in students:
        for task, ids in student.works.items():
            piles.setdefault(task, []).append(ids)
    for pile in piles.values():
        random.shuffle(pile)
    dealt = [{task: piles[task].pop() for task in student.works} for student in students]
    return [
        replace(s, works=own, handed_in=[(task, id) for task in own for id in own[task]])
        for s, own in zip(students, dealt, strict=True)
    ]


def measure_cases(suite: Path, scratch: Path) -> None:
    """Print how good the first cases are, and how often a shuffled course has recurring pairs."""
    course = detector.course(suite / "tasks", scratch / "site", report=False)
    beyond = [pair for pair in course.pairs if pair.beyond_chance]
    tasks = read_suite(suite).tasks
    recorded = {(t.folder.name, key) for t in tasks for key, copied in t.copied.items() if copied}
    known = [
        p
        for p in beyond
        if any((m.assignment, frozenset((m.a, m.b))) in recorded for m in p.meetings)
    ]
    hits = sum(
        any(
            (link.meeting.assignment, frozenset((link.meeting.a, link.meeting.b))) in recorded
            for link in case.links
        )
        for case in course.queue[:FIRST_JUDGED]
    )
    largest = max((len(case.members) for case in course.queue[:FIRST_SIZED]), default=0)
    print(f"{len(course.assignments)} tasks, {course.students} students linked")
    print(f"{len(course.queue)} cases, and {len(course.leaks_and_questions)} leaks and questions")
    print(f"  of the first {FIRST_JUDGED}, with a pair that the suite labels a copy: {hits}")
    print(f"  most students in one of the first {FIRST_SIZED}: {largest}")
    print(f"pairs beyond chance: {len(beyond)}")
    print(f"  flagged once or never: {sum(pair.flagged < 2 for pair in beyond)}")
    print(f"  recorded as copies in some task: {len(known)}")
    print(f"other pairs flagged twice: {len(course.pairs) - len(beyond)}")

    sketches = [stamp.sketch for stamp in read_stamps(scratch / "site").of.values()]
    most = max(estimate_carried_over(a, b) for a, b in combinations(sketches, 2))
    print(f"most lines carried over between two tasks: {most:.2f}")

    scans = {each.name: read_scan(each.folder) for each in course.assignments}
    classes = {name: MeetingIndex(name, scan, ()) for name, scan in scans.items()}
    students, random = (
        [student for student in link_students(scans)[0] if student.is_linked],
        Random(0),
    )
    shuffled = [
        find_recurrences(classes, _deal_at_random(students, random)) for _ in range(SHUFFLES)
    ]
    fooled = sum(any(pair.beyond_chance for pair in pairs) for pairs in shuffled)
    twice = mean(sum(not pair.beyond_chance for pair in pairs) for pairs in shuffled)
    print(f"shuffled: {fooled} of {SHUFFLES} have a pair beyond chance; {twice:.1f} flagged twice")


def main() -> None:
    """Measure the suite that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suite", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure_cases(options.suite, Path(scratch))


if __name__ == "__main__":
    main()
