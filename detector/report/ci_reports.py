"""A scan as CI shows it: a test for each student, and a page of Markdown."""

from collections import defaultdict
from collections.abc import Sequence

from detector.model.results import Entry, Pair, Results
from detector.report import sentences
from detector.report.ci_formats import Outcome, escape_markdown, render_junit, render_markdown_table

_MOST_PARTNERS = 3
_MOST_NOTICES = 20
_LONGEST_NOTICE = 1000


def _describe_other_side(pair: Pair, id: str) -> str:
    """Return the id of the pair's side that is not `id`, with the facts of the flag in brackets."""
    source = f"{pair.relation} work" if pair.relation in ("past", "outside") else ""
    facts = (
        f"score {sentences.format_exact_score(pair)}",
        pair.strength,
        source,
        *pair.flagged_parts,
        pair.decision,
    )
    return f"{pair.b if pair.a == id else pair.a} ({', '.join(filter(None, facts))})"


def _make_test_case(entry: Entry, flagged: Sequence[Pair], decision: str) -> Outcome:
    """Return a student's JUnit case: skipped if not compared, and failed if a flag stands."""
    id = entry.submission.id
    lines = [f"decision: {decision}"] if decision else []
    if not entry.is_compared:
        return Outcome(
            id, "skipped", f"not compared: {sentences.explain_not_compared(entry)}", lines
        )
    lines += [
        f"left out, but may be work: {f.path}: {f.reason}" for f in sentences.list_lost_work(entry)
    ]
    standing = [pair for pair in flagged if pair.decision != "dismissed"]
    others = ", ".join(
        _describe_other_side(pair, id) for pair in (standing or flagged)[:_MOST_PARTNERS]
    )
    if standing:
        return Outcome(id, "failure", f"flagged with {others}", [*lines, sentences.NO_VERDICT])
    return Outcome(id, None, lines=[*lines, f"flagged with {others}"] if flagged else lines)


def render_scan_junit(results: Results) -> str:
    """Return a scan as JUnit XML, with a test case for each current submission."""
    flagged = defaultdict[str, list[Pair]](list)
    for pair in sentences.list_flagged_pairs(results):
        flagged[pair.a].append(pair)
        flagged[pair.b].append(pair)
    decisions = {row.id: row.decision for row in results.outcomes}
    outcomes = [
        _make_test_case(entry, flagged[entry.submission.id], decisions.get(entry.submission.id, ""))
        for entry in sentences.drop_joined_attempts(results.entries.values())
        if not entry.submission.term
    ]
    return render_junit(results.name, outcomes)


def render_scan_markdown(results: Results) -> str:
    """Return a scan's summary as Markdown, for the page of a CI job."""
    pairs = [
        (
            pair.a,
            pair.b,
            sentences.format_exact_score(pair),
            sentences.format_matched_shares(pair) or sentences.describe_lost_page(pair),
            pair.relation,
            pair.strength,
            ", ".join(pair.flagged_parts),
            pair.decision,
        )
        for pair in sentences.list_flagged_pairs(results)
    ]
    header = "submission", "flagged with", "score", "matched", "relation"
    entries = results.entries.values()
    paragraphs = [
        *sentences.list_closing_sentences(results),
        *(notice.text for notice in results.notices[:_MOST_NOTICES]),
        *sentences.list_remarks(results),
    ]
    lines = [
        f"## detector: {escape_markdown(results.name)}\n",
        f"**{sentences.describe_flags(results)}** {sentences.describe_compared(results)}\n",
        *(f"{escape_markdown(sentence[:_LONGEST_NOTICE])}\n" for sentence in paragraphs),
        *render_markdown_table(("not compared", "why"), sentences.list_not_compared(entries)),
        *render_markdown_table(
            ("left out, but may be work", "why"),
            sentences.list_possible_work(entries, results.left_out),
        ),
        *render_markdown_table((*header, "strength", "parts", "decision"), pairs),
        sentences.NO_VERDICT,
    ]
    return "\n".join(lines) + "\n"
