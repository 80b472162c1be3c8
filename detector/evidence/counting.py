"""Count exactly who else in the class has each passage and each detail of a pair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec.structs import replace as changed

from detector.evidence.census import holders_of
from detector.evidence.patchwork import Coverage
from detector.evidence.sides import Side
from detector.fingerprint.transcripts import Transcript, letters_of, squeezed, without
from detector.model.evidence import MOST_HOLDERS_NAMED, Evidence, Held, Span
from detector.support.arrays import Ints


class LookedFor(NamedTuple):
    """A text as the transcripts have it."""

    is_code: bool
    text: bytes


@dataclass(frozen=True)
class Uncounted:
    """What can be found from the two works alone."""

    evidence: Evidence
    texts: list[tuple[LookedFor, ...]]  # for each region and then each quirk: each side's version
    coverage: tuple[Coverage, Coverage]


def _code(side: Side, span: Span) -> LookedFor:
    comments, origin = side.comments, span.file << 32
    inside = slice(*comments.place.searchsorted((origin + span.start, origin + span.end)))
    ranges = comments.start[inside].tolist(), comments.end[inside].tolist()
    text = without(side.documents[span.file].text, *ranges, span.start, span.end)
    return LookedFor(True, squeezed(text))


def looked_for(
    evidence: Evidence, ours: Sequence[Side], theirs: Sequence[Side]
) -> list[tuple[LookedFor, ...]]:
    def version(sides: Sequence[Side], span: Span, is_words: bool) -> LookedFor:
        side = next(side for side in sides if span.file in side.documents)
        if is_words or side.is_prose:
            return LookedFor(False, letters_of(side.text(span)))
        return _code(side, span)

    rows = [(region.a, region.b, False) for region in evidence.regions]
    rows += [(q.a, q.b, q.kind not in ("number", "dead-code")) for q in evidence.quirks]
    return [
        tuple({version(ours, a, is_words), version(theirs, b, is_words)}) for a, b, is_words in rows
    ]


class Census:
    def __init__(
        self, drafts: Sequence[Uncounted], transcripts: Sequence[Transcript], ids: Sequence[str]
    ) -> None:
        self._ids = ids
        wanted = {text for draft in drafts for versions in draft.texts for text in versions}
        self._holders: dict[LookedFor, Ints] = {}
        for is_code in {text.is_code for text in wanted}:
            texts = sorted(text for text in wanted if text.is_code == is_code)
            works = [own.code if is_code else own.letters for own in transcripts]
            found = holders_of([text.text for text in texts], works)
            self._holders.update(zip(texts, found, strict=True))

    def _counted(self, row: Held, versions: tuple[LookedFor, ...], pair: tuple[int, int]) -> Held:
        others = set[int]().union(*(self._holders[text].tolist() for text in versions))
        others.difference_update(pair)
        named = sorted(self._ids[n] for n in sorted(others)[:MOST_HOLDERS_NAMED])
        return changed(row, others=len(others), holders=tuple(named))

    def evidence(self, draft: Uncounted, pair: tuple[int, int], few: int) -> Evidence:
        """A detail that more than a `few` others have is left out."""
        seen, texts = draft.evidence, iter(draft.texts)
        regions = tuple(self._counted(region, next(texts), pair) for region in seen.regions)
        quirks = (self._counted(quirk, next(texts), pair) for quirk in seen.quirks)
        rare = sorted((quirk for quirk in quirks if quirk.others <= few), key=lambda q: q.others)
        return replace(seen, regions=regions, quirks=tuple(rare))
