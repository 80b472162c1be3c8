"""The lists on a pair's page: its parts, its files and functions, and its rare details."""

import re
from typing import NamedTuple

from detector.model.evidence import NOT_COUNTED, Counterpart, Evidence, Quirk, Span
from detector.model.results import Pair, Results
from detector.report.html.vocabulary import Vocabulary
from detector.support.wording import describe_holders, describe_unit_holders, percent, score

_BLOCK_COMMENT_FRAME = re.compile(r"\A/\*+|(?<!\*)\*+/\Z|^[ \t]*\*+(?![*/])", re.MULTILINE)


class Detail(NamedTuple):
    """A rare detail that both works have, as a page lists it."""

    kind: str
    text: str
    rarity: str


class PartRow(NamedTuple):
    """A pair's score in one part, as a page lists it."""

    name: str
    score: str
    flagged: bool
    place: str  # see `_format_link_target`; empty if the answers are not known


class CounterpartRow(NamedTuple):
    """Two files or functions that match each other, as a page lists them."""

    level: str
    a: str
    b: str
    share_a: str
    share_b: str
    identical: str  # empty unless they are
    place: str


def _format_link_target(a: Span, b: Span) -> str:
    """Return the file and position of each side, as the script reads them from a link."""
    return f"{a.file} {a.start} {b.file} {b.start}"


def make_detail_row(quirk: Quirk, words: Vocabulary) -> Detail:
    """Return the row for a rare detail: its kind, its text and who else has it."""
    is_block = quirk.kind == "comment" and quirk.text.startswith("/*")
    text = _BLOCK_COMMENT_FRAME.sub("", quirk.text).strip() if is_block else quirk.text
    more = "…" if quirk.a.end - quirk.a.start > len(quirk.text) else ""
    holders = describe_holders(quirk.others, quirk.near, quirk.similar)
    return Detail(words.noun(quirk.kind), text + more, holders)


def make_part_rows(pair: Pair, results: Results) -> list[PartRow]:
    """Return a row for each part that both works answer."""
    ours, theirs = (
        {answer.part: answer.span for answer in reversed(results.entries[id].answers)}
        for id in (pair.a, pair.b)
    )
    return [
        PartRow(
            part.name,
            score(part.score),
            part.flagged,
            _format_link_target(ours[part.name], theirs[part.name])
            if part.name in ours.keys() & theirs
            else "",
        )
        for part in pair.parts
    ]


def _count_unit_holders(row: Counterpart, evidence: Evidence) -> int:
    """Return how many others have the identical file or function in a row, or else NOT_COUNTED."""
    for unit in evidence.identical:
        if unit.level != row.level or unit.a is None or unit.a.file != row.a.file:
            continue
        if row.level == "file" or unit.a.start <= row.a.start < unit.a.end:
            return unit.others
    return NOT_COUNTED


def _describe_identity(row: Counterpart, evidence: Evidence, words: Vocabulary) -> str:
    """Return that a row's two sides are identical, and how many others have it; or else ""."""
    if not row.apart_from:
        return ""
    holders = describe_unit_holders(_count_unit_holders(row, evidence))
    return f"identical{words.apart_from[row.apart_from]}{holders and '; '}{holders}"


def make_counterpart_rows(
    pair: Pair, evidence: Evidence, results: Results, words: Vocabulary
) -> list[CounterpartRow]:
    """Return a row for each two files or functions that match each other.

    If each work has one file, the row for the files is left out, since it would only repeat the
    pair's own shares.
    """

    def name(id: str, span: Span, level: str) -> str:
        """Return the path of a work's file, or the name of its function at that span."""
        if level == "file":
            return results.entries[id].submission.files[span.file].path
        return results.listings[id][span.file].document.text[span.start : span.end]

    is_single = len(results.listings[pair.a]) == len(results.listings[pair.b]) == 1
    return [
        CounterpartRow(
            row.level,
            name(pair.a, row.a, row.level),
            name(pair.b, row.b, row.level),
            percent(row.share_a),
            percent(row.share_b),
            _describe_identity(row, evidence, words),
            _format_link_target(row.a, row.b),
        )
        for row in evidence.counterparts
        if not (is_single and row.level == "file")
    ]
