"""The files of a scan."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from detector.output.folder import File, check_folder, replace_files
from detector.output.stored import file_hashes, results_json
from detector.output.tables import pairs_csv, submissions_csv
from detector.results import Results
from detector.review.marks import MarksFile, review_of, versions_of

__all__ = ["check_folder", "write"]


def write(
    results: Results,
    folder: Path,
    *,
    report: bool = True,
    marks: Mapping[Path, MarksFile] | None = None,
    pseudonyms: str = "",
) -> None:
    """`pseudonyms` is the id of the key, if the results are anonymized."""
    hashes = file_hashes(results)

    def files() -> Iterator[File]:
        yield "pairs.csv", pairs_csv(results)
        yield "submissions.csv", submissions_csv(results)
        yield "results.json", [results_json(results, hashes, pseudonyms)]
        if report:
            from detector.report import report_files

            review = review_of(results, versions_of(results, hashes), pseudonyms, marks or {})
            yield from report_files(results, review)

    replace_files(folder, files())
