"""What is highlighted is what matched, and what students wrote stays text."""

import csv
import json
import os
from dataclasses import replace

import numpy as np
import pytest
from classes import write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace as changed
from playwright.sync_api import expect

import detector
from detector.commands.destination import Destination
from detector.model.evidence import CHANGED, SAME, Evidence, Listing, Region, Span, stretches
from detector.model.pairs import Pairs
from detector.model.submissions import Document, SourceFile
from detector.report.html.pages import make_page, make_work_data

TEXTS = st.text("ab \t\n\n<>&\"'/\\\0é中😀\u202e\u2028", min_size=4, max_size=60)
SHOWN = """(selector) => [1, 2].map((side) => {
    const marked = {};
    const parts = [...document.querySelectorAll(selector.replace('SIDE', side))];
    for (const mark of parts.flatMap((part) => [...part.querySelectorAll('mark')])) {
        marked[mark.dataset.region] = (marked[mark.dataset.region] ?? '') + mark.textContent;
    }
    const lines = parts.flatMap((part) => [...part.querySelectorAll('.line')]);
    return { marked, text: lines.map((line) => line.textContent).join('') };
})"""
IN_REPORT = ".panes > section:nth-of-type(SIDE)"
IN_CASE = ".whole:nth-of-type(SIDE)"


def assert_painted(page, selector, texts, regions):
    """`texts` has each side's files."""
    left, right = page.evaluate(SHOWN, selector)
    assert left["marked"].keys() == right["marked"].keys()
    shown = [(left["marked"][number], right["marked"][number]) for number in left["marked"]]
    matched = [
        tuple(
            "".join(
                texts[side][span.file][start:end]
                for kind, start, end in stretches(span, marks)
                if kind in (SAME, CHANGED)
            )
            for side, (span, marks) in enumerate(((r.a, r.marks_a), (r.b, r.marks_b)))
        )
        for r in regions
    ]
    assert sorted(shown) == sorted(matched)
    for side, files in zip((left, right), texts, strict=True):
        assert len(side["text"]) == sum(map(len, files))
        assert all(text in side["text"] for text in files)


@st.composite
def sides(draw):
    """Files, and spans in them that may touch but do not overlap, in any order."""
    texts, spans = draw(st.lists(TEXTS, min_size=1, max_size=3)), []
    for file, text in enumerate(texts):
        cuts = sorted(draw(st.sets(st.integers(0, len(text)), min_size=2, max_size=6)))
        spans += [
            Span(file, *cuts[n : n + 2]) for n in range(0, len(cuts) - 1, draw(st.integers(1, 2)))
        ]
    return texts, draw(st.permutations(spans))


def with_pair(results, texts, regions, language="python"):
    """The results with made-up works and evidence for the best pair, and no other page."""
    pair, entries, listings = results.pairs[0], dict(results.entries), {}
    for id, files in zip((pair.a, pair.b), texts, strict=True):
        sources = tuple(SourceFile(f"f{n}", language, t.encode()) for n, t in enumerate(files))
        entries[id] = replace(
            entries[id],
            submission=replace(entries[id].submission, files=sources),
            hashes=tuple(file.data.hex() for file in sources),
            starter_spans=(),
        )
        listings[id] = tuple(
            Listing(Document(text), np.array([[1, 3, 4]]), np.array([[2, 4]])) for text in files
        )
    evidence = Evidence(tuple(regions), 0.5, 0.5, 30, (), (), (), ())
    pairs = Pairs.from_list(
        [changed(pair, evidence=evidence), *(changed(p, evidence=None) for p in results.pairs[1:])]
    )
    return replace(results, entries=entries, listings=listings, pairs=pairs)


def test_the_highlighted_text_is_exactly_the_matched_text(visit, scanned):
    folder, results = scanned
    pair = results.pairs[0]
    page = visit(folder)
    show = """([shown, ...works]) => {
        receivePage(shown);
        works.forEach(receiveWork);
        return showPair(studentsById.get(shown.a), studentsById.get(shown.b));
    }"""

    @settings(
        max_examples=15,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(sides(), sides(), st.sampled_from(["python", "text"]))
    def check(a, b, language):
        regions = [
            Region(x, y, 30, 0, marks_a="c1o1s1n1" * (x.end - x.start > 4), marks_b="c1")
            for x, y in zip(a[1], b[1], strict=False)
        ]
        made = with_pair(results, (a[0], b[0]), regions, language)
        data = {**make_page(made.pairs[0], made).data(), "html": "<p class=standing></p>"}
        works = [
            make_work_data(made.entries[id].submission, made.listings[id])
            for id in (pair.a, pair.b)
        ]
        page.evaluate(show, json.loads(json.dumps([data, *works])))
        assert_painted(page, IN_REPORT, (a[0], b[0]), regions)

    check()


def test_a_real_pair_is_painted_whole_in_the_report_and_in_a_case(visit, scanned_java, tmp_path):
    folder, results = scanned_java
    pair = results.pairs[0]
    texts = [[file.document.text for file in results.listings[id]] for id in (pair.a, pair.b)]
    page = visit(folder, f"#pair/{pair.a}/{pair.b}")
    page.wait_for_selector("mark")
    assert_painted(page, IN_REPORT, texts, pair.evidence.regions)
    detector.case(folder, [pair.a, pair.b], tmp_path / "case.html", full=True)
    assert_painted(visit(tmp_path / "case.html", like=page), IN_CASE, texts, pair.evidence.regions)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")
def test_markup_in_students_work_is_shown_as_text(visit, election, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    comment = f"# a rather unusual remark </script><script>alert(2)</script> <!-- {markup} 😀\n"
    names = [f"{markup}'\"%#$(id)", "=cmd|' calc'!A0"]
    files = {f"{name}/{markup}.py": comment + election["amara"] for name in names}
    files |= {f"<b>empty/{markup}.rar": "?", **{f"{n}.py": election[n] for n in ("caleb", "elif")}}
    report = tmp_path / "report"
    detector.scan(write(tmp_path / "<i>class", files), output=report, jobs=1)
    detector.case(report, names, tmp_path / "case.html", full=True)

    page = visit(report)
    expect(page.locator("#accounting")).to_contain_text("<b>empty")
    page.locator(".row").first.click()
    expect(page.locator("#pair h1")).to_have_text(" and ".join(names))
    expect(page.locator(".for-panel code")).to_contain_text(f"""'{markup}'\\''"%#$(id)'""")
    page.fill("#pair textarea", markup)
    for shown in (page, visit(tmp_path / "case.html", like=page)):
        expect(shown.locator(".line", has_text="unusual").first).to_have_text(comment)
        expect(shown.locator(".details")).to_contain_text(markup)
        assert not shown.locator("img").count()
    for tab in ("Overview", "Pairs", "Students", "Marks"):
        page.get_by_role("link", name=tab).first.click()
        expect(page.locator("#list")).to_contain_text(markup)
    for table in ("pairs.csv", "submissions.csv"):
        with (report / table).open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert f"'{names[1]}" in cells
        assert not [cell for cell in cells if cell.startswith("=")]


def test_a_notebook_is_shown_as_written(visit, election, tmp_path):
    cells = [{"cell_type": "markdown", "source": "Notes"}]
    cells += [
        {"cell_type": "code", "source": code} for code in ("x = '''😀\n%d'''", election["amara"])
    ]
    files = {"a.ipynb": json.dumps({"cells": cells}), "b.py": election["amara"]}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report", "#pair/a.ipynb/b.py")
    expect(page.locator(".cell")).to_have_text(["Cell 1", "Cell 2", "Cell 3"])
    expect(page.locator(".line").first).to_have_text("Notes")
    expect(page.locator(".line[data-line='2']", has_text="%d").first).to_have_text("%d'''")
    expect(page.locator(".cell + .line").last).to_have_text(election["amara"].split("\n")[0])


def test_prose_reads_as_text_and_lists_its_other_flags(visit, scanned, tmp_path):
    text = "Tides rise twice a day. " * 30 + "\n\nThe moon pulls the sea.\n"
    regions = [Region(Span(0, 0, 200), Span(0, 24, 224), 41, 0)]
    results = with_pair(scanned[1], ([text], [text]), regions, "text")
    Destination(tmp_path, (), None, None, anonymize=False).write(results, report=True)
    pair = results.pairs[0]
    page = visit(tmp_path, f"#pair/{pair.a}/{pair.b}")
    expect(page.locator(".evidence")).to_contain_text("41 words")
    expect(page.locator(".evidence")).not_to_contain_text("token")
    expect(page.locator(".line").first).not_to_have_css(
        "font-family",
        page.evaluate("getComputedStyle(document.querySelector('.file-name')).fontFamily"),
    )
    assert not page.locator("#pair .string").count()
    flagged = [p for p in results.pairs[1:] if p.flagged and {p.a, p.b} & {pair.a, pair.b}]
    expect(page.locator(".partners li")).to_have_count(len(flagged))
