"""Marks survive a reload, a rerun and a second reviewer."""

import json
import shutil
from pathlib import Path

import pytest
from classes import run, write
from playwright.sync_api import expect

import detector

PAIR = "#pair/dmitri.py/hana.py"
VERSION_1 = Path(__file__).with_name("marks-version-1.json")


def mark_pair(page, key, note=""):
    page.wait_for_selector("#pair mark")
    page.keyboard.press(key)
    page.keyboard.press("m")
    page.keyboard.type(note)
    page.keyboard.press("Escape")


def save(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return path


def test_a_mark_survives_a_reload_and_says_when_it_is_only_in_the_browser(visit, scanned, tmp_path):
    page = visit(scanned[0], PAIR)
    mark_pair(page, "c", "odd constant")
    page.reload()
    expect(page.locator('[value][aria-pressed="true"]')).to_have_text("✓ Confirmed")
    expect(page.locator("textarea")).to_have_value("odd constant")
    expect(page.locator("#saving")).to_have_text("1 mark only in this browser")
    content = json.loads(save(page, tmp_path / "marks.json").read_text("utf-8"))
    assert content["format_version"] == 1
    assert [(m["students"], m["decision"]) for m in content["marks"]] == [
        (["dmitri.py", "hana.py"], "confirmed")
    ]
    page.reload()
    expect(page.locator("#saving")).to_be_empty()
    page.click("#pair >> text=Confirmed")  # takes it back
    expect(page.locator("#saving")).to_contain_text("only in this browser")
    page.set_input_files("#files", tmp_path / "marks.json")
    expect(page.locator("#saving")).to_contain_text("Loaded")
    expect(page.locator('[value][aria-pressed="true"]')).to_have_count(0)


def test_a_whole_group_is_marked_from_one_of_its_pairs(visit, scanned):
    page = visit(scanned[0], "#pair/bianca.py/farid.py")
    page.wait_for_selector("mark")
    for key in "gcn":
        page.keyboard.press(key)
    expect(page.locator(".remarks")).to_contain_text("You, on a group of 3: confirmed")
    page.click("text=in a group of 3")
    expect(page.locator("#progress")).to_contain_text("1 of 2 marked")
    expect(page.locator('.group [aria-pressed="true"]')).to_have_text("✓ Confirmed")
    page.click("text=Show all")
    expect(page.locator(".row")).to_have_count(2)


def test_two_tabs_keep_each_others_marks(visit, scanned):
    first = visit(scanned[0], PAIR)
    second = visit(scanned[0], "#pair/bianca.py/farid.py", like=first)
    mark_pair(first, "c")
    mark_pair(second, "d")
    expect(visit(scanned[0], "#marks", like=first).locator(".row")).to_have_count(2)


def test_marks_of_several_reviewers_merge_and_a_disagreement_shows(visit, scanned, tmp_path):
    theirs = visit(scanned[0], "#marks")
    theirs.get_by_placeholder("Your name").fill("Second reader")
    theirs.keyboard.press("Enter")
    theirs.goto(theirs.url.replace("#marks", PAIR))
    mark_pair(theirs, "d", "from the lecture")
    ours = visit(scanned[0], PAIR)
    mark_pair(ours, "c")
    ours.set_input_files("#files", save(theirs, tmp_path / "theirs.json"))
    expect(ours.locator(".remarks")).to_contain_text("Second reader: dismissed. from the lecture")
    ours.keyboard.press("o")
    expect(ours.locator(".row", has_text="hana")).to_contain_text("reviewers differ")
    assert len(json.loads(save(ours, tmp_path / "both.json").read_text("utf-8"))["marks"]) == 2


def test_marks_carry_over_to_a_rerun(visit, scanned, election, tmp_path):
    report = shutil.copytree(scanned[0], tmp_path / "report")
    page = visit(report, PAIR)
    mark_pair(page, "d")
    page.keyboard.press("o")
    page.click("button.opener")
    page.click(".group >> text=Confirmed")
    saved = save(page, report / "marks.json")

    files = {f"{name}.py": text for name, text in election.items()}
    files |= {"aaron.py": election["bianca"], "hana.py": election["hana"] + "print('late')\n"}
    late = write(tmp_path / "downloaded again", files)
    assert run("scan", late, "-o", report, "--marks", saved, "--jobs", 1).returncode == 0
    assert saved.exists()
    from_file = visit(report)
    page.reload()
    for shown in (from_file, page):
        expect(shown.locator(".row", has_text="hana")).to_contain_text("Dismissed work changed")
        expect(shown.locator(".row", has_text="2 more")).to_contain_text(
            "Confirmed members changed"
        )
        expect(shown.locator("#saving")).to_be_empty()
    page.locator(".row", has_text="hana").click()
    expect(page.locator(".remarks")).to_contain_text("hana.py has changed")
    page.keyboard.press("d")  # renews it
    expect(page.locator(".remarks")).to_be_empty()
    expect(page.locator('#pair [value][aria-pressed="true"]')).to_have_text("✕ Dismissed")


def test_marks_stay_out_of_another_assignment_with_the_same_name_and_students(
    visit, scanned, election, tmp_path
):
    page = visit(scanned[0], PAIR)
    mark_pair(page, "c")
    saved = save(page, tmp_path / "marks.json")
    files = {f"{name}.py": f"import os\n{text}" for name, text in election.items()}
    other, report = write(tmp_path / scanned[1].name, files), tmp_path / "report"
    detector.scan(other, output=report, jobs=1)
    page = visit(report, "#marks", like=page)
    page.set_input_files("#files", saved)
    expect(page.locator("#saving")).to_contain_text("another assignment")
    expect(page.locator(".row")).to_have_count(0)
    with pytest.raises(detector.DetectorError, match="marks for other work"):
        detector.scan(other, output=report, marks=saved, jobs=1)


def test_a_version_1_file_opens(visit, tmp_path):
    files = {f"{name}.py": f"print('{name}', 1 + 2)\n" for name in ("ana", "ben", "cem")}
    detector.scan(
        write(tmp_path / "lab", files), output=tmp_path / "report", marks=VERSION_1, jobs=1
    )
    row = visit(tmp_path / "report", "#marks").locator(".row")
    expect(row).to_contain_text("ana.py and ben.py")
    expect(row.locator(".tag")).to_have_text(["? Unsure"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        ("a,b", "not a marks file"),
        ("[]", "not a marks file"),
        (VERSION_1.read_text("utf-8").replace('"unsure"', "7"), "not a marks file"),
        ('{"format": "detector-marks", "format_version": 99}', "newer"),
    ],
)
def test_a_bad_marks_file_is_refused_before_the_scan(tmp_path, content, message):
    if content:
        (tmp_path / "marks.json").write_text(content, "utf-8")
    with pytest.raises(detector.DetectorError, match=message):
        detector.scan(
            tmp_path / "none", output=tmp_path / "r", marks=tmp_path / "marks.json", jobs=1
        )
