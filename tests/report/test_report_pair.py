"""Reading a pair's page."""

from classes import honest, program, write
from playwright.sync_api import expect

import detector

PAIR = "#pair/dmitri.py/hana.py"


def test_a_click_or_a_key_brings_the_matching_passage_level(visit, scanned_java):
    page = visit(scanned_java[0], "#pair/bruno/felix")
    page.wait_for_selector("mark")
    gap = """() => new Promise((done) => setTimeout(() => {
        const [a, b] = [...document.querySelectorAll('.current[data-number]')]
            .map((mark) => mark.getBoundingClientRect().top);
        done(Math.abs(a - b));
    }, 100))"""
    for key in "jjk":
        before = page.inner_text("#matches")
        page.keyboard.press(key)
        assert page.inner_text("#matches") != before
        assert page.evaluate(gap) < 2
    for side in (0, 1):
        mark = page.locator(".pane").nth(side).locator("mark[data-number]").nth(3 + side)
        mark.click(position={"x": 4, "y": 4})
        expect(page.locator("#matches")).to_contain_text(
            f"Match {mark.get_attribute('data-number')} "
        )
        assert page.evaluate(gap) < 2
        expect(mark).to_be_in_viewport()
    page.locator(".details code").first.click()
    for quirk in page.locator(".pane").all():
        expect(quirk.locator(".quirk.current").first).to_be_in_viewport()


def test_the_sides_scroll_together_within_a_match(visit, election, tmp_path):
    lines = election["amara"].splitlines(keepends=True)
    spaced = "".join(line + "\n" * (n % 3 == 0) for n, line in enumerate(lines))
    files = {"a.py": election["amara"], "b.py": spaced}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/a.py/b.py")
    page.locator(".pane .scroller").first.hover()
    page.mouse.wheel(0, 650)
    page.wait_for_function(
        """() => {
            const [a, b] = [...document.querySelectorAll('.scroller')].map((c) => c.scrollTop);
            return a > 600 && b > a + 100;
        }"""
    )
    right = "document.querySelectorAll('.pane .scroller')[1].scrollTop"
    page.keyboard.press("s")
    before = page.evaluate(right)
    page.mouse.wheel(0, -2000)
    page.wait_for_function("() => !document.querySelector('.pane .scroller').scrollTop")
    assert page.evaluate(right) == before


def test_files_are_paired_and_starter_code_is_greyed(visit, scanned_java):
    page = visit(scanned_java[0], "#pair/bruno/felix")
    page.wait_for_selector("mark")
    left, right = (
        pane.locator(".file-name b").all_text_contents() for pane in page.locator(".pane").all()
    )
    assert left.index("Spot.java") == right.index("Bay.java")
    assert "public interface Garage" in "".join(page.locator(".starter").all_text_contents())
    expect(page.locator("ul.strongest")).to_contain_text("no one else has this")
    expect(page.locator(".renaming")).to_contain_text("spots")


def test_a_report_prints_all_of_the_code(visit, scanned):
    page = visit(scanned[0], PAIR)
    page.wait_for_selector("mark")
    page.emulate_media(media="print")
    assert page.evaluate(
        "[...document.querySelectorAll('.pane .scroller')]"
        ".every((code) => code.scrollHeight <= code.clientHeight + 2)"
    )
    assert page.pdf().count(b"/Type /Page\n") >= 2


def test_a_large_project_is_shown_whole(visit, tmp_path):
    files = {f"s{n}/part{k}.py": program(f"p{k}", 12) for n in range(2) for k in range(6)}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/s0/s1")
    lines = sum(text.count("\n") for text in files.values())
    assert lines > 3000
    expect(page.locator(".pane .line")).to_have_count(lines)
    page.keyboard.press("k")
    expect(page.locator("mark.current[data-number]").last).to_be_in_viewport()


def test_a_row_of_the_table_leads_to_both_functions(visit, scanned_java):
    page = visit(scanned_java[0], "#pair/bruno/felix")
    page.locator("section:has(.counterparts) .more").click()
    page.locator(".counterparts tr", has_text="checkOut").press("Enter")
    for heading in ("int checkOut(", "int release("):
        expect(page.locator(".line", has_text=heading)).to_be_in_viewport()
    expect(page.locator(".counterparts tr", has_text="canHold")).to_contain_text("identical")


def test_the_others_who_have_a_passage_are_named(visit, tmp_path):
    files = honest(6) | dict.fromkeys(["a.py", "b.py", "c.py"], program("ring"))
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/a.py/b.py")
    expect(page.locator("#about-match")).to_contain_text("1 other has this. Also in: c.py")
    page.click("#about-match a")
    expect(page.locator("#pair h1")).to_have_text("a.py and c.py")


def test_parts_show_on_the_page_and_in_a_case(visit, tmp_path):
    files = {f"s{n}/q{k}.py": program(f"{n}_{k}", 2) for n in range(12) for k in (1, 2, 3)}
    files["s1/q2.py"] = files["s0/q2.py"]
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    detector.case(tmp_path / "report", ["s0", "s1"], tmp_path / "case.html")
    page = visit(tmp_path / "report", "#pair/s0/s1")
    case = visit(tmp_path / "case.html", like=page)
    expect(page.locator(".parts tr:has(.flagged)")).to_contain_text("q2")
    expect(page.locator("#about-match")).to_contain_text("q2")
    expect(page.locator(".standing h3")).to_contain_text("strong flag")
    expect(case.locator("main")).to_contain_text("The program flags the pair, for q2.")
    expect(case.locator(".lined-up th >> nth=0")).to_contain_text("q2")
    page.locator(".parts tr", has_text="q3").click()
    expect(page.locator(".line", has_text="def part_1_3_0")).to_be_in_viewport()


def test_code_has_room_in_a_small_window(visit, scanned):
    page = visit(scanned[0], PAIR)
    page.set_viewport_size({"width": 1024, "height": 700})
    assert page.locator(".pane .line").first.bounding_box()["width"] > 52 + 55 * 7.2


LEAST_CONTRAST = """() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const light = (...colours) => {
        for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => (c / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = (e) =>
        e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
    return Math.min(...[...document.querySelectorAll('.line, .line span')].map((e) => {
        const ink = getComputedStyle(e, e.matches('.line') ? '::before' : null).color;
        const [x, y] = [light(...behind(e)), light(ink)];
        return Math.max(x / y, y / x);
    }));
}"""


def test_grey_text_can_be_read_in_both_themes(visit, scanned_java):
    page = visit(scanned_java[0], "#pair/bruno/felix")
    page.wait_for_selector(".starter")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(LEAST_CONTRAST) >= 4.5


def test_only_unexpected_invisible_characters_are_boxed(visit, election, tmp_path):
    note = "# 👩\u200d💻 ❤\ufe0f\u200d🔥 می\u200cخواهم क्\u200dष to\u200dtal su\u200bm\n"
    files = dict.fromkeys(["a.py", "b.py"], note + election["amara"])
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/a.py/b.py")
    expect(page.locator(".pane").first.locator(".invisible")).to_have_count(2)
