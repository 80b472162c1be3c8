"""The work on a batch of whole submissions, which runs in a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from detector.errors import UnreadableError
from detector.fingerprint import Prints, fingerprint
from detector.fingerprint.outline import MOST_PIECES, Outline, outlines_of
from detector.fingerprint.quotations import is_quoted
from detector.fingerprint.starter import Starter, given, learn, own_work
from detector.fingerprint.transcripts import Transcript, transcripts_of
from detector.fingerprint.views import FREE_MASK
from detector.model.submissions import Document, SourceFile
from detector.parse.stream import Streams
from detector.parse.text.reading import read
from detector.parse.tokenizing import FileText, Parses, tokenize
from detector.support.arrays import Hashes, Ints, Mask, among, distinct, packed
from detector.support.worker import announce


@dataclass(frozen=True)
class Batch:
    files: Sequence[Sequence[SourceFile]]  # by submission
    starters: Sequence[Starter]  # by submission; most are the same one
    refused: dict[int, str] = field(default_factory=dict)  # files to skip, by number in the batch
    neutral: bool = False  # whether to make the view that holds across languages
    parses: Sequence[Parses] = ()  # by submission: those that are known; they spare the parser


@dataclass(frozen=True)
class Read:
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
        if not self.packed_outline:  # as in an export
            return Outline([], [], b"")
        return msgspec.msgpack.decode(self.packed_outline, type=Outline)


def read_batch(batch: Batch) -> Read:
    refused, documents, sources = dict(batch.refused), list[Document](), []
    for owner, files in enumerate(batch.files):
        parses = batch.parses[owner] if batch.parses else {}
        for file in files:
            number, document = len(documents), Document("")
            announce(number)
            try:
                document = document if number in refused else read(file)
            except UnreadableError as reason:
                refused[number] = str(reason)
            documents.append(document)
            sources.append(
                FileText(owner, file.language, document.text, document.stretches, file.path, parses)
            )
    streams = tokenize(sources, announce)
    first_files = np.cumsum([0, *map(len, batch.files)])
    holders = {
        starter: np.repeat([own is starter for own in batch.starters], np.diff(first_files))
        for starter in filter(None, set(batch.starters))
    }
    is_given = np.zeros(len(streams.written), bool)
    for starter, is_holder in holders.items():
        is_given |= given(streams.written, starter) & is_holder[streams.written.file]
    own = own_work(streams, is_given)
    prints = fingerprint(own, neutral=batch.neutral)
    for starter, is_holder in holders.items():
        kept = ~(among(starter.fingerprints, prints.hashes) & is_holder[prints.file])
        prints = prints[kept]
    return Read(documents, refused, first_files, streams, is_given, own, prints)


def learn_starter(batch: Batch) -> tuple[Starter, dict[int, str]]:
    read = read_batch(batch)
    return learn(read.streams, neutral=batch.neutral), read.refused


def _sorted_by_work(read: Read, piece_starts: Ints) -> list[Hashes]:
    """Each work's fingerprints, with the number of their piece in the free bits."""
    count, first_files = len(read.first_files) - 1, read.first_files
    works = np.repeat(np.arange(count, dtype=np.uint16), np.diff(first_files))[read.prints.file]
    first_pieces = piece_starts.searchsorted(packed(first_files, 0 * first_files))
    piece = piece_starts.searchsorted(read.prints.place, "right") - 1 - first_pieces[works]
    marked = read.prints.hashes | piece.clip(0, MOST_PIECES - 1).astype(np.uint64)
    bounds = np.cumsum(np.bincount(works, minlength=count))[:-1]
    return list(map(distinct, np.split(marked[np.argsort(works, kind="stable")], bounds)))


def fingerprint_batch(batch: Batch) -> list[Fingerprinted]:
    """If the batch has `parses`, even empty ones, they come back filled."""
    read = read_batch(batch)
    first_files = read.first_files
    if read.streams.is_prose:
        read = replace(read, prints=read.prints[~is_quoted(read.prints.place, read.documents)])
    outlines, piece_starts = outlines_of(read.documents, read.streams, read.is_given, first_files)
    tokens = np.diff(np.searchsorted(read.own.written.file, first_files))
    given_tokens = np.diff(np.searchsorted(read.streams.written.file, first_files)) - tokens
    transcripts = transcripts_of(read.documents, read.streams, first_files.tolist())

    found = []
    for number, marked in enumerate(_sorted_by_work(read, piece_starts)):
        first, last = first_files[number : number + 2].tolist()
        refused = {
            file - first: why for file, why in sorted(read.refused.items()) if first <= file < last
        }
        outlines[number].owners = marked.astype("<u2").tobytes()
        sizes = int(tokens[number]), int(given_tokens[number])
        outline = msgspec.msgpack.encode(outlines[number])
        kept = *sizes, refused, outline, transcripts[number]
        parses = batch.parses[number] if batch.parses else {}
        found.append(Fingerprinted(marked & ~FREE_MASK, *kept, parses=parses))
    return found
