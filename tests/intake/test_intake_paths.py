import os
from pathlib import Path

import pytest
from handins import (
    code,
    paths_of,
    possible_work,
    read_paths,
    reasons,
    submission_of,
    teams_of,
    write,
    zipped,
)

from detector.errors import DetectorError
from detector.intake import read_submission
from detector.intake.folders import make_literal
from detector.intake.selection import Selection

A, B = code("a"), code("b")


def test_each_entry_is_a_submission_under_its_own_name(tmp_path):
    write(
        tmp_path,
        {
            "ann.py": A,
            ".py": A,
            "bo.zip": zipped({"a.py": A}),
            "build/a.py": A,
            "test/a.py": A,
            "venv/a.py": A,
            "cy.pdf": "%PDF",
            "README.md": "Lab 1",
            ".DS_Store": "",
            ".git/HEAD": "",
        },
    )
    (tmp_path / "di").mkdir()
    found = read_paths(tmp_path)
    assert paths_of(found) == {
        ".py": [".py"],
        "ann.py": ["ann.py"],
        "bo.zip": ["bo.zip/a.py"],
        "build": ["a.py"],
        "cy.pdf": [],
        "di": [],
        "test": ["a.py"],
        "venv": ["a.py"],
    }
    assert possible_work(submission_of(found, "cy.pdf")) == {"cy.pdf"}
    assert reasons(submission_of(found, "di")) == {".": "empty"}
    assert [item.path for item in found.left_out] == [".DS_Store", ".git", "README.md"]


def test_wrappers_are_entered_and_named(tmp_path):
    write(tmp_path, {"grades.csv": "", "x/lab.zip": zipped({"lab/ann.py": A, "lab/bo.py": B})})
    found = read_paths(tmp_path)
    assert list(paths_of(found)) == ["ann.py", "bo.py"]
    assert "x/lab.zip/lab/" in found.notes[0]
    assert [item.path for item in found.left_out] == ["grades.csv"]


def test_a_student_beside_one_with_no_code_is_not_a_wrapper(tmp_path):
    write(tmp_path, {"ann/a.py": A, "ann/b.py": B, "bo.pdf": "%PDF"})
    assert paths_of(read_paths(tmp_path)) == {"ann": ["a.py", "b.py"], "bo.pdf": []}


def test_several_paths_get_the_shortest_distinguishing_ids(tmp_path):
    names = ["x/ann/main.py", "x/bo/main.py", "y/bo/main.py", "y/cy.py"]
    write(tmp_path, dict.fromkeys(names, A))
    found = read_paths(*(tmp_path / name for name in names), tmp_path / "x/../y/cy.py")
    assert list(paths_of(found)) == ["ann/main.py", "cy.py", "x/bo/main.py", "y/bo/main.py"]
    assert found.name == tmp_path.name


def test_a_source_file_alone_is_one_submission(tmp_path):
    assert paths_of(read_paths(write(tmp_path, {"a.py": A}) / "a.py")) == {"a.py": ["a.py"]}


def test_long_paths_and_the_names_of_windows_devices_are_read(tmp_path):
    long = "/".join(["a_long_package_name"] * 14) + "/main.py"
    write(Path(make_literal(tmp_path)), {f"ana/{long}": A, "bo/aux.py": B, "bo/con.py": code("c")})
    assert paths_of(read_paths(tmp_path)) == {"ana": [long], "bo": ["aux.py", "con.py"]}


def test_skipped_paths_and_reports_are_never_submissions(tmp_path):
    report = {".detector-report": "", "index.html": "<p>", "static/report.js": "f()"}
    write(tmp_path, {"ann/a.py": A, "bo/a.py": B, "given/a.py": A, "teams.csv": "ann,bo"})
    write(tmp_path / "old", report)
    write(tmp_path / "ann/out2", report)
    options = {"skip": [tmp_path / "given", tmp_path / "not yet"], "teams": tmp_path / "teams.csv"}
    expected = {"ann": ["a.py"], "bo": ["a.py"]}
    assert paths_of(read_paths(tmp_path, **options)) == expected
    assert paths_of(read_paths(*tmp_path.iterdir(), **options)) == expected
    with pytest.raises(DetectorError, match="is a detector report"):
        read_paths(tmp_path / "old")


def test_the_report_marker_cannot_make_a_student_vanish(tmp_path):
    write(tmp_path, {"ann/.detector-report": "", "ann/a.py": A, "bo/a.py": B})
    assert possible_work(submission_of(read_paths(tmp_path), "ann")) == {"."}


def test_an_archive_and_the_folder_of_its_name_are_one_student_or_else_partners(tmp_path):
    packed = dict.fromkeys(["ann.zip", "cy.zip"], zipped({"a.py": A}))
    found = read_paths(
        write(
            tmp_path,
            packed
            | {
                "ann/a.py": A,
                "bo/a.py": A,
                "cy/a.py": "for n in range(9):\n    print(n * n, end=' ')\n",
            },
        )
    )
    assert [id for id, paths in paths_of(found).items() if not paths] == ["ann.zip"]
    assert teams_of(found) == [["ann", "ann.zip"], ["cy", "cy.zip"]]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["nowhere"], "does not exist"),
        (["class.rar"], r"a \.rar archive; unpack it"),
        (["class.zip"], "damaged archive"),
        (["lab", "lab/ann.py"], "is inside"),
    ],
)
def test_bad_paths_get_one_clear_line(tmp_path, names, message):
    write(tmp_path, {"class.rar": b"Rar!\x1a\7", "class.zip": b"PK\3\4cut", "lab/ann.py": A})
    with pytest.raises(DetectorError, match=message) as error:
        read_paths(*(tmp_path / name for name in names))
    assert "\n" not in str(error.value)


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_links_and_pipes_are_listed_and_never_followed(tmp_path):
    lab = write(tmp_path, {"secret.py": B, "lab/ann/a.py": A}) / "lab"
    (lab / "ann/loop").symlink_to(lab)
    (lab / "ann/self.py").symlink_to("self.py")
    (lab / "bo.py").symlink_to(tmp_path / "secret.py")
    os.mkfifo(lab / "ann/pipe.py")
    found = read_paths(lab)
    assert paths_of(found) == {"ann": ["a.py"], "bo.py": []}
    assert possible_work(submission_of(found, "ann")) == {"loop", "pipe.py", "self.py"}
    assert read_submission(lab / "bo.py", Selection()).files[0].data.decode() == B


def test_names_that_the_system_cannot_decode_are_legible(tmp_path):
    try:
        write(tmp_path, {os.fsdecode("张三的作业.py".encode("gbk")): A, "bo.py": B})
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    assert list(paths_of(read_paths(tmp_path))) == ["bo.py", "张三的作业.py"]
