"""The sample term, and marks on its reports."""

import shutil
from dataclasses import replace

from classes import SAMPLES

from detector.review.marks import make_empty_marks
from detector.review.marks_file import Mark, encode_marks
from detector.review.results_file import read_results
from detector.review.student_matching import hash_versions


def copy_of_term(folder):
    """Without what someone who tried the sample has left in it."""
    ours = shutil.ignore_patterns("detector-*")
    return shutil.copytree(SAMPLES / "term", folder / "term", ignore=ours)


def marks_file(report, ids, decision, by):
    """The text of a file with one mark, as a reviewer would save it."""
    results = read_results(report)
    versions = tuple(hash_versions(results.entries[id])[0] for id in ids)
    mark = Mark(tuple(ids), versions, decision, "", by, by, "2026-10-05T09:00:00.000Z")
    return encode_marks(replace(make_empty_marks(results), marks=(mark,)))
