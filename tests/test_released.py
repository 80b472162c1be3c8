"""Files that 0.1.0 (commit 4acd477) wrote. They are never made again, and always open whole."""

import json
import shutil
from pathlib import Path

import pytest
from classes import SAMPLES, pair_of, program, write

import detector
from detector import archive
from detector.review.key_file import read_key
from detector.review.marks_file import read_marks
from detector.review.results_file import read_results
from detector.support.schemas import encoded

RELEASED = Path(__file__).with_name("released")
ELECTION = SAMPLES / "python" / "submissions"


def holds(new, old):
    """Whether nothing of `old` is lost or changed in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture
def released(tmp_path):
    """A copy, whose scans read the sample from where it is now."""
    folder = shutil.copytree(RELEASED, tmp_path / "released")
    for path in folder.rglob("*.json"):
        text = path.read_text("utf-8").replace('"/courses/election"', json.dumps(str(ELECTION)))
        path.write_text(text, "utf-8")
    return folder


def test_an_archive_opens_whole(released):
    file, sample = released / "archive-1.sqlite", SAMPLES / "java" / "submissions"
    [term] = archive.contents(file)
    assert term.students == tuple(sorted(path.name for path in sample.iterdir()))
    assert term.starter_files == len(list((SAMPLES / "java" / "starter").rglob("*.java")))
    results = detector.scan(sample, past=file, jobs=1)
    for id in term.students:
        assert pair_of(results, id, f"2026-autumn/{id}").score == 1
        stored = results.entries[f"2026-autumn/{id}"].submission.files
        assert [f.path for f in stored] == [f.path for f in results.entries[id].submission.files]


@pytest.mark.parametrize("scan", ["named", "blind"])
def test_results_open_whole(scan):
    written = json.loads((RELEASED / scan / "results.json").read_bytes())
    assert holds(json.loads(encoded(read_results(RELEASED / scan))), written)


def test_results_still_make_a_case(released):
    detector.case(released / "named", ["dmitri.py", "hana.py"], released / "case.html")
    assert "dmitri.py" in (released / "case.html").read_text("utf-8")


def test_results_still_join_a_course(released):
    names = [path.name for path in ELECTION.iterdir()]
    folder = write(released / "next", {name: program(name) for name in names})
    detector.scan(folder, output=released / "later", jobs=1)
    assert detector.course([released / "named", released / "later"]).students == len(names)


def test_a_key_opens_whole_and_keeps_its_pseudonyms(released):
    path = released / "blind-key.json"
    written = json.loads(path.read_bytes())
    assert holds(json.loads(encoded(read_key(path))), written)
    shutil.rmtree(released / "blind")
    results = detector.scan(ELECTION, output=released / "blind", anonymize=True, jobs=1)
    assert set(results.entries) == {row["pseudonym"] for row in written["students"].values()}


def test_marks_open_whole_and_reach_a_new_report(released):
    path = released / "marks-1.json"
    written = json.loads(path.read_bytes())["marks"]
    assert holds(json.loads(encoded(read_marks(path)))["marks"], written)
    detector.scan(ELECTION, output=released / "again", marks=path, jobs=1)
    page = (released / "again" / "index.html").read_text("utf-8")
    assert len(written) == 3
    assert all(mark["note"] in page and mark["time"] in page for mark in written)
