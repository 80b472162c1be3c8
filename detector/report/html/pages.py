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
from detector.parse.tokens import Kind
from detector.report.html import page_tables, reasons
from detector.report.html.draft_notes import add_draft_label, describe_drafts
from detector.report.html.match_order import (
    FileRow,
    Match,
    label_matches,
    pair_up_files,
    sort_strongest_first,
    weigh_passage,
)
from detector.report.html.rendering import as_json, load_template
from detector.report.html.standing import explain_standing
from detector.report.html.vocabulary import Vocabulary, choose_prose_vocabulary, choose_vocabulary

# What the script calls each code: those of Kind, and then one more.
STYLES = ("", "keyword", "", "numeral", "string", "comment", "starter")
PAGE_SCRIPTS = ("sheets", "paint", "map", "panes", "pair")
PAGE_STYLES = ("code", "evidence", "pair")
_FEW = 3  # others who may have a passage that is shown as rare; also the least for a median
_STRONGEST = 4  # matches that are listed first, where there are over twice as many
_PROJECT_FILES = 5  # with fewer, a reader sees at a glance where the match lies
_MAIN_FILE_SHARE = 0.6  # of a match's weight: clearly more than half


@dataclass(frozen=True, slots=True)
class Page:
    """What the template of a pair's page shows."""

    pair: Pair
    evidence: Evidence
    names: tuple[str, str]
    words: Vocabulary
    language: str  # of its prose, if that is known
    rows: list[FileRow]
    matches: list[Match]
    likeness: list[str]
    parts: list[page_tables.PartRow]
    counterparts: list[page_tables.CounterpartRow]
    details: list[page_tables.Detail]
    differences: list[str]
    standing: list[str]
    draft_notes: list[str]  # empty unless the flag rests on a draft
    draft_works: list[dict[str, Any] | None]  # by side: a draft's files, as the script reads them

    @property
    def strongest(self) -> list[Match]:
        """The few strongest matches if there are too many to read them all, or else none."""
        is_scattered = len(self.matches) > 2 * _STRONGEST
        return sort_strongest_first(self.matches)[:_STRONGEST] if is_scattered else []

    def make_painting_data(self) -> dict[str, Any]:
        """Return what the script needs to highlight the two works. It names no one else."""
        return {
            "a": self.pair.a,
            "b": self.pair.b,
            "language": self.language,
            "drafts": self.draft_works,
            "rows": self.rows,
            "regions": [_make_region_row(match) for match in self.matches],
            "quirks": [([*quirk.a], [*quirk.b]) for quirk in self.evidence.quirks],
        }

    def data(self) -> dict[str, Any]:
        """Return what the report's script needs for this page, with who else has each passage."""
        seen = self.evidence
        return {
            **self.make_painting_data(),
            "standing": {
                "score": self.pair.score,
                "flagged": self.pair.flagged,
                "strength": self.pair.strength,
                "relation": self.pair.relation,
            },
            "draftNotes": self.draft_notes,
            "first": self.strongest[0].number if self.strongest else 1,
            "matched": (seen.matched_a, seen.matched_b),
            "holders": [(match.region.others, match.region.holders) for match in self.matches],
            "quirkHolders": [(quirk.others, quirk.holders) for quirk in seen.quirks],
            "sources": [[(s.id, s.share) for s in own] for own in (seen.sources_a, seen.sources_b)],
        }


def _make_region_row(match: Match) -> tuple[object, ...]:
    """Return a match as the row that the painting script reads, with its label last."""
    region = match.region
    label = " · ".join(filter(None, (match.part, match.size, match.rarity)))
    return (
        list(region.a),
        list(region.b),
        region.marks_a,
        region.marks_b,
        region.anchors,
        region.tokens,
        int(match.is_rare),
        label,
    )


def format_name(work: Submission) -> str:
    """Return the name under which a work is shown, which says so if it is past or outside work."""
    name = work.name or work.id
    if not work.term:
        return name
    if work.is_outside:
        return f"{name} (outside)"
    return f"{name} (past)" if name.startswith(f"{work.term}/") else f"{name} (past: {work.term})"


def find_main_file(pair: Pair, results: Results) -> str:
    """Return the name of the one file of a project that holds most of the match, or else ""."""
    files = (pair.draft_a or results.entries[pair.a].submission).files
    regions = pair.evidence.regions if pair.evidence else ()
    if len(files) < _PROJECT_FILES or not regions:
        return ""
    tokens, weights = Counter[int](), defaultdict[int, float](float)
    for region in regions:
        tokens[region.a.file] += region.tokens
        weights[region.a.file] += weigh_passage(region)
    heaviest = max(weights, key=weights.__getitem__)
    is_most = (
        weights[heaviest] >= _MAIN_FILE_SHARE * sum(weights.values())
        and 2 * tokens[heaviest] > tokens.total()
    )
    return files[heaviest].path.rpartition("/")[2] if is_most else ""


def _count_fellows(pair: Pair, results: Results) -> int:
    """Return how many others are in the first case that flags both sides of a pair, or else 0."""
    firsts = [results.entries[id].group or 0 for id in (pair.a, pair.b)]
    if pair.flagged and all(firsts):
        for case in results.cases[max(firsts) - 1 :]:
            if pair.a in case.members and pair.b in case.members and not case.is_question:
                return len(case.members) - 2
    return 0


def make_page(pair: Pair, results: Results) -> Page:
    """Return the page of a pair that has evidence."""
    evidence = pair.evidence
    assert evidence is not None
    results = results.select_versions(pair)
    a, b = results.entries[pair.a].submission, results.entries[pair.b].submission
    names, words = (format_name(a), format_name(b)), choose_vocabulary(results, (pair.a, pair.b))
    if names[0] == names[1]:
        names = a.id, b.id
    draft_notes = list(describe_drafts(pair, names))
    names = add_draft_label(names[0], pair.draft_a), add_draft_label(names[1], pair.draft_b)
    fellows = _count_fellows(pair, results)
    listings = results.listings[a.id]
    prose = choose_prose_vocabulary(
        own.document.text for file, own in zip(a.files, listings, strict=True) if file.is_prose
    )
    rows, table = (
        pair_up_files(evidence, a, b),
        page_tables.make_counterpart_rows(pair, evidence, results, words),
    )
    matches = label_matches(evidence, rows, a, results.entries[a.id].answers, prose, _FEW + fellows)
    return Page(
        pair=pair,
        evidence=evidence,
        names=names,
        words=words,
        language=prose.language,
        rows=rows,
        matches=matches,
        likeness=[
            *reasons.describe_circumstances(pair, a, b),
            *reasons.describe_likeness(
                evidence, names, find_main_file(pair, results), table, words
            ),
            *reasons.describe_limits(evidence, a, b),
        ],
        parts=page_tables.make_part_rows(pair, results),
        counterparts=table,
        details=[page_tables.make_detail_row(quirk, words) for quirk in evidence.quirks],
        differences=reasons.describe_differences(evidence, words),
        standing=list(explain_standing(pair, results, fellows, words)),
        draft_notes=draft_notes,
        draft_works=[make_draft_data(pair, id, results) for id in (pair.a, pair.b)],
    )


def _encode_ranges(listing: Listing) -> str:
    """Return a file's syntax and starter ranges in base64, as the script reads them.

    Each range is two 32-bit numbers: its start, and its length times 8 plus its code.
    """
    coloured = listing.syntax[listing.syntax[:, 2] != Kind.NAME.value]
    ranges = np.concatenate([coloured[:, :2], listing.starter]).astype("<i4")
    ranges[:, 1] = (ranges[:, 1] - ranges[:, 0]) << 3
    ranges[: len(coloured), 1] += coloured[:, 2]
    ranges[len(coloured) :, 1] += STYLES.index("starter")
    return b64encode(ranges.tobytes()).decode()


def make_work_data(work: Submission, listings: Sequence[Listing]) -> dict[str, Any]:
    """Return a work's files, with their text and colouring, as the script reads them."""
    files = [
        {
            "path": file.path,
            "text": listing.document.text,
            "prose": file.is_prose,
            "cells": listing.document.cells,
            "ranges": _encode_ranges(listing),
        }
        for file, listing in zip(work.files, listings, strict=True)
    ]
    return {"id": work.id, "files": files}


def make_draft_data(pair: Pair, id: str, results: Results) -> dict[str, Any] | None:
    """Return the labelled files of one side's draft for the script; None if that side has none."""
    if not (draft := pair.drafts.get(id)):
        return None
    shown = results.select_versions(pair)
    work = make_work_data(shown.entries[id].submission, shown.listings[id])
    return {**work, "label": draft.label, "isSetAside": draft.origin is None}


def get_page_constants() -> dict[str, Any]:
    """Return the constants that the scripts of a page share with Python."""
    return {"styles": STYLES}


def _make_page_data(pair: Pair, results: Results) -> dict[str, Any]:
    """Return a pair's page for the script. A page of drafts holds that of the final versions."""
    page = make_page(pair, results)
    return {
        **page.data(),
        "html": load_template("evidence.html").render(page=page),
        "final": pair.final and _make_page_data(pair.final, results),
    }


def _render_page_script(pair: Pair, results: Results) -> str:
    """Return the script file that hands a pair's page to the report."""
    return f"receivePage({as_json(_make_page_data(pair, results))});\n"


def _render_work_script(results: Results, id: str) -> str:
    """Return the script file that hands a work's code to the report."""
    work = make_work_data(results.entries[id].submission, results.listings[id])
    return f"receiveWork({as_json(work)});\n"


def render_page_files(results: Results) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield the name and text of a script for each pair with evidence, and for its two works."""
    ranks = sorted(results.pairs.evidence)
    for rank, pair in zip(ranks, results.pairs.at(ranks), strict=True):
        yield f"pairs/{rank + 1}.js", [_render_page_script(pair, results)]
    for number, id in enumerate(results.entries, 1):
        if id in results.listings:
            yield f"works/{number}.js", [_render_work_script(results, id)]
