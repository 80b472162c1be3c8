"""The shape of the package. import-linter checks the direction of its imports."""

import ast
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_two_public_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "detector").rglob("*.py"))
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, uses in names.items() if uses > 1 and not name.startswith("_")] == []


def test_a_wheel_would_hold_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    found = {
        ".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("detector/**/*.py")
    }
    assert {*found, "detector.templates"} == set(listed)


def test_python_started_in_a_clone_writes_reports_with_that_clones_templates(tmp_path):
    for folder in ("detector", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "templates/brand.html").write_text("this clone", "utf-8")
    work = ROOT / "sample_assignments/java/submissions"
    subprocess.run([sys.executable, "-m", "detector", "scan", work], cwd=tmp_path, check=True)
    assert "this clone" in (tmp_path / "detector-report/index.html").read_text("utf-8")
