"""A submission of which only some files were read together.

A batch is all code or all prose, so one with a report beside its code is read in two halves.
"""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from detector.fingerprint.batches import Fingerprinted
from detector.fingerprint.outline import MOST_PIECES, Outline, Piece
from detector.fingerprint.transcripts import Transcript
from detector.fingerprint.views import FREE_MASK
from detector.model.submissions import SourceFile


def kinds_of(files: Sequence[SourceFile]) -> dict[bool, list[int]]:
    """The numbers of the files, by whether they are prose. No files at all count as code."""
    kinds: dict[bool, list[int]] = {}
    for number, file in enumerate(files):
        kinds.setdefault(file.is_prose, []).append(number)
    return kinds or {False: []}


def rejoined(halves: Sequence[tuple[Sequence[int], Fingerprinted]]) -> Fingerprinted:
    """What was found in each kind of file, with the numbers of those files, as one."""
    if len(halves) == 1:
        return halves[0][1]
    pieces, headings, marked = list[Piece](), list[tuple[int, str]](), []
    refused: dict[int, str] = {}
    for numbers, found in halves:
        outline, before = found.outline, len(pieces)
        for piece in outline.pieces:
            piece.file = numbers[piece.file]
            piece.caller += before * (piece.caller >= 0)
        pieces += outline.pieces
        headings += [(before + piece, title) for piece, title in outline.headings]
        owners = np.minimum(outline.piece_of_print.astype(np.uint64) + before, MOST_PIECES - 1)
        marked.append(found.hashes | owners)
        refused |= {numbers[file]: why for file, why in found.refused.items()}
    both = np.sort(np.concatenate(marked))
    texts = zip(*(found.transcript or Transcript() for _, found in halves), strict=True)
    return Fingerprinted(
        both & ~FREE_MASK,
        sum(found.tokens for _, found in halves),
        sum(found.given_tokens for _, found in halves),
        refused,
        msgspec.msgpack.encode(Outline(pieces, headings, both.astype("<u2").tobytes())),
        Transcript(*map(b"".join, texts)),
        parses={key: rows for _, found in halves for key, rows in found.parses.items()},
    )


def without_refused(found: Fingerprinted) -> Fingerprinted:
    """With its files numbered as they are once the unreadable ones have been taken out."""
    if not found.refused:
        return found
    outline = found.outline
    for piece in outline.pieces:
        piece.file -= sum(file < piece.file for file in found.refused)
    return replace(found, refused={}, packed_outline=msgspec.msgpack.encode(outline))
