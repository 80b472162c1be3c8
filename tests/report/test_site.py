"""`detector serve`, as an instructor uses it: a real process, and a real browser."""

import shutil
import socket
import subprocess
import sys
from zipfile import ZipFile

import psutil
import pytest
from classes import SAMPLES, rows, run, write
from playwright.sync_api import expect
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
    page.get_by_label("Name", exact=True).fill(name)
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
    page.get_by_text("Students and groups").click()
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
    assert [path.name for path in (tmp_path / "term").iterdir()] == ["hw1.zip"]

    dropped = page.evaluate_handle("new DataTransfer()")
    for name in ("a.py", "b.py"):
        dropped.evaluate("(drop, name) => drop.items.add(new File(['print(1)'], name))", name)
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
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


def test_marks_from_two_tabs_survive_a_kill(start, browse, term):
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
    second.keyboard.press("u")
    expect(second.locator("#saving")).to_contain_text("no longer running")

    _, again = start(term)
    assert again.split("/")[3] != address.split("/")[3]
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
