"""The term's reports as one zip, with the latest marks in them. Making it changes nothing."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import abort
from msgspec import structs

from detector.courses.entries import name_report_folder
from detector.courses.marks import read_usable_marks
from detector.intake.clutter import REPORT_MARKER
from detector.model.results import Results
from detector.report.html import render_report
from detector.report.tables import cases_csv, decisions_csv, pairs_csv
from detector.review.decisions import apply_marks
from detector.review.marks import merge_marks
from detector.review.results_file import encode_results
from detector.web.site import Site


def encode_text(pieces: Iterable[str]) -> bytes:
    """Return pieces of text as UTF-8, even if a file's name in them is not valid Unicode."""
    return "".join(pieces).encode("utf-8", "backslashreplace")


def require_plain_file(site: Site, path: Path) -> Path:
    """Return the path of a file in the term; answer 404 if it is missing or leads elsewhere.

    A link, or a list of files that came by mail, could lead anywhere.
    """
    meant = site.folder.resolve() / path.relative_to(site.folder)
    if not path.is_file() or path.resolve() != meant:
        abort(404)
    return path


def list_report_files(site: Site, name: str) -> set[str]:
    """Return the paths that an assignment's scan wrote, and none that someone put beside them."""
    marker = require_plain_file(site, site.output / name_report_folder(name) / REPORT_MARKER)
    return {line for line in marker.read_text("utf-8").splitlines() if not line.startswith(".")}


def _clear_decisions(results: Results) -> Results:
    """Return the results as they were before any marks were applied."""
    decided = ((rank, pair) for rank, pair in enumerate(results.pairs) if pair.decision)
    cleared = {rank: structs.replace(pair, decision="") for rank, pair in decided}
    cases = tuple(structs.replace(case, decision="") for case in results.cases)
    return replace(results, pairs=results.pairs.with_replaced(cleared), cases=cases, outcomes=())


def _render_marked_files(site: Site, name: str) -> dict[str, Iterable[str]]:
    """Return the files of a report that depend on marks, by path, with the marks as they are now.

    There are none if it has no marks, or has some that only a scan can anonymize.
    """
    stored, paths = site.read_results(name), site.find_marks_files().get(name, [])
    files = read_usable_marks(stored, paths)
    if not paths or len(files) < len(paths):
        return {}
    marks = merge_marks(stored, files)
    results = apply_marks(_clear_decisions(stored), marks)
    first_page, first_page_text = next(render_report(results, marks, stored.folder))
    return {
        first_page: first_page_text,
        "cases.csv": cases_csv(results),
        "pairs.csv": pairs_csv(results),
        "decisions.csv": decisions_csv(results.outcomes),
        "results.json": [encode_results(results)],
    }


def write_report_zip(site: Site, title: str, file: IO[bytes]) -> None:
    """Write a zip of the course's pages and every assignment's report, in a folder `title`."""
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path, text in site.render_course_files().items():
            packed.writestr(f"{title}/{path}", encode_text([text]))
        for each in site.summarize_course().assignments:
            marked = _render_marked_files(site, each.name)
            for path, pieces in marked.items():
                packed.writestr(f"{title}/{each.folder.name}/{path}", encode_text(pieces))
            for path in sorted(list_report_files(site, each.name) - marked.keys()):
                source = require_plain_file(site, each.folder / path)
                packed.write(source, f"{title}/{each.folder.name}/{path}")
