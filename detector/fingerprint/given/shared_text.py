"""Turn what several works share back into text, which a reviewer can be asked about."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from detector.fingerprint.batches import Batch, read_batch
from detector.fingerprint.code_views import GRAM
from detector.fingerprint.crash_retry import run_with_retries
from detector.fingerprint.starter import Starter, learn_starter_code
from detector.fingerprint.views import View, of_views
from detector.model.cases import SharedText
from detector.model.submissions import SourceFile
from detector.parse.tokens import Tokens
from detector.support.arrays import (
    Hashes,
    Ints,
    Mask,
    find_runs,
    find_sorted,
    mark_changes,
    mark_covered,
)
from detector.support.pool import Pool

_PROSE_GRAM = 3  # words
_SHORTEST_GAP = 12  # tokens; a shorter one is a statement that is too commonplace to mark it out
_SHORTEST_STRETCH = 20  # tokens; a shorter one is a line of the holder's own that happens to match
_LEAST_OF_FULLEST_FILE = 0.15
_MOST_CHARACTERS = 20_000
_SKETCH_SIZE = 64
_WORD = re.compile(r"\w+")
_LEFT_OUT = "\n…\n"


def describe_shared_text(stretches: Iterable[tuple[str, str]], *, is_prose: bool) -> SharedText:
    """Return one record of some shared stretches: their paths, text, count of lines and sketch.

    Each stretch is a file's path and a text, and there must be at least one. Long text is cut
    short. The sketch is a sample of the lines' hashes, which in code ignore how words are spelt.
    """
    paths, texts = zip(*stretches, strict=True)
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    forms = {"".join((line if is_prose else _WORD.sub("v", line)).split()) for line in lines}
    sketch = sorted(zlib.crc32(form.encode(errors="replace")) for form in forms)
    text = _LEFT_OUT.join(texts)
    if len(text) > _MOST_CHARACTERS:
        text = text[:_MOST_CHARACTERS] + _LEFT_OUT
    return SharedText(tuple(dict.fromkeys(paths)), text, len(lines), tuple(sketch[:_SKETCH_SIZE]))


def _mark_shared_tokens(written: Tokens, starts: Ints, length: int) -> Mask:
    """Return by token whether it is shared text, given k-grams of `length` tokens at `starts`.

    A statement is shared if they cover at least half of it. Short gaps between shared statements
    are then filled, and short stretches are dropped, but never the longest.
    """
    size = len(written)
    is_covered = mark_covered(starts, np.minimum(starts + length, size), size)
    first, last = find_runs(written.opens_statement)
    covered = np.add.reduceat(is_covered, first, dtype=np.int64)
    is_shared: Mask = np.repeat(2 * covered >= last - first, last - first)

    first, last = find_runs(mark_changes(is_shared) | mark_changes(written.file))
    is_inside = (
        ~mark_changes(written.file)[first] & np.append(~mark_changes(written.file), False)[last]
    )
    is_shared |= np.repeat(is_inside & (last - first < _SHORTEST_GAP), last - first)
    first, last = find_runs(mark_changes(is_shared) | mark_changes(written.file))
    longest = (last - first)[is_shared[first]].max(initial=0)
    is_shared &= np.repeat(last - first >= min(_SHORTEST_STRETCH, longest), last - first)
    return is_shared


def _read_shared_text(hashes: Hashes, batch: Batch) -> tuple[Starter, SharedText] | None:
    """Return the text of a batch's one work that has the sorted `hashes`; None if there is none.

    It comes both as a starter and as a record to show. Files with few of the hashes are left out.
    """
    read = read_batch(batch)
    written, prints, is_prose = read.own.written, read.prints, read.own.is_prose
    is_wanted = find_sorted(hashes, prints.hashes)[1] & of_views(prints.hashes, [View.RENAMED])
    if not is_wanted.any():
        return None
    # An idiom of the shared text may stand in the holder's other files too.
    by_file = np.bincount(prints.file, is_wanted)
    is_wanted &= by_file[prints.file] >= _LEAST_OF_FULLEST_FILE * by_file.max()
    starts = written.place.searchsorted(prints.place[is_wanted])
    is_shared = _mark_shared_tokens(written, starts, _PROSE_GRAM if is_prose else GRAM)
    first, last = find_runs(mark_changes(is_shared) | mark_changes(written.file))
    stretches = []
    for start, end in zip(first[is_shared[first]], last[is_shared[first]], strict=True):
        file, begins = written.file[start], written.start[start]
        text = read.documents[file].text
        line_start = text.rfind("\n", 0, begins) + 1
        begins = begins if text[line_start:begins].strip() else line_start
        stretches.append((batch.files[0][file].path, text[begins : written.end[end - 1]]))
    if not stretches:
        return None
    places = written.place[is_shared]
    shared = read.own.changed(lambda tokens: tokens[find_sorted(places, tokens.place)[1]])
    starter = learn_starter_code(shared, neutral=False)
    return starter, describe_shared_text(stretches, is_prose=is_prose)


def read_shared_text(
    pool: Pool, files: Sequence[SourceFile], starter: Starter, hashes: Hashes
) -> tuple[Starter, SharedText] | None:
    """Return the text in one work's files that has some sorted fingerprints, if it has any.

    It comes as a starter too, which greys it on the holders' pages.
    """
    reader = partial(_read_shared_text, hashes)
    [(_, found)] = run_with_retries(pool, reader, [Batch([files], [starter])])
    return found
