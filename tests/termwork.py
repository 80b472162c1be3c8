"""The sample term, and marks on its reports."""

import shutil
from dataclasses import replace

from classes import SAMPLES

from detector.review.marks import no_marks
from detector.review.marks_file import Mark, marks_json
from detector.review.results_file import read_results
from detector.review.roll import roll_of


def copy_of_term(folder):
    """Without what someone who tried the sample has left in it."""
    ours = shutil.ignore_patterns("detector-*")
    return shutil.copytree(SAMPLES / "term", folder / "term", ignore=ours)


def marks_file(report, ids, decision, by):
    """The text of a file with one mark, as a reviewer would save it."""
    roll = roll_of(read_results(report))
    versions = tuple(roll.students[id].versions[0] for id in ids)
    mark = Mark(tuple(ids), versions, decision, "", by, by, "2026-10-05T09:00:00.000Z")
    return marks_json(replace(no_marks(roll), marks=(mark,)))
