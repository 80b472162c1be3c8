import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from classes import SAMPLES, flagged, honest, program, renamed, write
from terminal import run

import detector
from detector import DetectorError, archive

on_unix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's file modes and limits")


def add(file, folder, label="2025", **options):
    return archive.add(file, folder, label=label, jobs=1, **options)


def adding(file, folder, label, **options):
    command = [
        sys.executable,
        "-P",
        "-m",
        "detector",
        "archive",
        "add",
        file,
        folder,
        "--label",
        label,
    ]
    return subprocess.Popen(
        [*command, "--jobs", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def sizes(file):
    return {term.label: term.works for term in archive.contents(file)}


@pytest.fixture
def stored(tmp_path):
    add(tmp_path / "past.db", write(tmp_path / "2025", honest(6)))
    return tmp_path / "past.db"


@pytest.fixture
def now(tmp_path):
    return write(tmp_path / "now", {"copy.py": renamed(program(1)), "own.py": program("own")})


@pytest.fixture(scope="module")
def bulky(tmp_path_factory):
    """Quick to parse, and more than SQLite keeps in memory during a transaction."""
    remarks = 'print("' + "remark " * 10_000 + '")\n'
    files = {name: text + remarks * 3 for name, text in honest(15).items()}
    return write(tmp_path_factory.mktemp("bulky"), files)


@pytest.mark.parametrize("with_own_starter", [True, False])
@pytest.mark.parametrize("exclude", [(), ("Main.java",)])
def test_an_archive_gives_what_its_folder_gives(tmp_path, with_own_starter, exclude):
    java, file = SAMPLES / "java", tmp_path / "db"
    for number, work in enumerate(sorted((java / "submissions").iterdir())):
        shutil.copytree(work, tmp_path / ("now", "2025")[number % 2] / work.name)
    add(file, tmp_path / "2025", starter=java / "starter" if with_own_starter else ())
    options = {"starter": java / "starter", "exclude": exclude, "jobs": 1}
    from_folder, from_archive = (
        detector.scan(tmp_path / "now", past=past, **options) for past in (tmp_path / "2025", file)
    )
    assert list(from_archive.pairs) == list(from_folder.pairs)
    assert any(pair.relation == "past" and pair.evidence for pair in from_archive.pairs)


def test_each_term_keeps_its_own_starter(tmp_path):
    for year in ("2024", "2025", "2026"):
        given = program(f"given{year}", 4)
        write(tmp_path / f"starter{year}", {"main.py": given})
        write(tmp_path / year, {f"{year}-{n}.py": given + program(f"{year}_{n}") for n in range(2)})
    for year in ("2024", "2025"):
        add(tmp_path / "db", tmp_path / year, year, starter=tmp_path / f"starter{year}")
    write(tmp_path / "2026", {"kept.py": program("given2024", 4), "copy.py": program("2025_1")})
    results = detector.scan(
        tmp_path / "2026", past=tmp_path / "db", starter=tmp_path / "starter2026", jobs=1
    )
    assert flagged(results) == {("copy.py", "2025/2025-1.py")}
    assert len(results.listings["2025/2025-1.py"][0].starter) == 1
    with pytest.raises(DetectorError, match="other starter code"):
        add(tmp_path / "db", tmp_path / "2024", "2024", starter=tmp_path / "starter2025")


def test_adding_again_changes_nothing_and_changed_work_is_kept_beside_the_old(
    stored, tmp_path, now
):
    before = stored.read_bytes()
    assert add(stored, tmp_path / "2025").new == 0
    assert stored.read_bytes() == before
    write(tmp_path / "2025", {"honest001.py": program("own"), "late.py": program("late")})
    assert add(stored, tmp_path / "2025").new == 2
    assert flagged(detector.scan(now, past=stored, jobs=1)) == {
        ("copy.py", "2025/honest001.py"),
        ("own.py", "2025/honest001.py (2)"),
    }
    assert archive.remove(stored, student="honest001") == 2


def test_a_stale_cache_is_rebuilt_from_the_sources(stored, now):
    before, cache = (
        list(detector.scan(now, past=stored).pairs),
        sql(stored, "SELECT * FROM work_cache"),
    )
    sql(stored, "UPDATE work_cache SET recipe = 'older', hashes = zeroblob(80)")
    assert list(detector.scan(now, past=stored).pairs) == before
    assert sql(stored, "SELECT * FROM work_cache") == cache


def test_removed_work_leaves_no_bytes_in_the_archive(stored, tmp_path):
    secret = {"quentin/zebra.py": "# xylophone\n" * 900 + program("q"), "rosa.py": program("q")}
    teams = write(tmp_path, {"teams.csv": "quentin,rosa.py\n"}) / "teams.csv"
    for label in ("first-term", "second-term"):
        add(stored, write(tmp_path / "more", secret), label, teams=teams)
    assert (
        run("archive", "remove", stored, "--student", "quentin").stdout
        == "Removed 2 submissions.\n"
    )
    assert run("archive", "remove", stored, "--label", "first-term").returncode == 0
    left = b"".join(path.read_bytes() for path in tmp_path.glob("past.db*"))
    assert not [
        word for word in (b"quentin", b"zebra", b"xylophone", b"first-term") if word in left
    ]
    assert run("archive", "list", stored).stdout.splitlines() == [
        "2025: 6 submissions, 0 starter files",
        "second-term: 1 submission, 0 starter files",
    ]
    for wrong in ([], ["--label", "x"], ["--student", "x"]):
        assert run("archive", "remove", stored, *wrong).returncode == 2


@on_unix
def test_only_its_owner_can_read_an_archive(stored):
    assert stored.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kind", ["newer", "foreign", "text"])
def test_a_newer_or_foreign_file_is_refused_untouched(stored, tmp_path, now, kind):
    file = stored if kind == "newer" else tmp_path / "other"
    if kind == "text":
        file.write_text("grades")
    else:
        sql(file, "PRAGMA user_version = 2" if kind == "newer" else "CREATE TABLE term (x)")
    before = file.read_bytes()
    for action in (
        lambda: add(file, now),
        lambda: archive.contents(file),
        lambda: archive.remove(file, label="2025"),
        lambda: archive.export(file, tmp_path / "export"),
    ):
        with pytest.raises(DetectorError, match="newer" if kind == "newer" else "not a detector"):
            action()
    with pytest.raises(DetectorError):
        detector.scan(now, past=file, jobs=1)
    assert file.read_bytes() == before


@pytest.mark.parametrize("is_new", [False, True])
def test_a_kill_at_any_moment_loses_nothing_from_an_archive(stored, bulky, now, is_new):
    random, journal, interrupted = Random(0), Path(f"{stored}-journal"), 0
    before = {} if is_new else {"2025": 6}
    original = b"" if is_new else stored.read_bytes()
    for _ in range(3):
        journal.unlink(missing_ok=True)
        stored.write_bytes(original)
        with adding(stored, bulky, "bulky") as process:
            # Until it writes, there is nothing to lose.
            while not journal.exists() and process.poll() is None:
                time.sleep(0.0002)
            time.sleep(random.expovariate(1 / 0.01))
            process.kill()
        interrupted += process.returncode != 0
        assert sizes(stored) in (before, before | {"bulky": 15})
        assert sql(stored, "PRAGMA integrity_check") == [("ok",)]
    assert interrupted
    add(stored, bulky, "bulky")
    assert ("copy.py", "bulky/honest001.py") in flagged(detector.scan(now, past=stored, jobs=1))


@on_unix
def test_a_full_disk_loses_nothing_from_an_archive(stored, bulky):
    import resource

    before = stored.read_bytes()
    room = (len(before) + 300_000,) * 2
    process = adding(
        stored, bulky, "x", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room)
    )
    _, error = process.communicate()
    assert (process.returncode, error.count(b"\n")) == (2, 1)
    assert sizes(stored) == {"2025": 6}


def test_several_writers_at_once_lose_nothing_from_an_archive(tmp_path, bulky):
    writers = [adding(tmp_path / "db", bulky, label) for label in "aabc"]
    assert [writer.communicate()[1] for writer in writers] == [b""] * 4
    assert sizes(tmp_path / "db") == dict.fromkeys("abc", 15)


def test_a_term_with_no_starter_does_not_take_another_terms(tmp_path):
    given = write(tmp_path / "given", {"main.py": program("given")})
    add(tmp_path / "db", write(tmp_path / "a", {"a.py": program("a")}), "a", starter=given)
    add(tmp_path / "db", write(tmp_path / "b", {"b.py": program("given") + program("b")}), "b")
    now = write(tmp_path / "now", {"copy.py": program("b")})
    results = detector.scan(now, past=tmp_path / "db", jobs=1)
    assert flagged(results) == {("copy.py", "b/b.py")}
    assert not len(results.listings["b/b.py"][0].starter)
