"""The benchmark's generator: its copies are real programs, and a seed reproduces them."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT))  # the benchmarks are not installed

from benchmarks.disguises import DIALECTS, disguise, supported  # noqa: E402
from benchmarks.disguises.planting import Copy, compose_class, plant, programs  # noqa: E402
from benchmarks.planted import judge  # noqa: E402

SAMPLES = ROOT / "sample_assignments"
PYTHON_CLASS = SAMPLES / "python" / "submissions"
C_CLASS = SAMPLES / "c" / "submissions"
BALLOTS = "Ann,Bo,Cy\nAnn,Bo\nBo\n\nCy,Bo\nCy,Cy\nAnn\nBo,Ann\n"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("suffix", DIALECTS)
def test_every_disguise_changes_some_program_and_all_copies_parse(suffix):
    sample = SAMPLES / {".py": "python", ".java": "java", ".c": "c"}[suffix]
    paths = [p for p in sorted(sample.rglob(f"*{suffix}")) if p.stem not in ("Garage", "Size")]
    texts = list(dict.fromkeys(path.read_text(encoding="utf-8") for path in paths))
    if suffix == ".c":  # none of the C samples has a variable to inline
        texts.append("int next(int n) { int half = n / 2; return half + 1; }")
    for names in [*([name] for name in supported(suffix)), supported(suffix)]:
        unused = set(names)
        for number, text in enumerate(texts):
            if unused or number < 3:  # further programs only until every disguise has applied
                files, applied = disguise(text, suffix, names, Random(1))
                unused -= set(applied)
                assert all(map(DIALECTS[suffix].parses, files.values()))
        assert not unused


@pytest.mark.parametrize("student", ["bianca.py", "dmitri.py", "imani.py"])
def test_a_python_copy_prints_what_its_source_prints(student, tmp_path):
    def run(path):
        command = [sys.executable, path]
        return subprocess.run(command, input=BALLOTS, text=True, capture_output=True, check=True)

    names = set(supported(".py")) - {"literals", "unicode"}  # these two change the messages
    files, _ = disguise((PYTHON_CLASS / student).read_text("utf-8"), ".py", names, Random(2))
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert run(tmp_path / "main.py").stdout == run(PYTHON_CLASS / student).stdout


@pytest.mark.parametrize("folder", [PYTHON_CLASS, C_CLASS], ids=["python", "c"])
@pytest.mark.parametrize("recipe", ["all", "one-function", "patchwork"])
def test_the_seed_reproduces_a_planting(folder, recipe, tmp_path):
    suffix = next(folder.iterdir()).suffix
    names = supported(suffix) if recipe == "all" else [recipe, "rename"]
    first, again, other = (
        plant(folder, tmp_path / str(n), names, copies=2, seed=seed, min_lines=40)
        for n, seed in enumerate((5, 5, 6))
    )
    assert first.key
    assert first.key == again.key
    assert contents(first.folder) == contents(again.folder) != contents(other.folder)
    assert all((first.folder / id).exists() for c in first.key for id in (c.id, *c.sources))
    assert all(DIALECTS[suffix].parses(data.decode()) for data in contents(first.folder).values())


def test_a_program_that_a_disguise_leaves_alone_is_not_planted(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "no_loop.py").write_text("print(1)\n")
    planting = plant(
        tmp_path / "class", tmp_path / "out", ["for-while"], copies=3, seed=0, min_lines=1
    )
    assert planting.key == ()


def test_a_composed_class_uses_each_answer_once(tmp_path):
    composed = programs(compose_class([PYTHON_CLASS], tmp_path / "class", size=99, seed=0), 1)
    assert sorted(p.text for p in composed) == sorted(p.text for p in programs(PYTHON_CLASS, 1))


def test_only_an_unrelated_classmate_is_a_stranger():
    def pairs(text):
        return {frozenset(pair.split("-")) for pair in text.split()}

    key = [Copy("one", ("source",), ()), Copy("two", ("source",), ())]
    before = pairs("source-friend")
    outcome = judge(key, before, before | pairs("one-source one-two one-friend two-ann ann-bo"))
    assert (outcome.found, outcome.missed) == ([("one", "source")], [("two", "source")])
    assert (outcome.strangers, outcome.bystanders) == (pairs("two-ann"), pairs("ann-bo"))
