"""The main path of a review in Firefox, which keeps each local file's storage to itself."""

import os
import shutil

import pytest
from classes import rows
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Firefox on PATH")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    log = str(tmp_path / "gecko.log")  # never os.devnull: Marionette first deletes its log
    browser = Marionette(bin=path, port=0, headless=True, prefs=downloads, gecko_log=log)
    browser.start_session()
    browser.set_window_rect(width=1366, height=800)
    browser.timeout.implicit = 10
    yield browser
    browser.cleanup()


def test_a_review_runs_from_the_first_screen_to_the_list_of_decisions(
    firefox, scan_stage, tmp_path
):
    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def shows(selector, text):
        Wait(firefox, 10).until(lambda _: text in " ".join(find(selector).text.split()))

    def downloaded(button, name):
        find(button).click()
        Wait(firefox, 10).until(
            lambda _: (tmp_path / name).exists() and (tmp_path / name).stat().st_size
        )
        return tmp_path / name

    report = tmp_path / "report"
    scan_stage("first", report)
    firefox.navigate((report / "index.html").as_uri())
    find("#search").send_keys("hana")
    find(".person a").click()
    shows("#pair h1", "dmitri and hana")
    assert find(".pane mark").text.strip()
    find(".pane .scroller").send_keys("c")
    find("#pair textarea").send_keys("the same slip")
    firefox.refresh()
    shows('#pair [value][aria-pressed="true"]', "Confirmed")
    firefox.go_back()
    shows(".row .decision", "Confirmed")
    assert find("#search").get_property("value") == "hana"

    find("#filtered button").click()
    find('.tools a[href="#cases"]').click()
    find("#search").send_keys("cem")
    find(".row .opener").click()
    assert find(".case-text .line").is_displayed()
    find('.case [value="dismissed"]').click()
    marks, decisions = (
        downloaded("#save", "marks-lab.json"),
        downloaded("#save-decisions", "decisions.csv"),
    )
    assert [row["decision"] for row in rows(decisions)] == ["dismissed"] * 3 + ["confirmed"] * 2

    scan_stage("first", report, marks=marks)
    assert (report / "decisions.csv").read_bytes() == decisions.read_bytes()
    scan_stage("grown", tmp_path / "later")
    firefox.navigate((tmp_path / "later" / "index.html").as_uri())
    firefox.execute_script("arguments[0].hidden = false", [find("#files")])
    find("#files").send_keys(str(marks))
    shows("#progress", "1 confirmed 1 dismissed 1 unmarked")
