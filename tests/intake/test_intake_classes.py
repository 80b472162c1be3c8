"""Who the students are, where folders could be students, sections or assignments."""

from random import Random

import pytest
from handins import paths_of, read_paths, submission_of, write, zipped

from detector.errors import DetectorError
from detector.intake import is_one_assignment, is_term

NAMES = ["ada", "ben", "cyd", "dee", "eli", "fay", "gus", "hal", "ida", "jon"]
TASKS = ["sort", "search", "primes", "fizz", "matrix", "anagram", "stack", "queue", "hanoi"]


def work(author, task="sort"):
    """Some of its words are the task's, and some its author's."""
    random = Random(f"{author} {task}")
    words = [f"{task}_{n}" for n in range(12)] + [f"{author}_{n}" for n in range(4)]
    return "".join("{} = {}({})\n".format(*random.sample(words, 3)) for _ in range(12))


def a_class(path, names=NAMES, task="sort"):
    return {path.format(name): work(name, task) for name in names}


def ids(found):
    return [submission.id for submission in found.submissions if submission.files]


@pytest.mark.parametrize("entry", ["{}.py", "{}/work.py"])
@pytest.mark.parametrize("sections", [("monday", "friday"), ("red", "blue")])
@pytest.mark.parametrize("given", ["each", "their folder", "zipped"])
def test_sections_are_one_class(tmp_path, entry, sections, given):
    for section, names in zip(sections, (NAMES[:5], NAMES[5:]), strict=True):
        files = a_class(f"{section}/{entry}", names)
        write(tmp_path, {f"{section}.zip": zipped(files)} if given == "zipped" else files)
    found = read_paths(tmp_path) if given == "their folder" else read_paths(*tmp_path.iterdir())
    assert [id.removesuffix(".py") for id in ids(found)] == NAMES
    assert "one class" in found.notes[0]


def test_late_work_joins_the_sections(tmp_path):
    files = a_class("mon/{}/work.py", NAMES[:3]) | a_class("fri/{}/work.py", NAMES[3:7])
    late = a_class("late/{}/work.py", ["hal"]) | a_class("{}/work.py", ["ida"])
    write(tmp_path, files | late | {"jon.py": work("jon")})
    assert ids(read_paths(*tmp_path.iterdir())) == [*NAMES[:9], "jon.py"]


def test_further_work_joins_a_class_of_any_size(tmp_path):
    write(tmp_path, a_class("lab/{}.py", NAMES[:2]) | a_class("more/{}.py", NAMES[2:4]))
    write(tmp_path, {"eli/main.py": work("eli"), "late/ada.py": work("ada") + "mended()\n"})
    write(tmp_path, {"extra/lab/fay.py": work("fay")})
    further = [tmp_path / name for name in ("more", "eli", "late", "extra/lab")]
    found = read_paths(tmp_path / "lab", further=further)
    assert ids(found) == ["ada.py", "ben.py", "cyd.py", "dee.py", "eli", "fay.py"]
    assert b"mended" in submission_of(found, "ada.py").files[0].data


def test_serial_ids_of_two_sections_stay_apart_even_with_one_work(tmp_path):
    files = {f"{day}/s0{n}.py": work(f"{day}{n}") for day in ("mon", "fri") for n in range(3)}
    found = read_paths(write(tmp_path, files | {"fri/s00.py": files["mon/s00.py"]}))
    assert ids(found) == sorted(files)


@pytest.mark.parametrize(
    "files",
    [
        {f"{name}/{task}.py": work(name, task) for name in NAMES[:2] for task in TASKS},
        {f"{n}/q{q}/main.py": work(n, TASKS[q]) for n in NAMES[:2] for q in range(6)},
        {f"{n}/{n}_{task}.py": work(n, task) for n in NAMES[:2] for task in TASKS},
        {f"{n}/{t[at:]}x.py": work(n, t) for at, n in enumerate(NAMES[:2]) for t in TASKS},
        {
            f"{name}/{part}.java": f"class {part} {{ {' '.join(parts)} }}"
            for name, parts in {"ada": TASKS[:5], "ben": TASKS[4:]}.items()
            for part in parts
        },
    ],
    ids=["one name a task", "numbered", "signed", "named freely", "a program's classes"],
)
def test_two_students_with_many_files_are_two_students(tmp_path, files):
    assert (
        ids(read_paths(write(tmp_path, files)))
        == ids(read_paths(*tmp_path.iterdir()))
        == ["ada", "ben"]
    )


def moodle(task, first):
    files = a_class("{}", task=task).items()
    return zipped(
        {f"{n} Lee_{first + at}_assignsubmission_file/a.py": t for at, (n, t) in enumerate(files)}
    )


@pytest.mark.parametrize(
    "files",
    [
        a_class("lab1/{}.py", NAMES[:3]) | a_class("lab2/{}.py", NAMES[:3], "search"),
        a_class("hw1/{}_hw1/a.py")
        | a_class("hw2/{}_hw2/a.py", task="search")
        | {"given/a.py": "x"},
        a_class("cs1-hw1-sort/{}.py", NAMES[:3]) | a_class("cs1-hw2-find/{}.py", NAMES[:3], "find"),
        a_class("sorting/{}.py") | a_class("trees/{}.py", task="search"),
        {"sorting.zip": moodle("sort", 100), "trees.zip": moodle("search", 200)},
    ],
    ids=["numbered", "with a starter", "titled", "named", "downloads"],
)
def test_a_terms_folder_is_sent_to_course(tmp_path, files):
    with pytest.raises(DetectorError, match=r"different assignments.*`detector course`"):
        read_paths(write(tmp_path, files))
    assert (is_term(tmp_path), is_one_assignment(tmp_path)) == (True, False)


@pytest.mark.parametrize("entry", ["{}.py", "{}/work.py", "{} Lee_1_assignsubmission_file/a.py"])
def test_an_assignment_is_no_term(tmp_path, entry):
    write(tmp_path, a_class(entry))
    assert (is_term(tmp_path), is_one_assignment(tmp_path)) == (False, True)


@pytest.mark.parametrize(
    ("layout", "pattern"),
    [
        (["{}/q1.py", "{}/q2.py"], "*/*.py"),
        (["{0}/{0}a.py", "{0}/{0}b.py"], "*/*.py"),
        (["{}/src/a.py", "{}/test/b.py"], "*/*/*.py"),
        (["{}/q1/main.py", "{}/q2/main.py"], "*/*"),
    ],
)
def test_a_glob_makes_one_submission_of_each_folder(tmp_path, layout, pattern):
    for path, task in zip(layout, TASKS, strict=False):
        write(
            tmp_path,
            a_class(path, task=task) | a_class("{}/unwanted.c")
            if pattern != "*/*"
            else a_class(path, task=task),
        )
    assert paths_of(read_paths(*tmp_path.glob(pattern))) == {
        name: [path.format(name).partition("/")[2] for path in layout] for name in NAMES
    }


def test_a_glob_over_sections_makes_one_submission_of_each_file(tmp_path):
    write(tmp_path, a_class("mon/{}.py", NAMES[:5]) | a_class("fri/{}.py", NAMES[5:]))
    assert ids(read_paths(*tmp_path.glob("*/*.py"))) == [f"{name}.py" for name in NAMES]


@pytest.mark.parametrize("inner", ["{}.py", "lab/{}.py"])
def test_the_download_beside_its_files_is_no_student_and_loses_no_one(tmp_path, inner):
    write(tmp_path, a_class("{}.py", NAMES[:8]) | {"all.zip": zipped(a_class(inner))})
    (tmp_path / "ada.py").write_text(work("ada") + "# marked\n")
    for found in (read_paths(tmp_path), read_paths(*tmp_path.iterdir())):
        assert ids(found) == [f"{name}.py" for name in NAMES]
        listed = {item.path: item.may_be_work for item in found.left_out}
        assert listed == {"all.zip": False, "all.zip/ada.py": True}


@pytest.mark.parametrize("unpacked", ["all/{}.py", "{}_renamed/main.py"])
def test_the_download_is_no_student_wherever_it_was_unpacked(tmp_path, unpacked):
    found = read_paths(write(tmp_path, a_class(unpacked) | {"all.zip": zipped(a_class("{}.py"))}))
    assert (len(ids(found)), [item.path for item in found.left_out]) == (10, ["all.zip"])


def test_a_student_who_hands_in_others_files_is_still_a_student(tmp_path):
    loot = a_class("{}.py", NAMES[:2]) | {"main.py": work("zed")}
    assert "zed.zip" in ids(
        read_paths(write(tmp_path, a_class("{}.py") | {"zed.zip": zipped(loot)}))
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("{}.py", "{} (1).py"),
        ("{}/a.py", "{} - Copy/a.py"),
        ("{}_attempt9_lab.py", "{}_attempt10_lab.py"),
        ("{}-v1/a.py", "{}-v2/a.py"),
        ("{}_2026-10-03_09-15.py", "{}_2026-10-03_21-14.py"),
        ("20261003T091500_{}.py", "20261004T081500_{}.py"),
        ("{}_1.py", "{}_2.py"),
        ("{}.1790000000.py", "{}.1790000900.py"),
    ],
)
def test_attempts_in_an_unknown_layout_are_one_students(tmp_path, first, second):
    again = {path: text + "mended()\n" for path, text in a_class(second, NAMES[:4]).items()}
    found = read_paths(write(tmp_path, a_class(first) | again))
    assert len(ids(found)) == 10
    mended = [s for s in found.submissions if s.files and b"mended" in s.files[0].data]
    assert [(len(s.files), len(s.versions)) for s in mended] == [(1, 1)] * 4
    assert [s.id for s in found.submissions] == sorted(entry.name for entry in tmp_path.iterdir())
    assert "one student's attempts" in found.notes[0]


@pytest.mark.parametrize(
    "names",
    [
        [f"student_{n}" for n in range(1, 9)],
        [f"sec{section}_{n}" for section in "AB" for n in range(1, 9)],
        ["main (1)", "main (2)", *NAMES],
        ["lab1 (1)", "lab1 (2)", *NAMES],
        ["wang_1", "wang_2", *NAMES],
        ["wang_20261003", "wang_20261004", *NAMES],
    ],
)
def test_students_whose_names_differ_by_a_number_stay_apart(tmp_path, names):
    found = read_paths(write(tmp_path, {f"{name}.py": work("one and all") for name in names}))
    assert len(ids(found)) == len(names)


def test_unlike_work_under_like_names_stays_apart(tmp_path):
    assert len(ids(read_paths(write(tmp_path, a_class("{}.py") | {"ada (1).py": work("x")})))) == 11


@pytest.mark.parametrize(
    "folders", [("latesha", "latecia", "lateef"), ("ann2026", "bo2025", "cy2024")]
)
def test_students_whose_names_resemble_a_sections_are_students(tmp_path, folders):
    files = {f"{name}/{task}.py": work(name, task) for name in folders for task in TASKS[:4]}
    assert ids(read_paths(write(tmp_path, files))) == sorted(folders)


def test_numbered_answers_on_one_starter_are_no_attempts(tmp_path):
    given = "".join(work("given", task) for task in TASKS)
    files = a_class("{}_1.py") | a_class("{}_2.py", task="search")
    assert (
        len(ids(read_paths(write(tmp_path, {p: given + text for p, text in files.items()})))) == 20
    )


TITLES = ["Linked Lists", "Binary Trees", "Hash Tables", "Graph Search", "Final Project"]
PEOPLE = ["Ann Lee", "Bo Wu", "Cy Ito", "Di Roy", "Ed Fox", "Flo Kim"]


@pytest.mark.parametrize("students", [5, 10])
def test_assignments_with_titles_like_names_are_a_term(tmp_path, students):
    for title, task in zip(TITLES, TASKS, strict=False):
        write(tmp_path, a_class(title + "/{}.py", NAMES[:students], task))
    assert not is_one_assignment(tmp_path)


@pytest.mark.parametrize("names", [PEOPLE, NAMES[:6]])
def test_students_who_answer_the_same_questions_are_one_assignment(tmp_path, names):
    write(tmp_path, {f"{n}/{task}.py": work(n[:2], task) for n in names for task in TASKS[:5]})
    assert is_one_assignment(tmp_path)
    assert ids(read_paths(tmp_path)) == names


def test_a_class_among_students_is_neither_a_term_nor_one_assignment(tmp_path):
    write(tmp_path, a_class("{}.py", NAMES[:5]) | a_class("sorting/{}.py"))
    with pytest.raises(DetectorError, match=r"unclear.*detector\.toml.*detector scan"):
        is_one_assignment(tmp_path)


def test_unclear_folders_stop_a_scan_until_they_are_named(tmp_path):
    write(tmp_path, {f"{t}/{n}.py": work(t[:2] + n, t[:2] + n) for t in TITLES for n in NAMES})
    with pytest.raises(DetectorError, match=r"unclear.*FOLDER/\*.*detector course"):
        read_paths(tmp_path)
    assert ids(read_paths(*tmp_path.iterdir())) == sorted(TITLES)


@pytest.mark.parametrize("name", ["nbproject", "htmlcov", "index.html", "lab.csv"])
def test_an_assignment_or_a_student_may_have_any_name(tmp_path, name):
    write(tmp_path, a_class(name + "/{}/a.py", [*NAMES[:3], name]))
    assert len(ids(read_paths(tmp_path))) == 4
    assert read_paths(tmp_path / name).name == name


@pytest.mark.parametrize("entry", ["{task}/{{}}_{task}.py", "{task}/submissions/{{}}.py"])
def test_a_term_whose_files_bear_the_assignments_name_or_are_wrapped_is_a_term(tmp_path, entry):
    for task in TASKS[:3]:
        write(tmp_path, a_class(entry.format(task=task), NAMES[:4], task))
    assert not is_one_assignment(tmp_path)


def unrelated_files(students, files):
    return {f"{s}/{s[::-1]}{t}.py": work(s + t, s + t) for s in students for t in TASKS[:files]}


def test_many_small_folders_with_nothing_in_common_are_students(tmp_path):
    logins = [name + initial for name in NAMES for initial in "xy"]
    assert is_one_assignment(write(tmp_path, unrelated_files(logins, 4)))


def test_a_few_small_folders_with_nothing_in_common_are_not_taken_for_a_term(tmp_path):
    with pytest.raises(DetectorError, match="unclear"):
        is_one_assignment(write(tmp_path, unrelated_files([n + "x" for n in NAMES[:6]], 4)))
