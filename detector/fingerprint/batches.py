"""The work on a batch of whole submissions, which runs in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import msgspec
import numpy as np

from detector.errors import UnreadableError
from detector.fingerprint import Prints, fingerprint
from detector.fingerprint.outline import MOST_PIECES, Outline, build_outlines
from detector.fingerprint.prose_views import is_quoted
from detector.fingerprint.starter import Starter, find_starter_tokens, learn_starter_code, own_work
from detector.fingerprint.transcripts import Transcript, code_texts, transcribe
from detector.fingerprint.views import FREE_MASK
from detector.model.submissions import Document, SourceFile
from detector.parse.text.reader import read_document
from detector.parse.tokenizer import FileText, Parses, tokenize
from detector.parse.tokens import Streams
from detector.support.arrays import Hashes, Ints, Mask, distinct, mark_among, pack_columns
from detector.support.worker import announce

_NO_PRINTS = Prints(np.zeros(0, np.uint64), np.zeros(0, np.int64))


@dataclass(frozen=True)
class Batch:
    """Whole submissions that one worker reads together. Their files are all code or all prose."""

    files: Sequence[Sequence[SourceFile]]  # by submission
    starters: Sequence[Starter]  # by submission; most are the same one
    refused: dict[int, str] = field(default_factory=dict)  # files to skip, by number in the batch
    neutral: bool = False  # whether to make the view that holds across languages
    parses: Sequence[Parses] = ()  # by submission: those that are known; they spare the parser
    written_only: bool = False  # whether to do without canonical form and fingerprints


@dataclass(frozen=True)
class TokenizedBatch:
    """A batch as tokens. A file that cannot be read has an empty document, and a reason."""

    documents: list[Document]
    refused: dict[int, str]
    first_files: Ints  # of each submission, and then the number of files
    streams: Streams
    is_given: Mask  # by written token
    own: Streams
    prints: Prints


@dataclass(frozen=True, slots=True)
class Fingerprinted:
    """All that is kept of one submission once its tokens are gone."""

    hashes: Hashes  # sorted; one that several of its pieces have stands several times
    tokens: int  # without starter code
    given_tokens: int
    refused: dict[int, str]  # reasons, by index into its files
    packed_outline: bytes = b""  # as objects, those of a large class would take gigabytes
    transcript: Transcript | None = None
    setting: str = ""  # of past work: the starter and the views that it was made with
    parses: Parses = field(default_factory=dict)  # kept only where it is sure to be read again

    @property
    def outline(self) -> Outline:
        """Return the work's outline, unpacked; an empty one for exported work."""
        if not self.packed_outline:  # as in an export
            return Outline([], [], b"")
        return msgspec.msgpack.decode(self.packed_outline, type=Outline)

    def keep_fingerprints(self, is_kept: Mask) -> "Fingerprinted":
        """Return a copy of the work with only the `hashes` that `is_kept` marks."""
        if is_kept.all() or not self.packed_outline:
            return replace(self, hashes=self.hashes[is_kept])
        outline = self.outline
        outline.owners = outline.piece_of_print[is_kept].tobytes()
        packed_outline = msgspec.msgpack.encode(outline)
        return replace(self, hashes=self.hashes[is_kept], packed_outline=packed_outline)


def read_batch(batch: Batch) -> TokenizedBatch:
    """Return a batch's documents, tokens and fingerprints, with starter code set apart.

    The fingerprints are of each work's own code only; a `written_only` batch has none. A file that
    cannot be read raises nothing: it is empty, and has its reason in `refused`.
    """
    refused, documents, sources = dict(batch.refused), list[Document](), []
    for owner, files in enumerate(batch.files):
        parses = batch.parses[owner] if batch.parses else None
        for file in files:
            number, document = len(documents), Document("")
            announce(number)
            try:
                document = document if number in refused else read_document(file)
            except UnreadableError as reason:
                refused[number] = str(reason)
            documents.append(document)
            sources.append(
                FileText(owner, file.language, document.text, document.stretches, file.path, parses)
            )
    streams = tokenize(sources, announce, written_only=batch.written_only)
    first_files = np.cumsum([0, *map(len, batch.files)])
    holders = {
        starter: np.repeat([own is starter for own in batch.starters], np.diff(first_files))
        for starter in filter(None, set(batch.starters))
    }
    is_given = np.zeros(len(streams.written), bool)
    for starter, is_holder in holders.items():
        is_given |= find_starter_tokens(streams.written, starter) & is_holder[streams.written.file]
    own = own_work(streams, is_given)
    prints = _NO_PRINTS if batch.written_only else fingerprint(own, neutral=batch.neutral)
    for starter, is_holder in holders.items():
        kept = ~(mark_among(starter.fingerprints, prints.hashes) & is_holder[prints.file])
        prints = prints[kept]
    return TokenizedBatch(documents, refused, first_files, streams, is_given, own, prints)


def starter_of_batch(batch: Batch) -> tuple[Starter, dict[int, str]]:
    """Return the starter that a batch's files make, and why any of them could not be read."""
    read = read_batch(batch)
    return learn_starter_code(read.streams, neutral=batch.neutral), read.refused


def _hashes_by_work(prints: Prints, first_files: Ints, piece_starts: Ints) -> list[Hashes]:
    """Return each work's sorted, distinct fingerprints, with their piece's number in the low bits.

    `first_files` holds each work's first file, and then the number of files. `piece_starts` holds
    the place where each piece of the batch begins. Each work numbers its pieces from 0.
    """
    count = len(first_files) - 1
    works = np.repeat(np.arange(count, dtype=np.uint16), np.diff(first_files))[prints.file]
    first_pieces = piece_starts.searchsorted(pack_columns(first_files, np.zeros_like(first_files)))
    piece = piece_starts.searchsorted(prints.place, "right") - 1 - first_pieces[works]
    marked = prints.hashes | piece.clip(0, MOST_PIECES - 1).astype(np.uint64)
    bounds = np.cumsum(np.bincount(works, minlength=count))[:-1]
    return list(map(distinct, np.split(marked[np.argsort(works, kind="stable")], bounds)))


def fingerprint_batch(batch: Batch) -> list[Fingerprinted]:
    """Return the fingerprints, size, outline and transcript of each submission in a batch.

    Starter code gives no fingerprints, nor do quotations in prose. If the batch has `parses`, even
    empty ones, they come back filled.
    """
    read = read_batch(batch)
    documents, streams, first_files = read.documents, read.streams, read.first_files
    if streams.is_prose:
        prints = read.prints[~is_quoted(read.prints.place, documents)]
        unit, code = streams.written.file, []
    else:
        prints = read.prints
        unit, code = streams.written.segment, code_texts(documents, streams.comments)
    outlines, piece_starts = build_outlines(documents, streams, unit, read.is_given, first_files)
    marked = _hashes_by_work(prints, first_files, piece_starts)
    tokens = np.diff(np.searchsorted(read.own.written.file, first_files))
    given_tokens = np.diff(np.searchsorted(streams.written.file, first_files)) - tokens
    refused = sorted(read.refused.items())

    found = []
    for work, (first, last) in enumerate(pairwise(first_files.tolist())):
        outlines[work].owners = marked[work].astype("<u2").tobytes()
        found.append(
            Fingerprinted(
                hashes=marked[work] & ~FREE_MASK,
                tokens=int(tokens[work]),
                given_tokens=int(given_tokens[work]),
                refused={file - first: why for file, why in refused if first <= file < last},
                packed_outline=msgspec.msgpack.encode(outlines[work]),
                transcript=transcribe(documents[first:last], code[first:last]),
                parses=batch.parses[work] if batch.parses else {},
            )
        )
    return found
