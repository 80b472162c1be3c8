"""Whole scans of a sample class to which one student's awkward hand-in is added."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from handins import notebook, write, zipped

import detector

SAMPLE = Path(__file__).parents[2] / "sample_assignments/python/submissions"
ORIGINAL = "amara.py"
WORK = (SAMPLE / ORIGINAL).read_text(encoding="utf-8")
CHINESE = "# 统计每个单词出现的次数，然后按照顺序输出结果\n"
FRENCH = "# compte les éléments, puis affiche le résultat\n"


def class_with(tmp_path, files):
    return write(shutil.copytree(SAMPLE, tmp_path / "lab"), files)


def pair_of(results, a, b):
    (pair,) = (pair for pair in results.pairs if {pair.a, pair.b} == {a, b})
    return pair


def run(*arguments, **options):
    command = [sys.executable, "-P", "-m", "detector", "scan", "--no-report", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=120, **options)


def statuses(folder):
    with (folder / "submissions.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row["status"] for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def clean_score(tmp_path_factory):
    lab = class_with(tmp_path_factory.mktemp("clean"), {"copy/a.py": WORK})
    return pair_of(detector.scan(lab, jobs=1), ORIGINAL, "copy").score


@pytest.mark.parametrize(
    ("comment", "encoding", "line_end"),
    [
        (CHINESE, "utf-16", "\r\n"),
        (CHINESE, "gbk", "\r\n"),
        (CHINESE, "utf-8-sig", "\n"),
        (FRENCH, "cp1252", "\r"),
    ],
    ids=["UTF-16", "GBK", "BOM", "cp1252"],
)
def test_a_copy_scores_the_same_however_it_was_saved(
    tmp_path, clean_score, comment, encoding, line_end
):
    saved = (comment + WORK).replace("\n", line_end).encode(encoding)
    results = detector.scan(class_with(tmp_path, {"copy/a.py": saved}), jobs=1)
    pair = pair_of(results, ORIGINAL, "copy")
    assert (pair.flagged, pair.score) == (True, clean_score)
    assert results.listings["copy"][0].document.text == comment + WORK


@pytest.mark.parametrize(
    "files",
    [
        {"copy/a.zip": zipped({"b.zip": zipped({"p\\a.py": WORK})})},
        {"copy/a.ipynb": notebook("!pip install x", *WORK.split("\n\n\n"), output="x" * 10**6)},
        {"copy/a.py.txt": WORK},
    ],
    ids=["nested zip", "notebook", "renamed"],
)
def test_a_copy_is_found_however_it_was_packed(tmp_path, clean_score, files):
    pair = pair_of(detector.scan(class_with(tmp_path, files), jobs=1), ORIGINAL, "copy")
    assert (pair.flagged, pair.score) == (True, pytest.approx(clean_score, abs=1e-3))


def test_empty_and_one_line_submissions_are_listed_and_never_flagged(tmp_path):
    files = {"e1.py": "", "e2.py": "", "l1.py": "print(1)\n", "l2.py": "print(1)\n"}
    results = detector.scan(class_with(tmp_path, files), jobs=1)
    assert files.keys() <= results.entries.keys()
    assert "empty" in results.entries["e1.py"].status_text
    assert not any(pair.flagged for pair in results.pairs if {pair.a, pair.b} & files.keys())


def test_earlier_attempts_are_never_paired(tmp_path):
    files = {
        f"Lab_{path.stem}_attempt_2026-10-0{day}-10-00-00_v{day}.py": path.read_bytes() + b"#" * day
        for path in SAMPLE.iterdir()
        for day in (1, 2)
    }
    results = detector.scan(write(tmp_path, {"lab.zip": zipped(files)}) / "lab.zip", jobs=1)
    plain = detector.scan(SAMPLE, jobs=1)
    assert results.layout == "Blackboard"
    assert {(f"{p.a}.py", f"{p.b}.py") for p in results.pairs if p.flagged} == {
        (p.a, p.b) for p in plain.pairs if p.flagged
    }


def test_partners_are_not_flagged(tmp_path):
    lab = class_with(tmp_path, {"copy/a.py": WORK, "teams.csv": "amara;copy\n"})
    results = detector.scan(lab, teams=lab / "teams.csv", all_pairs=True, jobs=1)
    pair = pair_of(results, ORIGINAL, "copy")
    assert (pair.flagged, pair.relation) == (False, "partners")


def test_a_zip_from_windows_on_a_console_that_cannot_show_its_names(tmp_path):
    files = {f"lab\\张{path.stem}\\main.py": path.read_bytes() for path in SAMPLE.iterdir()}
    write(tmp_path, {"lab.zip": zipped(files)})
    console = {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "LC_ALL": "C"}
    assert run(tmp_path / "lab.zip", "-o", tmp_path / "out", env=console).returncode == 0
    assert statuses(tmp_path / "out") == {f"张{path.stem}": "compared" for path in SAMPLE.iterdir()}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap works on Linux")
def test_hostile_files_are_named_and_everyone_is_still_compared(tmp_path):
    import resource

    bomb = zipped({"zeros.py": bytes(1000)})
    size = bomb.index(b"PK\1\2") + 24  # the stated size is all that is looked at
    files = {
        "zed/a.py": WORK,
        "zed/bomb.zip": bomb[:size] + (4 * 10**9).to_bytes(4, "little") + bomb[size + 4 :],
        "zed/one_line.py": "x=1;" * 1_250_000,
        "zed/repeats.py": "x = 1\n" * 850_000,
        "zed/deep.py": "".join(" " * level + "if x:\n" for level in range(600)) + " " * 600 + "'s'",
    }
    lab = class_with(tmp_path, files)
    (lab / "zed/loop").symlink_to(lab)

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    assert run(lab, "-o", tmp_path / "out", "--jobs", 2, preexec_fn=cap_memory).returncode == 0
    assert statuses(tmp_path / "out") == {entry.name: "compared" for entry in lab.iterdir()}
    written = (tmp_path / "out/results.json").read_text(encoding="utf-8")
    assert all(name in written for name in ("zeros.py", "one_line.py", "repeats.py", "loop"))
