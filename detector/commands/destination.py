"""The files of a scan."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from detector.errors import DetectorError
from detector.model.results import Results
from detector.report import ci, ci_reports
from detector.report.folder import OutputFile, check_scan_folder, locked, replace_files
from detector.report.html import report_files
from detector.report.tables import decisions_csv, pairs_csv, submissions_csv
from detector.review.changes import add_changes
from detector.review.decisions import apply_marks
from detector.review.key_file import key_path, write_key
from detector.review.marks import merged
from detector.review.marks_file import MarksFile, read_marks
from detector.review.pseudonyms import extended, key_for
from detector.review.results_file import encode_results, read_results
from detector.support.writing import check_replaceable, write_file

_Extra = tuple[Path, Callable[[Results], str], tuple[bytes, str]]  # where, its text, its kind
_OWN_NAMES = ("index.html", "pairs.csv", "submissions.csv", "decisions.csv", "results.json")


def _render_files(
    results: Results, marks: MarksFile, folder: Path, *, report: bool
) -> Iterator[OutputFile]:
    """Yield the name and the text of every file that a scan writes into its folder."""
    yield "pairs.csv", pairs_csv(results)
    yield "submissions.csv", submissions_csv(results)
    yield "results.json", [encode_results(results)]
    if marks.marks:
        yield "decisions.csv", decisions_csv(results.outcomes)
    if report:
        yield from report_files(results, marks, folder)


class Destination:
    """Where a scan goes. It is made first, so that a bad folder, key or marks file fails early."""

    def __init__(
        self,
        folder: Path,
        marks: Sequence[str],
        junit: Path | None = None,
        summary: Path | None = None,
        *,
        anonymize: bool,
    ) -> None:
        check_scan_folder(folder)
        key_for(folder, anonymize=anonymize)
        self._folder, self._key_path, self._anonymize = folder, key_path(folder), anonymize
        self._marks = {path: read_marks(Path(path)) for path in marks}
        extras = (
            (junit, ci_reports.as_junit, ci.JUNIT),
            (summary, ci_reports.as_summary, ci.SUMMARY),
        )
        self._extras: list[_Extra] = [(path, form, kind) for path, form, kind in extras if path]
        self._check_extras()
        others = [*map(Path, marks), *(path for path, *_ in self._extras)]
        self.paths = [folder, self._key_path, *others]  # no one's submission

    def _check_extras(self) -> None:
        own = [self._folder, self._key_path, *(self._folder / name for name in _OWN_NAMES)]
        taken = {path.resolve() for path in own}
        for path, _, kind in self._extras:
            if path.resolve() in taken:
                raise DetectorError(f"{path} is another output of this scan; name another file")
            check_replaceable(path, *kind)
            taken.add(path.resolve())

    def _write_folder(self, results: Results, *, report: bool) -> Results:
        """Anonymize if asked, add changes and marks, write the folder, and return the results."""
        files: Mapping[str, MarksFile] = self._marks
        # Read again: another run may have written it since.
        if key := key_for(self._folder, anonymize=self._anonymize):
            from detector.review.anonymizing import anonymize  # its patterns take 12 ms to compile
            from detector.review.blind_marks import anonymize_marks

            key = extended(key, results)
            files = anonymize_marks(files, results, key)
            results = anonymize(results, key)
        with suppress(DetectorError):  # a first scan, or one that mends a damaged folder
            results = add_changes(results, read_results(self._folder))
        marks = merged(results, files)
        results = apply_marks(results, marks)
        if key:
            write_key(key, self._key_path)  # first, so that no report is ever without its key
        replace_files(self._folder, _render_files(results, marks, self._folder, report=report))
        return results

    def write(self, results: Results, *, report: bool) -> Results:
        """Returns the results as they were written."""
        with locked(self._folder):
            results = self._write_folder(results, report=report)
        for path, form, kind in self._extras:
            write_file(form(results), path, *kind)
        return results
