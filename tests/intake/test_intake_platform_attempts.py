"""Platforms that hand out several entries for one student, and names that are hard to read."""

import io
import struct
import unicodedata
import zipfile
import zlib
from datetime import datetime

import pytest
from handins import code, paths_of, possible_work, read_paths, submission_of, write, zipped

from detector.errors import DetectorError
from detector.model.submissions import Person

A, B, C = code("a"), code("b"), code("c")


@pytest.fixture(params=["unpacked", "zipped"])
def download(request, tmp_path):
    def read(files):
        if request.param == "unpacked":
            return read_paths(write(tmp_path, files))
        return read_paths(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")

    return read


def texts(found):
    return {s.id: {file.path: file.data.decode() for file in s.files} for s in found.submissions}


@pytest.mark.parametrize(
    ("entry", "file"), [("{}_{}_handin.py", "handin.py"), ("{1}_{0}_my_lab.py", "my_lab.py")]
)
def test_autolab_compares_the_highest_numbered_attempt(download, entry, file):
    attempts = {("a_lee@x.edu", 9): A, ("a_lee@x.edu", 10): B, ("bo@x.edu", 1): C}
    found = download({entry.format(*attempt): text for attempt, text in attempts.items()})
    assert found.layout == "Autolab"
    assert texts(found) == {"a_lee@x.edu": {file: B}, "bo@x.edu": {file: C}}
    assert submission_of(found, "bo@x.edu").people == (Person(email="bo@x.edu"),)


@pytest.mark.parametrize(
    "entry",
    ["{who}_1_{question}_1_{n}_{upload}_main.py", "{who}_650001234_{question}_{upload}_main.py"],
    ids=["all files", "for manual grading"],
)
@pytest.mark.parametrize("topic", ["", "lists/"])
def test_prairielearn_keeps_the_last_answer_to_each_question(download, entry, topic):
    rows = [
        ("ann@x.edu", "two_sum", 1, 881, B),
        ("ann@x.edu", "two_sum", 2, 882, A),
        ("ann@x.edu", "q2", 1, 883, A + "# the same starter\n"),
        ("bo@x.edu", "q2", 1, 884, C),
    ]
    found = download(
        {
            "Homework1/" + entry.format(who=who, question=topic + q, n=n, upload=upload): text
            for who, q, n, upload, text in rows
        }
    )
    assert found.layout == "PrairieLearn"
    assert texts(found) == {
        "ann@x.edu": {f"{topic}q2/main.py": rows[2][-1], f"{topic}two_sum/main.py": A},
        "bo@x.edu": {f"{topic}q2/main.py": C},
    }


def test_a_canvas_quiz_has_a_folder_for_each_question(download):
    found = download(
        {
            "lee_ann48210_question_77001_9910400_main.py": A,
            "lee_ann48210_question_77002_9910401_main.py": B,
            "wu-li_bo48211_question_77001_9910402_a_b.py": C,
        }
    )
    assert found.layout == "Canvas"
    assert paths_of(found) == {
        "lee_ann_48210": ["question_77001/main.py", "question_77002/main.py"],
        "wu-li_bo_48211": ["question_77001/a_b.py"],
    }
    assert submission_of(found, "lee_ann_48210").people[0].number == "48210"


@pytest.mark.parametrize(
    ("handed_in", "feedback"),
    [
        ("Submission attachment(s)", "Feedback Attachment(s)"),
        ("Adjuntos de la entrega", "Adjuntos al comentario"),
    ],
)
def test_sakai_compares_attachments_and_not_feedback(download, handed_in, feedback):
    ann, bo = "Lab 1/Lee, Ann(alee)", "Lab 1/Wu, Bo(bwu)"
    found = download(
        {
            "Lab 1/grades.csv": "",
            f"{ann}/{handed_in}/main.py": A,
            f"{ann}/{feedback}/solution.py": C,
            f"{ann}/timestamp.txt": "20261003211409123",
            f"{ann}/comments.txt": "Well done.",
            f"{ann}/Lee, Ann(alee)_submissionText.html": "",
            f"{bo}/timestamp.txt": "2026-10-04T09:00:00Z",
            f"{bo}/{handed_in}/lab.zip": zipped({"main.py": B}),
            f"{bo}/Wu, Bo(bwu)_submissionText.html": "<p>if (late) {</p><p>sorry();</p>",
        }
    )
    assert found.layout == "Sakai"
    assert paths_of(found) == {"alee": ["main.py"], "bwu": ["lab.zip/main.py"]}
    ann, bo = found.submissions
    assert (ann.people, ann.handed_in) == (
        (Person("Lee, Ann", login="alee"),),
        datetime(2026, 10, 3, 21, 14, 9),
    )
    assert (len(possible_work(ann)), len(possible_work(bo))) == (0, 1)


PASTED = (
    "<p>def a(values):</p>\n<p>&nbsp; &nbsp; if len(values) &lt; 2:<br>"
    "&nbsp; &nbsp; &nbsp; &nbsp; return <b>list</b>(values)</p>"
)
CANVAS_PAGE = (
    "<html><head><title>Lab: Jo</title></head><body>\n<h1>Lab: Jo Roy</h1><div>{}</div></body>"
)


@pytest.mark.parametrize(
    "files",
    [
        {"wubo_2_901_a.py": B, "royjo_1_text.html": CANVAS_PAGE.format(PASTED)},
        {
            "Wu_2_assignsubmission_file/a.py": B,
            "Roy_1_assignsubmission_onlinetext/onlinetext.html": f"<html><body>{PASTED}</body>",
        },
    ],
    ids=["Canvas", "Moodle"],
)
def test_code_typed_into_a_text_box_is_compared(download, files):
    [file] = download(files).submissions[0].files
    assert (file.path, file.language) == ("text box.txt", "python")
    expected = "def a(values):\n    if len(values) < 2:\n        return list(values)"
    assert file.data.decode().strip() == expected


def test_sakai_is_recognised_without_folders(download):
    found = download({f"Lee, {n}({n})_Submission attachment(s)_a_1.py": A for n in ("al", "jo")})
    assert paths_of(found) == {"al": ["a_1.py"], "jo": ["a_1.py"]}


def test_moodle_vpl_compares_the_latest_attempt(download):
    found = download(
        {
            "Report.txt": "Number of users: 2",
            "Lee Ann 412 alee/2026-10-03-09-00-00/main.py": A,
            "Lee Ann 412 alee/2026-10-03-21-14-09/main.py": B,
            "Lee Ann 412 alee/2026-10-03-21-14-09.ceg/execution.txt": "Grade :=>> 10",
            "Wu Bo 413 20260013/2026-10-03-10-00-00/main.py": C,
        }
    )
    assert found.layout == "Moodle VPL"
    assert texts(found) == {"Lee Ann_412": {"main.py": B}, "Wu Bo_413": {"main.py": C}}
    assert submission_of(found, "Lee Ann_412").handed_in == datetime(2026, 10, 3, 21, 14, 9)


@pytest.mark.parametrize(
    "names",
    [
        ["Lee, Ann (alee)", "Wu, Bo (bwu)"],
        ["Group 1", "Group 2"],
        ["a_1_ann_10_10_3_x.py", "b_1_bo_10_10_3_x.py", "b_1_cy_10_10_3_x.py"],
    ],
)
def test_names_that_resemble_sakai_vpl_or_prairielearn_stay_plain(download, names):
    found = download({name if ".py" in name else f"{name}/main.py": A for name in names})
    assert (found.layout, list(paths_of(found))) == ("folder", names)


@pytest.mark.parametrize("name", ["शर्माप्रिया", "สมศักดิ์", unicodedata.normalize("NFD", "garcíajosé")])
def test_a_canvas_name_with_combining_marks_is_one_student(download, name):
    found = download({f"{name}_5_701_a.py": A, f"{name}_5_702_b.py": B, "wubo_6_703_a.py": C})
    assert sorted(paths_of(found).values()) == [["a.py"], ["a.py", "b.py"]]


@pytest.mark.parametrize(("checked", "expected"), [(b"?ukasz.py", "Łukasz.py"), (b"", "?ukasz.py")])
def test_a_zips_unicode_path_counts_unless_it_is_stale(tmp_path, checked, expected):
    field = b"\1" + struct.pack("<I", zlib.crc32(checked)) + "Łukasz.py".encode()
    member = zipfile.ZipInfo("?ukasz.py")
    member.extra = struct.pack("<HH", 0xCAFE, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(member, A)
        archive.writestr("bo.py", B)
    found = read_paths(write(tmp_path, {"all.zip": data.getvalue()}) / "all.zip")
    assert set(paths_of(found)) == {expected, "bo.py"}


def test_a_dolos_table_as_the_path_names_the_files_to_compare(tmp_path):
    table = "filename,full_name\nwork/1.py,Ann Lee\nwork/2.py,Bo Wu\n"
    files = {"work/1.py": A, "work/2.py": B, "work/answer.py": C, "other/x.py": C}
    lab = write(tmp_path / "lab", files | {"info.csv": table, "grades.csv": "name,grade\nAnn,1\n"})
    found = read_paths(lab / "info.csv")
    assert (found.name, list(paths_of(found))) == ("lab", ["Ann Lee", "Bo Wu"])
    with pytest.raises(DetectorError, match="no column `filename`"):
        read_paths(lab / "grades.csv")


@pytest.mark.parametrize(
    ("times", "month"),
    [
        (["03/10/2026 21:14", "23/10/2026 09:00"], 10),
        (["3/10/2026 9:14 PM", "3/23/2026 9:00 AM"], 3),
        (["03.10.2026 21:14", "04.10.2026 09:00"], 10),
        (["46298.88472222", "46299"], 10),
        (["03/10/2026 21:14", "04/10/2026 09:00"], None),
    ],
)
def test_times_in_info_csv_are_read_as_a_spreadsheet_saved_them(tmp_path, times, month):
    table = "```\nfilename,created_at\nlab/1.py,{}\nlab/2.py,{}\n```\n".format(*times)
    found = read_paths(write(tmp_path, {"info.csv": table, "lab/1.py": A, "lab/2.py": B}))
    assert list(paths_of(found)) == ["1", "2"]
    assert submission_of(found, "1").handed_in == (
        month and datetime(2026, month, 13 - month, 21, 14)
    )


@pytest.mark.parametrize("question", ["lab_1", "ex_1_2_3_sort", "quiz_2026"])
@pytest.mark.parametrize(
    "entry",
    ["{}@x.edu_1_{}_1_1_{}", "{}_1_{}_1_1_{}", "{}@x.edu_{}_{}", "{}_{}_{}"],
    ids=["all files", "groups", "for manual grading", "groups for manual grading"],
)
def test_prairielearn_question_ids_may_hold_numbers(tmp_path, entry, question):
    names = [entry.format(who, question, 88100 + n) for n, who in enumerate(["red", "blue", "tan"])]
    found = read_paths(write(tmp_path, {f"{name}_2_main.py": A for name in names}))
    assert found.layout == "PrairieLearn"
    assert list(paths_of(found).values()) == [[f"{question}/2_main.py"]] * 3


@pytest.mark.parametrize("second", ["ann", "hw1"])
def test_names_with_a_student_number_are_no_prairielearn_groups(tmp_path, second):
    names = [f"{who}_{second}_2026000{n}_a.py" for n, who in enumerate(["wang", "wang", "lee"])]
    assert len(read_paths(write(tmp_path, dict.fromkeys(names, A))).submissions) == 3


def test_anonymous_sakai_names_no_one_and_leaves_out_feedback(download):
    files = {"Lab/grades.csv": ""}
    for n in (1, 2):
        folder = f"Lab/0000000{n}-aaaa-4bbb-8ccc-123456789abc anonymous"
        files[f"{folder}/Submission attachment(s)/main.py"] = A
        files[f"{folder}/Feedback Attachment(s)/solution.py"] = B
    found = download(files)
    assert list(paths_of(found).values()) == [["main.py"]] * 2
    assert not any(work.people for work in found.submissions)


def test_a_sakai_group_has_its_members_as_people(download):
    files = {}
    for group, members in {"Red (1a)": "L&#233;e, Ann(alee); Wu,(bwu)", "Tan (2b)": ""}.items():
        files[f"Lab/{group}/members.txt"] = members
        files[f"Lab/{group}/Submission attachment(s)/main.py"] = A
    found = download(files)
    assert paths_of(found) == {"Red": ["main.py"], "Tan": ["main.py"]}
    people = [(person.name, person.login) for person in found.submissions[0].people]
    assert people == [("Lée, Ann", "alee"), ("Wu", "bwu")]


def test_the_ignored_row_of_info_csv_is_starter_code(download):
    table = "filename,ignored\n1.py,false\n2.py,\ngiven.py,TRUE\n"
    found = download({"info.csv": table, "1.py": A, "2.py": B, "given.py": C})
    assert list(paths_of(found)) == ["1", "2"]
    assert [file.data.decode() for file in found.starter_files] == [C]


def test_the_files_that_a_named_table_lists_are_recorded(tmp_path):
    write(tmp_path, {"info.csv": "filename\nwork/1.py\nlate.py\n", "work/1.py": A, "other.py": B})
    listed = read_paths(tmp_path / "info.csv").listed_paths
    plain = [path.removeprefix("\\\\?\\") for path in listed]  # Windows' mark of a long path
    assert plain == [str(tmp_path / "late.py"), str(tmp_path / "work/1.py")]
