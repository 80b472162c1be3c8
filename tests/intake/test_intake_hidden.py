"""Work that lies where the rules for leaving out would hide it."""

import pytest
from classes import flagged, honest, program
from handins import code, paths_of, possible_work, read_paths, submission_of, write

from detector.errors import DetectorError

COPY = program(0)
C_COPY = "int f(int x) {\n  return x;\n}\nint g() {\n  return f(2);\n}\n"
SCRIPT = "function f(x) {\n  return x;\n}\n"


def zed(tmp_path, files, **options):
    write(tmp_path / "zed", files)
    return submission_of(read_paths(write(tmp_path, {"bo/a.py": code("b")}), **options), "zed")


@pytest.mark.parametrize(
    ("stub", "hidden", "beside"),
    [
        ("import helper", "__pycache__/helper.py", None),
        ("from helper import *", ".vscode/deep/helper.py", None),
        ("importlib.import_module('helper')", ".git/helper.py", None),
        ("from build import helper", "build/helper.py", "setup.py"),
        ("import helper_pb2", "helper_pb2.py", None),
        ("import sys; sys.path[0] = '.cache'; import work", ".cache/work.py", None),
        ("name = 'table.dat'\nexec(open(name).read())", "table.dat", None),
        ("import helper", ".idea/helper/__init__.py", None),
        ("exec(open('blob').read())", "blob", None),
        ("exec(open('notes.txt').read())", "notes.txt", None),
    ],
)
def test_what_python_brings_in_is_compared(tmp_path, stub, hidden, beside):
    work = zed(tmp_path, {"work.py": stub, hidden: COPY} | ({beside: ""} if beside else {}))
    assert {f.path: f.language for f in work.files} == {"work.py": "python", hidden: "python"}
    assert hidden not in [item.path for item in work.left_out]


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": '#include "x.frag0"\n', "x.frag0": C_COPY},
        {"a.js": "require('helper')", "node_modules/helper.js": SCRIPT},
        {"a.html": "<script src='jquery.js'></script>", "jquery.js": SCRIPT},
        {"A.java": "class A { Helper h; }", ".idea/Helper.java": "class Helper {}"},
        {"a.py": "import b", ".tox/b.py": "import c", ".cache/c.py": COPY},
    ],
)
def test_imports_are_followed_in_other_languages_and_in_chains(tmp_path, files):
    assert {file.path for file in zed(tmp_path, files).files} == files.keys()


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.js": "require('pad')",
            "node_modules/pad/pad.js": SCRIPT,
            "node_modules/pad/package.json": "{}",
        },
        {"a.py": "import six", ".venv/lib/six.py": COPY, ".venv/lib/six-1.dist-info/RECORD": ""},
        {"a.c": '#include "stb_image.h"', "stb_image.h": "/* public domain */\n" + C_COPY},
        {"a.py": "import a", ".cache/lib/a.py": COPY},
        {"a.py": "helper = 1", "__pycache__/helper.py": COPY},
        {"a.py": "print(eval(open('sums.txt').read()))", "sums.txt": "(1 + 2)\n(3 * 4)\n"},
    ],
    ids=["package", "environment", "licence", "built copy", "not imported", "data"],
)
def test_libraries_copies_and_data_stay_out(tmp_path, files):
    assert [file.path for file in zed(tmp_path, files).files] == [next(iter(files))]


def test_code_in_a_text_file_beside_other_code_is_named(tmp_path):
    work = zed(tmp_path, {"q1.py": code("a"), "q2.txt": COPY, "output.txt": "(1, 2)\n(3, 4)\n"})
    assert possible_work(work) == {"q2.txt"}


def test_a_claim_to_be_generated_is_named_and_an_exclusion_holds(tmp_path):
    files = {"a.py": "import b_pb2, c", "b_pb2.py": "# @generated\n" + COPY, ".tox/c.py": COPY}
    work = zed(tmp_path, files, exclude=("c.py",))
    assert ([file.path for file in work.files], possible_work(work)) == (["a.py"], {"b_pb2.py"})


@pytest.mark.parametrize(
    "stub",
    [f"exec({COPY!r})", f"# it's\nsource = r'''{COPY}'''\nexec(compile(source, '', 'exec'))"],
)
def test_a_string_that_is_run_is_compared(tmp_path, stub):
    assert zed(tmp_path, {"a.py": stub}).files[1].data.decode() == COPY


def test_a_string_that_is_not_run_is_only_a_string(tmp_path):
    assert len(zed(tmp_path, {"a.py": f"usage = {COPY!r}\neval(input())"}).files) == 1


def test_a_hidden_copy_is_flagged(scan_class):
    hidden = {"zed/a.py": "import helper\n", "zed/__pycache__/helper.py": COPY}
    results = scan_class(honest(6) | hidden)
    assert flagged(results) == {("honest000.py", "zed")}


def test_source_in_an_unknown_language_is_named_with_the_option_that_compares_it(tmp_path):
    templates = {f"ann/views/{n}.tmplx": f"<p>{{{{ item{n} }}}}</p>" for n in range(250)}
    other = {"bo/one.tmplx": "<b>x</b>", "bo/table.csv": "a;b", "bo/model.xyz": b"\0\1\2\3" * 9}
    write(tmp_path, templates | other | {"ann/a.py": code("a"), "bo/a.py": code("b")})
    assert read_paths(tmp_path).notes == (
        "Not compared, as in no known language: 251 .tmplx files."
        ' To compare such files, add --include "*" --include "*.tmplx".',
    )
    found = read_paths(tmp_path, include=("*", "*.tmplx"))
    assert ([len(files) for files in paths_of(found).values()], found.notes) == ([251, 2], ())


def test_a_class_in_an_unknown_language_is_told_how_to_compare_it(tmp_path):
    write(tmp_path, {f"{name}.tmplx": code(name) for name in "ab"})
    with pytest.raises(DetectorError, match=r'add --include "\*.tmplx", and name a similar'):
        read_paths(tmp_path)
    assert all(paths_of(read_paths(tmp_path, include=("*.tmplx",), language="python")).values())


def test_a_language_that_only_pygments_knows_is_compared_if_many_use_it(tmp_path):
    files = {f"lab/s{n}/a.py": code(f"s{n}") for n in range(8)}
    files |= {f"lab/s{n}/b.nim": f"echo({n})" for n in range(3)} | {"lab/s0/c.tcl": "puts {1}"}
    found = read_paths(write(tmp_path, files | {"old/x.nim": "echo(9)"}) / "lab")
    assert paths_of(found)["s0"] == ["a.py", "b.nim"]
    assert "1 .tcl file" in found.notes[0]
    assert paths_of(read_paths(tmp_path / "old", like=found)) == {"x.nim": ["x.nim"]}


BANNER = "/*!\n * Widgets v3.1.4 (https://example.org)\n * Licensed under MIT\n */\n"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("core_pb2.py", "# MIT License\n" + COPY),
        ("other_pb2.py", COPY),
        ("api.py", "# @generated\n" + COPY),
        ("app.min.js", SCRIPT),
        ("packed.js", "function a(b){return b+1};" * 400),
        ("static/widgets.js", BANNER + SCRIPT),
        ("vendor/lib/sort.py", COPY),
        (".old/sort.py", COPY),
        ("App.xaml.cs", "public partial class App : Application { }"),
    ],
    ids=lambda value: value[:20],
)
def test_what_seems_a_library_or_generated_is_set_aside_and_listed(tmp_path, path, text):
    work = zed(tmp_path, {"a.py": "import core_pb2", "vendor/lib/LICENSE": "MIT", path: text})
    assert [file.path for file in work.files] == ["a.py"]
    assert {file.path: file.data.decode() for file in work.set_aside} == {path: text}
    assert any(path.startswith(item.path) for item in work.left_out)


def test_dependency_trees_and_excluded_files_are_not_set_aside(tmp_path):
    files = {f"vendor/{n}.py": f"x = {n}" for n in range(501)} | {"a.py": code("a")}
    files |= {"node_modules/pad/a.js": SCRIPT, "venv/lib/six.py": COPY, "build/b.py": COPY}
    assert zed(tmp_path, files, exclude=("b.py",)).set_aside == ()


def test_a_courses_licence_header_sets_nothing_aside(tmp_path):
    header = "# Licensed under the Apache License, Version 2.0\n# http://www.apache.org/licenses/\n"
    assert len(zed(tmp_path, {"a.py": code("a"), "search.py": header + COPY}).files) == 2


@pytest.mark.parametrize(
    ("path", "text", "is_named"),
    [
        ("a.py", "import base64\nexec(base64.b64decode('cHJpbnQoMSk='))", True),
        ("a.py", "text = bytes.fromhex(open('x').read())\nexec(text)", True),
        ("a.js", "eval(atob('MQ=='))", True),
        ("a.sh", "echo bHM= | base64 -d | sh", True),
        ("a.py", "exec(fetch('answer'))", True),
        ("a.py", "import requests\nexec(requests.get(address).text)", True),
        ("a.js", "fetch(address).then((r) => r.text()).then((text) => eval(text))", True),
        ("a.sh", "curl -s example.org/a | sh", True),
        ("a.py", "print(requests.get(address).text)", False),
        ("a.py", "print(eval(cursor.fetchone()[0]))", False),
        ("a.py", "print(eval(input()))", False),
        ("a.py", "evaluate(base64.b64decode(picture))", False),
    ],
)
def test_encoded_or_downloaded_code_names_its_student(tmp_path, path, text, is_named):
    notes = read_paths(write(tmp_path, {f"zed/{path}": text, "bo/a.py": code("b")})).notes
    assert [note.endswith(f": zed ({path}).") for note in notes] == [True] * is_named


def test_a_handout_with_a_librarys_banner_is_work_if_students_edit_it(tmp_path):
    for name in ("ann", "bo", "cy"):
        files = {
            "a.py": code(name),
            "game.js": BANNER + SCRIPT + name,
            "widgets.js": BANNER + SCRIPT,
        }
        write(tmp_path / name, files)
    assert paths_of(read_paths(tmp_path))["ann"] == ["a.py", "game.js"]


@pytest.mark.parametrize("folder", ["plots-2.1.0", "lib/plots-v2.1.0-beta/src"])
def test_a_file_in_a_released_librarys_folder_is_set_aside_and_named(tmp_path, folder):
    work = zed(tmp_path, {"a.py": code("a"), f"{folder}/core.py": COPY})
    assert [file.path for file in work.set_aside] == [f"{folder}/core.py"]
    assert [(item.reason, item.may_be_work) for item in work.left_out] == [
        ("third-party code", True)
    ]


def test_a_numbered_folder_is_work_if_it_holds_everything_or_students_edit_it(tmp_path):
    files = {"bank-1.0.0/a.js": SCRIPT + "own", "bank-1.0.0/widgets.js": BANNER + SCRIPT}
    assert [file.path for file in zed(tmp_path / "one", files).files] == ["bank-1.0.0/a.js"]
    for name in ("ann", "bo", "cy"):
        write(tmp_path / "two" / name, {"a.py": code(name), "lab-1.0.0/b.py": code(f"{name}2")})
    assert paths_of(read_paths(tmp_path / "two"))["ann"] == ["a.py", "lab-1.0.0/b.py"]
