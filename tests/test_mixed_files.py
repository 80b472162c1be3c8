"""Notebooks, Markdown, pages and Word files: what is read, and as what."""

import ast
import io
import json
import zipfile

import pytest
from classes import SAMPLES, flagged, honest, program, renamed, write

import detector.archive
from detector.model.submissions import SourceFile
from detector.parse.text import notebooks
from detector.parse.text.decoding import decode
from detector.parse.text.documents import unwrap_paragraphs
from detector.parse.text.extracts import fenced_code, with_written_answers
from detector.parse.text.reader import read_document
from detector.parse.tokenizer import FileText, tokenize


def notebook(*cells):
    kinds = (cell if isinstance(cell, tuple) else ("code", cell) for cell in cells)
    return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in kinds]})


def opened(name, content, language="python"):
    data = content.encode() if isinstance(content, str) else content
    document = read_document(SourceFile(name, language, data))
    return document, FileText(0, language, document.text, document.stretches)


def code(name, content, language="python"):
    """By language, without layout."""
    source = opened(name, content, language)[1]
    words = {one: source.only(one).text.split() for one in source.languages()}
    return {one: " ".join(found) for one, found in words.items() if found}


def test_a_notebooks_document_keeps_its_cells_text_numbers_and_headings():
    cells = ("markdown", "## Part *1*\nAdd.\n```\n# no heading\n```"), "%matplotlib\nx = 1", "", "y"
    document, source = opened("a.ipynb", notebook(*cells))
    assert document.text == f"{cells[0][1]}\n{cells[1]}\ny\n"
    assert document.cells == ((0, 1), (document.text.index("%"), 2), (len(document.text) - 2, 4))
    assert document.headings == ((0, "Part *1*"),)
    streams = tokenize([source])
    assert [document.text[at] for at in streams.written.start] == list("x=1y")
    assert streams.comments.start.tolist() == [0]


def test_a_notebook_stored_without_its_outputs_reads_the_same():
    content = json.loads(notebook(("markdown", "# A"), "x", "select 1"))
    content["cells"][2]["metadata"] = {"vscode": {"languageId": "sql"}}
    whole = notebooks.parse_notebook(".ipynb", json.dumps(content))
    assert [stretch.language for stretch in whole.document.stretches] == ["python", "sql"]
    assert notebooks.read_notebook(".ipynb", notebooks.as_jupyter(whole)) == whole


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%matplotlib inline\n!pip install x \\\n  y\nfiles = !ls\nlen?\nx = 1", "x = 1"),
        ('print("%d"\n      %total)', None),
        ('x = "%d" \\\n  %total', None),
        ('x = """\n%time y\n!z"""', None),
        ("z = (1\n     % 2\n     != 3)", None),
        ("%time x = f()", "x = f()"),
        ("for a in b:\n    %timeit -n 10 -r3 f(a)\n    g()", "for a in b:\n    f(a)\n    g()"),
        ("t = %timeit -o f()", "t = f()"),
        ("%%time\ny = 1", "y = 1"),
    ],
)
def test_magics_are_left_out_and_python_stays(cell, python):
    found = opened("a.ipynb", notebook(cell))[1].only("python").text
    assert ast.dump(ast.parse(found)) == ast.dump(ast.parse(python or cell))


def test_a_cell_may_hold_another_language():
    cells = "%%bash\nls -l", "%%writefile a.c\nint x;", "%%markdown\nWords", "r = %sql select 1"
    found = code("a.ipynb", notebook(*cells, "%%html\n<p><script>go()</script>"))
    assert found == {
        "bash": "ls -l",
        "c": "int x;",
        "sql": "select 1",
        "html": "<p><script> </script>",
        "javascript": "go()",
    }


def test_r_markdown_keeps_its_lines_and_every_engine():
    content = (
        "# Lab\n```{r setup, echo=FALSE}\n# no heading\nx <- 1\n```\n```\noutput\n```\n"
        "```{sql}\nselect 1\n```\n## Two\n1. Then\n\n    ```{R}\n    !x %in% y\n    ```\n"
    )
    document = opened("a.Rmd", content, "r")[0]
    assert (document.text, document.cells) == (content, ())
    assert document.headings == ((0, "Lab"), (content.index("## Two"), "Two"))
    assert code("a.Rmd", content, "r") == {"r": "# no heading x <- 1 !x %in% y", "sql": "select 1"}


@pytest.mark.parametrize(
    ("language", "content", "held"),
    [
        (
            "html",
            '<!-- <script>no()</script> --><script type="text/template">no</script>'
            '<SCRIPT type="module">go()</SCRIPT><style>p { top: 0 }</style>',
            {"javascript": "go()", "css": "p { top: 0 }"},
        ),
        ("vue", '<script setup lang="ts">let a: T</script>', {"typescript": "let a: T"}),
        (
            "jsp",
            "<%-- <% no(); %> --%><% if (a) { %><script>go(<%= b %>)</script><% } %>",
            {"java": "if (a) { b }", "javascript": "go( )"},
        ),
        ("php", "<p><?php f('?>'); // a ?></p><?= $b", {"php": "<?php f('?>'); // a ?> <?= $b"}),
        (
            "lex",
            "%{\nint n;\n%}\n%%\n{d}+ { f('}'); }\n%%\ng();",
            {"cpp": "int n; { f('}'); } g();"},
        ),
    ],
)
def test_a_file_may_hold_other_languages(language, content, held):
    found = code("a", content, language)
    assert found.pop("html" if language == "php" else language)
    assert found == held


def test_a_copy_is_found_in_a_notebook_among_scripts(scan_class):
    cells = [
        part for text in renamed(program(0)).split("\n\n") for part in (("markdown", "A"), text)
    ]
    results = scan_class(honest(8) | {"copy.ipynb": notebook("%load_ext x", *cells)})
    assert flagged(results) == {("copy.ipynb", "honest000.py")}


TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def package(
    body,
    namespace=TRANSITIONAL,
    part="word/document.xml",
    link="officeDocument",
    notes="",
    styles="",
):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("_rels/.rels", f'<R><R Type="x/{link}" Target="/{part}"/></R>')
        for name, content in {
            part: body,
            "word/footnotes.xml": notes,
            "word/styles.xml": styles,
        }.items():
            archive.writestr(name, f'<w:root xmlns:w="{namespace}">{content}</w:root>')
    return data.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize(
    "namespace", [TRANSITIONAL, "http://purl.oclc.org/ooxml/wordprocessingml/main"]
)
def test_a_word_file_is_read_with_its_tracked_changes_accepted(namespace):
    cells = "".join(f"<w:tc><w:p>{run(text)}</w:p></w:tc>" for text in ("n", "time"))
    body = (
        f"<w:p><w:moveFrom>{run('Moved. ')}</w:moveFrom><w:del>{run('Gone. ')}</w:del>"
        f"<w:hyperlink><w:ins>{run('Linked. ')}</w:ins></w:hyperlink>"
        f"<w:r><w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent></w:r>"
        f"<w:moveTo>{run('Moved.')}</w:moveTo></w:p><w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    )
    note = f"<w:footnote><w:p>{run('Noted.')}</w:p></w:footnote>"
    found = read_document(SourceFile("a.docx", "text", package(body, namespace, notes=note)))
    assert found.text == "Linked. Moved.\nBoxed.\nn\ttime\nNoted."


def test_a_matlab_live_script_is_read_as_a_notebook():
    parts = ("heading", "Task 1"), ("text", "Square it."), ("code", "<![CDATA[y = x < 2;]]>")
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run(text)}</w:p>' for style, text in parts
    )
    data = package(body, part="matlab/document.xml", link="document")
    assert code("a.mlx", data, "matlab") == {"matlab": "y = x < 2;"}
    assert opened("a.mlx", data, "matlab")[0].headings == ((0, "Task 1"),)


@pytest.mark.parametrize("text", ["# it’s\nx = 1\n", "print('Ann’s “list”…')\n", "x = 'né'\n"])
def test_a_lone_curly_quote_is_no_chinese_character(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "row", ["| a long cell | another |", "a long cell\tanother", "ab   cd   ef"]
)
def test_the_rows_of_a_table_are_not_joined(row):
    assert unwrap_paragraphs(f"{row}\n" * 3) == f"{row}\n" * 3


WHITE = '<w:color w:val="FFFFFF"/>'
HIDING_STYLES = (
    '<w:style w:styleId="Answer"><w:basedOn w:val="Secret"/></w:style>'
    '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
)
IN_HIDING_STYLE = '<w:pPr><w:pStyle w:val="Answer"/></w:pPr>'


@pytest.mark.parametrize(
    ("paragraph", "visible"),
    [
        (run("so") + run("xx", "<w:vanish/>") + run("rt"), "sort"),
        (run("so") + run("xx", '<w:rStyle w:val="Answer"/>') + run("rt"), "sort"),
        (run("so") + run("rt", '<w:vanish w:val="0"/>'), "sort"),
        (IN_HIDING_STYLE + run("xx") + run("sort", '<w:vanish w:val="false"/>'), "sort"),
        ("<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>" + run("sort"), "sort"),
        (run("we") + run("x", WHITE) + run("sort"), "we sort"),
        (run("we") + run("x", '<w:sz w:val="2"/>') + run("sort"), "we sort"),
        (run("so") + run("rt", f'{WHITE}<w:highlight w:val="black"/>'), "sort"),
        (run("On a dark cell", WHITE), "On a dark cell"),
    ],
)
def test_a_word_file_is_read_as_its_reader_sees_it(paragraph, visible):
    data = package(f"<w:p>{paragraph}</w:p>", styles=HIDING_STYLES)
    assert read_document(SourceFile("a.docx", "text", data)).text == visible


def test_a_plain_text_live_scripts_figures_are_not_read_and_its_appendix_hides_no_code():
    appendix = f'%[appendix]{{"version":"1.0"}}\n%---\n%   data: "{"QUJD" * 30_000}"\n'
    assert opened("a.m", f"y = 1;\n{appendix}", "matlab")[0].text == "y = 1;\n"
    assert "z = 2;" in opened("a.m", "y = 1;\n%[appendix]\nz = 2;\n", "matlab")[0].text


@pytest.mark.parametrize(
    ("name", "language"), [("a.html", "html"), ("a.md", "text"), ("a.Rmd", "r")]
)
def test_an_embedded_picture_does_not_cost_its_file_and_two_pictures_stay_apart(name, language):
    pages = [f'<img src="data:image/png;base64,{data * 30_000}">' for data in ("QUJD", "REVG")]
    one, other = (opened(name, page, language)[0].text for page in pages)
    assert len(one) < 60
    assert one != other


@pytest.mark.parametrize(
    ("engine", "language"),
    [("webr-r", "r"), ("webr", "r"), ("pyodide-python", "python"), ("shinylive-python", "python")],
)
def test_a_quarto_block_that_runs_in_the_browser_is_code(engine, language):
    text = f"Try it.\n```{{{engine}}}\nf(1)\n```\n"
    assert code("a.qmd", text, language) == {language: "f(1)"}


@pytest.mark.parametrize(
    ("metadata", "language"),
    [
        ({"kernelspec": {"language": "sage", "name": "sagemath"}}, "python"),
        ({"kernelspec": {"language": ""}, "language_info": {"name": "pyspark"}}, "python"),
        ({"kernelspec": {"language": "xonsh"}, "language_info": {"name": "python"}}, "python"),
        ({"kernelspec": {"name": "ir"}}, "r"),
        ({"kernelspec": {"name": "conda-env-course"}}, "python"),
    ],
)
def test_a_notebooks_language_is_the_first_known_one_in_its_metadata(metadata, language):
    content = json.loads(notebook("f(1)")) | {"metadata": metadata}
    assert code("a.ipynb", json.dumps(content), language) == {language: "f(1)"}


ESSAY = (SAMPLES / "essays-en/submissions/elif.txt").read_text("utf-8").strip()


def answers(name, content, **options):
    files = with_written_answers([SourceFile(name, "python", content.encode())], **options)
    return {file.path: file.data.decode() for file in files if file.is_prose}


def test_a_notebooks_markdown_becomes_a_prose_file_without_its_code_or_front_matter():
    jupyter = notebook(("markdown", "## Why?"), "x = 1", ("markdown", ESSAY))
    quarto = f"---\ntitle: Lab\n---\n## Why?\n```{{python}}\nx = 1\n```\n{ESSAY}\n"
    assert answers("a.ipynb", jupyter) == {"a.ipynb/written answers.md": f"## Why?\n\n{ESSAY}"}
    assert answers("a.qmd", quarto) == {"a.qmd/written answers.md": f"## Why?\n\n{ESSAY}"}


def test_headings_and_labels_are_no_written_answers_but_a_starters_are_given():
    labels = [("markdown", f"## Step {n} of the long way to our goal\nLoad it.") for n in range(30)]
    assert not answers("a.ipynb", notebook("x = 1", *labels))
    assert answers("a.ipynb", notebook("x = 1", *labels), is_starter=True)


def answered(number, writer):
    """A notebook with its own code, the question that everyone has, and one writer's answer."""
    essay = (SAMPLES / f"essays-en/submissions/{writer}.txt").read_text("utf-8")
    question = ("markdown", (SAMPLES / "essays-en/submissions/carmen.txt").read_text("utf-8"))
    return notebook(question, program(number), ("markdown", essay))


def test_copied_written_answers_are_flagged_in_a_class_and_against_an_archive(tmp_path):
    writers = ["elif", "adaeze", "elif"]
    works = {f"s{n}.ipynb": answered(n, writer) for n, writer in enumerate(writers)}
    past = write(tmp_path / "past", {"old.ipynb": answered(9, "adaeze")})
    question = json.dumps({"cells": json.loads(works["s0.ipynb"])["cells"][:1]})
    starter, archive = write(tmp_path / "given", {"hw.ipynb": question}), tmp_path / "past.db"
    added = [detector.archive.add(archive, past, label="2025", starter=starter) for _ in range(2)]
    assert [one.new for one in added] == [1, 0]
    results = detector.scan(write(tmp_path / "class", works), starter=starter, past=archive)
    assert {frozenset(pair) for pair in flagged(results)} == {
        frozenset({"s0.ipynb", "s2.ipynb"}),
        frozenset({"s1.ipynb", "2025/old.ipynb"}),
    }


@pytest.mark.parametrize(
    ("writers", "pairs"),
    [(["elif", "adaeze"], []), (["elif", "adaeze", "elif"], [{"s0.ipynb", "s2.ipynb"}])],
)
def test_a_few_notebooks_with_no_starter_are_not_flagged_for_the_question(tmp_path, writers, pairs):
    works = {f"s{n}.ipynb": answered(n, writer) for n, writer in enumerate(writers)}
    results = detector.scan(write(tmp_path, works))
    assert [set(pair) for pair in flagged(results)] == pairs
    assert any("taken for the questions" in notice.text for notice in results.notices)


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        (
            "Sure!\n```python\nx = 1\n```\nRun:\n```sh\npython a.py\n```\nIt prints\n```\n1\n```\n"
            "1. Then:\n   ~~~py\n   if x:\n       y = 2\n   ~~~\n",
            {"a.md/code.py": b"x = 1\n\nif x:\n    y = 2\n"},
        ),
        ("Sure!\n```\nx = 1\n```\n```text\n1\n```", {"a.md/code.py": b"x = 1\n"}),
        ("```C++\nint x;", {"a.md/code.cpp": b"int x;"}),
        ("I cannot do your homework.", {}),
    ],
)
def test_markdowns_fenced_code_is_read_without_its_commands_and_output(answer, found):
    files = fenced_code(SourceFile("a.md", "text", answer.encode()), "python")
    assert {file.path: file.data for file in files} == found


@pytest.mark.parametrize("language", [None, "python"])
def test_a_chatbots_answer_saved_as_markdown_flags_whoever_used_its_code(tmp_path, language):
    chat = write(tmp_path / "chat", {"answer.md": f"Sure!\n```python\n{program(0)}```\n"})
    results = detector.scan(write(tmp_path / "class", honest(6)), outside=chat, language=language)
    assert [set(pair) for pair in flagged(results)] == [{"honest000.py", "chat/answer.md"}]


@pytest.mark.parametrize("saved", ["Cafe\u0301 au\nlait", "Café\u00a0au\nlait", "Café au  \nlait "])
def test_a_notebooks_markdown_is_the_same_comment_however_an_editor_saved_it(saved):
    sources = [
        opened("a.ipynb", notebook("x", ("markdown", t)))[1] for t in ("Café au\nlait", saved)
    ]
    one, other = tokenize(sources).comments.text.tolist()
    assert one == other


def test_a_minified_script_is_parsed_so_that_it_can_be_held_against_others_work():
    script = "".join(f"function f{n}(a){{return a+{n}}}" for n in range(400))
    assert len(tokenize([opened("app.js", script, "javascript")[1]]).written.kind) > 4000
