"""The outcome of a review, under real names: the list of decisions, and a file for each case."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from detector.commands import start_pool
from detector.commands.case import ReopenedScan
from detector.errors import DetectorError
from detector.model.decisions import StudentOutcome
from detector.model.progress import Progress
from detector.model.results import Results
from detector.report.folder import OutputFile, check_scan_folder, replace_files
from detector.report.sentences import list_briefly
from detector.report.tables import DECISIONS_HEADER, format_decision_row, render_csv
from detector.review.blind_marks import reveal_marks
from detector.review.decisions import ConfirmedCase, Decisions
from detector.review.key_file import APPLIED_MARKS, COURSE_MARKER, Key
from detector.review.marks import is_for_scan, make_empty_marks, merge_marks, require_for_scan
from detector.review.marks_file import MarksFile, read_marks
from detector.review.pseudonyms import read_key_of, reveal
from detector.review.results_file import read_results
from detector.support.schemas import encode_json, read_document

_LIST = "decisions.csv"
_RECORD = ".detector-decisions.json"
_RECORD_VERSION = 1
_LONGEST_IN_NAME = 40


@dataclass(frozen=True)
class HandOver:
    """What `detector decisions` wrote: the rows of decisions.csv, and the case files."""

    outcomes: tuple[StudentOutcome, ...]
    cases: list[str]  # the files' names
    cautions: list[str]


class _Record(Struct):
    """What an output folder holds, for the next run into it."""

    assignment: MarksFile  # without marks; its hashes tell the assignment
    case_files: dict[str, list[str]]  # each file's name, and the ids of its students
    format_version: int = _RECORD_VERSION


def _read_earlier_case_files(output: Path, scanned: Results) -> dict[str, list[str]]:
    """Return the ids in each case file of an earlier run; raise if that was on other work."""
    if (output / _RECORD).exists():
        fault = "is damaged; choose another folder with -o"
        record = read_document(output / _RECORD, _Record, "", _RECORD_VERSION, fault)
        if not is_for_scan(record.assignment, scanned):
            raise DetectorError(
                f"{output} holds the decisions on other work (an assignment called"
                f" {record.assignment.assignment!r}); choose another folder with -o"
            )
        present = {path.name for path in output.iterdir()}
        return {name: ids for name, ids in record.case_files.items() if name in present}
    if (output / _LIST).exists():
        raise DetectorError(
            f"{output} holds decisions that may be another assignment's; move it, or use -o"
        )
    return {}


def _require_usable_output(output: Path, scanned: Results) -> None:
    """Raise if the output folder holds a scan, or lies inside the anonymized report."""
    check_scan_folder(output)
    if (output / "results.json").exists():
        raise DetectorError(f"{output} holds the report of a scan; choose another folder with -o")
    folder = scanned.folder.resolve()
    mailed = folder.parent if (folder.parent / COURSE_MARKER).exists() else folder
    if scanned.pseudonyms and output.resolve().is_relative_to(mailed):
        raise DetectorError(f"{output} is inside the anonymized report; choose another with -o")


def _read_named_marks(path: Path, stored: Results, key: Key | None) -> MarksFile:
    """Return the marks in a file under real ids, even if they were made in a blind report."""
    file = read_marks(path)
    if file.pseudonyms:
        require_for_scan(file, stored, str(path))
    return reveal_marks(file, key) if key and file.pseudonyms else file


def _name_case_file(number: int, ids: Sequence[str]) -> str:
    """Return a safe file name for a case, from its number and its first two ids."""
    names = (re.sub(r"[^\w-]+", "_", id)[:_LONGEST_IN_NAME] for id in ids[:2])
    return f"case-{number}-{'-'.join(names)}{'-and-others' * (len(ids) > 2)}.html"


def _gather_marks(folder: Path, given: Sequence[Path]) -> list[Path]:
    """Return the marks files that a scan was made with, and the given ones; raise if none."""
    applied = [folder / APPLIED_MARKS] if (folder / APPLIED_MARKS).exists() else []
    if not (applied or given):
        raise DetectorError(f"{folder} holds no marks; name the files that its reviewers saved")
    return [*applied, *given]


def _render_case_files(
    named: Results, cases: Sequence[ConfirmedCase], skip: Sequence[Path], progress: Progress
) -> Iterator[tuple[str, list[str]] | DetectorError]:
    """Yield each case's HTML and cautions, or else the error that kept it from being made."""
    with start_pool(None, eager=0) as pool:
        try:
            reopened = ReopenedScan(named, None, pool, progress, skip)
        except DetectorError as error:  # such as a download that was moved
            yield from [error] * len(cases)
            return
        for case in cases:
            try:
                yield reopened.render_case(case.ids, case.links)
            except DetectorError as error:
                yield error


def _render_list(
    outcomes: Sequence[StudentOutcome], case_files: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    """Return the text of decisions.csv, with the names of each student's case files."""
    rows = (
        [*format_decision_row(row), ";".join(n for n, ids in case_files.items() if row.id in ids)]
        for row in outcomes
    )
    return render_csv(f"{DECISIONS_HEADER},case_files", rows)


def write_decisions(
    folder: Path, marks: Sequence[Path], output: Path, progress: Progress
) -> HandOver:
    """Write decisions.csv and a file for each confirmed case, and return what was written.

    The list needs only the scan. If a case's work is gone or changed, its earlier file is kept.
    """
    stored = read_results(folder)
    key = read_key_of(stored)
    _require_usable_output(output, stored)
    named = reveal(stored, key)
    earlier = _read_earlier_case_files(output, named)
    paths = _gather_marks(folder, marks)
    marks_files = {str(path): _read_named_marks(path, stored, key) for path in paths}
    decisions = Decisions(named, merge_marks(named, marks_files))
    cases, outdated = decisions.find_confirmed_cases()
    cautions = []
    if stored.outcomes and folder / APPLIED_MARKS not in paths:
        cautions.append(
            "The report was scanned with marks that its folder does not keep. They count only if"
            " they are in the files that you named."
        )
    if outdated:
        cautions.append(
            f"Confirmed on work that this scan no longer has, so in no case file:"
            f" {list_briefly(outdated)}."
        )

    pages, case_files = dict[str, str](), dict[str, list[str]]()
    made = _render_case_files(named, cases, [output, *marks], progress) if cases else ()
    for number, (case, result) in enumerate(zip(cases, made, strict=True), 1):
        ids = case.ids
        name, who = _name_case_file(number, ids), list_briefly(ids)
        if not isinstance(result, DetectorError):
            pages[name] = result[0]
            cautions += result[1]
        elif kept := next((old for old, own in earlier.items() if own == list(ids)), None):
            pages[name] = (output / kept).read_text("utf-8", "replace")
            cautions.append(f"The case file on {who} is that of an earlier run: {result}.")
        else:
            cautions.append(f"There is no case file on {who}: {result}.")
            continue
        case_files[name] = list(ids)

    outcomes = decisions.outcomes()
    files: list[OutputFile] = [(name, [page]) for name, page in pages.items()]
    files.append((_LIST, _render_list(outcomes, case_files)))
    files.append((_RECORD, [encode_json(_Record(make_empty_marks(named), case_files))]))
    replace_files(output, files)
    return HandOver(outcomes, list(case_files), list(dict.fromkeys(cautions)))
