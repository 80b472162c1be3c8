"""Infer starter code that no one named: long stretches that nearly everyone has, letter for letter.

A leaked solution can be that common too. But it is all that its holders have, while starter code
has their own work around it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count, groupby
from typing import NamedTuple

import numpy as np

from detector.errors import UnreadableError
from detector.fingerprint.batches import Batch, read_batch
from detector.fingerprint.crash_retry import run_with_retries
from detector.fingerprint.dispatch import total_bytes
from detector.fingerprint.starter import Starter, learn_starter_code
from detector.model.evidence import CommonCode
from detector.model.submissions import SourceFile, Submission
from detector.parse.text import reader
from detector.parse.tokens import Tokens
from detector.support.arrays import Ints, Mask, pack_columns
from detector.support.pool import Pool
from detector.support.worker import announce

SMALLEST_CLASS = 5  # in a smaller one, "nearly everyone" may be one ring
_SAMPLE = 48  # works; enough to tell two thirds from a half
_EXAMPLES = 3  # works that are tokenized; each has changed other lines of the starter
_NEARLY_EVERYONE = 2 / 3
_EVERYONE = 0.9  # a few always delete or rewrite it
_SHORTEST_STRETCH = 150  # characters, without spaces; an opening such as `int main() {` is less
_SHORTEST_LINE = 4  # a `}` or an `end` neither makes a stretch nor breaks one
_LEAST_OWN_TOKENS = 20  # a copier's few edits come to less
_LEAST_COMMON_TOKENS = 10  # beyond a known starter; less is a line that the task suggests
_LEAST_OWN_SHARE = 0.25  # where some of the class do without it
_MOST_DESCRIBED = 30
_LONGEST_OPENING = 20  # tokens
_LINE = re.compile(r"[^\n]+")
_SENTENCE = re.compile(r"[^\n.!?。！？]+.?")


class _Line(NamedTuple):
    text: str  # without spaces
    start: int
    end: int


class _Stretch(NamedTuple):
    file: int
    start: int
    end: int
    lines: int  # other than blank ones and lone brackets
    share: float  # of the sample: those who have its rarest line


def _lines(file: SourceFile) -> list[_Line]:
    """In prose, sentences."""
    try:
        text = reader.read_document(file).text
    except UnreadableError:
        return []
    found = (_SENTENCE if file.is_prose else _LINE).finditer(text)
    lines = (_Line("".join(line[0].split()), *line.span()) for line in found)
    return [line for line in lines if len(line.text) >= _SHORTEST_LINE]


def _stretches(files: Sequence[list[_Line]], uses: Counter[str], size: int) -> list[_Stretch]:
    """A work's long stretches of common lines and, if it has any, the lines that everyone has."""

    def stretch(file: int, own: Sequence[_Line]) -> _Stretch:
        share = min(uses[line.text] for line in own) / size
        return _Stretch(file, own[0].start, own[-1].end, len(own), share)

    long, short = [], []
    for file, lines in enumerate(files):
        for is_common, run in groupby(lines, lambda x: uses[x.text] > _NEARLY_EVERYONE * size):
            own = list(run) if is_common else []
            if sum(map(len, {line.text for line in own})) >= _SHORTEST_STRETCH:
                long.append(stretch(file, own))
            else:
                short += [stretch(file, [x]) for x in own if uses[x.text] >= _EVERYONE * size]
    return long and long + short


def _common_lines(batch: Batch) -> list[list[_Stretch]]:
    """For each work of a sample. It runs in a worker, since it reads documents."""
    numbers = count()

    def lines(file: SourceFile) -> list[_Line]:
        announce(number := next(numbers))
        return [] if number in batch.refused else _lines(file)

    works = [list(map(lines, files)) for files in batch.files]
    announce(None)
    uses = Counter(text for work in works for text in {x.text for lines in work for x in lines})
    return [_stretches(work, uses, len(works)) for work in works]


class _Learnt(NamedTuple):
    starter: Starter
    own_tokens: Ints  # by example
    common_tokens: Ints
    openings: list[
        str
    ]  # by stretch of the first example: its first statement that is not yet given


def _learn(stretches: Sequence[Sequence[_Stretch]], batch: Batch) -> _Learnt:
    read = read_batch(batch)
    rows = [
        (first + s.file, s.start, s.end)
        for first, own in zip(read.first_files, stretches, strict=False)
        for s in own
    ]
    file, start, end = np.array(rows, np.int64).T
    starts, ends = pack_columns(file, start), pack_columns(file, end)
    edges = np.sort(np.append(starts, ends))

    def inside(tokens: Tokens) -> Mask:
        mask: Mask = edges.searchsorted(tokens.place, "right") % 2 == 1
        return mask

    written, common = read.own.written, read.own.changed(lambda tokens: tokens[inside(tokens)])
    whole, held = (
        np.diff(t.file.searchsorted(read.first_files)) for t in (written, common.written)
    )

    def opening(first: int, last: int) -> str:
        """Token by token, so that no comment comes along."""
        own = written[first : min(last, first + _LONGEST_OPENING)]
        own = own[own.statement == own.statement[:1]]
        gaps = own.start > np.roll(own.end, 1)
        spans = zip(own.file, own.start, own.end, gaps, strict=True)
        return "".join(" " * int(gap) + read.documents[f].text[i:j] for f, i, j, gap in spans)

    bounds = (written.place.searchsorted(edge[: len(stretches[0])]) for edge in (starts, ends))
    return _Learnt(
        learn_starter_code(common, neutral=batch.neutral),
        whole - held,
        held,
        list(map(opening, *bounds)),
    )


def _infer(
    works: Sequence[Sequence[SourceFile]], known: Starter, pool: Pool, neutral: bool
) -> tuple[Starter, list[CommonCode]]:
    # By content, so that the sample does not depend on the students' names.
    sample = sorted(works, key=lambda files: (total_bytes(files), files[0].data))
    sample = sample[:: -(-len(sample) // _SAMPLE)]
    [(_, found)] = run_with_retries(pool, _common_lines, [Batch(sample, [known] * len(sample))])
    if not (holders := [number for number, stretches in enumerate(found) if stretches]):
        return Starter(), []

    # The one that kept most of it, and some of middling size, which show whether there is own work.
    fullest = max(holders, key=lambda n: sum(stretch.lines for stretch in found[n]))
    examples = [fullest, *holders[max(len(holders) - _EXAMPLES, 0) // 2 :][:_EXAMPLES]]
    batch = Batch([sample[n] for n in examples], [known] * len(examples), neutral=neutral)
    [(_, learnt)] = run_with_retries(pool, partial(_learn, [found[n] for n in examples]), [batch])
    least = (
        _LEAST_OWN_SHARE
        * (learnt.own_tokens + learnt.common_tokens)
        * (len(holders) < _EVERYONE * len(sample))
    )
    has_own_work = learnt.own_tokens >= np.maximum(least, _LEAST_OWN_TOKENS)
    if learnt.common_tokens.max() < _LEAST_COMMON_TOKENS or has_own_work[1:].mean() <= 1 / 2:
        return Starter(), []
    return learnt.starter, [
        CommonCode(sample[examples[0]][s.file].path, opening, s.lines, round(s.share * len(works)))
        for s, opening in zip(found[examples[0]], learnt.openings, strict=True)
        if opening
    ]


def common_stretches(
    works: Sequence[Submission], known: Starter, pool: Pool, *, neutral: bool
) -> tuple[Starter, tuple[CommonCode, ...]]:
    """What the class has in common besides the `known` starter, and the longest stretches of it."""
    starters, described = [], list[CommonCode]()
    for is_prose in (False, True):
        kind = ([file for file in work.files if file.is_prose == is_prose] for work in works)
        if len(own := list(filter(None, kind))) >= SMALLEST_CLASS:
            starter, stretches = _infer(own, known, pool, neutral)
            starters.append(starter)
            described += stretches
    return Starter.joined(starters), tuple(
        sorted(described, key=lambda code: -code.lines)[:_MOST_DESCRIBED]
    )
