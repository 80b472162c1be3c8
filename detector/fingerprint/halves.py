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


def split_code_from_prose(files: Sequence[SourceFile]) -> dict[bool, list[int]]:
    """Return the indices of the prose files under True, and those of the code under False.

    A kind that has no files has no key, except that no files at all give `{False: []}`.
    """
    kinds: dict[bool, list[int]] = {}
    for number, file in enumerate(files):
        kinds.setdefault(file.is_prose, []).append(number)
    return kinds or {False: []}


def join_code_and_prose(
    code: Fingerprinted, code_files: Sequence[int], prose: Fingerprinted, prose_files: Sequence[int]
) -> Fingerprinted:
    """Return one result for a work from those of its code and of its prose.

    `code_files` and `prose_files` are the numbers that each half's files have in the whole work.
    """
    pieces, headings, marked = list[Piece](), list[tuple[int, str]](), []
    refused: dict[int, str] = {}
    for found, numbers in ((code, code_files), (prose, prose_files)):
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
    code_text, prose_text = code.transcript or Transcript(), prose.transcript or Transcript()
    return Fingerprinted(
        hashes=both & ~FREE_MASK,
        tokens=code.tokens + prose.tokens,
        given_tokens=code.given_tokens + prose.given_tokens,
        refused=refused,
        packed_outline=msgspec.msgpack.encode(
            Outline(pieces, headings, both.astype("<u2").tobytes())
        ),
        transcript=Transcript(code_text.code, code_text.letters + prose_text.letters),
        parses=code.parses | prose.parses,
    )


def without_refused(found: Fingerprinted) -> Fingerprinted:
    """Return a work's result with no `refused`, and its files renumbered to leave those out."""
    if not found.refused:
        return found
    outline = found.outline
    for piece in outline.pieces:
        piece.file -= sum(file < piece.file for file in found.refused)
    return replace(found, refused={}, packed_outline=msgspec.msgpack.encode(outline))
