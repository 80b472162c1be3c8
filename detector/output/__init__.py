"""The files of a scan."""

from collections.abc import Iterator
from pathlib import Path

from detector.output.folder import File, check_folder, replace_files
from detector.output.stored import results_json
from detector.output.tables import pairs_csv, submissions_csv
from detector.results import Results

__all__ = ["check_folder", "write"]


def _files(results: Results, *, report: bool) -> Iterator[File]:
    yield "pairs.csv", pairs_csv(results)
    yield "submissions.csv", submissions_csv(results)
    yield "results.json", [results_json(results)]


def write(results: Results, folder: Path, *, report: bool = True) -> None:
    replace_files(folder, _files(results, report=report))
