"""Documents in the report and in a case."""

import re
import shutil

import pytest
from classes import SAMPLES, pair_of, write
from playwright.sync_api import expect

import detector
from detector.support.wording import percent

PASTED = {
    "en": ("ingrid.txt", "daichi.txt", "elif.txt"),
    "zh": ("zhoulan.txt", "hexin.txt", "maqiang.txt"),
}
FONT = "line => getComputedStyle(line).fontFamily"
UNITS = {"en": ("words", "characters"), "zh": ("characters", "words")}
WORDS_FOR_CODE = re.compile(r"\b(code|tokens?|comments?|functions?|variables)\b", re.IGNORECASE)


@pytest.fixture(scope="module", params=PASTED)
def essays(request, tmp_path_factory):
    """The language, the report's folder and the results, for a sample with one report doubled."""
    root, sample = tmp_path_factory.mktemp("essays"), SAMPLES / f"essays-{request.param}"
    folder = shutil.copytree(sample / "submissions", root / "class")
    shutil.copy(sorted(folder.iterdir())[1], folder / "twin.txt")
    results = detector.scan(folder, starter=sample / "starter", output=root / "report", jobs=1)
    return request.param, root / "report", results


def test_arabic_prose_and_names_run_right_to_left(visit, tmp_path):
    text = " ".join(f"كتب الطالب في الفقرة {n * 37} جملة عن التجربة رقم {n}." for n in range(40))
    files = {"ليلى.txt": text, "سمير.txt": f"{text}\n\nA closing line in English."}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/سمير.txt/ليلى.txt")
    expect(page.locator(".line", has_text="الطالب").first).to_have_css("direction", "rtl")
    expect(page.locator(".line", has_text="English")).to_have_css("direction", "ltr")
    expect(page.locator(".pane > header b").first).to_have_css("direction", "rtl")


def assert_reads_as_text(paragraph):
    assert "monospace" not in paragraph.evaluate(FONT)
    assert paragraph.evaluate("line => line.scrollWidth <= line.clientWidth")
    assert paragraph.bounding_box()["height"] > 50


def test_a_pasted_document_reads_as_text_and_shows_each_source(visit, essays):
    language, report, results = essays
    pasted, first, second = PASTED[language]
    page = visit(report, f"#pair/{first}/{pasted}")
    assert_reads_as_text(page.locator(".line:has(mark)").first)
    left, right = (
        page.locator(".pane").nth(side).locator("mark[data-number='1']") for side in (0, 1)
    )
    expect(right).to_have_css(
        "background-color", left.evaluate("m => getComputedStyle(m).backgroundColor")
    )
    sources = pair_of(results, first, pasted).evidence.sources_b
    assert {source.id for source in sources} == {first, second}
    assert page.locator(".sources li").all_text_contents() == [
        f"{source.id}{' (shown)' * (source.id == first)}{percent(source.share)}"
        for source in sources
    ]
    page.click(f".sources >> text={second}")
    expect(page.locator("#pair h1")).to_have_text(f"{second} and {pasted}")


def test_a_report_on_prose_uses_the_words_for_documents(visit, essays):
    language, report, results = essays
    page, (unit, other_unit) = visit(report), UNITS[language]
    expect(page.locator(".row", has_text="twin.txt")).to_contain_text("Identical document")
    expect(page.locator("#list")).to_contain_text(re.compile(r"\d identical (paragraph|sentence)"))
    said = page.locator("#overview, #help").all_text_contents()
    for number in range(1, sum(pair.flagged for pair in results.pairs) + 1):
        page.keyboard.press("n")
        page.wait_for_selector(f"text=Pair {number} of")
        said.append(page.text_content(".evidence"))
    assert not WORDS_FOR_CODE.findall(" ".join(said))
    assert re.search(rf"\d {unit}", said[-1])
    assert not re.search(rf"\d {other_unit}", " ".join(said))


def test_a_case_reads_as_text_and_names_each_source(visit, essays, tmp_path):
    language, report, _ = essays
    pasted, *sources = PASTED[language]
    detector.case(report, PASTED[language], tmp_path / "case.html")
    page = visit(tmp_path / "case.html")
    for text in (f"Of the document of {pasted}", *(f"% matches that of {id}" for id in sources)):
        expect(page.locator(".sources")).to_contain_text(text)
    assert "monospace" not in page.locator(".line").first.evaluate(FONT)
    said = page.locator("header, h3, .evidence, .legend, .notice, footer").all_text_contents()
    assert not WORDS_FOR_CODE.findall(" ".join(said))


def test_the_j_key_goes_to_the_match_and_a_sentence_shows_its_partner(visit, tmp_path):
    essays = [
        p.read_text("utf-8") for p in sorted((SAMPLES / "essays-en/submissions").glob("*.txt"))
    ]
    own, other = (" ".join(text.split()) for text in essays[:2])
    first = "Seven grey herons stood motionless along the frozen canal at dawn. "
    second = "Nobody in the village could remember a winter quite as long as this one. "
    third = "Later the ferryman painted his boat a defiant shade of orange and sailed. "
    files = {
        "a.txt": f"{third}{own} {first}{second}",
        "b.txt": f"{third}{other} {other} {first.replace('grey', 'tall')}{second}",
    }
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/a.txt/b.txt")
    page.wait_for_selector("mark")
    page.keyboard.press("k")
    for sentence in page.locator("mark", has_text="Nobody in").all():
        expect(sentence).to_be_in_viewport()
    sentence.hover()
    expect(page.locator(".paired")).to_have_text([second.strip(". ")] * 2)
