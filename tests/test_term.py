"""`detector course` on a term's folder."""

import shutil
from zipfile import ZipFile

import pytest
from classes import SAMPLES, honest, program, renamed, rows, write
from terminal import run
from termwork import copy_of_term, marks_file

import detector
import detector.archive
from detector import pipeline

WEEKS = ["hw1-words", "hw2-ledger", "hw3-maze"]


@pytest.fixture
def term(tmp_path):
    return copy_of_term(tmp_path)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The sample term's output, and its course."""
    term = copy_of_term(tmp_path_factory.mktemp("sample"))
    return term.parent / "site", course(term)


def course(term, **options):
    return detector.course(term, term.parent / "site", jobs=1, **options)


def scanned_again(found):
    return [each.name for each in found.assignments if each.news != "Unchanged."]


def flags(folder):
    return {
        (r["a"], r["b"], r["relation"])
        for r in rows(folder / "pairs.csv")
        if r["flagged"] == "true"
    }


def text_under(folder):
    return "\n".join(path.read_text("utf-8") for path in folder.rglob("*") if path.is_file())


def test_each_assignment_has_what_a_scan_of_its_own_gives(sample, tmp_path):
    output, found = sample
    assert [each.name for each in found.assignments] == WEEKS
    assert not found.broken and not found.notes
    term = SAMPLES / "term"
    own = {
        "hw2-ledger": {"starter": term / "handouts/ledger.py"},
        "hw3-maze": {"outside": term / "outside/hw3-maze"},
    }
    for week, options in own.items():
        detector.scan(term / week, output=tmp_path / week, jobs=1, **options)
        assert rows(output / week / "pairs.csv") == rows(tmp_path / week / "pairs.csv")
    assert "jonas.py" in [row["id"] for row in rows(output / "hw1-words/submissions.csv")]


def test_the_sample_terms_queue_opens_with_a_signature_and_each_student_has_a_row(sample):
    output, found = sample
    first = rows(output / "cases.csv")[0]
    assert (first["students"], first["facts"]) == ("bianca;farid", "signature;recurs")
    assert first["assignments"] == "hw1-words;hw2-ledger"
    assert "Author: Bianca Moretti" in (output / "index.html").read_text("utf-8")
    assert [case.facts for case in found.queue if "hana" in case.members] == [("outside",)]
    students = {row["student"]: row for row in rows(output / "students.csv")}
    flagged_in = {name: int(row["flagged_in"]) for name, row in students.items()}
    assert flagged_in == {"amara": 0, "bianca": 2, "caleb": 0, "farid": 3, "hana": 1, "jonas": 2}
    assert "hw1-words: flagged with bianca (" in students["farid"]["details"]
    assert "chatbot-answer.py" in students["hana"]["details"]
    assert "outside" in students["hana"]["details"].rpartition("(")[2]


def test_a_rerun_scans_only_what_changed_and_says_what_is_new(term):
    assert scanned_again(course(term)) == WEEKS
    assert scanned_again(course(term)) == []
    write(term / "late/hw3-maze", {"zoe.py": (term / "hw3-maze/bianca.py").read_text()})
    found = course(term)
    assert scanned_again(found) == ["hw3-maze"]
    assert "zoe.py" in found.assignments[2].news and "1 pair newly" in found.assignments[2].news
    write(term, {"handouts/ledger.py": "import sys\nprint(sys.argv)\n"})
    (term.parent / "site/hw1-words/index.html").unlink()
    assert scanned_again(course(term)) == ["hw1-words", "hw2-ledger"]
    shutil.rmtree(term / "hw1-words"), shutil.rmtree(term / "late/hw1-words")
    assert scanned_again(course(term, sensitivity="high")) == WEEKS[1:]
    assert not (term.parent / "site/hw1-words").exists()


def test_a_new_assignment_names_the_pairs_that_now_recur(term):
    held_back = (term / "hw3-maze").rename(term.parent / "hw3-maze")
    assert course(term).newly_recurring == ()
    held_back.rename(term / "hw3-maze")
    assert course(term).newly_recurring == (("farid", "jonas"),)
    assert course(term).newly_recurring == ()


def test_milestones_of_one_project_count_as_one(tmp_path):
    def hand_in(milestone, programs):
        write(tmp_path / "term" / milestone, {f"{n}.py": text for n, text in programs.items()})

    first = {name: program(name) for name in ("ada", "bob", "cem", "dee", "eve", "fay")}
    first["bob"] = renamed(first["ada"])
    hand_in("m1", first)
    hand_in("m2", {name: text + program(f"{name}2", 1) for name, text in first.items()})
    found = course(tmp_path / "term")
    assert [each.flagged for each in found.assignments] == [2, 2]
    assert not found.pairs and "m1 and m2 hold much of the same work" in found.notes[0]
    hand_in("quiz", {n: program("quiz" if n in ("ada", "bob") else f"{n}3") for n in first})
    [pair] = course(tmp_path / "term").pairs
    # Of 15 pairs: the closest in either milestone, and the closest in the quiz.
    assert (pair.a, pair.b, pair.chance) == ("ada", "bob", pytest.approx(15 * 2 / 15 / 15))


def test_marks_that_were_given_once_are_kept(term, tmp_path):
    site = term.parent / "site"
    course(term)
    text = marks_file(site / "hw1-words", ["bianca.py", "farid.py"], "confirmed", "ann")
    given = write(tmp_path, {"from-ann.json": text}) / "from-ann.json"
    assert scanned_again(course(term, marks=given)) == ["hw1-words"]
    given.unlink()
    shutil.rmtree(site)
    write(term, {"late/hw1-words/zoe.py": program(1)})
    course(term)
    confirmed = {
        row["student"] for row in rows(site / "students.csv") if row["confirmed_in"] == "1"
    }
    assert confirmed == {"bianca", "farid"}
    assert [row["assignment"] for row in rows(site / "decisions.csv")] == ["hw1-words"] * 2


def test_one_broken_assignment_is_named_and_the_rest_are_done(term):
    write(term, {"hw0.zip": b"PK\x03\x04 cut short", "syllabus.pdf": b"%PDF"})
    with ZipFile(term / "hw10.zip", "w") as packed:
        for name, text in honest(3).items():
            packed.writestr(name, text)
    for _ in range(2):  # the second run finds its own output in the term
        done = run("course", ".", "--jobs", 1, cwd=term)
        assert done.returncode == 2
        assert "Failed: 1\n  hw0: " in done.stdout and "syllabus.pdf" in done.stdout
        assert [line.split()[0] for line in done.stdout.splitlines()[:4]] == [*WEEKS, "hw10"]
    assert "<b>hw0</b> is missing" in (term / "detector-course/index.html").read_text("utf-8")
    with pytest.raises(detector.DetectorError, match="report of a course"):
        detector.scan(term / "hw1-words", output=term / "detector-course")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('# ours\n\nstartr = "handouts"', "line 3: unknown key 'startr'; is it 'starter'"),
        ('[assignments.hw3-maze]\nexclude = "a"\ncolour = 1', "line 3: unknown key 'colour'"),
        ('[hw3-maze]\nexclude = "a"', r"line 1: .* written \[assignments.hw3-maze\]"),
        ('past = [\n  "outside",\n  "gone",\n]', "line 3: there is no .*gone"),
        ('\n[assignments.hw3-maez]\nexclude = "a"', "line 2: .* no assignment .* is it 'hw3-maze'"),
        ('assignments = { hw3-maze = { teams = "t.csv" } }', "line 1: there is no .*t.csv"),
        ("\ninclude = 3", "line 2: include takes text"),
        ('sensitivity = "extreme"', "line 1: sensitivity is low, normal or high"),
        ('\ufeff\r\nlanguage = "klingon"\r\n', "line 2: .*klingon"),
        ('downloads = "handouts"', "line 1: .*ledger.py is not named after an assignment"),
        ('\nstarter = "C:\\Users\\me"', "line 2.*single quotes"),
    ],
)
def test_a_fault_in_the_settings_is_named_with_its_line(term, settings, message):
    write(term, {"detector.toml": settings})
    with pytest.raises(detector.DetectorError, match=message):
        course(term)
    assert not (term.parent / "site").exists()


def test_a_setting_that_names_a_file_in_an_assignment_does_not_hide_it(tmp_path):
    files = {
        f"{week}/{name}": text for week in ("a", "b", "old") for name, text in honest(3).items()
    }
    files |= {"a/teams.csv": "honest000.py,honest001.py\n", "b/honest001.py": program(0)}
    write(tmp_path / "t", {**files, "detector.toml": 'ignore = "old"\nteams = "a/teams.csv"'})
    found = detector.course(tmp_path / "t", jobs=1)
    assert [(each.name, each.flagged) for each in found.assignments] == [("a", 0), ("b", 0)]
    assert {path.name for path in tmp_path.rglob("*")}.isdisjoint({"index.html", "results.json"})


def test_one_assignment_is_a_course_of_one(tmp_path):
    folder = shutil.copytree(SAMPLES / "python/submissions", tmp_path / "election")
    detector.course(folder, folder / "detector-course", jobs=1)
    found = detector.course(folder, folder / "detector-course", jobs=1)
    assert scanned_again(found) == []
    assert [(each.compared, each.flagged) for each in found.assignments] == [(10, 5)]
    assert len(found.records) == 10 and not found.unlinked


def test_a_term_is_archived_in_one_step_and_named_once_next_year(term, tmp_path):
    archive = tmp_path / "course.sqlite"
    assert course(term, archive=archive, label="2026").archived == 18
    assert [each.label for each in detector.archive.contents(archive)] == [
        f"2026::{w}" for w in WEEKS
    ]

    # Next year the maze has another name and place, and one student has last year's answer.
    others = {"lab1/new-amara.py": (term / "hw3-maze/amara.py").read_text()}
    others["lab1/own.py"] = 'grid = input()\nprint("Steps:" if "E" in grid else "No way out")\n'
    next_year = write(
        tmp_path / "2027/term", {**others, "detector.toml": 'past = "../../course.sqlite"'}
    )
    shutil.copytree(SAMPLES / "c/submissions", next_year / "mines")
    with (next_year / "detector.toml").open("a") as settings:
        settings.write('\n[assignments.mines]\nlanguage = "c"')  # of which the archive has none
    assert not course(next_year).broken
    output = next_year.parent / "site/lab1"
    assert flags(output) == {("new-amara.py", "2026::hw3-maze/amara.py", "past")}
    assert {row["term"] for row in rows(output / "submissions.csv")} == {"", "2026::hw3-maze"}
    assert (
        detector.case(output, ["new-amara.py", "2026::hw3-maze/amara.py"], tmp_path / "c.html")
        == []
    )

    before = flags(term.parent / "site/hw1-words")
    course(term, past=archive)
    assert flags(term.parent / "site/hw1-words") == before  # a term is not its own past


def test_last_years_folder_is_past_work_for_each_assignment(tmp_path):
    for year, name, change in (("2026", "old", str), ("2027", "new", renamed)):
        for week in ("hw1", "hw2"):
            files = {f"{name}{n}.py": program(f"{year}{week}{n}") for n in range(3)}
            write(tmp_path / year / week, files | {f"{name}-copy.py": change(program(week))})
    course(tmp_path / "2027", past=tmp_path / "2026")
    for week in ("hw1", "hw2"):
        assert flags(tmp_path / "site" / week) == {("new-copy.py", f"{week}/old-copy.py", "past")}


def test_a_blind_course_holds_neither_names_nor_keys(term):
    site = term.parent / "site"
    course(term)
    named = marks_file(site / "hw1-words", ["bianca.py", "farid.py"], "confirmed", "ann")
    write(term, {"detector-marks/from-ann.json": named})
    write(term, {"hw4/bianca.py": program(1), "farid.txt": "late"})
    found = course(term, anonymize=True)
    assert found.queue and [each.name for each in found.broken] == ["hw4"]
    assert sum(record.confirmed_in for record in found.records) == 2
    detector.case(site, found.queue[0].members, site / "case.html", full=True)
    everything = text_under(site) + " ".join(map(str, site.rglob("*")))
    assert not [
        name for name in ("bianca", "farid", "jonas", "moretti") if name in everything.lower()
    ]
    assert len(list((term.parent / "site-keys").iterdir())) == 3
    with pytest.raises(detector.DetectorError, match="is anonymized"):
        course(term)


@pytest.mark.parametrize(
    ("habit", "hint"),
    [("-l", "--language"), ("-b", "--starter"), ("-bc", "--starter"), ("-d", "not needed")],
)
def test_the_options_of_moss_and_jplag_get_a_hint(habit, hint):
    done = run("scan", habit, "java", SAMPLES)
    assert done.returncode == 2
    assert hint in done.stderr.splitlines()[-1]


def test_an_unforeseen_fault_in_one_assignment_costs_only_that_assignment(term, monkeypatch):
    run_stages = pipeline.rank_class

    def fail_in_the_first(inputs, *others):
        if inputs.assignment.name == WEEKS[0]:
            raise ValueError("lists of unequal length")
        return run_stages(inputs, *others)

    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "rank_class", fail_in_the_first)
        found = course(term)
    assert [each.name for each in found.assignments] == WEEKS[1:]
    [broken] = found.broken
    assert broken.name == WEEKS[0] and "lists of unequal length" in broken.reason
    assert "unexpected fault" in (term.parent / "site" / "index.html").read_text("utf-8")
    assert scanned_again(course(term)) == WEEKS[:1]


def write_term(root, weeks, students, copies):
    """A term in which everyone works alone, but for `copies`: by week, who has whose work."""
    for week in weeks:
        works = {name: program(f"{week}{name}", 2) for name in students}
        for n, (copier, source) in enumerate(copies.get(week, {}).items()):
            works[copier] = renamed(works[source], f"_{n}")
        write(root / "term" / week, {f"{name}.py": text for name, text in works.items()})
    return root / "term"


def list_cases(output):
    return [
        (set(row["students"].split(";")), row["assignments"], row["facts"])
        for row in rows(output / "cases.csv")
    ]


CLASS = [f"s{n:02}" for n in range(40)]


def test_one_match_joins_no_one_to_a_recurring_pair_and_a_leak_comes_after_the_queue(tmp_path):
    copies = {week: {"s01": "s00", "s03": "s02"} for week in ("hw1", "hw2", "hw3")}
    copies["hw4"] = {"s02": "s01"} | dict.fromkeys(CLASS[27:], "s26")
    found = course(write_term(tmp_path, copies, CLASS, copies), report=False)
    *recurring, single, leak = list_cases(tmp_path / "site")
    assert sorted(recurring, key=lambda row: min(row[0])) == [
        ({"s00", "s01"}, "hw1;hw2;hw3", "recurs"),
        ({"s02", "s03"}, "hw1;hw2;hw3", "recurs"),
    ]
    assert single == ({"s01", "s02"}, "hw4", "")
    assert leak[:2] == (set(CLASS[26:]), "hw4") and len(found.queue) == 3


def test_a_chain_of_recurring_pairs_is_cut_into_small_cases_that_lose_no_pair(tmp_path):
    copies = {
        f"hw{week}": {CLASS[n + 1]: CLASS[n] for n in range(week % 2, 14, 2)} for week in range(8)
    }
    found = course(write_term(tmp_path, copies, CLASS[:24], copies), report=False)
    assert sum(pair.beyond_chance for pair in found.pairs) == 14
    assert 2 < max(len(case.members) for case in found.queue) <= 12
    assert all(row["group"] for row in rows(tmp_path / "site/pairs.csv"))


def test_the_terms_case_file_has_each_assignment_and_no_one_else(sample, tmp_path):
    output, _ = sample
    assert detector.case(output, ["Bianca", "farid.py"], tmp_path / "case.html") == []
    text = (tmp_path / "case.html").read_text("utf-8")
    first_page = text[text.index("<main>") : text.index("<article")]
    assert "<blockquote># Author: Bianca Moretti" in first_page
    assert "share passages in hw1-words and hw2-ledger" in first_page
    assert "hw3-maze" in first_page and "flags no two of them" in first_page
    assert text.count("<article") == 2 and "jonas" not in text.lower()
    with pytest.raises(detector.DetectorError, match="is it 'bianca'"):
        detector.case(output, ["bianka", "farid"], tmp_path / "case.html")


def test_a_student_and_outside_work_have_a_term_case_file(sample, tmp_path):
    output, found = sample
    [case] = [case for case in found.queue if "hana" in case.members]
    detector.case(output, case.members, tmp_path / "case.html")
    assert "The second is outside work" in (tmp_path / "case.html").read_text("utf-8")


def test_a_dismissed_pair_is_not_held_against_anyone_in_the_terms_file(term, tmp_path):
    site, pair = term.parent / "site", ["bianca.py", "farid.py"]
    course(term)
    write(
        term, {"detector-marks/hw1-words.json": marks_file(site / WEEKS[0], pair, "dismissed", "")}
    )
    assert course(term).queue[0].decision == ""  # its other assignment is still open
    detector.case(site, pair, tmp_path / "case.html")
    text = (tmp_path / "case.html").read_text("utf-8")
    assert "A reviewer dismissed" in text and "More than once" not in text
    assert text.count("<article") == 1


def test_an_assignment_may_have_the_name_of_one_of_the_courses_own_files(tmp_path):
    names = ["_students", "cases.csv", "cases.csv_", "index.html", "nbproject", "results.json"]
    term = write_term(tmp_path, names, CLASS[:4], {name: {"s01": "s00"} for name in names})
    course(term)
    found = course(term)
    assert [each.name for each in found.assignments if each.has_report] == names
    assert scanned_again(found) == []
    assert list_cases(tmp_path / "site") == [({"s00", "s01"}, ";".join(names), "recurs")]


def test_assignments_whose_names_differ_only_in_capitals_are_refused(tmp_path):
    write(tmp_path / "Lab1", honest(2))
    shutil.make_archive(tmp_path / "lab1", "zip", tmp_path / "Lab1")
    with pytest.raises(detector.DetectorError, match="differ only in capitals"):
        detector.course(tmp_path, jobs=1)


def test_a_joined_attempt_is_no_second_student(tmp_path):
    term = write_term(tmp_path, ["hw1", "hw2"], ["ada", "bob", "cem", "dee"], {})
    write(term, {"hw2/cem (1).py": (term / "hw2/cem.py").read_text() + "print(1)\n"})
    found = course(term, report=False)
    assert [record.name for record in found.records] == ["ada", "bob", "cem", "dee"]
    assert not found.unlinked and found.assignments[1].found == 4


def test_a_rerun_notices_a_file_that_an_info_csv_lists(tmp_path):
    listing = "filename,full_name\n" + "".join(f"{name},Ann {name}\n" for name in honest(3))
    write(tmp_path / "pool", honest(3) | {"info.csv": listing})
    settings = '[assignments.hw1]\ndownloads = "../pool/info.csv"'
    term = write(tmp_path / "term", {"detector.toml": settings})
    assert not course(term).queue
    write(tmp_path / "pool", {"honest001.py": honest(3)["honest000.py"]})
    assert len(course(term).queue) == 1


def test_a_blind_course_learns_a_signature_and_shows_no_name(tmp_path):
    term = write_term(tmp_path, ["hw1", "hw2", "hw3"], CLASS[:5], {})
    for own in term.glob("*/s00.py"):
        own.write_text("# Ilona Virtanen\n" + own.read_text())
    write(term, {"hw3/s04.py": renamed((term / "hw3/s00.py").read_text())})
    [case] = course(term, anonymize=True).queue
    assert "signature" in case.facts
    assert "Virtanen" not in text_under(tmp_path / "site")
