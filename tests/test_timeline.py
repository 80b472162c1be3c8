"""Timelines: when each record first has the shared work, and who had it first."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from classes import SAMPLES, pair_of, program, renamed, write
from msgspec.structs import replace as changed
from repositories import START, Repository, write_history

import detector
from detector.commands.case import make_case
from detector.evidence.timeline_order import Record, had_it_before
from detector.model.submissions import Origin, SourceFile, Version
from detector.model.timeline import Growth
from detector.report.case_facts import CaseDescriber
from detector.review.results_file import read_results

TEMPLATE = program("template", 1)


def grow(seed, start=1):
    return {start: TEMPLATE} | {start + n: program(seed, n) for n in range(1, 4)}


def find_case(results, *ids):
    return next(case for case in results.cases if set(case.members) == set(ids))


@pytest.fixture(scope="module")
def repositories(tmp_path_factory):
    """zed renames what ada wrote, xi rewrites what bram wrote; cleo and yan share a commit."""
    folder = tmp_path_factory.mktemp("repositories") / "class"
    for name in ("ada", "bram", "dev", "eli"):
        write_history(folder / name, grow(name))
    copy = program("ada")
    write_history(folder / "zed", {1: TEMPLATE, 7: renamed(copy), 9: renamed(copy, "_y")})
    write_history(folder / "xi", {1: TEMPLATE, 6: renamed(program("bram")), 8: program("xi")})
    for name in ("cleo", "yan"):
        repository = Repository(name)
        repository.commit({"work.py": TEMPLATE}, 1, author="Staff")
        repository.commit({"work.py": program("cleo")}, 3, author="Quentin Hidden")
        repository.commit({"work.py": program("cleo") + f"print({len(name)})\n"}, 2 + len(name))
        repository.write(folder / name)
    return folder


@pytest.fixture(scope="module")
def scanned(repositories):
    return detector.scan(repositories, output=repositories.parent / "out", jobs=1)


def test_a_timeline_finds_shared_work_under_names_that_were_changed_again(scanned, repositories):
    [timeline] = find_case(scanned, "ada", "zed").timelines
    told = [(each.id, each.growth, each.time.day) for each in timeline.arrivals]
    assert told == [("ada", Growth.GRADUAL, 4), ("zed", Growth.SUDDEN, 7)]
    assert pair_of(scanned, "ada", "zed").first == "ada"
    assert find_case(read_results(repositories.parent / "out"), "ada", "zed").timelines == (
        timeline,
    )


def test_a_timeline_follows_the_draft_that_matched_and_not_the_final_work(scanned):
    case = find_case(scanned, "bram", "xi")
    assert case.timelines[0].arrivals[1].percents[1] == 100
    assert pair_of(scanned, "bram", "xi").first == "bram"
    said = CaseDescriber(scanned).summarize(case)[0]
    assert said.startswith("The flag rests on something other than final work (xi: commit ")


def test_a_shared_commit_is_stated_and_makes_no_one_first(scanned):
    said = " ".join(CaseDescriber(scanned).summarize(find_case(scanned, "cleo", "yan")))
    assert "The repositories of cleo and yan have 1 commit in common" in said
    assert "The records do not show who had the shared work first." in said
    assert pair_of(scanned, "cleo", "yan").first == ""


def test_a_case_file_has_the_timeline_of_its_own_works_alone(scanned, repositories, tmp_path):
    make_case(repositories.parent / "out", ["ada", "zed"], tmp_path / "a.html", lambda *_: None)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "The record of ada has the shared work before that of zed." in page
    assert "a student can set" in page
    assert "Being first is not being the author." in page
    assert "cleo" not in page


def test_a_blind_review_has_timelines_without_authors_or_commit_ids(repositories, tmp_path):
    detector.scan(repositories, output=tmp_path / "out", anonymize=True, jobs=1)
    cases = read_results(tmp_path / "out").cases
    timelines = [timeline for case in cases for timeline in case.timelines]
    assert sorted(bool(timeline.first) for timeline in timelines) == [False, True, True]
    assert not any(each.label or each.author for one in timelines for each in one.arrivals)
    assert [shared.commits for case in cases for shared in case.shared_histories] == [1]
    for name in ("index.html", "results.json", "pairs.csv"):
        text = (tmp_path / "out" / name).read_text("utf-8")
        assert "Quentin" not in text
        assert '"ada"' not in text


def test_the_sample_shows_who_had_it_first_by_the_platforms_clock():
    results = detector.scan(SAMPLES / "history" / "submissions", jobs=1)
    case = find_case(results, "ana", "ben")
    said = " ".join(each.text for each in CaseDescriber(results).list_statements(case))
    assert "The record of ana has the shared work before that of ben." in said
    assert "dated 2026-10-07 23:48. It arrived in one step" in said


def test_final_hand_in_times_alone_make_no_timeline(tmp_path):
    for day, (name, seed) in enumerate({"a": 0, "b": 0, "c": 1, "d": 2, "e": 3}.items(), 1):
        history = [{"version": 1, "time": f"2026-10-0{day} 12:00:00"}]
        settings = json.dumps({"active_version": 1, "history": history})
        files = {"1/work.py": program(seed), "user_assignment_settings.json": settings}
        write(tmp_path / name, files)
    results = detector.scan(tmp_path, jobs=1)
    assert not find_case(results, "a", "b").timelines
    assert pair_of(results, "a", "b").first == ""


def make_record(shares_by_hour, origin=Origin.COMMIT):
    versions = []
    for number, hour in enumerate(shares_by_hour):
        time = None if hour is None else START + timedelta(hours=hour)
        version = Version("", origin, time, (SourceFile("a.py", "python", bytes([number])),))
        if origin is Origin.COMMIT:
            parents = (str(number - 1),) if number else ()
            version = changed(version, commit=str(number), parents=parents)
        versions.append(version)
    return Record("id", versions, list(shares_by_hour.values()))


GROWN = make_record({0: 0, 10: 0.5, 20: 1})
PASTED = make_record({0: 0, 30: 1})
SHALLOW = replace(PASTED, versions=[changed(v, parents=("gone",)) for v in PASTED.versions])


@pytest.mark.parametrize(
    ("early", "late", "is_first"),
    [
        pytest.param(GROWN, PASTED, True, id="grown, then pasted"),
        pytest.param(PASTED, GROWN, False, id="the other way round"),
        pytest.param(GROWN, make_record({0: 0, 20.5: 1}), False, id="minutes apart"),
        pytest.param(GROWN, make_record({15: 0.3, 30: 1}), False, id="both were writing it"),
        pytest.param(GROWN, make_record({30: 1}), False, id="the later has one commit"),
        pytest.param(GROWN, SHALLOW, False, id="the later is shallow"),
        pytest.param(PASTED, make_record({40: 0.4, 50: 1}), False, id="only the later grew"),
        pytest.param(make_record({25: 0, 5: 1}), PASTED, False, id="dated before its parent"),
        pytest.param(GROWN, make_record({0: 0, 30: 1}, Origin.ATTEMPT), False, id="unknown zone"),
        pytest.param(GROWN, make_record({0: 0, 40: 1}, Origin.ATTEMPT), True, id="any zone"),
        pytest.param(GROWN, make_record({0: 0, 90: 1}, Origin.NAME), False, id="time in a name"),
        pytest.param(GROWN, make_record({None: 1, 90: 1}, Origin.ATTEMPT), False, id="no time"),
    ],
)
def test_a_record_is_first_only_where_nothing_leaves_doubt(early, late, is_first):
    assert had_it_before(early, late) is is_first
