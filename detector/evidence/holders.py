"""Count exactly who else in the class has each passage and each quirk of a pair."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace as replace_fields

from detector.evidence.sides import Side
from detector.evidence.text_search import find_holders
from detector.fingerprint.transcripts import (
    Transcript,
    letters_of,
    squeeze_code,
    text_without_ranges,
)
from detector.model.evidence import MOST_HOLDERS_NAMED, Held, Quirk, Region, Span
from detector.support.arrays import Ints


class SearchText(NamedTuple):
    """A text to look for, as the transcripts would have it."""

    is_code: bool
    text: bytes


Versions = set[SearchText]  # a region or quirk as each side wrote it


def _transcribe_code(side: Side, span: Span) -> SearchText:
    """Return a span of code without its comments, spacing and case."""
    comments, file_start = side.comments, span.file << 32
    first, end = comments.place.searchsorted((file_start + span.start, file_start + span.end))
    starts, ends = comments.start[first:end].tolist(), comments.end[first:end].tolist()
    code = text_without_ranges(side.documents[span.file].text, starts, ends, span.start, span.end)
    return SearchText(is_code=True, text=squeeze_code(code))


def versions_as_code(row: Region | Quirk, a: Side, b: Side) -> Versions:
    """Return each side's code of a region or quirk, without comments, spacing and case."""
    return {_transcribe_code(a, row.a), _transcribe_code(b, row.b)}


def versions_as_words(row: Region | Quirk, a: Side, b: Side) -> Versions:
    """Return each side's text of a region or quirk, as its small letters and digits alone."""
    texts = a.text(row.a), b.text(row.b)
    return {SearchText(is_code=False, text=letters_of(text)) for text in texts}


class Census:
    """Which members of the class have each of some texts."""

    def __init__(
        self, wanted: Iterable[SearchText], transcripts: Sequence[Transcript], ids: Sequence[str]
    ) -> None:
        self._ids = ids
        self._holders: dict[SearchText, Ints] = {}
        distinct = sorted(set(wanted))
        for is_code in {text.is_code for text in distinct}:
            texts = [text for text in distinct if text.is_code == is_code]
            works = [own.code if is_code else own.letters for own in transcripts]
            found = find_holders([text.text for text in texts], works)
            self._holders.update(zip(texts, found, strict=True))

    def add_holders(self, row: Held, versions: Versions, pair: tuple[int, int]) -> Held:
        """Return a region or quirk with the count and the ids of the others who have a version."""
        others = {member for text in versions for member in self._holders[text].tolist()}
        others.difference_update(pair)
        named = sorted(self._ids[member] for member in sorted(others)[:MOST_HOLDERS_NAMED])
        return replace_fields(row, others=len(others), holders=tuple(named))
