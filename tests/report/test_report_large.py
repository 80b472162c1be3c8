"""A report of real size: every link, the search for people, rings, and keeping one's place."""

import json
import re
from dataclasses import replace
from datetime import datetime

import pytest
from classes import function, program, write
from msgspec.structs import replace as changed
from playwright.sync_api import expect
from reviewing import go, row_of

import detector
from detector.commands.destination import Destination
from detector.report import sentences

CROWD, RING, HONEST = 80, 16, 130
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
    """With times of hand-in, and one pair of the ring listed but not flagged."""
    root = tmp_path_factory.mktemp("large")
    results = detector.scan(write(root / "class", _class()), all_pairs=True, jobs=1)
    entries = {
        id: replace(e, submission=replace(e.submission, handed_in=datetime(2026, 3, 1 + n % 20)))
        for n, (id, e) in enumerate(results.entries.items())
    }
    rank = next(n for n, p in enumerate(results.pairs) if "Ray" in p.a and "Member3" in p.b)
    unflagged = changed(results.pairs[rank], flagged=False, reason="", strength="")
    results = replace(results, pairs=results.pairs.with_replaced({rank: unflagged}))
    destination = Destination(root / "report", (), anonymize=False)
    return root / "report", destination.write(replace(results, entries=entries), report=True)


FOLLOW_EVERY_LINK = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const waiting = new Set(["#groups", "#pairs", "#students", "#marks", "#scan"]);
    const dead = [];
    document.body.hidden = true; // laying the pages out would take most of the time
    for (const address of waiting) {
        all("#pair")[0].replaceChildren();
        await new Promise((done) => { onhashchange = done; location.hash = address; });
        const isPair = address.startsWith("#pair/");
        while (isPair && !all("#pair :is(.pane, .missing)").length) {
            await new Promise((done) => setTimeout(done));
        }
        const closed = '.ending:not([hidden]) button, #list [aria-expanded="false"]';
        while (!isPair && all(closed).length) for (const button of all(closed)) button.click();
        if (address.includes("/") && !all(isPair ? ".pane" : ".row").length) dead.push(address);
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
        expect(card).to_have_text([re.compile(f"Đorđe Lee.*Flagged with.*group of {RING}")])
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


def test_a_rings_squares_are_true_readable_and_reached_by_keyboard(visit, large):
    page = visit(large[0], "#groups/Nina Ray")
    page.click("button.opener")
    expect(page.locator(".matrix .timeline")).to_have_count(RING)
    expect(page.locator("a.square")).to_have_count(RING * (RING - 1) - 2)
    expect(page.locator('.square[title*="not flagged"]')).to_have_text(["", ""])
    square = page.locator("a.square").first
    expect(square).to_have_text(re.compile(r"\d"))
    assert min(square.bounding_box()["width"], square.bounding_box()["height"]) >= 20
    page.locator(".matrix tbody a").first.focus()
    for key in ("Tab", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    title = page.locator("a.square:focus").get_attribute("title")
    page.keyboard.press("Enter")
    expect(page.locator("#pair h1")).to_contain_text(title.split(" and ")[0])


def test_a_crowd_of_identical_works_is_drawn_as_one_set_and_counted_alike_everywhere(visit, large):
    folder, results = large
    page = visit(folder)
    row_of(page, f"and {CROWD - 2} more").click()
    expect(page.locator(".picture h4")).to_have_text([f"{CROWD} works with identical files"])
    expect(page.locator(".crowd a")).to_have_count(CROWD)
    assert page.inner_text(".group code").count("Crowd") >= CROWD
    stored = json.loads((folder / "results.json").read_bytes())["pairs"]
    said = f"At least {sum(pair['flagged'] for pair in stored):,} pairs flagged"
    assert sentences.describe_flags(results).startswith(said)
    expect(page.locator(".summary")).to_contain_text(said)


def test_only_submissions_with_a_page_have_their_code_in_the_folder(large):
    folder, results = large
    paged = {id for pair in results.pairs if pair.evidence for id in (pair.a, pair.b)}
    assert len(list((folder / "works").iterdir())) == len(paged) < len(results.entries)


def test_reload_and_back_keep_the_place_and_a_new_tab_or_sort_starts_at_the_top(visit, large):
    page = visit(large[0])
    page.fill("#search", "Nina Ray")
    page.click("button.opener")
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY >= 300")

    def is_as_left(y):
        expect(page.locator("#search")).to_have_value("Nina Ray")
        expect(page.locator(".matrix")).to_be_visible()
        assert page.evaluate("scrollY") == y

    y = page.evaluate("scrollY")
    page.reload()
    is_as_left(y)
    page.locator("a.square").first.dispatch_event("click")
    page.wait_for_selector(".pane")
    page.reload()
    page.go_back()
    is_as_left(y)

    go(page, "#students/member")
    page.click("text=Show more")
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
    for tab in ("#groups", "#pairs", "#students"):
        go(page, tab)
        assert max(page.locator(".row").evaluate_all("rows => rows.map(r => r.offsetHeight)")) < 100
        assert page.evaluate("document.documentElement.scrollWidth") <= width
