"""The HTML report: one document, which loads a pair's page and its two works when asked.

It is one document because Firefox gives each local file a storage of its own, so marks made on
separate pages would never meet. Pages are scripts because a local file may load nothing else.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import to_builtins

from detector.model.results import Results
from detector.report import tables
from detector.report.html.overview import make_overview
from detector.report.html.pages import (
    PAGE_SCRIPTS,
    PAGE_STYLES,
    get_page_constants,
    render_page_files,
)
from detector.report.html.rendering import render_document
from detector.report.html.script_data import make_class_data
from detector.review import decisions, mark_placement
from detector.review.key_file import COURSE_MARKER
from detector.review.marks import KEPT_ONE_IN
from detector.review.marks_file import MarksFile

_SCRIPTS = (
    "dom roster marks placing decisions marking states review saving command"
    " charts search people table case-page lists overview routing"
)
# What the script needs in order to treat marks that are made offline as a scan would.
_RULES = {
    "keptOneIn": KEPT_ONE_IN,
    "gravestFirst": decisions.GRAVEST_FIRST,
    "keptShare": mark_placement.KEPT_SHARE,
    "sameTextShare": mark_placement.SAME_TEXT_SHARE,
    "mostWithApart": mark_placement.MOST_WITH_APART,
    "mostNamed": decisions.MOST_NAMED,
    "decisionsHeader": tables.DECISIONS_HEADER,
    "formulaStarts": tables.FORMULA_STARTS,
}


def render_report(
    results: Results, marks: MarksFile, folder: Path
) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield the name and text of each file of the report: index.html, and its pages and works.

    The text comes in pieces. `folder` is where the report will stand; nothing is written here.
    """
    # A path may name people.
    where = "REPORT_FOLDER" if results.pseudonyms else folder.absolute().as_posix()
    data = {"marks": to_builtins(marks), "folder": where, **_RULES, **get_page_constants()}
    data["isInCourse"] = (folder.absolute().parent / COURSE_MARKER).exists()
    index = render_document(
        "report.html",
        styles=("base", "overview", "lists", "case-page", "timeline", "marks", *PAGE_STYLES),
        scripts=(*_SCRIPTS.split(), *PAGE_SCRIPTS, "app", "term"),
        data=make_class_data(results) | data,
        view=make_overview(results),
    )
    yield "index.html", [index]
    yield from render_page_files(results)
