"""The outcome of a review, under real names: the list of decisions, and a file for each case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from detector.commands import start_pool
from detector.commands.case import NoEvidenceError, ReopenedScan
from detector.errors import DetectorError
from detector.model.decisions import StudentOutcome
from detector.model.progress import Progress
from detector.model.results import Results
from detector.report.folder import OutputFile, check_scan_folder, replace_files
from detector.report.sentences import list_briefly
from detector.report.tables import decisions_csv
from detector.review.blind_marks import reveal_marks
from detector.review.decisions import Decisions
from detector.review.key_file import COURSE_MARKER, Key
from detector.review.marks import merge_marks, require_for_scan
from detector.review.marks_file import MarksFile, read_marks
from detector.review.pseudonyms import read_key_of, reveal
from detector.review.results_file import read_results

_LONGEST_IN_NAME = 40


@dataclass(frozen=True)
class HandOver:
    """What `detector decisions` wrote: the rows of decisions.csv, and the case files."""

    outcomes: tuple[StudentOutcome, ...]
    cases: list[str]  # the files' names
    cautions: list[str]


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
    return f"case-{number}-{'-'.join(names)}{'-group' * (len(ids) > 2)}.html"


def write_decisions(
    folder: Path, marks: Sequence[Path], output: Path, progress: Progress
) -> HandOver:
    """Write decisions.csv and a file for each confirmed case, and return what was written."""
    stored = read_results(folder)
    key = read_key_of(stored)
    _require_usable_output(output, stored)
    named = reveal(stored, key)
    marks_files = {str(path): _read_named_marks(path, stored, key) for path in marks}
    decisions = Decisions(named, merge_marks(named, marks_files))
    cases, outdated = decisions.find_confirmed_cases()
    done = HandOver(decisions.outcomes(), [], [])
    if outdated:
        done.cautions.append(
            f"Confirmed on work that this scan no longer has, so in no case file:"
            f" {list_briefly(outdated)}."
        )

    files: list[OutputFile] = [("decisions.csv", decisions_csv(done.outcomes))]
    if cases:
        with start_pool(None, eager=0) as pool:
            reopened = ReopenedScan(named, None, pool, progress, [output, *marks])
            for number, ids in enumerate(cases, 1):
                try:
                    page, cautions = reopened.render_case(ids)
                except NoEvidenceError as error:
                    done.cautions.append(
                        f"There is no case file on {list_briefly(ids)}, since {error}."
                    )
                    continue
                done.cautions.extend(each for each in cautions if each not in done.cautions)
                done.cases.append(_name_case_file(number, ids))
                files.append((done.cases[-1], [page]))
    replace_files(output, files)
    return done
