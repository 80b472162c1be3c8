"""The timeline of a case file: when each record first has the work that a pair shares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detector.model.cases import Case
from detector.model.timeline import Arrival, Timeline
from detector.report.html.case_facts import Exhibit
from detector.report.timeline import describe_arrival, describe_first, describe_limits
from detector.support.wording import series


class PairTimeline(NamedTuple):
    """One pair's timeline, in words."""

    heading: str
    finding: str  # who had the work first
    records: list[tuple[str, tuple[int, ...]]]  # each side's sentences, and its chart's bars


class TimelineView(NamedTuple):
    """What the template shows under "Who had it first"."""

    pairs: list[PairTimeline]
    limits: str


def _find_shown_timelines(exhibit: Exhibit) -> Iterator[tuple[Case, Timeline]]:
    """Yield the timelines of the pairs that an exhibit has evidence on, each with its case."""
    shown = {frozenset((pair.a, pair.b)) for pair in exhibit.results.pairs if pair.evidence}
    for case in exhibit.results.cases:
        for timeline in case.timelines:
            if frozenset(timeline.link) in shown:
                yield case, timeline


def _describe_pair(timeline: Timeline, case: Case, exhibit: Exhibit) -> PairTimeline:
    """Return a timeline in words. It is about the case's parts alone, if that has any."""
    names = series([exhibit.name_work(id) for id in timeline.link])
    parts = f", for {series(case.parts)}" if case.parts else ""
    return PairTimeline(
        heading=f"{exhibit.name}: {names}{parts}",
        finding=describe_first([timeline], exhibit.name_work),
        records=[
            (describe_arrival(arrival, exhibit.name_work(arrival.id)), arrival.percents)
            for arrival in timeline.arrivals
        ],
    )


def make_timeline_view(exhibits: Sequence[Exhibit]) -> TimelineView:
    """Return the timelines of a case file's pairs, which are none if no work has a history."""
    pairs, arrivals = list[PairTimeline](), list[Arrival]()
    for exhibit in exhibits:
        for case, timeline in _find_shown_timelines(exhibit):
            pairs.append(_describe_pair(timeline, case, exhibit))
            arrivals += timeline.arrivals
    return TimelineView(pairs, describe_limits(arrivals))
