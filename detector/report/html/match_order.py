"""The order in which a pair's files and matches are shown, and what each match is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import log2

from detector.model.evidence import Evidence, Region
from detector.model.judging import Answer
from detector.model.submissions import Submission
from detector.report.html.vocabulary import CODE, Vocabulary
from detector.support.wording import count, describe_holders

_LEAST_IN_A_PART = 0.05  # of a passage; less is an import or a brace

FileRow = tuple[int | None, int | None]  # a file of each side, to stand beside each other


@dataclass(frozen=True, slots=True)
class Match:
    """A matching passage, with the number and the labels that a page gives it."""

    number: int  # from 1, down the left side
    region: Region
    size: str
    rarity: str  # empty if its holders were not counted
    is_rare: bool
    part: str


def weigh_passage(region: Region) -> float:
    """Return how much a passage tells: its length, less as more others have it."""
    return region.tokens / log2(region.spread + 2)


def sort_strongest_first(matches: Sequence[Match]) -> list[Match]:
    """Return the matches with the longest and rarest first."""
    return sorted(matches, key=lambda match: -weigh_passage(match.region))


def pair_up_files(evidence: Evidence, a: Submission, b: Submission) -> list[FileRow]:
    """Return the numbers of the files of `a` and `b` that stand side by side, in the page's order.

    Files are paired by how much they share, and then by name; two works of one file each are always
    paired. A file with no partner stands beside None. Rows with a match come first.
    """
    weights: dict[tuple[int, int], float] = {}
    for region in evidence.regions:
        files = region.a.file, region.b.file
        weights[files] = weights.get(files, 0) + weigh_passage(region)
    ours, theirs = ([file.path.rpartition("/")[2] for file in work.files] for work in (a, b))
    namesake = {name: number for number, name in enumerate(theirs)}
    wanted = sorted(weights, key=lambda files: -weights[files])
    wanted += [(n, namesake[name]) for n, name in enumerate(ours) if name in namesake]
    wanted += [(0, 0)] if len(ours) == len(theirs) == 1 else []
    a_left, b_left = dict.fromkeys(range(len(ours))), dict.fromkeys(range(len(theirs)))
    rows: list[FileRow] = []
    for x, y in wanted:
        if x in a_left and y in b_left:
            rows.append((x, y))
            del a_left[x], b_left[y]
    rows += [*zip_longest(a_left, ()), *zip_longest((), b_left)]
    a_matched, b_matched = {x for x, _ in weights}, {y for _, y in weights}
    return sorted(rows, key=lambda row: not (row[0] in a_matched or row[1] in b_matched))


def _name_parts_of(region: Region, answers: Sequence[Answer]) -> str:
    """Return the parts that side a of a passage lies in: "A", "A and B", "A to C", or "" if none.

    A part that holds only a scrap of the passage is left out, unless all do.
    """
    here = region.a
    least = _LEAST_IN_A_PART * (here.end - here.start)
    held: dict[str, int] = {}
    for answer in answers:
        inside = min(answer.span.end, here.end) - max(answer.span.start, here.start)
        if answer.span.file == here.file and inside > 0:
            held[answer.part] = held.get(answer.part, 0) + inside
    names = [name for name, inside in held.items() if inside >= least] or list(held)
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else " and ".join(names)


def label_matches(
    evidence: Evidence,
    rows: Sequence[FileRow],
    work: Submission,
    answers: Sequence[Answer],
    prose: Vocabulary,
    few: int,
) -> list[Match]:
    """Return a pair's passages, numbered in the order of the page and labelled.

    `rows` are the files in that order, and `work` and `answers` are side a's. `prose` has the words
    for a passage in a document. A match is rare if at most `few` others have it.
    """
    place = {file: number for number, (file, _) in enumerate(rows)}
    regions = sorted(evidence.regions, key=lambda region: (place[region.a.file], region.a.start))
    return [
        Match(
            number,
            region,
            count(region.tokens, (prose if work.files[region.a.file].is_prose else CODE).unit),
            describe_holders(region.others, region.near, region.similar),
            region.is_counted and region.spread <= few,
            _name_parts_of(region, answers),
        )
        for number, region in enumerate(regions, 1)
    ]
