"""What a pair's page shows, in the report and in a case file alike."""

from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from detector.model.evidence import Evidence, Listing
from detector.model.results import Pair, Results
from detector.model.submissions import Submission
from detector.parse.stream import Kind
from detector.report.html import lists, reasons
from detector.report.html.arrangement import (
    FileRow,
    Match,
    file_rows,
    matches_of,
    strongest_first,
    weight,
)
from detector.report.html.rendering import as_json, template
from detector.report.html.standing import standing
from detector.report.html.vocabulary import Vocabulary, prose_vocabulary, vocabulary_of
from detector.support.arrays import quantile

# What the script calls each code: those of Kind, and then one more.
STYLES = ("", "keyword", "", "numeral", "string", "comment", "starter")
PAGE_SCRIPTS = ("sheets", "paint", "map", "panes", "pair")
PAGE_STYLES = ("code", "evidence", "pair")
_FEW = 3
_STRONGEST = 4
_PROJECT_FILES = 5
_MOST = 0.6


@dataclass(frozen=True, slots=True)
class Page:
    pair: Pair
    evidence: Evidence
    names: tuple[str, str]
    words: Vocabulary
    language: str  # of its prose, if that is known
    rows: list[FileRow]
    matches: list[Match]
    likeness: list[str]
    parts: list[lists.PartRow]
    counterparts: list[lists.CounterpartRow]
    details: list[lists.Detail]
    differences: list[str]
    standing: list[str]

    @property
    def strongest(self) -> list[Match]:
        """Where there are too many matches to read them all."""
        is_scattered = len(self.matches) > 2 * _STRONGEST
        return strongest_first(self.matches)[:_STRONGEST] if is_scattered else []

    def painting(self) -> dict[str, Any]:
        """For the script that paints the works. It names no one else. A span is a list."""
        return {
            "a": self.pair.a,
            "b": self.pair.b,
            "language": self.language,
            "rows": self.rows,
            "regions": [
                (
                    [*r.a],
                    [*r.b],
                    r.marks_a,
                    r.marks_b,
                    r.anchors,
                    r.tokens,
                    int(match.is_rare),
                    label,
                )
                for match in self.matches
                for r in [match.region]
                for label in [" · ".join(filter(None, (match.part, match.size, match.rarity)))]
            ],
            "quirks": [([*quirk.a], [*quirk.b]) for quirk in self.evidence.quirks],
        }

    def data(self) -> dict[str, Any]:
        """For the report's script."""
        seen = self.evidence
        return {
            **self.painting(),
            "standing": {
                "score": self.pair.score,
                "flagged": self.pair.flagged,
                "strength": self.pair.strength,
                "relation": self.pair.relation,
            },
            "first": self.strongest[0].number if self.strongest else 1,
            "matched": (seen.matched_a, seen.matched_b),
            "holders": [(match.region.others, match.region.holders) for match in self.matches],
            "quirkHolders": [(quirk.others, quirk.holders) for quirk in seen.quirks],
            "sources": [[(s.id, s.share) for s in own] for own in (seen.sources_a, seen.sources_b)],
        }


def display_name(work: Submission) -> str:
    """Past work says so wherever it is named."""
    name = work.name or work.id
    if not work.term:
        return name
    if work.is_outside:
        return f"{name} (outside)"
    return f"{name} (past)" if name.startswith(f"{work.term}/") else f"{name} (past: {work.term})"


def main_file(pair: Pair, results: Results) -> str:
    """The one file of a project that holds most of the match, if any. It may be a library's."""
    files = results.entries[pair.a].submission.files
    regions = pair.evidence.regions if pair.evidence else ()
    if len(files) < _PROJECT_FILES or not regions:
        return ""
    tokens, weights = Counter[int](), defaultdict[int, float](float)
    for region in regions:
        tokens[region.a.file] += region.tokens
        weights[region.a.file] += weight(region)
    heaviest = max(weights, key=weights.__getitem__)
    is_most = (
        weights[heaviest] >= _MOST * sum(weights.values()) and 2 * tokens[heaviest] > tokens.total()
    )
    return files[heaviest].path.rpartition("/")[2] if is_most else ""


def usual_score(results: Results) -> float | None:
    """The median closest match of the current works that have neither a flag nor a partner."""
    scores = [
        entry.closest_score
        for entry in results.entries.values()
        if entry.is_compared and not (entry.group or entry.submission.team or entry.submission.term)
    ]
    return quantile(np.array(scores), 0.5) if len(scores) >= _FEW else None


def page_of(pair: Pair, results: Results, usual: float | None) -> Page:
    evidence = pair.evidence
    assert evidence is not None
    a, b = results.entries[pair.a].submission, results.entries[pair.b].submission
    names, words = (display_name(a), display_name(b)), vocabulary_of(results, (pair.a, pair.b))
    if names[0] == names[1]:
        names = a.id, b.id
    group = results.entries[pair.a].group
    is_shared = group and group == results.entries[pair.b].group
    fellows = len(results.groups[group - 1].members) - 2 if group and is_shared else 0
    listings = results.listings[a.id]
    prose = prose_vocabulary(
        own.document.text for file, own in zip(a.files, listings, strict=True) if file.is_prose
    )
    rows, table = file_rows(evidence, a, b), lists.counterpart_rows(pair, evidence, results, words)
    matches = matches_of(evidence, rows, a, results.entries[a.id].answers, prose, _FEW + fellows)
    return Page(
        pair,
        evidence,
        names,
        words,
        prose.language,
        rows,
        matches,
        [
            *reasons.circumstances(pair, a, b),
            *reasons.likeness(evidence, names, main_file(pair, results), table, words),
            *reasons.limits(evidence, a, b),
        ],
        lists.part_rows(pair, results),
        table,
        [lists.detail(quirk, words) for quirk in evidence.quirks],
        reasons.differences(evidence, words),
        list(standing(pair, results, usual, fellows, words)),
    )


def _ranges(listing: Listing) -> str:
    """Two 32-bit numbers for each range: its start, and its length times 8 plus its code."""
    coloured = listing.syntax[listing.syntax[:, 2] != Kind.NAME.value]
    ranges = np.concatenate([coloured[:, :2], listing.starter]).astype("<i4")
    ranges[:, 1] = (ranges[:, 1] - ranges[:, 0]) << 3
    ranges[: len(coloured), 1] += coloured[:, 2]
    ranges[len(coloured) :, 1] += STYLES.index("starter")
    return b64encode(ranges.tobytes()).decode()


def work_data(work: Submission, listings: Sequence[Listing]) -> dict[str, Any]:
    files = [
        {
            "path": file.path,
            "text": listing.document.text,
            "prose": file.is_prose,
            "cells": listing.document.cells,
            "ranges": _ranges(listing),
        }
        for file, listing in zip(work.files, listings, strict=True)
    ]
    return {"id": work.id, "files": files}


def page_constants() -> dict[str, Any]:
    return {"styles": STYLES}


def page_script(page: Page) -> str:
    html = template("evidence.html").render(page=page)
    return f"receivePage({as_json({**page.data(), 'html': html})});\n"


def work_script(results: Results, id: str) -> str:
    work = work_data(results.entries[id].submission, results.listings[id])
    return f"receiveWork({as_json(work)});\n"


def page_files(results: Results) -> Iterator[tuple[str, Sequence[str]]]:
    ranks, usual = sorted(results.pairs.evidence), usual_score(results)
    for rank, pair in zip(ranks, results.pairs.at(ranks), strict=True):
        yield f"pairs/{rank + 1}.js", [page_script(page_of(pair, results, usual))]
    for number, id in enumerate(results.entries, 1):
        if id in results.listings:
            yield f"works/{number}.js", [work_script(results, id)]
