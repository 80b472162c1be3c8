"""A scan in brief. The terminal, CI and the report's first screen all say it in these words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from shlex import quote

from detector.model.decisions import Changes, StudentOutcome
from detector.model.evidence import EvidenceFailure
from detector.model.judging import GivenFile
from detector.model.results import Entry, Pair, Results, Status
from detector.model.submissions import LeftOut, Submission
from detector.review.decisions import GRAVEST_FIRST
from detector.score.candidates import LARGEST_FULL_GROUP
from detector.support.wording import count, percent, series

NO_VERDICT = "A flag is a reason to read the work, not a verdict."
_MOST_NAMED = 5  # in one sentence; the files have the rest
_WHY_NO_PAGE = {
    EvidenceFailure.FAULT: "detector met a fault while lining up the two works",
    EvidenceFailure.TIME_LIMIT: "lining up the two works took longer than is allowed",
}


def some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return series(names)


def origin(work: Submission) -> str:
    return "outside" if work.is_outside else "past" if work.term else ""


def unjoined(entries: Iterable[Entry]) -> list[Entry]:
    """An attempt that was joined with the student's others has a row, but is no one missing."""
    return [entry for entry in entries if entry.status is not Status.JOINED]


def also_compared(results: Results) -> str:
    """What besides the class it was compared with; empty if nothing."""
    done = Counter(origin(e.submission) for e in results.entries.values() if e.is_compared)
    nouns = {"past": "past submission", "outside": "outside work"}
    return " and ".join(count(done[kind], noun) for kind, noun in nouns.items() if done[kind])


def compared(results: Results) -> str:
    current = [entry for entry in unjoined(results.entries.values()) if not entry.submission.term]
    done = sum(entry.is_compared for entry in current)
    against = f", and with {others}" if (others := also_compared(results)) else ""
    found = count(len(current), "submission")
    return f"Compared {done:,} of {found}{against} (layout: {results.layout})."


def lost_work(entry: Entry) -> list[LeftOut]:
    """The left-out files that may be work, but for one that the status names already."""
    files = [file for file in entry.submission.left_out if file.may_be_work]
    is_named = entry.status in (Status.JOINED, Status.UNREADABLE, Status.FILE_LEFT_OUT)
    return files[1:] if is_named else files


def why_not_compared(entry: Entry) -> str:
    return "; ".join([entry.status_text, *(f"{f.path}: {f.reason}" for f in lost_work(entry))])


def not_compared(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    """Who, and why; current work first."""
    failed = [entry for entry in unjoined(entries) if not entry.is_compared]
    failed.sort(key=lambda entry: bool(entry.submission.term))
    return [
        (f"{work.id} ({origin(work)})" if work.term else work.id, why_not_compared(entry))
        for entry in failed
        for work in [entry.submission]
    ]


def may_be_work(entries: Iterable[Entry], nobodys: Iterable[LeftOut]) -> list[tuple[str, str]]:
    """Left-out files of the current works that were compared, or of no one, and why."""
    files = [
        (f"{entry.submission.id}: {file.path}", file.reason)
        for entry in entries
        if entry.is_compared and not entry.submission.term
        for file in lost_work(entry)
    ]
    return files + [(file.path, file.reason) for file in nobodys if file.may_be_work]


def given_because(file: GivenFile) -> str:
    if file.kind == "library":
        return "looks like a library"
    return f"was handed back unchanged by {count(len(file.holders), 'student')}"


def to_compare(name: str) -> str:
    """The options that have a given file compared after all. Students choose their files' names."""
    return f"--include '*' --include {quote(name)}"


def short_identical(results: Results) -> list[Pair]:
    """Pairs that score 1 with no flag: what they share is too short, or too common."""
    best = (pair for pair in results.pairs.main if pair.score >= 1)
    return [pair for pair in best if not (pair.flagged or pair.relation)]


def flagged_pairs(results: Results) -> list[Pair]:
    """Strong ones first."""
    flagged = (pair for pair in results.pairs.main if pair.flagged)
    return sorted(flagged, key=lambda pair: pair.strength != "strong")


def flagged(results: Results) -> str:
    if not (strengths := Counter(pair.strength for pair in flagged_pairs(results))):
        return "No pair is flagged."
    pairs, groups = count(strengths.total(), "pair"), count(len(results.groups), "group")
    members = count(sum(len(group.members) for group in results.groups), "submission")
    both = f"{strengths['strong']:,} strong and {strengths['moderate']:,} moderate"
    if all(len(group.members) <= LARGEST_FULL_GROUP for group in results.groups):
        return f"{pairs} flagged, in {groups} ({members}): {both}."
    return (
        f"At least {pairs} flagged, in {groups} ({members}): {both}. In a group of over"
        f" {LARGEST_FULL_GROUP}, only each member's closest pairs are counted."
    )


def flagged_by_part(results: Results) -> str:
    pairs = Counter(name for pair in flagged_pairs(results) for name in pair.flagged_parts)
    counts = (f"{part.name} {pairs[part.name]:,}" for part in results.parts)
    return f"Flagged pairs in each part: {', '.join(counts)}." if results.parts else ""


def decisions_on(outcomes: Iterable[StudentOutcome]) -> str:
    students = Counter(row.decision for row in outcomes)
    counts = [f"{students[each]:,} {each}" for each in GRAVEST_FIRST if students[each]]
    return f"Decisions on students: {series(counts or ['none'])}."


def decided(results: Results) -> str:
    """Empty if nothing is marked."""
    if not results.outcomes:
        return ""
    pairs = Counter(pair.decision or "with no decision" for pair in flagged_pairs(results))
    counts = [f"{number:,} {decision}" for decision, number in sorted(pairs.items())]
    return decisions_on(results.outcomes) + (f" Flagged pairs: {series(counts)}." if pairs else "")


def what_changed(changes: Changes | None) -> str:
    """Empty for a first scan."""
    if not changes:
        return ""
    works = {"new": changes.new, "changed": changes.changed, "gone": changes.gone}
    pairs = {"newly flagged": changes.newly_flagged, "no longer flagged": changes.no_longer_flagged}
    facts = [
        f"{count(len(ids), 'submission')} {how} ({some(ids)})" for how, ids in works.items() if ids
    ]
    facts += [f"{count(len(found), 'pair')} {how}" for how, found in pairs.items() if found]
    return f"Since the last scan: {'; '.join(facts) or 'no work and no flag has changed'}."


def exact_score(pair: Pair) -> str:
    """Three places. Only a whole match reads as 1, as in the report."""
    return f"{pair.score if pair.score >= 1 else min(pair.score, 0.999):.3f}"


def matched(pair: Pair) -> str:
    seen = pair.evidence
    return f"{percent(seen.matched_a):>4} / {percent(seen.matched_b):>4}" if seen else ""


def describe_lost_page(pair: Pair) -> str:
    """Return that a pair has no page because its evidence failed, and why; "" if it did not."""
    return f"no page: {_WHY_NO_PAGE[pair.evidence_failure]}" if pair.evidence_failure else ""


def describe_lost_pages(results: Results) -> Iterator[str]:
    """Yield a sentence for each way in which evidence failed, naming the pairs that lost a page."""
    for failure, why in _WHY_NO_PAGE.items():
        lost = [f"{p.a} ~ {p.b}" for p in results.pairs.main if p.evidence_failure is failure]
        if lost:
            yield (
                f"{count(len(lost), 'pair')} {'has' if len(lost) == 1 else 'have'} no page, because"
                f" {why}: {some(lost)}. Scores and flags are not affected."
            )


def progress(results: Results) -> list[str]:
    """The sentences that follow the flagged pairs."""
    said = flagged_by_part(results), what_changed(results.changes), decided(results)
    return list(filter(None, said))


def remarks(results: Results) -> Iterator[str]:
    """What the notices leave unsaid, since they name no one."""
    yield from describe_lost_pages(results)
    for file in results.given[:_MOST_NAMED]:
        yield (
            f"{file.name} {given_because(file)} ({some(file.holders)}), so it counts for no one."
            f" To compare it: {to_compare(file.name)}"
        )
    if rest := [file.name for file in results.given[_MOST_NAMED:]]:
        yield f"Also taken as given: {', '.join(rest)}."
    if short := short_identical(results):
        yield f"Score 1, but not flagged: {some([f'{p.a} ~ {p.b}' for p in short])}."
