"""What the local site allows and refuses, request by request."""

import errno
import json
import os
import shutil
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from classes import honest, program, rows, write
from termwork import copy_of_term, marks_file

import detector
import detector.archive
from detector.web import create_app, uploads
from detector.web.site import Site

TOKEN, PORT = "token", 8000
ORIGIN = f"http://127.0.0.1:{PORT}"


class Visitor:
    """Calls the application itself; no socket is opened."""

    def __init__(self, folder):
        self.site = Site(folder)
        self.site.start_scan = lambda label=None: self.scans_asked.append(label)
        self.scans_asked = []
        self.app = create_app(self.site, TOKEN, "ticket", PORT)

    def close(self):
        self.site.close()

    def open(self, path, token=TOKEN, **options):
        return self.app.test_client().open(f"/{token}/{path}", base_url=ORIGIN, **options)

    def post(self, path, /, **fields):
        return self.open(path, method="POST", data=fields)

    def upload(self, name, files, **fields):
        listing = json.dumps([(path, len(text.encode())) for path, text in files.items()])
        content = BytesIO("".join(files.values()).encode()), "blob"
        return self.post("uploads", name=name, listing=listing, content=content, **fields)

    def scan(self, **options):
        """Scans in this process, which is quicker than the site's own way."""
        return detector.course(self.site.folder, self.site.output, jobs=1, **options)

    def mark(self, assignment, ids, decision):
        text = marks_file(self.site.output / assignment, ids, decision, "ann")
        return self.open(f"assignments/{assignment}/marks", method="POST", data=text)

    def decisions(self):
        table = self.open("decisions.csv").text.splitlines()[1:]
        return sorted(line for line in table if "confirmed" in line)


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
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path: path.read_bytes() for path in files}


def test_every_route_needs_the_token_the_host_and_the_origin(visitor):
    before = everything_under(visitor.site.folder)
    for rule in visitor.app.url_map.iter_rules():
        values = {"name": "hw1-words", "path": "index.html", "size": 1}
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
    assert everything_under(visitor.site.folder) == before and not visitor.scans_asked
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
    if os.name != "nt":  # where making a link needs a privilege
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
        ("detector-course", "x/hw1-words/index.html", {"if_taken": "replace"}),
        ("Detector-Marks", "x/a.json", {}),
        ("a.py", "a.py", {}),
        ("a.py", "a.py", {"key": "starter", "assignment": ".."}),
        ("a.py", "a.py", {"key": "../starter"}),
        ("hw1-words.zip", "hw1-words.zip", {}),
        ("HW1-words", "x/a.py", {}),
        ("Why?", "x/a.py", {}),
        ("CON", "x/a.py", {}),
        ("lab.", "x/a.py", {}),
        ("lab..zip", "lab..zip", {}),
        ("main.c", "main.c", {"key": "downloads", "assignment": "hw1-words"}),
        ("main.c", "main.c", {"key": "downloads", "assignment": "hw1-words", "student": "../x"}),
    ],
)
def test_an_upload_neither_leaves_its_place_nor_replaces_anything(
    visitor, tmp_path, name, path, fields
):
    before = everything_under(tmp_path)
    answer = visitor.upload(name, {path: "print(1)"}, **fields)
    assert answer.status_code in (400, 409) and answer.json["problem"]
    assert everything_under(tmp_path) == before


def test_the_size_limit_on_uploads_is_stated_and_kept(visitor):
    assert "2 GB and 50,000 files" in visitor.open("").text
    visitor.app.config["MAX_CONTENT_LENGTH"] = 1000
    answer = visitor.upload("big.zip", {"big.zip": "x" * 2000})
    assert answer.status_code == 413 and "at most 2 GB" in answer.json["problem"]
    assert not (visitor.site.folder / "big.zip").exists()


def test_students_files_are_never_run(visitor, monkeypatch):
    ran = visitor.site.folder / "ran"
    trap = f"open({str(ran)!r}, 'w')\n"
    names = ("pickle.py", "detector.py", "sitecustomize.py")
    monkeypatch.chdir(write(visitor.site.folder / "hw", dict.fromkeys(names, trap)))
    assert "3 submissions found" in visitor.open("assignments/hw/found").text
    assert not ran.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names")
def test_the_names_of_assignments_and_files_stay_text(visitor):
    write(visitor.site.folder / "<b>hw", {"<img src=x>.py": program(1), "a.py": program(2)})
    found = visitor.open("assignments/<b>hw/found").text
    assert "&lt;img src=x&gt;.py" in found and "<img" not in found
    assert "<b>hw" not in visitor.open("").text + visitor.open("assignments/<b>hw").text


def test_setting_and_unsetting_keys_leaves_the_users_settings_file_as_it_was(visitor):
    file = visitor.site.folder / "detector.toml"
    before = file.read_text()
    visitor.post("settings", key="sensitivity", value="low")
    visitor.post("settings", assignment="hw3-maze", key="exclude", value="a.py\r\n\r\nb/*")
    assert visitor.post("settings", key="language", value="klingon").status_code == 400
    assert visitor.post("settings", key="past", value="..").status_code == 400
    visitor.post("assignments/hw2-ledger/leave-out")
    settings = visitor.site.read_term().assignments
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


def term_of(*weeks):
    students = ("ana", "bo", "cy", "di", "ed")
    return {f"2026/{week}/{n}.py": program(f"{week}{n}") for week in weeks for n in students}


def test_a_whole_terms_folder_can_be_dropped(tmp_path):
    with closing(Visitor(tmp_path / "term")) as visitor:
        visitor.upload("2026", term_of("hw1", "hw2"))
        assert list(visitor.site.read_term().assignments) == ["hw1", "hw2"]


def test_a_dropped_term_with_a_name_that_windows_cannot_store_is_refused_whole(tmp_path):
    with closing(Visitor(tmp_path / "term")) as visitor:
        assert visitor.upload("2026", term_of("hw1", "hw2?")).status_code == 400
        assert not everything_under(tmp_path)


def test_a_zip_can_be_renamed_after_the_site_has_read_it(tmp_path):
    """Windows moves no file that a process has open."""
    shutil.make_archive(tmp_path / "term/hw1", "zip", write(tmp_path / "class", honest(4)))
    with closing(Visitor(tmp_path / "term")) as visitor:
        visitor.scan()
        assert "4 submissions found" in visitor.open("assignments/hw1/found").text
        pair = visitor.open("assignments/hw1/pair.js?a=honest000.py&b=honest001.py")
        assert "receivePage" in pair.text
        assert visitor.post("assignments/hw1/rename", name="hw2").status_code == 200


def test_other_reviewers_marks_are_merged_when_loaded_at_once(visitor):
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
    visitor.upload("hw2-ledger", {f"x/{n}": t for n, t in honest(4).items()}, if_taken="replace")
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
    del visitor.site.start_scan
    visitor.post("job", label="2026")
    assert (
        "A scan is running" in visitor.post("settings", key="language", value="c").json["problem"]
    )
    visitor.site.job.thread.join()
    archive = write(tmp_path, {"kept.sqlite": visitor.open("archive").data}) / "kept.sqlite"
    assert [term.works for term in detector.archive.contents(archive)] == [6, 6, 6]


def ids_in(visitor, assignment):
    return {row["id"] for row in rows(visitor.site.output / assignment / "submissions.csv")}


def test_renaming_carries_marks_settings_uploads_and_shared_folders(visitor):
    folder = visitor.site.folder
    visitor.upload(
        "a.py", {"a.py": program(1)}, key="downloads", assignment="hw1-words", student="Zo"
    )
    visitor.upload("s.py", {"s.py": program(2)}, key="starter", assignment="hw1-words")
    visitor.scan()
    visitor.mark("hw1-words", ["amara.py", "Zo"], "confirmed")
    students = ids_in(visitor, "hw1-words")
    assert {"Zo", "jonas.py"} <= students  # the second is in late/hw1-words

    assert visitor.post("assignments/hw1-words/rename", name="Lab 1.2").status_code == 200
    assert visitor.scans_asked and not [p for p in folder.rglob("*") if "hw1-words" in p.name]
    course = visitor.scan()
    assert not course.broken and not course.notes
    assert ids_in(visitor, "Lab 1.2") == students
    assert len(visitor.site.read_term().assignments["Lab 1.2"].starter) == 1
    assert [line.count("Lab 1.2") for line in visitor.decisions()] == [1, 1]
    assert (
        json.loads((folder / "detector-marks/Lab 1.2.json").read_text())["assignment"] == "Lab 1.2"
    )
    assert "# Every setting is optional" in (folder / "detector.toml").read_text()


def test_renaming_keeps_a_blind_reviews_key_and_marks(tmp_path):
    write(tmp_path / "term/hw1", honest(4))
    with closing(Visitor(tmp_path / "term")) as visitor:
        visitor.scan(anonymize=True)
        visitor.mark("hw1", sorted(ids_in(visitor, "hw1"))[:2], "confirmed")
        before = visitor.decisions()
        visitor.post("assignments/hw1/rename", name="hw2")
        assert not visitor.scan(anonymize=True).broken
        assert before and visitor.decisions() == [line.replace("hw1", "hw2") for line in before]


@pytest.mark.parametrize(
    "name", ["HW2-ledger", "Why?", "CON", "lab.", "detector-marks", "../x", "", "handouts"]
)
def test_a_refused_rename_changes_nothing(visitor, name):
    before = everything_under(visitor.site.folder)
    assert visitor.post("assignments/hw1-words/rename", name=name).status_code == 400
    assert everything_under(visitor.site.folder) == before


def test_marks_that_a_rename_by_hand_left_behind_are_named_and_can_follow(tmp_path):
    write(tmp_path / "term/hw1", honest(4))
    with closing(Visitor(tmp_path / "term")) as visitor:
        visitor.scan()
        visitor.mark("hw1", sorted(honest(4))[:2], "confirmed")
        (tmp_path / "term/hw1").rename(tmp_path / "term/hw9")
        assert 'data-renamed="hw1"' in visitor.open("").text
        visitor.scan()
        assert 'data-renamed="hw1"' in visitor.open("").text and not visitor.decisions()
        visitor.post("assignments/hw1/rename", name="hw9")
        visitor.scan()
        assert "data-renamed" not in visitor.open("").text and len(visitor.decisions()) == 2


def test_a_removed_download_with_settings_hides_no_other_report(visitor):
    shutil.rmtree(visitor.site.folder / "hw2-ledger")
    page = visitor.open("").text
    assert page.count("Open report") == 2 and 'data-leave-out="hw2-ledger"' in page
    visitor.post("assignments/hw2-ledger/leave-out")
    assert list(visitor.site.read_term().assignments) == ["hw1-words", "hw3-maze"]
    assert "data-renamed" not in visitor.open("").text


def test_late_batches_and_files_with_one_name_all_join_the_class(visitor):
    late = {"key": "downloads", "assignment": "hw3-maze"}
    for number, student in enumerate(["ann", "bob"]):
        visitor.upload("submissions", {f"submissions/{student}.py": program(number)}, **late)
    for number, student in enumerate(["Zoe Li", "s12"], 2):
        visitor.upload("word_count.py", {"word_count.py": program(number)}, student=student, **late)
    again = visitor.upload("b.py", {"b.py": program(9)}, student="s12", **late)
    assert again.status_code == 409
    visitor.scan()
    assert ids_in(visitor, "hw3-maze") >= {"ann.py", "bob.py", "Zoe Li", "s12", "amara.py"}


def test_a_second_teams_file_replaces_the_first_only_when_asked(visitor):
    def add(name, **fields):
        return visitor.upload(name, {name: "amara,hana"}, key="teams", **fields)

    add("one.csv")
    assert "one.csv" in add("two.csv").json["problem"]
    assert "one.csv" in add("two.csv", assignment="hw1-words").json["problem"]
    add("two.csv", if_taken="replace")
    assert visitor.site.read_term().assignments["hw1-words"].teams.endswith("two.csv")


def test_two_outside_works_with_one_name_can_both_be_kept(visitor):
    for number in range(2):
        visitor.upload("a.py", {"a.py": program(number)}, key="outside", if_taken="keep_both")
    outside = visitor.site.read_term().assignments["hw1-words"].outside
    assert [Path(path).name for path in outside] == ["a.py", "a (2).py"]


@pytest.mark.parametrize("assignment", ["", "hw1-words", "hw2-ledger", "hw3-maze"])
@pytest.mark.parametrize(
    "text",
    [
        'assignments.hw1-words.exclude = "a" # mine\nsensitivity = "low"\n',
        'assignments.hw1-words.exclude = "a" # mine\nassignments.hw2-ledger.exclude = "b"\n'
        'include = "c"\nassignments.hw1-words.include = "d"\n',
        '[assignments]\nhw1-words.exclude = "a" # mine\nhw2-ledger.exclude = "b"\n',
        'assignments = {hw1-words = {exclude = "a"}} # mine\n',
    ],
)
def test_a_setting_among_dotted_keys_changes_no_other(tmp_path, text, assignment):
    write(tmp_path, {"detector.toml": text})
    meant = table = tomllib.loads(text)
    if assignment:
        table = meant["assignments"].setdefault(assignment, {})
    table["language"] = "c"
    with closing(Visitor(tmp_path)) as visitor:
        visitor.post("settings", assignment=assignment, key="language", value="c")
    assert tomllib.loads((tmp_path / "detector.toml").read_text()) == meant
    assert any("# mine" in path.read_text() for path in tmp_path.rglob("detector.toml"))


def test_two_sites_on_one_folder_lose_no_upload(visitor):
    def add(number):
        name = f"{number}.py"
        (visitor, other)[number % 2].upload(name, {name: "x = 1"}, key="starter")

    with closing(Visitor(visitor.site.folder)) as other, ThreadPoolExecutor(4) as threads:
        list(threads.map(add, range(20)))
    assert len(visitor.site.read_term().assignments["hw1-words"].starter) == 20


def test_a_full_disk_gets_a_sentence_and_leaves_nothing_behind(visitor, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = everything_under(visitor.site.folder)
    assert "too full" in visitor.open(f"room/{2**62}").json["problem"]
    monkeypatch.setattr(uploads, "_move_in", fail)
    assert "No space left" in visitor.upload("hw", {"hw/a.py": "x"}).json["problem"]
    monkeypatch.setattr("werkzeug.formparser.SpooledTemporaryFile", fail)
    assert "No space left" in visitor.upload("hw", {"hw/a.py": "x"}).json["problem"]
    assert everything_under(visitor.site.folder) == before


def test_what_a_killed_upload_left_is_removed_at_the_next_start(tmp_path):
    write(tmp_path, {"detector-uploads/.staging/hw/a.py": "x"})
    Site(tmp_path).close()
    assert not everything_under(tmp_path)


def test_a_failed_scan_leaves_the_last_good_report_and_its_decisions(visitor):
    visitor.mark("hw3-maze", ["amara.py", "hana.py"], "confirmed")
    visitor.upload("empty.py", {"empty.py": ""}, key="starter", assignment="hw3-maze")
    assert [each.name for each in visitor.scan().broken] == ["hw3-maze"]
    page = visitor.open("").text
    assert "Could not be scanned" in page and "Open last good report" in page
    assert visitor.open("report/hw3-maze/index.html").status_code == 200
    assert len(visitor.decisions()) == 2


def test_the_zipped_report_is_what_a_rescan_would_write_but_keeps_what_is_new(visitor):
    def unzip():
        with ZipFile(BytesIO(visitor.open("report.zip").data)) as packed:
            return {n.partition("/hw2-ledger/")[2]: packed.read(n) for n in packed.namelist()}

    report = visitor.site.output / "hw2-ledger"
    visitor.mark("hw2-ledger", ["bianca.py", "farid.py"], "dismissed")
    write(visitor.site.folder, {"hw2-ledger/zoe.py": program(1)})
    visitor.scan()
    assert unzip()["index.html"] == (report / "index.html").read_bytes()

    visitor.mark("hw2-ledger", ["farid.py", "jonas.py"], "confirmed")
    before, zipped = everything_under(report), unzip()
    assert everything_under(report) == before
    assert json.loads(zipped["results.json"])["changes"]["new"] == ["zoe.py"]
    assert b'"decision":"confirmed"' in zipped["index.html"]
    visitor.scan()
    for name in ("cases.csv", "pairs.csv", "decisions.csv"):
        assert zipped[name] == (report / name).read_bytes()


def test_a_given_passage_leaves_last_years_starter_in_force(tmp_path):
    handout, passage = program("handout"), program("public test")
    write(tmp_path / "old", honest(4))
    write(tmp_path, {"handout.py": handout})
    archive = tmp_path / "past.sqlite"
    detector.archive.add(
        archive, [tmp_path / "old"], label="old", starter=[tmp_path / "handout.py"], jobs=1
    )
    works = {f"s{n}.py": program(f"own {n}") for n in range(8)}
    works |= {name: works[name] + handout for name in ("s0.py", "s1.py")}
    works |= {name: works[name] + passage for name in ("s2.py", "s3.py")}
    write(tmp_path / "term/hw1", works)
    write(tmp_path, {"term/detector.toml": 'past = "../past.sqlite"'})
    with closing(Visitor(tmp_path / "term")) as visitor:

        def flagged():
            visitor.scan()
            return [(p.a, p.b) for p in visitor.site.read_results("hw1").pairs if p.flagged]

        assert flagged() == [("s2.py", "s3.py")]
        source = {"id": "s2.py", "path": "s2.py"}
        assert visitor.post("assignments/hw1/given", text=" ", **source).status_code == 400
        visitor.post("assignments/hw1/given", text=passage, **source)
        assert flagged() == []


def test_a_case_file_on_three_leaves_out_a_pair_that_was_just_dismissed(visitor):
    def count_pairs():
        ids = ["bianca.py", "farid.py", "jonas.py"]
        return visitor.post("assignments/hw2-ledger/case", id=ids).text.count("<article")

    assert count_pairs() == 3
    visitor.mark("hw2-ledger", ["bianca.py", "jonas.py"], "dismissed")
    assert count_pairs() == 2
