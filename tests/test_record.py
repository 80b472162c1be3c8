"""The record of a scan: what results.json keeps of it, and what anonymizing lets through."""

import dataclasses
import json
from dataclasses import replace
from typing import get_args, get_type_hints

import msgspec
import pytest
from classes import honest, program, renamed, write

import detector
from detector.model.results import Results, Status
from detector.model.submissions import Person, Submission
from detector.review import blind_fields
from detector.review.blind_fields import FIELD_RULES, BlindCopier
from detector.review.key_file import locate_key, read_key
from detector.review.results_file import encode_results, read_results


@pytest.fixture(scope="module")
def scanned(tmp_path_factory):
    """A folder with the class `lab` and its `report`, and the results."""
    root = tmp_path_factory.mktemp("record")
    files = honest(30) | {"ana.py": program("shared"), "ben.py": renamed(program("shared"))}
    write(root / "lab", files | {"broken.zip": "no zip", "cem/notes.py": "# to do\n"})
    options = {"all_pairs": True, "report": False, "jobs": 1}
    return root, detector.scan(root / "lab", output=root / "report", **options)


def find_record_types(annotation):
    if dataclasses.is_dataclass(annotation) or hasattr(annotation, "__struct_fields__"):
        return [annotation]
    return [kind for inner in get_args(annotation) for kind in find_record_types(inner)]


def test_anonymizing_has_a_rule_for_every_field_of_the_record():
    assert Results in FIELD_RULES
    for kind, rules in FIELD_RULES.items():
        fields = get_type_hints(kind)
        assert sorted(" ".join(rules).split()) == sorted(fields), f"list {kind.__name__}'s fields"
        for name in rules.kept.split():
            for inner in find_record_types(fields[name]):
                assert inner in FIELD_RULES, f"list the fields of {inner.__name__}"


def test_anonymizing_hides_a_field_that_no_rule_lists(monkeypatch):
    rules = blind_fields.FieldRules(ids="id", withheld="files")
    monkeypatch.setitem(FIELD_RULES, Submission, rules)
    work = Submission("ana", (), name="Ana Lee", people=(Person("Ana Lee"),), is_outside=True)
    assert BlindCopier({"ana": "anon-1"}).copy(work, files=()) == Submission("anon-1", ())


def test_anonymized_results_hold_no_file_and_keep_every_pair(scanned):
    root, named = scanned
    options = {"all_pairs": True, "report": False, "jobs": 1}
    blind = detector.scan(root / "lab", output=root / "blind", anonymize=True, **options)
    assert not any(file.data for e in blind.entries.values() for file in e.submission.files)
    shown = read_key(locate_key(root / "blind")).pseudonyms()
    assert len(named.pairs) > len(named.pairs.main)
    assert [(p.a, p.b, p.score) for p in blind.pairs] == [
        (*sorted((shown[p.a], shown[p.b])), p.score) for p in named.pairs
    ]
    read = read_results(root / "blind")
    for id, entry in named.entries.items():
        assert read.entries[shown[id]].status is entry.status


def test_results_json_reads_back_as_the_record_without_its_code(scanned):
    root, results = scanned
    read = read_results(root / "report")
    assert {Status.COMPARED, Status.UNREADABLE} < {entry.status for entry in read.entries.values()}
    assert list(read.pairs) == results.pairs.main
    for id, entry in results.entries.items():
        files = tuple(replace(file, data=b"") for file in entry.submission.files)
        assert read.entries[id].submission == replace(entry.submission, files=files)
        assert (read.entries[id].status, read.entries[id].hashes) == (entry.status, entry.hashes)
    assert encode_results(read) == (root / "report" / "results.json").read_text("utf-8")
    assert msgspec.to_builtins(results.pairs[0])["a"] == "ana.py"


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content.pop("settings"),
        lambda content: content.update(submissions=[1]),
        lambda content: content["submissions"].pop(0),
        lambda content: content["submissions"][0].update(files=None),
        lambda content: content["pairs"][0].update(score="high"),
    ],
)
def test_a_damaged_results_json_is_refused_with_advice(scanned, tmp_path, damage):
    content = json.loads((scanned[0] / "report" / "results.json").read_bytes())
    damage(content)
    write(tmp_path, {"results.json": json.dumps(content)})
    with pytest.raises(detector.DetectorError, match="scan again"):
        read_results(tmp_path)
