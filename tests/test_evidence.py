import json
import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from classes import SAMPLES, function, honest, pair_of, program, renamed, shown, write
from hypothesis import given
from hypothesis import strategies as st

from detector.evidence.text_search import find_holders
from detector.model.evidence import CHANGED, ONLY_HERE, SAME, opposite_places, stretches

ESSAYS = {p.name: p.read_text("utf-8") for p in (SAMPLES / "essays-en/submissions").glob("*.txt")}
WORK = program("source")


def evidence_of(scan_class, a, b, others=None, suffix=".py", **options):
    files = (honest(5) if others is None else others) | {f"a{suffix}": a, f"b{suffix}": b}
    results = scan_class(files, **options)
    return results, pair_of(results, f"a{suffix}", f"b{suffix}").evidence


def marked(results, evidence, id, kind):
    """The stretches of one kind on the side of `id`, which begins with a or b."""
    regions = (evidence if id[0] == "a" else evidence.turned()).regions
    return [
        results.listings[id][region.a.file].document.text[start:end].strip()
        for region in regions
        for own, start, end in stretches(region.a, region.marks_a)
        if own == kind
    ]


def test_regions_land_on_the_exact_characters(scan_class):
    first, second = "left = max(best, step) * size[rest] - 1", "print(table[item] ** 2, count // 3)"
    a = f"'🙂漢\t' @ {{}}; {first}; del z; assert w; raise; {second}\n"
    results = scan_class({"a.py": a, "b.py": f"{second}\nimport os\n{first}\n"})
    evidence = results.pairs[0].evidence
    assert marked(results, evidence, "a.py", SAME) == [first, second]
    assert marked(results, evidence, "b.py", SAME) == [second, first]


def test_a_keyword_that_one_side_parses_as_a_name_does_not_stop_the_alignment(scan_class):
    methods = "".join(f"  long get_{n}(int key, char *name) const;\n" for n in range(8))
    whole = f"class Shelf {{\n{methods}}};\nint main ()\n{{\n  return 0;\n}}\n"
    _, evidence = evidence_of(scan_class, whole, whole.replace("};", "}"), {}, ".cpp")
    assert min(evidence.matched_a, evidence.matched_b) > 0.95


def test_very_small_files_match_wholly(scan_class):
    files = {f"{id}/f{n}.py": f"value = {'-' * n}item\n" for id in "ab" for n in range(6)}
    evidence = scan_class(files).pairs[0].evidence
    assert evidence.matched_a == evidence.matched_b == 1


def test_padding_is_neither_highlighted_nor_counted(scan_class):
    lines = WORK.split("\n")
    padded = [
        f"{line[: len(line) - len(line.lstrip())]}pad{n} = {n} + 1\n{line}"
        if line[:1] == " "
        else line
        for n, line in enumerate(lines)
    ]
    results, evidence = evidence_of(scan_class, WORK, "\n".join(padded))
    assert evidence.matched_a > 0.95
    assert 0.6 < evidence.matched_b < 0.75
    assert "pad" not in "".join(marked(results, evidence, "b.py", SAME))
    assert all(text.startswith("pad") for text in marked(results, evidence, "b.py", ONLY_HERE))
    assert len(evidence.regions) <= 4
    assert "dead-code" in evidence.disguises


def test_a_region_says_how_many_others_have_it(scan_class):
    shared, private = function("shared"), function("private")
    others = honest(8) | {
        "c0.py": shared,
        "c1.py": shared.replace(" = ", "=").replace(":\n", ":  # mine\n"),
        "c2.py": shared.replace("table", "Table"),
        "d.py": renamed(shared),
    }
    results, evidence = evidence_of(scan_class, shared + private, private + shared, others)
    found = {shown(results, "a.py", region.a).strip(): region.others for region in evidence.regions}
    assert found == {shared.strip(): 3, private.strip(): 0}
    assert {region.similar for region in evidence.regions} == {0, 4}
    assert {region.holders for region in evidence.regions} == {(), ("c0.py", "c1.py", "c2.py")}
    assert "order" in evidence.disguises


@pytest.mark.parametrize(
    ("copy", "identical", "disguises"),
    [
        (WORK, {("submission", "nothing")}, ()),
        (
            "# mine\n" + WORK.replace(" = ", "=").replace(", ", ","),
            {("submission", "layout")},
            ("comments", "layout"),
        ),
        (renamed(WORK), {("submission", "names")}, ("names",)),
        (WORK.replace("table", "tаble"), {("submission", "names")}, ("names", "look-alikes")),
        (WORK + function("own"), {("function", "nothing")}, ()),
    ],
    ids=["same", "layout", "names", "look-alikes", "functions"],
)
def test_what_is_identical_and_how_the_rest_differs(scan_class, copy, identical, disguises):
    _, evidence = evidence_of(scan_class, WORK, copy)
    assert {(unit.level, unit.apart_from) for unit in evidence.identical} == identical
    assert evidence.disguises == disguises


def test_an_identical_file_is_found_under_another_name(scan_class):
    files = {"a/x.py": WORK, "a/y.py": function(1), "b/z.py": WORK, "b/w.py": function(2)}
    (unit,) = scan_class(files).pairs[0].evidence.identical
    assert (unit.level, unit.apart_from, unit.a.file, unit.b.file) == ("file", "nothing", 0, 1)


def test_each_renamed_name_is_listed_with_its_new_name(scan_class):
    _, evidence = evidence_of(scan_class, WORK, renamed(WORK))
    assert len(evidence.renaming) >= 8
    assert all(row.b == f"{row.a}_x" for row in evidence.renaming)


def test_each_kind_of_rare_thing_that_both_have_is_a_quirk(scan_class):
    usual = "# We receive the values first.\nprint('Enter a value', 100)\n"
    odd = "# it works, do not ask why\ndef f():\n unused = [4, 2]\n print('Ooh la la', 48271)\n"
    others = {name: usual + text for name, text in honest(10).items()}
    a, b = (f"{usual}{odd}# {start} recieve it\n{WORK}" for start in ("Now", "Here we"))
    _, evidence = evidence_of(scan_class, a, b, others)
    assert {(quirk.kind, quirk.text) for quirk in evidence.quirks} >= {
        ("comment", "# it works, do not ask why"),
        ("misspelling", "recieve"),
        ("dead-code", "unused = [4, 2]"),
        ("string", "'Ooh la la'"),
        ("number", "48271"),
    }
    assert not [quirk for quirk in evidence.quirks if quirk.text in usual]


def test_only_a_phrase_is_a_message_and_no_name_or_format(scan_class):
    prescribed = ["__main__", "utf-8-sig", "store_true", "%(asctime)s %(name)s", "text/html; a=b"]
    messages = ["No luck!\\n", "请输入数字"]
    odd = "".join(f"use({n}, '{text}')\n" for n, text in enumerate([*prescribed, *messages]))
    work = f"{odd}{WORK}"
    _, evidence = evidence_of(scan_class, work, work + "print(1)\n", honest(10))
    quoted = {quirk.text.strip("'") for quirk in evidence.quirks if quirk.kind == "string"}
    assert quoted & {*prescribed, *messages} == set(messages)


def test_a_misspelling_is_quoted_with_its_capital(scan_class):
    others = {name: f"# We receive values.\n{text}" for name, text in honest(6).items()}
    a, b = (f"# Recieve {what}\n{WORK}" for what in ("it", "them"))
    _, evidence = evidence_of(scan_class, a, b, others)
    assert [q.text for q in evidence.quirks if q.kind == "misspelling"] == ["Recieve"]


def test_a_detail_that_others_have_in_another_spacing_is_not_rare(scan_class):
    others = {
        name: f"#{' ' * n}Sort  the ROWS first{'.' * n}\nprint('Enter {' ' * n}a value: ')\n{text}"
        for n, (name, text) in enumerate(honest(12).items(), 1)
    }
    others["honest000.py"] += "'NEVER touch this line'\n"
    odd = (
        "# sort the rows first\nprint('%lf %lf', 'Enter a value %4.2f')\n# never touch this line\n"
    )
    _, evidence = evidence_of(scan_class, odd + WORK, odd + WORK, others)
    assert [(quirk.text, quirk.holders) for quirk in evidence.quirks] == [
        ("# never touch this line", ("honest000.py",))
    ]


def test_every_shared_comment_is_counted(scan_class):
    notes = "".join(f"# remark number {n} of mine\n" for n in range(35))
    assert len(evidence_of(scan_class, notes + WORK, notes + WORK)[1].quirks) == 35


def test_working_code_is_never_called_unused(scan_class):
    text = """typedef long big;
    int copy(char *to, char *from) {
        int c, idle = 7; big sum = 0; int later = 3;
        while ((*to++ = *from++));
        c = getchar();
        later = later + 1;
        return sum;
    }"""
    _, evidence = evidence_of(scan_class, text, text, {}, ".c")
    assert {q.text.strip(";") for q in evidence.quirks if q.kind == "dead-code"} == {"idle = 7"}


def test_the_same_the_changed_and_the_one_sided_are_told_apart(scan_class):
    a = "def f(xs):\n    # add them up\n    total = 0\n    for x in xs:\n        total += x * 2\n"
    b = a.replace("total", "result").replace("2", "3").replace("    for", "    # mine\n    for")
    ending = "    print(len(xs), max(xs))\n    return sorted(xs)[0]\n"
    results, evidence = evidence_of(scan_class, a + ending, f"{b}    log('hi')\n{ending}", {})
    assert marked(results, evidence, "a.py", CHANGED) == ["total", "total", "2"]
    assert marked(results, evidence, "b.py", CHANGED) == ["result", "result", "3"]
    assert marked(results, evidence, "a.py", ONLY_HERE) == []
    assert marked(results, evidence, "b.py", ONLY_HERE) == ["# mine", "log('hi')"]
    assert "# add them up" in "".join(marked(results, evidence, "b.py", SAME))


def test_refactoring_is_described_beside_padding(scan_class):
    body = 'int s = 0; for (int i = 0; i < n; i++) { s = s + v[i] * v[i]; } printf("%d", s);'
    loop = 'int s = 0; int i = 0; while (i < n) { s += v[i] * v[i]; i++; } printf("%d", s);'
    padding = "int p = 4; int q = p + 2; int r = q * p;"
    a, b = (f"int f(int n, int *v) {{ {code} return s % n; }}" for code in (body, padding + loop))
    _, evidence = evidence_of(scan_class, a, b, {}, ".c")
    assert {"loops", "forms", "dead-code"} <= set(evidence.disguises)


def test_no_match_is_a_scrap(scan_class):
    results = scan_class(honest(12))
    regions = [
        region for pair in results.pairs if pair.evidence for region in pair.evidence.regions
    ]
    assert min(region.tokens for region in regions) >= 12


def test_library_names_and_blocks_out_of_step_are_no_renaming(scan_class):
    def block(n):
        return (
            f"    y{n} = abs(x{n} - top) * 3\n    draw(y{n}, x{n}, top)\n    top = min(top, y{n})\n"
        )

    head = "def f(top, x1, x2, x3, x4, x5):\n"
    a = head + "".join(map(block, (1, 2, 3, 4, 5))) + WORK
    b = head + "".join(map(block, (1, 2, 3, 4))) + WORK.replace("max(", "pow(")
    assert "pow(" in b
    assert evidence_of(scan_class, a, b)[1].renaming == ()


def test_like_statements_that_changed_places_are_no_renaming(scan_class):
    def work(log, first, second):
        steps = ["{}.add({}, force=True)", "{}.note(len({}), sep='-')", "{}.drop({}[0])"]
        lines = [step.format(log, name) for step in steps for name in (first, second)]
        head = f"def shut({log}, {first}, {second}):\n"
        return head + "".join(f"    {line}\n" for line in lines) + WORK

    a, b = work("log", "books", "users"), work("diary", "users", "books")
    renaming = evidence_of(scan_class, a, b)[1].renaming
    assert [(row.a, row.b) for row in renaming] == [("log", "diary")]


def test_starter_comments_are_given_and_a_students_own_braces_are_not(scan_class):
    starter = "class A {\n/** Fill this in. */\nint f(int n) {\nif (n < 0) {\nreturn 0;\n}\n}\n}\n"
    own = "/** Mine. */\nfor (int i = 0; i < n; i++) {\nif (i % 3 > 1) {\nn -= i;\n}\n}\nn++;\n"
    work = starter.replace("}\n}\n}", f"}}\n{own}}}\n}}")
    results, evidence = evidence_of(
        scan_class, work, work, {}, ".java", starter={"A.java": starter}
    )
    given = [work[start:end] for start, end in results.listings["a.java"][0].starter]
    assert "\n".join(given) == starter.strip()
    [region] = evidence.regions
    assert shown(results, "a.java", region.a) == own.removeprefix("/** Mine. */").strip()


def test_files_and_functions_are_paired_with_their_shares(scan_class):
    same, cut = function("same"), function("cut", 6)
    half = "".join(cut.splitlines(keepends=True)[: cut.count("\n") // 2]) + "        pass\n"
    files = {"a/x.py": same + cut, "a/y.py": WORK, "b/z.py": half + same, "b/w.py": WORK}
    results = scan_class(honest(4) | files)
    whole, part, *functions = pair_of(results, "a", "b").evidence.counterparts
    assert (whole.a.file, whole.b.file, whole.share_a, whole.apart_from) == (1, 0, 1, "nothing")
    assert (part.a.file, part.b.file, part.apart_from) == (0, 1, None)
    rows = {shown(results, "b", row.b): row for row in functions}
    assert (rows["part_same"].share_a, rows["part_same"].apart_from) == (1, "nothing")
    assert 0.3 < rows["part_cut"].share_a < 0.7 < rows["part_cut"].share_b


def test_a_patchwork_names_each_source_and_their_shares_fit_in_the_whole(scan_class):
    pasted = function("0_0") + function("0_1") + function("1_0") + function("2_2")
    results = scan_class(honest(12) | {"z.py": pasted})
    sources = pair_of(results, "honest000.py", "z.py").evidence.sources_b
    assert {source.id for source in sources} == {f"honest00{n}.py" for n in range(3)}
    assert 0.95 < sum(source.share for source in sources) <= 1
    assert all(pair_of(results, source.id, "z.py").evidence for source in sources)


def test_a_ring_is_no_patchwork(scan_class):
    results = scan_class(honest(6) | {f"r{n}.py": renamed(WORK, f"_{n}") for n in range(4)})
    seen = pair_of(results, "r0.py", "r1.py").evidence
    assert seen.sources_a == seen.sources_b == ()


def test_notebooks_whose_markdown_differs_are_not_the_very_same(scan_class):
    def notebook(note):
        cells = [("code", "x = 1"), ("markdown", note), ("code", WORK)]
        return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]})

    results, evidence = evidence_of(
        scan_class, notebook("Mine"), notebook("Yours"), suffix=".ipynb"
    )
    assert [unit.apart_from for unit in evidence.identical] == ["layout"]
    assert marked(results, evidence, "b.ipynb", ONLY_HERE) == ["Yours"]


def test_in_prose_only_what_both_wrote_is_highlighted(scan_class):
    start = "The pendulum swung slowly above the wooden bench in the cold laboratory."
    end = "Friction in the pivot made each swing a little shorter than the one before it."
    a = f"{start} We measured a period of 1.42 seconds with the digital stopwatch. {end}"
    b = a.replace("1.42", "1.07").replace("slowly", "gently").replace(end, f"My cat sneezed. {end}")
    results, evidence = evidence_of(scan_class, a, b, {}, ".txt")
    assert marked(results, evidence, "b.txt", CHANGED) == ["gently"]
    assert marked(results, evidence, "b.txt", ONLY_HERE) == ["1.07", ". My cat sneezed."]
    [region] = evidence.regions
    assert [b[j : j + 3] for _, j in opposite_places(region)] == ["The", "We ", "Fri"]


def test_code_and_a_report_beside_it_make_one_evidence(scan_class):
    essays = sorted(ESSAYS.values())
    files = {f"s{n}/main.py": program(n) for n in range(5)}
    files |= {f"s{n}/about.txt": essays[n] for n in range(5)}
    results = scan_class(files | {"t/main.py": program(0), "t/report.txt": essays[0]})
    evidence = pair_of(results, "s0", "t").evidence
    assert {(region.a.file, region.b.file) for region in evidence.regions} == {(0, 1), (1, 0)}
    assert evidence.matched_a == evidence.matched_b == 1
    assert [unit.level for unit in evidence.identical] == ["submission"]


TEXTS = st.text("ab", max_size=60).map(str.encode)


@given(st.lists(TEXTS, min_size=1, max_size=6), st.data())
def test_the_search_of_the_class_finds_what_a_plain_search_finds(works, data):
    pieces = st.tuples(st.sampled_from(works), st.slices(60)).map(lambda own: own[0][own[1]])
    texts = [text for text in data.draw(st.lists(pieces | TEXTS, max_size=8)) if text]
    found = find_holders(texts, [work + b" " for work in works])
    assert [own.tolist() for own in found] == [
        [n for n, work in enumerate(works) if text in work] for text in texts
    ]


def test_names_in_a_short_chance_match_stand_for_nothing(scan_class):
    flags = "def set_{0}(kind):\n" + "".join(
        f"    if kind == {n}:\n        {{0}}_on = True\n        {{0}}_off = False\n" for n in (1, 2)
    )
    flags += "    return {0}_on, {0}_off\n"
    files = {f"{name}.py": program(name, 4) + flags.format(name) for name in ("rain", "flu")}
    seen = scan_class(files).pairs[0].evidence
    assert seen.regions
    assert not [row for row in seen.renaming if row.a.startswith(("rain", "flu"))]


def test_the_evidence_does_not_depend_on_the_processor(tmp_path):
    def work(seed):
        """Return a program in which a few runs of tokens recur, in statements that differ."""
        random = Random(seed)
        terms = ["rows[len(rows) - 1 - i][j]", "rows[i][len(rows[0]) - 1 - j]", "max(rows[i + j])"]
        steps = (" + ".join(random.choices(terms, k=4)) + f" * {n}" for n in range(40))
        return "".join(f"show{seed}({step})\n" for step in steps)

    folder = write(tmp_path / "class", {f"{seed}.py": work(seed) for seed in range(3)})
    extensions = " ".join(np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()))
    results = []
    for disabled in ("", extensions):  # numpy's sorts break ties in another way with each
        command = [sys.executable, "-m", "detector", "scan", folder, "-o", tmp_path / "out"]
        subprocess.run(command, env=os.environ | {"NPY_DISABLE_CPU_FEATURES": disabled}, check=True)
        results.append(json.loads((tmp_path / "out/results.json").read_bytes())["pairs"])
    assert all(pair["evidence"]["regions"] for pair in results[0])
    assert results[0] == results[1]
