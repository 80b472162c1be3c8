"""No output replaces what is not its own, and none is left half written."""

import os
import threading
from pathlib import Path

import pytest
from classes import honest, write
from terminal import run

import detector
from detector import DetectorError, archive
from detector.report.folder import lock_folder, remove_output, replace_files
from detector.support.writing import write_file


def report(version, pages):
    names = ["index.html", "results.json", "pairs.csv", *(f"pairs/{page}.js" for page in pages)]
    return [(name, [version]) for name in names]


def contents(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {p.as_posix(): (folder / p).read_text() for p in paths if p.parts[0][0] != "."}


def test_no_moment_of_a_swap_shows_two_reports_or_a_first_page_without_its_files(
    tmp_path, monkeypatch
):
    replace_files(tmp_path, report("old", "ab"))
    old, seen, rename = contents(tmp_path), [], Path.replace
    monkeypatch.setattr(Path, "replace", lambda *a: (rename(*a), seen.append(contents(tmp_path))))
    replace_files(tmp_path, report("new", range(100)))
    assert len(seen) < 14  # however many pages there are
    assert all(len(set(state.values())) <= 1 for state in seen)
    assert all(state in (old, seen[-1]) for state in seen if "index.html" in state)


@pytest.mark.parametrize("locked_name", ["pairs.csv", "results.json"])
def test_a_file_that_cannot_be_moved_leaves_the_old_report(tmp_path, monkeypatch, locked_name):
    monkeypatch.setattr("detector.support.writing._WAITS_FOR_A_READER", ())
    replace_files(tmp_path, report("old", "ab"))
    old, rename = contents(tmp_path), Path.replace

    def refuse(source, target):
        if source == tmp_path / locked_name:
            raise PermissionError(13, "open in another program")
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(DetectorError, match="open in another program"):
        replace_files(tmp_path, report("new", "bc"))
    assert contents(tmp_path) == old


def test_a_file_is_replaced_although_a_reader_has_it_open_for_a_moment(tmp_path, monkeypatch):
    write_file("old", tmp_path / "marks.json")
    refusals, replace = [PermissionError(13, "open in another program")], Path.replace

    def refuse_once(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse_once)
    write_file("new", tmp_path / "marks.json")
    assert contents(tmp_path) == {"marks.json": "new"}


def test_others_files_are_not_lost_to_ours_that_differ_only_in_capitals(tmp_path):
    replace_files(tmp_path, [("index.html", ["old"])])
    theirs = {"Pairs/note.txt": "mine", "Cases.csv": "mine"}
    replace_files(write(tmp_path, theirs), report("new", "a"))
    with pytest.raises(DetectorError, match="not ours"):
        replace_files(tmp_path, [("cases.csv", ["new"])])
    assert theirs.items() <= contents(tmp_path).items()


def test_others_files_outlive_a_rerun_and_a_removal(tmp_path):
    replace_files(tmp_path, report("old", "ab"))
    theirs = {"marks.json": "mine", "pairs/note.txt": "mine"}
    replace_files(write(tmp_path, theirs), report("new", "bc"))
    assert contents(tmp_path) == theirs | {name: text for name, [text] in report("new", "bc")}
    remove_output(tmp_path)
    assert contents(tmp_path) == theirs


def test_a_marker_that_came_by_mail_deletes_nothing(tmp_path):
    listed = "..\n.\nmine\n../keep.txt\nmine/../../keep.txt"
    write(tmp_path, {"out/.detector-report": listed, "out/mine/a.txt": "!", "keep.txt": "!"})
    replace_files(tmp_path / "out", report("new", "a"))
    assert {"keep.txt", "out/mine/a.txt"} <= contents(tmp_path).keys()


def test_a_second_run_waits_for_the_first(tmp_path):
    second = threading.Thread(target=replace_files, args=(tmp_path, report("second", "a")))
    with lock_folder(tmp_path):
        second.start()
        second.join(0.2)
        replace_files(tmp_path, report("first", "b"))
        assert second.is_alive()
    second.join()
    assert set(contents(tmp_path).values()) == {"second"}


def test_a_scan_does_not_replace_a_course(tmp_path):
    replace_files(tmp_path / "out", [("index.html", ["course"]), ("unlinked.csv", [""])])
    with pytest.raises(DetectorError, match="report of a course"):
        detector.scan(write(tmp_path / "lab", honest(2)), output=tmp_path / "out", jobs=1)
    assert contents(tmp_path / "out")["index.html"] == "course"


def test_a_failed_write_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_file("case 1", tmp_path / "case.html", b"case", "a case file")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DetectorError, match="No space"):
        write_file("case 2", tmp_path / "case.html", b"case", "a case file")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["case 1"]


@pytest.mark.parametrize(
    "command",
    [
        "scan lab --past lab.db --summary lab.db",
        "scan lab --junit lab/honest000.py",
        "check lab/honest000.py --against lab.db --junit lab.db",
        "check lab/honest000.py --against nowhere --summary lab/honest000.py",
        "archive export lab.db -o lab.db",
    ],
)
def test_no_option_writes_over_an_input(tmp_path, command):
    archive.add(tmp_path / "lab.db", write(tmp_path / "lab", honest(2)), label="2026", jobs=1)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    done = run(*command.split(), cwd=tmp_path)
    assert (done.returncode, "exists and is not" in done.stderr) == (2, True)
    assert {path: path.read_bytes() for path in before} == before
