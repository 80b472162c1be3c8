"""Past work in the report."""

from classes import write
from playwright.sync_api import expect

import detector


def test_past_work_is_labelled_wherever_it_is_named(visit, election, tmp_path):
    files = {f"{name}.py": text for name, text in election.items()}
    past = write(
        tmp_path / "2025", {"hana.py": files.pop("hana.py"), "amara.py": files["amara.py"]}
    )
    report = tmp_path / "report"
    detector.scan(write(tmp_path / "class", files), past=past, output=report, jobs=1)
    page = visit(report)
    expect(page.locator("#accounting")).to_contain_text("9 of 9 submissions compared")
    expect(page.locator("#accounting")).to_contain_text("2 past submissions")
    expect(page.locator(".row", has_text="dmitri")).to_contain_text("past: 2025")
    page.click("nav >> text=Pairs")
    expect(page.locator(".row", has_text="own past work")).to_contain_text("amara.py")
    page.locator(".opener", has_text="dmitri").first.click()
    for place in ("#pair h1", ".pane >> nth=1", ".evidence p >> nth=1", ".renaming th >> nth=1"):
        expect(page.locator(place)).to_contain_text("past")

    detector.case(report, ["dmitri.py", "2025/hana.py"], tmp_path / "case.html")
    page = visit(tmp_path / "case.html")
    text = page.inner_text("main")
    assert text.count("2025/hana.py") == text.count("2025/hana.py (past)") > 3
    expect(page.locator("footer")).to_contain_text("Class9 submissions")


def test_anonymized_past_work_keeps_its_label_and_loses_its_name(visit, election, tmp_path):
    files = {f"{name}.py": text for name, text in election.items()}
    past = write(tmp_path / "2025", {"okonkwo.py": f"{files.pop('hana.py')}# ask Okonkwo\n"})
    folder, report = write(tmp_path / "class", files), tmp_path / "report"
    results = detector.scan(folder, past=past, output=report, anonymize=True, jobs=1)
    pair = next(pair for pair in results.pairs if pair.relation == "past")
    detector.case(report, [pair.a, pair.b], report / "case.html")
    expect(visit(report / "case.html").locator("article h2")).to_contain_text("(past: 2025)")
    written = (path.read_text("utf-8") for path in report.rglob("*") if path.is_file())
    assert "okonkwo" not in "".join(written).lower()
