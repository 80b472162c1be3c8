"""A work that bears the name of a classmate with whom it shares work."""

from dataclasses import replace

import pytest
from classes import program, renamed, write

import detector
from detector.evidence.signatures import add_signatures
from detector.evidence.signatures_learnt import find_term_signatures
from detector.model.cases import Case, CaseKind, Fact
from detector.model.evidence import Listing
from detector.model.judging import Standard
from detector.model.pairs import Pair, Pairs
from detector.model.results import Entry, Results, Status
from detector.model.settings import Settings
from detector.model.submissions import Document, Person, SourceFile, Submission
from detector.review.blind_signatures import find_shown_signatures
from detector.review.pseudonyms import map_to_real_ids, read_key_of
from detector.review.results_file import read_results

PEOPLE = {
    "ada": Person("Ada Müller", "4417031", "ada.m@uni.example", "amuller"),
    "zed": Person("Zed Moreau", "4417902"),
    "bram": Person("Bram Okafor"),
    "cleo": Person("Cleo Marsh"),
    "dov": Person("Dov Ferrer"),
    "enid": Person("Enid Vance"),
    "finn": Person("Finn Adler"),
    "gus": Person("Gus Tanaka"),
}
BODY = "\nx = f(1)\n" * 30


def scan_of(texts, people=PEOPLE, cases=(("ada", "zed"),), teams=(), pairs=()):
    """Return the record of a class whose files start with those texts, with its signatures."""
    entries, listings = {}, {}
    for id in {**PEOPLE, **people}:
        text = texts.get(id, "") + BODY
        work = Submission(
            id,
            (SourceFile("main.py", "python", text.encode()),),
            people=(people[id],) if people.get(id) else (),
            team="one" if id in teams else "",
        )
        entries[id] = Entry(work, Status.COMPARED)
        listings[id] = (Listing(Document(text), None, None),)
    return add_signatures(
        Results(
            name="lab",
            layout="folder",
            settings=Settings(()),
            standard=Standard(0, 0),
            notices=(),
            common_code=(),
            entries=entries,
            left_out=(),
            cases=tuple(Case(n, CaseKind.STRONG, ids) for n, ids in enumerate(cases, 1)),
            pairs=Pairs.from_list(pairs),
            listings=listings,
        )
    )


def summarize(signatures):
    return {(each.holder, each.owner, each.is_signed) for each in signatures}


def found_in(results):
    return summarize(each for case in results.cases for each in case.signatures)


SIGNED, NAMED = {("zed", "ada", True)}, {("zed", "ada", False)}


@pytest.mark.parametrize(
    ("in_copy", "in_source", "expected"),
    [
        ("# Author: Ada Müller", "", SIGNED),
        ("# MUELLER, Ada, 2026-03-01", "", SIGNED),
        ('"""\nLab 3\nAda Muller\n"""', '"""\nLab 3\nAda Muller\n"""', SIGNED),
        ("# Tekijä: Ada Müller", "# Tekijä: Ada Müller", SIGNED),
        ("# Zed Moreau\n# 4417031", "# Ada Müller\n# 4417031", SIGNED),
        ("# ada.m@uni.example", "", SIGNED),
        ("# Created by amuller on 3/1/26", "", SIGNED),
        ('__author__ = "Ada Müller"', "", SIGNED),
        ("# I worked with Ada Müller", "# I worked with Ada Müller", NAMED),
        ("# Yhdessä Ada Müller kanssa", "# Tekijä: Ada Müller", NAMED),
        ("# Apua antoi:\n#   Ada Müller", "# Ada Müller", NAMED),
        ("# Authors: Zed Moreau, Ada Müller", "", NAMED),
        ('greet("Ada Müller")', 'greet("Ada Müller")', NAMED),
        ('# greet("Ada Müller")', '# greet("Ada Müller")', NAMED),
        ('name = "Ada Müller"', 'name = "Ada Müller"', NAMED),
        (f"{BODY}# Ada Müller found this bug", "", NAMED),
        ("seed = 4417031", "", set()),
        ("# uses ada boost", "# ada", set()),
        ("# Author: Bram Okafor", "", set()),
    ],
)
def test_a_name_is_a_signature_only_where_an_authors_would_stand(in_copy, in_source, expected):
    results = scan_of({"zed": in_copy, "ada": in_source})
    assert found_in(results) == expected
    assert (Fact.SIGNATURE in results.cases[0].facts) == (expected == SIGNED)


def test_a_class_shows_which_label_is_for_signing_in_any_language():
    texts = {id: f'OPISKELIJA = "{PEOPLE[id].name}"' for id in ("bram", "cleo", "dov")}
    assert found_in(scan_of(texts | {"zed": 'OPISKELIJA = "Ada Müller"'})) == SIGNED


def test_a_name_that_unrelated_works_have_is_no_signature():
    assert not found_in(scan_of(dict.fromkeys(("zed", "bram", "cleo", "dov"), "# Ada Müller")))


@pytest.mark.parametrize("name", ["Ada Müller", "Ada Müller Moreau"])
def test_a_namesakes_own_name_is_no_signature(name):
    assert not found_in(scan_of({"zed": "# Ada Müller"}, PEOPLE | {"zed": Person(name)}))


def test_a_permitted_partners_name_is_no_signature():
    cases, texts = [("ada", "zed", "bram")], {"zed": "# Ada Müller", "bram": "# Ada Müller"}
    results = scan_of(texts, cases=cases, teams=("ada", "zed"))
    assert found_in(results) == {("bram", "ada", True)}


def test_an_id_that_is_a_name_or_login_counts_without_a_class_list():
    people = dict.fromkeys(("ines_ferreira.py", "k1234567.py"))
    texts = {"zed": "# Inês Ferreira\n# K1234567"}
    results = scan_of(texts, people, [("zed", *people)])
    assert found_in(results) == {("zed", id, True) for id in people}


@pytest.mark.parametrize(
    ("run_together", "line"),
    [("silvaeduardo", "Eduardo Silva"), ("garcialopezjosemaria", "José María García López")],
)
def test_a_name_that_canvas_runs_together_is_found_as_students_write_it(run_together, line):
    assert found_in(scan_of({"zed": f"# {line}"}, PEOPLE | {"ada": Person(run_together)})) == SIGNED


def test_an_unflagged_pair_that_stands_out_shares_work():
    near = Pair("ada", "zed", 0.3, False, 0.2, 40, lead=0.2)
    assert (
        found_in(scan_of({"zed": "# Ada Müller"}, cases=[("bram", "zed")], pairs=[near])) == SIGNED
    )


def test_a_signed_case_comes_first_and_quotes_its_line():
    results = scan_of({"zed": "\n# Cleo Marsh"}, cases=[("ada", "bram"), ("cleo", "zed")])
    [signature] = results.cases[0].signatures
    assert (signature.file, signature.line, signature.text) == (0, 2, "# Cleo Marsh")
    assert [results.entries[id].group for id in ("zed", "ada")] == [1, 2]


def learn(usual, last, sheets=4):
    """Return what a term without names finds in its last sheet, where zed shares ada's work."""
    scans = {str(n): scan_of(usual, {}, ()) for n in range(sheets - 1)}
    scans["last"] = scan_of(usual | last, {})
    scans = {name: replace(scan, listings={}) for name, scan in scans.items()}
    students = {name: {id: id for id in PEOPLE} for name in scans}
    return summarize(find_term_signatures(scans, students)["last"])


@pytest.mark.parametrize("line", ["# Tekijä: Ilona Virtanen", "// 20260117", "# ilona@uni.example"])
def test_a_term_learns_how_an_anonymous_student_signs(line):
    assert learn({"ada": line}, {"zed": line}) == SIGNED


def test_a_term_learns_nothing_from_two_assignments():
    assert not learn({"ada": "# Ilona Virtanen"}, {"zed": "# Ilona Virtanen"}, sheets=2)


@pytest.mark.parametrize(
    ("line", "users"),
    [
        ("# Ohjaaja Pekka Lahti", ["ada", "bram"]),
        ("# Prof. Pekka Lahti", ["ada"]),
        ("import math\n# Helper Functions", ["ada"]),
        ('# greet("Pekka Lahti")', ["ada"]),
    ],
)
def test_a_term_learns_no_teachers_name_habit_or_test_data(line, users):
    assert not learn(dict.fromkeys(users, line), {"zed": line})


def test_a_blind_term_keeps_learnt_signatures_and_shows_no_name(tmp_path):
    line, scans, students = "# Ilona Virtanen\n", {}, {}
    for sheet in ("one", "two", "three"):
        files = {f"s{n}.py": program(f"{sheet}{n}") for n in range(5)}
        files["s0.py"] = line + files["s0.py"]
        if sheet == "three":
            files["s4.py"] = renamed(files["s0.py"])
        output = tmp_path / f"{sheet}-report"
        detector.scan(write(tmp_path / sheet, files), output=output, anonymize=True, jobs=1)
        scans[sheet] = read_results(output)
        students[sheet] = map_to_real_ids(scans[sheet], read_key_of(scans[sheet]))
        for file in output.rglob("*.*"):
            assert "Virtanen" not in file.read_text("utf-8"), file
    [found] = find_shown_signatures(scans, students)["three"]
    assert (students["three"][found.holder], students["three"][found.owner]) == ("s4.py", "s0.py")
    assert (found.is_signed, found.text) == (True, "# █████ ████████")
