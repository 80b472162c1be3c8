"""Write a scan: anonymize its record, add changes and marks, and replace the files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from detector.errors import DetectorError
from detector.model.results import Results
from detector.report import ci_formats, ci_reports
from detector.report.folder import OutputFile, check_scan_folder, lock_folder, replace_files
from detector.report.html import render_report
from detector.report.tables import cases_csv, decisions_csv, pairs_csv, submissions_csv
from detector.review.changes import add_changes
from detector.review.decisions import apply_marks
from detector.review.key_file import APPLIED_MARKS, locate_key, write_key
from detector.review.marks import merge_marks
from detector.review.marks_file import MarksFile, encode_marks, read_marks
from detector.review.pseudonyms import extend_key, open_key
from detector.review.results_file import encode_results, read_results
from detector.support.writing import check_replaceable, write_file

_Extra = tuple[Path, Callable[[Results], str], tuple[bytes, str]]  # where, its text, its kind
_OWN_NAMES = (
    "index.html",
    "cases.csv",
    "pairs.csv",
    "submissions.csv",
    "decisions.csv",
    "results.json",
)


def _render_files(
    results: Results, marks: MarksFile, folder: Path, *, report: bool
) -> Iterator[OutputFile]:
    """Yield the name and the text of every file that a scan writes into its folder."""
    yield "cases.csv", cases_csv(results)
    yield "pairs.csv", pairs_csv(results)
    yield "submissions.csv", submissions_csv(results)
    yield "results.json", [encode_results(results)]
    if marks.marks:
        yield "decisions.csv", decisions_csv(results.outcomes)
        yield APPLIED_MARKS, [encode_marks(marks)]
    if report:
        yield from render_report(results, marks, folder)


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
        open_key(folder, anonymize=anonymize)
        self._folder, self._key_path, self._anonymize = folder, locate_key(folder), anonymize
        self._marks = {path: read_marks(Path(path)) for path in marks}
        extras = (
            (junit, ci_reports.render_scan_junit, ci_formats.JUNIT),
            (summary, ci_reports.render_scan_markdown, ci_formats.SUMMARY),
        )
        self._extras: list[_Extra] = [(path, form, kind) for path, form, kind in extras if path]
        self._check_extras()
        others = [*map(Path, marks), *(path for path, *_ in self._extras)]
        self.paths = [folder, self._key_path, *others]  # no one's submission

    def _check_extras(self) -> None:
        """Raise if the JUnit or summary file would replace another output, or a user's file."""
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
        if key := open_key(self._folder, anonymize=self._anonymize):
            from detector.review.anonymizing import anonymize  # its patterns take 12 ms to compile
            from detector.review.blind_marks import anonymize_marks

            key = extend_key(key, results)
            files = anonymize_marks(files, results, key)
            results = anonymize(results, key)
        marks = merge_marks(results, files)
        results = apply_marks(results, marks)  # before the changes, which last until decided
        with suppress(DetectorError):  # a first scan, or one that mends a damaged folder
            results = add_changes(results, read_results(self._folder))
        if key:
            write_key(key, self._key_path)  # first, so that no report is ever without its key
        replace_files(self._folder, _render_files(results, marks, self._folder, report=report))
        return results

    def write(self, results: Results, *, report: bool) -> Results:
        """Write every output of a scan, and return the results as they were written."""
        with lock_folder(self._folder):
            results = self._write_folder(results, report=report)
        for path, form, kind in self._extras:
            write_file(form(results), path, *kind)
        return results
