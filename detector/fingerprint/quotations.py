"""Two students who quote the same passage have copied nothing from each other."""

import re
from collections.abc import Sequence

import numpy as np

from detector.model.submissions import Document
from detector.support.arrays import Ints, Mask

_QUOTED = re.compile(
    r'"[^"\n]{0,1000}"|“[^“”\n]{0,1000}”|„[^„“\n]{0,1000}“|«[^«»\n]{0,1000}»'
    r"|「[^「」\n]{0,1000}」|^> .{0,1000}",
    re.MULTILINE,
)
_MOST_QUOTED = 1 / 3  # of a document; quotation marks around more are a disguise


def is_quoted(places: Ints, documents: Sequence[Document]) -> Mask:
    """Which places of some prose lie within quotation marks, or in a block quotation."""
    edges = []
    for file, document in enumerate(documents):
        spans = [quoted.span() for quoted in _QUOTED.finditer(document.text)]
        if sum(end - start for start, end in spans) <= _MOST_QUOTED * len(document.text):
            edges += [file << 32 | edge for span in spans for edge in span]
    inside: Mask = np.searchsorted(edges, places, "right") % 2 == 1
    return inside
