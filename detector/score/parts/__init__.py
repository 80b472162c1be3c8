"""Divide an assignment into its parts: the questions of a sheet, and a report beside the code.

`labels` reads what the works call their pieces, and `contents` sorts the pieces by what is in them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from detector.fingerprint.outline import Piece
from detector.fingerprint.views import exportable_hashes
from detector.model.evidence import Span
from detector.model.judging import Answer
from detector.score.cohort import Cohort
from detector.score.parts.contents import sort_into_parts
from detector.score.parts.labels import Sheet, find_scheme
from detector.support.arrays import Hashes, Mask

_SAMPLE = 60  # works that show whether the assignment is a sheet at all
_CODE, _REPORT = "code", "report"
_NONE = -1


@dataclass(frozen=True)
class Division:
    kinds: list[tuple[str, Sequence[Hashes], bool]]  # code and prose: name, prints, and is_prose
    questions: list[tuple[str, Sequence[Hashes]]]
    answers: Sequence[tuple[Answer, ...]]  # by submission; empty if there is one part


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
    kinds: list[tuple[str, Sequence[Hashes], bool]] = [
        ("", [exportable_hashes(own, prose=is_prose) for own in cohort.fingerprints], is_prose)
        for is_prose, held in ((False, has_code), (True, has_prose))
        if any(held)
    ]
    return Division([kind for kind in kinds if any(map(len, kind[1]))] or kinds[:1], [], ())


def divide(cohort: Cohort) -> Division:
    """Return the works' fingerprints divided into code, prose and a sheet's questions."""
    if cohort.is_exported:
        return _divide_exported(cohort)

    def make_sheet(member: int) -> Sheet:
        return Sheet(cohort.members[member].files, cohort.found[member].outline)

    media = {file.is_prose for work in cohort.members for file in work.files}
    peers = np.flatnonzero(cohort.roster.peers).tolist()
    scheme = find_scheme(list(map(make_sheet, peers[:: len(peers) // (_SAMPLE + 1) + 1])))
    whole = Division([("", cohort.fingerprints, all(media))], [], ())
    if not scheme and len(media) == 1:
        return whole

    sheets = list(map(make_sheet, range(len(cohort.members))))
    names, part_of = sort_into_parts(sheets, cohort.fingerprints, scheme) if scheme else ([], [])
    if not names and len(media) == 1:
        return whole
    questions = [
        (name, _select_hashes(cohort, sheets, [own == part for own in part_of]))
        for part, name in enumerate(names)
    ]
    is_prose = [
        np.array([sheet.files[p.file].is_prose for p in sheet.outline.pieces], bool)
        for sheet in sheets
    ]
    kinds, report = whole.kinds, _REPORT if _REPORT not in names else f"{_REPORT} (text)"
    if len(media) > 1:
        code = (
            "" if names else _CODE,
            _select_hashes(cohort, sheets, [~own for own in is_prose]),
            False,
        )
        both = [code, (report, _select_hashes(cohort, sheets, is_prose), True)]
        kinds = [kind for kind in both if any(map(len, kind[1]))]

    # Nothing is left of a part that was only a handout.
    titles = [name if any(map(len, hashes)) else "" for name, hashes in questions]
    titles.append("" if names else _CODE)
    answers = []
    for number, sheet in enumerate(sheets):
        parts = part_of[number].tolist() if names else [_NONE] * len(sheet.outline.pieces)
        labels = [
            report if prose else titles[part]
            for prose, part in zip(is_prose[number], parts, strict=True)
        ]
        answers.append(_join_answers(sheet.outline.pieces, labels))
    return Division(kinds, [own for own in questions if any(map(len, own[1]))], answers)
