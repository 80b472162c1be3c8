"""From marks to an outcome: disagreements, decisions.csv, CI, and what a rescan says is new."""

import json
from xml.etree import ElementTree

import pytest
from classes import rows, write
from playwright.sync_api import expect
from reviewing import PAIR, RING, STAGES, go, load, press, row_of, save, sign
from terminal import run


def marks_by(visit, report, name, path, steps):
    page = visit(report)
    sign(page, name)
    for address, keys, *note in steps:
        go(page, address)
        press(page, keys, *note)
    return save(page, path)


@pytest.mark.parametrize(
    ("first", "second"),
    [("c", "d"), ("gc", "d"), ("c", "gd"), ("gc", "gd")],
    ids=["two on a pair", "a pair against its case", "a case against its pair", "two on a case"],
)
def test_a_disagreement_shows_everywhere_until_it_is_settled(visit, stage, tmp_path, first, second):
    report, pair = stage("first"), "#pair/ana/ben"
    theirs = marks_by(visit, report, "Ines", tmp_path / "ines.json", [(pair, first, "look")])
    page = visit(report, pair)
    press(page, second)
    load(page, theirs)
    expect(page.locator(".remarks")).to_contain_text("confirmed. look")
    expect(page.locator(".settling")).to_contain_text("Disputed")
    for tab in ("pairs", "students", "marks", "cases"):
        go(page, f"#{tab}/ana")
        expect(row_of(page, "ana").first.locator(".tag.disputed")).to_be_visible()
    expect(page.locator("#progress")).to_contain_text("1 disputed")
    page.click(".row .opener")
    page.click(".settling >> text=dismissed")
    expect(page.locator(".member .decision")).to_have_text(["✕ Dismissed settled"] * 3)
    expect(page.locator("#pair .tag.disputed")).to_have_count(0)
    expect(page.locator(".remarks")).to_contain_text("Ines")


@pytest.fixture
def reviewed(visit, stage, tmp_path):
    steps = [("#pair/ana/ben", "gc", '=1+1, "same"\nslip'), (PAIR, "d")]
    return marks_by(visit, stage("first"), "Ines", tmp_path / "marks.json", steps)


def test_decisions_reach_every_output(visit, stage, scan_stage, reviewed, tmp_path):
    out, junit, summary = tmp_path / "out", tmp_path / "junit.xml", tmp_path / "summary.md"
    scan_stage("first", out, marks=reviewed, junit=junit, summary=summary)
    listed = {row["id"]: row for row in rows(out / "decisions.csv")}
    expected = dict.fromkeys(RING, "confirmed") | dict.fromkeys(["dmitri", "hana"], "dismissed")
    assert {id: row["decision"] for id, row in listed.items()} == expected
    assert list(listed["ana"])[:3] == ["id", "name", "decision"]
    assert (listed["ana"]["with"], listed["ana"]["reviewers"]) == ("ben; cem", "Ines")
    assert listed["cem"]["notes"] == 'Ines: =1+1, "same"\nslip'
    stored = json.loads((out / "results.json").read_bytes())
    assert {row["id"]: row["decision"] for row in stored["decisions"]} == expected
    for pairs in (rows(out / "pairs.csv"), stored["pairs"]):
        decided = {
            f"{pair['a']} {pair['b']}": pair["decision"] for pair in pairs if pair["decision"]
        }
        assert decided == dict.fromkeys(["ana ben", "ana cem", "ben cem"], "confirmed") | {
            "dmitri hana": "dismissed"
        }
    tests = {test.get("name"): test for test in ElementTree.parse(junit).iter("testcase")}
    assert [name for name, test in tests.items() if test.find("failure") is not None] == RING
    assert "decision: dismissed" in tests["hana"].findtext("system-out")
    assert "3 confirmed and 2 dismissed" in summary.read_text("utf-8")

    offline = visit(stage("first"), "#students")
    load(offline, reviewed)
    expect(row_of(offline, "cem").first.locator(".decision")).to_contain_text("Confirmed")
    from_button = save(offline, tmp_path / "decisions.csv", "#save-decisions")
    assert from_button.read_bytes() == (out / "decisions.csv").read_bytes()


def test_dismissed_pairs_pass_ci_until_their_work_changes(visit, stage, tmp_path):
    steps = [("#pair/ana/ben", "gd"), (PAIR, "d")]
    marks = marks_by(visit, stage("first"), "Ines", tmp_path / "marks.json", steps)
    for name, status in (("first", 0), ("edited", 1)):
        folder = write(tmp_path / name, STAGES[name][0])
        options = "--marks", marks, "--fail-if-flagged", "--jobs", 1
        done = run("scan", folder, "-o", tmp_path / "out", *options)
        assert done.returncode == status
    assert "Cases: 1 dismissed and 1 with no decision" in " ".join(done.stdout.split())
    assert "1 submission changed (hana)" in done.stdout


def test_searches_for_a_state_agree_with_the_counts_and_ignore_notes(visit, stage):
    page = visit(stage("first"), PAIR)
    press(page, "u", "not confirmed, and ana is unmarked")
    go(page, "#pair/ana/cem")
    press(page, "co")
    expect(page.locator("#progress")).to_have_text("1 of 2 marked 1 confirmed 1 unsure 1 unmarked")
    for word in ("confirmed", "unmarked"):
        page.click(f"#progress >> text={word}")
        expect(page.locator(".row")).to_contain_text(["ana"])
        expect(page.locator(".row")).to_have_count(1)
    page.fill("#search", "confirmed")
    expect(page.locator(".tools a")).to_contain_text(
        ["Cases 1", "Pairs 1", "Students 2", "Marks 1"]
    )


def test_a_rescan_says_what_is_new_and_can_show_only_that(visit, scan_stage, tmp_path):
    assert scan_stage("first", tmp_path).changes is None
    changes = scan_stage("grown", tmp_path).changes
    assert (changes.new, changes.changed, changes.gone) == (("dora",), (), ())
    assert changes.newly_flagged
    assert all("dora" in pair for pair in changes.newly_flagged)
    page = visit(tmp_path)
    expect(page.locator("#news")).to_contain_text("1 submission new (dora)")
    page.click("text=Show only what is new")
    expect(page.locator(".row .news")).to_have_text(["new work"])
    expect(page.locator(".row")).to_have_count(1)

    changes = scan_stage("replaced", tmp_path).changes
    assert (changes.new, changes.changed, changes.gone) == ((), ("cem",), ("dora",))
    assert sorted(changes.no_longer_flagged) == [("ana", "cem"), ("ben", "cem")]
    assert scan_stage("excluded", tmp_path).changes.changed == ("cem",)
