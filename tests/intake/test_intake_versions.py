"""Earlier versions of a work: a platform's attempts, entries joined by name, and commits."""

import io
import json
import shutil
import zipfile
from datetime import UTC, datetime

import docx
import pytest
from classes import program, renamed
from handins import notebook, paths_of, read_paths, submission_of, teams_of, write
from repositories import Repository, write_history

from detector.model.submissions import Origin

NAMES = ["ada", "ben", "cyd", "dee", "eli", "fay"]
A, B, C = program(0), program(1), program(2)
CLASS = {f"{name}.py": program(number) for number, name in enumerate(NAMES)}
ESSAY = " ".join(f"The {word} case sorts its list in place here." for word in NAMES * 2)


def texts(files):
    return {file.path: file.data.decode() for file in files}


def history(work):
    return {version.label: texts(version.files) for version in work.versions}


def test_each_attempt_is_the_whole_work_at_its_time(tmp_path):
    day = "Lab_{}_attempt_2026-10-0{}-21-14-09_{}".format
    files = {day("ann", 1, "a.py"): A, day("ann", 1, "b.py"): B, day("ann", 2, "a.py"): C}
    files |= {day("ann", 1, "essay.md"): ESSAY, day("ann", 3, "essay.md"): ESSAY + " More."}
    files |= {day("bo", 1, "a.py"): A, day("bo", 1, "essay.md"): ESSAY}
    ann, bo = read_paths(write(tmp_path, files)).submissions
    assert history(ann) == {
        "attempt 1": {"a.py": A, "b.py": B, "essay.md": ESSAY},
        "attempt 2": {"a.py": C, "b.py": B, "essay.md": ESSAY},
    }
    assert texts(ann.files) == {"a.py": C, "b.py": B, "essay.md": ESSAY + " More."}
    assert ann.versions[0].files[1] is ann.files[1]
    assert ann.versions[0].time == datetime(2026, 10, 1, 21, 14, 9, tzinfo=UTC)
    assert (ann.handed_in.day, ann.versions[0].origin, bo.versions) == (3, Origin.ATTEMPT, ())


@pytest.mark.parametrize(("days", "expected"), [((1, 2), 2), ((1, 1), None), ((2, 1), None)])
def test_autolab_times_come_from_the_zip_if_they_are_plausible(tmp_path, days, expected):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, day in enumerate(days, 4):
            member = zipfile.ZipInfo(f"ann@x.edu_{number}_a.py", (2026, 10, day, 9, 0, 0))
            archive.writestr(member, program(number))
    [ann] = read_paths(tmp_path / "all.zip").submissions
    assert list(history(ann)) == ["attempt 4"]
    assert (ann.handed_in and ann.handed_in.day) == expected


def test_prairielearn_times_come_from_its_table_of_submissions(tmp_path):
    table = (
        "UID,submission_id,Submission date\nann,881,2026-10-01T09:00:00-05\nann,882,2026-10-02\n"
    )
    files = {"ann@x.edu_1_q_1_1_881_a.py": A, "ann@x.edu_1_q_1_2_882_a.py": B}
    files |= {"bo@x.edu_1_q_1_1_883_a.py": C, "HW1_all_submissions.csv": table}
    ann, bo = read_paths(write(tmp_path, files)).submissions
    assert history(ann) == {"submission 881": {"q/a.py": A}}
    assert (ann.versions[0].time.hour, ann.handed_in.day, bo.handed_in) == (9, 2, None)


def test_submitty_compares_the_active_version_and_keeps_the_others(tmp_path):
    times = [{"version": n, "time": f"2026-10-0{n} 21:14:09-0400"} for n in (1, 2, 3)]
    files = {"ann/1/old.py": A, "ann/2/part1/a.py": B, "ann/3/part1/a.py": C, "bo/1/a.py": A}
    files["ann/user_assignment_settings.json"] = json.dumps({"active_version": 2, "history": times})
    found = read_paths(write(tmp_path, files | {"bo/user_assignment_settings.json": "{"}))
    ann, bo = found.submissions
    assert (found.layout, texts(ann.files), ann.handed_in.day) == ("Submitty", {"part1/a.py": B}, 2)
    assert history(ann) == {"version 1": {"old.py": A}, "version 3": {"part1/a.py": C}}
    assert texts(bo.files) == {"a.py": A}


def test_an_attempt_with_other_variable_names_is_joined(tmp_path):
    found = read_paths(write(tmp_path, CLASS | {"ada_v2.py": renamed(A)}))
    ada = submission_of(found, "ada.py")
    assert (texts(ada.files), history(ada)) == (
        {"ada_v2.py": renamed(A)},
        {"ada.py": {"ada.py": A}},
    )
    assert ada.versions[0].origin is Origin.NAME


def test_a_stub_that_is_uploaded_later_does_not_replace_the_work(tmp_path):
    stub = "".join(A.splitlines(keepends=True)[:2])
    found = read_paths(write(tmp_path, CLASS | {"ada (1).py": stub}))
    assert paths_of(found)["ada.py"] == ["ada (1).py", "ada.py"]


def test_like_names_that_share_a_little_are_both_compared_as_partners(tmp_path):
    second = program(0, functions=1) + program(77, functions=3)
    found = read_paths(write(tmp_path, CLASS | {"ada (1).py": second}))
    assert all(paths_of(found).values())
    assert teams_of(found) == [["ada (1).py", "ada.py"]]


def word_file(text):
    document, data = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(data)
    return data.getvalue()


def test_documents_of_one_size_are_joined_only_if_their_text_is_alike(tmp_path):
    other = " ".join(f"Why would {word} merge two heaps at once?" for word in NAMES * 2)
    files = {"ada.docx": ESSAY, "ada (1).docx": ESSAY + " Done.", "ben.docx": ESSAY}
    files |= {"ben (1).docx": other}
    found = read_paths(write(tmp_path, {name: word_file(text) for name, text in files.items()}))
    assert [id for id, paths in paths_of(found).items() if not paths] == ["ada (1).docx"]
    assert teams_of(found) == [["ada (1).docx", "ada.docx"]]


def test_a_judges_serial_before_the_name_counts_attempts(tmp_path):
    files = {
        f"{98 + 2 * number + later}.{name}.sum.py": program(number) + f"tries = {later}\n"
        for number, name in enumerate(NAMES)
        for later in (0, 1)
    }
    works = [work for work in read_paths(write(tmp_path, files)).submissions if work.files]
    assert [(work.files[0].data[-2:], len(work.versions)) for work in works] == [(b"1\n", 1)] * 6


def test_student_numbers_before_one_surname_join_no_one(tmp_path):
    files = {f"2026{number}_{name}": text for number, (name, text) in enumerate(CLASS.items())}
    found = read_paths(write(tmp_path, files | {"20269_ada.py": A, "20268_ben.py": program(77)}))
    assert all(paths_of(found).values())
    assert teams_of(found) == []


@pytest.mark.parametrize("is_zipped", [False, True])
def test_commits_hold_the_files_that_the_rules_choose(tmp_path, is_zipped):
    clutter = {"node_modules/x.js": "f()", "tests/t.py": C, "a_pb2.py": C, "data.csv": "1"}
    repository = Repository()
    repository.commit({"old.py": A, "lab.ipynb": notebook("x = 1"), **clutter}, 1)
    repository.commit({"main.py": B}, 2)
    repository.write(write(tmp_path / "lab", {"bo.py": C}) / "ann/project")
    path = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "lab") if is_zipped else "lab"
    first, last = (ann := read_paths(tmp_path / path, exclude=("tests/",)).submissions[0]).versions
    assert [file.path for file in first.files] == ["project/lab.ipynb", "project/old.py"]
    assert (first.origin, first.time.day) == (Origin.COMMIT, 1)
    assert last.files[0] is ann.files[0]


def test_the_templates_commit_is_marked_as_given(tmp_path):
    for number, name in enumerate(NAMES[:4]):
        write_history(tmp_path / name, {1: program("template"), 2: program(number)})
    given = [[v.is_given for v in work.versions] for work in read_paths(tmp_path).submissions]
    assert given == [[True, False]] * 4


def test_a_damaged_repository_loses_only_its_history_and_is_named(tmp_path):
    write_history(tmp_path / "ann", {1: A, 2: B})
    shutil.rmtree(write_history(tmp_path / "bo", {1: C}) / ".git/objects")
    found = read_paths(tmp_path)
    assert [(len(work.files), len(work.versions)) for work in found.submissions] == [(1, 2), (1, 0)]
    assert found.notes[0].startswith("History is missing for bo: the repository is damaged")
