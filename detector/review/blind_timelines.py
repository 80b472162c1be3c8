"""A case's timelines under pseudonyms, without the labels and authors that may name someone."""

from collections.abc import Mapping, Sequence

from detector.model.cases import Case
from detector.model.timeline import SharedHistory, Timeline
from detector.review.blind_fields import BlindCopier


def mask_timelines(
    case: Case, links: Sequence[tuple[str, str]], pseudonyms: Mapping[str, str]
) -> tuple[Timeline, ...]:
    """Return a case's timelines under pseudonyms, in the order of its masked `links`."""
    copy = BlindCopier(pseudonyms).copy
    by_ids = {frozenset(pseudonyms[id] for id in each.link): each for each in case.timelines}
    masked = []
    for link in links:
        if timeline := by_ids.get(frozenset(link)):
            first = timeline.first and pseudonyms[timeline.first]
            arrivals = sorted(map(copy, timeline.arrivals), key=lambda a: (a.id != first, a.id))
            masked.append(copy(timeline, link=link, arrivals=tuple(arrivals)))
    return tuple(masked)


def mask_shared_histories(case: Case, pseudonyms: Mapping[str, str]) -> tuple[SharedHistory, ...]:
    """Return the commits that a case's members share, under pseudonyms and in their order."""
    masked = map(BlindCopier(pseudonyms).copy, case.shared_histories)
    return tuple(sorted(masked, key=lambda shared: shared.holders))
