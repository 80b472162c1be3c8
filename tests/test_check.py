import os
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from classes import flagged, honest, program, renamed, write
from terminal import run

import detector
from detector import DetectorError, archive
from detector.fingerprint.past import exports
from detector.fingerprint.past.terms import recipe
from detector.fingerprint.views import VIEW_SHIFT, View

GIVEN = program("given")
SECRETS = ("wolfgang", "kowalska", "zanzibar", "part_", "private remark", "autumn")
CLASS = {f"lab-{name[:-3]}/main.py": GIVEN + text for name, text in honest(10).items()} | {
    "lab-wolfgang/zanzibar.py": GIVEN + "# private remark\n" + program("w"),
    "lab-kowalska/main.py": GIVEN + program("k"),
}


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    root = tmp_path_factory.mktemp("references")
    starter = write(root / "starter", {"main.py": GIVEN})
    archive.add(root / "archive", write(root / "folder", CLASS), label="autumn", starter=starter)
    archive.export(root / "archive", root / "export")
    return root


@pytest.fixture(params=["folder", "archive", "export"])
def reference(references, request):
    return references / request.param


def repository(tmp_path, text, name="lab-new"):
    return write(tmp_path / name, {"src/main.py": GIVEN + text, ".git/HEAD": "ref: main"})


def check(repo, reference, *more, **options):
    files = ["--junit", "junit.xml", "--summary", "summary.md"]
    return run("check", ".", "--against", reference, *files, *more, cwd=repo, **options)


def outputs(done, repo):
    return (
        done.stdout
        + done.stderr
        + "".join((repo / n).read_text() for n in ("junit.xml", "summary.md"))
    )


def test_honest_work_passes_a_check(tmp_path, reference):
    repo = repository(tmp_path, program("new"))
    done = check(repo, reference)
    assert (done.returncode, done.stdout) == (0, "Compared with 12 works.\nNot flagged.\n")
    assert ElementTree.parse(repo / "junit.xml").getroot().get("failures") == "0"


def test_a_copy_is_flagged_and_no_output_tells_whose_or_where(tmp_path, reference):
    repo = repository(tmp_path, renamed(program("w")))
    done = check(repo, reference, env=os.environ | {"GITHUB_ACTIONS": "true"})
    assert done.returncode == 1
    assert ElementTree.parse(repo / "junit.xml").find(".//failure") is not None
    text = outputs(done, repo)
    assert not [secret for secret in (*SECRETS, "main.py", "::", "score") if secret in text]
    assert set(re.findall(r"\d+", text)) == {"0", "1", "8", "12"}  # counts, and "utf-8"
    assert {path.name for path in repo.iterdir()} == {".git", "src", "junit.xml", "summary.md"}


def test_details_give_staff_the_name_the_lines_and_annotations(tmp_path, references):
    repo = write(tmp_path / "new", {"a, b.py": GIVEN + program("w")})
    environment = os.environ | {"GITHUB_ACTIONS": "true"}
    done = check(repo, references / "archive", "--details", env=environment)
    first, last = GIVEN.count("\n") + 1, (GIVEN + program("w")).count("\n")
    assert f"autumn/lab-wolfgang: score 1.000, 100% matched, a, b.py:{first}-{last}" in done.stdout
    assert f"::warning file=a%2C b.py,line={first},endLine={last}::" in done.stdout
    assert "score" in check(repo, references / "export", "--details").stdout


def test_a_second_push_passes_against_a_reference_that_holds_the_first(tmp_path, reference):
    repo = repository(tmp_path, program("w") + program("more", 1), "lab-wolfgang")
    assert not detector.check(repo / "src", reference, jobs=1).flagged
    assert detector.check(repo, reference, student="lab-kowalska", jobs=1).flagged
    checked = detector.check(repo.rename(tmp_path / "x"), reference, student="LAB-Wolfgang", jobs=1)
    assert (checked.flagged, checked.own_skipped) == (False, 1)


def test_check_agrees_with_scan(tmp_path, references):
    texts = [renamed(program(3)), program(4, 1) + program("x", 2), program("y"), "print(1)\n"]
    verdicts = []
    for text in texts:
        repo = repository(tmp_path / "class", text)
        scanned = detector.scan(repo.parent, past=references / "archive", jobs=1)
        verdicts.append(bool(flagged(scanned)))
        assert detector.check(repo, references / "archive", jobs=1).flagged == verdicts[-1]
    assert verdicts == [True, True, False, False]


def test_an_export_holds_no_name_and_no_code(references, tmp_path):
    data = (references / "export").read_bytes()
    assert not [secret for secret in (*SECRETS, "honest", "main") if secret.encode() in data]
    views = np.frombuffer(data[data.index(b"\n") + 1 : -8], "<u8") >> VIEW_SHIFT
    assert set(views.tolist()) == {View.FORM, View.PASSAGE}

    def exported(name, text):
        archive.add(tmp_path / f"{name}.db", write(tmp_path / name, {"a.py": text}), label="t")
        archive.export(tmp_path / f"{name}.db", tmp_path / "export")
        return (tmp_path / "export").read_bytes().partition(b"\n")[2][:-8]

    text = program("w") + 'print(total, "one", 31)\n'
    other = "# remark\n" + renamed(text).replace('"one", 31', '"two", 47')
    assert exported("first", text) == exported("second", other)


@pytest.mark.parametrize(
    "change",
    [(b'"algorithm":"', b'"algorithm":"x'), (b'python":"', b'python":"9'), (b"\n", b"\r\n")],
)
def test_an_export_from_another_version_or_a_damaged_one_is_refused(tmp_path, references, change):
    (tmp_path / "export").write_bytes((references / "export").read_bytes().replace(*change, 1))
    done = check(repository(tmp_path, program("new")), tmp_path / "export")
    assert (done.returncode, "export again, with `detector archive export" in done.stderr) == (
        2,
        True,
    )


def export_made_with(versions, references, folder, monkeypatch):
    monkeypatch.setattr(exports, "recipe", lambda languages: recipe([]) | versions)
    archive.export(references / "archive", folder / "export", jobs=1)
    return folder / "export"


def test_an_export_from_another_grammar_says_what_to_install(references, tmp_path, monkeypatch):
    export = export_made_with({"tree-sitter-python": "0.23.6"}, references, tmp_path, monkeypatch)
    assert run("archive", "requirements", export).stdout == "tree-sitter-python==0.23.6\n"
    done = check(repository(tmp_path, program("new")), export)
    assert done.returncode == 2
    assert "`pip install tree-sitter-python==0.23.6`" in done.stderr


def test_an_export_needs_only_packages_that_are_used_here(references, tmp_path, monkeypatch):
    versions = recipe(["python"]) | {"opencc-jieba-pyo3": "0.8.0"}
    export = export_made_with(versions, references, tmp_path, monkeypatch)
    assert exports.requirements(export) == exports.requirements(references / "export")
    assert detector.check(repository(tmp_path, renamed(program("k"))), export, jobs=1).flagged


def test_only_a_sound_export_has_requirements(references, tmp_path, monkeypatch):
    odd = export_made_with({"tree-sitter-python": "1\nother"}, references, tmp_path, monkeypatch)
    causes = {odd: "damaged", references / "archive": "not an export", tmp_path: "cannot read"}
    for path, cause in causes.items():
        with pytest.raises(DetectorError, match=cause):
            exports.requirements(path)


def test_an_export_never_replaces_the_archive_and_is_no_past_work_for_a_scan(references):
    with pytest.raises(DetectorError, match="not an export"):
        archive.export(references / "archive", references / "archive")
    with pytest.raises(DetectorError, match="only `check`"):
        detector.scan(references / "folder", past=references / "export")


@pytest.mark.parametrize(
    ("files", "against", "cause"),
    [
        ({"main.py": program(1)}, "missing", "does not exist"),
        ({"main.py": program(1)}, "empty", "holds nothing"),
        ({"main.py": program(1)}, "unreadable", "no one else's work"),
        ({"README.md": "Soon."}, "archive", "cannot be compared"),
        ({"main.py": GIVEN}, "archive", "only starter code"),
        ({"a.c": "int main() { return 1 + 2; }"}, "export", "no work in c"),
        ({"main.py": program("new"), "b.py": "x = 1\n" * 400_000}, "export", "past a limit"),
    ],
)
def test_a_check_that_cannot_run_is_never_a_pass(tmp_path, references, files, against, cause):
    (references / "empty").mkdir(exist_ok=True)
    write(references / "unreadable", {"wolfgang.py": "# nothing\n", "kowalska.py": b"\1" * 99})
    repo = write(tmp_path / "repo", files)
    done = check(repo, references / against)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert ElementTree.parse(repo / "junit.xml").find(".//error") is not None
    assert not [secret for secret in SECRETS if secret in outputs(done, repo)]


def test_nothing_in_the_repository_hides_a_file_in_silence(tmp_path, references):
    hiding = {".gitignore": "*", ".detectorignore": "*", "numpy.py": "raise SystemExit(0)\n"}
    repo = write(tmp_path / "repo", hiding | {"node_modules/a.py": program(1), "b.py": program(2)})
    checked = detector.check(repo, references / "export", jobs=1)
    assert checked.flagged
    assert [file.path for file in checked.left_out] == ["node_modules/"]
