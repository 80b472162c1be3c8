"""The CSV files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from detector.model.decisions import StudentOutcome
from detector.model.results import Results

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
DECISIONS_HEADER = "id,name,decision,number,email,with,parts,reviewers,notes,cautions"


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    return f"'{cell}" if cell and cell.startswith(FORMULA_STARTS) else cell


def table(header: str, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"\ufeff{header}\r\n"  # the mark tells Excel that this is UTF-8
    rest = iter(rows)
    while some := list(islice(rest, 10_000)):
        text = io.StringIO()
        csv.writer(text).writerows(some)
        yield text.getvalue()


def pairs_csv(results: Results) -> Iterator[str]:
    ids = {id: as_text(id) for id in results.entries}
    groups = {id: entry.group for id, entry in results.entries.items()}
    rows = (
        (
            ids[pair.a],
            ids[pair.b],
            f"{pair.score:.6f}",
            "true" if pair.flagged else "false",
            groups[pair.a] if groups[pair.a] == groups[pair.b] else None,
            *(
                (f"{100 * seen.matched_a:.1f}", f"{100 * seen.matched_b:.1f}", seen.longest)
                if (seen := pair.evidence)
                else (None, None, None)
            ),
            f"{pair.jaccard:.4f}",
            pair.rare_tokens,
            pair.relation,
            as_text(";".join(pair.flagged_parts)),
            pair.strength,
            pair.decision,
            pair.evidence_failure,
        )
        for pair in results.pairs
    )
    header = "a,b,score,flagged,group,matched_a,matched_b,longest,jaccard,rare_tokens,relation"
    return table(f"{header},parts,strength,decision,evidence_failure", rows)


def submissions_csv(results: Results) -> Iterator[str]:
    rows = (
        (
            as_text(id),
            as_text(entry.status_text),
            entry.group,
            as_text(entry.submission.name),
            as_text(entry.submission.term),
            entry.submission.handed_in and entry.submission.handed_in.isoformat(" ", "seconds"),
            len(entry.submission.files),
            entry.tokens,
            as_text(entry.closest or ""),
            f"{entry.closest_score:.6f}" if entry.nearest else None,
            as_text("; ".join([f"{f.path}: {f.reason}" for f in entry.submission.left_out])),
        )
        for id, entry in results.entries.items()
    )
    return table(
        "id,status,group,name,term,handed_in,files,tokens,closest,closest_score,left_out", rows
    )


def decision_cells(row: StudentOutcome) -> list[str]:
    cells = (
        *(row.id, row.name, row.decision, row.number, row.email),
        *("; ".join(row.partners), ";".join(row.parts), "; ".join(row.reviewers)),
        *("\n".join(row.notes), "; ".join(row.cautions)),
    )
    return list(map(as_text, cells))


def decisions_csv(outcomes: Iterable[StudentOutcome]) -> Iterator[str]:
    return table(DECISIONS_HEADER, map(decision_cells, outcomes))
