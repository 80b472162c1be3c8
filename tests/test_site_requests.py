"""What the local site allows and refuses, request by request."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pytest
from classes import honest, program, write
from termwork import copy_of_term, marks_file

import detector
import detector.archive
from detector.web import create_app
from detector.web.site import Site

TOKEN, PORT = "token", 8000
ORIGIN = f"http://127.0.0.1:{PORT}"


class Visitor:
    """Calls the application itself; no socket is opened."""

    def __init__(self, folder):
        self.site = Site(folder)
        self.app = create_app(self.site, TOKEN, "ticket", PORT)

    def close(self):
        self.site.close()

    def open(self, path, token=TOKEN, **options):
        return self.app.test_client().open(f"/{token}/{path}", base_url=ORIGIN, **options)

    def post(self, path, **fields):
        return self.open(path, method="POST", data=fields)

    def upload(self, name, files, **fields):
        parts = [(BytesIO(text.encode()), path) for path, text in files.items()]
        return self.post("uploads", name=name, files=parts, **fields)


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    term = copy_of_term(tmp_path_factory.mktemp("served"))
    detector.course(term, term / "detector-course", jobs=1)
    return term


@pytest.fixture
def visitor(scanned, tmp_path):
    with closing(Visitor(shutil.copytree(scanned, tmp_path / "term"))) as visitor:
        yield visitor


def everything_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_route_needs_the_token_the_host_and_the_origin(visitor):
    before = everything_under(visitor.site.folder)
    for rule in visitor.app.url_map.iter_rules():
        values = {"name": "site.css" if "any(" in rule.rule else "hw1-words", "path": "index.html"}
        path = rule.build({key: values[key] for key in rule.arguments})[1].split("/", 2)[2]
        method = "POST" if "POST" in rule.methods else "GET"
        for wrong in (
            {"token": "tokem"},
            {"token": "tökén"},
            {"headers": {"Host": f"elsewhere.example:{PORT}"}},
            {"headers": {"Origin": "http://elsewhere.example"}},
            {"headers": {"Origin": f"http://127.0.0.1:{PORT + 1}"}},
            {"headers": {"Origin": "null"}},
        ):
            answer = visitor.open(path, method=method, **wrong)
            assert answer.status_code == 403, (path, wrong)
    refusal = visitor.open("", token="wrong", headers={"Accept": "text/html"})
    assert "whole address" in refusal.text and f"/{TOKEN}/" not in refusal.text
    assert everything_under(visitor.site.folder) == before and not visitor.site.job
    assert visitor.open("", headers={"Origin": ORIGIN}).status_code == 200


def test_the_address_that_starts_the_browser_works_once(visitor):
    assert visitor.open("", token="ticket").location == f"/{TOKEN}/"
    assert visitor.open("", token="ticket").status_code == 403


def test_every_answer_has_a_policy_that_runs_no_inline_script_but_the_reports(visitor):
    for path in (
        "",
        "assignments/hw1-words",
        "report/index.html",
        "report/hw3-maze/index.html",
        "no",
    ):
        headers = visitor.open(path).headers
        policy = dict(part.split(None, 1) for part in headers["Content-Security-Policy"].split(";"))
        assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
        own, *hashes = policy["script-src"].split()
        assert (own, [each[:7] for each in hashes]) == ("'self'", ["'sha256"] * ("hw3" in path))
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_only_what_a_scan_wrote_is_served(visitor, tmp_path):
    report = visitor.site.output / "hw1-words"
    write(tmp_path, {"private.html": "private"})
    write(report, {"planted.html": "<script>alert(1)</script>"})
    (report / "link.html").symlink_to(tmp_path / "private.html")
    with (report / ".detector-report").open("a") as listed:
        listed.write(f"\nlink.html\npairs/../../../../private.html\n{tmp_path / 'private.html'}")
    for path in (
        "hw1-words/amara.py",
        "report/../hw1-words/amara.py",
        "report/hw1-words/../../detector.toml",
        "report/hw1-words/%2e%2e/%2e%2e/detector.toml",
        "report/hw1-words/planted.html",
        "report/hw1-words/link.html",
        "report/hw1-words/pairs/../../../../private.html",
        "report/.detector-course",
        "assignments/../students",
        "archive",
    ):
        assert visitor.open(path).status_code == 404, path
    table = visitor.open("report/hw1-words/pairs.csv")
    assert table.headers["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("name", "path", "fields"),
    [
        ("../hw", "hw/a.py", {}),
        ("hw", "hw/../../a.py", {}),
        ("hw", "hw//a.py", {}),
        ("detector-course", "x/hw1-words/index.html", {"replace": "true"}),
        ("Detector-Marks", "x/a.json", {}),
        ("a.py", "a.py", {}),
        ("a.py", "a.py", {"key": "starter", "assignment": ".."}),
        ("a.py", "a.py", {"key": "../starter"}),
        ("hw1-words.zip", "hw1-words.zip", {}),
        ("HW1-words", "x/a.py", {}),
    ],
)
def test_an_upload_neither_leaves_its_place_nor_replaces_anything(
    visitor, tmp_path, name, path, fields
):
    before = everything_under(tmp_path)
    answer = visitor.upload(name, {path: "print(1)"}, **fields)
    assert answer.status_code in (400, 409) and answer.json["problem"]
    assert everything_under(tmp_path) == before


def test_the_limit_on_uploads_is_stated_and_kept(visitor):
    assert "2 GB and 50,000 files" in visitor.open("").text
    visitor.app.config["MAX_CONTENT_LENGTH"] = 1000
    answer = visitor.upload("big.zip", {"big.zip": "x" * 2000})
    assert answer.status_code == 413 and "at most 2 GB" in answer.json["problem"]
    assert not (visitor.site.folder / "big.zip").exists()


def test_students_files_are_never_run_and_their_names_stay_text(visitor, monkeypatch):
    ran = visitor.site.folder / "ran"
    trap = f"open({str(ran)!r}, 'w')\n"
    names = ("pickle.py", "detector.py", "sitecustomize.py", "<img src=x>.py")
    assert visitor.upload("<b>hw", {f"hw/{name}": trap for name in names}).status_code == 200
    monkeypatch.chdir(visitor.site.folder / "<b>hw")
    found = visitor.open("assignments/<b>hw/found").text
    assert "4 submissions found" in found and "&lt;img src=x&gt;.py" in found
    assert (
        "<img" not in found
        and "<b>hw" not in visitor.open("").text + visitor.open("assignments/<b>hw").text
    )
    assert not ran.exists()


def test_settings_are_saved_beside_the_users_own(visitor):
    file = visitor.site.folder / "detector.toml"
    before = file.read_text()
    visitor.post("settings", key="sensitivity", value="low")
    visitor.post("settings", assignment="hw3-maze", key="exclude", value="a.py\r\n\r\nb/*")
    assert visitor.post("settings", key="language", value="klingon").status_code == 400
    assert visitor.post("settings", key="past", value="..").status_code == 400
    visitor.post("assignments/hw2-ledger/leave-out")
    settings = visitor.site.term().assignments
    assert [(name, s.sensitivity, s.exclude) for name, s in settings.items()] == [
        ("hw1-words", "low", ()),
        ("hw3-maze", "low", ("a.py", "b/*")),
    ]
    visitor.post("settings", key="ignore", remove="hw2-ledger")
    visitor.post("settings", key="sensitivity", value="")
    visitor.post("settings", assignment="hw3-maze", key="exclude", value="")
    assert file.read_text().split() == before.split()


def test_a_missing_path_can_be_mended_on_the_page(visitor):
    shutil.rmtree(visitor.site.folder / "handouts")
    assert "line 6: there is no" in visitor.open("").text
    assert 'data-remove="handouts/ledger.py"' in visitor.open("assignments/hw2-ledger").text
    visitor.post("settings", assignment="hw2-ledger", key="starter", remove="handouts/ledger.py")
    assert "there is no" not in visitor.open("").text


def test_a_whole_terms_folder_can_be_dropped(tmp_path):
    files = {
        f"2026/{week}/{n}.py": program(f"{week}{n}")
        for week in ("hw1", "hw2")
        for n in ("ana", "bo", "cy", "di", "ed")
    }
    with closing(Visitor(tmp_path / "term")) as visitor:
        visitor.upload("2026", files)
        assert list(visitor.site.term().assignments) == ["hw1", "hw2"]


def test_other_reviewers_marks_are_merged_whatever_the_order(visitor):
    def load(by, other, decision):
        text = marks_file(visitor.site.output / "hw2-ledger", ["farid.py", other], decision, by)
        return visitor.post("marks", file=(BytesIO(text.encode()), f"{by}.json"))

    given = [("ann", "bianca.py", "confirmed"), ("ben", "bianca.py", "dismissed")]
    given += [(f"ta{number}", "amara.py", "confirmed") for number in range(6)]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda each: load(*each), given))
    assert all("into hw2-ledger" in answer.json["outcome"] for answer in answers)
    kept = json.loads((visitor.site.folder / "detector-marks/hw2-ledger.json").read_bytes())
    assert len(kept["marks"]) == len(given)
    assert "disputed" in visitor.open("report/_students/student-bianca.html").text
    assert "Reviewed, not flagged" in visitor.open("report/_students/student-amara.html").text
    refused = visitor.post("marks", file=(BytesIO(b"{}"), "notes.json"))
    assert refused.status_code == 400 and "notes.json" in refused.json["problem"]


def test_marks_for_replaced_work_can_be_set_aside(visitor):
    folder, output = visitor.site.folder, visitor.site.output
    text = marks_file(output / "hw2-ledger", ["farid.py", "jonas.py"], "confirmed", "ann")
    write(folder, {"detector-marks/hw2-ledger.json": text})
    visitor.upload("hw2-ledger", {f"x/{n}": t for n, t in honest(4).items()}, replace="true")
    assert [each.name for each in detector.course(folder, output, jobs=1).broken] == ["hw2-ledger"]
    assert "Set the old marks aside" in visitor.open("assignments/hw2-ledger").text
    visitor.post("assignments/hw2-ledger/set-marks-aside")
    assert not detector.course(folder, output, jobs=1).broken
    assert [p.read_text() for p in folder.glob("detector-uploads/replaced/*/*.json")] == [text]


def test_the_site_explains_that_a_pairs_work_has_changed(visitor):
    detector.course(visitor.site.folder, visitor.site.output, jobs=1)  # it was copied here
    write(visitor.site.folder, {"hw3-maze/amara.py": program(7)})
    script = visitor.open("assignments/hw3-maze/pair.js?a=amara.py&b=caleb.py").text
    assert "receivePage" not in script and "changed since the scan" in script
    assert "Changed since its scan" in visitor.open("assignments/hw3-maze").text


def test_the_site_archives_the_term(visitor, tmp_path):
    visitor.post("job", label="2026")
    assert (
        "A scan is running" in visitor.post("settings", key="language", value="c").json["problem"]
    )
    visitor.site.job.thread.join()
    archive = write(tmp_path, {"kept.sqlite": visitor.open("archive").data}) / "kept.sqlite"
    assert [term.works for term in detector.archive.contents(archive)] == [6, 6, 6]
