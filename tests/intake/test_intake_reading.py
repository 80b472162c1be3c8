import json
import random
import subprocess
import sys

import pytest
from handins import code, notebook, read_paths, reasons, submission_of, write
from hypothesis import example, given, settings
from hypothesis import strategies as st

from detector.errors import UnreadableError
from detector.model.submissions import SourceFile
from detector.parse.text.decoding import decode
from detector.parse.text.reader import read_document

PROGRAM = '# {0}\ndef mean(values):\n    print("{0}")\n    return sum(values) / len(values)\n'
CHINESE, FRENCH = "计算所有学生的平均成绩，并输出结果", "calcule la moyenne des élèves"


def text_of(data, path="a.py", language="python"):
    return read_document(SourceFile(path, language, data)).text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, CHINESE + "😀") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((name, FRENCH) for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")),
        ("ascii", "coding: utf-16"),
        ("utf-8", "coding: gbk, " + CHINESE),
        ("gbk", CHINESE),
        ("big5", "計算所有學生的平均成績"),
        ("cp932", "すべての学生の平均を計算する"),
        ("cp1251", "вычислить среднее значение"),
    ],
)
def test_any_encoding_and_line_end_gives_the_same_text(encoding, words, line_end):
    clean = PROGRAM.format(words)
    assert text_of(clean.replace("\n", line_end).encode(encoding)) == clean


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", "računa prosječnu vrijednost"),
        ("euc_kr", "평균을 계산"),
        ("cp1253", "μέσος όρος"),
    ],
)
def test_an_unlisted_code_page_keeps_its_code(encoding, words):
    clean = PROGRAM.format(words)
    lines = text_of(clean.encode(encoding)).split("\n")
    assert lines[1::2] == clean.split("\n")[1::2]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("\x1b[31mred\x1b[0m.")
@example("╔══╦══╗║♠♥♦♣" * 5)
@example("a\u200bb\u200b" * 10)
def test_utf8_is_never_misread(words):
    assert decode(f"x = '{words}'".encode()) == f"x = '{words}'"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary(max_size=60), st.sampled_from(["a.py", "a.ipynb", "a.Rmd"]))
def test_any_bytes_give_text_or_a_reason(data, path):
    try:
        text = text_of(data, path)
    except UnreadableError as error:
        assert str(error)
    else:
        assert b"\r" not in text.encode()


@pytest.mark.parametrize(
    ("data", "language", "reason"),
    [
        (b"x = [" + b"1," * 60_000 + b"]\n", "python", "past a limit: a line of over"),
        (random.Random(1).randbytes(4000), "c", "binary"),
    ],
    ids=["long line", "binary"],
)
def test_long_lines_and_binary_files_are_refused(data, language, reason):
    with pytest.raises(UnreadableError, match=reason):
        text_of(data, "a", language)


def test_a_stray_zero_byte_or_a_program_on_one_line_is_no_escape():
    assert text_of(b"\0" + code("a").encode()).endswith(code("a"))
    assert text_of(b"int f(){return 1;}" * 400, "a.c", "c")


def document(tmp_path, name, content):
    (file,) = submission_of(
        read_paths(write(tmp_path, {name: content, "other.py": code("b")})), name
    ).files
    return file, read_document(file)


def code_in(document):
    return "".join(document.text[part.start : part.end] for part in document.stretches)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_notebook_is_its_code_cells_with_their_numbers(tmp_path, encoding):
    first = f'x = {{"outputs": [1]}}  # {CHINESE}'
    content = notebook(("markdown", "# Lab"), first, "", "y = 2\r\n", output='"]} z = 3')
    file, found = document(tmp_path, "a.ipynb", content.replace("\n", "\r\n").encode(encoding))
    assert (file.language, code_in(found)) == ("python", f"{first}\ny = 2\n")
    assert [number for _, number in found.cells] == [1, 2, 4]


def test_a_notebooks_outputs_are_not_kept(tmp_path):
    file, found = document(tmp_path, "a.ipynb", notebook("x = 1", output="A" * 5_000_000))
    assert found.text == "x = 1\n"
    assert len(file.data) < 200


@pytest.mark.parametrize(
    ("name", "content", "language"),
    [
        ("a.ipynb", notebook("x", language="R"), "r"),
        ("a.ipynb", notebook("x", language="C++17"), "cpp"),
        ("a.IPYNB.json", notebook("x"), "python"),
        ("a.ipynb.txt", notebook("x"), "python"),
        ("a.ipynb", '{"worksheets": [{"cells": [{"cell_type": "code", "input": "x"}]}]}', "python"),
        ("a.qmd", "Text\n```{python}\nx\n```\n", "python"),
    ],
    ids=["R", "C++", "json", "txt", "format 3", "Quarto"],
)
def test_every_kind_of_notebook_gives_its_language_and_code(tmp_path, name, content, language):
    file, found = document(tmp_path, name, content)
    assert (file.language, code_in(found)) == (language, "x\n")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (notebook("x = 1")[:-40], "damaged notebook"),
        ("[" * 100_000, "damaged notebook"),
        (json.dumps({"cells": [1]}), "damaged notebook"),
        (notebook("x", language="klingon"), "a notebook in klingon"),
        (notebook(("markdown", "Words")), "no code"),
    ],
    ids=["cut", "deep", "shape", "kernel", "prose"],
)
def test_a_notebook_that_cannot_be_compared_is_named(tmp_path, content, reason):
    found = read_paths(write(tmp_path, {"a.ipynb": content, "b.py": code("b")}))
    assert reason in reasons(submission_of(found, "a.ipynb"))["a.ipynb"]


def test_a_plain_folder_imports_no_library_that_it_does_not_need(tmp_path):
    write(tmp_path, {"a.py": code("a"), "b/b.py": code("b")})
    script = (
        "import sys, pathlib; before = set(sys.modules); import detector.intake as i;"
        "i.read_assignment([pathlib.Path(sys.argv[1])], i.Selection());"
        "print({'yaml', 'pathspec', 'dulwich'} & (set(sys.modules) - before))"
    )
    run = subprocess.run(
        [sys.executable, "-P", "-c", script, tmp_path], capture_output=True, text=True
    )
    assert run.stdout.strip() == "set()"
