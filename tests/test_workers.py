import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from importlib import import_module

import pytest
from classes import flagged, honest, program, write
from terminal import run

import detector.support.pool
from detector.errors import DetectorError
from detector.fingerprint.batches import Batch, fingerprint_batch
from detector.fingerprint.crash_retry import run_with_retries
from detector.model.submissions import SourceFile
from detector.support.pool import Death, Pool
from detector.support.worker import announce


def behave(how):
    announce(7)
    if how == "crash":
        os._exit(9)
    if how == "stall":
        while True:
            pass
    if how == "wait":  # as on a machine that is busy with other things
        time.sleep(3.5)
    return how


@pytest.fixture(params=["as is", "spawned"])
def started(request, monkeypatch):
    """macOS and Windows cannot fork."""
    if request.param == "spawned":
        for module in (detector.support.pool, detector.support.processes):
            monkeypatch.setattr(module, "can_fork", lambda: False)


def test_the_pool_outlives_a_crash_and_a_stall_and_names_the_item(monkeypatch, started):
    monkeypatch.setattr(detector.support.pool, "STALL_SECONDS", 0.3)
    with Pool(2) as pool:
        results = dict(pool.map(behave, ["wait", "crash", "fine", "stall"]))
    assert results == {0: "wait", 1: Death(7, False), 2: "fine", 3: Death(7, True)}


def work_steadily_then_behave(how):
    """Many quick items, and then slower ones while the pool looks in several times."""
    for item in range(10_000):
        announce(item)
    end = time.monotonic() + 3.3
    while time.monotonic() < end:
        announce(1)
        sum(range(200_000))
    return behave(how)


def test_a_worker_that_gets_on_is_left_alone_and_its_latest_item_is_known(monkeypatch, started):
    monkeypatch.setattr(detector.support.pool, "STALL_SECONDS", 0.3)
    with Pool(2) as pool:
        results = dict(pool.map(work_steadily_then_behave, ["fine", "crash"]))
    assert results == {0: "fine", 1: Death(7, False)}


def import_what_is_missing(_):
    announce(0)
    return import_module("no_such_grammar")


def test_a_missing_library_is_named_and_not_blamed_on_a_file():
    with Pool(1) as pool, pytest.raises(DetectorError, match=r"library.*no_such_grammar"):
        list(pool.map(import_what_is_missing, [None], guarded=True))


def test_spawned_workers_give_what_forked_ones_do(tmp_path):
    folder = write(tmp_path / "class", honest(6) | {"a.py": program("a"), "b.py": program("a")})
    script = (
        "import detector, sys, threading, time\n"
        "from detector.support.processes import can_fork\n"
        "threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n"
        "assert not can_fork()\n"
        "detector.scan(sys.argv[1], output=sys.argv[2], jobs=2)"
    )
    subprocess.run([sys.executable, "-P", "-c", script, folder, tmp_path / "spawned"], check=True)
    assert run("scan", folder, "-o", tmp_path / "forked").returncode == 0
    spawned, forked = (tmp_path / name / "results.json" for name in ("spawned", "forked"))
    assert spawned.read_bytes() == forked.read_bytes()


def fingerprint_or_crash(batch):
    """Stands in for a grammar that crashes, which no one input does on every system."""
    for number, file in enumerate(file for files in batch.files for file in files):
        if file.path == "fatal.py" and number not in batch.refused:
            announce(number)
            os._exit(9)
    return fingerprint_batch(batch)


def test_a_file_that_crashes_its_grammar_costs_only_that_file(scan_class, monkeypatch):
    monkeypatch.setattr("detector.fingerprint.dispatch.fingerprint_batch", fingerprint_or_crash)
    files = {"a/fatal.py": "print(1)\n", "a/work.py": program("a"), "b.py": program("a")}
    results = scan_class(honest(4) | files)
    assert flagged(results) == {("a", "b.py")}
    assert all(entry.status == "compared" for entry in results.entries.values())
    [lost] = results.entries["a"].submission.left_out
    assert (lost.path, lost.reason) == ("fatal.py", "past a limit: it crashed the parser")


def refused_unless_it_fails(batch):
    """Like a step over a whole batch, it fails without saying on which file."""
    kept = [file.data for number, [file] in enumerate(batch.files) if number not in batch.refused]
    if b"raise" in kept or None in batch.starters:
        raise ValueError("a fault of ours")
    while b"stall" in kept:
        pass
    return batch.refused


def test_a_fault_in_a_step_over_a_whole_batch_is_traced_to_its_file(monkeypatch):
    monkeypatch.setattr(detector.support.pool, "STALL_SECONDS", 0.1)
    texts = [[b"a", b"raise", b"a long one", b"b"], [b"stall"]]
    batches = [Batch([[SourceFile("a.py", "python", t)] for t in own], []) for own in texts]
    with Pool(2) as pool:
        refused = dict(run_with_retries(pool, refused_unless_it_fails, batches))
        with pytest.raises(RuntimeError, match="a fault of ours"):
            list(
                run_with_retries(
                    pool, refused_unless_it_fails, [replace(batches[0], starters=[None])]
                )
            )
    assert refused == {0: {1: Death(1, False).reason}, 1: {0: Death(0, True).reason}}


def test_a_script_needs_no_main_guard_and_sees_no_output(tmp_path):
    folder = write(tmp_path / "class", honest(3))
    script = tmp_path / "script.py"
    script.write_text("import detector, sys\nprint(len(detector.scan(sys.argv[1]).entries))\n")
    done = subprocess.run(
        [sys.executable, script, folder], capture_output=True, cwd=tmp_path, check=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"3", b"")
    assert {path.name for path in tmp_path.iterdir()} == {"class", "script.py"}


def test_a_students_file_is_never_imported(tmp_path):
    trap = "open('ran', 'w')\n"
    write(tmp_path, honest(2) | {"numpy.py": trap, "pickle.py": trap})
    assert run("scan", ".", cwd=tmp_path, env=os.environ | {"PYTHONSAFEPATH": "1"}).returncode == 0
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_every_worker(tmp_path):
    folder = write(tmp_path / "class", {f"s{n}.py": program(n) * 20 for n in range(40)})
    script = (
        "import detector, os, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job ignores it
        "detector.scan(sys.argv[1], progress=lambda *_: os.killpg(0, signal.SIGINT))"
    )
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", script, folder], start_new_session=True, stderr=subprocess.PIPE
    )
    assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, signal.SIGCONT)
