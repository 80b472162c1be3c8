"""A report of real size: every link, the search for people, leaks, and keeping one's place."""

import re
from dataclasses import replace
from datetime import datetime

import pytest
from classes import function, program, write
from playwright.sync_api import expect
from reviewing import go, row_of, save

import detector
from detector.commands.destination import Destination
from detector.report import sentences

CROWD, RING, HONEST = 70, 16, 70
IN_RING = ["Nina Ray", "Đorđe Lee", *(f"Ring Member{n}" for n in range(RING - 2))]
SHARED = [function(f"ring{n}", 2) for n in range(6)]


def _class():
    works = {f"Crowd Member{n}": program("crowd", 1) for n in range(CROWD)}
    works |= {name: "\n".join(SHARED) + function(f"own{n}", 1) for n, name in enumerate(IN_RING)}
    works |= {f"Honest Member{n}": program(n, 1) for n in range(HONEST)}
    works |= {name: program(name[-3:], 1) for name in ("Nina Lee", "Jörg Müller", "Ana Strong")}
    works["Zoe Empty"] = ""
    return {
        f"{name}_{1000 + n}_assignsubmission_file/work.py": text
        for n, (name, text) in enumerate(works.items())
    }


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """With times of hand-in."""
    root = tmp_path_factory.mktemp("large")
    results = detector.scan(write(root / "class", _class()), all_pairs=True, jobs=1)
    entries = {
        id: replace(e, submission=replace(e.submission, handed_in=datetime(2026, 3, 1 + n % 20)))
        for n, (id, e) in enumerate(results.entries.items())
    }
    destination = Destination(root / "report", (), anonymize=False)
    return root / "report", destination.write(replace(results, entries=entries), report=True)


FOLLOW_EVERY_LINK = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const waiting = new Set(["#cases", "#pairs", "#students", "#marks", "#scan"]);
    const dead = [];
    document.body.hidden = true; // laying the pages out would take most of the time
    for (const address of waiting) {
        all("#pair")[0].replaceChildren();
        await new Promise((done) => { onhashchange = done; location.hash = address; });
        const isPair = /^#(pair|case)\\//.test(address);
        while (isPair && !all("#pair :is(.pane, .case, .missing)").length) {
            await new Promise((done) => setTimeout(done));
        }
        const closed = ".ending:not([hidden]) button";
        while (!isPair && all(closed).length) for (const button of all(closed)) button.click();
        const content = all(isPair ? ".pane, .case-text .line" : ".row");
        if (address.includes("/") && !content.length) dead.push(address);
        for (const a of all("main:not([hidden]) a[href]")) waiting.add(a.getAttribute("href"));
    }
    return [[...waiting], dead];
}"""


def test_no_link_is_dead_and_every_page_is_linked(visit, large):
    folder, results = large
    followed, dead = visit(folder, "#scan").evaluate(FOLLOW_EVERY_LINK)
    assert not dead
    assert all(address.startswith("#") for address in followed)
    assert sum(address.startswith("#pair/") for address in followed) >= len(results.pairs.evidence)
    paged = {frozenset((pair.a, pair.b)) for pair in results.pairs if pair.evidence}
    assert all({id, e.closest} in paged for id, e in results.entries.items() if e.nearest)


def test_search_finds_people_on_any_tab_in_any_spelling_and_order(visit, large):
    page = visit(large[0])
    card = page.locator(".person")
    for query in ("Nina Lee", "lee, nina", "ninalee"):
        page.fill("#search", query)
        expect(card).to_have_text([re.compile("Nina Lee.*not flagged.*Closest match")])
        expect(page.locator(".row")).to_have_count(0)
    for query in ("Dorde Lee", "djordje", "LEE ĐORĐE"):
        page.fill("#search", query)
        expect(card).to_have_text([re.compile("Đorđe Lee.*Flagged with.*In case")])
        expect(page.locator(".row")).to_contain_text(["Đorđe Lee"])
    page.click("text=About this scan")
    for query, said in {
        "zoe": "Zoe Empty.*not compared",
        "Joerg Mueller": "Jörg Müller",
        "jorg muller": "Jörg Müller",
        "Ana Strong": "Ana Strong",
    }.items():
        page.fill("#search", query)
        expect(card).to_have_text([re.compile(said)])


def test_a_leak_is_one_solution_with_each_members_closeness(visit, large, tmp_path):
    folder, results = large
    page = visit(folder)
    row_of(page, f"{CROWD} works have much the same solution").locator(".opener").click()
    expect(page.locator(".case-text")).to_contain_text("def part_crowd_0(")
    expect(page.locator(".member .when")).to_have_text([re.compile("2026-03")] * CROWD)
    expect(page.locator(".member .tie a")).to_have_text([re.compile("1.00 with")] * (CROWD - 1))
    for case in results.cases:
        visit(folder, f"#case/{case.number}", like=page).get_by_text("✕ Dismissed").first.click()
    marks = [str(save(page, tmp_path / "marks.json"))]
    dismissed = Destination(tmp_path / "out", marks, anonymize=False).write(results, report=False)
    assert sentences.has_standing_flag(results)
    assert not sentences.has_standing_flag(dismissed)


def test_only_submissions_with_a_page_have_their_code_in_the_folder(large):
    folder, results = large
    paged = {id for pair in results.pairs if pair.evidence for id in (pair.a, pair.b)}
    assert len(list((folder / "works").iterdir())) == len(paged) < len(results.entries)


def test_reload_and_back_keep_the_place_and_a_new_tab_or_sort_starts_at_the_top(visit, large):
    page = visit(large[0])
    go(page, "#students")
    page.fill("#search", "Member")
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY >= 300")

    def is_as_left(y):
        expect(page.locator("#search")).to_have_value("Member")
        expect(page.locator("#list")).to_be_visible()
        assert page.evaluate("scrollY") == y

    y = page.evaluate("scrollY")
    page.reload()
    is_as_left(y)
    page.locator("a.opener").first.dispatch_event("click")
    page.wait_for_selector(".pane")
    page.reload()
    page.go_back()
    is_as_left(y)

    go(page, "#students/member")
    page.get_by_text("Show more").press("Enter")
    expect(page.locator(".row").nth(100).locator(":focus")).to_be_in_viewport()
    page.locator(".row").nth(150).scroll_into_view_if_needed()
    page.reload()
    expect(page.locator(".row").nth(150)).to_be_in_viewport()
    page.locator("nav >> text=Pairs").dispatch_event("click")  # a click() would scroll first
    expect(page.locator(".tools [aria-current]")).to_contain_text("Pairs")
    expect(page.locator(".row").first).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".row").nth(150)).to_be_in_viewport()
    page.locator("th >> text='Student'").dispatch_event("click")
    expect(page.locator(".row").first).to_be_in_viewport()


def test_the_j_key_goes_on_past_the_rows_that_were_drawn(visit, large):
    page = visit(large[0], "#students")
    expect(page.locator(".row")).to_have_count(100)
    page.locator(".row").last.focus()
    page.keyboard.press("j")
    expect(page.locator(".row").nth(100).locator(":focus")).to_be_in_viewport()


@pytest.mark.parametrize("width", [800, 1024])
def test_rows_stay_low_in_a_narrow_window(visit, large, width):
    page = visit(large[0], "#scan")
    page.set_viewport_size({"width": width, "height": 700})
    for tab in ("#cases", "#pairs", "#students"):
        go(page, tab)
        assert max(page.locator(".row").evaluate_all("rows => rows.map(r => r.offsetHeight)")) < 120
        assert page.evaluate("document.documentElement.scrollWidth") <= width
