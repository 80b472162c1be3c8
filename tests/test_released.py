"""Files that released versions wrote. They are never made again, and always open whole.

Those of 0.1.0 (commit 4acd477) are in released/, and those of 0.2.0 (73d5b55) in released/0.2.0/.
"""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from classes import SAMPLES, pair_of, program, rows, write
from termwork import copy_of_term

import detector
from detector import archive
from detector.courses.term import Overrides, read_term
from detector.review.key_file import read_key
from detector.review.marks_file import read_marks
from detector.review.results_file import encode_results, read_results
from detector.support.schemas import encode_json

RELEASED = Path(__file__).with_name("released")


class Release(NamedTuple):
    folder: str
    sample: Path  # that its scans read
    stored_path: str  # what stands for the sample's path in its files
    pair: tuple[str, str]  # flagged, and confirmed in its marks
    marks: str


RELEASES = {
    "0.1.0": Release(
        ".",
        SAMPLES / "python" / "submissions",
        "/courses/election",
        ("dmitri.py", "hana.py"),
        "marks-1.json",
    ),
    "0.2.0": Release(
        "0.2.0",
        SAMPLES / "sheet" / "submissions",
        "/courses/sheet",
        ("bruno", "elena"),
        "marks-2.json",
    ),
}


def holds(new, old):
    """Whether nothing of `old` is lost or changed in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def drop_keys_of_dropped_rules(results):
    """Return an old results.json without what described rules that are gone."""
    kept = {key: value for key, value in results.items() if key not in ("groups", "given")}
    for holder in (kept, *kept.get("parts", ())):
        holder["standard"] = {key: holder["standard"][key] for key in ("score", "rare_tokens")}
    return kept


@pytest.fixture(params=RELEASES)
def release(request):
    return RELEASES[request.param]


@pytest.fixture
def released(release, tmp_path):
    """A copy of one release's files, whose scans read the sample from where it is now."""
    folder = shutil.copytree(RELEASED / release.folder, tmp_path / "released")
    for path in folder.rglob("*.json"):
        text = path.read_text("utf-8")
        text = text.replace(json.dumps(release.stored_path), json.dumps(str(release.sample)))
        path.write_text(text, "utf-8")
    return folder


def test_an_old_archive_opens_whole(released):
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
def test_old_results_open_whole(released, scan):
    written = json.loads((released / scan / "results.json").read_bytes())
    read = json.loads(encode_results(read_results(released / scan)))
    assert [case["members"] for case in read["cases"]] == [
        group["members"] for group in written["groups"]
    ]
    assert holds(read, drop_keys_of_dropped_rules(written))


def test_old_results_still_make_a_case(release, released):
    detector.case(released / "named", release.pair, released / "case.html")
    assert release.pair[0] in (released / "case.html").read_text("utf-8")


def test_old_blind_results_and_their_key_still_give_decisions_by_name(release, released):
    done = detector.decisions(released / "blind", released / release.marks, released / "out")
    assert {row.id for row in done.outcomes if row.decision == "confirmed"} >= set(release.pair)
    assert done.cases


def test_old_results_still_join_a_course(release, released):
    names = [path.stem for path in release.sample.iterdir()]
    folder = write(released / "next", {f"{name}.py": program(name) for name in names})
    detector.scan(folder, output=released / "later", jobs=1)
    assert detector.course([released / "named", released / "later"]).students == len(names)


def test_an_old_key_opens_whole_and_keeps_its_pseudonyms(release, released):
    path = released / "blind-key.json"
    written = json.loads(path.read_bytes())
    assert holds(json.loads(encode_json(read_key(path))), written)
    shutil.rmtree(released / "blind")
    results = detector.scan(release.sample, output=released / "blind", anonymize=True, jobs=1)
    assert set(results.entries) == {row["pseudonym"] for row in written["students"].values()}


def test_old_marks_open_whole_and_reach_a_new_report(release, released):
    path = released / release.marks
    written = json.loads(path.read_bytes())["marks"]
    assert holds(json.loads(encode_json(read_marks(path)))["marks"], written)
    detector.scan(release.sample, output=released / "again", marks=path, jobs=1)
    page = (released / "again" / "index.html").read_text("utf-8")
    assert written and all(mark["note"] in page and mark["time"] in page for mark in written)
    decisions = {(r["a"], r["b"]): r["decision"] for r in rows(released / "again" / "pairs.csv")}
    assert decisions[release.pair] == "confirmed"


def test_a_settings_file_of_0_2_0_opens_whole(tmp_path):
    term = copy_of_term(tmp_path)
    shutil.copy(RELEASED / "0.2.0" / "detector.toml", term)
    words, ledger, maze = read_term(term, Overrides()).assignments.values()
    assert (words.language, words.include, words.exclude) == ("python", ("*.py",), ("test_*.py",))
    assert words.further == (str(term / "late" / "hw1-words"),)
    assert ledger.starter == (str(term / "handouts" / "ledger.py"),)
    assert (maze.sensitivity, maze.outside) == ("low", (str(term / "outside" / "hw3-maze"),))
