"""Cases in every output: their order and facts, a question's answer, and taking a member out."""

from dataclasses import replace
from datetime import datetime, timedelta
from xml.etree import ElementTree

import pytest
from classes import rows
from msgspec.structs import replace as changed
from playwright.sync_api import expect
from reviewing import go, load, press, row_of, save, sign

from detector.cli.scan_summary import print_summary
from detector.commands.destination import Destination
from detector.model.pairs import Pairs
from detector.report import ci_reports, sentences
from detector.report.case_facts import CaseDescriber

PRESSED = '[value][aria-pressed="true"]'


def rewrite(results, folder, *marks):
    return Destination(folder, [str(path) for path in marks], anonymize=False).write(
        results, report=True
    )


def test_the_csv_files_number_the_cases_alike(staged):
    cases = rows(staged[0] / "cases.csv")
    assert ",".join(cases[0]) == "case,kind,students,assignments,parts,facts,decision"
    assert ",".join(cases[0].values()) == "1,strong,ana;ben;cem,lab,q2.py,signature;identical,"
    assert [row["kind"] for row in cases] == ["strong", "strong", "question", "moderate"]
    first_case = {(row["a"], row["b"]): row["group"] for row in rows(staged[0] / "pairs.csv")}
    assert {pair: number for pair, number in first_case.items() if number} == {
        ("ana", "ben"): "1",
        ("ana", "cem"): "1",
        ("ben", "cem"): "1",
        ("dev", "eli"): "4",
    }


def test_every_summary_quotes_a_signature_and_calls_a_mention_no_more(visit, staged, capsys):
    folder, results = staged
    print_summary(results, folder / "index.html")
    page = visit(folder)
    on_row = page.locator(".row").first.inner_text()
    page.keyboard.press("n")
    markdown = ci_reports.render_scan_markdown(results).replace("\\", "")
    for text in (capsys.readouterr().out, markdown, on_row, page.inner_text(".case .facts")):
        said = " ".join(text.split())
        assert "The work of ben is signed with the name or ID of ana (work.py, line 1)" in said
        assert "# Author: <b>Ana</b>" in said
        assert "The work of cem mentions ana" in said
        assert said.count("signed") == 1
        assert "ana and cem have an identical file (work.py)" in said
        assert "group" not in said.lower().replace(str(folder).lower(), "")


@pytest.mark.parametrize("year", [2026, 1900])  # a spreadsheet's zero, before any time of Windows
def test_a_case_says_how_far_apart_its_works_were_handed_in(staged, year):
    results, noon = staged[1], datetime(year, 3, 1, 12)
    times = {"dev": noon, "eli": noon + timedelta(minutes=14)}
    entries = {
        id: replace(entry, submission=replace(entry.submission, handed_in=times.get(id)))
        for id, entry in results.entries.items()
    }
    describer = CaseDescriber(replace(results, entries=entries))
    assert "They were handed in about 14 minutes apart." in describer.summarize(results.cases[3])
    assert not describer.list_statements(results.cases[1])


def test_the_first_screen_sets_strong_cases_questions_and_leads_apart(visit, staged):
    page = visit(staged[0])
    expect(page.locator("h1")).to_have_text("2 strong cases to read")
    expect(page.locator(".heading b")).to_have_text(["Strong cases.", "Questions.", "Leads."])
    page.click("text=See the questions")
    expect(page.locator(".row .who")).to_have_text(["fay, gus, hal"])


def test_a_question_shows_its_text_flags_no_one_and_keeps_its_answer(visit, staged, tmp_path):
    folder, results = staged
    asking = replace(results, cases=(changed(results.cases[2], number=1),))
    assert not sentences.has_standing_flag(asking)
    assert not list(ElementTree.fromstring(ci_reports.render_scan_junit(asking)).iter("failure"))
    page = visit(folder, "#case/3")
    expect(page.locator(".case-text")).to_contain_text("def lecture(<b>):")
    expect(page.locator(".member th")).to_have_text(["fay", "gus", "hal"])
    press(page, "c")
    page.get_by_label("Take out: gus").click()
    later = replace(asking, cases=(changed(asking.cases[0], members=("gus", "hal", "ida")),))
    rewrite(later, tmp_path / "later", save(page, tmp_path / "marks.json"))
    assert rows(tmp_path / "later" / "cases.csv")[0]["decision"] == "confirmed"
    assert [row["id"] for row in rows(tmp_path / "later" / "decisions.csv")] == [
        "fay",
        "hal",
        "ida",
    ]
    page = visit(tmp_path / "later", "#case/1", like=page)
    expect(page.locator(PRESSED)).to_contain_text("copied")
    press(page, "d")
    expect(page.locator(".member .decision")).to_have_text(["✕ Dismissed"] * 3)


def test_one_click_takes_a_member_out_of_a_confirmed_case(visit, staged, tmp_path):
    page = visit(staged[0], "#case/1")
    press(page, "c")
    page.get_by_label("Take out: cem").click()
    decisions = page.locator(".member .decision")
    expect(decisions).to_have_text(["✓ Confirmed", "✓ Confirmed", "✕ Dismissed"])
    expect(page.locator(".command code")).to_contain_text(" ana ben -o")
    done = rewrite(staged[1], tmp_path / "out", save(page, tmp_path / "marks.json"))
    tests = ElementTree.fromstring(ci_reports.render_scan_junit(done)).iter("testcase")
    failed = [test.get("name") for test in tests if test.find("failure") is not None]
    assert failed == ["ana", "ben", "dev", "eli"]
    page.get_by_label("Put back: cem").click()
    expect(decisions).to_have_text(["✓ Confirmed"] * 3)


def test_a_pair_that_is_read_in_a_case_is_marked_in_that_case_alone(visit, staged):
    page = visit(staged[0], "#case/2")
    press(page, "do")
    expect(page.locator(".row .decision")).to_have_text(["", "✕ Dismissed", "", ""])


def test_an_undone_settlement_leaves_both_marks_in_dispute(visit, staged, tmp_path):
    theirs, page = visit(staged[0], "#case/4"), visit(staged[0], "#case/4")
    press(theirs, "d")
    press(page, "c")
    load(page, save(theirs, tmp_path / "theirs.json"))
    page.click(".settling >> text=dismissed")
    expect(page.locator(".tag.disputed")).to_have_count(0)
    page.click(".remarks >> text=Take back")
    expect(page.locator(".settling")).to_contain_text("Disputed")
    expect(page.locator(PRESSED)).to_have_text("✓ Confirmed")


def test_a_second_reviewer_in_one_browser_leaves_the_first_ones_marks(visit, staged, tmp_path):
    page = visit(staged[0], "#case/4")
    press(page, "c", "hers")
    for name, keys in (("Ines", ""), ("Omar", "d"), ("ines", "")):
        sign(page, name)
        go(page, "#case/4")
        press(page, keys)
    expect(page.locator(PRESSED)).to_have_text("✓ Confirmed")
    expect(page.locator("#signer")).to_have_text("Marking as ines")
    row = rows(save(page, tmp_path / "decisions.csv", "#save-decisions"))[0]
    assert (row["decision"], row["notes"]) == ("disputed", "ines: hers")
    assert row["reviewers"] == "ines; Omar"


def test_a_parts_cell_has_its_own_number_and_the_keys_keep_to_its_filter(visit, staged):
    page = visit(staged[0], "#pairs")
    expect(page.locator(".row").first.locator(".part")).to_have_text(["2", "3"])
    page.click("#filters >> text=q3.py")
    page.keyboard.press("n")
    expect(page.locator("#cases-stepper")).to_contain_text("Case 2 of 4")
    expect(page.locator("#pairs")).to_contain_text("Pair 1 of 2")
    page.keyboard.press("n")
    expect(page.locator("#pair h1")).to_have_text("dev and eli")


def test_a_closest_match_is_red_only_if_flagged_and_says_how_to_open_it(visit, staged, tmp_path):
    results = staged[1]
    entries = {**results.entries, "ben": replace(results.entries["ben"], nearest=(("cem", 1),))}
    pairs = (pair if pair.flagged else changed(pair, evidence=None) for pair in results.pairs)
    rewrite(replace(results, entries=entries, pairs=Pairs.from_list(pairs)), tmp_path)
    page = visit(tmp_path, "#students/ben")
    expect(row_of(page, "ben").locator(".score")).to_have_class("score")
    row_of(page, "ben").get_by_text("How to compare them").click()
    expect(page.locator(".missing code")).to_contain_text(" ben cem -o")


@pytest.mark.parametrize("address", ["#cases", "#case/1", "#case/2", "#case/3", "#marks"])
def test_no_screen_runs_off_a_phone(visit, staged, address):
    page = visit(staged[0], "#case/4")
    page.set_viewport_size({"width": 390, "height": 700})
    press(page, "c")
    go(page, address)
    page.wait_for_selector(":is(#list .row, #pair .review):visible")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    button = page.locator("#keys").bounding_box()
    assert button["x"] + button["width"] <= 390


def test_another_script_can_open_a_case_add_a_bar_and_bind_a_key(visit, staged):
    page = visit(staged[0])
    page.evaluate("""() => {
        report.addBar(Object.assign(document.createElement("p"), { textContent: "In the term" }));
        report.bindKey("t", () => report.openCase(["cem", "ben"]), "next in the term");
    }""")
    page.keyboard.press("t")
    expect(page.locator(".member th")).to_have_text(["ana", "ben", "cem"])
    expect(page.get_by_text("In the term", exact=True)).to_be_in_viewport()
    page.evaluate("report.openPair('eli', 'dev')")
    expect(page.locator("#pair h1")).to_have_text("dev and eli")
    assert page.evaluate("document.documentElement.scrollHeight") <= 700


def test_a_reason_that_half_the_class_has_is_one_row_and_hides_no_other():
    many = [(f"s{n}", "only starter code") for n in range(60)]
    assert sentences.gather_by_reason([*many, ("zoe", "a broken zip")]) == [
        ("zoe", "a broken zip"),
        ("s0, s1, s2, s3 and 56 more", "only starter code"),
    ]
    assert sentences.gather_by_reason(many[:9]) == many[:9]
