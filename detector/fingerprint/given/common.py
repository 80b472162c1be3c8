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
from msgspec import Struct

from detector.errors import UnreadableError
from detector.fingerprint.batches import Batch, read_batch
from detector.fingerprint.crash_retry import run_with_retries
from detector.fingerprint.dispatch import total_bytes
from detector.fingerprint.given.shared_text import describe_shared_text
from detector.fingerprint.starter import Starter, learn_starter_code
from detector.model.cases import SharedText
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
_LEAST_IN_DOUBT = 100  # tokens; less is a header or a skeleton, and no one's solution
_LONGEST_OPENING = 20  # tokens
_LINE = re.compile(r"[^\n]+")
_SENTENCE = re.compile(r"[^\n.!?。！？]+.?")


class _Line(Struct, gc=False):
    text: str  # without spaces
    start: int
    end: int


class _Stretch(NamedTuple):
    file: int
    start: int
    end: int
    lines: int  # other than blank ones and lone brackets
    share: float  # of the sample: those who have its rarest line


def _list_lines(file: SourceFile) -> list[_Line]:
    """Return a file's lines, or in prose its sentences, each without spaces and with its range.

    Very short ones are left out, and a file that cannot be read has none.
    """
    try:
        text = reader.read_document(file).text
    except UnreadableError:
        return []
    found = (_SENTENCE if file.is_prose else _LINE).finditer(text)
    lines = (_Line("".join(line[0].split()), *line.span()) for line in found)
    return [line for line in lines if len(line.text) >= _SHORTEST_LINE]


def _find_stretches(files: Sequence[list[_Line]], uses: Counter[str], size: int) -> list[_Stretch]:
    """Return a work's long runs of lines that nearly everyone has; nothing if it has no such run.

    Single lines that almost all have follow, as stretches of their own. `files` holds the lines of
    each of the work's files, and `uses` how many of the `size` works have each line.
    """

    def make_stretch(file: int, own: Sequence[_Line]) -> _Stretch:
        """Return some lines of a file as a stretch, with the share of works with the rarest."""
        share = min(uses[line.text] for line in own) / size
        return _Stretch(file, own[0].start, own[-1].end, len(own), share)

    long, short = [], []
    for file, lines in enumerate(files):
        for is_common, run in groupby(lines, lambda x: uses[x.text] > _NEARLY_EVERYONE * size):
            own = list(run) if is_common else []
            if sum(map(len, {line.text for line in own})) >= _SHORTEST_STRETCH:
                long.append(make_stretch(file, own))
            else:
                short += [make_stretch(file, [x]) for x in own if uses[x.text] >= _EVERYONE * size]
    return long and long + short


def _find_common_lines(batch: Batch) -> list[list[_Stretch]]:
    """Return, for each work of a batch, its stretches that nearly all the others have."""
    numbers = count()

    def read_lines(file: SourceFile) -> list[_Line]:
        """Announce the batch's next file, and return its lines; none if it is refused."""
        announce(number := next(numbers))
        return [] if number in batch.refused else _list_lines(file)

    works = [list(map(read_lines, files)) for files in batch.files]
    announce(None)
    uses = Counter(text for work in works for text in {x.text for lines in work for x in lines})
    return [_find_stretches(work, uses, len(works)) for work in works]


class _Learnt(NamedTuple):
    starter: Starter
    own_tokens: Ints  # by example
    common_tokens: Ints
    # By stretch of the first example: its first statement that is not yet given, and its text.
    openings: list[str]
    texts: list[str]


def _learn_stretches(stretches: Sequence[Sequence[_Stretch]], batch: Batch) -> _Learnt:
    """Return the starter that each work's `stretches` make, with counts of tokens and examples.

    The counts are of each work's tokens outside and inside its stretches, without known starter
    code. The examples are the opening statement and the text of each stretch of the first work.
    """
    read = read_batch(batch)
    rows = [
        (first + s.file, s.start, s.end)
        for first, own in zip(read.first_files, stretches, strict=False)
        for s in own
    ]
    file, start, end = np.array(rows, np.int64).T
    starts, ends = pack_columns(file, start), pack_columns(file, end)
    edges = np.sort(np.append(starts, ends))

    def mark_inside(tokens: Tokens) -> Mask:
        """Return by token whether it begins inside one of the stretches."""
        mask: Mask = edges.searchsorted(tokens.place, "right") % 2 == 1
        return mask

    written, common = read.own.written, read.own.changed(lambda tokens: tokens[mark_inside(tokens)])
    whole, held = (
        np.diff(t.file.searchsorted(read.first_files)) for t in (written, common.written)
    )

    def spell_opening(first: int, last: int) -> str:
        """Return the text of the first statement in tokens `first` to `last`, cut short if long."""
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
        list(map(spell_opening, *bounds)),
        [read.documents[s.file].text[s.start : s.end] for s in stretches[0]],
    )


class Inferred(NamedTuple):
    starter: Starter
    stretches: list[CommonCode]
    text: SharedText | None  # if there is enough of it to be a leaked solution


def _infer(
    works: Sequence[Sequence[SourceFile]], known: Starter, pool: Pool, neutral: bool
) -> Inferred | None:
    """Return the starter code that a sample of the works nearly all have, beyond the `known`.

    Return None if there is too little of it, or if most of its holders have little work of their
    own beside it, as with a leaked solution. The files must be all code or all prose.
    """
    # By content, so that the sample does not depend on the students' names.
    sample = sorted(works, key=lambda files: (total_bytes(files), files[0].data))
    sample = sample[:: -(-len(sample) // _SAMPLE)]
    [(_, found)] = run_with_retries(
        pool, _find_common_lines, [Batch(sample, [known] * len(sample))]
    )
    if not (holders := [number for number, stretches in enumerate(found) if stretches]):
        return None

    # The one that kept most of it, and some of middling size, which show whether there is own work.
    fullest = max(holders, key=lambda n: sum(stretch.lines for stretch in found[n]))
    examples = [fullest, *holders[max(len(holders) - _EXAMPLES, 0) // 2 :][:_EXAMPLES]]
    batch = Batch([sample[n] for n in examples], [known] * len(examples), neutral=neutral)
    [(_, learnt)] = run_with_retries(
        pool, partial(_learn_stretches, [found[n] for n in examples]), [batch]
    )
    least = (
        _LEAST_OWN_SHARE
        * (learnt.own_tokens + learnt.common_tokens)
        * (len(holders) < _EVERYONE * len(sample))
    )
    has_own_work = learnt.own_tokens >= np.maximum(least, _LEAST_OWN_TOKENS)
    if learnt.common_tokens.max() < _LEAST_COMMON_TOKENS or has_own_work[1:].mean() <= 1 / 2:
        return None
    example, stretches, texts = sample[fullest], [], []
    for stretch, opening, text in zip(found[fullest], learnt.openings, learnt.texts, strict=True):
        if opening:
            path, holding = example[stretch.file].path, round(stretch.share * len(works))
            stretches.append(CommonCode(path, opening, stretch.lines, holding))
            texts.append(((stretch.file, stretch.start), (path, text)))
    if learnt.common_tokens[0] < _LEAST_IN_DOUBT or not texts:
        return Inferred(learnt.starter, stretches, None)
    in_order = (text for _, text in sorted(texts))
    shared = describe_shared_text(in_order, is_prose=example[0].is_prose)
    return Inferred(learnt.starter, stretches, shared)


def infer_common_code(
    works: Sequence[Submission], known: Starter, pool: Pool, *, neutral: bool
) -> list[Inferred]:
    """Return what nearly all works have besides the `known` starter: for code, and for prose.

    Either has no entry if fewer than SMALLEST_CLASS works have such files, or nothing is found.
    """
    inferred = []
    for is_prose in (False, True):
        kind = ([file for file in work.files if file.is_prose == is_prose] for work in works)
        if len(own := list(filter(None, kind))) >= SMALLEST_CLASS:
            inferred.append(_infer(own, known, pool, neutral))
    return list(filter(None, inferred))
