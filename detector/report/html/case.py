"""One self-contained file for a panel. It is built from the case's own submissions alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from detector.model import DISTRIBUTION
from detector.model.evidence import Source
from detector.model.results import Entry, Pair
from detector.model.settings import Settings
from detector.model.submissions import Submission
from detector.report.html.case_facts import (
    Exhibit,
    StatedFact,
    TermOverview,
    compare_with_class,
    describe_finding,
    list_facts,
)
from detector.report.html.case_timeline import TimelineView, make_timeline_view
from detector.report.html.draft_notes import add_draft_label
from detector.report.html.excerpts import Excerpt, choose_excerpts
from detector.report.html.pages import (
    Page,
    format_name,
    get_page_constants,
    make_page,
    make_work_data,
)
from detector.report.html.rendering import render_document
from detector.report.html.vocabulary import Vocabulary, choose_vocabulary
from detector.score.focus import MOST_WITH_EVERY_PAIR
from detector.support.graphs import find_spanning_links
from detector.support.wording import count, percent, series

SIGNATURE = b'<meta name="generator" content="detector case">'  # from templates/case.html
_PAGES_OF_PASSAGES = 8  # with the findings and the record, a pair's file has at most 15
_LEAST_PAGES = 1.0  # of passages, for each pair of a group or a term
# The remarks on the class that bear on any case, and name no one's files.
_BEARING = ("same-work", "short-exercise", "small-class", "common-code")
_MOST_HASHES = 12  # files of one work; the appendix lists any number


@dataclass(frozen=True)
class Party:
    """One of the submissions that a case is about."""

    work: Submission
    name: str
    hashes: list[tuple[str, str]]  # by path

    @property
    def digest(self) -> str:
        """One hash for all of its files."""
        return sha256("".join(f"{own}\n" for _, own in self.hashes).encode()).hexdigest()


@dataclass(frozen=True)
class Chapter:
    """One pair of a case, with the passages that are printed for it."""

    number: int  # from 1, through the whole file
    page: Page
    finding: str  # for the first page
    standing: str  # against the class
    excerpts: list[Excerpt]


@dataclass(frozen=True)
class Section:
    """One assignment of a case file."""

    name: str
    words: Vocabulary
    parties: list[Party]
    drafts: list[Party]  # those that the chapters show, for their hashes
    chapters: list[Chapter]
    patchworks: list[str]
    cautions: list[str]
    record: list[tuple[str, str]]


@dataclass(frozen=True)
class CaseFile:
    """What the template of a case file shows."""

    title: str  # the assignment's name, or the term's
    names: Sequence[str]
    term: TermOverview | None
    facts: list[StatedFact]
    timeline: TimelineView
    sections: dict[str, Section]  # by assignment
    record: list[tuple[str, str]]
    full: bool
    most_hashes: int = _MOST_HASHES


def _describe_settings(settings: Settings, words: Vocabulary) -> Iterator[tuple[str, str]]:
    """Yield each setting's label and value, without paths or patterns, which may name others."""
    yield "Sensitivity", settings.sensitivity
    yield "Language", settings.language or ("text" if words.prose else "detected for each file")
    yield (
        words.given.capitalize(),
        "supplied, and not counted" if settings.starter else "none given",
    )
    yield "Permitted teams", "given" if settings.teams else "none given"
    yield "File patterns", "some given" if settings.include + settings.exclude else "none given"


def _make_party(entry: Entry) -> Party:
    """Return a submission as a case shows it, with its name and its files' hashes."""
    work = entry.submission
    hashes = [(file.path, hash) for file, hash in zip(work.files, entry.hashes, strict=True)]
    return Party(work, format_name(work), hashes)


def _list_drafts(pages: Sequence[Page], parties: Mapping[str, Party]) -> list[Party]:
    """Return each draft that some pages show, with its label and its files' hashes."""
    drafts = dict.fromkeys(item for page in pages for item in page.pair.drafts.items())
    return [
        Party(
            work=replace(parties[id].work, left_out=()),
            name=add_draft_label(parties[id].name, draft),
            hashes=[(file.path, file.sha256) for file in draft.files],
        )
        for id, draft in drafts
    ]


def choose_case_pairs(pairs: Sequence[Pair], size: int) -> list[Pair]:
    """Return the pairs that a case on `size` works shows, given the pairs among them, best first.

    A small case shows all that have evidence, and a larger one the best that tie everyone together.
    """
    examined = [pair for pair in pairs if pair.evidence]
    if size <= MOST_WITH_EVERY_PAIR:
        return examined
    return [examined[place] for place in find_spanning_links((p.a, p.b) for p in examined)]


def _describe_patchworks(
    pages: Sequence[Page], parties: Mapping[str, Party], words: Vocabulary
) -> Iterator[str]:
    """Yield a sentence for each work of which several others in the case match different parts."""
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


def _make_chapter_data(chapter: Chapter) -> dict[str, Any]:
    """Return what the script needs in order to paint one pair's printed passages."""
    rows = [[row.note or row.sides for row in excerpt.rows] for excerpt in chapter.excerpts]
    return {**chapter.page.make_painting_data(), "excerpts": rows}


def _make_record(exhibit: Exhibit, words: Vocabulary) -> list[tuple[str, str]]:
    """Return the labels and values that say when and how an assignment was scanned."""
    results = exhibit.results
    terms = [entry.submission.term for entry in results.entries.values() if entry.is_compared]
    past = sum(map(bool, terms))
    return [
        ("Scan's results dated", exhibit.scanned),
        ("Class", count(len(terms) - past, "submission")),
        ("Past and outside work", count(past, "submission") if past else "none given"),
        *_describe_settings(results.settings, words),
    ]


def _list_shown_pairs(exhibit: Exhibit) -> list[Pair]:
    """Return the pairs of an assignment that get a chapter."""
    return choose_case_pairs(exhibit.results.pairs, len(exhibit.results.listings))


def _make_section(exhibit: Exhibit, first_number: int, room: float) -> Section:
    """Return an assignment's section, with `room` printed pages of passages for each pair."""
    results, words = exhibit.results, choose_vocabulary(exhibit.results)
    ids = sorted(results.listings, key=lambda id: (results.entries[id].submission.term, id))
    parties = {id: _make_party(results.entries[id]) for id in ids}
    pages = [make_page(pair, results) for pair in _list_shown_pairs(exhibit)]
    notices = [each.text for each in results.notices if each.kind in _BEARING]
    return Section(
        name=exhibit.name,
        words=words,
        parties=list(parties.values()),
        drafts=_list_drafts(pages, parties),
        chapters=[
            Chapter(
                number=number,
                page=page,
                finding=" ".join([*describe_finding(page), *page.draft_notes]),
                standing=" ".join(compare_with_class(page)),
                excerpts=choose_excerpts(page, results.select_versions(page.pair), room),
            )
            for number, page in enumerate(pages, first_number)
        ],
        patchworks=list(_describe_patchworks(pages, parties, words)),
        cautions=[*exhibit.cautions, *notices],
        record=_make_record(exhibit, words),
    )


def _make_section_data(section: Section, exhibit: Exhibit) -> dict[str, Any]:
    """Return what the script needs in order to paint an assignment's passages and files."""
    listings = exhibit.results.listings
    return {
        "pages": list(map(_make_chapter_data, section.chapters)),
        "works": [make_work_data(party.work, listings[party.work.id]) for party in section.parties],
    }


def render_case_file(
    exhibits: Sequence[Exhibit], term: TermOverview | None = None, *, full: bool = False
) -> str:
    """Return the HTML of a case file: on one assignment's exhibit, or on those of a whole term."""
    chapters = sum(len(_list_shown_pairs(exhibit)) for exhibit in exhibits)
    room = max(_PAGES_OF_PASSAGES / max(chapters, 1), _LEAST_PAGES)
    sections: list[Section] = []
    for exhibit in exhibits:
        before = sum(len(section.chapters) for section in sections)
        sections.append(_make_section(exhibit, before + 1, room))
    view = CaseFile(
        title=term.name if term else sections[0].name,
        names=term.students if term else [party.name for party in sections[0].parties],
        term=term,
        facts=list(list_facts(exhibits, term)),
        timeline=make_timeline_view(exhibits),
        sections={section.name: section for section in sections},
        record=[
            ("This file made", datetime.now().astimezone().isoformat(" ", "seconds")),
            ("Program", f"detector {version(DISTRIBUTION)}"),
        ],
        full=full,
    )
    return render_document(
        "case.html",
        styles=("base", "code", "evidence", "case"),
        scripts=("dom", "sheets", "paint", "case"),
        data={
            **get_page_constants(),
            "sections": list(map(_make_section_data, sections, exhibits)),
        },
        view=view,
    )
