"""From a review's marks to `detector decisions`, and what a rescan keeps on the way."""

import shutil
from dataclasses import replace

import pytest
from classes import honest, program, renamed, rows, write
from termwork import marks_file

import detector
from detector.review.marks import make_empty_marks
from detector.review.marks_file import Mark, encode_marks, read_marks
from detector.review.student_matching import StudentIndex

NAMES = ("kowalada", "okaforbruno", "marshcleo", "ferrerdov", "vanceenid", "moreauzed")
ADA, ZED = "kowalada_700", "moreauzed_705"


def hand_in(folder, seed=""):
    """Write a Canvas download in which the last student has copied the first."""
    texts = [program(f"{seed}{n}") for n in range(len(NAMES))]
    texts[-1] = renamed(texts[0])
    return write(folder, {f"{who}_70{n}_900{n}_main.py": texts[n] for n, who in enumerate(NAMES)})


def scan(folder, **options):
    return detector.scan(folder, output=f"{folder}-report", jobs=1, **options)


def confirm(results, path, note=""):
    """Save a marks file that confirms the first flagged pair."""
    pair, students = results.pairs[0], StudentIndex(results).by_id
    both = students[pair.a], students[pair.b]
    mark = Mark(
        students=(pair.a, pair.b),
        versions=tuple(student.versions[0] for student in both),
        works=tuple(student.work for student in both),
        decision="confirmed",
        note=note,
        reviewer="browser",
        by="Kim",
        time="2026-03-01T10:00:00.000Z",
    )
    path.write_text(encode_marks(replace(make_empty_marks(results), marks=(mark,))), "utf-8")
    return path


@pytest.fixture
def reviewed(tmp_path):
    """A folder with the download `lab`, its report and a file that confirms the copy."""
    confirm(scan(hand_in(tmp_path / "lab")), tmp_path / "marks.json")
    return tmp_path


def decide(root, *marks):
    done = detector.decisions(root / "lab-report", [root / name for name in marks], root / "out")
    return done, {row["id"]: row for row in rows(root / "out" / "decisions.csv")}


def test_a_second_assignment_does_not_replace_the_first_ones_decisions(reviewed):
    done, listed = decide(reviewed, "marks.json")
    assert [row["case_files"] for row in listed.values()] == done.cases * 2
    marks = confirm(scan(hand_in(reviewed / "next", "next")), reviewed / "next.json")
    with pytest.raises(detector.DetectorError, match="decisions on other work"):
        detector.decisions(reviewed / "next-report", marks, reviewed / "out")
    assert (reviewed / "out" / done.cases[0]).exists()

    shutil.rmtree(reviewed / "lab")
    again, _ = decide(reviewed, "marks.json")
    assert (reviewed / "out" / done.cases[0]).exists()
    assert "that of an earlier run" in again.cautions[0]


def test_the_list_is_written_even_if_the_download_has_changed(reviewed):
    write(reviewed / "lab", {f"{ZED}_9005_main.py": program("new")})
    done, listed = decide(reviewed, "marks.json")
    assert (listed[ZED]["decision"], listed[ZED]["case_files"]) == ("confirmed", "")
    assert "have changed since the scan" in done.cautions[0]


def test_scanned_marks_count_and_a_student_who_has_left_keeps_their_number(reviewed):
    number = decide(reviewed, "marks.json")[1][ZED]["number"]
    (reviewed / "lab" / f"{ZED}_9005_main.py").unlink()
    scan(reviewed / "lab", marks=reviewed / "marks.json")
    _, listed = decide(reviewed)
    assert listed[ADA]["decision"] == "confirmed"
    assert listed[ZED]["number"] == number == "705"


def test_a_note_that_blind_rescans_mask_reaches_the_list_as_it_was_written(tmp_path):
    folder, note = hand_in(tmp_path / "lab"), "No doubt: Cleo says so"
    marks = confirm(scan(folder, anonymize=True), tmp_path / "marks.json", note)
    scan(folder, anonymize=True, marks=marks)
    shown = read_marks(tmp_path / "lab-report" / ".detector-marks.json")
    [mark] = shown.marks
    assert mark.note == "No doubt: ████ says so"
    edited = replace(mark, note=mark.note.replace("says", "said"), edited="2026-03-02T10:00:00Z")
    marks.write_text(encode_marks(replace(shown, marks=(edited,))), "utf-8")
    scan(folder, anonymize=True, marks=marks)
    assert decide(tmp_path, "marks.json")[1][ZED]["notes"] == "Kim: No doubt: Cleo said so"


def test_what_is_new_lasts_until_its_flags_are_decided(tmp_path):
    folder = hand_in(tmp_path / "lab")
    late = {(path := folder / f"{ZED}_9005_main.py").name: path.read_bytes()}
    path.unlink()
    scan(folder)
    news = scan(write(folder, late)).changes
    assert (news.new, news.newly_flagged) == ((ZED,), ((ADA, ZED),))
    assert scan(folder).changes == news

    results = scan(write(folder, {"adlerfinn_706_9006_main.py": program("finn")}))
    assert results.changes == replace(news, new=("adlerfinn_706", ZED))
    changes = scan(folder, marks=confirm(results, tmp_path / "marks.json")).changes
    assert (changes.new, changes.newly_flagged) == ((), ())


def test_a_case_file_on_three_students_leaves_out_their_dismissed_pair(tmp_path):
    ring = {f"{name}.py": renamed(program("ring"), f"_{name}") for name in "abc"}
    scan(write(tmp_path / "lab", honest(4) | ring))
    decided = {"ab": "confirmed", "bc": "confirmed", "ac": "dismissed"}
    for pair, decision in decided.items():
        text = marks_file(tmp_path / "lab-report", [f"{name}.py" for name in pair], decision, "Kim")
        write(tmp_path, {f"{pair}.json": text})
    done, _ = decide(tmp_path, *(f"{pair}.json" for pair in decided))
    assert done.cases == ["case-1-a_py-b_py-and-others.html"]
    assert (tmp_path / "out" / done.cases[0]).read_text("utf-8").count("<article") == 2
