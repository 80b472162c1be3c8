"""Who is the same person: within one term, and across terms."""

import pytest
from classes import flagged, honest, program, write

import detector
from detector import DetectorError, archive
from detector.intake.identity import Author, group_by_person, match_across_terms
from detector.model.submissions import Person, Submission

NAMES = ["Ana Silva", "Bo Li", "Cem de Vries", "Dana O'Neil", "Eli Cohen", "प्रिया शर्मा"]


def turned(name):
    given, _, family = name.partition(" ")
    return f"{family}, {given}"


def test_a_name_in_either_order_is_one_person_within_a_term(tmp_path):
    first = write(tmp_path / "lab1", {f"{name}/a.py": program(name) for name in NAMES})
    second = write(
        tmp_path / "lab2", {f"{turned(name)}/a.py": program(f"{n}") for n, name in enumerate(NAMES)}
    )
    for folder in (first, second):
        detector.scan(folder, output=f"{folder}-report", report=False, jobs=1)
    assert detector.course([f"{first}-report", f"{second}-report"]).students == 6
    teams = write(tmp_path, {"teams.csv": '"Silva, Ana","Li, Bo"\n'}) / "teams.csv"
    assert detector.scan(first, teams=teams, jobs=1).entries["Bo Li"].submission.team == "Ana Silva"


def works(ids, **fields):
    return [Submission(id, (), **fields) for id in ids]


@pytest.mark.parametrize(
    ("ids", "repeats", "namesakes"),
    [
        (["jsmith2.py", "alee", "s1234567", "202600101", "a.lee@x.edu"], 5, 0),
        (["wang1", "wang2", "wang3", *(f"{c}lee" for c in "abcdefghijk")], 14, 0),
        (["s01.py", "Group 1", "team_b", "7", "Student 0012", "main.py", "第1组"], 0, 0),
        (["lab1-07", "lab1-08", "lab1-09", "alee"], 1, 0),
        (["Li Wei", "李伟.zip"], 0, 2),
    ],
    ids=["logins", "numbered logins", "placeholders", "a series", "names"],
)
def test_only_a_personal_id_links_a_student_across_terms(ids, repeats, namesakes):
    found = match_across_terms([*works(ids), *works(ids, term="2025")])
    assert (len(found.repeats), len(found.namesakes)) == (repeats, namesakes)


@pytest.mark.parametrize(
    ("now", "then", "expected"),
    [
        (Person("Li Wei", "101"), Person("Wei Li", "101"), (1, 0)),
        (Person("Li Wei", "101"), Person("Li Wei", "102"), (0, 0)),
        (Person("Li Wei"), Person("Wei, Li", "102"), (0, 1)),
        (Person("Group 1"), Person("Group 1"), (0, 0)),
        (Person(login="team-3"), Person(login="team-3"), (0, 0)),
    ],
)
def test_a_platforms_identifier_links_across_terms_and_a_name_does_not(now, then, expected):
    found = match_across_terms(
        [*works("a", people=(now,)), *works("b", people=(then,), term="2025")]
    )
    assert tuple(map(len, found)) == expected


def test_outside_work_is_no_ones_own(tmp_path):
    web = write(tmp_path / "web", {"alee.py": program("a")})
    now = write(tmp_path / "now", honest(5) | {"alee.py": program("a")})
    results = detector.scan(now, outside=web / "alee.py", jobs=1)
    assert flagged(results) == {("alee.py", "web/alee.py")}
    assert results.entries["web/alee.py"].submission.is_outside


def test_a_namesake_and_a_serial_id_are_flagged_and_the_namesake_gets_a_note(tmp_path):
    same = {"Li Wei.py": program("li"), "s01.py": program("s")}
    past = write(tmp_path / "2025", same)
    results = detector.scan(write(tmp_path / "now", honest(5) | same), past=past, jobs=1)
    assert flagged(results) == {(id, f"2025/{id}") for id in same}
    [note] = [notice.text for notice in results.notices if "A name alone" in notice.text]
    assert ("Li Wei.py with 2025/Li Wei.py" in note, "s01" in note) == (True, False)


def test_a_serial_id_is_removed_from_one_term_only(tmp_path):
    for label in ("2025", "2026"):
        archive.add(
            tmp_path / "db",
            write(tmp_path / label, {"s01.py": program(label)}),
            label=label,
            jobs=1,
        )
    with pytest.raises(DetectorError, match="someone else in each term"):
        archive.remove(tmp_path / "db", student="s01")
    assert archive.remove(tmp_path / "db", student="s01", label="2025") == 1


def test_an_attempt_with_a_marked_name_is_by_the_student_of_that_name():
    joined, plain = (
        Author("hw2", "ann_v2.py", "ann_v2.py", Person()),
        Author("hw1", "ann.py", "", Person()),
    )
    assert [set(own) for own, _ in group_by_person([plain, joined])] == [{plain, joined}]
