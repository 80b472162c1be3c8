"""One self-contained file for a panel. It is built from the case's own submissions alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from detector.model.evidence import Source
from detector.model.release import DISTRIBUTION
from detector.model.results import Entry, Pair, Results
from detector.model.settings import Settings
from detector.model.submissions import Submission
from detector.report.html.excerpts import Excerpt, excerpts
from detector.report.html.pages import (
    Page,
    display_name,
    page_constants,
    page_of,
    usual_score,
    work_data,
)
from detector.report.html.rendering import document
from detector.report.html.vocabulary import Vocabulary, vocabulary_of
from detector.score.focus import MOST_WITH_EVERY_PAIR
from detector.support.wording import count, percent, series

SIGNATURE = b'<meta name="generator" content="detector case">'  # from templates/case.html
_PAGES_OF_PASSAGES = 9  # with the findings and the record, a pair's file has at most 15
_LEAST_PAGES = 1.0  # of passages, for each pair of a group
# The remarks on the class that bear on any case, and name no one's files.
_BEARING = ("same-work", "short-exercise", "small-class", "common-code")
_MOST_HASHES = 12  # files of one work; the appendix lists any number


@dataclass(frozen=True)
class Party:
    work: Submission
    name: str
    hashes: list[tuple[str, str]]  # by path

    @property
    def digest(self) -> str:
        """One hash for all of its files."""
        return sha256("".join(f"{own}\n" for _, own in self.hashes).encode()).hexdigest()


@dataclass(frozen=True)
class Chapter:
    page: Page
    excerpts: list[Excerpt]


@dataclass(frozen=True)
class Case:
    assignment: str
    words: Vocabulary
    parties: list[Party]
    sources: list[str]
    chapters: list[Chapter]
    cautions: list[str]
    record: list[tuple[str, str]]
    full: bool
    most_hashes: int = _MOST_HASHES


def _settings(settings: Settings, words: Vocabulary) -> Iterator[tuple[str, str]]:
    """No paths or patterns, which may be other students' names."""
    yield "Sensitivity", settings.sensitivity
    yield "Language", settings.language or ("text" if words.prose else "detected for each file")
    yield (
        words.given.capitalize(),
        "supplied, and not counted" if settings.starter else "none given",
    )
    yield "Permitted teams", "given" if settings.teams else "none given"
    yield "File patterns", "some given" if settings.include + settings.exclude else "none given"


def _party(entry: Entry) -> Party:
    work = entry.submission
    hashes = [(file.path, hash) for file, hash in zip(work.files, entry.hashes, strict=True)]
    return Party(work, display_name(work), hashes)


def linking(pairs: Sequence[Pair], size: int) -> list[Pair]:
    """Those to show, of the pairs among `size` works. They come best first."""
    shown, tied = [], dict[str, set[str]]()
    for pair in pairs:
        ours, theirs = (tied.setdefault(id, {id}) for id in (pair.a, pair.b))
        if pair.evidence and (ours is not theirs or size <= MOST_WITH_EVERY_PAIR):
            shown.append(pair)
            ours |= theirs
            tied.update(dict.fromkeys(theirs, ours))
    return shown


def _sources(
    pages: Sequence[Page], parties: Mapping[str, Party], words: Vocabulary
) -> Iterator[str]:
    """Each work of which others in the case match different parts. A ring has none."""
    found: dict[str, tuple[Source, ...]] = {}
    for page in (page for page in pages if page.pair.flagged):
        found |= {page.pair.a: page.evidence.sources_a, page.pair.b: page.evidence.sources_b}
    for id, sources in found.items():
        shown = [source for source in sources if source.id in parties]
        # A share leaves out what the sources before it match, and some may be outside the case.
        least = "at least " * (len(shown) < len(sources))
        shares = [
            f"{least}{'a further ' * bool(place)}{percent(source.share)} matches that of"
            f" {parties[source.id].name}"
            for place, source in enumerate(shown)
        ]
        if len(shares) > 1:
            yield (
                f"Of the {words.work} of {parties[id].name}, {series(shares)}. That does not show"
                " who had what first."
            )


def _chapter_data(chapter: Chapter) -> dict[str, Any]:
    rows = [[row.note or row.sides for row in excerpt.rows] for excerpt in chapter.excerpts]
    return {**chapter.page.painting(), "excerpts": rows}


def case_html(
    results: Results, *, scanned: str, cautions: Sequence[str], full: bool = False
) -> str:
    """`results` has the case's pairs only, and so listings only for its parties."""
    works = [results.entries[id].submission for id in results.listings]
    parties = {
        work.id: _party(results.entries[work.id])
        for work in sorted(works, key=lambda w: (w.term, w.id))
    }
    words, usual = vocabulary_of(results), usual_score(results)
    pages = [page_of(pair, results, usual) for pair in linking(results.pairs, len(parties))]
    room = max(_PAGES_OF_PASSAGES / len(pages), _LEAST_PAGES)
    terms = [e.submission.term for e in results.entries.values() if e.is_compared]
    past = sum(map(bool, terms))
    record = [
        ("Scan's results dated", scanned),
        ("This file made", datetime.now().astimezone().isoformat(" ", "seconds")),
        ("Program", f"detector {version(DISTRIBUTION)}"),
        ("Class", count(len(terms) - past, "submission")),
        ("Past and outside work", count(past, "submission") if past else "none given"),
        *_settings(results.settings, words),
    ]
    view = Case(
        results.name,
        words,
        list(parties.values()),
        list(_sources(pages, parties, words)),
        [Chapter(page, excerpts(page, results, room)) for page in pages],
        [*cautions, *(notice.text for notice in results.notices if notice.kind in _BEARING)],
        record,
        full,
    )
    data = {
        **page_constants(),
        "pages": list(map(_chapter_data, view.chapters)),
        "works": [work_data(party.work, results.listings[id]) for id, party in parties.items()],
    }
    return document(
        "case.html",
        styles=("base", "code", "evidence", "case"),
        scripts=("dom", "sheets", "paint", "case"),
        data=data,
        view=view,
    )
