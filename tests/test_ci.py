"""The CI files of a scan, and the example workflows run on local git repositories."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from classes import honest, program, renamed, write
from terminal import run

from detector import archive

ROOT = Path(__file__).parents[1]
GIVEN = program("given")
needs_bash = pytest.mark.skipif(os.name != "posix", reason="the examples are for Linux runners")


def test_a_scan_fails_only_if_asked_to_and_its_files_keep_names_as_text(tmp_path):
    odd = "::error::[x](y)|&@all.py" if os.name == "posix" else "[x](y)&@all.py"
    write(tmp_path / "lab", honest(5) | {odd: program(1), "##[error]none.py": ""})
    assert run("scan", "lab", cwd=tmp_path).returncode == 0
    files = ("--junit", "a.xml", "--summary", "a.md")
    done = run("scan", "lab", "--fail-if-flagged", *files, cwd=tmp_path)
    assert done.returncode == 1
    assert not re.search(r"^\s*::|##\[", done.stdout, re.M)
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["7", "2", "1"]
    assert odd in suite.find("testcase[@name='honest001.py']/failure").get("message")
    assert r"\[x\](y)" in (summary := (tmp_path / "a.md").read_text())
    assert re.search(r"^\| 1 \| strong \| .*honest001\.py", summary, re.M)
    (tmp_path / "lab" / odd).unlink()
    assert run("scan", "lab", "--fail-if-flagged", cwd=tmp_path).returncode == 0


def git(folder, *arguments):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder, files):
    write(folder, files)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Hand in"]):
        git(folder, *arguments)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """An organisation in which everyone has pushed once, and lab-copier has since copied."""
    course = tmp_path_factory.mktemp("server") / "course"
    names = [f"lab-{name}" for name in ("ana", "ben", "chloe", "dev", "emil", "copier")]
    for name in names:
        commit(course / name, {"main.py": GIVEN + program(name[4:])})
    starter, private = {"starter/main.py": GIVEN}, course.parent / "archive"
    archive.add(private, course, label="now", starter=write(course.parent, starter) / "starter")
    archive.export(private, course / "reference" / "assignment.export")
    commit(course / "reference", starter)
    commit(course / "staff", starter | {"repositories.txt": "\r\n".join(names)})
    commit(course / "lab-copier", {"main.py": GIVEN + renamed(program("ben"))})
    return course.parent


def load(name):
    return yaml.safe_load((ROOT / name).read_text("utf-8"))


def github_steps(workflow, context):
    """Each script with its environment. The step that installs detector itself is left out."""

    def filled(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: context.get(found[1], ""), text)

    action, [job] = load("action.yml"), workflow["jobs"].values()
    assert workflow["permissions"] == {"contents": "read"}
    for step in job["steps"]:
        inner = [step]
        if "/detector@" in step.get("uses", ""):
            given = {name: about.get("default") for name, about in action["inputs"].items()}
            assert step["with"].keys() <= given.keys()
            context |= {f"inputs.{k}": filled(v) for k, v in (given | step["with"]).items()}
            holding = (None, f"inputs.command == '{context['inputs.command']}'")
            inner = [one for one in action["runs"]["steps"][2:] if one.get("if") in holding]
        for one in inner:
            if "run" in one:
                yield one["run"], {name: filled(value) for name, value in one["env"].items()}


def run_example(server, temporary, host, setting, repository, token="token"):
    """The job's exit status, and its summary or JUnit file. Its pip only notes the request."""
    git(temporary, "clone", server / "course" / repository, "checkout")
    programs = temporary / "detector" / "bin"
    scripts = {
        "detector": f'exec "{sys.executable}" -P -m detector "$@"',
        "pip": f'for last; do :; done; cat "$last" >> "{temporary}/installed.txt"',
    }
    for name, script in scripts.items():
        (write(programs, {name: f"#!/bin/sh\n{script}\n"}) / name).chmod(0o755)
    environment = os.environ | {
        "PATH": f"{programs}:{os.environ['PATH']}",
        "RUNNER_TEMP": str(temporary),
        "GITHUB_STEP_SUMMARY": str(temporary / "summary.md"),
        "CI_PROJECT_NAME": repository,
        **dict.fromkeys(("GITHUB_SERVER_URL", "CI_SERVER_URL"), server.as_uri()),
        **dict.fromkeys(("GITHUB_REPOSITORY_OWNER", "CI_PROJECT_NAMESPACE"), "course"),
    }
    workflow = load(f"examples/{host}-{setting}.yml")
    if host == "github":
        context = {
            "runner.temp": str(temporary),
            "github.event.repository.name": repository,
            "secrets.REFERENCE_TOKEN": token,
        }
        steps, written = list(github_steps(workflow, context)), temporary / "summary.md"
    else:
        [job] = workflow.values()
        steps = [("\n".join(job["script"]), {})]
        written = temporary / "checkout" / job["artifacts"]["reports"]["junit"]
    for script, own in steps:
        command = ["bash", "-eo", "pipefail", "-c", script]
        done = subprocess.run(command, cwd=temporary / "checkout", env=environment | own)
        if done.returncode:
            break
    return done.returncode, written


@needs_bash
@pytest.mark.parametrize("host", ["github", "gitlab"])
@pytest.mark.parametrize(
    ("setting", "repository", "expected"),
    [("staff", "staff", 1), ("student", "lab-ana", 0), ("student", "lab-copier", 1)],
)
def test_the_example_ci_jobs_run_and_exit_as_documented(
    server, tmp_path, host, setting, repository, expected
):
    status, written = run_example(server, tmp_path, host, setting, repository)
    assert status == expected
    assert ("ben" in written.read_text()) == (setting == "staff")
    assert (tmp_path / "checkout/detector-report/index.html").exists() == (setting == "staff")
    if setting == "student":
        grammar = "tree-sitter-python"
        assert (tmp_path / "installed.txt").read_text() == f"{grammar}=={version(grammar)}\n"


@needs_bash
@pytest.mark.parametrize("host", ["github", "gitlab"])
def test_a_job_with_an_outdated_export_says_how_to_remake_it(tmp_path, host):
    course = tmp_path / "server" / "course"
    commit(course / "lab-ana", {"main.py": program("ana")})
    old = (ROOT / "tests" / "released" / "python.export").read_bytes()
    commit(course / "reference", {"assignment.export": old, "starter/main.py": GIVEN})
    status, written = run_example(course.parent, tmp_path, host, "student", "lab-ana")
    assert status == 2
    assert "detector archive export ARCHIVE -o FILE" in written.read_text()
    assert not (tmp_path / "installed.txt").exists()


@needs_bash
def test_a_job_that_the_token_does_not_reach_says_so(server, tmp_path, capfd):
    status, _ = run_example(server, tmp_path, "github", "student", "lab-ana", token="")
    assert status == 2
    assert "the secret REFERENCE_TOKEN" in capfd.readouterr().out


def test_the_workflows_pass_actionlint():
    if not (actionlint := shutil.which("actionlint")):
        pytest.skip("there is no actionlint on PATH")
    done = subprocess.run([actionlint, *ROOT.glob("examples/github-*.yml")], capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")
