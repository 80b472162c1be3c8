"""One self-contained file for a panel. It is built from the case's own submissions alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from importlib.metadata import version

from detector.output.wording import count
from detector.report.pages import Page, display_name, page_of, work_data
from detector.report.rendering import document
from detector.results import COMPARED, Results, Settings
from detector.submissions import Submission


@dataclass(frozen=True)
class Party:
    work: Submission
    name: str
    hashes: list[tuple[str, str]]  # by path


@dataclass(frozen=True)
class Case:
    assignment: str
    parties: list[Party]
    scores: list[tuple[str, str, float, bool]]  # of every pair, best first
    pages: list[Page]
    cautions: list[str]
    record: list[tuple[str, str]]


def _settings(settings: Settings) -> Iterator[tuple[str, str]]:
    """No paths or patterns, which may be other students' names."""
    yield "Sensitivity", settings.sensitivity
    yield "Language", settings.language or "detected for each file"
    yield "Starter code", "given, and not counted" if settings.starter else "none given"
    yield "Past work", "compared too" if settings.past else "none given"
    yield "Permitted teams", "given" if settings.teams else "none given"
    yield "File patterns", "some given" if settings.include + settings.exclude else "none given"


def _party(work: Submission) -> Party:
    hashes = [(file.path, sha256(file.data).hexdigest()) for file in work.files]
    return Party(work, display_name(work), hashes)


def case_html(results: Results, *, scanned: str, cautions: Sequence[str]) -> str:
    """`results` has the case's pairs only, and so listings only for its parties."""
    parties = {id: _party(results.entries[id].submission) for id in sorted(results.listings)}
    pairs = list(results.pairs)
    pages = [page_of(pair, results) for pair in pairs if pair.evidence]
    compared = sum(entry.status == COMPARED for entry in results.entries.values())
    record = [
        ("Scan's results dated", scanned),
        ("This file made", datetime.now().astimezone().isoformat(" ", "seconds")),
        ("Program", f"detector {version('detector')}"),
        ("Class", count(compared, "submission")),
        *_settings(results.settings),
    ]
    view = Case(
        results.name,
        list(parties.values()),
        [(parties[p.a].name, parties[p.b].name, p.score, p.flagged) for p in pairs],
        pages,
        [*cautions, *(notice.text for notice in results.notices if notice.kind != "input")],
        record,
    )
    data = {
        "pages": [page.data() for page in pages],
        "works": [work_data(party.work, results.listings[id]) for id, party in parties.items()],
    }
    return document(
        "case.html",
        styles=("base", "code", "evidence", "case"),
        scripts=("dom", "sheets", "paint", "twins", "case"),
        data=data,
        view=view,
    )
