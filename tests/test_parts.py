"""A sheet of several questions is judged question by question."""

import json
from random import Random

import pytest
from classes import SAMPLES, flagged, function, pair_of, program, renamed, rows, write
from terminal import run

import detector
import detector.archive

STUDENTS = [f"s{n:02}" for n in range(12)]
ESSAYS = sorted((SAMPLES / "essays-en/submissions").iterdir())


def answer(student, question):
    """Answers to one question share its function's name, and the messages that it asks for."""
    body = function(f"{student}_{question}", 3).replace(
        f"part_{student}_{question}", f"task{question}"
    )
    words = Random(question).sample(range(1000), 4)
    return body.replace(
        "    return", "".join(f"    table.say{n}('{n}')\n" for n in words) + "    return"
    )


def answers():
    """s01 has s00's third answer, renamed."""
    sheet = {
        student: [answer(student, question) for question in range(1, 5)] for student in STUDENTS
    }
    sheet["s01"][2] = renamed(sheet["s00"][2])
    return sheet


def notebook(cells):
    cells = [{"cell_type": kind, "source": source} for kind, source in cells]
    return json.dumps({"cells": cells})


def script(text, student):
    """With a function name of the student's own, so that only its place tells the question."""
    return text.replace("def task", f"def {student}_")


WAYS = {
    "set names": lambda s, own: {f"{s}/q{n}.py": text for n, text in enumerate(own, 1)},
    "named after the student": lambda s, own: {f"{s}/{s}_q{n}.py": t for n, t in enumerate(own, 1)},
    "folders": lambda s, own: {f"{s}/q{n}/main.py": text for n, text in enumerate(own, 1)},
    "functions": lambda s, own: {f"{s}/sheet.py": "".join(own)},
    "comments": lambda s, own: {
        f"{s}/sheet.py": "".join(f"# Question {n}\n{script(t, s)}" for n, t in enumerate(own, 1))
    },
    "headings": lambda s, own: {
        f"{s}/sheet.ipynb": notebook(
            cell
            for n, text in enumerate(own, 1)
            for cell in (("markdown", f"# Exercise {n}\n## Answer"), ("code", script(text, s)))
        )
    },
    "cells": lambda s, own: {f"{s}/sheet.ipynb": notebook(("code", script(t, s)) for t in own)},
}
NAMES = {
    "set names": "q3",
    "named after the student": "part 3",
    "folders": "q3",
    "functions": "task3",
    "comments": "question 3",
    "headings": "exercise 3",
    "cells": "cell 3",
}


def files_of(sheet, way="set names"):
    return {path: text for s, own in sheet.items() for path, text in WAYS[way](s, own).items()}


@pytest.mark.parametrize("way", WAYS)
def test_one_copied_answer_is_flagged_in_its_part(scan_class, way):
    results = scan_class(files_of(answers(), way))
    assert [part.answers for part in results.parts] == [12] * 4
    assert flagged(results) == {("s00", "s01")}
    pair = results.pairs[0]
    [name] = pair.flagged_parts
    assert (name, pair.reason, pair.strength) == (NAMES[way], "part", "strong")
    [span] = [own.span for own in results.entries["s00"].answers if own.part == name]
    text = results.listings["s00"][span.file].document.text[span.start : span.end]
    assert text.partition("(")[2] == answer("s00", 3).partition("(")[2].rstrip()


@pytest.mark.parametrize("move", ["swapped", "one file", "into another answer"])
def test_moving_code_among_files_hides_nothing(scan_class, move):
    sheet = answers()
    own = sheet.pop("s01")
    files = {
        "swapped": {f"s01/q{n}.py": text for n, text in enumerate(own[::-1], 1)},
        "one file": {"s01/all.py": "".join(own)},
        "into another answer": {
            "s01/q1.py": own[0] + own[2],
            "s01/q2.py": own[1],
            "s01/q4.py": own[3],
        },
    }[move]
    assert flagged(scan_class(files_of(sheet) | files)) == {("s00", "s01")}


def sample_sheet(rename=lambda student, names: names):
    files = {}
    for folder in (SAMPLES / "sheet/submissions").iterdir():
        names = ["q1.py", "q2.py", "q3.py"]
        for name, saved_as in zip(names, rename(folder.name, names), strict=True):
            files[f"{folder.name}/{saved_as}"] = (folder / name).read_bytes()
    return files


def test_freely_named_files_are_sorted_by_what_is_in_them(scan_class):
    free = ["a.py", "b.py", "hw.py", "new.py", "work.py"]
    results = scan_class(sample_sheet(lambda student, _: Random(student).sample(free, 3)))
    assert [part.name for part in results.parts] == ["part 1", "part 2", "part 3"]
    assert flagged(results) == {("bruno", "elena")}
    assert len(results.pairs[0].flagged_parts) == 1


def test_a_file_that_two_have_besides_does_not_rename_the_parts(scan_class):
    extra = {f"{student}/scratch.py": function(student, 1) for student in ("aiko", "dawit")}
    assert [part.name for part in scan_class(sample_sheet() | extra).parts] == ["q1", "q2", "q3"]


def test_sensitivity_changes_no_score_of_a_sheet(scan_class):
    low, high = (scan_class(sample_sheet(), sensitivity=level) for level in ("low", "high"))
    assert pair_of(low, "bruno", "elena").score == pair_of(high, "bruno", "elena").score


def test_short_answers_that_each_fall_short_flag_together_and_are_named(scan_class):
    def flag(copied):
        sheet = {s: [f"x = {s}({n})\n" + short(f"{s}{n}") for n in range(5)] for s in STUDENTS}
        sheet["s03"][:copied] = map(renamed, sheet["s02"][:copied])
        return pair_of(scan_class(files_of(sheet), all_pairs=True), "s02", "s03")

    def short(seed):
        a, b, c, d = Random(seed).choices(["+", "-", "*", "%", "&", "|", "<<", "//"], k=4)
        call = f"g(left {a} right {b} {Random(seed).randint(2, 999)})"
        return f"def f(left, right):\n    return {call} {c} left[right {d} 2]\n"

    assert not flag(1).flagged
    together = flag(5)
    assert (together.reason, together.basis.part) == ("alike", "")
    assert together.flagged_parts


def test_copying_two_questions_from_two_classmates_makes_two_cases(scan_class):
    sheet = answers()
    sheet["s01"][0] = renamed(sheet["s05"][0])
    cases = {(*sorted(case.members), *case.parts) for case in scan_class(files_of(sheet)).cases}
    assert cases == {("s00", "s01", "q3"), ("s01", "s05", "q1")}


def test_an_identical_file_that_only_two_have_is_flagged_beside_long_answers(scan_class):
    files = {f"{s}/q{n}.py": program(f"{s}{n}", 8) for s in STUDENTS for n in (1, 2)}
    extra = "".join(function("extra").splitlines(keepends=True)[:14])
    results = scan_class(files | {f"{s}/extra.py": extra for s in ("s04", "s07")})
    assert flagged(results) == {("s04", "s07")}
    assert results.cases[0].facts == ("identical",)


def test_a_part_that_was_only_a_handout_is_no_ones_answer():
    results = detector.scan(SAMPLES / "sheet/submissions", jobs=1)
    named = {answer.part for entry in results.entries.values() for answer in entry.answers}
    assert named == {part.name for part in results.parts} == {"q1", "q2", "q3"}


def test_the_files_of_a_project_are_no_parts(scan_class):
    files = {}
    for student in STUDENTS:
        files[f"{student}/app.py"] = "import model\n" + program(f"app{student}", 2)
        files[f"{student}/model.py"] = "import store\n" + program(f"model{student}", 2)
        files[f"{student}/store.py"] = function(f"store{student}", 1)
    results = scan_class(files)
    assert (results.parts, flagged(results)) == ((), set())


def test_a_report_beside_the_code_is_one_more_part(scan_class):
    files = {f"{student}/main.py": program(student) for student in STUDENTS[:4]}
    texts = [ESSAYS[n].read_text("utf-8") for n in (0, 1, 2)]
    files |= {f"s0{n}/report.md": text for n, text in enumerate([*texts, texts[0]])}
    results = scan_class(files)
    assert [(part.name, part.is_prose) for part in results.parts] == [
        ("code", False),
        ("report", True),
    ]
    assert pair_of(results, "s00", "s03").flagged_parts == ["report"]


def test_three_scripts_among_nine_essays_leave_no_one_out(scan_class):
    files = {path.name: path.read_bytes() for path in ESSAYS}
    results = scan_class(files | {"a.py": program("a"), "b.py": program("a"), "c.py": program("c")})
    assert {entry.status for entry in results.entries.values()} == {"compared"}
    key = {(row["a"], row["b"]) for row in rows(SAMPLES / "essays-en/key.csv")}
    assert flagged(results) == key | {("a.py", "b.py")}


def test_parts_and_strengths_reach_the_terminal_and_the_table(tmp_path):
    done = run("scan", write(tmp_path / "class", files_of(answers())), "-o", tmp_path / "out")
    row = rows(tmp_path / "out/pairs.csv")[0]
    assert (row["parts"], row["strength"]) == ("q3", "strong")
    assert "q3" in done.stdout


def test_a_sheet_is_divided_alike_from_an_archive(tmp_path):
    sheet = answers()
    now = write(tmp_path / "now", files_of({"new": sheet.pop("s01")}))
    detector.archive.add(
        tmp_path / "db", write(tmp_path / "old", files_of(sheet)), label="old", jobs=1
    )
    pairs = [
        detector.scan(
            [now / "new", write(tmp_path, {"x.py": program("x")}) / "x.py"],
            past=tmp_path / past,
            jobs=1,
        ).pairs[0]
        for past in ("db", "old")
    ]
    assert [(pair.b, pair.flagged_parts) for pair in pairs] == [("old/s00", ["q3"])] * 2
    assert pairs[0].score == pairs[1].score
