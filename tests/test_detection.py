"""Scores, flags and cases."""

import os
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import median

import pytest
from classes import SAMPLES, flagged, function, honest, pair_of, program, renamed, rows, write
from terminal import run

import detector
from detector.support import wording

WORK = program("source")


def sizes(results):
    return [len(case.members) for case in results.cases]


def kinds(results):
    return [notice.kind for notice in results.notices]


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*/key.csv")), ids=lambda p: p.parent.name)
def test_a_samples_copies_rank_first_and_are_the_flagged_pairs(sample):
    starter = list(sample.parent.glob("starter*"))
    results = detector.scan(sample.parent / "submissions", starter=starter)
    key = {tuple(sorted((row["a"], row["b"]))) for row in rows(sample)}
    assert flagged(results) == key
    assert {(pair.a, pair.b) for pair in results.pairs[: len(key)]} == key


@pytest.mark.parametrize("size", [2, 3, 10, 30, 200])
def test_an_honest_class_has_no_flags_and_a_copy_in_it_has_one(scan_class, size):
    assert not flagged(scan_class(honest(size)))
    results = scan_class(honest(size - 2) | {"a.py": WORK, "b.py": renamed(WORK)})
    assert flagged(results) == {("a.py", "b.py")}
    assert results.pairs[0].score > 0.99
    assert ("small-class" in kinds(results)) == (size < 5)


def test_files_are_compared_as_one_work_however_it_is_split(scan_class):
    parts = {f"b/{name}.py": function(f"source_{n}") for n, name in enumerate(["z", "sub/y", "x"])}
    pair = scan_class(honest(4) | {"a/main.py": WORK} | parts).pairs[0]
    assert (pair.a, pair.b, pair.score) == ("a", "b", 1)
    assert pair.evidence.matched_a == pair.evidence.matched_b == 1
    assert "files" in pair.evidence.disguises


@pytest.mark.parametrize("damage", ["def (:\n", "x = 'open\n", "print 'two'\n", "    )]}\n"])
def test_a_syntax_error_hides_nothing(scan_class, damage):
    broken = WORK.replace("\n\n\n", f"\n{damage}\n", 1)
    assert flagged(scan_class(honest(4) | {"a.py": WORK, "b.py": broken})) == {("a.py", "b.py")}


@pytest.mark.parametrize("damage", ["/* open", '"open', "} } (", "#if"])
def test_a_syntax_error_in_c_hides_nothing(scan_class, damage):
    files = {path.name: path.read_text("utf-8") for path in (SAMPLES / "c/submissions").iterdir()}
    lines = files["hugo.c"].split("\n")
    lines.insert(len(lines) // 2, damage)
    assert ("broken.c", "hugo.c") in flagged(scan_class(files | {"broken.c": "\n".join(lines)}))


def test_padding_of_several_times_the_size_hides_nothing(scan_class):
    padded = program("padding", 6) + renamed(WORK) + program("more", 6)
    results = scan_class(honest(10) | {"a.py": WORK, "b.py": padded})
    assert flagged(results) == {("a.py", "b.py")}
    assert results.pairs[0].evidence.matched_a == 1


def test_one_copied_function_in_honest_work(scan_class):
    borrowed = function("borrowed")
    files = {"a.py": program("a", 9) + borrowed, "b.py": renamed(borrowed) + program("b", 9)}
    assert flagged(scan_class(honest(10) | files)) == {("a.py", "b.py")}


def test_a_patchwork_is_flagged_with_each_source_and_they_not_with_each_other(scan_class):
    taken = {f"source{n}.py": function(f"taken{n}", 6) for n in range(3)}
    files = {name: text + program(name[:-3]) for name, text in taken.items()}
    results = scan_class(honest(17) | files | {"work.py": renamed("".join(taken.values()))})
    assert flagged(results) == {(name, "work.py") for name in taken}


@pytest.mark.parametrize(("ring", "others"), [(3, 2), (3, 27), (12, 18), (80, 120)])
def test_a_leak_is_one_case(scan_class, ring, others):
    leaked = {
        f"leak{n:02}.py": renamed(WORK, f"_{n}") + function(f"own{n}", 1) for n in range(ring)
    }
    pair = {"x.py": program("x"), "y.py": program("x")} if others > 2 else {}
    results = scan_class(honest(others) | leaked | pair)
    assert {frozenset(case.members) for case in results.cases} == {
        frozenset(own) for own in (leaked, pair) if own
    }
    if ring <= 50:
        assert flagged(results) >= set(combinations(leaked, 2))
    else:
        assert 5 * ring / 2 <= len(flagged(results)) <= 5 * ring + 1


def test_one_link_between_two_rings_is_a_case_of_its_own(scan_class):
    link = function("link", 4)
    files = {f"{ring}{n}.py": program(ring, 6) + link * (n == 0) for ring in "ab" for n in range(3)}
    results = scan_class(honest(20) | files)
    assert ("a0.py", "b0.py") in flagged(results)
    assert sorted(sizes(results)) == [2, 3, 3]


def test_identical_five_line_answers_are_no_evidence(scan_class):
    answer = (
        "def mean(xs):\n    total = 0\n    for x in xs:\n        total += x\n    return total\n"
    )
    other = "def mean(values):\n    return sum(values) / len(values)\n"
    results = scan_class({"a.py": answer, "b.py": answer, "c.py": other})
    assert results.pairs[0].score == 1
    assert not flagged(results)
    assert "short-exercise" in kinds(results)


def test_starter_code_that_nobody_passed_flags_no_one_and_is_reported(scan_class):
    given = program("given", 8)
    files = {f"s{n}.py": given + function(n) for n in range(8)}
    files |= {"idle1.py": given, "idle2.py": given, "copy.py": renamed(files["s0.py"])}
    results = scan_class(files)
    assert flagged(results) == {("copy.py", "s0.py")}
    assert (results.pairs[0].a, results.pairs[0].b) == ("copy.py", "s0.py")
    assert "common-code" in kinds(results)
    assert sum(code.lines for code in results.common_code) > 0.8 * given.count("\n")


@pytest.mark.parametrize("same", [11, 18, 20])
def test_where_most_hand_in_the_same_work_the_first_notice_asks_why(scan_class, same):
    results = scan_class(honest(20 - same) | {f"same{n}.py": WORK for n in range(same)})
    assert results.notices[0].kind == "same-work"
    assert f"{same} of 20" in results.notices[0].text
    assert sizes(results) == [same]


def test_sensitivity_moves_the_flag_and_never_the_score(scan_class):
    files = honest(12)
    for n in range(24):
        taken = "".join(program(f"lender{n}").splitlines(keepends=True)[: 8 + n // 3])
        files[f"lender{n}.py"] = program(f"lender{n}")
        files[f"taker{n}.py"] = taken + program(f"taker{n}")
    low, normal, high = (
        scan_class(files, sensitivity=level, all_pairs=True) for level in ("low", "normal", "high")
    )
    assert flagged(low) < flagged(normal) < flagged(high)
    assert len({frozenset((p.a, p.b, p.score) for p in r.pairs) for r in (low, normal, high)}) == 1


def test_all_pairs_lists_more_and_changes_nothing(scan_class):
    files = honest(40) | {"a.py": WORK, "b.py": renamed(WORK)}
    some, every = (
        {(p.a, p.b, p.score, p.flagged) for p in scan_class(files, all_pairs=choice).pairs}
        for choice in (False, True)
    )
    assert some < every
    assert len(every) > 0.9 * 42 * 41 / 2
    assert sum(flag for *_, flag in every) == 1
    assert all(0 < score <= 1 for _, _, score, _ in every)


def test_scores_do_not_depend_on_names_jobs_or_hash_seed(tmp_path):
    files = honest(30) | {f"ring{n}.py": WORK + function(n, 1) for n in range(6)}

    def scores(rename, seed):
        names, out = {rename(name): name for name in files}, tmp_path / f"out{seed}"
        folder = write(tmp_path / seed, {new: files[old] for new, old in names.items()})
        run("scan", folder, "-o", out, "--jobs", seed, env=os.environ | {"PYTHONHASHSEED": seed})
        listed = rows(out / "pairs.csv")
        return {
            (frozenset((names[p["a"]], names[p["b"]])), p["score"], p["flagged"]) for p in listed
        }

    assert scores(lambda name: f"{Path(name).stem[::-1]}.py", "3") == scores(str, "1")


def test_one_string_is_one_pattern(scan_class):
    results = scan_class(
        {f"{name}/{file}": WORK for name in "ab" for file in ("x.py", "y.c")}, include="*.c"
    )
    assert [file.path for file in results.entries["a"].submission.files] == ["y.c"]


def test_an_unknown_sensitivity_is_refused(scan_class):
    with pytest.raises(detector.DetectorError, match="low, normal or high"):
        scan_class(honest(2), sensitivity="medium")


def test_a_class_may_mix_languages(scan_class):
    c = (SAMPLES / "c/submissions/hugo.c").read_text("utf-8")
    files = {"a/x.py": WORK, "a/y.c": c, "b.c": c, "c.py": WORK}
    results = scan_class(honest(6) | files)
    assert flagged(results) == {("a", "b.c"), ("a", "c.py")}
    assert pair_of(results, "a", "b.c").evidence.matched_b == 1


def test_large_rings_of_edited_copies_are_one_case_each(scan_class):
    def edit(ring, seed):
        random, lines = Random(seed), program(ring, 4).splitlines(keepends=True)
        swapped = (line.replace(" + ", " ^ ") if random.random() < 0.5 else line for line in lines)
        return renamed("".join(swapped), f"_{seed}")

    rings = {f"{ring}{n}.py": edit(ring, n) for ring in "xy" for n in range(14)}
    results = scan_class(honest(20) | rings)
    assert (sizes(results), results.cases[-1].is_leak) == ([14, 14], True)


def test_a_pair_is_measured_against_its_own_neighbours(scan_class):
    """Those who take one approach share lines of it, which makes no two of them a copy."""
    steps = [line for n in range(6) for line in function(f"usual{n}").splitlines() if " = " in line]

    def answer(seed):
        chosen = [line.strip() for line in steps if Random(f"{seed}{line}").random() < 0.6]
        return "".join(f"{line}\nprint({line.split(' = ')[0]})\n" for line in chosen)

    def flag_first_two(alike):
        files = honest(60 - alike) | {f"s{n}.py": answer(n) for n in range(alike)}
        return pair_of(scan_class(files, all_pairs=True), "s0.py", "s1.py")

    alone, among_many = flag_first_two(2), flag_first_two(25)
    assert alone.flagged
    assert not among_many.flagged
    assert among_many.score > alone.basis.needed_score


def test_a_comment_that_many_have_adds_nothing_to_a_score(scan_class):
    def score(header):
        files = {f"s{n}.py": header * (n < 12) + program(n) for n in range(20)}
        return pair_of(scan_class(files, all_pairs=True), "s0.py", "s1.py").score

    assert score("# Sheet three, as the teacher headed it\n") == score("")


def short_answers():
    return {
        f"s{n}.py": function(f"short{n}", 1)
        for n in range(30)
        if len(function(f"short{n}", 1)) < 420
    }


SHORT = """def mean_above(xs, floor):
    total = 0
    seen = 0
    for x in xs:
        if x > floor:
            total += x
            seen += 1
    return total / seen
"""


def test_a_short_answer_of_the_same_form_is_not_flagged(scan_class):
    results = scan_class(
        short_answers() | {"a.py": SHORT, "b.py": SHORT.replace("x", "v").replace("seen", "n")}
    )
    assert pair_of(results, "a.py", "b.py").score > 0.8
    assert not flagged(results)


def test_incidental_choices_never_count_against(scan_class):
    part = program("shared", 2)
    plain, noted = (
        {f"{s}.py": note.format(s) + part + program(s, 2) for s in "ab"}
        for note in ("", "# all the work of {}\n")
    )
    same = {name: "# a remark that both have\n" + text for name, text in plain.items()}
    other_names = plain | {"b.py": renamed(plain["b.py"])}
    scores = [
        scan_class(honest(10) | files).pairs[0].score for files in (other_names, plain, noted, same)
    ]
    assert scores[0] < scores[1] == scores[2] < scores[3]


def test_an_exercise_of_400_tokens_is_never_called_short(scan_class):
    results = scan_class({f"s{n}.py": program(n, 2) for n in range(6)})
    assert 300 < median(entry.tokens for entry in results.entries.values()) < 600
    assert "short-exercise" not in kinds(results)


def test_outside_work_counts_once_however_many_samples_are_alike(scan_class, tmp_path):
    samples = {f"sample{n}.py": renamed(WORK, f"_{n}") + function(n, 1) for n in range(12)}
    results = scan_class(honest(10) | {"a.py": WORK}, outside=write(tmp_path / "model", samples))
    [pair] = [pair for pair in results.pairs if pair.flagged]
    assert (pair.a, pair.relation, pair.strength) == ("a.py", "outside", "strong")


def test_two_who_quote_one_passage_are_not_flagged(scan_class):
    essays = [
        path.read_text("utf-8") for path in sorted((SAMPLES / "essays-en/submissions").iterdir())
    ]
    passage = (
        "Whoever sails by the stars must first learn patience, because clouds arrive unbidden,"
        " tides ignore timetables, and the horizon keeps its secrets until dawn breaks over weary"
        " sailors counting knots along a salted rope beneath creaking masts"
    )

    def score(added):
        files = {f"{n}.txt": text + f"\n\n{added}\n" * (n < 2) for n, text in enumerate(essays)}
        return pair_of(scan_class(files, all_pairs=True), "0.txt", "1.txt").score

    assert score(f"“{passage}”") < score(passage) / 2


def test_the_worked_example_of_the_manual_is_what_a_scan_gives():
    text = (
        (SAMPLES.parent / "docs/scores.md").read_text("utf-8").partition("## A worked example")[2]
    )
    results = detector.scan(SAMPLES / "python/submissions", jobs=1)
    pair = pair_of(results, "dmitri.py", "hana.py")
    assert (pair.reason, pair.strength) == ("alike", "strong")
    for figure in (pair.score, pair.basis.neighbour_score, pair.basis.needed_score):
        assert wording.score(figure) in text
    assert f"{pair.rare_tokens} points" in text


def write_disguised_pair():
    """Return a program, and a copy that has its form but no ten tokens in a row of it."""
    operators = product(["+", "-", "*", "//", "^"], ["%", "&", "|", "<<", ">>"])
    steps = [f"a {op}= b {other} {n}" for n, (op, other) in enumerate(operators, 2)]

    def work(dress):
        return "def f(a, b):\n" + "".join(f"    {dress(s)}\n" for s in steps) + "    return a\n"

    padded = work(lambda step: "{} {} (({}) {} ({}))".format(*step.split()))
    return work(str), padded.replace("a", "left").replace("b", "right")


def test_a_work_under_heavy_disguise_is_flagged_for_its_form(scan_class):
    original, copy = write_disguised_pair()
    pair = pair_of(scan_class(honest(30) | {"a.py": original, "b.py": copy}), "a.py", "b.py")
    assert (pair.flagged, pair.jaccard) == (True, 0)
    assert pair.score > 0.8  # so that a class of much alike answers would not hide it


def test_a_disguised_copy_among_other_code_still_has_the_score_of_a_flag(scan_class):
    original, copy = write_disguised_pair()
    works = {"a.py": original + program("first", 4), "b.py": copy + program("second", 4)}
    pair = pair_of(scan_class(honest(30) | works), "a.py", "b.py")
    assert pair.score > pair.basis.needed_score


def test_past_works_get_no_pages_for_their_own_closest_matches(scan_class, tmp_path):
    past = write(tmp_path / "past", {f"p{n}.py": program(f"past{n}", 1) for n in range(150)})
    results = scan_class(honest(12), past=past)
    paged = {(pair.a, pair.b) for pair in results.pairs if pair.evidence}
    assert all(tuple(sorted((id, results.entries[id].closest))) in paged for id in honest(12))
    assert len(paged) <= 12 + 20
