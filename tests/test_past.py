import json

import pytest
from classes import flagged, function, honest, pair_of, program, renamed, rows, write
from terminal import run

import detector
from detector import archive


def last_year(count=8):
    return {f"old{number}.py": program(f"old_{number}") for number in range(count)}


@pytest.fixture
def scan_with(tmp_path):
    def scan(now, then, **options):
        past = write(tmp_path / "2025", then)
        return detector.scan(write(tmp_path / "now", now), past=past, jobs=1, **options)

    return scan


def test_past_work_is_compared_with_current_work_only_and_labelled_everywhere(tmp_path):
    now = write(tmp_path / "now", honest(6) | {"copy.py": renamed(program("old_1"))})
    past = write(tmp_path / "2025", last_year() | {"twin.py": program("old_2")})
    out = tmp_path / "out"
    files = ["--junit", out / "junit.xml", "--summary", out / "summary.md"]
    done = run("scan", now, "--past", past, "-o", out, "--all-pairs", *files)
    pairs = rows(out / "pairs.csv")
    assert [(p["a"], p["b"], p["relation"]) for p in pairs if p["flagged"] == "true"] == [
        ("copy.py", "2025/old1.py", "past")
    ]
    assert not any(pair["a"].startswith("2025/") for pair in pairs)
    assert {r["term"] for r in rows(out / "submissions.csv") if "/" in r["id"]} == {"2025"}
    assert json.loads((out / "results.json").read_bytes())["pairs"][0]["relation"] == "past"
    assert "7 of 7 submissions, and with 9 past submissions" in done.stdout
    assert "2025/old1.py (past)" in done.stdout
    assert "2025/old1.py (case 1, strong, past)" in (out / "junit.xml").read_text()
    assert "past work: 2025/old1.py" in (out / "summary.md").read_text()
    assert run("case", out, "copy.py", "2025/old1.py", "-o", tmp_path / "case.html").returncode == 0


def test_one_source_file_is_one_past_submission(tmp_path):
    online = write(tmp_path / "online", {"answer.py": program("x"), "other.py": program("y")})
    now = write(tmp_path / "now", {"only.py": renamed(program("x"))})
    results = detector.scan(now, past=online / "answer.py", jobs=1)
    assert flagged(results) == {("only.py", "online/answer.py")}
    assert len(results.entries) == 2


def test_past_work_counts_towards_rarity(scan_with, tmp_path):
    shared = function("textbook", 6)
    now = honest(4) | {name: program(name[0], 1) + shared for name in ("a.py", "b.py")}
    then = {name: text + shared * (name < "old5") for name, text in last_year().items()}
    alone = detector.scan(write(tmp_path / "alone", now), jobs=1)
    together = pair_of(scan_with(now, then, all_pairs=True), "a.py", "b.py")
    assert together.score < pair_of(alone, "a.py", "b.py").score


def test_a_repeating_student_is_shown_and_not_flagged_but_whoever_copies_them_is(scan_with):
    now = honest(5) | {"Ana.py": program("ana"), "ben.py": renamed(program("ana"))}
    results = scan_with(now, last_year() | {"ana/main.py": program("ana")})
    own = pair_of(results, "Ana.py", "2025/ana")
    assert (own.relation, own.flagged, bool(own.evidence)) == ("own past work", False, True)
    assert flagged(results) == {("Ana.py", "ben.py"), ("ben.py", "2025/ana")}


def test_a_repeating_student_is_known_by_number_and_a_namesake_is_not(scan_with):
    def canvas(works):
        return {f"{who}_{9000 + n}_main.py": text for n, (who, text) in enumerate(works.items())}

    rest = {f"student{'x' * n}_{n}": program(n) for n in range(1, 6)}
    results = scan_with(
        canvas(rest | {"newname_101": program("a"), "liwei_102": program("b")}),
        canvas({"oldname_101": program("a"), "liwei_555": program("b")}),
    )
    assert pair_of(results, "newname_101", "2025/oldname_101").relation == "own past work"
    assert flagged(results) == {("liwei_102", "2025/liwei_555")}


def test_last_years_partners_are_not_this_years(tmp_path):
    past = write(tmp_path / "2025", {"ana.py": program("then"), "ben.py": program("then")})
    teams = write(tmp_path, {"teams.csv": "ana.py,ben.py\n"}) / "teams.csv"
    archive.add(tmp_path / "db", past, label="2025", teams=teams, jobs=1)
    now = write(tmp_path / "now", honest(5) | dict.fromkeys(("ana.py", "ben.py"), program("now")))
    assert flagged(detector.scan(now, past=tmp_path / "db", jobs=1)) == {("ana.py", "ben.py")}


def test_much_past_work_does_not_make_this_years_starter_rare(scan_with):
    given = program("given", 5)
    now = {name: given + text for name, text in honest(6).items()}
    assert not flagged(scan_with(now, last_year(40)))


def test_a_language_models_many_alike_answers_still_flag_whoever_used_one(scan_with):
    answers = {f"answer{n}.py": renamed(program("model"), f"_{n}") for n in range(15)}
    results = scan_with(honest(5) | {"user.py": program("model")}, answers)
    assert {a for a, _ in flagged(results)} == {"user.py"}


def test_two_folders_of_one_name_stay_apart_and_one_given_twice_counts_once(tmp_path):
    first, second = (write(tmp_path / year / "lab", {"x.py": program(year)}) for year in "ab")
    results = detector.scan(write(tmp_path / "now", honest(2)), past=[first, second, first], jobs=1)
    assert [id for id in results.entries if "/" in id] == ["lab (2)/x.py", "lab/x.py"]


@pytest.mark.parametrize("past", ["missing", "empty", "now"])
def test_past_work_with_nothing_to_compare_is_refused(tmp_path, past):
    (tmp_path / "empty").mkdir()
    done = run("scan", write(tmp_path / "now", honest(2)), "--past", tmp_path / past, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_the_error_names_the_option_that_left_no_past_work(scan_with):
    with pytest.raises(detector.DetectorError, match="its files too are chosen by --include"):
        scan_with(honest(2), last_year(2), include="honest*.py")


def test_a_past_terms_folder_is_a_term_for_each_assignment(scan_with):
    then = {f"lab{n}/{who}.py": program(f"{who}{n}") for n in (1, 2) for who in ("al", "bo", "cy")}
    results = scan_with(honest(5) | {"zed.py": program("bo2")}, then)
    assert flagged(results) == {("zed.py", "2025/lab2/bo.py")}


def test_paths_are_expanded_where_the_shell_does_not_and_patterns_never(tmp_path):
    write(tmp_path / "lab", honest(3) | {"notes.c": "int x;"})
    done = run("archive", "add", "db", "lab/*", "--label", "x", "--include", "*.py", cwd=tmp_path)
    assert "Added 3 submissions" in done.stdout
