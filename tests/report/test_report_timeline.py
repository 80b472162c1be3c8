"""A timeline on a pair's page, in a browser."""

from classes import SAMPLES
from playwright.sync_api import expect

import detector


def test_a_pairs_page_says_who_had_it_first_and_charts_each_record(visit, tmp_path):
    detector.scan(SAMPLES / "history" / "submissions", output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report")
    expect(page.locator(".growth")).to_have_count(0)
    page.locator("a.opener", has_text="ben").first.click()
    expect(page.locator("#pair .fact.first")).to_contain_text("ana has the shared work before")
    expect(page.locator("#pair .growth i")).to_have_count(3 + 2)
