"""The lists on a pair's page: its parts, its files and functions, and its rare details."""

import re
from typing import NamedTuple

from detector.model.evidence import Evidence, Quirk, Span
from detector.model.results import Pair, Results
from detector.report.html.vocabulary import Vocabulary
from detector.support.wording import percent, rarity, score

_BLOCK_COMMENT_FRAME = re.compile(r"\A/\*+|(?<!\*)\*+/\Z|^[ \t]*\*+(?![*/])", re.MULTILINE)


class Detail(NamedTuple):
    kind: str
    text: str
    rarity: str


class PartRow(NamedTuple):
    name: str
    score: str
    flagged: bool
    place: str  # see `_place`; empty if the answers are not known


class CounterpartRow(NamedTuple):
    level: str
    a: str
    b: str
    share_a: str
    share_b: str
    identical: str  # empty unless they are
    place: str


def _place(a: Span, b: Span) -> str:
    """Where a link takes the two sides."""
    return f"{a.file} {a.start} {b.file} {b.start}"


def detail(quirk: Quirk, words: Vocabulary) -> Detail:
    is_block = quirk.kind == "comment" and quirk.text.startswith("/*")
    text = _BLOCK_COMMENT_FRAME.sub("", quirk.text).strip() if is_block else quirk.text
    more = "…" if quirk.a.end - quirk.a.start > len(quirk.text) else ""
    return Detail(words.noun(quirk.kind), text + more, rarity(quirk.others))


def part_rows(pair: Pair, results: Results) -> list[PartRow]:
    ours, theirs = (
        {answer.part: answer.span for answer in reversed(results.entries[id].answers)}
        for id in (pair.a, pair.b)
    )
    return [
        PartRow(
            part.name,
            score(part.score),
            part.flagged,
            _place(ours[part.name], theirs[part.name]) if part.name in ours.keys() & theirs else "",
        )
        for part in pair.parts
    ]


def counterpart_rows(
    pair: Pair, evidence: Evidence, results: Results, words: Vocabulary
) -> list[CounterpartRow]:
    """The row for the files is left out where it would only repeat the pair's own shares."""

    def name(id: str, span: Span, level: str) -> str:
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
            f"identical{words.apart_from[row.apart_from]}" if row.apart_from else "",
            _place(row.a, row.b),
        )
        for row in evidence.counterparts
        if not (is_single and row.level == "file")
    ]
