"""`detector scan` as a user meets it: files, summary, errors."""

import json
import os
import sys

import pytest
from classes import honest, program, rows, write
from terminal import run

import detector
import detector.commands.destination

COPIES = {"张三.py": program("x"), "=cmd.py": program("x")}


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "class", honest(4) | COPIES | {"late.py": ""})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_scan_with_no_option_writes_a_report_and_a_summary(folder, tmp_path):
    done = run("scan", folder, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "utf-8"})
    out = tmp_path / "detector-report"
    assert (done.returncode, done.stderr) == (0, "")
    for said in (
        "Compared 6 of 7",
        "late.py",
        "2 submissions flagged, in 1 case",
        "张三.py",
        str(out / "index.html"),
    ):
        assert said in done.stdout

    pairs = rows(out / "pairs.csv")
    assert list(pairs[0].items())[:4] == [
        ("a", "'=cmd.py"),
        ("b", "张三.py"),
        ("score", "1.000000"),
        ("flagged", "true"),
    ]
    assert (pairs[0]["matched_a"], pairs[0]["jaccard"]) == ("100.0", "1.0000")
    assert [row["score"] for row in pairs] == sorted((row["score"] for row in pairs), reverse=True)
    assert (out / "pairs.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    listed = {row["id"]: row for row in rows(out / "submissions.csv")}
    assert len(listed) == 7
    assert (listed["张三.py"]["status"], listed["张三.py"]["group"]) == ("compared", "1")
    assert listed["late.py"]["status"] != "compared"
    stored = json.loads((out / "results.json").read_text("utf-8"))
    assert stored["format_version"] == 1
    assert stored["pairs"][0]["evidence"]["regions"][0]["others"] == 0


def test_a_scan_prints_on_a_console_that_lacks_a_names_letters(folder, tmp_path):
    done = run("scan", folder, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0
    assert r"\u5f20" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="no such file names")
def test_a_file_name_cannot_control_the_terminal(tmp_path):
    write(tmp_path / "class", honest(2) | {"\x1b[2Jevil\n.py": ""})
    done = run("scan", "class", cwd=tmp_path)
    assert "evil" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(folder, tmp_path):
    import subprocess

    ours, theirs = os.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "CI"} | {"TERM": "xterm"}
    command = [sys.executable, "-P", "-m", "detector", "scan", folder]
    subprocess.run(command, cwd=tmp_path, stderr=theirs, env=environment, check=True)
    assert "━" in os.read(ours, 4096).decode(errors="replace")


@pytest.mark.parametrize(
    ("files", "options", "said"),
    [
        (None, [], "class"),
        (honest(1), [], "two submissions"),
        ({"a.jpg": b"\xff\xd8\0", "b.jpg": b"\xff\xd8\1"}, [], "two submissions"),
        (honest(2), ["-o", "class/honest000.py/out"], "cannot write"),
        (honest(2), ["-o", "class"], "not a report"),
        (honest(2), ["--starter", "nowhere"], "nowhere"),
        (honest(2), ["--language", "klingon"], "klingon"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(tmp_path, files, options, said):
    write(tmp_path / "class", files or {})
    done = run("scan", "class", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr
    assert not (tmp_path / "detector-report").exists()


def test_a_rerun_replaces_our_files_and_no_others(folder):
    out = folder / "detector-report"
    first = detector.scan(folder, output=out)
    write(out, {"notes.txt": "mine", "pairs/mine.html": "mine too"})
    assert list(detector.scan(folder, output=out, report=False).entries) == list(first.entries)
    left = {path.relative_to(out).as_posix() for path in contents(out) if path.name[0] != "."}
    ours = {"cases.csv", "pairs.csv", "submissions.csv", "results.json"}
    assert left == {"notes.txt", "pairs/mine.html", *ours}
    assert list(detector.scan(folder).entries) == list(first.entries)


def test_a_file_of_the_users_is_not_replaced_even_under_one_of_our_names(folder, tmp_path):
    detector.scan(folder, output=tmp_path / "out", report=False)
    write(tmp_path / "out", {"index.html": "mine"})
    with pytest.raises(detector.DetectorError, match="not ours"):
        detector.scan(folder, output=tmp_path / "out")
    assert (tmp_path / "out/index.html").read_text() == "mine"


def test_a_mailed_reports_list_cannot_delete_other_files(folder, tmp_path):
    write(tmp_path, {"out/.detector-report": f"../keep.txt\n{tmp_path}/keep.txt", "keep.txt": "!"})
    detector.scan(folder, output=tmp_path / "out")
    assert (tmp_path / "keep.txt").exists()


def test_an_interrupted_run_leaves_the_old_report(folder, tmp_path, monkeypatch):
    detector.scan(folder, output=tmp_path / "out")
    before = contents(tmp_path / "out")

    def interrupt(*_):
        raise KeyboardInterrupt

    write(folder, {"new.py": program("new")})
    monkeypatch.setattr(detector.commands.destination, "submissions_csv", interrupt)
    with pytest.raises(KeyboardInterrupt):
        detector.scan(folder, output=tmp_path / "out")
    assert contents(tmp_path / "out") == before


def test_the_help_says_that_cases_decide_the_exit_status():
    said = " ".join(run("scan", "--help").stdout.split())
    assert "Exit with 1 if a strong or moderate case is not dismissed." in said


def test_the_languages_command_lists_the_languages():
    listing = run("languages").stdout
    assert all(name in listing for name in ("python", "haskell", "prolog", ".vhd"))
