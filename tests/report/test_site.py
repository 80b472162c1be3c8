"""`detector serve`, as an instructor uses it: a real process, and a real browser."""

import shutil
import socket
import subprocess
import sys
from zipfile import ZipFile

import psutil
import pytest
from classes import SAMPLES, program, rows, write
from playwright.sync_api import expect
from terminal import run
from termwork import copy_of_term

import detector
from detector.report.folder import lock_folder, replace_files

TERM = SAMPLES / "term"
PATIENCE = 30_000  # milliseconds, for a scan on a busy machine


@pytest.fixture
def start(tmp_path):
    """Starts a site, and returns its process and its address."""
    servers = []

    def start(*arguments):
        command = [
            sys.executable,
            "-P",
            "-m",
            "detector",
            "serve",
            "--no-browser",
            *map(str, arguments),
        ]
        servers.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return servers[-1], servers[-1].stdout.readline().strip()

    yield start
    for server in servers:
        server.kill()
        server.communicate()


@pytest.fixture
def browse(chromium):
    """Opens a new tab. A script's error, or a refusal by the policy, fails the test."""
    context, faults = chromium.new_context(viewport={"width": 1366, "height": 800}), []
    context.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)

    def browse(address):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda m: "Failed to load" in m.text or faults.append(m.text))
        page.goto(address)
        return page

    yield browse
    expect.set_options(timeout=None)
    context.close()
    assert not faults


@pytest.fixture
def term(tmp_path):
    return copy_of_term(tmp_path)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, opener, files):
    with page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files(files)


def add_assignment(page, opener, files, name):
    choose(page, button(page, opener), files)
    answer(page, name)


def drop(place, files):
    dropped = place.page.evaluate_handle("new DataTransfer()")
    for file in files.items():
        dropped.evaluate(
            "(drop, [name, text]) => drop.items.add(new File([text], name))", list(file)
        )
    place.dispatch_event("drop", {"dataTransfer": dropped})


def answer(page, text):
    page.get_by_label("Name", exact=True).fill(text)
    page.keyboard.press("Enter")


def downloaded(page, opener):
    with page.expect_download() as download:
        opener.click()
    return download.value.path()


def mark(page, key):
    """Returns when the site has answered that the mark is stored."""
    page.locator("#pair .decisions").wait_for()
    decision = {"c": "confirmed", "d": "dismissed"}[key]
    with page.expect_response(
        lambda r: r.url.endswith("/marks") and decision in r.request.post_data
    ):
        page.keyboard.press(key)


def test_an_empty_site_leads_to_a_case_file_and_the_decisions(start, browse, tmp_path):
    _, address = start()
    page = browse(address)
    expect(page.locator("h1")).to_have_text("Add your first assignment")
    download = shutil.make_archive(tmp_path / "submissions", "zip", TERM / "hw2-ledger")
    add_assignment(page, "Choose a download", download, "Ledger #2")
    expect(page.locator("#found")).to_contain_text("6 submissions found")
    starter = page.get_by_role("group", name="Starter code")
    choose(page, button(starter, "Add file"), TERM / "handouts/ledger.py")
    expect(page.locator("#found")).to_contain_text("Also 1 starter file")
    teams = write(tmp_path, {"teams.csv": "bianca,jonas\n"}) / "teams.csv"
    choose(page, button(page.get_by_role("group", name="Teams"), "Add file"), teams)
    expect(page.get_by_text("in a team")).to_have_count(2)

    page.get_by_text("All assignments").click()
    add_assignment(page, "Choose a folder", TERM / "hw1-words", "Words")
    expect(page.locator("#found")).to_contain_text("5 submissions found")
    page.get_by_text("All assignments").click()
    button(page, "Scan 2 assignments").click()
    page.get_by_role("link", name="Open report").first.click()

    button(page, "Compare two").click()
    page.get_by_label("First student").fill("amara")
    page.get_by_label("Second student").fill("jonas")
    page.keyboard.press("Enter")
    expect(page.locator("#pair")).to_contain_text("balances.setdefault")
    expect(page.locator("#pair")).to_contain_text("get_customer")

    page.evaluate("location.hash = 'pair/bianca.py/farid.py'")
    expect(page.locator("#pair")).to_contain_text("to_cents")
    mark(page, "c")
    case = downloaded(page, page.locator("#pair").get_by_role("button", name="Case file").first)
    assert "detector case" in case.read_text("utf-8") and "parse_amount" in case.read_text("utf-8")

    page.get_by_text("All assignments").click()
    decisions = rows(downloaded(page, button(page, "Download decisions")))
    assert [(row["assignment"], row["id"], row["decision"]) for row in decisions] == [
        ("Ledger #2", "bianca.py", "confirmed"),
        ("Ledger #2", "farid.py", "confirmed"),
    ]
    with ZipFile(downloaded(page, button(page, "Download zipped report"))) as packed:
        packed.extractall(tmp_path / "mailed")
    page.get_by_text("is in your downloads").wait_for()
    page.get_by_text("The term’s cases").click()
    term_case = downloaded(page, page.locator('[data-decision="confirmed"] .get-file').first)
    assert "over a term" in term_case.read_text("utf-8")
    page.get_by_role("link", name="farid").first.click()
    expect(page.locator(".record")).to_contain_text("confirmed")

    # What was set in the browser gives the command line the same result.
    detector.course(tmp_path / "detector-term", tmp_path / "typed", jobs=1)
    for name in ("students.csv", "decisions.csv", "Ledger #2/pairs.csv"):
        assert rows(tmp_path / "typed" / name) == rows(
            tmp_path / "mailed/detector-term-report" / name
        )


def test_a_corrupt_upload_is_explained_and_is_replaced_only_when_asked(start, browse, tmp_path):
    page = browse(start("term")[1])
    broken = write(tmp_path, {"broken.zip": b"PK\x03\x04 cut short"}) / "broken.zip"
    add_assignment(page, "Choose a download", broken, "hw1")
    expect(page.locator("#found")).to_contain_text("This cannot be read")
    expect(page.locator("#found")).to_contain_text("hw1.zip")

    page.get_by_text("All assignments").click()
    add_assignment(page, "Choose a folder", TERM / "hw1-words", "hw1")
    expect(page.locator("#question")).to_contain_text("There is already hw1.zip")
    page.keyboard.press("Escape")
    expect(page.locator("#work")).to_be_hidden()
    assert [path.name for path in (tmp_path / "term").glob("hw*")] == ["hw1.zip"]

    drop(page.locator("h1"), {"a.py": "print(1)", "b.py": "print(1)"})
    page.get_by_label("Name", exact=True).fill("hw1")
    button(page, "Add").click()
    button(page, "Replace").click()
    expect(page.locator("#found")).to_contain_text("2 submissions found")
    [old] = (tmp_path / "term/detector-uploads/replaced").glob("*/hw1.zip")
    assert old.read_bytes() == broken.read_bytes()


def test_a_cancelled_scan_stops_and_the_next_one_works(start, browse, term):
    server, address = start(term)
    page = browse(address)
    output = term / "detector-course"
    replace_files(output, [])
    with lock_folder(output / "hw2-ledger"):  # so that the scan cannot get past this assignment
        button(page, "Scan 3 assignments").click()
        expect(page.locator("#stage")).to_contain_text("hw2-ledger")
        page.reload()
        expect(page.locator("#stage")).to_contain_text("hw2-ledger")
        scanning = psutil.Process(server.pid).children(recursive=True)
        page.locator("#cancel").click()
        expect(page.locator("#told")).to_contain_text("cancelled")
        _, alive = psutil.wait_procs(scanning, timeout=0.5)
        assert scanning and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    expect(page.get_by_role("link", name="Open report")).to_have_count(1)
    button(page, "Scan 2 assignments").click()
    expect(page.get_by_role("link", name="Open report")).to_have_count(3)


def test_marks_from_two_tabs_and_a_note_typed_afterwards_survive_a_kill(start, browse, term):
    detector.course(term, term / "detector-course", jobs=1)
    server, address = start(term)
    report = "report/hw2-ledger/index.html#pair/"
    first, second = (
        browse(f"{address}{report}farid.py/{other}.py") for other in ("bianca", "jonas")
    )
    mark(first, "c")
    mark(second, "d")
    server.kill()
    server.wait()
    second.get_by_label("Note on this pair").fill("typed while down")
    expect(second.locator("#saving")).to_contain_text("no longer running")

    _, again = start(term)
    assert again.split("/")[3] != address.split("/")[3]
    expect(browse(again).locator("#told")).to_contain_text("now saved")
    assert "typed while down" in (term / "detector-marks/hw2-ledger.json").read_text()
    page = browse(f"{again}{report}farid.py/jonas.py")
    expect(page.locator('#pair .decisions [aria-pressed="true"]')).to_contain_text("Dismissed")
    detector.course(term, term / "detector-course", jobs=1)
    decided = {
        (r["a"], r["b"]): r["decision"] for r in rows(term / "detector-course/hw2-ledger/pairs.csv")
    }
    assert decided["bianca.py", "farid.py"] == "confirmed"
    assert decided["farid.py", "jonas.py"] == "dismissed"


def test_a_busy_port_gets_a_one_line_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--no-browser", "--port", taken.getsockname()[1], cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "choose another --port" in done.stderr
    assert not list(tmp_path.iterdir())


def test_the_site_listens_on_this_computer_only(start):
    server, address = start()
    [listener] = psutil.Process(server.pid).net_connections()
    assert address.startswith(f"http://127.0.0.1:{listener.laddr.port}/")
    assert listener.laddr.ip == "127.0.0.1"


def test_late_batches_a_dropped_file_and_a_rename_all_reach_the_report(start, browse, tmp_path):
    def make_zip(batch, students):
        folder = write(tmp_path / batch / "work", {f"{s}.py": program(s) for s in students})
        return shutil.make_archive(tmp_path / batch / "submissions", "zip", folder)

    page = browse(start("term")[1])
    other = shutil.copy(make_zip("two", "efgh"), tmp_path / "submissions (1).zip")
    choose(page, button(page, "Choose a download"), [make_zip("one", "abcd"), other])
    answer(page, "hw1")
    expect(page.locator("#question")).to_contain_text("submissions (1).zip")
    answer(page, "hw2")
    page.get_by_role("link", name="hw1", exact=True).click()
    for found, student in enumerate(["yan", "zoe"], 5):
        late = page.get_by_role("group", name="Late work")
        choose(page, button(late, "Add file"), make_zip(student, [student]))
        page.get_by_role("button", name="A download").click()
        expect(page.locator("#found")).to_contain_text(f"{found} submissions found")
    drop(page.locator("#found"), {"main.py": program("a")})
    button(page.locator("#question"), "Late work").click()
    answer(page, "Kim Ode")
    expect(page.locator("#found")).to_contain_text("Kim Ode")

    button(page, "Scan").click()
    page.get_by_role("link", name="Open report").click()
    page.locator("#start").click()
    mark(page, "c")
    page.get_by_text("All assignments").click()
    page.get_by_role("link", name="hw1", exact=True).click()
    button(page, "Rename").click()
    answer(page, "Lab one")
    expect(page.locator("h1")).to_have_text("Lab one Up to date")
    expect(page.locator(".heading")).to_contain_text("7 of 7 compared")
    page.get_by_role("link", name="Open report").click()
    page.evaluate("location.hash = 'pair/a.py/Kim%20Ode'")
    expect(page.locator('#pair .decisions [aria-pressed="true"]')).to_contain_text("Confirmed")
    case = downloaded(page, page.locator("#pair").get_by_role("button", name="Case file").first)
    assert "Lab one" in case.read_text("utf-8")


def test_a_passage_declared_given_stops_flagging_until_it_is_undone(start, browse, tmp_path):
    works = {f"s{n}.py": program(f"own {n}") for n in range(8)}
    works |= {name: works[name] + program("public test") for name in ("s2.py", "s3.py")}
    write(tmp_path / "term/hw1", works)
    detector.course(tmp_path / "term", tmp_path / "term/detector-course", jobs=1)
    address = start("term")[1]
    page = browse(f"{address}report/hw1/index.html#pair/s2.py/s3.py")
    button(page, "Declare given").click()
    page.get_by_role("button", name="Take all").click()
    button(page, "Declare given and scan again").press("c")  # which must not mark the pair
    button(page, "Declare given and scan again").click()
    expect(page.locator("#pair > header")).to_contain_text("not flagged")
    [passage] = (tmp_path / "term").rglob("given-passage-*")
    assert {line.strip() for line in passage.read_text().splitlines()} <= {
        line.strip() for line in ["", *works["s2.py"].splitlines()]
    }
    assert not list((tmp_path / "term").glob("detector-marks/*.json"))

    page.goto(f"{address}assignments/hw1")
    expect(page.locator("#given pre")).to_have_text(passage.read_text())
    button(page, "Undo").click()
    expect(page.locator(".heading")).to_contain_text("2 flagged")
    assert not passage.exists()


def test_no_page_is_wider_than_a_phone_and_an_error_is_a_page(start, browse, term):
    detector.course(term, term / "detector-course", jobs=1)
    address = start(term)[1]
    page = browse(address)
    page.set_viewport_size({"width": 390, "height": 800})
    for path in ("", "assignments/hw2-ledger", "report/index.html", "report/hw1-words/index.html"):
        page.goto(address + path)
        edges = page.locator(".bar > *").evaluate_all(
            "all => all.map(e => e.getBoundingClientRect().right)"
        )
        assert max(edges) <= 390, path
        assert "report" in path or page.evaluate("document.documentElement.scrollWidth") == 390
    page.goto(address + "assignments/none")
    expect(page.get_by_role("link", name="Back to the assignments")).to_be_visible()


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_NOFILE"), reason="needs limits on another process")
def test_a_folder_with_more_large_files_than_may_be_open_is_uploaded(start, browse, tmp_path):
    server, address = start("term")
    psutil.Process(server.pid).rlimit(psutil.RLIMIT_NOFILE, (32, 32))
    files = {f"s{n}/data.bin": bytes([n]) * 520_000 for n in range(34)}
    page = browse(address)
    add_assignment(page, "Choose a folder", write(tmp_path / "class", files), "hw1")
    expect(page.locator("h1")).to_contain_text("hw1")
    assert all((tmp_path / "term/hw1" / path).read_bytes() == files[path] for path in files)


def test_the_case_file_button_is_in_view_for_a_pair_and_for_a_case(start, browse, term):
    detector.course(term, term / "detector-course", jobs=1)
    page = browse(f"{start(term)[1]}report/hw2-ledger/index.html#pair/bianca.py/farid.py")
    page.set_viewport_size({"width": 1366, "height": 450})
    opener = button(page.locator("#pair"), "Case file")
    expect(opener).to_be_in_viewport(ratio=1)
    page.evaluate("location.hash = 'case/1'")
    expect(page.locator("#pair")).to_contain_text("3 members")
    expect(opener).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        opener.click()
    assert download.value.suggested_filename.endswith("-and-others.html")
