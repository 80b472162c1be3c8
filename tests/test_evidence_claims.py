"""What a page says of who else has something, and of what is identical, is true in effect."""

import re
from dataclasses import replace

import pytest
from classes import SAMPLES, function, honest, pair_of, program, renamed
from test_evidence_audit import Pairs, audit, changed

import detector
from detector.evidence import examine_pairs
from detector.report.html.pages import find_main_file, make_page
from detector.report.html.reasons import summarize_evidence
from detector.support.wording import describe_holders

WORK = program("source")
SHARED = function("shared")
# A passage of few tokens, so that fingerprints say little of who has it.
MESSAGES = """def greet(name, age):
    print("Welcome to the library of the northern campus, dear reader", name)
    print("Please return each book within three weeks of borrowing it", age)
    print("Late returns cost twenty cents for each day that has begun", name, age)
"""


def page_of(results, a, b):
    return make_page(pair_of(results, a, b), results)


def test_a_passage_of_which_a_third_work_has_most_is_not_unique(scan_class):
    most = MESSAGES.replace(", name", "").replace(", age", "").replace("Late returns cost", "Pay")
    results = scan_class(honest(5) | {"a.py": MESSAGES, "b.py": MESSAGES, "c.py": most})
    page = page_of(results, "a.py", "b.py")
    [match] = page.matches
    assert (match.region.others, match.region.similar) == (0, 1)
    assert "No one else has the" not in " ".join(page.likeness)


def test_one_changed_character_makes_a_near_holder_and_the_audit_finds_it(scan_class):
    files = {"a.py": MESSAGES, "b.py": MESSAGES, "c.py": MESSAGES.replace("three", "threw")}
    results = scan_class(honest(5) | files)
    pair = pair_of(results, "a.py", "b.py")
    assert make_page(pair, results).matches[0].rarity == "1 other has nearly all of this"
    assert audit(results).false == []
    called_unique = changed(pair.evidence.regions[0], similar=0, near=0)
    wrong = changed(pair, evidence=replace(pair.evidence, regions=(called_unique,)))
    found = audit(replace(results, pairs=Pairs.from_list([wrong])))
    assert [kind for kind, _ in found.false] == ["unique"]


def test_a_message_that_many_have_but_for_a_word_is_no_rare_detail(scan_class):
    line = 'print("Enter the number of rows and the number of columns of the matrix, {}")\n'
    others = {name: line.format("please") + text for name, text in honest(8).items()}
    own = line.format("now") + WORK
    results = scan_class(others | {"a.py": own, "b.py": own})
    assert pair_of(results, "a.py", "b.py").evidence.quirks == ()


def test_a_renamed_copy_is_unique_but_a_loose_likeness_is_not(scan_class):
    a = 'def f(p, q):\n print("one, two", p, [q], 11)\n print("and then three", q, [p], 12)\n'
    b = 'def g(x, y):\n show("red or green", x, [x], 57)\n draw("black", y, [y], 68)\n'
    b = b.replace("x, [x]", "x, [y]").replace("y, [y]", "y, [x], None")
    results = scan_class({"a.py": a, "b.py": b, "c.py": WORK, "d.py": renamed(WORK)})
    assert [r.is_unique for r in pair_of(results, "c.py", "d.py").evidence.regions] == [True]
    assert [r.is_unique for r in pair_of(results, "a.py", "b.py").evidence.regions] == [False]


@pytest.mark.parametrize(
    ("counts", "phrase"),
    [
        ((0, 0, 0), "no one else has this"),
        ((0, 2, 2), "2 others have nearly all of this"),
        ((0, 0, 30), "about 30 others have parts like this"),
        ((1, 1, 2), "1 other has exactly this; 1 more has nearly all of it"),
        ((9, 0, 10), "9 others have this"),
        ((0, 0, -1), "the two versions differ too much to tell how rare this is"),
        ((-1, 0, -1), ""),
    ],
)
def test_each_count_of_holders_has_its_phrase(counts, phrase):
    assert describe_holders(*counts) == phrase


def test_an_identical_function_or_work_says_how_many_others_have_it(scan_class):
    files = {f"s{n}.py": function(f"s{n}", 1) + function("shared", 16) for n in range(3)}
    results = scan_class(honest(8) | files | {f"w{n}.py": WORK for n in range(3)})
    page = page_of(results, "s0.py", "s1.py")
    assert "They have 1 identical function (part_shared); 1 other has it too." in page.likeness
    assert "identical; 1 other has it too" in [row.identical for row in page.counterparts]
    whole = page_of(results, "w0.py", "w1.py").likeness[0]
    assert whole == "The two works are identical; 1 other has it too."


def test_an_identical_file_matches_its_twin_in_full(scan_class):
    first, second, own = function("first"), function("second", 1), function("own", 6)
    # The end of one file and the start of the next make a longer run than the twin does.
    files = {"a/1.py": second + first, "a/2.py": own, "b/1.py": second + first}
    files |= {"b/0.py": first + own, "b/2.py": function("other")}
    rows = pair_of(scan_class(honest(4) | files), "a", "b").evidence.counterparts
    [twin] = [row for row in rows if row.level == "file" and row.apart_from]
    assert (twin.share_a, twin.share_b) == (1, 1)


def test_files_that_the_other_side_lacks_are_no_disguise(scan_class):
    def work(seed):
        return f"/* answer {seed} of mine */\nint f{seed}(int n) {{ {seed * 'n = n * n + 3; '}}}\n"

    files = {f"a/q{n}.c": work(n) + "int main() { return 0; }\n" for n in (3, 7)}
    assert scan_class(files | {"b/q7.c": files["a/q7.c"]}).pairs[0].evidence.disguises == ()


def test_a_works_sources_begin_with_the_other_side_of_the_pair(scan_class):
    pasted = function("0_0") + function("0_1") + function("0_2") + program(1)
    results = scan_class(honest(8) | {"y.py": function("0_0") + function("0_1"), "z.py": pasted})
    seen = pair_of(results, "y.py", "z.py").evidence
    assert (seen.sources_b[0].id, seen.sources_b[0].share) == ("y.py", seen.matched_b)
    assert "honest001.py" in [source.id for source in seen.sources_b]


def test_every_figure_of_a_pairs_reason_is_on_its_page():
    results = detector.scan(SAMPLES / "c/submissions", jobs=1)
    lines = []
    for pair in (pair for pair in results.pairs if pair.evidence):
        page = make_page(pair, results)
        lines.append(summarize_evidence(pair.evidence, find_main_file(pair, results), page.words))
        on_page = re.findall(r"\d[\d,]*(?= )", " ".join(page.likeness))
        assert set(re.findall(r"\d[\d,]*(?= )", lines[-1])) <= set(on_page)
    assert any("different names" in line for line in lines)


def test_another_form_of_a_word_or_another_word_is_no_odd_spelling(scan_class):
    others = {name: f"# jedan computing receive\n{text}" for name, text in honest(8).items()}
    own = {f"{id}.py": f"# {id} jedna competing recieve\n{WORK}" for id in "ab"}
    quirks = pair_of(scan_class(others | own), "a.py", "b.py").evidence.quirks
    assert [quirk.text for quirk in quirks if quirk.kind == "misspelling"] == ["recieve"]


def test_a_brief_look_shows_long_runs_and_claims_nothing_else(scan_class, monkeypatch):
    def examine_all_briefly(pool, cohort, index, pairs, progress, *_):
        return examine_pairs(pool, cohort, index, pairs, progress, brief=set(pairs))

    monkeypatch.setattr("detector.pipeline.examine_pairs", examine_all_briefly)
    essays = sorted((SAMPLES / "essays-en/submissions").glob("*.txt"))
    essay, note = essays[0].read_text("utf-8"), "# it works, do not ask why\n"
    files = {"a/x.py": note + WORK + SHARED, "b/x.py": note + renamed(WORK) + function("own")}
    results = scan_class(files | {"a/report.txt": essay, "b/report.txt": essay + " The end."})
    seen, page = results.pairs[0].evidence, page_of(results, "a", "b")
    assert {region.a.file for region in seen.regions} == {0, 1}
    assert 0.6 < seen.matched_a < 1
    assert seen.renaming == seen.quirks == seen.disguises == ()
    assert not any(match.rarity or match.is_rare for match in page.matches)
    assert "only a brief look" in page.likeness[-1]
    assert "no one else" not in " ".join(page.likeness).lower()
    assert audit(results).false == []


def test_without_a_report_closest_matches_are_not_examined_and_flags_are_the_same(scan_class):
    works = honest(60) | {"source.py": WORK, "copy.py": renamed(WORK)}
    with_pages, without = (scan_class(works, report=report) for report in (True, False))
    assert any(pair.evidence and pair.evidence.is_brief for pair in with_pages.pairs)
    assert not any(pair.evidence and pair.evidence.is_brief for pair in without.pairs)
    assert (
        [p for p in without.pairs if p.flagged] == [p for p in with_pages.pairs if p.flagged] != []
    )
    assert [p.score for p in without.pairs] == [p.score for p in with_pages.pairs]
