"""Why each case is one, in plain sentences. They state records, and never who copied from whom."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from detector.model.cases import Case, Fact, SharedText
from detector.model.results import Results
from detector.model.signatures import Signature
from detector.model.submissions import Submission
from detector.model.timeline import Arrival
from detector.report.sentences import describe_lost_page, describe_origin, list_briefly
from detector.report.timeline import (
    describe_arrival,
    describe_first,
    describe_limits,
    describe_shared_history,
)
from detector.support.wording import count, percent, score

_MOST_IN_SUMMARY = 3  # statements; the case's own screen has them all
_MOST_PAIRS_NAMED = 6  # that share commits: every pair of four students
_LONGEST_QUOTE = 80  # characters of a question's text
_OPENING_LINES = 10  # of which the longest is quoted; the very first is often a brace or an import
_BETWEEN_STRETCHES = "\n…\n"  # in `SharedText.text`
_TIMELINE = "timeline"  # the kind of statement that scripts/case-page.js sets apart
_SECONDS_IN = {"day": 86_400, "hour": 3_600, "minute": 60}


class Statement(NamedTuple):
    """One fact about a case."""

    kind: str  # a `Fact`, or mention, question, leak, commits, first, times or timeline
    text: str
    quote: str = ""  # the line that `text` introduces
    percents: tuple[int, ...] = ()  # of the shared work in each version of a record, for a chart


def _describe_duration(seconds: float) -> str:
    """Return a length of time in its largest unit that it holds twice, such as "3 hours"."""
    for unit, length in _SECONDS_IN.items():
        if seconds >= 2 * length:
            return f"about {count(round(seconds / length), unit)}"
    return "under 2 minutes"


def _describe_question(case: Case, shared: SharedText) -> Statement:
    """Return the statement of what a question's holders share, quoting a line of it."""
    longest = max(shared.text.split(_BETWEEN_STRETCHES), key=len)
    opening = [line.strip() for line in longest.splitlines() if line.strip()][:_OPENING_LINES]
    quote = max(opening, key=len, default="")
    text = (
        f"All or part of one text of {count(shared.lines, 'line')} is in"
        f" {count(len(case.members), 'submission')}. It includes:"
    )
    return Statement("question", text, quote[:_LONGEST_QUOTE] + "…" * (len(quote) > _LONGEST_QUOTE))


class CaseDescriber:
    """Puts the facts of one scan's cases into words. `name_of` says what a work is called."""

    def __init__(
        self, results: Results, name_of: Callable[[Submission], str] = attrgetter("id")
    ) -> None:
        self._works = {id: entry.submission for id, entry in results.entries.items()}
        self._flagged = {(pair.a, pair.b): pair for pair in results.pairs.main if pair.flagged}
        self._name_of = name_of

    def _list_names(self, ids: Sequence[str]) -> str:
        """Return the names of those works as a short series."""
        return list_briefly([self._name_of(self._works[id]) for id in ids])

    def _name_work(self, id: str) -> str:
        """Return the name under which the work with that id is shown."""
        return self._name_of(self._works[id])

    def _describe_signature(self, found: Signature) -> Statement:
        """Return the statement that a line bears a classmate's name, or only mentions it."""
        holder, owner = self._list_names([found.holder]), self._list_names([found.owner])
        where = f"{self._works[found.holder].files[found.file].path}, line {found.line}"
        if not found.is_signed:
            text = f"The work of {holder} mentions {owner} ({where}):"
            return Statement("mention", text, found.text)
        if found.is_learnt:
            text = f"The work of {holder} is signed as {owner} signs other work ({where}):"
        else:
            text = f"The work of {holder} is signed with the name or ID of {owner} ({where}):"
        return Statement(Fact.SIGNATURE, text, found.text)

    def _describe_identical_files(self, case: Case) -> Iterator[Statement]:
        """Yield a statement for each set of a case's members who have identical files."""
        paths = defaultdict[tuple[tuple[str, ...], int], list[str]](list)
        for file in case.identical:
            first, number = file.holders[0]
            ids = tuple(id for id, _ in file.holders)
            paths[ids, file.others].append(self._works[first].files[number].path)
        for (ids, others), names in paths.items():
            files = "an identical file" if len(names) == 1 else f"{len(names):,} identical files"
            if len(ids) < len(case.members):
                who = self._list_names(ids)
            else:
                who = "Both" if len(ids) == 2 else f"All {len(ids):,}"
            text = f"{who} have {files} ({list_briefly(names)})"
            if others:
                text += f", as {'does' if others == 1 else 'do'} {count(others, 'other')}"
            yield Statement(Fact.IDENTICAL, f"{text}.")

    def _describe_other_work(self, case: Case) -> Iterator[Statement]:
        """Yield a statement on the past work in a case, and one on the outside work."""
        for origin in (Fact.PAST, Fact.OUTSIDE):
            if ids := [id for id in case.members if describe_origin(self._works[id]) == origin]:
                yield Statement(origin, f"It includes {origin} work: {list_briefly(ids)}.")

    def _describe_hand_in_times(self, case: Case) -> Iterator[Statement]:
        """Yield how far apart a case's current works were handed in, if each one has a time."""
        current = [self._works[id] for id in case.members if not self._works[id].term]
        times = [work.handed_in for work in current if work.handed_in]
        if len(times) == len(current) > 1:
            which = "They" if len(times) == len(case.members) == 2 else "The first and the last"
            gap = _describe_duration((max(times) - min(times)).total_seconds())
            yield Statement("times", f"{which} were handed in {gap} apart.")

    def _describe_drafts(self, case: Case) -> Iterator[Statement]:
        """Yield where the match is, if any of a case's flags is not between two final works."""
        links = [self._flagged[link] for link in case.links if link in self._flagged]
        drafts = dict.fromkeys(
            f"{self._name_work(id)}: {draft.label}"
            for pair in links
            for id, draft in pair.drafts.items()
        )
        if not drafts:
            return
        resting = sum(bool(pair.drafts) for pair in links)
        flags = "The flag" if len(links) == 1 else f"Of its {len(links):,} flags, {resting:,}"
        verb = "rests" if resting == 1 else "rest"
        text = f"{flags} {verb} on something other than final work"
        yield Statement(Fact.DRAFT, f"{text} ({list_briefly(list(drafts))}).")

    def _describe_timelines(self, case: Case) -> Iterator[Statement]:
        """Yield when each member's record first has the shared work, and what that is worth.

        A member is shown once, for the best of their links.
        """
        shown: dict[str, Arrival] = {}
        for timeline in case.timelines:
            for arrival in timeline.arrivals:
                if shown.setdefault(arrival.id, arrival) is arrival:
                    [other] = set(timeline.link) - {arrival.id}
                    partner = self._name_work(other) if len(case.members) > 2 else ""
                    text = describe_arrival(arrival, self._name_work(arrival.id), partner)
                    yield Statement(_TIMELINE, text, percents=arrival.percents)
        if shown:
            yield Statement(_TIMELINE, describe_limits(shown.values()))

    def list_statements(self, case: Case) -> list[Statement]:
        """Return what is known of a case besides how alike its works are, hardest facts first."""
        if case.shared:
            return [_describe_question(case, case.shared)]
        statements = [self._describe_signature(found) for found in case.signatures]
        if case.is_leak:
            text = f"{len(case.members):,} works have much the same solution: it may be a leak."
            statements.append(Statement("leak", text))
        statements += self._describe_identical_files(case)
        for shared in case.shared_histories[:_MOST_PAIRS_NAMED]:
            statements.append(
                Statement("commits", describe_shared_history(shared, self._name_work))
            )
        statements += self._describe_drafts(case)
        statements += self._describe_other_work(case)
        if case.timelines:
            statements.append(Statement("first", describe_first(case.timelines, self._name_work)))
            statements += self._describe_timelines(case)
        else:
            statements += self._describe_hand_in_times(case)
        return statements

    def _describe_best_link(self, case: Case) -> str:
        """Return the sentence with the score and the matched shares of a case's first link."""
        pair = self._flagged[case.links[0]]
        who = "They" if len(case.members) == 2 else self._list_names(case.links[0])
        said = f"{who} score {score(pair.score)}"
        if parts := [part for part in pair.parts if part.flagged and part.name in case.parts]:
            best = max(parts, key=lambda part: part.score)
            said = f"{who} score {score(best.score)} in {best.name}"
        if pair.versions:
            said += f" ({pair.versions})"
        if seen := pair.evidence:
            shares = f"{percent(seen.matched_a)} of {pair.a} and {percent(seen.matched_b)}"
            return f"{said}. In all, {shares} of {pair.b} match."
        lost = describe_lost_page(pair)
        return f"{said} ({lost})." if lost else f"{said}."

    def summarize(self, case: Case) -> list[str]:
        """Return a few sentences of plain text that say why a case is one."""
        statements = [each for each in self.list_statements(case) if each.kind != _TIMELINE]
        said = [
            f"{each.text} “{each.quote}”" if each.quote else each.text
            for each in statements[:_MOST_IN_SUMMARY]
        ]
        return [*said, self._describe_best_link(case)] if case.links else said
