"""A scan in brief. The terminal, CI and the report's first screen all say it in these words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from detector.model.cases import Case, CaseKind
from detector.model.decisions import Changes, StudentOutcome
from detector.model.evidence import EvidenceFailure
from detector.model.results import Entry, Pair, Results, Status
from detector.model.submissions import LeftOut, Submission
from detector.review.decisions import GRAVEST_FIRST
from detector.support.wording import count, percent, series

NO_VERDICT = "A flag is a reason to read the work, not a verdict."
_MOST_NAMED = 5  # in one sentence; the files have the rest
MOST_LISTED = 20  # rows of a list in the summary, beyond which no one reads it
_WHY_NO_PAGE = {
    EvidenceFailure.FAULT: "detector met a fault while lining up the two works",
    EvidenceFailure.TIME_LIMIT: "lining up the two works took longer than is allowed",
}


def list_briefly(names: Sequence[str]) -> str:
    """Return names as a series in words, of which a long one ends in "and 7 more"."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return series(names)


def describe_origin(work: Submission) -> str:
    """Return "outside" or "past" for such work, and "" for the current class's."""
    return "outside" if work.is_outside else "past" if work.term else ""


def drop_joined_attempts(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries without the attempts that were joined with the same student's others."""
    return [entry for entry in entries if entry.status is not Status.JOINED]


def describe_other_work(results: Results) -> str:
    """Return how many past and outside works were compared, in words; "" if none were."""
    done = Counter(describe_origin(e.submission) for e in results.entries.values() if e.is_compared)
    nouns = {"past": "past submission", "outside": "outside work"}
    return " and ".join(count(done[kind], noun) for kind, noun in nouns.items() if done[kind])


def describe_compared(results: Results) -> str:
    """Return the sentence that says how many submissions were compared, and with what else."""
    current = [
        entry
        for entry in drop_joined_attempts(results.entries.values())
        if not entry.submission.term
    ]
    done = sum(entry.is_compared for entry in current)
    against = f", and with {others}" if (others := describe_other_work(results)) else ""
    found = count(len(current), "submission")
    return f"Compared {done:,} of {found}{against} (layout: {results.layout})."


def list_lost_work(entry: Entry) -> list[LeftOut]:
    """Return a submission's left-out files that may be work.

    The first is omitted if the submission's status already names it.
    """
    files = [file for file in entry.submission.left_out if file.may_be_work]
    is_named = entry.status in (Status.JOINED, Status.UNREADABLE, Status.FILE_LEFT_OUT)
    return files[1:] if is_named else files


def explain_not_compared(entry: Entry) -> str:
    """Return a work's status in words, followed by any other left-out files that may be work."""
    return "; ".join([entry.status_text, *(f"{f.path}: {f.reason}" for f in list_lost_work(entry))])


def list_not_compared(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    """Return the id and reason of each submission that was not compared, current work first."""
    failed = [entry for entry in drop_joined_attempts(entries) if not entry.is_compared]
    failed.sort(key=lambda entry: bool(entry.submission.term))
    rows = []
    for entry in failed:
        work = entry.submission
        who = f"{work.id} ({describe_origin(work)})" if work.term else work.id
        rows.append((who, explain_not_compared(entry)))
    return rows


def list_possible_work(
    entries: Iterable[Entry], nobodys: Iterable[LeftOut]
) -> list[tuple[str, str]]:
    """Return the path and reason of each left-out file that may be work.

    The files are those of current submissions that were compared, with the id before the path, and
    then `nobodys`, which belong to no submission.
    """
    files = [
        (f"{entry.submission.id}: {file.path}", file.reason)
        for entry in entries
        if entry.is_compared and not entry.submission.term
        for file in list_lost_work(entry)
    ]
    return files + [(file.path, file.reason) for file in nobodys if file.may_be_work]


def gather_by_reason(rows: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return rows of a name and a reason as they are or, past MOST_LISTED, one for each reason.

    A merged row lists its names briefly. Rare reasons then come first, so that what half the class
    has in common does not hide them.
    """
    if len(rows) <= MOST_LISTED:
        return list(rows)
    names = defaultdict[str, list[str]](list)
    for name, reason in rows:
        names[reason].append(name)
    rarest_first = sorted(names, key=lambda reason: len(names[reason]))
    return [(list_briefly(names[reason]), reason) for reason in rarest_first]


def list_unflagged_identical(results: Results) -> list[Pair]:
    """Return the pairs that score 1 but are not flagged, among unrelated current submissions.

    Partners, past work and outside work are left out.
    """
    best = (pair for pair in results.pairs.main if pair.score >= 1)
    return [pair for pair in best if not (pair.flagged or pair.relation)]


def list_flagged_cases(results: Results) -> list[Case]:
    """Return the strong and the moderate cases, without the questions, which flag no one."""
    return [case for case in results.cases if not case.is_question]


def has_standing_flag(results: Results) -> bool:
    """Return whether a flagged case is not dismissed, or a flagged pair is confirmed by itself."""
    is_confirmed = any(pair.flagged and pair.decision == "confirmed" for pair in results.pairs.main)
    return is_confirmed or any(case.decision != "dismissed" for case in list_flagged_cases(results))


def describe_cases(results: Results) -> str:
    """Return the sentences that count the cases of each kind, and the submissions they flag."""
    kinds, flagged = Counter(case.kind for case in results.cases), list_flagged_cases(results)
    said = "No one is flagged."
    if flagged:
        members = {id for case in flagged for id in case.members}
        current = sum(not results.entries[id].submission.term for id in members)
        said = (
            f"{count(current, 'submission')} flagged, in {count(len(flagged), 'case')}:"
            f" {kinds[CaseKind.STRONG]:,} strong and {kinds[CaseKind.MODERATE]:,} moderate."
        )
    if questions := kinds[CaseKind.QUESTION]:
        verb = "asks" if questions == 1 else "ask"
        said += f" {count(questions, 'question')} {verb} whether shared text was given."
    return said


def describe_cases_by_part(results: Results) -> str:
    """Return the sentence that counts the flagged cases in each part; "" if no part has one."""
    cases = Counter(name for case in list_flagged_cases(results) for name in case.parts)
    counts = (f"{part.name} {cases[part.name]:,}" for part in results.parts)
    return f"Cases in each part: {', '.join(counts)}." if cases else ""


def describe_outcomes(outcomes: Iterable[StudentOutcome]) -> str:
    """Return the sentence that counts the students with each decision."""
    students = Counter(row.decision for row in outcomes)
    counts = [f"{students[each]:,} {each}" for each in GRAVEST_FIRST if students[each]]
    return f"Decisions on students: {series(counts or ['none'])}."


def describe_decisions(results: Results) -> str:
    """Return the sentences that count decisions on students and cases; "" if nothing is marked."""
    if not results.outcomes and not any(case.decision for case in results.cases):
        return ""
    cases = Counter(case.decision or "with no decision" for case in results.cases)
    counts = [f"{number:,} {decision}" for decision, number in sorted(cases.items())]
    return describe_outcomes(results.outcomes) + (f" Cases: {series(counts)}." if cases else "")


def describe_changes(changes: Changes | None) -> str:
    """Return a sentence on the new, changed and gone works and flags; "" if `changes` is None."""
    if not changes:
        return ""
    works = {"new": changes.new, "changed": changes.changed, "gone": changes.gone}
    pairs = {"newly flagged": changes.newly_flagged, "no longer flagged": changes.no_longer_flagged}
    facts = [
        f"{count(len(ids), 'submission')} {how} ({list_briefly(ids)})"
        for how, ids in works.items()
        if ids
    ]
    facts += [f"{count(len(found), 'pair')} {how}" for how, found in pairs.items() if found]
    if not facts:
        return "Since the last scan: no work and no flag has changed."
    return f"What is new: {'; '.join(facts)}."  # perhaps over several scans


def format_exact_score(pair: Pair) -> str:
    """Return a pair's score to three decimals. A score under 1 is never rounded up to 1.000."""
    return f"{pair.score if pair.score >= 1 else min(pair.score, 0.999):.3f}"


def format_matched_shares(pair: Pair) -> str:
    """Return each side's matched share, as in " 91% /  88%"; "" if the pair has no evidence."""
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
                f" {why}: {list_briefly(lost)}. Scores and flags are not affected."
            )


def list_closing_sentences(results: Results) -> list[str]:
    """Return the sentences that follow the cases: on parts, changes and decisions."""
    said = (
        describe_cases_by_part(results),
        describe_changes(results.changes),
        describe_decisions(results),
    )
    return list(filter(None, said))


def list_remarks(results: Results) -> Iterator[str]:
    """Yield remarks on lost pages and unflagged identical pairs. They name people."""
    yield from describe_lost_pages(results)
    if short := list_unflagged_identical(results):
        yield f"Score 1, but not flagged: {list_briefly([f'{p.a} ~ {p.b}' for p in short])}."
