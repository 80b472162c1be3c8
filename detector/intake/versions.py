"""What a student's work was after each attempt that a platform recorded."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from detector.intake.folders import add_copy_number
from detector.intake.students import Attempt
from detector.model.submissions import LeftOut, Origin, SourceFile, Submission, Version
from detector.support import limits

_SHORTEST_LINE = 4  # bytes; a brace or an `end` says nothing
_UNKNOWN_TIME = datetime.max.replace(tzinfo=UTC)


class AttemptFiles(NamedTuple):
    """An attempt, and some files of the work at that time."""

    attempt: Attempt
    files: list[SourceFile]


def final_files(attempts: Sequence[AttemptFiles]) -> list[SourceFile]:
    """Return the whole work as it was finally handed in. The attempts come latest first."""
    if len(attempts) == 1:
        return attempts[0].files
    states = list(_accumulate(attempts))
    return _pick_final(states).files if states else []


def add_attempt_versions(work: Submission, attempts: Sequence[AttemptFiles]) -> Submission:
    """Return the work with its other attempts as versions, and the time of its final one."""
    states = list(_accumulate(attempts)) if len(attempts) > 1 else []
    if not states:
        return work
    final = _pick_final(states)
    same = {file: file for file in work.files}  # so that an unchanged file is one object
    versions = []
    for state in states:
        if state is not final:
            files = tuple(same.setdefault(f, f) for f in drop_repeated_files(state.files, []))
            time = with_time_zone(state.attempt.time)
            versions.append(Version(state.attempt.label, Origin.ATTEMPT, time, files))
    return replace(work, versions=tuple(versions), handed_in=final.attempt.time)


def with_time_zone(time: datetime | None) -> datetime | None:
    """Return a platform's time labelled as UTC. Its real zone is unknown, but one for the class."""
    return time.replace(tzinfo=UTC) if time else None


def merge_histories(histories: Iterable[Sequence[Version]]) -> tuple[Version, ...]:
    """Return the versions of several histories by time, each history in its own order.

    A commit that two of them have is kept once.
    """
    merged, commits = [], set()
    for version in heapq.merge(*histories, key=lambda version: version.time or _UNKNOWN_TIME):
        if not version.commit or version.commit not in commits:
            merged.append(version)
            commits.add(version.commit)
    return tuple(merged)


def _accumulate(attempts: Sequence[AttemptFiles]) -> Iterator[AttemptFiles]:
    """Yield the whole work after each attempt that has files, the oldest first.

    A file stays until a later attempt replaces it, since many students upload only what changed.
    """
    work: list[SourceFile] = []
    for number, (attempt, files) in enumerate(reversed(attempts), 1):
        if files:
            work = [*files, *([] if attempt.is_whole else _carry_over(work, attempt, files))]
            yield AttemptFiles(replace(attempt, label=attempt.label or f"attempt {number}"), work)


def _pick_final(states: Sequence[AttemptFiles]) -> AttemptFiles:
    """Return the attempt that the student chose for grading, or else the last."""
    return next((state for state in states if state.attempt.is_active), states[-1])


def _carry_over(
    earlier: Sequence[SourceFile], attempt: Attempt, later: Sequence[SourceFile]
) -> Iterator[SourceFile]:
    """Yield the earlier files that the later ones do not replace, as far as the size limit allows.

    v1.zip/main.c gives way to v2.zip/main.c, but q1.zip/main.c not to q2.zip/main.c.
    """
    paths = {file.path.lower() for file in later}
    by_name: dict[str, list[SourceFile]] = {}
    for file in () if attempt.is_one_question else later:
        by_name.setdefault(_file_name(file), []).append(file)
    room = limits.SUBMISSION_SOURCE_BYTES - sum(len(f.data) for f in later if not f.is_prose)
    for old in earlier:
        if old.path.lower() in paths or _is_mostly_in(old, by_name.get(_file_name(old), ())):
            continue
        room -= 0 if old.is_prose else len(old.data)
        if room >= 0:
            yield old


def _is_mostly_in(old: SourceFile, others: Sequence[SourceFile]) -> bool:
    """Return whether over half of a file's lines are in the other files."""
    if not others:
        return False
    lines = _distinct_lines([old])
    return len(lines & _distinct_lines(others)) > len(lines) / 2


def _distinct_lines(files: Iterable[SourceFile]) -> set[bytes]:
    """Return the files' lines without indentation, but for the very short ones."""
    lines = {line.strip() for file in files for line in file.data.splitlines()}
    return {line for line in lines if len(line) >= _SHORTEST_LINE}


def _file_name(file: SourceFile) -> str:
    """Return the last part of a file's path, in lower case."""
    return file.path.rpartition("/")[2].lower()


def drop_repeated_files(files: Sequence[SourceFile], left_out: list[LeftOut]) -> list[SourceFile]:
    """Return the files sorted by path, each content once; add the repeats to `left_out`.

    A zip often lies beside its files. A path that two different files have gets a number.
    """
    if len(files) < 2:
        return list(files)
    by_content: dict[bytes, SourceFile] = {}
    by_path: dict[str, SourceFile] = {}
    for number, file in enumerate(sorted(files, key=lambda f: (len(f.path), f.path, f.data)), 1):
        first = by_content.setdefault(file.data, file)
        if first is file:
            path = add_copy_number(file.path, number) if file.path in by_path else file.path
            by_path[path] = file if path == file.path else replace(file, path=path)
        elif first.path != file.path:
            left_out.append(LeftOut(file.path, f"the same as {first.path}"))
    return [by_path[path] for path in sorted(by_path)]
