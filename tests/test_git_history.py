"""Reading git repositories, and telling which of their commits matter."""

import json
import pickle
import shutil
import subprocess
import sys
import tracemalloc
from random import Random

import pytest
from dulwich.objects import Blob, Tree
from dulwich.pack import UnpackedObject
from hypothesis import given, settings
from hypothesis import strategies as st
from repositories import FILE, FOLDER, START, Repository, locate_object, write_history, write_pack

from detector.intake.archives import UnpackBudget, unpack
from detector.intake.folders import Disk
from detector.intake.history import faults
from detector.intake.history.commits import GitHistory, read_history
from detector.intake.history.drafts import MOST_DRAFTS, pick_drafts
from detector.intake.history.faults import HistoryFault, describe_fault
from detector.intake.history.layout import make_picklable
from detector.intake.history.lines import collect_lines
from detector.intake.history.sharing import collect_given_files, find_shared_commits, mark_given
from detector.model.submissions import Origin, SourceFile, Version

DAMAGED = GitHistory(fault=HistoryFault.DAMAGED)
TOO_LARGE = GitHistory(fault=HistoryFault.TOO_LARGE)
BOT = "github-classroom[bot]"
loose_and_packed = pytest.mark.parametrize("packed", [False, True])


class PythonFiles:
    def wants(self, path, siblings):
        return path.endswith((".py", "/")) and path != "venv/"

    def judge(self, path, data):
        return [SourceFile(path, "python", data)]


def read(folder):
    return read_history(Disk(()).open(folder / ".git"), PythonFiles())


def contents(history):
    return [{file.path: file.data.decode() for file in one.files} for one in history.versions]


def program(seed, lines=30):
    return "".join(f"total_{seed}_{n} = compute(total, {n}) + 1\n" for n in range(lines))


@loose_and_packed
def test_every_commit_is_a_version_of_the_whole_work(tmp_path, packed):
    repository = Repository("Zoë")
    states = [{"a.py": program(0, n), "src/数.py": "kept = 1\n"} for n in (10, 20, 30)]
    ids = [repository.commit(files, day) for day, files in enumerate(states, 1)]
    history = read(repository.write(tmp_path, packed=packed))
    assert (contents(history), history.fault) == (states, None)
    first, second, _ = history.versions
    assert (first.label, first.time, first.author) == (f"commit {ids[0][:7]}", START, "Zoë")
    assert (second.commit, second.parents) == (ids[1], (ids[0],))
    assert first.files[1] is second.files[1]


def test_local_remote_and_packed_branches_and_a_detached_head_are_read(tmp_path):
    repository = Repository()
    names = "main", "try/it", "remote", "packed", "detached"
    ids = [repository.commit({"a.py": name}, day, branch=name) for day, name in enumerate(names)]
    git = repository.write(tmp_path) / ".git"
    for name in names[2:]:
        (git / "refs/heads" / name).unlink()
    (git / "refs/remotes/origin").mkdir(parents=True)
    (git / "refs/remotes/origin/HEAD").write_text("ref: refs/remotes/origin/main\n")
    (git / "refs/remotes/origin/main").write_text(f"{ids[2]}\r\n")
    (git / "refs/heads/desktop.ini").write_text("[.ShellClassInfo]")
    (git / "packed-refs").write_text(f"# pack-refs with: peeled\n{ids[3]} refs/heads/old\n")
    (git / "HEAD").write_text(ids[4])
    assert [version.commit for version in read(tmp_path).versions] == ids


def test_a_parent_comes_first_even_if_its_clock_was_ahead(tmp_path):
    write_history(tmp_path, {9: "parent", 2: "child"})
    assert contents(read(tmp_path)) == [{"work.py": "parent"}, {"work.py": "child"}]


@loose_and_packed
def test_a_repository_in_a_zip_can_be_sent_to_a_worker(tmp_path, packed):
    folder = write_history(tmp_path / "ada", {1: program(0), 2: program(1)}, packed=packed)
    archive = Disk(()).open(tmp_path / shutil.make_archive(tmp_path / "ada", "zip", folder))
    for git in unpack(archive, UnpackBudget(10**6))[0], Disk(()).open(folder / ".git"):
        sent = pickle.loads(pickle.dumps(make_picklable(git, faults.Budget(10**6))))
        assert read_history(sent, PythonFiles()) == read(folder) != DAMAGED


def test_unwanted_files_links_and_submodules_are_not_read(tmp_path):
    repository = Repository()
    repository.commit({"a.py": "work", "data.csv": "data", "venv/b.py": "library"})
    tree = Tree()
    tree.add(b"link.py", 0o120000, b"1" * 40)
    tree.add(b"module.py", 0o160000, b"2" * 40)
    commit_tree(repository, tree)
    repository.write(tmp_path)
    for text in b"data", b"library":
        locate_object(tmp_path, Blob.from_string(text).id.decode()).unlink()
    assert contents(read(tmp_path)) == [{"a.py": "work"}, {}]


def commit_tree(repository, *objects):
    """Commit the last of the objects, which is a tree made by hand."""
    commit = repository.objects.pop(repository.commit({}, 2).encode())
    commit.tree = objects[-1].id
    repository.objects |= {item.id: item for item in (*objects, commit)}
    repository.branches["main"] = commit.id.decode()


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_neither_alternates_nor_links_lead_to_another_repository(tmp_path):
    objects = write_history(tmp_path / "ada", {1: "work"}) / ".git/objects"
    moved = objects.rename(tmp_path / "elsewhere")
    objects.symlink_to(moved)
    assert read(tmp_path / "ada") == DAMAGED
    objects.unlink()
    (objects / "info").mkdir(parents=True)
    (objects / "info/alternates").write_text(str(moved))
    assert read(tmp_path / "ada") == DAMAGED


def test_a_shallow_clone_keeps_the_commits_that_it_has(tmp_path):
    repository = Repository()
    ids = [repository.commit({"a.py": str(day)}, day) for day in (1, 2, 3)]
    locate_object(repository.write(tmp_path), ids[0]).unlink()
    assert read(tmp_path) == DAMAGED
    (tmp_path / ".git/shallow").write_text(f"{ids[1]}\n")
    history = read(tmp_path)
    assert [version.commit for version in history.versions] == ids[1:]
    assert history.fault is HistoryFault.SHALLOW


def test_a_repository_with_no_commits_has_no_fault(tmp_path):
    assert read(Repository().write(tmp_path)) == GitHistory()


@pytest.mark.parametrize(
    ("path", "text", "fault"),
    [
        ("refs/heads/main", "a" * 64, HistoryFault.SHA256),
        ("reftable", "", HistoryFault.REFTABLE),
        ("refs/heads/main", "", HistoryFault.DAMAGED),
        ("refs/heads/main", "\0" * 41, HistoryFault.DAMAGED),
    ],
)
def test_refs_that_cannot_be_read_give_their_reason(tmp_path, path, text, fault):
    (write_history(tmp_path, {1: "work"}) / ".git" / path).write_text(text)
    assert read(tmp_path) == GitHistory(fault=fault)


def test_every_fault_has_a_sentence_of_its_own():
    assert len({describe_fault(fault) for fault in HistoryFault}) == len(HistoryFault)


@loose_and_packed
def test_damage_to_any_object_never_gives_a_wrong_history(tmp_path, packed):
    whole = read(write_history(tmp_path, {n: program(0, 9 * n) for n in (1, 2, 3)}, packed=packed))
    paths = sorted(path for path in (tmp_path / ".git/objects").rglob("*") if path.is_file())
    random, outcomes = Random(0), set()
    for path in random.choices(paths, k=100):
        data = path.read_bytes()
        at = random.randrange(len(data))
        path.write_bytes(data[:at] + random.choice([b"", random.randbytes(1) + data[at + 1 :]]))
        outcomes.add(read(tmp_path))
        path.write_bytes(data)
    assert DAMAGED in outcomes
    assert outcomes <= {whole, DAMAGED, TOO_LARGE}


def test_a_commit_that_is_its_own_parent_is_damage(tmp_path):
    repository = Repository()
    parent, child = (repository.commit({"a.py": str(day)}, day) for day in (1, 2))
    repository.write(tmp_path)
    shutil.copy(locate_object(tmp_path, child), locate_object(tmp_path, parent))
    assert read(tmp_path) == DAMAGED


def test_deltas_that_are_made_from_each_other_are_damage(tmp_path):
    one, other = b"\x11" * 20, b"\x22" * 20
    records = [
        UnpackedObject(1, sha=id, delta_base=base, decomp_chunks=[b"\1\1\1a"])
        for id, base in ((one, other), (other, one))
    ]
    write_pack(tmp_path / ".git/objects/pack", records)
    (tmp_path / ".git/HEAD").write_text(one.hex())
    assert read(tmp_path) == DAMAGED


@loose_and_packed
def test_a_file_past_the_limit_costs_only_itself(tmp_path, monkeypatch, packed):
    monkeypatch.setattr(faults, "OBJECT_BYTES", 1000)
    repository = Repository()
    repository.commit({"a.py": "work", "table.py": "0," * 5000})
    history = read(repository.write(tmp_path, packed=packed))
    assert (contents(history), history.fault) == ([{"a.py": "work"}], HistoryFault.LARGE_FILE)


@loose_and_packed
def test_a_file_far_past_the_real_limit_is_never_unpacked_whole(tmp_path, packed):
    repository = Repository()
    repository.commit({"table.py": bytes(4 * faults.OBJECT_BYTES)})
    repository.commit({"a.py": "work"}, 2)
    repository.write(tmp_path, packed=packed)
    tracemalloc.start()
    try:
        history, (_, peak) = read(tmp_path), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (contents(history), history.fault) == ([{}, {"a.py": "work"}], HistoryFault.LARGE_FILE)
    assert peak < 3 * faults.OBJECT_BYTES


@pytest.mark.parametrize(
    "limit", ["COMMITS", "STORED_BYTES", "UNPACKED_BYTES", "OBJECTS", "PATHS", "ENTRIES", "LINES"]
)
def test_a_repository_past_a_limit_loses_its_history(tmp_path, monkeypatch, limit):
    repository = Repository()
    for day in range(3):
        repository.commit({f"{day}.py": program(day)}, day)
    monkeypatch.setattr(faults, limit, 2)
    fault = HistoryFault.TOO_MANY_COMMITS if limit == "COMMITS" else HistoryFault.TOO_LARGE
    assert read(repository.write(tmp_path)) == GitHistory(fault=fault)


def test_a_few_trees_that_spell_a_billion_paths_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(faults, "PATHS", 1000)
    objects = [Blob.from_string(b"work")]
    for level in range(9):
        tree = Tree()
        for number in range(10):
            tree.add(b"%d.py" % number, FOLDER if level else FILE, objects[-1].id)
        objects.append(tree)
    repository = Repository()
    commit_tree(repository, *objects)
    assert read(repository.write(tmp_path)) == TOO_LARGE


def test_dulwich_is_not_imported_until_a_repository_is_met():
    code = "import sys, detector.intake.history.commits; sys.exit('dulwich' in sys.modules)"
    assert subprocess.run([sys.executable, "-P", "-c", code], check=False).returncode == 0


def source(text, path="work.py"):
    return SourceFile(path, "python", text if isinstance(text, bytes) else text.encode())


def chain(*steps):
    """Versions that follow one another, each from an id, an author and its files' texts."""
    versions = []
    for id, author, *texts in steps:
        files = tuple(source(text, f"{n}.py") for n, text in enumerate(texts))
        parents = (versions[-1].commit,) if versions else ()
        versions.append(Version(id, Origin.COMMIT, None, files, author, id, parents=parents))
    return versions


def given_commits(histories):
    return {one.commit for all in mark_given(histories).values() for one in all if one.is_given}


def shared_commits(histories, others=()):
    finals = {student: versions[-1].files for student, versions in histories.items()}
    finals |= {f"other {n}": [source(text)] for n, text in enumerate(others)}
    found = find_shared_commits(mark_given(histories), finals)
    return {(pair.a, pair.b): [one.commit for one in pair.commits] for pair in found}


TEMPLATE = ("template", "Teacher", program("given"))


def honest(count, *start):
    return {f"s{n}": chain(*start, (f"own{n}", f"s{n}", program(n))) for n in range(count)}


def test_the_template_and_an_update_that_two_students_pulled_are_given():
    update = ("update", "Teacher", program("update"))
    histories = honest(8, TEMPLATE) | honest(2, TEMPLATE, update)
    assert given_commits(histories) == {"template", "update"}
    assert shared_commits(histories) == {}


def test_a_template_that_each_student_committed_is_known_by_its_content():
    histories = {
        name: chain((f"readme {name}", name), (f"start {name}", name, program("given")))
        for name in "abc"
    }
    assert given_commits(histories) == {"start a", "start b", "start c"}


@pytest.mark.parametrize(("friends", "others"), [(2, 0), (2, 1), (3, 3), (15, 85)])
def test_a_first_commit_that_only_friends_have_is_not_the_template(friends, others):
    histories = honest(friends + others) | honest(friends, ("first", "s0", program("copied")))
    assert given_commits(histories) == set()
    assert shared_commits(histories)["s0", "s1"] == ["first"]


def test_a_repository_handed_in_twice_shares_its_commits_but_not_the_template():
    histories = honest(5, TEMPLATE)
    assert shared_commits(histories | {"zed": histories["s3"]}) == {("s3", "zed"): ["own3"]}


def test_the_template_is_no_shared_commit_where_only_two_hand_in_a_repository():
    histories = {
        name: chain(TEMPLATE, (name, name, program("given") + program(name))) for name in "ab"
    }
    assert shared_commits(histories, others=[program("given") + program("c")]) == {}


def test_a_bots_commit_gives_what_it_added_and_not_the_students_work():
    histories = {
        name: chain(
            (f"start {name}", BOT, "template"),
            (name, name, program(name)),
            (f"tests {name}", BOT, program(name), "tests"),
        )
        for name in "ab"
    }
    assert given_commits(histories) == {"start a", "start b"}
    files = collect_given_files(mark_given(histories))
    assert [file.data for file in files] == [b"template", b"tests"]


def test_a_copy_committed_under_a_bots_name_is_not_given():
    histories = honest(4) | {"zed": chain(("copy", BOT, program(0)))}
    assert collect_given_files(mark_given(histories)) == []


def drafts(*texts):
    return [Version("", Origin.ATTEMPT, None, (source(text),)) for text in texts]


def picked(*texts, given=""):
    versions = drafts(*texts)
    return pick_drafts(versions, versions[-1].files, collect_lines([source(given)]))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.permutations(range(30)), st.booleans())
def test_a_copy_disguised_line_by_line_is_picked_as_it_was_pasted(order, adds_prints):
    lines = program("copy").splitlines()
    texts = [program("own", 2), program("copy")]
    for number in order:
        lines[number] = f"mine_{number} = work()"
        prints = [f"print('a long line for debugging, step', {n})" for n in range(len(texts))]
        texts.append("\n".join(lines + prints * adds_prints))
    assert 1 in picked(*texts, "\n".join(lines))


def test_a_history_that_grows_with_small_edits_and_new_spacing_has_no_drafts():
    texts = [program(0, n) + f"print('so far', {n})\n" for n in range(60)]
    assert picked(*texts, program(0, 60).replace(" ", "").replace("\n", "\r\n")) == []


def test_a_history_without_files_has_no_drafts():
    assert pick_drafts([], []) == pick_drafts(chain(("readme", "ada")), []) == []


def test_work_that_grew_and_was_thrown_away_is_picked_at_its_largest():
    assert picked(*(program(0, n) for n in range(31)), program(1)) == [30]


def test_an_answer_that_was_replaced_in_a_large_project_is_picked():
    rest = program("rest", 2000)
    assert picked(rest, rest + program("copy", 50), rest + program("own", 50)) == [1]


def test_given_lines_that_were_deleted_make_no_draft():
    assert picked(program("given"), program(0), given=program("given")) == []
    versions = mark_given(honest(3, TEMPLATE))["s0"]
    assert pick_drafts(versions, versions[-1].files) == []


def test_of_too_many_drafts_those_that_lost_the_most_are_picked():
    texts = [program(n, 20 + n) for n in range(MOST_DRAFTS + 3)]
    assert picked(*texts, "") == list(range(3, MOST_DRAFTS + 3))


def test_lines_are_the_same_whatever_their_spacing_and_encoding():
    text = "# größer, für alle\n" + program(0, 3)
    lines = collect_lines([source(text)])
    assert len(lines) == 4
    assert collect_lines([source(text.replace(" ", "\t").encode("utf-16"))]) == lines


def test_a_notebook_is_compared_by_the_lines_of_its_cells():
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": program(0, 5)}]})
    lines = collect_lines([source(notebook, "work.ipynb")])
    assert lines == collect_lines([source(program(0, 5))])
