"""A rerun of a course parses only the work that has changed."""

import pytest
from classes import honest, renamed, write

import detector
from detector import pipeline
from detector.courses import parse_cache

CLASS = honest(6)
FIRST = min(CLASS)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The cache's folder, in which even a small class is kept."""
    monkeypatch.setattr(parse_cache, "_LEAST_BYTES", 0)
    monkeypatch.setattr(parse_cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def known(monkeypatch):
    """The ids of the works whose trees the latest scan was given."""
    ids, rank_class = [], pipeline.rank_class

    def spy(inputs, *others):
        works = zip(inputs.assignment.submissions, inputs.known_parses, strict=False)
        ids[:] = [work.id for work, parses in works if parses]
        return rank_class(inputs, *others)

    monkeypatch.setattr(pipeline, "rank_class", spy)
    return ids


def scan_term(root, works, output="site"):
    """Return pairs.csv of a term's one assignment, after adding those works to it."""
    write(root / "term/hw1", works)
    (root / "term/detector.toml").touch()
    detector.course(root / "term", root / output, jobs=1)
    return (root / output / "hw1/pairs.csv").read_text("utf-8")


def test_a_rerun_parses_only_late_and_changed_work_and_equals_a_fresh_run(tmp_path, cache, known):
    scan_term(tmp_path, CLASS)
    again = scan_term(tmp_path, {"late.py": renamed(CLASS[FIRST]), FIRST: CLASS[FIRST] + "x = 1\n"})
    assert known == sorted(CLASS.keys() - {FIRST})
    assert again == scan_term(tmp_path, {}, output="fresh")
    assert known == []
    assert "late.py" in again.splitlines()[1]


@pytest.mark.parametrize("kept_share", [0, 0.5])
def test_a_damaged_cache_costs_only_time(tmp_path, cache, known, kept_share):
    scan_term(tmp_path, CLASS)
    [file] = cache.iterdir()
    file.write_bytes(file.read_bytes()[: int(kept_share * file.stat().st_size)])
    again = scan_term(tmp_path, {"late.py": renamed(CLASS[FIRST])})
    assert known == []
    assert again == scan_term(tmp_path, {}, output="fresh")


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, cache):
    cache.write_text("a file in the folder's place")
    assert "late.py" in scan_term(tmp_path, CLASS | {"late.py": CLASS[FIRST]}).splitlines()[1]


def test_the_cache_holds_no_name_or_text_and_only_the_latest_scans(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(parse_cache, "_MOST_KEPT", 1)
    works = CLASS | {"wilhelmina.py": f"# by Wilhelmina\nsecret_total = 1\n{CLASS[FIRST]}"}
    scan_term(tmp_path, works)
    scan_term(tmp_path, {}, output="other")
    [file] = cache.iterdir()
    assert b"ilhelmina" not in file.read_bytes()
    assert b"secret_total" not in file.read_bytes()
