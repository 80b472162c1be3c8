"""A copy is found in a student's other versions and set-aside files, and is shown as such."""

from dataclasses import replace

import pytest
from classes import flagged, honest, pair_of, program, renamed, rows, write
from repositories import Repository, write_history
from terminal import run

import detector
from detector.model.cases import Fact
from detector.review.decisions import Decisions
from detector.review.marks import make_empty_marks
from detector.review.marks_file import Mark
from detector.review.results_file import read_results
from detector.review.rulings import Outdated
from detector.review.student_matching import hash_drafts, hash_versions

TEMPLATE = program("template")
BANNER = "# Plots v2.1.0 (https://example.org/plots)\n# Licensed under the MIT licence\n"


def write_class(folder, **histories):
    """Return a folder of ten repositories that grow from one template, and of some more."""
    for n in range(10):
        write_history(folder / f"s{n}", {1: TEMPLATE, 2: program(n, 1), 3: program(n)})
    for name, versions in histories.items():
        write_history(folder / name, versions)
    return folder


def write_disguised_copy(folder):
    """Return a class in which zed committed the work of s0, and then wrote over it."""
    copy = "# Author: Morwenna Trelawney\n# Zedekiah wrote this\n" + renamed(program(0))
    return write_class(folder, zedekiah={1: TEMPLATE, 7: copy, 8: program(99)})


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    root = tmp_path_factory.mktemp("drafts")
    folder = write_disguised_copy(root / "lab")
    return root, detector.scan(folder, output=root / "report", jobs=1)


def test_a_commit_that_was_written_over_flags_its_student_with_its_source(scanned):
    root, results = scanned
    assert flagged(results) == {("s0", "zedekiah")}
    assert [Fact.DRAFT in case.facts for case in results.cases] == [True]
    (row,) = (row for row in rows(root / "report/pairs.csv") if row["versions"])
    assert row["versions"].startswith("zedekiah: commit ")
    assert row["strength"] == "strong"


def test_evidence_lies_in_the_draft_and_the_final_versions_keep_their_own(scanned):
    results = scanned[1]
    pair = pair_of(results, "s0", "zedekiah")
    assert pair.evidence.matched_b > 0.9 > 0.5 > pair.final.evidence.matched_b
    assert not pair.final.flagged
    assert "part_0_0_x" in results.select_versions(pair).listings["zedekiah"][0].document.text
    assert results.listings["zedekiah"][0].document.text == program(99)


def test_a_pair_of_drafts_is_stored_whole_and_without_code(scanned):
    root, results = scanned
    stored = read_results(root / "report")
    assert pair_of(stored, "s0", "zedekiah") == pair_of(results, "s0", "zedekiah")
    assert not stored.draft_listings


def test_a_case_file_shows_the_draft_and_says_that_it_is_one(scanned):
    root = scanned[0]
    done = run("case", root / "report", "s0", "zedekiah", "-o", root / "case.html")
    assert done.returncode == 0, done.stderr
    page = (root / "case.html").read_text(encoding="utf-8")
    assert "That is not what was handed in last." in page
    assert "Zedekiah wrote this" in page
    assert "has changed since" not in page


def test_a_blind_report_has_neither_the_name_in_a_draft_nor_its_commit(scanned, tmp_path):
    root, named = scanned
    commit = pair_of(named, "s0", "zedekiah").draft_b.label.split()[1]
    blind = detector.scan(root / "lab", output=tmp_path / "blind", anonymize=True, jobs=1)
    (pair,) = (pair for pair in blind.pairs if pair.flagged)
    done = run("case", tmp_path / "blind", pair.a, pair.b, "-o", tmp_path / "blind/case.html")
    assert done.returncode == 0, done.stderr
    files = (path for path in (tmp_path / "blind").rglob("*") if path.is_file())
    text = "".join(path.read_text(encoding="utf-8") for path in files).lower()
    assert "part_0_0_x" in text
    assert "zedekiah" not in text
    assert "trelawney" not in text
    assert f"commit {commit}" not in text


def test_a_copy_of_a_version_that_its_author_rewrote_is_flagged(tmp_path):
    folder = write_class(tmp_path, ada={2: program(50), 9: program(51)}, zed={7: program(50)})
    results = detector.scan(folder, jobs=1)
    assert flagged(results) == {("ada", "zed")}
    assert list(pair_of(results, "ada", "zed").drafts) == ["ada"]


def test_a_copy_on_another_branch_is_flagged(tmp_path):
    repository = Repository("zed")
    repository.commit({"work.py": program(99)}, 2)
    repository.commit({"work.py": program(0)}, 7, branch="try")
    repository.write(write_class(tmp_path) / "zed", packed=True)
    assert flagged(detector.scan(tmp_path, jobs=1)) == {("s0", "zed")}


def test_flagged_final_versions_are_shown_rather_than_any_draft(tmp_path):
    folder = write_class(tmp_path, zed={6: program(0), 7: renamed(program(0))})
    pair = pair_of(detector.scan(folder, jobs=1), "s0", "zed")
    assert (pair.flagged, pair.versions, pair.final) == (True, "", None)


def test_a_students_own_versions_are_not_others_who_have_a_passage(tmp_path):
    kept = program(0, 1) + program(99, 8)
    versions = {5: program(0), 6: program(0, 1) + program(98, 8), 7: kept}
    write_class(tmp_path, ada={5: program(0), 6: program(97)})
    write_history(tmp_path / "zed", versions)
    write_history(tmp_path / "s0", {1: program(96)})
    pair = pair_of(detector.scan(tmp_path, jobs=1), "ada", "zed")
    assert set(pair.drafts) == {"ada", "zed"}
    assert {(region.others, region.similar) for region in pair.evidence.regions} == {(0, 0)}


def test_set_aside_files_flag_with_a_classmates_work_but_not_with_each_other(tmp_path):
    files = {f"s{n}/work.py": program(n) for n in range(10)}
    files["s1/plots.py"] = BANNER + program(0)
    files |= {f"s{n}/charts.py": BANNER + program("library", n) for n in (5, 6)}
    results = detector.scan(write(tmp_path, files), jobs=1)
    assert flagged(results) == {("s0", "s1")}
    assert pair_of(results, "s0", "s1").versions == "s1: files set aside"


def test_a_stub_that_is_joined_by_its_name_does_not_hide_the_copy_before_it(scan_class):
    stub = "".join(program(0).splitlines(keepends=True)[:2])
    results = scan_class(honest(10) | {"zed.py": program(0), "zed (1).py": stub})
    assert [pair.a for pair in results.pairs if pair.flagged] == ["honest000.py"]


@pytest.mark.parametrize("last", [{"work.py": "# to do\n"}, {"notes.bin": "\0"}])
def test_a_draft_is_compared_though_the_final_version_holds_no_code(tmp_path, last):
    repository = Repository("zed")
    repository.commit({"work.py": program(0)}, 7)
    repository.commit(last, 8)
    repository.write(write_class(tmp_path / "lab") / "zed")
    results = detector.scan(tmp_path / "lab", output=tmp_path / "report", jobs=1)
    assert flagged(results) == {("s0", "zed")}
    assert pair_of(results, "s0", "zed").evidence.matched_b > 0.9
    done = run("case", tmp_path / "report", "s0", "zed", "-o", tmp_path / "case.html")
    assert done.returncode == 0, done.stderr


def test_a_term_counts_a_flag_that_rests_on_a_draft_and_makes_its_case_file(tmp_path):
    write_disguised_copy(tmp_path / "term/hw1")
    write(tmp_path / "term/hw2", {f"s{n}/work.py": program(n + 20) for n in range(10)})
    done = run("course", tmp_path / "term", "-o", tmp_path / "out", "--jobs", 1)
    assert done.returncode == 0, done.stderr
    assert ["draft" in row["facts"] for row in rows(tmp_path / "out/cases.csv")] == [True]
    done = run("case", tmp_path / "out", "s0", "zedekiah", "-o", tmp_path / "case.html")
    assert done.returncode == 0, done.stderr
    assert "Zedekiah wrote this" in (tmp_path / "case.html").read_text(encoding="utf-8")


def test_a_dismissal_lapses_when_only_a_new_draft_flags_the_pair(scanned):
    results = scanned[1]
    ids = "s0", "zedekiah"
    versions = tuple(hash_versions(results.entries[id])[0] for id in ids)

    def decide(seen_drafts):
        mark = Mark(ids, versions, "dismissed", "", "ta", "TA", "2026-10-09", drafts=seen_drafts)
        marks = replace(make_empty_marks(results), marks=(mark,))
        return Decisions(results, marks).decide_pair(*ids)[:2]

    assert decide((hash_drafts(pair_of(results, *ids)),)) == ("dismissed", None)
    assert decide(("another draft",)) == decide(()) == ("", Outdated.CASE_CHANGED)
