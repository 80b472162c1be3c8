"""The CSV files."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from detector.model.cases import Case
from detector.model.decisions import StudentOutcome
from detector.model.results import Results

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
CASES_HEADER = "case,kind,students,assignments,parts,facts,decision"
DECISIONS_HEADER = "id,name,decision,number,email,with,parts,reviewers,notes,cautions"


def escape_formula(cell: str) -> str:
    """Return a cell with a quote before it if a spreadsheet would run it as a formula."""
    return f"'{cell}" if cell and cell.startswith(FORMULA_STARTS) else cell


def render_csv(header: str, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yield the text of a CSV file in pieces, so that millions of rows need little memory."""
    yield f"\ufeff{header}\r\n"  # the mark tells Excel that this is UTF-8
    rest = iter(rows)
    while some := list(islice(rest, 10_000)):
        text = io.StringIO()
        csv.writer(text).writerows(some)
        yield text.getvalue()


def _format_case_row(case: Case, assignment: str) -> list[object]:
    """Return the cells of a case's row in cases.csv."""
    lists = case.members, [assignment], case.parts, case.facts
    cells = [escape_formula(";".join(items)) for items in lists]
    return [case.number, case.kind, *cells, case.decision]


def cases_csv(results: Results) -> Iterator[str]:
    """Return the text of cases.csv, in pieces."""
    rows = (_format_case_row(case, results.name) for case in results.cases)
    return render_csv(CASES_HEADER, rows)


def pairs_csv(results: Results) -> Iterator[str]:
    """Return the text of pairs.csv, in pieces. `group` is the first case that flags both sides."""
    ids = {id: escape_formula(id) for id in results.entries}
    numbers = defaultdict[str, set[int]](set)
    for case in results.cases:
        for id in () if case.is_question else case.members:
            numbers[id].add(case.number)
    rows = (
        (
            ids[pair.a],
            ids[pair.b],
            f"{pair.score:.6f}",
            "true" if pair.flagged else "false",
            min(numbers[pair.a] & numbers[pair.b], default=None),
            f"{100 * pair.evidence.matched_a:.1f}" if pair.evidence else None,
            f"{100 * pair.evidence.matched_b:.1f}" if pair.evidence else None,
            pair.evidence.longest if pair.evidence else None,
            f"{pair.jaccard:.4f}",
            pair.rare_tokens,
            pair.relation,
            escape_formula(";".join(pair.flagged_parts)),
            pair.strength,
            pair.decision,
            pair.evidence_failure,
            escape_formula(pair.versions),
            escape_formula(pair.first),
        )
        for pair in results.pairs
    )
    header = "a,b,score,flagged,group,matched_a,matched_b,longest,jaccard,rare_tokens,relation"
    return render_csv(f"{header},parts,strength,decision,evidence_failure,versions,first", rows)


def submissions_csv(results: Results) -> Iterator[str]:
    """Return the text of submissions.csv, in pieces."""
    rows = (
        (
            escape_formula(id),
            escape_formula(entry.status_text),
            entry.group,
            escape_formula(entry.submission.name),
            escape_formula(entry.submission.term),
            entry.submission.handed_in and entry.submission.handed_in.isoformat(" ", "seconds"),
            len(entry.submission.files),
            entry.tokens,
            escape_formula(entry.closest or ""),
            f"{entry.closest_score:.6f}" if entry.nearest else None,
            escape_formula("; ".join([f"{f.path}: {f.reason}" for f in entry.submission.left_out])),
        )
        for id, entry in results.entries.items()
    )
    return render_csv(
        "id,status,group,name,term,handed_in,files,tokens,closest,closest_score,left_out", rows
    )


def format_decision_row(row: StudentOutcome) -> list[str]:
    """Return the cells of a student's row in decisions.csv."""
    cells = (
        row.id,
        row.name,
        row.decision,
        row.number,
        row.email,
        "; ".join(row.partners),
        ";".join(row.parts),
        "; ".join(row.reviewers),
        "\n".join(row.notes),
        "; ".join(row.cautions),
    )
    return list(map(escape_formula, cells))


def decisions_csv(outcomes: Iterable[StudentOutcome]) -> Iterator[str]:
    """Return the text of decisions.csv, in pieces."""
    return render_csv(DECISIONS_HEADER, map(format_decision_row, outcomes))
