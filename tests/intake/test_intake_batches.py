"""Folders among a class's entries that hold more students, such as late work."""

from pathlib import Path

import pytest
from handins import read_paths, submission_of, teams_of, write, zipped

SAMPLE = Path(__file__).parents[2] / "sample_assignments/python/submissions"
WORKS = {path.stem: path.read_text("utf-8") for path in sorted(SAMPLE.glob("*.py"))}
NAMES = list(WORKS)
LATE = ["hana", "imani", "jonas"]
ON_TIME = [name for name in NAMES if name not in LATE]
MENDED = "print('mended')\n"


def hand_in(entry, names=NAMES, more=""):
    return {entry.format(name): WORKS[name] + more for name in names}


def put_in(folder, files):
    if folder.endswith(".zip"):
        return {folder: zipped(files)}
    return {f"{folder}/{path}": text for path, text in files.items()}


def students(found):
    return [work.id.removesuffix(".py") for work in found.submissions if work.files]


@pytest.mark.parametrize("entry", ["{}.py", "{}/work.py"])
@pytest.mark.parametrize("folder", ["late", "section-b", "extra", "late.zip", "extra/lab"])
def test_students_in_a_folder_inside_the_class_join_it(tmp_path, entry, folder):
    write(tmp_path, hand_in(entry, ON_TIME) | put_in(folder, hand_in(entry, LATE)))
    found = read_paths(tmp_path)
    assert students(found) == NAMES
    assert "taken as students of the class" in found.notes[0]


@pytest.mark.parametrize("entry", ["{}.py", "{}/work.py"])
@pytest.mark.parametrize(
    ("folder", "again"), [("late", ["hana"]), ("resubmissions.zip", LATE), ("extra", LATE[:2])]
)
def test_work_handed_in_again_in_a_folder_is_the_latest_attempt(tmp_path, entry, folder, again):
    found = read_paths(
        write(tmp_path, hand_in(entry) | put_in(folder, hand_in(entry, again, MENDED)))
    )
    assert students(found) == NAMES
    hana = submission_of(found, entry.format("hana").partition("/")[0])
    assert (b"mended" in hana.files[0].data, len(hana.versions)) == (True, 1)


def test_a_late_attempt_under_a_serial_id_is_that_students(tmp_path):
    files = {f"s{n:02}.py": text for n, text in enumerate(WORKS.values())}
    found = read_paths(write(tmp_path, files | {"extra/s03.py": files["s03.py"] + MENDED}))
    assert students(found) == [f"s{n:02}" for n in range(10)]


def test_late_work_is_found_among_very_many_folders(tmp_path):
    files = {f"{name}{x}/work.py": WORKS[name] for name in NAMES for x in "vwxyz"}
    again = hand_in("extra/{}v/work.py", LATE[:2], MENDED)
    found = read_paths(write(tmp_path, files | again | hand_in("late/{}/work.py", LATE)))
    assert len(students(found)) == 53


def test_a_folder_inside_a_platforms_download_joins_it(tmp_path):
    entry = "{} Lee_{}_assignsubmission_file/a.py"
    files = {entry.format(name, 100 + n): WORKS[name] for n, name in enumerate(NAMES)}
    late = {path: files.pop(path) for path in list(files)[-2:]}
    by_mail = {"emailed/Lee, Hana.py": WORKS["hana"] + MENDED}
    found = read_paths(write(tmp_path, files | put_in("more", late) | by_mail))
    assert len(students(found)) == 11
    assert teams_of(found) == [["Lee, Hana.py", "hana Lee_107"]]


@pytest.mark.parametrize("names", [["main", "other", "more"], ["read", "count", "show"]])
def test_a_student_with_several_files_in_a_class_of_single_files_is_one(tmp_path, names):
    lines = WORKS["hana"].splitlines(keepends=True)
    third = len(lines) // 3 + 1
    parts = {f"zed/{n}.py": "".join(lines[at * third :][:third]) for at, n in enumerate(names)}
    found = read_paths(write(tmp_path, hand_in("{}.py", ON_TIME) | parts))
    assert (students(found), found.notes) == ([*ON_TIME, "zed"], ())


@pytest.mark.parametrize("names", [["hana"], ["first", "second", "third"]])
def test_a_folder_that_may_be_a_copy_or_drafts_stays_one_student_and_is_named(tmp_path, names):
    files = {f"zed/{name}.py": WORKS["hana"] + MENDED * n for n, name in enumerate(names)}
    found = read_paths(write(tmp_path, hand_in("{}.py") | files))
    assert (students(found), teams_of(found)) == ([*NAMES, "zed"], [])
    assert "other students' work: zed. If one does, move" in found.notes[0]


@pytest.mark.parametrize("late", ["late/jonas.py", "jonas.py"])
def test_a_class_in_a_folder_of_any_name_takes_late_work_beside_it(tmp_path, late):
    write(tmp_path, hand_in("s/{}.py", NAMES[:-1]) | {late: WORKS["jonas"]})
    assert students(read_paths(*tmp_path.iterdir())) == NAMES
