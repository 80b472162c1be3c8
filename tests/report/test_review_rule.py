"""The rule of decisions, as one table of examples that the Python and the script must both pass."""

from dataclasses import replace

import pytest
from staged import SKETCH

from detector.report.tables import decisions_csv
from detector.review.decisions import Decisions, apply_marks
from detector.review.marks import make_empty_marks, merge_marks
from detector.review.marks_file import Mark, encode_marks
from detector.review.student_matching import StudentIndex

WORDS = {"c": "confirmed", "d": "dismissed", "u": "unsure", "!": "disputed", "-": ""}
# What a mark is on: its students, and its other fields. staged.py has the cases.
CASE = "ana ben cem", {"links": ((0, 1), (0, 2)), "parts": ("q2.py",)}
ANA_BEN_Q3 = "ana ben", {"links": ((0, 1),), "parts": ("q3.py",)}
ANA_BEN = "ana ben", {"links": ((0, 1),)}
ANA_CEM = "ana cem", {"links": ((0, 1),)}
LEAD = "dev eli", {"links": ((0, 1),)}
QUESTION = "fay gus hal", {"links": (), "sketch": SKETCH}
GUS_ALONE = "gus", {"links": (), "sketch": SKETCH}
EARLIER_QUESTION = "fay ida", {"links": (), "sketch": (1, 2, 3, 4, 5, 9)}
OTHER_TEXT = "fay gus hal", {"links": (), "sketch": (2, 7, 8, 9)}
OTHER_HOLDERS = "dev ida", {"links": (), "sketch": SKETCH}
VERSION_2 = "ana ben cem", {"apart": ((1, 2),)}
VERSION_1 = "ana ben cem dev", {"works": ()}

# Marks, oldest first, as (reviewer, subject, decision, and any of "settles", "stale" for work that
# has changed since, "shrunk" for work of which less counts); the four cases' decisions; and the
# students' rows in decisions.csv.
EXAMPLES = {
    "a case's mark keeps to its part": ([("A", CASE, "c")], "c---", "ana:c ben:c cem:c"),
    "a dismissal in one part leaves the other open": (
        [("A", CASE, "d")],
        "d---",
        "ana:d ben:- cem:d",
    ),
    "two parts can differ": (
        [("A", CASE, "d"), ("A", ANA_BEN_Q3, "c")],
        "dc--",
        "ana:c ben:c cem:d",
    ),
    "a pair's mark is on all its parts": ([("A", ANA_BEN, "d")], "-d--", "ana:d ben:d"),
    "a member is taken out afterwards": (
        [("A", CASE, "c"), ("A", ANA_CEM, "d")],
        "c---",
        "ana:c ben:c cem:d",
    ),
    "a member is taken out beforehand": (
        [("A", ANA_CEM, "d"), ("A", CASE, "c")],
        "c---",
        "ana:c ben:c cem:d",
    ),
    "no one is confirmed through a pair that was not shown": (
        [("A", CASE, "c"), ("B", ANA_CEM, "d", "settles")],
        "c---",
        "ana:c ben:c cem:d",
    ),
    "a later mark replaces an earlier": (
        [("A", LEAD, "c"), ("A", LEAD, "u")],
        "---u",
        "dev:u eli:u",
    ),
    "reviewers who differ are in dispute": (
        [("A", LEAD, "c"), ("B", LEAD, "d")],
        "---!",
        "dev:! eli:!",
    ),
    "a settlement ends a dispute": (
        [("A", LEAD, "c"), ("B", LEAD, "d"), ("A", LEAD, "d", "settles")],
        "---d",
        "dev:d eli:d",
    ),
    "an undone settlement leaves the dispute": (
        [("A", LEAD, "c"), ("B", LEAD, "d"), *[("A", LEAD, each, "settles") for each in "c-"]],
        "---!",
        "dev:! eli:!",
    ),
    "opposite settlements are a dispute": (
        [("A", LEAD, "c", "settles"), ("B", LEAD, "d", "settles")],
        "---!",
        "dev:! eli:!",
    ),
    "a dismissal lapses with new work": ([("A", LEAD, "d", "stale")], "----", "dev:- eli:-"),
    "a confirmation outlasts new work": ([("A", LEAD, "c", "stale")], "---c", "dev:c eli:c"),
    "a lapsed dismissal disputes nothing": (
        [("A", LEAD, "d", "stale"), ("B", LEAD, "c")],
        "---c",
        "dev:c eli:c",
    ),
    "a case's dismissal lapses when what it shared counts no more": (
        [("A", CASE, "d", "shrunk")],
        "----",
        "ana:- ben:- cem:-",
    ),
    "given text accuses no one": ([("A", QUESTION, "d", "stale")], "--d-", ""),
    "copied text confirms its holders": ([("A", QUESTION, "c")], "--c-", "fay:c gus:c hal:c"),
    "a holder is taken out": (
        [("A", GUS_ALONE, "d"), ("A", QUESTION, "c")],
        "--c-",
        "fay:c hal:c",
    ),
    "an answer lasts as holders come and go": (
        [("A", EARLIER_QUESTION, "c")],
        "--c-",
        "fay:c gus:c hal:c ida:c",
    ),
    "an answer does not pass to another text": ([("A", OTHER_TEXT, "d")], "----", ""),
    "an answer does not pass to other holders": (
        [("A", OTHER_HOLDERS, "c")],
        "----",
        "dev:c ida:c",
    ),
    "version 2 counts for the pairs that were flagged then": (
        [("A", VERSION_2, "c"), ("A", ANA_CEM, "d")],
        "cc--",
        "ana:c ben:c cem:d",
    ),
    "version 1 counts for the pairs that are flagged now": (
        [("A", VERSION_1, "c")],
        "cc--",
        "ana:c ben:c cem:c dev:-",
    ),
}

IN_SCRIPT = """(text) => {
    marks.clear();
    mergeMarks(parseMarks(text).file.marks, () => true);
    placeMarks();
    return [cases.map((theCase) => decisionOnCase(theCase).decision), decisionsCsv()];
}"""


def make_marks_file(results, steps):
    students, marks = StudentIndex(results).by_id, []
    for minute, (by, (ids, fields), decision, *how) in enumerate(steps):
        members = [students[id] for id in ids.split()]
        works = [member.work for member in members]
        if "stale" in how:
            works = [replace(work, files=("0" * 12,)) for work in works]
        if "shrunk" in how:
            works = [replace(work, tokens=2 * work.tokens) for work in works]
        mark = Mark(
            students=tuple(ids.split()),
            versions=tuple(member.versions[0] for member in members),
            decision=WORDS[decision],
            note="",
            reviewer=f"browser of {by}",
            by=by,
            time=f"2026-03-01T10:{minute:02}:00.000Z",
            settles="settles" in how,
            **{"works": tuple(works), **fields},
        )
        marks.append(mark)
    return replace(make_empty_marks(results), marks=tuple(marks))


@pytest.fixture(scope="module")
def script(chromium, staged):
    with chromium.new_page() as page:
        page.goto((staged[0] / "index.html").as_uri())
        yield lambda file: page.evaluate(IN_SCRIPT, encode_marks(file))


@pytest.mark.parametrize(("steps", "cases", "rows"), EXAMPLES.values(), ids=EXAMPLES)
def test_python_and_the_script_decide_each_example_alike(staged, script, steps, cases, rows):
    _, results = staged
    file = make_marks_file(results, steps)
    decided = apply_marks(results, merge_marks(results, {"marks.json": file}))
    expected = [WORDS[letter] for letter in cases]
    assert [case.decision for case in decided.cases] == expected
    assert {row.id: row.decision for row in decided.outcomes} == {
        row[:-2]: WORDS[row[-1]] for row in rows.split()
    }
    assert script(file) == [expected, "".join(decisions_csv(decided.outcomes))]


def test_a_member_who_is_taken_out_is_in_no_file_for_a_panel(staged):
    file = make_marks_file(staged[1], [("A", CASE, "c"), ("A", ANA_CEM, "d")])
    cases, outdated = Decisions(staged[1], file).find_confirmed_cases()
    assert (cases, outdated) == ([(["ana", "ben"], [("ana", "ben")])], [])


def test_holders_who_came_or_went_after_an_answer_have_a_caution(staged):
    file = make_marks_file(staged[1], [("A", EARLIER_QUESTION, "c")])
    cautions = {row.id: row.cautions for row in Decisions(staged[1], file).outcomes()}
    assert cautions["fay"] == ()
    assert cautions["gus"] == ("joined the holders of question 3 after it was answered",)
    assert cautions["ida"] == ("no longer among the holders of question 3",)
