"""Count who else in the class has each passage, quirk and identical unit of a pair."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace as replace_fields

from detector.evidence.near_holders import NearHolders, find_near_holders, share_most_text
from detector.evidence.sides import Side
from detector.evidence.text_search import find_holders
from detector.fingerprint.transcripts import (
    Transcript,
    letters_of,
    squeeze_code,
    text_without_ranges,
)
from detector.model.evidence import (
    MOST_HOLDERS_NAMED,
    NOT_COUNTED,
    Held,
    Identical,
    Quirk,
    Region,
    Span,
)
from detector.support.arrays import Ints

_FEW_OTHERS = 4  # where more have a passage, it is not shown as rare, and near holders add nothing


class SearchText(NamedTuple):
    """A text to look for, as the transcripts would have it."""

    is_code: bool
    text: bytes


Versions = frozenset[SearchText]  # a region or quirk as each side wrote it
UnitTexts = set[tuple[SearchText, ...]]  # an identical unit as each side wrote it, file by file


def _transcribe_code(side: Side, span: Span) -> SearchText:
    """Return a span of code without its comments, spacing and case."""
    comments, file_start = side.comments, span.file << 32
    first, end = comments.place.searchsorted((file_start + span.start, file_start + span.end))
    starts, ends = comments.start[first:end].tolist(), comments.end[first:end].tolist()
    code = text_without_ranges(side.documents[span.file].text, starts, ends, span.start, span.end)
    return SearchText(is_code=True, text=squeeze_code(code))


def _transcribe_words(side: Side, span: Span) -> SearchText:
    """Return a span of text as its small letters and digits alone."""
    return SearchText(is_code=False, text=letters_of(side.text(span)))


def versions_as_code(row: Region | Quirk, a: Side, b: Side) -> Versions:
    """Return each side's code of a region or quirk, without comments, spacing and case."""
    return frozenset({_transcribe_code(a, row.a), _transcribe_code(b, row.b)})


def versions_as_words(row: Region | Quirk, a: Side, b: Side) -> Versions:
    """Return each side's text of a region or quirk, as its small letters and digits alone."""
    return frozenset({_transcribe_words(a, row.a), _transcribe_words(b, row.b)})


def transcribe_unit(
    unit: Identical, span: Span | None, sides: Iterable[Side]
) -> tuple[SearchText, ...]:
    """Return the texts, one for each file, that a work must hold to have an identical unit.

    `span` is one side of the unit, or None for a whole submission. `sides` are that work's code and
    prose. Empty texts are left out.
    """
    texts = []
    for side in sides:
        transcribe = _transcribe_words if side.batch.whole.is_prose else _transcribe_code
        for file, document in side.documents.items():
            if span is None or (span.file == file and unit.level == "file"):
                texts.append(transcribe(side, Span(file, 0, len(document.text))))
            elif span.file == file:
                texts.append(transcribe(side, span))
    return tuple(text for text in texts if text.text)  # a file may be all comment


class Census:
    """Which members of the class have all, or nearly all, of some texts."""

    def __init__(
        self,
        rows: Sequence[tuple[Region | Quirk, Versions]],
        units: Iterable[UnitTexts],
        transcripts: Sequence[Transcript],
        ids: Sequence[str],
    ) -> None:
        """Search the class's transcripts for some regions, quirks and identical units."""
        self._ids = ids
        self._holders: dict[SearchText, Ints] = {}
        self._near: dict[Versions, NearHolders] = {}
        wanted = {text for _, versions in rows for text in versions}
        wanted.update(text for unit in units for side in unit for text in side)
        for is_code in {text.is_code for text in wanted}:
            works = [own.code if is_code else own.letters for own in transcripts]
            texts = sorted(text for text in wanted if text.is_code == is_code)
            found = find_holders([text.text for text in texts], works)
            self._holders.update(zip(texts, found, strict=True))
            rare = list(
                {
                    versions
                    for row, versions in rows
                    if min(versions).is_code == is_code and self._may_be_rare(row, versions)
                }
            )
            near = find_near_holders([[own.text for own in versions] for versions in rare], works)
            self._near.update(zip(rare, near, strict=True))

    def _may_be_rare(self, row: Region | Quirk, versions: Versions) -> bool:
        """Return whether at most `_FEW_OTHERS` others are known to have a region or quirk.

        It is always False for a quirk that is neither a comment nor a string.
        """
        if isinstance(row, Quirk) and row.kind not in ("comment", "string"):
            return False  # nearly the same word or number is another one
        others = max(len(self._holders[text]) for text in versions) - 2
        return max(row.similar, others) <= _FEW_OTHERS

    def add_holders(self, row: Held, versions: Versions, pair: tuple[int, int]) -> Held:
        """Return a copy of a region or quirk that counts the others who have it, and names a few.

        The `pair` itself is not counted. Those with nearly all or most of it are sought only if it
        may be rare. The census must have been given this row.
        """
        others = {member for text in versions for member in self._holders[text].tolist()}
        others.difference_update(pair)
        named = sorted(self._ids[member] for member in sorted(others)[:MOST_HOLDERS_NAMED])
        near, similar = 0, row.similar
        if self._may_be_rare(row, versions):
            found = self._near[versions]
            near = len(found.nearly_all.difference(pair, others))
            if found.most.difference(pair, others):
                similar = max(similar, len(found.most.union(others).difference(pair)))
        if similar == NOT_COUNTED and share_most_text([own.text for own in versions]):
            similar = 0  # the search for its text has told what fingerprints could not
        return replace_fields(
            row, others=len(others), holders=tuple(named), near=near, similar=similar
        )

    def add_unit_holders(
        self, unit: Identical, texts: UnitTexts, pair: tuple[int, int]
    ) -> Identical:
        """Return an identical unit with the number of others who have it as either side does."""
        others = set[int]()
        for side in filter(None, texts):
            by_file = [set(self._holders[text].tolist()) for text in side]
            others |= set.intersection(*by_file)
        return replace_fields(unit, others=len(others.difference(pair)))
