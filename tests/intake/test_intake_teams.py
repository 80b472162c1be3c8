import pytest
from handins import code, read_paths, teams_of, write, zipped

from detector.errors import DetectorError

CLASS = dict.fromkeys(["ann.py", "Bo Wü/a.py", "cy.py", "007.py", "ed.py"], code("a"))


def with_teams(tmp_path, content, files=CLASS):
    write(tmp_path, {"teams.csv": content})
    return read_paths(write(tmp_path / "lab", files), teams=tmp_path / "teams.csv")


@pytest.mark.parametrize(
    "content",
    [
        "ann.py,Bo Wü\ncy.py,007.py\n",
        "ann, bo wü\n\ncy, 7\ned\n",
        "\ufeffLab 3 partners;\r\n;\r\nStudent 1;Student 2\r\nANN;Wü, Bo\r\ncy;007\r\n",
        "ann\tBo Wü\ncy\t007\n".encode("utf-16"),
        "ann;Bo Wü\rcy;007\r".encode("cp1252"),
        "ann & Bo Wu\u0308\ncy 007",
        "Team 1,ann,Bo Wü\nTeam 2,cy,007\n",
        "Section A,ann,Bo Wü\nSection A,cy,007\n",
        "Group,Team,Student\nA,1,ann\nA,1,Bo Wü\nA,2,cy\nA,2,007\n",
        "Team,Student,\n1,ann,Bo Wü\n2,cy,007\n",
        "ann,red\ncy,blue\nBo Wü,Red\n007,blue\ned,green\n",
        "red,ann\nblue,cy\nred,Bo Wü\nblue,007\n",
        "Teams\n\nID,Section,Group Name\nann,7,1\ncy,7,2\nBo Wü,7,1\n007,7,2\ned,7,\n",
        'team,members\nred,"ann, Bo Wü"\nblue,"cy; 007"\n',
        "Group,First name,Last name\n1,Ann,\n1,Bo,Wü\n2,Cy,\n2,007,\n",
        "姓名,小组\nann,一\nBo Wü,一\ncy,二\n007,二\n".encode("gbk"),
        "student,squad\nann,1\nBo Wü,1\ncy,2\n007,2\n",
    ],
)
def test_a_teams_file_is_read_however_people_write_it(tmp_path, content):
    found = with_teams(tmp_path, content)
    assert teams_of(found) == [["007.py", "cy.py"], ["Bo Wü", "ann.py"]]
    assert found.notes == ("Teams in teams.csv: 2; the largest has 2 members.",)


@pytest.mark.parametrize("header", ["", "student,team\n"])
@pytest.mark.parametrize("none", ["", "-", "N/A", "none"])
def test_students_with_no_team_are_not_a_team(tmp_path, header, none):
    found = with_teams(tmp_path, f"{header}ann,1\ncy,1\ned,{none}\n007,{none}\n")
    assert teams_of(found) == [["ann.py", "cy.py"]]


def test_teams_that_share_a_member_are_one(tmp_path):
    assert teams_of(with_teams(tmp_path, "ann,cy\ncy,ed\n")) == [["ann.py", "cy.py", "ed.py"]]


def test_a_name_with_no_submission_is_mentioned(tmp_path):
    found = with_teams(tmp_path, "ann,cy\ned,boo\n")
    assert found.notes[1] == "In teams.csv, but with no submission: boo."


CANVAS = dict.fromkeys(["leeann_11_101_a.py", "leeann_12_102_a.py", "wubo_13_103_a.py"], code("a"))


def test_a_number_tells_namesakes_apart(tmp_path):
    roster = 'name,canvas_user_id,group_name,canvas_group_id\n"Lee, Ann",12,G,11\nBo Wu,,G,11\n'
    assert teams_of(with_teams(tmp_path, roster, CANVAS)) == [["leeann_12", "wubo_13"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Bo Wu,Ann Lee\n", "line 1: 'Ann Lee' could be leeann_11 or leeann_12"),
        ("team,id\nA,11\n,12\nB,13\n,14\n", "merged cells"),
        ("x,y\n", "names no submission"),
        ("", "names no submission"),
        (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
    ],
)
def test_a_teams_file_that_cannot_be_used_is_refused(tmp_path, content, message):
    with pytest.raises(DetectorError, match=message):
        with_teams(tmp_path, content, CANVAS)


def test_a_missing_teams_file_is_refused(tmp_path):
    with pytest.raises(DetectorError, match="cannot be read"):
        read_paths(write(tmp_path, CLASS), teams=tmp_path / "teams.csv")
