"""A course's pages, opened as files."""

import shutil

import pytest
from classes import function, write

import detector

WEEKS = [f"homework-{number}" for number in range(1, 4)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Three students share a part that is too small for a flag, so not all are each other's
    closest. The site is moved, as if it had come by mail."""
    root = tmp_path_factory.mktemp("pages")
    for number, week in enumerate(WEEKS):
        names = ["Nina Lee", "Nina Ray", "Đorđe #1 Lee", *(f"student{n:02}" for n in range(24))]
        works = {name: function(f"{number}_{place}", 1) for place, name in enumerate(names)}
        shared = "".join(f"    w{number}_{n} = table[{n}] << step // {n + 2}\n" for n in range(5))
        for name in names[:3]:
            works[name] += f"\n\ndef prepare(table, step):\n{shared}"
        works["student01"] = works["student00"] = function(f"{number}_ring", 4)
        write(root / "term" / week, {f"{name}.py": text for name, text in works.items()})
    detector.course(root / "term", root / "made", jobs=1)
    shutil.rmtree(root / "term")
    return (root / "made").rename(root / "mailed")


def test_every_score_on_a_course_page_links_to_its_evidence_and_no_link_is_dead(site, visit):
    page = visit(site)
    assert page.locator(".sheet span.tag.close, .sheet span.tag.flagged").count() == 0
    assert page.locator('[data-list="pairs"] a.tag.close').count() >= 6
    links = "links => links.map(link => link.href)"
    found = set(page.eval_on_selector_all("a[href]", links))
    for student in sorted(link for link in found if "/_students/" in link):
        page.goto(student)
        found.update(page.eval_on_selector_all("a[href]", links))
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
    assert "Nina Ray" in page.locator(".record").inner_text()
