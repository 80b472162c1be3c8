"""`detector case`."""

import re
import shutil
from hashlib import sha256
from html import unescape
from random import Random

import pytest
from classes import honest, program, renamed, write
from playwright.sync_api import expect
from terminal import run

import detector
from detector import pipeline
from detector.commands import case as command
from detector.support.wording import score

RING = ["bianca.py", "farid.py", "jonas.py"]


def test_a_case_stands_alone_and_prints(visit, scanned, tmp_path):
    folder, results = scanned
    done = run("case", folder, "hana.py", "dmitri.py", "-o", tmp_path / "case.html")
    assert done.returncode == 0
    assert [file.name for file in tmp_path.iterdir()] == ["case.html"]
    page = visit(tmp_path / "case.html")
    pair = next(pair for pair in results.pairs if (pair.a, pair.b) == ("dmitri.py", "hana.py"))
    expect(page.locator(".standing")).to_contain_text(f"a score of {score(pair.basis.score)}")
    expect(page.locator(".standing")).to_contain_text("It is flagged")
    expect(page.locator(".words")).to_contain_text("How alike two works are")
    expect(page.locator("main")).not_to_contain_text(re.compile(r"\d points|strong|moderate"))
    data = results.entries["hana.py"].submission.files[0].data
    expect(page.locator("footer")).to_contain_text(sha256(data).hexdigest())
    page.emulate_media(media="print", color_scheme="dark")
    page.set_viewport_size({"width": 710, "height": 1000})  # A4, less the margins
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.locator("h1")).to_have_css("color", "rgb(27, 33, 41)")
    assert 2 <= page.pdf().count(b"/Type /Page\n") <= 7


def test_a_case_holds_nothing_of_anyone_else(election, tmp_path):
    files = {f"{name}.py": f"{text}# secret of {name}\n" for name, text in election.items()}
    paths = sorted(write(tmp_path / "class", files).iterdir())  # each path names a student
    detector.scan(paths, exclude=["jonas*.txt"], output=tmp_path / "report", report=False, jobs=1)
    detector.case(tmp_path / "report", RING[:2], tmp_path / "case.html")
    text = (tmp_path / "case.html").read_text("utf-8")
    for name in election.keys() - {"elif"}:  # a keyword, too
        assert (name in text) == (f"{name}.py" in RING[:2])
    assert "secret of elif" not in text
    assert str(tmp_path) not in text


def test_a_case_takes_a_group_or_any_submissions(visit, scanned, tmp_path):
    detector.case(scanned[0], [*RING, "grace.py"], tmp_path / "case.html")
    page = visit(tmp_path / "case.html")
    expect(page.locator(".finding")).to_have_count(3)
    expect(page.locator(".sources")).to_have_count(0)
    expect(page.locator("article")).to_have_count(3)
    expect(page.locator("article").last.locator("h2")).to_contain_text("grace.py")
    expect(page.locator("article").last).to_contain_text("It is not flagged")


def test_a_case_checks_that_its_works_have_not_changed(scanned, tmp_path):
    inputs = shutil.copytree(scanned[1].settings.paths[0], tmp_path / "class")
    report, case = tmp_path / "report", tmp_path / "case.html"
    detector.scan(inputs, output=report, report=False, jobs=1)
    shutil.copy(inputs / "bianca.py", inputs / "late.py")
    assert detector.case(report, RING[:2], case) == []
    (inputs / "jonas.py").write_bytes((inputs / "jonas.py").read_bytes() + b"# edited\n")
    assert detector.case(report, RING[:2], case) == []  # its figures are the scan's own
    [caution] = detector.case(report, [*RING[:2], "grace.py", "amara.py", "hana.py"], case)
    assert caution in unescape(case.read_text("utf-8"))
    with pytest.raises(detector.DetectorError, match=r"jonas\.py have changed"):
        detector.case(report, RING, case)
    (inputs / "jonas.py").unlink()
    with pytest.raises(detector.DetectorError, match="gone or changed"):
        detector.case(report, RING, case)


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["hana", "dmitri.py"], "is it 'hana.py'"),
        (["hana.py", "hana.py"], "two or more"),
        (["hana.py", "zoe.py"], "zoe.py was not compared"),
    ],
)
def test_a_case_on_bad_ids_is_refused_with_their_names(scanned, tmp_path, ids, message):
    with pytest.raises(detector.DetectorError, match=message):
        detector.case(scanned[0], ids, tmp_path / "case.html")


def test_a_case_replaces_no_other_kind_of_file(scanned, tmp_path):
    index = shutil.copy(scanned[0] / "index.html", tmp_path)
    with pytest.raises(detector.DetectorError, match="not a case file"):
        detector.case(scanned[0], RING, index)
    with pytest.raises(detector.DetectorError, match="cannot read"):
        detector.case(tmp_path, RING, tmp_path / "case.html")


def test_a_case_is_written_only_as_html_and_not_among_the_submissions(scanned, tmp_path):
    with pytest.raises(detector.DetectorError, match="print it to get a PDF"):
        detector.case(scanned[0], RING, tmp_path / "case.PDF")
    with pytest.raises(detector.DetectorError, match="among the scan's inputs"):
        detector.case(scanned[0], RING, f"{scanned[1].settings.paths[0]}/case.html")
    assert not list(tmp_path.iterdir())


def test_stored_evidence_gives_the_file_that_a_new_scan_would(scanned_java, tmp_path, monkeypatch):
    def made():
        detector.case(scanned_java[0], ["bruno", "felix"], tmp_path / "case.html", full=True)
        return re.sub("This file made.*", "", (tmp_path / "case.html").read_text("utf-8"))

    with monkeypatch.context() as patch:
        patch.delattr(pipeline, "rank_class")
        recalled = made()
    monkeypatch.setattr(command, "_find_stored_pairs", lambda *_: [])
    assert made() == recalled


def test_a_case_takes_a_large_group(tmp_path):
    ring = {f"r{n:02}.py": renamed(program("ring", 1), f"_{n}") for n in range(65)}
    detector.scan(
        write(tmp_path / "class", honest(70) | ring),
        output=tmp_path / "report",
        report=False,
        jobs=1,
    )
    detector.case(tmp_path / "report", ring, tmp_path / "case.html")
    assert (tmp_path / "case.html").read_text("utf-8").count("<article") == 64


@pytest.mark.parametrize("suffix", [".py", ".txt"])
def test_a_case_on_any_pair_prints_legibly_on_15_pages(visit, tmp_path, suffix):
    def work(n, *, is_copy):
        text = program(f"long{n}", 3).replace("table", "table_of_all_the_values")
        text = "".join(f"# remark {n} {k} {'on this ' * 30}\n" for k in range(3)) + text
        if suffix == ".txt":
            words = [
                re.sub(r"\d", "", sha256(f"{n} {k}".encode()).hexdigest())[:7] for k in range(600)
            ]
            return " ".join(word + "." * (k % 15 == 14) for k, word in enumerate(words))
        return renamed(text) if is_copy else text

    files = {f"{id}/part{n}{suffix}": work(n, is_copy=id == "b") for id in "ab" for n in range(20)}
    detector.scan(
        write(tmp_path / "class", files), output=tmp_path / "report", report=False, jobs=1
    )
    detector.case(tmp_path / "report", ["a", "b"], tmp_path / "case.html")
    page = visit(tmp_path / "case.html")
    page.emulate_media(media="print")
    assert 8 <= page.pdf(format="Letter").count(b"/Type /Page\n") <= 15
    size = page.locator(".line").first.evaluate("line => getComputedStyle(line).fontSize")
    assert float(size.removesuffix("px")) * 0.75 > 8.4
    expect(page.locator("article > .soft")).to_contain_text(
        re.compile(r"\d+ longest and rarest of the 20")
    )


def test_a_printed_document_keeps_its_direction_and_its_tables_cells(visit, tmp_path):
    letters = "אבגדהוזחטיכלמנסעפצקרשת"
    random = Random(0)
    words = ["".join(random.choices(letters, k=5)) for _ in range(120)]
    text = "".join(" ".join(words[n : n + 10]) + ".\n" for n in range(0, 100, 10))
    text += "\t".join(words[100:]) + "\n"
    files = write(tmp_path / "class", {"a.txt": text, "b.txt": text})
    detector.scan(files, output=tmp_path / "report", report=False, jobs=1)
    detector.case(tmp_path / "report", ["a.txt", "b.txt"], tmp_path / "case.html")
    page = visit(tmp_path / "case.html")
    page.emulate_media(media="print")
    expect(page.locator(".line").first).to_have_css("direction", "rtl")
    expect(page.locator(".tab")).to_have_count(2 * 19)
    expect(page.locator(".tab").first).to_have_css("border-left-width", "1px")
