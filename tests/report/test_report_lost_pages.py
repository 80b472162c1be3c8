"""A pair whose evidence failed keeps its score and flag, and outputs say why it has no page."""

import json
from dataclasses import replace

import pytest
from classes import SAMPLES, rows
from playwright.sync_api import expect
from termwork import marks_file

import detector
from detector import pipeline
from detector.cli.scan_summary import print_summary
from detector.model.evidence import EvidenceFailure

ELECTION = SAMPLES / "python" / "submissions"
LOST = ("dmitri.py", "hana.py")
WHY = "lining up the two works took longer than is allowed"


@pytest.fixture(autouse=True)
def evidence_fails_for_one_pair(monkeypatch):
    examine_pairs = pipeline.examine_pairs

    def examine_all_but_one(pool, cohort, index, pairs, *rest):
        lost = [pair for pair in pairs if {cohort.members[n].id for n in pair} == set(LOST)]
        seen = examine_pairs(pool, cohort, index, [p for p in pairs if p not in lost], *rest)
        return replace(seen, failures=dict.fromkeys(lost, EvidenceFailure.TIME_LIMIT))

    monkeypatch.setattr(pipeline, "examine_pairs", examine_all_but_one)


def test_every_output_says_why_a_flagged_pair_has_no_page(scanned, visit, tmp_path, capsys):
    report, summary = tmp_path / "report", tmp_path / "summary.md"
    results = detector.scan(ELECTION, output=report, summary=summary, jobs=1)
    [row] = [row for row in rows(report / "pairs.csv") if row["evidence_failure"]]
    assert (row["a"], row["b"], row["flagged"]) == (*LOST, "true")
    stored = json.loads((report / "results.json").read_bytes())["pairs"]
    [pair] = [pair for pair in stored if pair["evidence_failure"]]
    assert (pair["evidence"], pair["evidence_failure"]) == (None, "time-limit")
    assert pair["score"] == next(p.score for p in scanned[1].pairs if (p.a, p.b) == LOST)
    print_summary(results, report)
    unwrapped = " ".join(capsys.readouterr().out.split())
    for text in (unwrapped, summary.read_text("utf-8")):
        assert f"1 pair has no page, because {WHY}" in text and f"no page: {WHY}" in text
    page = visit(report)
    expect(page.locator(".notice", has_text="1 pair has no page")).to_be_visible()
    expect(page.locator(".row", has_text="hana")).to_contain_text(f"No page: {WHY}")
    page = visit(report, "#pair/dmitri.py/hana.py", like=page)
    expect(page.locator(".missing")).to_contain_text(WHY)


def test_a_blind_report_names_no_one_for_a_lost_page(tmp_path):
    detector.scan(ELECTION, output=tmp_path / "report", anonymize=True, jobs=1)
    page = (tmp_path / "report" / "index.html").read_text("utf-8")
    assert "1 pair has no page" in page and "dmitri" not in page


def test_a_case_without_evidence_is_refused_but_its_decision_is_written(tmp_path):
    report, marks = tmp_path / "report", tmp_path / "marks.json"
    detector.scan(ELECTION, output=report, report=False, jobs=1)
    with pytest.raises(detector.DetectorError, match=WHY):
        detector.case(report, LOST, tmp_path / "case.html")
    marks.write_text(marks_file(report, LOST, "confirmed", "staff"), "utf-8")
    done = detector.decisions(report, marks, tmp_path / "decided")
    assert not done.cases and WHY in done.cautions[0]
    assert [row["id"] for row in rows(tmp_path / "decided" / "decisions.csv")] == list(LOST)
