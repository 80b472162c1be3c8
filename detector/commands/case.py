"""Make a case from a stored scan, after checking that its works have not changed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

import numpy as np

from detector import pipeline
from detector.commands import start_pool
from detector.errors import DetectorError
from detector.evidence.examination import make_listings
from detector.inputs import read_inputs
from detector.model.pairs import Pair, Pairs
from detector.model.progress import Progress
from detector.model.results import Results
from detector.model.submissions import Submission
from detector.report.html.case import SIGNATURE, choose_case_pairs, render_case_file
from detector.report.html.case_facts import Exhibit
from detector.report.sentences import describe_lost_page
from detector.review.anonymizing import anonymize
from detector.review.key_file import Key
from detector.review.pseudonyms import map_to_real_ids, read_key_of, reveal
from detector.review.results_file import read_results, read_scan_time
from detector.score.focus import MOST_WITH_EVERY_PAIR, focus_ranking
from detector.support.pool import Pool
from detector.support.wording import count
from detector.support.writing import write_file

_OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".txt", ".md", ".csv", ".json", ".zip")


class NoEvidenceError(DetectorError):
    """The evidence on a pair that a case needs could not be made."""


def require_case_ids(results: Results, given: Sequence[str]) -> tuple[str, ...]:
    """Return the given ids without repeats; raise unless they are two or more compared works."""
    for id in given:
        if id not in results.entries:
            hint = "".join(
                f"; is it {each!r}?" for each in get_close_matches(id, results.entries, 1)
            )
            raise DetectorError(f"the report has no submission {id!r}{hint}")
        if not results.entries[id].is_compared:
            raise DetectorError(f"{id} was not compared ({results.entries[id].status_text})")
    ids = tuple(dict.fromkeys(given))
    if len(ids) < 2:
        raise DetectorError("a case takes two or more different submissions")
    return ids


def _find_stored_pairs(
    results: Results, ids: Sequence[str], links: Collection[frozenset[str]]
) -> list[Pair]:
    """Return the pairs that a case on those works shows; none if the scan lacks some evidence.

    They are the `links`, if any. The evidence of 0.1.0 does not count: it has no counterparts,
    and its counts are rough.
    """
    wanted, size = set(ids), len(ids)
    among = [pair for pair in results.pairs if {pair.a, pair.b} <= wanted]
    if any(pair.versions for pair in among):
        return []  # only a scan reads drafts and finds the starter code in them
    pairs = [pair for pair in among if pair.evidence and pair.evidence.counterparts]
    if links:
        shown = [pair for pair in pairs if frozenset((pair.a, pair.b)) in links]
        return shown if len(shown) == len(links) else []
    shown = choose_case_pairs(pairs, size)
    needed = size * (size - 1) // 2 if size <= MOST_WITH_EVERY_PAIR else size - 1
    return shown if len(shown) == needed else []


def _restore_code(results: Results, works: Mapping[str, Submission]) -> Results:
    """Return stored results with the data and listings of those works, which were read again."""
    entries, listings = dict(results.entries), {}
    for id, work in works.items():
        entry = entries[id]
        data = {sha256(file.data).hexdigest(): file.data for file in work.files}
        files = tuple(
            replace(file, data=data[hash])
            for file, hash in zip(entry.submission.files, entry.hashes, strict=True)
        )
        entries[id] = replace(entry, submission=replace(entry.submission, files=files))
        listings[id] = tuple(
            replace(listing, starter=np.array(spans, np.int32).reshape(-1, 2))
            for listing, spans in zip(make_listings(files), entry.starter_spans, strict=True)
        )
    return replace(results, entries=entries, listings=listings)


def _collect_draft_hashes(results: Results, ids: Collection[str]) -> set[str]:
    """Return the hashes of the drafts' files on which flags among some works rest."""
    pairs = (pair for pair in results.pairs.main if pair.a in ids and pair.b in ids)
    return {file.sha256 for pair in pairs for own in pair.drafts.values() for file in own.files}


class ReopenedScan:
    """A stored scan with its inputs read again. Ids go in and come out as `stored` shows them."""

    def __init__(
        self,
        stored: Results,
        key: Key | None,
        pool: Pool,
        progress: Progress,
        skip: Sequence[Path] = (),
    ) -> None:
        self.stored, self._key, self._pool, self._progress = stored, key, pool, progress
        self._real_ids, self._named = map_to_real_ids(stored, key), reveal(stored, key)
        settings = replace(self._named.settings, all_pairs=False)
        inputs = read_inputs(settings, [stored.folder, *skip])
        # Those who came later were no part of the scan.
        works = tuple(w for w in inputs.assignment.submissions if w.id in self._named.entries)
        self._inputs = replace(inputs, assignment=replace(inputs.assignment, submissions=works))
        past = (work for term in inputs.terms for work in term.works())
        self._works = {work.id: work for work in (*works, *past)}

    def _has_changed(self, work: Submission) -> bool:
        """Return whether a work's files now differ from those that were scanned."""
        entry = self._named.entries[work.id]
        now = [sha256(file.data).hexdigest() for file in work.files]
        # A file that could not be read has moved to those that were left out.
        is_accounted_for = len(now) <= len(entry.hashes) + len(entry.submission.left_out)
        return not (is_accounted_for and set(entry.hashes) <= set(now))

    def _require_unchanged(self, shown: str) -> None:
        """Raise if the work with that id in the report is gone, or has changed since the scan."""
        work = self._works.get(self._real_ids[shown])
        if not work:
            raise DetectorError(f"{shown} is gone or changed; scan again")
        if self._has_changed(work):
            raise DetectorError(f"the files of {shown} have changed since the scan; scan again")

    def _describe_drift(self, results: Results, ids: Sequence[str]) -> Iterator[str]:
        """Yield a caution for each reason why those works' figures may not be the report's."""
        causes = []
        if self._changed_works:
            causes.append(f"The class ({count(self._changed_works, 'other submission')})")
        if any(results.entries[id].tokens != self._named.entries[id].tokens for id in ids):
            causes.append("The starter code, a work's other files, or detector itself")
        if _collect_draft_hashes(results, ids) != _collect_draft_hashes(self._named, ids):
            causes.append("A work's history, or what was set aside of it,")
        for cause in causes:
            yield f"{cause} has changed since the scan, so figures may differ from the report's."

    @cached_property
    def _changed_works(self) -> int:
        """How many of the compared works are gone, or have changed since the scan."""
        compared = (id for id, entry in self._named.entries.items() if entry.is_compared)
        return sum(id not in self._works or self._has_changed(self._works[id]) for id in compared)

    @cached_property
    def ranked(self) -> pipeline.RankedClass:
        """The class scanned again, for the pairs whose evidence was not kept."""
        return pipeline.rank_class(self._inputs, self._pool, self._progress)

    def focus(
        self, shown: Sequence[str], links: Iterable[tuple[str, str]] = ()
    ) -> tuple[Results, list[str]]:
        """Return results with only the pairs among those works, and cautions about the figures.

        If `links` names some of those pairs, only they have evidence.
        """
        for id in shown:
            self._require_unchanged(id)
        ids = [self._real_ids[id] for id in shown]
        wanted = {frozenset((self._real_ids[a], self._real_ids[b])) for a, b in links}
        if pairs := _find_stored_pairs(self._named, ids, wanted):
            results = replace(self._named, pairs=Pairs.from_list(pairs))
            return _restore_code(results, {id: self._works[id] for id in sorted(ids)}), []
        results = pipeline.examine_class(
            self.ranked, self._pool, self._progress, partial(focus_ranking, ids, wanted)
        )
        cautions = list(self._describe_drift(results, ids))
        if self._key:
            results = anonymize(results, self._key)
        for pair in results.pairs.main:
            if lost := describe_lost_page(pair):  # or one of the two might silently be left out
                raise NoEvidenceError(f"{pair.a} ~ {pair.b} has {lost}")
        return results, cautions

    def make_exhibit(self, shown: Sequence[str], links: Iterable[tuple[str, str]] = ()) -> Exhibit:
        """Return what a case file shows of those works: the `links`, or else their best pairs."""
        results, cautions = self.focus(shown, links)
        signatures = (each for case in results.cases for each in case.signatures)
        return Exhibit(
            name=results.name,
            results=results,
            scanned=read_scan_time(self.stored.folder),
            cautions=tuple(cautions),
            signatures=tuple(dict.fromkeys(signatures)),
        )

    def render_case(
        self, shown: Sequence[str], links: Iterable[tuple[str, str]] = (), *, full: bool = False
    ) -> tuple[str, list[str]]:
        """Return the HTML of a case file on those works, and the cautions that it states.

        It shows the pairs in `links`, or else the best pairs among the works.
        """
        exhibit = self.make_exhibit(shown, links)
        return render_case_file([exhibit], full=full), list(exhibit.cautions)


def require_usable_output(output: Path, scanned: Results) -> None:
    """Raise if a case file is named as another format, or would lie among the scan's inputs."""
    if output.suffix.lower() in _OTHER_FORMATS:
        raise DetectorError(
            f"a case file is HTML: write it as {output.stem}.html, open that in a browser, and"
            " print it to get a PDF"
        )
    place, settings = output.resolve(), scanned.settings
    if not place.is_relative_to(scanned.folder.resolve()):
        for given in (*settings.paths, *settings.starter, *settings.past):
            if place.is_relative_to(Path(given).resolve()):
                raise DetectorError(
                    f"{output} is among the scan's inputs, where the next scan would take it for"
                    " someone's work; choose another place with -o"
                )


def make_case(
    folder: Path, given: Sequence[str], output: Path, progress: Progress, *, full: bool = False
) -> list[str]:
    """Write a case file on some works of the scan in `folder`, and return its cautions."""
    stored = read_results(folder)
    key = read_key_of(stored)
    ids = require_case_ids(stored, given)
    require_usable_output(output, reveal(stored, key))
    with start_pool(None, eager=0) as pool:
        page, cautions = ReopenedScan(stored, key, pool, progress).render_case(ids, full=full)
    write_file(page, output, SIGNATURE, "a case file")
    return cautions
