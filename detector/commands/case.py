"""Make a case from a stored scan, after checking that its works have not changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

from detector import pipeline
from detector.commands import start_pool
from detector.commands.recalling import recalled, stored_pairs
from detector.errors import DetectorError
from detector.inputs import read_inputs
from detector.model.progress import Progress
from detector.model.results import COMPARED, Results
from detector.model.submissions import Submission
from detector.report.html.case import SIGNATURE, case_html
from detector.review.anonymizing import Anonymizer
from detector.review.stored_scans import Scan, read_scan
from detector.score.focus import focused
from detector.support.pool import Pool
from detector.support.wording import count
from detector.support.writing import write_file

_OTHER_FORMATS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".txt", ".md", ".csv", ".json", ".zip")


def real_ids(scanned: Scan, given: Sequence[str]) -> tuple[str, ...]:
    shown = {work.id: id for id, work in scanned.works.items()}
    for id in given:
        if id not in shown:
            hint = "".join(f"; is it {near!r}?" for near in get_close_matches(id, shown, 1))
            raise DetectorError(f"the report has no submission {id!r}{hint}")
        if (status := scanned.works[shown[id]].status) != COMPARED:
            raise DetectorError(f"{id} was not compared ({status})")
    ids = tuple(dict.fromkeys(shown[id] for id in given))
    if len(ids) < 2:
        raise DetectorError("a case takes two or more different submissions")
    return ids


class ReopenedScan:
    """A scan with its inputs. It keeps the report's pseudonyms if `scanned` has them."""

    def __init__(
        self, scanned: Scan, pool: Pool, progress: Progress, skip: Sequence[Path] = ()
    ) -> None:
        self.scanned, self._pool, self._progress = scanned, pool, progress
        inputs = read_inputs(scanned.settings, [scanned.folder, *skip])
        # Those who came later were no part of the scan.
        works = tuple(work for work in inputs.assignment.submissions if work.id in scanned.works)
        self._inputs = replace(inputs, assignment=replace(inputs.assignment, submissions=works))
        past = (work for term in inputs.terms for work in term.works())
        self._works = {work.id: work for work in (*works, *past)}

    def _has_changed(self, work: Submission) -> bool:
        stored = self.scanned.works[work.id]
        now = [sha256(file.data).hexdigest() for file in work.files]
        # A file that could not be read has moved to those that were left out.
        is_accounted_for = len(now) <= len(stored.files) + len(stored.left_out)
        return not (is_accounted_for and set(stored.hashes) <= set(now))

    def _require_unchanged(self, id: str) -> None:
        work, shown = self._works.get(id), self.scanned.works[id].id
        if not work:
            raise DetectorError(f"{shown} is gone or changed; scan again")
        if self._has_changed(work):
            raise DetectorError(f"the files of {shown} have changed since the scan; scan again")

    def _cautions(self, results: Results, ids: Sequence[str]) -> Iterator[str]:
        """Why the figures of a new scan may not be the report's."""
        causes = []
        if self._others_changed:
            causes.append(f"The class ({count(self._others_changed, 'other submission')})")
        if any(results.entries[id].tokens != self.scanned.works[id].tokens for id in ids):
            causes.append("The starter code, a work's other files, or detector itself")
        for cause in causes:
            yield f"{cause} has changed since the scan, so figures may differ from the report's."

    @cached_property
    def _others_changed(self) -> int:
        compared = (id for id, work in self.scanned.works.items() if work.status == COMPARED)
        return sum(id not in self._works or self._has_changed(self._works[id]) for id in compared)

    @cached_property
    def ranked(self) -> pipeline.Ranked:
        """The class scanned again, for the pairs whose evidence was not kept."""
        return pipeline.ranked(self._inputs, self._pool, self._progress)

    def focus(self, ids: Sequence[str]) -> tuple[Results, list[str]]:
        """Results with only the pairs among those real ids, and cautions about them."""
        for id in ids:
            self._require_unchanged(id)
        if pairs := stored_pairs(self.scanned, ids):
            return recalled(self.scanned, pairs, self._works), []
        results = pipeline.examined(self.ranked, self._pool, self._progress, partial(focused, ids))
        cautions = list(self._cautions(results, ids))
        if self.scanned.pseudonyms:
            results = Anonymizer(results, self.scanned.pseudonyms).results()
        return results, cautions

    def case_html(self, ids: Sequence[str], *, full: bool = False) -> tuple[str, list[str]]:
        """The file on those real ids, and the cautions that it states."""
        results, cautions = self.focus(ids)
        return case_html(results, scanned=self.scanned.time, cautions=cautions, full=full), cautions


def _require_fit(output: Path, scanned: Scan) -> None:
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
    scanned = read_scan(folder)
    ids = real_ids(scanned, given)
    _require_fit(output, scanned)
    with start_pool(None, eager=0) as pool:
        page, cautions = ReopenedScan(scanned, pool, progress).case_html(ids, full=full)
    write_file(page, output, SIGNATURE, "a case file")
    return cautions
