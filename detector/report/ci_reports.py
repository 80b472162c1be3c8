"""A scan as CI shows it: a test for each student, and a page of Markdown."""

from collections import defaultdict
from collections.abc import Sequence

from detector.model.results import Entry, Pair, Results
from detector.report import digest
from detector.report.ci import Outcome, as_markdown, junit, markdown_table

_MOST_PARTNERS = 3
_MOST_NOTICES = 20
_LONGEST_NOTICE = 1000


def _partner(pair: Pair, id: str) -> str:
    source = f"{pair.relation} work" if pair.relation in ("past", "outside") else ""
    facts = (
        f"score {digest.exact_score(pair)}",
        pair.strength,
        source,
        *pair.flagged_parts,
        pair.decision,
    )
    return f"{pair.b if pair.a == id else pair.a} ({', '.join(filter(None, facts))})"


def _outcome(entry: Entry, flagged: Sequence[Pair], decision: str) -> Outcome:
    id = entry.submission.id
    lines = [f"decision: {decision}"] if decision else []
    if not entry.is_compared:
        return Outcome(id, "skipped", f"not compared: {digest.why_not_compared(entry)}", lines)
    lines += [f"left out, but may be work: {f.path}: {f.reason}" for f in digest.lost_work(entry)]
    standing = [pair for pair in flagged if pair.decision != "dismissed"]
    others = ", ".join(_partner(pair, id) for pair in (standing or flagged)[:_MOST_PARTNERS])
    if standing:
        return Outcome(id, "failure", f"flagged with {others}", [*lines, digest.NO_VERDICT])
    return Outcome(id, None, lines=[*lines, f"flagged with {others}"] if flagged else lines)


def as_junit(results: Results) -> str:
    flagged = defaultdict[str, list[Pair]](list)
    for pair in digest.flagged_pairs(results):
        flagged[pair.a].append(pair)
        flagged[pair.b].append(pair)
    decisions = {row.id: row.decision for row in results.outcomes}
    outcomes = [
        _outcome(entry, flagged[entry.submission.id], decisions.get(entry.submission.id, ""))
        for entry in digest.unjoined(results.entries.values())
        if not entry.submission.term
    ]
    return junit(results.name, outcomes)


def as_summary(results: Results) -> str:
    pairs = [
        (
            pair.a,
            pair.b,
            digest.exact_score(pair),
            digest.matched(pair) or digest.describe_lost_page(pair),
            pair.relation,
            pair.strength,
            ", ".join(pair.flagged_parts),
            pair.decision,
        )
        for pair in digest.flagged_pairs(results)
    ]
    header = "submission", "flagged with", "score", "matched", "relation"
    entries = results.entries.values()
    sentences = [
        *digest.progress(results),
        *(notice.text for notice in results.notices[:_MOST_NOTICES]),
        *digest.remarks(results),
    ]
    lines = [
        f"## detector: {as_markdown(results.name)}\n",
        f"**{digest.flagged(results)}** {digest.compared(results)}\n",
        *(f"{as_markdown(sentence[:_LONGEST_NOTICE])}\n" for sentence in sentences),
        *markdown_table(("not compared", "why"), digest.not_compared(entries)),
        *markdown_table(
            ("left out, but may be work", "why"), digest.may_be_work(entries, results.left_out)
        ),
        *markdown_table((*header, "strength", "parts", "decision"), pairs),
        digest.NO_VERDICT,
    ]
    return "\n".join(lines) + "\n"
