"""A course's pages, opened as files."""

import re
import shutil
from urllib.parse import quote

import pytest
from classes import SAMPLES, function, write
from playwright.sync_api import expect

import detector

WEEKS = [f"homework-{number}" for number in range(1, 4)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two students share a part that is too small for a flag, and two all their work. The site is
    moved, as if it had come by mail."""
    root = tmp_path_factory.mktemp("pages")
    for number, week in enumerate(WEEKS):
        names = ["Nina Ray", "Nina Lee", "Đorđe #1 Lee", "Łukasz Nowak", "Noor O’Brien"]
        names += [f"student{n:02}" for n in range(22)]
        works = {name: function(f"{number}_{place}", 1) for place, name in enumerate(names)}
        shared = "".join(f"    w{number}_{n} = table[{n}] << step // {n + 2}\n" for n in range(6))
        for name in names[1:3]:
            works[name] += f"\n\ndef prepare(table, step):\n{shared}"
        works["student01"] = works["student00"] = function(f"{number}_ring", 4)
        works[f"Once {week}"] = function(f"{number}_once", 1)
        write(root / "term" / week, {f"{name}.py": text for name, text in works.items()})
    detector.course(root / "term", root / "made", jobs=1)
    shutil.rmtree(root / "term")
    return (root / "made").rename(root / "mailed")


def test_every_score_on_a_course_page_links_to_its_evidence_and_no_link_is_dead(site, visit):
    page = visit(site)
    assert page.locator(".sheet span.tag.close, .sheet span.tag.flagged").count() == 0
    assert page.locator('[data-list="pairs"] a.tag.close').count() == 3
    links = "links => links.map(link => link.href)"
    found = set(page.eval_on_selector_all("a[href]", links))
    for student in sorted(link for link in found if "/_students/" in link):
        page.goto(student)
        found.update(page.eval_on_selector_all("a[href]", links))
    found = {re.sub(r"\?[^#]*", "", link) for link in found}
    for link in sorted(link for link in found if "/_students/" not in link and ".csv" not in link):
        page.goto(link)
        if "#pair/" in link:
            page.locator("#pair mark").first.wait_for()


def test_a_course_tables_headings_stay_in_view(site, visit):
    page = visit(site, "#students")
    for width in (1366, 500):
        page.set_viewport_size({"width": width, "height": 500})
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        heading = page.locator('[data-list="students"] th').nth(1)
        assert page.evaluate("scrollY") > 500
        assert heading.evaluate(
            "th => { const box = th.getBoundingClientRect();"
            " return document.elementFromPoint(box.x + 5, box.y + 5) === th }"
        )


def test_search_finds_one_person_and_survives_a_reload(site, visit):
    page = visit(site, "#students")
    page.fill("#search", "lee, nina")
    page.reload()
    [row] = page.locator(".row:visible").all()
    row.get_by_role("link", name="Nina Lee").click()
    assert page.locator("h1").inner_text() == "Nina Lee"
    assert page.locator(".record tbody").count() == len(WEEKS)
    assert "Đorđe #1 Lee" in page.locator(".record").inner_text()


def test_search_takes_plain_spellings_and_two_names_at_once(site, visit):
    page = visit(site, "#students")
    for query, name in (("lukasz", "Łukasz Nowak"), ("noor obrien", "Noor O’Brien")):
        page.fill("#search", query)
        expect(page.locator(".row:visible .who")).to_have_text([name])
    page.get_by_role("link", name="Cases 0").click()
    page.fill("#search", "student01 student00")
    expect(page.locator(".row:visible")).to_have_count(1)


def test_one_key_steps_through_a_term_case_which_is_marked_on_the_way(site, visit):
    page = visit(site)
    page.keyboard.press("t")
    for week in WEEKS:
        expect(page.locator(".bar .assignment")).to_have_text(week)
        expect(page.locator("#term-case [aria-current]")).to_have_text(week)
        page.locator("#pair mark").first.wait_for()
        page.keyboard.press("c")
        expect(page.locator("#saving")).to_contain_text("1 mark")
        page.keyboard.press("t")
    command = page.locator(".just-read code")
    expect(command).to_contain_text(f"detector case {site} student00 student01 -o ")
    expect(page.locator("#start")).to_contain_text("Read case 2")


def test_a_report_links_back_to_its_course_and_follows_no_foreign_address(site, visit):
    foreign = '{"course":"https://example.org/","number":1,"steps":[]}'
    page = visit(site / WEEKS[0], f"?term={quote(foreign)}")
    expect(page.locator("#term-case")).to_have_count(0)
    page.click("#course")
    expect(page.locator("h1")).to_contain_text("1 strong case")


def test_an_unlinked_students_page_says_so_and_short_exercises_are_named(site, visit):
    page = visit(site, "#students/once")
    expect(page.locator(".notice.warning")).to_contain_text("answers are short in homework-1")
    page.locator(".row:visible .who a").first.click()
    expect(page.locator(".student")).to_contain_text("could not be linked")


def test_the_queue_shows_an_assignments_name_and_its_number_of_pairs_whole(visit, tmp_path):
    detector.course(SAMPLES / "term", tmp_path, report=False, jobs=1)
    step = visit(tmp_path).get_by_text("hw2-ledger: 2 pairs to read")
    assert step.evaluate("step => step.scrollWidth <= step.clientWidth")


def test_a_term_of_25_assignments_fits_a_laptops_screen(visit, tmp_path):
    for week in range(25):
        works = {name: function(f"{week}{name}", 2) for name in ("ada", "cem")}
        works["bob"] = works["ada"]
        write(tmp_path / f"term/exercise-{week}", {f"{n}.py": text for n, text in works.items()})
    detector.course(tmp_path / "term", tmp_path / "site", report=False, jobs=1)
    for tab in ("#cases", "#pairs", "#students"):
        page = visit(tmp_path / "site", tab)
        assert page.locator(".row:visible .tag.flagged").count() >= 25
        assert page.evaluate("document.documentElement.scrollWidth") <= 1366
