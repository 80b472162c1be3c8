import json
import re
import shutil
from random import Random

import pytest
from classes import flagged, function, program, rows, write
from terminal import run

import detector

STUDENTS = ["ada", "bob", *(f"student{number:02}" for number in range(18))]


def handins(week):
    """ada and bob share a part that is too small for a flag."""
    works = {name: function(f"{week}{name}", 1) for name in STUDENTS}
    shared = "".join(f"    {week}_{n} = table[{n}] << step // {n + 2}\n" for n in range(6))
    for name in ("ada", "bob"):
        works[name] += f"\n\ndef prepare(table, step):\n{shared}"
    return works


@pytest.fixture(scope="module")
def scans(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    for week in ("hw1", "hw2", "hw3"):
        files = {f"{name}.py": text for name, text in handins(week).items()}
        files[f"only-{week}.py"] = program(week)
        folder = write(root / "work" / week, files)
        for reports, anonymize in (("named", False), ("blind", True)):
            results = detector.scan(
                folder, output=root / reports / week, anonymize=anonymize, jobs=1
            )
            assert not flagged(results)
    return root


def weeks(root):
    return [root / week for week in ("hw1", "hw2", "hw3")]


def listed(course):
    return [(pair.a, pair.b) for pair in course.pairs]


@pytest.fixture
def edited(scans, tmp_path):
    """The course after `edit(week, submission)` has had its way with each stored submission."""

    def course(edit):
        for folder in weeks(scans / "named"):
            stored = json.loads((folder / "results.json").read_bytes())
            for work in stored["submissions"]:
                edit(folder.name, work)
            write(tmp_path / folder.name, {"results.json": json.dumps(stored)})
        return detector.course(weeks(tmp_path), output=tmp_path / "course")

    return course


def test_a_recurring_pair_that_no_assignment_flags_is_found(scans, tmp_path):
    done = run("course", *weeks(scans / "named"), cwd=tmp_path)
    assert done.returncode == 0
    assert "Linked 20 students across 3 assignments" in done.stdout
    assert re.search(
        r"1  moderate  ada, bob  \(hw1, hw2 and hw3; in several assignments\)", done.stdout
    )
    [pair] = rows(tmp_path / "detector-course/pairs.csv")
    assert (pair["a"], pair["b"], pair["close_in"], pair["flagged_in"]) == ("ada", "bob", "3", "0")
    unlinked = rows(tmp_path / "detector-course/unlinked.csv")
    assert [row["id"] for row in unlinked] == ["only-hw1.py", "only-hw2.py", "only-hw3.py"]


def test_the_course_api_prints_and_writes_nothing(scans, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    [pair] = detector.course(weeks(scans / "named")).pairs
    assert [(m.assignment, m.a, m.standing) for m in pair.meetings] == [
        (week, "ada.py", "close") for week in ("hw1", "hw2", "hw3")
    ]
    assert capfd.readouterr() == ("", "")
    assert not list(tmp_path.iterdir())


def test_shuffled_identities_give_no_recurring_pair(edited):
    for seed in range(10):

        def shuffle(week, work, seed=seed):
            dealt = dict(zip(STUDENTS, Random(f"{seed}{week}").sample(STUDENTS, 20), strict=True))
            work["people"] = [{"login": dealt.get(work["id"][:-3], week)}]

        assert not edited(shuffle).pairs


def test_answers_that_coincide_are_close_to_no_one(tmp_path):
    for number, week in enumerate(weeks(tmp_path)):
        files = {f"{name}.py": program(f"{number}{name}", 1) for name in STUDENTS}
        files |= {f"{name}.py": f"n = int(input())\nprint(n * {number})\n" for name in STUDENTS[:8]}
        detector.scan(write(tmp_path / "work" / week.name, files), output=week, jobs=1)
    assert not detector.course(weeks(tmp_path)).pairs


def test_two_flags_are_listed_even_where_a_class_is_too_small_to_tell(tmp_path):
    for week in weeks(tmp_path)[:2]:
        files = {"j.smith/a.py": program(week.name), "j.doe/a.py": program(week.name)}
        files["kim/a.py"] = program(f"{week.name}kim")
        detector.scan(write(tmp_path / "work" / week.name, files), output=week, jobs=1)
    [pair] = detector.course(weeks(tmp_path)[:2]).pairs
    assert (pair.a, pair.b, pair.flagged, pair.beyond_chance) == ("j.doe", "j.smith", 2, False)
    assert pair.chance == pytest.approx(3 * (1 / 3) ** 2)


def test_numbers_and_addresses_link_students_whose_names_change(edited):
    def sign(week, work):
        id = work["id"][:-3]
        signs = {
            "hw1": {"number": f"n-{id}"},
            "hw2": {"number": f"n-{id}", "email": f"{id}@example.org"},
            "hw3": {"email": f"{id.upper()}@example.org", "login": "none"},
        }
        work["people"] = [{"name": f"{id} in {week}", **signs[week]}]

    course = edited(sign)
    assert (course.students, listed(course)) == (20, [("ada in hw1", "bob in hw1")])
    assert course.pairs[0].close == 3


def test_namesakes_are_never_merged(edited):
    def name(week, work):
        is_twin = work["id"] == "ada.py" or (work["id"], week) == ("student00.py", "hw1")
        work["people"] = [{"name": "Sam Lee" if is_twin else work["id"]}]

    course = edited(name)
    assert not course.pairs
    twins = [row.reason for row in course.unlinked if row.name == "Sam Lee"]
    assert twins == ["someone else has the same name"] * 4


def test_numbers_tell_namesakes_apart(edited):
    def name(week, work):
        work["people"] = [{"name": "Sam Lee", "number": work["id"][:-3]}]

    assert listed(edited(name)) == [("Sam Lee (ada)", "Sam Lee (bob)")]


def test_partners_and_past_work_do_not_count_as_recurring(edited):
    def team(week, work):
        if work["id"] in ("ada.py", "bob.py") and week != "hw1":
            work["team"] = "ada.py"

    def past(week, work):
        work["term"] = "2020" if work["id"] == "bob.py" else ""

    assert not edited(team).pairs
    course = edited(past)
    assert (course.students, course.pairs) == (19, ())
    assert "bob.py" not in [row.id for row in course.unlinked]


def test_students_names_stay_text_in_a_courses_files(edited, tmp_path):
    def name(week, work):
        work["people"] = [{"name": f"=<img src=x>{work['id']}"}]

    edited(name)
    assert rows(tmp_path / "course/pairs.csv")[0]["a"] == "'=<img src=x>ada.py"
    assert "<img" not in (tmp_path / "course/index.html").read_text("utf-8")


def test_an_assignment_counts_once_however_often_it_was_scanned(scans, tmp_path):
    first, second, _ = weeks(scans / "named")
    late = write(shutil.copytree(scans / "work/hw1", tmp_path / "late"), {"zoe.py": program("z")})
    detector.scan(late, output=tmp_path / "again", jobs=1)
    course = detector.course([first, second, second, tmp_path / "again"])
    assert [assignment.name for assignment in course.assignments] == ["hw2", "late"]
    assert len(course.notes) == 2
    with pytest.raises(detector.DetectorError, match="two different assignments"):
        detector.course([first, first])


def test_anonymized_scans_link_through_their_keys_and_name_no_one(scans, tmp_path):
    done = run("course", *sorted((scans / "blind").iterdir()), "-o", tmp_path)
    assert re.search(r"moderate  anon-\d+ of hw1, anon-\d+ of hw1", done.stdout)
    members = rows(tmp_path / "cases.csv")[0]["students"].split(";")
    assert run("case", tmp_path, *members, "-o", tmp_path / "case.html").returncode == 0
    assert (tmp_path / "case.html").read_text("utf-8").count("<article") == 3
    written = done.stdout + "".join(
        p.name + p.read_text("utf-8") for p in tmp_path.rglob("*.*") if p.is_file()
    )
    assert not re.search(r"\b(ada|bob|student\d\d|only-hw\d)\b", written)


def test_bad_input_to_a_course_gets_a_one_line_error(scans, tmp_path):
    named, blind = weeks(scans / "named"), weeks(scans / "blind")
    keyless = shutil.copytree(blind[0], tmp_path / "keyless")
    damaged = write(tmp_path / "damaged", {"results.json": '{"format_version": 1}'})
    before = (named[0] / "index.html").read_bytes()
    for arguments, message in [
        (named[:1], "at least two"),
        ([named[0], tmp_path / "nowhere"], "a folder that a scan wrote"),
        ([named[0], damaged], "damaged"),
        ([keyless, blind[1]], "its key is not at"),
        ([named[0], blind[1]], "would reveal names"),
        ([*named, "-o", named[0]], "holds the report of a scan"),
        ([*named, "-o", scans / "work/hw1"], "is not a report"),
    ]:
        done = run("course", *arguments, cwd=tmp_path)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        assert message in done.stderr
    assert (named[0] / "index.html").read_bytes() == before
    assert not (tmp_path / "detector-course").exists()
