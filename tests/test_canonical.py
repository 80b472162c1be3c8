"""Ways of writing a thing that must come out the same, and ways that must not."""

import re
from pathlib import Path

import numpy as np
import pytest
from disguises import BODIES, FRAMES, HELPERS
from hypothesis import given
from hypothesis import strategies as st

from detector.fingerprint import fingerprint
from detector.fingerprint.grams import shapes
from detector.fingerprint.views import VIEW_SHIFT, View
from detector.parse.languages import LANGUAGES, Grammar
from detector.parse.roles import selectors
from detector.parse.tokenizer import FileText, tokenize
from detector.parse.tokens import Kind
from detector.parse.trees import role_table

GRAMMARS = sorted(name for name, row in LANGUAGES.items() if isinstance(row.reader, Grammar))
BRACED = "c cpp java csharp"
SAME = [
    *(row for rows in BODIES.values() for row in rows),
    (BRACED, "a = h(b * n) + 7;", "int t = b * n; int k = 7; int u = h(t); a = u + k;"),
    (
        BRACED,
        "a = b;",
        "int d = n; int e = d + 1; if (e > n) d += e; a = b;",
        "int off = 3; if (off > 9) h(n); a = b; h(1);",
    ),
    ("c cpp", "a = p[n];", "a = *(p + n);"),
    ("c cpp", "a = h(b, 9);", "\n#define CALL h\n#define NINE 9 // why\na = CALL(b, NINE);"),
    ("cpp", "a = max(p[n], b);", "a = std::max(p.at(n), b);"),
    ("cpp", "h(a, b);", "h<<<n, 64>>>(a, b);"),
    ("javascript", "p.map(x => x * n);", "p.map(function (x) { return x * n; });"),
    ("ruby", "if a < b then h(n) else g(a, b) end", "unless a < b then g(a, b) else h(n) end"),
    ("matlab", "if a ~= b\nh(n);\nend % why", "if a != b\nh(n);\nendif # why"),
    ("r", "x <- a %>% h(n)\nh(x, x)", "x = a |>\n  h(n) # why\nh(x, x)"),
    (
        "python",
        "for x in p:\n    h(x, x)",
        "for i in range(len(p)):\n    x = p[i]\n    h(x, x)",
        "i = 0\nwhile i < len(p):\n    x = p[i]\n    i = i + 1\n    h(x, x)",
    ),
    (
        "python",
        "if n:\n    g(n)\nelif a in p:\n    h(n)\nelse:\n    g(a, b)",
        "if n:\n    g(n)\nelif a not in p:\n    g(a, b)\nelse:\n    h(n)",
    ),
    ("python", "a = b", "'''Note.'''\nd = n\nif False:\n    h(n)\npass\nprint('')\na = b"),
    ("python", "a = h(b)", "а = h(\u200bb)", "ａ = h(b)"),
]
DIFFERENT = [
    ("c", "a = b;", "a = b; h(n);"),
    ("c", "a = b;", "if (!0) h(n); a = b;"),
    ("c", "a = b;", "int on = 3; if (on < 9) h(n); a = b;"),
    ("c", "h(0);", "int x = 0; scanf(f, &x); h(x);"),
    ("c", "a = b;", "p[n] = a; a = b;"),
    ("c", "a = b;", "char *s = h(); while ((*s++ = *p++)); a = b;"),
    ("cpp", "a = b;", "for (auto &x : p) x = n; a = b;"),
    ("ruby", "a = b", "@total = n\na = b"),
    ("javascript", "a = b;", "const [x, y] = h(n); a = b;"),
    ("javascript", "const [x, y] = h(1);", "const [x, y] = h(1); y(x + 1);"),
    ("python", "a = b", "d = 0\nd, n = p\nif d:\n    h(n)\na = b"),
    ("python", "a += b", "a -= b"),
    ("python", "a = b", "p.size = n\na = b"),
]


def program(language, body):
    body = body.replace("\n", "\n    ") if language == "python" else body
    if language == "php" and "$" not in body:
        body = re.sub(r"\b[abnktd]\b", r"$\g<0>", body)
    return FRAMES[language].format(body)


def streams(language, text):
    text = f"class A {{ {text} }}" if language in ("java", "csharp") else text
    return tokenize([FileText(0, language, text)])


def shape(tokens):
    symbols = shapes(tokens, literals=False).tolist()
    return list(zip(symbols, tokens.previous_use.tolist(), strict=True))


def form(language, body):
    return shape(streams(language, program(language, body)).form)


def spellings(text, tokens):
    return [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_languages_row_names_only_nodes_that_its_grammar_has(language):
    grammar = LANGUAGES[language].reader
    named = {name for _, parents, kinds in selectors(grammar.nodes) for name in parents + kinds}
    assert named - set(role_table(grammar).numbers) == set()


@pytest.mark.parametrize(
    ("language", "plain", "other"),
    [(name, row[1], other) for row in SAME for name in row[0].split() for other in row[2:]],
)
def test_equivalent_code_has_one_canonical_form(language, plain, other):
    assert form(language, plain) == form(language, other) != form(language, "")


@pytest.mark.parametrize(("language", "one", "other"), DIFFERENT)
def test_code_with_an_effect_stays_in_the_canonical_form(language, one, other):
    assert form(language, one) != form(language, other)


def view(text, wanted):
    hashes = fingerprint(tokenize([FileText(0, "python", text)]), winnowed=False).hashes
    return set(hashes[hashes >> VIEW_SHIFT == wanted].tolist())


def test_python_code_that_differs_only_in_indentation_has_other_fingerprints():
    inside, after = (f"for x in xs:\n    a(x)\n{indent}b(x, y, z)\n" for indent in ("    ", ""))
    assert view(inside, View.RENAMED) != view(after, View.RENAMED)


def test_one_added_variable_leaves_the_other_fingerprints_as_they_are():
    text = "total = price * count + tax\nprint(total, price, count)\n"
    assert view(text, View.RENAMED) < view(f"extra = 1\n{text}", View.RENAMED)


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_helper_that_is_called_once_is_inlined(language):
    bodies = {"bash": ("h $((a * b + a))", "k"), "haskell": ("h (a * b + a)", "h (k a b)")}
    plain, split = bodies.get(language, ("h(a * b + a);", "h(k(a, b));"))
    split = program(language, split).replace("$k", "k") + HELPERS[language].replace("NAME", "k")
    assert shape(streams(language, split).form) == form(language, plain)


def whole_program(language, added=""):
    """A busy function, and what starts it."""
    busy = {"bash": "h $a $b $n\n" * 8, "haskell": "h" + " a b n" * 8}
    text = program(language, busy.get(language, "h(a, b, n);\n" * 8))
    text = re.sub(r"\bf\b", "Main" if language == "csharp" else "main", text)
    return text + added


def unreachable(language, added):
    return not streams(language, whole_program(language, added)).written.reachable.all()


@pytest.mark.parametrize("language", GRAMMARS)
def test_a_function_that_nothing_calls_is_marked_unreachable(language):
    assert unreachable(language, HELPERS[language].replace("NAME", "k"))
    assert not unreachable(language, "")


@pytest.mark.parametrize(
    ("language", "added"),
    [
        ("python", "@app.route('/')\ndef k(a):\n    return a"),
        ("python", "class B(Base):\n    def k(a):\n        return a"),
        ("python", "class B:\n    def __len__(a):\n        return a"),
        ("python", "def k(a):\n    return a\nglobals()['k'](1)"),
        ("java", "@Override public int k(int a) { return a; }"),
        ("java", "class B implements C { public int k(int a) { return a; } }"),
        ("csharp", "[Test] int K(int a) { return a; }"),
        ("cpp", "struct B : C { int k(int a) { return a; } };"),
        ("cpp", "bool operator<(B a, B b) { return k(a); }"),
        ("javascript", "export const k = (a) => { return a; };"),
        ("javascript", "export default { methods: { k(a) { return a; } } };"),
        ("javascript", "window.onload = function () { go(); };"),
        ("typescript", "class B extends C { k(a: T) { return a; } }"),
        ("rust", "impl Display for B { fn fmt(a: T) -> T { a } }"),
        ("kotlin", "class B : C() {\noverride fun k(a: Int) = a\n}"),
    ],
)
def test_a_function_that_a_framework_calls_is_in_use(language, added):
    assert not unreachable(language, added)


def test_a_handler_that_a_page_names_is_in_use():
    script = FileText(0, "javascript", whole_program("javascript", "function go(a) { h(a); }"))
    for owner, is_used in enumerate((True, False)):
        page = FileText(owner, "html", '<button onclick="go(1)">Go</button>')
        assert tokenize([script, page]).written.reachable.all() == is_used


def test_the_ways_to_define_a_javascript_function_are_equal():
    body = "{ if (a < b) h(a); return a * b; }"
    ways = "function f(a, b) %s", "export const f = (a, b) => %s;", "var f = function (a, b) %s"
    first, *others = (streams("javascript", way % body) for way in ways)
    for other in others:
        assert shape(other.form) == shape(first.form)
        assert not len(other.dead)


@pytest.mark.parametrize(
    ("language", "body", "unused"),
    [
        ("c", "int d = n; d++;", "int d = n ; d ++ ;"),
        ("c", "int off = 0; if (off) h(n);", "int off = 0 ; if ( off ) h ( n ) ;"),
        ("c", "int off = 0; h(off); if (off) h(n);", ""),
        ("c", "char *s = p; while ((*s++ = *p++));", ""),
        ("c", "int c; c = getchar();", ""),
        ("c", "int k = n, c; c = read(k);", ""),
        ("c", "int d = p[a++];", ""),
        ("cpp", "int d; while (cin >> d) d++;", ""),
        ("cpp", "int &first = p[0]; first = n;", ""),
        ("python", "Grid = list\nx: Grid = h()", ""),
        ("python", "d = n\nh(locals())", ""),
        ("rust", 'let d = n; println!("{d:>4} and {}", a);', ""),
        ("kotlin", 'val d = n\nh("$d")', ""),
        ("python", "try:\n    d = p[n]\nexcept KeyError:\n    h(n)", ""),
        ("c", "while (busy);", ""),
        ("python", "global d\nd = n", ""),
    ],
)
def test_only_what_certainly_has_no_effect_is_called_dead(language, body, unused):
    text = program(language, body)
    assert " ".join(spellings(text, streams(language, text).dead)) == unused


def test_only_names_that_a_work_itself_defines_are_listed_as_defined():
    text = (
        "class Till { int sum; String tell(List<Item> items, int most) {"
        " StringBuilder out = new StringBuilder(); for (Item item : items) out.append(item.name);"
        " return Math.abs(most); } }"
    )
    defined = tokenize([FileText(0, "java", text)]).defined
    assert set(spellings(text, defined)) == {"Till", "sum", "tell", "items", "most", "out", "item"}


def expansion(files):
    sources = [FileText(0, "c", text, None, path) for path, text in files.items()]
    written = tokenize(sources).written
    return np.count_nonzero(written[written.file == 0].kind == Kind.NUMBER) > 0


@pytest.mark.parametrize(
    ("opening", "header", "expands"),
    [
        ('#include "lib/top.h"', "#ifndef TOP_H\n#define TOP_H\n#define N 9\n#endif", True),
        ("", "#define N 9", False),
        ('// #include "top.h"', "#define N 9", False),
        ('#include "top.h"', "/*\n#define N 9\n*/", False),
        ('#include "top.h"', "#ifdef NEVER\n#define N 9\n#endif", False),
        ('#include "top.h"', "#ifndef EOF\n#define N 9\n#endif", False),
        ('#include "top.h"', '#include "top.h"\n#define N 9\n#undef N', False),
    ],
)
def test_a_macro_is_expanded_only_where_it_certainly_holds(opening, header, expands):
    assert expansion({"main.c": f"{opening}\nint x = N;\n#define x y", "top.h": header}) == expands


def test_the_docs_have_the_table_of_disguises():
    page = (Path(__file__).parents[1] / "docs/languages.md").read_text("utf-8")
    for disguise, rows in BODIES.items():
        lacking = set(GRAMMARS) - {name for row in rows for name in row[0].split()}
        row = re.search(rf"(?m)^\| {disguise} \|.*\|(.*)\|$", page)
        assert set(re.findall(r"\w+", row[1])) == lacking, disguise


PIECES = [*"(){}[];,:=<>+-*!.\"'#\n\n   ", "a", "b", "1", "++", "+=", "==", "é", "\u200b", "/*"]
PIECES += ["if ", "else ", "for ", "while ", "in ", "range(", "def ", "int ", "return ", "define "]


@pytest.mark.parametrize("language", GRAMMARS)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=3)
)
def test_any_text_gives_tokens_within_it(language, texts):
    found = tokenize([FileText(number, language, text) for number, text in enumerate(texts)])
    fingerprint(found)
    lengths = np.array([len(text) for text in texts])
    for tokens in (found.written, found.canonical, found.comments):
        assert (tokens.start < tokens.end).all()
        assert (tokens.end <= lengths[tokens.file]).all()


def test_a_helper_is_inlined_despite_a_temporary_and_idle_statements():
    caller = "def main(xs, k):\n    for x in xs:\n        print(x, k, {})\n"
    helper = "def gap(a, b):\n    pass\n    len('x')\n    t = a * a - b\n    return t\n"
    texts = (caller.format("x * x - k"), helper + caller.format("gap(x, k)"))
    plain, extracted = (tokenize([FileText(0, "python", text)]).canonical for text in texts)
    assert plain.kind.tolist() == extracted.kind.tolist()


def test_only_a_program_with_an_entry_point_has_uncalled_functions():
    busy = "int run(int a, int b) { " + "b += a * b - a; " * 8 + "return b; }"
    library = f"class A {{ {busy} int other(int c) {{ return c * c; }} }}"
    program = library.replace("run", "main")
    assert tokenize([FileText(0, "java", library)]).written.reachable.all()
    assert not tokenize([FileText(0, "java", program)]).written.reachable.all()
