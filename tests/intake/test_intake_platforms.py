from datetime import datetime

import pytest
from handins import (
    code,
    paths_of,
    possible_work,
    read_paths,
    submission_of,
    teams_of,
    write,
    zipped,
)

from detector.model.submissions import Person

A, B, C = code("a"), code("b"), code("c")


@pytest.fixture(params=["unpacked", "zipped", "wrapped"])
def download(request, tmp_path):
    """Reads a download, as a folder, as a zip, and zipped inside two wrappers."""

    def read(files, name="submissions"):
        if request.param == "unpacked":
            return read_paths(write(tmp_path / name, files))
        if request.param == "wrapped":
            files = {f"week 3/{name}/{path}": content for path, content in files.items()}
            files["__MACOSX/._week 3"] = b"\0\5\x16\7"
        return read_paths(write(tmp_path, {f"{name}.zip": zipped(files)}) / f"{name}.zip")

    return read


def test_canvas_files_are_grouped_by_user_number(download):
    found = download(
        {
            "leeann_48213_9910457_main.py": A,
            "leeann_48213_9910458_util_2_300_x.py": B,
            "leeann_LATE_48377_9911902_main-1.py": B,
            "team_7_48214_9912001_project.zip": zipped({"src/main.py": C}),
            "müller张_48215_9912002_a.py": C,
            "royjo_48216_link.html": "<html>an address</html>",
        }
    )
    assert found.layout == "Canvas"
    assert paths_of(found) == {
        "leeann_48213": ["main.py", "util_2_300_x.py"],
        "leeann_48377": ["main-1.py"],
        "müller张_48215": ["a.py"],
        "royjo_48216": [],
        "team_7_48214": ["project.zip/src/main.py"],
    }
    assert submission_of(found, "leeann_48377").people == (Person("leeann", "48377"),)
    assert possible_work(submission_of(found, "royjo_48216")) == {"royjo_48216_link.html"}


def test_anonymous_canvas_names_no_one(download):
    found = download({"LATE_anon_Pq2Rs_9912101_main.py": A, "anon_12345_9912102_main.py": B})
    assert paths_of(found) == {"anon_12345": ["main.py"], "anon_Pq2Rs": ["main.py"]}
    assert not any(submission.people for submission in found.submissions)


@pytest.mark.parametrize(
    "names",
    [
        ["lab_1_2026_ann.py", "lab_1_2026_bob.py", "lab_2_2026_cy.py"],
        ["cs_101_20260001_ann.py", "cs_101_20260002_bob.py"],
        ["cs_101_20260001_ann.py", "cs_102_20260002_bob.py", "cs_101_20260003_cy.py"],
        ["ann_2026_1001_a.py", "bob_2026_1002_a.py"],
        ["20261003-张三.zip", "20261003-李四.zip"],
    ],
)
def test_names_that_only_look_like_a_platforms_merge_no_one(download, names):
    found = download(dict.fromkeys(names, A))
    assert (found.layout, sorted(paths_of(found))) == ("folder", sorted(names))


def test_moodle_is_read_with_or_without_folders(download):
    found = download(
        {
            "Ann Lee_70412_assignsubmission_file/src/main.py": A,
            "Ann Lee_70412_assignsubmission_onlinetext/onlinetext.html": "<p>hi</p>",
            "Ann Lee_70413_assignsubmission_file_/main.py": B,
            "Bo Wu_70414_assignsubmission_file_main.py": C,
            "Bo Wu_70414_assignsubmission_file_my_util.py": A,
            "Default group_assignsubmission_file/main.py": A,
        }
    )
    assert found.layout == "Moodle"
    assert paths_of(found) == {
        "Ann Lee_70412": ["src/main.py"],
        "Ann Lee_70413": ["main.py"],
        "Bo Wu_70414": ["main.py", "my_util.py"],
        "Default group": ["main.py"],
    }
    assert submission_of(found, "Bo Wu_70414").people == (Person("Bo Wu"),)
    assert teams_of(found) == []


def test_anonymous_moodle_names_no_one(download):
    found = download({f"Teilnehmer_{n}_assignsubmission_file/a.py": A for n in (1, 2)})
    assert [(s.id, s.people) for s in found.submissions] == [
        ("Teilnehmer_1", ()),
        ("Teilnehmer_2", ()),
    ]


def test_older_moodle_groups_are_partners_but_groups_that_copy_are_not(download):
    names = ["T-1-Ann Lee_1", "T-1-Mary-Jo Wu_2", "T-2-Cy Ito_3", "T-2-Di Roy_4"]
    found = download({f"{name}_assignsubmission_file_/a.py": A for name in names})
    assert teams_of(found) == [names[:2], names[2:]]


@pytest.mark.parametrize(
    "files",
    [
        {"Jean-Luc A_1": A, "Jean-Paul B_2": A, "Cy Ito_3": B},
        {"2A-Ann_1": A, "2A-Bo_2": A, "2A-Cy_3": B, "2B-Di_4": C},
    ],
)
def test_hyphens_in_moodle_names_make_no_partners(download, files):
    found = download({f"{name}_assignsubmission_file/a.py": text for name, text in files.items()})
    assert teams_of(found) == []


def test_blackboard_takes_names_from_receipts_and_the_latest_of_each_file(download):
    first, second, third = (f"Lab_1_a_lee_attempt_2026-10-0{day}-21-14-09" for day in (1, 2, 3))
    other = "Lab_1_a_wu_attempt_2026-10-03-09-00-00"
    found = download(
        {
            f"{first}.txt": "Name: Ann Lee (a_lee)\nAssignment: Lab_1\n",
            f"{first}_main.py": A,
            f"{first}_util.py": B,
            f"{second}_main.py": C,
            f"{third}_main.py": "\n",
            f"{third}_screenshot.png": b"\x89PNG",
            f"{other}.txt": "Naam: Bo Wu (a_wu)\r\n\r\nBestanden:\r\n"
            f"\tOorspronkelijke naam: 作业.py\r\n\tBestandsnaam: {other}_d6f7.py\r\n",
            f"{other}_d6f7.py": A,
            "Lab_1_a_roy_attempt_2026-10-03-09-00-00.txt": "Name: Jo Roy (a_roy)\n",
        }
    )
    assert found.layout == "Blackboard"
    assert paths_of(found) == {"a_lee": ["main.py", "util.py"], "a_roy": [], "a_wu": ["作业.py"]}
    ann = submission_of(found, "a_lee")
    assert [file.data.decode() for file in ann.files] == [C, B]
    assert ann.people == (Person("Ann Lee", login="a_lee"),)
    assert ann.handed_in == datetime(2026, 10, 2, 21, 14, 9)


def test_blackboard_logins_are_found_without_receipts(download):
    names = [f"Lab_1_{user}_attempt_2026-10-03-21-14-09_a.py" for user in ("a_lee", "bwu")]
    assert list(paths_of(download(dict.fromkeys(names, A)))) == ["a_lee", "bwu"]


def test_brightspace_orders_attempts_by_their_unpadded_times(download):
    found = download(
        {
            "index.html": "<html></html>",
            "20417-88213 - Ann Lee - Oct 3, 2026 105 PM - main.py": A,
            "20417-88213 - Ann Lee - Oct 3, 2026 914 PM - main.py": B,
            "20417-88213 - Ann Lee - Oct 3, 2026 1205 AM - lab - 2026.py": C,
            "20418-88213 - Ann Lee - 3 October, 2026 2114/main.py": C,
        }
    )
    assert found.layout == "Brightspace"
    assert paths_of(found) == {
        "Ann Lee_20417": ["lab - 2026.py", "main.py"],
        "Ann Lee_20418": ["main.py"],
    }
    assert submission_of(found, "Ann Lee_20417").files[1].data.decode() == B
    assert {s.handed_in for s in found.submissions} == {datetime(2026, 10, 3, 21, 14)}
    assert "index.html" in [item.path for item in found.left_out]


def test_attempts_whose_order_is_unknown_are_all_kept(download):
    found = download(
        {
            "1-9 - Ann - 3 okt. 2026 9.14 - main.py": A,
            "1-9 - Ann - 4 okt. 2026 9.14 - main.py": B,
        }
    )
    files = submission_of(found, "Ann_1").files
    assert {file.data.decode() for file in files} == {A, B}
    assert len({file.path for file in files}) == 2


def test_a_renamed_zip_replaces_its_earlier_version_but_not_another_exercise(download):
    found = download(
        {
            "1-9 - Ann - Oct 1, 2026 900 AM - q1.zip": zipped({"main.py": A}),
            "1-9 - Ann - Oct 2, 2026 900 AM - q2.zip": zipped({"main.py": B}),
            "1-9 - Ann - Oct 3, 2026 900 AM - fixed.zip": zipped({"q2/main.py": B + "print(1)\n"}),
        }
    )
    assert paths_of(found) == {"Ann_1": ["fixed.zip/q2/main.py", "q1.zip/main.py"]}
    versions = submission_of(found, "Ann_1").versions
    assert [[file.path for file in version.files] for version in versions] == [
        ["q1.zip/main.py"],
        ["q1.zip/main.py", "q2.zip/main.py"],
    ]


METADATA = """---
submission_101:
  :submitters:
  - :name: Ann Lee
    :sid: '00123'
    :email: ann@example.edu
  - :name: "Bo W\\xFC"
    :sid:
    :email: bo@example.edu
  :created_at: 2026-10-03 21:14:09.123456000 Z
  :results:
    output: |+
      ok: [

...
submission_102:
  :submitters:
  - :name: Ann Lee
    :sid: 456
    :email: lee@example.edu
  :history:
  - :created_at: 2026-10-01 08:00:00.000000000 Z
  :created_at: 2026-10-04 08:00:00.000000000 Z
submission_103:
  :submitters:
  - :name: Bo Wü
    :email: bo@example.edu
submission_105:
  :submitters:
  - :name: Di Roy
"""


def test_gradescope_takes_people_and_times_from_its_metadata(download):
    files = {f"submission_{number}/main.py": A for number in (101, 102, 103, 104)}
    found = download({**files, "submission_metadata.yml": METADATA}, "assignment_7_export")
    assert found.layout == "Gradescope"
    assert paths_of(found) == {
        "Ann Lee & Bo Wü_101": ["main.py"],
        "Ann Lee_102": ["main.py"],
        "Bo Wü_103": ["main.py"],
        "Di Roy_105": [],
        "submission_104": ["main.py"],
    }
    assert found.submissions[0].people == (
        Person("Ann Lee", "00123", "ann@example.edu"),
        Person("Bo Wü", "", "bo@example.edu"),
    )
    assert submission_of(found, "Ann Lee_102").handed_in == datetime(2026, 10, 4, 8)
    assert teams_of(found) == [["Ann Lee & Bo Wü_101", "Bo Wü_103"]]


@pytest.mark.parametrize(
    "folder", ["lab-1-submissions", "lab-1_submissions_2026_10_05_T_09_00_00", "renamed"]
)
def test_github_classroom_takes_logins_from_the_clones_names(download, folder):
    files = {"scores.csv": "login,score\n"}
    for login in ("ann-lee", "bwu"):
        files |= {f"lab-1-{login}/main.py": A, f"lab-1-{login}/.git/HEAD": "ref"}
    found = download(files, folder)
    assert found.layout == "GitHub Classroom"
    assert paths_of(found) == {"lab-1-ann-lee": ["main.py"], "lab-1-bwu": ["main.py"]}
    assert [s.people[0].login for s in found.submissions] == ["ann-lee", "bwu"]


INFO = """filename,id,username,full_name,labels,created_at
two-sum/Ann Lee/98.py,1,alee,Ann Lee,a;b,2026-10-01 10:00:00 +0200
two-sum/Ann Lee/102.py,1,alee,Ann Lee,a;b,2026-10-03 21:14:09 +0200
fizz/Ann Lee/99.py,1,alee,Ann Lee,a;b,2026-10-02 10:00:00 +0200
two-sum/Ann Lee-1/100.py,2,alee2,Ann Lee,,2026-10-02 10:00:00 +0200
two-sum/Bo Wü.py,3,bwu,Bo Wü,,
"""


@pytest.mark.parametrize(
    "info",
    [
        INFO,
        INFO.replace(";", "+").replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        INFO.replace(",", "\t").encode("utf-16"),
        "\ufeffExport of week 3,,\n\n" + INFO.replace("filename", "FileName") + ",,,,,\n\n",
        INFO.replace("full_name", " Full Name ").replace("/", "\\").replace(",Ann ", ",Ann\xa0"),
    ],
    ids=["clean", "semicolons", "unicode text", "title row", "typed"],
)
def test_dodona_is_read_however_its_info_csv_was_saved(download, info):
    found = download(
        {
            "info.csv": info,
            "two-sum/Ann Lee/98.py": A,
            "two-sum/Ann Lee/102.py": B,
            "fizz/Ann Lee/99.py": C,
            "two-sum/Ann Lee-1/100.py": A,
            "two-sum/Bo Wü.py": "",
        }
    )
    assert found.layout == "Dodona"
    assert paths_of(found) == {
        "Ann Lee": ["fizz/Ann Lee.py", "two-sum/Ann Lee.py"],
        "Ann Lee-1": ["two-sum/Ann Lee-1.py"],
        "Bo Wü": [],
    }
    ann = submission_of(found, "Ann Lee")
    assert ann.files[1].data.decode() == B
    assert (ann.people[0].login, ann.handed_in) == ("alee", datetime(2026, 10, 3, 21, 14, 9))


def test_info_csv_with_only_file_names_loses_no_one(download):
    files = {"two-sum/1001.py": A, "two-sum/1002.py": B, "two-sum/unlisted.py": C}
    listed = "filename\ntwo-sum/1001.py\ntwo-sum/1002.py\ntwo-sum/gone.py\n"
    found = download({**files, "info.csv": listed})
    assert {id: len(paths) for id, paths in paths_of(found).items()} == {
        "1001": 1,
        "1002": 1,
        "gone": 0,
        "unlisted": 1,
    }


def test_namesakes_in_info_csv_stay_apart(download):
    info = "filename,full_name\n1.py,Ann Lee\n2.py,Ann Lee\n"
    found = download({"info.csv": info, "1.py": A, "2.py": B})
    assert paths_of(found) == {"Ann Lee (1)": ["1.py"], "Ann Lee (2)": ["2.py"]}


def test_chaoxing_files_are_grouped_by_student_number(download):
    found = download(
        {
            "202600101-张三.zip": zipped({"作业/main.py": A}),
            "202600101-张三.doc": b"\xd0\xcf",
            "202600102-张三.zip": zipped({"main.py": B}),
        }
    )
    assert found.layout == "Chaoxing"
    assert list(paths_of(found)) == ["202600101-张三", "202600102-张三"]
    assert found.submissions[0].people == (Person("张三", "202600101"),)


def test_a_file_added_to_a_download_by_hand_is_a_submission(download):
    found = download({"ann_1_101_a.py": A, "bo_2_102_a.py": B, "emailed.py": C})
    assert list(paths_of(found)) == ["ann_1", "bo_2", "emailed.py"]


def test_several_downloads_merge_into_one_class(tmp_path):
    write(
        tmp_path,
        {
            "monday.zip": zipped({"ann_1_101_a.py": A, "bo_2_102_a.py": B}),
            "friday/ann_LATE_1_205_a.py": C,
            "emailed.py": A,
        },
    )
    paths = sorted(tmp_path.iterdir())
    found = read_paths(*paths)
    assert paths_of(found) == {"ann_1": ["a.py"], "bo_2": ["a.py"], "emailed.py": ["emailed.py"]}
    assert submission_of(found, "ann_1").files[0].data.decode() == C
    assert read_paths(*reversed(paths)) == found


def test_a_download_beside_its_unpacked_copy_counts_once(tmp_path):
    files = {"ann_1_101_a.py": A, "bo_2_102_a.py": B}
    write(write(tmp_path, {"submissions.zip": zipped(files)}) / "submissions", files)
    assert paths_of(read_paths(tmp_path)) == {"ann_1": ["a.py"], "bo_2": ["a.py"]}
