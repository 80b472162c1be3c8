"""Divide an assignment into its parts: the questions of a sheet, and a report beside the code.

`labels` reads what the works call their pieces, and `contents` sorts the pieces by what is in them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from detector.fingerprint.outline import Piece
from detector.fingerprint.views import exportable_hashes
from detector.model.evidence import Span
from detector.model.judging import Answer
from detector.score.cohort import Cohort
from detector.score.index import Index
from detector.score.parts.contents import Sorting, sort_into_parts
from detector.score.parts.labels import Sheet, find_scheme
from detector.support.arrays import Hashes, Mask

_SAMPLE = 60  # works that show whether the assignment is a sheet at all
_CODE, _REPORT = "code", "report"
_NONE = -1


@dataclass(frozen=True, eq=False)
class Portion:
    """What is compared by itself: the works' code, their prose, or their answers to a question."""

    name: str  # of the part; empty if it is no part of its own
    fingerprints: Sequence[Hashes]  # by work
    is_prose: bool = False

    @property
    def answers(self) -> int:
        """How many works have anything in it."""
        return sum(len(own) > 0 for own in self.fingerprints)

    @cached_property
    def index(self) -> Index:
        """The index of its fingerprints."""
        return Index(self.fingerprints)


@dataclass(frozen=True)
class Division:
    """A class's fingerprints, whole and in portions."""

    fingerprints: Sequence[Hashes]  # by work
    kinds: Sequence[Portion]  # code and prose
    questions: Sequence[Portion] = ()
    answers: Sequence[tuple[Answer, ...]] = ()  # by work; empty if there is one part

    @property
    def parts(self) -> list[Portion]:
        """The portions that a reader knows by a name."""
        return [*self.questions, *(kind for kind in self.kinds if kind.name)]

    @property
    def main(self) -> Portion:
        """The kind that stands for the whole: a sheet's code, or else what most works have."""
        return self.kinds[0] if self.questions else max(self.kinds, key=lambda kind: kind.answers)

    @cached_property
    def index(self) -> Index:
        """The index of the whole works."""
        return self.main.index if len(self.kinds) == 1 else Index(self.fingerprints)


def _make_sheets(cohort: Cohort, members: Iterable[int]) -> list[Sheet]:
    """Return the files and the outline of each of some members."""
    return [Sheet(cohort.members[n].files, cohort.found[n].outline) for n in members]


def find_questions(cohort: Cohort) -> Sorting | None:
    """Return a sheet's questions and what answers each; None if the assignment is no sheet."""
    if cohort.is_exported:
        return None
    peers = np.flatnonzero(cohort.roster.peers).tolist()
    scheme = find_scheme(_make_sheets(cohort, peers[:: len(peers) // (_SAMPLE + 1) + 1]))
    if not scheme:
        return None
    sheets = _make_sheets(cohort, range(len(cohort.members)))
    return sort_into_parts(sheets, cohort.fingerprints, scheme)


def _select_hashes(
    cohort: Cohort, layouts: Sequence[Sheet], chosen: Sequence[Mask]
) -> list[Hashes]:
    """Return each work's fingerprints that come from its chosen pieces."""
    return [
        hashes.compress(own.take(sheet.outline.piece_of_print, mode="clip"))
        if len(own)
        else hashes[:0]
        for hashes, sheet, own in zip(cohort.fingerprints, layouts, chosen, strict=True)
    ]


def _join_answers(pieces: Sequence[Piece], names: Sequence[str]) -> tuple[Answer, ...]:
    """Return a work's answers: each run of pieces in one file that have one part's name."""
    rows = sorted(zip(pieces, names, strict=True), key=lambda row: (row[0].file, row[0].start))
    answers = []
    for (file, name), run in groupby(rows, lambda row: (row[0].file, row[1])):
        own = [piece for piece, _ in run]
        answers += [Answer(name, Span(file, own[0].start, own[-1].end))] if name else []
    return tuple(answers)


def _divide_exported(cohort: Cohort) -> Division:
    """Return a division into code and prose only, since an export keeps no outlines."""
    has_prose = [any(file.is_prose for file in work.files) for work in cohort.members]
    has_code = [not all(file.is_prose for file in work.files) for work in cohort.members]
    kinds = [
        Portion("", [exportable_hashes(h, prose=is_prose) for h in cohort.fingerprints], is_prose)
        for is_prose, held in ((False, has_code), (True, has_prose))
        if any(held)
    ]
    return Division(cohort.fingerprints, [kind for kind in kinds if kind.answers] or kinds[:1])


def divide(cohort: Cohort, sorting: Sorting | None) -> Division:
    """Return the works' fingerprints divided into code, prose and the questions of `sorting`."""
    if cohort.is_exported:
        return _divide_exported(cohort)
    media = {file.is_prose for work in cohort.members for file in work.files}
    kinds = [Portion("", cohort.fingerprints, all(media))]
    if not sorting and len(media) == 1:
        return Division(cohort.fingerprints, kinds)

    sheets = _make_sheets(cohort, range(len(cohort.members)))
    names, part_of = sorting or ([], [])
    questions = [
        Portion(name, _select_hashes(cohort, sheets, [own == part for own in part_of]))
        for part, name in enumerate(names)
    ]
    is_prose = [
        np.array([sheet.files[p.file].is_prose for p in sheet.outline.pieces], bool)
        for sheet in sheets
    ]
    code, report = "" if names else _CODE, _REPORT if _REPORT not in names else f"{_REPORT} (text)"
    if len(media) > 1:
        both = [
            Portion(code, _select_hashes(cohort, sheets, [~own for own in is_prose])),
            Portion(report, _select_hashes(cohort, sheets, is_prose), is_prose=True),
        ]
        kinds = [kind for kind in both if kind.answers]

    # Nothing is left of a part that was only a handout.
    titles = [*(question.name if question.answers else "" for question in questions), code]
    answers = []
    for number, sheet in enumerate(sheets):
        parts = part_of[number].tolist() if names else [_NONE] * len(sheet.outline.pieces)
        labels = [
            report if prose else titles[part]
            for prose, part in zip(is_prose[number], parts, strict=True)
        ]
        answers.append(_join_answers(sheet.outline.pieces, labels))
    return Division(cohort.fingerprints, kinds, [own for own in questions if own.answers], answers)
