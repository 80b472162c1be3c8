import gzip
import io
import zipfile

import pytest
from handins import (
    code,
    paths_of,
    possible_work,
    read_paths,
    reasons,
    submission_of,
    tarred,
    write,
    zipped,
    zipped_with_raw_names,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from detector.errors import DetectorError
from detector.support import limits

A, B = code("a"), code("b")


def handed_in(tmp_path, name, content):
    """What becomes of one student's file, in a class whose other student must be unharmed."""
    found = read_paths(write(tmp_path, {f"ann/{name}": content, "bo/a.py": B}))
    assert paths_of(found)["bo"] == ["a.py"]
    return submission_of(found, "ann")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ZIP", zipped({"p/a.py": A})),
        ("a.tar", tarred({"./p/a.py": A}, "")),
        ("a.tgz", tarred({"p/a.py": A})),
        ("a.tar-1.gz", tarred({"p/a.py": A})),
        ("a.tar.bz2", tarred({"p/a.py": A}, "bz2")),
        ("a.tar.xz", tarred({"p/a.py": A}, "xz")),
        ("renamed.zip", tarred({"p/a.py": A})),
        ("renamed.rar", zipped({"p/a.py": A})),
        ("windows.zip", zipped({"p\\": "", "p\\a.py": A})),
        ("climbing.zip", zipped({"../../p/a.py": A})),
        ("rooted.tar.gz", tarred({"/p/a.py": A})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_archive_format_is_read_in_memory(tmp_path, name, content):
    (file,) = handed_in(tmp_path, name, content).files
    assert (file.path, file.data.decode()) == (f"{name}/p/a.py", A)
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == 2


def test_archives_inside_archives_are_read(tmp_path):
    nested = zipped({"b.tar.gz": tarred({"a.py.gz": gzip.compress(A.encode())})})
    assert handed_in(tmp_path, "a.zip", nested).files[0].data.decode() == A


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gbk", "张三的作业"), ("gbk", "王昞"), ("utf-8", "José 张"), ("cp437", "Müller")],
)
def test_zip_names_without_the_utf8_flag_are_decoded(tmp_path, encoding, name):
    names = [f"{name}\\main.py".encode(encoding), b"bo/main.py"]
    write(tmp_path, {"lab.zip": zipped_with_raw_names(dict.fromkeys(names, A))})
    assert paths_of(read_paths(tmp_path / "lab.zip")) == {name: ["main.py"], "bo": ["main.py"]}


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_entries_of_one_name_are_both_read(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.py", A)
        archive.writestr("a.py", B)
    assert len(handed_in(tmp_path, "a.zip", buffer.getvalue()).files) == 2


def with_password(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.rar", b"Rar!\x1a\7\0", "a .rar archive; unpack it"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "a .7z archive; unpack it"),
        ("rar.zip", b"Rar!\x1a\7\0", "a .rar archive; unpack it"),
        ("cut.zip", zipped({"a.py": A})[:-30], "damaged"),
        ("cut.tgz", tarred({"a.py": A})[:60], "damaged"),
        ("locked.zip", with_password(zipped({"a.py": A})), "password"),
        ("lzma.zip", zipped({"a.py": A}, zipfile.ZIP_LZMA), "unpack it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_read_is_named_with_the_cause(tmp_path, name, content, reason):
    (item,) = handed_in(tmp_path, name, content).left_out
    assert item.may_be_work
    assert reason in item.reason


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.sampled_from([zipped, tarred, lambda files: tarred(files, "")]), st.data())
def test_damage_never_stops_the_scan_or_goes_unmentioned(tmp_path, pack, data):
    content = bytearray(pack({"p/é.py": A, "b.py": B}))
    spots = st.tuples(st.integers(0, min(len(content), 1600) - 1), st.integers(0, 255))
    for position, value in data.draw(st.lists(spots, min_size=1, max_size=4)):
        content[position] = value
    ann = handed_in(tmp_path, "a.zip", bytes(content))
    # A tar has no checksum of its contents, and damage to a zip's index can rename a file.
    assert ann.files or possible_work(ann)
    assert len(ann.files) + len(ann.left_out) >= 2 or possible_work(ann)


def test_a_tar_that_breaks_off_says_so(tmp_path):
    whole = tarred({"a.py": A, "b.py": B}, "")
    ann = handed_in(tmp_path, "a.tar", whole[:1024] + b"x" * 512 + whole[1536:])
    assert [file.path for file in ann.files] == ["a.tar/a.py"]
    assert possible_work(ann) == {"a.tar/(the rest)"}


def past_a_limit(submission):
    return {p for p, why in reasons(submission).items() if why.startswith(limits.PAST_A_LIMIT)}


def test_a_huge_file_is_named_and_the_rest_is_read(tmp_path):
    ann = handed_in(tmp_path, "a.zip", zipped({"big.py": "x=1;" * 1_250_000, "a.py": A}))
    assert [file.path for file in ann.files] == ["a.zip/a.py"]
    assert past_a_limit(ann) == possible_work(ann) == {"a.zip/big.py"}


def test_too_much_code_leaves_out_the_largest_files(tmp_path):
    bulk = {f"{number}.py": f"x={number}\n" * 200_000 for number in range(5)}
    ann = handed_in(tmp_path, "a.zip", zipped({**bulk, "z.py": A}))
    assert "a.zip/z.py" in [file.path for file in ann.files]
    assert sum(len(file.data) for file in ann.files) <= limits.SUBMISSION_SOURCE_BYTES
    assert len(past_a_limit(ann)) == 2


def test_archives_inside_archives_share_one_allowance(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SUBMISSION_UNPACKED_BYTES", 3 * limits.MB)
    inner = tarred({"b.py": B, "zeros": bytes(2 * limits.MB)})
    ann = handed_in(tmp_path, "a.zip", zipped({"a.py": A, **{f"{n}.tgz": inner for n in range(3)}}))
    assert {file.data.decode() for file in ann.files} == {A, B}
    assert "a.zip/2.tgz" in past_a_limit(ann)


def test_archives_and_folders_nested_too_deep_are_left_out(tmp_path):
    content = zipped({"a.py": A})
    for _ in range(limits.PACKING_DEPTH):
        content = zipped({"a.zip": content})
    deep = zipped({"d/" * 2000 + "a.py": A, "a.zip": content, "top.py": A})
    ann = handed_in(tmp_path, "a.zip", deep)
    assert [file.path for file in ann.files] == ["a.zip/top.py"]
    assert len(past_a_limit(ann)) == 2


def test_a_class_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CLASS_UNPACKED_BYTES", 100)
    write(tmp_path, {"lab.zip": zipped({f"{number}.py": A for number in range(5)})})
    with pytest.raises(DetectorError, match="unpack them"):
        read_paths(tmp_path / "lab.zip")


def test_a_class_in_a_tar_that_breaks_off_is_refused(tmp_path):
    whole = tarred({"lab/ann.py": A, "lab/bo.py": B, "lab/cy.py": A}, "")
    write(tmp_path, {"lab.tar": whole[:2048] + b"x" * 512 + whole[2560:]})
    with pytest.raises(DetectorError, match="damaged archive"):
        read_paths(tmp_path / "lab.tar")


@pytest.mark.parametrize(
    "files",
    [
        {"handin.c": zipped({"a.py": A})},
        {"handin": tarred({"a.py": A}), "b.py": B},
        {"handin.py": zipped({"a.py": A, "big": bytes(3 * limits.MB)}, zipfile.ZIP_STORED)},
        {"handin.pdf": zipped({"a.py": A})},
        {"lab.zip.bak": zipped({"a.py": A}), "b.py": B},
    ],
    ids=lambda files: next(iter(files)),
)
def test_an_archive_is_opened_whatever_its_name(tmp_path, files):
    write(write(tmp_path, {"bo/a.py": B}) / "ann", files)
    assert f"{next(iter(files))}/a.py" in paths_of(read_paths(tmp_path))["ann"]


def test_a_download_is_opened_whatever_its_name(tmp_path):
    write(tmp_path, {"download": zipped({"ann.py": A, "bo.py": B})})
    assert list(paths_of(read_paths(tmp_path / "download"))) == ["ann.py", "bo.py"]
