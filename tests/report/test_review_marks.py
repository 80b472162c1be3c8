"""Marks survive a reload, a rescan and a second reviewer."""

import json
from pathlib import Path

import pytest
from classes import program, renamed, rows, write
from playwright.sync_api import expect
from reviewing import PAIR, STAGES, go, load, press, row_of, save, sign

import detector

VERSION_1 = Path(__file__).with_name("marks-version-1.json")
PRESSED = '[value][aria-pressed="true"]'


def test_a_mark_survives_a_reload_and_says_when_it_is_only_in_the_browser(visit, stage, tmp_path):
    page = visit(stage("first"), PAIR)
    press(page, "c", "odd constant")
    page.reload()
    expect(page.locator(PRESSED)).to_have_text("✓ Confirmed")
    expect(page.locator("textarea")).to_have_value("odd constant")
    expect(page.locator("#saving")).to_have_text("1 mark only in this browser")
    content = json.loads(save(page, tmp_path / "marks.json").read_text("utf-8"))
    [mark] = content["marks"]
    assert (mark["students"], mark["decision"]) == (["dmitri", "hana"], "confirmed")
    page.reload()
    expect(page.locator("#saving")).to_be_empty()
    page.get_by_label("Take your mark back").click()
    expect(page.locator("#saving")).to_contain_text("only in this browser")
    load(page, tmp_path / "marks.json")
    expect(page.locator(PRESSED)).to_have_count(0)


def test_a_double_click_or_a_second_key_leaves_the_mark(visit, stage):
    page = visit(stage("first"), PAIR)
    page.dblclick(".decisions >> text=Confirmed")
    press(page, "c")
    expect(page.locator(PRESSED)).to_have_text("✓ Confirmed")
    press(page, "x")
    expect(page.locator(PRESSED)).to_have_count(0)


def test_two_tabs_keep_each_others_marks(visit, stage):
    first = visit(stage("first"), PAIR)
    second = visit(stage("first"), "#pair/ana/ben", like=first)
    press(first, "c")
    press(second, "d")
    expect(visit(stage("first"), "#marks", like=first).locator(".row")).to_have_count(2)


def test_a_confirmed_case_outlasts_one_members_new_work(visit, stage):
    page = visit(stage("first"), "#pair/ana/ben")
    press(page, "gc")
    page = visit(stage("replaced"), "#marks", like=page)
    expect(page.locator(".row")).to_contain_text(["Confirmed work changed"])
    go(page, "#cases/ana")
    expect(page.locator(".row .decision")).to_have_text(["✓ Confirmed"])
    go(page, "#students/cem")
    expect(page.locator(".row .decision")).to_have_text(["✓ Confirmed work changed"])


def test_a_dismissed_case_that_shrinks_to_a_pair_stays_dismissed_only_for_its_code(visit, stage):
    page = visit(stage("first"), "#pair/ana/ben")
    press(page, "gd")
    same_code = row_of(visit(stage("replaced"), like=page), "ana and ben")
    expect(same_code.locator(".decision")).to_have_text("✕ Dismissed")
    page = visit(stage("given"), like=page)
    expect(row_of(page, "ana and ben").locator(".decision")).to_have_text(
        "case changed since dismissal"
    )
    expect(page.locator("#progress")).to_contain_text("0 of 2 marked")


def test_a_grown_cases_old_mark_is_taken_back_or_replaced(visit, stage):
    first = visit(stage("first"), "#pair/ana/ben")
    press(first, "gd")
    page = visit(stage("grown"), "#cases/dora", like=first)
    expect(page.locator(".row .decision")).to_contain_text("dismissed")
    expect(page.locator(".row .decision")).to_contain_text("unmarked")
    page.click(".row .opener")
    page.click(".remarks >> text=Take back")
    expect(page.locator(".member .decision")).to_have_text([""] * 4)
    press(first, "d")
    expect(page.locator(".remarks")).to_contain_text("You, on a case of 3: dismissed")
    page.click(".decisions >> text=Confirmed")
    expect(page.locator(".member .decision")).to_have_text(["✓ Confirmed"] * 4)


def test_a_dismissal_lapses_when_the_work_changes_and_is_renewed(visit, stage):
    page = visit(stage("first"), PAIR)
    press(page, "d")
    page = visit(stage("edited"), like=page)
    expect(row_of(page, "hana").locator(".decision")).to_have_text("work changed since dismissal")
    row_of(page, "hana").click()
    press(page, "", "a note does not renew it")
    expect(page.locator(".remarks")).to_contain_text("hana has changed")
    press(page, "do")
    expect(row_of(page, "hana").locator(".decision")).to_have_text("✕ Dismissed note")


def test_a_mark_on_a_student_who_has_left_is_kept(visit, stage, tmp_path):
    page = visit(stage("first"), PAIR)
    press(page, "c")
    page = visit(stage("left"), "#marks", like=page)
    expect(page.locator(".row")).to_contain_text("no longer in the scan")
    expect(page.locator(".row a")).to_have_count(0)
    listed = rows(save(page, tmp_path / "decisions.csv", "#save-decisions"))
    assert [(row["id"], row["decision"]) for row in listed] == [
        ("dmitri", "confirmed"),
        ("hana", "confirmed"),
    ]
    assert "not in this scan" in listed[1]["cautions"]


def test_marks_hold_when_a_rescan_excludes_files(visit, stage, scan_stage, tmp_path):
    page = visit(stage("first"), PAIR)
    press(page, "d")
    scan_stage("excluded", tmp_path / "report", marks=save(page, tmp_path / "marks.json"))
    for shown in (visit(stage("excluded"), like=page), visit(tmp_path / "report")):
        expect(row_of(shown, "hana").locator(".decision")).to_have_text("✕ Dismissed")


def gradescope(numbers):
    """hana and dmitri share a program; each student's submission has the given number."""
    works = {"hana": renamed(program("pair")), "dmitri": program("pair")}
    files = {f"submission_{n}/work.py": works.get(who, program(who)) for who, n in numbers.items()}
    files["submission_metadata.yml"] = "".join(
        f"submission_{n}:\n  :submitters:\n  - :name: {who.title()} Doe\n"
        f"    :email: {who}@uni.example\n"
        for who, n in numbers.items()
    )
    return files


def plain(hana):
    files = {f"{who}.py": program(who) for who in ("ana", "ben", "cem")}
    return files | {"dmitri.py": program("pair"), hana: renamed(program("pair"))}


NUMBERS = {"ana": 101, "ben": 102, "cem": 103, "dmitri": 104, "hana": 105}


@pytest.mark.parametrize("anonymize", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (gradescope(NUMBERS), gradescope(NUMBERS | {"hana": 230})),
        (plain("hana.py"), plain("hana/work.py")),
    ],
    ids=["Gradescope", "a file becomes a folder"],
)
def test_a_mark_and_a_pseudonym_follow_a_resubmission(visit, tmp_path, before, after, anonymize):
    options = {"output": tmp_path / "report", "anonymize": anonymize, "jobs": 1}
    first = detector.scan(write(tmp_path / "monday", before), **options)
    page = visit(tmp_path / "report", f"#pair/{first.pairs[0].a}/{first.pairs[0].b}")
    press(page, "d")
    saved = save(page, tmp_path / "marks.json")
    detector.scan(write(tmp_path / "friday", after), **options)
    expect(visit(tmp_path / "report", like=page).locator(".row")).to_contain_text("Dismissed")
    second = detector.scan(tmp_path / "friday", marks=saved, **options)
    assert second.pairs[0].decision == "dismissed"
    assert (second.entries.keys() == first.entries.keys()) == anonymize


def test_a_mark_follows_an_attempt_that_a_later_one_joins(visit, tmp_path):
    options = {"output": tmp_path / "report", "jobs": 1}
    folder = write(tmp_path / "lab", plain("hana (1).py"))
    detector.scan(folder, **options)
    page = visit(tmp_path / "report", "#pair/dmitri.py/hana (1).py")
    press(page, "c")
    write(folder, {"hana (2).py": renamed(program("pair")) + "print('late')\n"})
    results = detector.scan(folder, marks=save(page, tmp_path / "marks.json"), **options)
    assert (results.pairs[0].b, results.pairs[0].decision) == ("hana (2).py", "confirmed")
    assert (results.changes.new, results.changes.changed) == ((), ("hana (2).py",))
    expect(visit(tmp_path / "report").locator(".row")).to_contain_text("Confirmed work changed")


def test_a_mark_does_not_pass_to_someone_else_with_the_same_id(visit, tmp_path):
    options = {"output": tmp_path / "report", "jobs": 1}
    first = detector.scan(write(tmp_path / "monday", gradescope(NUMBERS)), **options)
    page = visit(tmp_path / "report", f"#pair/{first.pairs[0].a}/{first.pairs[0].b}")
    press(page, "c")
    swapped = write(tmp_path / "friday", gradescope(NUMBERS | {"hana": 101, "ana": 105}))
    second = detector.scan(swapped, marks=save(page, tmp_path / "marks.json"), **options)
    assert {row.name for row in second.outcomes} == {"Dmitri Doe", "Hana Doe"}


def test_signing_changes_no_decision_and_one_name_is_one_reviewer(visit, stage, tmp_path):
    laptop, desktop = visit(stage("first"), PAIR), visit(stage("first"), PAIR)
    press(laptop, "c", "first thought")
    unsigned = json.loads(save(laptop, tmp_path / "unsigned.json").read_text("utf-8"))
    press(desktop, "d")
    sign(desktop, "ines ")
    sign(laptop, "Ines")
    signed = json.loads(save(laptop, tmp_path / "signed.json").read_text("utf-8"))
    assert [m["time"] for m in signed["marks"]] == [m["time"] for m in unsigned["marks"]]
    load(desktop, tmp_path / "signed.json", tmp_path / "unsigned.json")
    expect(desktop.locator("#list")).to_contain_text("first thought")
    go(desktop, "#cases")
    expect(row_of(desktop, "hana").locator(".decision")).to_have_text("✕ Dismissed note")


@pytest.mark.parametrize("later", ["changed", "built on"])
def test_marks_stay_out_of_the_same_students_next_assignment(visit, stage, tmp_path, later):
    page = visit(stage("first"), PAIR)
    press(page, "c")
    saved, files = save(page, tmp_path / "marks.json"), STAGES["first"][0]
    if later == "changed":
        files = {path: f"import os\n{text}" for path, text in files.items()}
    else:
        files = files | {
            path.replace("extra", "next"): f"print({path!r})\n" for path in files if "extra" in path
        }
    other, report = write(tmp_path / "lab", files), tmp_path / "report"
    detector.scan(other, output=report, jobs=1)
    page = visit(report, "#marks", like=page)
    page.set_input_files("#files", saved)
    expect(page.locator("#saving")).to_contain_text("another assignment")
    expect(page.locator(".row")).to_have_count(0)
    with pytest.raises(detector.DetectorError, match="marks for other work"):
        detector.scan(other, output=report, marks=saved, jobs=1)


def test_a_version_1_file_opens_in_a_scan_and_in_a_report(visit, tmp_path):
    files = {f"{name}.py": f"print('{name}', 1 + 2)\n" for name in ("ana", "ben", "cem")}
    detector.scan(write(tmp_path / "lab", files), output=tmp_path / "bare", jobs=1)
    detector.scan(tmp_path / "lab", output=tmp_path / "report", marks=VERSION_1, jobs=1)
    loaded = visit(tmp_path / "bare", "#marks")
    load(loaded, VERSION_1)
    for page in (loaded, visit(tmp_path / "report", "#marks")):
        expect(page.locator(".row")).to_contain_text("ana.py and ben.py")
        expect(page.locator(".row .tag")).to_have_text(["? Unsure"])
        expect(page.locator(".row .note")).to_have_text("Too short to tell.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b", "not a marks file"),
        ("[]", "not a marks file"),
        (VERSION_1.read_text("utf-8").replace('"unsure"', "7"), "not a marks file"),
        (VERSION_1.read_text("utf-8").replace('"by"', '"apart":[[0,2]],"by"'), "not a marks file"),
        ('{"format": "detector-marks", "format_version": 99}', "newer"),
    ],
    ids=["csv", "list", "decision", "apart", "newer"],
)
def test_a_bad_marks_file_is_refused(visit, stage, tmp_path, content, message):
    path = tmp_path / "marks.json"
    path.write_text(content, "utf-8")
    with pytest.raises(detector.DetectorError, match=message):
        detector.scan(tmp_path / "none", output=tmp_path / "report", marks=path, jobs=1)
    page = visit(stage("first"))
    page.set_input_files("#files", path)
    expect(page.locator("#saving")).to_contain_text(message)
