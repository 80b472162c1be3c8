"""In a layout that no platform explains, joins the entries that are one student's attempts.

Both the names and the contents must say so. Nothing is dropped: an earlier entry is a version.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from detector.intake.attempt_names import (
    NamedWork,
    group_by_marks,
    group_by_number_before,
    may_be_one_student,
    may_have_marks,
    parse_name,
    without_marks,
)
from detector.intake.guarded_reader import GuardedReader
from detector.intake.names import is_placeholder, list_names, name_spellings, without_extension
from detector.intake.possible_class import is_mostly_true
from detector.intake.versions import drop_repeated_files, merge_histories, with_time_zone
from detector.model.submissions import JOINED, LeftOut, Origin, SourceFile, Submission, Version
from detector.parse.text.extracts import (
    list_written_answers,
    with_written_answers,
    without_written_answers,
)

_Group = list[NamedWork]

_NEARLY_THE_SAME = 0.5  # of the smaller one's runs; an attempt mends some and adds others
_GOOD_SHARE = 1 / 4  # of the names; if so many have attempts, that is how the class hands in
_SAMPLED = 12  # students, for what most of the class has
_FEWEST_HOLDERS = 3  # of a run, for it to be the class's
_RUN = 8  # tokens or words: about a statement, or half a sentence
_REACH = 24  # tokens; a name is known by its last use within so many, so an edit changes few runs
_TOKEN = re.compile(r"[\u3040-\u9fff]|\w+|[^\w\s]")


def join_attempts(
    submissions: Sequence[Submission], sections: Sequence[str], guarded: GuardedReader
) -> tuple[list[Submission], list[str]]:
    """Return the class with each student's attempts as one submission, and notes for the summary.

    Entries with one name become partners instead, each compared in full, if they share only a
    little, or if someone added a "v2" where few others did. An id may start with one of the
    `sections`.
    """
    unknown = [work for work in submissions if work.files and not work.people]
    owners = _find_platform_namesakes(unknown, [work for work in submissions if work.people])
    if not owners and not may_have_marks(unknown):
        return list(submissions), []
    changed = {
        work.id: replace(work, team=owners[work.id]) for work in unknown if work.id in owners
    }
    unknown = [work for work in unknown if work.id not in owners]
    groups, comparer = _group_attempts([parse_name(work, sections) for work in unknown], guarded)
    joined, partners = [], [f"{owner} + {id}" for id, owner in owners.items()]
    students = len(unknown) - sum(len(group) - 1 for group in groups)
    is_usual = len(groups) >= max(2, _GOOD_SHARE * students)
    for group in groups:
        works = []
        may_join = is_usual or not any(entry.is_renamed for entry in group)
        for attempts in comparer.split_by_content(group) if may_join else [[e] for e in group]:
            works.append(_join(attempts, comparer))
            if len(attempts) > 1:
                changed |= {own.work.id: _stand_in(own.work.id, works[-1].id) for own in attempts}
                changed[works[-1].id] = works[-1]
                joined.append(" + ".join(own.work.id for own in reversed(attempts)))
        related = [a for a in works if any(a is not b and comparer.share(a, b) for b in works)]
        if related:
            changed |= {work.id: replace(work, team=related[0].id) for work in related}
            partners.append(" + ".join(sorted(work.id for work in related)))
    notes = []
    if joined:
        notes.append(
            f"Taken as one student's attempts, by their names and contents: {list_names(joined)}."
        )
    if partners:
        notes.append(
            "These may be one student's, by their names, so they are compared with everyone else"
            f" but not flagged with each other: {list_names(partners)}."
        )
    return [changed.get(work.id, work) for work in submissions], notes


def _find_platform_namesakes(
    unknown: Sequence[Submission], known: Sequence[Submission]
) -> dict[str, str]:
    """Return, by a loose entry's id, the id of the one student of a platform that it is named for.

    Work that came by e-mail is saved under a student's id, name, number or login.
    """
    if not unknown or not known:
        return {}
    holders = defaultdict(set)
    for work in known:
        names = [name for p in work.people for name in (p.name, p.number, p.email, p.login)]
        for name in filter(None, [work.id, *names]):
            for spelling in name_spellings(name):
                holders[spelling].add(work.id)
    owners = {}
    for work in unknown:
        name = without_marks(without_extension(work.id.rpartition("/")[2]))
        ids = {id for spelling in name_spellings(name) for id in holders[spelling]}
        if len(ids) == 1 and not is_placeholder(name):
            owners[work.id] = ids.pop()
    return owners


def _group_attempts(
    entries: Sequence[NamedWork], guarded: GuardedReader
) -> tuple[list[_Group], "_Comparer"]:
    """Return the groups of entries that may be one student's by name, and a comparer for them."""
    by_serial = group_by_number_before(entries)
    groups = [group for group in by_serial if may_be_one_student(group, len(entries))]
    # The numbers may be students' own, as in 2026001_wang, unless many names have like attempts.
    fewest = max(2, _GOOD_SHARE * len(by_serial))
    if len(groups) >= fewest:
        comparer = _Comparer(by_serial, guarded)
        if sum(len(comparer.split_by_content(group)) < len(group) for group in groups) >= fewest:
            return groups, comparer
    by_marks = group_by_marks(entries)
    groups = [group for group in by_marks if may_be_one_student(group, len(entries))]
    comparer = _Comparer(by_marks if groups else [], guarded)
    return _split_restarted_serials(groups, comparer), comparer


def _split_restarted_serials(groups: Sequence[_Group], comparer: "_Comparer") -> list[_Group]:
    """Return the groups, split by section where ids such as s01 start anew in each section.

    They do, unless most such ids have like work in two sections, as with late/s01.py.
    """
    serials = [group for group in groups if _is_serial_in_sections(group)]
    sample = serials[:_SAMPLED]
    if is_mostly_true(len(comparer.split_by_content(group)) < len(group) for group in sample):
        return list(groups)
    split = [group for group in groups if not _is_serial_in_sections(group)]
    for group in serials:
        for section in sorted({entry.section for entry in group}):
            split.append([entry for entry in group if entry.section == section])
    return [group for group in split if len(group) > 1]


def _is_serial_in_sections(group: _Group) -> bool:
    """Return whether entries have an id such as s01, and come from more than one section."""
    return is_placeholder(group[0].stem) and len({entry.section for entry in group}) > 1


class _Comparer:
    """Measures how much two works of a class share, however their variables are named."""

    def __init__(self, students: Sequence[_Group], guarded: GuardedReader) -> None:
        self._guarded = guarded
        self._runs: dict[SourceFile, frozenset[int]] = {}
        sample = [group[0].work for group in students[:_SAMPLED]]
        holders = Counter(run for work in sample for run in self.runs_in(work.files))
        fewest = max(_FEWEST_HOLDERS, len(sample) / 2)
        self._common = {run for run, count in holders.items() if count >= fewest}

    def split_by_content(self, group: _Group) -> list[_Group]:
        """Return the group split into series of attempts at one work, each the latest first."""
        series: list[_Group] = []
        for entry in sorted(group, key=lambda entry: entry.order, reverse=True):
            for later in series:
                if any(self.share(entry.work, own.work) >= _NEARLY_THE_SAME for own in later[-2:]):
                    later.append(entry)
                    break
            else:
                series.append([entry])
        return series

    def share(self, one: Submission, other: Submission) -> float:
        """Return the share of the smaller work that the other has, apart from the class's code."""
        ours, theirs = self.runs_in(one.files), self.runs_in(other.files)
        if ours - self._common and theirs - self._common:
            ours, theirs = ours - self._common, theirs - self._common
        return len(ours & theirs) / max(1, min(len(ours), len(theirs)))

    def runs_in(self, files: Sequence[SourceFile]) -> frozenset[int]:
        """Return the hashes of all runs of tokens in the files."""
        for file in files:
            if file not in self._runs:
                self._runs[file] = _hash_runs(self._guarded.read_text(file), file.is_prose)
        return frozenset().union(*(self._runs[file] for file in files))


def _hash_runs(text: str, is_prose: bool) -> frozenset[int]:
    """Return a hash for each run of a few words of prose, or tokens of code without their names."""
    words = _TOKEN.findall(text)
    tokens: Sequence[str | int] = words if is_prose else _hide_names(words)
    if len(tokens) < _RUN:
        return frozenset([hash(tuple(tokens))] if tokens else [])
    runs = zip(*(islice(tokens, start, None) for start in range(_RUN)), strict=False)
    return frozenset(map(hash, runs))


def _hide_names(tokens: Sequence[str]) -> list[str | int]:
    """Return the tokens with each name replaced by the distance to its last use, or 0 if far."""
    last_use: dict[str, int] = {}
    hidden: list[str | int] = []
    for position, token in enumerate(tokens):
        if token.isidentifier():
            distance = position - last_use.get(token, position)
            hidden.append(distance if distance <= _REACH else 0)
            last_use[token] = position
        else:
            hidden.append(token)
    return hidden


def _stand_in(id: str, joined_to: str) -> Submission:
    """Return an empty partner of the joined work, by which its other ids still find it."""
    return Submission(id, (), (LeftOut(id, JOINED, may_be_work=True),), team=joined_to)


def _join(attempts: _Group, comparer: _Comparer) -> Submission:
    """Return the latest attempt with the others as versions, and their files that it lacks.

    It goes by the name that has no mark, or else by the latest.
    """
    latest, *earlier = attempts
    if not earlier:
        return latest.work
    files = list(without_written_answers(latest.work.files))
    for attempt in earlier:
        later, paths = comparer.runs_in(files), {file.path for file in files}
        for file in without_written_answers(attempt.work.files):
            runs = comparer.runs_in([file])
            if len(runs & later) < _NEARLY_THE_SAME * len(runs):
                path = f"{attempt.work.id}/{file.path}" if file.path in paths else file.path
                files.append(replace(file, path=path))
    named = [
        Version(own.work.id, Origin.NAME, with_time_zone(own.time), own.work.files)
        for own in reversed(earlier)
    ]
    works = [attempt.work for attempt in attempts]
    unmarked = [work.id for work in works if without_extension(work.id) == latest.stem]
    id = min(unmarked, key=len, default=latest.work.id)
    left_out = list(dict.fromkeys(item for work in works for item in work.left_out))
    files = drop_repeated_files(files, left_out)
    if any(list_written_answers(work.files) for work in works):
        files = list(with_written_answers(files))
    return replace(
        latest.work,
        id=id,
        team=id,
        files=tuple(files),
        left_out=tuple(left_out),
        versions=merge_histories([*(work.versions for work in works), named]),
        set_aside=tuple(drop_repeated_files([f for work in works for f in work.set_aside], [])),
    )
