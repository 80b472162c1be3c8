"""A scan as CI shows it: a test for each student, and a page of Markdown."""

from collections import defaultdict
from collections.abc import Sequence

from detector.model.cases import Case
from detector.model.results import Entry, Results
from detector.report import sentences
from detector.report.case_facts import CaseDescriber
from detector.report.ci_formats import Outcome, escape_markdown, render_junit, render_markdown_table

_MOST_CASES = 3  # in one student's message
_MOST_NOTICES = 20
_LONGEST_NOTICE = 1000


def _describe_flag(case: Case, id: str) -> str:
    """Return a case's members other than `id`, then its number, kind and facts in brackets.

    The brackets also hold its parts and its decision, if it has any.
    """
    others = sentences.list_briefly([member for member in case.members if member != id])
    facts = f"case {case.number}", case.kind, *case.parts, *case.facts, case.decision
    return f"{others} ({', '.join(filter(None, facts))})"


def _make_test_case(
    entry: Entry, cases: Sequence[Case], standing: Sequence[Case], decision: str
) -> Outcome:
    """Return a student's JUnit test: skipped if not compared, and failed if a flag stands.

    `cases` all flag the student, and `standing` are those in which the student is not cleared.
    """
    id = entry.submission.id
    lines = [f"decision: {decision}"] if decision else []
    if not entry.is_compared:
        return Outcome(
            id, "skipped", f"not compared: {sentences.explain_not_compared(entry)}", lines
        )
    lines += [
        f"left out, but may be work: {f.path}: {f.reason}" for f in sentences.list_lost_work(entry)
    ]
    others = "; ".join(_describe_flag(case, id) for case in (standing or cases)[:_MOST_CASES])
    if standing:
        return Outcome(id, "failure", f"flagged with {others}", [*lines, sentences.NO_VERDICT])
    return Outcome(id, None, lines=[*lines, f"flagged with {others}"] if cases else lines)


def render_scan_junit(results: Results) -> str:
    """Return a scan as JUnit XML, with a test for each current submission."""
    cases, standing = defaultdict[str, list[Case]](list), defaultdict[str, list[Case]](list)
    dismissed = {(pair.a, pair.b) for pair in results.pairs.main if pair.decision == "dismissed"}
    for case in sentences.list_flagged_cases(results):
        not_cleared = {id for link in case.links if link not in dismissed for id in link}
        for id in case.members:
            cases[id].append(case)
            if id in not_cleared and case.decision != "dismissed":
                standing[id].append(case)
    decisions = {row.id: row.decision for row in results.outcomes}
    outcomes = []
    for entry in sentences.drop_joined_attempts(results.entries.values()):
        if not entry.submission.term:
            id = entry.submission.id
            outcomes.append(_make_test_case(entry, cases[id], standing[id], decisions.get(id, "")))
    return render_junit(results.name, outcomes)


def render_scan_markdown(results: Results) -> str:
    """Return a scan's summary as Markdown, for the page of a CI job."""
    describer = CaseDescriber(results)
    cases = [
        (
            str(case.number),
            case.kind,
            sentences.list_briefly(case.members),
            ", ".join(case.parts),
            " ".join(describer.summarize(case)),
            case.decision,
        )
        for case in results.cases
    ]
    entries = results.entries.values()
    not_compared = sentences.list_not_compared(entries)
    left_out = sentences.list_possible_work(entries, results.left_out)
    paragraphs = [
        *sentences.list_closing_sentences(results),
        *(notice.text for notice in results.notices[:_MOST_NOTICES]),
        *sentences.list_remarks(results),
    ]
    lines = [
        f"## detector: {escape_markdown(results.name)}\n",
        f"**{sentences.describe_cases(results)}** {sentences.describe_compared(results)}\n",
        *(f"{escape_markdown(sentence[:_LONGEST_NOTICE])}\n" for sentence in paragraphs),
        *render_markdown_table(("not compared", "why"), sentences.gather_by_reason(not_compared)),
        *render_markdown_table(
            ("left out, but may be work", "why"), sentences.gather_by_reason(left_out)
        ),
        *render_markdown_table(("case", "kind", "students", "parts", "why", "decision"), cases),
        sentences.NO_VERDICT,
    ]
    return "\n".join(lines) + "\n"
