"""Finding one's way through a report."""

import re
import shlex
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from classes import function, honest, program, renamed, rows, write
from msgspec.structs import replace as changed
from playwright.sync_api import expect

import detector
from detector.commands.destination import Destination
from detector.model.judging import Part, PartScore
from detector.model.pairs import Pairs
from detector.report import sentences

PAIR = "#pair/dmitri.py/hana.py"


def test_the_first_screen_has_the_cases_and_who_was_not_compared(visit, scanned):
    folder, results = scanned
    page = visit(folder)
    expect(page.locator("h1")).to_have_text(re.compile("strong cases? to read"))
    expect(page.locator("#accounting")).to_contain_text("10 of 11 submissions compared")
    expect(page.locator("#accounting li")).to_contain_text("zoe.py")
    expect(page.locator(".row").first).to_be_in_viewport()
    expect(page.locator(".bin .flagged").first).to_be_visible()
    page.click("text=About this scan")
    expect(page.locator("#scan")).to_contain_text(results.settings.paths[0])


def test_search_and_sorting_outlast_a_visit_to_a_pair(visit, scanned):
    page = visit(scanned[0], "#students")
    page.click("th >> text='Student'")
    names = page.locator(".row td:first-child")
    assert names.all_inner_texts() == list(scanned[1].entries)
    page.click("th >> text='Student'")
    expect(names.first).to_have_text("zoe.py")
    page.keyboard.press("/")
    page.keyboard.type("HANÁ")
    expect(names).to_have_text(["hana.py"])
    expect(page.locator(".tools a").first).to_have_text("Cases 1")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#pair h1")).to_have_text("dmitri.py and hana.py")
    page.go_back()
    expect(names).to_have_text(["hana.py"])
    expect(page.locator(".row .opener")).to_be_focused()
    page.fill("#search", "nobody at all")
    expect(page.locator("#list")).to_contain_text("Nothing in this list matches")


def test_the_keys_reach_every_page_and_so_every_flagged_submission(visit, scanned):
    folder, results = scanned
    page, seen, pages = visit(folder, "#case/1"), set(), len(results.pairs.evidence)
    page.wait_for_selector(".review")
    for number in range(1, pages + 1):
        if number > 1 or len(results.cases[0].members) > 2:
            page.keyboard.press("n")
        page.wait_for_selector(f"text=Pair {number} of {pages}")
        heading, evidence = page.inner_text("#pair h1"), page.inner_text(".evidence")
        seen.add(tuple(heading.split(" and ")))
        assert not re.search("copi|cheat|plagiar", evidence, re.IGNORECASE)
    assert seen == {(pair.a, pair.b) for pair in results.pairs if pair.evidence}
    assert {id for case in results.cases for id in case.members} <= set().union(*seen)
    page.keyboard.press("o")
    expect(page.locator("#overview")).to_be_visible()


def test_past_work_and_partners_are_labelled(visit, scanned, tmp_path):
    _, results = scanned
    hana = results.entries["hana.py"]
    past = replace(hana, submission=replace(hana.submission, term="Autumn 2025"))
    pairs = [
        changed(
            pair, relation="past" if pair.b == "hana.py" else "" if pair.flagged else "partners"
        )
        for pair in results.pairs
    ]
    results = replace(
        results,
        entries={**results.entries, "hana.py": past},
        pairs=Pairs.from_list(pairs),
    )
    Destination(tmp_path, (), None, None, anonymize=False).write(results, report=True)
    page = visit(tmp_path)
    expect(page.locator(".row", has_text="hana")).to_contain_text("past: Autumn 2025")
    page.click("nav >> text=Pairs")
    expect(page.locator("#list")).to_contain_text("permitted partners")
    page = visit(tmp_path, PAIR, like=page)
    expect(page.locator(".pane > header").nth(1)).to_contain_text("past: Autumn 2025")
    expect(page.locator(".evidence")).to_contain_text("is past work")


def test_a_match_that_is_all_in_one_file_of_a_project_names_it(visit, tmp_path):
    files = {f"s{n}/part{k}.py": function(f"{n}_{k}") for n in range(8) for k in range(5)}
    files |= {f"s{n}/lib/plotting.py": program("library") for n in range(2)}
    detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    page = visit(tmp_path / "report")
    expect(page.locator(".row")).to_contain_text("mostly in plotting.py")
    page.keyboard.press("n")
    expect(page.locator(".evidence")).to_contain_text("in one file, plotting.py")


def written(results, folder):
    return Destination(folder, (), anonymize=False).write(results, report=True)


def test_each_part_has_a_cell_and_a_filter(visit, scanned, tmp_path):
    _, results = scanned
    names = "count.py", "<b>report</b>"
    scores = {
        rank: changed(
            pair,
            parts=tuple(
                PartScore(name, 0.9, 80, (name == names[1]) == (pair.b == "hana.py"))
                for name in names
            ),
        )
        for rank, pair in enumerate(results.pairs)
        if pair.flagged
    }
    parts = tuple(Part(name, False, 10, results.standard) for name in names)
    results = replace(results, parts=parts, pairs=results.pairs.with_replaced(scores))
    written(results, tmp_path)
    assert {row["parts"] for row in rows(tmp_path / "pairs.csv")} == {"", *names}
    page = visit(tmp_path, "#pairs")
    page.click("#filters >> text=<b>report</b>")
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator(".row .part")).to_have_class(["part answered", "part flagged"])
    page.click("nav >> text=Students")
    expect(page.locator(".row .who")).to_have_text(["dmitri.py", "hana.py"])


def test_short_identical_pairs_are_named(visit, tmp_path):
    files = {f"honest{n:03}.py": f"x = {n}\nprint(x{' + x' * n})\n" for n in range(5)}
    files |= dict.fromkeys(["ana.py", "ben.py"], "for n in range(9):\n    print(n * n)\n")
    results = detector.scan(write(tmp_path / "class", files), jobs=1)
    results = written(results, tmp_path / "report")
    page, said = visit(tmp_path / "report"), " ".join(sentences.list_remarks(results))
    assert "not flagged: ana.py ~ ben.py" in said
    page.click("#short-identical a")
    expect(page.locator("#pair h1")).to_have_text("ana.py and ben.py")


def test_outside_work_has_its_own_place_and_is_not_called_past(visit, tmp_path):
    outside = write(tmp_path / "web", {"forum.py": program("forum")})
    folder = write(tmp_path / "class", honest(6) | {"ana.py": renamed(program("forum"))})
    results = detector.scan(folder, outside=outside, output=tmp_path / "report", jobs=1)
    assert "with 1 outside work" in sentences.describe_compared(results)
    page = visit(tmp_path / "report")
    expect(page.locator("#outside")).to_contain_text("1 student flagged with outside work")
    expect(page.locator(".row")).to_contain_text("outside work")
    assert "past" not in page.inner_text("#overview").lower()
    page.click("#outside a")
    expect(page.locator("#pair h1")).to_contain_text("ana.py")


def test_every_file_that_may_be_lost_work_is_shown(visit, tmp_path):
    files = {f"{name}/work.py": program(name) for name in ("ana", "ben", "cem")}
    files |= {
        "ana/rest.zip": b"PK\3\4 broken",
        "zoe/a.pdf": b"%PDF-1.4",
        "zoe/b.zip": b"PK\3\4 too",
    }
    results = detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    [(_, why)] = sentences.list_not_compared(results.entries.values())
    page = visit(tmp_path / "report", "#students")
    for said in (why, page.inner_text("#accounting li"), page.locator(".row").first.inner_text()):
        assert (said.count("a.pdf"), said.count("b.zip")) == (1, 1)
    expect(page.locator(".row .lost", has_text="rest.zip")).to_be_visible()


def test_a_joined_attempt_is_no_missing_student(visit, tmp_path):
    files = honest(4) | {"ann.py": program("ann"), "ann (1).py": program("ann") + "print(1)\n"}
    results = detector.scan(write(tmp_path / "class", files), output=tmp_path / "report", jobs=1)
    assert sentences.describe_compared(results).startswith("Compared 5 of 5")
    page = visit(tmp_path / "report", "#students/not compared")
    expect(page.locator("#accounting")).to_contain_text("No one was left out")
    expect(page.locator(".row")).to_have_count(0)


def test_over_http_the_case_command_names_the_reports_folder_and_writes_into_it(chromium, scanned):
    folder, _ = scanned
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium.new_page() as page:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/#cases/bianca")
        page.click(".row .opener")
        command = shlex.split(page.locator(".command code").first.inner_text())
        server.shutdown()
    assert command[:3] == ["detector", "case", folder.as_posix()]
    assert command[-1].startswith(f"{folder.as_posix()}/case-")
