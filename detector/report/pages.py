"""What a pair's page shows, in the report and in a case file alike."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from detector.output.wording import rarity
from detector.report import reasons
from detector.results import Evidence, Listing, Pair, Results
from detector.submissions import Submission
from detector.tokens.stream import Kind

# The codes of scripts/sheets.js, which go on from those of Kind.
_STARTER, _COMMON = 6, 7
_FEW = 3


class Detail(NamedTuple):
    kind: str
    text: str
    rarity: str


@dataclass(frozen=True, slots=True)
class Page:
    pair: Pair
    evidence: Evidence
    names: tuple[str, str]
    prose: bool
    few: int  # how many others may have a passage that is shown as rare
    likeness: list[str]
    details: list[Detail]
    differences: list[str]
    standing: list[str]

    def data(self) -> dict[str, Any]:
        """For the script that paints the code. A span is [file, start, end]."""
        return {
            "a": self.pair.a,
            "b": self.pair.b,
            "prose": self.prose,
            "unit": reasons.unit(prose=self.prose),
            "few": self.few,
            "regions": [(r.a, r.b, r.tokens, r.others) for r in self.evidence.regions],
            "quirks": [(quirk.a, quirk.b) for quirk in self.evidence.quirks],
        }


def is_prose(work: Submission) -> bool:
    return bool(work.files) and work.files[0].language == "text"


def display_name(work: Submission) -> str:
    return work.name or work.id


def page_of(pair: Pair, results: Results) -> Page:
    evidence = pair.evidence
    assert evidence is not None
    a, b = results.entries[pair.a].submission, results.entries[pair.b].submission
    names, prose = (display_name(a), display_name(b)), is_prose(a)
    if names[0] == names[1]:
        names = a.id, b.id
    group = results.entries[pair.a].group
    is_shared = group and group == results.entries[pair.b].group
    fellows = len(results.groups[group - 1].members) - 2 if group and is_shared else 0
    return Page(
        pair,
        evidence,
        names,
        prose,
        _FEW + fellows,
        list(reasons.likeness(pair, evidence, names, prose=prose)),
        [Detail(reasons.QUIRKS[q.kind], q.text, rarity(q.others)) for q in evidence.quirks],
        reasons.differences(evidence),
        list(reasons.standing(pair, results.standard, fellows, prose=prose)),
    )


def _ranges(listing: Listing) -> str:
    """Two 32-bit numbers for each range: its start, and its length times 8 plus its code."""
    coloured = listing.syntax[listing.syntax[:, 2] != Kind.NAME.value]
    ranges = np.concatenate([coloured[:, :2], listing.starter, listing.common]).astype("<i4")
    ranges[:, 1] = (ranges[:, 1] - ranges[:, 0]) << 3
    given = len(coloured) + len(listing.starter)
    ranges[: len(coloured), 1] += coloured[:, 2]
    ranges[len(coloured) : given, 1] += _STARTER
    ranges[given:, 1] += _COMMON
    return b64encode(ranges.tobytes()).decode()


def work_data(work: Submission, listings: Sequence[Listing]) -> dict[str, Any]:
    files = [
        {
            "path": file.path,
            "text": listing.document.text,
            "cells": listing.document.cells,
            "ranges": _ranges(listing),
        }
        for file, listing in zip(work.files, listings, strict=True)
    ]
    return {"id": work.id, "files": files}
