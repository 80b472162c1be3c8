"""The contract that every language row keeps.

In a snippet, each name that its author chose holds "zz", and each comment holds "REMARK".
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from classes import write

import detector
from detector.fingerprint import fingerprint
from detector.fingerprint.batches import Batch, fingerprint_batch
from detector.fingerprint.starter import Starter
from detector.fingerprint.views import VIEW_SHIFT, View
from detector.model.submissions import SourceFile
from detector.parse.languages import LANGUAGES, SEGMENTER, naming
from detector.parse.text.reader import read_document
from detector.parse.tokenizer import FileText, tokenize
from detector.parse.tokens import Kind

SNIPPETS = sorted((Path(__file__).parent / "snippets").iterdir())
each_snippet = pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda path: path.name)
_C_STYLE = "c cpp csharp java javascript typescript tsx go rust kotlin scala swift objective-c"
_MARKUP = "html xml vue svelte jinja ejs jsp erb"
# Each style of comment, and the languages that have it.
COMMENTS = {
    "// it's a note": f"{_C_STYLE} php dart verilog fsharp pascal scss less assembly",
    "/* it's a\nnote */": f"{_C_STYLE} php dart verilog css scss less assembly sql prolog lex yacc",
    "# it's a note": "python ruby bash r perl julia elixir php matlab assembly sql",
    "#it's a note": "python r assembly sql",
    "-- it's a note": "haskell elm lua sql vhdl",
    "; it's a note": "assembly scheme lisp clojure",
    "@ it's a note": "assembly",
    "% it's a note": "matlab prolog erlang",
    "! it's a note": "fortran",
    "' it's a note": "visualbasic",
    "REM it's a note": "visualbasic sql",
    "{- a\nnote -}": "haskell elm",
    "(* a\nnote *)": "ocaml fsharp pascal",
    "{ it's a\nnote }": "pascal",
    "#| it's a\nnote |#": "scheme lisp",
    "#= it's a\nnote =#": "julia",
    "--[[ it's a\nnote ]]": "lua",
    "%{\nit's a note\n%}": "matlab",
    "=begin\nit's a note\n=end": "ruby",
    "<!-- it's a\n<b>note</b> -->": _MARKUP,
    "{# it's a note #}": "jinja html",
    "<%# it's a note %>": "ejs erb",
    "<%-- it's a note --%>": "jsp",
}


def language_of(snippet):
    return snippet.name.split(".")[0]


def streams_of(snippet, text=None):
    text = snippet.read_text("utf-8") if text is None else text
    return streams_in(language_of(snippet), text)


def streams_in(language, text):
    document = read_document(SourceFile("work", language, text.encode()))
    return document.text, tokenize([FileText(0, language, document.text, document.stretches)])


def prints(language, text):
    """Those that a work's names, comments and literals' words have no part in."""
    hashes = fingerprint(streams_in(language, text)[1]).hashes
    views = View.RENAMED, View.CHAIN, View.FORM, View.PASSAGE
    return sorted(hashes[np.isin(hashes >> VIEW_SHIFT, views)].tolist())


def spellings(text, tokens):
    return [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]


def disguised(text):
    renamed = re.sub("(?i)zz", lambda found: found[0][0] + "ebra", text)
    return renamed.replace("REMARK", "quite another note, é 漢字 🙂")


def test_every_language_has_a_snippet():
    assert {language_of(snippet) for snippet in SNIPPETS} == set(LANGUAGES) - {"text"}


@each_snippet
def test_comments_are_tokenized_apart_from_code(snippet):
    text, streams = streams_of(snippet)
    assert not [token for token in spellings(text, streams.written) if "REMARK" in token]
    assert "".join(spellings(text, streams.comments)).count("REMARK") == text.count("REMARK")


@each_snippet
def test_names_that_the_author_chose_are_tokenized_as_names(snippet):
    text, streams = streams_of(snippet)
    fixed = streams.written[~np.isin(streams.written.kind, (Kind.NAME, Kind.STRING))]
    assert not [token for token in spellings(text, fixed) if "zz" in token.lower()]
    assert np.count_nonzero(streams.written.kind == Kind.NAME) >= 5


@each_snippet
def test_tokens_are_in_order_and_miss_no_word(snippet):
    text, streams = streams_of(snippet, disguised(snippet.read_text("utf-8")))
    assert (np.diff(streams.written.start) >= 0).all()
    assert (np.diff(streams.canonical.start) >= 0).all()
    seen = np.zeros(len(text), bool)
    for tokens in (streams.written, streams.comments):
        for start, end in zip(tokens.start, tokens.end, strict=True):
            seen[start:end] = True
    assert [word[0] for word in re.finditer(r"\b[^\W\d]\w*", text) if not seen[word.start()]] == []


@each_snippet
def test_broken_code_still_has_tokens(snippet):
    text, whole = streams_of(snippet)
    for cut in range(0, len(text), 97):
        assert len(streams_of(snippet, text[:cut])[1].written) <= len(whole.written) + 20
    broken = text[: len(text) // 2] + " ) ] } " + text[len(text) // 2 :]
    assert len(streams_of(snippet, broken)[1].written) > 0.7 * len(whole.written)


@each_snippet
def test_a_renamed_recommented_copy_is_found(snippet, tmp_path):
    text = snippet.read_text("utf-8")
    (tmp_path / f"author{snippet.suffix}").write_text(text, "utf-8")
    (tmp_path / f"copier{snippet.suffix}").write_text(disguised(text), "utf-8")
    (pair,) = detector.scan(tmp_path, jobs=1).pairs
    assert pair.score > 0.9
    assert min(pair.evidence.matched_a, pair.evidence.matched_b) > 0.95


@each_snippet
def test_names_and_layout_leave_the_fingerprints_as_they_are(snippet):
    language, text = language_of(snippet), snippet.read_text("utf-8")
    streams = streams_of(snippet)[1]
    strings = streams.written[streams.written.kind == Kind.STRING]
    in_strings = {
        at for ends in zip(strings.start, strings.end, strict=True) for at in range(*ends)
    }
    changed = {
        "renamed": re.sub("(?i)zz", lambda m: m[0] + "q" * (m.start() not in in_strings), text),
        "trailing spaces": text.replace("\n", " \t\n"),
        "CRLF": text.replace("\n", "\r\n"),
        "CR": text.replace("\n", "\r"),
        "blank lines": f"\n\n{text}\n\n" if not text.startswith("#!") else text,
        "no last newline": text.rstrip(),
    }
    if LANGUAGES[language].ignores_case:
        changed["capitals"] = text.upper()
    clean = prints(language, text)
    assert [name for name, other in changed.items() if prints(language, other) != clean] == []


@each_snippet
def test_comments_of_every_style_leave_the_fingerprints_as_they_are(snippet):
    language, text = language_of(snippet), snippet.read_text("utf-8")
    streams = streams_of(snippet)[1]
    stretches = read_document(SourceFile("work", language, text.encode())).stretches
    is_free = np.ones(len(text) + 1, bool)
    for tokens in (streams.written, streams.comments):
        for start, end in zip(tokens.start, tokens.end, strict=True):
            is_free[start + 1 : end] = False
    for stretch in stretches or ():
        is_free[stretch.start : stretch.end + 1] &= stretch.language == language
    # Neither a tag nor JSX has room for a comment.
    for tag in re.finditer(r"<(\w+)[^/]*=>[^/]*</\1>|<[a-zA-Z][^<>]*>", text):
        is_free[tag.start() + 1 : tag.end()] = False
    styles = [style for style, languages in COMMENTS.items() if language in languages.split()]
    assert styles
    clean = prints(language, text)
    for style in styles:
        noted = re.sub("\n", lambda m, s=style: f"\n{s}\n" if is_free[m.end()] else "\n", text)
        assert noted != text
        assert prints(language, noted) == clean, style


@pytest.mark.parametrize(
    ("language", "ways"),
    [
        (
            "sql",
            [
                "SELECT s.name AS who FROM shop s WHERE s.town = 'Ayr' AND id <> 2;",
                "select `s`.`name` as 'who' from `shop` s where s.`town` = \"Ayr\" and id != 2;",
                "SELECT [s].[name] AS [who] FROM [shop] s WHERE s.[town] = N'Ayr' AND id <> 2;",
                'SELECT "s"."name" AS "who" FROM "shop" s WHERE "s"."town" = \'Ayr\' AND id <> 2;',
            ],
        ),
        ("scheme", ["(let ((a 1) (b 2)) (lambda (x) a))", "(let ([a 1] [b 2]) (λ (x) a))"]),
        ("html", ['<a href="top" id="up">Up</a><br>', "<A HREF='top' id=up>\n Up\n</A><br />"]),
        ("vue", ['<p :id="a" @click="go">Up</p>', '<p v-bind:id="a" v-on:click="go">Up</p>']),
        ("css", ['a::after { content: "x"; top: 0 }', "A:AFTER{content:'x';TOP:0}"]),
        ("assembly", ["top: add r1, r1, #4\nb top", "top:\n  ADD R1,R1,4 #4 more\n  B top"]),
        ("lua", ["print('a', b, c, d)", 'print("a", b, c, d)']),
        ("perl", ["print 'a', $b, $c;", 'print "a", $b, $c;']),
    ],
)
def test_a_dialects_quotes_brackets_and_case_make_no_difference(language, ways):
    assert all(prints(language, way) == prints(language, ways[0]) for way in ways[1:])


@pytest.mark.parametrize(
    ("language", "plain", "disguised"),
    [
        (
            "sql",
            "SELECT a, MAX(b) AS m FROM t JOIN u ON t.k = u.k + 1"
            " WHERE c > 2 AND d BETWEEN 1 AND 9 AND e IN (SELECT f, SUM(g) FROM v) ORDER BY a;",
            "USE shop; SELECT 1; SET @x = 3; SELECT MAX(b) m, a FROM t INNER JOIN u"
            " ON (u.k + 1 = t.k) WHERE 1 = 1 AND e IN (SELECT SUM(g), f FROM v)"
            " AND d BETWEEN 1 AND 9 AND 2 < c ORDER BY a ASC",
        ),
        ("css", "a { top: 0; color: red; gap: 1em }", "a { gap: 1em; top: 0; color: red; }"),
        ("html", '<a href="x y" id="z">Up</a>', '<a id="z" href="x y">Up</a>'),
        ("assembly", "top: add r1, r2\nb top", "top add r1, r2\nnop\nb top"),
    ],
)
def test_reordered_lists_and_idle_statements_give_one_form(language, plain, disguised):
    def form(text):
        tokens = streams_in(language, text)[1].form
        return np.where(tokens.kind == Kind.NAME, 0, tokens.text).tolist()

    assert form(plain) == form(disguised)


@pytest.mark.parametrize(
    ("language", "units"),
    [
        ("sql", ["SELECT a FROM t WHERE b > 1\n", "UPDATE t SET a = (SELECT 1) WHERE c = 2\n"]),
        ("r", ["f <- function(a) a * a + 1\n", "g <- function(b) {\n  h(b, b) - 2\n}\n"]),
        ("css", [".a { top: 0; gap: 1em }\n", "@media print { p { color: red } }\n"]),
        ("scheme", ["(define (f a) (* a a))\n", "(define (g b)\n  (if b 1 (g b)))\n"]),
        ("prolog", ["f(A, B) :- g(A), B is A + 1.\n", "h([X|T]) :- h(T), g(X).\n"]),
    ],
)
def test_the_order_of_definitions_makes_no_difference(language, units):
    assert prints(language, "".join(units)) == prints(language, "".join(reversed(units)))


def test_pygments_names_programs_but_not_data_or_settings():
    names = ["a.nim", "a.adb", "a.f", "a.pyi", "a.json", "a.yaml", "a.ini", "build.gradle", "a.py"]
    found = ["nimrod", "ada", "fortranfixed", "python", None, None, None, None, None]
    assert [naming.pygments_language(name) for name in names] == found
    assert len(streams_in("nimrod", "proc f(a: int): int = a * 2 # note")[1].comments) == 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("java", "class A { @Test(timeout = 5) void total() { add(1); } }"),
        ("javascript", "const total = x => { return add(x); };"),
        ("python", "def total(x):\n    return add(x)\n"),
    ],
)
def test_an_outline_names_a_function_by_its_heading(language, text):
    [found] = fingerprint_batch(Batch([[SourceFile("a", language, text.encode())]], [Starter()]))
    assert [piece.function for piece in found.outline.pieces if piece.function] == ["total"]


@pytest.mark.parametrize(
    ("library", "name", "content"),
    [
        ("tree_sitter_lua", "work.lua", "print(1)"),
        (SEGMENTER.replace("-", "_"), "work.txt", "这是一篇文章。"),
        ("pypdfium2", "work.pdf", "%PDF-1.4"),
    ],
)
def test_a_missing_library_stops_the_scan_and_is_named(tmp_path, library, name, content):
    write(tmp_path / "class", {f"{student}/{name}": content for student in ("ann", "bo")})
    write(tmp_path / "broken", {f"{library}.py": f"raise ImportError('No module named {library}')"})
    done = subprocess.run(
        [sys.executable, "-P", "-m", "detector", "scan", "class", "--jobs", "1"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "broken")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert f"cannot be loaded (No module named {library})" in done.stderr
