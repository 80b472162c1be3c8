"""What a class was given flags no one, and a leak is never taken for it."""

import pytest
from classes import flagged, function, honest, program, renamed, write

CHECKER = program("checker", 6)
BANNER = "# Plots v2.1.0 (https://example.org/plots)\n# Licensed under the MIT licence\n"


def works(count=10):
    return {f"s{n}/work.py": program(n) for n in range(count)}


def asked(results):
    return [sorted(case.members) for case in results.cases if case.is_question]


def test_a_file_that_a_few_hand_back_is_one_question_with_its_near_copies(scan_class):
    files = works() | {f"s{n}/checker.py": CHECKER for n in range(3)}
    files |= {
        "s3/checker.py": CHECKER + "print(1)\n",
        "s0/checker.py": CHECKER.replace("\n", "\r\n"),
    }
    results = scan_class(files)
    assert not flagged(results)
    assert asked(results) == [["s0", "s1", "s2", "s3"]]
    assert results.cases[0].shared.files == ("checker.py",)
    assert CHECKER.splitlines()[5] in results.cases[0].shared.text


def test_a_script_far_longer_than_the_answers_is_a_question_too(scan_class):
    files = {f"s{n}/work.py": function(n) for n in range(20)}
    results = scan_class(files | {f"s{n}/checker.py": program("long", 12) for n in range(6)})
    assert (flagged(results), list(map(len, asked(results)))) == (set(), [6])


@pytest.mark.parametrize("holders", [6, 14, 30])
def test_a_lectures_function_under_each_students_names_is_a_question(scan_class, holders):
    lecture = program("lecture", 2)
    files = {f"s{n}.py": renamed(lecture, f"_{n}") * (n < holders) + program(n) for n in range(30)}
    results = scan_class(files | {"copy.py": files["s1.py"]})
    assert flagged(results) == {("copy.py", "s1.py")}
    assert list(map(len, asked(results))) == [holders + 1]


@pytest.mark.parametrize("versions", [2, 5])
def test_each_version_of_a_given_file_is_a_question_and_a_copy_beside_it_a_flag(
    scan_class, versions
):
    files = {f"s{n}/given.py": program(f"version{n % versions}") for n in range(20)}
    files |= {f"s{n}/answer.py": program(max(n, 1)) for n in range(20)}
    results = scan_class(files)
    assert flagged(results) == {("s0", "s1")}
    assert list(map(len, asked(results))) == [20 // versions] * versions


def test_a_few_rings_in_one_question_of_a_sheet_are_flagged(scan_class):
    files = {f"s{n}/q1.py": program(f"ring{n % 2}" if n < 8 else f"own{n}") for n in range(20)}
    results = scan_class(files | {f"s{n}/q2.py": program(n) for n in range(20)})
    assert (len(flagged(results)), asked(results)) == (12, [])


def test_three_who_each_renamed_a_function_are_flagged_for_it(scan_class):
    taken = {f"t{n}.py": renamed(program("taken", 2), f"_{n}") + program(f"t{n}") for n in range(3)}
    results = scan_class(honest(20) | taken)
    assert (len(flagged(results)), asked(results)) == (3, [])


def test_a_file_of_outside_work_is_never_taken_for_a_handout(scan_class, tmp_path):
    files = works(20) | {f"s{n}/solver.py": CHECKER for n in range(3)}
    results = scan_class(files, outside=write(tmp_path / "web", {"solver.py": CHECKER}))
    assert {pair.a for pair in results.pairs if pair.flagged and pair.relation} == {
        "s0",
        "s1",
        "s2",
    }
    assert not asked(results)


def test_what_nearly_everyone_has_beside_their_own_work_is_asked_about(scan_class):
    results = scan_class({f"s{n}.py": CHECKER * (n < 9) + program(n) for n in range(10)})
    assert (flagged(results), list(map(len, asked(results)))) == (set(), [9])


def test_a_copy_beside_a_given_file_is_matched_without_it(scan_class):
    files = works() | {f"s{n}/checker.py": CHECKER for n in range(5)} | {"s1/work.py": program(0)}
    results = scan_class(files)
    assert flagged(results) == {("s0", "s1")}
    assert results.pairs[0].evidence.matched_a == 1


@pytest.mark.parametrize(
    ("name", "questions", "flags"), [("q2.py", [], 3), ("mine.py", [["s0", "s1", "s2"]], 0)]
)
def test_an_answer_that_three_share_is_flagged_or_asked_about(scan_class, name, questions, flags):
    files = works() | {f"s{n}/q2.py": program(f"second{n}") for n in range(3, 10)}
    results = scan_class(files | {f"s{n}/{name}": CHECKER for n in range(3)})
    assert (asked(results), len(flagged(results))) == (questions, flags)


def test_the_files_of_a_ring_are_flagged(scan_class):
    ring = {f"r{n}/{name}.py": program(name) for n in range(3) for name in ("tree", "walk")}
    results = scan_class(works() | ring)
    assert (asked(results), len(flagged(results))) == ([], 3)


@pytest.mark.parametrize(("path", "start"), [("plots.py", BANNER), ("plots-2.1.0/core.py", "")])
def test_a_library_that_two_have_is_left_out_and_named(scan_class, path, start):
    results = scan_class(works() | {f"s{n}/{path}": start + CHECKER for n in range(2)})
    assert not flagged(results)
    assert results.entries["s0"].submission.left_out


def test_a_banner_on_a_copy_hides_nothing(scan_class):
    files = works() | {
        "s1/plots.py": BANNER + program(0),
        "a/x.py": BANNER + CHECKER,
        "b/x.py": BANNER + CHECKER,
    }
    assert flagged(scan_class(files)) == {("s0", "s1"), ("a", "b")}


def test_inferred_starter_code_is_removed_as_named_starter_code_is(scan_class):
    files = {f"s{n}.py": CHECKER + function(n) for n in range(8)} | {
        "copy.py": CHECKER + renamed(function(0))
    }
    inferred, named = scan_class(files), scan_class(files, {"given.py": CHECKER})
    assert [(p.a, p.b, p.score, p.evidence) for p in inferred.pairs] == [
        (p.a, p.b, p.score, p.evidence) for p in named.pairs
    ]
    assert flagged(inferred) == {("copy.py", "s0.py")}


def test_someone_who_hands_back_the_starter_matches_no_one(scan_class):
    """Most of the class has replaced each of its stubs, so those are not inferred."""
    stubs = [function(f"stub{n}", 1) for n in range(8)]
    files = {
        f"s{n}.py": CHECKER
        + "".join(stub for k, stub in enumerate(stubs) if (n >> k % 5) & 1)
        + program(n, 6)
        for n in range(32)
    }
    results = scan_class(files | {"idle.py": CHECKER + "".join(stubs)})
    assert results.entries["idle.py"].group is None


@pytest.mark.parametrize("edit", ["", "# by student {}\n", "limit = {}\n"])
@pytest.mark.parametrize(("same", "others"), [(4, 1), (16, 4), (10, 0)])
def test_a_leak_to_most_of_the_class_is_flagged(scan_class, same, others, edit):
    results = scan_class(
        honest(others) | {f"leak{n}.py": edit.format(n) + CHECKER for n in range(same)}
    )
    assert [len(case.members) for case in results.cases] == [same]
    assert results.pairs[0].strength == "strong"


@pytest.mark.parametrize(
    "dictated",
    [
        "".join(f"print('*** line {n} of the banner ***')\n" for n in range(30)),
        f"PRIMES = {list(range(1000, 1400, 3))}\nprint(PRIMES[len(input())])\n",
        "def show(b):\n"
        + "".join(
            "    print(" + ", ".join(f"b[{r}][{c}]" for c in range(9)) + ")\n" for r in range(9)
        ),
    ],
    ids=["banner", "table", "sudoku"],
)
def test_what_the_task_dictates_flags_no_one(scan_class, dictated):
    def scan(holders):
        own = [renamed(program(n, 8), f"_{n}") for n in range(30)]
        files = {f"s{n}.py": text + dictated * (n < holders) for n, text in enumerate(own)}
        return scan_class(files, all_pairs=True)

    assert not flagged(scan(18))


def test_a_work_that_is_only_what_many_have_is_flagged_with_no_one(scan_class):
    """As is an older starter, which too few have kept for it to be inferred."""
    remarks = "".join(f"# Step {n}: as the lecture showed it\n" for n in range(12))
    older = remarks + function("older")
    files = {f"s{n}.py": older * (n < 12) + renamed(program(n, 6), f"_{n}") for n in range(20)}
    results = scan_class(files | {"idle.py": older})
    assert results.entries["idle.py"].group is None


def test_two_who_paste_in_the_task_have_copied_nothing(scan_class):
    task = "".join(f"# Rule {n} of the task, as the sheet words it.\n" for n in range(20))
    bodies = {"a": "sorted(xs, key=len)[0] + max(xs)", "b": "sorted(xs, key=len)[0] * len(xs)"}
    files = {f"{s}.py": task + f"def {s}(xs):\n    return {body}\n" for s, body in bodies.items()}
    results = scan_class(honest(12) | files)
    assert not flagged(results)


def test_two_who_share_a_function_of_one_past_work_are_flagged(scan_class, tmp_path):
    files = honest(12) | {f"{name}.py": program("taken", 2) + program(name) for name in "ab"}
    past = write(tmp_path / "past", {"p.py": program("taken", 2) + program("p"), "q.py": CHECKER})
    assert {("a.py", "b.py"), ("a.py", "past/p.py")} <= flagged(scan_class(files, past=past))
