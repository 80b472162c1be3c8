"""The outcome of a review, under real names: the list of decisions, and a file for each case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec.structs import replace as changed

from detector.commands import start_pool
from detector.commands.case import ReopenedScan
from detector.errors import DetectorError
from detector.model.decisions import StudentOutcome
from detector.model.progress import Progress
from detector.report.digest import some
from detector.report.folder import OutputFile, check_scan_folder, replace_files
from detector.report.tables import decisions_csv
from detector.review.blind_marks import unblinded
from detector.review.decisions import Decisions
from detector.review.key_file import COURSE_MARKER, key_path, read_key
from detector.review.marks import merged, require_own
from detector.review.marks_file import MarksFile, read_marks
from detector.review.roll import Roll, roll_of
from detector.review.stored_scans import Scan, read_scan

_LONGEST_IN_NAME = 40


@dataclass(frozen=True)
class HandOver:
    outcomes: tuple[StudentOutcome, ...]
    cases: list[str]  # the files' names
    cautions: list[str]


def _check_output(output: Path, scanned: Scan) -> None:
    check_scan_folder(output)
    if (output / "results.json").exists():
        raise DetectorError(f"{output} holds the report of a scan; choose another folder with -o")
    folder = scanned.folder.resolve()
    mailed = folder.parent if (folder.parent / COURSE_MARKER).exists() else folder
    if scanned.pseudonyms and output.resolve().is_relative_to(mailed):
        raise DetectorError(f"{output} is inside the anonymized report; choose another with -o")


def _named_roll(scanned: Scan) -> Roll:
    works = [changed(work, id=id) for id, work in sorted(scanned.works.items())]
    return roll_of(
        changed(scanned.stored, pseudonyms="", submissions=works, pairs=list(scanned.pairs))
    )


def _named_marks(path: Path, scanned: Scan) -> MarksFile:
    file = read_marks(path)
    if not file.pseudonyms:
        return file
    require_own(file, roll_of(scanned.stored), str(path))
    return unblinded(file, read_key(key_path(scanned.folder)))


def _case_name(number: int, ids: Sequence[str]) -> str:
    names = (re.sub(r"[^\w-]+", "_", id)[:_LONGEST_IN_NAME] for id in ids[:2])
    return f"case-{number}-{'-'.join(names)}{'-group' * (len(ids) > 2)}.html"


def hand_over(folder: Path, marks: Sequence[Path], output: Path, progress: Progress) -> HandOver:
    scanned = read_scan(folder)
    _check_output(output, scanned)
    roll = _named_roll(scanned)
    decisions = Decisions(roll, merged(roll, {str(p): _named_marks(p, scanned) for p in marks}))
    cases, outdated = decisions.confirmed_cases()
    done = HandOver(decisions.outcomes(), [], [])
    if outdated:
        done.cautions.append(
            f"Confirmed on work that this scan no longer has, so in no case file: {some(outdated)}."
        )

    files: list[OutputFile] = [("decisions.csv", decisions_csv(done.outcomes))]
    if cases:
        with start_pool(None, eager=0) as pool:
            reopened = ReopenedScan(
                replace(scanned, pseudonyms={}), pool, progress, [output, *marks]
            )
            for number, ids in enumerate(cases, 1):
                page, cautions = reopened.case_html(ids)
                done.cautions.extend(each for each in cautions if each not in done.cautions)
                done.cases.append(_case_name(number, ids))
                files.append((done.cases[-1], [page]))
    replace_files(output, files)
    return done
